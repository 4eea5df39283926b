//! A point or a ball that follows the hand, but stays outside the skins.
//!
//! It slides along the planes of what it touches, and every move is swept, so nothing is too thin
//! to stop it. Each skin sweeps it from where that skin last saw it, so one that moves carries it.

mod planes;
mod press;

use arrayvec::ArrayVec;

use self::planes::{Plane, Projection, project};
pub(crate) use self::press::Press;
use crate::form::{Path, SLOP};
use crate::math::{Pose, Vector, to_local, to_world};
use crate::motion::Motion;
use crate::scene::{Id, MOST_OBJECTS, Scene, Skin, Surface};

/// The radius of a point, m. It bridges the cracks that rounding leaves between triangles.
const POINT: f64 = 2e-6;
/// It touches a piece that is no further than this, m. Any more, and the edge of a triangle that it
/// has just left would tilt its plane.
const TOUCHING: f64 = 1e-10;
/// Each round is a sweep. What is left of the way waits for the next tick.
const MOST_ROUNDS: usize = 24;
/// On a curved skin each slide ends a little above it, and is followed by a drop.
const MOST_SLIDES: usize = 2;
/// A slow hand stands still between two steps of its encoder: for 28 ms at 2 mm/s on an Omni.
const TICKS_TO_STICK: u8 = 30;
/// A skin whose form changes carries a proxy that it has passed by no more than this, m.
const MOST_DEFORMATION: f64 = 0.01;

pub(crate) struct Proxy {
    pub position: Vector,
    pub presses: ArrayVec<Press, { planes::MOST + 1 }>,
    radius: f64,
    is_sliding: bool,
    /// For how many more ticks without a slip it still has sliding friction.
    loose_for: u8,
    near: Vec<Near>,
    rests: ArrayVec<Rest, { planes::MOST }>,
    /// Where skins see it that have not seen it get to `position`, in their own coordinates.
    laggards: ArrayVec<(Id, Vector), { planes::MOST }>,
}

/// A skin that it could reach in this tick.
struct Near {
    skin: usize,
    pose: Pose,
    surface: Surface,
    /// The last place that is surely on the right side of this skin.
    start: Vector,
    is_moving: bool,
    /// Whether it has pinched the proxy against another, and lets it through.
    yields: bool,
}

/// A piece that it touches.
#[derive(Clone, Copy)]
struct Rest {
    id: Id,
    piece: u32,
    near: usize,
    point: Vector,
    normal: Vector,
}

impl Default for Proxy {
    fn default() -> Self {
        Self {
            position: Vector::zeros(),
            presses: ArrayVec::new(),
            radius: POINT,
            is_sliding: false,
            loose_for: 0,
            near: Vec::with_capacity(MOST_OBJECTS),
            rests: ArrayVec::new(),
            laggards: ArrayVec::new(),
        }
    }
}

impl Proxy {
    /// Puts it somewhere without crossing the space between.
    pub fn relocate(&mut self, position: Vector) {
        self.position = position;
        self.presses.clear();
        self.rests.clear();
        self.laggards.clear();
    }

    /// Keeps it on its side of a skin that has a new form, or a new place in its object.
    pub fn follow_change(&mut self, old: &Skin, new: &Skin, object: &Pose) {
        let seen = self.laggard(old.id);
        let seen = seen.unwrap_or_else(|| to_local(&(object * old.offset), self.position));
        let within = self.radius + MOST_DEFORMATION;
        let shift = (to_world(&new.offset, seen) - to_world(&old.offset, seen)).norm();
        if old.form.distance_to_bounds(seen) > within || shift > MOST_DEFORMATION {
            return;
        }
        let carried = match new.form == old.form {
            true => seen,
            false => new.form.carry(&old.form, seen, self.radius, within),
        };
        self.laggards.retain(|it| it.0 != new.id);
        // With no room left, that skin sees it where the others do.
        let _ = self.laggards.try_push((new.id, carried));
    }

    fn laggard(&self, id: Id) -> Option<Vector> {
        self.laggards.iter().find(|it| it.0 == id).map(|it| it.1)
    }

    /// Moves it as near to `goal` as the skins allow, and finds what it presses on.
    pub fn advance(&mut self, scene: &Scene, motions: &[Motion], hand: usize, goal: Vector) {
        self.radius = scene.hands[hand].proxy_radius.max(POINT);
        self.gather(scene, motions, hand, goal);
        let (mut slides, mut has_slipped) = (0, false);
        for _ in 0..MOST_ROUNDS {
            self.renew_rests(scene);
            let (aim, slips) = self.aim(goal, self.loose_for > 0 || has_slipped);
            has_slipped |= slips;
            let is_there = |at: &Vector| (aim - at).norm_squared() < 1e-18;
            if is_there(&self.position) && self.near.iter().all(|it| is_there(&it.start)) {
                break;
            }
            if self.sweep(scene, aim) {
                continue;
            }
            slides += 1;
            if self.rests.is_empty() || slides == MOST_SLIDES {
                break;
            }
        }
        self.is_sliding = has_slipped;
        self.loose_for = match has_slipped {
            true => TICKS_TO_STICK,
            false if self.rests.is_empty() => 0,
            false => self.loose_for.saturating_sub(1),
        };
        self.laggards.clear();
        for near in self.near.iter().filter(|it| it.start != self.position) {
            let _ = self
                .laggards
                .try_push((scene.skins[near.skin].id, to_local(&near.pose, near.start)));
        }
        self.find_presses(scene, goal);
    }

    fn gather(&mut self, scene: &Scene, motions: &[Motion], hand: usize, goal: Vector) {
        self.near.clear();
        // It only ever gets nearer to the goal.
        let reach = (self.position - goal).norm() + self.radius + 4.0 * SLOP;
        for (place, skin) in scene.skins.iter().enumerate() {
            let Some(surface) = skin.surfaces[hand] else {
                continue;
            };
            let motion = &motions[skin.object];
            let reach = reach + surface.snap_distance;
            let apart = (motion.pose.translation.vector - goal).norm();
            if apart > scene.objects[skin.object].radius + reach + MOST_DEFORMATION {
                continue;
            }
            let pose = motion.pose * skin.offset;
            let is_moving = motion.before != motion.pose;
            let start = match self.laggard(skin.id) {
                Some(seen) => to_world(&pose, seen),
                None if is_moving => {
                    to_world(&motion.pose, to_local(&motion.before, self.position))
                }
                None => self.position,
            };
            if skin.form.distance_to_bounds(to_local(&pose, goal))
                <= reach + (start - self.position).norm()
            {
                self.near.push(Near {
                    skin: place,
                    pose,
                    surface,
                    start,
                    is_moving,
                    yields: false,
                });
            }
        }
        self.rests.retain(|rest| {
            let found = self
                .near
                .iter()
                .position(|it| scene.skins[it.skin].id == rest.id);
            found.inspect(|&near| rest.near = near).is_some()
        });
    }

    /// Keeps the pieces that it still touches, and finds their planes afresh.
    fn renew_rests(&mut self, scene: &Scene) {
        self.rests.retain(|rest| {
            let near = &self.near[rest.near];
            let found = (scene.skins[near.skin].form)
                .nearest_on(rest.piece, to_local(&near.pose, near.start));
            let Some(found) = found.filter(|it| it.distance <= self.radius + TOUCHING) else {
                return false;
            };
            rest.point = to_world(&near.pose, found.point);
            rest.normal = near.pose.rotation * found.normal;
            true
        });
    }

    fn project(&self, point: Vector) -> Option<Projection> {
        let plane = |it: &Rest| Plane {
            normal: it.normal,
            height: it.normal.dot(&it.point) + self.radius,
        };
        let planes: ArrayVec<Plane, { planes::MOST }> = self.rests.iter().map(plane).collect();
        project(point, &planes)
    }

    /// Where its rests and their friction let it go, and whether it slips to get there.
    fn aim(&mut self, goal: Vector, is_sliding: bool) -> (Vector, bool) {
        let free = loop {
            match self.project(goal) {
                Some(found) => break found,
                None => self.escape_pinch(),
            }
        };
        let grip = |place: usize| {
            let friction = self.near[self.rests[place].near].surface.friction;
            friction.map(|it| it * free.pushes[place])
        };
        let places = 0..self.rests.len();
        let [sticking, sliding] =
            [0, 1].map(|kind| places.clone().map(|it| grip(it)[kind]).sum::<f64>());
        let firmest = places.max_by(|&a, &b| grip(a)[0].total_cmp(&grip(b)[0]));
        let Some(firmest) = firmest.filter(|_| sticking + sliding > 0.0) else {
            return (free.point, !self.rests.is_empty());
        };
        let stuck = self.near[self.rests[firmest].near].start;
        let stuck = self.project(stuck).map_or(stuck, |it| it.point);
        let slip = free.point - stuck;
        let held = if is_sliding {
            sliding
        } else {
            sticking.max(sliding)
        };
        if slip.norm() <= held + 1e-12 {
            return (stuck, false);
        }
        (free.point - slip.cap_magnitude(sliding), true)
    }

    /// Lets it through one of the skins that leave it no room: one that moves, if any does.
    fn escape_pinch(&mut self) {
        let culprit = self
            .rests
            .iter()
            .max_by_key(|it| self.near[it.near].is_moving);
        let Some(&Rest { near, .. }) = culprit else {
            return;
        };
        if self.near[near].is_moving {
            self.near[near].yields = true;
            self.rests.retain(|it| it.near != near);
        } else {
            // A ball in a gap narrower than itself. The sweep still keeps it from going further in.
            self.rests.remove(0);
        }
    }

    /// Moves towards `aim`, and says whether something was in the way.
    fn sweep(&mut self, scene: &Scene, aim: Vector) -> bool {
        let (mut share, mut met) = (1.0, None);
        for (place, near) in self.near.iter().enumerate().filter(|(_, it)| !it.yields) {
            let skin = &scene.skins[near.skin];
            let path = Path {
                start: to_local(&near.pose, near.start),
                travel: near.pose.inverse_transform_vector(&(aim - near.start)),
                radius: self.radius,
            };
            if let Some((piece, sooner)) = skin.form.sweep(&path, skin.faces, share) {
                (share, met) = (sooner, Some((place, skin.id, piece)));
            }
        }
        let advance = |at: &mut Vector| {
            *at = if met.is_some() {
                at.lerp(&aim, share)
            } else {
                aim
            }
        };
        advance(&mut self.position);
        self.near.iter_mut().for_each(|it| advance(&mut it.start));
        let Some((near, id, piece)) = met else {
            return false;
        };
        self.rests.retain(|it| (it.id, it.piece) != (id, piece));
        if self.rests.is_full() {
            self.rests.remove(0);
        }
        self.rests.push(Rest {
            id,
            piece,
            near,
            point: self.position,
            normal: Vector::zeros(),
        });
        true
    }
}
