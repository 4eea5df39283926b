//! What the tests share.

use std::time::{Duration, Instant};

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

/// The text of an error after which it is worth trying again.
#[track_caller]
pub fn unavailable<T>(result: Result<T, DeviceError>) -> String {
    match result.err() {
        Some(DeviceError::Unavailable(text)) => text,
        other => panic!("{other:?} should be Unavailable"),
    }
}

/// Asks until there is an answer, however slow the machine is.
#[track_caller]
pub fn eventually<T>(mut answer: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(answer) = answer() {
            return answer;
        }
        assert!(start.elapsed().as_secs() < 60, "it never came about");
        std::thread::sleep(Duration::from_millis(1));
    }
}

#[track_caller]
pub fn until(mut is_so: impl FnMut() -> bool) {
    eventually(|| is_so().then_some(()));
}

/// The first fresh reading that `is_wanted`.
#[track_caller]
pub fn reading(device: &mut dyn HapticDevice, is_wanted: impl Fn(&Reading) -> bool) -> Reading {
    eventually(|| device.read(0.0).unwrap().filter(&is_wanted))
}

/// Writes `wrench` at every tick, until it `has_arrived`.
#[track_caller]
pub fn push_until(device: &mut dyn HapticDevice, wrench: Wrench, has_arrived: impl Fn() -> bool) {
    until(|| {
        device.write(&wrench).unwrap();
        has_arrived()
    });
}

#[track_caller]
pub fn until_stale(device: &mut dyn HapticDevice) {
    until(|| device.read(0.0).unwrap().is_none());
}

/// Reads until the device is lost, and gives the reason.
#[track_caller]
pub fn lost(device: &mut dyn HapticDevice) -> String {
    match eventually(|| device.read(0.0).err()) {
        DeviceError::Lost(text) => text,
        other => panic!("{other:?} should be Lost"),
    }
}

/// The reading after `seconds` more of ticks that are 10 ms apart by the loop's clock.
pub fn run(device: &mut dyn HapticDevice, clock: &mut f64, seconds: f64) -> Reading {
    let mut last = eventually(|| device.read(*clock).unwrap());
    for _ in 0..(seconds * 100.0).round() as u32 {
        *clock += 0.01;
        last = eventually(|| device.read(*clock).unwrap());
    }
    last
}
