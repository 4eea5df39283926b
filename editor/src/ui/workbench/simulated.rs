//! Edits to what physics moves, made at a time when it has moved it.

use fieldroute_core::{Endpoint, Name, Rotation, Value};
use fieldroute_nodes::library::RigidBody;
use fieldroute_nodes::roles;
use nalgebra::Vector3;

use super::keeping::Departure;
use super::notices::Tone;
use super::state::Workbench;
use crate::ui::editing::SAME_TICK;

/// A body's fields that say where it stands, and then the others that an engine writes.
const POSE: [&str; 2] = ["position", "orientation"];
const MOTION: [&str; 2] = ["linearVelocity", "angularVelocity"];

impl Departure {
    /// The start, changed as `shown` is in becoming `wanted`.
    fn start_for(&self, wanted: Value) -> Value {
        match (&self.start, &self.shown, &wanted) {
            (Value::SFVec3f(start), Value::SFVec3f(shown), Value::SFVec3f(wanted)) => {
                // The gizmo keeps six digits, and what it rounds away is no change.
                let size = f64::from(shown.amax().max(wanted.amax()).max(0.01));
                let steps = 10_f64.powi(5 - size.log10().floor() as i32);
                let moved = |axis: usize, _| {
                    let change = f64::from(wanted[axis]) - f64::from(shown[axis]);
                    (f64::from(start[axis]) + (change * steps).round() / steps) as f32
                };
                Vector3::from_fn(moved).into()
            }
            (Value::SFRotation(start), Value::SFRotation(shown), Value::SFRotation(wanted)) => {
                let turn = wanted.quaternion() * shown.quaternion().inverse();
                Rotation::from(turn * start.quaternion()).into()
            }
            _ => wanted,
        }
    }
}

impl Workbench {
    fn is_simulated(&self, field: &Endpoint) -> bool {
        let here = self.here();
        [POSE, MOTION].as_flattened().contains(&&*field.field)
            && here.plays(&field.node, roles::BODY)
            && !(here.scope.routes.iter()).any(|it| it.to == *field && !it.muted)
    }

    /// Notes that the user changes `field`, which shows as `shown`. Gives the value that the change is one of:
    /// for a simulated field, what showed as the gesture began.
    pub fn begin_change(&mut self, field: &Endpoint, shown: Value) -> Value {
        if let Some(departure) = self.departures.get(field) {
            return departure.shown.clone();
        }
        let starts_over = self.live.playhead() > 0.0 && !self.live.frame().is_edited_in_mid_run;
        let start = (self.here().value(field)).filter(|_| starts_over && self.is_simulated(field));
        if let Some(start) = start {
            let shown = shown.clone();
            self.departures
                .insert(field.clone(), Departure { shown, start });
        }
        shown
    }

    /// What to author, so that a change to a simulated field is made to its start. `None` if that is authored
    /// already, so that the run can catch up with a drag that rests.
    pub(super) fn at_start(&mut self, field: &Endpoint, wanted: Value) -> Option<Value> {
        let Some(departure) = self.departures.get(field).filter(|it| it.shown != it.start) else {
            return Some(wanted);
        };
        let text = format!("{field} is simulated here, so the same change is made to its start.");
        self.notices.add(Tone::Done, text);
        Some(departure.start_for(wanted)).filter(|it| self.here().value(field).as_ref() != Some(it))
    }

    /// Whether `body` has keys on its pose, and physics has taken it from them before the playhead.
    pub fn is_handed_over(&mut self, body: &Name) -> bool {
        let switch = Endpoint::new(body.clone(), RigidBody::followsKeys.name());
        let is_keyed = self.here().field(&switch).is_some()
            && (POSE.iter()).any(|it| self.track_of(&Endpoint::new(body.clone(), *it)).is_some());
        if !is_keyed || self.live.playhead() == 0.0 {
            return false;
        }
        let now = self.tick();
        match self.track_of(&switch) {
            // At the very tick of the hand-over it is still where its keys say.
            Some(track) => [now - SAME_TICK, now + SAME_TICK]
                .into_iter()
                .all(|it| track.value_at(it) == [0.0]),
            None => self.shown_value(&switch) == Some(false.into()),
        }
    }

    /// Why keys at the playhead cannot pose some body among `values`, if they cannot.
    pub(super) fn hand_over_among(&mut self, values: &[(Endpoint, Value)]) -> Option<String> {
        let (field, _) = values
            .iter()
            .find(|(it, _)| POSE.contains(&&*it.field) && self.is_handed_over(&it.node))?;
        Some(format!(
            "physics moves {} here, and its keys do not: go back to the hand-over, or key `followsKeys` on",
            field.node
        ))
    }
}
