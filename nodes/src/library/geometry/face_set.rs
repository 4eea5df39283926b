//! Meshes of any polygons.

use fieldroute_core::{List, NodeId, Unit};
use fieldroute_geometry::FaceSet;

use super::surface::{Surface, surface_node};
use super::vertices;
use crate::facets::Look;
use crate::reader::Reader;
use crate::roles::COORDINATES;

surface_node! {
    /// A mesh of polygons. A fixed body collides with its triangles, and a moving one with convex
    /// pieces of it.
    pub struct IndexedFaceSet {
        /// Its points.
        inout coord: Option<NodeId> => accepts(&[COORDINATES]).principal();
        /// Each polygon's points, counted from 0 and ended by −1.
        inout coordIndex: List<i32>;
        /// The normal of each corner or polygon. If empty, they follow the points or polygons.
        inout normalIndex: List<i32>;
        /// The colour of each corner or polygon. If empty, they follow the points or polygons.
        inout colorIndex: List<i32>;
        /// The texture coordinate of each corner. If empty, they follow the points.
        inout texCoordIndex: List<i32>;
        /// Polygons that meet at less than this are shaded as one smooth surface.
        inout creaseAngle: f32 => unit(Unit::Angle).at_least(0.0);
        /// Whether to try each polygon as a fan of triangles first, which is quicker. A concave
        /// one is drawn rightly either way.
        inout convex: bool = true;
    }
    look
}

fn look(reader: &mut Reader<'_>, node: NodeId, surface: Surface) -> Look {
    use IndexedFaceSet as Set;
    let indices = [
        Set::coordIndex,
        Set::normalIndex,
        Set::colorIndex,
        Set::texCoordIndex,
    ];
    let [point_index, normals, colors, texture] = indices.map(|it| reader.get(node, it));
    let points = vertices::points(reader, node, Set::coord);
    let mut faces = FaceSet {
        points: &points,
        point_index: &point_index,
        convex: reader.get(node, Set::convex),
        crease_angle: reader.get(node, Set::creaseAngle),
        ..surface.faces()
    };
    faces.normals.index = &normals;
    faces.colors.index = &colors;
    faces.texture_coordinates.index = &texture;
    surface.look(reader, node, faces.triangulate())
}
