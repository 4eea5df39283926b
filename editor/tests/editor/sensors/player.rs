//! `fieldroute play`.

use std::time::{Duration, Instant};

use egui::{Event, Key, Modifiers, PointerButton, pos2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use fieldroute::Toolkit;
use fieldroute::ui::{Player, Show};

/// A click on the cube enables the keys, and what is typed becomes its description.
const SCENE: &str = r#"{ "fieldroute": 1, "root": ["View", "Touch", "Keys", "Look"],
  "nodes": {
    "View": { "type": "Viewpoint" },
    "Touch": { "type": "TouchSensor", "fields": { "description": "Waiting" } },
    "Latch": { "type": "BooleanToggle" },
    "Keys": { "type": "StringSensor", "fields": { "enabled": false } },
    "Look": { "type": "Shape", "fields": { "geometry": "Form" } },
    "Form": { "type": "Box" }
  },
  "routes": [
    ["Touch.isActive", "Latch.set_boolean", "silent"],
    ["Latch.toggle", "Keys.enabled", "silent"],
    ["Keys.enteredText", "Touch.description", "silent"]
  ] }"#;

#[track_caller]
fn wait(harness: &mut Harness<'_, Player>, is_done: impl Fn(&Harness<'_, Player>) -> bool) {
    let start = Instant::now();
    while !is_done(harness) {
        assert!(
            start.elapsed() < Duration::from_secs(60),
            "it never came about"
        );
        std::thread::sleep(Duration::from_millis(1));
        harness
            .input_mut()
            .events
            .push(Event::PointerMoved(pos2(200.0, 200.0)));
        harness.step();
    }
}

#[test]
fn the_player_passes_on_clicks_and_keys_that_would_be_its_own() {
    let toolkit = Toolkit::default();
    let document = fieldroute_core::json::read(SCENE, toolkit.registry())
        .unwrap()
        .document;
    let show = Show {
        rig: None,
        title: String::new(),
        document,
        settings: Vec::new(),
        toolkit,
    };
    let mut harness = Harness::builder()
        .with_size(vec2(400.0, 400.0))
        .build_eframe(|it| Player::new(it, show));
    wait(&mut harness, |it| it.query_by_label("Waiting").is_some());

    let (pos, button, modifiers) = (pos2(200.0, 200.0), PointerButton::Primary, Modifiers::NONE);
    let click = [true, false].map(|pressed| Event::PointerButton {
        pos,
        button,
        pressed,
        modifiers,
    });
    harness.input_mut().events.extend(click);
    wait(&mut harness, |it| it.state().wants_keys());
    harness.step();

    // R would start the scene again, with the keys disabled.
    let press = Event::Key {
        key: Key::R,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers,
    };
    harness
        .input_mut()
        .events
        .extend([press, Event::Text("r".into())]);
    wait(&mut harness, |it| it.query_by_label("r").is_some());
}
