//! The forms that proxies and tools meet. Each is made of convex pieces: one, or its triangles.

mod facets;

use std::sync::Arc;

use fieldroute_physics::Shape;
use nalgebra::Point3;
use parry3d_f64::shape::SharedShape;

pub(crate) use self::facets::Facets;
use crate::faces::Faces;
use crate::math::{Vector, from_parry, to_parry};

/// A proxy may sink this far into its own skin, m, so that it passes over seams without catching.
pub(crate) const SLOP: f64 = 5e-7;

/// A convex solid or a mesh, ready for queries. Clones share their data.
#[derive(Clone)]
pub struct Form(Arc<Measured>);

/// A form equals only its clones.
impl PartialEq for Form {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

struct Measured {
    kind: Kind,
    bounds: [Vector; 2],
}

pub(crate) enum Kind {
    Convex(SharedShape),
    Mesh(Facets),
}

/// The point of one piece that is nearest to another point.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Nearest {
    pub piece: u32,
    pub point: Vector,
    /// Towards the other point.
    pub normal: Vector,
    pub distance: f64,
}

impl Nearest {
    fn between(piece: u32, point: Vector, from: Vector) -> Option<Self> {
        let distance = (from - point).norm();
        (distance > 0.0).then(|| Self {
            piece,
            point,
            normal: (from - point) / distance,
            distance,
        })
    }
}

/// A ball on its way along a straight line.
#[derive(Clone, Copy)]
pub(crate) struct Path {
    pub start: Vector,
    pub travel: Vector,
    pub radius: f64,
}

impl Path {
    /// The share of the way, short of `within`, at which the ball meets a convex piece.
    ///
    /// Distance from a convex piece is a convex function along a line, so Newton's method never
    /// steps past the meeting.
    fn meets(&self, within: f64, nearest: impl Fn(Vector) -> Option<Nearest>) -> Option<f64> {
        /// Far more than it takes. Running out counts as a meeting, which is the safe side.
        const MOST_STEPS: usize = 40;
        let mut share = 0.0;
        for _ in 0..MOST_STEPS {
            let Some(near) = nearest(self.start + self.travel * share) else {
                return (share > 0.0).then_some(share);
            };
            let closing = -near.normal.dot(&self.travel);
            // Below this, closing is the rounding of a slide along the piece.
            if closing <= 1e-12 {
                return None;
            }
            let gap = near.distance - (self.radius - SLOP);
            // Half the slop is left for a ball that starts in contact.
            if gap < SLOP * if share == 0.0 { 0.5 } else { 1e-4 } {
                break;
            }
            share += gap / closing;
            if share >= within {
                return None;
            }
        }
        Some(share)
    }
}

impl Form {
    fn new(kind: Kind) -> Self {
        let bounds = match &kind {
            Kind::Convex(shape) => shape.compute_local_aabb(),
            Kind::Mesh(facets) => facets.bounds(),
        };
        let bounds = [bounds.mins, bounds.maxs].map(from_parry);
        Self(Arc::new(Measured { kind, bounds }))
    }

    /// `None` if the shape is not finite, or is a hull or a mesh of which nothing can be made.
    pub fn of(shape: &Shape) -> Option<Self> {
        let convex = match *shape {
            Shape::Sphere { radius } => SharedShape::ball(radius.into()),
            Shape::Box { half_extents } => {
                let [x, y, z] = half_extents.cast().into();
                SharedShape::cuboid(x, y, z)
            }
            Shape::Capsule {
                half_height,
                radius,
            } => SharedShape::capsule_y(half_height.into(), radius.into()),
            Shape::Cylinder {
                half_height,
                radius,
            } => SharedShape::cylinder(half_height.into(), radius.into()),
            Shape::Cone {
                half_height,
                radius,
            } => SharedShape::cone(half_height.into(), radius.into()),
            Shape::Hull { ref points } => {
                let points: Vec<_> = points.iter().map(|it| to_parry(it.coords.cast())).collect();
                (points.len() > 3 && points.iter().all(|it| it.is_finite())).then_some(())?;
                SharedShape::convex_hull(&points)?
            }
            Shape::Mesh {
                ref points,
                ref triangles,
            } => return Self::mesh(points, triangles.iter().copied()),
            _ => return None,
        };
        Some(Self::new(Kind::Convex(convex))).filter(|it| it.radius().is_finite())
    }

    /// Triangles, where one whose last two corners are the same is a line, and one whose three are
    /// is a point. `None` if none is in range and finite.
    pub fn mesh(points: &[Point3<f32>], triangles: impl Iterator<Item = [u32; 3]>) -> Option<Self> {
        Facets::new(points, triangles).map(|it| Self::new(Kind::Mesh(it)))
    }

    /// Of a ball about its origin that holds it, m.
    pub fn radius(&self) -> f64 {
        let [least, most] = self.0.bounds;
        least.abs().sup(&most.abs()).norm()
    }

    /// How far a point in its coordinates is from the box around it, m.
    pub fn distance_to_bounds(&self, point: Vector) -> f64 {
        let [least, most] = self.0.bounds;
        (point - point.sup(&least).inf(&most)).norm()
    }

    /// Whether the box around it meets the box of this middle and these half sides.
    pub(crate) fn bounds_meet(&self, middle: Vector, half: Vector) -> bool {
        let [least, most] = self.0.bounds;
        least <= middle + half && middle - half <= most
    }

    pub(crate) fn kind(&self) -> &Kind {
        &self.0.kind
    }

    pub(crate) fn thickness(&self) -> f64 {
        (self.0.bounds[1] - self.0.bounds[0]).min()
    }

    /// `None` from within a solid.
    pub(crate) fn nearest_on(&self, piece: u32, from: Vector) -> Option<Nearest> {
        match self.kind() {
            Kind::Convex(shape) => {
                let found = shape.project_local_point(to_parry(from), true);
                Nearest::between(0, from_parry(found.point), from).filter(|_| !found.is_inside)
            }
            Kind::Mesh(facets) => facets.nearest_on(piece, from),
        }
    }

    /// The nearest point of its surface, from inside too, if that is within a distance.
    pub(crate) fn nearest(&self, from: Vector, within: f64) -> Option<Nearest> {
        match self.kind() {
            Kind::Convex(shape) => {
                let found = shape.project_local_point(to_parry(from), false);
                Nearest::between(0, from_parry(found.point), from).filter(|it| it.distance < within)
            }
            Kind::Mesh(facets) => facets.nearest(from, within),
        }
    }

    /// The piece that a ball meets first, and the share of its way at which it does.
    pub(crate) fn sweep(&self, path: &Path, faces: Faces, within: f64) -> Option<(u32, f64)> {
        match self.kind() {
            Kind::Convex(_) => Some((0, path.meets(within, |at| self.nearest_on(0, at))?)),
            Kind::Mesh(facets) => facets.sweep(path, faces, within),
        }
    }

    /// Where a ball that stood at `center` by `old` stands by this form, which has replaced it, if
    /// it is to stay on the same side.
    pub(crate) fn carry(&self, old: &Self, center: Vector, radius: f64, within: f64) -> Vector {
        let carried = match (old.kind(), self.kind()) {
            (Kind::Mesh(old), Kind::Mesh(new)) => new.carry(old, center, radius, within),
            (Kind::Convex(_), Kind::Convex(_)) => old
                .nearest_on(0, center)
                .filter(|_| self.nearest_on(0, center).is_none())
                .and_then(|_| self.nearest(center, within))
                .map(|it| it.point - it.normal * radius),
            _ => None,
        };
        carried.unwrap_or(center)
    }
}
