//! The constants of the simulated devices and hands.

use crate::DeviceLimits;

/// A device's mechanism, the same on each axis.
#[derive(Debug, PartialEq)]
pub(super) struct Mechanism {
    pub name: &'static str,
    pub title: &'static str,
    /// kg.
    pub mass: f64,
    /// N·s/m.
    pub damping: f64,
    /// Coulomb's, N.
    pub friction: f64,
    /// The encoder's step, m.
    pub resolution: f64,
    pub limits: DeviceLimits,
}

/// A hand, as a mass on a spring and a damper that pull it along its intended path.
#[derive(Debug, PartialEq)]
pub(super) struct Grip {
    pub name: &'static str,
    /// kg.
    pub mass: f64,
    /// N·s/m.
    pub damping: f64,
    /// N/m.
    pub stiffness: f64,
}

pub(super) const OMNI: Mechanism = Mechanism {
    name: "omni",
    title: "Simulated Omni",
    mass: 0.045,
    damping: 0.5,
    friction: 0.1,
    resolution: 55e-6,
    // Stiffer than a real one is allowed, since a model has no links to flex.
    limits: DeviceLimits::new(3.3, 2000.0, 5.0),
};

pub(super) const OMEGA: Mechanism = Mechanism {
    name: "omega",
    title: "Simulated omega",
    mass: 0.22,
    damping: 0.01,
    friction: 0.147,
    resolution: 10e-6,
    limits: DeviceLimits::new(12.0, 5000.0, 30.0),
};

pub(super) const RELEASED: Grip = Grip {
    name: "released",
    mass: 0.0,
    damping: 0.0,
    stiffness: 0.0,
};

pub(super) const LIGHT: Grip = Grip {
    name: "light",
    mass: 0.15,
    damping: 4.8,
    stiffness: 600.0,
};

pub(super) const FIRM: Grip = Grip {
    name: "firm",
    mass: 0.25,
    damping: 8.0,
    stiffness: 1500.0,
};
