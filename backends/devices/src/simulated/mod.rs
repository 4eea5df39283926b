//! A device and the hand on it, simulated. On each axis, with the hand's intended path at x_h:
//!
//! (m + m_h)·ẍ = F + push − b·ẋ − c·sign(ẋ) + k_h·(x_h − x) + b_h·(ẋ_h − ẋ)
//!
//! The loop sees x rounded down to the encoder's step. Its force F is clamped, delayed and held.

mod models;
mod setup;

use std::collections::VecDeque;

use nalgebra::Vector3;

use crate::{DeviceError, DeviceProfile, HapticDevice, Reading, TICK, Trace, Wrench};
pub(crate) use setup::Setup;

/// The plant's longest step, s.
const STEP: f64 = 10e-6;

pub(crate) struct Simulated {
    setup: Setup,
    /// Where the hand means to be.
    path: Trace,
    /// s.
    time: f64,
    /// m.
    position: Vector3<f64>,
    /// m/s.
    velocity: Vector3<f64>,
    /// What the motors give now, N.
    force: Vector3<f64>,
    /// The forces on their way to the motors, oldest first.
    delayed: VecDeque<Vector3<f64>>,
}

impl Simulated {
    pub fn open(setup: &Setup) -> Result<Self, DeviceError> {
        let path = match &setup.path {
            Some(file) => Trace::read(file)?,
            None => {
                let still = Reading {
                    position: setup.start.unwrap_or_default(),
                    ..Reading::default()
                };
                Trace::from_rows(vec![(0.0, still)])?
            }
        };
        let mut device = Self {
            setup: setup.clone(),
            path,
            time: 0.0,
            position: Vector3::zeros(),
            velocity: Vector3::zeros(),
            force: Vector3::zeros(),
            delayed: VecDeque::with_capacity(setup.delay + 1),
        };
        device.rewind();
        Ok(device)
    }

    fn advance(&mut self, time: f64) {
        let (start, span) = (self.time, time - self.time);
        let pieces = parts(span, TICK);
        for piece in 0..pieces {
            let at = |piece| start + span * (piece as f64 / pieces as f64);
            let before = (self.position, self.velocity);
            self.integrate(at(piece), at(piece + 1));
            // Once friction holds it and the hand has stopped, a long wait costs nothing.
            if before == (self.position, self.velocity) && at(piece) >= self.path.end() {
                break;
            }
        }
        self.time = time;
    }

    /// Semi-implicit Euler over a tick or less, in which the hand's path is a straight line.
    fn integrate(&mut self, from: f64, to: f64) {
        if to <= from {
            return;
        }
        let (mechanism, grip) = (self.setup.mechanism, self.setup.grip);
        let steps = parts(to - from, STEP);
        let step = (to - from) / steps as f64;
        let mobility = step / (mechanism.mass + grip.mass);
        let braking = mechanism.friction * mobility;
        let mut hand = self.path.at(from).position;
        let hand_velocity = (self.path.at(to).position - hand) / (to - from);
        let steady = self.force + self.setup.push + hand_velocity * grip.damping;
        for _ in 0..steps {
            let force = steady + (hand - self.position) * grip.stiffness
                - self.velocity * (mechanism.damping + grip.damping);
            // Friction takes speed away, and never gives any in the other direction.
            let free = self.velocity + force * mobility;
            self.velocity = free.map(|it| it - it.clamp(-braking, braking));
            self.position += self.velocity * step;
            hand += hand_velocity * step;
        }
    }
}

/// The fewest equal parts of `span` that are no longer than `longest`, give or take rounding.
fn parts(span: f64, longest: f64) -> u64 {
    ((span / longest - 1e-4).ceil() as u64).max(1)
}

impl HapticDevice for Simulated {
    fn profile(&self) -> DeviceProfile {
        let mechanism = self.setup.mechanism;
        DeviceProfile {
            senses_orientation: self.path.has_orientation(),
            lag: (0.5 + self.setup.delay as f64) * TICK,
            is_scripted: true,
            ..DeviceProfile::new(mechanism.title, mechanism.limits)
        }
    }

    fn read(&mut self, time: f64) -> Result<Option<Reading>, DeviceError> {
        if time > self.time && time.is_finite() {
            self.advance(time);
        }
        let resolution = self.setup.mechanism.resolution;
        Ok(Some(Reading {
            position: (self.position).map(|it| (it / resolution).floor() * resolution),
            ..self.path.at(self.time)
        }))
    }

    fn write(&mut self, wrench: &Wrench) -> Result<(), DeviceError> {
        let most = self.setup.mechanism.limits.force;
        (self.delayed).push_back(wrench.force.map(|it| it.clamp(-most, most)));
        self.force = self.delayed.pop_front().unwrap_or_default();
        Ok(())
    }

    fn rewind(&mut self) {
        self.time = 0.0;
        self.position = self.setup.start.unwrap_or(self.path.at(0.0).position);
        self.velocity = self.setup.velocity;
        self.force = Vector3::zeros();
        self.delayed.clear();
        self.delayed.resize(self.setup.delay, Vector3::zeros());
    }
}
