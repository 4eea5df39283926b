//! The SpaceMouse driver, against HID reports.

use fieldroute_devices::drivers::SpaceMouse;
use fieldroute_devices::{HapticDevice, Reading};

use crate::allocation::assert_ticks_allocate_nothing;
use crate::rig::{assert_near, assert_says, force, lost, run, unavailable};
use crate::stand_ins::hid::{Bus, Gadget, put};

const MULTI_AXIS: (u16, u16) = (1, 8);

fn plugged() -> (SpaceMouse, Gadget) {
    let mut bus = Bus::default();
    let cap = bus.plug(0x256f, 0xc635, MULTI_AXIS);
    (SpaceMouse::open(&bus, 0).unwrap(), cap)
}

fn report(id: u8, axes: &[i16]) -> Vec<u8> {
    let mut report = vec![id; 1 + 2 * axes.len()];
    put(&mut report, 1, axes);
    report
}

#[test]
fn each_axis_moves_and_turns_the_handle_in_the_scenes_frame() {
    // Right, towards the user and down.
    for (counts, [x, y, z]) in [
        ([350, 0, 0], [1.0, 0.0, 0.0]),
        ([0, 350, 0], [0.0, 0.0, 1.0]),
        ([0, 0, i16::MAX], [0.0, -1.0, 0.0]),
        ([i16::MIN, 0, 0], [-1.0, 0.0, 0.0]),
    ] {
        let split = vec![report(1, &counts), report(2, &counts)];
        let joined = vec![report(1, &[counts, counts].concat())];
        for reports in [split, joined] {
            let (mut device, cap) = plugged();
            cap.wire().queue.extend(reports);
            let reading = run(&mut device, &mut 7.0, 0.5);
            assert_near(reading.position, [0.1 * x, 0.1 * y, 0.1 * z], 1e-12);
            assert_near(reading.orientation.scaled_axis(), [x, y, z], 1e-12);
        }
    }
}

#[test]
fn a_captured_light_twist_turns_it_slowly_and_a_lighter_one_not_at_all() {
    let (mut device, cap) = plugged();
    cap.send(&[0x02, 0x00, 0x00, 0xe2, 0xff, 0x00, 0x00]);
    cap.send(&report(1, &[17, -17, 17]));
    let reading = run(&mut device, &mut 0.0, 1.0);
    let turn = -2.0 * ((30.0 / 350.0 - 0.05) / 0.95_f64).powi(2);
    assert_near(reading.orientation.scaled_axis(), [0.0, 0.0, turn], 1e-12);
    assert_near(reading.position, [0.0; 3], 0.0);
}

#[test]
fn it_stops_at_the_workspaces_edge_and_glides_back_on_both_buttons() {
    let ((mut device, cap), mut clock) = (plugged(), 0.0);
    cap.send(&report(1, &[350, 0, 0, 350, 0, 0]));
    let edge = run(&mut device, &mut clock, 1.0);
    assert_near(edge.position, [0.15, 0.0, 0.0], 0.0);
    cap.send(&[0x03, 0x03, 0x00]);
    let halfway = run(&mut device, &mut clock, 0.5);
    assert_near(halfway.position, [0.05, 0.0, 0.0], 1e-12);
    assert_near(halfway.orientation.scaled_axis(), [1.0, 0.0, 0.0], 1e-12);
    let home = run(&mut device, &mut clock, 0.6);
    assert_near(home.position, [0.0; 3], 0.0);
    assert_near(home.orientation.scaled_axis(), [0.0; 3], 0.0);
}

#[test]
fn a_stalled_loop_does_not_fling_the_handle() {
    let (mut device, cap) = plugged();
    cap.send(&report(1, &[350, 0, 0]));
    device.read(0.0).unwrap();
    let after = device.read(60.0).unwrap().unwrap();
    assert_near(after.position, [0.01, 0.0, 0.0], 1e-15);
}

#[test]
fn buttons_are_numbered_across_bytes() {
    let (mut device, cap) = plugged();
    for (report, buttons) in [
        (&[3, 2, 0][..], 1 << 1),
        (&[3, 1, 0x10, 0, 0x04, 0xff, 0xff], 1 | 1 << 12 | 1 << 26),
        (&[3, 0, 0], 0),
    ] {
        cap.send(report);
        assert_eq!(device.read(0.0).unwrap().unwrap().buttons, buttons);
    }
}

#[test]
fn silence_and_malformed_reports_change_nothing() {
    let (mut device, cap) = plugged();
    let cut = |id, length| [vec![id], vec![0x7f; length]].concat();
    for length in [0, 1, 5, 7, 11] {
        cap.wire().queue.extend([cut(1, length), cut(2, length)]);
    }
    (cap.wire().queue).extend([cut(3, 0), cut(0x17, 2), cut(0xee, 200)]);
    assert_eq!(run(&mut device, &mut 0.0, 1.0), Reading::default());
    assert_eq!(device.read(3600.0), Ok(Some(Reading::default())));
}

#[test]
fn it_takes_no_force_and_allocates_nothing() {
    let (mut device, cap) = plugged();
    let profile = device.profile();
    assert!(profile.senses_orientation && !profile.is_scripted && profile.lag == 0.0);
    assert_eq!((profile.limits.force, &*profile.name), (20.0, "SpaceMouse"));
    cap.send(&report(1, &[350, 0, 0]));
    assert_ticks_allocate_nothing(&mut device);
    device.write(&force(1.0, 1.0, 1.0)).unwrap();
    assert!(cap.wire().written.is_empty());
}

#[test]
fn unplugging_loses_it() {
    let (mut device, cap) = plugged();
    cap.wire().is_unplugged = true;
    assert_says(&lost(&mut device), "SpaceMouse was unplugged");
}

#[test]
fn two_work_at_once_among_other_devices() {
    let mut bus = Bus::default();
    assert_says(&unavailable(SpaceMouse::open(&bus, 0)), "no SpaceMouse is");
    bus.plug(0x256f, 0xc650, (1, 2));
    bus.plug(0x046d, 0xc215, MULTI_AXIS);
    let caps = [(0x046d, 0xc626), (0x256f, 0xc652)].map(|it| bus.plug(it.0, it.1, MULTI_AXIS));
    bus.0.push(bus.0[2].clone());
    let mut devices = [0, 1].map(|it| SpaceMouse::open(&bus, it).unwrap());
    caps[0].send(&[3, 1, 0]);
    caps[1].send(&[3, 2, 0]);
    let buttons = (devices.each_mut()).map(|it| it.read(0.0).unwrap().unwrap().buttons);
    assert_eq!(buttons, [1, 2]);
    assert_says(&unavailable(SpaceMouse::open(&bus, 2)), "is number 1");
}

#[test]
fn the_survey_tells_which_may_not_be_opened() {
    let mut bus = Bus::default();
    bus.plug(0x256f, 0xc635, MULTI_AXIS);
    bus.plug(0x256f, 0xc635, MULTI_AXIS).wire().is_forbidden = true;
    bus.0[0].0.name = "SpaceMouse Compact".into();
    let [free, forbidden] = &SpaceMouse::survey(&bus)[..] else {
        panic!("there should be two");
    };
    assert_eq!(free.title, "SpaceMouse Compact");
    assert_eq!((&*free.spec, free.is_available), ("spacemouse", true));
    assert_eq!(forbidden.spec, "spacemouse:1");
    assert!(!forbidden.is_available);
    assert_says(&forbidden.detail, "no permission");
    assert_eq!(unavailable(SpaceMouse::open(&bus, 1)), forbidden.detail);
}
