//! The joints that turn about two axes at right angles, one in each body.

use std::f32::consts::PI;

use fieldroute_core::{Field, NodeId, Sources, Text, Unit};
use fieldroute_physics::{Axis, JointDef, Motion, Spring};
use nalgebra::Vector3;

use super::axis::{
    Drive, MOTOR_MODES, angle_stops, any_across, by_side, direction, doubt_angle_stops, spring,
    squared_to,
};
use super::declare::joint_node;
use crate::facets::{Duties, JointState, Movable, Seat, Site};
use crate::library::physics::reasons::ODE_TUNING;
use crate::reader::Reader;

/// Like `joint_node!`, and adds what both of these joints have.
macro_rules! two_axis_node {
    ($(#[doc = $help:expr])* pub struct $node:ident { $($fields:tt)* } $define:ident $report:expr; $($methods:tt)*) => {
        joint_node! {
            $(#[doc = $help])*
            pub struct $node {
                /// Where its axes cross, in the joint's parent's coordinates, as the bodies stand when
                /// it is set.
                inout anchorPoint: Vector3<f32> => unit(Unit::Length).principal();
                /// The axis that the first body carries.
                inout axis1: Vector3<f32> = [1.0, 0.0, 0.0] => principal();
                /// The axis that the second body carries, at right angles to the first.
                inout axis2: Vector3<f32> = [0.0, 1.0, 0.0] => principal();
                /// The lower stop about the first axis. Stops a full turn apart are off.
                inout minAngle1: f32 = -PI => unit(Unit::Angle);
                /// The upper stop about the first axis.
                inout maxAngle1: f32 = PI => unit(Unit::Angle);
                /// The share of its speed that those stops give back.
                inout stop1Bounce: f32 => range(0.0, 1.0);
                /// How fast ODE pushes it back from past those stops.
                inout stop1ErrorCorrection: f32 = 0.8 => no_effect(ODE_TUNING);
                $($fields)*
                /// The torque that it takes to turn it about either axis, however slowly.
                inout friction: f32 => unit(Unit::Torque).at_least(0.0);
                /// How far it has turned about the first axis since it was set, from −π to π.
                output hinge1Angle: f32 => unit(Unit::Angle).principal();
                /// How fast it turns about that.
                output hinge1AngleRate: f32 => unit(Unit::AngularSpeed);
                /// How far it has turned about the second axis.
                output hinge2Angle: f32 => unit(Unit::Angle).principal();
                /// How fast it turns about that.
                output hinge2AngleRate: f32 => unit(Unit::AngularSpeed);
                /// Where the first body now carries the anchor, in that body's coordinates as they were
                /// when the joint took hold. With no such body, in the joint's parent's.
                output body1AnchorPoint: Vector3<f32> => unit(Unit::Length);
                /// The same for the second body.
                output body2AnchorPoint: Vector3<f32> => unit(Unit::Length);
                /// Where the first axis now points, in the coordinates of `body1AnchorPoint`.
                output body1Axis: Vector3<f32>;
                /// The same for the second axis and body.
                output body2Axis: Vector3<f32>;
            }
            collide: false, force: breakForce, torque: breakTorque,
            {
                seat: |reader, node, is_swapped| {
                    seat(reader, node, $node::anchorPoint, [$node::axis1, $node::axis2], is_swapped)
                },
                define: $define,
                report: |out, node, state| {
                    let [first, second] = turns(state);
                    out.set(node, $node::hinge1Angle, first.angle);
                    out.set(node, $node::hinge1AngleRate, first.rate);
                    out.set(node, $node::hinge2Angle, second.angle);
                    out.set(node, $node::hinge2AngleRate, second.rate);
                    out.set(node, $node::body1AnchorPoint, state.anchors[0]);
                    out.set(node, $node::body2AnchorPoint, state.anchors[1]);
                    out.set(node, $node::body1Axis, state.axes[0]);
                    out.set(node, $node::body2Axis, state.axes[1]);
                    let report_more: fn(&mut Sources<'_>, NodeId, &JointState) = $report;
                    report_more(out, node, state);
                },
            }
            .with(Movable($node::anchorPoint)) $($methods)*
        }
    };
}

two_axis_node! {
    /// A Cardan joint, which passes on the turning of a shaft round a bend.
    pub struct UniversalJoint {
        /// The lower stop about the second axis.
        inout minAngle2: f32 = -PI => unit(Unit::Angle);
        /// The upper stop about the second axis.
        inout maxAngle2: f32 = PI => unit(Unit::Angle);
        /// The share of its speed that those stops give back.
        inout stop2Bounce: f32 => range(0.0, 1.0);
        /// How fast ODE pushes it back from past those stops.
        inout stop2ErrorCorrection: f32 = 0.8 => no_effect(ODE_TUNING);
    }
    define_universal |_, _, _| {};
    .checked_by(|io| CARDAN_STOPS.into_iter().find_map(|it| doubt_angle_stops(io, it)))
}

two_axis_node! {
    /// A wheel: it steers about the first axis, is sprung along that, and rolls about the second.
    pub struct DoubleAxisHingeJoint {
        /// How soft ODE makes its stops.
        inout stop1ConstantForceMix: f32 = 0.001 => no_effect(ODE_TUNING);
        /// The speed that the first axis's motor tries to hold. In POSITION mode it is the fastest
        /// that the motor goes, or 0 for no limit.
        inout desiredAngularVelocity1: f32 => unit(Unit::AngularSpeed);
        /// The most that it may use. At 0, there is no such motor.
        inout maxTorque1: f32 => unit(Unit::Torque).at_least(0.0);
        /// Whether it holds a speed, or goes to `desiredAngle1`.
        inout motorMode1: Text = "SPEED" => choices(MOTOR_MODES);
        /// The angle that it goes to and holds, in POSITION mode.
        inout desiredAngle1: f32 => unit(Unit::Angle);
        /// The speed that the second axis's motor tries to hold, or its fastest.
        inout desiredAngularVelocity2: f32 => unit(Unit::AngularSpeed).principal();
        /// The most that it may use. At 0, there is no such motor.
        inout maxTorque2: f32 => unit(Unit::Torque).at_least(0.0);
        /// Whether it holds a speed, or goes to `desiredAngle2`.
        inout motorMode2: Text = "SPEED" => choices(MOTOR_MODES);
        /// The angle that it goes to and holds, in POSITION mode.
        inout desiredAngle2: f32 => unit(Unit::Angle);
        /// The stiffness of a spring along the first axis. At 0, `suspensionForce` sets the spring.
        inout suspensionStiffness: f32 => unit(Unit::Stiffness).at_least(0.0);
        /// That spring's damping.
        inout suspensionDamping: f32 => unit(Unit::Damping).at_least(0.0);
        /// The spring's softness as ODE gives it, in m/s for each N. At 0, the axis is rigid.
        inout suspensionForce: f32 => at_least(0.0);
        /// The share of its travel that such a spring takes back in a hundredth of a second.
        inout suspensionErrorCorrection: f32 = 0.8 => range(0.0, 1.0);
        /// How far the spring has moved along the first axis.
        output separation: f32 => unit(Unit::Length);
        /// The torque that the first axis's motor uses.
        output motorTorque1: f32 => unit(Unit::Torque);
        /// The same for the second.
        output motorTorque2: f32 => unit(Unit::Torque);
        /// The power that the two give. It is negative while they brake.
        output motorPower: f32 => unit(Unit::Power);
    }
    define_wheel report_wheel;
    .checked_by(|io| {
        let is_idle = io.get(Wheel::suspensionDamping) > 0.0 && io.get(Wheel::suspensionStiffness) == 0.0;
        let idle = "`suspensionDamping` has no effect until `suspensionStiffness` is above 0";
        (DRIVES.into_iter().find_map(|it| it.doubt(io)))
            .or_else(|| doubt_angle_stops(io, STEERING_STOPS))
            .or_else(|| is_idle.then(|| idle.into()))
    })
}

type Cardan = UniversalJoint;
type Wheel = DoubleAxisHingeJoint;

const CARDAN_STOPS: [[Field<f32>; 2]; 2] = [
    [Cardan::minAngle1, Cardan::maxAngle1],
    [Cardan::minAngle2, Cardan::maxAngle2],
];
const STEERING_STOPS: [Field<f32>; 2] = [Wheel::minAngle1, Wheel::maxAngle1];
const DRIVES: [Drive; 2] = [
    Drive {
        mode: Wheel::motorMode1,
        speed: Wheel::desiredAngularVelocity1,
        target: Wheel::desiredAngle1,
        most: Wheel::maxTorque1,
        turns: true,
    },
    Drive {
        mode: Wheel::motorMode2,
        speed: Wheel::desiredAngularVelocity2,
        target: Wheel::desiredAngle2,
        most: Wheel::maxTorque2,
        turns: true,
    },
];

fn seat(
    reader: &mut Reader<'_>,
    node: NodeId,
    anchor: Field<Vector3<f32>>,
    axes: [Field<Vector3<f32>>; 2],
    is_swapped: bool,
) -> Seat {
    /// About a degree.
    const ASKEW: f32 = 0.02;
    let [first, given] = axes.map(|it| direction(reader, node, it));
    if first.dot(&given).abs() > ASKEW {
        reader.warn_about(
            node,
            axes[1],
            "it is turned to lie at right angles to `axis1`",
        );
    }
    let second = squared_to(&first, &given).unwrap_or_else(|| any_across(&first));
    let [x, y] = by_side([first, second], is_swapped);
    Seat {
        points: Some([reader.get(node, anchor); 2]),
        axes: Some([x; 2]),
        across: Some(y),
        ..Seat::default()
    }
}

fn define_universal(reader: &mut Reader<'_>, node: NodeId, site: &Site<'_>) -> (JointDef, Duties) {
    let turns = [0, 1].map(|index| {
        let mut turn = Axis::new(angle_stops(reader, node, CARDAN_STOPS[index]), None);
        turn.bounce = reader.get(node, [Cardan::stop1Bounce, Cardan::stop2Bounce][index]);
        turn.with_friction(reader.get(node, Cardan::friction))
    });
    let def = JointDef::universal(site.bodies, site.frames, by_side(turns, site.is_swapped));
    (def, Duties::default())
}

fn define_wheel(reader: &mut Reader<'_>, node: NodeId, site: &Site<'_>) -> (JointDef, Duties) {
    let friction = reader.get(node, Wheel::friction);
    let mut turns =
        DRIVES.map(|it| Axis::new(Motion::Free, it.read(reader, node)).with_friction(friction));
    turns[0].motion = angle_stops(reader, node, STEERING_STOPS);
    turns[0].bounce = reader.get(node, Wheel::stop1Bounce);
    let mut def = JointDef::universal(site.bodies, site.frames, by_side(turns, site.is_swapped));
    if let Some(spring) = suspension(reader, node) {
        def.linear[usize::from(site.is_swapped)] = Axis::FREE.with_spring(spring);
    }
    (def, Duties::default())
}

fn suspension(reader: &mut Reader<'_>, node: NodeId) -> Option<Spring> {
    /// ODE's two numbers make a spring only together with a step's length, s.
    const STEP: f32 = 0.01;
    /// A spring stiffer than this one is rigid.
    const LEAST_SOFTNESS: f32 = 1e-9;
    let mut get = |field: Field<f32>| reader.get(node, field);
    let (stiffness, softness) = (get(Wheel::suspensionStiffness), get(Wheel::suspensionForce));
    let share = get(Wheel::suspensionErrorCorrection);
    if stiffness > 0.0 {
        spring(0.0, stiffness, get(Wheel::suspensionDamping))
    } else if softness > LEAST_SOFTNESS {
        spring(0.0, share / (STEP * softness), (1.0 - share) / softness)
    } else {
        None
    }
}

/// The turning about one axis: rad, rad/s and its motor's N·m.
struct Turn {
    angle: f32,
    rate: f32,
    torque: f32,
}

/// About `axis1` and `axis2`. The second frame is turned about x, and then about its own y.
fn turns(state: &JointState) -> [Turn; 2] {
    let (turn, spin) = (state.now.pose.rotation.to_rotation_matrix(), state.now.spin);
    let about_x = Turn {
        angle: turn[(2, 1)].atan2(turn[(1, 1)]),
        rate: spin.x,
        torque: state.reading.angular[0].effort,
    };
    let about_y = Turn {
        angle: turn[(0, 2)].atan2(turn[(0, 0)]),
        rate: spin.dot(&(turn * Vector3::y())),
        torque: state.reading.angular[1].effort,
    };
    by_side([about_x, about_y], state.is_swapped)
}

fn report_wheel(out: &mut Sources<'_>, node: NodeId, state: &JointState) {
    let [first, second] = turns(state);
    let travel = state.now.pose.translation.vector[usize::from(state.is_swapped)];
    out.set(node, Wheel::separation, travel);
    out.set(node, Wheel::motorTorque1, first.torque);
    out.set(node, Wheel::motorTorque2, second.torque);
    out.set(
        node,
        Wheel::motorPower,
        first.torque * first.rate + second.torque * second.rate,
    );
}
