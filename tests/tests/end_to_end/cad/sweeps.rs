//! `sweep`.

use std::f64::consts::PI;

use serde_json::{Value as Json, json};

use super::assemblies::{ALL, Assembly, FOUR_BAR, four_bar};
use super::workshop::*;
use super::{edited, made};
use crate::program::{Folder, assert_near, assert_says, json, numbers};

fn four_bar_with(change: impl FnOnce(&mut Assembly)) -> Folder {
    let mut assembly = Assembly::new(20, 1.02, 0.5);
    four_bar(&mut assembly);
    change(&mut assembly);
    made(&assembly.parts, "--joints --fixed Base").0
}

fn swept(folder: &Folder, options: &str) -> Json {
    json(
        folder
            .run(&format!("sweep scene.json --json {options}"))
            .quiet(),
    )
}

fn number(value: &Json) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value}"))
}

#[test]
fn a_planar_four_bar_is_free_with_the_gap_between_its_links() {
    let folder = four_bar_with(|_| {});
    let sweep = swept(&folder, "--joint Base_Crank --steps 90 --strict");
    assert_eq!(
        (
            &sweep["binds"],
            &sweep["obstacles"],
            &sweep["stations"][90]["position"]
        ),
        (&json!(false), &json!([]), &json!(360.0))
    );
    assert_near(&numbers(&sweep["leastClearance"]["gap"]), &[0.0005], 1e-6);
    assert_says(
        folder
            .run("sweep scene.json --joint Base_Crank --steps 8")
            .quiet(),
        &["is free from 0.0° to 360.0°", "0.5 mm", "peak", "RMS"],
    );
    folder
        .run("sweep scene.json")
        .failed(2, &["--joint", "Base_Crank"]);
    folder
        .run("sweep scene.json --joint Base_Crnk")
        .failed(2, &["did you mean `Base_Crank`"]);
}

#[test]
fn its_rocker_stops_where_crank_and_coupler_are_in_line() {
    let sweep = swept(&four_bar_with(|_| {}), "--joint Base_Rocker --steps 180");
    let (crank, coupler) = (30.0, 100_f64.hypot(40.0));
    let corner = |reach: f64| {
        ((100.0 * 100.0 + 70.0 * 70.0 - reach * reach) / (2.0 * 100.0 * 70.0))
            .acos()
            .to_degrees()
    };
    let ends: Vec<f64> = sweep["obstacles"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| number(&it["from"]))
        .collect();
    assert_near(
        &ends,
        &[
            90.0 - corner(coupler + crank),
            90.0 - corner(coupler - crank),
        ],
        0.2,
    );
    assert_eq!(
        (&sweep["binds"], &sweep["obstacles"][0]["kind"]),
        (&json!(false), &json!("dead point"))
    );
}

#[test]
fn a_hinge_skewed_by_two_degrees_binds_and_is_named() {
    let (sine, cosine) = 2_f64.to_radians().sin_cos();
    let joints = [
        "Base_Crank",
        "Crank_Coupler",
        "Rocker_Coupler",
        "Base_Rocker",
    ];
    for (joint, pivot) in joints.into_iter().zip(FOUR_BAR) {
        for axis in [[sine, 0.0, cosine], [0.0, sine, cosine]] {
            let folder = edited(four_bar_with(|_| {}), |it| {
                it["nodes"][joint]["fields"]["axis"] = json!(axis)
            });
            let sweep = swept(&folder, "--joint Base_Crank --steps 60");
            let jam = sweep["obstacles"]
                .as_array()
                .unwrap()
                .iter()
                .find(|it| it["kind"] == "misalignment")
                .unwrap_or_else(|| panic!("{joint}: {}", sweep["obstacles"]));
            assert_eq!(
                (&sweep["binds"], &jam["names"]),
                (&json!(true), &json!([joint])),
                "{axis:?}"
            );
            if joint.starts_with("Base") {
                assert_near(
                    &numbers(&jam["point"])[..2],
                    &pivot.map(|it| it / 1e3),
                    1e-4,
                );
            }
        }
    }
}

#[test]
fn a_bolt_head_in_the_cranks_path_binds_where_they_meet() {
    let folder = four_bar_with(|it| {
        it.parts[0]
            .1
            .append(&rod([-30.0, 0.0], 5.0, [3.0, 8.0], 64))
    });
    let sweep = swept(&folder, "--joint Base_Crank --steps 90");
    let [hit] = &sweep["obstacles"].as_array().unwrap()[..]
        .iter()
        .filter(|it| it["names"] == json!(["Base", "Crank"]))
        .collect::<Vec<_>>()[..]
    else {
        panic!("{}", sweep["obstacles"])
    };
    // The crank is 10 mm to each side of its middle, and the head 5 mm, at 30 mm from the pivot.
    assert_near(
        &[number(&hit["from"]), number(&hit["to"])],
        &[60.0, 120.0],
        0.3,
    );
    assert_near(&numbers(&hit["point"])[..2], &[-0.03, 0.0], 0.0051);
    assert_near(&numbers(&hit["depth"]), &[0.00175], 1e-5);
    assert!(number(&sweep["leastClearance"]["gap"]) < 0.0);
    let ran = folder.run("sweep scene.json --joint Base_Crank --steps 20 --strict");
    assert_eq!(ran.code, Some(1));
    assert_says(&ran.out, &["Base_Crank binds", "Base and Crank collide"]);
}

fn arm(fields: Json) -> Folder {
    let mut hinge = json!({ "body1": "Arm", "axis": [0, 0, 1] });
    hinge
        .as_object_mut()
        .unwrap()
        .extend(fields.as_object().unwrap().clone());
    let scene = json!({ "fieldroute": 1, "root": ["Arm", "Pivot"], "nodes": {
        "Arm": { "type": "RigidBody", "fields": { "children": ["Look"], "position": [0.5, 0, 0], "mass": 2 } },
        "Look": { "type": "Shape", "fields": { "geometry": "Bar" } },
        "Bar": { "type": "Box", "fields": { "size": [1, 0.1, 0.1] } },
        "Pivot": { "type": "SingleAxisHingeJoint", "fields": hinge },
    }});
    Folder::new().with("scene.json", scene.to_string())
}

#[test]
fn the_torque_of_an_arm_is_its_weight_times_its_reach() {
    let sweep = swept(&arm(json!({})), "--steps 72");
    for station in sweep["stations"].as_array().unwrap() {
        assert_near(
            &numbers(&station["rising"]),
            &[9.8 * number(&station["position"]).to_radians().cos()],
            1e-3,
        );
    }
    assert_near(
        &[number(&sweep["peak"]["effort"]), number(&sweep["rms"])],
        &[9.8, 9.8 / 2_f64.sqrt()],
        1e-3,
    );

    let folder = arm(
        json!({ "minAngle": 0, "maxAngle": PI / 2.0, "friction": 1, "stiffness": 4, "damping": 3 }),
    );
    let last = &swept(&folder, "--steps 9 --speed 180")["stations"][9];
    folder
        .run("sweep scene.json --to 120")
        .failed(2, &["passes the stops", "0 and 90 degrees"]);
    let (spring, resistance) = (4.0 * PI / 2.0, 1.0 + 3.0 * PI);
    assert_near(
        &["position", "rising", "falling"].map(|it| number(&last[it])),
        &[90.0, spring + resistance, spring - resistance],
        1e-3,
    );
    assert_eq!(
        folder
            .run("sweep scene.json --steps 9 --format csv")
            .quiet()
            .lines()
            .count(),
        11
    );
}

#[test]
fn a_gear_drives_its_neighbour_and_feels_its_load() {
    let mut assembly = Assembly::new(16, 1.02, 0.5);
    ALL.iter().find(|it| it.0 == "gearbox").unwrap().1(&mut assembly);
    let folder = edited(made(&assembly.parts, "--joints --fixed Case").0, |it| {
        it["nodes"]["Follower"]["fields"]["torque"] = json!([0, 0, 0.5])
    });
    let sweep = swept(&folder, "--joint Case_Driver --from 0 --to 36 --steps 36");
    assert_eq!(sweep["obstacles"], json!([]));
    // The flanks are polygons, whose normals are a few degrees off the involute's.
    assert_near(&numbers(&sweep["rms"]), &[0.5], 0.03);
}

#[test]
fn the_davits_cylinder_lifts_what_the_whole_gains_in_energy() {
    let path = crate::program::in_project("scenes/davit.json");
    let sweep = json(
        Folder::new()
            .run(&format!(
                "sweep '{}' --from 0 --to 0.5 --steps 2 --json",
                path.display()
            ))
            .quiet(),
    );
    assert_eq!(sweep["obstacles"], json!([]));
    // An engine's motor, holding still at the same place, is the independent measure.
    let options = "--seconds 20 --set Stroke.ifFalse=0.25 --watch OuterCylinder_InnerCylinder.motorForce --format json";
    let held = json(
        Folder::new()
            .run(&format!("run '{}' {options}", path.display()))
            .quiet(),
    );
    let force = number(&held["OuterCylinder_InnerCylinder.motorForce"]);
    assert_near(
        &numbers(&sweep["stations"][1]["rising"]),
        &[force],
        0.02 * force.abs(),
    );
}

#[test]
fn a_pin_that_is_too_wide_for_its_hole_is_told_of() {
    let mut assembly = Assembly::new(20, 1.02, 0.5);
    four_bar(&mut assembly);
    assembly.parts[4].1 = rod(FOUR_BAR[0], 4.58, [0.25, 11.75], 20);
    let folder = Folder::new().with("model.obj", super::obj(&assembly.parts));
    assert_says(
        &folder
            .run("physicalize model.obj scene.json --units mm --joints")
            .err,
        &["Base and Crank", "1.00 mm wider"],
    );
    let obstacle = &swept(&folder, "--joint Base_Crank --steps 8")["obstacles"][0];
    assert_eq!(
        (&obstacle["kind"], &obstacle["names"]),
        (&json!("overlap"), &json!(["Pin4", "Crank"]))
    );
}
