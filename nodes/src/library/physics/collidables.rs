//! The parts of a body that collide, when those are not what it looks like.

use fieldroute_core::{List, NodeId, Role, Rotation, Unit, node};
use nalgebra::Vector3;

use super::reasons::NOT_DRAWN;
use crate::facets::{Collidable, Frame, Grouping, Movable, Pose};
use crate::library::bounded::bounded_node;
use crate::roles::{COLLIDABLE, COLLISION_SPACE, CONTACT_MATERIAL, SHAPE};

macro_rules! collidable_node {
    ($(#[doc = $help:expr])* $node:ident, $(#[doc = $part_help:expr])* $part:ident: $role:expr) => {
        bounded_node! {
            $(#[doc = $help])*
            pub struct $node {
                $(#[doc = $part_help])*
                inout $part: Option<NodeId> => accepts(&[$role]).principal();
                /// Its offset within its body or, with no body, within its world.
                inout translation: Vector3<f32> => unit(Unit::Length).continuous();
                /// How it is turned there.
                inout rotation: Rotation => continuous();
                /// Whether it collides. It counts towards its body's mass either way.
                inout enabled: bool = true;
                /// Its friction and bounce, in place of its body's.
                inout contactMaterial: Option<NodeId> => accepts(&[CONTACT_MATERIAL]);
                /// The layers that it is in, in place of its body's.
                inout layers: List<i32> => range(1.0, 32.0);
            }
            category("Physics")
                .placed_as(COLLIDABLE)
                .role(Role::CHILD)
                .with(Collidable {
                    pose: $node::POSE,
                    enabled: $node::enabled,
                    material: $node::contactMaterial,
                    layers: $node::layers,
                })
                .with(Movable($node::translation))
                .with(Grouping::new(
                    const { &[$node::$part.index()] },
                    Frame::Local(|graph, node| $node::POSE.matrix(graph, node)),
                    $node::visible,
                ))
        }

        impl $node {
            const POSE: Pose = Pose { position: Self::translation, orientation: Self::rotation };
        }
    };
}

collidable_node! {
    /// Makes a Shape collide. Put it in a body's `geometry`; put it in the scene too to draw it.
    CollidableShape,
    /// The Shape whose geometry collides.
    shape: SHAPE
}

collidable_node! {
    /// Moves and turns another collidable.
    CollidableOffset,
    /// The collidable that it places.
    collidable: COLLIDABLE
}

node! {
    /// A group of collidables in a CollisionCollection, which can be switched off together.
    pub struct CollisionSpace {
        /// Its collidables, and other spaces.
        inout collidables: List<NodeId> => accepts(&[COLLIDABLE, COLLISION_SPACE]).principal();
        /// Whether they collide.
        inout enabled: bool = true => principal();
        /// Whether contacts are found from the geometry, and not from bounds around it.
        inout useGeometry: bool => no_effect("contacts are always found from the geometry");
        /// Whether an X3D browser draws it.
        inout visible: bool = true => no_effect(NOT_DRAWN);
        /// The centre of a bounding box, as a hint to X3D browsers.
        init bboxCenter: Vector3<f32> => unit(Unit::Length);
        /// The size of that box, or −1 for none.
        init bboxSize: Vector3<f32> = [-1.0; 3];
        /// Whether to draw that box.
        inout bboxDisplay: bool => no_effect(NOT_DRAWN);
    }
    category("Physics").placed_as(COLLISION_SPACE).role(Role::CHILD).with(CollisionSpace)
}

node! {
    /// The friction and bounce of a surface, for any number of bodies and collidables to share. Their
    /// world says how the two sides of a contact combine.
    pub struct ContactMaterial {
        /// The coefficient of friction while it slides.
        inout friction: f32 = 0.5 => at_least(0.0);
        /// The coefficient that holds it until it slides, or −1 for the same.
        inout staticFriction: f32 = -1.0 => at_least(-1.0);
        /// The torque that brakes its rolling for each newton of load.
        inout rollingFriction: f32 => unit(Unit::Length).at_least(0.0);
        /// The share of its speed that an impact gives back.
        inout bounce: f32 => range(0.0, 1.0);
    }
    category("Physics").placed_as(CONTACT_MATERIAL).with(ContactMaterial)
}
