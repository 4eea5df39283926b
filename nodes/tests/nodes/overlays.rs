//! What a viewport is shown of the physics.

use std::f32::consts::FRAC_PI_2;

use fieldroute_nodes::{Overlays, Probe};
use nalgebra::{Point3, Vector3};

use crate::rig::*;

on_each_engine!(
    only_the_kinds_asked_for_are_filled,
    a_body_at_rest_shows_its_contact_its_centre_and_its_sleep,
    a_moving_mesh_shows_its_hull,
    a_joint_shows_where_it_is_carried,
    probing_changes_no_result,
    a_terrain_is_cut_short_after_the_moving_bodies,
);

const NONE: Overlays = Overlays {
    colliders: false,
    contacts: false,
    joints: false,
    centers_of_mass: false,
    sleep: false,
};
const ALL: Overlays = Overlays {
    colliders: true,
    contacts: true,
    joints: true,
    centers_of_mass: true,
    sleep: true,
};

#[track_caller]
fn expect_at(found: Vector3<f32>, expected: [f32; 3]) {
    assert!(
        (found - Vector3::from(expected)).norm() < 1e-3,
        "{found:?} is not {expected:?}"
    );
}

/// A ball that lands at (3, 0.1, 0) in the world, away from its body's origin, and a hung weight.
fn landing(engine: &str) -> Rig {
    let scene = format!(
        r#"*T Transform "translation": [2, 0, 0], "scale": [2, 2, 2], "children": ["B"]
        B RigidBody "position": [0, 0.2, 0], "children": ["Aside"]
        Aside Transform "translation": [0.5, 0, 0], "children": ["Look"]
        Look = Sphere "radius": 0.05
        *Weight RigidBody "position": [0, 4, 0], "autoDisable": false
        *J BallJoint "body1": "Weight", "anchorPoint": [0, 5, 0]
        *Off RigidBody "enabled": false, "children": ["Look"]
        {FLOOR}"#
    );
    Rig::on(engine, &scene)
}

fn only_the_kinds_asked_for_are_filled(engine: &str) {
    let mut rig = landing(engine);
    rig.until(3.0);
    let filled = |it: Probe| Overlays {
        colliders: !it.collider_lines.is_empty(),
        contacts: !it.contacts.is_empty(),
        joints: !it.joints.is_empty(),
        centers_of_mass: !it.centers_of_mass.is_empty(),
        sleep: !it.sleeping.is_empty(),
    };
    for bits in 0..32 {
        let [colliders, contacts, joints, centers_of_mass, sleep] =
            [1, 2, 4, 8, 16].map(|it| bits & it != 0);
        let asked = Overlays {
            colliders,
            contacts,
            joints,
            centers_of_mass,
            sleep,
        };
        assert_eq!(filled(rig.probe(asked)), asked);
    }
}

fn a_body_at_rest_shows_its_contact_its_centre_and_its_sleep(engine: &str) {
    let mut rig = landing(engine);
    let start = rig.probe(ALL);
    assert_eq!((start.contacts.len(), start.sleeping.len()), (0, 0));
    expect_at(start.centers_of_mass[0].coords, [3.0, 0.4, 0.0]);

    let probe = rig.until(3.0).probe(ALL);
    let ([(point, normal)], [sleeper], [ball, weight], [(anchor, None)]) = (
        &*probe.contacts,
        &*probe.sleeping,
        &*probe.centers_of_mass,
        &*probe.joints,
    ) else {
        panic!("{probe:?}");
    };
    expect_at(point.coords, [3.0, 0.0, 0.0]);
    expect_at(*normal, [0.0, 1.0, 0.0]);
    expect_at(ball.coords, [3.0, 0.1, 0.0]);
    expect_at(weight.coords, [0.0, 4.0, 0.0]);
    expect_at(anchor.coords, [0.0, 5.0, 0.0]);
    assert_eq!(sleeper, ball);
    let (sphere, slab) = probe
        .collider_lines
        .split_at(probe.collider_lines.len() - 12);
    assert!(!sphere.is_empty() && !probe.is_cut_short);
    for end in sphere.as_flattened() {
        near((end - ball).norm().into(), 0.1, 1e-5);
    }
    for end in slab.as_flattened() {
        expect_at((end - Point3::new(0.0, -0.5, 0.0)).abs(), [20.0, 0.5, 20.0]);
    }
}

fn a_moving_mesh_shows_its_hull(engine: &str) {
    // A tetrahedron with one face dented in, to a fifth point.
    let scene = r#"*B RigidBody "collider": "HULL", "children": ["Look"]
        Look = IndexedFaceSet "coord": "Points", "coordIndex": [0, 2, 1, -1, 0, 1, 3, -1, 0, 3, 2, -1, 1, 2, 4, -1, 2, 3, 4, -1, 3, 1, 4]
        Points Coordinate "point": [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1], [0.1, 0.1, 0.1]]"#;
    let mut rig = Rig::on(engine, scene);
    assert_eq!(rig.probe(ALL).collider_lines.len(), 6);
    assert_eq!(
        rig.put("B.fixed", "true")
            .put("B.collider", "AUTO")
            .probe(ALL)
            .collider_lines
            .len(),
        9
    );
}

fn a_joint_shows_where_it_is_carried(engine: &str) {
    // The pair makes a quarter turn about z in a second.
    let spinning = format!(
        r#"RigidBody "useGlobalGravity": false, "angularVelocity": [0, 0, {FRAC_PI_2}], "linearVelocity": [0, 0, 2]"#
    );
    let scene = format!(
        r#"*A {spinning}
        *B {spinning}
        *J SingleAxisHingeJoint "body1": "A", "body2": "B", "anchorPoint": [0.1, 0, 0], "axis": [3, 0, 0]"#
    );
    let mut rig = Rig::on(engine, &scene);
    let [(anchor, Some(axis))] = rig.until(1.0).probe(ALL).joints[..] else {
        panic!("there should be one joint, with an axis");
    };
    expect_at(anchor.coords, [0.0, 0.1, 2.0]);
    expect_at(axis, [0.0, 1.0, 0.0]);
    assert_eq!(rig.put("J.enabled", "false").probe(ALL).joints, []);
}

fn probing_changes_no_result(engine: &str) {
    let [watched, alone] = [ALL, NONE].map(|overlays| {
        let mut rig = landing(engine);
        rig.put("B.angularVelocity", "3 2 1");
        while rig.time() < 2.0 {
            rig.probe(overlays);
            rig.step();
        }
        rig.motion()
    });
    assert_eq!(watched, alone);
}

fn a_terrain_is_cut_short_after_the_moving_bodies(engine: &str) {
    // 90 by 90 cells have over 24,000 edges.
    let points: Vec<_> = (0..91 * 91).map(|it| [it % 91, 0, it / 91]).collect();
    let cells = (0..90 * 90).map(|it| it / 90 * 91 + it % 90);
    let faces: Vec<_> = cells
        .flat_map(|it| [it, it + 91, it + 92, it + 1, -1])
        .collect();
    let scene = format!(
        r#"*Ground RigidBody "fixed": true, "children": ["Land"]
        Land = IndexedFaceSet "coord": "Points", "coordIndex": {faces:?}
        Points Coordinate "point": {points:?}
        *B RigidBody "position": [0, 9, 0], "children": ["Look"]
        Look = Box"#
    );
    let probe = Rig::on(engine, &scene).probe(ALL);
    assert!(probe.is_cut_short);
    assert_eq!(probe.collider_lines.len(), 20_000);
    assert_eq!(
        probe
            .collider_lines
            .iter()
            .filter(|it| it[0].y > 1.0)
            .count(),
        12
    );
}
