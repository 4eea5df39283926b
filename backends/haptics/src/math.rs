//! The loop's numbers, which are all f64: a proxy keeps micrometres apart from a surface.

use nalgebra::{Isometry3, Point3, UnitQuaternion, Vector3, Vector6};
use parry3d_f64::math as parry;

/// A point or a direction.
pub type Vector = Vector3<f64>;
/// A place and a turn.
pub type Pose = Isometry3<f64>;
pub(crate) type Turn = UnitQuaternion<f64>;
/// A velocity over a spin, or a force over a torque.
pub(crate) type Six = Vector6<f64>;

/// A pose of the world's, in the loop's precision.
pub fn precise(pose: &Isometry3<f32>) -> Pose {
    let mut pose: Pose = pose.cast();
    pose.rotation.renormalize();
    pose
}

pub(crate) fn six(linear: Vector, angular: Vector) -> Six {
    Six::new(
        linear.x, linear.y, linear.z, angular.x, angular.y, angular.z,
    )
}

pub(crate) fn linear(six: &Six) -> Vector {
    six.fixed_rows::<3>(0).into()
}

pub(crate) fn angular(six: &Six) -> Vector {
    six.fixed_rows::<3>(3).into()
}

pub(crate) fn to_world(pose: &Pose, point: Vector) -> Vector {
    pose.rotation * point + pose.translation.vector
}

pub(crate) fn to_local(pose: &Pose, point: Vector) -> Vector {
    pose.inverse_transform_point(&Point3::from(point)).coords
}

/// The rotation vector that takes `from` to `to` by the short way, in the world's axes.
pub(crate) fn turn_between(from: &Turn, to: &Turn) -> Vector {
    let turn = to * from.inverse();
    let sine = turn.imag().norm();
    if sine == 0.0 {
        return Vector::zeros();
    }
    turn.imag() * (2.0 * sine.atan2(turn.w.abs()) / sine).copysign(turn.w)
}

/// Two unit vectors at right angles to a unit vector and to each other.
pub(crate) fn tangents(normal: &Vector) -> [Vector; 2] {
    let other = if normal.x.abs() < 0.6 {
        Vector::x()
    } else {
        Vector::y()
    };
    let first = normal.cross(&other).normalize();
    [first, normal.cross(&first)]
}

/// A vector shortened by `step`, but not past nothing.
pub(crate) fn shortened(vector: Vector, step: f64) -> Vector {
    vector - vector.cap_magnitude(step)
}

pub(crate) fn to_parry(vector: Vector) -> parry::Vector {
    parry::Vector::new(vector.x, vector.y, vector.z)
}

pub(crate) fn from_parry(vector: parry::Vector) -> Vector {
    Vector::new(vector.x, vector.y, vector.z)
}

pub(crate) fn pose_to_parry(pose: &Pose) -> parry::Pose {
    let rotation = parry::Rotation::from_array(pose.rotation.coords.into());
    parry::Pose::from_parts(to_parry(pose.translation.vector), rotation)
}

/// The place of the item that `matches`. Lists change little from one scene to the next, so the
/// search starts at `hint`.
pub(crate) fn find_from<T>(
    items: &[T],
    hint: usize,
    matches: impl Fn(&T) -> bool,
) -> Option<usize> {
    let hint = hint.min(items.len());
    (hint..items.len())
        .chain(0..hint)
        .find(|&it| matches(&items[it]))
}
