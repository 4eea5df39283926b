//! A mechanism that is moved slowly by one joint, with no engine: where its bodies go, whether its joints
//! still fit, and what the driving joint must give.
//!
//! An engine hides a joint that is out of true in its solver's give, and a slow torque in its noise. Here
//! each position is solved for by weighted least squares, and the effort follows from virtual work.

mod equations;
mod rows;

use nalgebra::{DVector, Isometry3, Point3, UnitQuaternion, Vector3};

use self::rows::{Row, weights};
use crate::axis::{Axis, Motion};
use crate::body::Mass;
use crate::joint::JointDef;

/// The furthest that a load moves a loose body in one iteration, in radians or in the mechanism's size.
const STRIDE: f64 = 0.02;
/// A step this small ends the iteration.
const SETTLED: f64 = 2e-6;
/// Of one move.
const MOST_ITERATIONS: usize = 48;
/// Only in these first ones do loads act. What has not come to rest by then is left, so that the joints at
/// least end up fitting.
const LOADED_ITERATIONS: usize = 40;
/// Sets the scale of the least squares, m/s². The scene's own gravity is among the loads.
const USUAL_GRAVITY: f64 = 9.8;

/// A body.
#[derive(Clone)]
pub struct Member {
    /// In the world.
    pub pose: Isometry3<f64>,
    /// `None` if it stays where it is.
    pub mass: Option<Mass>,
    /// The force on its centre of mass, its weight included, and the torque. In the world.
    pub load: [Vector3<f64>; 2],
}

/// A joint.
#[derive(Clone)]
pub struct Coupling {
    /// Its own `bodies` are not used.
    pub def: JointDef,
    /// Places among the members. `None` is the world.
    pub members: [Option<usize>; 2],
}

/// Where two members are nearest, or deepest in each other.
#[derive(Clone, Copy)]
pub struct Abutment {
    /// As in [`Coupling::members`].
    pub members: [Option<usize>; 2],
    /// In the world.
    pub point: Point3<f64>,
    /// The way in which the second must move to widen the gap.
    pub normal: Vector3<f64>,
    /// Negative if they overlap, m.
    pub gap: f64,
}

/// How far one joint is from fitting.
#[derive(Clone, Copy, Debug, Default)]
pub struct Strain {
    /// Of its locked axes, m.
    pub offset: f64,
    /// Of its locked axes, rad.
    pub tilt: f64,
    /// How far it is past a stop, in radians or in the mechanism's size.
    pub overrun: f64,
}

/// What it takes to move the driving joint where it now is. Units are N·m, or N for a slider.
#[derive(Clone, Copy, Debug, Default)]
pub struct Demand {
    /// To hold the loads and springs.
    pub holding: f64,
    /// To overcome the joints' friction, either way.
    pub friction: f64,
    /// To overcome their damping, for each unit of speed.
    pub damping: f64,
    /// The inertia of the whole, as the joint feels it.
    pub inertia: f64,
    /// How many times faster than the joint the fastest body moves.
    pub gearing: f64,
}

/// Finds the abutments, no wider than the given gap, of members that stand as given.
pub type Feeler<'a> = &'a mut dyn FnMut(&[Member], f64) -> Vec<Abutment>;

/// Bodies and joints.
#[derive(Clone)]
pub struct Linkage {
    /// Its bodies, as they now stand.
    pub members: Vec<Member>,
    /// Its joints.
    pub couplings: Vec<Coupling>,
    /// The driving joint, and its axis in the order of linear and then angular.
    driven: (usize, usize),
    /// By member: where its six unknowns start.
    columns: Vec<Option<usize>>,
    width: usize,
    /// The units of the least squares: m, J and s².
    size: f64,
    energy: f64,
    inertness: f64,
    /// By coupling: its axes' positions at the start, at which other motors hold them.
    starts: Vec<[f64; 7]>,
    /// The stops and abutments that bore at the end of the last move.
    bearing: Vec<Row>,
    /// How far the bodies can move before any two may meet, in the mechanism's size.
    room: f64,
    /// Where the driving joint was last sent, how far that was, and what the unknowns did.
    last_move: Option<(f64, f64, DVector<f64>)>,
}

impl Linkage {
    /// `size` is about that of the mechanism, m.
    pub fn new(
        members: Vec<Member>,
        couplings: Vec<Coupling>,
        driven: (usize, usize),
        size: f64,
    ) -> Self {
        let mut width = 0;
        let mut columns = Vec::new();
        for member in &members {
            columns.push(member.mass.is_some().then_some(width));
            if member.mass.is_some() {
                width += 6;
            }
        }
        let moving = || members.iter().filter_map(|it| Some((it.mass?, it.load)));
        let weight: f64 = moving()
            .map(|(mass, _)| USUAL_GRAVITY * f64::from(mass.mass))
            .sum();
        let load: f64 = moving()
            .map(|(_, [force, torque])| force.norm() + torque.norm() / size)
            .sum();
        let gyration =
            |(mass, _): (Mass, _)| f64::from(0.5 * mass.inertia.trace() / mass.mass).sqrt();
        let mut linkage = Self {
            // A body that hangs swings no faster than one of its own radius, so steps of this length are stable.
            inertness: moving().map(gyration).fold(size, f64::min)
                / (USUAL_GRAVITY * (load / weight).max(1.0)),
            energy: weight.max(load) * size,
            starts: vec![[0.0; 7]; couplings.len()],
            bearing: Vec::new(),
            room: 0.0,
            last_move: None,
            members,
            couplings,
            driven,
            columns,
            width,
            size,
        };
        let starts: Vec<_> = linkage
            .readings()
            .map(|it| (it.place, it.position))
            .collect();
        starts
            .into_iter()
            .for_each(|((joint, axis), it)| linkage.starts[joint][axis] = it);
        linkage
    }

    /// Where the driving joint started, m or rad.
    pub fn start(&self) -> f64 {
        self.starts[self.driven.0][self.driven.1] * self.unit()
    }

    /// The place of the driving joint.
    pub fn driving_joint(&self) -> usize {
        self.driven.0
    }

    /// The furthest that the driving joint should be moved at once, m or rad.
    pub fn stride(&self) -> f64 {
        STRIDE * self.unit()
    }

    fn unit(&self) -> f64 {
        if self.driven.1 < 3 { self.size } else { 1.0 }
    }

    /// A joint's two frames, in the world.
    pub fn frames(&self, coupling: &Coupling) -> [Isometry3<f64>; 2] {
        [0, 1].map(|side| {
            coupling.members[side].map_or(Isometry3::identity(), |it| self.members[it].pose)
                * coupling.def.frames[side].cast()
        })
    }

    /// Takes the driving joint to `target`, m or rad, and lets what is loose come to rest. Parts that meet
    /// push each other where the joints leave them free to, as gears and cams do.
    pub fn move_to(&mut self, target: f64, feeler: Feeler<'_>) {
        let (change, mut moved) = (
            self.last_move.as_ref().map_or(0.0, |it| target - it.0),
            DVector::zeros(self.width),
        );
        // Going on as before leaves little to be put right.
        if let Some((_, before, motion)) = self
            .last_move
            .take()
            .filter(|it| (0.1..2.0).contains(&(change / it.1)))
        {
            moved = Some(motion * (change / before))
                .filter(|it| it.amax() < 10.0 * STRIDE)
                .unwrap_or(moved);
            self.advance(&moved);
        }
        let mut swing = DVector::zeros(self.width);
        for iteration in 0..MOST_ITERATIONS {
            let [holding, mut pushing] = self.rows(target);
            let resistance = self.masses() / (self.inertness * self.energy);
            let system = rows::System::new(resistance.clone(), &holding);
            let Some(factors) = system.factored() else {
                return;
            };
            if self.room <= 0.0 && factors.has_freedom() {
                let abutments = feeler(&self.members, STRIDE * self.size);
                let rows = abutments.into_iter().map(|it| {
                    let row = self.row(it.members, &it.point, it.normal, Vector3::zeros());
                    row.wanting(-it.gap / self.size, weights::ABUTMENT)
                });
                let rows: Vec<Row> = rows.filter(|it| factors.gives_along(it)).collect();
                self.room = rows.iter().fold(STRIDE, |room, it| room.min(-it.wanted));
                pushing.extend(rows);
            }
            let mut forces = self.forces() * f64::from(iteration < LOADED_ITERATIONS);
            // What is loose keeps its speed for as long as it is falling, and so settles far sooner.
            let fall = factors.solve(&forces);
            if self.bearing.is_empty() && fall.dot(&(&resistance * &swing)) > 0.0 {
                forces += resistance * &swing;
            }
            forces *= (STRIDE / factors.solve(&forces).amax()).min(1.0);
            swing = factors.solve(&forces);
            let Some((step, bearing)) = system.solve(&forces, &pushing) else {
                return;
            };
            self.bearing = bearing;
            // Near a dead point a full step would leap to the linkage's other branch.
            let step = &step * (10.0 * STRIDE / step.amax()).min(1.0);
            self.advance(&step);
            moved += &step;
            if step.amax() < SETTLED {
                break;
            }
        }
        self.last_move = Some((target, change, moved));
    }

    fn advance(&mut self, step: &DVector<f64>) {
        // Two bodies may each shift and turn towards the other.
        self.room -= 4.0 * step.amax();
        for place in 0..self.members.len() {
            if let Some(column) = self.columns[place] {
                let (center, pose) = (self.center_of(place), &mut self.members[place].pose);
                pose.append_rotation_wrt_point_mut(
                    &UnitQuaternion::new(step.fixed_rows::<3>(column + 3).into_owned()),
                    &center,
                );
                pose.translation.vector += step.fixed_rows::<3>(column) * self.size;
                pose.rotation.renormalize();
            }
        }
    }

    /// For each coupling.
    pub fn strains(&self) -> Vec<Strain> {
        let mut strains = vec![Strain::default(); self.couplings.len()];
        for it in self.readings().filter(|it| it.place != self.driven) {
            let strain = &mut strains[it.place.0];
            match (it.axis.motion, it.place.1) {
                (Motion::Locked, 0..3) => {
                    strain.offset = strain.offset.hypot(it.position * it.unit)
                }
                (Motion::Locked, _) => strain.tilt = strain.tilt.hypot(it.position),
                (Motion::Limited { min, max }, _) => {
                    let [min, max] = [min, max].map(|stop| f64::from(stop) / it.unit);
                    strain.overrun = strain.overrun.max(min - it.position).max(it.position - max);
                }
                (Motion::Free, _) => {}
            }
        }
        strains
    }

    /// By virtual work, over the motion that a unit rate of the driving joint makes.
    pub fn demand(&self) -> Demand {
        let mut rows: Vec<Row> = self
            .bearing
            .iter()
            .map(|it| it.wanting(0.0, it.weight))
            .collect();
        for it in self.readings() {
            rows.extend(match it.axis {
                _ if it.place == self.driven => {
                    Some(it.row.wanting(it.unit.recip(), weights::DRIVE))
                }
                Axis {
                    motion: Motion::Locked,
                    ..
                } => Some(it.row.wanting(0.0, weights::JOINT)),
                Axis { motor, .. } => motor.map(|_| it.row.wanting(0.0, weights::MOTOR)),
            });
        }
        let masses = self.masses();
        let system = rows::System::new(&masses * (1e-3 / (self.inertness * self.energy)), &rows);
        let Some((rates, _)) = system.solve(&DVector::zeros(self.width), &[]) else {
            return Demand::default();
        };
        let work = -self.forces().dot(&rates);
        let mut demand = Demand {
            // Less is the rounding of an axis that is meant to be upright.
            holding: if work.abs() < 1e-6 * rates.amax() {
                0.0
            } else {
                work * self.energy
            },
            inertia: rates.dot(&(masses * &rates)),
            gearing: rates.amax() * self.unit(),
            ..Demand::default()
        };
        for it in self.readings() {
            let rate = it.row.of(&rates) * it.unit;
            demand.friction += f64::from(it.axis.friction) * rate.abs();
            demand.damping += it.axis.spring.map_or(0.0, |it| f64::from(it.damping)) * rate * rate;
        }
        demand
    }
}
