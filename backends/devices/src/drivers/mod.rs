//! The drivers of real devices. [`Spec`](crate::Spec) opens them on this machine's own buses and
//! libraries; here they can be given others.
//!
//! None has been tried on hardware. Dropping one takes its force off first, and may then wait.

mod claim;
mod dualsense;
mod forcedimension;
mod haply;
mod hid;
mod library;
mod link;
mod openhaptics;
mod spacemouse;
mod steering;
mod worker;

pub use dualsense::DualSense;
pub use forcedimension::ForceDimension;
pub use haply::Haply;
pub use hid::{HidBus, HidInterface, HidTransport, SystemBus};
pub use openhaptics::OpenHaptics;
pub use spacemouse::SpaceMouse;

pub(crate) use haply::Address as HaplyAddress;
