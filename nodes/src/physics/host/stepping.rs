//! Steps the engines, and carries their results to the graph.

use fieldroute_core::Sources;
use nalgebra::Vector3;

use super::{Member, Physics};
use crate::library::RigidBody;
use crate::physics::body::{Pass, Step};
use crate::physics::forces;

impl Physics {
    /// Steps every world that is running.
    pub fn step(&mut self, seconds: f32) {
        let tick = self.last_step.tick + 1;
        self.last_step = Step { tick, seconds };
        if self.has_stopped {
            return;
        }
        self.strike();
        self.push();
        self.apply_forces(seconds);
        self.push_loans();
        for world in self.worlds.iter_mut().filter(|it| it.is_running) {
            let Some(backend) = &mut world.backend else {
                continue;
            };
            backend.expect_contact_queries(self.senses.wants_touches || self.is_probed.get());
            backend.step(seconds, &mut self.states);
            // A world in which a body ran away is left as the step found it.
            let mut runaways: Vec<usize> = (backend.runaways().iter())
                .map(|id| world.bodies[id.index as usize])
                .collect();
            for (id, state) in self.states.drain(..) {
                let place = world.bodies[id.index as usize];
                let body = &mut self.bodies[place];
                let numbers =
                    state.pose.translation.vector.sum() + state.pose.rotation.coords.sum();
                if !numbers.is_finite() {
                    runaways.push(place);
                } else if runaways.is_empty() {
                    body.before = (tick, std::mem::replace(&mut body.def.state, state));
                    body.wait_for_rest(&mut **backend, seconds);
                    self.moved.push(place);
                }
            }
            if let Some(&place) = runaways.iter().min() {
                (self.runaway, self.has_stopped) = (Some(self.bodies[place].node), true);
                break;
            }
        }
        self.take_back_loans(tick);
        // Engines list bodies in orders of their own, and the newest write wins where values fan in.
        self.moved.sort_unstable();
        self.gather_touches();
    }

    /// Turns impulses into velocities, in the same way for every engine.
    fn strike(&mut self) {
        for (node, impulses) in std::mem::take(&mut self.impulses) {
            let Some(body) = self.body_of.get(&node).map(|&it| &mut self.bodies[it]) else {
                continue;
            };
            let world = &mut self.worlds[body.world];
            if let Some(backend) = world.backend.as_deref_mut().filter(|_| world.is_running)
                && let Err(error) = body.strike(backend, impulses.map(|(_, it)| it))
            {
                self.faults
                    .push((node, format!("its impulse is ignored: {error}")));
            }
        }
    }

    fn apply_forces(&mut self, seconds: f32) {
        if self.forces.is_empty() {
            return;
        }
        for body in self.bodies.iter().filter(|it| it.is_dynamic()) {
            let world = &mut self.worlds[body.world];
            let backend = world.backend.as_deref_mut().filter(|_| world.is_running);
            let substeps = backend.as_ref().map_or(1, |it| it.substeps());
            let force = forces::total(
                &self.forces,
                body,
                world.settings.gravity,
                seconds,
                substeps,
            );
            // A push of nothing would keep it awake.
            if let Some((id, backend)) = body.id.zip(backend).filter(|_| force != Vector3::zeros())
                && let Err(error) = backend.push(id, force, Vector3::zeros())
            {
                self.faults
                    .push((body.node, format!("the force regions are ignored: {error}")));
            }
        }
    }

    /// Asks a body's engine whether it sleeps, and says whether that has changed.
    pub(super) fn note_sleep(&mut self, place: usize) -> bool {
        let body = &mut self.bodies[place];
        let found = body.id.zip(self.worlds[body.world].backend.as_deref());
        let is_asleep = found.is_some_and(|(id, backend)| backend.is_asleep(id) == Ok(true));
        std::mem::replace(&mut body.is_asleep, is_asleep) != is_asleep
    }

    fn push(&mut self) {
        for &member in &self.pushing {
            let (node, world) = match member {
                Member::Body(place) => (self.bodies[place].node, Some(self.bodies[place].world)),
                Member::Joint(place) => (self.joints[place].node, self.joints[place].world),
                Member::World(_) => continue,
            };
            let world = world
                .map(|it| &mut self.worlds[it])
                .filter(|it| it.is_running);
            let Some((gravity, backend)) =
                world.and_then(|it| Some((it.settings.gravity, it.backend.as_deref_mut()?)))
            else {
                continue;
            };
            let pushed = match member {
                Member::Joint(place) => {
                    self.joints[place].push(backend, &self.bodies, self.last_step)
                }
                Member::Body(place) => {
                    self.bodies[place].push(backend, gravity, self.last_step.seconds)
                }
                Member::World(_) => Ok(()),
            };
            self.faults.extend(
                pushed
                    .err()
                    .map(|error| (node, format!("its force is ignored: {error}"))),
            );
        }
    }

    /// Writes what the last step moved to the graph.
    pub fn publish(&mut self, sources: &mut Sources<'_>) {
        for pass in [Pass::Routed, Pass::Unrouted] {
            for &place in &self.moved {
                let body = &mut self.bodies[place];
                if pass == Pass::Unrouted || body.is_routed(sources) {
                    sources.hide_from(self.feed.filter(|_| !body.carries_others));
                    body.publish(sources, pass);
                }
            }
        }
        sources.hide_from(self.feed);
        for index in 0..self.moved.len() {
            let place = self.moved[index];
            if self.note_sleep(place) {
                let body = &self.bodies[place];
                sources.set(body.node, RigidBody::isAsleep, body.is_asleep);
            }
        }
        self.publish_breaks(sources);
        let mut failures = Vec::new();
        for index in 0..self.moved.len() {
            for index_in_body in 0..self.bodies[self.moved[index]].joints.len() {
                let joint = self.bodies[self.moved[index]].joints[index_in_body];
                let failure = self.publish_joint(sources, joint);
                failures.extend(failure.map(|it| (self.joints[joint].node, it)));
            }
        }
        self.moved.clear();
        for (node, failure) in failures {
            let mut names = self.engines.iter().map(|it| it.name);
            let world = self
                .joint_of
                .get(&node)
                .and_then(|&it| self.joints[it].world);
            let own = world.and_then(|it| self.engine_of(it)).map(|it| it.name);
            let other = names.find(|&it| Some(it) != own);
            let other = other.map(|it| format!(", or try {it}")).unwrap_or_default();
            let remedy = "raise the physics `frequency`, make joined bodies more alike in mass";
            self.faults
                .push((node, format!("{failure}: {remedy}{other}")));
        }
    }
}
