//! Make physical, and the questions about a mechanism.

use egui::{Key, vec2};
use tempfile::TempDir;

use crate::user::{CTRL, User};

const DAVIT: &str = include_str!("../../../scenes/x3d/davit.x3d");

fn with_davit() -> User {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("davit.x3d"), DAVIT).unwrap();
    let mut user = User::start(folder, Some("davit.x3d"), vec2(1800.0, 1600.0), false);
    user.menu("CAD", "Make physical…");
    user.wait_until("the preview", |it| {
        it.sees("5 bodies and 5 joints from 14 parts")
    });
    user
}

fn type_of(user: &User, node: &str) -> Option<String> {
    user.document()
        .scene
        .nodes
        .get(node)
        .map(|it| it.type_name.to_string())
}

#[test]
fn suggestions_are_changed_in_the_preview_and_the_whole_is_one_step_of_undo() {
    let mut user = with_davit();
    let before = user.text();
    user.must_read("ArmPin passes through coaxial holes in Base and MainArm");
    user.click("Accept OuterCylinder and InnerCylinder");
    user.click("Kind of SmallArm and MainArm");
    user.click("ball");
    user.click("Collider of MainArm");
    user.click("hull");
    user.wait_until("the new preview", |it| {
        it.sees("5 bodies and 4 joints from 14 parts")
    });
    assert_eq!(user.text(), before);

    user.click("Apply");
    assert_eq!(
        type_of(&user, "MainArm_SmallArm").as_deref(),
        Some("BallJoint")
    );
    assert_eq!(type_of(&user, "OuterCylinder_InnerCylinder"), None);
    assert_eq!(
        user.field("MainArm_part", "collider").as_deref(),
        Some("\"HULL\"")
    );
    let after = user.text();
    assert!(!user.sees("Apply"));
    user.press_with(CTRL, Key::Z);
    assert_eq!(user.text(), before);
    user.press_with(CTRL, Key::Y);
    assert_eq!(user.text(), after);
}

#[test]
fn reloading_takes_the_new_export_and_says_what_is_gone() {
    let mut user = with_davit();
    user.click("Apply");
    let changed = DAVIT
        .replace("value=\"320\"", "value=\"280\"")
        .replace("DEF=\"Bolt4\"", "DEF=\"Stud\"");
    std::fs::write(user.path("davit.x3d"), changed).unwrap();
    user.pass_seconds(2.0);
    user.must_read("The model has changed on disk");
    user.menu("CAD", "Reload from source");
    user.wait_until("the list", |it| it.reads("Bolt4 is no longer in the model"));
    assert_eq!(user.numbers("MainArm_part", "mass"), [280.0]);
    user.press_with(CTRL, Key::Z);
    assert_eq!(user.numbers("MainArm_part", "mass"), [320.0]);
}

const DOOR: &str = r#"{ "fieldroute": 1, "root": ["Door", "Post", "Hinge"], "nodes": {
    "Door": { "type": "RigidBody", "fields": { "children": ["Leaf", "Seat"], "position": [0.5, 0, 0], "mass": 5 } },
    "Post": { "type": "RigidBody", "fields": { "children": ["Pillar"], "position": [-0.07, 0, -0.8], "fixed": true } },
    "Leaf": { "type": "Shape", "fields": { "geometry": "Board" } },
    "Seat": { "type": "Transform", "fields": { "children": ["Pin"], "translation": [-0.4, 0.2, 0], "rotation": [1, 0, 0, 1.5707963] } },
    "Pin": { "type": "Shape", "fields": { "geometry": "Rod" } },
    "Pillar": { "type": "Shape", "fields": { "geometry": "Beam" } },
    "Rod": { "type": "Cylinder", "fields": { "radius": 0.02, "height": 0.2 } },
    "Board": { "type": "Box", "fields": { "size": [1, 1, 0.04] } },
    "Beam": { "type": "Box", "fields": { "size": [0.1, 2, 0.1] } },
    "Hinge": { "type": "SingleAxisHingeJoint", "fields": { "body1": "Door", "desiredAngularVelocity": 1, "maxTorque": 4 } }
} }"#;

#[test]
fn a_stall_is_listed_and_marked_on_the_model_until_the_scene_changes() {
    let mut user = User::with(DOOR);
    user.menu("CAD", "Check for interference");
    user.wait_until("the stall", |it| it.reads("the motor of Hinge stalls"));
    assert!(!user.sees("Hinge: stalls"));
    let row = user
        .labels()
        .into_iter()
        .find(|it| it.contains("the motor of Hinge stalls"))
        .unwrap();
    user.click(&row);
    user.wait_until("the marks", |it| {
        it.sees("Hinge: stalls") && it.reads("Door, Post: ")
    });
    user.menu("Add", "Floor");
    user.must_read("The scene has changed since.");
    assert!(!user.sees("Hinge: stalls"));
}

#[test]
fn driving_a_joint_says_where_it_binds() {
    let mut user = User::with(DOOR);
    user.menu("CAD", "Drive a joint through its range");
    user.wait_until("the verdict", |it| it.sees("Hinge binds."));
    user.must_read("From 90.0° to");
    assert!(user.sees("Door, Post: collide when driven"));
}

#[test]
fn a_joint_snaps_to_a_shaft_of_its_body() {
    let mut user = User::with(DOOR);
    user.select(&["Hinge in outliner"]);
    user.wait_until("the axes", |it| it.sees("Snap to an axis"));
    user.click("Snap to an axis");
    user.click("Door: 40 mm shaft at 0.1 0.2 0");
    let found = [
        user.numbers("Hinge", "anchorPoint"),
        user.numbers("Hinge", "axis"),
    ]
    .concat();
    assert!(
        found
            .iter()
            .zip([0.1, 0.2, 0.0, 0.0, 0.0, 1.0])
            .all(|(a, b)| (a - b).abs() < 1e-5),
        "{found:?}"
    );
}
