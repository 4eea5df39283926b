//! Texture coordinates that follow from a mesh's own shape.

use nalgebra::{Point3, Vector3};
use rayon::prelude::*;

use crate::mesh::{Mesh, SHARED_VERTICES, TextureGenerator};

/// A rule that gives each vertex its place in a texture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TextureMapping {
    /// X3D's default: s runs from 0 to 1 along the longest side of the mesh's box, and t at the same
    /// scale along the second longest. Ties go to x, then y.
    Bounds,
    /// The position's x and y.
    Position,
    /// Half the normal's x and y, plus a half.
    Normal,
    /// Perlin noise, from 0 to 1, of the position when scaled and then moved.
    Noise {
        /// Along each axis.
        scale: Vector3<f32>,
        /// In cells of noise.
        offset: Vector3<f32>,
    },
    /// The x and y of the ray from a fixed eye, once it has met the surface.
    Ray {
        /// In the mesh's coordinates.
        eye: Point3<f32>,
        /// The surface's index of refraction, or 0 for a mirror.
        refraction: f32,
    },
    /// Left to the renderer.
    Viewed(TextureGenerator),
}

impl TextureMapping {
    /// Replaces the mesh's texture coordinates.
    pub fn apply(self, mesh: &mut Mesh) {
        match self {
            Self::Bounds => {
                let Some(bounds) = mesh.bounds() else { return };
                let min = bounds.min.cast::<f64>();
                let size = bounds.max.cast::<f64>() - min;
                let mut axes = [0, 1, 2];
                axes.sort_by(|&a, &b| size[b].total_cmp(&size[a]));
                let [s, t, _] = axes;
                fill(mesh, |at, _| [s, t].map(|it| (at[it] - min[it]) / size[s]));
            }
            Self::Position => fill(mesh, |at, _| [at.x, at.y]),
            Self::Normal => fill(mesh, |_, normal| {
                [normal.x, normal.y].map(|it| it / 2.0 + 0.5)
            }),
            Self::Noise { scale, offset } => fill(mesh, |at, _| {
                let at = at.coords.component_mul(&scale.cast()) + offset.cast();
                [0, 1].map(|seed| noise(at, seed) / 2.0 + 0.5)
            }),
            Self::Ray { eye, refraction } => fill(mesh, |at, normal| {
                let ray = bent((at - eye.cast()).normalize(), normal, refraction.into());
                [ray.x, ray.y]
            }),
            Self::Viewed(generator) => mesh.texture_generator = Some(generator),
        }
    }
}

fn fill(mesh: &mut Mesh, place: impl Fn(Point3<f64>, Vector3<f64>) -> [f64; 2] + Sync) {
    let finite = |number: f64| Some(number as f32).filter(|it| it.is_finite());
    let of_vertex = |(at, normal): (&Point3<f32>, &Vector3<f32>)| {
        place(at.cast(), normal.cast()).map(|it| finite(it).unwrap_or(0.0))
    };
    mesh.texture_coordinates = match mesh.positions.len() < SHARED_VERTICES {
        true => mesh
            .positions
            .iter()
            .zip(&mesh.normals)
            .map(of_vertex)
            .collect(),
        false => mesh
            .positions
            .par_iter()
            .zip(&mesh.normals)
            .map(of_vertex)
            .collect(),
    };
}

/// By Snell's law. A ray that cannot enter is reflected.
fn bent(ray: Vector3<f64>, normal: Vector3<f64>, refraction: f64) -> Vector3<f64> {
    let across = normal * ray.dot(&normal);
    let along = (ray - across) / refraction;
    if refraction > 0.0 && along.norm() <= 1.0 {
        along
            + normal
                * (1.0 - along.norm_squared())
                    .sqrt()
                    .copysign(ray.dot(&normal))
    } else {
        ray - 2.0 * across
    }
}

/// Gradient noise from about -1 to 1, which is 0 at whole coordinates.
fn noise(at: Vector3<f64>, seed: u64) -> f64 {
    let corners = (0..8).map(|corner| {
        let cell = Vector3::from_fn(|axis, _| at[axis].floor() + f64::from((corner >> axis) & 1));
        let hash = cell.iter().fold(seed + 1, |hash, &whole| {
            let mixed = (hash ^ whole as i64 as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
            mixed ^ (mixed >> 29)
        });
        let slope =
            Vector3::from_fn(|axis, _| f64::from((hash >> (16 * axis + 8)) as u8) / 127.5 - 1.0);
        let from_corner = at - cell;
        let fade =
            |distance: f64| 1.0 - distance.powi(3) * (10.0 + distance * (6.0 * distance - 15.0));
        from_corner.abs().map(fade).product() * slope.dot(&from_corner)
    });
    corners.sum()
}
