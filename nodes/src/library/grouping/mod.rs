//! Nodes that hold others.

mod cad;
mod groups;
mod h3d;
mod members;
mod solid_part;
mod viewed;

pub use cad::{CADAssembly, CADFace, CADLayer, CADPart};
pub use groups::{Group, StaticGroup, Switch, Transform};
pub(super) use h3d::h3d_matrix;
pub use h3d::{MatrixTransform, ToggleGroup};
pub(super) use members::transform_matrix;
pub(crate) use solid_part::COLLIDERS;
pub use solid_part::{ModelSource, SolidPart};
pub use viewed::{Anchor, Billboard, Collision, LOD};

crate::library::register::register! {
    Transform Group Switch StaticGroup Anchor Billboard LOD Collision MatrixTransform ToggleGroup
    CADAssembly CADLayer CADPart CADFace SolidPart ModelSource
}
