//! What the sensors that watch a box find.

use std::collections::HashMap;
use std::sync::Arc;

use fieldroute_core::NodeId;
use fieldroute_geometry::{Bounds, Mesh};
use fieldroute_render::Camera;
use nalgebra::{Point3, UnitQuaternion, Vector3};

use super::showing::{geometry_of, shown_above, shown_within};
use crate::facets::Region;
use crate::meshes::Meshes;
use crate::placement::Placement;
use crate::reader::Reader;
use crate::tree::Tree;

/// One use of a sensor's box.
pub(super) struct Zone {
    pub placement: Placement,
    center: Vector3<f32>,
    /// Infinite along an axis with no end.
    half: Vector3<f32>,
}

impl Zone {
    /// One for each use that shows, if the sensor is on.
    pub fn all(reader: &mut Reader<'_>, tree: &Tree, node: NodeId, fields: Region) -> Vec<Self> {
        let (center, size) = (
            reader.get(node, fields.center),
            reader.get(node, fields.size),
        );
        if !reader.get(node, fields.enabled) || size == Vector3::zeros() {
            return Vec::new();
        }
        let half = size.map(|it| if it < 0.0 { f32::INFINITY } else { it / 2.0 });
        let zone = |entry| {
            let above = shown_above(reader.graph, tree, entry)?;
            Some(Self {
                placement: Placement::of(&above)?,
                center,
                half,
            })
        };
        tree.uses(node).filter_map(zone).collect()
    }

    /// Whether it meets the least box along its own axes around these points of the world.
    pub fn meets(&self, points: impl IntoIterator<Item = Point3<f32>>) -> bool {
        let local =
            |it: Point3<f32>| (self.placement.point_to_local(it.coords) - self.center).into();
        Bounds::around(points.into_iter().map(local))
            .is_some_and(|it| it.min.coords <= self.half && it.max.coords >= -self.half)
    }

    /// False only if it lies wholly beyond one of the planes that bound the view. X3D lets the
    /// answer err towards true.
    pub fn is_in_view(&self, camera: &Camera, aspect: f32) -> bool {
        if self.half.iter().any(|it| it.is_infinite()) {
            return true;
        }
        let local = Bounds {
            min: (self.center - self.half).into(),
            max: (self.center + self.half).into(),
        };
        let [across, up] = camera.half_view(aspect);
        let margins = local.corners().map(|corner| {
            let corner = self.placement.point_to_world(corner.coords).into();
            let seen = camera.pose.inverse_transform_point(&corner);
            let ahead = -seen.z;
            let spread = if camera.orthographic.is_some() {
                1.0
            } else {
                ahead
            };
            [
                across * spread - seen.x,
                across * spread + seen.x,
                up * spread - seen.y,
                up * spread + seen.y,
                ahead - camera.near.unwrap_or(0.0),
                camera.far.unwrap_or(f32::INFINITY) - ahead,
            ]
        });
        (0..6).all(|plane| margins.iter().any(|it| it[plane] >= 0.0))
    }
}

/// One use of a TransformSensor's target, in the world.
pub(super) struct Target {
    pub origin: Vector3<f32>,
    pub rotation: UnitQuaternion<f32>,
    /// Of the box of each of its shapes, or else its origin alone.
    pub corners: Vec<Point3<f32>>,
}

/// The box of each geometry's mesh, measured once.
#[derive(Default)]
pub(super) struct Boxes(HashMap<NodeId, (Arc<Mesh>, Option<Bounds>)>);

impl Boxes {
    pub fn target(
        &mut self,
        reader: &mut Reader<'_>,
        tree: &Tree,
        meshes: &mut Meshes,
        top: usize,
    ) -> Option<Target> {
        let above = shown_above(reader.graph, tree, top)?;
        let branch = top..tree.entries[top].end;
        let matrices = shown_within(reader.graph, &tree.entries, branch.clone(), above);
        let mut corners = Vec::new();
        for (entry, matrix) in tree.entries[branch].iter().zip(&matrices) {
            if let Some(matrix) = matrix
                && let Some(own) = self.corners(reader, meshes, entry.node)
            {
                corners.extend(own.map(|it| matrix.transform_point(&it)));
            }
        }
        let placement = Placement::of(&matrices[0]?)?;
        let origin = placement.point_to_world(Vector3::zeros());
        if corners.is_empty() {
            corners.push(origin.into());
        }
        Some(Target {
            origin,
            rotation: placement.rotation,
            corners,
        })
    }

    fn corners(
        &mut self,
        reader: &mut Reader<'_>,
        meshes: &mut Meshes,
        node: NodeId,
    ) -> Option<[Point3<f32>; 8]> {
        let geometry = geometry_of(reader, node)?;
        let look = meshes.look(reader, geometry)?;
        let known = self
            .0
            .get(&geometry)
            .filter(|(it, _)| Arc::ptr_eq(it, &look.mesh));
        let bounds = known.map_or_else(|| look.mesh.bounds(), |(_, it)| *it);
        self.0.insert(geometry, (look.mesh, bounds));
        Some(
            bounds?
                .corners()
                .map(|it| it.coords.component_mul(&look.scale).into()),
        )
    }
}
