//! Forces that come from no contact.

use fieldroute_devices::Wrench;
use nalgebra::{Matrix3, Matrix4, Point3};

use crate::capacity::{Bound, Gains};
use crate::formula::Formula;
use crate::math::{Turn, Vector, find_from, to_local, to_world, turn_between};
use crate::motion::Lag;
use crate::report::EffectReport;
use crate::scene::{Effect, Law, MOST_HANDS, MOST_OBJECTS, Tether};
use crate::tracker::Handle;

/// A formula's slope is measured across this much position or velocity, m or m/s.
const NUDGE: f64 = 1e-7;

pub(crate) struct Effects {
    /// One for each of the scene's effects.
    states: Vec<State>,
    spare: Vec<State>,
    terms: Vec<Term>,
    /// Those that have acted in this tick.
    pub acting: Vec<EffectReport>,
}

#[derive(Clone, Copy, Default)]
struct State {
    /// The hands that its tether holds, a bit each.
    holds: u32,
    /// How far a spring's anchor is behind the scene's.
    lag: Lag,
}

/// What one effect asks for, in parts that can be weakened apart.
#[derive(Default)]
struct Term {
    id: u64,
    steady: Wrench,
    linear: Sprung,
    angular: Sprung,
}

#[derive(Default)]
struct Sprung {
    gains: Gains,
    /// The force of the spring.
    elastic: Vector,
    /// The velocity that the damper works against.
    rate: Vector,
}

/// All effects on one hand.
#[derive(Default)]
pub(crate) struct Total {
    pub wrench: Wrench,
    pub gains: Gains,
    /// Whether they were more than the device holds.
    pub is_softened: bool,
}

impl Default for Effects {
    fn default() -> Self {
        Self {
            states: Vec::with_capacity(MOST_OBJECTS),
            spare: Vec::with_capacity(MOST_OBJECTS),
            terms: Vec::with_capacity(MOST_OBJECTS),
            acting: Vec::with_capacity(MOST_OBJECTS * MOST_HANDS),
        }
    }
}

impl Effects {
    /// Carries their states over to a new scene. Anchors get to their new places within `span`, or
    /// at once if there is none.
    pub fn adopt(&mut self, old: &[Effect], new: &[Effect], span: Option<f64>) {
        self.spare.clear();
        for (place, effect) in new.iter().enumerate() {
            let found = find_from(old, place, |it| it.id == effect.id);
            let mut state = found.map_or_else(State::default, |it| self.states[it]);
            state.lag = match (found.map(|it| &old[it].law), &effect.law, span) {
                (Some(Law::Spring { anchor: was, .. }), Law::Spring { anchor, .. }, Some(span)) => {
                    Lag::new(state.lag.offset + was - anchor, span)
                }
                _ => Default::default(),
            };
            self.spare.push(state);
        }
        std::mem::swap(&mut self.states, &mut self.spare);
    }

    pub fn begin_tick(&mut self) {
        self.acting.clear();
        self.states.iter_mut().for_each(|it| it.lag.shrink());
    }

    pub fn act(&mut self, effects: &[Effect], hand: usize, handle: &Handle, time: f64) -> Total {
        self.terms.clear();
        for (effect, state) in effects.iter().zip(&mut self.states) {
            let bit = 1 << hand;
            let term =
                (effect.hands & bit != 0).then(|| term(&effect.law, state, bit, handle, time));
            state.holds &= !bit;
            if let Some(term) = term.flatten() {
                state.holds |= bit;
                self.terms.push(Term {
                    id: effect.id,
                    ..term
                });
            }
        }
        let mut total = Total::default();
        if self.terms.is_empty() {
            return total;
        }
        let linear = Weakening::of(self.terms.iter().map(|it| &it.linear), Some(handle.bound));
        let angular = Weakening::of(
            self.terms.iter().map(|it| &it.angular),
            handle.capacity.angular(),
        );
        total.is_softened = linear.is_softened() || angular.is_softened();
        for term in &self.terms {
            let (force, gains) = linear.apply(&term.linear);
            let wrench = Wrench {
                force: term.steady.force + force,
                torque: term.steady.torque + angular.apply(&term.angular).0,
            };
            total.wrench.force += wrench.force;
            total.wrench.torque += wrench.torque;
            total.gains.stiffness += gains.stiffness;
            total.gains.damping += gains.damping;
            self.acting.push(EffectReport {
                id: term.id,
                hand,
                wrench,
            });
        }
        total
    }
}

/// The factors that bring some springs and dampers together within a device's bound.
struct Weakening {
    factors: Gains,
    bound: Option<Bound>,
}

impl Weakening {
    fn of<'a>(parts: impl Iterator<Item = &'a Sprung> + Clone, bound: Option<Bound>) -> Self {
        let factor = |gain: fn(&Gains) -> f64| {
            let sum: f64 = parts.clone().map(|it| gain(&it.gains)).sum();
            let most = bound.map_or(f64::INFINITY, |it| gain(&it.most));
            // A slope that was measured is not exact.
            if sum > most * (1.0 + 1e-6) {
                most / sum
            } else {
                1.0
            }
        };
        Self {
            factors: Gains {
                stiffness: factor(|it| it.stiffness),
                damping: factor(|it| it.damping),
            },
            bound,
        }
    }

    fn is_softened(&self) -> bool {
        self.factors.stiffness.min(self.factors.damping) < 1.0
    }

    fn apply(&self, part: &Sprung) -> (Vector, Gains) {
        let mut gains = Gains {
            stiffness: part.gains.stiffness * self.factors.stiffness,
            damping: part.gains.damping * self.factors.damping,
        };
        if let Some(bound) = self.bound {
            gains = bound.hold(gains.stiffness, gains.damping);
        }
        (
            part.elastic * self.factors.stiffness - part.rate * gains.damping,
            gains,
        )
    }
}

/// `None` while it does not act.
fn term(law: &Law, state: &State, bit: u32, handle: &Handle, time: f64) -> Option<Term> {
    let position = handle.pose.translation.vector;
    let reach = |it: &Tether| {
        if state.holds & bit != 0 {
            it.escape
        } else {
            it.start.min(it.escape)
        }
    };
    let sprung = |stiffness: f64, damping: f64, stretch: Vector, rate: Vector| Sprung {
        gains: Gains { stiffness, damping },
        elastic: stretch * stiffness,
        rate,
    };
    let mut term = Term::default();
    match *law {
        Law::Constant { force, torque } => term.steady = Wrench { force, torque },
        Law::Spring { anchor, tether } => {
            let stretch = Some(anchor + state.lag.offset - position)
                .filter(|it| it.norm() <= reach(&tether))?;
            term.linear = sprung(tether.stiffness, tether.damping, stretch, handle.velocity);
        }
        Law::Magnet {
            ref form,
            pose,
            tether,
        } => {
            let local = to_local(&pose, position);
            // A hand exactly on the surface has no nearest point, and is held nonetheless.
            let found = [local, local.add_scalar(NUDGE * 1e-3)].into_iter();
            let near = found
                .filter_map(|it| form.nearest(it, reach(&tether)))
                .next()?;
            let normal = pose.rotation * near.normal;
            let stretch = to_world(&pose, near.point) - position;
            term.linear = sprung(
                tether.stiffness,
                tether.damping,
                stretch,
                normal * normal.dot(&handle.velocity),
            );
        }
        Law::Turning {
            axis,
            stiffness,
            damping,
        } => {
            let own = handle.pose.rotation * Vector::z();
            let half_turn = || {
                Turn::from_scaled_axis(handle.pose.rotation * Vector::x() * std::f64::consts::PI)
            };
            let turn = Turn::rotation_between(&own, &axis).unwrap_or_else(half_turn);
            let swing = handle.spin - own * own.dot(&handle.spin);
            term.angular = sprung(
                stiffness,
                damping,
                turn_between(&Turn::identity(), &turn),
                swing,
            );
        }
        Law::Viscous { damping } => {
            term.linear = sprung(0.0, damping, Vector::zeros(), handle.velocity)
        }
        Law::Formulas {
            ref parts,
            ref to_local,
            axes,
        } => {
            let law = Written {
                parts,
                to_local,
                axes,
                time,
            };
            term = law.term(position, handle.velocity, handle.bound);
        }
    }
    Some(term)
}

struct Written<'a> {
    parts: &'a [Option<Formula>; 3],
    to_local: &'a Matrix4<f64>,
    axes: Matrix3<f64>,
    time: f64,
}

impl Written<'_> {
    fn force(&self, position: Vector, velocity: Vector) -> Vector {
        let at = self.to_local.transform_point(&Point3::from(position));
        let pace = self.to_local.transform_vector(&velocity);
        let variables = [at.x, at.y, at.z, pace.x, pace.y, pace.z, self.time];
        let part = |it: &Option<Formula>| it.as_ref().map_or(0.0, |it| it.evaluate(&variables));
        self.axes * Vector::from(self.parts.each_ref().map(part))
    }

    /// A formula has no stated gains, so they are measured where the hand is. It gets no damping
    /// that its author did not write, and where it is too steep the whole force is weakened.
    fn term(&self, position: Vector, velocity: Vector, bound: Bound) -> Term {
        let force = self.force(position, velocity);
        let slope = |first: usize, nudged: &dyn Fn(Vector) -> Vector| {
            let is_used = (first..first + 3)
                .any(|place| self.parts.iter().flatten().any(|it| it.uses(place)));
            if !is_used {
                return 0.0;
            }
            // The gentler side, so that a step exactly here is not taken for a slope.
            let along = |axis: usize| {
                let change = |step: f64| (nudged(Vector::ith(axis, step)) - force) / step;
                let (ahead, behind) = (change(NUDGE), change(-NUDGE));
                if ahead.norm() <= behind.norm() || behind.sum().is_nan() {
                    ahead
                } else {
                    behind
                }
            };
            let slopes = Matrix3::from_columns(&[0, 1, 2].map(along));
            let parts = slopes
                .sum()
                .is_finite()
                .then(|| slopes.try_svd(false, false, 1e-9, 100));
            parts.flatten().map_or(0.0, |it| it.singular_values.max())
        };
        let stiffness = slope(0, &|step| self.force(position + step, velocity));
        let damping = slope(3, &|step| self.force(position, velocity + step));
        let mut term = Term::default();
        term.linear.gains = Gains { stiffness, damping };
        let kept = if damping > bound.most.damping * (1.0 + 1e-6) {
            bound.most.damping / damping
        } else {
            1.0
        };
        let still = if kept < 1.0 {
            self.force(position, Vector::zeros())
        } else {
            force
        };
        term.linear.elastic = still + (force - still) * kept;
        term
    }
}
