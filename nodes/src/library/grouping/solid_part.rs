//! The parts of a model that has been made physical, and the file that they came from.

use fieldroute_core::{List, Role, Text, Unit, node};
use nalgebra::Vector3;

use super::members::transform_node;
use crate::substances;

pub(crate) const COLLIDERS: &[&str] = &["AUTO", "PRIMITIVE", "HULL", "CONCAVE", "NONE"];

transform_node! {
    /// One part of a body, with its own collider and mass. Its meshes are welded into one to collide, and
    /// are drawn as they are.
    pub struct SolidPart {
        /// Its name in the model's file, by which it is found when that is read again.
        inout name: Text;
        /// The point of that model at which its body's origin lay.
        inout origin: Vector3<f32> => unit(Unit::Length);
        /// What it collides as. AUTO leaves that to its body. With NONE it has no mass either.
        inout collider: Text = "AUTO" => choices(COLLIDERS).principal();
        /// How far its collider may stand out from its mesh, or 0 for its body's.
        inout colliderTolerance: f32 => unit(Unit::Length).at_least(0.0);
        /// The share of its triangles that its collider is made from.
        inout simplifyRatio: f32 = 1.0 => range(0.0, 1.0);
        /// How far simplifying may move its surface, or 0 for no bound. Alone, it is simplified that far.
        inout simplifyError: f32 => unit(Unit::Length).at_least(0.0);
        /// What it is made of, in place of what its body says.
        inout substance: Text = "NONE" => choices(substances::CHOICES).principal();
        /// Its mass, or 0 to take it from `density`. A body's own `mass` or `density` overrides both.
        inout mass: f32 => unit(Unit::Mass).at_least(0.0);
        /// Its density, or 0 for its substance's.
        inout density: f32 => unit(Unit::Density).at_least(0.0);
        /// What it has come to collide as: `box`, `cylinder`, `sphere`, `hull`, `convex pieces`, `mesh`…
        output computedCollider: Text;
        /// How many colliders that is.
        output computedPieces: i32;
        /// The points of its meshes, once they are welded and simplified.
        output computedPoints: i32;
        /// Their triangles.
        output computedTriangles: i32;
        /// The mass that it gives its body.
        output computedMass: f32 => unit(Unit::Mass);
    }
    category("CAD").with(SolidPart)
}

node! {
    /// The file that the scene's SolidParts came from, for "Reload from source". A run never reads it.
    pub struct ModelSource {
        /// The file.
        inout url: List<Text> => principal();
        /// What its lengths are in.
        inout units: Text = "m" => choices(&["mm", "cm", "m", "in", "ft"]).principal();
        /// Which of its axes is up.
        inout up: Text = "Y" => choices(&["Y", "Z"]).principal();
        /// Whether each loose shell of a mesh is a part.
        inout split: bool;
    }
    category("CAD").role(Role::CHILD)
}
