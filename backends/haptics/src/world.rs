//! The loop's copy of the world: finds the forces of each tick, and reports what it has moved.

use arrayvec::ArrayVec;
use fieldroute_devices::{TICK, Wrench};

use crate::effects::Effects;
use crate::hand::Hand;
use crate::local::{Local, Participant, Stage};
use crate::math::{Six, Vector, angular, linear, to_local};
use crate::motion::Motion;
use crate::report::{BodyReport, MOST_TOUCHES, Report, Touch};
use crate::scene::{MOST_HANDS, MOST_OBJECTS, Scene};

pub(crate) struct World {
    pub scene: Scene,
    /// One for each of its objects.
    pub motions: Vec<Motion>,
    pub spare_motions: Vec<Motion>,
    pub local: Local,
    pub effects: Effects,
    /// Scene time, s. It runs on evenly between scenes.
    pub time: f64,
    touches: Vec<Touch>,
}

impl Default for World {
    fn default() -> Self {
        Self {
            scene: Scene::default(),
            motions: Vec::with_capacity(MOST_OBJECTS),
            spare_motions: Vec::with_capacity(MOST_OBJECTS),
            local: Local::default(),
            effects: Effects::default(),
            time: 0.0,
            touches: Vec::with_capacity(MOST_TOUCHES),
        }
    }
}

impl World {
    /// Runs one tick, and gives what each hand is to feel.
    pub fn step(&mut self, hands: &mut [Hand], tick: u64) -> [Wrench; MOST_HANDS] {
        self.time += TICK;
        self.effects.begin_tick();
        self.touches.retain(|it| it.tick > self.scene.heard);
        let mut participants: ArrayVec<Participant<'_>, MOST_HANDS> = ArrayVec::new();
        for (place, (hand, setup)) in hands.iter_mut().zip(&self.scene.hands).enumerate() {
            let Some(handle) = hand.handle else {
                continue;
            };
            let goal = handle.pose.translation.vector;
            if std::mem::take(&mut hand.is_adrift) {
                hand.proxy.relocate(goal);
                hand.guard.brace();
                self.local.let_go(place);
                if let Some(tool) = setup.tool {
                    self.motions[tool.object].relocate(handle.pose);
                }
            }
            match setup.tool {
                Some(_) => hand.proxy.presses.clear(),
                None => hand.proxy.advance(&self.scene, &self.motions, place, goal),
            }
            participants.push(Participant {
                hand: place,
                handle,
                tool: setup.tool,
                presses: &mut hand.proxy.presses,
                felt: Wrench::default(),
                gains: Default::default(),
            });
        }
        let mut stage = Stage {
            scene: &self.scene,
            motions: &mut self.motions,
            tick,
        };
        self.local.step(&mut stage, &mut participants);
        self.local.advance(&mut stage);
        let outcomes: ArrayVec<_, MOST_HANDS> = participants
            .drain(..)
            .map(|it| (it.hand, it.handle, it.felt, it.gains))
            .collect();
        drop(participants);

        let mut wanted = [Wrench::default(); MOST_HANDS];
        for (place, handle, felt, gains) in outcomes {
            let hand = &mut hands[place];
            let effects = self
                .effects
                .act(&self.scene.effects, place, &handle, self.time);
            wanted[place] = Wrench {
                force: felt.force + effects.wrench.force,
                torque: felt.torque + effects.wrench.torque,
            };
            hand.report.gains.stiffness = gains.stiffness + effects.gains.stiffness;
            hand.report.gains.damping = gains.damping + effects.gains.damping;
            hand.report.limiting.softened += u64::from(effects.is_softened);
            hand.report.held = self.local.held_by(place);
            self.note_touches(hand, place, tick);
            hand.report.limiting.crowded +=
                u64::from(hand.report.is_touching && self.local.is_crowded(&self.scene));
        }
        self.forget_what_blew_up(hands);
        wanted
    }

    /// A body whose motion is no number goes back to where the world has it.
    fn forget_what_blew_up(&mut self, hands: &mut [Hand]) {
        let is_lost = |it: &Motion| {
            it.spell.is_some()
                && !(it.velocity.sum() + it.pose.translation.vector.sum()).is_finite()
        };
        if self.motions.iter().any(is_lost) {
            for (motion, object) in self.motions.iter_mut().zip(&self.scene.objects) {
                *motion = Motion::new(object);
            }
            self.local.forget();
            hands.iter_mut().for_each(|it| it.is_adrift = true);
        }
    }

    fn note_touches(&mut self, hand: &mut Hand, place: usize, tick: u64) {
        let Self {
            scene,
            touches,
            motions,
            ..
        } = self;
        let mut note = |skin: usize, point: Vector, normal: Vector, force: Vector| {
            let touch = Touch {
                id: scene.skins[skin].id,
                hand: place,
                tick,
                point,
                normal,
                force,
            };
            let has_room = touches.len() < MOST_TOUCHES;
            match touches
                .iter_mut()
                .find(|it| (it.id, it.hand) == (touch.id, place))
            {
                Some(known) if known.tick == tick => known.force += force,
                Some(known) => *known = touch,
                None if has_room => touches.push(touch),
                None => {}
            }
        };
        hand.proxy
            .presses
            .iter()
            .for_each(|it| note(it.skin, it.point, it.normal, it.force));
        hand.report.is_touching = !hand.proxy.presses.is_empty();
        if let Some(tool) = scene.hands[place].tool {
            hand.proxy.position = motions[tool.object].pose.translation.vector;
            for contact in self
                .local
                .contacts()
                .iter()
                .filter(|it| it.impulse != Vector::zeros())
            {
                let Some(other) = contact.other_than(tool.object) else {
                    continue;
                };
                hand.report.is_touching = true;
                let distance = |skin: &usize| {
                    let skin = &scene.skins[*skin];
                    skin.form.distance_to_bounds(to_local(
                        &(motions[other].pose * skin.offset),
                        contact.point,
                    ))
                };
                let skins = (0..scene.skins.len()).filter(|&it| scene.skins[it].object == other);
                if let Some(skin) = skins.min_by(|a, b| distance(a).total_cmp(&distance(b))) {
                    let sign = if contact.objects[1] == tool.object {
                        1.0
                    } else {
                        -1.0
                    };
                    note(
                        skin,
                        contact.point,
                        contact.normal * sign,
                        contact.impulse * (sign / (TICK * tool.divisor)),
                    );
                }
            }
        }
        hand.report.proxy = hand.proxy.position;
    }

    pub fn report(&self, report: &mut Report) {
        report.touches.clone_from(&self.touches);
        report.effects.clone_from(&self.effects.acting);
        report.bodies.clear();
        let halves = |six: &Six| [linear(six), angular(six)];
        for (object, motion) in self.scene.objects.iter().zip(&self.motions) {
            if let Some(spell) = &motion.spell {
                report.bodies.push(BodyReport {
                    id: object.id,
                    placings: object.dynamics.map_or(0, |it| it.placings),
                    pose: motion.pose,
                    velocity: halves(&motion.velocity),
                    since: spell.since,
                    impulse: halves(&spell.impulse),
                });
            }
        }
    }
}
