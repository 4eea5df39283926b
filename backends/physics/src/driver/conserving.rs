//! Gives back the energy that an engine's way of stepping would drain from bodies that turn.
//!
//! Each loss is proportional to the substep, and follows from the bodies' state. So it can be made
//! up before each step.

use std::collections::BTreeMap;

use nalgebra::{Matrix3, Vector3};

use super::Driver;
use crate::axis::Motion;
use crate::body::{BodyId, BodyState, Mass};
use crate::joint::JointDef;
use crate::solver::Solver;

/// Too few leave some of the loss.
const PASSES: usize = 12;
/// Slower bodies lose nothing that could be seen, rad/s.
const LEAST_SPIN: f32 = 0.05;
/// Beyond this turn in a substep, the loss is what keeps an engine stable, rad.
const MOST_TURN: f32 = 0.25;
/// A chain whips, and its engine does not fully solve it, so only this much is sure to be lost.
const CHAIN_SHARE: f64 = 0.7;
/// A rope within this share of its length is taut.
const TAUT: f64 = 0.999;

/// A velocity and a spin, or a force and a torque, for each side of a joint.
type Pair = [[Vector3<f64>; 2]; 2];

#[derive(Clone, Default)]
struct Mover {
    /// That have rows, if it is dynamic.
    joints: usize,
    inverse_mass: f64,
    inverse_inertia: Matrix3<f64>,
    center: Vector3<f64>,
    motion: [Vector3<f64>; 2],
    /// From the rows' forces so far.
    acceleration: [Vector3<f64>; 2],
}

impl Mover {
    fn new(state: &BodyState, mass: Option<Mass>) -> Self {
        let turn = state.pose.rotation.cast::<f64>().to_rotation_matrix();
        let inverse = mass.and_then(|it| it.inertia.cast::<f64>().try_inverse());
        Self {
            joints: 0,
            inverse_mass: mass.map_or(0.0, |it| f64::from(it.mass).recip()),
            inverse_inertia: turn * inverse.unwrap_or_default() * turn.transpose(),
            center: (state.pose * mass.map(|it| it.center).unwrap_or_default())
                .coords
                .cast(),
            motion: [state.linear_velocity.cast(), state.angular_velocity.cast()],
            acceleration: Default::default(),
        }
    }

    fn answer(&self, [force, torque]: &[Vector3<f64>; 2]) -> [Vector3<f64>; 2] {
        [force * self.inverse_mass, self.inverse_inertia * torque]
    }
}

/// One thing that a joint holds.
struct Row {
    sides: [usize; 2],
    /// A unit of its force, and how fast that changes.
    load: Pair,
    change: Pair,
    lightness: f64,
    force: f64,
}

fn dot(first: &Pair, second: &Pair) -> f64 {
    let parts = first.as_flattened().iter().zip(second.as_flattened());
    parts.map(|(a, b)| a.dot(b)).sum()
}

/// A joint's locked axes, or its taut line, made independent of each other.
fn rows(def: &JointDef, states: [BodyState; 2], sides: [usize; 2], movers: &[Mover]) -> Vec<Row> {
    let bodies = sides.map(|it| &movers[it]);
    let frames = [0, 1].map(|side| (states[side].pose * def.frames[side]).cast::<f64>());
    let spins = bodies.map(|it| it.motion[1]);
    let arms = [0, 1].map(|side| frames[side].translation.vector - bodies[side].center);
    let swings = [0, 1].map(|side| spins[side].cross(&arms[side]));
    let signed =
        |of_side: &dyn Fn(usize) -> [Vector3<f64>; 2]| [of_side(0).map(|it| -it), of_side(1)];
    let can_twist = def
        .angular
        .iter()
        .filter(|it| it.motion == Motion::Locked)
        .count()
        < 2;
    let sliding = |along: Vector3<f64>, turning: Vector3<f64>| {
        let change = |side: usize| {
            let moment = swings[side].cross(&along) + arms[side].cross(&turning);
            // A link's spin about its own length loses nothing, and takes next to no torque to change.
            let length = arms[side]
                .try_normalize(0.0)
                .filter(|_| can_twist)
                .unwrap_or_default();
            [turning, moment - length * length.dot(&moment)]
        };
        (
            signed(&|side| [along, arms[side].cross(&along)]),
            signed(&change),
        )
    };
    let mut plain = Vec::new();
    if def.is_pivot() {
        plain.extend((0..3).map(|axis| sliding(Vector3::ith(axis, 1.0), Vector3::zeros())));
        for axis in (0..3).filter(|&it| def.angular[it].motion == Motion::Locked) {
            let about = frames[0] * Vector3::ith(axis, 1.0);
            plain.push((signed(&|_| [Vector3::zeros(), about]), Pair::default()));
        }
    } else if let (true, Motion::Limited { max, .. }) = (def.is_distance, def.linear[0].motion) {
        let span = frames[1].translation.vector - frames[0].translation.vector;
        let velocity = bodies[1].motion[0] + swings[1] - bodies[0].motion[0] - swings[0];
        let (length, along) = (span.norm(), span.normalize());
        let turning = (velocity - along * along.dot(&velocity)) / length;
        if length > TAUT * f64::from(max) && turning.norm() > f64::from(LEAST_SPIN) {
            plain.push(sliding(along, turning));
        }
    }
    let answer = |load: &Pair| [0, 1].map(|side| bodies[side].answer(&load[side]));
    let mut rows: Vec<Row> = Vec::new();
    for (mut load, mut change) in plain {
        for earlier in &rows {
            let share = dot(&load, &answer(&earlier.load)) / earlier.lightness;
            for (own, other) in [(&mut load, &earlier.load), (&mut change, &earlier.change)] {
                let parts = own.as_flattened_mut().iter_mut().zip(other.as_flattened());
                parts.for_each(|(own, other)| *own -= other * share);
            }
        }
        let lightness = dot(&load, &answer(&load));
        rows.extend(lightness.is_normal().then_some(Row {
            sides,
            load,
            change,
            lightness,
            force: 0.0,
        }));
    }
    rows
}

/// Finds the forces with which the rows bend the bodies' paths.
fn solve(rows: &mut [Row], movers: &mut [Mover]) {
    for _ in 0..PASSES {
        for row in rows.iter_mut() {
            let bodies = row.sides.map(|it| &movers[it]);
            let error = dot(&row.change, &bodies.map(|it| it.motion))
                + dot(&row.load, &bodies.map(|it| it.acceleration));
            let more = -error / row.lightness;
            row.force += more;
            for (side, load) in row.sides.into_iter().zip(&row.load) {
                let (answer, sums) = (movers[side].answer(load), &mut movers[side].acceleration);
                *sums = [0, 1].map(|part| sums[part] + answer[part] * more);
            }
        }
    }
}

impl<S: Solver> Driver<S> {
    /// A substep moves a body along its tangent, and then cuts off the speed that leaves its circle.
    pub(super) fn conserve_swings(&mut self) {
        let substep = self.pace.slice.substep_seconds();
        let (mut movers, mut places) = (vec![Mover::default()], BTreeMap::<BodyId, usize>::new());
        let mut all = Vec::new();
        for id in self.awake_joints() {
            let def = self.joints.get(id).ok().map(|it| &it.def);
            let Some(def) = def.filter(|it| S::drains_swing(it)) else {
                continue;
            };
            let Ok(sides) = self.sides(def) else {
                continue;
            };
            let fastest = sides
                .iter()
                .map(|it| it.state.angular_velocity.norm())
                .fold(0.0, f32::max);
            if fastest * substep > MOST_TURN || (def.is_pivot() && fastest < LEAST_SPIN) {
                continue;
            }
            let ends = [0, 1].map(|side| {
                def.bodies[side].map_or(0, |body| {
                    *places.entry(body).or_insert_with(|| {
                        movers.push(Mover::new(&sides[side].state, sides[side].mass));
                        movers.len() - 1
                    })
                })
            });
            for end in ends {
                movers[end].joints += usize::from(movers[end].inverse_mass > 0.0);
            }
            all.extend(rows(def, sides.map(|it| it.state), ends, &movers));
        }
        solve(&mut all, &mut movers);
        let mut loads = vec![[Vector3::<f64>::zeros(); 2]; movers.len()];
        for row in &all {
            let is_in_chain = row.sides.iter().any(|&it| movers[it].joints > 1);
            let share = if is_in_chain { CHAIN_SHARE } else { 1.0 };
            for (side, change) in row.sides.into_iter().zip(&row.change) {
                let size = -0.5 * share * f64::from(substep) * row.force;
                loads[side] = [0, 1].map(|part| loads[side][part] + change[part] * size);
            }
        }
        for (body, place) in places {
            // A torque that stood still while a thin link turned would spin it about its length.
            let gains = movers[place].answer(&loads[place]);
            let [velocity, spin] = gains.map(|it| it.cast::<f32>() * self.pace.step_seconds);
            if let Ok(body) = self.bodies.get(body)
                && (velocity + spin).norm().is_normal()
            {
                self.solver.add_velocity(body.handle, velocity, spin);
            }
        }
    }

    /// An implicit step of Euler's equations drains a body that tumbles.
    pub(super) fn conserve_tumbles(&mut self) {
        let (step, substep) = (self.pace.step_seconds, self.pace.slice.substep_seconds());
        for index in self.awake.clone() {
            let Some((id, body)) = self.bodies.at(index).filter(|(_, it)| it.joints.is_empty())
            else {
                continue;
            };
            // A ball or a cube does not tumble.
            if body
                .mass()
                .is_none_or(|it| it.inertia == Matrix3::from_diagonal_element(it.inertia.m11))
            {
                continue;
            }
            let turn = body.state.pose.rotation;
            let spin = turn.inverse() * body.state.angular_velocity;
            // The torque lasts through the step, so it suits only a body that turns little in one.
            let Some(mass) = body
                .mass()
                .filter(|_| (LEAST_SPIN..MOST_TURN / step).contains(&spin.norm()))
            else {
                continue;
            };
            let (inertia, spin) = (mass.inertia.cast::<f64>(), spin.cast::<f64>());
            let rate = inertia.try_inverse().unwrap_or_default() * (inertia * spin).cross(&spin);
            let torque = rate.cross(&(inertia * spin)) + spin.cross(&(inertia * rate));
            self.add_load(id, Vector3::zeros(), turn * torque.cast() * (0.5 * substep));
        }
    }
}
