//! Every driver, unchanged, against closed forms or a stand-in at its outer edge.
#![allow(clippy::unwrap_used, missing_docs)]

mod mouse;
mod replay;
mod rig;
mod simulated;
mod spec;
