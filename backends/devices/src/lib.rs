//! Haptic devices behind one trait, [`HapticDevice`].
//!
//! Everything here is in SI units, and in X3D's axes: x right, y up and z towards the user.

mod device;

pub use device::{DeviceError, DeviceLimits, DeviceProfile, HapticDevice, Reading, TICK, Wrench};
