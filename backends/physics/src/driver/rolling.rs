//! Rolling friction, as a torque between each pair of bodies that bear on each other.

use std::collections::BTreeMap;

use nalgebra::Vector3;

use super::Driver;
use crate::body::BodyId;
use crate::solver::Solver;

/// The share of a step's slip that the steady torque takes up.
const HOLDING_GAIN: f32 = 0.3;

/// The torque on the second of each pair that keeps it from creeping down a slope.
pub(super) type Holds = BTreeMap<[BodyId; 2], Vector3<f32>>;

impl<S: Solver> Driver<S> {
    /// Adds the torques for the coming step, from the forces of the last.
    pub(super) fn resist_rolling(&mut self, seconds: f32) {
        let holds = std::mem::take(&mut self.rolling_holds);
        if !std::mem::replace(&mut self.had_rolling_friction, self.has_rolling_friction) {
            return;
        }
        let mut forces = BTreeMap::<[BodyId; 2], f32>::new();
        for contact in self.list_contacts().iter().filter(|it| it.impulse > 0.0) {
            *forces.entry(contact.bodies).or_default() += contact.impulse / self.pace.step_seconds;
        }
        let mut neighbours = BTreeMap::<BodyId, f32>::new();
        for &body in forces.keys().flatten() {
            *neighbours.entry(body).or_default() += 1.0;
        }
        for (pair, force) in forces {
            let [Ok(first), Ok(second)] = pair.map(|it| self.bodies.get(it)) else {
                continue;
            };
            let most = force
                * first
                    .form
                    .rolling_friction
                    .max(second.form.rolling_friction);
            let hold = holds.get(&pair).copied().unwrap_or_default();
            if most == 0.0 || self.solver.is_asleep(second.handle) {
                self.rolling_holds.insert(pair, hold);
                continue;
            }
            let slip = self.solver.state(first.handle).angular_velocity
                - self.solver.state(second.handle).angular_velocity;
            // Each of a body's neighbours may stop only its share of the spin, or they overshoot.
            let lightness = [(pair[0], first), (pair[1], second)].map(|(id, body)| {
                let inverse = body
                    .mass()
                    .and_then(|it| it.inertia.cast::<f64>().try_inverse());
                let axis = body.state.pose.rotation.inverse() * slip.normalize();
                inverse.map_or(0.0, |it| axis.dot(&(it.cast() * axis)) * neighbours[&id])
            });
            let stopping = slip / ((lightness[0] + lightness[1]) * seconds);
            let stopping = if stopping.norm().is_finite() {
                stopping
            } else {
                Vector3::zeros()
            };
            let torque = (hold + stopping).cap_magnitude(most);
            let hold = (hold + HOLDING_GAIN * stopping).cap_magnitude(most);
            self.rolling_holds.insert(pair, hold);
            self.add_load(pair[0], Vector3::zeros(), -torque);
            self.add_load(pair[1], Vector3::zeros(), torque);
        }
    }
}
