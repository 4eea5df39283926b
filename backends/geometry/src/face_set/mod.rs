//! From X3D's IndexedFaceSet, to which every other surface reduces, to a mesh.
//!
//! A *corner* is a place in `point_index`: one face's use of one point. Faces are cut into
//! triangles of corners, and the corners at each point that look alike become one vertex.

mod polygons;
mod smoothing;

use nalgebra::{Vector2, Vector3};

use crate::attribute::{Attribute, Corner, WHITE};
use crate::mesh::Mesh;
use crate::problems::Problems;
use crate::texture_mapping::TextureMapping;
use polygons::{Polygons, UNUSED};
use smoothing::{Wedge, smooth};

/// Polygons as X3D's IndexedFaceSet gives them. The flags default to `false`, unlike X3D's.
#[derive(Clone, Copy, Debug, Default)]
pub struct FaceSet<'a> {
    /// Positions.
    pub points: &'a [Vector3<f32>],
    /// The points of each face, followed by -1. The last -1 may be left out.
    pub point_index: &'a [i32],
    /// None to have them worked out. They need not be unit vectors.
    pub normals: Attribute<'a, Vector3<f32>>,
    /// Red, green, blue and alpha.
    pub colors: Attribute<'a, [f32; 4]>,
    /// None for [`TextureMapping::Bounds`].
    pub texture_coordinates: Attribute<'a, Vector2<f32>>,
    /// One for each point, m, or none.
    pub fog_depths: &'a [f32],
    /// Whether faces run anticlockwise when seen from the front.
    pub ccw: bool,
    /// Whether to try each face as a fan of triangles first. A concave one is cut rightly either way.
    pub convex: bool,
    /// Faces that share a point and meet at less than this angle (rad) are shaded smoothly.
    pub crease_angle: f32,
}

/// What can differ among the corners at one point beside their normals, as bits so that it can be sorted.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Paint {
    color: [u32; 4],
    texture: [u32; 2],
}

/// A normal, and then a place in a list, as one number that sorts by the first.
fn sorting_key([x, y, z]: [u32; 3], place: usize) -> u128 {
    u128::from(x) << 96 | u128::from(y) << 64 | u128::from(z) << 32 | place as u128
}

fn bits<const N: usize>(numbers: impl Into<[f32; N]>) -> [u32; N] {
    // Adding zero turns -0 into 0.
    numbers.into().map(|x| (x + 0.0).to_bits())
}

impl FaceSet<'_> {
    /// The mesh, and one sentence for each kind of fault in the input.
    ///
    /// A face with a bad point is left out, a bad normal is worked out afresh, and a bad colour is
    /// white. Faces with no area are no fault, and give no triangles.
    pub fn triangulate(&self) -> (Mesh, Vec<String>) {
        let mut problems = Problems::default();
        let polygons = Polygons::cut(
            self.points,
            self.point_index,
            self.ccw,
            self.convex,
            &mut problems,
        );
        let angles = (self.crease_angle > 0.0)
            .then(|| polygons.corner_angles(self.points, self.point_index));
        let (starts, places) = self.corners_by_point(&polygons);

        let mut mesh = Mesh::default();
        // For as many as there can be. Room that is never touched costs nothing, and growing would copy.
        mesh.positions.reserve(places.len());
        mesh.normals.reserve(places.len());
        let mut vertex_of = vec![0; self.point_index.len()];
        let (mut wedges, mut normals, mut paints) = (Vec::new(), Vec::new(), Vec::new());
        let mut order = Vec::new();
        let is_painted = self.colors.is_given() || self.texture_coordinates.is_given();
        for (point, range) in starts.windows(2).enumerate() {
            let places = &places[range[0] as usize..range[1] as usize];
            let corner_at = |&place: &u32| Corner {
                place: place as usize,
                element: polygons.face_of[place as usize] as usize,
                point,
            };
            let corners = places.iter().map(corner_at);

            normals.clear();
            if let Some(angles) = &angles {
                wedges.clear();
                wedges.extend(corners.clone().map(|corner| Wedge {
                    normal: polygons.normals[corner.element],
                    angle: angles[corner.place],
                }));
                smooth(&wedges, self.crease_angle, &mut normals);
            } else {
                normals.extend(corners.clone().map(|it| polygons.normals[it.element]));
            }

            order.clear();
            paints.clear();
            for (index, (corner, normal)) in corners.zip(&mut normals).enumerate() {
                *normal = self
                    .normals
                    .at(corner, &mut problems)
                    .unwrap_or(*normal)
                    .add_scalar(0.0);
                order.push(sorting_key(bits(*normal), index));
                if is_painted {
                    paints.push(self.paint(corner, &mut problems));
                }
            }
            let index_in = |key: u128| key as u32 as usize;
            let look = |key: u128| (key >> 32, paints.get(index_in(key)));
            if is_painted {
                order.sort_unstable_by_key(|&it| look(it));
            } else {
                order.sort_unstable();
            }
            let mut last = None;
            for &key in &order {
                let place = places[index_in(key)];
                if last.replace(look(key)) != Some(look(key)) {
                    mesh.positions.push(self.points[point].into());
                    mesh.normals.push(normals[index_in(key)]);
                    self.dress_vertex(&mut mesh, look(key).1, corner_at(&place), &mut problems);
                }
                vertex_of[place as usize] = mesh.positions.len() as u32 - 1;
            }
        }

        mesh.triangles = polygons.triangles;
        for corner in mesh.triangles.as_flattened_mut() {
            *corner = vertex_of[*corner as usize];
        }
        // Before the last of the mesh is made, so that it can have their memory.
        drop((
            vertex_of,
            places,
            starts,
            polygons.face_of,
            polygons.normals,
        ));
        if !self.texture_coordinates.is_given() {
            TextureMapping::Bounds.apply(&mut mesh);
        }
        mesh.shrink_to_fit();
        (mesh, problems.sentences("face"))
    }

    fn paint(&self, corner: Corner, problems: &mut Problems) -> Paint {
        Paint {
            color: bits(self.colors.at(corner, problems).unwrap_or(WHITE)),
            texture: bits((self.texture_coordinates.at(corner, problems)).unwrap_or_default()),
        }
    }

    /// Gives the newest vertex all but its position and its normal.
    #[inline]
    fn dress_vertex(
        &self,
        mesh: &mut Mesh,
        paint: Option<&Paint>,
        corner: Corner,
        problems: &mut Problems,
    ) {
        if let Some(paint) = paint.filter(|_| self.colors.is_given()) {
            mesh.colors.push(paint.color.map(f32::from_bits));
        }
        if let Some(paint) = paint.filter(|_| self.texture_coordinates.is_given()) {
            mesh.texture_coordinates
                .push(paint.texture.map(f32::from_bits));
        }
        if !self.fog_depths.is_empty() {
            let depth = Attribute::of_points(self.fog_depths).at(corner, problems);
            mesh.fog_depths.push(depth.unwrap_or_default());
        }
    }

    /// A counting sort of the corners in use: those of point `p` are at `starts[p]..starts[p + 1]`.
    fn corners_by_point(&self, polygons: &Polygons) -> (Vec<u32>, Vec<u32>) {
        let used = (self.point_index.iter().enumerate())
            .filter(|&(corner, _)| polygons.face_of[corner] != UNUSED);
        let mut starts = vec![0_u32; self.points.len() + 1];
        for (_, &point) in used.clone() {
            starts[point as usize] += 1;
        }
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let mut corners = vec![0; total as usize];
        for (corner, &point) in used.rev() {
            starts[point as usize] -= 1;
            corners[starts[point as usize] as usize] = corner as u32;
        }
        (starts, corners)
    }
}
