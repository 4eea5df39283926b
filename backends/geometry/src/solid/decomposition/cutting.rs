//! Where to cut a cell. Two points of a convex piece never see each other, so the best plane is the one
//! that parts the most pairs that do.

use super::polygon::{Plane, middle};
use super::subject::Subject;
use crate::solid::math::{Point, Vector, thinned};

/// The most points of each kind that a cut is chosen by. Each point is one bit of a `u128`.
const MOST_FAULTS: usize = 48;
pub(super) const MOST_OTHERS: usize = 64;
const MOST_CORNERS: usize = u128::BITS as usize - MOST_FAULTS - MOST_OTHERS;

/// A point on one of the part's triangles.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub point: Point,
    pub normal: Vector,
    pub face: usize,
}

/// `faults` are the places that are too far beneath the hull, whose corners are `hull`. There is one at
/// least. `others` are at most [`MOST_OTHERS`] more.
pub(super) fn choose(
    subject: &Subject,
    faults: &[Sample],
    others: &[Sample],
    hull: &[Point],
) -> Plane {
    let faults: Vec<Sample> = thinned(faults, MOST_FAULTS).copied().collect();
    let center = middle(hull);
    let corners: Vec<Point> = thinned(hull, MOST_CORNERS)
        .map(|it| center.lerp(it, 0.98))
        .collect();
    // Just inside, so that each is on the side of its own face's plane that the face goes to.
    let inside = |it: &Sample| it.point - it.normal * (2.0 * subject.slack);
    let points: Vec<Point> = faults
        .iter()
        .chain(others)
        .map(inside)
        .chain(corners)
        .collect();
    let mask = |is_in: &dyn Fn(&Point) -> bool| {
        (points.iter().enumerate()).fold(0_u128, |mask, (bit, it)| {
            mask | u128::from(is_in(it)) << bit
        })
    };
    let seen: Vec<u128> = (faults.iter())
        .map(|fault| {
            let face = Plane::through(&fault.point, fault.normal);
            let rise = |it: &Point| {
                if subject.is_sheet {
                    face.height(it).abs()
                } else {
                    face.height(it)
                }
            };
            mask(&|it| rise(it) > subject.tolerance / 2.0)
        })
        .collect();
    let parted = |plane: &Plane| -> u32 {
        let before = mask(&|it| plane.height(it) > 0.0);
        let beyond = |bit: usize| {
            if before >> bit & 1 == 1 {
                !before
            } else {
                before
            }
        };
        (seen
            .iter()
            .enumerate()
            .map(|(bit, seen)| (seen & beyond(bit)).count_ones()))
        .sum()
    };
    let cuts_hull = |plane: &Plane| {
        [-1.0, 1.0].iter().all(|side| {
            hull.iter()
                .any(|it| side * plane.height(it) > 4.0 * subject.slack)
        })
    };

    let halving = halving(hull);
    let mut best = (0, halving);
    let mut consider = |plane: Plane, weight: u32| {
        let score = parted(&plane) * weight;
        if score > best.0 && cuts_hull(&plane) {
            best = (score, plane);
        }
    };
    for fault in &faults {
        // A cut along a crease mends it for good, and one through a face leaves two faces.
        subject.creases(fault.face).for_each(|it| consider(it, 10));
        consider(Plane::through(&fault.point, fault.normal), 9);
    }
    consider(halving, 7);
    best.1
}

/// The plane half way between two points that are about as far apart as any.
fn halving(hull: &[Point]) -> Plane {
    let farthest = |from: Point| {
        let by_distance = |a: &&Point, b: &&Point| {
            (*a - from)
                .norm_squared()
                .total_cmp(&(*b - from).norm_squared())
        };
        hull.iter().max_by(by_distance).copied().unwrap_or(from)
    };
    let first = farthest(middle(hull));
    let second = farthest(first);
    Plane::through(
        &first.lerp(&second, 0.5),
        (second - first).try_normalize(0.0).unwrap_or(Vector::x()),
    )
}
