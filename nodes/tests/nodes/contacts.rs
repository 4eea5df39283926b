//! ContactSensor, and X3D's CollisionSensor, Contact and `set_contacts`.

use fieldroute_core::{Access, Authored, FieldInfo, FieldType, NodeDef, Value};
use fieldroute_nodes::library::ContactSensor;
use fieldroute_nodes::{Simulation, Toolkit};

use crate::rig::*;

on_each_engine!(
    a_hit_has_its_point_normal_impulse_and_other_body,
    a_soft_touch_is_no_hit,
    a_sensor_that_comes_to_a_sleeping_body_reads_its_weight,
    a_collision_sensor_makes_contact_nodes,
    a_script_changes_a_contacts_bounce,
    a_script_changes_a_contacts_friction,
    contacts_that_are_left_out_warn,
);

fn dropped(engine: &str, sensor: &str) -> Rig {
    let scene = format!(
        r#"*Ball RigidBody "position": [1, 5.5, 2], "mass": 2, "children": ["Look"]
        *S ContactSensor "body": "Ball"{sensor}
        *Beneath ContactSensor "body": "Floor"
        Look = Sphere "radius": 0.5{FLOOR}"#
    );
    Rig::on(engine, &scene)
}

fn a_sensor_that_comes_to_a_sleeping_body_reads_its_weight(engine: &str) {
    let scene = format!(
        r#"*Crate RigidBody "position": [0, 0.5, 0], "mass": 2, "children": ["Look"]
        Look = Box "size": [1, 1, 1]{FLOOR}"#
    );
    let mut rig = Rig::on(engine, &scene);
    assert!(rig.until(3.0).is("Crate.isAsleep"));
    let sensor = NodeDef::of::<ContactSensor>().with_node(ContactSensor::body, "Crate");
    rig.apply(&add_node("S", sensor)).unwrap();
    rig.apply(&set_root(&["Crate", "Floor", "S"])).unwrap();
    within_percent(rig.until(3.1).numbers("S.force")[1], 2.0 * G, 2.0);
    assert!(rig.is("Crate.isAsleep"));
}

fn a_hit_has_its_point_normal_impulse_and_other_body(engine: &str) {
    let mut rig = dropped(engine, "");
    assert!(!rig.until(0.9).is("S.isActive"));
    assert!(rig.until(3.0).is("S.isActive"));
    rig.expect("S.hitTime", &[(10.0 / G).sqrt() + 0.015], 0.016);
    rig.expect("S.hitPoint", &[1.0, 0.0, 2.0], 0.1);
    rig.expect("S.hitNormal", &[0.0, 1.0, 0.0], 1e-3);
    rig.expect("Beneath.hitNormal", &[0.0, -1.0, 0.0], 1e-3);
    within_percent(rig.number("S.hitImpulse"), 2.0 * (10.0 * G).sqrt(), 5.0);
    assert_eq!(rig.node_in("S.hitBody"), "Floor");
    within_percent(rig.numbers("S.force")[1], 2.0 * G, 2.0);
    rig.put("Ball.position", "0 9 0").until(3.05);
    assert!(!rig.is("S.isActive"));
    rig.expect_quiet();
}

fn a_soft_touch_is_no_hit(engine: &str) {
    let mut rig = dropped(engine, r#", "minImpulse": 25"#);
    assert!(rig.until(2.0).is("S.isActive"));
    rig.has("S.hitTime", &[0.0]);
}

/// A ball, or a block, whose contacts with the ground go through a Script that runs `code` on each.
fn scripted(engine: &str, body: &str, form: &str, code: &str) -> Rig {
    let scene = format!(
        r#"*World RigidBodyCollection "bodies": ["B"], "collider": "All"
        All CollisionCollection "collidables": ["Ground", "Skin", "Far"], "frictionCoefficients": [0.2, 0.2]
        Ground CollidableShape "translation": [0, -0.5, 0], "shape": "Slab"
        Slab = Box "size": [40, 1, 40]
        B RigidBody {body}, "mass": 2, "autoCenterOfMass": false, "massDensityModel": "LookForm", "geometry": ["Far", "Skin"]
        Far CollidableShape "translation": [0, 3, 0], "shape": "Look"
        Skin CollidableShape "shape": "Look"
        Look = {form}
        *S CollisionSensor "collider": "All""#
    );
    let toolkit = Toolkit::default();
    let mut document = read(engine, &scene, &toolkit).document;
    let source = format!(
        "ecmascript: function take(all) {{ var keep = true;
            for (var i = 0; i < all.length; i++) {{ var c = all[i]; {code} }}
            given = keep ? all : new MFNode(); }}"
    );
    let mut script = NodeDef::new("Script");
    script.fields.insert(
        "url".into(),
        Authored::Value(Value::MFString([source.into()].into())),
    );
    script
        .fields
        .insert("directOutput".into(), Authored::Value(true.into()));
    for (name, access) in [("take", Access::InputOnly), ("given", Access::OutputOnly)] {
        script
            .declares
            .push(FieldInfo::new(name, access, FieldType::MFNode.zero()));
    }
    document.scene.add_root("Edit", script);
    for (from, to) in [
        ("S.contacts", "Edit.take"),
        ("Edit.given", "World.set_contacts"),
    ] {
        document.apply(&add_route(from, to)).unwrap();
    }
    Rig(Simulation::new(document, &toolkit))
}

const BALL: &str = r#"Sphere "radius": 0.5"#;

fn a_collision_sensor_makes_contact_nodes(engine: &str) {
    let mut rig = scripted(engine, r#""position": [1, 1, 2]"#, BALL, "");
    assert!(!rig.until(0.2).is("S.isActive"));
    assert!(rig.until(0.7).is("S.isActive"));
    assert_eq!(rig.nodes_in("S.intersections"), ["Ground", "Skin"]);
    let contact = rig.node_in("S.contacts");
    let field = |name: &str| format!("{contact}.{name}");
    assert_eq!(rig.node_in(&field("body1")), "B");
    assert_eq!(rig.nodes_in(&field("body2")), [""; 0]);
    assert_eq!(rig.node_in(&field("geometry1")), "Skin");
    assert_eq!(rig.node_in(&field("geometry2")), "Ground");
    rig.expect(&field("position"), &[1.0, 0.0, 2.0], 0.01);
    rig.expect(&field("contactNormal"), &[0.0, 1.0, 0.0], 1e-3);
    rig.has(&field("frictionCoefficients"), &[0.2, 0.2]);
    within_percent(rig.number(&field("impulse")), 2.0 * G * 0.01, 5.0);
    rig.put("S.enabled", "false").until(0.71);
    assert_eq!(rig.nodes_in("S.contacts"), [""; 0]);
    rig.expect_quiet();
}

fn a_script_changes_a_contacts_bounce(engine: &str) {
    let code = "c.geometry2 = null; c.bounce = 0.8;";
    let mut rig = scripted(engine, r#""position": [0, 5.5, 0]"#, BALL, code);
    let heights = (120..240).map(|it| rig.until(f64::from(it) / 100.0).position("B").y);
    within_percent(heights.fold(0.0, f64::max) - 0.5, 0.64 * 5.0, 5.0);
    rig.expect_quiet();
}

fn a_script_changes_a_contacts_friction(engine: &str) {
    for friction in [0.05, 0.5] {
        let code = format!("c.frictionCoefficients = new SFVec2f({friction}, {friction});");
        let body = r#""position": [0, 0.1, 0], "linearVelocity": [8, 0, 0]"#;
        let mut rig = scripted(engine, body, r#"Box "size": [1, 0.2, 1]"#, &code);
        let first = rig.until(0.2).velocity("B").x;
        within_percent(first - rig.until(1.2).velocity("B").x, friction * G, 5.0);
        rig.expect_quiet();
    }
}

fn contacts_that_are_left_out_warn(engine: &str) {
    let mut rig = scripted(engine, r#""position": [0, 0.5, 0]"#, BALL, "keep = false;");
    rig.until(0.2)
        .expect_warning(&["World.set_contacts", "left out", "`layers`"]);
}
