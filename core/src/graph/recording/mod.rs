//! A graph's past. A [`Recording`] keeps what backends and stateful nodes wrote in each tick, and
//! which nodes there were. A [`Playhead`] shows any moment of it on a replica, where pure values are
//! pulled again.

mod frame;
mod playhead;
mod recorder;
mod structure;

pub use playhead::Playhead;
pub use recorder::Recording;
