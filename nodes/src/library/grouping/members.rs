//! The fields that X3D gives every grouping node.

/// Like `bounded_node!`, and adds `children`, `addChildren` and `removeChildren`. The type's
/// `grouping` makes the facet that places them.
macro_rules! grouping_node {
    ($(#[doc = $help:expr])* pub struct $node:ident { $($fields:tt)* } $($methods:tt)+) => {
        $crate::library::bounded::bounded_node! {
            $(#[doc = $help])*
            pub struct $node {
                /// The nodes that it holds.
                inout children: fieldroute_core::List<fieldroute_core::NodeId>
                    => accepts(&[fieldroute_core::Role::CHILD]).principal();
                $($fields)*
                /// Appends these to its children, but for those that are there already.
                input addChildren: fieldroute_core::List<fieldroute_core::NodeId>;
                /// Takes these out of its children.
                input removeChildren: fieldroute_core::List<fieldroute_core::NodeId>;
            }
            $($methods)+.placed_as(fieldroute_core::Role::CHILD).with($crate::facets::Members {
                children: $node::children,
                add: $node::addChildren,
                remove: $node::removeChildren,
            })
        }

        impl $node {
            const fn grouping(frame: $crate::facets::Frame) -> $crate::facets::Grouping {
                $crate::facets::Grouping::new(const { &[$node::children.index()] }, frame, $node::visible)
            }
        }
    };
}

/// Like `grouping_node!`, and adds a Transform's fields and placing.
macro_rules! transform_node {
    ($(#[doc = $help:expr])* pub struct $node:ident { $($fields:tt)* } $($methods:tt)+) => {
        $crate::library::grouping::members::grouping_node! {
            $(#[doc = $help])*
            pub struct $node {
                /// How far it moves them.
                inout translation: nalgebra::Vector3<f32> => unit(fieldroute_core::Unit::Length).principal();
                /// How it turns them.
                inout rotation: fieldroute_core::Rotation => principal();
                /// How it stretches them. A negative factor mirrors.
                inout scale: nalgebra::Vector3<f32> = [1.0; 3];
                /// The point that it turns and scales about.
                inout center: nalgebra::Vector3<f32> => unit(fieldroute_core::Unit::Length);
                /// Turns the axes that it scales along.
                inout scaleOrientation: fieldroute_core::Rotation;
                $($fields)*
            }
            $($methods)+.with($crate::facets::Movable($node::translation)).with($node::grouping(
                $crate::facets::Frame::Local(|graph, node| {
                    $crate::library::grouping::members::read_transform(
                        graph,
                        node,
                        [$node::translation, $node::scale, $node::center],
                        [$node::rotation, $node::scaleOrientation],
                    )
                }),
            ))
        }
    };
}

pub(super) use {grouping_node, transform_node};

use fieldroute_core::{Field, FieldValue, Graph, NodeId, Rotation, Value};
use nalgebra::{Matrix3, Matrix4, Vector3};

/// The matrix of a node with these fields, in the order of `transform_matrix`.
#[inline(always)]
pub(crate) fn read_transform(
    graph: &mut Graph,
    node: NodeId,
    [translation, scale, center]: [Field<Vector3<f32>>; 3],
    [rotation, axes]: [Field<Rotation>; 2],
) -> Matrix4<f32> {
    #[inline(always)]
    fn get<T: FieldValue>(values: &[Value], field: Field<T>) -> T {
        (values.get(field.index()).and_then(T::within).cloned()).unwrap_or_default()
    }
    let wanted = [
        translation.index(),
        scale.index(),
        center.index(),
        rotation.index(),
        axes.index(),
    ];
    let values = graph.values(node, wanted);
    transform_matrix(
        [
            get(values, translation),
            get(values, scale),
            get(values, center),
        ],
        [get(values, rotation), get(values, axes)],
    )
}

/// T · C · R · SR · S · SR⁻¹ · C⁻¹, as X3D defines it.
#[inline(always)]
pub(crate) fn transform_matrix(
    [translation, scale, center]: [Vector3<f32>; 3],
    [rotation, scale_orientation]: [Rotation; 2],
) -> Matrix4<f32> {
    if rotation.angle == 0.0 && scale == Vector3::repeat(1.0) {
        let mut matrix = Matrix4::identity();
        matrix.data.0[3] = [translation.x, translation.y, translation.z, 1.0];
        return matrix;
    }
    let matrix = |turn: Rotation| match turn.angle {
        0.0 => Matrix3::identity(),
        _ => turn.quaternion().to_rotation_matrix().into_inner(),
    };
    let mut linear = matrix(rotation);
    if scale != Vector3::repeat(1.0) {
        let axes = matrix(scale_orientation);
        linear *= axes * Matrix3::from_diagonal(&scale) * axes.transpose();
    }
    let offset = translation + (center - linear * center);
    let [x, y, z] = linear.data.0;
    let column = |[x, y, z]: [f32; 3], w| [x, y, z, w];
    [
        column(x, 0.0),
        column(y, 0.0),
        column(z, 0.0),
        column(offset.into(), 1.0),
    ]
    .into()
}
