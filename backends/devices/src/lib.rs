//! Haptic devices behind one trait, [`HapticDevice`]. A [`Spec`] names one, and opens it.
//!
//! Everything here is in SI units, and in X3D's axes: x right, y up and z towards the user.

mod device;
pub mod drivers;
mod finding;
mod mouse;
mod options;
mod replay;
mod simulated;
mod spec;
mod survey;
mod trace;

pub use device::{DeviceError, DeviceLimits, DeviceProfile, HapticDevice, Reading, TICK, Wrench};
pub use finding::{Finding, UDEV_RULES};
pub use mouse::{Mouse, Pointer};
pub use replay::Replay;
pub use spec::Spec;
pub use survey::survey;
pub use trace::{Trace, TraceWriter};
