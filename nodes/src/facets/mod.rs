//! What a node's declaration tells the draw list and the physics about it.

mod appearance;
mod geometry;
mod haptics;
mod joint;
mod keyed;
mod physics;
mod placing;
mod sensing;

pub(crate) use appearance::*;
pub(crate) use geometry::*;
pub use haptics::*;
pub(crate) use joint::*;
pub(crate) use keyed::*;
pub(crate) use physics::*;
pub use placing::*;
pub(crate) use sensing::*;
