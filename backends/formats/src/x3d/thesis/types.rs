//! The dialect's node types, with the thesis's defaults. What can be routed after translation is
//! `inout`, though the thesis has only initial values.

use fieldroute_core::{List, NodeId, Registry, Role, Rotation, Text, Time, Unit, node};
use nalgebra::Vector3;

// The node library's roles, which go by their words.
const GEOMETRY: Role = Role("a geometry");
const APPEARANCE: Role = Role("an Appearance");
pub(super) const BODY: Role = Role("a RigidBody");

const MODULE: Role = Role("a PSRigidBodyModule");
const SOLVER: Role = Role("a PSSolver");
const ELEMENT: Role = Role("a PSElement");
const MATERIAL: Role = Role("a PSMaterial");

const KINDS: &[&str] = &["Linear", "Angular"];

macro_rules! dialect {
    ($($node:ident)*) => {
        pub(super) const NAMES: &[&str] = &[$(stringify!($node)),*];

        pub(super) fn added_to(registry: &Registry) -> Registry {
            let mut registry = registry.clone();
            $(registry.register::<$node>();)*
            registry
        }
    };
}

dialect! {
    PhysicSimulator PSRigidBodyModule PSSolver PSRigidBody PSProbe PSElement PSMaterial
    PSConstraint PSJoint PSLimit PSMotor PSSpringDamper
}

/// The dialect's type that `name` is, in any letter case.
pub(in crate::x3d) fn spelling(name: &str) -> Option<&'static str> {
    (NAMES.iter().copied()).find(|it| it.eq_ignore_ascii_case(name))
}

/// Whether an attribute may be given many times, to make one list.
pub(in crate::x3d) fn is_repeatable(attribute: &str) -> bool {
    ["enableInteractionLayer", "disableInteractionLayer"].contains(&attribute)
}

node! {
    /// The world.
    pub(super) struct PhysicSimulator {
        inout gravity: Vector3<f32> = [0.0, -10.0, 0.0] => unit(Unit::Acceleration);
        inout enableInteractionLayer: List<i32> => range(1.0, 32.0);
        inout disableInteractionLayer: List<i32> => range(1.0, 32.0);
        init rigidBodyModule: Option<NodeId> => accepts(&[MODULE]);
        init solver: Option<NodeId> => accepts(&[SOLVER]);
        inout bodies: List<NodeId> => accepts(&[BODY]);
    }
    role(Role::CHILD)
}

node! {
    /// A world's damping and sleep.
    pub(super) struct PSRigidBodyModule {
        init collisionEpsilon: f32 = 0.02 => unit(Unit::Length).at_least(0.0);
        inout linearDamping: f32 = 0.1 => range(0.0, 1.0);
        inout angularDamping: f32 = 0.1 => range(0.0, 1.0);
        inout deactivationThreshold: f32 = 0.05 => at_least(0.0);
        init deactivationTimer: Time = 0.5 => at_least(0.0);
    }
    role(MODULE)
}

node! {
    /// A world's solver.
    pub(super) struct PSSolver {
        init frictionModel: Text = "Fast" => choices(&["None", "Fast", "Simple", "Complex"]);
        inout constraintTolerance: f32 = 0.01 => unit(Unit::Speed).at_least(0.0);
        init errorReduction: f32 = 20.0;
        inout maxIterations: i32 = 20 => range(1.0, 1000.0);
    }
    role(SOLVER)
}

/// Like `node!`, and adds a Transform's fields.
macro_rules! transform_node {
    ($(#[doc = $help:expr])* $node:ident { $($fields:tt)* } $($methods:tt)+) => {
        node! {
            $(#[doc = $help])*
            pub(super) struct $node {
                inout translation: Vector3<f32> => unit(Unit::Length);
                inout rotation: Rotation;
                init center: Vector3<f32> => unit(Unit::Length);
                init scale: Vector3<f32> = [1.0; 3];
                init scaleOrientation: Rotation;
                init bboxCenter: Vector3<f32> => unit(Unit::Length);
                init bboxSize: Vector3<f32> = [-1.0; 3];
                init material: Option<NodeId> => accepts(&[MATERIAL]);
                inout appearance: Option<NodeId> => accepts(&[APPEARANCE]);
                $($fields)*
            }
            $($methods)+
        }
    };
}

transform_node! {
    /// A body of one or more elements.
    PSRigidBody {
        inout mass: f32 => unit(Unit::Mass).at_least(0.0);
        init inertiaTensor: f32;
        init elements: List<NodeId> => accepts(&[ELEMENT]);
        init children: List<NodeId> => accepts(&[Role::CHILD]);
    }
    role(Role::CHILD).role(BODY)
}

transform_node! {
    /// A body that a haptic device holds. The thesis gives its coupling no defaults.
    PSProbe {
        inout mass: f32 => unit(Unit::Mass).at_least(0.0);
        init inertiaTensor: f32 = -1.0;
        init elements: List<NodeId> => accepts(&[ELEMENT]);
        init children: List<NodeId> => accepts(&[Role::CHILD]);
        inout linearK: f32 = -1.0 => unit(Unit::Stiffness).at_least(-1.0);
        inout linearD: f32 = -1.0 => unit(Unit::Damping).at_least(-1.0);
        inout angularK: f32 = -1.0 => unit(Unit::AngularStiffness).at_least(-1.0);
        inout angularD: f32 = -1.0 => unit(Unit::AngularDamping).at_least(-1.0);
        inout springScaleConst: f32 = 1.0 => above(0.0);
        inout force: Vector3<f32> => unit(Unit::Force);
    }
    role(Role::CHILD).role(BODY)
}

transform_node! {
    /// One solid part of a body.
    PSElement {
        inout layer: List<i32> => range(1.0, 32.0);
        inout geometry: Option<NodeId> => accepts(&[GEOMETRY]);
        init hapticGeometry: Option<NodeId> => accepts(&[GEOMETRY]);
    }
    role(ELEMENT)
}

node! {
    /// A surface. The thesis gives it no defaults.
    pub(super) struct PSMaterial {
        inout nominalStaticFriction: f32 = 0.5 => at_least(0.0);
        inout nominalDynamicFriction: f32 = 0.5 => at_least(0.0);
        inout nominalRestitution: f32 => range(0.0, 1.0);
    }
    role(MATERIAL)
}

node! {
    /// A group of constraints.
    pub(super) struct PSConstraint {
        inout children: List<NodeId> => accepts(&[Role::CHILD]);
    }
    role(Role::CHILD)
}

/// Like `node!`, and adds what all constraints have. What a field with no unit measures depends on
/// `type`.
macro_rules! constraint_node {
    ($(#[doc = $help:expr])* $node:ident: $kind:literal of $kinds:expr; $($fields:tt)*) => {
        node! {
            $(#[doc = $help])*
            pub(super) struct $node {
                init body1: Text;
                init body2: Text;
                init blockInteraction: bool;
                init kind: Text = $kind => choices($kinds);
                $($fields)*
            }
            role(Role::CHILD).with_type_field()
        }
    };
}

/// `type` is a keyword, so `node!` declares that field as `kind`.
trait TypeField {
    fn with_type_field(self) -> Self;
}

impl TypeField for fieldroute_core::NodeType {
    fn with_type_field(mut self) -> Self {
        for field in self.fields.iter_mut().filter(|it| &*it.name == "kind") {
            field.name = "type".into();
        }
        self
    }
}

constraint_node! {
    /// A joint.
    PSJoint: "Ball" of &["Ball", "Hinge", "Fixed", "FixedOrientation", "Sliding", "Prismatic"];
    inout point: Vector3<f32> => unit(Unit::Length);
    inout direction: Vector3<f32> = [0.0, 1.0, 0.0];
    inout breakThreshold: f32 => at_least(0.0);
    inout linearBreakThreshold: f32 => unit(Unit::Force).at_least(0.0);
    inout angularBreakThreshold: f32 => unit(Unit::Torque).at_least(0.0);
}

constraint_node! {
    /// The most that two points or directions may part.
    PSLimit: "Linear" of KINDS;
    inout point1: Vector3<f32> => unit(Unit::Length);
    inout point2: Vector3<f32> => unit(Unit::Length);
    inout direction1: Vector3<f32> = [0.0, 1.0, 0.0];
    inout direction2: Vector3<f32> = [0.0, 1.0, 0.0];
    inout limit: f32 => at_least(0.0);
    inout breakThreshold: f32 => at_least(0.0);
}

constraint_node! {
    /// Holds a speed along or about a direction.
    PSMotor: "Linear" of KINDS;
    inout direction: Vector3<f32> = [0.0, 1.0, 0.0];
    inout velocity: f32;
    inout maxForce: f32 => at_least(0.0);
}

constraint_node! {
    /// A spring and a damper between two points or directions.
    PSSpringDamper: "Linear" of KINDS;
    inout point1: Vector3<f32> => unit(Unit::Length);
    inout point2: Vector3<f32> => unit(Unit::Length);
    inout direction1: Vector3<f32> = [0.0, 1.0, 0.0];
    inout direction2: Vector3<f32> = [0.0, 1.0, 0.0];
    inout k: f32 => at_least(0.0);
    inout d: f32 => at_least(0.0);
    inout restLength: f32 => at_least(0.0);
    inout breakLength: f32 => unit(Unit::Length).at_least(0.0);
    inout breakAngle: f32 => unit(Unit::Angle).at_least(0.0);
    init mode: Text = "Safe" => choices(&["Safe", "Fast"]);
}
