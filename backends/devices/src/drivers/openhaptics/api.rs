//! The part of OpenHaptics' HD API that is used. Most calls act on the current device.

use std::ffi::{c_char, c_ulong, c_void};

use crate::drivers::library::{Vendor, functions, text};

pub(super) static VENDOR: Vendor = Vendor {
    product: "OpenHaptics and the Touch driver",
    variable: "FIELDROUTE_OPENHAPTICS",
    stems: if cfg!(windows) { &["hd"] } else { &["libHD"] },
    kit_variable: "OH_SDK_BASE",
    kit_folders: &["lib", "lib64", "lib/x64/Release"],
};

pub(super) const NO_DEVICE: u32 = u32::MAX;
pub(super) const USUAL_PRIORITY: u16 = 32767;
pub(super) const CALL_AGAIN: u32 = 1;

pub(super) const BUTTONS: u32 = 0x2000;
/// mm.
pub(super) const POSITION: u32 = 0x2050;
/// Four columns of four.
pub(super) const TRANSFORM: u32 = 0x2052;
pub(super) const MODEL: u32 = 0x2501;
/// The lows and then the highs, mm.
pub(super) const USABLE_WORKSPACE: u32 = 0x2551;
pub(super) const INPUT_AXES: u32 = 0x2553;
pub(super) const CALIBRATION_STYLES: u32 = 0x2555;
/// N/mm.
pub(super) const MAX_STIFFNESS: u32 = 0x2602;
/// N.
pub(super) const MAX_FORCE: u32 = 0x2603;
/// N·s/mm.
pub(super) const MAX_DAMPING: u32 = 0x2609;
/// N.
pub(super) const FORCE: u32 = 0x2700;
pub(super) const FORCE_OUTPUT: u32 = 0x4000;
pub(super) const FORCE_CLAMPING: u32 = 0x4001;
pub(super) const FORCE_RAMPING: u32 = 0x4002;

pub(super) const CALIBRATED: u32 = 0x5000;
pub(super) const CALIBRATION_IS_READY: u32 = 0x5001;
pub(super) const INKWELL: u32 = 4;

#[repr(C)]
#[derive(Clone, Copy)]
pub(super) struct Fault {
    code: u32,
    internal_code: i32,
    pub device: u32,
}

pub(super) type Callback = unsafe extern "system" fn(*mut c_void) -> u32;

functions!(Api {
    init_device = "hdInitDevice"(*const c_char) -> u32;
    make_current = "hdMakeCurrentDevice"(u32);
    disable_device = "hdDisableDevice"(u32);
    begin_frame = "hdBeginFrame"(u32);
    end_frame = "hdEndFrame"(u32);
    enable = "hdEnable"(u32);
    disable = "hdDisable"(u32);
    get_doubles = "hdGetDoublev"(u32, *mut f64);
    set_doubles = "hdSetDoublev"(u32, *const f64);
    get_integers = "hdGetIntegerv"(u32, *mut i32);
    get_string = "hdGetString"(u32) -> *const c_char;
    get_error = "hdGetError"() -> Fault;
    error_string = "hdGetErrorString"(u32) -> *const c_char;
    schedule = "hdScheduleAsynchronous"(Callback, *mut c_void, u16) -> c_ulong;
    unschedule = "hdUnschedule"(c_ulong);
    start_scheduler = "hdStartScheduler"();
    stop_scheduler = "hdStopScheduler"();
    check_calibration = "hdCheckCalibration"() -> u32;
    update_calibration = "hdUpdateCalibration"(u32);
});

impl Api {
    /// One of the values above, at the start of an array that is as long as the longest.
    pub fn doubles(&self, name: u32) -> [f64; 16] {
        let mut values = [0.0; 16];
        // SAFETY: no value is longer than the transform's 16 numbers.
        unsafe { (self.get_doubles)(name, values.as_mut_ptr()) };
        values
    }

    /// One of the values above that is a single integer.
    pub fn integer(&self, name: u32) -> u32 {
        let mut value = 0;
        // SAFETY: the pointer is to one integer.
        unsafe { (self.get_integers)(name, &mut value) };
        value as u32
    }

    pub fn model(&self) -> Option<String> {
        // SAFETY: the library gives a C string, or null.
        unsafe { text((self.get_string)(MODEL)) }
    }

    /// Takes the newest error off the library's stack.
    pub fn fault(&self) -> Option<Fault> {
        // SAFETY: it takes nothing.
        Some(unsafe { (self.get_error)() }).filter(|it| it.code != 0)
    }

    /// Empties the stack of errors, and gives the newest in words.
    pub fn check(&self) -> Result<(), String> {
        let faults: Vec<_> = std::iter::from_fn(|| self.fault()).take(64).collect();
        faults.first().map_or(Ok(()), |it| Err(self.explain(*it)))
    }

    pub fn explain(&self, fault: Fault) -> String {
        // SAFETY: the library gives a C string, or null.
        let words = unsafe { text((self.error_string)(fault.code)) };
        let advice = match fault.code {
            0x0200 => "; let its motors cool",
            0x0300 | 0x0302 => "; check its cable and its power",
            _ => "",
        };
        let words = words.as_deref().unwrap_or("unknown");
        format!("error {:#06x}, {words}{advice}", fault.code)
    }
}
