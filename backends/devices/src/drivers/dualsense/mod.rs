//! Sony's DualSense over USB. The sticks steer the handle and the gyroscope turns it. Force comes
//! back as resistance in the triggers and as rumble.

mod feedback;
mod input;

use std::io;
use std::time::{Duration, Instant};

use nalgebra::{UnitQuaternion, Vector3};

use super::claim::Claim;
use super::hid::{Family, HidBus, HidTransport};
use super::link::{DeviceEnd, LoopEnd, link};
use super::steering::Steering;
use super::worker::{Chore, Worker};
use crate::{DeviceError, DeviceProfile, Finding, HapticDevice, Reading, Wrench};
use feedback::{Feedback, Rumble};
use input::{Controls, Decoder};

const STANDARD: u16 = 0x0ce6;
const EDGE: u16 = 0x0df2;
const FAMILY: Family = Family {
    kind: "dualsense",
    title: "DualSense",
    includes: |it| it.vendor == 0x054c && matches!(it.product, STANDARD | EDGE),
    needs_cable: true,
};
/// Between the pad's input reports.
const REPORT_PERIOD: Duration = Duration::from_millis(4);
const SHELF_LIFE: Duration = Duration::from_millis(50);
/// The least time between output reports, but for the one that takes the force off.
const THROTTLE: Duration = Duration::from_millis(20);

/// An open DualSense.
pub struct DualSense {
    name: String,
    link: LoopEnd<Controls>,
    steering: Steering,
    /// As far as the handle has followed it.
    attitude: UnitQuaternion<f64>,
    _worker: Worker,
    _claim: Claim,
}

impl DualSense {
    /// Opens the `index`th on `bus`, counted from 0.
    pub fn open(bus: &dyn HidBus, index: u8) -> Result<Self, DeviceError> {
        let (interface, mut transport) = FAMILY.open(bus, index)?;
        let claim = Claim::take(format!("the DualSense at {}", interface.path))?;
        let (loop_end, device_end) = link(SHELF_LIFE);
        let pad = Pad {
            decoder: Decoder::new(feature(&mut *transport, 0x05).as_ref()),
            rumble: Rumble::of(interface.product == EDGE, feature(&mut *transport, 0x20)),
            transport,
            link: device_end,
            last_sent: None,
        };
        Ok(Self {
            name: interface.name,
            link: loop_end,
            steering: Steering::default(),
            attitude: UnitQuaternion::identity(),
            _worker: Worker::start("dualsense", pad)?,
            _claim: claim,
        })
    }

    /// Each one on `bus`, or why there is none.
    pub fn survey(bus: &dyn HidBus) -> Vec<Finding> {
        FAMILY.survey(bus)
    }
}

/// A whole feature report. Not every pad gives them, and there are nominal values for each.
fn feature<const LENGTH: usize>(transport: &mut dyn HidTransport, id: u8) -> Option<[u8; LENGTH]> {
    let mut report = [0; LENGTH];
    report[0] = id;
    (transport.feature(&mut report).ok()? >= LENGTH).then_some(report)
}

impl HapticDevice for DualSense {
    fn profile(&self) -> DeviceProfile {
        Steering::profile(&self.name)
    }

    fn read(&mut self, time: f64) -> Result<Option<Reading>, DeviceError> {
        let Some(controls) = self.link.read()? else {
            return Ok(None);
        };
        let before = std::mem::replace(&mut self.attitude, controls.attitude);
        if controls.is_recentring {
            self.steering.recentre(time);
        } else {
            self.steering.turn(before.inverse() * controls.attitude);
            self.steering.steer(time, controls.push, Vector3::zeros());
        }
        Ok(Some(self.steering.reading(controls.buttons)))
    }

    fn write(&mut self, wrench: &Wrench) -> Result<(), DeviceError> {
        self.link.write(wrench)
    }
}

/// Talks to the pad on a thread of its own, since an output report waits for USB.
struct Pad {
    transport: Box<dyn HidTransport>,
    link: DeviceEnd<Controls>,
    decoder: Decoder,
    rumble: Rumble,
    last_sent: Option<(Instant, Feedback)>,
}

impl Pad {
    fn exchange(&mut self) -> io::Result<()> {
        // Longer than a report should be, so that one that is too long is seen to be.
        let mut report = [0; 128];
        let length = self.transport.read(&mut report, REPORT_PERIOD)?;
        if let Some(controls) = self.decoder.decode(&report[..length]) {
            self.link.publish(controls);
        }
        let wanted = Feedback::of(self.link.command().force.norm());
        let is_due = self.last_sent.is_none_or(|(time, sent)| {
            sent != wanted && (wanted == Feedback::OFF || time.elapsed() >= THROTTLE)
        });
        if is_due {
            self.transport.write(&wanted.report(self.rumble))?;
            self.last_sent = Some((Instant::now(), wanted));
        }
        Ok(())
    }
}

impl Chore for Pad {
    fn step(&mut self) -> bool {
        let outcome = self.exchange();
        if let Err(why) = &outcome {
            (self.link).fail(|| format!("the DualSense was unplugged: {why}"));
        }
        outcome.is_ok()
    }
}

impl Drop for Pad {
    fn drop(&mut self) {
        // Effects last until they are replaced. This fails only if the pad is gone.
        let _ = self.transport.write(&Feedback::OFF.report(self.rumble));
    }
}
