//! `reload`.

use fieldroute::nodes::RigidBody;
use serde_json::json;

use super::assemblies::{Assembly, four_bar};
use super::workshop::*;
use super::{add, edited, made, obj, scene, started};
use crate::program::{assert_says, json, text_of};

#[test]
fn new_meshes_come_in_by_name_and_the_users_work_stays() {
    let mut assembly = Assembly::new(16, 1.02, 0.5);
    four_bar(&mut assembly);
    let folder = edited(made(&assembly.parts, "--joints --fixed Base").0, |scene| {
        let shape = scene["nodes"]["Crank_part"]["fields"]["children"][0]
            .as_str()
            .unwrap()
            .to_owned();
        scene["nodes"][&shape]["fields"]["appearance"] = json!("Look");
        scene["nodes"]["Look"] = json!({ "type": "Appearance", "fields": { "material": "Red" } });
        scene["nodes"]["Red"] =
            json!({ "type": "Material", "fields": { "diffuseColor": [1, 0, 0] } });
        scene["nodes"]["Crank_part"]["fields"]["substance"] = json!("STEEL");
        scene["nodes"]["Base_Crank"]["fields"]["maxTorque"] = json!(2);
        add(scene, "Wave", json!({ "type": "ScalarMath" }));
        scene["routes"] = json!([
            ["Wave.value", "Base_Crank.desiredAngularVelocity"],
            ["Base_Crank.angle", "Red.shininess"]
        ]);
    });
    let (before, mass) = (
        scene(&folder),
        started(&folder, "rapier")
            .get("Crank", RigidBody::computedMass)
            .unwrap(),
    );
    assert_eq!(
        folder.run("reload scene.json").quiet(),
        "Wrote scene.json, with the new meshes of 8 parts.\n"
    );
    assert_eq!(
        scene(&folder)["nodes"].as_object().unwrap().len(),
        before["nodes"].as_object().unwrap().len()
    );

    // The crank gains a weight, the rocker is moved, a pin goes and a tag comes.
    assembly.parts[1]
        .1
        .append(&block([-5.0, -20.0, 6.25], [5.0, -12.0, 11.25]));
    assembly.parts[3].1 = moved(assembly.parts[3].1.clone(), [3.0, 0.0, 0.0]);
    assembly.parts.remove(4);
    assembly.part("Tag", block([40.0, -40.0, 6.0], [50.0, -30.0, 7.0]));
    let folder = folder.with("second.obj", obj(&assembly.parts));
    let ran = folder.run("reload scene.json --from second.obj");
    assert_says(
        ran.quiet(),
        &[
            "Pin4 is no longer in the model",
            "Tag is new, and is added to Base",
            "Base_Rocker no longer lies on a shaft, hole or ball of Rocker",
        ],
    );
    assert!(!ran.out.contains("Base_Crank"));
    let after = scene(&folder);
    for kept in ["Base_Crank", "Crank", "Crank_part", "Red", "Look", "Wave"] {
        assert_eq!(after["nodes"][kept], before["nodes"][kept]);
    }
    assert_eq!(
        (&after["routes"], &after["nodes"]["Source"]["fields"]["url"]),
        (&before["routes"], &json!(["second.obj"]))
    );
    let gained = started(&folder, "rapier")
        .get("Crank", RigidBody::computedMass)
        .unwrap()
        - mass;
    assert!((gained - 7850.0 * 400e-9).abs() < 1e-6, "{gained}");
    assert_eq!(
        json(folder.run("info scene.json --json").passed())["bodies"],
        4
    );
}

#[test]
fn a_source_that_is_missing_or_unrelated_changes_nothing() {
    let (folder, _) = made(&[("Brick", block([0.0; 3], [9.0; 3]))], "");
    let folder = folder
        .with("other.obj", obj(&[("Ball", ball(3.0, 8))]))
        .with("plain.json", r#"{ "fieldroute": 1 }"#);
    let before = text_of(folder.path("scene.json"));
    std::fs::remove_file(folder.path("model.obj")).unwrap();
    folder
        .run("reload scene.json")
        .failed(1, &["left as it was", "model.obj"]);
    folder
        .run("reload scene.json --from other.obj")
        .failed(1, &["no part of the model"]);
    folder
        .run("reload plain.json")
        .failed(1, &["no ModelSource"]);
    assert_eq!(text_of(folder.path("scene.json")), before);
}

#[test]
fn shells_are_known_by_their_places_whatever_their_order_and_their_files_name() {
    let shells = |grown: f64| {
        [
            block([0.0; 3], [10.0 + grown, 10.0, 10.0]),
            block([30.0, 0.0, 0.0], [60.0, 20.0, 20.0]),
        ]
    };
    let (folder, _) = made(
        &[("Kit", together(shells(0.0)))],
        "--split --substance steel",
    );
    let folder = folder.with(
        "v2.obj",
        obj(&[("Kit_v2", together(shells(1.0).into_iter().rev()))]),
    );
    let ran = folder.run("reload scene.json --from v2.obj");
    assert_says(
        ran.quiet(),
        &[
            "Kit_1 has moved or changed size, by up to 1.0 mm",
            "of 2 parts",
        ],
    );
    let mass = started(&folder, "rapier")
        .get("Kit_1", RigidBody::computedMass)
        .unwrap();
    assert!((mass - 7850.0 * 1100e-9).abs() < 1e-7, "{mass}");
}
