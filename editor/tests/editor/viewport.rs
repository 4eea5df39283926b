//! Picking, the gizmo and the camera.

use std::f32::consts::FRAC_PI_8;

use egui::{Key, Modifiers, vec2};

use crate::scenes::{FLOATING_BALL, assert_near};
use crate::user::{CTRL, User};

/// Points on the screen for each metre at the ball, from X3D's default Viewpoint.
pub fn scale(user: &User) -> f32 {
    user.rect("3D view").size().min_elem() / 2.0 / (10.0 * FRAC_PI_8.tan())
}

fn with_ball_picked() -> User {
    let mut user = User::with(FLOATING_BALL);
    user.click("3D view");
    user
}

#[test]
fn a_click_picks_the_body_or_its_shape_and_a_miss_nothing() {
    let mut user = User::with(FLOATING_BALL);
    let (centre, metre) = (user.at("3D view"), vec2(-0.707, 0.707) * scale(&user));
    user.click_at(centre + metre * 0.95, egui::PointerButton::Primary, 1);
    assert!(user.sees("Ball.mass"));
    user.click_at(centre + metre * 1.05, egui::PointerButton::Primary, 1);
    assert!(!user.sees("Ball.mass"));
    user.holding(Modifiers::ALT, |it| it.click("3D view"));
    assert!(user.sees("Look.visible") && !user.sees("Ball.mass"));
}

#[test]
fn the_gizmo_moves_along_one_axis_in_one_step_and_snaps() {
    let mut user = with_ball_picked();
    let (before, arrow) = (user.text(), user.at("3D view") + vec2(45.0, 0.0));
    let to = arrow + vec2(1.23 * scale(&user), 30.0);
    user.drag(arrow, to);
    assert_near(&user.numbers("Ball", "position"), &[1.23, 0.0, 0.0], 0.01);
    user.press_with(CTRL, Key::Z);
    assert_eq!(user.text(), before);
    user.holding(CTRL, |it| it.drag(arrow, to));
    assert_eq!(user.numbers("Ball", "position"), [1.2, 0.0, 0.0]);
}

#[test]
fn with_auto_key_the_gizmo_keys_the_playhead_and_a_trail_shows_the_path() {
    let mut user = with_ball_picked();
    user.command("Auto-key");
    user.go_to(50.0);
    let (centre, metre) = (user.at("3D view"), scale(&user));
    let arrow = centre + vec2(45.0, 0.0);
    user.holding(CTRL, |it| it.drag(arrow, arrow + vec2(2.0 * metre, 0.0)));
    assert_eq!(user.numbers("Ball_position", "key"), [0.0, 50.0]);
    assert_eq!(
        user.numbers("Ball_position", "keyValue"),
        [0.0, 0.0, 0.0, 2.0, 0.0, 0.0]
    );

    // How much of the way from the first key to the second is drawn over, px.
    let drawn = |user: &User| -> f32 {
        let is_on_the_way = |it: &egui::Pos2| {
            (it.y - centre.y).abs() < 0.5 && (-1.0..2.0 * metre + 1.0).contains(&(it.x - centre.x))
        };
        let lengths = user
            .harness
            .output()
            .shapes
            .iter()
            .filter_map(|it| match it.shape {
                egui::Shape::LineSegment { points, .. } if points.iter().all(is_on_the_way) => {
                    Some(points[0].distance(points[1]))
                }
                _ => None,
            });
        lengths.sum()
    };
    assert_eq!(drawn(&user), 0.0);
    user.command("Motion trails");
    user.wait_until("the trail", |it| (drawn(it) - 2.0 * metre).abs() < 1.0);
}

#[test]
fn the_gizmo_turns() {
    let mut user = with_ball_picked();
    user.press(Key::R);
    let on_ring = |angle: f32| user.at("3D view") + vec2(angle.cos(), -angle.sin()) * 60.0;
    user.drag(on_ring(0.4), on_ring(1.2));
    assert_near(
        &user.numbers("Ball", "orientation"),
        &[0.0, 0.0, 1.0, 0.8],
        0.01,
    );
}

#[test]
fn the_gizmo_scales_the_shape_of_a_body() {
    let mut user = with_ball_picked();
    user.press(Key::S);
    user.drag(
        user.at("3D view") + vec2(50.0, 0.0),
        user.at("3D view") + vec2(100.0, 0.0),
    );
    assert_near(
        &[user.field("Form", "radius").unwrap().parse().unwrap()],
        &[2.0],
        0.01,
    );
}

#[test]
fn a_joint_has_handles_for_its_anchor_and_its_axis() {
    let mut user = with_ball_picked();
    user.menu("Add", "Join with a hinge");
    let centre = user.at("3D view");
    let on_ring = |angle: f32| centre + vec2(angle.cos(), -angle.sin()) * 60.0;
    user.drag(on_ring(3.4), on_ring(4.4));
    assert_near(
        &user.numbers("Hinge", "axis"),
        &[-1_f64.sin(), 1_f64.cos(), 0.0],
        0.01,
    );
    user.drag(
        centre + vec2(40.0, 0.0),
        centre + vec2(40.0 + scale(&user), 0.0),
    );
    assert_near(
        &user.numbers("Hinge", "anchorPoint"),
        &[1.0, 0.0, 0.0],
        0.01,
    );
}

#[test]
fn orbiting_keeps_the_distance_and_the_view_can_be_kept() {
    let mut user = User::with(FLOATING_BALL);
    let start = user.at("3D view") - vec2(300.0, 0.0);
    user.drag(start, start + vec2(100.0, 0.0));
    user.menu("Viewpoints", "Keep this view as a Viewpoint");
    let eye = user.numbers("Viewpoint", "position");
    assert!(eye[0] < -5.0, "{eye:?}");
    assert_near(&[eye[0].hypot(eye[2]), eye[1]], &[10.0, 0.0], 1e-3);
}

#[test]
fn the_scene_is_drawn_where_it_is_picked() {
    let mut user = User::with_window(FLOATING_BALL, vec2(1280.0, 720.0), true);
    let (centre, metre) = (user.at("3D view"), scale(&user));
    let picture = user.harness.render().unwrap();
    let is_green = |across: f32| {
        let [red, green, ..] = picture
            .get_pixel((centre.x + across * metre) as u32, centre.y as u32 - 3)
            .0;
        green > red.saturating_add(60)
    };
    assert_eq!(
        [-1.15, -0.85, 0.0, 0.85, 1.15].map(is_green),
        [false, true, true, true, false]
    );
}

#[test]
fn in_play_a_drag_pulls_a_body_and_is_no_edit() {
    let mut user = with_ball_picked();
    let (before, centre) = (user.text(), user.at("3D view"));
    user.press(Key::Space);
    // The held point is on the ball's near side, 9 m from the eye.
    let target = centre + vec2(2.0 * scale(&user) * 10.0 / 9.0, 0.0);
    user.begin_drag(centre, target, egui::PointerButton::Primary);
    let start = user.tick();
    user.wait_until("three seconds", |it| it.tick() > start + 300);
    let shown = user
        .labels()
        .into_iter()
        .find_map(|it| Some(it.strip_prefix("Ball.position shows ")?.to_owned()));
    let position: Vec<f64> = shown
        .unwrap()
        .split_whitespace()
        .map(|it| it.parse().unwrap())
        .collect();
    assert_near(
        &[(position[0] - 2.0).hypot(position[2] - 1.0), position[1]],
        &[1.0, 0.0],
        0.05,
    );
    assert!(position[0] > 0.9, "{position:?}");
    user.end_drag(target, egui::PointerButton::Primary);
    assert_eq!(user.text(), before);
}

#[test]
fn an_overlay_and_the_outline_show_once_asked_for() {
    let mut user = User::with_window(FLOATING_BALL, vec2(1280.0, 720.0), true);
    let (centre, metre) = (user.at("3D view"), scale(&user));
    let colors = |user: &mut User| {
        let picture = user.harness.render().unwrap();
        let pixel = |at: egui::Pos2| picture.get_pixel(at.x as u32, at.y as u32).0;
        let rim = (-4..=6).map(|it| pixel(centre + vec2(-0.707, 0.707) * (metre + it as f32)));
        (
            pixel(centre) == [255; 4],
            rim.into_iter()
                .any(|[red, _, blue, _]| red > 200 && blue < 110),
        )
    };
    assert_eq!(colors(&mut user), (false, false));
    user.menu("Overlays", "Centres of mass");
    user.press(Key::Escape);
    assert_eq!(colors(&mut user), (true, false));
    user.click("Look card");
    assert_eq!(colors(&mut user), (true, true));
}
