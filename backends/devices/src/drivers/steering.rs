//! Rate control: a handle that moves for as long as a stick or a cap is deflected.

use nalgebra::{UnitQuaternion, Vector3};

use crate::{DeviceProfile, Reading, mouse};

/// Half the side of the workspace's cube, m.
const REACH: f64 = 0.15;
/// At full deflection, m/s.
const TOP_SPEED: f64 = 0.2;
/// At full twist, rad/s.
const TOP_SPIN: f64 = 2.0;
/// The most time that one step makes up, s, so that a stalled loop does not fling the handle.
pub(super) const LONGEST_STEP: f64 = 0.05;

#[derive(Default)]
pub(super) struct Steering {
    position: Vector3<f64>,
    orientation: UnitQuaternion<f64>,
    /// s.
    time: Option<f64>,
}

impl Steering {
    /// That of a device that no force moves. Its limits only let a scene work out a force.
    pub fn profile(name: &str) -> DeviceProfile {
        DeviceProfile {
            senses_orientation: true,
            lag: 0.0,
            ..DeviceProfile::new(name, mouse::LIMITS)
        }
    }

    /// Moves on to `time`. Each part of `push` and `twist` is a share of the top rate.
    pub fn steer(&mut self, time: f64, push: Vector3<f64>, twist: Vector3<f64>) {
        let span = self.step_to(time);
        self.position = (self.position + push * TOP_SPEED * span).map(|it| it.clamp(-REACH, REACH));
        self.orientation = UnitQuaternion::new(twist * TOP_SPIN * span) * self.orientation;
        self.orientation.renormalize_fast();
    }

    /// Moves on to `time`, heading at the top rates for the middle and for no turn.
    pub fn recentre(&mut self, time: f64) {
        let span = self.step_to(time);
        self.position -= self.position.cap_magnitude(TOP_SPEED * span);
        let turn = self.orientation.scaled_axis();
        self.orientation = UnitQuaternion::new(turn - turn.cap_magnitude(TOP_SPIN * span));
    }

    /// Turns the handle about its own axes.
    pub fn turn(&mut self, turn: UnitQuaternion<f64>) {
        self.orientation *= turn;
    }

    pub fn reading(&self, buttons: u32) -> Reading {
        Reading::new(self.position, self.orientation, buttons)
    }

    fn step_to(&mut self, time: f64) -> f64 {
        let last = self.time.replace(time).unwrap_or(time);
        (time - last).clamp(0.0, LONGEST_STEP)
    }
}

/// The share of the top rate for a deflection from −1 to 1: none within `dead_zone`, and then
/// rising as a square, for fine control near the middle.
pub(super) fn response(deflection: f64, dead_zone: f64) -> f64 {
    let beyond = ((deflection.abs() - dead_zone) / (1.0 - dead_zone)).clamp(0.0, 1.0);
    (beyond * beyond).copysign(deflection)
}
