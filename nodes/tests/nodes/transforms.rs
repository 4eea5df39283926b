//! Bodies beneath Transforms and other bodies.

use std::f64::consts::FRAC_PI_2;

use crate::rig::*;

on_each_engine!(
    a_scaled_body_collides_at_the_size_that_it_is_drawn,
    fields_are_in_the_parents_coordinates,
    a_moving_parent_leaves_a_free_body_where_it_is,
    an_animated_platform_carries_its_load,
    one_jump_is_a_teleport_however_many_writes_it_takes,
    a_parent_that_grows_slowly_grows_its_body,
    a_body_within_a_body_is_free_of_it,
);

/// Where the first item is drawn.
fn drawn_at(rig: &mut Rig) -> Vec<f64> {
    let matrix = rig.draw_list().items[0].transform.cast::<f64>();
    vec![matrix.m14, matrix.m24, matrix.m34]
}

fn a_scaled_body_collides_at_the_size_that_it_is_drawn(engine: &str) {
    for (scale, height) in [("[0.1, 0.1, 0.1]", 0.05), ("[-0.4, 0.2, 0.6]", 0.1)] {
        let scene = format!(
            r#"*T Transform "translation": [0, 0.3, 0], "scale": {scale}, "children": ["B"]
            B RigidBody "children": ["Look"]
            Look = Box "size": [1, 1, 1]
            {FLOOR}"#
        );
        let mut rig = Rig::on(engine, &scene);
        near(drawn_at(rig.until(2.0))[1], height, 5e-4);
        near(
            rig.position("B").y,
            (height - 0.3) / (2.0 * height),
            5e-4 / (2.0 * height),
        );
    }
}

fn fields_are_in_the_parents_coordinates(engine: &str) {
    // The parent's x is the world's y. Lengths are scaled, and speeds and forces are not.
    let scene = format!(
        r#"*T Transform "rotation": [0, 0, 1, {FRAC_PI_2}], "scale": [2, 2, 2], "children": ["B"]
        B RigidBody "position": [1, 0, 0], "linearVelocity": [0, 4, 0], "mass": 2, "force": [19.6, 0, 0], "children": ["Look"]
        Look = Sphere"#
    );
    let mut rig = Rig::on(engine, &scene);
    rig.until(1.0).expect("B.position", &[1.0, 2.0, 0.0], 1e-3);
    rig.expect("B.linearVelocity", &[0.0, 4.0, 0.0], 1e-3);
    all_near("its place", &drawn_at(&mut rig), &[-4.0, 2.0, 0.0], 1e-3);
}

fn a_moving_parent_leaves_a_free_body_where_it_is(engine: &str) {
    let body = r#"B RigidBody "position": [1, 2, 0], "angularVelocity": [1, 2, 3], "centerOfMass": [0.01, 0.02, 0], "children": ["Look"]
        Look = Box "size": [0.2, 0.3, 0.4]"#;
    let carried = format!(
        r#"*T Transform "children": ["B"]
        Clock TimeSensor "cycleInterval": 3
        Turn OrientationInterpolator "key": [0, 1], "keyValue": [[1, 1, 0, 0], [1, 1, 0, 3]]
        Clock.fraction_changed -> Turn.set_fraction
        Turn.value_changed -> T.rotation
        {body}{FLOOR}"#
    );
    let mut carried = Rig::on(engine, &carried);
    let mut free = Rig::on(engine, &format!("*{body}{FLOOR}"));
    for time in [0.3, 1.0, 2.9] {
        let expected = drawn_at(free.until(time));
        all_near("its place", &drawn_at(carried.until(time)), &expected, 1e-4);
    }
}

const PLATFORM: &str = r#"
    *Load RigidBody "position": [0, 0.1, 0], "children": ["Block"]
    Block = Box "size": [0.2, 0.2, 0.2]
    *T Transform "children": ["Platform"]
    Platform RigidBody "fixed": true, "position": [0, -0.1, 0], "children": ["Slab"]
    Slab = Box "size": [6, 0.2, 6]
"#;

fn an_animated_platform_carries_its_load(engine: &str) {
    let scene = format!(
        r#"Clock TimeSensor "cycleInterval": 4
        Path PositionInterpolator "key": [0, 1], "keyValue": [[0, 0, 0], [2, 1, 0]]
        Clock.fraction_changed -> Path.set_fraction
        Path.value_changed -> T.translation
        {PLATFORM}"#
    );
    let mut rig = Rig::on(engine, &scene);
    rig.until(2.0)
        .expect("Load.linearVelocity", &[0.5, 0.25, 0.0], 1e-3);
    rig.has("Platform.position", &[0.0, -0.1, 0.0]);
    near(rig.until(6.0).position("Load").y, 1.1, 5e-4);
}

fn one_jump_is_a_teleport_however_many_writes_it_takes(engine: &str) {
    let mut rig = Rig::on(engine, PLATFORM);
    rig.until(1.0)
        .put("T.translation", "1 0 0")
        .put("Platform.orientation", "0 1 0 1");
    rig.step();
    rig.expect("Load.angularVelocity", &[0.0; 3], 1e-3);
    rig.until(2.0)
        .expect("Load.position", &[0.0, 0.1, 0.0], 5e-4);
}

fn a_parent_that_grows_slowly_grows_its_body(engine: &str) {
    // Less than a hundred-thousandth in a tick.
    let scene = format!(
        r#"*T Transform "children": ["B"]
        B RigidBody "position": [0, 1, 0], "children": ["Look"]
        Look = Sphere
        Clock TimeSensor "cycleInterval": 10
        Size PositionInterpolator "key": [0, 1], "keyValue": [[1, 1, 1], [1.008, 1.008, 1.008]]
        Clock.fraction_changed -> Size.set_fraction
        Size.value_changed -> T.scale
        {FLOOR}"#
    );
    near(
        drawn_at(Rig::on(engine, &scene).until(11.0))[1],
        1.008,
        5e-4,
    );
}

fn a_body_within_a_body_is_free_of_it(engine: &str) {
    let scene = r#"*Outer RigidBody "useGlobalGravity": false, "linearVelocity": [2, 0, 0], "children": ["Inner"]
        Inner RigidBody "children": ["Look"]
        Look = Sphere"#;
    let mut rig = Rig::on(engine, scene);
    rig.until(1.0)
        .expect("Inner.position", &[-2.0, -G / 2.0, 0.0], 0.01 * G / 2.0);
    near(drawn_at(&mut rig)[0], 0.0, 1e-4);
}

#[test]
fn a_fixed_body_goes_with_a_group_of_an_unknown_type() {
    let scene = r#"*Arm HAnimJoint "children": ["Shelf"]
        Shelf RigidBody "fixed": true, "children": ["Board"]
        Board = Box "size": [4, 1, 4]
        *Ball RigidBody "position": [0, 1, 0], "children": ["Look"]
        Look = Sphere "radius": 0.5"#;
    let toolkit = fieldroute_nodes::Toolkit::default();
    let document = read("rapier", scene, &toolkit).document;
    let mut rig = Rig(fieldroute_nodes::Simulation::new(document, &toolkit));
    rig.until(0.1).put("Arm.translation", "0 -1 0");
    near(rig.until(2.0).position("Ball").y, 0.0, 0.01);
}
