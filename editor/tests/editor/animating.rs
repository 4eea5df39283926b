//! The timeline, keys from the inspector, takes, units and exports.

use egui::{Key, pos2};

use crate::user::User;

/// A ball that falls for ever, and a box that stands still.
pub const FALLING: &str = r#"{ "fieldroute": 1, "root": ["Ball", "Block"], "nodes": {
    "Ball": { "type": "RigidBody", "fields": { "children": ["Round"] } },
    "Round": { "type": "Shape", "fields": { "geometry": "Form", "appearance": "Look" } },
    "Form": { "type": "Sphere", "fields": { "radius": 0.25 } },
    "Look": { "type": "Appearance", "fields": { "material": "Paint" } },
    "Paint": { "type": "Material" },
    "Block": { "type": "RigidBody", "fields": { "children": ["Cube"], "position": [3, 0.5, -1], "useGlobalGravity": false } },
    "Cube": { "type": "Shape", "fields": { "geometry": "Edges" } },
    "Edges": { "type": "Box", "fields": { "size": [1, 2, 3] } }
} }"#;

pub fn with_nodes(nodes: &str) -> String {
    FALLING.replace(r#""Paint": {"#, &format!(r#"{nodes}, "Paint": {{"#))
}

impl User {
    pub fn go_to(&mut self, tick: f64) {
        self.fill("Tick", &tick.to_string());
    }

    #[track_caller]
    pub fn shows(&self, label: &str, expected: f64, tolerance: f64) {
        let found = self.number_in(label);
        assert!(
            (found - expected).abs() <= tolerance,
            "{label} is {found}, not {expected}"
        );
    }
}

#[test]
fn dragging_on_the_timeline_scrubs_any_scene_and_an_edit_shows_at_that_time() {
    let mut user = User::with(FALLING);
    user.click("Ball in outliner");
    let bar = user.rect("Playhead").shrink(5.0);
    let at = |tick: f32| pos2(bar.left() + bar.width() * tick / 250.0, bar.center().y);
    user.drag(at(200.0), at(50.0));
    user.shows("Ball.position y", -4.9 * 4.0, 0.05);
    user.wait_until("a full cache", |it| it.reads("100% simulated"));
    user.go_to(12.625);
    user.shows("Ball.position y", -4.9 * 0.505 * 0.505, 0.01);

    user.click("Ball.useGlobalGravity");
    user.shows("Ball.position y", 0.0, 0.0);
    user.command("Undo");
    user.shows("Ball.position y", -4.9 * 0.505 * 0.505, 0.01);
    user.shows("Tick", 12.625, 0.01);
    assert!(!user.reads("Edited in mid-run"));
}

#[test]
fn a_timeline_fills_by_itself_and_playing_stops_or_loops_at_its_end() {
    let mut user = User::with(&with_nodes(
        r#""Line": { "type": "Timeline", "fields": { "start": 10, "end": 20, "duration": 0.405 } }"#,
    ));
    user.wait_until("a full cache", |it| it.reads("100% simulated"));
    user.shows("Tick", 10.0, 0.0);
    user.press(Key::ArrowRight);
    user.shows("Tick", 11.0, 0.0);
    user.press(Key::Space);
    user.wait_until("the end", |it| it.sees("Play (Space)"));
    user.shows("Tick", 20.0, 0.0);

    user.click("Loop");
    assert_eq!(user.field("Line", "loop").as_deref(), Some("true"));
    user.press(Key::Space);
    user.wait_until("late in a loop", |it| it.number_in("Tick") > 16.0);
    user.wait_until("early in the next", |it| it.number_in("Tick") < 15.0);
    assert!(user.sees("Pause (Space)"));
}

#[test]
fn playing_at_a_speed_near_zero_does_not_end_the_simulation() {
    // A scene that listens is not run ahead, so its thread sleeps until the next tick is due.
    const SCENE: &str = r#"{ "fieldroute": 1, "root": ["Keys"], "nodes": {
        "Keys": { "type": "KeySensor" },
        "Line": { "type": "Timeline", "fields": { "speed": 1e-30 } }
    } }"#;
    let mut user = User::with(SCENE);
    user.press(Key::Space);
    user.press(Key::ArrowRight);
    assert!(user.tick() > 0 && !user.reads("the simulation failed"));
}

#[test]
fn a_frame_that_is_not_simulated_yet_says_so_and_the_work_can_be_cancelled() {
    let mut user = User::with(&with_nodes(
        r#""Line": { "type": "Timeline", "fields": { "duration": 1e7 } }"#,
    ));
    user.waits = false;
    user.go_to(250.0);
    user.wait_until("the notice", |it| it.reads("Simulating: "));
    user.click("Cancel simulating");
    user.waits = true;
    user.settle();
    let reached = user.tick();
    user.pass_seconds(1.0);
    assert!(reached > 0 && user.tick() == reached && user.number_in("Tick") < 250.0);
    assert!(!user.reads("Simulating: ") && user.sees("Simulate ahead"));
}

#[test]
fn the_key_button_makes_nodes_and_routes_and_a_keyed_field_is_keyed_when_it_is_changed() {
    let mut user = User::with(FALLING);
    user.click("Ball in outliner");
    user.click("Key Ball.position");
    assert_eq!(
        user.routes(),
        [
            "Timeline.tick > Ball_position.set_tick",
            "Ball_position.value_changed > Ball.position"
        ]
    );
    user.go_to(50.0);
    user.shows("Ball.position y", 0.0, 0.0);
    user.fill("Ball.position y", "4");
    assert_eq!(user.numbers("Ball_position", "key"), [0.0, 50.0]);
    assert_eq!(
        user.numbers("Ball_position", "keyValue"),
        [0.0, 0.0, 0.0, 0.0, 4.0, 0.0]
    );
    user.go_to(25.0);
    user.shows("Ball.position y", 2.0, 1e-5);

    // At the steepest, an eased curve has 1.5 times the mean speed: 3 m/s.
    user.click("Hand to physics here");
    user.go_to(50.0);
    user.shows("Ball.position y", 2.0 + 3.0 - 4.9 * 1.01 * 1.01, 0.03);
    user.command("Undo");
    user.click("Unkey Ball.position");
    user.press(Key::ArrowDown);
    user.click("Unkey Ball.position");
    assert!(user.routes().is_empty() && !user.text().contains("Keyframes"));
}

#[test]
fn a_rotation_is_keyed_in_degrees_through_whole_turns_about_a_pivot() {
    let mut user = User::with(FALLING);
    user.click("Block in outliner");
    user.press(Key::I);
    user.go_to(100.0);
    user.fill("Block.orientation degrees about y", "900");
    user.go_to(50.0);
    user.shows("Block.orientation degrees about y", 450.0, 1e-3);
    // A key from the rotation that shows keeps the turns that lead to it.
    user.click("Key Block.orientation");
    assert!((user.numbers("Block_orientation", "keyValue")[4].to_degrees() - 450.0).abs() < 1e-2);

    user.click("Turn about a pivot");
    user.fill("Block_orientation.pivot x", "1");
    user.shows("Block.position x", 4.0, 1e-4);
    user.shows("Block.position z", 0.0, 1e-4);
    user.fill("Block.position x", "6");
    user.shows("Block.position x", 6.0, 1e-4);
    user.shows("Block.position z", 0.0, 1e-4);
    assert!(user.sees("0 problems"));
}

#[test]
fn input_at_a_cached_time_takes_over_there_and_is_kept_as_a_take() {
    let scene = with_nodes(r#""Line": { "type": "Timeline" }"#);
    // Tall enough for all of the inspector.
    let mut user = User::with_window(&scene, egui::vec2(1900.0, 3000.0), false);
    user.click("Block in outliner");
    user.go_to(25.0);
    user.fill("Block.set_impulse x", "6000");
    user.go_to(75.0);
    user.shows("Block.position x", 5.0, 1e-3);
    user.click("Keep the live input as a take");
    user.wait_until("the take", |it| it.text().contains("Take"));
    user.settle();
    assert_eq!(user.numbers("Take", "time"), [1.0]);
    assert!(!user.sees("Keep the live input as a take"));
    user.fill("Name", "Crate");
    user.shows("Crate.position x", 5.0, 1e-3);
    user.command("Reset to the start");
    user.go_to(50.0);
    user.shows("Crate.position x", 4.0, 1e-3);
}

#[test]
fn numbers_show_and_are_typed_in_the_projects_units_with_its_axis_up() {
    let mut user = User::with(FALLING);
    user.click("mm");
    user.click("Z up");
    assert!(
        user.text()
            .contains(r#""units": { "length": "mm", "up": "Z" }"#)
    );
    user.click("Block in outliner");
    for (label, shown) in [
        ("Block.position", [3000.0, 1000.0, 500.0]),
        ("Edges.size", [1000.0, 3000.0, 2000.0]),
    ] {
        assert_eq!(
            ["x", "y", "z"].map(|it| user.number_in(&format!("{label} {it}"))),
            shown
        );
    }
    user.must_read("position (mm)");
    user.fill("Block.position y", "25.4");
    assert_eq!(
        user.field("Block", "position").as_deref(),
        Some("[3, 0.5, -0.0254]")
    );
}

#[test]
fn the_animation_is_exported_from_a_form() {
    let mut user = User::with(&with_nodes(
        r#""Line": { "type": "Timeline", "fields": { "duration": 0.5 } }"#,
    ));
    user.command("Export the animation");
    user.click("Export: format");
    user.click("CSV of poses");
    user.click("Export…");
    user.press(Key::Enter);
    user.wait_until("the file", |it| it.reads("Wrote scene-animation.csv"));
    let text = std::fs::read_to_string(user.path("scene-animation.csv")).unwrap();
    assert!(
        text.starts_with("time,Ball.x,") && text.lines().count() == 52,
        "{text}"
    );
}
