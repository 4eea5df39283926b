//! Feeling a scene with the mouse, and the Haptics panel.

use std::f32::consts::FRAC_PI_8;

use egui::{Event, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2, TouchPhase, vec2};

use crate::scenes::assert_near;
use crate::user::User;

/// A pad of 500 N/m whose top is y = 0, and `more`, seen from 0.2 m along z.
fn pad(root: &str, more: &str) -> String {
    format!(
        r#"{{ "fieldroute": 1, "root": ["View", "Pad"{root}], "nodes": {{
            "View": {{ "type": "Viewpoint", "fields": {{ "position": [0, 0, 0.2] }} }},
            "Pad": {{ "type": "Transform", "fields": {{ "translation": [0, -0.02, 0], "children": ["Look"] }} }},
            "Look": {{ "type": "Shape", "fields": {{ "geometry": "Form", "appearance": "Skin" }} }},
            "Form": {{ "type": "Box", "fields": {{ "size": [0.1, 0.04, 0.04] }} }},
            "Skin": {{ "type": "Appearance", "fields": {{ "surface": "Feel" }} }},
            {more}
            "Feel": {{ "type": "SmoothSurface", "fields": {{ "stiffness": 500, "useRelativeValues": false }} }}
        }} }}"#
    )
}

fn with_device() -> User {
    User::with(&pad(r#", "Hand""#, r#""Hand": { "type": "AnyDevice" },"#))
}

/// Where a point of the plane z = 0 shows.
fn spot(user: &User, x: f32, y: f32) -> Pos2 {
    user.at("3D view") + vec2(x, -y) * user.rect("3D view").height() / 2.0 / (0.2 * FRAC_PI_8.tan())
}

fn shown(user: &User, field: &str) -> String {
    let (labels, start) = (user.labels(), format!("{field} shows "));
    labels
        .iter()
        .find_map(|it| it.strip_prefix(&start))
        .unwrap_or_default()
        .replace('−', "-")
}

fn wait_for(user: &mut User, field: &str, expected: &[f64], tolerance: f64) {
    user.wait_until(&format!("{field} at {expected:?}"), |user| {
        let found: Vec<f64> = shown(user, field)
            .split_whitespace()
            .filter_map(|it| it.parse().ok())
            .collect();
        found.len() == expected.len()
            && found
                .iter()
                .zip(expected)
                .all(|(a, b)| (a - b).abs() <= tolerance)
    });
}

fn play_at(user: &mut User, x: f32, y: f32) {
    user.press(Key::Space);
    user.point_at(spot(user, x, y));
    wait_for(
        user,
        "Hand.trackerPosition",
        &[x.into(), y.into(), 0.0],
        1e-3,
    );
}

#[test]
fn the_mouse_feels_a_surface_once_it_is_armed_and_until_it_is_disarmed() {
    let mut user = with_device();
    user.command("Haptics panel");
    user.must_read("Force is off.");
    play_at(&mut user, 0.01, 0.01);
    user.point_at(spot(&user, 0.01, -0.004));
    wait_for(
        &mut user,
        "Hand.trackerPosition",
        &[0.01, -0.004, 0.0],
        1e-4,
    );
    wait_for(&mut user, "Hand.proxyPosition", &[0.01, 0.0, 0.0], 1e-4);
    wait_for(&mut user, "Hand.force", &[0.0; 3], 0.0);
    user.command("Arm or disarm");
    user.point_at(spot(&user, 0.01, 0.01));
    wait_for(&mut user, "Hand.trackerPosition", &[0.01, 0.01, 0.0], 1e-4);
    user.point_at(spot(&user, 0.01, -0.004));
    wait_for(&mut user, "Hand.force", &[0.0, 2.0, 0.0], 0.05);
    user.must_read("500 N/m");
    user.click("Disarm");
    wait_for(&mut user, "Hand.force", &[0.0; 3], 0.0);
}

#[test]
fn a_click_is_the_main_button_and_the_wheel_is_depth() {
    let mut user = with_device();
    play_at(&mut user, 0.0, 0.02);
    let (before, at) = (user.text(), spot(&user, 0.0, 0.02));
    user.button(at, PointerButton::Primary, true);
    user.wait_until("the button", |it| shown(it, "Hand.mainButton") == "true");
    user.button(at, PointerButton::Primary, false);
    user.send(Event::MouseWheel {
        unit: MouseWheelUnit::Line,
        delta: vec2(0.0, 5.0),
        phase: TouchPhase::Move,
        modifiers: Modifiers::NONE,
    });
    // Five notches are 30 points of the screen.
    let depth = f64::from(0.01 * 30.0 / (spot(&user, 0.01, 0.0).x - spot(&user, 0.0, 0.0).x));
    wait_for(
        &mut user,
        "Hand.trackerPosition",
        &[0.0, 0.02 * (0.2 + depth) / 0.2, -depth],
        5e-4,
    );
    assert_eq!(user.text(), before);
}

#[test]
fn a_device_is_chosen_in_the_panel_and_a_bad_one_is_refused() {
    let mut user = with_device();
    std::fs::write(user.path("still.csv"), "time,x,y,z\n0,0.01,0.02,0.03\n").unwrap();
    user.command("Haptics panel");
    user.fill("Device 0", "simulatd");
    user.must_read("did you mean `simulated`");
    user.fill("Device 0", "replay:none.csv");
    user.wait_until("the refusal", |it| it.reads("cannot be read"));
    let spec = format!("replay:{}", user.path("still.csv").display());
    user.fill("Device 0", &spec);
    wait_for(&mut user, "Hand.trackerPosition", &[0.01, 0.02, 0.03], 1e-6);
    user.must_read("in step with the scene");
}

#[test]
fn calibrating_adds_a_device_node_and_can_be_undone() {
    let mut user = User::with(&pad("", ""));
    let before = user.text();
    user.command("Haptics panel");
    user.fill("Device 0", "simulated:omni,start=0.011 0.022 0");
    user.wait_until("the device", |it| it.sees("Centre"));
    user.settle();
    user.click("Centre");
    let matrix = user.numbers("AnyDevice", "positionCalibration");
    assert_near(
        &[matrix[3], matrix[7], matrix[11]],
        &[-0.011, -0.042, 0.0],
        1e-4,
    );
    user.click("Fit");
    assert_near(
        &user.numbers("AnyDevice", "positionCalibration")[..4],
        &[0.1 / 0.12, 0.0, 0.0, 0.0],
        1e-6,
    );
    user.command("Undo");
    user.command("Undo");
    assert_eq!(user.text(), before);
}

#[test]
fn a_reset_keeps_devices_armed_and_another_scene_disarms_them() {
    let mut user = with_device();
    user.command("Haptics panel");
    user.wait_until("the mouse", |it| it.sees("Arm"));
    user.click("Arm");
    user.command("Reset");
    assert!(user.sees("Disarm"));
    let other = user.path("other.json");
    std::fs::write(&other, pad("", "")).unwrap();
    user.drop_file(&other);
    user.wait_until("the other scene", |it| {
        it.sees("Arm") && !it.document().scene.nodes.contains_key("Hand")
    });
}
