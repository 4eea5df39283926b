//! Reads the run from end to end, for plots and trails. What has passed comes from the cache.

use std::collections::VecDeque;
use std::sync::Arc;

use fieldroute_core::{Endpoint, Name};
use fieldroute_nodes::Simulation;
use nalgebra::Point3;

use super::traces::Sample;

/// A trail is cut into this many pieces over the timeline, and keeps twice as many.
const TRAIL_PIECES: usize = 500;

/// For each node, the scene times and the places of its origin.
pub type Trails = Vec<VecDeque<(f64, Point3<f32>)>>;

#[derive(Default)]
pub(super) struct Sweeps {
    /// Each plotted field, and the next tick at which to read it.
    traced: Vec<(Endpoint, u64)>,
    pub samples: Vec<Sample>,
    trailed: Vec<Name>,
    pub trails: Arc<Trails>,
    /// The next tick for the trails.
    trail_tick: u64,
    /// The last that they have.
    trail_end: u64,
}

impl Sweeps {
    pub fn watch(&mut self, traced: &[Endpoint], trailed: &[Name]) {
        let old = std::mem::take(&mut self.traced);
        let next = |field: &Endpoint| old.iter().find(|it| it.0 == *field).map_or(0, |it| it.1);
        self.traced = traced.iter().map(|it| (it.clone(), next(it))).collect();
        if trailed != self.trailed {
            self.trailed = trailed.to_vec();
            self.forget_trails();
        }
    }

    fn forget_trails(&mut self) {
        self.trails = Arc::new(vec![VecDeque::new(); self.trailed.len()]);
        (self.trail_tick, self.trail_end) = (0, 0);
    }

    /// For a run that input takes another way from its present on.
    pub fn forget_future(&mut self, simulation: &Simulation) {
        let tick = simulation.tick();
        self.repeat(tick);
        if self.trail_end > tick {
            (self.trail_tick, self.trail_end) = (tick, tick);
            for trail in Arc::make_mut(&mut self.trails) {
                trail.retain(|it| it.0 < simulation.time());
            }
        }
    }

    /// For a run whose past has changed.
    pub fn start_over(&mut self) {
        self.traced.iter_mut().for_each(|it| it.1 = 0);
        self.forget_trails();
    }

    /// Has the plots read the present again, which an input or an edit may have changed.
    pub fn repeat(&mut self, tick: u64) {
        self.traced.iter_mut().for_each(|it| it.1 = it.1.min(tick));
    }

    /// The earliest tick that has run and has yet to be read.
    pub fn next(&self, simulation: &Simulation) -> Option<u64> {
        let wanted = self
            .traced
            .iter()
            .map(|it| it.1)
            .chain((!self.trailed.is_empty()).then_some(self.trail_tick));
        let first = simulation.tick_at(*simulation.cached().start());
        wanted
            .min()
            .map(|it| it.max(first))
            .filter(|it| *it <= simulation.tick())
    }

    /// Reads one tick for all that want it. `seconds` is the timeline's length.
    pub fn read(&mut self, simulation: &mut Simulation, tick: u64, seconds: f64) {
        let stride = (seconds * simulation.frequency() / TRAIL_PIECES as f64).ceil() as u64;
        let time = simulation.time() - (simulation.tick() - tick) as f64 / simulation.frequency();
        let mut moment = simulation.as_at(time);
        for (field, next) in self.traced.iter_mut().filter(|it| it.1 <= tick) {
            *next = tick + 1;
            self.samples.extend(
                moment
                    .as_mut()
                    .map(|it| Sample::new(field, it.time(), it.value(field).ok().as_ref())),
            );
        }
        if self.trailed.is_empty() || self.trail_tick > tick {
            return;
        }
        (self.trail_tick, self.trail_end) = (tick + stride.max(1), tick);
        for (node, trail) in self.trailed.iter().zip(Arc::make_mut(&mut self.trails)) {
            trail.extend(
                moment
                    .as_mut()
                    .and_then(|it| it.origin_of(node))
                    .map(|it| (time, it.into())),
            );
            trail.drain(..trail.len().saturating_sub(2 * TRAIL_PIECES));
        }
    }
}
