//! The box, cylinder or sphere that holds a surface most tightly.

use std::f64::consts::PI;

use nalgebra::{Isometry3, Matrix3, Rotation3, Vector2};

use super::math::{Point, Vector};
use super::surface::Surface;

/// A form that every engine has exactly.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Primitive {
    Box {
        half_extents: Vector,
    },
    /// Along y.
    Cylinder {
        half_height: f64,
        radius: f64,
    },
    Sphere {
        radius: f64,
    },
}

/// A primitive around a surface.
#[derive(Clone, Copy, Debug)]
pub struct Fit {
    /// What it is.
    pub primitive: Primitive,
    /// Where it stands.
    pub pose: Isometry3<f64>,
}

impl Primitive {
    fn volume(&self) -> f64 {
        match *self {
            Self::Box { half_extents } => 8.0 * half_extents.product(),
            Self::Cylinder {
                half_height,
                radius,
            } => 2.0 * PI * radius * radius * half_height,
            Self::Sphere { radius } => 4.0 / 3.0 * PI * radius.powi(3),
        }
    }

    fn depth_of(&self, point: &Point) -> f64 {
        match *self {
            Self::Box { half_extents } => (half_extents - point.coords.abs()).min(),
            Self::Cylinder {
                half_height,
                radius,
            } => (half_height - point.y.abs()).min(radius - point.coords.xz().norm()),
            Self::Sphere { radius } => radius - point.coords.norm(),
        }
    }
}

impl Fit {
    /// Whether the closed surface that it was fitted to is this primitive, to within `tolerance`.
    pub fn is_true_to(&self, surface: &Surface, tolerance: f64) -> bool {
        /// A plate thinner than the tolerance is near a box's faces whatever its outline.
        const LEAST_FILL: f64 = 0.97;
        let back = self.pose.inverse();
        surface.volume() >= LEAST_FILL * self.primitive.volume()
            && surface
                .faces()
                .all(|it| self.primitive.depth_of(&(back * it.middle())) <= tolerance)
    }
}

/// `None` if the surface has no area.
pub fn fit_primitive(surface: &Surface) -> Option<Fit> {
    let [least, most] = surface.bounds().filter(|_| surface.area() > 0.0)?;
    // So that a flat surface gets a plate.
    let thinnest = (most - least).norm() * 5e-4;
    let mut fits = Vec::new();
    for axes in [
        Some(Matrix3::identity()),
        Some(surface.principal_axes()),
        axes_of_faces(surface),
    ]
    .into_iter()
    .flatten()
    {
        for shift in 0..3 {
            let axes = Matrix3::from_columns(
                &[0, 1, 2].map(|it| axes.column((it + shift) % 3).into_owned()),
            );
            let [least, most] = surface.span_along(&axes);
            let (middle, half) = (
                (least + most) / 2.0,
                ((most - least) / 2.0).map(|it| it.max(thinnest)),
            );
            let turn = Rotation3::from_matrix_unchecked(axes);
            let at = |middle: Vector| Isometry3::from_parts((axes * middle).into(), turn.into());
            let local = || surface.points.iter().map(|it| axes.tr_mul(&it.coords));
            // The middle of an odd polygon's bounds is not its centre.
            let mean = local().sum::<Vector>() / surface.points.len() as f64;
            for center in [middle.xz(), mean.xz()] {
                let off = |it: Vector| -> Vector2<f64> { it.xz() - center };
                let radius = local().map(|it| off(it).norm()).fold(thinnest, f64::max);
                let pose = at(Vector::new(center.x, middle.y, center.y));
                fits.push(Fit {
                    primitive: Primitive::Cylinder {
                        half_height: half.y,
                        radius,
                    },
                    pose,
                });
            }
            if shift == 0 {
                let radius = local().map(|it| (it - middle).norm()).fold(0.0, f64::max);
                let primitives = [
                    Primitive::Box { half_extents: half },
                    Primitive::Sphere { radius },
                ];
                fits.extend(primitives.map(|primitive| Fit {
                    primitive,
                    pose: at(middle),
                }));
            }
        }
    }
    fits.into_iter()
        .min_by(|a, b| a.primitive.volume().total_cmp(&b.primitive.volume()))
}

/// The normals of the largest triangle and of the largest across it. A cube has no principal axes.
fn axes_of_faces(surface: &Surface) -> Option<Matrix3<f64>> {
    let largest = |admits: &dyn Fn(&Vector) -> bool| {
        let faces = surface
            .faces()
            .map(|it| (it.area(), it.normal()))
            .filter(|it| it.0 > 0.0 && admits(&it.1));
        faces.max_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1)
    };
    let first = largest(&|_| true)?;
    let third = first
        .cross(&largest(&|it| it.dot(&first).abs() < 0.95)?)
        .normalize();
    Some(Matrix3::from_columns(&[first, third.cross(&first), third]))
}
