//! What a node's declaration tells the force loop's host.

use fieldroute_core::{Field, List, Name, NodeId};
use fieldroute_haptics::{Law, Surface};
use nalgebra::Vector3;

use crate::placement::Placement;
use crate::reader::Reader;

/// The type whose fields a type starts with.
pub struct Extends(pub Name);

/// Reads how a surface node feels.
#[derive(Clone, Copy)]
pub(crate) struct Feel(pub fn(&mut Reader<'_>, NodeId) -> Surface);

/// The fields that every geometry has for haptics.
#[derive(Clone, Copy)]
pub(crate) struct Touches {
    pub options: Field<List<NodeId>>,
    pub is_touched: Field<List<bool>>,
    pub force: Field<List<Vector3<f32>>>,
    pub point: Field<List<Vector3<f32>>>,
    pub normal: Field<List<Vector3<f32>>>,
}

/// A node that puts a force on the hand without contact.
#[derive(Clone, Copy)]
pub(crate) struct ForceEffect {
    pub devices: Field<List<i32>>,
    pub enabled: Field<bool>,
    pub recipe: Recipe,
    pub active: Option<Field<bool>>,
    pub force: Option<Field<List<Vector3<f32>>>>,
    pub torque: Option<Field<List<Vector3<f32>>>>,
}

/// How an effect's law is read.
#[derive(Clone, Copy)]
pub(crate) enum Recipe {
    /// From its own fields, in the coordinates that it stands in.
    Plain(fn(&mut Reader<'_>, NodeId, &Placement) -> Option<Law>),
    /// It is a MagneticGeometryEffect.
    Magnet,
    /// From three GeneralFunctions, whose `params` stand for these variables in turn.
    Formulas([Field<Option<NodeId>>; 3], &'static [usize]),
}

impl ForceEffect {
    /// One with no outputs.
    pub fn new(devices: Field<List<i32>>, enabled: Field<bool>, recipe: Recipe) -> Self {
        Self {
            devices,
            enabled,
            recipe,
            active: None,
            force: None,
            torque: None,
        }
    }
}
