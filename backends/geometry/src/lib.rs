//! Meshes, hulls and mass properties.

mod attribute;
mod enclosure;
mod extrusion;
mod face_set;
mod grid;
mod hull;
pub mod indices;
mod line_set;
mod mass;
mod mesh;
mod overlap;
pub mod planar;
pub mod primitives;
mod problems;
pub mod query;
pub mod solid;
pub mod text;
mod texture_mapping;

pub use attribute::Attribute;
pub use enclosure::{Enclosure, is_closed};
pub use extrusion::Extrusion;
pub use face_set::FaceSet;
pub use grid::Grid;
pub use hull::convex_hull;
pub use line_set::LineSet;
pub use mass::MassProperties;
pub use mesh::{Bounds, Mesh, TextureGenerator};
pub use overlap::deepest_overlap;
pub use texture_mapping::TextureMapping;
