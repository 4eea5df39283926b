//! What reaches a running scene from outside. A run is a function of its document and its inputs.

use crate::name::Endpoint;
use crate::value::Value;

/// One value sent to a field from outside. It is never undone, and is saved only as part of a take.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Input {
    /// It arrives when this tick has run; 0 is before the first.
    pub tick: u64,
    /// The running node's path, and the field.
    pub to: Endpoint,
    /// What is sent.
    pub value: Value,
}

impl Input {
    /// An input from its parts.
    pub fn new(tick: u64, to: Endpoint, value: Value) -> Self {
        Self { tick, to, value }
    }
}

/// The inputs of one run, past and to come, by tick and then by arrival.
#[derive(Clone, Debug, Default)]
pub struct InputLog {
    inputs: Vec<Input>,
    delivered: usize,
}

impl InputLog {
    /// Adds an input. One for a tick before `now` is stamped `now`, so that the log replays truly.
    pub fn add(&mut self, mut input: Input, now: u64) {
        input.tick = input.tick.max(now);
        let place = self.inputs.partition_point(|old| old.tick <= input.tick);
        self.inputs.insert(place, input);
    }

    /// The next input that is due by tick `now` and has not been taken.
    pub fn take_due(&mut self, now: u64) -> Option<Input> {
        let input = self.inputs.get(self.delivered).filter(|i| i.tick <= now)?;
        self.delivered += 1;
        Some(input.clone())
    }

    /// Makes the inputs that it `keeps` due again, for a run that starts over. It may change them,
    /// but not their order in time.
    pub fn rewind(&mut self, keeps: impl FnMut(&mut Input) -> bool) {
        self.inputs.retain_mut(keeps);
        self.delivered = 0;
    }

    /// Forgets those that have yet to be taken.
    pub fn drop_undelivered(&mut self) {
        self.inputs.truncate(self.delivered);
    }

    /// Every input.
    pub fn inputs(&self) -> &[Input] {
        &self.inputs
    }
}
