//! The stiffness and damping that a device can hold.

use fieldroute_devices::{DeviceLimits, DeviceProfile};

use crate::scene::{Stiffness, Surface};

/// A spring whose force comes `lag` late acts as a negative damper of `stiffness · lag`. The loop
/// adds this many times that, which also covers the lag of its own estimate of velocity.
const DAMPING_MARGIN: f64 = 1.3;

/// A spring and a damper side by side.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Gains {
    /// N/m or N·m/rad.
    pub stiffness: f64,
    /// N·s/m or N·m·s/rad.
    pub damping: f64,
}

impl Gains {
    /// Both multiplied by `factor`.
    #[must_use]
    pub fn times(self, factor: f64) -> Self {
        Self {
            stiffness: self.stiffness * factor,
            damping: self.damping * factor,
        }
    }
}

/// What the loop needs to know of a device.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Capacity {
    /// Its own.
    pub limits: DeviceLimits,
    /// As in its profile.
    pub senses_orientation: bool,
    /// As in its profile.
    pub is_scripted: bool,
    /// As in its profile.
    pub is_in_scene: bool,
    pub(crate) lag: f64,
}

impl Capacity {
    pub(crate) fn of(profile: &DeviceProfile) -> Self {
        // A limit that is no number, or is negative, allows nothing.
        let mut limits = profile.limits;
        for limit in [
            &mut limits.force,
            &mut limits.stiffness,
            &mut limits.damping,
            &mut limits.torque,
            &mut limits.angular_stiffness,
            &mut limits.angular_damping,
        ] {
            *limit = if limit.is_finite() {
                limit.max(0.0)
            } else {
                0.0
            };
        }
        Self {
            limits,
            senses_orientation: profile.senses_orientation,
            is_scripted: profile.is_scripted,
            is_in_scene: profile.is_in_scene,
            lag: profile.lag.max(0.0),
        }
    }

    /// The most that a scene can have, under a calibration that enlarges motion by `scale`.
    pub fn linear(&self, scale: f64) -> Bound {
        self.bound(self.limits.stiffness / scale, self.limits.damping / scale)
    }

    /// The same for turning. `None` if the device gives no torque, and so cannot be shaken by any.
    pub fn angular(&self) -> Option<Bound> {
        let limits = &self.limits;
        (limits.torque > 0.0).then(|| self.bound(limits.angular_stiffness, limits.angular_damping))
    }

    fn bound(&self, stiffness: f64, damping: f64) -> Bound {
        let steadying = self.lag * DAMPING_MARGIN;
        let stiffness = if steadying > 0.0 {
            stiffness.min(damping / steadying)
        } else {
            stiffness
        };
        Bound {
            most: Gains { stiffness, damping },
            steadying,
        }
    }
}

/// The gains that a device can hold.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bound {
    /// The greatest.
    pub most: Gains,
    /// The damping that each unit of stiffness needs, s.
    steadying: f64,
}

impl Bound {
    /// The nearest gains to those asked for that keep the device steady.
    pub(crate) fn hold(&self, stiffness: f64, damping: f64) -> Gains {
        let stiffness = stiffness.min(self.most.stiffness);
        Gains {
            stiffness,
            damping: damping
                .max(stiffness * self.steadying)
                .min(self.most.damping),
        }
    }

    /// The stiffness that a surface asks for, N/m.
    pub fn asked_by(&self, surface: &Surface) -> f64 {
        match surface.stiffness {
            Stiffness::Absolute(stiffness) => stiffness,
            Stiffness::Relative(share) => share * self.most.stiffness,
        }
    }

    pub(crate) fn hold_surface(&self, surface: &Surface) -> Gains {
        self.hold(self.asked_by(surface), surface.damping)
    }
}
