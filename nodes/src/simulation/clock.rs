//! Ticks of the simulation, and the scene time that they stand for.

/// Keeps 0.07 s at 100 Hz from counting as before or after the seventh tick.
const SLACK: f64 = 1e-6;

/// Times are multiplied out, not summed, so that they gather no rounding.
#[derive(Clone, Copy)]
pub(super) struct Clock {
    pub tick: u64,
    pub frequency: f64,
    /// The tick and the time at which `frequency` took over.
    since: (u64, f64),
}

impl Clock {
    pub fn new(frequency: f64) -> Self {
        Self {
            tick: 0,
            frequency,
            since: (0, 0.0),
        }
    }

    pub fn set_frequency(&mut self, frequency: f64) {
        (self.since, self.frequency) = ((self.tick, self.time()), frequency);
    }

    pub fn time(&self) -> f64 {
        self.time_of(self.tick)
    }

    pub fn time_of(&self, tick: u64) -> f64 {
        self.since.1 + (tick as f64 - self.since.0 as f64) / self.frequency
    }

    /// The first tick whose time is `seconds` or later.
    pub fn tick_at(&self, seconds: f64) -> u64 {
        let ticks = (seconds - self.since.1) * self.frequency;
        self.since.0.saturating_add((ticks - SLACK).ceil() as u64)
    }

    /// The last tick that is not after `seconds`, and how far that is towards the next.
    pub fn place_of(&self, seconds: f64) -> (u64, f64) {
        let next = self.tick_at(seconds);
        match (self.time_of(next) - seconds) * self.frequency {
            short if short > SLACK && next > 0 => (next - 1, 1.0 - short),
            _ => (next, 0.0),
        }
    }
}
