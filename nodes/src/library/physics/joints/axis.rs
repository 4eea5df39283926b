//! Reads the parts of one axis from a joint's fields: its direction, stops, motor and spring.

use std::f32::consts::{PI, TAU};

use fieldroute_core::{Field, Fields, NodeId, Text};
use fieldroute_physics::{Motion, Motor, Spring};
use nalgebra::Vector3;

use crate::reader::Reader;

pub(super) const MOTOR_MODES: &[&str] = &["SPEED", "POSITION"];
/// Files write π with as few as three digits.
const FULL_TURN: f32 = TAU - 0.004;

/// The unit vector that a field gives.
pub(super) fn direction(
    reader: &mut Reader<'_>,
    node: NodeId,
    field: Field<Vector3<f32>>,
) -> Vector3<f32> {
    let given = reader.get(node, field).cast::<f64>();
    let unit = given.try_normalize(1e-18).map(|it| it.cast());
    unit.unwrap_or_else(|| {
        reader.warn_about(node, field, "it has no length, so y is used");
        Vector3::y()
    })
}

/// The unit vector at right angles to the unit `axis` that is nearest to `other`, if one is.
pub(super) fn squared_to(axis: &Vector3<f32>, other: &Vector3<f32>) -> Option<Vector3<f32>> {
    (other - axis * axis.dot(other)).try_normalize(1e-3)
}

/// Some unit vector at right angles to the unit `axis`.
pub(super) fn any_across(axis: &Vector3<f32>) -> Vector3<f32> {
    axis.cross(&Vector3::ith(axis.iamin(), 1.0)).normalize()
}

/// The stops of an axis that turns.
pub(super) fn angle_stops(reader: &mut Reader<'_>, node: NodeId, stops: [Field<f32>; 2]) -> Motion {
    let [min, max] = stops.map(|it| reader.get(node, it));
    if min > max || max - min >= FULL_TURN {
        return Motion::Free;
    }
    if min.abs().max(max.abs()) > TAU - FULL_TURN / 2.0 {
        reader.warn(node, "a stop beyond ±π is taken to be at ±π");
    }
    Motion::Limited {
        min: min.clamp(-PI, PI),
        max: max.clamp(-PI, PI),
    }
}

/// The stops of an axis that slides.
pub(super) fn travel_stops(
    reader: &mut Reader<'_>,
    node: NodeId,
    stops: [Field<f32>; 2],
) -> Motion {
    match stops.map(|it| reader.get(node, it)) {
        [min, max] if min > max => Motion::Free,
        [min, max] => Motion::Limited { min, max },
    }
}

/// Why stops on an angle that were surely meant to act do not.
pub(super) fn doubt_angle_stops(io: &Fields<'_>, stops: [Field<f32>; 2]) -> Option<String> {
    let [min, max] = stops.map(|it| io.get(it));
    // A stop at ±2π is a way to say that there is none.
    let is_odd = |stop: f32| stop.abs() > PI + 0.01 && (stop.abs() - TAU).abs() > 0.01;
    if min > max {
        let [min, max] = stops.map(Field::name);
        Some(format!("its stops are off, as `{min}` is above `{max}`"))
    } else if max - min >= FULL_TURN && (is_odd(min) || is_odd(max)) {
        Some("its stops are off, as they are over a full turn apart: angles are in radians".into())
    } else {
        None
    }
}

/// A motor of the given mode, or none if it may use no force.
pub(super) fn motor(mode: &str, speed: f32, target: f32, most: f32) -> Option<Motor> {
    (most > 0.0).then(|| match mode {
        "POSITION" if speed == 0.0 => Motor::servo(target, f32::INFINITY, most),
        "POSITION" => Motor::servo(target, speed.abs(), most),
        _ => Motor::new(speed, most),
    })
}

/// A spring, or none if it would do nothing.
pub(super) fn spring(rest: f32, stiffness: f32, damping: f32) -> Option<Spring> {
    (stiffness > 0.0 || damping > 0.0).then(|| Spring::new(rest, stiffness, damping))
}

/// Why a spring that was surely meant to act does not.
pub(super) fn doubt_spring(
    io: &Fields<'_>,
    rest: Field<f32>,
    stiffness: Field<f32>,
) -> Option<String> {
    let is_idle = io.get(rest) != 0.0 && io.get(stiffness) == 0.0;
    is_idle.then(|| {
        format!(
            "`{}` has no effect until `stiffness` is above 0",
            rest.name()
        )
    })
}

/// The fields of one motor.
#[derive(Clone, Copy)]
pub(super) struct Drive {
    pub mode: Field<Text>,
    pub speed: Field<f32>,
    pub target: Field<f32>,
    pub most: Field<f32>,
    /// Whether `target` is an angle.
    pub turns: bool,
}

impl Drive {
    pub fn read(self, reader: &mut Reader<'_>, node: NodeId) -> Option<Motor> {
        let [speed, target, most] =
            [self.speed, self.target, self.most].map(|it| reader.get(node, it));
        motor(&reader.get(node, self.mode), speed, target, most)
    }

    /// Why a motor that was surely meant to act does not.
    pub fn doubt(self, io: &Fields<'_>) -> Option<String> {
        let is_servo = &*io.get(self.mode) == "POSITION";
        if (is_servo || io.get(self.speed) != 0.0) && io.get(self.most) == 0.0 {
            let most = self.most.name();
            Some(format!("its motor does nothing until `{most}` is above 0"))
        } else if !is_servo && io.get(self.target) != 0.0 {
            let (target, mode) = (self.target.name(), self.mode.name());
            Some(format!(
                "`{target}` has no effect until `{mode}` is POSITION"
            ))
        } else if self.turns && io.get(self.target).abs() > PI + 0.01 {
            let target = self.target.name();
            Some(format!(
                "`{target}` is in radians, and is reached the shorter way round"
            ))
        } else {
            None
        }
    }
}

/// Turns a pair for `body1` and `body2` into one for the first and second side, or back.
pub(super) fn by_side<T>([first, second]: [T; 2], is_swapped: bool) -> [T; 2] {
    if is_swapped {
        [second, first]
    } else {
        [first, second]
    }
}
