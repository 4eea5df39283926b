//! The rigid body.

use fieldroute_core::{Field, List, NodeId, Role, Rotation, Text, Time, Unit};
use nalgebra::{Matrix3, Vector3};

use super::reasons::ODE_TUNING;
use crate::facets::{Frame, Grouping, Movable, Pose};
use crate::library::COLLIDERS;
use crate::library::bounded::bounded_node;
use crate::roles::{BODY, COLLIDABLE, CONTACT_MATERIAL, GEOMETRY};
use crate::substances;

bounded_node! {
    /// A solid that physics moves. Give it Shapes as children: it carries them, and collides as they
    /// look.
    pub struct RigidBody {
        /// What collides in place of the children. It is not drawn.
        inout geometry: List<NodeId> => accepts(&[COLLIDABLE]);
        /// What it carries and is drawn by.
        inout children: List<NodeId> => accepts(&[Role::CHILD]).principal();
        /// Where its origin is, in its parent's coordinates. Writing it moves the body there.
        inout position: Vector3<f32> => unit(Unit::Length).principal().continuous();
        /// How it is turned.
        inout orientation: Rotation => principal().continuous();
        /// The velocity of its centre of mass.
        inout linearVelocity: Vector3<f32> => unit(Unit::Speed);
        /// Its spin.
        inout angularVelocity: Vector3<f32> => unit(Unit::AngularSpeed);
        /// Whether forces leave it unmoved. Moved tick after tick by routes, it pushes what it meets.
        inout fixed: bool => principal();
        /// Whether keyframes that are routed to its pose lead it, as if it were fixed. Key it to false to hand
        /// the body to physics, with the velocity that it has.
        inout followsKeys: bool = true;
        /// Whether it takes part in the simulation at all.
        inout enabled: bool = true;
        /// What its meshes collide as. AUTO takes the simplest that is true to them: a fitted PRIMITIVE, their
        /// convex HULL, or CONCAVE, which keeps holes and teeth.
        inout collider: Text = "AUTO" => choices(COLLIDERS);
        /// How far a collider may stand out from its mesh, or 0 for 0.5% of that mesh's width.
        inout colliderTolerance: f32 => unit(Unit::Length).at_least(0.0);
        /// Its mass, or 0 to take it from `density` and its volume.
        inout mass: f32 => unit(Unit::Mass).at_least(0.0).principal();
        /// What it is made of, which gives its density, friction and bounce. AUTO infers that for each Shape
        /// from its material's name or look.
        inout substance: Text = "NONE" => choices(substances::CHOICES);
        /// Used when `mass` is 0. 0 takes its substance's, or else water's 1000.
        inout density: f32 => unit(Unit::Density).at_least(0.0);
        /// Its coefficient of friction, or −1 for its material's or its world's.
        inout friction: f32 = -1.0 => at_least(-1.0);
        /// The coefficient that holds it until it slides, or −1 for its material's or `friction`.
        inout staticFriction: f32 = -1.0 => at_least(-1.0);
        /// The torque that brakes its rolling for each newton of load, or −1 for its material's.
        inout rollingFriction: f32 = -1.0 => unit(Unit::Length).at_least(-1.0);
        /// The share of its speed that an impact gives back, or −1 for its material's or its world's.
        inout bounce: f32 = -1.0 => range(-1.0, 1.0);
        /// The friction and bounce of its parts that have none of their own.
        inout contactMaterial: Option<NodeId> => accepts(&[CONTACT_MATERIAL]);
        /// The layers of its parts that name none. With none here either, they are in layer 1.
        inout layers: List<i32> => range(1.0, 32.0);
        /// A lasting force on its centre of mass, along its parent's axes.
        inout force: Vector3<f32> => unit(Unit::Force);
        /// A lasting torque, about its parent's axes.
        inout torque: Vector3<f32> => unit(Unit::Torque);
        /// More lasting forces.
        inout forces: List<Vector3<f32>> => unit(Unit::Force);
        /// More lasting torques.
        inout torques: List<Vector3<f32>> => unit(Unit::Torque);
        /// Strikes its centre of mass, along its parent's axes, N·s.
        input set_impulse: Vector3<f32>;
        /// Twists it at a stroke, about its parent's axes, N·m·s.
        input set_angularImpulse: Vector3<f32>;
        /// Takes hold of it, on a spring, by the point that is now here in its parent's coordinates.
        input set_grab: Vector3<f32> => unit(Unit::Length);
        /// Pulls the held point to here. A body that is not held is taken by its centre of mass.
        input set_pull: Vector3<f32> => unit(Unit::Length);
        /// True lets go of it.
        input set_release: bool;
        /// Whether gravity pulls it.
        inout useGlobalGravity: bool = true;
        /// Whether its centre of mass follows from its shape while `centerOfMass` is 0.
        inout autoCenterOfMass: bool = true;
        /// Its centre of mass, in its own coordinates.
        inout centerOfMass: Vector3<f32> => unit(Unit::Length);
        /// Its inertia tensor about the centre of mass, or all 0 to take it from its shape.
        inout inertia: Matrix3<f32> => unit(Unit::Inertia);
        /// Whether its inertia is infinite, so that nothing changes its spin.
        inout lockRotation: bool;
        /// A geometry at its origin from which to take volume and inertia, in place of its shape.
        inout massDensityModel: Option<NodeId> => accepts(&[GEOMETRY]);
        /// Whether the two damping factors apply.
        inout autoDamp: bool;
        /// The share of its speed that it loses each second.
        inout linearDampingFactor: f32 = 0.001 => range(0.0, 1.0);
        /// The share of its spin that it loses each second.
        inout angularDampingFactor: f32 = 0.001 => range(0.0, 1.0);
        /// Whether it sleeps while at rest, which saves time. A touch wakes it.
        inout autoDisable: bool = true;
        /// Slower than this counts as rest. 0 takes its world's, or a speed too small to see.
        inout disableLinearSpeed: f32 => unit(Unit::Speed).at_least(0.0);
        /// Less spin than this counts as rest. 0 takes its world's, or leaves it to the speed.
        inout disableAngularSpeed: f32 => unit(Unit::AngularSpeed).at_least(0.0);
        /// How long it must rest before it sleeps. 0 takes its world's, or half a second.
        inout disableTime: Time => unit(Unit::Time).at_least(0.0);
        /// Whether the `translation` and `rotation` of the nodes in `geometry` are the body's own
        /// pose, as in X_ITE, and not offsets within it.
        inout posesGeometry: bool;
        /// Whether ODE integrates its spin more exactly.
        inout useFiniteRotation: bool => no_effect(ODE_TUNING);
        /// The axis for that.
        inout finiteRotationAxis: Vector3<f32> = [0.0, 1.0, 0.0] => no_effect(ODE_TUNING);
        /// Whether it sleeps now.
        output isAsleep: bool;
        /// What its parts are taken to be made of.
        output computedSubstance: List<Text>;
        /// The mass that it is simulated with, or 0 while it is fixed.
        output computedMass: f32 => unit(Unit::Mass);
        /// The centre of that mass, in its own coordinates.
        output computedCenterOfMass: Vector3<f32> => unit(Unit::Length);
        /// The inertia tensor about that centre.
        output computedInertia: Matrix3<f32> => unit(Unit::Inertia);
    }
    category("Physics")
        .placed_as(Role::CHILD)
        .role(BODY)
        .with(RigidBody)
        .with(Movable(RigidBody::position))
        .with(Grouping::new(const { &[RigidBody::children.index()] }, Frame::Rigid(RigidBody::POSE), RigidBody::visible))
        .checked_by(|io| {
            let is_given = |field| io.get::<f32>(field) != 0.001;
            let is_idle = !io.get(Self::autoDamp)
                && (is_given(Self::linearDampingFactor) || is_given(Self::angularDampingFactor));
            let is_negative = |field: &Field<f32>| -1.0 < io.get(*field) && io.get(*field) < 0.0;
            let turn = io.get(Self::orientation);
            if is_idle {
                Some("its damping factors have no effect until `autoDamp` is true".into())
            } else if let Some(field) = [Self::friction, Self::staticFriction, Self::rollingFriction, Self::bounce]
                .into_iter()
                .find(is_negative)
            {
                Some(format!("its `{}` is below 0, so its world's is used", field.name()))
            } else if turn.angle != 0.0 && turn.axis == Vector3::zeros() {
                Some("its `orientation` turns nothing, as the axis has no length".into())
            } else {
                None
            }
        })
}

impl RigidBody {
    pub(crate) const POSE: Pose = Pose {
        position: Self::position,
        orientation: Self::orientation,
    };
}
