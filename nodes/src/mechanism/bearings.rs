//! Where joined bodies are meant to touch: a pin in its hole is no collision, and its play is no clearance.

use std::collections::HashSet;

use fieldroute_core::NodeId;
use fieldroute_geometry::solid::{Barrel, Meeting, Point, Vector};
use fieldroute_physics::{BodyKind, JointDef, Motion};
use nalgebra::Isometry3;

use super::anatomy::Piece;
use crate::physics::Snapshot;

/// What is within `radius` of a line or, with no axis, of a point.
#[derive(Clone, Copy)]
struct Zone {
    center: Point,
    axis: Vector,
    radius: f64,
}

struct Bearing {
    /// The second moves. `None` is all that does not.
    sides: [Option<NodeId>; 2],
    is_weld: bool,
    /// In the second's coordinates.
    zones: Vec<Zone>,
}

#[derive(Default)]
pub(super) struct Bearings {
    moving: HashSet<NodeId>,
    all: Vec<Bearing>,
}

/// The axes of a joint that are not locked: linear ones from 0, and angular ones from 3.
pub(super) fn freedoms(def: &JointDef) -> Vec<usize> {
    let axes = def.linear.iter().chain(&def.angular).enumerate();
    axes.filter(|it| it.1.motion != Motion::Locked)
        .map(|it| it.0)
        .collect()
}

pub(super) fn is_along(barrel: &Barrel, point: &Point, axis: &Vector) -> bool {
    barrel.axis.cross(axis).norm() < 0.1
        && axis.cross(&(barrel.center - point)).norm() < 0.3 * barrel.radius
}

pub(super) fn barrels(piece: &Piece) -> impl Iterator<Item = Barrel> {
    (piece.form.features().barrels.iter()).map(|it| Barrel {
        center: piece.pose * it.center,
        axis: piece.pose * it.axis,
        ..*it
    })
}

impl Bearings {
    pub fn of(snapshot: &Snapshot<'_>, pieces: &[Piece]) -> Self {
        let moving = snapshot
            .bodies
            .iter()
            .filter(|it| it.def.settings.kind == BodyKind::Dynamic);
        let mut bearings = Self {
            moving: moving.map(|it| it.node).collect(),
            all: Vec::new(),
        };
        for joint in &snapshot.joints {
            let bodies = joint.bodies.map(|it| Some(&snapshot.bodies[it?]));
            let mut sides = bodies.map(|it| bearings.side_of(it?.node));
            let mover = usize::from(sides[1].is_some());
            let pose: Isometry3<f64> = bodies[mover]
                .map_or(Isometry3::identity(), |it| it.def.state.pose)
                .cast();
            sides.swap(mover, 1);
            let members = sides.map(|side| {
                pieces
                    .iter()
                    .filter(|it| bearings.side_of(it.carrier) == side)
                    .collect::<Vec<_>>()
            });
            let freedoms = freedoms(joint.def);
            let zones = zones(
                &freedoms,
                &(pose * joint.def.frames[mover].cast()),
                &members,
            );
            let local = |it: Zone| Zone {
                center: pose.inverse() * it.center,
                axis: pose.inverse() * it.axis,
                ..it
            };
            bearings.all.push(Bearing {
                sides,
                is_weld: freedoms.is_empty(),
                zones: zones.into_iter().map(local).collect(),
            });
        }
        bearings
    }

    fn side_of(&self, carrier: NodeId) -> Option<NodeId> {
        Some(carrier).filter(|it| self.moving.contains(it))
    }

    /// Where two pieces are nearest or deepest outside their bearings, in the world.
    pub fn meet(&self, [first, second]: [&Piece; 2], reach: f64) -> Option<Meeting> {
        let [a, b] = [first, second].map(|it| self.side_of(it.carrier));
        let (relative, mut zones) = (first.pose.inv_mul(&second.pose), Vec::new());
        for bearing in self
            .all
            .iter()
            .filter(|it| it.sides == [a, b] || it.sides == [b, a])
        {
            if bearing.is_weld {
                return None;
            }
            let pose = if bearing.sides[1] == b {
                relative
            } else {
                Isometry3::identity()
            };
            zones.extend(bearing.zones.iter().map(|it| Zone {
                center: pose * it.center,
                axis: pose * it.axis,
                ..*it
            }));
        }
        let is_spared = |point: &Point| {
            zones.iter().any(|it| {
                (point - it.center).norm_squared() - (point - it.center).dot(&it.axis).powi(2)
                    <= it.radius * it.radius
            })
        };
        let meeting = first
            .form
            .solid
            .meet(&second.form.solid, &relative, reach, &is_spared)?;
        Some(Meeting {
            gap: meeting.gap,
            point: first.pose * meeting.point,
            normal: first.pose * meeting.normal,
        })
    }
}

/// In the world, for a joint whose frame is `frame`.
fn zones(freedoms: &[usize], frame: &Isometry3<f64>, sides: &[Vec<&Piece>; 2]) -> Vec<Zone> {
    /// So that a bore's own wall is within.
    const MARGIN: f64 = 1.04;
    let anchor = Point::from(frame.translation.vector);
    match *freedoms {
        [only] => {
            let axis = frame * Vector::ith(only % 3, 1.0);
            // A slider's rods are anywhere along its direction.
            let counts =
                |it: &Barrel| is_along(it, if only < 3 { &it.center } else { &anchor }, &axis);
            let [first, second] = sides.each_ref().map(|side| {
                side.iter()
                    .flat_map(|it| barrels(it))
                    .filter(counts)
                    .collect::<Vec<_>>()
            });
            let fit = |a: &Barrel, b: &Barrel| {
                a.is_hollow != b.is_hollow
                    && is_along(a, &b.center, &b.axis)
                    && (0.75..1.34).contains(&(a.radius / b.radius))
            };
            let fits = first.iter().flat_map(|a| {
                second
                    .iter()
                    .filter(move |b| fit(a, b))
                    .map(move |b| (a, b))
            });
            let fits: Vec<_> = fits
                .map(|(a, b)| if a.is_hollow { [a, b] } else { [b, a] })
                .collect();
            // A shaft that is too wide for its hole is an overlap like any other.
            let running = fits
                .iter()
                .filter(|[bore, shaft]| shaft.radius <= 1.01 * bore.radius);
            let mut zones: Vec<(&Barrel, f64)> =
                running.map(|[bore, _]| (*bore, bore.radius)).collect();
            if fits.is_empty() && only >= 3 {
                let shafts = first.iter().chain(&second).filter(|it| !it.is_hollow);
                zones.extend(
                    shafts
                        .min_by(|a, b| a.radius.total_cmp(&b.radius))
                        .map(|it| (it, it.radius)),
                );
            }
            zones
                .into_iter()
                .map(|(it, radius)| Zone {
                    center: it.center,
                    axis: it.axis,
                    radius: MARGIN * radius,
                })
                .collect()
        }
        [3, 4, 5] => {
            let globes = sides.iter().flatten().flat_map(|piece| {
                piece
                    .form
                    .features()
                    .globes
                    .iter()
                    .map(|it| (piece.pose * it.center, it.radius))
            });
            let mut radii: Vec<f64> = globes
                .filter(|(center, radius)| (center - anchor).norm() < 0.2 * radius)
                .map(|it| it.1)
                .collect();
            radii.sort_by(f64::total_cmp);
            let socket = radii.iter().rfind(|it| **it < 1.34 * radii[0]);
            Vec::from_iter(socket.map(|it| Zone {
                center: anchor,
                axis: Vector::zeros(),
                radius: MARGIN * it,
            }))
        }
        _ => Vec::new(),
    }
}
