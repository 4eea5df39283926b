//! Every field of every node type either changes something or says that it does not.
//!
//! This shows that each field is wired to something, in mid-run. That it does the right thing is
//! for the other modules to show.

use std::sync::Arc;

use fieldroute_core::{Access, Authored, FieldInfo, NodeDef, NodeType, Value, check};
use fieldroute_devices::Wrench;
use fieldroute_geometry::Mesh;
use fieldroute_nodes::{Extends, Toolkit};
use fieldroute_render::{Background, Camera, ClipPlane, Finish, Fog, Light, Material};
use nalgebra::Matrix4;

use crate::rig::*;
use crate::stages::trials::{change, edit, mapped, staged};
use crate::stages::{BY_GESTURE, is_staged, stages};

on_each_engine!(each_physics_field_has_an_effect_or_warns);

/// Fields that are only there to be read: notes, hints to other programs, and stored values.
fn is_only_stored(node_type: &NodeType, field: &str) -> bool {
    // Only a Contact that a sensor has made acts, as the tests of contacts show.
    &*node_type.name == "Contact"
        || ["Metadata", "Constants"].contains(&node_type.category)
        || [
            "metadata",
            "description",
            "bboxCenter",
            "bboxSize",
            "forceOutput",
        ]
        .contains(&field)
        // These say how a window plays it.
        || [("Timeline", "loop"), ("Timeline", "speed")].contains(&(&node_type.name, field))
        || [("BooleanToggle", "toggle"), ("Counter", "count")].contains(&(&node_type.name, field))
}

type Dress = (Option<Material>, Option<Arc<Finish>>);
type Item = (Arc<Mesh>, Matrix4<f32>, Dress, [bool; 2]);

/// All that can be seen of a scene at one moment, but for the field that was changed.
#[derive(PartialEq)]
struct Sight {
    fields: Vec<Value>,
    motion: Vec<u64>,
    /// The force and the torque on each hand.
    felt: Vec<Wrench>,
    items: Vec<Item>,
    lights: (Vec<Light>, bool),
    fogs: Vec<Fog>,
    clip_planes: Vec<ClipPlane>,
    background: Option<Background>,
    camera: Option<Camera>,
}

fn sights(rig: &mut Rig, node_type: &NodeType, changed: &FieldInfo) -> [Sight; 4] {
    [0.1, 0.11, 0.35, 1.2].map(|time| {
        let others = node_type
            .fields
            .iter()
            .filter(|it| it.access.sends() && it.name != changed.name);
        let fields = others
            .map(|it| rig.until(time).field(&format!("It.{}", it.name)))
            .collect();
        let list = rig.until(time).draw_list().clone();
        Sight {
            fields,
            motion: rig.motion(),
            felt: rig.hands().iter().map(|it| it.report.sent).collect(),
            items: (list.items.into_iter())
                .map(|it| {
                    (
                        it.mesh,
                        it.transform,
                        (it.material, it.finish),
                        [it.two_sided, it.casts_shadow],
                    )
                })
                .collect(),
            lights: (list.lights, list.headlight),
            fogs: list.fogs,
            clip_planes: list.clip_planes,
            background: list.background,
            camera: rig.viewpoint_camera(),
        }
    })
}

/// Other values that a field could have.
fn alternatives(field: &FieldInfo, value: &Value) -> Vec<Value> {
    let changes: [fn(f64) -> f64; 5] = [
        |n| n + 0.3,
        |n| n * 0.5,
        |n| n.abs() + 1.0,
        |_| 0.7,
        |_| 2.0,
    ];
    let mut values: Vec<Value> = changes.iter().filter_map(|it| mapped(value, it)).collect();
    values.extend([
        field.field_type().zero(),
        Value::SFBool(true),
        Value::SFString("Other".into()),
        Value::MFString(["Other".into()].into()),
    ]);
    values.extend(field.choices.iter().map(|&it| Value::SFString(it.into())));
    values
        .retain(|it| field.check(it).is_ok() && (it != value || field.access == Access::InputOnly));
    values
}

/// Whether the same code serves a field in many types, and is tested once.
fn is_shared(toolkit: &Toolkit, node_type: &NodeType, field: &FieldInfo) -> bool {
    let base = node_type
        .facet::<Extends>()
        .and_then(|it| toolkit.registry().get(&it.0));
    &*field.name == "options" || base.is_some_and(|it| it.field(&field.name).is_some())
}

fn has_effect(engine: &str, toolkit: &Toolkit, node_type: &NodeType, field: &FieldInfo) -> bool {
    stages(node_type).iter().any(|stage| {
        let start = || {
            let mut rig = staged(engine, stage, toolkit);
            rig.until(0.1).draw_list();
            rig
        };
        let mut unchanged = start();
        let value = unchanged.field(&format!("It.{}", field.name));
        let usual = sights(&mut unchanged, node_type, field);
        alternatives(field, &value).into_iter().any(|other| {
            let mut rig = start();
            change(&mut rig, field, other);
            sights(&mut rig, node_type, field) != usual
        })
    })
}

fn warns(engine: &str, toolkit: &Toolkit, node_type: &NodeType, field: &FieldInfo) -> bool {
    let mut document = read(engine, &stages(node_type)[0], toolkit).document;
    let edits = if field.holds_nodes() {
        // Any field can hold a node of an unknown type.
        let held = match field.field_type().is_multiple() {
            true => Authored::Nodes(vec!["Held".into()]),
            false => Authored::Node(Some("Held".into())),
        };
        let hold = set_field(&format!("It.{}", field.name), Some(held));
        vec![add_node("Held", NodeDef::new("Unheard")), hold]
    } else if field.access == Access::InputOnly {
        let to = format!("It.{}", field.name);
        document.apply(&add_route("It.enabled", &to)).unwrap();
        let warning = format!("{to}: this has no effect");
        return (check(&document, toolkit.registry()).iter())
            .any(|it| it.to_string().contains(&warning));
    } else {
        vec![edit(field, alternatives(field, &field.default).remove(0))]
    };
    for edit in &edits {
        document.apply(edit).unwrap();
    }
    let start = format!("It.{}: this has no effect", field.name);
    check(&document, toolkit.registry())
        .iter()
        .any(|it| it.to_string().starts_with(&start))
}

fn types(toolkit: &Toolkit, is_physics: bool) -> impl Iterator<Item = &Arc<NodeType>> {
    toolkit
        .registry()
        .types()
        .filter(|it| is_staged(it))
        .filter(move |it| (it.category == "Physics") == is_physics)
}

fn check_effects(engine: &str, is_physics: bool) {
    let toolkit = Toolkit::default();
    let mut faults = Vec::new();
    for node_type in types(&toolkit, is_physics) {
        for field in node_type
            .fields
            .iter()
            .filter(|it| it.access != Access::OutputOnly)
            .filter(|it| !BY_GESTURE.contains(&(&node_type.name, &it.name)))
            .filter(|it| !is_shared(&toolkit, node_type, it))
            .filter(|it| it.access.is_authored() || !it.field_type().is_node())
        {
            let should_act = field.no_effect.is_none() && !is_only_stored(node_type, &field.name);
            let name = format!("{}.{}", node_type.name, field.name);
            if has_effect(engine, &toolkit, node_type, field) != should_act {
                faults.push(format!(
                    "{name} has {} effect",
                    if should_act { "no" } else { "an" }
                ));
            }
            if field.no_effect.is_some() && !warns(engine, &toolkit, node_type, field) {
                faults.push(format!("{name} does not warn"));
            }
        }
    }
    assert_eq!(faults, [""; 0]);
}

fn each_physics_field_has_an_effect_or_warns(engine: &str) {
    check_effects(engine, true);
}

#[test]
fn each_other_field_has_an_effect_or_warns() {
    check_effects(Toolkit::default().engines()[0].name, false);
}
