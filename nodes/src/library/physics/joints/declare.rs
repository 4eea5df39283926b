//! What every joint's declaration has.

/// Like `node!`, and adds what all joints have. After the fields come the default of
/// `bodiesCollide`, the loads that it can carry or why it has none, and the `Joint` facet's functions in braces.
macro_rules! joint_node {
    (
        $(#[doc = $help:expr])* pub struct $node:ident { $($fields:tt)* }
        collide: $collide:literal, $(force: $break_force:ident,)? $(torque: $break_torque:ident,)? $(unbreakable: $why:literal,)?
        { $($facet:tt)* } $($methods:tt)*
    ) => {
        fieldroute_core::node! {
            $(#[doc = $help])*
            pub struct $node {
                /// The first body. With only one body, the joint holds that to the world.
                inout body1: Option<fieldroute_core::NodeId> => accepts(&[$crate::roles::BODY]).principal();
                /// The second body, whose motion against the first the joint measures and drives.
                inout body2: Option<fieldroute_core::NodeId> => accepts(&[$crate::roles::BODY]).principal();
                $($fields)*
                /// Whether it holds. Enabled again, it is whole, and takes hold where the bodies then are.
                inout enabled: bool = true;
                /// Whether its two bodies still collide with each other. They do if all their joints say so.
                inout bodiesCollide: bool = $collide;
                $(
                    /// It breaks when `load` passes this. At 0, it never does.
                    inout $break_force: f32 => unit(Unit::Force).at_least(0.0);
                    /// The size of `reactionForce`.
                    output load: f32 => unit(Unit::Force);
                    /// The force that it puts on its second or only body, along its parent's axes.
                    output reactionForce: Vector3<f32> => unit(Unit::Force);
                )?
                $(
                    /// It breaks when `torqueLoad` passes this. At 0, it never does.
                    inout $break_torque: f32 => unit(Unit::Torque).at_least(0.0);
                    /// The size of `reactionTorque`.
                    output torqueLoad: f32 => unit(Unit::Torque);
                    /// The torque that it puts on its second or only body, about its anchor.
                    output reactionTorque: Vector3<f32> => unit(Unit::Torque);
                )?
                /// Sends true when it breaks, and false when it is mended.
                output broken: bool;
                /// True mends it, and it takes hold where the bodies then are.
                input set_mend: bool $(=> no_effect($why))?;
                /// The outputs that an X3D browser should compute. Here all of them always are.
                inout forceOutput: fieldroute_core::List<fieldroute_core::Text> = ["NONE"];
            }
            category("Physics")
                .placed_as(fieldroute_core::Role::CHILD)
                .role($crate::roles::JOINT)
                .with($crate::facets::Joint {
                    bodies: [$node::body1, $node::body2],
                    enabled: $node::enabled,
                    bodies_collide: $node::bodiesCollide,
                    mend: $node::set_mend,
                    broken: $node::broken,
                    loads: [
                        joint_node!(@load $node $($break_force load reactionForce)?),
                        joint_node!(@load $node $($break_torque torqueLoad reactionTorque)?),
                    ],
                    $($facet)*
                }) $($methods)*
        }
    };
    (@load $node:ident) => { None };
    (@load $node:ident $limit:ident $size:ident $vector:ident) => {
        Some($crate::facets::Load {
            limit: $node::$limit,
            size: $node::$size,
            vector: $node::$vector,
        })
    };
}

pub(super) use joint_node;
