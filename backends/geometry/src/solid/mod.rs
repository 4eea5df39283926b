//! Meshes as the surfaces of machine parts: mending, simplifying, splitting and measuring them.
//!
//! All of it is in f64, as a part may be a thousandth the size of its distance from the origin.

mod decomposition;
mod features;
mod fitting;
mod joints;
mod math;
mod proximity;
mod shells;
mod simplify;
mod surface;
mod tree;
mod triangle;

pub use decomposition::{Decomposition, MOST_PIECES, decompose};
pub use features::{Barrel, Features, Globe};
pub use fitting::{Fit, Primitive, fit_primitive};
pub use joints::{JointKind, Suggestion, find_joints};
pub use math::{Point, Vector};
pub use proximity::{Meeting, Solid};
pub use simplify::{Simplification, simplify};
pub use surface::Surface;
