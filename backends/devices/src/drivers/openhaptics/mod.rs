//! 3D Systems' Touch, and the Phantoms before it, through OpenHaptics.
//!
//! The library has one scheduler for all its devices, on a thread of its own, and one current
//! device. So the scheduler is stopped for a moment whenever a device joins or leaves.
#![allow(unsafe_code)]

mod api;
mod servo;

use std::ffi::{CString, c_ulong};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use super::claim::{Claim, lock};
use super::link::{LoopEnd, link};
use crate::finding::PERMISSION_ADVICE;
use crate::{
    DeviceError, DeviceLimits, DeviceProfile, Finding, HapticDevice, Reading, TICK, Wrench,
};
use api::{Api, VENDOR};
use servo::Servo;

const TITLE: &str = "Touch (OpenHaptics)";
/// What the vendor's setup program calls the device that is opened when none is named.
const DEFAULT_NAME: &str = "Default Device";
const SHELF_LIFE: Duration = Duration::from_millis(10);
/// A tick from one of the scheduler's frames to the next, one for USB, and half for the hold.
const LAG: f64 = 2.5 * TICK;
/// A Touch's, for a device that does not tell its own.
const MODEST_LIMITS: DeviceLimits = DeviceLimits::new(3.3, 400.0, 4.0);
/// N·s/m. The unit in which the library tells its damping is not certain.
const MOST_DAMPING: f64 = 5.0;

/// The open devices. A library's scheduler runs while it has one here, and this is not locked.
static ROSTER: Mutex<Vec<Member>> = Mutex::new(Vec::new());

#[derive(Clone, PartialEq)]
struct Member {
    library: PathBuf,
    name: Option<String>,
    model: String,
}

/// An open device of OpenHaptics'.
pub struct OpenHaptics {
    api: Api,
    handle: u32,
    member: Member,
    profile: DeviceProfile,
    link: LoopEnd<Reading>,
    /// From a `Box`, and the scheduler's alone until `task` is unscheduled.
    servo: *mut Servo,
    task: c_ulong,
    _claim: Claim,
}

// SAFETY: `Servo` is `Send`, and the pointer is used only to free it.
unsafe impl Send for OpenHaptics {}

impl OpenHaptics {
    /// Opens the device that has `name` in the vendor's setup program, or else the default one,
    /// through `library` or else the installed one.
    pub fn open(library: Option<&Path>, name: Option<&str>) -> Result<Self, DeviceError> {
        let library = VENDOR.load(library)?;
        let api = Api::of(&library)?;
        let shown = name.unwrap_or(DEFAULT_NAME);
        let claim = Claim::take(format!("`{shown}` of {}", library.path.display()))?;
        let (mut device, started) = Self::join(api, library.path, name, claim)?;
        let model = &device.profile.name;
        started.map_err(|why| DeviceError::Unavailable(format!("{model} cannot start: {why}")))?;
        device.link.await_first(model)?;
        Ok(device)
    }

    /// The devices that are open or else the default one, since the library lists none.
    pub fn survey(library: Option<&Path>) -> Vec<Finding> {
        let failure = |why| vec![Finding::real("openhaptics", 0, TITLE, Err(why))];
        Self::look(library).unwrap_or_else(failure)
    }

    fn look(library: Option<&Path>) -> Result<Vec<Finding>, DeviceError> {
        let library = VENDOR.load(library)?;
        let api = Api::of(&library)?;
        let roster = lock(&ROSTER);
        let in_use = |member: &Member| {
            let mut finding = Finding::real("openhaptics", 0, &member.model, Ok("in use".into()));
            (finding.spec).extend(member.name.iter().map(|it| format!(":{it}")));
            finding
        };
        let open = roster.iter().filter(|it| it.library == library.path);
        let findings: Vec<_> = open.map(in_use).collect();
        if !findings.is_empty() {
            return Ok(findings);
        }
        let handle = initialise(&api, None)?;
        let model = api.model().unwrap_or_else(|| TITLE.into());
        // SAFETY: the device is open, and its handle is not used again.
        unsafe { (api.disable_device)(handle) };
        let found = format!("found by {}", library.path.display());
        Ok(vec![Finding::real("openhaptics", 0, &model, Ok(found))])
    }

    /// Puts a device on the scheduler. If that fails half way, dropping the device undoes it.
    fn join(
        api: Api,
        library: PathBuf,
        name: Option<&str>,
        claim: Claim,
    ) -> Result<(Self, Result<(), String>), DeviceError> {
        let mut roster = lock(&ROSTER);
        // With the scheduler running, so that waiting for a second device never disturbs the first.
        let handle = initialise(&api, name)?;
        // SAFETY: the scheduler is stopped only if it runs, and the device is open.
        unsafe {
            if roster.iter().any(|it| it.library == library) {
                (api.stop_scheduler)();
            }
            (api.make_current)(handle);
        }
        let profile = profile(&api);
        let model = profile.name.clone();
        let (loop_end, device_end) = link(SHELF_LIFE);
        let servo = Box::into_raw(Box::new(Servo::new(api, handle, model.clone(), device_end)));
        // A question that an old library cannot answer has left a modest value in its place.
        let _ = api.check();
        // SAFETY: the servo is not touched again until `drop` has unscheduled it.
        let (task, started) = unsafe {
            for switch in [api::FORCE_CLAMPING, api::FORCE_RAMPING, api::FORCE_OUTPUT] {
                (api.enable)(switch);
            }
            let task = (api.schedule)(servo::serve, servo.cast(), api::USUAL_PRIORITY);
            let scheduled = api.check();
            (api.start_scheduler)();
            (task, scheduled.and(api.check()))
        };
        let member = Member {
            library,
            name: name.map(str::to_owned),
            model,
        };
        roster.push(member.clone());
        let device = Self {
            api,
            handle,
            member,
            profile,
            link: loop_end,
            servo,
            task,
            _claim: claim,
        };
        Ok((device, started))
    }
}

/// Opens a device with its force output off, and makes it current.
fn initialise(api: &Api, name: Option<&str>) -> Result<u32, DeviceError> {
    let c_name = (name.map(CString::new).transpose())
        .map_err(|_| DeviceError::Invalid("a device's name cannot hold a zero byte".into()))?;
    // SAFETY: the name is a C string or null, and outlives the call.
    let handle =
        unsafe { (api.init_device)(c_name.as_ref().map_or(std::ptr::null(), |it| it.as_ptr())) };
    let why = match (handle, api.check()) {
        (api::NO_DEVICE, outcome) => outcome.err().unwrap_or("no reason given".into()),
        (_, Ok(())) => return Ok(handle),
        (_, Err(why)) => {
            // SAFETY: the device is open, and its handle is not used again.
            unsafe { (api.disable_device)(handle) };
            why
        }
    };
    Err(DeviceError::Unavailable(format!(
        "OpenHaptics cannot open `{}` ({why}): plug it in and name it in the vendor's setup \
         program, or {PERMISSION_ADVICE}",
        name.unwrap_or(DEFAULT_NAME)
    )))
}

/// The current device's.
fn profile(api: &Api) -> DeviceProfile {
    let limit = |name, scale: f64, modest| match api.doubles(name)[0] * scale {
        told if told > 0.0 && told.is_finite() => told,
        _ => modest,
    };
    let limits = DeviceLimits::new(
        limit(api::MAX_FORCE, 1.0, MODEST_LIMITS.force),
        limit(api::MAX_STIFFNESS, 1000.0, MODEST_LIMITS.stiffness),
        limit(api::MAX_DAMPING, 1000.0, MODEST_LIMITS.damping).min(MOST_DAMPING),
    );
    DeviceProfile {
        senses_orientation: api.integer(api::INPUT_AXES) >= 6,
        lag: LAG,
        ..DeviceProfile::new(api.model().unwrap_or_else(|| TITLE.into()), limits)
    }
}

impl HapticDevice for OpenHaptics {
    fn profile(&self) -> DeviceProfile {
        self.profile.clone()
    }

    fn read(&mut self, _: f64) -> Result<Option<Reading>, DeviceError> {
        self.link.read()
    }

    fn write(&mut self, wrench: &Wrench) -> Result<(), DeviceError> {
        self.link.write(wrench)
    }
}

impl Drop for OpenHaptics {
    fn drop(&mut self) {
        // Before the lock, which may be long in coming. A failed link is at zero already.
        let _ = self.link.write(&Wrench::default());
        let mut roster = lock(&ROSTER);
        roster.retain(|it| *it != self.member);
        let api = &self.api;
        // SAFETY: with the scheduler stopped and the task unscheduled, the servo is this thread's
        // alone. The device is open until its last frame has sent the zero.
        unsafe {
            (api.stop_scheduler)();
            (api.unschedule)(self.task);
            servo::serve(self.servo.cast());
            (api.disable)(api::FORCE_OUTPUT);
            (api.disable_device)(self.handle);
            drop(Box::from_raw(self.servo));
        }
        // The errors of a device that is gone must not be taken for another's.
        let _ = api.check();
        if roster.iter().any(|it| it.library == self.member.library) {
            // SAFETY: it is stopped, and has other devices to serve.
            unsafe { (api.start_scheduler)() };
        }
    }
}
