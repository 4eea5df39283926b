//! Cutting faces into triangles.

use earcut::Earcut;
use nalgebra::Vector3;

use crate::attribute::point_at;
use crate::problems::{Problem, Problems};

/// The face of a corner that no triangle uses.
pub(super) const UNUSED: u32 = u32::MAX;

pub(super) struct Polygons {
    /// Corners, anticlockwise from the front.
    pub(super) triangles: Vec<[u32; 3]>,
    /// For each corner.
    pub(super) face_of: Vec<u32>,
    /// For each face: a unit vector, or zero if the face was left out.
    pub(super) normals: Vec<Vector3<f32>>,
}

impl Polygons {
    pub(super) fn cut(
        points: &[Vector3<f32>],
        point_index: &[i32],
        ccw: bool,
        convex: bool,
        problems: &mut Problems,
    ) -> Self {
        let mut polygons = Self {
            // Exact if every face is a triangle.
            triangles: Vec::with_capacity(point_index.len() / 4 + 1),
            face_of: vec![UNUSED; point_index.len()],
            normals: Vec::with_capacity(point_index.len() / 4 + 1),
        };
        let mut earcut = Earcut::new();
        let (mut outline, mut cuts) = (Vec::new(), Vec::<u32>::new());
        let mut next_corner = 0;
        for (face, indices) in point_index.split(|&index| index == -1).enumerate() {
            let first_corner = next_corner;
            next_corner += indices.len() as u32 + 1;
            polygons.normals.push(Vector3::zeros());
            if indices.is_empty() {
                continue;
            }
            if let &[a, b, c] = indices
                && let (Ok(a), Ok(b), Ok(c)) = (
                    point_at(points, a),
                    point_at(points, b),
                    point_at(points, c),
                )
            {
                let (a, b, c) = (a.cast::<f64>(), b.cast::<f64>(), c.cast::<f64>());
                if let Some(normal) = (b - a).cross(&(c - a)).try_normalize(0.0) {
                    let (normal, [second, third]) = if ccw {
                        (normal, [1, 2])
                    } else {
                        (-normal, [2, 1])
                    };
                    polygons.normals[face] = normal.cast();
                    polygons.add(
                        face,
                        [first_corner, first_corner + second, first_corner + third],
                    );
                }
                continue;
            }
            if let Err(problem) = trace(points, indices, &mut outline) {
                problems.note(face, problem);
                continue;
            }
            let Some(normal) = normal_of(&outline) else {
                continue;
            };
            polygons.normals[face] = if ccw { normal } else { -normal }.cast();

            let hub = fan_hub(&outline, &normal, convex);
            let is_fan = hub.is_some();
            if let Some(hub) = hub {
                let count = outline.len() as u32;
                cuts.clear();
                cuts.extend((2..count).flat_map(|i| [hub, hub + i - 1, (hub + i) % count]));
            } else if is_tangled(&outline) {
                problems.note(face, Problem::Tangled);
                continue;
            } else {
                let axis = normal.iamax();
                let flattened = outline
                    .iter()
                    .map(|p| [p[(axis + 1) % 3], p[(axis + 2) % 3]]);
                earcut.earcut(flattened, &[], &mut cuts);
            }
            for &(mut triangle) in cuts.as_chunks::<3>().0 {
                let [a, b, c] = triangle.map(|i| outline[i as usize]);
                let facing = (b - a).cross(&(c - a)).dot(&normal);
                if facing == 0.0 {
                    continue;
                }
                // earcut winds its triangles one way, whichever way the outline runs.
                let follows_outline = is_fan || facing > 0.0;
                if follows_outline != ccw {
                    triangle.swap(1, 2);
                }
                polygons.add(face, triangle.map(|i| first_corner + i));
            }
        }
        polygons
    }

    #[inline]
    fn add(&mut self, face: usize, corners: [u32; 3]) {
        for corner in corners {
            self.face_of[corner as usize] = face as u32;
        }
        self.triangles.push(corners);
    }

    /// The angle inside each corner (rad).
    pub(super) fn corner_angles(&self, points: &[Vector3<f32>], point_index: &[i32]) -> Vec<f32> {
        let mut angles = vec![0.0; point_index.len()];
        for triangle in &self.triangles {
            let [a, b, c] =
                triangle.map(|corner| points[point_index[corner as usize] as usize].cast::<f64>());
            let (ab, bc, ca) = (b - a, c - b, a - c);
            let twice_area = ab.cross(&bc).norm();
            for (&corner, dot) in triangle.iter().zip([ca.dot(&ab), ab.dot(&bc), bc.dot(&ca)]) {
                angles[corner as usize] += twice_area.atan2(-dot) as f32;
            }
        }
        angles
    }
}

/// Twice the area, times the normal, of each triangle of the fan from an outline's first point.
fn fan(outline: &[Vector3<f64>]) -> impl Iterator<Item = Vector3<f64>> {
    outline[1..].windows(2).map(|edge| edge[0].cross(&edge[1]))
}

/// `None` if the face has no area. The two halves of a bow tie cancel, so it faces as the first does.
fn normal_of(outline: &[Vector3<f64>]) -> Option<Vector3<f64>> {
    let whole = fan(outline).sum::<Vector3<f64>>().try_normalize(0.0);
    whole.or_else(|| fan(outline).find_map(|it| it.try_normalize(0.0)))
}

/// The corner from which a fan of triangles covers the face, if one is known to.
fn fan_hub(outline: &[Vector3<f64>], normal: &Vector3<f64>, convex: bool) -> Option<u32> {
    let first_sees_all = || fan(outline).all(|area| area.dot(normal) >= 0.0);
    match outline.len() {
        // One of the two diagonals lies inside. This keeps a twisted quadrilateral whole, too.
        4 => Some(u32::from(!first_sees_all())),
        _ => (convex && first_sees_all()).then_some(0),
    }
}

/// Cutting a concave face takes about as many steps as it has corners, for each time that its
/// outline crosses its box. This tells those that would take more than a few seconds.
fn is_tangled(outline: &[Vector3<f64>]) -> bool {
    const MOST_STEPS: f64 = 1e9;
    let length: f64 = outline.windows(2).map(|it| (it[1] - it[0]).norm()).sum();
    let reach = outline.iter().map(|it| it.norm()).fold(0.0, f64::max);
    outline.len() as f64 * length / reach > MOST_STEPS
}

/// Fills `outline` with a face's points, measured from its first.
fn trace(
    points: &[Vector3<f32>],
    indices: &[i32],
    outline: &mut Vec<Vector3<f64>>,
) -> Result<(), Problem> {
    if indices.len() < 3 {
        return Err(Problem::TooFew("three corners"));
    }
    outline.clear();
    for &index in indices {
        outline.push(point_at(points, index)?.cast());
    }
    let first = outline[0];
    outline.iter_mut().for_each(|point| *point -= first);
    Ok(())
}
