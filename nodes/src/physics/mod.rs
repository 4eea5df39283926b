//! Carries the physics nodes' fields to the engines, and the engines' results back.

mod amending;
mod body;
mod feelers;
mod forces;
pub(crate) mod forms;
mod host;
mod joint;
mod listing;
mod mass;
mod part;
mod parts;
mod shaping;
mod spring;
mod strays;
mod surface;
mod survey;
mod touches;
mod world;

pub(crate) use body::Moment;
pub(crate) use host::{Link, Snapshot, Specimen};
pub(crate) use host::{Loan, Physics, Reach};
pub use host::{Overlays, Probe};
pub(crate) use parts::inferred as substance_of_shape;
