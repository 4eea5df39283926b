//! The pointer as a device.

use fieldroute_devices::{HapticDevice, Mouse, Reading, TICK};
use nalgebra::{UnitQuaternion, Vector3};

use crate::rig::{assert_near, at};

fn leapt(times: u64, mut reading: Reading) -> Reading {
    reading.leaps = times;
    reading
}

#[test]
fn it_reads_nothing_until_it_is_first_pointed() {
    let (mut mouse, mut pointer) = Mouse::new();
    let profile = mouse.profile();
    assert!(profile.is_in_scene && profile.senses_orientation && !profile.is_scripted);
    assert_eq!((profile.lag, profile.limits.stiffness), (0.0, 2000.0));
    assert_eq!(mouse.read(0.0), Ok(None));
    pointer.point(at(1.0, 2.0, 3.0));
    assert_eq!(mouse.read(TICK), Ok(Some(leapt(1, at(1.0, 2.0, 3.0)))));
    drop(pointer);
    assert_eq!(mouse.read(60.0), Ok(Some(leapt(1, at(1.0, 2.0, 3.0)))));
}

#[test]
fn it_glides_with_critical_damping_and_clicks_at_once() {
    let (mut mouse, mut pointer) = Mouse::new();
    pointer.point(Reading::default());
    mouse.read(0.0).unwrap();
    let turned = UnitQuaternion::new(Vector3::y());
    pointer.point(Reading::new(Vector3::x(), turned, 1));
    for tick in 1..300 {
        let time = f64::from(tick) * TICK;
        let reading = mouse.read(time).unwrap().unwrap();
        let share = 1.0 - (1.0 + time / 0.015) * (-time / 0.015).exp();
        assert_near(reading.position, [share, 0.0, 0.0], 1e-12);
        assert_near(reading.orientation.scaled_axis(), [0.0, share, 0.0], 1e-9);
        assert_eq!((reading.buttons, reading.leaps), (1, 1));
    }
}

#[test]
fn a_jump_is_not_lost_under_the_point_that_follows_it() {
    let (mut mouse, mut pointer) = Mouse::new();
    pointer.point(Reading::default());
    mouse.read(0.0).unwrap();
    pointer.jump(at(5.0, 0.0, 0.0));
    pointer.point(at(6.0, 0.0, 0.0));
    assert_eq!(mouse.read(TICK), Ok(Some(leapt(2, at(5.0, 0.0, 0.0)))));
    let settled = mouse.read(1.0).unwrap().unwrap();
    assert_near(settled.position, [6.0, 0.0, 0.0], 1e-12);
}

#[test]
fn it_recovers_from_a_place_that_is_not_a_number() {
    let (mut mouse, mut pointer) = Mouse::new();
    pointer.point(at(f64::NAN, 0.0, 0.0));
    assert!(mouse.read(0.0).unwrap().unwrap().position.x.is_nan());
    pointer.point(at(1.0, 0.0, 0.0));
    assert_eq!(mouse.read(TICK), Ok(Some(leapt(1, at(1.0, 0.0, 0.0)))));
}
