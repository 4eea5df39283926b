//! The library's examples do what they say.

use crate::program::{Folder, Ran, assert_near, in_project, json, numbers, text_of};

#[test]
fn a_loop_in_rust_brings_the_door_to_its_angle() {
    let folder = Folder::new().with(
        "door.json",
        text_of(in_project("scenes/motorised-door.json")),
    );
    let ran = Ran::of(&mut folder.example("drive_scene", "door.json"));
    assert_eq!(ran.quiet(), "The door stands at 0.80 rad.\n");
}

#[test]
fn a_node_type_from_outside_gives_a_ball_its_terminal_speed() {
    let ran = Ran::of(&mut Folder::new().example("custom_node", ""));
    assert!(ran.quiet().starts_with("The ball falls at 7.00"), "{ran:?}");
}

#[test]
fn a_program_with_both_runs_the_node_type_on_the_engine() {
    let scene = r#"{ "fieldroute": 1, "physics": { "backend": "ballistic" }, "root": ["Ball"],
        "nodes": {
            "Ball": { "type": "RigidBody", "fields": { "mass": 2, "children": ["Look"] } },
            "Look": { "type": "Shape", "fields": { "geometry": "Round" } },
            "Round": { "type": "Sphere" },
            "Air": { "type": "Drag", "fields": { "coefficient": 0.4 } }
        },
        "routes": [["Ball.linearVelocity", "Air.velocity"], ["Air.force", "Ball.force"]]
    }"#;
    let folder = Folder::new().with("a.json", scene);
    let line = "run a.json --seconds 10 --watch Ball.linearVelocity --format json";
    let ran = Ran::of(&mut folder.example("custom_editor", line));
    let terminal = f64::sqrt(2.0 * 9.8 / 0.4);
    let velocity = numbers(&json(ran.quiet())["Ball.linearVelocity"]);
    assert_near(&velocity, &[0.0, -terminal, 0.0], 1e-3);
}
