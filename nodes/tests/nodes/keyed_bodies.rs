//! Bodies that keyframes lead, and small parts.

use crate::rig::*;

on_each_engine!(
    a_keyed_body_is_where_its_keys_say_whatever_gravity_does,
    it_strikes_with_its_true_velocity_from_its_very_first_step,
    what_it_pushes_is_never_drawn_inside_it,
    a_step_in_its_keys_is_a_jump_and_no_blow,
    it_is_handed_to_physics_with_its_velocity_and_its_spin,
    it_rests_once_it_is_let_go_and_can_be_taken_back,
    a_bead_of_2_mm_dropped_1_m_stays_on_a_plate_of_1_mm_with_no_gap,
);

/// A cube of 0.2 m on keys, at 100 ticks a second.
fn paddle(keys: &str, more: &str) -> String {
    format!(
        r#"Line Timeline "end": 1000
        Path VectorKeyframes {keys}
        *Paddle RigidBody "children": ["Cube"], "bounce": 1
        Cube = Box "size": [0.2, 0.2, 0.2]
        Line.tick -> Path.set_tick
        Path.value_changed -> Paddle.position
        {more}"#
    )
}

fn floating(x: f64, bounce: f64) -> String {
    format!(
        r#"*Ball RigidBody "children": ["Round"], "position": [{x}, 0, 0], "useGlobalGravity": false, "bounce": {bounce}
        Round = Sphere "radius": 0.1"#
    )
}

const TWO_METRES_A_SECOND: &str = r#""key": [10, 110], "keyValue": [[0, 0, 0], [2, 0, 0]]"#;

fn a_keyed_body_is_where_its_keys_say_whatever_gravity_does(engine: &str) {
    let mut rig = Rig::on(engine, &paddle(TWO_METRES_A_SECOND, ""));
    rig.until(0.6)
        .has("Paddle.position", &[1.0, 0.0, 0.0])
        .expect("Paddle.linearVelocity", &[2.0, 0.0, 0.0], 1e-3);
    rig.until(2.0)
        .has("Paddle.position", &[2.0, 0.0, 0.0])
        .has("Paddle.linearVelocity", &[0.0; 3])
        .expect_quiet();
}

fn it_strikes_with_its_true_velocity_from_its_very_first_step(engine: &str) {
    for x in [0.205, 0.71] {
        let mut rig = Rig::on(engine, &paddle(TWO_METRES_A_SECOND, &floating(x, 1.0)));
        within_percent(rig.until(0.6).velocity("Ball").x, 4.0, 2.0);
    }
}

fn what_it_pushes_is_never_drawn_inside_it(engine: &str) {
    let scene = paddle(TWO_METRES_A_SECOND, &floating(0.5, 0.0))
        .replace(r#""bounce": 1"#, r#""bounce": 0"#);
    let mut rig = Rig::on(engine, &scene);
    for time in [0.6, 0.8, 1.0] {
        let gap = rig.until(time).position("Ball").x - rig.position("Paddle").x - 0.2;
        // One step late would be 20 mm.
        assert!(gap > -0.003, "{gap} m at {time} s");
    }
}

fn a_step_in_its_keys_is_a_jump_and_no_blow(engine: &str) {
    let keys = r#""key": [0, 10, 20], "keyValue": [[-0.1, 0, 0], [0, 0, 0], [3, 0, 0]], "tween": ["LINEAR", "STEP"]"#;
    let mut rig = Rig::on(engine, &paddle(keys, &floating(1.5, 1.0)));
    rig.until(0.5)
        .has("Paddle.position", &[3.0, 0.0, 0.0])
        .has("Ball.position", &[1.5, 0.0, 0.0]);
}

fn holding(keys: &str, values: &str) -> String {
    format!(
        r#"Hold BooleanKeyframes "key": {keys}, "keyValue": {values}
        Line.tick -> Hold.set_tick
        Hold.value_changed -> Paddle.followsKeys"#
    )
}

fn it_is_handed_to_physics_with_its_velocity_and_its_spin(engine: &str) {
    let turning = r#"Turn RotationKeyframes "key": [0, 100], "keyValue": [[0, 0, 0], [0, 0, 5]]
        Line.tick -> Turn.set_tick
        Turn.value_changed -> Paddle.orientation"#;
    let keys = r#""key": [0, 50], "keyValue": [[0, 0, 0], [1, 2, 0]]"#;
    let mut rig = Rig::on(
        engine,
        &paddle(
            keys,
            &format!("{turning}\n{}", holding("[0, 50]", "[true, false]")),
        ),
    );
    // The step that ends at the key is the first that is free.
    let flight = 0.51;
    rig.until(1.0)
        .expect("Paddle.linearVelocity", &[2.0, 4.0 - G * flight, 0.0], 0.01);
    rig.expect("Paddle.angularVelocity", &[0.0, 0.0, 5.0], 0.01);
    rig.expect(
        "Paddle.position",
        &[2.0, 4.0 - G * flight * flight / 2.0, 0.0],
        0.01,
    )
    .expect_quiet();
}

fn it_rests_once_it_is_let_go_and_can_be_taken_back(engine: &str) {
    let keys = r#""key": [0], "keyValue": [[0, 0.5, 0]]"#;
    let scene = paddle(
        keys,
        &(holding("[0, 10, 400]", "[true, false, true]") + FLOOR),
    )
    .replace(r#""bounce": 1"#, r#""bounce": 0"#);
    let mut rig = Rig::on(engine, &scene);
    rig.until(3.9)
        .expect("Paddle.position", &[0.0, 0.1, 0.0], 0.002);
    assert!(rig.is("Paddle.isAsleep"));
    rig.until(4.1)
        .has("Paddle.position", &[0.0, 0.5, 0.0])
        .expect_quiet();
}

fn a_bead_of_2_mm_dropped_1_m_stays_on_a_plate_of_1_mm_with_no_gap(engine: &str) {
    for height in [1.0, 1.011, 1.023, 1.034] {
        let mut rig = Rig::on(
            engine,
            &format!(
                r#"*Plate RigidBody "fixed": true, "position": [0, -0.0005, 0], "children": ["Sheet"]
            Sheet = Box "size": [0.1, 0.001, 0.1]
            *Bead RigidBody "position": [0, {height}, 0], "children": ["Round"]
            Round = Sphere "radius": 0.001
            *Block RigidBody "position": [0.02, 0.003, 0], "children": ["Cube"]
            Cube = Box "size": [0.004, 0.004, 0.004]"#
            ),
        );
        // A fiftieth of the bead.
        rig.until(1.5)
            .expect("Bead.position", &[0.0, 0.001, 0.0], 4e-5);
        rig.expect("Block.position", &[0.02, 0.002, 0.0], 4e-5);
    }
}
