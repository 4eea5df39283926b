//! A body's colliders as one Jolt shape.

use super::native;
use crate::backend::PhysicsError;
use crate::body::{Collider, Shape};
use crate::wireframe::Wireframe;

pub(super) struct Shapes {
    pub whole: native::Shape,
    pub colliders: Vec<Collider>,
    /// One for each collider.
    parts: Vec<native::Shape>,
}

impl Shapes {
    pub(super) fn none() -> Self {
        Self {
            whole: native::Shape::empty(),
            colliders: Vec::new(),
            parts: Vec::new(),
        }
    }

    pub(super) fn new(colliders: &[Collider]) -> Result<Self, PhysicsError> {
        if colliders.is_empty() {
            return Ok(Self::none());
        }
        let refusal = |why| PhysicsError::Invalid(format!("Jolt cannot make this shape: {why}"));
        let parts: Result<Vec<_>, _> = colliders.iter().map(|it| part(&it.shape)).collect();
        let parts = parts.map_err(refusal)?;
        let placed = parts.iter().zip(colliders.iter().map(|it| &it.offset));
        Ok(Self {
            whole: native::Shape::compound(placed).map_err(refusal)?,
            colliders: colliders.to_vec(),
            parts,
        })
    }

    /// Not if its colliders grip or bounce unlike each other, nor if it is in convex pieces: the merged
    /// contacts of two teeth share a normal that neither has, and gears jam.
    pub(super) fn may_merge_contacts(&self) -> bool {
        let hulls = self
            .colliders
            .iter()
            .filter(|it| matches!(it.shape, Shape::Hull { .. }));
        let surface = |it: &Collider| [it.friction, it.grip(), it.restitution];
        hulls.count() <= 1
            && (self.colliders.windows(2)).all(|pair| surface(&pair[0]) == surface(&pair[1]))
    }

    pub(super) fn can_roll(&self) -> bool {
        let is_flat = |it: &Collider| {
            matches!(
                it.shape,
                Shape::Box { .. } | Shape::Hull { .. } | Shape::Mesh { .. }
            )
        };
        !self.colliders.iter().all(is_flat)
    }

    pub(super) fn outline(&self, wireframe: &mut Wireframe) {
        for (collider, part) in self.colliders.iter().zip(&self.parts) {
            wireframe.collider(collider);
            if let Shape::Hull { .. } = collider.shape {
                for edge in part.edges() {
                    wireframe.line(edge.map(|end| collider.offset * end));
                }
            }
        }
    }
}

fn part(shape: &Shape) -> Result<native::Shape, String> {
    match *shape {
        Shape::Sphere { radius }
        | Shape::Capsule {
            half_height: 0.0,
            radius,
        } => native::Shape::sphere(radius),
        Shape::Box { half_extents } => native::Shape::cuboid(&half_extents),
        Shape::Capsule {
            half_height,
            radius,
        } => native::Shape::capsule(half_height, radius),
        Shape::Cylinder {
            half_height,
            radius,
        } => native::Shape::cylinder(half_height, radius),
        Shape::Cone {
            half_height,
            radius,
        } => native::Shape::cone(half_height, radius),
        Shape::Hull { ref points } => native::Shape::hull(points),
        Shape::Mesh {
            ref points,
            ref triangles,
        } => {
            // The back has points of its own. Jolt takes an edge of four triangles for a ridge.
            let count = points.len() as u32;
            let back = triangles
                .iter()
                .map(|&[a, b, c]| [a, c, b].map(|it| it + count));
            let triangles: Vec<_> = triangles.iter().copied().chain(back).collect();
            native::Shape::mesh(&points.repeat(2), &triangles)
        }
    }
}
