//! Holes and teeth, on every engine.

use fieldroute::nodes::{RigidBody, SingleAxisHingeJoint as Hinge};
use nalgebra::{Isometry3, Vector3};
use serde_json::json;

use super::workshop::*;
use super::{add, edited, made, obj, place, started};
use crate::program::{Folder, engines};

const Y: [f64; 3] = [0.0, 1.0, 0.0];

#[test]
fn gears_of_plain_meshes_turn_each_other_under_load() {
    let wheel = prism(gear(20, 40.0, 0.2), &[], [-5.0, 5.0]);
    let follower = posed(
        wheel.clone(),
        &Isometry3::new([80.0, 0.0, 0.0].into(), Vector3::z() * 9_f64.to_radians()),
    );
    let (folder, _) = made(&[("Driver", wheel), ("Follower", follower)], "");
    let folder = edited(folder, |scene| {
        let hinge = |fields| json!({ "type": "SingleAxisHingeJoint", "fields": fields });
        add(
            scene,
            "In",
            hinge(
                json!({ "body1": "Driver", "axis": [0, 0, 1], "desiredAngularVelocity": 2, "maxTorque": 0.5 }),
            ),
        );
        add(
            scene,
            "Out",
            hinge(
                json!({ "body1": "Follower", "axis": [0, 0, 1], "anchorPoint": [0.08, 0, 0], "torque": 0.05 }),
            ),
        );
    });
    let mut verdicts = Vec::new();
    for engine in engines() {
        let mut simulation = started(&folder, engine);
        let (mut angles, mut worst) = ([0.0_f32; 2], 0.0_f32);
        while simulation.time() < 4.999 {
            simulation.step();
            for (angle, joint) in angles.iter_mut().zip(["In", "Out"]) {
                let turn = simulation.get(joint, Hinge::angle).unwrap() - *angle;
                *angle += turn.sin().atan2(turn.cos());
            }
            worst = worst.max((angles[0] + angles[1]).abs().to_degrees());
        }
        println!(
            "{engine}: {} rad, {worst}° {:?}",
            angles[0],
            simulation.warnings()
        );
        verdicts.push((
            engine,
            angles[0] >= 9.5 && worst <= 2.0 && simulation.warnings().is_empty(),
        ));
    }
    assert!(verdicts.iter().all(|it| it.1), "{verdicts:?}");
}

#[test]
fn a_ring_slides_down_its_peg() {
    let peg = lathe(
        &[
            [0.0, -10.0],
            [60.0, -10.0],
            [60.0, 0.0],
            [10.0, 0.0],
            [10.0, 90.0],
            [0.0, 100.0],
        ],
        32,
    );
    let ring = aimed(torus(18.0, 4.0, 32), [2.0, 130.0, 0.0], [0.1, 1.0, 0.0]);
    let (folder, _) = made(
        &[("Peg", aimed(peg, [0.0; 3], Y)), ("Ring", ring)],
        "--fixed Peg --substance plaster",
    );
    for engine in engines() {
        let mut simulation = started(&folder, engine);
        simulation.run_until(1.5);
        let ring = place(&mut simulation, "Ring");
        assert!(
            (ring.y - 4.0).abs() < 0.5 && ring.xz().norm() < 4.5,
            "{engine}: {ring}"
        );
    }
}

#[test]
fn a_ball_stays_in_a_cup_that_physics_moves() {
    let cup = lathe(
        &[
            [0.0, 0.0],
            [33.0, 0.0],
            [33.0, 50.0],
            [30.0, 50.0],
            [30.0, 3.0],
            [0.0, 3.0],
        ],
        32,
    );
    let parts = [
        ("Cup", aimed(cup, [0.0; 3], Y)),
        ("Ball", moved(ball(10.0, 32), [0.0, 30.0, 0.0])),
    ];
    let folder = edited(made(&parts, "--no-floor --substance plaster").0, |scene| {
        let fields =
            json!({ "body1": "Cup", "axis": [1, 0, 0], "desiredVelocity": 0.2, "maxForce": 50 });
        add(
            scene,
            "Rail",
            json!({ "type": "SliderJoint", "fields": fields }),
        );
    });
    for engine in engines() {
        let mut simulation = started(&folder, engine);
        simulation.run_until(1.5);
        let [cup, ball] = ["Cup", "Ball"].map(|it| place(&mut simulation, it));
        assert!(
            (cup.x - 300.0).abs() < 5.0
                && (ball.y - 13.0).abs() < 0.5
                && (ball - cup).xz().norm() < 20.5,
            "{engine}: {cup} {ball}"
        );
    }
}

#[test]
fn a_chain_of_rings_holds() {
    let link = |it: u32| {
        let axis = if it.is_multiple_of(2) {
            [0.0, 0.0, 1.0]
        } else {
            [1.0, 0.0, 0.0]
        };
        (
            format!("Link{it}"),
            aimed(
                torus(20.0, 4.0, 24),
                [0.0, -30.0 * f64::from(it), 0.0],
                axis,
            ),
        )
    };
    let (folder, _) = made(
        &(0..6).map(link).collect::<Vec<_>>(),
        "--fixed Link0 --substance steel",
    );
    for engine in engines() {
        let mut simulation = started(&folder, engine);
        assert_eq!(simulation.joints(), [""; 0]);
        simulation.run_until(2.0);
        // Each hangs 2 · (20 − 4) mm below the one before.
        let last = place(&mut simulation, "Link5");
        assert!((last.y + 160.0).abs() < 3.0, "{engine}: {last}");
    }
}

#[test]
fn a_plain_body_keeps_its_hole_unless_it_is_told_otherwise() {
    let ring = obj(&[("Ring", aimed(torus(0.2, 0.04, 24), [0.0; 3], Y))]);
    let height = |collider: &str| {
        let scene = json!({ "fieldroute": 1, "root": ["Ring", "Post"], "nodes": {
            "Ring": { "type": "RigidBody", "fields": { "children": ["Model"], "position": [0, 0.6, 0], "collider": collider } },
            "Model": { "type": "Inline", "fields": { "url": ["ring.obj"] } },
            "Post": { "type": "RigidBody", "fields": { "children": ["Look"], "fixed": true } },
            "Look": { "type": "Shape", "fields": { "geometry": "Bar" } },
            "Bar": { "type": "Box", "fields": { "size": [0.2, 1, 0.2] } },
        }});
        let mut simulation = started(
            &Folder::new()
                .with("ring.obj", &ring)
                .with("scene.json", scene.to_string()),
            "rapier",
        );
        simulation.run_until(0.6);
        simulation.get("Ring", RigidBody::position).unwrap().y
    };
    for collider in ["AUTO", "CONCAVE", "NONE"] {
        assert!(
            (height(collider) - (0.6 - 4.9 * 0.36)).abs() < 0.03,
            "{collider}"
        );
    }
    for collider in ["HULL", "PRIMITIVE"] {
        assert!((height(collider) - 0.54).abs() < 0.005, "{collider}");
    }
}

#[test]
fn pieces_are_kept_on_disk_and_a_damaged_file_is_made_again() {
    let mut bowl = meridian(42.0, [-90.0, 0.0], 12);
    bowl.extend(meridian(40.0, [0.0, -90.0], 12));
    let (folder, _) = made(&[("Bowl", lathe(&bowl, 32))], "");
    let run = || {
        crate::program::Ran::of(
            folder
                .command("run scene.json --seconds 0.1")
                .env("FIELDROUTE_CACHE", "cache"),
        )
        .quiet()
        .to_owned()
    };
    let first = run();
    let [file] = &folder
        .path("cache")
        .read_dir()
        .unwrap()
        .map(|it| it.unwrap().path())
        .collect::<Vec<_>>()[..]
    else {
        panic!()
    };
    let (bytes, written) = (
        std::fs::read(file).unwrap(),
        file.metadata().unwrap().modified().unwrap(),
    );
    assert_eq!(
        (run(), file.metadata().unwrap().modified().unwrap()),
        (first.clone(), written)
    );
    std::fs::write(file, &bytes[..bytes.len() / 2]).unwrap();
    assert_eq!((run(), std::fs::read(file).unwrap()), (first, bytes));
}
