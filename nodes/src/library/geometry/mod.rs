//! The forms of shapes.

mod face_set;
mod generated;
mod lines;
mod planar;
mod primitives;
mod surface;
mod text;
mod texture_coordinates;
mod touchable;
mod triangles;
mod vertices;

pub use face_set::IndexedFaceSet;
pub use generated::{ElevationGrid, Extrusion};
pub use lines::{IndexedLineSet, LineSet, PointSet};
pub use planar::{
    Arc2D, ArcClose2D, Circle2D, Disk2D, Polyline2D, Polypoint2D, Rectangle2D, TriangleSet2D,
};
pub use primitives::{Box, Capsule, Cone, Cylinder, Sphere};
pub use text::{FontStyle, Text};
pub use texture_coordinates::{
    MultiTextureCoordinate, TextureCoordinate, TextureCoordinateGenerator,
};
pub use triangles::{
    IndexedQuadSet, IndexedTriangleFanSet, IndexedTriangleSet, IndexedTriangleStripSet, QuadSet,
    TriangleFanSet, TriangleSet, TriangleStripSet,
};
pub use vertices::{Color, ColorRGBA, Coordinate, CoordinateDouble, FogCoordinate, Normal};

use touchable::Touchable;

crate::library::register::register! {
    each as Touchable:
    Box Sphere Cylinder Cone Capsule Text FontStyle Extrusion ElevationGrid IndexedFaceSet
    TriangleSet TriangleFanSet TriangleStripSet QuadSet
    IndexedTriangleSet IndexedTriangleFanSet IndexedTriangleStripSet IndexedQuadSet
    IndexedLineSet LineSet PointSet
    Coordinate CoordinateDouble Normal Color ColorRGBA FogCoordinate
    TextureCoordinate TextureCoordinateGenerator MultiTextureCoordinate
    Rectangle2D Disk2D Circle2D Arc2D ArcClose2D Polyline2D Polypoint2D TriangleSet2D
}
