//! `interference`.

use serde_json::{Value as Json, json};

use crate::program::{Folder, assert_near, assert_says, engines, json, numbers};

fn incidents(folder: &Folder, options: &str) -> Vec<Json> {
    json(
        folder
            .run(&format!("interference scene --json {options}"))
            .quiet(),
    )["incidents"]
        .as_array()
        .unwrap()
        .clone()
}

#[test]
fn keyframed_parts_that_pass_through_each_other_are_timed_and_sounded() {
    let folder = Folder::new().with(
        "scene",
        "<X3D><Scene>
        <Transform DEF='Wall'><Shape><Box size='1 4 4'/></Shape></Transform>
        <Transform DEF='Ram'><Shape><Box size='1 1 1'/></Shape></Transform>
        <Transform DEF='Post' translation='0 2 0'><Shape><Box size='0.5 1 1'/></Shape></Transform>
        <TimeSensor DEF='Clock' cycleInterval='2' loop='true'/>
        <PositionInterpolator DEF='Path' key='0 0.5 1' keyValue='1.8 0 0, 0.8 0 0, 1.8 0 0'/>
        <ROUTE fromNode='Clock' fromField='fraction_changed' toNode='Path' toField='set_fraction'/>
        <ROUTE fromNode='Path' fromField='value_changed' toNode='Ram' toField='translation'/>
        </Scene></X3D>",
    );
    let found = incidents(&folder, "--seconds 4");
    assert_eq!(found.len(), 2, "{found:#?}");
    for (incident, start) in found.iter().zip([0.0, 2.0]) {
        assert_eq!(incident["names"], json!(["Ram", "Wall"]));
        let figures = ["from", "worst", "to"].map(|it| incident[it].as_f64().unwrap() - start);
        assert_near(&figures, &[0.8, 1.0, 1.2], 0.011);
        assert_near(&numbers(&incident["depth"]), &[0.2], 1e-4);
    }
    assert_says(
        folder
            .run("interference scene --seconds 0.5 --strict")
            .quiet(),
        &["no parts collide"],
    );
    assert_eq!(
        folder.run("interference scene --seconds 1 --strict").code,
        Some(1)
    );
    folder.run("interference scene").failed(2, &["--seconds"]);
}

#[test]
fn a_door_that_strikes_a_post_stalls_its_motor() {
    let body = |look: &str, position: [f64; 3], fixed: bool| json!({ "type": "RigidBody", "fields": { "children": [look], "position": position, "fixed": fixed, "mass": 5 } });
    let scene = json!({ "fieldroute": 1, "root": ["Door", "Post", "Hinge"], "nodes": {
        "Door": body("Leaf", [0.5, 0.0, 0.0], false),
        "Post": body("Pillar", [-0.07, 0.0, -0.8], true),
        "Leaf": { "type": "Shape", "fields": { "geometry": "Board" } },
        "Pillar": { "type": "Shape", "fields": { "geometry": "Beam" } },
        "Board": { "type": "Box", "fields": { "size": [1, 1, 0.04] } },
        "Beam": { "type": "Box", "fields": { "size": [0.1, 2, 0.1] } },
        "Hinge": { "type": "SingleAxisHingeJoint", "fields": { "body1": "Door", "desiredAngularVelocity": 1, "maxTorque": 4 } },
    }});
    let folder = Folder::new().with("scene", scene.to_string());
    for engine in engines() {
        let found = incidents(&folder, &format!("--seconds 3 --backend {engine}"));
        let [touch, stall] = &found[..] else {
            panic!("{engine}: {found:#?}")
        };
        assert_eq!(
            (&touch["names"], &stall["names"], &stall["kind"]),
            (&json!(["Door", "Post"]), &json!(["Hinge"]), &json!("stall"))
        );
        // A quarter turn at 1 rad/s, and half the time that 4 N·m takes to get 5/3 kg·m² up to that.
        let struck = std::f64::consts::FRAC_PI_2 + 5.0 / 3.0 / 8.0;
        assert_near(
            &[&touch["from"], &stall["from"]].map(|it| it.as_f64().unwrap()),
            &[struck; 2],
            0.05,
        );
        assert_near(
            &[&stall["to"], &stall["effort"]].map(|it| it.as_f64().unwrap()),
            &[3.0, 4.0],
            0.05,
        );
    }
}

#[test]
fn pins_in_their_holes_are_no_collision() {
    let davit = crate::program::text_of(crate::program::in_project("scenes/davit.json"));
    assert_eq!(
        incidents(
            &Folder::new().with("scene", davit),
            "--seconds 1 --set Keys.set_key=ArrowRight"
        ),
        [Json::Null; 0]
    );
}
