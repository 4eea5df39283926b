//! What a part is like to touch: its friction, its bounce and its layers.

use fieldroute_core::{Field, List, NodeId};
use fieldroute_physics::{Collider, Layers};

use crate::library::{ContactMaterial, RigidBody};
use crate::reader::Reader;
use crate::substances::Substance;

const LAYER_COUNT: usize = 32;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Surface {
    pub friction: f32,
    static_friction: Option<f32>,
    /// m.
    rolling_friction: f32,
    pub bounce: f32,
}

impl Default for Surface {
    fn default() -> Self {
        Self {
            friction: 0.5,
            static_friction: None,
            rolling_friction: 0.0,
            bounce: 0.0,
        }
    }
}

impl Surface {
    pub fn of(reader: &mut Reader<'_>, material: NodeId) -> Self {
        Self {
            friction: reader.get(material, ContactMaterial::friction),
            static_friction: given(reader, material, ContactMaterial::staticFriction),
            rolling_friction: reader.get(material, ContactMaterial::rollingFriction),
            bounce: reader.get(material, ContactMaterial::bounce),
        }
    }

    pub fn of_substance(substance: &Substance) -> Self {
        Self {
            friction: substance.friction,
            static_friction: Some(substance.static_friction),
            rolling_friction: 0.0,
            bounce: substance.bounce,
        }
    }

    /// A body's own fields, then its contact material's, then `otherwise`.
    pub fn of_body(reader: &mut Reader<'_>, body: NodeId, otherwise: Self) -> Self {
        let material = material(reader, body, RigidBody::contactMaterial);
        let mut base = material.map_or(otherwise, |it| Self::of(reader, it));
        if material.is_none() && given(reader, body, RigidBody::friction).is_some() {
            // A substance's would hold a body that was made slippery.
            base.static_friction = None;
        }
        let mut own = |field| given(reader, body, field);
        Self {
            friction: own(RigidBody::friction).unwrap_or(base.friction),
            static_friction: own(RigidBody::staticFriction).or(base.static_friction),
            rolling_friction: own(RigidBody::rollingFriction).unwrap_or(base.rolling_friction),
            bounce: own(RigidBody::bounce).unwrap_or(base.bounce),
        }
    }

    pub fn coat(self, collider: &mut Collider, has_friction: bool) {
        collider.restitution = self.bounce;
        collider.friction = 0.0;
        if has_friction {
            collider.friction = self.friction;
            collider.static_friction = self.static_friction;
            collider.rolling_friction = self.rolling_friction;
        }
    }
}

fn given(reader: &mut Reader<'_>, node: NodeId, field: Field<f32>) -> Option<f32> {
    Some(reader.get(node, field)).filter(|it| *it >= 0.0)
}

pub(super) fn material(
    reader: &mut Reader<'_>,
    node: NodeId,
    field: Field<Option<NodeId>>,
) -> Option<NodeId> {
    reader.part_of_type::<ContactMaterial>(node, field)
}

/// The layers that a field lists, a bit each, if it lists any.
pub(super) fn layers(
    reader: &mut Reader<'_>,
    node: NodeId,
    field: Field<List<i32>>,
) -> Option<u32> {
    let listed = reader.get(node, field);
    let bits = listed
        .iter()
        .filter_map(|&it| place_of(it))
        .map(|it| 1 << it);
    bits.reduce(|all, it| all | it)
}

/// Layers are numbered from 1.
fn place_of(layer: i32) -> Option<usize> {
    let place = usize::try_from(layer).ok()?.checked_sub(1)?;
    (place < LAYER_COUNT).then_some(place)
}

/// For each layer, those that it meets.
#[derive(Clone, PartialEq)]
pub(super) struct LayerPairs([u32; LAYER_COUNT]);

impl Default for LayerPairs {
    fn default() -> Self {
        Self(std::array::from_fn(|place| 1 << place))
    }
}

impl LayerPairs {
    /// What a part that names no layer has, in a world that names no pair.
    pub const PLAIN: Layers = Layers {
        member: 1,
        meets: 1,
    };

    pub fn new(meeting: &[i32], passing: &[i32]) -> Self {
        let Self(mut rows) = Self::default();
        for (list, meets) in [(meeting, true), (passing, false)] {
            let pairs = list.chunks_exact(2);
            for (a, b) in pairs.filter_map(|it| place_of(it[0]).zip(place_of(it[1]))) {
                for (row, column) in [(a, b), (b, a)] {
                    rows[row] = (rows[row] & !(1 << column)) | (u32::from(meets) << column);
                }
            }
        }
        Self(rows)
    }

    pub fn for_member(&self, layers: Option<u32>) -> Layers {
        let member = layers.unwrap_or(Self::PLAIN.member);
        let rows = (self.0.iter().enumerate()).filter(|(place, _)| member & (1 << place) != 0);
        let meets = rows.fold(0, |all, (_, row)| all | row);
        Layers { member, meets }
    }
}
