//! One tick of the local solver.

use arrayvec::ArrayVec;
use fieldroute_devices::Wrench;

use super::coupling::Coupling;
use super::grasp::Grasp;
use super::island::inertia_in_world;
use super::rows::Side;
use super::springs::{self, Springs};
use super::{Local, Stage, given, side};
use crate::capacity::Gains;
use crate::math::{Pose, Six, angular, linear, precise, six};
use crate::motion::Motion;
use crate::proxy::Press;
use crate::scene::{MOST_HANDS, Tool};
use crate::tracker::Handle;

/// No body goes faster than this, m/s and rad/s, so that none outruns its contacts.
const FASTEST: [f64; 2] = [50.0, 300.0];
const MOST_PRESSES: usize = 9 * MOST_HANDS;

/// One hand's part in a tick.
pub(crate) struct Participant<'a> {
    pub hand: usize,
    pub handle: Handle,
    pub tool: Option<Tool>,
    /// Its proxy's, which get their forces.
    pub presses: &'a mut [Press],
    /// What it feels, and the stiffest that any of it is.
    pub felt: Wrench,
    pub gains: Gains,
}

impl Local {
    /// Finds what the hands feel, and the velocities of the bodies that the loop moves.
    pub fn step(&mut self, stage: &mut Stage<'_>, hands: &mut [Participant<'_>]) {
        self.begin(stage, hands);
        let mut pressed: ArrayVec<(usize, usize, Springs), MOST_PRESSES> = ArrayVec::new();
        if !self.system.movers.is_empty() {
            self.add_joint_rows(stage);
            let (mover_of, motions) = (&self.mover_of, &*stage.motions);
            self.contacts.add_rows(
                stage.scene,
                &mut self.system,
                |it| side(mover_of, motions, it),
                |it| given(motions, it),
            );
        }
        for (place, hand) in hands.iter_mut().enumerate() {
            for (index, press) in hand.presses.iter_mut().enumerate() {
                let gains = hand.handle.bound.hold_surface(&press.surface);
                if gains.stiffness >= hand.gains.stiffness {
                    hand.gains = gains;
                }
                let object = stage.scene.skins[press.skin].object;
                let velocity = hand.handle.velocity;
                match self.mover_of[object] {
                    Some(mover) => {
                        let rows = springs::add_rows(
                            press,
                            gains,
                            velocity,
                            Side::Mover(mover),
                            &mut self.system,
                        );
                        pressed.push((place, index, rows));
                    }
                    None => {
                        press.force = press.force_at(
                            gains,
                            velocity - stage.motions[object].velocity_at(press.point),
                        )
                    }
                }
            }
        }
        if !self.system.movers.is_empty() {
            self.system.solve();
            for (place, index, rows) in &pressed {
                hands[*place].presses[*index].force = springs::reaction(rows, &self.system);
                rows.iter()
                    .for_each(|(row, _)| self.credit(stage.motions, *row));
            }
            self.finish(stage, hands);
        }
        for hand in hands {
            hand.presses
                .iter()
                .for_each(|it| hand.felt.force += it.force);
        }
    }

    /// Gathers the movers and their contacts.
    fn begin(&mut self, stage: &mut Stage<'_>, hands: &[Participant<'_>]) {
        self.system
            .movers
            .drain(..)
            .for_each(|it| self.mover_of[it.object] = None);
        self.system.rows.clear();
        self.contacts.begin_tick();
        (self.explored, self.fastest) = (0, 0.0);
        for (place, state) in self.tools.iter_mut().enumerate() {
            let hand = hands.iter().find(|it| it.hand == place);
            let found = hand.and_then(|it| Some((it.tool.as_ref()?, &it.handle)));
            if found.is_none() && state.object.is_none() {
                continue;
            }
            let grabs = found.filter(|(tool, handle)| tool.grab_buttons & handle.buttons != 0);
            if grabs.is_none() {
                state.grasp = None;
            }
            state.reach = grabs
                .filter(|_| state.grasp.is_none())
                .map_or(0.0, |it| it.0.grab_distance);
            state.object = found.map(|it| it.0.object);
            state.coupling = found.map(|(tool, handle)| {
                let (objects, motion) = (&stage.scene.objects, &stage.motions[tool.object]);
                let carried = [Some(tool.object), state.grasp.as_ref().map(|it| it.object)];
                let mass = carried
                    .into_iter()
                    .filter_map(|it| Some(objects[it?].dynamics?.mass))
                    .sum();
                Coupling::new(
                    tool,
                    handle,
                    (&motion.pose, motion.center()),
                    mass,
                    objects[tool.object].radius,
                )
            });
        }
        // Tools come first, so that each is the second side of all its contacts.
        let tools = self.tools.each_ref().map(|it| it.object);
        let held = self
            .tools
            .each_ref()
            .map(|it| it.grasp.as_ref().map(|it| it.object));
        let skins = &stage.scene.skins;
        let pressed = hands
            .iter()
            .flat_map(|it| it.presses.iter())
            .map(|it| skins[it.skin].object);
        for object in tools.into_iter().chain(held).flatten().chain(pressed) {
            self.enlist(stage, object, stage.tick);
        }
        self.spread(stage);
        // Those that no hand leads to any more go on until the world has caught up with them.
        for place in 0..stage.motions.len() {
            if self.system.movers.len() == self.spells {
                break;
            }
            if let Some(spell) = stage.motions[place].spell {
                self.enlist(stage, place, spell.last_reached);
                self.spread(stage);
            }
        }
        for hand in hands {
            let state = &mut self.tools[hand.hand];
            if let Some(tool) = hand
                .tool
                .filter(|it| state.grasp.is_none() && it.grab_buttons & hand.handle.buttons != 0)
            {
                state.grasp = Grasp::take(
                    stage.scene,
                    stage.motions,
                    &tool,
                    &hand.handle,
                    &self.contacts.now,
                );
            }
        }
    }

    fn add_joint_rows(&mut self, stage: &Stage<'_>) {
        let side = |object: Option<usize>| {
            object.map_or(Side::STILL, |it| side(&self.mover_of, stage.motions, it))
        };
        let pose =
            |object: Option<usize>| object.map_or_else(Pose::identity, |it| stage.motions[it].pose);
        for (joint, state) in stage.scene.joints.iter().zip(&mut self.joints) {
            if joint
                .objects
                .into_iter()
                .flatten()
                .any(|it| self.mover_of[it].is_some())
            {
                let frames =
                    [0, 1].map(|it| pose(joint.objects[it]) * precise(&joint.def.frames[it]));
                state.add_rows(
                    &joint.def,
                    frames,
                    joint.objects.map(side),
                    &mut self.system,
                );
            } else if state.rows().next().is_some() {
                *state = Default::default();
            }
        }
        for tool in &mut self.tools {
            if let Some(grasp) = &mut tool.grasp {
                let objects = [tool.object, Some(grasp.object)];
                let frames = [0, 1].map(|it| pose(objects[it]) * grasp.frames[it]);
                grasp
                    .state
                    .add_rows(&grasp.def, frames, objects.map(side), &mut self.system);
            }
        }
    }

    /// Counts a row's impulses as given by a hand. The world knows nothing of that row.
    fn credit(&self, motions: &mut [Motion], row: usize) {
        for (mover, impulse) in self.system.rows[row].impulses() {
            give(&mut motions[self.system.movers[mover].object], impulse);
        }
    }

    fn finish(&mut self, stage: &mut Stage<'_>, hands: &mut [Participant<'_>]) {
        self.contacts.read_impulses(&self.system);
        self.joints
            .iter_mut()
            .for_each(|it| it.read_impulses(&self.system));
        let is_crowded = self.is_crowded(stage.scene);
        for contact in &self.contacts.now {
            // Nor does the world know the shapes that belong to no body, or let two worlds meet. And
            // in one step it would not carry a push through a long chain to a body beyond the loop's.
            let is_link = is_crowded && self.mover_of[contact.objects[0]].is_some();
            let [first, second] = contact.objects.map(|it| stage.scene.objects[it].world);
            for (object, sign) in contact
                .objects
                .into_iter()
                .zip([-1.0, 1.0])
                .filter(|_| is_link || first != second)
            {
                let (motion, impulse) = (&mut stage.motions[object], contact.impulse * sign);
                give(
                    motion,
                    six(impulse, (contact.point - motion.center()).cross(&impulse)),
                );
            }
        }
        for hand in hands {
            if let Some(grasp) = &mut self.tools[hand.hand].grasp {
                grasp.state.read_impulses(&self.system);
            }
            let state = &self.tools[hand.hand];
            for row in state.grasp.iter().flat_map(|it| it.state.rows()) {
                self.credit(stage.motions, row);
            }
            let mover = state
                .object
                .and_then(|it| self.mover_of[it])
                .map(|it| &self.system.movers[it]);
            if let Some(((coupling, mover), tool)) = state.coupling.zip(mover).zip(hand.tool) {
                let (impulse, felt) = coupling.outcome(&mover.velocity);
                give(&mut stage.motions[mover.object], impulse);
                (hand.felt, hand.gains) = (felt, coupling.gains[0].times(tool.divisor.recip()));
            }
        }
        for mover in &self.system.movers {
            let velocity = &mover.velocity;
            stage.motions[mover.object].velocity = six(
                linear(velocity).cap_magnitude(FASTEST[0]),
                angular(velocity).cap_magnitude(FASTEST[1]),
            );
        }
    }

    /// Moves every object on by a tick.
    pub fn advance(&self, stage: &mut Stage<'_>) {
        for (object, motion) in stage.scene.objects.iter().zip(stage.motions.iter_mut()) {
            let inertia = motion
                .spell
                .and(object.dynamics.as_ref())
                .and_then(|it| it.inertia.as_ref());
            let spin = angular(&motion.velocity);
            let momentum = inertia.map(|it| inertia_in_world(motion, it) * spin);
            motion.advance();
            // A body that turns keeps its angular momentum, and gains no energy by that.
            if let Some((inertia, momentum)) = inertia.zip(momentum)
                && let Some(new) = inertia_in_world(motion, inertia)
                    .cholesky()
                    .map(|it| it.solve(&momentum))
                && new.dot(&momentum) > 0.0
            {
                let kept = (spin.dot(&momentum) / new.dot(&momentum)).sqrt().min(1.0);
                motion.velocity = six(linear(&motion.velocity), new * kept);
            }
        }
    }
}

fn give(motion: &mut Motion, impulse: Six) {
    motion.spell.iter_mut().for_each(|it| it.impulse += impulse);
}
