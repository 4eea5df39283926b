//! Triangles with shared corners, and nothing that is only for drawing.

use std::collections::HashMap;

use nalgebra::{Matrix3, Matrix4, Point3};

use super::math::{Point, Vector, eigen};
use super::triangle::Triangle;
use crate::enclosure::{is_closed, rim};
use crate::hull::Hull;
use crate::mesh::Mesh;

/// Ends of cracks that are nearer than this share of the surface's size are one point.
const CRACK: f64 = 1e-5;

/// Triangles that run anticlockwise from outside.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Surface {
    /// The corners.
    pub points: Vec<Point>,
    /// Places in `points`.
    pub triangles: Vec<[u32; 3]>,
}

impl Surface {
    /// Adds a mesh's triangles, as `matrix` places them.
    pub fn add(&mut self, mesh: &Mesh, matrix: &Matrix4<f64>) {
        let (first, count) = (self.points.len() as u32, mesh.positions.len() as u32);
        let (linear, shift) = (matrix.fixed_view::<3, 3>(0, 0), matrix.column(3).xyz());
        let placed = |it: &Point3<f32>| Point::from(linear * it.coords.cast::<f64>() + shift);
        self.points.extend(mesh.positions.iter().map(placed));
        let is_mirrored = linear.determinant() < 0.0;
        let whole = (mesh.triangles.iter()).filter(|it| it.iter().all(|&corner| corner < count));
        self.triangles.extend(whole.map(|&[a, b, c]| {
            (if is_mirrored { [a, c, b] } else { [a, b, c] }).map(|it| it + first)
        }));
    }

    /// Adds another's triangles.
    pub fn append(&mut self, other: &Self) {
        let first = self.points.len() as u32;
        self.points.extend(&other.points);
        (self.triangles).extend(other.triangles.iter().map(|it| it.map(|it| it + first)));
    }

    /// The same surface with equal points merged, hairline cracks closed, and without what has no
    /// extent or is not finite. Shells that are closed already stay apart, though they touch.
    #[must_use]
    pub fn welded(mut self) -> Self {
        let is_finite: Vec<bool> = (self.points.iter())
            .map(|point| point.iter().all(|x| (*x as f32).is_finite()))
            .collect();
        self.triangles
            .retain(|corners| corners.iter().all(|&it| is_finite[it as usize]));
        let mut same: Vec<u32> = (0..self.points.len() as u32).collect();
        // Adding zero turns -0 into 0.
        let key = |it: u32| <[f64; 3]>::from(self.points[it as usize]).map(|x| (x + 0.0).to_bits());
        let mut loose: Vec<_> = (self.rim_points().into_iter().map(|it| (key(it), it))).collect();
        loose.sort_unstable();
        for equal in loose.chunk_by(|a, b| a.0 == b.0) {
            for (_, point) in equal {
                same[*point as usize] = equal[0].1;
            }
        }
        self = self.renumbered(&same);
        if loose.is_empty() {
            self
        } else {
            self.without_cracks()
        }
    }

    fn without_cracks(self) -> Self {
        let Some([least, most]) = self.bounds() else {
            return self;
        };
        let rounding = least.coords.amax().max(most.coords.amax()) * f64::from(f32::EPSILON);
        let reach = ((most - least).norm() * CRACK).max(2.0 * rounding);
        let mut same: Vec<u32> = (0..self.points.len() as u32).collect();
        let mut cells: HashMap<[i64; 3], Vec<u32>> = HashMap::new();
        let cell_of = |point: Point| {
            <[f64; 3]>::from((point - least) / (2.0 * reach)).map(|x| x.floor() as i64)
        };
        for index in self.rim_points() {
            let point = self.points[index as usize];
            let [x, y, z] = cell_of(point - Vector::repeat(reach));
            let around = (0..8).map(|it| [x + (it & 1), y + (it >> 1 & 1), z + (it >> 2)]);
            let mut near = around.filter_map(|it| cells.get(&it)).flatten();
            match near.find(|&&it| (self.points[it as usize] - point).norm() <= reach) {
                Some(&twin) => same[index as usize] = twin,
                None => cells.entry(cell_of(point)).or_default().push(index),
            }
        }
        self.renumbered(&same)
    }

    fn rim_points(&self) -> Vec<u32> {
        let mut is_on_rim = vec![false; self.points.len()];
        for corner in rim(&self.triangles).into_iter().flatten() {
            is_on_rim[corner as usize] = true;
        }
        (0..self.points.len() as u32)
            .filter(|&it| is_on_rim[it as usize])
            .collect()
    }

    /// With each corner replaced by its entry in `same`, and unused points dropped.
    pub(super) fn renumbered(&self, same: &[u32]) -> Self {
        let mut numbers = vec![u32::MAX; self.points.len()];
        let mut kept = Self::default();
        for corners in &self.triangles {
            let [a, b, c] = corners.map(|it| same[it as usize] as usize);
            if a != b && b != c && c != a {
                kept.triangles.push([a, b, c].map(|corner| {
                    if numbers[corner] == u32::MAX {
                        numbers[corner] = kept.points.len() as u32;
                        kept.points.push(self.points[corner]);
                    }
                    numbers[corner]
                }));
            }
        }
        kept
    }

    pub(super) fn triangle(&self, index: usize) -> Triangle {
        let [a, b, c] = self.triangles[index];
        Triangle([
            self.points[a as usize],
            self.points[b as usize],
            self.points[c as usize],
        ])
    }

    pub(super) fn faces(&self) -> impl Iterator<Item = Triangle> + Clone {
        (0..self.triangles.len()).map(|it| self.triangle(it))
    }

    /// The surface of its convex hull.
    pub fn hull(&self) -> Option<Self> {
        let mut hull = Self::default();
        for corners in Hull::around(&self.narrow_points())?.triangles() {
            let first = hull.points.len() as u32;
            hull.points.extend(corners);
            hull.triangles.push([first, first + 1, first + 2]);
        }
        Some(hull.welded())
    }

    /// The points, in f32.
    pub fn narrow_points(&self) -> Vec<Point3<f32>> {
        self.points.iter().map(|it| it.cast()).collect()
    }

    /// The least and the greatest corner of the box around it.
    pub fn bounds(&self) -> Option<[Point; 2]> {
        let first = *self.points.first()?;
        let grown = |[least, most]: [Point; 2], it: &Point| [least.inf(it), most.sup(it)];
        Some(self.points.iter().fold([first; 2], grown))
    }

    /// Its area.
    pub fn area(&self) -> f64 {
        self.faces().map(|it| it.area()).sum()
    }

    /// What it encloses if it is closed. Negative if it is inside out.
    pub fn volume(&self) -> f64 {
        let origin = self.points.first().copied().unwrap_or_default();
        let cone = |Triangle([a, b, c])| (a - origin).dot(&(b - origin).cross(&(c - origin)));
        self.faces().map(cone).sum::<f64>() / 6.0
    }

    /// Whether each edge is run once each way.
    pub fn is_closed(&self) -> bool {
        is_closed(&self.triangles)
    }

    /// The directions in which its area spreads most and least, as the columns of a rotation.
    pub(super) fn principal_axes(&self) -> Matrix3<f64> {
        let origin = self.points.first().copied().unwrap_or_default();
        let (mut area, mut first, mut second) = (0.0, Vector::zeros(), Matrix3::zeros());
        for face in self.faces() {
            let ([a, b, c], weight) = (face.0.map(|it| it - origin), face.area());
            area += weight;
            first += (a + b + c) * (weight / 3.0);
            for x in [a, b, c, a + b + c] {
                second += x * x.transpose() * (weight / 12.0);
            }
        }
        let axes = eigen(second - first * first.transpose() / area).map(|it| it.1);
        Matrix3::from_columns(&[axes[2], axes[1], axes[2].cross(&axes[1])])
    }

    /// The least and greatest coordinates of its points along the columns of `axes`.
    pub(super) fn span_along(&self, axes: &Matrix3<f64>) -> [Vector; 2] {
        let local = self.points.iter().map(|it| axes.tr_mul(&it.coords));
        let empty = [f64::MAX, f64::MIN].map(Vector::repeat);
        local.fold(empty, |[least, most], it| [least.inf(&it), most.sup(&it)])
    }

    /// Its thickness, width and length, however it is turned.
    pub fn extents(&self) -> [f64; 3] {
        let sizes = [Matrix3::identity(), self.principal_axes()].map(|axes| {
            let [least, most] = self.span_along(&axes);
            (most - least).map(|it| it.max(0.0))
        });
        let bulk = |it: &Vector| it.x * it.y + it.y * it.z + it.z * it.x;
        let mut sides: [f64; 3] = sizes[usize::from(bulk(&sizes[1]) < bulk(&sizes[0]))].into();
        sides.sort_by(f64::total_cmp);
        sides
    }

    /// For each triangle and each of its edges, the other triangle there, if there is just one.
    pub(super) fn neighbours(&self) -> Vec<[Option<u32>; 3]> {
        let mut edges: Vec<([u32; 2], u32)> = Vec::with_capacity(3 * self.triangles.len());
        for (index, corners) in self.triangles.iter().enumerate() {
            for side in 0..3 {
                let [a, b] = [corners[side], corners[(side + 1) % 3]];
                edges.push(([a.min(b), a.max(b)], (3 * index + side) as u32));
            }
        }
        edges.sort_unstable();
        let mut neighbours = vec![[None; 3]; self.triangles.len()];
        for same in edges.chunk_by(|a, b| a.0 == b.0) {
            if let &[(_, a), (_, b)] = same {
                neighbours[a as usize / 3][a as usize % 3] = Some(b / 3);
                neighbours[b as usize / 3][b as usize % 3] = Some(a / 3);
            }
        }
        neighbours
    }

    /// `count` points spread evenly over its area, each with its triangle's normal.
    pub(super) fn scatter(&self, count: usize) -> Vec<(Point, Vector)> {
        let spacing = self.area() / count as f64;
        let (mut samples, mut passed) = (Vec::new(), spacing / 2.0);
        for face in self.faces() {
            passed += face.area();
            while passed >= spacing && samples.len() < count {
                passed -= spacing;
                samples.push((face.scattered(samples.len()), face.normal()));
            }
        }
        samples
    }
}
