//! What becomes of live input when the scene is saved or reset, and what it does to trails.

use egui::{Key, Shape, vec2};

use crate::animating::with_nodes;
use crate::scenes::FLOATING_BALL;
use crate::user::{CTRL, SHIFT, User};

const KEEP: &str = "Keep the live input as a take";

/// In a window that is tall enough for all of the inspector.
fn tall(scene: &str) -> User {
    User::with_window(scene, vec2(1900.0, 3000.0), false)
}

/// At 3 s, with the block kicked to 1 m/s at 1 s.
fn kicked() -> User {
    let mut user = tall(&with_nodes(r#""Line": { "type": "Timeline" }"#));
    user.click("Block in outliner");
    user.go_to(25.0);
    user.fill("Block.set_impulse x", "6000");
    user.go_to(75.0);
    user
}

#[test]
fn saving_to_another_folder_keeps_the_input_and_the_playhead() {
    let mut user = kicked();
    std::fs::create_dir(user.path("elsewhere")).unwrap();
    user.press_with(CTRL | SHIFT, Key::S);
    user.enter("elsewhere/moved.json");
    user.must_read("Saved moved.json. The file lacks the live input");
    user.shows("Tick", 75.0, 0.0);
    user.shows("Block.position x", 5.0, 1e-3);
    assert!(user.sees(KEEP));
}

#[test]
fn input_that_a_reset_drops_can_be_kept_until_the_next_edit() {
    let reset = || {
        let mut user = kicked();
        user.command("Reset to the start");
        user.must_read("without its live input");
        user.wait_until("the offer", |it| it.sees(KEEP));
        user.go_to(75.0);
        user.shows("Block.position x", 3.0, 0.0);
        user
    };
    let mut user = reset();
    user.click(KEEP);
    assert_eq!(user.numbers("Take", "time"), [1.0]);
    user.shows("Block.position x", 5.0, 1e-3);
    assert!(!user.sees(KEEP));

    let mut user = reset();
    user.fill("Name", "Crate");
    assert!(!user.sees(KEEP));
}

#[test]
fn a_trail_follows_the_run_that_input_has_changed() {
    let drifting = FLOATING_BALL
        .replace(
            "false }",
            r#"false, "linearVelocity": [0.5, 0, 0], "mass": 1 }"#,
        )
        .replace(
            r#""Form": {"#,
            r#""Line": { "type": "Timeline", "fields": { "end": 100, "duration": 4 } }, "Form": {"#,
        );
    let mut user = tall(&drifting);
    user.click("Ball in outliner");
    user.command("Motion trails");
    let (centre, metre) = (user.at("3D view"), crate::viewport::scale(&user));
    // How far the trail reaches to the right, m.
    let reach = |user: &User| {
        let ends = user
            .harness
            .output()
            .shapes
            .iter()
            .filter_map(|it| match it.shape {
                Shape::LineSegment { points, stroke } if stroke.width == 1.8 => Some(points[1]),
                _ => None,
            });
        let on_axis = ends.filter(|it| (it.y - centre.y).abs() < 0.5);
        on_axis
            .map(|it| (it.x - centre.x) / metre)
            .fold(0.0, f32::max)
    };
    user.wait_until("the whole trail", |it| reach(it) > 1.98);
    user.go_to(25.0);
    user.fill("Ball.set_impulse x", "-0.25");
    assert!((reach(&user) - 0.5).abs() < 0.02, "{}", reach(&user));
    user.go_to(100.0);
    user.wait_until("the new trail", |it| (reach(it) - 1.25).abs() < 0.02);
}
