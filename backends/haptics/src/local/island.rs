//! Finds the bodies that the loop must move: those that contacts and joints lead to from a hand.

use fieldroute_devices::TICK;
use nalgebra::{Matrix3, Matrix6};

use super::collide::{Obstacle, Patch};
use super::coupling::Coupling;
use super::rows::Mover;
use super::{Local, Stage};
use crate::form::Kind;
use crate::math::{Six, Vector, angular, linear, six};
use crate::motion::Motion;
use crate::scene::{Dynamics, MOST_HANDS, MOST_LOCAL, Object};

/// Contacts are looked for this much further than anything moves in a tick, m.
const MARGIN: f64 = 1e-4;
/// A tool that something appears around, deeper than this, passes through it until clear, m.
const GHOST_DEPTH: f64 = 5e-4;
/// Of the contacts of one solid with another, none is nearer to the next than this share of its thickness.
const SPACING: f64 = 0.2;

impl Local {
    /// Makes an object one of this tick's movers, if the loop may move it and has room. `reached`
    /// is the tick in which a hand last led to whatever has led to it.
    pub(super) fn enlist(&mut self, stage: &mut Stage<'_>, place: usize, reached: u64) -> bool {
        let (object, motion) = (&stage.scene.objects[place], &mut stage.motions[place]);
        if self.mover_of[place].is_some() {
            return true;
        }
        let Some(dynamics) = object.dynamics.filter(|it| it.is_surrounded) else {
            return false;
        };
        let hand = stage.scene.hand_holding(place);
        if motion.spell.is_none() {
            if self.spells >= MOST_LOCAL + if hand.is_some() { MOST_HANDS } else { 0 } {
                return false;
            }
            self.spells += 1;
            motion.take_up(object, stage.tick, hand.is_some());
            motion
                .spell
                .iter_mut()
                .for_each(|it| it.last_reached = reached);
        }
        motion
            .spell
            .iter_mut()
            .for_each(|it| it.last_reached = it.last_reached.max(reached));
        let coupling = hand.and_then(|it| self.tools[it].coupling);
        self.mover_of[place] = Some(self.system.movers.len());
        self.system
            .movers
            .push(mover(place, motion, &dynamics, coupling.as_ref()));
        true
    }

    /// Follows contacts and joints from each mover that has yet to be looked at.
    pub(super) fn spread(&mut self, stage: &mut Stage<'_>) {
        while let Some(&Mover { object: place, .. }) = self.system.movers.get(self.explored) {
            let reached = stage.motions[place].spell.map_or(0, |it| it.last_reached);
            for joint in stage
                .scene
                .joints
                .iter()
                .filter(|it| it.objects.contains(&Some(place)))
            {
                for other in joint.objects.into_iter().flatten() {
                    self.enlist(stage, other, reached);
                }
            }
            self.find_contacts(stage, place, reached);
            self.explored += 1;
        }
    }

    /// How far any point of an object may go in this tick, m.
    fn stride(&self, stage: &Stage<'_>, place: usize) -> f64 {
        let motion = &stage.motions[place];
        let radius = stage.scene.objects[place].radius + motion.local_center.norm();
        let pace = |velocity: &Six| linear(velocity).norm() + angular(velocity).norm() * radius;
        let free = self.mover_of[place].map_or(0.0, |it| pace(&self.system.movers[it].velocity));
        free.max(pace(&motion.velocity)) * TICK
    }

    fn find_contacts(&mut self, stage: &mut Stage<'_>, place: usize, reached: u64) {
        let scene = stage.scene;
        let (object, pose) = (&scene.objects[place], stage.motions[place].pose);
        let hand = (0..self.tools.len()).find(|&it| self.tools[it].object == Some(place));
        // What it is struck by may send it off twice as fast as that goes.
        let stride = self.stride(stage, place);
        let margin = MARGIN + stride + 2.0 * self.fastest;
        self.fastest = self.fastest.max(stride);
        let reach = hand.map_or(0.0, |it| self.tools[it].reach);
        self.neighbours.clear();
        for (other, motion) in stage.motions.iter().enumerate() {
            let apart = (motion.pose.translation.vector - pose.translation.vector).norm();
            let margin = (margin + self.stride(stage, other)).max(reach);
            let is_near = apart <= object.radius + scene.objects[other].radius + margin;
            if is_near && self.may_meet(stage, place, other, hand.is_some()) {
                self.neighbours.push((other, margin));
            }
        }
        let first = self.contacts.now.len();
        for (index, solid) in object.solids.iter().enumerate() {
            self.collider.clear();
            let Kind::Convex(shape) = solid.form.kind() else {
                continue;
            };
            for &(other, margin) in &self.neighbours {
                let motion = &stage.motions[other];
                let solids = scene.objects[other].solids.iter().enumerate();
                for (place, against) in solids.filter(|(_, it)| it.layers.touch(solid.layers)) {
                    let obstacle = Obstacle {
                        object: other,
                        place,
                        solid: against,
                        pose: motion.pose * against.offset,
                        is_still: motion.spell.is_none() && motion.velocity == Six::zeros(),
                    };
                    self.collider
                        .meet(shape, &(pose * solid.offset), &obstacle, margin);
                }
            }
            self.collider
                .drop_hidden(|it: &Patch| &scene.objects[it.object].solids[it.solid]);
            for patch in &self.collider.patches {
                let spacing = SPACING * solid.form.thickness();
                self.contacts
                    .add(scene, &self.collider, patch, (place, index), spacing);
            }
        }
        if let Some(hand) = hand {
            self.pass_through_ghosts(stage, hand, place, first);
        }
        for index in first..self.contacts.now.len() {
            self.enlist(stage, self.contacts.now[index].objects[0], reached);
        }
    }

    fn may_meet(&self, stage: &Stage<'_>, place: usize, other: usize, is_tool: bool) -> bool {
        let [own, theirs]: [&Object; 2] = [place, other].map(|it| &stage.scene.objects[it]);
        let is_between =
            |ends: [Option<usize>; 2]| ends.contains(&Some(place)) && ends.contains(&Some(other));
        let is_done = self.mover_of[other].is_some_and(|it| it <= self.explored);
        // What a tool holds feels all that the tool does.
        let is_in_sight =
            is_tool || own.world == theirs.world || (theirs.world.is_none() && self.is_held(place));
        !is_done
            && is_in_sight
            && !self
                .tools
                .iter()
                .any(|it| is_between([it.object, it.grasp.as_ref().map(|it| it.object)]))
            && !stage
                .scene
                .joints
                .iter()
                .any(|it| is_between(it.objects) && !it.def.bodies_collide)
    }

    fn is_held(&self, place: usize) -> bool {
        self.tools
            .iter()
            .any(|it| it.grasp.as_ref().is_some_and(|it| it.object == place))
    }

    /// A tool that was put into something, or had something put around it, would be squeezed out
    /// against the hand. So it passes through until it is clear.
    fn pass_through_ghosts(
        &mut self,
        stage: &mut Stage<'_>,
        hand: usize,
        tool: usize,
        first: usize,
    ) {
        let bit = 1 << hand;
        let is_new = stage.motions[tool].is_fresh;
        let found = &self.contacts.now[first..];
        for (place, motion) in stage.motions.iter_mut().enumerate() {
            let is_ghost = motion.ghost_to & bit != 0;
            if is_ghost || is_new || motion.is_fresh {
                let depth = if is_ghost { 0.0 } else { GHOST_DEPTH };
                let overlaps = found
                    .iter()
                    .any(|it| it.objects[0] == place && it.gap < -depth);
                motion.ghost_to = (motion.ghost_to & !bit) | if overlaps { bit } else { 0 };
            }
        }
        (self.contacts.now)
            .retain(|it| it.objects[1] != tool || stage.motions[it.objects[0]].ghost_to & bit == 0);
    }
}

/// A body's inertia in the world's axes.
pub(super) fn inertia_in_world(motion: &Motion, inertia: &Matrix3<f64>) -> Matrix3<f64> {
    let turn = motion.pose.rotation.to_rotation_matrix();
    turn * inertia * turn.transpose()
}

/// A body with the velocity that it would end the tick with if nothing held it.
fn mover(
    object: usize,
    motion: &Motion,
    dynamics: &Dynamics,
    coupling: Option<&Coupling>,
) -> Mover {
    /// Stands in for an inertia that nothing changes, kg·m² for each kg.
    const ENDLESS: f64 = 1e12;
    let inertia = match &dynamics.inertia {
        Some(inertia) => inertia_in_world(motion, inertia),
        None => Matrix3::from_diagonal_element(ENDLESS * dynamics.mass),
    };
    let mut mass = Matrix6::from_diagonal_element(dynamics.mass);
    mass.fixed_view_mut::<3, 3>(3, 3).copy_from(&inertia);
    let [along, about] = dynamics
        .damping
        .map(|it| Vector::repeat((-it * TICK).exp()));
    let load = six(
        dynamics.load[0] + dynamics.gravity * dynamics.mass,
        dynamics.load[1],
    );
    let mut momentum = mass * motion.velocity.component_mul(&six(along, about)) + load * TICK;
    if let Some((impulse, added)) = coupling.map(Coupling::impulse_and_mass) {
        momentum += impulse;
        mass += added;
    }
    let inverse_mass = mass
        .cholesky()
        .map_or_else(Matrix6::zeros, |it| it.inverse());
    Mover {
        object,
        center: motion.center(),
        velocity: inverse_mass * momentum,
        inverse_mass,
    }
}
