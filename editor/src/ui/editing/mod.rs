//! What the editor can do to a document, as plain functions that make [`Edit`]s. Nothing here draws.
//!
//! [`Edit`]: fieldroute_core::Edit

mod collapse;
mod draft;
mod fragment;
mod fresh;
mod here;
mod interface;
mod keyframes;
mod keying;
mod links;
mod measures;
mod own_fields;
mod played;
mod ready_made;
mod tracks;
mod unpack;
mod wiring;

pub use draft::Draft;
pub use here::{Bond, Here};
pub use links::{Link, Pin, Plug, Source, Verdict};
pub use measures::Measure;
pub use ready_made::{JointKind, ReadyMade};
pub use tracks::{Key, SAME_TICK, Track, numbers_of};
