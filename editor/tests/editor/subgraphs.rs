//! Collapsing, entering and unpacking.

use egui::PointerButton::Primary;
use egui::{Event, Key};
use fieldroute::Document;

use crate::scenes::{BENCH, EMPTY, PENDULUM, after, run};
use crate::user::{CTRL, SHIFT, User};

/// Values, events, fan-in, fan-out, a delayed loop, and silent and muted routes.
const LOGIC: &str = r#"{ "fieldroute": 1,
  "nodes": {
    "Clock": { "type": "TimeSensor", "fields": { "loop": true, "cycleInterval": 0.13 } },
    "Beat": { "type": "BooleanTrigger" },
    "Flip": { "type": "BooleanToggle" },
    "Count": { "type": "Counter" },
    "Gain": { "type": "ScalarConstant", "fields": { "value": 3 } },
    "Scaled": { "type": "ScalarMath", "fields": { "operation": "MULTIPLY", "b": 7 } },
    "Pick": { "type": "SelectScalar", "fields": { "ifFalse": -1 } },
    "Total": { "type": "ScalarMath" },
    "Last": { "type": "PreviousScalar" },
    "Either": { "type": "ScalarMath", "fields": { "b": 5 } }
  },
  "routes": [
    ["Clock.cycleTime", "Beat.set_triggerTime"], ["Beat.triggerTrue", "Flip.set_boolean"],
    ["Flip.toggle", "Count.set_boolean", "silent"], ["Flip.toggle", "Pick.condition"],
    ["Clock.fraction_changed", "Scaled.a"], ["Gain.value", "Scaled.b"],
    ["Gain.value", "Pick.ifFalse", "silent"], ["Scaled.value", "Pick.ifTrue"],
    ["Pick.value", "Total.a"], ["Total.value", "Last.input"], ["Last.value", "Total.b"],
    ["Gain.value", "Either.a"], ["Pick.value", "Either.a"], ["Total.value", "Either.b", "muted"]
  ]
}"#;

/// The fields through a run, wherever their nodes now are.
fn results(document: &Document, fields: &[&str]) -> Vec<Vec<fieldroute::Value>> {
    let is_outside = |field: &str| {
        document
            .scene
            .nodes
            .contains_key(field.split_once('.').unwrap().0)
    };
    let paths: Vec<String> = fields
        .iter()
        .map(|it| format!("{}{it}", if is_outside(it) { "" } else { "Subgraph/" }))
        .collect();
    run(document, &paths, 120)
}

fn sorted_routes(user: &User) -> Vec<String> {
    let mut routes: Vec<_> = user
        .document()
        .scene
        .routes
        .iter()
        .map(|it| format!("{it:?}"))
        .collect();
    routes.sort();
    routes
}

/// Collapses and unpacks, and leaves the scene as it was.
fn collapse_and_unpack(user: &mut User, nodes: &[&str], fields: &[&str]) {
    let (before, routes, old) = (
        results(user.document(), fields),
        sorted_routes(user),
        user.document().clone(),
    );
    user.select(
        &nodes
            .iter()
            .map(|it| format!("{it} in outliner"))
            .collect::<Vec<_>>(),
    );
    user.press_with(CTRL, Key::G);
    assert!(nodes.iter().all(|it| {
        user.document().prototypes["Subgraph"]
            .body
            .nodes
            .contains_key(*it)
    }));
    assert!(
        results(user.document(), fields) == before,
        "collapsing {nodes:?}"
    );
    user.press_with(CTRL | SHIFT, Key::G);
    assert!(
        results(user.document(), fields) == before,
        "unpacking {nodes:?}"
    );
    assert!(user.document().prototypes.is_empty());
    assert_eq!(
        (&user.document().scene.nodes, sorted_routes(user)),
        (&old.scene.nodes, routes)
    );
    user.press_with(CTRL, Key::Z);
    user.press_with(CTRL, Key::Z);
}

#[test]
fn any_part_of_a_network_collapses_and_unpacks_to_the_same_results() {
    let mut user = User::with(LOGIC);
    let names: Vec<String> = user
        .document()
        .scene
        .nodes
        .keys()
        .map(ToString::to_string)
        .collect();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..12 {
        let count = random.usize(1..=6);
        let nodes = random.choose_multiple(names.iter().map(String::as_str), count);
        collapse_and_unpack(
            &mut user,
            &nodes,
            &["Count.count", "Total.value", "Either.value", "Flip.toggle"],
        );
    }
}

#[test]
fn bodies_and_joints_collapse_and_unpack_to_the_same_results() {
    let mut user = User::with(PENDULUM);
    let selections: [&[&str]; 5] = [
        &["Controller"],
        &["Pendulum"],
        &["Hinge", "Controller"],
        &["Pendulum", "Hinge"],
        &["Base", "Pendulum", "Hinge", "Controller", "Gust"],
    ];
    for nodes in selections {
        collapse_and_unpack(&mut user, nodes, &["Hinge.angle", "Pendulum.position"]);
    }
}

#[test]
fn what_cannot_be_collapsed_is_refused_with_the_remedy() {
    let mut user = User::with(PENDULUM);
    user.select(&["Base card", "Pendulum card"]);
    user.press_with(CTRL, Key::G);
    user.must_read("select Hinge too");
    assert_eq!(user.text(), PENDULUM);
}

#[test]
fn an_edit_inside_reaches_every_instance_and_an_exposed_field_only_one() {
    let mut user = User::with(BENCH);
    user.click("Sum card");
    user.press_with(CTRL, Key::G);
    user.press_with(SHIFT, Key::D);
    let sums = |user: &User| {
        ["Subgraph/Sum.value", "Subgraph2/Sum.value"].map(|it| after(user.document(), it, 50)[0])
    };
    user.step(50);

    user.click_at(user.at("Subgraph card"), Primary, 2);
    user.fill("Sum.b on card", "20");
    assert_eq!(sums(&user), [20.25, 20.25]);
    user.click("Sum card");
    assert!(user.sees("Sum.value is 20.25"));
    user.wire("Sum.b input", "self card");
    user.click("self card");
    user.fill("Name of b", "offset");
    user.fill("Subgraph name", "Raise");
    user.press(Key::Escape);

    user.fill("Subgraph2.offset on card", "3");
    assert_eq!(sums(&user), [20.25, 3.25]);
    assert_eq!(
        &*user.document().scene.nodes["Subgraph2"].type_name,
        "Raise"
    );
    user.click("Subgraph2 card");
    user.press_with(CTRL | SHIFT, Key::G);
    assert_eq!(after(user.document(), "Sum.value", 50), [3.25]);
    assert_eq!(after(user.document(), "Subgraph/Sum.value", 50), [20.25]);
}

#[test]
fn a_pasted_subgraph_does_not_replace_its_namesake() {
    let mut users = [
        User::with(BENCH),
        User::with(&BENCH.replace("\"b\": 10", "\"b\": 4")),
    ];
    for user in &mut users {
        user.click("Sum card");
        user.press_with(CTRL, Key::G);
        user.send(Event::Copy);
    }
    let [first, second] = &mut users;
    first.send(Event::Paste(second.clipboard.clone()));
    first.settle();
    assert_eq!(after(first.document(), "Subgraph/Sum.value", 50), [10.25]);
    assert_eq!(after(first.document(), "Subgraph2/Sum.value", 50), [4.0]);
}

#[test]
fn a_subgraph_cannot_be_put_inside_itself() {
    let mut user = User::with(EMPTY);
    user.add("Counter", user.on_canvas(0.5, 0.5));
    user.press_with(CTRL, Key::G);
    user.press(Key::Enter);
    let before = user.text();
    user.add("Subgraph", user.on_canvas(0.1, 0.1));
    user.must_read("Subgraph cannot contain itself");
    assert_eq!(user.text(), before);
}

#[test]
fn a_subgraph_called_script_is_not_taken_for_one() {
    const SCENE: &str = r#"{ "fieldroute": 1, "root": ["Act"],
      "prototypes": { "Script": { "root": ["Top"], "nodes": { "Top": { "type": "Group" } } } },
      "nodes": { "Act": { "type": "Script" } }
    }"#;
    let mut user = User::with(SCENE);
    user.click("Act in outliner");
    user.must_read("An instance of one of this scene's prototypes");
    assert!(!user.sees("Code panel"));
}
