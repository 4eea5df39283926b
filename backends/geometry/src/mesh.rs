//! Triangle meshes and their bounds.

use std::collections::HashMap;

use nalgebra::{Point3, Vector3};
use rayon::prelude::*;

/// Triangles, lines or points ready to draw. Triangles face the side from which they run anticlockwise.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Mesh {
    /// One for each vertex. Every vertex is used.
    pub positions: Vec<Point3<f32>>,
    /// One unit vector for each vertex. Lines and points may have none, and are then unlit.
    pub normals: Vec<Vector3<f32>>,
    /// Red, green, blue and alpha for each vertex, or empty.
    pub colors: Vec<[f32; 4]>,
    /// Where each vertex lies in a texture, with (0, 0) at its lower left, or empty.
    pub texture_coordinates: Vec<[f32; 2]>,
    /// If set, the renderer makes texture coordinates in place of those.
    pub texture_generator: Option<TextureGenerator>,
    /// Each vertex's depth in fog, m, or empty for its distance from the viewer.
    pub fog_depths: Vec<f32>,
    /// Indices of vertices.
    pub triangles: Vec<[u32; 3]>,
    /// The ends of each line segment. Those of one polyline follow each other.
    pub lines: Vec<[u32; 2]>,
    /// The vertices that are drawn as dots.
    pub points: Vec<u32>,
}

/// X3D's ways of making texture coordinates that depend on where the viewer is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TextureGenerator {
    /// Half the camera-space normal's x and y, plus a half.
    Sphere,
    /// The camera-space normal's x and y.
    CameraSpaceNormal,
    /// The camera-space position's x and y.
    CameraSpacePosition,
    /// The x and y of the view ray reflected in the surface, in camera space.
    CameraSpaceReflection,
}

impl Mesh {
    /// Whether there is nothing to draw.
    pub fn is_empty(&self) -> bool {
        self.triangles.is_empty() && self.lines.is_empty() && self.points.is_empty()
    }

    /// The memory that it takes.
    pub fn bytes(&self) -> u64 {
        let parts = [
            size_of_val(&self.positions[..]),
            size_of_val(&self.normals[..]),
            size_of_val(&self.colors[..]),
            size_of_val(&self.texture_coordinates[..]),
            size_of_val(&self.fog_depths[..]),
            size_of_val(&self.triangles[..]),
            size_of_val(&self.lines[..]),
            size_of_val(&self.points[..]),
        ];
        parts.iter().sum::<usize>() as u64
    }

    pub(crate) fn shrink_to_fit(&mut self) {
        self.positions.shrink_to_fit();
        self.normals.shrink_to_fit();
        self.colors.shrink_to_fit();
        self.texture_coordinates.shrink_to_fit();
        self.fog_depths.shrink_to_fit();
        self.triangles.shrink_to_fit();
        self.lines.shrink_to_fit();
    }

    /// The box around the vertices, or `None` if there are none.
    pub fn bounds(&self) -> Option<Bounds> {
        let around = |points: &[Point3<f32>]| Bounds::around(points.iter().copied());
        match self.positions.len() < SHARED_VERTICES {
            true => around(&self.positions),
            false => (self
                .positions
                .par_chunks(SHARED_VERTICES)
                .filter_map(around))
            .reduce_with(Bounds::union),
        }
    }

    /// The bare surface, for collision: equal positions are merged, and triangles with no area are
    /// dropped along with the points that only they used.
    ///
    /// Closed shells that touch are joined, and cracks stay open. To mend a part, use
    /// [`Surface::welded`](crate::solid::Surface::welded).
    pub fn welded(&self) -> (Vec<Point3<f32>>, Vec<[u32; 3]>) {
        let mut points = Vec::new();
        let mut numbers = HashMap::new();
        let mut number = |point: Point3<f32>| {
            // Adding zero turns -0 into 0.
            let key = [point.x, point.y, point.z].map(|x| (x + 0.0).to_bits());
            *numbers.entry(key).or_insert_with(|| {
                points.push(point);
                points.len() as u32 - 1
            })
        };
        let triangles = self
            .surface()
            .map(|corners| corners.map(&mut number))
            .collect();
        (points, triangles)
    }

    /// The corners of each triangle that has a finite, positive area.
    fn surface(&self) -> impl Iterator<Item = [Point3<f32>; 3]> {
        self.triangles.iter().filter_map(|triangle| {
            let [a, b, c] = triangle.map(|index| self.positions.get(index as usize).copied());
            let corners = [a?, b?, c?];
            let [a, b, c] = corners.map(|corner| corner.cast::<f64>());
            let area = (b - a).cross(&(c - a)).norm() / 2.0;
            (area > 0.0 && area.is_finite()).then_some(corners)
        })
    }
}

/// A pass over this many is worth sharing among threads.
pub(crate) const SHARED_VERTICES: usize = 100_000;

/// An axis-aligned box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The least corner.
    pub min: Point3<f32>,
    /// The greatest corner.
    pub max: Point3<f32>,
}

impl Bounds {
    /// The least box that holds the finite points, or `None` if there are none.
    pub fn around(points: impl IntoIterator<Item = Point3<f32>>) -> Option<Self> {
        let mut min = [f32::INFINITY; 3];
        let mut max = [f32::NEG_INFINITY; 3];
        for point in points {
            let point = [point.x, point.y, point.z];
            if point.iter().all(|x| x.is_finite()) {
                for axis in 0..3 {
                    // `min` and `max` would look for NaN again.
                    let x = point[axis];
                    min[axis] = if x < min[axis] { x } else { min[axis] };
                    max[axis] = if x > max[axis] { x } else { max[axis] };
                }
            }
        }
        (min[0] <= max[0]).then(|| Self {
            min: min.into(),
            max: max.into(),
        })
    }

    /// The least box that holds both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self {
            min: self.min.inf(&other.min),
            max: self.max.sup(&other.max),
        }
    }

    /// The middle of the box.
    pub fn center(&self) -> Point3<f32> {
        self.min / 2.0 + self.max.coords / 2.0
    }

    /// The lengths of the sides.
    pub fn size(&self) -> Vector3<f32> {
        self.max - self.min
    }

    /// The distance from the centre to a corner.
    pub fn radius(&self) -> f32 {
        (self.size().cast::<f64>().norm() / 2.0) as f32
    }

    /// The eight corners.
    pub fn corners(&self) -> [Point3<f32>; 8] {
        let ends = [self.min, self.max];
        std::array::from_fn(|i| Point3::new(ends[i & 1].x, ends[(i >> 1) & 1].y, ends[i >> 2].z))
    }
}
