//! 3Dconnexion's SpaceMouse: a cap on springs, whose six deflections steer the handle.

use std::time::Duration;

use nalgebra::Vector3;

use super::hid::{Family, HidBus, HidTransport, signed};
use super::steering::{Steering, response};
use crate::{DeviceError, DeviceProfile, Finding, HapticDevice, Reading, Wrench};

const FAMILY: Family = Family {
    kind: "spacemouse",
    title: "SpaceMouse",
    // Both vendors sell plain mice too. Only these are multi-axis controllers.
    includes: |it| {
        matches!(
            (it.vendor, it.product),
            (0x256f, _) | (0x046d, 0xc600..=0xc6ff)
        ) && it.usage == (0x01, 0x08)
    },
    needs_cable: false,
};
/// Counts.
const FULL_DEFLECTION: f64 = 350.0;
const DEAD_ZONE: f64 = 0.05;
/// Held together, these take the handle back to the middle.
const RECENTRE: u32 = 0b11;
/// Bounds the work of one tick. The device sends a report every 8 ms at most.
const MOST_REPORTS: usize = 16;

/// An open SpaceMouse. It gives no force.
pub struct SpaceMouse {
    name: String,
    transport: Box<dyn HidTransport>,
    push: Vector3<f64>,
    twist: Vector3<f64>,
    buttons: u32,
    steering: Steering,
}

impl SpaceMouse {
    /// Opens the `index`th on `bus`, counted from 0.
    pub fn open(bus: &dyn HidBus, index: u8) -> Result<Self, DeviceError> {
        let (interface, transport) = FAMILY.open(bus, index)?;
        Ok(Self {
            name: interface.name,
            transport,
            push: Vector3::zeros(),
            twist: Vector3::zeros(),
            buttons: 0,
            steering: Steering::default(),
        })
    }

    /// Each one on `bus`, or why there is none.
    pub fn survey(bus: &dyn HidBus) -> Vec<Finding> {
        FAMILY.survey(bus)
    }

    fn take(&mut self, report: &[u8]) {
        match (report, report.len()) {
            ([1, ..], 13..) => (self.push, self.twist) = (axes(report, 1), axes(report, 7)),
            ([1, ..], 7) => self.push = axes(report, 1),
            ([2, ..], 7) => self.twist = axes(report, 1),
            ([3, bytes @ ..], 2..) => {
                let low_first = bytes.iter().take(4);
                self.buttons = low_first.rfold(0, |mask, it| mask << 8 | u32::from(*it));
            }
            // The battery's level, or a report that was cut short.
            _ => {}
        }
    }
}

/// Three deflections from byte `at` on. The device's axes are right, towards the user and down.
fn axes(report: &[u8], at: usize) -> Vector3<f64> {
    let [x, y, z] = [at, at + 2, at + 4].map(|it| signed(report, it) / FULL_DEFLECTION);
    Vector3::new(x, -z, y).map(|it| response(it, DEAD_ZONE))
}

impl HapticDevice for SpaceMouse {
    fn profile(&self) -> DeviceProfile {
        Steering::profile(&self.name)
    }

    /// A cap at rest sends nothing, so silence is never staleness.
    fn read(&mut self, time: f64) -> Result<Option<Reading>, DeviceError> {
        let mut report = [0; 64];
        for _ in 0..MOST_REPORTS {
            match self.transport.read(&mut report, Duration::ZERO) {
                Ok(0) => break,
                Ok(length) => self.take(&report[..length]),
                Err(why) => {
                    let why = format!("{} was unplugged: {why}", self.name);
                    return Err(DeviceError::Lost(why));
                }
            }
        }
        if self.buttons == RECENTRE {
            self.steering.recentre(time);
        } else {
            self.steering.steer(time, self.push, self.twist);
        }
        Ok(Some(self.steering.reading(self.buttons)))
    }

    fn write(&mut self, _: &Wrench) -> Result<(), DeviceError> {
        Ok(())
    }
}
