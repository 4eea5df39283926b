//! The nearest point to a goal that lies in front of a few planes.

use nalgebra::Matrix3;

use crate::math::Vector;

/// The most planes that hold a proxy at once. Three decide, but a vertex can bring more.
pub(super) const MOST: usize = 8;
/// A point this far behind a plane is on it, m.
const ROUNDING: f64 = 1e-10;

/// Allows the points whose height along `normal` is at least `height`.
#[derive(Clone, Copy)]
pub(super) struct Plane {
    pub normal: Vector,
    pub height: f64,
}

#[derive(Clone, Copy)]
pub(super) struct Projection {
    pub point: Vector,
    /// How far each plane has pushed the point along its normal, m.
    pub pushes: [f64; MOST],
}

/// `None` if the planes leave no room.
pub(super) fn project(goal: Vector, planes: &[Plane]) -> Option<Projection> {
    let count = planes.len();
    let depth = |it: usize| planes[it].height - planes[it].normal.dot(&goal);
    let accept = |chosen: &[usize], pushes: &[f64]| {
        let mut found = Projection {
            point: goal,
            pushes: [0.0; MOST],
        };
        for (&plane, &push) in chosen.iter().zip(pushes) {
            (push >= 0.0).then_some(())?;
            found.point += planes[plane].normal * push;
            found.pushes[plane] = push;
        }
        let is_clear = |it: &Plane| it.normal.dot(&found.point) >= it.height - ROUNDING;
        planes.iter().all(is_clear).then_some(found)
    };
    let by_two = |a: usize, b: usize| {
        let cosine = planes[a].normal.dot(&planes[b].normal);
        let sine_squared = Some(1.0 - cosine * cosine).filter(|it| *it > 1e-12)?;
        let pushes = [(a, b), (b, a)]
            .map(|(own, other)| (depth(own) - cosine * depth(other)) / sine_squared);
        accept(&[a, b], &pushes)
    };
    let by_three = |chosen: [usize; 3]| {
        let normals = Matrix3::from_columns(&chosen.map(|it| planes[it].normal));
        let inverse = normals
            .try_inverse()
            .filter(|_| normals.determinant().abs() > 1e-9)?;
        let pushes = inverse * inverse.tr_mul(&Vector::from(chosen.map(depth)));
        accept(&chosen, pushes.as_slice())
    };
    let pairs = || (0..count).flat_map(|a| (0..a).map(move |b| (a, b)));
    accept(&[], &[])
        .or_else(|| (0..count).find_map(|it| accept(&[it], &[depth(it)])))
        .or_else(|| pairs().find_map(|(a, b)| by_two(a, b)))
        .or_else(|| pairs().find_map(|(a, b)| (0..b).find_map(|c| by_three([a, b, c]))))
}
