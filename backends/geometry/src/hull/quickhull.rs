//! Quickhull (Barber, Dobkin and Huhdanpaa) on whole numbers.
//!
//! Models are full of points that are coplanar or nearly so. Deciding exactly which faces a point
//! sees keeps the surface closed and convex whatever the input. parry's hull decides in f32,
//! asserts that it was right, and recurses over the faces.

use rustc_hash::FxHashMap;

/// Coordinates are at most 2 to this power, so that a 3×3 determinant of differences fits an i128.
pub(super) const BITS: i32 = 38;

pub(super) type GridPoint = [i64; 3];

/// A triangle, anticlockwise from outside.
pub(super) struct Face {
    pub(super) corners: [usize; 3],
    anchor: GridPoint,
    normal: [i128; 3],
    unit_normal: [f64; 3],
}

impl Face {
    fn new(points: &[GridPoint], corners: [usize; 3]) -> Self {
        let [anchor, b, c] = corners.map(|index| points[index]);
        let (u, v) = (difference(b, anchor), difference(c, anchor));
        let normal = [(1, 2), (2, 0), (0, 1)].map(|(i, j)| u[i] * v[j] - u[j] * v[i]);
        let rounded = normal.map(|x| x as f64);
        let length = rounded.iter().map(|x| x * x).sum::<f64>().sqrt();
        Self {
            corners,
            anchor,
            normal,
            unit_normal: rounded.map(|x| x / length),
        }
    }

    /// Exact: positive above the face's plane, zero in it.
    fn side(&self, point: GridPoint) -> i128 {
        let (n, d) = (self.normal, difference(point, self.anchor));
        n[0] * d[0] + n[1] * d[1] + n[2] * d[2]
    }

    /// The distance above the face's plane, in cells.
    fn height(&self, point: GridPoint) -> f64 {
        let (n, a) = (&self.unit_normal, &self.anchor);
        n[0] * (point[0] - a[0]) as f64
            + n[1] * (point[1] - a[1]) as f64
            + n[2] * (point[2] - a[2]) as f64
    }

    fn edges(&self) -> [[usize; 2]; 3] {
        let [a, b, c] = self.corners;
        [[a, b], [b, c], [c, a]]
    }
}

fn difference(a: GridPoint, b: GridPoint) -> [i128; 3] {
    [0, 1, 2].map(|axis| i128::from(a[axis] - b[axis]))
}

/// The faces of the hull that grows from the tetrahedron `seed`, or `None` if that is flat. Points
/// that the hull would hold if scaled by `1 + tolerance` about the seed's centre may be left out.
pub(super) fn quickhull(
    points: &[GridPoint],
    seed: [usize; 4],
    tolerance: f64,
) -> Option<Vec<Face>> {
    let [a, b, c, d] = seed;
    let (b, c) = match Face::new(points, [a, b, c]).side(points[d]) {
        0 => return None,
        ..0 => (b, c),
        _ => (c, b),
    };
    let mut hull = Builder {
        points,
        tolerance,
        center: [0, 1, 2].map(|axis| seed.iter().map(|&i| points[i][axis]).sum::<i64>() / 4),
        slots: Vec::new(),
        free: Vec::new(),
        slot_of_edge: FxHashMap::default(),
        pending: Vec::new(),
    };
    hull.add_faces(
        [[a, b, c], [b, a, d], [c, b, d], [a, c, d]],
        (0..points.len()).collect(),
    );
    // Breadth first: the hull grows evenly, and few faces are made only to be buried.
    while !hull.pending.is_empty() {
        for slot in std::mem::take(&mut hull.pending) {
            if let Some(apex) = hull.highest_above(slot) {
                hull.extend(slot, apex);
            }
        }
    }
    Some(
        hull.slots
            .into_iter()
            .flatten()
            .map(|open| open.face)
            .collect(),
    )
}

/// A face, and its share of the points that are still outside the hull.
struct OpenFace {
    face: Face,
    outside: Vec<usize>,
}

struct Builder<'a> {
    points: &'a [GridPoint],
    tolerance: f64,
    center: GridPoint,
    slots: Vec<Option<OpenFace>>,
    free: Vec<usize>,
    slot_of_edge: FxHashMap<[usize; 2], usize>,
    /// Slots that were given points.
    pending: Vec<usize>,
}

impl Builder<'_> {
    fn highest_above(&self, slot: usize) -> Option<usize> {
        let OpenFace { face, outside } = self.slots[slot].as_ref()?;
        outside
            .iter()
            .copied()
            .max_by_key(|&index| face.side(self.points[index]))
    }

    /// Replaces the faces that `apex` sees, of which `slot` is one, by a cone from their rim. Faces
    /// seen edge-on go too, which rids the hull of vertices in the middle of a face or an edge.
    fn extend(&mut self, slot: usize, apex: usize) {
        let (mut cone, mut orphans) = (Vec::new(), Vec::new());
        let mut seen = vec![slot];
        while let Some(slot) = seen.pop() {
            let Some(OpenFace { face, outside }) = self.slots[slot].take() else {
                continue;
            };
            self.free.push(slot);
            orphans.extend(outside.into_iter().filter(|&index| index != apex));
            for [from, to] in face.edges() {
                self.slot_of_edge.remove(&[from, to]);
                let Some(&next) = self.slot_of_edge.get(&[to, from]) else {
                    continue;
                };
                match &self.slots[next] {
                    Some(open) if open.face.side(self.points[apex]) < 0 => {
                        cone.push([from, to, apex])
                    }
                    _ => seen.push(next),
                }
            }
        }
        self.add_faces(cone, orphans);
    }

    /// Gives each orphan to the first new face that it is well above, if any.
    fn add_faces(&mut self, faces: impl IntoIterator<Item = [usize; 3]>, mut orphans: Vec<usize>) {
        for corners in faces {
            let face = Face::new(self.points, corners);
            // At least a cell, which is far more than the rounding error in a height.
            let margin = (-face.height(self.center) * self.tolerance).max(1.0);
            let is_above = |index: &mut usize| face.height(self.points[*index]) > margin;
            let outside: Vec<usize> = orphans.extract_if(.., is_above).collect();
            let slot = self.free.pop().unwrap_or_else(|| {
                self.slots.push(None);
                self.slots.len() - 1
            });
            if !outside.is_empty() {
                self.pending.push(slot);
            }
            self.slot_of_edge
                .extend(face.edges().map(|edge| (edge, slot)));
            self.slots[slot] = Some(OpenFace { face, outside });
        }
    }
}
