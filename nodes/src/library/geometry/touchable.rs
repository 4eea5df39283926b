//! Gives every geometry the fields by which it tells of haptic devices.

use std::marker::PhantomData;

use fieldroute_core::{Declared, Field, List, NodeId, NodeType, Unit, node};
use nalgebra::Vector3;

use crate::facets::{Geometry, Touches};
use crate::roles::HAPTICS_OPTIONS;

node! {
    /// The fields.
    struct Added {
        /// How it is felt.
        inout options: List<NodeId> => accepts(&[HAPTICS_OPTIONS]);
        /// For each haptic device, whether it touches this.
        output isTouched: List<bool>;
        /// The force on each, along its own axes.
        output force: List<Vector3<f32>> => unit(Unit::Force);
        /// Where each last touched it, in its own coordinates.
        output contactPoint: List<Vector3<f32>> => unit(Unit::Length);
        /// Its normal there.
        output contactNormal: List<Vector3<f32>>;
    }
    category("")
}

/// `N`, with those fields if it is a geometry.
pub(in crate::library) struct Touchable<N>(PhantomData<N>);

impl<N: Declared> Declared for Touchable<N> {
    const NAME: &'static str = N::NAME;

    fn node_type() -> NodeType {
        let mut node_type = N::node_type();
        if node_type.facet::<Geometry>().is_none() {
            return node_type;
        }
        // Both end with `metadata`.
        node_type.fields.pop();
        let first = node_type.fields.len();
        node_type.fields.extend(Added::node_type().fields);
        node_type.with(Touches {
            options: shifted(Added::options, first),
            is_touched: shifted(Added::isTouched, first),
            force: shifted(Added::force, first),
            point: shifted(Added::contactPoint, first),
            normal: shifted(Added::contactNormal, first),
        })
    }
}

fn shifted<T>(field: Field<T>, by: usize) -> Field<T> {
    Field::new(field.index() + by, field.name())
}
