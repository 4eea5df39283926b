//! The part of libdhd that is used. A negative `int` is a failure.

use std::ffi::{c_char, c_int, c_uint};

use crate::drivers::library::{Vendor, functions, text};

pub(super) static VENDOR: Vendor = Vendor {
    product: "Force Dimension's SDK",
    variable: "FIELDROUTE_FORCEDIMENSION",
    stems: if cfg!(windows) {
        &["drd64", "dhd64", "drd", "dhd"]
    } else {
        &["libdrd", "libdhd"]
    },
    kit_variable: "FDSDK",
    kit_folders: &[
        "bin",
        "lib",
        "lib/release/lin-x86_64-gcc",
        "lib/release/lin-aarch64-gcc",
        "lib/release/mac-arm64-clang",
        "lib/release/mac-x86_64-clang",
    ],
};

/// A success that repeats the last reading.
pub(super) const CACHED: c_int = 1;

// Places in the status, which has 17 today and may grow.
pub(super) type Status = [c_int; 64];
pub(super) const HAS_POWER: usize = 0;
pub(super) const IS_CONNECTED: usize = 1;
pub(super) const NEEDS_CALIBRATION: usize = 3;
pub(super) const IS_FORCE_ON: usize = 5;
pub(super) const HAS_ERROR: usize = 9;
pub(super) const FORCE_OFF_CAUSE: usize = 14;

// Why the force went off.
pub(super) const BY_BUTTON: c_int = 1;
pub(super) const BY_SPEED: c_int = 2;
pub(super) const BY_WATCHDOG: c_int = 3;
pub(super) const BY_USB: c_int = 5;
pub(super) const BY_DEAD_MAN: c_int = 6;

functions!(Api {
    device_count = "dhdGetDeviceCount"() -> c_int;
    open = "dhdOpenID"(c_char) -> c_int;
    stop = "dhdStop"(c_char) -> c_int;
    close = "dhdClose"(c_char) -> c_int;
    system_type = "dhdGetSystemType"(c_char) -> c_int;
    system_name = "dhdGetSystemName"(c_char) -> *const c_char;
    last_error = "dhdErrorGetLastStr"() -> *const c_char;
    status = "dhdGetStatus"(*mut c_int, c_char) -> c_int;
    pose = "dhdGetPositionAndOrientationFrame"(
        *mut f64, *mut f64, *mut f64, *mut [f64; 3], c_char
    ) -> c_int;
    gripper_gap = "dhdGetGripperGap"(*mut f64, c_char) -> c_int;
    buttons = "dhdGetButtonMask"(c_char) -> c_uint;
    has_wrist = "dhdHasWrist"(c_char) -> bool;
    has_active_wrist = "dhdHasActiveWrist"(c_char) -> bool;
    has_gripper = "dhdHasGripper"(c_char) -> bool;
    enable_force = "dhdEnableForce"(u8, c_char) -> c_int;
    set_wrench = "dhdSetForceAndTorque"(f64, f64, f64, f64, f64, f64, c_char) -> c_int;
    enable_expert_mode = "dhdEnableExpertMode"() -> c_int;
    disable_expert_mode = "dhdDisableExpertMode"() -> c_int;
    set_watchdog = "dhdSetWatchdog"(u8, c_char) -> c_int;
});

impl Api {
    /// A call's result, or the library's words for its failure.
    pub fn checked(&self, result: c_int) -> Result<c_int, String> {
        if result >= 0 {
            return Ok(result);
        }
        // SAFETY: the library gives a C string that is this thread's own.
        Err(unsafe { text((self.last_error)()) }.unwrap_or_else(|| "no reason given".into()))
    }
}
