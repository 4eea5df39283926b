//! Joints, limits, motors and spring-dampers each become one joint. Those on one pair all act.

use fieldroute_core::{Authored, Name, Text, Value, did_you_mean};

use super::draft::{Draft, Translation};

/// Gives a draft its joint's type and fields, from the constraint's `type`.
type Maker = fn(&mut Draft<'_, '_>, &str);

const MAKERS: [(&str, Maker); 4] = [
    ("PSJoint", joint),
    ("PSLimit", limit),
    ("PSMotor", motor),
    ("PSSpringDamper", spring_damper),
];

/// The most bodies among which to look for a likely spelling.
const MOST_COMPARED: usize = 200;

pub(super) fn translate(all: &mut Translation<'_>) {
    for name in all.waiting("PSConstraint") {
        let mut draft = all.draft(&name, "Group");
        draft.carry("children", "children");
        draft.finish("a PSConstraint");
    }
    let bodies = [all.waiting("RigidBody"), all.waiting("HapticTool")].concat();
    let has_inline = !all.waiting("Inline").is_empty();
    for (type_name, make) in MAKERS {
        for name in all.waiting(type_name) {
            let mut draft = all.draft(&name, type_name);
            draft.require("type");
            let kind: Text = draft.take("type");
            make(&mut draft, &kind);
            let blocks: bool = draft.take("blockInteraction");
            draft.set("bodiesCollide", !blocks);
            for field in ["body1", "body2"] {
                let body = body(&mut draft, field, &bodies, has_inline);
                if let Some(body) = body.as_ref().filter(|_| type_name == "PSMotor") {
                    keep_awake(draft.within, body);
                }
                draft.hold(field, body);
            }
            draft.finish(&format!("a {type_name} of type {kind}"));
        }
    }
}

/// The body that a field names. With no name, that side is the world.
fn body(draft: &mut Draft<'_, '_>, field: &str, bodies: &[Name], has_inline: bool) -> Option<Name> {
    let written: Text = draft.take(field);
    let name = Some(written.trim()).filter(|it| !it.is_empty())?;
    let all = &mut *draft.within;
    let why = match all.scope.nodes.get(name) {
        Some(node) if all.may_be_body(node) => return Some(name.into()),
        Some(_) => format!("`{name}` is no PSRigidBody"),
        // The thesis finds a body by its name, whatever file it is in.
        None if has_inline => {
            let alias = all.add_part(&draft.name, field, "Import");
            all.put(
                &alias,
                "name",
                Authored::Value(Value::SFString(name.into())),
            );
            return Some(alias);
        }
        None => {
            let hint = did_you_mean(name, bodies.iter().take(MOST_COMPARED));
            format!("no body is defined as `{name}`{hint}")
        }
    };
    draft.warn(field, format!("the constraint is disabled, as {why}"));
    draft.set("enabled", false);
    None
}

/// A slow motor's body has less energy than the threshold for sleep, and would stop.
fn keep_awake(all: &mut Translation<'_>, body: &Name) {
    if &*all.scope.nodes[body].type_name == "RigidBody" {
        all.put(body, "autoDisable", Authored::Value(false.into()));
    }
}

fn joint(draft: &mut Draft<'_, '_>, kind: &str) {
    match kind {
        "Hinge" => {
            draft.retype("SingleAxisHingeJoint");
            draft.carry_required("point", "anchorPoint");
            draft.carry_required("direction", "axis");
        }
        "Fixed" => {
            draft.retype("FixedJoint");
            optional_point(draft);
        }
        "FixedOrientation" => {
            draft.retype("Generic6DOFJoint");
            free_slides(draft, 1..=3);
            lock_turns(draft, 1..=3);
            return one_threshold(draft, "angularBreakThreshold", "breakTorque");
        }
        "Sliding" => {
            draft.retype("Generic6DOFJoint");
            optional_point(draft);
            draft.carry_required("direction", "axis1");
            free_slides(draft, 1..=1);
            lock_turns(draft, 2..=3);
        }
        "Prismatic" => {
            draft.retype("SliderJoint");
            draft.carry_required("direction", "axis");
        }
        _ => {
            draft.retype("BallJoint");
            draft.carry_required("point", "anchorPoint");
            return one_threshold(draft, "linearBreakThreshold", "breakForce");
        }
    }
    draft.carry("linearBreakThreshold", "breakForce");
    draft.carry("angularBreakThreshold", "breakTorque");
}

/// With no point, a joint stands at its second body's origin.
fn optional_point(draft: &mut Draft<'_, '_>) {
    draft.set("autoAnchor", !draft.has("point"));
    draft.carry("point", "anchorPoint");
}

/// A joint that bears one kind of load has `breakThreshold`, which may go by its fuller name.
fn one_threshold(draft: &mut Draft<'_, '_>, fuller: &str, to: &str) {
    let is_fuller = draft.has(fuller) && !draft.has("breakThreshold");
    draft.carry(if is_fuller { fuller } else { "breakThreshold" }, to);
}

/// Stops in the wrong order free an axis.
fn free_slides(draft: &mut Draft<'_, '_>, axes: impl Iterator<Item = u8>) {
    for axis in axes {
        draft.set(&format!("minLimit{axis}"), 1.0_f32);
    }
}

fn lock_turns(draft: &mut Draft<'_, '_>, axes: impl Iterator<Item = u8>) {
    for axis in axes {
        draft.set(&format!("minAngle{axis}"), 0.0_f32);
        draft.set(&format!("maxAngle{axis}"), 0.0_f32);
    }
}

/// Makes a joint on the distance between two points, or the angle between two directions.
fn tether(draft: &mut Draft<'_, '_>, kind: &str) {
    if kind == "Angular" {
        draft.retype("AngleJoint");
        draft.carry_required("direction1", "axis1");
        draft.carry_required("direction2", "axis2");
    } else {
        draft.retype("DistanceJoint");
        draft.carry_required("point1", "anchorPoint1");
        draft.carry_required("point2", "anchorPoint2");
    }
    draft.set("inBodyCoordinates", false);
}

fn limit(draft: &mut Draft<'_, '_>, kind: &str) {
    tether(draft, kind);
    let [least, most, breaking] = match kind {
        "Angular" => ["minAngle", "maxAngle", "breakTorque"],
        _ => ["minDistance", "maxDistance", "breakForce"],
    };
    draft.set(least, 0.0_f32);
    draft.carry_required("limit", most);
    draft.carry("breakThreshold", breaking);
}

fn motor(draft: &mut Draft<'_, '_>, kind: &str) {
    let [speed, most] = match kind {
        "Angular" => ["desiredAngularVelocity1", "maxTorque1"],
        _ => ["desiredLinearVelocity1", "maxForce1"],
    };
    draft.retype("Generic6DOFJoint");
    free_slides(draft, 1..=3);
    draft.carry_required("direction", "axis1");
    draft.carry("velocity", speed);
    draft.carry_required("maxForce", most);
}

fn spring_damper(draft: &mut Draft<'_, '_>, kind: &str) {
    tether(draft, kind);
    if kind == "Angular" {
        draft.carry("restLength", "maxAngle");
        draft.carry("breakAngle", "breakAngle");
    } else {
        draft.carry_required("restLength", "maxDistance");
        draft.carry("breakLength", "breakDistance");
    }
    if !draft.has("d") {
        draft.require("k");
    }
    draft.carry("k", "stiffness");
    draft.carry("d", "damping");
    let mode: Text = draft.take("mode");
    draft.set("springMode", Text::from(mode.to_ascii_uppercase()));
}
