//! The timeline and its keys, against closed forms.

use std::f64::consts::{FRAC_PI_2, TAU};

use fieldroute_nodes::Toolkit;

use crate::rig::*;

/// Ten ticks a second.
fn keyed(kind: &str, fields: &str) -> String {
    format!("Line Timeline \"end\": 100\nKeys {kind}Keyframes {fields}\nLine.tick -> Keys.set_tick")
}

fn scalar(fields: &str) -> Rig {
    Rig::new(&keyed("Scalar", fields))
}

#[test]
fn a_timeline_spreads_its_limits_over_its_length_at_any_frequency() {
    for frequency in [30.0, 1000.0] {
        let mut rig = Rig::new(r#"Line Timeline "start": -20, "end": 60, "duration": 4"#);
        let mut physics = rig.document().physics.clone();
        physics.frequency = frequency;
        rig.apply(&fieldroute_core::Edit::SetPhysics(physics))
            .unwrap();
        rig.has("Line.tick", &[-20.0]);
        rig.until(1.0)
            .has("Line.tick", &[0.0])
            .has("Line.fraction_changed", &[0.25]);
        rig.until(5.0)
            .has("Line.tick", &[80.0])
            .has("Line.fraction_changed", &[1.0]);
    }
}

#[test]
fn each_tween_has_its_closed_form_and_the_ends_hold() {
    for (tween, expected) in [
        ("STEP", 2.0),
        ("LINEAR", 4.0),
        ("EASE", 3.25),
        ("BEZIER", 3.25),
    ] {
        let mut rig = scalar(&format!(
            r#""key": [10, 30], "keyValue": [2, 10], "tween": ["{tween}"]"#
        ));
        rig.until(0.5).has("Keys.value_changed", &[2.0]);
        rig.until(1.5).has("Keys.value_changed", &[expected]);
        rig.until(3.0).has("Keys.value_changed", &[10.0]);
        rig.until(4.0)
            .has("Keys.value_changed", &[10.0])
            .expect_quiet();
    }
}

#[test]
fn handles_shape_a_bezier_curve_in_time_and_in_value() {
    // The points (0, 0), (8, 0), (10, 4) and (10, 8) have their middle at (8, 2.5).
    let mut rig = scalar(
        r#""key": [0, 10], "keyValue": [0, 8], "tween": ["BEZIER"], "handles": [[0, 0, 8, 0], [0, -4, 0, 0]]"#,
    );
    rig.until(0.8).has("Keys.value_changed", &[2.5]);
}

#[test]
fn automatic_handles_are_smooth_through_a_key_and_never_overshoot_one() {
    let mut rig =
        scalar(r#""key": [0, 10, 20, 21, 40], "keyValue": [0, 1, 3, 9, 9.1], "tween": ["BEZIER"]"#);
    let values: Vec<f64> = (0..=400)
        .map(|it| {
            rig.until(f64::from(it) / 100.0)
                .number("Keys.value_changed")
        })
        .collect();
    assert!(values.is_sorted());
    for slope in [values[100] - values[99], values[101] - values[100]] {
        within_percent(slope, 3.0 / 200.0, 2.0);
    }
}

#[test]
fn a_rotation_goes_through_every_turn_that_it_is_given() {
    let mut rig = Rig::new(&keyed(
        "Rotation",
        &format!(
            r#""key": [0, 12], "keyValue": [[0, 0, 0], [0, {}, 0]]"#,
            3.0 * TAU
        ),
    ));
    for turns in [0.0, 0.4, 0.8] {
        rig.until(turns + 0.1)
            .has("Keys.value_changed", &[0.0, 1.0, 0.0, FRAC_PI_2]);
    }
}

#[test]
fn angles_turn_about_x_then_y_then_z_and_about_a_pivot_that_moves() {
    let scene = keyed(
        "Rotation",
        &format!(
            r#""key": [0], "keyValue": [[{FRAC_PI_2}, 0, {FRAC_PI_2}]], "position": [5, 0, 0]"#
        ),
    );
    let mut rig = Rig::new(&format!(
        r#"{scene}
        Pivot VectorKeyframes "key": [0, 10], "keyValue": [[0, 0, 0], [0, 2, 0]]
        Line.tick -> Pivot.set_tick
        Pivot.value_changed -> Keys.pivot"#
    ));
    // y goes to z, and stays there.
    rig.until(0.5)
        .has("Keys.position_changed", &[5.0, 1.0, -1.0]);
    rig.until(1.0)
        .has("Keys.position_changed", &[5.0, 2.0, -2.0]);
}

#[test]
fn colours_whole_numbers_and_switches_stay_what_they_are() {
    let overshooting = r#""key": [0, 10], "keyValue": [[0, 0, 0], [1, 1, 1]], "tween": ["BEZIER"], "handles": [[0, 0, 3, 9], [0, 0, 3, -9], [0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]]"#;
    Rig::new(&keyed("Color", overshooting))
        .until(0.5)
        .has("Keys.value_changed", &[1.0, 0.0, 0.5]);
    Rig::new(&keyed("Integer", r#""key": [0, 10], "keyValue": [0, 4]"#))
        .until(0.4)
        .has("Keys.value_changed", &[2.0]);
    let mut switch = Rig::new(&keyed(
        "Boolean",
        r#""key": [5, 10], "keyValue": [true, false]"#,
    ));
    assert_eq!(
        [0.0, 0.99, 1.0].map(|it| switch.until(it).is("Keys.value_changed")),
        [true, true, false]
    );
}

#[test]
fn keys_that_cannot_work_say_why() {
    for (fields, words) in [
        (r#""key": [2, 1], "keyValue": [0, 1]"#, "rising order"),
        (r#""key": [1, 2], "keyValue": [0]"#, "2 keys and 1 values"),
        (
            r#""key": [1], "keyValue": [0], "tween": ["EASY"]"#,
            "did you mean `EASE`",
        ),
        (
            r#""key": [1, 2], "keyValue": [0, 1], "handles": [[0, 0, 1, 1]]"#,
            "needs 2",
        ),
        (
            r#""key": [1], "keyValue": [0], "handles": [[0, 0, 1, 1]]"#,
            "no `tween` is BEZIER",
        ),
        (
            r#""key": [1], "keyValue": [0], "handles": [[1, 0, 1, 1]]"#,
            "the wrong way",
        ),
    ] {
        let found = read("rapier", &keyed("Scalar", fields), &Toolkit::default()).diagnostics;
        assert!(
            found.iter().any(|it| it.message.contains(words)),
            "{words} in {found:?}"
        );
    }
    Rig::new(r#"Keys ScalarKeyframes "key": [1], "keyValue": [1]"#)
        .expect_warning(&["stand still"]);
    Rig::new(&keyed("Rotation", r#""pivot": [1, 0, 0]"#))
        .expect_warning(&["`pivot` has no effect"]);
}
