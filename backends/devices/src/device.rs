//! The trait that a driver implements.

use nalgebra::{UnitQuaternion, Vector3};

/// The force loop's period, s.
pub const TICK: f64 = 0.001;

/// One open device. The force loop calls [`read`](Self::read) and then [`write`](Self::write) once
/// a millisecond, so neither may wait, lock or allocate. Dropping it takes the force off.
pub trait HapticDevice: Send {
    /// What it is, and what it can bear. It is asked once, when the device is opened.
    fn profile(&self) -> DeviceProfile;

    /// Where it is at `time`, in seconds since the loop began. `None` means that it has nothing
    /// fresh to tell: the force goes off if that lasts. After an error it is dropped.
    fn read(&mut self, time: f64) -> Result<Option<Reading>, DeviceError>;

    /// Pushes the hand until the next call. The wrench is finite, and within its limits.
    fn write(&mut self, wrench: &Wrench) -> Result<(), DeviceError>;

    /// Takes a scripted device back to its start, as time begins again at 0. By default, nothing.
    fn rewind(&mut self) {}
}

/// Where a device's handle is, from the middle of its workspace.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Reading {
    /// m.
    pub position: Vector3<f64>,
    /// No turn at all, if it senses none.
    pub orientation: UnitQuaternion<f64>,
    /// A bit for each button that is down. The lowest is the main button.
    pub buttons: u32,
    /// Changes when the handle is put somewhere without passing through the space between.
    pub leaps: u64,
}

impl Reading {
    /// A reading from its three parts.
    pub fn new(position: Vector3<f64>, orientation: UnitQuaternion<f64>, buttons: u32) -> Self {
        Self {
            position,
            orientation,
            buttons,
            leaps: 0,
        }
    }

    /// Whether every number in it is finite.
    pub(crate) fn is_finite(&self) -> bool {
        (self.position.iter().chain(&self.orientation.coords)).all(|it| it.is_finite())
    }
}

/// A force and a torque.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Wrench {
    /// N.
    pub force: Vector3<f64>,
    /// N·m.
    pub torque: Vector3<f64>,
}

/// What a device is.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct DeviceProfile {
    /// As shown to the user, such as "omega.7".
    pub name: String,
    /// What it can bear.
    pub limits: DeviceLimits,
    /// Whether it senses how it is turned.
    pub senses_orientation: bool,
    /// How late its force comes on average, s: half a tick for the hold, and any delay. The loop
    /// adds the damping that makes up for it. 0 for a device that no force moves.
    pub lag: f64,
    /// Whether its readings follow from the time and the forces alone, so that the loop may run in
    /// step with the scene, and not with the clock.
    pub is_scripted: bool,
    /// Whether its readings are in the scene's coordinates already, and take no calibration.
    pub is_in_scene: bool,
}

impl DeviceProfile {
    /// A live device that senses position only, and has one tick of delay.
    pub fn new(name: impl Into<String>, limits: DeviceLimits) -> Self {
        Self {
            name: name.into(),
            limits,
            senses_orientation: false,
            lag: 1.5 * TICK,
            is_scripted: false,
            is_in_scene: false,
        }
    }
}

/// The most that the loop asks of a device. No scene can raise these.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DeviceLimits {
    /// N.
    pub force: f64,
    /// N/m.
    pub stiffness: f64,
    /// N·s/m.
    pub damping: f64,
    /// N·m. 0 for a device that gives no torque.
    pub torque: f64,
    /// N·m/rad.
    pub angular_stiffness: f64,
    /// N·m·s/rad.
    pub angular_damping: f64,
}

impl DeviceLimits {
    /// Those of a device that gives no torque.
    pub const fn new(force: f64, stiffness: f64, damping: f64) -> Self {
        Self {
            force,
            stiffness,
            damping,
            torque: 0.0,
            angular_stiffness: 0.0,
            angular_damping: 0.0,
        }
    }

    /// The same, for a device that gives torque too.
    #[must_use]
    pub const fn with_torque(mut self, torque: f64, stiffness: f64, damping: f64) -> Self {
        self.torque = torque;
        self.angular_stiffness = stiffness;
        self.angular_damping = damping;
        self
    }
}

/// Why a device cannot be opened, or has stopped. Each text says what to do about it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DeviceError {
    /// It is not there, or cannot be had, for now. It is worth trying again.
    #[error("{0}")]
    Unavailable(String),
    /// What was asked for can never work, such as a file that is no trace.
    #[error("{0}")]
    Invalid(String),
    /// It was open, and has gone or failed.
    #[error("{0}")]
    Lost(String),
}
