//! The outliner, the inspector, the plots, the problems and the palette.

use std::cell::Cell;
use std::time::{Duration, Instant};

use egui::Key;

use crate::scenes::{ANIMATED_BOX, BENCH, PENDULUM, assert_near};
use crate::user::{PATIENCE, User};

#[test]
fn the_outliner_reparents_by_drag() {
    let mut user = User::with(ANIMATED_BOX);
    let is_at_root = |user: &User| user.document().scene.root.contains(&"Sun".into());
    user.wire("Sun in outliner", "Cube in outliner");
    assert_eq!(
        (user.field("Cube", "children").unwrap(), is_at_root(&user)),
        ("CubeShape Sun".into(), false)
    );
    user.wire("Cube in outliner", "Clock in outliner");
    user.must_read("Clock has no place for a Transform");
    user.wire("Sun in outliner", "Root in outliner");
    assert_eq!(
        user.text(),
        ANIMATED_BOX.replace("\"Sun\", \"Cube\"", "\"Cube\", \"Sun\"")
    );
}

#[test]
fn the_inspector_sets_one_number_of_many_nodes_and_resets_it() {
    let mut user = User::with(PENDULUM);
    user.select(&["Base in outliner", "Pendulum in outliner"]);
    user.must_read("position (m, they differ)");
    user.fill("Base.position x", "2");
    assert_eq!(
        [
            user.numbers("Base", "position"),
            user.numbers("Pendulum", "position")
        ],
        [[2.0, -0.1, -0.12], [2.0, 0.5, 0.0]]
    );
    user.click("Reset Base.position");
    assert_eq!(
        [
            user.field("Base", "position"),
            user.field("Pendulum", "position")
        ],
        [None, None]
    );
}

#[test]
fn an_angle_may_be_typed_in_degrees_or_by_pi() {
    let mut user = User::with(PENDULUM);
    user.click("Pendulum card");
    for typed in ["2*pi/4", "0", "90°"] {
        user.fill("Pendulum.orientation angle", typed);
        assert_near(
            &user.numbers("Pendulum", "orientation")[3..],
            &[if typed == "0" {
                0.0
            } else {
                std::f64::consts::FRAC_PI_2
            }],
            1e-6,
        );
    }
}

#[test]
fn an_edit_applies_while_the_scene_plays_and_an_input_is_no_edit() {
    let mut user = User::with(BENCH);
    user.click("Other card");
    user.press(Key::Space);
    user.wait_until("play", |it| it.tick() > 0);
    user.fill("Other.b", "6");
    user.wait_until("the new sum", |it| it.sees("Other.value is 6"));
    // No state hangs on the sum, so the run so far is still true.
    assert!(!user.sees("Edited in mid-run"));
    user.click("Clock card");
    user.fill("Clock.cycleInterval", "3");
    assert!(user.sees("Edited in mid-run") && user.sees("Pause (Space)"));

    let text = user.text();
    user.click("Switch card");
    user.click("Send true to Switch.set_boolean");
    user.wait_until("the toggle", |it| it.sees("Switch.toggle shows true"));
    assert_eq!(user.text(), text);
}

#[test]
fn a_problem_leads_to_its_node_and_goes_when_mended() {
    let mut user = User::with(&PENDULUM.replace("\"mass\": 1", "\"mass\": -1"));
    assert!(user.sees("1 problems"));
    user.click("error: Pendulum.mass: -1 is negative: it must be at least 0");
    user.fill("Pendulum.mass", "2");
    assert!(user.sees("0 problems"));
}

#[test]
fn plotted_fields_are_recorded_at_every_tick_where_the_user_says() {
    let mut user = User::with(ANIMATED_BOX);
    user.command("Record plotted");
    user.must_read("plot the fields to record first");
    for pin in ["Clock.fraction_changed output", "Cube.translation output"] {
        user.right_click(pin);
        user.click("Plot");
    }
    user.click("Record plotted fields…");
    user.enter("trial.csv");
    user.step(100);
    user.click("Record plotted fields…");
    user.step(5);

    let text = std::fs::read_to_string(user.path("trial.csv")).unwrap();
    let mut lines = text.lines();
    assert_eq!(
        lines.next(),
        Some(
            "time,Clock.fraction_changed,Cube.translation.x,Cube.translation.y,Cube.translation.z"
        )
    );
    let rows: Vec<Vec<f64>> = lines
        .map(|line| line.split(',').map(|it| it.parse().unwrap()).collect())
        .collect();
    assert_eq!(rows.len(), 101);
    for (tick, row) in rows.iter().enumerate().skip(1) {
        let time = tick as f64 / 100.0;
        assert_near(row, &[time, time / 4.0, 1.5 * time - 1.5, 0.0, 0.0], 1e-5);
    }
}

#[test]
fn the_palette_runs_commands_and_the_theme_is_remembered() {
    let mut user = User::with(BENCH);
    assert_eq!(user.harness.ctx.theme(), egui::Theme::Dark);
    user.command("light theme");
    user.press(Key::F1);
    user.must_read("Ctrl+drag");
    assert_eq!(user.restart(None).harness.ctx.theme(), egui::Theme::Light);
}

#[test]
fn a_panel_is_dragged_to_another_place() {
    let mut user = User::with(BENCH);
    let tab = user
        .labels()
        .into_iter()
        .find(|it| it.ends_with(" Outliner"))
        .unwrap();
    let before = user.rect("Canvas");
    user.drag(user.at(&tab), before.right_center() - egui::vec2(30.0, 0.0));
    user.pass_seconds(1.0);
    assert!(user.rect("Clock in outliner").left() > user.rect("Canvas").right());
    user.menu("View", "Reset the panels");
    assert_eq!(user.rect("Canvas"), before);
}

#[test]
fn typing_counts_when_a_tap_selects_something_else() {
    let mut user = User::with(BENCH);
    user.click("Sum card");
    user.click("Sum.b");
    user.write("77");
    let pos = user.at("Other card");
    user.point_at(pos);
    // A touchpad's tap presses and lets go within one frame.
    let tap = [true, false].map(|pressed| egui::Event::PointerButton {
        pos,
        button: egui::PointerButton::Primary,
        pressed,
        modifiers: Default::default(),
    });
    user.harness.input_mut().events.extend(tap);
    user.settle();
    assert_eq!(
        (user.field("Sum", "b").unwrap(), user.field("Other", "b")),
        ("77".into(), None)
    );
    assert!(user.sees("Other.b"));
}

#[test]
fn at_double_scale_the_top_bar_does_not_overlap_and_the_inspector_fits() {
    let mut user = User::with_window(PENDULUM, egui::vec2(640.0, 360.0), false);
    assert!(user.rect("Engine").right() < user.rect("Undo (Ctrl+Z)").left());
    user.press_with(crate::user::CTRL, Key::F);
    user.enter("Pendulum");
    for label in [
        "Name",
        "Pendulum.orientation angle",
        "RodForm.radius",
        "Pendulum.angularDampingFactor",
    ] {
        assert!(user.rect(label).right() <= 640.0, "{label}");
    }
}

#[test]
fn the_window_works_on_while_a_step_never_ends_and_after_one_fails() {
    let mut user = User::with(BENCH);
    user.add("Stuck", user.on_canvas(0.1, 0.8));
    user.waits = false;
    user.step(1);
    user.click("Stuck.panics");
    user.press_with(crate::user::CTRL, Key::S);
    assert!(!user.harness.state().is_settled());
    assert!(
        std::fs::read_to_string(user.path("scene.json"))
            .unwrap()
            .contains("\"panics\": true")
    );

    user.click("Reset to the start (Shift+Left)");
    user.step(1);
    user.wait_until("a notice", |it| {
        it.reads("the simulation failed and has stopped")
    });
    user.click("Stuck card");
    user.press(Key::Delete);
    user.waits = true;
    user.click("Reset to the start (Shift+Left)");
    user.step(2);
    assert_eq!(user.tick(), 2);
}

#[test]
fn a_paused_untouched_editor_does_not_repaint() {
    let is_at_rest = |user: &User| {
        let window = &user.harness.output().viewport_output[&egui::ViewportId::ROOT];
        window.repaint_delay == Duration::MAX
    };
    let mut user = User::with(BENCH);
    user.press(Key::Space);
    user.wait_until("repaints", |it| it.tick() > 5 && !is_at_rest(it));
    user.press(Key::Space);
    user.pass_seconds(2.0);
    // In real time, since the simulation's thread wakes the window too.
    let last_request = Cell::new(Instant::now());
    user.wait_until("two seconds of rest", |it| {
        if !is_at_rest(it) {
            last_request.set(Instant::now());
        }
        last_request.get().elapsed() > Duration::from_secs(2)
    });

    std::fs::write(user.path("scene.json"), PENDULUM).unwrap();
    let start = Instant::now();
    while !user.harness.ctx.has_requested_repaint() {
        assert!(
            start.elapsed() < PATIENCE,
            "a change on disk did not wake it"
        );
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[test]
fn the_engines_are_compared_in_a_panel() {
    let mut user = User::with(PENDULUM);
    user.command("Compare the engines");
    user.wait_until("the comparison", |it| {
        it.reads("(reference)") && it.sees("Compare")
    });
    for part in ["box3d", "joint drift", "widest joint: Hinge"] {
        user.must_read(part);
    }
}

#[test]
fn a_long_line_of_the_help_wraps_clear_of_its_neighbours() {
    let mut user = User::with(crate::scenes::EMPTY);
    user.press(egui::Key::F1);
    let how = user.rect("Point while playing; the wheel is depth");
    for other in ["Move a haptic device", "Shift or Alt + wheel"] {
        assert!(!how.shrink(0.5).intersects(user.rect(other)), "{other}");
    }
}
