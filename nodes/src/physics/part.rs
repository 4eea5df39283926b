//! One collider of a body, with what it weighs and where it came from.

use fieldroute_core::NodeId;
use fieldroute_geometry::MassProperties;
use fieldroute_physics::Shape as Solid;
use nalgebra::Isometry3;

use super::surface::Surface;
use crate::substances::{Substance, WATER};

#[derive(Clone, PartialEq)]
pub(super) struct Part {
    pub solid: Solid,
    /// In the body's rigid frame, which has no scale.
    pub offset: Isometry3<f32>,
    /// That of the mesh itself, where it collides as something else. The first piece of a mesh has all of it.
    pub measure: Option<MassProperties>,
    /// For a piece of a mesh: the size that its world must resolve, in place of the piece's thickness, m.
    pub grain: Option<f32>,
    pub substance: Option<&'static Substance>,
    /// In place of its substance's, kg/m³.
    pub density: Option<f32>,
    /// The SolidPart that it belongs to.
    pub owner: Option<NodeId>,
    /// The points and triangles that it was made from. The first piece of a mesh has all of them.
    pub counts: [usize; 2],
    pub is_enabled: bool,
    /// The collidables that it lies within, innermost first.
    pub collidables: Vec<NodeId>,
    /// That of the innermost collidable that has a material.
    pub surface: Option<Surface>,
    /// The same for layers, a bit each.
    pub layers: Option<u32>,
}

impl Part {
    pub fn bare(solid: Solid, offset: Isometry3<f32>) -> Self {
        Self {
            solid,
            offset,
            measure: None,
            grain: None,
            substance: None,
            density: None,
            owner: None,
            counts: [0; 2],
            is_enabled: true,
            collidables: Vec::new(),
            surface: None,
            layers: None,
        }
    }

    /// kg/m³.
    pub fn density(&self) -> f32 {
        self.density
            .or(self.substance.map(|it| it.density))
            .unwrap_or(WATER)
    }

    /// At density 1.
    pub fn measure(&self) -> Option<MassProperties> {
        self.measure.or_else(|| {
            let properties = match self.solid {
                Solid::Sphere { radius } => MassProperties::sphere(radius),
                Solid::Box { half_extents } => MassProperties::cuboid(half_extents),
                Solid::Capsule {
                    half_height,
                    radius,
                } => MassProperties::capsule(half_height, radius),
                Solid::Cylinder {
                    half_height,
                    radius,
                } => MassProperties::cylinder(half_height, radius),
                Solid::Cone {
                    half_height,
                    radius,
                } => MassProperties::cone(half_height, radius),
                Solid::Hull { ref points } => MassProperties::hull(points)?,
                _ => return None,
            };
            Some(properties.transformed(&self.offset))
        })
    }

    /// m³.
    pub fn volume(&self) -> f32 {
        self.measure().map_or(0.0, |it| it.volume)
    }

    /// What it collides as, in a word or two.
    pub fn kind(&self) -> &'static str {
        match self.solid {
            _ if self.grain.is_some() => "convex pieces",
            Solid::Sphere { .. } => "sphere",
            Solid::Box { .. } => "box",
            Solid::Capsule { .. } => "capsule",
            Solid::Cylinder { .. } => "cylinder",
            Solid::Cone { .. } => "cone",
            Solid::Hull { .. } => "hull",
            _ => "mesh",
        }
    }
}
