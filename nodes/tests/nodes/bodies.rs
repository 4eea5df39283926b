//! What a body collides as, and what it weighs.

use std::f64::consts::{FRAC_PI_2, PI};

use fieldroute_nodes::Toolkit;
use fieldroute_physics::Feature;

use crate::rig::*;

on_each_engine!(
    free_fall,
    a_small_ball_rests_on_a_thin_floor,
    a_body_collides_as_its_children_look,
    transforms_within_a_body_place_and_stretch_its_parts,
    hidden_children_do_not_collide_but_a_hidden_body_does,
    collidables_replace_the_children,
    a_body_can_pose_its_collidables,
    a_mesh_is_hollow_whether_it_is_fixed_or_moves,
    a_floor_may_be_vast_or_flat,
    mass_and_inertia_follow_from_the_shape,
    given_mass_and_inertia_replace_the_automatic_ones,
    the_centre_of_mass_follows_the_parts,
    damping_takes_its_share_each_second,
    a_wheel_rolls_or_its_engine_is_named,
);

/// The most that a body at rest may float or sink, m.
const REST: f64 = 0.0005;

/// Drops a body `B` with these fields on the floor.
fn dropped(engine: &str, fields: &str, more: &str) -> Rig {
    let mut rig = Rig::on(engine, &format!("*B RigidBody {fields}\n{more}\n{FLOOR}"));
    rig.until(2.0);
    rig
}

fn free_fall(engine: &str) {
    let mut rig = Rig::on(engine, "*B RigidBody");
    within_percent(rig.until(1.0).position("B").y, -G / 2.0, 1.0);
    within_percent(rig.velocity("B").y, -G, 0.01);
}

fn a_small_ball_rests_on_a_thin_floor(engine: &str) {
    let scene = r#"*B RigidBody "position": [0, 1, 0], "children": ["Look"]
        Look = Sphere "radius": 0.035
        *Floor RigidBody "fixed": true, "position": [0, -0.0025, 0], "children": ["Sheet"]
        Sheet = Box "size": [1, 0.005, 1]"#;
    Rig::on(engine, scene)
        .until(3.0)
        .expect("B.position", &[0.0, 0.035, 0.0], REST);
}

fn a_body_collides_as_its_children_look(engine: &str) {
    for (geometry, turn, height) in [
        (r#"Sphere "radius": 0.1"#, 0.0, 0.1),
        (r#"Box "size": [0.4, 0.1, 0.3]"#, 0.0, 0.05),
        (r#"Cylinder "radius": 0.1, "height": 0.3"#, 0.0, 0.15),
        (r#"Cone "bottomRadius": 0.2, "height": 0.16"#, 0.0, 0.08),
        (r#"Capsule "radius": 0.07, "height": 0.3"#, FRAC_PI_2, 0.07),
    ] {
        let fields = format!(
            r#""position": [0, 0.2, 0], "orientation": [1, 0, 0, {turn}], "children": ["Look"]"#
        );
        near(
            dropped(engine, &fields, &format!("Look = {geometry}"))
                .position("B")
                .y,
            height,
            REST,
        );
    }
}

fn transforms_within_a_body_place_and_stretch_its_parts(engine: &str) {
    let parts = format!(
        r#"Leg Transform "translation": [0, -0.3, 0], "rotation": [0, 0, 1, {FRAC_PI_2}], "scale": [0.5, 2, 2], "children": ["Look"]
        Look = Box "size": [0.2, 0.2, 0.2]"#
    );
    let mut rig = dropped(
        engine,
        r#""position": [0, 0.5, 0], "children": ["Leg"]"#,
        &parts,
    );
    near(rig.position("B").y, 0.35, REST);

    // No engine has an ellipsoid, so this one is the hull of what is drawn.
    let parts = r#"Squash Transform "scale": [1, 0.25, 1], "children": ["Look"]
        Look = Sphere "radius": 0.2"#;
    let mut rig = dropped(
        engine,
        r#""position": [0, 0.1, 0], "children": ["Squash"]"#,
        parts,
    );
    near(rig.position("B").y, 0.05, REST);
}

fn hidden_children_do_not_collide_but_a_hidden_body_does(engine: &str) {
    let parts = r#"Pick Switch "whichChoice": 1, "children": ["Large", "Small"]
        Large = Sphere "radius": 0.3
        Small = Sphere "radius": 0.1"#;
    let fields = r#""position": [0, 0.5, 0], "visible": false, "children": ["Pick"]"#;
    let mut rig = dropped(engine, fields, parts);
    near(rig.position("B").y, 0.1, REST);
    assert_eq!(rig.draw_list().items.len(), 1);
    near(
        rig.put("Pick.whichChoice", "0").until(5.0).position("B").y,
        0.3,
        REST,
    );
}

fn collidables_replace_the_children(engine: &str) {
    let parts = r#"Look = Sphere "radius": 1
        Offset CollidableOffset "translation": [0, -0.2, 0], "collidable": "Skin"
        Skin CollidableShape "translation": [0, -0.1, 0], "shape": "Block"
        Block = Box "size": [0.3, 0.1, 0.3]"#;
    let fields = r#""position": [0, 0.5, 0], "children": ["Look"], "geometry": ["Offset"]"#;
    let mut rig = dropped(engine, fields, parts);
    near(rig.position("B").y, 0.35, REST);
    assert_eq!(rig.draw_list().items.len(), 2);
    let height = rig.put("Skin.enabled", "false").until(3.0).position("B").y;
    within_percent(0.35 - height, G / 2.0, 1.0);
}

fn a_body_can_pose_its_collidables(engine: &str) {
    let scene = format!(
        r#"*B RigidBody "position": [1, 0.5, 0], "posesGeometry": true, "geometry": ["Skin"]
        *Skin CollidableShape "translation": [1, 0.5, 0], "shape": "Look"
        Look = Sphere "radius": 0.1
        {FLOOR}"#
    );
    let mut rig = Rig::on(engine, &scene);
    rig.until(2.0)
        .expect("Skin.translation", &[1.0, 0.1, 0.0], REST);
    near(rig.draw_list().items[0].transform.m24.into(), 0.1, REST);
    rig.put("Skin.translation", "5 3 0")
        .has("B.position", &[5.0, 3.0, 0.0]);
    rig.put("B.enabled", "false")
        .put("Skin.translation", "6 3 0")
        .put("B.enabled", "true");
    rig.until(5.0).expect("B.position", &[6.0, 0.1, 0.0], REST);

    rig.reset();
    rig.put("Skin.translation", "7 3 0")
        .has("B.position", &[7.0, 3.0, 0.0]);
}

fn a_mesh_is_hollow_whether_it_is_fixed_or_moves(engine: &str) {
    let scene = r#"*Trough RigidBody "fixed": true, "children": ["Sides"]
        Sides = IndexedFaceSet "coord": "Points", "coordIndex": [0, 1, 3, 2, -1, 2, 3, 5, 4, -1]
        Points Coordinate "point": [[-1, 1, -1], [-1, 1, 1], [0, 0, -1], [0, 0, 1], [1, 1, -1], [1, 1, 1]]
        *B RigidBody "position": [0, 0.2, 0], "children": ["Look"]
        Look = Sphere "radius": 0.035"#;
    let mut rig = Rig::on(engine, scene);
    near(rig.until(2.0).position("B").y, 0.035 * 2_f64.sqrt(), REST);
    rig.expect_quiet();
    // Without gravity it floats, and only its mass is at a loss for a lid.
    let floating = scene.replace(
        r#""fixed": true"#,
        r#""useGlobalGravity": false, "mass": 1e5"#,
    );
    let mut rig = Rig::on(engine, &floating);
    // Its walls are now sheets 0.5% of its width thick.
    near(
        rig.until(2.0).position("B").y,
        (0.035 + 0.005) * 2_f64.sqrt(),
        2e-3,
    );
    rig.expect_warning(&["SidesForm", "holes capped"]);
}

#[test]
fn a_moving_mesh_that_is_convex_draws_a_warning_only_if_it_is_flat() {
    let with = |faces: &str| {
        Rig::new(&format!(
            r#"*B RigidBody "children": ["Look"]
            Look = IndexedFaceSet "coord": "Points", "coordIndex": [{faces}]
            Points Coordinate "point": [[1, 0, 0], [0, 1, 0], [0, 0, 1], [1, 1, 1]]"#
        ))
    };
    with("0, 2, 1, -1, 0, 1, 3, -1, 1, 2, 3, -1, 2, 0, 3").expect_quiet();
    with("0, 1, 2").expect_warning(&["encloses nothing"]);
}

fn a_floor_may_be_vast_or_flat(engine: &str) {
    for (size, top) in [("[1000, 1, 1000]", 0.5), ("[20, 0, 20]", 0.0)] {
        let scene = format!(
            r#"*Floor RigidBody "fixed": true, "children": ["Slab"]
            Slab = Box "size": {size}
            *B RigidBody "position": [1, 1, 2], "children": ["Look"]
            Look = Sphere "radius": 0.035"#
        );
        let mut rig = Rig::on(engine, &scene);
        rig.expect_quiet();
        near(rig.until(2.0).position("B").y, top + 0.035, REST);
    }
}

/// A weightless body's mass, and its moment about y, from what 1 N and 1 N·m do to it.
fn weighed(engine: &str, fields: &str, more: &str) -> (f64, f64) {
    let scene = format!(
        r#"*B RigidBody "useGlobalGravity": false, "force": [1, 0, 0], "torque": [0, 1, 0], {fields}
        {more}"#
    );
    let mut rig = Rig::on(engine, &scene);
    rig.until(0.1);
    (
        0.1 / rig.velocity("B").x,
        0.1 / rig.numbers("B.angularVelocity")[1],
    )
}

fn mass_and_inertia_follow_from_the_shape(engine: &str) {
    let (r, h): (f64, f64) = (0.2, 0.6);
    let (ball, drum) = (4.0 / 3.0 * PI * r.powi(3), PI * r * r * h);
    for (geometry, volume, moment) in [
        (r#"Sphere "radius": 0.2"#, ball, 0.4 * ball * r * r),
        (r#"Box "size": [0.3, 0.5, 0.4]"#, 0.06, 0.06 * 0.25 / 12.0),
        (
            r#"Cylinder "radius": 0.2, "height": 0.6"#,
            drum,
            0.5 * drum * r * r,
        ),
        (
            r#"Cone "bottomRadius": 0.2, "height": 0.6"#,
            drum / 3.0,
            0.1 * drum * r * r,
        ),
        (
            r#"Capsule "radius": 0.2, "height": 0.6"#,
            drum + ball,
            (0.5 * drum + 0.4 * ball) * r * r,
        ),
    ] {
        let fields = r#""density": 500, "children": ["Look"]"#;
        let found = weighed(engine, fields, &format!("Look = {geometry}"));
        within_percent(found.0, 500.0 * volume, 0.1);
        within_percent(found.1, 500.0 * moment, 0.1);
    }
}

fn given_mass_and_inertia_replace_the_automatic_ones(engine: &str) {
    for (fields, more, moment) in [
        ("", "", 0.4 * 3.0 * 0.25),
        (r#", "inertia": [2, 0, 0, 0, 2, 0, 0, 0, 2]"#, "", 2.0),
        (
            r#", "massDensityModel": "Model""#,
            r#"Model Box "size": [2, 2, 2]"#,
            3.0 * 8.0 / 12.0,
        ),
    ] {
        let fields = format!(r#""mass": 3, "children": ["Look"]{fields}"#);
        let found = weighed(
            engine,
            &fields,
            &format!("Look = Sphere \"radius\": 0.5\n{more}"),
        );
        within_percent(found.0, 3.0, 0.1);
        within_percent(found.1, moment, 0.1);
    }
}

fn the_centre_of_mass_follows_the_parts(engine: &str) {
    // In half a turn, the origin goes to twice the centre of mass.
    for (fields, center) in [
        ("", 0.5),
        (r#", "centerOfMass": [0.2, 0, 0]"#, 0.2),
        (r#", "autoCenterOfMass": false"#, 0.0),
    ] {
        let scene = format!(
            r#"*B RigidBody "useGlobalGravity": false, "angularVelocity": [0, 0, {PI}], "children": ["Look", "Far"]{fields}
            Far Transform "translation": [1, 0, 0], "children": ["Look"]
            Look = Sphere "radius": 0.2"#
        );
        Rig::on(engine, &scene)
            .until(1.0)
            .expect("B.position", &[2.0 * center, 0.0, 0.0], 1e-3);
    }
}

fn damping_takes_its_share_each_second(engine: &str) {
    let scene = r#"*B RigidBody "useGlobalGravity": false, "linearVelocity": [4, 0, 0], "angularVelocity": [0, 4, 0], "autoDamp": true, "linearDampingFactor": 0.5, "angularDampingFactor": 0.75"#;
    let mut rig = Rig::on(engine, scene);
    rig.until(2.0)
        .expect("B.linearVelocity", &[1.0, 0.0, 0.0], 1e-3);
    rig.expect("B.angularVelocity", &[0.0, 0.25, 0.0], 1e-3);
}

fn a_wheel_rolls_or_its_engine_is_named(engine: &str) {
    let scene = format!(
        r#"*Wheel RigidBody "position": [0, 0.1, 0], "orientation": [1, 0, 0, {FRAC_PI_2}], "mass": 1, "force": [1, 0, 0], "children": ["Look"]
        Look = Cylinder "radius": 0.1, "height": 0.05
        {FLOOR}"#
    );
    let mut rig = Rig::on(engine, &scene);
    let toolkit = Toolkit::default();
    let rolls = |it: &fieldroute_physics::Engine| it.features.contains(&Feature::RoundRims);
    if rolls(toolkit.engine(engine).unwrap()) {
        within_percent(rig.until(2.0).velocity("Wheel").x, 2.0 * 2.0 / 3.0, 2.0);
        rig.expect_quiet();
    } else {
        let able = toolkit
            .engines()
            .iter()
            .find(|it| rolls(it))
            .map_or("", |it| it.name);
        rig.until(2.0)
            .expect_warning(&["Wheel", engine, "round rims", able]);
    }
}
