//! Live input, kept with the scene and played again.

use fieldroute_core::json;
use fieldroute_nodes::{Simulation, Toolkit};
use nalgebra::Point3;

use crate::haptics::posed;
use crate::rig::*;

on_each_engine!(a_take_of_keys_and_the_pointer_repeats_the_run_to_the_bit_from_its_file);

/// The scene with its take, saved and opened again.
fn kept(rig: &Rig) -> Rig {
    let (mut document, toolkit) = (rig.document().clone(), Toolkit::default());
    document.apply(&rig.take()).unwrap();
    let loaded = json::read(&json::write(&document), toolkit.registry()).unwrap();
    assert_eq!(loaded.diagnostics, []);
    Rig(Simulation::new(loaded.document, &toolkit))
}

fn a_take_of_keys_and_the_pointer_repeats_the_run_to_the_bit_from_its_file(engine: &str) {
    let scene = format!(
        r#"*Keys KeySensor
        *Source Spawner "prototype": "Bead", "interval": 0.3, "position": [0, 1, 0]
        *Crate RigidBody "children": ["Cube"], "position": [1, 0.2, 0]
        Cube = Box "size": [0.4, 0.4, 0.4]
        Keys.isActive ~> Crate.fixed
        {FLOOR}
        [Bead]
        *Body RigidBody "children": ["Round"]
        Round = Sphere "radius": 0.1"#
    );
    let mut live = Rig::on(engine, &scene);
    assert!(!live.has_live_input());
    live.until(0.2)
        .grab("Crate", Point3::new(1.1, 0.3, 0.0))
        .unwrap();
    live.until(0.3).pull_to(Point3::new(0.123_456_7, 2.0, 0.0));
    live.until(0.7)
        .put("Source#2/Body.set_impulse", "1 2 3")
        .key("a", true);
    live.until(0.9).key("a", false);
    let mut again = kept(live.until(1.5));
    assert_eq!(again.until(1.5).motion(), live.motion());
    assert_ne!(Rig::on(engine, &scene).until(1.5).motion(), live.motion());
    assert!(!again.has_live_input());

    // A second take lies over the first.
    again.rewind();
    again.until(0.7).put("Source#2/Body.set_impulse", "-1 0 0");
    let mut both = kept(again.until(1.5));
    assert_eq!(both.until(1.5).motion(), again.motion());
    both.expect_quiet();
    both.reset();
    both.author("Take.enabled", "false");
    both.author("Take2.enabled", "false");
    assert_eq!(
        both.until(1.5).motion(),
        Rig::on(engine, &scene).until(1.5).motion()
    );
}

#[test]
fn a_take_of_a_device_pushes_as_the_device_did_until_another_is_given() {
    let scene = format!(
        r#"*Hand AnyDevice
        *Tool HapticTool "children": ["Tip"]
        Tip = Sphere "radius": 0.01
        *Block RigidBody "children": ["Cube"], "position": [0, 0.02, 0], "mass": 0.1
        Cube = Box "size": [0.04, 0.04, 0.04]
        {FLOOR}"#
    );
    let hand = || {
        posed(&[
            (0.5, [-0.05, 0.012, 0.0], [0.0; 3], 0),
            (1.5, [0.03, 0.012, 0.0], [0.0, 1.0, 0.0], 2),
        ])
    };
    let mut live = Rig::new(&scene).felt_by([hand()]);
    live.start_caching();
    let force = live.until(1.3).numbers("Hand.force");
    assert!(force[0] < -0.3 && live.until(2.0).position("Block").x > 0.05);
    let mut again = kept(&live);
    again.until(1.3).expect("Hand.force", &force, 0.02);
    for field in ["Block.position", "Hand.deviceOrientation", "Hand.buttons"] {
        again.until(2.0).expect(field, &live.numbers(field), 2e-4);
    }
    let motion = again.motion();
    again.rewind();
    assert_eq!(again.until(2.0).motion(), motion);
    again.expect_quiet();
    again
        .felt_by([hand()])
        .expect_warning(&["DeviceTake", "has been given a device"]);
}

#[test]
fn rows_that_cannot_be_sent_are_named_and_the_rest_are_sent() {
    for (field, value, words) in [
        ("Gone.mass", "1", "no node `Gone`"),
        ("B.mass", "heavy", "`heavy`"),
        ("B.mass", "-1", "negative"),
        ("mass", "1", "NODE.FIELD"),
    ] {
        let mut rig = Rig::new(&format!(
            r#"*B RigidBody
            Kept Take "time": [0.1, 0.2], "field": ["{field}", "B.mass"], "value": ["{value}", "7"]"#
        ));
        rig.until(0.2)
            .has("B.mass", &[7.0])
            .expect_warning(&["Kept.field", words]);
    }
}
