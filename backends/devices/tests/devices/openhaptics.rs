//! The OpenHaptics driver, against a library with the HD API's interface and servo thread.

use std::f64::consts::FRAC_PI_2;

use fieldroute_devices::drivers::OpenHaptics;
use fieldroute_devices::{DeviceError, DeviceLimits, HapticDevice, TICK};

use crate::allocation::assert_ticks_allocate_nothing;
use crate::rig::{
    assert_near, assert_says, force, lost, push_until, reading, unavailable, until, until_stale,
};
use crate::stand_ins::library::Library;

/// With the default device plugged in.
pub fn library() -> Library {
    let hd = Library::build("HD");
    hd.set(0, "plugged", &[1.0]);
    let identity = nalgebra::Matrix4::identity();
    (0..2).for_each(|it| hd.set(it, "transform", identity.as_slice()));
    hd
}

fn open(hd: &Library, name: Option<&str>) -> Result<OpenHaptics, DeviceError> {
    OpenHaptics::open(Some(&hd.path), name)
}

fn press(device: &mut OpenHaptics, hd: &Library, index: i32) {
    let has_arrived = || hd.numbers(index, "force") == [1.0, -2.0, 0.5];
    push_until(device, force(1.0, -2.0, 0.5), has_arrived);
}

#[track_caller]
fn assert_closed(hd: &Library) {
    assert_eq!(hd.numbers(0, "force"), [0.0; 3]);
    let left = ["force on", "open", "running"].map(|it| hd.get(0, it));
    assert_eq!(left, [0.0; 3]);
}

#[test]
fn millimetres_become_metres_from_the_middle_of_the_workspace() {
    let hd = library();
    hd.set(0, "workspace", &[-80.0, -60.0, -35.0, 80.0, 80.0, 35.0]);
    hd.set(0, "position", &[10.0, 30.0, -5.0]);
    // A quarter turn about z, column by column.
    hd.set(
        0,
        "transform",
        &[0., 1., 0., 0., -1., 0., 0., 0., 0., 0., 1.],
    );
    hd.set(0, "buttons", &[2.0]);
    let mut device = open(&hd, None).unwrap();
    let reading = reading(&mut device, |_| true);
    assert_near(reading.position, [0.01, 0.02, -0.005], 1e-15);
    let turn = reading.orientation.scaled_axis();
    assert_near(turn, [0.0, 0.0, FRAC_PI_2], 1e-12);
    assert_eq!(reading.buttons, 2);
    assert_ticks_allocate_nothing(&mut device);
}

#[test]
fn it_keeps_the_limits_that_the_library_tells() {
    let hd = library();
    for (told, limits) in [
        ([7.9, 0.5, 0.003], DeviceLimits::new(7.9, 500.0, 3.0)),
        ([0.0, f64::NAN, -1.0], DeviceLimits::new(3.3, 400.0, 4.0)),
        ([3.3, 0.5, 3.0], DeviceLimits::new(3.3, 500.0, 5.0)),
    ] {
        for (knob, number) in ["peak force", "stiffness", "damping"].iter().zip(told) {
            hd.set(0, knob, &[number]);
        }
        let profile = open(&hd, None).unwrap().profile();
        assert_eq!((&*profile.name, profile.limits), ("Touch", limits));
        assert!(profile.senses_orientation && profile.lag == 2.5 * TICK);
    }
}

#[test]
fn the_force_ends_when_the_loop_falls_silent() {
    let hd = library();
    let mut device = open(&hd, None).unwrap();
    press(&mut device, &hd, 0);
    until(|| hd.numbers(0, "force") == [0.0; 3]);
    press(&mut device, &hd, 0);
}

#[test]
fn a_stalled_servo_is_stale_and_dropping_takes_the_force_off_even_so() {
    let hd = library();
    let mut device = open(&hd, None).unwrap();
    hd.set(0, "stalled", &[1.0]);
    until_stale(&mut device);
    hd.set(0, "force", &[1.0, 1.0, 1.0]);
    device.write(&force(1.0, 1.0, 1.0)).unwrap();
    drop(device);
    assert_closed(&hd);
}

#[test]
fn a_position_that_is_not_a_number_is_stale_and_gives_no_force() {
    let hd = library();
    let mut device = open(&hd, None).unwrap();
    press(&mut device, &hd, 0);
    hd.set(0, "position", &[f64::NAN]);
    push_until(&mut device, force(1.0, 0.0, 0.0), || {
        hd.get(0, "force") == 0.0
    });
    until_stale(&mut device);
}

#[test]
fn an_error_loses_it_and_takes_the_force_off() {
    let hd = library();
    for (code, words) in [(0x0302, "check its cable"), (0x0200, "let its motors cool")] {
        let mut device = open(&hd, None).unwrap();
        press(&mut device, &hd, 0);
        hd.set(0, "error", &[code.into()]);
        assert_says(&lost(&mut device), words);
        until(|| device.write(&force(1.0, 0.0, 0.0)).is_err() && hd.get(0, "force") == 0.0);
        drop(device);
        assert_closed(&hd);
        hd.set(0, "error", &[0.0]);
    }
}

#[test]
fn it_calibrates_only_from_the_inkwell() {
    let hd = library();
    for (style, calibration, words) in [
        (4.0, 2.0, "put the stylus in its inkwell"),
        (3.0, 1.0, "the vendor's own program"),
    ] {
        hd.set(0, "style", &[style]);
        hd.set(0, "calibration", &[calibration]);
        assert_says(&unavailable(open(&hd, None)), words);
        assert_eq!(hd.get(0, "updated by"), 0.0);
        assert_closed(&hd);
    }
    hd.set(0, "style", &[7.0]);
    assert!(open(&hd, None).is_ok());
    assert_eq!(hd.get(0, "updated by"), 4.0);
}

#[test]
fn a_failed_open_leaves_nothing_behind() {
    let hd = library();
    assert_says(
        &unavailable(open(&hd, Some("Right"))),
        "cannot open `Right`",
    );
    for (knob, words) in [("no timer", "error 0x0304"), ("unlicensed", "error 0x0600")] {
        hd.set(0, knob, &[1.0]);
        assert_says(&unavailable(open(&hd, None)), words);
        assert_closed(&hd);
        hd.set(0, knob, &[0.0]);
    }
    assert!(open(&hd, None).is_ok());
}

#[test]
fn a_second_is_plugged_in_while_the_first_works_and_outlives_it() {
    let hd = library();
    let mut first = open(&hd, None).unwrap();
    assert_says(&unavailable(open(&hd, Some("Default Device"))), "already");
    unavailable(open(&hd, Some("Left")));
    assert_eq!(hd.get(0, "stops"), 0.0);
    hd.set(1, "plugged", &[1.0]);
    hd.set(1, "buttons", &[1.0]);
    let mut second = open(&hd, Some("Left")).unwrap();
    assert_eq!(second.profile().name, "Omni");
    press(&mut first, &hd, 0);
    assert_eq!(hd.numbers(1, "force"), [0.0; 3]);
    assert_eq!(reading(&mut first, |_| true).buttons, 0);
    assert_eq!(reading(&mut second, |_| true).buttons, 1);
    drop(first);
    assert_eq!(hd.numbers(0, "force"), [0.0; 3]);
    press(&mut second, &hd, 1);
    drop(second);
    assert_closed(&hd);
}

#[test]
fn the_survey_enables_no_force_and_leaves_an_open_device_alone() {
    let hd = library();
    let survey = || OpenHaptics::survey(Some(&hd.path)).remove(0);
    let found = survey();
    assert_eq!((&*found.spec, &*found.title), ("openhaptics", "Touch"));
    assert!(found.is_available && hd.get(0, "enablings") == 0.0);
    assert_closed(&hd);
    hd.set(0, "plugged", &[0.0]);
    assert!(!survey().is_available);
    hd.set(1, "plugged", &[1.0]);
    let _device = open(&hd, Some("Left")).unwrap();
    let found = survey();
    assert_eq!(
        (&*found.spec, &*found.detail),
        ("openhaptics:Left", "in use")
    );
    assert_eq!(hd.get(0, "stops"), 0.0);
}
