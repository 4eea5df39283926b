//! A PSRigidBody becomes a RigidBody, a PSProbe a HapticTool, and each of their elements a CollidableShape that it both
//! carries and collides as.

use std::collections::HashMap;

use fieldroute_core::{Endpoint, Name, Rotation, Route, Text};
use nalgebra::{Matrix3, Vector3};

use super::draft::{Draft, Translation};

/// What an element takes from its body.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Inherited {
    appearance: Option<Name>,
    has_material: bool,
}

/// The node that stands for each element, in each kind of body that uses it.
type Made = HashMap<(Name, Inherited), Name>;

pub(super) fn translate(all: &mut Translation<'_>) {
    for name in all.waiting("PSMaterial") {
        material(all.draft(&name, "ContactMaterial"));
    }
    let mut made = Made::new();
    for name in all.waiting("PSRigidBody") {
        body(all.draft(&name, "RigidBody"), &mut made);
    }
    for name in all.waiting("PSProbe") {
        probe(all.draft(&name, "HapticTool"), &mut made);
    }
    // Such as a prototype's root, which a body elsewhere may hold.
    let loose = Inherited {
        appearance: None,
        has_material: true,
    };
    let waiting = all.waiting("PSElement");
    elements(all, "", waiting, &loose, &mut made);
}

fn material(mut draft: Draft<'_, '_>) {
    let (holding, sliding) = ("nominalStaticFriction", "nominalDynamicFriction");
    let (has_holding, has_sliding) = (draft.has(holding), draft.has(sliding));
    if !has_holding && !has_sliding {
        draft.require(sliding);
    }
    // A coefficient that stands alone serves for both.
    if has_holding && !has_sliding {
        draft.carry(holding, "friction");
        draft.link(sliding, "friction");
    } else {
        draft.carry(sliding, "friction");
        match has_holding {
            true => draft.carry(holding, "staticFriction"),
            false => draft.link(holding, "friction"),
        }
    }
    draft.carry("nominalRestitution", "bounce");
    draft.finish("a PSMaterial");
}

fn body(mut draft: Draft<'_, '_>, made: &mut Made) {
    pose(&mut draft, "position", "orientation");
    mass(&mut draft);
    parts(&mut draft, made);
    draft.finish("a PSRigidBody");
}

/// Its pose is where it waits for a device.
fn probe(mut draft: Draft<'_, '_>, made: &mut Made) {
    pose(&mut draft, "position", "orientation");
    if draft.peek::<f32>("mass") == 0.0 && !draft.is_fed("mass") {
        draft.warn_of_node("it needs a `mass`: that of its elements in water is used");
    }
    draft.carry("mass", "mass");
    inertia(&mut draft, true);
    for (from, to) in [
        ("linearK", "linearStiffness"),
        ("linearD", "linearDamping"),
        ("angularK", "angularStiffness"),
        ("angularD", "angularDamping"),
        ("springScaleConst", "forceDivisor"),
        ("force", "force"),
    ] {
        draft.carry(from, to);
    }
    parts(&mut draft, made);
    draft.finish("a PSProbe");
}

fn parts(draft: &mut Draft<'_, '_>, made: &mut Made) {
    let material = draft.take_nodes("material").pop();
    let inherited = Inherited {
        appearance: draft.take_nodes("appearance").pop(),
        has_material: material.is_some(),
    };
    draft.hold("contactMaterial", material);
    let held = draft.take_nodes("elements");
    if held.is_empty() {
        draft.warn_of_node(
            "it has no PSElement, so it collides as its children look, if it has any",
        );
    }
    let mut children = elements(draft.within, &draft.name, held, &inherited, made);
    draft.hold_all("geometry", children.clone());
    children.extend(draft.take_nodes("children"));
    draft.hold_all("children", children);
}

/// Takes a Transform's fields.
fn pose(draft: &mut Draft<'_, '_>, position: &str, orientation: &str) {
    let center: Vector3<f32> = draft.take("center");
    let turned = draft.peek::<Rotation>("rotation").quaternion() * center;
    let origin = draft.peek::<Vector3<f32>>("translation") + (center - turned);
    draft.carry("translation", position);
    draft.carry("rotation", orientation);
    if origin.iter().all(|it| it.is_finite()) {
        draft.set(position, origin);
    }
    for field in ["scale", "scaleOrientation"] {
        draft.pass_over(field, "this dialect scales no body or element");
    }
    for field in ["bboxCenter", "bboxSize"] {
        draft.carry(field, field);
    }
}

fn mass(draft: &mut Draft<'_, '_>) {
    let (mass, is_fed) = (draft.peek::<f32>("mass"), draft.is_fed("mass"));
    draft.set("fixed", mass == 0.0);
    draft.carry("mass", "mass");
    // A static body that is animated must still be able to turn.
    inertia(draft, mass > 0.0 || is_fed);
    if is_fed {
        fix_while_massless(draft, mass);
    }
}

fn inertia(draft: &mut Draft<'_, '_>, may_lock: bool) {
    let inertia: f32 = draft.take("inertiaTensor");
    if inertia > 0.0 {
        draft.set_measured("inertia", Matrix3::from_diagonal_element(inertia));
    } else if inertia == 0.0 {
        draft.set("lockRotation", may_lock);
    } else if inertia != -1.0 {
        let message = "it is taken for −1, which finds the inertia from the elements";
        draft.warn("inertiaTensor", message);
    }
}

/// A mass that comes by a route, as a prototype's does, is only known as the scene runs.
fn fix_while_massless(draft: &mut Draft<'_, '_>, mass: f32) {
    let body = draft.name.clone();
    let test = draft.within.add_part(&body, "IsStatic", "Compare");
    draft.target = test.clone();
    draft.set("operation", Text::from("LESS_OR_EQUAL"));
    draft.set("a", mass);
    draft.link("mass", "a");
    draft.target = body.clone();
    let route = Route::new(Endpoint::new(test, "value"), Endpoint::new(body, "fixed"));
    draft.within.added_routes.push(route);
}

/// The nodes that stand for a body's elements. One that unlike bodies share is made for each.
fn elements(
    all: &mut Translation<'_>,
    body: &str,
    held: Vec<Name>,
    inherited: &Inherited,
    made: &mut Made,
) -> Vec<Name> {
    let mut stand_in = |name: Name| {
        let original = all.originals.get(&name);
        let Some(original) = original.filter(|it| &*it.type_name == "PSElement").cloned() else {
            return name;
        };
        let has = |field: &str| original.fields.contains_key(field);
        let inherited = Inherited {
            appearance: inherited.appearance.clone().filter(|_| !has("appearance")),
            has_material: inherited.has_material || has("material"),
        };
        let found = made.entry((name.clone(), inherited.clone()));
        let found = found.or_insert_with(|| {
            let is_first = &*all.scope.nodes[&name].type_name == "PSElement";
            let draft = if is_first {
                all.draft(&name, "CollidableShape")
            } else {
                let copy = all.add_part(&name, &format!("In{body}"), "CollidableShape");
                all.draft_into(original, &name, &copy)
            };
            element(draft, &inherited, is_first)
        });
        found.clone()
    };
    held.into_iter().map(&mut stand_in).collect()
}

fn element(mut draft: Draft<'_, '_>, inherited: &Inherited, is_first: bool) -> Name {
    let collidable = draft.target.clone();
    pose(&mut draft, "translation", "rotation");
    draft.carry("layer", "layers");
    draft.carry("material", "contactMaterial");
    if !inherited.has_material {
        draft.set("enabled", false);
        draft.warn_of_node("it does not collide, as neither it nor its body has a PSMaterial");
    }
    if !draft.has("geometry") {
        draft.warn_of_node("it has no geometry");
    }
    let shape = draft.within.add_part(&collidable, "Shape", "Shape");
    draft.hold("shape", Some(shape.clone()));
    draft.target = shape.clone();
    draft.hold("appearance", inherited.appearance.clone());
    draft.carry("appearance", "appearance");
    draft.carry("geometry", "geometry");
    draft.carry("hapticGeometry", "hapticGeometry");
    if is_first {
        draft.finish("a PSElement");
    }
    collidable
}
