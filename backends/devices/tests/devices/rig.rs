//! What the tests share.

use fieldroute_devices::{DeviceError, HapticDevice, Reading, Spec, Wrench};
use nalgebra::{UnitQuaternion, Vector3};

pub fn open(spec: &str) -> Result<Box<dyn HapticDevice>, DeviceError> {
    spec.parse::<Spec>().unwrap().open()
}

pub fn at(x: f64, y: f64, z: f64) -> Reading {
    Reading::new(Vector3::new(x, y, z), UnitQuaternion::identity(), 0)
}

pub fn force(x: f64, y: f64, z: f64) -> Wrench {
    Wrench {
        force: Vector3::new(x, y, z),
        torque: Vector3::zeros(),
    }
}

#[track_caller]
pub fn assert_near(found: Vector3<f64>, expected: [f64; 3], error: f64) {
    let is_near = (found - Vector3::from(expected)).norm() <= error;
    assert!(is_near, "{found:?} should be {expected:?}");
}

#[track_caller]
pub fn assert_says(text: &str, words: &str) {
    assert!(text.contains(words), "`{text}` should say `{words}`");
}

/// The text of an error that trying again cannot mend.
#[track_caller]
pub fn invalid<T>(result: Result<T, DeviceError>) -> String {
    match result.err() {
        Some(DeviceError::Invalid(text)) => text,
        other => panic!("{other:?} should be Invalid"),
    }
}
