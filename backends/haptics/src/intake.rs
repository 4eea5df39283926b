//! Takes in a new scene, and tells the guards of whatever in it the hands did not bring about.

use fieldroute_devices::TICK;

use crate::calibration::Calibration;
use crate::hand::Hand;
use crate::math::{Pose, Vector, find_from, to_local};
use crate::motion::Motion;
use crate::scene::{HandSetup, Object, Scene, Skin, Tool};
use crate::world::World;

/// A body that no hand has led to for this many ticks goes back to the world.
const LINGER: u64 = 50;
/// A change this near to a proxy or a tool could be felt, m.
const NEARBY: f64 = 0.005;
/// The loop's clock is set to the scene's when they are this far apart, s.
const MOST_DRIFT: f64 = 0.1;

/// One scene giving way to the next.
struct Handover<'a> {
    old: &'a Scene,
    new: &'a Scene,
    hands: &'a mut [Hand],
    /// The time in which moving things are to get to their new places, s.
    span: f64,
    is_edited: bool,
}

impl World {
    /// Swaps its scene for `incoming`, so that the old one is dropped by the thread that made it.
    /// Moving things get to their new places in `slack` times the scene's period.
    pub fn adopt(&mut self, incoming: &mut Scene, hands: &mut [Hand], slack: f64) {
        std::mem::swap(&mut self.scene, incoming);
        std::mem::swap(&mut self.motions, &mut self.spare_motions);
        let (old, new) = (&*incoming, &self.scene);
        if old.hands.is_empty() || (self.time - new.time).abs() > MOST_DRIFT {
            self.time = new.time;
        }
        let (span, is_edited) = ((new.period * slack).max(TICK), old.edits != new.edits);
        let mut handover = Handover {
            old,
            new,
            hands,
            span,
            is_edited,
        };
        handover.place_hands();
        handover.move_objects(&self.spare_motions, &mut self.motions);
        handover.change_skins(&self.motions);
        if is_edited {
            handover.ease_edit();
        }
        self.local.adopt(old, new, &self.motions);
        self.effects
            .adopt(&old.effects, &new.effects, (!is_edited).then_some(span));
    }
}

impl Handover<'_> {
    fn brace_all(&mut self) {
        self.hands.iter_mut().for_each(|it| it.guard.brace());
    }

    fn place_hands(&mut self) {
        let tool_id =
            |scene: &Scene, setup: &HandSetup| setup.tool.map(|it| scene.objects[it.object].id);
        // A tool's place among the objects changes as others come and go.
        let feel = |it: &HandSetup| HandSetup {
            tool: it.tool.map(|it| Tool { object: 0, ..it }),
            carried: Pose::identity(),
            ..*it
        };
        for (place, (hand, setup)) in self.hands.iter_mut().zip(&self.new.hands).enumerate() {
            let was = self.old.hands.get(place);
            hand.is_adrift |= was.map(|it| tool_id(self.old, it)) != Some(tool_id(self.new, setup));
            let is_in_scene = hand.device.as_ref().is_some_and(|(_, it)| it.is_in_scene);
            let calibration = if is_in_scene {
                Calibration::default()
            } else {
                setup.workspace()
            };
            if calibration != hand.tracker.calibration {
                let glides =
                    was.is_some_and(|it| !self.is_edited || it.calibration == setup.calibration);
                hand.is_adrift |= hand
                    .tracker
                    .calibrate(calibration, self.span * f64::from(glides));
                hand.tracker.lag.shrink();
                if hand.handle.is_some() {
                    hand.place();
                }
            }
            if was.is_some_and(|it| {
                it.proxy_radius != setup.proxy_radius || (self.is_edited && feel(it) != feel(setup))
            }) {
                hand.guard.brace();
            }
        }
    }

    /// `before` go with the old scene's objects, and `motions` get the new one's.
    fn move_objects(&mut self, before: &[Motion], motions: &mut Vec<Motion>) {
        let (old, new) = (self.old, self.new);
        motions.clear();
        let (mut hint, mut survivors) = (0, 0);
        for (place, object) in new.objects.iter().enumerate() {
            if let Some(found) = find_from(&old.objects, hint, |it| it.id == object.id) {
                (hint, survivors) = (found + 1, survivors + 1);
                motions.push(self.move_object([found, place], before[found]));
            } else {
                motions.push(Motion::new(object));
                motions[place].set_out(object, self.span);
                self.brace_near(new, place, &object.pose);
            }
        }
        let gone = old.objects.iter().enumerate().filter(|(place, object)| {
            survivors < old.objects.len()
                && find_from(&new.objects, *place, |it| it.id == object.id).is_none()
        });
        for (place, _) in gone {
            match before[place].spell {
                Some(_) => self.brace_all(),
                None => self.brace_near(old, place, &before[place].pose),
            }
        }
    }

    /// `places` are its old one and its new.
    fn move_object(&mut self, places: [usize; 2], mut motion: Motion) -> Motion {
        let (was, now, from) = (
            &self.old.objects[places[0]],
            &self.new.objects[places[1]],
            motion.pose,
        );
        motion.spell = motion
            .spell
            .filter(|it| self.new.heard < it.last_reached + LINGER);
        let is_local = motion.spell.is_some();
        motion.take_blows(was, now);
        let hand = self
            .hands
            .first()
            .map_or(Vector::zeros(), |it| it.proxy.position);
        let is_held = is_local && self.new.hand_holding(places[1]).is_some();
        let has_jumped = !is_held && motion.follow(was, now, self.span, hand);
        let is_reshaped = !was.has_forms_of(now);
        motion.is_fresh |= is_reshaped;
        let burden = |it: &Object| {
            it.dynamics
                .map(|it| (it.mass, it.gravity, it.load))
                .ok_or(it.pose)
        };
        let is_altered = self.is_edited && (is_reshaped || burden(was) != burden(now));
        if is_local && (has_jumped || is_altered) {
            self.brace_all();
        } else if has_jumped || is_altered {
            self.brace_near(self.old, places[0], &from);
            self.brace_near(self.new, places[1], &now.pose);
        }
        motion
    }

    fn change_skins(&mut self, motions: &[Motion]) {
        let (old, new) = (&self.old.skins, &self.new.skins);
        for (place, skin) in new.iter().enumerate() {
            let was = find_from(old, place, |it| it.id == skin.id).map(|it| &old[it]);
            if let Some(was) = was.filter(|it| it.form != skin.form || it.offset != skin.offset) {
                for hand in self.hands.iter_mut() {
                    hand.proxy
                        .follow_change(was, skin, &motions[skin.object].before);
                }
            }
        }
        // One that is switched off under a proxy would let the hand fall.
        for hand in self.hands.iter_mut() {
            let mut pressed = hand.proxy.presses.iter().filter_map(|it| old.get(it.skin));
            if pressed.any(|skin| new.iter().all(|it| it.id != skin.id)) {
                hand.guard.ease();
            }
        }
    }

    /// An edit of nothing that can be felt leaves the force as it is.
    fn ease_edit(&mut self) {
        let (old, new) = (self.old, self.new);
        let is_alike = |(a, b): (&Skin, &Skin)| {
            (a.id, &a.form, a.offset, a.faces, a.surfaces)
                == (b.id, &b.form, b.offset, b.faces, b.surfaces)
        };
        let has_same_skins =
            old.skins.len() == new.skins.len() && old.skins.iter().zip(&new.skins).all(is_alike);
        if !old
            .joints
            .iter()
            .map(|it| &it.def)
            .eq(new.joints.iter().map(|it| &it.def))
        {
            self.brace_all();
        } else if !has_same_skins || old.effects != new.effects {
            self.hands.iter_mut().for_each(|it| it.guard.ease());
        }
    }

    /// Braces the hands that could feel the object at `place` in `scene`, if it stood at `pose`.
    fn brace_near(&mut self, scene: &Scene, place: usize, pose: &Pose) {
        let object = &scene.objects[place];
        for (hand, setup) in self.hands.iter_mut().zip(&self.new.hands) {
            let reach = NEARBY
                + setup
                    .tool
                    .map_or(setup.proxy_radius, |it| self.new.objects[it.object].radius);
            let local = to_local(pose, hand.proxy.position);
            let solids = object.solids.iter().map(|it| (&it.form, &it.offset, 0.0));
            let skins = scene.skins.iter().filter(|it| it.object == place);
            let mut forms =
                solids.chain(skins.map(|it| (&it.form, &it.offset, it.snap_distance())));
            if forms.any(|(form, offset, pull)| {
                form.distance_to_bounds(to_local(offset, local)) <= reach + pull
            }) {
                hand.guard.brace();
            }
        }
    }
}
