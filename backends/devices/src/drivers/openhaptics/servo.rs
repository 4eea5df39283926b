//! What runs on OpenHaptics' own thread, once a millisecond.

use std::ffi::c_void;

use nalgebra::{Matrix4, Rotation3, UnitQuaternion, Vector3};

use super::api::{self, Api};
use crate::Reading;
use crate::drivers::link::DeviceEnd;

/// How long the library has to notice a stylus in its inkwell.
const CALIBRATION_FRAMES: u32 = 100;

pub(super) struct Servo {
    api: Api,
    handle: u32,
    name: String,
    /// The middle of the workspace, mm.
    middle: Vector3<f64>,
    has_inkwell: bool,
    /// `None` once it is calibrated. After that, a new calibration would make the handle jump.
    uncalibrated_frames: Option<u32>,
    link: DeviceEnd<Reading>,
}

/// The scheduler's callback.
///
/// # Safety
///
/// `servo` must point to a [`Servo`] whose device is open, and that nothing else is using.
pub(super) unsafe extern "system" fn serve(servo: *mut c_void) -> u32 {
    // SAFETY: the caller vouches for it.
    unsafe { &mut *servo.cast::<Servo>() }.frame();
    // Even after a failure, so that the force is held at zero until the device is dropped.
    api::CALL_AGAIN
}

impl Servo {
    /// For the current device.
    pub fn new(api: Api, handle: u32, name: String, link: DeviceEnd<Reading>) -> Self {
        let bounds = api.doubles(api::USABLE_WORKSPACE);
        Self {
            api,
            handle,
            name,
            middle: Vector3::from_fn(|axis, _| (bounds[axis] + bounds[axis + 3]) / 2.0),
            has_inkwell: api.integer(api::CALIBRATION_STYLES) & api::INKWELL != 0,
            uncalibrated_frames: Some(0),
            link,
        }
    }

    fn frame(&mut self) {
        // SAFETY: the device is open.
        unsafe {
            (self.api.make_current)(self.handle);
            (self.api.begin_frame)(self.handle);
        }
        let reading = self.is_calibrated().then(|| self.sense());
        let reading = reading.filter(Reading::is_finite);
        let force = reading.map_or(Vector3::zeros(), |_| self.link.command().force);
        // SAFETY: a force is three numbers, and this ends the frame begun above.
        unsafe {
            (self.api.set_doubles)(api::FORCE, force.as_ptr());
            (self.api.end_frame)(self.handle);
        }
        // An error that names no device comes from a try at opening another.
        if let Some(fault) = self.api.fault().filter(|it| it.device != api::NO_DEVICE) {
            (self.link).fail(|| format!("{} has stopped: {}", self.name, self.api.explain(fault)));
        } else if let Some(reading) = reading {
            self.link.publish(reading);
        }
    }

    /// Takes a calibration from the inkwell, which moves nothing, and starts no other kind.
    fn is_calibrated(&mut self) -> bool {
        let Some(frames) = self.uncalibrated_frames else {
            return true;
        };
        // SAFETY: it takes nothing, and a frame is open.
        let state = unsafe { (self.api.check_calibration)() };
        if state == api::CALIBRATION_IS_READY && self.has_inkwell {
            // SAFETY: the device has this style, and a frame is open.
            unsafe { (self.api.update_calibration)(api::INKWELL) };
        }
        self.uncalibrated_frames = (state != api::CALIBRATED).then(|| frames.saturating_add(1));
        if self.uncalibrated_frames > Some(CALIBRATION_FRAMES) {
            let remedy = match self.has_inkwell {
                true => "put the stylus in its inkwell",
                false => "do that with the vendor's own program",
            };
            (self.link).fail(|| format!("{} needs calibrating: {remedy}", self.name));
        }
        state == api::CALIBRATED
    }

    fn sense(&self) -> Reading {
        let position = Vector3::from_column_slice(&self.api.doubles(api::POSITION)[..3]);
        let transform = Matrix4::from_column_slice(&self.api.doubles(api::TRANSFORM));
        let rotation = Rotation3::from_matrix_unchecked(transform.fixed_view::<3, 3>(0, 0).into());
        Reading::new(
            (position - self.middle) / 1000.0,
            UnitQuaternion::new_normalize(*UnitQuaternion::from(rotation)),
            self.api.integer(api::BUTTONS) & 0b1111,
        )
    }
}
