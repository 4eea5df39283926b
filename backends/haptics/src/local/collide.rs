//! Finds where one convex solid comes near others.

use arrayvec::ArrayVec;
use parry3d_f64::query::{ContactManifold, DefaultQueryDispatcher, PersistentQueryDispatcher};
use parry3d_f64::shape::{Shape, SharedShape, Triangle};

use crate::form::Kind;
use crate::math::{Pose, Vector, from_parry, pose_to_parry, to_local, to_parry, to_world};
use crate::scene::Solid;

/// Beyond this many, the furthest are dropped.
const MOST_PATCHES: usize = 256;
/// Of one patch.
const MOST_POINTS: usize = 16;
/// Only the nearest few patches are asked whether they hide the rest.
const MOST_HIDERS: usize = 8;
/// Normals whose cosine is above this are of one surface.
const ALIKE: f64 = 0.999;
/// A piece that stands out of a plane by less than this is flush with it, m.
const FLUSH: f64 = 2e-6;

/// Where one convex piece of another solid is near.
#[derive(Clone, Copy)]
pub(super) struct Patch {
    pub object: usize,
    pub solid: usize,
    /// Out of the other solid.
    pub normal: Vector,
    /// The least of its points'.
    pub gap: f64,
    is_still: bool,
    pose: Pose,
    /// `None` if the piece is the whole solid.
    triangle: Option<Triangle>,
    /// Where its points are kept.
    slot: usize,
}

/// One of a patch's points.
#[derive(Clone, Copy)]
pub(super) struct Point {
    /// On the other solid.
    pub position: Vector,
    /// m. Below 0 they overlap.
    pub gap: f64,
}

/// Another solid.
pub(super) struct Obstacle<'a> {
    pub object: usize,
    pub place: usize,
    pub solid: &'a Solid,
    pub pose: Pose,
    pub is_still: bool,
}

pub(super) struct Collider {
    pub patches: Vec<Patch>,
    points: Vec<ArrayVec<Point, MOST_POINTS>>,
    manifold: ContactManifold<(), ()>,
}

impl Default for Collider {
    fn default() -> Self {
        let mut manifold = ContactManifold::new();
        manifold.points.reserve(32);
        Self {
            patches: Vec::with_capacity(MOST_PATCHES),
            points: vec![ArrayVec::new(); MOST_PATCHES],
            manifold,
        }
    }
}

impl Collider {
    pub fn clear(&mut self) {
        self.patches.clear();
    }

    pub fn points(&self, patch: &Patch) -> &[Point] {
        &self.points[patch.slot]
    }

    /// Adds the patches of `other` that are within `margin` of `shape`, which stands at `pose`.
    pub fn meet(&mut self, shape: &SharedShape, pose: &Pose, other: &Obstacle<'_>, margin: f64) {
        let within = other.pose.inv_mul(pose);
        let bounds = shape.compute_aabb(&pose_to_parry(&within));
        let (middle, half) = (
            from_parry(bounds.center()),
            from_parry(bounds.half_extents()).add_scalar(margin),
        );
        if !other.solid.form.bounds_meet(middle, half) {
            return;
        }
        match other.solid.form.kind() {
            Kind::Convex(piece) => {
                self.meet_piece(&**shape, &within, (&**piece, None), other, margin)
            }
            Kind::Mesh(facets) => {
                let own = shape.compute_local_aabb();
                let (own_middle, own_half) =
                    (from_parry(own.center()), from_parry(own.half_extents()));
                let radius = shape.as_ball().map(|it| it.radius);
                let is_near = |center: Vector, extent: Vector| {
                    // Its own box, and not the upright one around that, is what counts on a fine mesh.
                    let local = to_local(&within, center) - own_middle;
                    let apart = match radius {
                        Some(radius) => local.norm() - radius,
                        None => (local.abs() - own_half).sup(&Vector::zeros()).norm(),
                    };
                    (center - middle).abs() <= half + extent && apart <= extent.norm() + margin
                };
                for triangle in facets.triangles(is_near) {
                    self.meet_piece(
                        &**shape,
                        &within,
                        (&triangle, Some(triangle)),
                        other,
                        margin,
                    );
                }
            }
        }
    }

    fn meet_piece(
        &mut self,
        shape: &dyn Shape,
        within: &Pose,
        (piece, triangle): (&dyn Shape, Option<Triangle>),
        other: &Obstacle<'_>,
        margin: f64,
    ) {
        // Points that are kept would be reused until they had slid a millimetre.
        self.manifold.clear();
        self.manifold.local_n1 = Default::default();
        let (within, manifold) = (pose_to_parry(within), &mut self.manifold);
        let found = DefaultQueryDispatcher
            .contact_manifold_convex_convex(&within, piece, shape, None, None, margin, manifold);
        let normal = from_parry(manifold.local_n1).try_normalize(1e-6);
        let near = || manifold.points.iter().filter(|it| it.dist < margin);
        let gap = near().map(|it| it.dist).reduce(f64::min);
        let (Ok(()), Some(normal), Some(gap)) = (found, normal, gap) else {
            return;
        };
        let mut slot = self.patches.len();
        if slot == MOST_PATCHES {
            let furthest =
                (0..slot).max_by(|&a, &b| self.patches[a].gap.total_cmp(&self.patches[b].gap));
            match furthest.filter(|&it| self.patches[it].gap > gap) {
                Some(place) => slot = self.patches.swap_remove(place).slot,
                None => return,
            }
        }
        let points = near().take(MOST_POINTS).map(|it| Point {
            position: to_world(&other.pose, from_parry(it.local_p1)),
            gap: it.dist,
        });
        self.points[slot] = points.collect();
        self.patches.push(Patch {
            object: other.object,
            solid: other.place,
            normal: other.pose.rotation * normal,
            gap,
            is_still: other.is_still,
            pose: other.pose,
            triangle,
            slot,
        });
    }

    /// Sorts the patches, nearest first, and drops those whose piece lies wholly behind a nearer
    /// one's plane. They are the seams of a surface, on which the solid would catch.
    pub fn drop_hidden<'a>(&mut self, solid_of: impl Fn(&Patch) -> &'a Solid) {
        self.patches
            .sort_unstable_by(|a, b| a.gap.total_cmp(&b.gap).then(a.slot.cmp(&b.slot)));
        let mut kept = 0;
        for place in 0..self.patches.len() {
            let patch = self.patches[place];
            let hides = |hider: &Patch| {
                let moves_with = hider.object == patch.object || (hider.is_still && patch.is_still);
                let height = hider.normal.dot(&self.points[hider.slot][0].position);
                moves_with && patch.reach_along(hider.normal, solid_of(&patch)) <= height + FLUSH
            };
            // One that lies almost in the same plane still carries its share of the load.
            let is_apart = |hider: &&Patch| hider.normal.dot(&patch.normal) < ALIKE;
            if !self.patches[..kept.min(MOST_HIDERS)]
                .iter()
                .filter(is_apart)
                .any(hides)
            {
                self.patches[kept] = patch;
                kept += 1;
            }
        }
        self.patches.truncate(kept);
    }
}

impl Patch {
    fn reach_along(&self, direction: Vector, solid: &Solid) -> f64 {
        let piece = match (&self.triangle, solid.form.kind()) {
            (Some(triangle), _) => triangle.as_support_map(),
            (None, Kind::Convex(shape)) => shape.as_support_map(),
            (None, Kind::Mesh(_)) => None,
        };
        let local = to_parry(self.pose.inverse_transform_vector(&direction));
        let farthest =
            piece.map(|it| to_world(&self.pose, from_parry(it.local_support_point(local))));
        farthest.map_or(f64::INFINITY, |it| direction.dot(&it))
    }
}
