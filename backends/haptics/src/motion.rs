//! Where each object is in this tick. The loop moves a few itself, and the rest follow the world.

use fieldroute_devices::TICK;

use crate::math::{
    Pose, Six, Turn, Vector, angular, linear, six, to_local, to_world, turn_between,
};
use crate::scene::Object;

/// A move this much greater than the last few is no part of a smooth motion, m.
const JUMP: f64 = 0.0005;
/// A jump longer than this carries nothing along, m.
pub(crate) const TELEPORT: f64 = 0.01;

#[derive(Clone, Copy)]
pub(crate) struct Motion {
    pub pose: Pose,
    /// A tick ago.
    pub before: Pose,
    /// Of its centre, and its spin.
    pub velocity: Six,
    /// Its centre of mass, in its own coordinates.
    pub local_center: Vector,
    /// While the loop moves it.
    pub spell: Option<Spell>,
    /// The tools that it has appeared around, a bit for each hand. They pass through it until clear.
    pub ghost_to: u32,
    /// Whether it has come, changed form or jumped since the last tick.
    pub is_fresh: bool,
    /// Where it is on its way to, and the time left, s.
    glide: Option<(Pose, f64)>,
    /// How far the last scene moved it, m.
    last_travel: f64,
    /// Whether it was falling freely, as the last two scenes had it.
    is_falling: bool,
    /// Since the last scene, s.
    age: f64,
}

/// One stretch of time for which the loop moves a body.
#[derive(Clone, Copy)]
pub(crate) struct Spell {
    pub since: u64,
    /// The last tick in which a chain of contacts or joints led to it from a hand.
    pub last_reached: u64,
    /// All that hands have given it.
    pub impulse: Six,
}

impl Motion {
    pub fn new(object: &Object) -> Self {
        Self {
            pose: object.pose,
            before: object.pose,
            velocity: Six::zeros(),
            local_center: object.dynamics.map_or(Vector::zeros(), |it| it.center),
            spell: None,
            ghost_to: 0,
            is_fresh: true,
            glide: None,
            last_travel: f64::INFINITY,
            is_falling: false,
            age: 0.0,
        }
    }

    pub fn center(&self) -> Vector {
        to_world(&self.pose, self.local_center)
    }

    pub fn velocity_at(&self, point: Vector) -> Vector {
        if self.velocity == Six::zeros() {
            return Vector::zeros();
        }
        linear(&self.velocity) + angular(&self.velocity).cross(&(point - self.center()))
    }

    /// Takes in what a new scene says of its mass, and any impulses that the scene has given it.
    pub fn take_blows(&mut self, old: &Object, new: &Object) {
        self.local_center = new.dynamics.map_or(Vector::zeros(), |it| it.center);
        if let (Some(was), Some(now), Some(_)) = (&old.dynamics, &new.dynamics, &self.spell) {
            self.velocity += six(now.struck[0] - was.struck[0], now.struck[1] - was.struck[1]);
        }
    }

    /// Takes in what a new scene says of it, and says whether it has jumped. `span` is the time in
    /// which to catch up, and `hand` a point near which the size of a turn matters.
    pub fn follow(&mut self, old: &Object, new: &Object, span: f64, hand: Vector) -> bool {
        let lever = to_local(&self.pose, hand).cap_magnitude(new.radius);
        let travel = |from: &Pose| {
            let shift = (new.pose.translation.vector - from.translation.vector).norm();
            shift.max((to_world(&new.pose, lever) - to_world(from, lever)).norm())
        };
        let moved = travel(&old.pose);
        let was_smooth = moved <= 3.0 * std::mem::replace(&mut self.last_travel, moved) + JUMP;
        let age = std::mem::take(&mut self.age);
        let (is_placed, distance) = match (old.dynamics, new.dynamics) {
            (Some(was), Some(now)) => {
                let gain = now.velocity[0] - was.velocity[0];
                self.is_falling =
                    (gain - now.gravity * age).norm() < 0.5 * now.gravity.norm() * age;
                (now.placings != was.placings, travel(&self.pose))
            }
            _ => (!was_smooth, moved),
        };
        if !new.dynamics.is_some_and(|it| it.is_surrounded) {
            self.spell = None;
        }
        if is_placed {
            self.place(new, distance);
        }
        self.set_out(new, span);
        is_placed && distance > JUMP
    }

    fn place(&mut self, object: &Object, distance: f64) {
        self.pose = object.pose;
        self.velocity = object
            .dynamics
            .map_or(Six::zeros(), |it| six(it.velocity[0], it.velocity[1]));
        self.is_fresh |= distance > JUMP;
        if distance > TELEPORT {
            self.before = self.pose;
        }
    }

    /// Puts a tool at its device, at rest.
    pub fn relocate(&mut self, pose: Pose) {
        (self.pose, self.before, self.velocity) = (pose, pose, Six::zeros());
        self.is_fresh = true;
    }

    /// Heads for where the object will be after `span`, unless the loop moves it.
    pub fn set_out(&mut self, object: &Object, span: f64) {
        if self.spell.is_some() {
            self.glide = None;
            return;
        }
        let mut target = object.pose;
        if let Some(dynamics) = object
            .dynamics
            .filter(|it| it.velocity != [Vector::zeros(); 2])
        {
            target = self.stepped(
                &target,
                &six(dynamics.velocity[0], dynamics.velocity[1]),
                span,
            );
        }
        self.glide = (target != self.pose).then_some((target, span));
        self.velocity = six(
            to_world(&target, self.local_center) - self.center(),
            turn_between(&self.pose.rotation, &target.rotation),
        ) / span;
    }

    /// Starts a spell, at the velocity that the world has for it by now. A tool keeps its own.
    pub fn take_up(&mut self, object: &Object, tick: u64, is_tool: bool) {
        self.glide = None;
        self.spell = Some(Spell {
            since: tick - 1,
            last_reached: tick,
            impulse: Six::zeros(),
        });
        if let Some(dynamics) = object.dynamics.filter(|_| !is_tool) {
            let fall = dynamics.gravity * self.age.min(0.05) * f64::from(self.is_falling);
            self.velocity = six(dynamics.velocity[0] + fall, dynamics.velocity[1]);
        }
    }

    /// Moves on by a tick.
    pub fn advance(&mut self) {
        self.before = self.pose;
        self.age += TICK;
        self.is_fresh = false;
        match &mut self.glide {
            Some((target, left)) if *left < TICK * (1.0 + 1e-6) => {
                self.pose = *target;
                (self.glide, self.velocity) = (None, Six::zeros());
                return;
            }
            Some((_, left)) => *left -= TICK,
            None if self.spell.is_none() => return,
            None => {}
        }
        self.pose = self.stepped(&self.pose, &self.velocity, TICK);
    }

    fn stepped(&self, pose: &Pose, velocity: &Six, seconds: f64) -> Pose {
        let center = to_world(pose, self.local_center) + linear(velocity) * seconds;
        let mut turn = Turn::from_scaled_axis(angular(velocity) * seconds) * pose.rotation;
        turn.renormalize_fast();
        Pose::from_parts((center - turn * self.local_center).into(), turn)
    }
}

/// Spreads a step that a scene brings over the ticks until the next.
#[derive(Clone, Copy, Default)]
pub(crate) struct Lag {
    /// What is left of the step, reversed.
    pub offset: Vector,
    /// s.
    left: f64,
}

impl Lag {
    pub fn new(offset: Vector, span: f64) -> Self {
        Self { offset, left: span }
    }

    /// Takes a tick's share off it.
    pub fn shrink(&mut self) {
        self.offset *= (1.0 - TICK / self.left).max(0.0);
        self.left = (self.left - TICK).max(0.0);
    }
}
