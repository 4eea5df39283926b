//! The dope sheet and the curves.

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Shape, vec2};
use egui_kittest::kittest::Queryable;

use crate::animating::with_nodes;
use crate::scenes::{after, assert_near};
use crate::user::User;

fn animated() -> User {
    let nodes = r#""Line": { "type": "Timeline", "fields": { "end": 100, "duration": 4 } },
        "Fade": { "type": "ScalarKeyframes", "fields": { "key": [10, 30, 60], "keyValue": [0, 1, 0.5], "tween": ["BEZIER"] } },
        "Clock": { "type": "TimeSensor", "fields": { "cycleInterval": 2, "startTime": 1 } },
        "Path": { "type": "SplinePositionInterpolator", "fields": { "key": [0, 1], "keyValue": [[0, 0, 0], [1, 2, 3]], "keyVelocity": [[7, 7, 7], [8, 8, 8]] } }"#;
    let routes = r#""routes": [["Line.tick", "Fade.set_tick"], ["Fade.value_changed", "Paint.transparency"],
        ["Clock.fraction_changed", "Path.set_fraction"], ["Path.value_changed", "Block.position"]], "nodes""#;
    let mut user = User::with(&with_nodes(nodes).replace(r#""nodes""#, routes));
    user.press(Key::K);
    user
}

fn fade(tick: u32) -> String {
    format!("Key Paint.transparency at {tick}")
}

/// Where a tick is in the row of the fade, as it first is.
fn ticks(user: &User) -> impl Fn(f32) -> Pos2 + use<> {
    let [ten, sixty] = [10, 60].map(|it| user.at(&fade(it)));
    move |tick| ten.lerp(sixty, (tick - 10.0) / 50.0)
}

#[test]
fn keys_are_moved_scaled_copied_and_deleted_and_each_undoes_in_one_step() {
    let mut user = animated();
    let (at, start) = (ticks(&user), user.text());
    user.drag(at(30.0), at(70.2));
    assert_eq!(
        (
            user.numbers("Fade", "key"),
            user.numbers("Fade", "keyValue")
        ),
        (vec![10.0, 60.0, 70.0], vec![0.0, 0.5, 1.0])
    );

    user.drag(at(50.0) - vec2(0.0, 9.0), at(80.0) + vec2(0.0, 6.0));
    user.holding(Modifiers::ALT, |it| it.drag(at(60.0), at(30.0)));
    assert_eq!(user.numbers("Fade", "key"), [10.0, 30.0, 35.0]);
    user.fill("Scale the keys", "2");
    assert_eq!(user.numbers("Fade", "key"), [10.0, 60.0, 70.0]);

    user.point_at(at(40.0));
    user.send(Event::Copy);
    user.settle();
    user.go_to(0.0);
    user.point_at(at(40.0));
    user.send(Event::Paste(user.clipboard.clone()));
    user.settle();
    assert_eq!(
        (
            user.numbers("Fade", "key"),
            user.numbers("Fade", "keyValue")
        ),
        (vec![0.0, 10.0, 60.0, 70.0], vec![0.5, 1.0, 0.5, 1.0])
    );
    user.press(Key::Delete);
    assert_eq!(user.numbers("Fade", "key"), [60.0, 70.0]);
    user.click_at(at(65.0), PointerButton::Primary, 2);
    assert_eq!(user.numbers("Fade", "keyValue"), [0.5, 0.75, 1.0]);

    (0..6).for_each(|_| user.command("Undo"));
    assert_eq!(user.text(), start);
}

#[test]
fn an_interpolator_is_edited_in_the_ticks_of_its_clock() {
    let mut user = animated();
    let (last, step) = (
        user.at("Key Block.position at 75"),
        ticks(&user)(70.0) - ticks(&user)(60.0),
    );
    assert!(user.sees("Key Block.position at 25"));
    user.drag(last, last - step);
    assert_eq!(user.field("Path", "key").as_deref(), Some("[0, 0.8]"));
    user.fill("y of the key", "5");
    user.fill("Tick of the key", "20");
    assert_eq!(
        user.numbers("Path", "keyValue"),
        [1.0, 5.0, 3.0, 0.0, 0.0, 0.0]
    );
    assert_eq!(
        user.numbers("Path", "keyVelocity"),
        [8.0, 8.0, 8.0, 7.0, 7.0, 7.0]
    );
}

#[test]
fn on_a_curve_a_key_takes_a_value_and_a_tween_and_its_handles_turn_together_or_alone() {
    let mut user = animated();
    user.click("Curves");
    let spot = |user: &User, what: &str, tick: u32| {
        user.at(&format!("{what} Paint.transparency[0] at {tick}"))
    };
    let [low, high, last] = [10, 30, 60].map(|it| spot(&user, "Key", it));
    user.drag(last, last + vec2(0.0, 0.25 * (low.y - high.y)));
    assert!((user.numbers("Fade", "keyValue")[2] - 0.25).abs() < 0.01);

    user.click_at(spot(&user, "Key", 30), PointerButton::Primary, 1);
    let handle = spot(&user, "Handle after", 30);
    user.drag(handle, handle + vec2(0.0, 40.0));
    let both = user.numbers("Fade", "handles")[4..8].to_vec();
    assert!(
        both[3] < 0.0 && (both[1] / both[0] - both[3] / both[2]).abs() < 1e-4,
        "{both:?}"
    );
    let handle = spot(&user, "Handle after", 30);
    user.holding(Modifiers::ALT, |it| {
        it.drag(handle, handle + vec2(0.0, 30.0))
    });
    let alone = user.numbers("Fade", "handles")[4..8].to_vec();
    assert!(alone[..2] == both[..2] && alone[3] < both[3], "{alone:?}");
    user.click("Automatic handles");
    assert_eq!(user.field("Fade", "handles"), None);

    user.click("Tween");
    user.click("Step");
    assert_eq!(
        user.field("Fade", "tween").as_deref(),
        Some(r#"["BEZIER", "STEP", "BEZIER"]"#)
    );
}

#[test]
fn a_key_that_its_clock_never_reaches_draws_a_warning() {
    let mut user = animated();
    user.click("Key Block.position at 75");
    user.fill("Tick of the key", "70");
    assert!(!user.reads("never reached"));
    user.fill("Tick of the key", "90");
    user.must_read(
        "Block.position at tick 90 is never reached: Clock's cycle is from tick 25 to 75",
    );
}

#[test]
fn an_interpolators_curve_is_what_it_plays_by_its_spline_and_round_its_loop() {
    let mut user = animated();
    user.click("Clock in outliner");
    user.click("Clock.loop");
    user.click("Curves");
    user.click("Keys of Block.position");
    user.click("Key Block.position[2] at 75");
    assert_eq!(
        user.harness.get_by_label("Tween").value().as_deref(),
        Some("Spline")
    );
    // Those of z, which goes from 0 to 3.
    let [first, last] = [25, 75].map(|it| user.at(&format!("Key Block.position[2] at {it}")));
    let mut curves = user
        .harness
        .output()
        .shapes
        .iter()
        .filter_map(|it| match &it.shape {
            Shape::Path(path) if path.points.len() > 300 => Some(&path.points),
            _ => None,
        });
    let curve = curves.next_back().unwrap();
    for tick in [35.0, 65.0, 85.0] {
        let x = first.lerp(last, (tick - 25.0) / 50.0).x;
        let point = curve.iter().find(|it| it.x >= x).unwrap();
        let drawn = 3.0 * (point.y - first.y) / (last.y - first.y);
        let played = after(user.document(), "Path.value_changed", 4 * tick as usize);
        assert_near(&[drawn.into()], &played[2..], 0.02);
    }
}
