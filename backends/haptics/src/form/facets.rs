//! A mesh's triangles, lines and points, in a tree of boxes.

use nalgebra::Point3;
use parry3d_f64::bounding_volume::Aabb;
use parry3d_f64::partitioning::{Bvh, BvhBuildStrategy, BvhNode};
use parry3d_f64::shape::Triangle;

use super::{Nearest, Path, SLOP};
use crate::faces::Faces;
use crate::math::{Vector, from_parry, to_parry};

pub(crate) struct Facets {
    facets: Vec<Facet>,
    tree: Bvh,
    /// The mean size of a facet, m.
    grain: f64,
}

struct Facet {
    corners: [Vector; 3],
    /// Zero for a line or a point.
    normal: Vector,
}

impl Facet {
    fn nearest(&self, piece: u32, from: Vector) -> Option<Nearest> {
        let height = self.normal.dot(&(from - self.corners[0]));
        let mut is_over = self.normal != Vector::zeros();
        let mut best = (f64::INFINITY, from);
        for (start, end) in [(0, 1), (1, 2), (2, 0)] {
            let (edge, arm) = (
                self.corners[end] - self.corners[start],
                from - self.corners[start],
            );
            if edge.cross(&arm).dot(&self.normal) > 0.0 {
                continue;
            }
            is_over = false;
            let share =
                (edge.dot(&arm) / edge.norm_squared().max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
            let square = (arm - edge * share).norm_squared();
            if square < best.0 {
                best = (square, self.corners[start] + edge * share);
            }
        }
        if !is_over {
            return Nearest::between(piece, best.1, from);
        }
        Some(Nearest {
            piece,
            point: from - self.normal * height,
            normal: self.normal * height.signum(),
            distance: height.abs(),
        })
    }

    fn meets(&self, path: &Path, faces: Faces, within: f64) -> Option<f64> {
        let height = self.normal.dot(&(path.start - self.corners[0]));
        let is_behind = match faces {
            Faces::Front => height < 0.0,
            Faces::Back => height > 0.0,
            Faces::Both => false,
        };
        let last = (height + self.normal.dot(&path.travel) * within) * height.signum();
        if is_behind || height.abs().min(last) >= path.radius - 0.5 * SLOP {
            return None;
        }
        path.meets(within, |at| self.nearest(0, at))
    }
}

impl Facets {
    pub(super) fn new(
        points: &[Point3<f32>],
        triangles: impl Iterator<Item = [u32; 3]>,
    ) -> Option<Self> {
        let corner = |index: u32| {
            let point = points.get(index as usize)?.coords.cast::<f64>();
            point.sum().is_finite().then_some(point)
        };
        let facet = |[a, b, c]: [u32; 3]| {
            let corners = [corner(a)?, corner(b)?, corner(c)?];
            let across = (corners[1] - corners[0]).cross(&(corners[2] - corners[0]));
            let normal = across.try_normalize(0.0).unwrap_or_default();
            Some(Facet { corners, normal })
        };
        let facets: Vec<Facet> = triangles.filter_map(facet).collect();
        let boxes = facets
            .iter()
            .map(|it| Aabb::from_points(it.corners.map(to_parry)));
        let tree = Bvh::from_iter(BvhBuildStrategy::Binned, boxes.enumerate());
        let sizes = facets
            .iter()
            .map(|it| (it.corners[1] - it.corners[0]).norm());
        let grain = sizes.sum::<f64>() / facets.len() as f64;
        (!facets.is_empty()).then_some(Self {
            facets,
            tree,
            grain,
        })
    }

    pub(super) fn bounds(&self) -> Aabb {
        self.tree.root_aabb()
    }

    pub(super) fn nearest_on(&self, piece: u32, from: Vector) -> Option<Nearest> {
        self.facets.get(piece as usize)?.nearest(piece, from)
    }

    pub(super) fn nearest(&self, from: Vector, within: f64) -> Option<Nearest> {
        let center = to_parry(from);
        let (piece, _) = self.tree.find_best(
            within,
            |node, _| center.distance(center.max(node.mins()).min(node.maxs())),
            |piece, _| Some(self.nearest_on(piece, from).map_or(0.0, |it| it.distance)),
        )?;
        self.nearest_on(piece, from)
    }

    pub(super) fn sweep(&self, path: &Path, faces: Faces, within: f64) -> Option<(u32, f64)> {
        let (start, travel) = (to_parry(path.start), to_parry(path.travel));
        // Along an axis that it does not move on, the slabs then give huge shares and no NaN.
        let pace = travel.map(|it| if it == 0.0 { 1e200 } else { it.recip() });
        let length = travel.length();
        let is_short = length < self.grain;
        let end = start + travel * within;
        let (least, most) = (start.min(end) - path.radius, start.max(end) + path.radius);
        let earliest = |node: &BvhNode, best: f64| {
            // Most paths are short, and this turns most boxes away.
            if (node.mins().cmpgt(most) | node.maxs().cmplt(least)).any() {
                return f64::MAX;
            }
            if is_short && path.radius < 0.5 * length {
                return 0.0;
            }
            let near = (node.mins() - path.radius - start) * pace;
            let far = (node.maxs() + path.radius - start) * pace;
            let entry = near.min(far).max_element().max(0.0);
            if entry > near.max(far).min_element() {
                return f64::MAX;
            }
            // A widened box has sharp corners, which a large ball is far from.
            let reach = path.radius + length * best;
            let square = start.distance_squared(start.max(node.mins()).min(node.maxs()));
            if square > reach * reach {
                f64::MAX
            } else {
                entry
            }
        };
        self.tree.find_best(within, earliest, |piece, best| {
            self.facets[piece as usize].meets(path, faces, best)
        })
    }

    /// The triangles in boxes that `is_near` accepts, given each box's middle and half sides.
    pub(crate) fn triangles(
        &self,
        is_near: impl Fn(Vector, Vector) -> bool,
    ) -> impl Iterator<Item = Triangle> {
        let leaves = self.tree.leaves(move |node| {
            is_near(
                from_parry(node.center()),
                from_parry(node.maxs() - node.mins()) / 2.0,
            )
        });
        let facets = leaves.map(|it| &self.facets[it as usize]);
        facets.filter(|it| it.normal != Vector::zeros()).map(|it| {
            let [a, b, c] = it.corners.map(to_parry);
            Triangle::new(a, b, c)
        })
    }

    /// Moves a ball with the nearest triangle of `old`, of which this mesh is a deformation, if
    /// that triangle has come at it.
    pub(super) fn carry(
        &self,
        old: &Self,
        center: Vector,
        radius: f64,
        within: f64,
    ) -> Option<Vector> {
        (self.facets.len() == old.facets.len()).then_some(())?;
        let near = old.nearest(center, within)?;
        let [before, after] = [old, self].map(|it| &it.facets[near.piece as usize]);
        let side = near.normal.dot(&before.normal).signum();
        let now = self.nearest(center, within)?;
        let normal = self.facets[now.piece as usize].normal * side;
        let has_passed = after.normal.dot(&before.normal) > 0.0 && now.normal.dot(&normal) < 0.0;
        has_passed.then(|| now.point - now.normal * radius)
    }
}
