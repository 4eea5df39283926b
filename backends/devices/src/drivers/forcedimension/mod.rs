//! Force Dimension's omega, delta, sigma and lambda, and Novint's Falcon, through libdhd.
//!
//! The library is made to be called from a force loop, and each call is one short USB exchange.
//! Its axes are towards the user, right and up.
#![allow(unsafe_code)]

mod api;
mod models;

use std::ffi::c_char;
use std::path::Path;
use std::sync::Mutex;

use nalgebra::{Matrix3, Rotation3, UnitQuaternion, Vector3};

use super::claim::{Claim, lock};
use super::library::text;
use super::link::WATCHDOG;
use crate::finding::PERMISSION_ADVICE;
use crate::{DeviceError, DeviceProfile, Finding, HapticDevice, Reading, Wrench};
use api::{Api, Status, VENDOR};

const TITLE: &str = "Force Dimension";
/// [`WATCHDOG`] in the device's steps of 125 µs.
const WATCHDOG_STEPS: u8 = (WATCHDOG.as_micros() / 125) as u8;
/// A reading that is repeated more often than this is stale.
const MOST_REPEATS: u32 = 10;
/// A gripper presses the main button below the first gap, and lets it go above the second, m.
const PINCH: (f64, f64) = (0.005, 0.008);

/// Held to list, open and close devices, which changes what the whole library knows.
static ROSTER: Mutex<()> = Mutex::new(());

/// An open device of libdhd's.
pub struct ForceDimension {
    api: Api,
    id: c_char,
    profile: DeviceProfile,
    has_gripper: bool,
    is_pinched: bool,
    repeats: u32,
    _claim: Claim,
}

impl ForceDimension {
    /// Opens the `index`th device, counted from 0, through `library` or else the installed one.
    pub fn open(library: Option<&Path>, index: u8) -> Result<Self, DeviceError> {
        let library = VENDOR.load(library)?;
        let api = Api::of(&library)?;
        let claim = Claim::take(format!("device {index} of {}", library.path.display()))?;
        let count = count(&api)?;
        if usize::from(index) >= count {
            return Err(DeviceError::Unavailable(format!(
                "there is no {TITLE} device {index}: the last one plugged in is number {}",
                count - 1
            )));
        }
        let mut device = Self::connect(api, index, claim).map_err(|why| {
            DeviceError::Unavailable(format!(
                "{TITLE} device {index} cannot be opened ({why}): {PERMISSION_ADVICE}"
            ))
        })?;
        device.start().map_err(|why| {
            DeviceError::Unavailable(format!("{} is not ready: {why}", device.profile.name))
        })?;
        Ok(device)
    }

    /// Each device that `library`, or else the installed one, can see. None is opened.
    pub fn survey(library: Option<&Path>) -> Vec<Finding> {
        let finding = |index, found| Finding::real("forcedimension", index, TITLE, found);
        let seen = (VENDOR.load(library)).and_then(|it| Ok((count(&Api::of(&it)?)?, it.path)));
        match seen {
            Ok((count, path)) => (0..count)
                .map(|it| finding(it, Ok(format!("found by {}", path.display()))))
                .collect(),
            Err(why) => vec![finding(0, Err(why))],
        }
    }

    fn connect(api: Api, index: u8, claim: Claim) -> Result<Self, String> {
        let _roster = lock(&ROSTER);
        // SAFETY: these take numbers only, with the id of an open device. The name is a C string.
        unsafe {
            let id = api.checked((api.open)(index as c_char))? as c_char;
            let name = text((api.system_name)(id)).unwrap_or_else(|| TITLE.into());
            let limits = models::limits((api.system_type)(id), (api.has_active_wrist)(id));
            Ok(Self {
                api,
                id,
                profile: DeviceProfile {
                    senses_orientation: (api.has_wrist)(id),
                    ..DeviceProfile::new(name, limits)
                },
                has_gripper: (api.has_gripper)(id),
                is_pinched: false,
                repeats: 0,
                _claim: claim,
            })
        }
    }

    fn start(&mut self) -> Result<(), String> {
        self.healthy_status()?;
        // The Falcon and the older controllers have no watchdog.
        if self.set_watchdog(WATCHDOG_STEPS).is_err() {
            self.profile.name += " (no watchdog)";
        }
        self.switch_force_on()
    }

    fn set_watchdog(&self, steps: u8) -> Result<(), String> {
        let _roster = lock(&ROSTER);
        // SAFETY: these take numbers only, with the id of an open device.
        unsafe {
            (self.api.enable_expert_mode)();
            let outcome = self.api.checked((self.api.set_watchdog)(steps, self.id));
            (self.api.disable_expert_mode)();
            outcome.map(drop)
        }
    }

    fn switch_force_on(&self) -> Result<(), String> {
        self.push(&Wrench::default())?;
        // SAFETY: it takes numbers only, with the id of an open device.
        let result = unsafe { (self.api.enable_force)(1, self.id) };
        self.api.checked(result).map(drop)
    }

    fn push(&self, wrench: &Wrench) -> Result<(), String> {
        let Wrench {
            force: f,
            torque: t,
        } = wrench;
        // SAFETY: it takes numbers only, with the id of an open device.
        let result = unsafe { (self.api.set_wrench)(f.z, f.x, f.y, t.z, t.x, t.y, self.id) };
        self.api.checked(result).map(drop)
    }

    fn healthy_status(&self) -> Result<Status, String> {
        let mut status: Status = [0; _];
        // SAFETY: the array is longer than the status.
        (self.api).checked(unsafe { (self.api.status)(status.as_mut_ptr(), self.id) })?;
        let is = |place: usize| status[place] != 0;
        let is_cut_off = !is(api::IS_FORCE_ON) && status[api::FORCE_OFF_CAUSE] == api::BY_USB;
        Err(String::from(if !is(api::IS_CONNECTED) || is_cut_off {
            "it was unplugged"
        } else if !is(api::HAS_POWER) {
            "it has no power: switch it on"
        } else if is(api::NEEDS_CALIBRATION) {
            "it needs calibrating: do that with the vendor's own program"
        } else if is(api::HAS_ERROR) {
            "its controller reports a fault: switch it off and on"
        } else {
            return Ok(status);
        }))
    }

    fn sense(&mut self) -> Result<Option<Reading>, String> {
        let (mut x, mut y, mut z, mut rows) = (0.0, 0.0, 0.0, [[0.0; 3]; 3]);
        // SAFETY: the pointers are to three numbers and to three rows of three.
        let result = unsafe { (self.api.pose)(&mut x, &mut y, &mut z, rows.as_mut_ptr(), self.id) };
        self.repeats = match self.api.checked(result)? {
            api::CACHED => self.repeats.saturating_add(1),
            _ => 0,
        };
        let status = self.healthy_status()?;
        match (status[api::IS_FORCE_ON], status[api::FORCE_OFF_CAUSE]) {
            // The loop is back. It hears of the gap, and so brings the force in gently.
            (0, api::BY_WATCHDOG) => return self.switch_force_on().map(|()| None),
            // Only the user may undo these, at the device.
            (0, api::BY_BUTTON | api::BY_SPEED | api::BY_DEAD_MAN) => return Ok(None),
            _ => {}
        }
        let frame = Matrix3::from_fn(|row, column| rows[(row + 1) % 3][(column + 1) % 3]);
        let orientation = UnitQuaternion::from(Rotation3::from_matrix_unchecked(frame));
        let orientation = UnitQuaternion::new_normalize(*orientation);
        let reading = Reading::new(Vector3::new(y, z, x), orientation, self.buttons()?);
        Ok((self.repeats <= MOST_REPEATS && reading.is_finite()).then_some(reading))
    }

    fn buttons(&mut self) -> Result<u32, String> {
        if self.has_gripper {
            let mut gap = 0.0;
            // SAFETY: the pointer is to one number.
            (self.api).checked(unsafe { (self.api.gripper_gap)(&mut gap, self.id) })?;
            self.is_pinched = gap.abs() < if self.is_pinched { PINCH.1 } else { PINCH.0 };
        }
        // SAFETY: it takes the id of an open device.
        Ok(unsafe { (self.api.buttons)(self.id) } | u32::from(self.is_pinched))
    }

    fn lost(&self, why: &str) -> DeviceError {
        DeviceError::Lost(format!("{} has stopped: {why}", self.profile.name))
    }
}

/// How many devices are plugged in, if any are.
fn count(api: &Api) -> Result<usize, DeviceError> {
    let _roster = lock(&ROSTER);
    // SAFETY: it takes nothing.
    let why = match api.checked(unsafe { (api.device_count)() }) {
        Ok(0) => format!("no {TITLE} device is found: plug one in, or {PERMISSION_ADVICE}"),
        Ok(count) => return Ok(count as usize),
        Err(why) => format!("{TITLE} devices cannot be listed ({why}): {PERMISSION_ADVICE}"),
    };
    Err(DeviceError::Unavailable(why))
}

impl HapticDevice for ForceDimension {
    fn profile(&self) -> DeviceProfile {
        self.profile.clone()
    }

    fn read(&mut self, _: f64) -> Result<Option<Reading>, DeviceError> {
        self.sense().map_err(|why| self.lost(&why))
    }

    fn write(&mut self, wrench: &Wrench) -> Result<(), DeviceError> {
        self.push(wrench).map_err(|why| self.lost(&why))
    }
}

impl Drop for ForceDimension {
    fn drop(&mut self) {
        // Each of these fails only if the device is gone, and the next is worth trying even so.
        let _ = self.push(&Wrench::default());
        // SAFETY: the device is open.
        unsafe { (self.api.stop)(self.id) };
        let _ = self.set_watchdog(0);
        let _roster = lock(&ROSTER);
        // SAFETY: the device is open, and its id is not used again.
        unsafe { (self.api.close)(self.id) };
    }
}
