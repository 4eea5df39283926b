//! The rows of a joint: its locks, stops, motors, springs and friction.

use std::f64::consts::PI;

use fieldroute_devices::TICK;
use fieldroute_physics::{JointDef, Motion};

use super::axes::{AXES, Measure, measure, wrapped};
use super::rows::{Bounds, Row, Side, System};
use crate::math::Pose;

/// Each axis has a lock or a lower stop, an upper stop, a motor, a spring and friction.
const KINDS: usize = 5;
/// The share of a joint's error that is undone in a tick.
const CORRECTION: f64 = 0.2;
/// It is undone no faster than this, m/s and rad/s.
const FASTEST_CORRECTION: [f64; 2] = [0.1, 5.0];

/// What a joint keeps from tick to tick.
#[derive(Clone, Copy, Default)]
pub(super) struct JointState {
    impulses: [[f64; KINDS]; AXES],
    rows: [[Option<usize>; KINDS]; AXES],
    /// Each angle through all its turns, by which a spring is wound.
    windings: [Option<f64>; AXES],
}

impl JointState {
    /// `frames` are the joint's, in the world.
    pub fn add_rows(
        &mut self,
        def: &JointDef,
        frames: [Pose; 2],
        sides: [Side; 2],
        system: &mut System,
    ) {
        self.rows = Default::default();
        if !system.has_room_for(AXES * KINDS) {
            return;
        }
        let measures = measure(def, &frames);
        let origins = frames.map(|it| it.translation.vector);
        let points = if def.is_distance {
            origins
        } else {
            [origins[1]; 2]
        };
        let plain = |system: &System, place: usize, it: &Measure| match place < 3 {
            true => system.sliding(sides, points, it.direction),
            false => system.turning(sides, it.direction),
        };
        let held =
            || (measures.iter().enumerate()).filter_map(|(place, it)| Some((place, it.as_ref()?)));
        for (place, measure) in held().filter(|(_, it)| it.axis.motion != Motion::Locked) {
            let row = plain(system, place, measure);
            let rows = self.drives(place, measure, row, system.speed(&row));
            for (kind, row) in rows.into_iter().enumerate() {
                let impulse = self.impulses[place][kind];
                self.rows[place][kind] = row.map(|mut it| {
                    it.impulse = impulse;
                    system.add(it)
                });
            }
        }
        // The locks come last, so that a pass ends with them holding.
        let first = system.rows.len();
        for (place, measure) in held().filter(|(_, it)| it.axis.motion == Motion::Locked) {
            let mut row = plain(system, place, measure);
            row.target = correction(-measure.position, place);
            row.impulse = self.impulses[place][0];
            self.rows[place][0] = Some(system.add_independent(row, first));
        }
    }

    fn drives(
        &mut self,
        place: usize,
        measure: &Measure,
        row: Row,
        speed: f64,
    ) -> [Option<Row>; KINDS] {
        let Measure { axis, position, .. } = *measure;
        let is_angle = place >= 3;
        let bounded = |target: f64, least: f64, most: f64| {
            let mut row = row;
            (row.target, row.bounds) = (target, Bounds::Between(least, most));
            row
        };
        let stops = match axis.motion {
            Motion::Limited { min, max } if !is_angle || f64::from(max - min) < 2.0 * PI - 1e-5 => {
                Some([min, max].map(f64::from))
            }
            _ => None,
        };
        // An angle is measured from the middle of its range, so that no stop is a whole turn away.
        let middle = stops
            .filter(|_| is_angle)
            .map(|[min, max]| (min + max) / 2.0);
        let position = middle.map_or(position, |it| it + wrapped(position - it));
        let stop = |gap: f64, sign: f64| {
            let closing = -sign * speed;
            let target = match gap > 0.0 {
                _ if axis.bounce > 0.0 && closing > 0.1 && gap < closing * TICK => {
                    f64::from(axis.bounce) * closing
                }
                true => -gap / TICK,
                false => correction(-gap, place),
            };
            let endless = sign * f64::INFINITY;
            gap.is_finite()
                .then(|| bounded(sign * target, endless.min(0.0), endless.max(0.0)))
        };
        let motor = axis.motor.map(|motor| {
            let fastest = f64::from(motor.speed.abs());
            let target = motor.target.map_or(motor.speed.into(), |target| {
                let error = f64::from(target) - position;
                let error = if is_angle && stops.is_none() {
                    wrapped(error)
                } else {
                    error
                };
                (error * CORRECTION / TICK).max(-fastest).min(fastest)
            });
            let most = f64::from(motor.max_force) * TICK;
            bounded(target, -most, most)
        });
        let last = self.windings[place].filter(|_| is_angle);
        let winding = last.map_or(position, |it| it + wrapped(position - it));
        self.windings[place] = Some(winding);
        let spring = axis.spring.map(|spring| {
            let stiffness = f64::from(spring.stiffness);
            row.springy(
                stiffness * (f64::from(spring.rest) - winding),
                f64::from(spring.damping) + stiffness * TICK,
            )
        });
        let friction = f64::from(axis.friction) * TICK;
        [
            stops.and_then(|[min, _]| stop(position - min, 1.0)),
            stops.and_then(|[_, max]| stop(max - position, -1.0)),
            motor,
            spring,
            (friction > 0.0).then(|| bounded(0.0, -friction, friction)),
        ]
    }

    pub fn read_impulses(&mut self, system: &System) {
        self.impulses = self
            .rows
            .map(|rows| rows.map(|row| row.map_or(0.0, |it| system.rows[it].impulse)));
    }

    /// The places of its rows in this tick.
    pub fn rows(&self) -> impl Iterator<Item = usize> {
        self.rows.as_flattened().iter().flatten().copied()
    }
}

/// The speed at which an error is undone.
fn correction(error: f64, place: usize) -> f64 {
    let fastest = FASTEST_CORRECTION[usize::from(place >= 3)];
    (error * CORRECTION / TICK).max(-fastest).min(fastest)
}
