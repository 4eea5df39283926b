//! The DualSense driver, against HID reports.

use std::time::Duration;

use fieldroute_devices::HapticDevice;
use fieldroute_devices::drivers::DualSense;
use nalgebra::{UnitQuaternion, Vector3};

use crate::allocation::assert_ticks_allocate_nothing;
use crate::rig::{
    assert_near, assert_says, force, lost, push_until, reading, run, unavailable, until,
    until_stale,
};
use crate::stand_ins::hid::{Bus, Gadget, put};

const CAPTURED_REST: [u8; 32] = [
    0x01, 0x7e, 0x81, 0x84, 0x84, 0x00, 0x00, 0x4b, 0x08, 0x00, 0x00, 0x00, 0xac, 0x0a, 0xaf, 0x14,
    0xf2, 0xff, 0x0a, 0x00, 0xf2, 0xff, 0xb8, 0xff, 0xff, 0x1d, 0x9e, 0x08, 0xda, 0x8f, 0xe8, 0xae,
];
const CROSS: (usize, u8) = (8, 0x28);
const OFF: [u8; 11] = [0x05, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];

/// A resting pad's report, with some bytes changed.
fn report(changes: &[(usize, u8)]) -> Vec<u8> {
    let mut report = [CAPTURED_REST, [0; 32]].concat();
    for &(at, byte) in changes {
        report[at] = byte;
    }
    report
}

fn plug(bus: &mut Bus, product: u16) -> Gadget {
    let pad = bus.plug(0x054c, product, (1, 5));
    pad.wire().stream = Some(report(&[]));
    pad
}

fn plugged_with(product: u16, features: Vec<Vec<u8>>) -> (DualSense, Gadget) {
    let mut bus = Bus::default();
    let pad = plug(&mut bus, product);
    pad.wire().features = features;
    (DualSense::open(&bus, 0).unwrap(), pad)
}

fn plugged() -> (DualSense, Gadget) {
    plugged_with(0x0ce6, Vec::new())
}

/// Holds the controls so, with the cross down to show when the driver has seen it.
fn hold(device: &mut DualSense, pad: &Gadget, changes: &[(usize, u8)]) {
    pad.wire().stream = Some(report(&[changes, &[CROSS]].concat()));
    reading(device, |it| it.buttons == 1);
}

/// How the handle is turned after a second at each gyroscope reading. The pad's clock wraps.
fn turned(device: &mut DualSense, pad: &Gadget, rates: &[[i16; 3]]) -> UnitQuaternion<f64> {
    let mut clock = u32::MAX - 1_000_000;
    let mut sample = |counts: &[i16; 3]| {
        let mut report = report(&[]);
        put(&mut report, 16, counts);
        report[28..32].copy_from_slice(&clock.to_le_bytes());
        clock = clock.wrapping_add(12_000);
        report
    };
    let mut reports = vec![sample(&[0; 3])];
    for counts in rates {
        reports.extend((0..250).map(|_| sample(counts)));
    }
    let mut last = reports.last().unwrap().clone();
    last[CROSS.0] = CROSS.1;
    let mut wire = pad.wire();
    wire.queue.extend(reports);
    wire.stream = Some(last);
    drop(wire);
    reading(device, |it| it.buttons == 1).orientation
}

/// The last output report's rumble and right trigger. The left ones must be the same.
fn effect(pad: &Gadget) -> Option<(u8, [u8; 11])> {
    let (_, report) = pad.wire().written.last()?.clone();
    assert_eq!((report.len(), report[0], report[1] & 0x0e), (48, 2, 0x0e));
    assert_eq!((report[3], &report[11..22]), (report[4], &report[22..33]));
    Some((report[3], report[11..22].try_into().unwrap()))
}

fn is_rumbling(pad: &Gadget) -> bool {
    effect(pad).is_some_and(|it| it.0 > 0)
}

#[test]
fn a_captured_resting_pad_neither_moves_nor_drifts() {
    let (mut device, pad) = plugged();
    assert_eq!(turned(&mut device, &pad, &[[-14, 10, -14]]).angle(), 0.0);
    assert_near(run(&mut device, &mut 0.0, 1.0).position, [0.0; 3], 0.0);
    let profile = device.profile();
    assert!(profile.senses_orientation && profile.lag == 0.0 && profile.limits.force == 20.0);
    assert_ticks_allocate_nothing(&mut device);
}

#[test]
fn the_sticks_steer_it() {
    for (stick, expected) in [
        ((1, 255), [0.1, 0.0, 0.0]),
        ((2, 0), [0.0, 0.0, -0.1]),
        ((4, 0), [0.0, 0.1, 0.0]),
    ] {
        let (mut device, pad) = plugged();
        hold(&mut device, &pad, &[stick]);
        assert_near(run(&mut device, &mut 0.0, 0.5).position, expected, 1e-12);
    }
}

#[test]
fn the_buttons_are_mapped_and_the_triggers_are_none() {
    let (mut device, pad) = plugged();
    for (changes, buttons) in [
        (&[CROSS][..], 1),
        (&[(8, 0x48)], 2),
        (&[(8, 0x18)], 4),
        (&[(8, 0x88)], 8),
        (&[(9, 0b10)], 1),
        (&[(9, 0b01)], 2),
        (&[(5, 255), (6, 255), (9, 0b1100)], 0),
    ] {
        pad.wire().stream = Some(report(changes));
        reading(&mut device, |it| it.buttons == buttons);
    }
}

#[test]
fn the_gyroscope_turns_it_about_its_own_axes() {
    let (mut device, pad) = plugged();
    let found = turned(&mut device, &pad, &[[0, 16 * 90, 0], [16 * 30, 0, 0]]);
    let about = |axis: Vector3<f64>, degrees: f64| UnitQuaternion::new(axis * degrees.to_radians());
    let expected = about(Vector3::y(), 90.0) * about(Vector3::x(), 30.0);
    assert!(found.angle_to(&expected) < 1e-9, "{found}");
}

#[test]
fn the_gyroscopes_calibration_is_used_unless_it_is_absurd() {
    for (bias, reference, degrees) in [
        (100, 10_800, (1600.0 - 100.0) / 20.0),
        (100, 0, 100.0),
        (100, 1000, 100.0),
        (2000, 10_800, 100.0),
    ] {
        let mut calibration = vec![0x05; 41];
        put(&mut calibration, 1, &[0, 0, bias, 8640, -8640, 8640, -8640]);
        put(&mut calibration, 15, &[reference, -reference, 540, 540]);
        let mut bus = Bus::default();
        let pad = bus.plug(0x054c, 0x0ce6, (1, 5));
        pad.wire().features = vec![calibration];
        let mut device = DualSense::open(&bus, 0).unwrap();
        let turn = turned(&mut device, &pad, &[[0, 0, 1600]]).scaled_axis();
        assert_near(turn, [0.0, 0.0, f64::to_radians(degrees)], 1e-9);
    }
}

#[test]
fn options_takes_it_back_to_the_middle() {
    let (mut device, pad) = plugged();
    turned(&mut device, &pad, &[[1600, 0, 0]]);
    pad.wire().stream = Some(report(&[(1, 255)]));
    reading(&mut device, |it| it.buttons == 0);
    let away = run(&mut device, &mut 0.0, 0.5);
    assert!(away.position.x > 0.09 && away.orientation.angle() > 1.0);
    hold(&mut device, &pad, &[(9, 0x20)]);
    let home = run(&mut device, &mut 0.0, 1.0);
    assert_eq!((home.position.norm(), home.orientation.angle()), (0.0, 0.0));
}

#[test]
fn force_is_felt_as_resistance_and_rumble_and_zero_is_off() {
    let (mut device, pad) = plugged();
    // Every zone, with strengths 5, 1 and 8.
    for (wrench, rumble, [a, b, c, d]) in [
        (force(3.0, 0.0, -4.0), 159, [0x24, 0x49, 0x92, 0x24]),
        (force(0.0, 0.5, 0.0), 16, [0; 4]),
        (force(0.0, 20.0, 0.0), 255, [0xff, 0xff, 0xff, 0x3f]),
    ] {
        let expected = Some((rumble, [0x21, 0xff, 0x03, a, b, c, d, 0, 0, 0, 0]));
        push_until(&mut device, wrench, || effect(&pad) == expected);
    }
    let none = force(0.0, 0.0, 0.0);
    push_until(&mut device, none, || effect(&pad) == Some((0, OFF)));
}

#[test]
fn the_rumbles_flag_follows_the_model_and_the_firmware() {
    for (product, version, flags) in [
        (0x0ce6, 0x0223, (0x0f, 0)),
        (0x0ce6, 0x0224, (0x0e, 4)),
        (0x0df2, 0x0100, (0x0e, 4)),
    ] {
        let mut firmware = vec![0x20; 64];
        put(&mut firmware, 44, &[version]);
        let (device, pad) = plugged_with(product, vec![firmware]);
        drop(device);
        let (_, report) = pad.wire().written.pop().unwrap();
        assert_eq!((report[1], report[39]), flags);
    }
}

#[test]
fn a_changing_force_is_throttled() {
    let (mut device, pad) = plugged();
    let mut size = 0.0;
    until(|| {
        size = (size + 0.37) % 7.0;
        device.write(&force(1.0 + size, 0.0, 0.0)).unwrap();
        pad.wire().written.len() > 10
    });
    // A slow machine only widens the gaps.
    let written = pad.wire().written.clone();
    for pair in written.windows(2).filter(|it| it[1].1[3] > 0) {
        assert!(pair[1].0 - pair[0].0 >= Duration::from_millis(20));
    }
}

#[test]
fn a_jammed_output_never_holds_up_the_loop() {
    let (mut device, pad) = plugged();
    reading(&mut device, |_| true);
    pad.wire().is_jammed = true;
    until(|| {
        device.write(&force(4.0, 0.0, 0.0)).unwrap();
        device.read(0.0).unwrap().is_none()
    });
    pad.wire().is_jammed = false;
    reading(&mut device, |_| true);
}

#[test]
fn the_effects_end_when_the_loop_falls_silent_and_on_drop() {
    let (mut device, pad) = plugged();
    push_until(&mut device, force(4.0, 0.0, 0.0), || is_rumbling(&pad));
    until(|| effect(&pad) == Some((0, OFF)));
    push_until(&mut device, force(4.0, 0.0, 0.0), || is_rumbling(&pad));
    drop(device);
    assert_eq!(effect(&pad), Some((0, OFF)));
}

#[test]
fn silence_and_foreign_reports_are_stale_and_unplugging_loses_it() {
    let (mut device, pad) = plugged();
    let streams = [vec![], vec![1; 10], vec![1; 78], vec![0x31; 64]];
    for stream in streams {
        hold(&mut device, &pad, &[]);
        pad.wire().stream = Some(stream);
        until_stale(&mut device);
    }
    pad.wire().is_unplugged = true;
    assert_says(&lost(&mut device), "unplugged");
}

#[test]
fn two_work_at_once_and_neither_opens_twice() {
    let mut bus = Bus::default();
    let pads = [0x0ce6, 0x0df2].map(|it| plug(&mut bus, it));
    let [mut first, mut second] = [0, 1].map(|it| DualSense::open(&bus, it).unwrap());
    hold(&mut second, &pads[1], &[]);
    assert_eq!(reading(&mut first, |_| true).buttons, 0);
    push_until(&mut first, force(4.0, 0.0, 0.0), || is_rumbling(&pads[0]));
    assert!(!is_rumbling(&pads[1]));
    assert_says(&unavailable(DualSense::open(&bus, 1)), "open already");
    drop(second);
    assert!(DualSense::open(&bus, 1).is_ok());
}

#[test]
fn the_survey_sends_nothing_and_asks_for_a_cable() {
    let mut bus = Bus::default();
    let pads = [0x0ce6, 0x0ce6].map(|it| plug(&mut bus, it));
    bus.0[0].0.is_bluetooth = true;
    let findings = DualSense::survey(&bus);
    assert!(findings[0].is_available && !findings[1].is_available);
    assert_says(&findings[1].detail, "USB cable");
    assert_says(&unavailable(DualSense::open(&bus, 1)), "USB cable");
    assert!(pads.iter().all(|it| it.wire().written.is_empty()));
}
