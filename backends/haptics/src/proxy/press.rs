//! The springs between a hand and the skins that hold its proxy.

use arrayvec::ArrayVec;

use super::Proxy;
use crate::capacity::Gains;
use crate::math::{Vector, to_local, to_world};
use crate::scene::{Scene, Surface};

/// One skin's part in holding a proxy.
#[derive(Clone)]
pub(crate) struct Press {
    /// Its place in the scene.
    pub skin: usize,
    pub surface: Surface,
    pub point: Vector,
    pub normal: Vector,
    /// Its part of the way from the hand to the proxy, m.
    pub stretch: Vector,
    /// Its part of the damping.
    pub share: f64,
    /// Unit vectors at right angles, along which the proxy does not follow the hand.
    pub held_axes: ArrayVec<Vector, 3>,
    /// On the hand, N, once the tick is solved.
    pub force: Vector,
}

impl Press {
    /// The force on a hand that moves at `velocity` against the skin.
    pub fn force_at(&self, gains: Gains, velocity: Vector) -> Vector {
        let damped: Vector = self.held_axes.iter().map(|it| it * it.dot(&velocity)).sum();
        let force = self.stretch * gains.stiffness - damped * (gains.damping * self.share);
        // A damper must not hold on to a hand that is leaving.
        if force.dot(&self.stretch) > 0.0 {
            force
        } else {
            Vector::zeros()
        }
    }
}

impl Proxy {
    pub(super) fn find_presses(&mut self, scene: &Scene, goal: Vector) {
        self.presses.clear();
        if self
            .rests
            .last()
            .is_some_and(|it| it.normal == Vector::zeros())
        {
            self.renew_rests(scene);
        }
        let free = self.project(goal).filter(|it| it.point != goal);
        let Some(free) = free else {
            return self.find_attraction(scene, goal);
        };
        let total: f64 = free.pushes.iter().sum();
        let pressed = || {
            self.rests
                .iter()
                .zip(free.pushes)
                .filter(|(_, push)| *push > 0.0)
        };
        let mut held_axes = ArrayVec::from([Vector::x(), Vector::y(), Vector::z()]);
        let has_friction = pressed().any(|(it, _)| self.near[it.near].surface.friction != [0.0; 2]);
        if self.is_sliding || !has_friction {
            held_axes.clear();
            for (rest, _) in pressed() {
                let known: Vector = held_axes.iter().map(|it| it * it.dot(&rest.normal)).sum();
                held_axes.extend((rest.normal - known).try_normalize(1e-3));
            }
        }
        for (rest, push) in pressed() {
            let (near, share) = (&self.near[rest.near], push / total);
            self.presses.push(Press {
                skin: near.skin,
                surface: near.surface,
                point: rest.point,
                normal: rest.normal,
                stretch: rest.normal * push + (self.position - free.point) * share,
                share,
                held_axes: held_axes.clone(),
                force: Vector::zeros(),
            });
        }
    }

    /// The nearest magnetic skin pulls as a spring up to half its reach, and then fades, so that
    /// its force never jumps.
    fn find_attraction(&mut self, scene: &Scene, goal: Vector) {
        let magnets = self.near.iter().filter(|it| it.surface.snap_distance > 0.0);
        let found = magnets.filter_map(|near| {
            let within = near.surface.snap_distance + self.radius;
            Some((
                near,
                scene.skins[near.skin]
                    .form
                    .nearest(to_local(&near.pose, goal), within)?,
            ))
        });
        let Some((near, found)) = found.min_by(|a, b| a.1.distance.total_cmp(&b.1.distance)) else {
            return;
        };
        let gap = (found.distance - self.radius).max(0.0);
        let normal = near.pose.rotation * found.normal;
        self.presses.push(Press {
            skin: near.skin,
            surface: near.surface,
            point: to_world(&near.pose, found.point),
            normal,
            stretch: -normal * gap.min(near.surface.snap_distance - gap),
            share: f64::from(gap < 0.5 * near.surface.snap_distance),
            held_axes: [normal].into_iter().collect(),
            force: Vector::zeros(),
        });
    }
}
