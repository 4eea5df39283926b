//! Measuring and resizing shapes and masses.

use std::sync::Arc;

use nalgebra::{Matrix3, Point3, Vector3};

use crate::backend::Feature;
use crate::body::{Mass, Shape};

impl Shape {
    /// The least full extent, m. Hulls and meshes are measured along their own axes and their
    /// principal axes, so a tilted plate counts as thin, and a flat mesh gives zero.
    pub fn thickness(&self) -> f32 {
        match self {
            Self::Sphere { radius } | Self::Capsule { radius, .. } => 2.0 * radius,
            Self::Box { half_extents } => 2.0 * half_extents.min(),
            Self::Cylinder {
                half_height,
                radius,
            }
            | Self::Cone {
                half_height,
                radius,
            } => 2.0 * half_height.min(*radius),
            Self::Hull { points } | Self::Mesh { points, .. } => least_width(points),
        }
    }

    /// The feature without which an engine does not roll this shape as it should.
    pub fn needs_to_roll(&self) -> Option<Feature> {
        match self {
            Self::Cylinder {
                half_height,
                radius,
            } if half_height < radius => Some(Feature::RoundRims),
            Self::Cone { .. } => Some(Feature::RoundRims),
            _ => None,
        }
    }

    /// The same shape with every length multiplied by `factor`.
    #[must_use]
    pub fn scaled(&self, factor: f32) -> Self {
        if factor == 1.0 {
            return self.clone();
        }
        let scale_all = |points: &[Point3<f32>]| points.iter().map(|p| p * factor).collect();
        match self {
            Self::Sphere { radius } => Self::Sphere {
                radius: radius * factor,
            },
            Self::Box { half_extents } => Self::Box {
                half_extents: half_extents * factor,
            },
            Self::Capsule {
                half_height,
                radius,
            } => Self::Capsule {
                half_height: half_height * factor,
                radius: radius * factor,
            },
            Self::Cylinder {
                half_height,
                radius,
            } => Self::Cylinder {
                half_height: half_height * factor,
                radius: radius * factor,
            },
            Self::Cone {
                half_height,
                radius,
            } => Self::Cone {
                half_height: half_height * factor,
                radius: radius * factor,
            },
            Self::Hull { points } => Self::Hull {
                points: scale_all(points),
            },
            Self::Mesh { points, triangles } => Self::Mesh {
                points: scale_all(points),
                triangles: Arc::clone(triangles),
            },
        }
    }

    /// The radius of a ball about the shape's origin that holds it, m.
    #[doc(hidden)]
    pub fn reach(&self) -> f32 {
        match self {
            Self::Sphere { radius } => *radius,
            Self::Box { half_extents } => half_extents.norm(),
            Self::Capsule {
                half_height,
                radius,
            } => half_height + radius,
            Self::Cylinder {
                half_height,
                radius,
            }
            | Self::Cone {
                half_height,
                radius,
            } => half_height.hypot(*radius),
            Self::Hull { points } | Self::Mesh { points, .. } => {
                points.iter().map(|p| p.coords.norm()).fold(0.0, f32::max)
            }
        }
    }
}

impl Mass {
    /// The principal moments of inertia, and their axes as the columns of a rotation.
    pub(crate) fn principal_axes(&self) -> Option<(Vector3<f64>, Matrix3<f64>)> {
        principal_axes(self.inertia.cast().symmetric_part())
    }
}

fn principal_axes(symmetric: Matrix3<f64>) -> Option<(Vector3<f64>, Matrix3<f64>)> {
    if !symmetric.iter().all(|entry| entry.is_finite()) {
        return None;
    }
    let eigen = symmetric.try_symmetric_eigen(f64::EPSILON, 1000)?;
    let handedness = eigen.eigenvectors.determinant().signum();
    Some((eigen.eigenvalues, eigen.eigenvectors * handedness))
}

/// The directions in which points spread most and least, as the columns of a rotation.
pub(crate) fn spread_axes(points: &[Point3<f32>]) -> Matrix3<f64> {
    let precise = || points.iter().map(|p| p.coords.cast::<f64>());
    let mean = precise().sum::<Vector3<f64>>() / points.len() as f64;
    let spread = precise().map(|p| (p - mean) * (p - mean).transpose()).sum();
    principal_axes(spread).map_or_else(Matrix3::identity, |(_, axes)| axes)
}

/// The least and greatest coordinates of some points, along the columns of `axes`.
pub(crate) fn bounds_along(axes: &Matrix3<f64>, points: &[Point3<f32>]) -> [Vector3<f64>; 2] {
    let local = points.iter().map(|p| axes.tr_mul(&p.coords.cast()));
    let empty = [f64::MAX, f64::MIN].map(Vector3::repeat);
    local.fold(empty, |[least, most], p| [least.inf(&p), most.sup(&p)])
}

fn least_width(points: &[Point3<f32>]) -> f32 {
    let [own, principal] = [Matrix3::identity(), spread_axes(points)].map(|axes| {
        let [least, most] = bounds_along(&axes, points);
        (most - least).min()
    });
    own.min(principal).max(0.0) as f32
}
