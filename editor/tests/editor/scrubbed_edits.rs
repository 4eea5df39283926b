//! Changing a body at a time when physics has moved it.

use egui::vec2;

use crate::animating::FALLING;
use crate::scenes::{FLOATING_BALL, assert_near};
use crate::user::{CTRL, User};

#[test]
fn a_typed_number_changes_the_start_by_as_much_and_leaves_its_other_numbers() {
    let mut user = User::with(FALLING);
    user.click("Ball in outliner");
    user.go_to(25.0);
    user.fill("Ball.position x", "2");
    assert_eq!(user.numbers("Ball", "position"), [2.0, 0.0, 0.0]);
    user.must_read("the same change is made to its start");
    let fallen = -user.number_in("Ball.position y");
    user.fill("Ball.position y", "1");
    assert_near(
        &user.numbers("Ball", "position"),
        &[2.0, 1.0 + fallen, 0.0],
        1e-4,
    );
    user.shows("Ball.position y", 1.0, 1e-3);
}

#[test]
fn a_dragged_number_moves_the_start_as_far_as_it_does_at_the_start() {
    let dragged_at = |tick: f64| {
        let mut user = User::with(&FALLING.replace(
            r#""children": ["Round"]"#,
            r#""children": ["Round"], "linearVelocity": [0.5, 0, 0]"#,
        ));
        user.click("Ball in outliner");
        user.go_to(tick);
        let number = user.at("Ball.position x");
        user.drag(number, number + vec2(60.0, 0.0));
        user.numbers("Ball", "position")
    };
    let expected = dragged_at(0.0);
    assert!(expected[0] > 0.1);
    assert_near(&dragged_at(25.0), &expected, 1e-3);
}

#[test]
fn the_gizmo_moves_and_turns_the_start_by_as_much_as_it_is_dragged() {
    // It comes to the middle of the view after 1 s, with a turn of 1 rad.
    let mut user = User::with(&FLOATING_BALL.replace(
        r#""useGlobalGravity": false"#,
        r#""useGlobalGravity": false, "position": [0, 2, 0], "linearVelocity": [0, -2, 0], "angularVelocity": [0, 0, 1]"#,
    ));
    user.go_to(25.0);
    user.click("3D view");
    let centre = user.at("3D view");
    user.press(egui::Key::R);
    let on_ring = |angle: f32| centre + vec2(angle.cos(), -angle.sin()) * 60.0;
    user.drag(on_ring(0.4), on_ring(1.2));
    assert_near(
        &user.numbers("Ball", "orientation"),
        &[0.0, 0.0, 1.0, 0.8],
        0.01,
    );

    user.press(egui::Key::G);
    let metre = crate::viewport::scale(&user);
    let arrow = centre + vec2(45.0, 0.0);
    user.holding(CTRL, |it| it.drag(arrow, arrow + vec2(1.5 * metre, 0.0)));
    assert_eq!(user.numbers("Ball", "position"), [1.5, 2.0, 0.0]);
}
