//! The evaluator: flat arrays of fields and the links among them. It knows no names.
//!
//! A write pushes dirty marks downstream, and a read pulls values back through them. *Eager*
//! fields stop the marks and queue to run instead: those of reactive nodes, those on a loop, and
//! those that hold nodes. `docs/architecture.md` gives the rules in full.

mod cascade;
mod changes;
mod clock;
mod feeds;
mod hosting;
mod journal;
mod nodes;
mod portrait;
mod pull;
mod queue;
mod replica;
mod slot;
mod state;
mod topology;
mod wiring;

pub use changes::{ChangeFeed, Interest};
pub use hosting::Turn;
pub use slot::Stamp;

pub(crate) use portrait::{Links, Portrait};
pub(crate) use replica::Replica;
pub(crate) use slot::SlotId;
pub(crate) use state::Network;
pub(crate) use wiring::Wire;
