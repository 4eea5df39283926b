//! The body that a device holds.

use fieldroute_core::{NodeId, Text, Unit};

use crate::library::RigidBody;
use crate::library::derived::derived_node;

derived_node! {
    /// A RigidBody that a haptic device holds by its origin, through a spring and a damper. It pushes
    /// bodies, and the hand feels them. Without a device it stays where it is, and touches nothing.
    pub struct HapticTool extends RigidBody after bboxDisplay {
        /// The device that holds it, counted from 0.
        inout deviceIndex: i32 => at_least(0.0);
        /// Of the spring, or −1 for half of what the device holds.
        inout linearStiffness: f32 = -1.0 => unit(Unit::Stiffness).at_least(-1.0).principal();
        /// Of the damper, or −1 to suit its mass.
        inout linearDamping: f32 = -1.0 => unit(Unit::Damping).at_least(-1.0);
        /// Against turning, or −1 to be as stiff at its rim as at its origin.
        inout angularStiffness: f32 = -1.0 => unit(Unit::AngularStiffness).at_least(-1.0);
        /// The same for the damper.
        inout angularDamping: f32 = -1.0 => unit(Unit::AngularDamping).at_least(-1.0);
        /// The hand gets the coupling's force and torque divided by this, and so can move heavy things.
        inout forceDivisor: f32 = 1.0 => above(0.0);
        /// While this button is down, it holds the first body that it touches.
        inout grabButton: Text = "MAIN" => choices(&["MAIN", "SECONDARY", "NONE"]);
        /// How near a body must be to be grabbed.
        inout grabDistance: f32 = 0.002 => unit(Unit::Length).at_least(0.0);
        /// How it holds one. AUTO is by a pivot if the body has joints and the device cannot turn.
        inout grip: Text = "AUTO" => choices(&["AUTO", "RIGID", "PIVOT"]);
        /// Whether it presses on anything.
        output isTouching: bool => principal();
        /// Whether it holds a body.
        output isHolding: bool;
        /// The body that it holds.
        output heldBody: Option<NodeId>;
    }
    |mut node_type| {
        let fields = &mut node_type.fields;
        fields[RigidBody::useGlobalGravity.index()].default = false.into();
        fields[RigidBody::position.index()].help = "Where its origin is, in its parent's coordinates. A device overrules what is written.".into();
        fields[RigidBody::fixed.index()].is_principal = false;
        node_type.category("Haptics").with(HapticTool)
    }
}
