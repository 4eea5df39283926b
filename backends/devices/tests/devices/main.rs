//! Every driver, unchanged, against closed forms or a stand-in at its outer edge.
#![allow(clippy::unwrap_used, missing_docs)]

mod allocation;
mod dualsense;
mod forcedimension;
mod haply;
mod mouse;
mod openhaptics;
mod replay;
mod rig;
mod simulated;
mod spacemouse;
mod spec;
mod stand_ins;
mod survey;
