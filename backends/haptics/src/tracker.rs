//! Follows a device's readings: its velocity, and its place in the scene.

use fieldroute_devices::{Reading, TICK};

use crate::calibration::Calibration;
use crate::capacity::{Bound, Capacity};
use crate::math::{Pose, Vector, turn_between};
use crate::motion::{Lag, TELEPORT};

/// A reading this far from the last is a glitch, or a new start, and no motion of a hand, m.
const LEAP: f64 = 0.05;
/// The weight of the newest difference in the velocity of a device that has encoder steps.
const FRESHNESS: f64 = 0.5;

/// A device's handle in the world.
#[derive(Clone, Copy)]
pub(crate) struct Handle {
    pub pose: Pose,
    pub velocity: Vector,
    pub spin: Vector,
    pub buttons: u32,
    pub capacity: Capacity,
    /// Under its calibration.
    pub bound: Bound,
}

#[derive(Default)]
pub(crate) struct Tracker {
    /// The last reading, and its time.
    last: Option<(Reading, f64)>,
    pub velocity: Vector,
    spin: Vector,
    pub calibration: Calibration,
    /// How far the handle is behind a calibration that is moving.
    pub lag: Lag,
}

impl Tracker {
    pub fn last(&self) -> Option<(Reading, f64)> {
        self.last
    }

    pub fn forget(&mut self) {
        self.last = None;
    }

    /// Takes a reading, and says whether it has leapt there.
    pub fn take(&mut self, reading: Reading, time: f64, capacity: &Capacity) -> bool {
        let before = self.last.replace((reading, time));
        // A pointer moves at the scene's own scale, whatever that is.
        let is_near = |it: &Reading| {
            it.leaps == reading.leaps
                && (capacity.is_in_scene || (reading.position - it.position).norm() < LEAP)
        };
        let Some((before, then)) = before.filter(|(it, _)| is_near(it)) else {
            (self.velocity, self.spin) = Default::default();
            return true;
        };
        // Ticks that bunch up after a late one would magnify the encoder's steps.
        let seconds = (time - then).max(TICK);
        let weight = if capacity.lag > 0.0 { FRESHNESS } else { 1.0 };
        let velocity = (reading.position - before.position) / seconds;
        self.velocity = self.velocity.lerp(&velocity, weight);
        if capacity.senses_orientation {
            let spin = turn_between(&before.orientation, &reading.orientation) / seconds;
            self.spin = self.spin.lerp(&spin, weight);
        }
        false
    }

    /// Takes a new calibration, which it reaches within `span`. Says whether that is a teleport.
    pub fn calibrate(&mut self, calibration: Calibration, span: f64) -> bool {
        let old = std::mem::replace(&mut self.calibration, calibration);
        let position = self.last.map_or(Vector::zeros(), |it| it.0.position);
        let behind = self.lag.offset + old.place(position) - calibration.place(position);
        let is_far = behind.norm() > TELEPORT * calibration.scale();
        self.lag = if is_far {
            Lag::default()
        } else {
            Lag::new(behind, span)
        };
        is_far
    }

    pub fn handle(&self, capacity: Capacity) -> Option<Handle> {
        let (reading, _) = self.last?;
        let calibration = &self.calibration;
        let position = calibration.place(reading.position) + self.lag.offset;
        Some(Handle {
            pose: Pose::from_parts(position.into(), calibration.turn * reading.orientation),
            velocity: calibration.stretch * self.velocity,
            spin: calibration.turn * self.spin,
            buttons: reading.buttons,
            capacity,
            bound: capacity.linear(calibration.scale()),
        })
    }
}
