//! The force loop: a thousand times a second it reads each device, finds what the hand should
//! feel, and sends as much of that as is safe.
//!
//! A [`Station`] owns the devices. A simulation holds a [`Link`] to it, sends a [`Scene`] of what is
//! near the hands at each of its own ticks, and takes back a [`Report`]. Everything is in SI units.

mod calibration;
mod capacity;
mod effects;
mod exchange;
mod faces;
mod form;
mod formula;
mod guard;
mod hand;
mod intake;
mod local;
mod math;
mod motion;
mod proxy;
mod report;
mod scene;
mod servo;
mod station;
mod tracker;
mod world;

pub use calibration::Calibration;
pub use capacity::{Bound, Capacity, Gains};
pub use faces::Faces;
pub use form::Form;
pub use formula::{Formula, VARIABLES};
pub use math::{Pose, Vector, precise};
pub use report::{
    BodyReport, ButtonLog, EffectReport, HandReport, Limiting, Report, Timing, Touch,
};
pub use scene::{
    Dynamics, Effect, Grip, HandSetup, Id, Joint, Law, MOST_HANDS, MOST_LOCAL, MOST_OBJECTS,
    Object, Scene, Skin, Solid, Stiffness, Surface, Tether, Tool,
};
pub use station::{
    DeviceStatus, ForceSample, Link, Notice, Source, Station, Status, close_all, guard_process,
};
