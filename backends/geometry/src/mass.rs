//! Volume, centre of mass and inertia of solids.

use std::iter::Sum;

use nalgebra::{Isometry3, Matrix3, Point3, Vector3};
use parry3d::mass_properties::MassProperties as Parry;
use parry3d::math::Vector;

use crate::hull::Hull;

/// How a solid of density 1 kg/m³ resists being moved. Summing gives that of several solids fixed
/// together, in which any overlap counts twice.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MassProperties {
    /// In m³.
    pub volume: f32,
    /// The centre of mass.
    pub center: Point3<f32>,
    /// About `center`, in kg·m².
    pub inertia: Matrix3<f32>,
}

impl MassProperties {
    /// A ball.
    pub fn sphere(radius: f32) -> Self {
        Self::from_parry(Parry::from_ball(1.0, radius))
    }

    /// A box.
    pub fn cuboid(half_extents: Vector3<f32>) -> Self {
        let half_extents = Vector::from_array(half_extents.into());
        Self::from_parry(Parry::from_cuboid(1.0, half_extents))
    }

    /// A cylinder along y.
    pub fn cylinder(half_height: f32, radius: f32) -> Self {
        Self::from_parry(Parry::from_cylinder(1.0, half_height, radius))
    }

    /// A cone with the origin at mid-height and its tip at +y.
    pub fn cone(half_height: f32, radius: f32) -> Self {
        Self::from_parry(Parry::from_cone(1.0, half_height, radius))
    }

    /// A capsule along y. `half_height` is that of its cylinder.
    pub fn capsule(half_height: f32, radius: f32) -> Self {
        let end = Vector::Y * half_height;
        Self::from_parry(Parry::from_capsule(1.0, -end, end, radius))
    }

    /// The solid that [`convex_hull`](crate::convex_hull) makes of the points.
    pub fn hull(points: &[Point3<f32>]) -> Option<Self> {
        Some(Self::within(Hull::around(points)?.triangles())?.0)
    }

    /// The solid inside a closed surface, and its volume, which is negative if the faces look inwards.
    pub(crate) fn within(faces: impl Iterator<Item = [Point3<f64>; 3]>) -> Option<(Self, f64)> {
        let mut faces = faces.peekable();
        // Each face makes a tetrahedron (0, a, b, c) with one vertex. With s = a + b + c,
        //   ∫ x dV = V s / 4   and   ∫ x xᵀ dV = V (a aᵀ + b bᵀ + c cᵀ + s sᵀ) / 20.
        let origin = faces.peek()?[0];
        let (mut volume, mut first, mut second) = (0.0, Vector3::zeros(), Matrix3::zeros());
        for corners in faces {
            let [a, b, c] = corners.map(|corner| corner - origin);
            let (part, sum) = (a.dot(&b.cross(&c)) / 6.0, a + b + c);
            volume += part;
            first += sum * (part / 4.0);
            for x in [a, b, c, sum] {
                second += x * x.transpose() * (part / 20.0);
            }
        }
        let center = first / volume;
        let second = second - center * center.transpose() * volume;
        let solid = Self {
            volume: volume.abs() as f32,
            center: (origin + center).cast(),
            inertia: inertia_of(second * volume.signum()).cast(),
        };
        Some((solid, volume))
    }

    /// The same solid, of a density `factor` times as great.
    #[must_use]
    pub fn weighted(&self, factor: f32) -> Self {
        Self {
            volume: self.volume * factor,
            center: self.center,
            inertia: self.inertia * factor,
        }
    }

    /// The same solid, moved and turned.
    #[must_use]
    pub fn transformed(&self, pose: &Isometry3<f32>) -> Self {
        let rotation = pose.rotation.to_rotation_matrix().into_inner();
        Self {
            volume: self.volume,
            center: pose * self.center,
            inertia: rotation * self.inertia * rotation.transpose(),
        }
    }

    /// For a solid whose principal axes are x, y and z.
    fn from_parry(solid: Parry) -> Self {
        Self {
            volume: solid.mass(),
            center: solid.local_com.to_array().into(),
            inertia: Matrix3::from_diagonal(&solid.principal_inertia().to_array().into()),
        }
    }
}

impl Sum for MassProperties {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        let (mut volume, mut center, mut inertia) = (0.0, Point3::origin(), Matrix3::zeros());
        for part in parts.filter(|part| part.volume > 0.0) {
            // The parallel-axis theorem for two bodies: their reduced mass, at their separation.
            let offset = part.center.cast::<f64>() - center;
            let share = f64::from(part.volume) / (volume + f64::from(part.volume));
            inertia += part.inertia.cast::<f64>();
            inertia += inertia_of(offset * offset.transpose() * (volume * share));
            center += offset * share;
            volume += f64::from(part.volume);
        }
        Self {
            volume: volume as f32,
            center: center.cast(),
            inertia: inertia.cast(),
        }
    }
}

/// The inertia tensor of a body whose second moment, ∫ x xᵀ dm, is given.
fn inertia_of(second_moment: Matrix3<f64>) -> Matrix3<f64> {
    Matrix3::identity() * second_moment.trace() - second_moment
}
