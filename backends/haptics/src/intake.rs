//! Takes in a new scene, and tells the guards of whatever in it the hands did not bring about.

use crate::hand::Hand;
use crate::math::{Pose, Vector, find_from, to_local};
use crate::motion::Motion;
use crate::scene::{Calibration, HandSetup, Object, Scene, Skin, Solid};
use crate::world::World;

/// A body that no hand has led to for this many ticks goes back to the world.
const LINGER: u64 = 50;
/// A change this near to a proxy or a tool could be felt, m.
const NEARBY: f64 = 0.005;
/// The loop's clock is set to the scene's when they are this far apart, s.
const MOST_DRIFT: f64 = 0.1;

impl World {
    /// Swaps its scene for `incoming`, so that the old one is dropped by the thread that made it.
    /// Moving things get to their new places in `slack` times the scene's period.
    pub fn adopt(&mut self, incoming: &mut Scene, hands: &mut [Hand], slack: f64) {
        std::mem::swap(&mut self.scene, incoming);
        let old = &*incoming;
        let span = (self.scene.period * slack).max(fieldroute_devices::TICK);
        let is_edited = old.edits != self.scene.edits;
        if old.hands.is_empty() || (self.time - self.scene.time).abs() > MOST_DRIFT {
            self.time = self.scene.time;
        }
        self.adopt_hands(old, hands, span, is_edited);
        self.adopt_objects(old, hands, span, is_edited);
        self.adopt_skins(old, hands);
        self.local.adopt(old, &self.scene, &self.motions);
        self.effects.adopt(
            &old.effects,
            &self.scene.effects,
            (!is_edited).then_some(span),
        );
    }

    fn adopt_hands(&mut self, old: &Scene, hands: &mut [Hand], span: f64, is_edited: bool) {
        let tool = |scene: &Scene, hand: usize| {
            let setup = scene.hands.get(hand)?;
            Some((
                setup.tool.map(|it| scene.objects[it.object].id),
                setup.proxy_radius,
            ))
        };
        for (place, (hand, setup)) in hands.iter_mut().zip(&self.scene.hands).enumerate() {
            let is_in_scene = hand.device.as_ref().is_some_and(|(_, it)| it.is_in_scene);
            let calibration = if is_in_scene {
                Calibration::default()
            } else {
                setup.calibration
            };
            let [was, now] = [tool(old, place), tool(&self.scene, place)];
            hand.is_adrift |= was.map(|it| it.0) != now.map(|it| it.0);
            if calibration != hand.tracker.calibration {
                hand.is_adrift |= hand.tracker.calibrate(
                    calibration,
                    if is_edited || was.is_none() {
                        0.0
                    } else {
                        span
                    },
                );
                hand.tracker.lag.shrink();
                if hand.handle.is_some() {
                    hand.place();
                }
            }
            if is_edited || was != now {
                hand.guard.ease();
            }
            let feel =
                |it: &HandSetup| (it.calibration, it.tool.map(|it| (it.stiffness, it.divisor)));
            if is_edited && old.hands.get(place).map(feel) != Some(feel(setup)) {
                hand.guard.brace();
            }
        }
    }

    fn adopt_objects(&mut self, old: &Scene, hands: &mut [Hand], span: f64, is_edited: bool) {
        std::mem::swap(&mut self.motions, &mut self.spare_motions);
        self.motions.clear();
        let (scene, before) = (&self.scene, &self.spare_motions);
        let first_hand = hands
            .first()
            .map_or(Vector::zeros(), |it| it.proxy.position);
        let (mut hint, mut survivors) = (0, 0);
        for (place, object) in scene.objects.iter().enumerate() {
            let Some(found) = find_from(&old.objects, hint, |it| it.id == object.id) else {
                let mut motion = Motion::new(object);
                motion.set_out(object, span);
                self.motions.push(motion);
                brace_near(scene, place, &object.pose, scene, hands);
                continue;
            };
            (hint, survivors) = (found + 1, survivors + 1);
            let (was, mut motion) = (&old.objects[found], before[found]);
            let is_tool = scene
                .hands
                .iter()
                .any(|it| it.tool.is_some_and(|it| it.object == place));
            motion.spell = motion
                .spell
                .filter(|it| scene.heard < it.last_reached + LINGER);
            let is_local = motion.spell.is_some();
            let has_jumped = !(is_tool && is_local) && motion.follow(was, object, span, first_hand);
            if is_tool {
                motion.local_center = object.dynamics.map_or(Vector::zeros(), |it| it.center);
            }
            let is_reshaped = !is_same(&was.solids, &object.solids);
            motion.is_fresh |= is_reshaped;
            let burden = |it: &Object| it.dynamics.map(|it| (it.mass, it.gravity, it.load));
            if is_local
                && (has_jumped || (is_edited && (is_reshaped || burden(was) != burden(object))))
            {
                hands.iter_mut().for_each(|it| it.guard.brace());
            } else if has_jumped || (is_edited && is_reshaped) {
                brace_near(old, found, &before[found].pose, scene, hands);
                brace_near(scene, place, &object.pose, scene, hands);
            }
            self.motions.push(motion);
        }
        if survivors < old.objects.len() {
            for (place, gone) in old.objects.iter().enumerate() {
                if find_from(&scene.objects, place, |it| it.id == gone.id).is_some() {
                    continue;
                }
                match before[place].spell {
                    Some(_) => hands.iter_mut().for_each(|it| it.guard.brace()),
                    None => brace_near(old, place, &before[place].pose, scene, hands),
                }
            }
        }
    }

    fn adopt_skins(&mut self, old: &Scene, hands: &mut [Hand]) {
        for (place, skin) in self.scene.skins.iter().enumerate() {
            let was = find_from(&old.skins, place, |it| it.id == skin.id).map(|it| &old.skins[it]);
            let Some(was) =
                was.filter(|it| !it.form.is_same(&skin.form) || it.offset != skin.offset)
            else {
                continue;
            };
            for hand in hands.iter_mut() {
                hand.proxy
                    .follow_change(was, skin, &self.motions[skin.object].before);
            }
        }
        // One that is switched off under a proxy would let the hand fall.
        for hand in hands {
            let is_gone = |skin: usize| {
                self.scene
                    .skins
                    .iter()
                    .all(|it| it.id != old.skins[skin].id)
            };
            if hand
                .proxy
                .presses
                .iter()
                .any(|it| it.skin < old.skins.len() && is_gone(it.skin))
            {
                hand.guard.ease();
            }
        }
    }
}

fn is_same(old: &[Solid], new: &[Solid]) -> bool {
    let is_like =
        |(old, new): (&Solid, &Solid)| old.form.is_same(&new.form) && old.offset == new.offset;
    std::ptr::eq(old, new) || (old.len() == new.len() && old.iter().zip(new).all(is_like))
}

/// Braces the hands that could feel the object at `place` in `scene`, if it stood at `pose`.
fn brace_near(scene: &Scene, place: usize, pose: &Pose, current: &Scene, hands: &mut [Hand]) {
    let object = &scene.objects[place];
    for (hand, setup) in hands.iter_mut().zip(&current.hands) {
        let reach = NEARBY
            + setup
                .tool
                .map_or(setup.proxy_radius, |it| current.objects[it.object].radius);
        let local = to_local(pose, hand.proxy.position);
        if local.norm() > object.radius + reach {
            continue;
        }
        let solids = object.solids.iter().map(|it| (&it.form, &it.offset, 0.0));
        let skins = scene.skins.iter().filter(|it| it.object == place);
        let pull = |skin: &Skin| {
            skin.surfaces
                .iter()
                .flatten()
                .fold(0.0, |most, it| it.snap_distance.max(most))
        };
        let mut forms = solids.chain(skins.map(|it| (&it.form, &it.offset, pull(it))));
        if forms.any(|(form, offset, pull)| {
            form.distance_to_bounds(to_local(offset, local)) <= reach + pull
        }) {
            hand.guard.brace();
        }
    }
}
