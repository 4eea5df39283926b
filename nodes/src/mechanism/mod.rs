//! Questions about a mechanism, answered from the meshes that are drawn and not from colliders.

mod anatomy;
mod axes;
mod bearings;
mod interference;
mod rig;
mod sweep;
mod verdict;

pub(crate) use anatomy::part_bounds;
pub(crate) use axes::joints_on_axes;
pub use axes::{RoundFace, round_faces};
pub use interference::{Incident, Inspector, Trouble};
pub use sweep::{Course, drivable_joints, sweep};
pub use verdict::{Clearance, Obstacle, Obstruction, Station, Sweep};
