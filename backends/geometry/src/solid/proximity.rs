//! How far apart two meshes are, or how deep in each other.

use nalgebra::Isometry3;

use super::math::{Point, Vector, thinned};
use super::surface::Surface;
use super::tree::Tree;
use super::triangle::Triangle;

/// The most crossings, and the most corners, at which an overlap is sounded.
const SOUNDINGS: usize = 96;

/// A surface that faces outwards, ready for questions about what it encloses. Its shells may overlap.
pub struct Solid {
    surface: Surface,
    tree: Tree,
}

/// Where two solids are nearest, or deepest in each other. It is in the first one's coordinates.
#[derive(Clone, Copy, Debug)]
pub struct Meeting {
    /// Their distance or, if negative, how far a point of one lies beneath the other's surface.
    pub gap: f64,
    /// Where that is.
    pub point: Point,
    /// The way in which the second must move to widen the gap.
    pub normal: Vector,
}

impl Solid {
    /// Indexes a surface.
    pub fn new(surface: Surface) -> Self {
        Self {
            tree: Tree::of(&surface),
            surface,
        }
    }

    /// What it was made from.
    pub fn surface(&self) -> &Surface {
        &self.surface
    }

    /// The point of its surface that is nearest to `point`, if one is within `reach`.
    pub fn nearest_to(&self, point: &Point, mut reach: f64) -> Option<Point> {
        let mut nearest = None;
        self.tree.near(point, reach, |face| {
            let near = self.surface.triangle(face).nearest_to(point);
            let distance = (near - point).norm();
            if distance <= reach {
                (nearest, reach) = (Some(near), distance);
            }
            reach
        });
        nearest
    }

    /// Whether a point is inside. Two of three rays must say so, as one may leave by a hole.
    pub fn holds(&self, point: &Point) -> bool {
        // Along no edge that a designer would draw.
        const RAYS: [[f64; 3]; 3] = [
            [0.8317, 0.4593, 0.3119],
            [-0.5381, 0.2897, -0.7915],
            [-0.2713, -0.8621, 0.4280],
        ];
        let is_inside = |ray: [f64; 3]| {
            let (ray, mut exits) = (Vector::from(ray), 0.0);
            self.tree.along(point, &ray, f64::INFINITY, |face| {
                let face = self.surface.triangle(face);
                if face.meet(point, &ray).is_some_and(|it| it > 0.0) {
                    exits += face.normal().dot(&ray).signum();
                }
                f64::INFINITY
            });
            exits > 0.0
        };
        if self.tree.gap_to(point) > 0.0 {
            return false;
        }
        let first = is_inside(RAYS[0]);
        if first == is_inside(RAYS[1]) {
            first
        } else {
            is_inside(RAYS[2])
        }
    }

    /// The distance to the first face within `reach` whose normal `counts`, and that normal.
    pub(super) fn cast(
        &self,
        origin: &Point,
        direction: &Vector,
        mut reach: f64,
        counts: impl Fn(&Vector) -> bool,
    ) -> Option<(f64, Vector)> {
        let mut first = None;
        self.tree.along(origin, direction, reach, |face| {
            let face = self.surface.triangle(face);
            if let Some(distance) = face
                .meet(origin, direction)
                .filter(|it| (0.0..=reach).contains(it))
                && counts(&face.normal())
            {
                (first, reach) = (Some((distance, face.normal())), distance);
            }
            reach
        });
        first
    }

    /// Where it and `other`, which stands at `pose`, overlap most or else are nearest. `None` if they
    /// are over `reach` apart. Places that `is_spared` names do not count.
    pub fn meet(
        &self,
        other: &Self,
        pose: &Isometry3<f64>,
        reach: f64,
        is_spared: &dyn Fn(&Point) -> bool,
    ) -> Option<Meeting> {
        let nearest = self.nearest(other, pose, reach, is_spared);
        let back = pose.inverse();
        let is_swallowed = |inner: &Self, pose: &Isometry3<f64>, outer: &Self| {
            inner
                .surface
                .points
                .first()
                .is_some_and(|it| outer.holds(&(pose * it)))
        };
        let may_overlap = nearest.is_some_and(|it| it.gap == 0.0)
            || is_swallowed(other, pose, self)
            || is_swallowed(self, &back, other);
        if !may_overlap {
            return nearest;
        }
        let theirs = self.deepest_point_of(other, pose, is_spared);
        let mine = other.deepest_point_of(self, &back, &|it| is_spared(&(pose * it)));
        let mine = mine.map(|it| Meeting {
            gap: it.gap,
            point: pose * it.point,
            normal: -(pose * it.normal),
        });
        [theirs, mine, nearest]
            .into_iter()
            .flatten()
            .min_by(|a, b| a.gap.total_cmp(&b.gap))
    }

    /// Visits the pairs of triangles that may be within `reach`, but for those that are wholly spared.
    /// `visit` gives the reach from then on.
    fn each_pair(
        &self,
        other: &Self,
        pose: &Isometry3<f64>,
        mut reach: f64,
        is_spared: &dyn Fn(&Point) -> bool,
        mut visit: impl FnMut(&Triangle, &Triangle) -> f64,
    ) {
        let (turn, shift) = (pose.rotation.to_rotation_matrix(), pose.translation.vector);
        let mut counted: Vec<Triangle> = Vec::new();
        self.tree.pairs(&other.tree, pose, reach, |mine, theirs| {
            counted.clear();
            counted.extend(
                mine.iter()
                    .map(|&it| self.surface.triangle(it as usize))
                    .filter(|it| !it.0.iter().all(is_spared)),
            );
            for &face in theirs.iter().filter(|_| !counted.is_empty()) {
                let [a, b, c] = other.surface.triangle(face as usize).0;
                let theirs = Triangle([turn * a + shift, turn * b + shift, turn * c + shift]);
                if theirs.0.iter().all(is_spared) {
                    continue;
                }
                for mine in &counted {
                    if reach >= 0.0 && !are_beyond(mine, &theirs, reach) {
                        reach = visit(mine, &theirs);
                    }
                }
            }
            reach
        });
    }

    fn nearest(
        &self,
        other: &Self,
        pose: &Isometry3<f64>,
        mut reach: f64,
        is_spared: &dyn Fn(&Point) -> bool,
    ) -> Option<Meeting> {
        // Faces that lie side by side are all equally near, and need not all be measured.
        const WORTH_A_LOOK: f64 = 0.999;
        let mut nearest = None;
        self.each_pair(other, pose, reach, is_spared, |mine, theirs| {
            let [from, to] = mine.nearest_pair(theirs);
            let (gap, point) = ((to - from).norm(), from + (to - from) / 2.0);
            if gap <= reach && !is_spared(&from) && !is_spared(&to) {
                let normal = (to - from).try_normalize(0.0).unwrap_or(mine.normal());
                nearest = Some(Meeting { gap, point, normal });
                reach = if gap > 0.0 { gap * WORTH_A_LOOK } else { -1.0 };
            }
            reach
        });
        nearest
    }

    /// Sounds the other's corners, and its faces inwards from where they cut this surface.
    fn deepest_point_of(
        &self,
        other: &Self,
        pose: &Isometry3<f64>,
        is_spared: &dyn Fn(&Point) -> bool,
    ) -> Option<Meeting> {
        let mut crossings = Vec::new();
        self.each_pair(other, pose, 0.0, is_spared, |mine, theirs| {
            let normal = theirs.normal();
            let inward = (normal * normal.dot(&mine.normal()) - mine.normal()).try_normalize(1e-3);
            if let Some(inward) = inward
                && let Some(point) = mine.crossing(theirs).filter(|it| !is_spared(it))
            {
                crossings.push((point, inward, *theirs));
            }
            0.0
        });
        let corners: Vec<Point> = (other.surface.points.iter().map(|it| pose * it))
            .filter(|it| self.tree.gap_to(it) == 0.0)
            .collect();
        let mut soundings: Vec<Point> = thinned(&corners, 4 * SOUNDINGS).copied().collect();
        for (point, inward, face) in thinned(&crossings, SOUNDINGS) {
            let run = face.run_from(point, inward);
            let exit = self.cast(point, inward, run, |it| it.dot(inward) > 0.0);
            let run = exit.map_or(run, |it| it.0);
            soundings.extend([point + inward * (run / 2.0), point + inward * run]);
            soundings.extend(face.0);
        }
        let mut deepest: Option<Meeting> = None;
        for point in soundings.into_iter().filter(|it| !is_spared(it)) {
            let is_shallower = self
                .nearest_to(&point, deepest.map_or(0.0, |it| -it.gap))
                .is_some();
            if !is_shallower && self.holds(&point) {
                let way_out = self.nearest_to(&point, f64::INFINITY)? - point;
                deepest = Some(Meeting {
                    gap: -way_out.norm(),
                    point,
                    normal: way_out.normalize(),
                });
            }
        }
        deepest
    }

    /// Whether two of its triangles that share no corner cut through each other.
    pub fn cuts_itself(&self) -> bool {
        let mut reach = 0.0;
        self.each_pair(self, &Isometry3::identity(), reach, &|_| false, |a, b| {
            let are_apart = !a.0.iter().any(|it| b.0.contains(it));
            if are_apart && straddles(a, b) && straddles(b, a) && a.crossing(b).is_some() {
                reach = -1.0;
            }
            reach
        });
        reach < 0.0
    }
}

/// The heights of one triangle's corners above another's plane.
fn heights(base: &Triangle, other: &Triangle) -> [f64; 3] {
    let normal = base.normal();
    other.0.map(|it| normal.dot(&(it - base.0[0])))
}

/// Whether two triangles are plainly over `reach` apart: across the plane of either, or beside one of its edges.
fn are_beyond(first: &Triangle, second: &Triangle, reach: f64) -> bool {
    let is_past = |origin: &Point, way: Vector, Triangle([a, b, c]): &Triangle| {
        let least = way
            .dot(&a.coords)
            .min(way.dot(&b.coords))
            .min(way.dot(&c.coords))
            - way.dot(&origin.coords);
        // The allowance is for rounding, where two faces just touch.
        least > 0.0
            && least * least
                > (reach * reach + 1e-24 * origin.coords.norm_squared()) * way.norm_squared()
    };
    let is_clear_of = |base @ Triangle([a, b, c]): &Triangle, other: &Triangle| {
        let normal = base.cross();
        is_past(a, normal, other)
            || is_past(a, -normal, other)
            || is_past(a, (b - a).cross(&normal), other)
            || is_past(b, (c - b).cross(&normal), other)
            || is_past(c, (a - c).cross(&normal), other)
    };
    is_clear_of(first, second) || is_clear_of(second, first)
}

/// Whether `other` is on both sides of a plane, by more than a file's rounding.
fn straddles(base: &Triangle, other: &Triangle) -> bool {
    let longest = other
        .edges()
        .map(|[a, b]| (a - b).norm())
        .into_iter()
        .fold(0.0, f64::max);
    let (heights, margin) = (heights(base, other), longest * 1e-2);
    heights.iter().any(|it| *it > margin) && heights.iter().any(|it| *it < -margin)
}
