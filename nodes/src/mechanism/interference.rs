//! Watches a run for parts that collide and motors that stall.

use std::collections::{HashMap, HashSet};

use fieldroute_core::NodeId;
use fieldroute_geometry::solid::{Meeting, Point};
use fieldroute_physics::{AxisReading, Motor};
use nalgebra::{Isometry3, Point3};
use rayon::prelude::*;

use super::anatomy::{Piece, near_pairs, pieces};
use super::bearings::Bearings;
use crate::simulation::Simulation;

/// Trouble that comes back within this long is the same incident, and a motor may take this long to start, s.
const PAUSE: f64 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trouble {
    /// How deep the meshes lay in each other at worst, m. It is 0 where an engine kept them apart.
    Collision { depth: f32 },
    /// What the motor gave, N·m or N.
    Stall { effort: f32, turns: bool },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Incident {
    pub trouble: Trouble,
    /// Two parts, or one joint.
    pub names: Vec<String>,
    /// s.
    pub from: f64,
    pub to: f64,
    /// When it was worst, and where in the world.
    pub worst: f64,
    pub point: Point3<f32>,
}

type PieceId = (u64, Option<NodeId>);

#[derive(Default)]
pub struct Inspector {
    pieces: Vec<Piece>,
    /// With the number of joints that they were made for.
    bearings: Option<(usize, Bearings)>,
    /// How each near pair last stood, and its overlap in the first one's coordinates.
    stood: HashMap<[PieceId; 2], (Isometry3<f64>, Option<Meeting>)>,
    /// The names of the parts that have moved.
    moved: HashSet<String>,
    incidents: Vec<Incident>,
    /// The place of the last incident of each pair or joint.
    latest: HashMap<Vec<String>, usize>,
    /// Each motor's speed, as it was.
    speeds: HashMap<(NodeId, usize), f32>,
}

impl Inspector {
    /// Call it at the start and after each step.
    pub fn observe(&mut self, simulation: &mut Simulation) {
        let now = pieces(simulation, &self.pieces);
        let before: HashMap<PieceId, Isometry3<f64>> =
            self.pieces.iter().map(|it| (it.id, it.pose)).collect();
        let moved = now
            .iter()
            .filter(|it| before.get(&it.id).is_some_and(|pose| *pose != it.pose));
        self.moved.extend(moved.map(|it| it.form.name.clone()));
        self.pieces = now;
        self.find_overlaps(simulation);
        self.find_pressings(simulation);
        self.find_stalls(simulation);
    }

    /// In order of time. Parts that overlap and never move are no news.
    pub fn incidents(&self) -> Vec<Incident> {
        let is_news = |it: &&Incident| match it.trouble {
            Trouble::Collision { .. } => it.names.iter().any(|it| self.moved.contains(it)),
            Trouble::Stall { .. } => it.to - it.from >= PAUSE,
        };
        self.incidents.iter().filter(is_news).cloned().collect()
    }

    fn note(
        &mut self,
        simulation: &Simulation,
        trouble: Trouble,
        mut names: Vec<String>,
        point: Point,
    ) {
        let (time, point) = (simulation.time(), point.cast());
        names.sort();
        let is_fresh = |it: &&mut Incident| time - it.to <= PAUSE.max(1.5 / simulation.frequency());
        let Some(incident) = self
            .latest
            .get(&names)
            .map(|&it| &mut self.incidents[it])
            .filter(is_fresh)
        else {
            self.latest.insert(names.clone(), self.incidents.len());
            return self.incidents.push(Incident {
                trouble,
                names,
                from: time,
                to: time,
                worst: time,
                point,
            });
        };
        incident.to = time;
        if matches!((trouble, incident.trouble), (Trouble::Collision { depth }, Trouble::Collision { depth: most }) if depth > most)
        {
            (incident.trouble, incident.worst, incident.point) = (trouble, time, point);
        }
    }

    fn find_overlaps(&mut self, simulation: &Simulation) {
        let snapshot = simulation.snapshot();
        let kept = self
            .bearings
            .take()
            .filter(|it| it.0 == snapshot.joints.len());
        let bearings = kept.map_or_else(|| Bearings::of(&snapshot, &self.pieces), |it| it.1);
        let measure = |pair: [usize; 2]| {
            let [first, second] = pair.map(|it| &self.pieces[it]);
            let (key, relative) = ([first.id, second.id], first.pose.inv_mul(&second.pose));
            let overlap = match self.stood.get(&key) {
                Some((old, overlap)) if *old == relative => *overlap,
                _ => (bearings
                    .meet([first, second], 0.0)
                    .filter(|it| it.gap < -first.slack_with(second)))
                .map(|it| Meeting {
                    point: first.pose.inverse() * it.point,
                    ..it
                }),
            };
            (pair, key, relative, overlap)
        };
        let measured: Vec<_> = near_pairs(&self.pieces, 0.0)
            .into_par_iter()
            .map(measure)
            .collect();
        self.stood = measured.iter().map(|it| (it.1, (it.2, it.3))).collect();
        self.bearings = Some((snapshot.joints.len(), bearings));
        for (pair, overlap) in measured.into_iter().filter_map(|it| Some((it.0, it.3?))) {
            let names = pair.map(|it| self.pieces[it].form.name.clone()).into();
            self.note(
                simulation,
                Trouble::Collision {
                    depth: -overlap.gap as f32,
                },
                names,
                self.pieces[pair[0]].pose * overlap.point,
            );
        }
    }

    /// An engine stops bodies before their meshes overlap, and may have bounced them apart by the next tick.
    fn find_pressings(&mut self, simulation: &Simulation) {
        let mut carried: HashMap<NodeId, Vec<&Piece>> = HashMap::new();
        self.pieces
            .iter()
            .for_each(|it| carried.entry(it.carrier).or_default().push(it));
        let mut pressings = Vec::new();
        for (bodies, point) in simulation.physics().pressings() {
            let point: Point = point.cast();
            let gap = |piece: &Piece| {
                let local = piece.pose.inverse() * point;
                piece
                    .form
                    .solid
                    .nearest_to(&local, f64::INFINITY)
                    .map_or(f64::MAX, |it| (it - local).norm())
            };
            let names = bodies.map(|body| {
                let nearest = carried
                    .get(&body)
                    .and_then(|it| it.iter().min_by(|a, b| gap(a).total_cmp(&gap(b))));
                nearest.map_or_else(|| simulation.graph().path(body), |it| it.form.name.clone())
            });
            pressings.push((names, point));
        }
        for (names, point) in pressings {
            self.note(
                simulation,
                Trouble::Collision { depth: 0.0 },
                names.into(),
                point,
            );
        }
    }

    fn find_stalls(&mut self, simulation: &Simulation) {
        let snapshot = simulation.snapshot();
        for (node, def, reading) in simulation.physics().drives() {
            let readings = reading.linear.iter().chain(&reading.angular);
            for (index, (axis, reading)) in def
                .linear
                .iter()
                .chain(&def.angular)
                .zip(readings)
                .enumerate()
            {
                let Some(motor) = axis.motor else { continue };
                let before = self
                    .speeds
                    .insert((node, index), reading.speed)
                    .unwrap_or(0.0);
                if is_stalled(
                    &motor,
                    reading,
                    (reading.speed - before) * simulation.frequency() as f32,
                ) {
                    let body = snapshot
                        .joints
                        .iter()
                        .find(|it| it.node == node)
                        .and_then(|it| it.bodies[1]);
                    let frame = body.map_or(def.frames[1], |it| {
                        snapshot.bodies[it].def.state.pose * def.frames[1]
                    });
                    let trouble = Trouble::Stall {
                        effort: reading.effort.abs(),
                        turns: index >= 3,
                    };
                    self.note(
                        simulation,
                        trouble,
                        vec![simulation.graph().path(node)],
                        frame.translation.vector.cast().into(),
                    );
                }
            }
        }
    }
}

/// Whether it gives all that it has, is well short of its speed, and is not gaining.
fn is_stalled(motor: &Motor, reading: &AxisReading, acceleration: f32) -> bool {
    /// What a motor with no top speed is taken to want, m/s or rad/s.
    const BRISK: f32 = 0.1;
    let wanted = if motor.speed.is_finite() {
        motor.speed.abs()
    } else {
        BRISK
    };
    let forward = reading.effort.signum();
    wanted > 0.0
        && reading.effort.abs() >= 0.98 * motor.max_force
        && forward * reading.speed < 0.05 * wanted
        && forward * acceleration < 0.02 * wanted
}
