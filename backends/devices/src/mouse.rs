//! The pointer in the viewport, as a device.

use nalgebra::{UnitQuaternion, Vector3};
use triple_buffer::{Input, Output, triple_buffer};

use crate::{DeviceError, DeviceLimits, DeviceProfile, HapticDevice, Reading, Wrench, replay};

/// Nominal, since no force moves it.
pub(crate) const LIMITS: DeviceLimits = DeviceLimits {
    stiffness: 2000.0,
    damping: 100.0,
    ..replay::LIMITS
};
/// How far the handle trails a pointer that moves steadily, s. Two frames hide the window's steps.
const GLIDE: f64 = 0.03;

/// All that the window has asked for. Only the newest is seen, so it carries the last jump along.
#[derive(Clone, Copy, Default)]
struct Aim {
    target: Reading,
    landing: Reading,
    /// 0 until the window first calls.
    jumps: u64,
}

/// A device that glides after a [`Pointer`], in the scene's coordinates.
pub struct Mouse {
    aims: Output<Aim>,
    jumps: u64,
    /// s.
    time: f64,
    handle: Reading,
    /// m/s.
    velocity: Vector3<f64>,
    /// rad/s.
    spin: Vector3<f64>,
}

/// The window's end of a [`Mouse`]. It never waits.
pub struct Pointer {
    aims: Input<Aim>,
    aim: Aim,
}

impl Mouse {
    /// A mouse, which reads nothing until its pointer is first used.
    pub fn new() -> (Self, Pointer) {
        let aim = Aim::default();
        let (input, output) = triple_buffer(&aim);
        let mouse = Self {
            aims: output,
            jumps: 0,
            time: 0.0,
            handle: Reading::default(),
            velocity: Vector3::zeros(),
            spin: Vector3::zeros(),
        };
        (mouse, Pointer { aims: input, aim })
    }

    fn land(&mut self, reading: Reading) {
        self.handle = reading;
        self.velocity = Vector3::zeros();
        self.spin = Vector3::zeros();
    }
}

impl Pointer {
    /// Sends the handle gliding towards `reading`. Its buttons change at once.
    pub fn point(&mut self, reading: Reading) {
        if self.aim.jumps == 0 {
            return self.jump(reading);
        }
        self.aim.target = reading;
        self.aims.write(self.aim);
    }

    /// Puts the handle at `reading`, at rest.
    pub fn jump(&mut self, reading: Reading) {
        self.aim = Aim {
            target: reading,
            landing: reading,
            jumps: self.aim.jumps + 1,
        };
        self.aims.write(self.aim);
    }
}

impl HapticDevice for Mouse {
    fn profile(&self) -> DeviceProfile {
        DeviceProfile {
            senses_orientation: true,
            lag: 0.0,
            is_in_scene: true,
            ..DeviceProfile::new("Mouse", LIMITS)
        }
    }

    fn read(&mut self, time: f64) -> Result<Option<Reading>, DeviceError> {
        let aim = *self.aims.read();
        let span = (time - std::mem::replace(&mut self.time, time)).max(0.0);
        if aim.jumps == 0 {
            return Ok(None);
        }
        if std::mem::replace(&mut self.jumps, aim.jumps) != aim.jumps {
            self.land(aim.landing);
        } else if self.handle.is_finite() {
            let offset = self.handle.position - aim.target.position;
            let turn = (self.handle.orientation * aim.target.orientation.inverse()).scaled_axis();
            self.handle.position = aim.target.position + settle(offset, &mut self.velocity, span);
            self.handle.orientation =
                UnitQuaternion::new(settle(turn, &mut self.spin, span)) * aim.target.orientation;
        } else {
            // There is no gliding back from a place that is not a number.
            self.land(aim.target);
        }
        self.handle.buttons = aim.target.buttons;
        self.handle.leaps = aim.jumps;
        Ok(Some(self.handle))
    }

    fn write(&mut self, _: &Wrench) -> Result<(), DeviceError> {
        Ok(())
    }
}

/// What is left of `offset` after `span` seconds of critical damping, exactly:
/// x(t) = (x + (v + ωx)·t)·exp(−ωt).
fn settle(offset: Vector3<f64>, rate: &mut Vector3<f64>, span: f64) -> Vector3<f64> {
    let frequency = 2.0 / GLIDE;
    let decay = (-frequency * span).exp();
    let drift = (*rate + offset * frequency) * span;
    *rate = (*rate - drift * frequency) * decay;
    (offset + drift) * decay
}
