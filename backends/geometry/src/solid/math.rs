//! Points, and the small sums that the rest have in common.

use std::f64::consts::TAU;

use nalgebra::{Matrix3, Point3, Vector3};

/// A place, in f64.
pub type Point = Point3<f64>;
/// A direction or an offset, in f64.
pub type Vector = Vector3<f64>;

/// The eigenvalues of a symmetric matrix, least first, each with its unit vector.
pub(super) fn eigen(matrix: Matrix3<f64>) -> [(f64, Vector); 3] {
    let scale = matrix.amax();
    let unit = Some(matrix / scale).filter(|it| it.iter().all(|x| x.is_finite()));
    let found = unit.and_then(|it| it.try_symmetric_eigen(f64::EPSILON, 200));
    let mut pairs = [0, 1, 2].map(|it| match &found {
        Some(found) => (
            found.eigenvalues[it] * scale,
            found.eigenvectors.column(it).into(),
        ),
        None => (0.0, Vector::ith(it, 1.0)),
    });
    pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
    pairs
}

/// Two unit vectors at right angles to the unit `axis`, and to each other.
pub(super) fn across(axis: &Vector) -> [Vector; 2] {
    let first = axis.cross(&Vector::ith(axis.iamin(), 1.0)).normalize();
    [first, axis.cross(&first)]
}

/// The widest angle about the unit `axis` in which none of the directions points, rad.
pub(super) fn widest_opening(axis: &Vector, directions: impl Iterator<Item = Vector>) -> f64 {
    let [u, v] = across(axis);
    let mut angles: Vec<f64> = directions.map(|it| it.dot(&v).atan2(it.dot(&u))).collect();
    angles.sort_by(f64::total_cmp);
    angles.extend(angles.first().map(|it| it + TAU));
    let gaps = angles.windows(2).map(|it| it[1] - it[0]);
    gaps.fold(0.0, f64::max)
}

/// The least and the greatest.
pub(super) fn span(numbers: impl Iterator<Item = f64>) -> [f64; 2] {
    numbers.fold([f64::MAX, f64::MIN], |[low, high], it| {
        [low.min(it), high.max(it)]
    })
}

/// At most `most` of the items, evenly spaced.
pub(super) fn thinned<T>(items: &[T], most: usize) -> impl Iterator<Item = &T> {
    let count = items.len().min(most);
    (0..count).map(move |it| &items[(2 * it + 1) * items.len() / (2 * count)])
}
