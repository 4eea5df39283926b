//! From a plain model to bodies and joints.
//!
//! A [`Model`] is a scene taken apart, once. [`Model::physicalize`] puts it together again as [`Options`]
//! ask, which the editor does after each change of them.

mod assembling;
mod copying;
mod drafting;
mod link;
mod model;
mod options;
mod outcome;
mod overlaps;
mod ownership;
mod planning;
mod reloading;
mod surveying;
mod weights;

pub use model::{Import, Model};
pub use options::{Bond, Options, Verdict};
pub use outcome::{Joining, Outcome, PartRow, Progress, Tally};
pub use reloading::{Reloaded, Source, reload};
pub use weights::kilograms;

/// What `collider` may be.
pub const COLLIDERS: &[&str] = crate::library::COLLIDERS;
/// The substances that have names.
pub const SUBSTANCES: &[&str] = crate::substances::NAMES;

/// The substance that a word such as `aluminum` or `oak` means.
pub fn substance_called(word: &str) -> Option<&'static str> {
    crate::substances::in_name(word).map(|it| it.name)
}
