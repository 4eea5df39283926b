//! One step of a world.

use std::collections::BTreeSet;
use std::mem;

use nalgebra::Vector3;

use super::{Driver, slicing};
use crate::body::{BodyId, BodyState};
use crate::joint::JointId;
use crate::solver::{Load, Solver};

/// A step is taken again for each joint that it breaks, up to this many.
const MOST_RETAKES: u32 = 8;

impl<S: Solver> Driver<S> {
    pub(super) fn take_step(&mut self, seconds: f32, moved: &mut Vec<(BodyId, BodyState)>) {
        self.runaways.clear();
        self.broken.clear();
        let tended: Vec<_> = self.tended.iter().copied().collect();
        for &id in &tended {
            if self.joints.get(id).is_ok_and(|it| it.is_driven()) {
                self.wake_joined(id);
            }
        }
        let spin = self.launch_kinematic(seconds).max(self.fastest_spin());
        self.choose_bullets(seconds);
        self.resist_rolling(seconds);
        let count = self.cut_step(seconds, spin);
        self.awake.sort_unstable();
        self.awake.dedup();
        self.conserve_swings();
        if S::DRAINS_TUMBLE {
            self.conserve_tumbles();
        }
        let loads: Vec<_> = mem::take(&mut self.loads).into_values().collect();
        let sums_impulses = self.expects_contact_queries || self.has_rolling_friction;
        self.solver.weigh_contacts(sums_impulses);
        for retakes in 0.. {
            self.earlier_touches.clear();
            for left in (0..count).rev() {
                self.take_slice(&tended, &loads);
                if left > 0 && sums_impulses {
                    self.note_touches();
                }
            }
            // A stable sort merges the runs that the slices have listed.
            self.awake.sort();
            self.awake.dedup();
            let overloaded = self.weigh_joints();
            match overloaded.first() {
                Some(&weakest) if retakes < MOST_RETAKES && self.runaways.is_empty() => {
                    self.rewind_without(weakest)
                }
                _ => {
                    overloaded.into_iter().for_each(|it| self.break_joint(it));
                    break;
                }
            }
        }
        self.land_kinematic();
        self.report(moved);
    }

    /// Breaks a joint as of the step's start. Else it would stop any blow before it gave way.
    fn rewind_without(&mut self, joint: JointId) {
        let ends = self.joints.get(joint).map_or([None; 2], |it| it.def.bodies);
        self.break_joint(joint);
        let ends = ends
            .into_iter()
            .flatten()
            .flat_map(|it| self.bodies.get(it));
        let struck: Vec<_> = ends
            .filter(|it| it.is_dynamic())
            .map(|it| (it.handle, it.state.pose))
            .collect();
        self.solver.recover(&struck);
        for &index in &self.awake {
            if let Some((_, body)) = self.bodies.at(index).filter(|(_, it)| it.is_dynamic()) {
                self.solver.set_pose(body.handle, &body.state.pose);
                body.apply_velocity(&mut self.solver);
            }
        }
        for body in self.targets.keys().flat_map(|&it| self.bodies.get(it)) {
            self.solver.set_pose(body.handle, &body.state.pose);
        }
    }

    /// Sets the pace, and gives the number of slices.
    fn cut_step(&mut self, seconds: f32, spin: f32) -> u32 {
        let mechanisms = self.needs.unwrap_or_else(|| self.find_needs());
        self.needs = Some(mechanisms);
        let feels_impacts = |&id: &JointId| {
            self.joints.get(id).is_ok_and(|it| it.feels_impacts()) && self.is_joint_awake(id)
        };
        let demands = slicing::Demands {
            mechanisms,
            gravity: self.strongest_gravity,
            spin,
            has_impacts: self.tended.iter().any(feels_impacts),
        };
        let (count, slice) = slicing::slices::<S>(seconds, self.settings.iterations, demands);
        self.pace.step_seconds = seconds;
        if mem::replace(&mut self.pace.slice, slice) != slice {
            for body in self.bodies.values().filter(|body| body.is_damped()) {
                body.apply_damping(&mut self.solver, slice);
            }
        }
        count
    }

    fn take_slice(&mut self, tended: &[JointId], loads: &[Load<S::Body>]) {
        for &id in tended {
            if self.joints.get(id).is_ok_and(|it| it.is_steered()) && self.is_joint_awake(id) {
                self.fit(id);
            }
        }
        self.solver.advance(self.pace.slice, loads);
        let mut runaway = Vec::new();
        self.solver.list_awake(&mut self.awake, &mut runaway);
        self.stop_runaways(&runaway);
        for &id in tended {
            if self.is_joint_awake(id)
                && let Ok(joint) = self.joints.get_mut(id)
            {
                joint.weigh(&self.solver, self.pace.slice);
            }
        }
    }

    /// Gives each kinematic body the velocity that takes it to its target. Returns the fastest spin.
    fn launch_kinematic(&mut self, seconds: f32) -> f32 {
        let mut fastest = 0.0_f32;
        for (&id, target) in &self.targets {
            let Ok(body) = self.bodies.get(id) else {
                continue;
            };
            let from = &body.state.pose;
            let linear = (target.translation.vector - from.translation.vector) / seconds;
            let angular = (target.rotation * from.rotation.inverse()).scaled_axis() / seconds;
            self.solver.wake(body.handle);
            self.solver.set_velocity(body.handle, linear, angular);
            fastest = fastest.max(angular.norm());
        }
        fastest
    }

    /// Stops each kinematic body, exactly at its target.
    fn land_kinematic(&mut self) {
        for (id, target) in mem::take(&mut self.targets) {
            let Ok(body) = self.bodies.get_mut(id) else {
                continue;
            };
            body.state.pose = target;
            self.solver.set_pose(body.handle, &target);
            body.apply_velocity(&mut self.solver);
        }
    }

    /// Puts bodies back where the step found them, at rest and with fresh contacts and joints.
    fn stop_runaways(&mut self, indices: &[u32]) {
        let mut poses = Vec::new();
        let mut joints = BTreeSet::new();
        for &index in indices {
            if let Some((id, body)) = self.bodies.at(index) {
                if !self.runaways.contains(&id) {
                    self.runaways.push(id);
                }
                poses.push((body.handle, body.state.pose));
                joints.extend(&body.joints);
                self.awake.push(index);
            }
        }
        self.solver.recover(&poses);
        for (body, _) in poses {
            self.solver
                .set_velocity(body, Vector3::zeros(), Vector3::zeros());
        }
        for id in joints {
            if let Ok(joint) = self.joints.get_mut(id) {
                joint.release(&mut self.solver);
            }
            self.fit(id);
        }
    }

    /// Two bullets pass through each other, so only the fastest bodies are bullets. But only a bullet
    /// is swept against kinematic bodies.
    fn choose_bullets(&mut self, seconds: f32) {
        /// A body that goes less than this share of its thickness in a step misses nothing.
        const SAFE_STRIDE: f32 = 0.25;
        let speed = |&index: &u32| Some(self.bodies.at(index)?.1.state.linear_velocity.norm());
        let fastest = self.awake.iter().filter_map(speed).fold(0.0, f32::max);
        let least = if self.has_kinematic {
            0.0
        } else {
            0.5 * fastest
        };
        for &index in &self.awake {
            if let Some((_, body)) = self.bodies.at(index) {
                let speed = body.state.linear_velocity.norm();
                let is_bullet =
                    speed >= least && speed * seconds > SAFE_STRIDE * body.form.thickness;
                if mem::replace(&mut body.is_bullet, is_bullet) != is_bullet {
                    self.solver.set_bullet(body.handle, is_bullet);
                }
            }
        }
    }

    fn fastest_spin(&mut self) -> f32 {
        let spin = |&index: &u32| Some(self.bodies.at(index)?.1.state.angular_velocity.norm());
        self.awake.iter().filter_map(spin).fold(0.0, f32::max)
    }

    /// Reports the bodies in `awake` of which there is news, and keeps those still awake.
    fn report(&mut self, moved: &mut Vec<(BodyId, BodyState)>) {
        self.awake.retain(|&index| {
            let Some((id, body)) = self.bodies.at(index).filter(|(_, body)| body.is_dynamic())
            else {
                return false;
            };
            let state = self.solver.state(body.handle);
            let is_asleep = self.solver.is_asleep(body.handle);
            if mem::replace(&mut body.state, state) != state || is_asleep || !body.joints.is_empty()
            {
                moved.push((id, state));
            }
            !is_asleep
        });
    }
}
