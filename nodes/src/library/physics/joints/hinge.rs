//! The hinge.

use std::f32::consts::PI;

use fieldroute_core::{Field, NodeId, Sources, Text, Unit};
use fieldroute_physics::{Axis, JointDef};
use nalgebra::Vector3;

use super::axis::{
    Drive, MOTOR_MODES, angle_stops, direction, doubt_angle_stops, doubt_spring, spring,
};
use super::declare::joint_node;
use crate::facets::{Duties, JointState, Movable, Seat, Site};
use crate::library::physics::reasons::ODE_TUNING;
use crate::reader::Reader;

joint_node! {
    /// A hinge, with stops, a motor and a spring.
    pub struct SingleAxisHingeJoint {
        /// A point on its axis, in the joint's parent's coordinates, as the bodies stand when it is
        /// set.
        inout anchorPoint: Vector3<f32> => unit(Unit::Length).principal();
        /// The direction of its axis.
        inout axis: Vector3<f32> = [0.0, 1.0, 0.0] => principal();
        /// The lower stop. Stops a full turn apart, or in the wrong order, are off.
        inout minAngle: f32 = -PI => unit(Unit::Angle);
        /// The upper stop.
        inout maxAngle: f32 = PI => unit(Unit::Angle);
        /// The speed that the motor tries to hold. At 0, the motor is a brake. In POSITION mode it
        /// is the fastest that the motor goes, or 0 for no limit.
        inout desiredAngularVelocity: f32 => unit(Unit::AngularSpeed).principal();
        /// The most that the motor may use. At 0, there is no motor.
        inout maxTorque: f32 => unit(Unit::Torque).at_least(0.0).principal();
        /// Whether the motor holds a speed, or goes to `desiredAngle`.
        inout motorMode: Text = "SPEED" => choices(MOTOR_MODES);
        /// The angle that the motor goes to and holds, in POSITION mode.
        inout desiredAngle: f32 => unit(Unit::Angle);
        /// A lasting torque between the bodies, for a controller to drive.
        inout torque: f32 => unit(Unit::Torque);
        /// The torque that it takes to turn it, however slowly.
        inout friction: f32 => unit(Unit::Torque).at_least(0.0);
        /// How hard its spring pulls towards `restAngle`.
        inout stiffness: f32 => unit(Unit::AngularStiffness).at_least(0.0);
        /// How hard it resists speed.
        inout damping: f32 => unit(Unit::AngularDamping).at_least(0.0);
        /// Where its spring is slack.
        inout restAngle: f32 => unit(Unit::Angle);
        /// The share of its speed that a stop gives back.
        inout stopBounce: f32 => range(0.0, 1.0);
        /// How fast ODE pushes it back from past a stop.
        inout stopErrorCorrection: f32 = 0.8 => no_effect(ODE_TUNING);
        /// How far it has turned since it was set, from −π to π.
        output angle: f32 => unit(Unit::Angle).principal();
        /// How fast it turns.
        output angleRate: f32 => unit(Unit::AngularSpeed);
        /// The torque that the motor uses.
        output motorTorque: f32 => unit(Unit::Torque);
        /// The power that the motor gives. It is negative while the motor brakes.
        output motorPower: f32 => unit(Unit::Power);
        /// Where the first body now carries the anchor, in that body's coordinates as they were when
        /// the joint took hold. With no such body, in the joint's parent's.
        output body1AnchorPoint: Vector3<f32> => unit(Unit::Length);
        /// The same for the second body.
        output body2AnchorPoint: Vector3<f32> => unit(Unit::Length);
    }
    collide: false, force: breakForce, torque: breakTorque,
    {
        seat: |reader, node, _| Seat {
            points: Some([reader.get(node, Hinge::anchorPoint); 2]),
            axes: Some([direction(reader, node, Hinge::axis); 2]),
            ..Seat::default()
        },
        define,
        report,
    }
    .with(Movable(Hinge::anchorPoint))
    .checked_by(|io| {
        let spring = || doubt_spring(io, Hinge::restAngle, Hinge::stiffness);
        DRIVE.doubt(io).or_else(|| doubt_angle_stops(io, STOPS)).or_else(spring)
    })
}

type Hinge = SingleAxisHingeJoint;

const STOPS: [Field<f32>; 2] = [Hinge::minAngle, Hinge::maxAngle];
const DRIVE: Drive = Drive {
    mode: Hinge::motorMode,
    speed: Hinge::desiredAngularVelocity,
    target: Hinge::desiredAngle,
    most: Hinge::maxTorque,
    turns: true,
};

fn define(reader: &mut Reader<'_>, node: NodeId, site: &Site<'_>) -> (JointDef, Duties) {
    let mut turn = Axis::new(angle_stops(reader, node, STOPS), DRIVE.read(reader, node));
    let mut get = |field: Field<f32>| reader.get(node, field);
    turn.spring = spring(
        get(Hinge::restAngle),
        get(Hinge::stiffness),
        get(Hinge::damping),
    );
    turn.friction = get(Hinge::friction);
    turn.bounce = get(Hinge::stopBounce);
    let mut duties = Duties::default();
    duties.effort.torque.x = get(Hinge::torque);
    (JointDef::hinge(site.bodies, site.frames, turn), duties)
}

fn report(out: &mut Sources<'_>, node: NodeId, state: &JointState) {
    let (rate, torque) = (state.now.spin.x, state.reading.angular[0].effort);
    out.set(node, Hinge::angle, state.now.twist(&Vector3::x()));
    out.set(node, Hinge::angleRate, rate);
    out.set(node, Hinge::motorTorque, torque);
    out.set(node, Hinge::motorPower, torque * rate);
    out.set(node, Hinge::body1AnchorPoint, state.anchors[0]);
    out.set(node, Hinge::body2AnchorPoint, state.anchors[1]);
}
