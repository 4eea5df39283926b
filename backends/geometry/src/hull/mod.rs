//! Convex hulls that always have volume.

mod quickhull;

use nalgebra::{Point3, Vector3};

use quickhull::{Face, GridPoint, quickhull};

/// Points are flat along an axis on which they span less than this share of their length.
const FLAT: f64 = 1e-4;
/// What is added to each side of flat points, as a share of their length.
const PADDING: f64 = 1e-3;
/// A hull may leave out a point that it would hold if it were larger by this share.
const TOLERANCE: f64 = 1e-4;

/// The vertices of the convex hull of the finite points, true to 0.01% of its size.
///
/// Points in a plane or on a line are thickened by 0.1% of their length each way, so that the hull
/// has volume. `None` unless two points differ.
pub fn convex_hull(points: &[Point3<f32>]) -> Option<Vec<Point3<f32>>> {
    let hull = Hull::around(points)?;
    let limit = f64::from(f32::MAX);
    let narrow = |vertex: Point3<f64>| vertex.map(|x| x.clamp(-limit, limit) as f32);
    Some(hull.vertices().map(narrow).collect())
}

/// A convex polyhedron.
pub(crate) struct Hull {
    points: Vec<Point3<f64>>,
    grid: Grid,
    faces: Vec<Face>,
    is_thickened: bool,
}

impl Hull {
    pub(crate) fn around(points: &[Point3<f32>]) -> Option<Self> {
        let finite = points.iter().filter(|p| p.iter().all(|x| x.is_finite()));
        Self::of(finite.map(|point| point.cast()).collect(), |_| TOLERANCE)
    }

    /// A hull that leaves out no point further than `distance` beyond it.
    pub(crate) fn true_to(points: Vec<Point3<f64>>, distance: f64) -> Option<Self> {
        Self::of(points, |length| distance / length)
    }

    /// `tolerance` is given the length of the points.
    fn of(mut points: Vec<Point3<f64>>, tolerance: impl Fn(f64) -> f64) -> Option<Self> {
        let mut span = Span::of(&points)?;

        // Far from the origin, rounding to f32 both roughens a plane and would undo thin padding.
        let ends = [0, 1].map(|end| points[span.corners[end]].coords.amax());
        let rounding = ends[0].max(ends[1]) * f64::from(f32::EPSILON);
        let padding = (span.length * PADDING).max(4.0 * rounding);
        let mut is_thickened = false;
        for axis in span.axes {
            let heights = points.iter().map(|point| point.coords.dot(&axis));
            let low = heights.clone().fold(f64::INFINITY, f64::min);
            let high = heights.fold(f64::NEG_INFINITY, f64::max);
            if high - low < (span.length * FLAT).max(2.0 * rounding) {
                let both_sides = |point: &Point3<f64>| {
                    let middle = point + axis * ((low + high) / 2.0 - point.coords.dot(&axis));
                    [middle - axis * padding, middle + axis * padding]
                };
                points = points.iter().flat_map(both_sides).collect();
                is_thickened = true;
            }
        }
        if is_thickened {
            span = Span::of(&points)?;
        }

        let grid = Grid::new(points[span.corners[0]], span.length);
        let places: Vec<GridPoint> = points.iter().map(|point| grid.place(point)).collect();
        let faces = quickhull(&places, span.corners, tolerance(span.length))?;
        Some(Self {
            points,
            grid,
            faces,
            is_thickened,
        })
    }

    /// Points that had to be thickened have no volume.
    pub(crate) fn volume_and_area(&self) -> (f64, f64) {
        let (mut volume, mut area) = (0.0, 0.0);
        for [a, b, c] in self.triangles() {
            let normal = (b - a).cross(&(c - a));
            volume += normal.dot(&(a - self.grid.origin)) / 6.0;
            area += normal.norm() / 2.0;
        }
        (if self.is_thickened { 0.0 } else { volume }, area)
    }

    /// In the order of the input.
    pub(crate) fn vertices(&self) -> impl Iterator<Item = Point3<f64>> {
        let mut used: Vec<usize> = self.faces.iter().flat_map(|face| face.corners).collect();
        used.sort_unstable();
        used.dedup();
        used.into_iter().map(|index| self.points[index])
    }

    /// Anticlockwise from outside.
    pub(crate) fn triangles(&self) -> impl Iterator<Item = [Point3<f64>; 3]> {
        self.faces
            .iter()
            .map(|face| face.corners.map(|index| self.points[index]))
    }
}

/// A large tetrahedron among some points, and the directions in which they may be thin.
struct Span {
    corners: [usize; 4],
    /// Of the first edge. No two points are more than twice as far apart.
    length: f64,
    /// Unit vectors: along the first edge, across it in the first face, and out of that face.
    axes: [Vector3<f64>; 3],
}

impl Span {
    fn of(points: &[Point3<f64>]) -> Option<Self> {
        let farthest = |distance: &dyn Fn(&Point3<f64>) -> f64| {
            let distances = points.iter().map(distance).enumerate();
            Some(distances.max_by(|a, b| a.1.total_cmp(&b.1))?.0)
        };
        let a = farthest(&|point| (point - points[0]).norm_squared())?;
        let b = farthest(&|point| (point - points[a]).norm_squared())?;
        let edge = points[b] - points[a];
        let along = edge.try_normalize(0.0)?;
        let c = farthest(&|point| along.cross(&(point - points[a])).norm_squared())?;
        let normal = (along.cross(&(points[c] - points[a])))
            .try_normalize(edge.norm() * 1e-9)
            .unwrap_or_else(|| along.cross(&Vector3::ith(along.iamin(), 1.0)).normalize());
        let d = farthest(&|point| normal.dot(&(point - points[a])).abs())?;
        Some(Self {
            corners: [a, b, c, d],
            length: edge.norm(),
            axes: [along, normal.cross(&along), normal],
        })
    }
}

/// Whole-number coordinates, far finer than f32.
struct Grid {
    origin: Point3<f64>,
    /// A power of two, so that most input lies on the grid exactly.
    cell: f64,
}

impl Grid {
    /// For points within `reach` of `origin`.
    fn new(origin: Point3<f64>, reach: f64) -> Self {
        let cell = 2f64.powi(reach.log2().ceil() as i32 - quickhull::BITS);
        Self { origin, cell }
    }

    fn place(&self, point: &Point3<f64>) -> GridPoint {
        let offset: [f64; 3] = (point - self.origin).into();
        offset.map(|x| (x / self.cell).round() as i64)
    }
}
