//! Turns meshes into colliders: a primitive, a hull, convex pieces or the triangles themselves.

use fieldroute_core::NodeId;
use fieldroute_geometry::solid::{
    Decomposition, MOST_PIECES, Primitive, Simplification, Surface, fit_primitive, simplify,
};
use fieldroute_geometry::{Enclosure, MassProperties, convex_hull};
use fieldroute_physics::Shape as Solid;
use nalgebra::{Isometry3, Point3, Vector3};

use super::part::Part;
use crate::library::{RigidBody, SolidPart};
use crate::reader::Reader;
use crate::splitting::Splitter;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Choice {
    #[default]
    Auto,
    Primitive,
    Hull,
    Concave,
    None,
}

impl Choice {
    fn named(name: &str) -> Self {
        match name {
            "PRIMITIVE" => Self::Primitive,
            "HULL" => Self::Hull,
            "CONCAVE" => Self::Concave,
            "NONE" => Self::None,
            _ => Self::Auto,
        }
    }
}

/// How a mesh is to collide.
#[derive(Clone, Copy, Default)]
pub(super) struct Recipe {
    pub choice: Choice,
    pub is_moving: bool,
    /// Whether its mass is wanted, though it may not move.
    is_weighed: bool,
    /// m.
    tolerance: Option<f64>,
    simplification: Option<Simplification>,
}

/// The tolerance of a mesh that is given none. At this, gears of 20 teeth mesh to a fraction of a degree.
fn usual_tolerance(surface: &Surface) -> f64 {
    let [_, width, length] = surface.extents();
    (0.005 * width).max(1e-5 * length)
}

impl Recipe {
    pub const HULL: Self = Self {
        choice: Choice::Hull,
        is_moving: true,
        is_weighed: true,
        tolerance: None,
        simplification: None,
    };

    pub fn of_body(reader: &mut Reader<'_>, body: NodeId, is_moving: bool) -> Self {
        Self {
            choice: Choice::named(&reader.get(body, RigidBody::collider)),
            is_moving,
            is_weighed: is_moving,
            tolerance: positive(reader.get(body, RigidBody::colliderTolerance)),
            simplification: None,
        }
    }

    /// That of a SolidPart in a body that has this one.
    pub fn of_part(self, reader: &mut Reader<'_>, part: NodeId) -> Self {
        let choice = Choice::named(&reader.get(part, SolidPart::collider));
        let ratio = Some(reader.get(part, SolidPart::simplifyRatio)).filter(|it| *it < 1.0);
        let error = positive(reader.get(part, SolidPart::simplifyError));
        Self {
            choice: if choice == Choice::Auto {
                self.choice
            } else {
                choice
            },
            is_moving: self.is_moving,
            is_weighed: true,
            tolerance: positive(reader.get(part, SolidPart::colliderTolerance)).or(self.tolerance),
            simplification: (ratio.is_some() || error.is_some()).then(|| Simplification {
                ratio: ratio.unwrap_or(0.0).into(),
                error: error.unwrap_or(f64::INFINITY),
            }),
        }
    }

    /// The same for a mesh that is known to be convex.
    pub fn for_convex(self) -> Self {
        let choice = if self.choice == Choice::Primitive {
            self.choice
        } else {
            Choice::Hull
        };
        Self {
            choice,
            is_weighed: false,
            ..self
        }
    }

    /// The colliders of a surface, which has yet to be welded. Warnings go to `node`.
    pub fn shape(
        &self,
        reader: &mut Reader<'_>,
        splitter: &Splitter,
        node: NodeId,
        surface: Surface,
    ) -> Vec<Part> {
        let mut surface = surface.welded();
        if surface.area() <= 0.0 {
            reader.warn(node, "it does not collide, as it has no area");
            return Vec::new();
        }
        let measure = self
            .is_weighed
            .then(|| weigh(reader, node, &surface, self.is_moving))
            .flatten();
        if let Some(goal) = self.simplification {
            surface = simplify(&surface, goal);
        }
        let mut parts = self.colliders(reader, splitter, node, &surface);
        if let Some((first, rest)) = parts.split_first_mut() {
            first.counts = [surface.points.len(), surface.triangles.len()];
            if let Some(measure) = measure {
                first.measure = Some(measure);
                rest.iter_mut()
                    .for_each(|it| it.measure = Some(measure.weighted(0.0)));
            }
        }
        parts
    }

    fn colliders(
        &self,
        reader: &mut Reader<'_>,
        splitter: &Splitter,
        node: NodeId,
        surface: &Surface,
    ) -> Vec<Part> {
        let hull = || Vec::from_iter(convex_hull(&surface.narrow_points()).map(hull_part));
        let tolerance = || self.tolerance.unwrap_or_else(|| usual_tolerance(surface));
        let is_fitted =
            self.choice == Choice::Primitive || self.choice == Choice::Auto && self.is_weighed;
        let fit = is_fitted.then(|| fit_primitive(surface)).flatten();
        if let Some(fit) = fit.filter(|it| {
            self.choice == Choice::Primitive
                || surface.is_closed() && it.is_true_to(surface, tolerance())
        }) {
            return vec![Part::bare(solid_of(fit.primitive), fit.pose.cast())];
        }
        if self.choice == Choice::Hull {
            return hull();
        }
        if !self.is_moving {
            let (points, triangles) =
                (surface.narrow_points().into(), surface.triangles[..].into());
            return vec![Part::bare(
                Solid::Mesh { points, triangles },
                Isometry3::identity(),
            )];
        }
        let (tolerance, [thickness, _, length]) = (tolerance(), surface.extents());
        // Finer than f32 holds a point, or a flat mesh's hull is padded.
        let tolerance = tolerance.max(1e-5 * length);
        match splitter.split(surface, tolerance).as_deref() {
            Some(Decomposition { pieces, excess }) if pieces.len() > 1 => {
                if let Some(excess) = excess {
                    reader.warn(node, format!(
                        "its collider stands out by up to {excess:.2e} m, and not {tolerance:.2e} m, as it may have only \
                         {MOST_PIECES} pieces; raise `colliderTolerance`, or split it into parts"
                    ));
                }
                // Engines work to 1/200 of this, which is then within the tolerance.
                let grain = Some(thickness.clamp(tolerance, 100.0 * tolerance) as f32);
                pieces
                    .iter()
                    .filter_map(|it| piece_part(it))
                    .map(|it| Part { grain, ..it })
                    .collect()
            }
            _ => hull(),
        }
    }
}

fn positive(length: f32) -> Option<f64> {
    (length > 0.0).then_some(length.into())
}

fn hull_part(points: Vec<Point3<f32>>) -> Part {
    Part::bare(
        Solid::Hull {
            points: points.into(),
        },
        Isometry3::identity(),
    )
}

/// About its own middle, where its corners keep their digits. `None` for a sliver that no engine takes.
fn piece_part(corners: &[Point3<f32>]) -> Option<Part> {
    let middle = corners.iter().map(|it| it.coords).sum::<Vector3<f32>>() / corners.len() as f32;
    let part = hull_part(convex_hull(
        &corners.iter().map(|it| it - middle).collect::<Vec<_>>(),
    )?);
    (part.solid.thickness() > 2e-6).then(|| Part {
        offset: middle.into(),
        ..part
    })
}

fn solid_of(primitive: Primitive) -> Solid {
    match primitive {
        Primitive::Box { half_extents } => Solid::Box {
            half_extents: half_extents.cast(),
        },
        Primitive::Cylinder {
            half_height,
            radius,
        } => Solid::Cylinder {
            half_height: half_height as f32,
            radius: radius as f32,
        },
        Primitive::Sphere { radius } => Solid::Sphere {
            radius: radius as f32,
        },
    }
}

/// What a mesh encloses, or `None` if its collider must stand in. Its faults matter only if it moves.
fn weigh(
    reader: &mut Reader<'_>,
    node: NodeId,
    surface: &Surface,
    is_moving: bool,
) -> Option<MassProperties> {
    let enclosure = Enclosure::of(&surface.narrow_points(), &surface.triangles);
    let fault = match &enclosure {
        None => Some("it encloses nothing, so its body's mass counts it as a thin plate"),
        Some(it) if it.has_holes => {
            Some("it is open, so its body's mass is that of the mesh with its holes capped")
        }
        Some(it) if it.is_inside_out => {
            Some("it is inside out, so its body's mass is that of the mesh turned right side out")
        }
        Some(_) => None,
    };
    fault
        .filter(|_| is_moving)
        .into_iter()
        .for_each(|it| reader.warn(node, it));
    enclosure.map(|it| it.solid)
}
