//! The slider.

use fieldroute_core::{Field, NodeId, Sources, Text, Unit};
use fieldroute_physics::{Axis, JointDef};
use nalgebra::Vector3;

use super::axis::{Drive, MOTOR_MODES, direction, doubt_spring, spring, travel_stops};
use super::declare::joint_node;
use crate::facets::{Duties, JointState, Seat, Site};
use crate::library::physics::reasons::ODE_TUNING;
use crate::reader::Reader;

joint_node! {
    /// Lets two bodies slide along one line without turning, with stops, a motor and a spring.
    pub struct SliderJoint {
        /// The direction of the line, in the joint's parent's coordinates, as the bodies stand when it
        /// is set.
        inout axis: Vector3<f32> = [0.0, 1.0, 0.0] => principal();
        /// The lower stop. The stops are off while it is above the upper one.
        inout minSeparation: f32 => unit(Unit::Length);
        /// The upper stop.
        inout maxSeparation: f32 = -1.0 => unit(Unit::Length);
        /// The speed that the motor tries to hold. At 0, the motor is a brake. In POSITION mode it
        /// is the fastest that the motor goes, or 0 for no limit.
        inout desiredVelocity: f32 => unit(Unit::Speed).principal();
        /// The most that the motor may use. At 0, there is no motor.
        inout maxForce: f32 => unit(Unit::Force).at_least(0.0).principal();
        /// Whether the motor holds a speed, or goes to `desiredSeparation`.
        inout motorMode: Text = "SPEED" => choices(MOTOR_MODES);
        /// The separation that the motor goes to and holds, in POSITION mode.
        inout desiredSeparation: f32 => unit(Unit::Length);
        /// A lasting force between the bodies, along the line.
        inout sliderForce: f32 => unit(Unit::Force);
        /// The force that it takes to move it, however slowly.
        inout friction: f32 => unit(Unit::Force).at_least(0.0);
        /// How hard its spring pulls towards `restSeparation`.
        inout stiffness: f32 => unit(Unit::Stiffness).at_least(0.0);
        /// How hard it resists speed.
        inout damping: f32 => unit(Unit::Damping).at_least(0.0);
        /// Where its spring is slack.
        inout restSeparation: f32 => unit(Unit::Length);
        /// The share of its speed that a stop gives back.
        inout stopBounce: f32 => range(0.0, 1.0);
        /// How fast ODE pushes it back from past a stop.
        inout stopErrorCorrection: f32 = 1.0 => no_effect(ODE_TUNING);
        /// How far it has slid since it was set.
        output separation: f32 => unit(Unit::Length).principal();
        /// How fast it slides.
        output separationRate: f32 => unit(Unit::Speed);
        /// The force that the motor uses.
        output motorForce: f32 => unit(Unit::Force);
        /// The power that the motor gives. It is negative while the motor brakes.
        output motorPower: f32 => unit(Unit::Power);
    }
    collide: false, force: breakForce, torque: breakTorque,
    {
        seat: |reader, node, _| Seat {
            axes: Some([direction(reader, node, Slider::axis); 2]),
            slides: true,
            ..Seat::default()
        },
        define,
        report,
    }
    .checked_by(|io| {
        let [min, max] = STOPS.map(|it| io.get(it));
        let is_reversed = min > max && (min, max) != (0.0, -1.0);
        let reversed = "its stops are off, as `minSeparation` is above `maxSeparation`";
        let spring = || doubt_spring(io, Slider::restSeparation, Slider::stiffness);
DRIVE.doubt(io).or_else(|| is_reversed.then(|| reversed.into())).or_else(spring)
    })
}

type Slider = SliderJoint;

const STOPS: [Field<f32>; 2] = [Slider::minSeparation, Slider::maxSeparation];
const DRIVE: Drive = Drive {
    mode: Slider::motorMode,
    speed: Slider::desiredVelocity,
    target: Slider::desiredSeparation,
    most: Slider::maxForce,
    turns: false,
};

fn define(reader: &mut Reader<'_>, node: NodeId, site: &Site<'_>) -> (JointDef, Duties) {
    let mut slide = Axis::new(travel_stops(reader, node, STOPS), DRIVE.read(reader, node));
    let mut get = |field: Field<f32>| reader.get(node, field);
    slide.spring = spring(
        get(Slider::restSeparation),
        get(Slider::stiffness),
        get(Slider::damping),
    );
    slide.friction = get(Slider::friction);
    slide.bounce = get(Slider::stopBounce);
    let mut duties = Duties::default();
    duties.effort.force = get(Slider::sliderForce);
    (JointDef::slider(site.bodies, site.frames, slide), duties)
}

fn report(out: &mut Sources<'_>, node: NodeId, state: &JointState) {
    let (rate, force) = (state.now.velocity.x, state.reading.linear[0].effort);
    out.set(node, Slider::separation, state.now.pose.translation.x);
    out.set(node, Slider::separationRate, rate);
    out.set(node, Slider::motorForce, force);
    out.set(node, Slider::motorPower, force * rate);
}
