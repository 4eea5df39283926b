//! The Force Dimension driver, against a library with libdhd's interface.

use std::f64::consts::FRAC_PI_2;

use fieldroute_devices::drivers::ForceDimension;
use fieldroute_devices::{DeviceError, DeviceLimits, HapticDevice, TICK, Wrench};
use nalgebra::Vector3;

use crate::allocation::assert_ticks_allocate_nothing;
use crate::rig::{assert_near, assert_says, at, force, invalid, lost, unavailable};
use crate::stand_ins::library::Library;

/// With this many of the omega.3.
pub fn library(count: i32) -> Library {
    let dhd = Library::build("dhd");
    dhd.set(0, "count", &[count.into()]);
    (0..count).for_each(|it| dhd.set(it, "type", &[33.0]));
    dhd
}

fn open(dhd: &Library, index: u8) -> Result<ForceDimension, DeviceError> {
    ForceDimension::open(Some(&dhd.path), index)
}

#[test]
fn pose_and_wrench_are_turned_between_the_frames() {
    let dhd = library(1);
    dhd.set(0, "wrist", &[1.0]);
    // Towards the user, right and up; and a quarter turn about up.
    dhd.set(0, "position", &[0.01, 0.02, 0.03]);
    dhd.set(0, "frame", &[0., -1., 0., 1., 0., 0., 0., 0., 1.]);
    dhd.set(0, "buttons", &[5.0]);
    dhd.set(0, "saturated", &[1.0]);
    let mut device = open(&dhd, 0).unwrap();
    assert!(device.profile().senses_orientation);
    let reading = device.read(0.0).unwrap().unwrap();
    assert_near(reading.position, [0.02, 0.03, 0.01], 0.0);
    let turn = reading.orientation.scaled_axis();
    assert_near(turn, [0.0, FRAC_PI_2, 0.0], 1e-12);
    assert_eq!(reading.buttons, 5);
    let wrench = Wrench {
        force: Vector3::new(1.0, 2.0, 3.0),
        torque: Vector3::new(0.04, 0.05, 0.06),
    };
    device.write(&wrench).unwrap();
    assert_eq!(dhd.numbers(0, "wrench"), [3.0, 1.0, 2.0, 0.06, 0.04, 0.05]);
    assert_ticks_allocate_nothing(&mut device);
}

#[test]
fn each_model_keeps_its_limits() {
    let dhd = library(1);
    let sigma = DeviceLimits::new(12.0, 4000.0, 20.0).with_torque(0.2, 1.0, 0.01);
    for (kind, active_wrist, name, limits) in [
        (35, 0, "omega", DeviceLimits::new(12.0, 5000.0, 30.0)),
        (
            60,
            0,
            "Falcon (no watchdog)",
            DeviceLimits::new(8.0, 3000.0, 20.0),
        ),
        (104, 1, "omega", sigma),
        (999, 1, "omega", DeviceLimits::new(4.0, 700.0, 5.0)),
    ] {
        dhd.set(0, "type", &[kind.into()]);
        dhd.set(0, "active wrist", &[active_wrist.into()]);
        let profile = open(&dhd, 0).unwrap().profile();
        assert_eq!((&*profile.name, profile.limits), (name, limits));
        assert!(profile.lag == 1.5 * TICK && !profile.senses_orientation);
    }
}

#[test]
fn a_closed_gripper_is_the_main_button() {
    let dhd = library(1);
    dhd.set(0, "gripper", &[1.0]);
    let mut device = open(&dhd, 0).unwrap();
    for (gap, buttons) in [(0.02, 0), (0.006, 0), (0.004, 1), (0.007, 1), (0.009, 0)] {
        dhd.set(0, "gap", &[gap]);
        assert_eq!(device.read(0.0).unwrap().unwrap().buttons, buttons);
    }
}

#[test]
fn dropping_it_zeroes_stops_and_closes_it() {
    let dhd = library(1);
    let mut device = open(&dhd, 0).unwrap();
    device.write(&force(1.0, 2.0, 3.0)).unwrap();
    assert_eq!(dhd.get(0, "force on"), 1.0);
    drop(device);
    assert_eq!(dhd.numbers(0, "wrench"), [0.0; 6]);
    let left = ["force on", "watchdog", "open"].map(|it| dhd.get(0, it));
    assert_eq!(left, [0.0; 3]);
}

#[test]
fn after_its_watchdog_bites_it_starts_again_from_no_force() {
    let dhd = library(1);
    let mut device = open(&dhd, 0).unwrap();
    assert_eq!(dhd.get(0, "watchdog") * 125e-6, 0.02);
    device.write(&force(1.0, 2.0, 3.0)).unwrap();
    dhd.set(0, "force on", &[0.0]);
    dhd.set(0, "cause", &[3.0]);
    assert_eq!(device.read(0.0), Ok(None));
    assert_eq!(dhd.numbers(0, "wrench"), [0.0; 6]);
    assert_eq!(dhd.get(0, "force on"), 1.0);
    assert!(device.read(TICK).unwrap().is_some());
}

#[test]
fn force_that_was_switched_off_at_the_device_stays_off() {
    let dhd = library(1);
    let mut device = open(&dhd, 0).unwrap();
    dhd.set(0, "force on", &[0.0]);
    for cause in [1.0, 2.0, 6.0] {
        dhd.set(0, "cause", &[cause]);
        assert_eq!(device.read(0.0), Ok(None));
        device.write(&force(1.0, 0.0, 0.0)).unwrap();
        assert_eq!(dhd.get(0, "force on"), 0.0);
    }
    dhd.set(0, "force on", &[1.0]);
    assert!(device.read(0.0).unwrap().is_some());
}

#[test]
fn readings_that_repeat_or_are_not_numbers_are_stale() {
    let dhd = library(1);
    let mut device = open(&dhd, 0).unwrap();
    dhd.set(0, "cached", &[1.0]);
    let fresh = (0..100).filter(|_| device.read(0.0).unwrap().is_some());
    assert_eq!(fresh.count(), 10);
    dhd.set(0, "cached", &[0.0]);
    assert!(device.read(0.0).unwrap().is_some());
    dhd.set(0, "position", &[f64::NAN]);
    assert_eq!(device.read(0.0), Ok(None));
}

#[test]
fn a_fault_loses_it_and_keeps_it_from_opening_with_force() {
    let dhd = library(1);
    for (knob, words) in [
        ("unplugged", "communication error"),
        ("no power", "no power"),
        ("uncalibrated", "needs calibrating"),
        ("fault", "reports a fault"),
    ] {
        let mut device = open(&dhd, 0).unwrap();
        dhd.set(0, knob, &[1.0]);
        assert_says(&lost(&mut device), words);
        drop(device);
        dhd.set(0, "enablings", &[0.0]);
        assert_says(&unavailable(open(&dhd, 0)), words);
        let traces = ["open", "enablings", "moved"].map(|it| dhd.get(0, it));
        assert_eq!(traces, [0.0; 3]);
        dhd.set(0, knob, &[0.0]);
    }
}

#[test]
fn two_work_at_once_and_neither_opens_twice() {
    let dhd = library(2);
    dhd.set(1, "position", &[0.0, 0.05, 0.0]);
    let [mut first, mut second] = [0, 1].map(|it| open(&dhd, it).unwrap());
    assert_says(&unavailable(open(&dhd, 1)), "open already");
    assert_says(&unavailable(open(&dhd, 2)), "is number 1");
    first.write(&force(0.0, 0.0, 1.0)).unwrap();
    second.write(&force(0.0, 0.0, 2.0)).unwrap();
    assert_eq!([0, 1].map(|it| dhd.get(it, "wrench")), [1.0, 2.0]);
    drop(first);
    assert_eq!([0, 1].map(|it| dhd.get(it, "wrench")), [0.0, 2.0]);
    assert_eq!(second.read(0.0), Ok(Some(at(0.05, 0.0, 0.0))));
}

#[test]
fn the_survey_counts_devices_and_opens_none() {
    let dhd = library(0);
    let none = ForceDimension::survey(Some(&dhd.path));
    assert!(none.len() == 1 && !none[0].is_available);
    assert_says(&none[0].detail, "plug one in");
    dhd.set(0, "count", &[2.0]);
    let two = ForceDimension::survey(Some(&dhd.path));
    let specs: Vec<_> = two.iter().map(|it| (&*it.spec, it.is_available)).collect();
    assert_eq!(
        specs,
        [("forcedimension", true), ("forcedimension:1", true)]
    );
    assert_eq!(dhd.get(0, "openings"), 0.0);
}

#[test]
fn a_missing_or_foreign_library_is_named() {
    let other = Library::build("HD");
    assert_says(&invalid(open(&other, 0)), "no function `dhdGetDeviceCount`");
    let missing = other.folder.path().join("missing");
    let why = unavailable(ForceDimension::open(Some(&missing), 0));
    assert_says(&why, "missing cannot be loaded");
    assert_says(&why, "FIELDROUTE_FORCEDIMENSION");
}
