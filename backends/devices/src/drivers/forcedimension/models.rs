//! What each of libdhd's devices can bear.

use std::ffi::c_int;

use crate::DeviceLimits;

/// The limits of the device with this type number. The library does not tell them.
pub(super) fn limits(system_type: c_int, has_active_wrist: bool) -> DeviceLimits {
    let limits = match system_type {
        // omega.3, omega.6 and omega.7
        33..=37 => DeviceLimits::new(12.0, 5000.0, 30.0),
        // Falcon
        60 => DeviceLimits::new(8.0, 3000.0, 20.0),
        // delta.3
        63 => DeviceLimits::new(20.0, 5000.0, 20.0),
        // sigma.7
        104 | 105 => DeviceLimits::new(12.0, 4000.0, 20.0),
        // lambda.7
        108 | 109 => DeviceLimits::new(12.0, 8000.0, 20.0),
        // Less than the weakest of them bears.
        _ => return DeviceLimits::new(4.0, 700.0, 5.0),
    };
    if has_active_wrist {
        limits.with_torque(0.2, 1.0, 0.01)
    } else {
        limits
    }
}
