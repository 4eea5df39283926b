//! Keeps the latest ticks of a run, as many as fit a budget.

use std::collections::VecDeque;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::frame::{Frame, Packer};
use super::structure::Structure;
use crate::graph::running::Graph;
use crate::network::SlotId;

/// A chunk ends once it has this many times the entries of its first frame, so showing a moment
/// reads little more than that moment's values.
const CHUNK_GROWTH: usize = 16;
/// It ends at this many frames too, and is not ended for its entries below this many.
const CHUNK_LENGTH: usize = 512;

/// The past of one graph.
pub struct Recording {
    budget: usize,
    bytes: usize,
    pub(super) chunks: VecDeque<Chunk>,
    /// Every slot that has been written, and by slot whether it is among them.
    ever_written: Vec<SlotId>,
    is_listed: Vec<bool>,
    written: Vec<SlotId>,
    packer: Packer,
    held: Option<u64>,
}

/// Ticks with one structure, which need no others to be shown.
pub(super) struct Chunk {
    pub structure: Arc<Structure>,
    /// The first has every slot written so far, and each later one those written since.
    pub frames: Vec<Frame>,
    entries: usize,
    bytes: usize,
}

impl Chunk {
    pub fn first_tick(&self) -> u64 {
        self.frames[0].tick
    }

    fn is_complete(&self) -> bool {
        self.frames.len() >= CHUNK_LENGTH
            || self.entries > CHUNK_LENGTH + CHUNK_GROWTH * self.frames[0].entries.len()
    }
}

impl Recording {
    /// Past `budget` bytes the oldest ticks are dropped. The last two are always kept.
    pub fn new(budget: usize) -> Self {
        Self {
            budget,
            bytes: 0,
            chunks: VecDeque::new(),
            ever_written: Vec::new(),
            is_listed: Vec::new(),
            written: Vec::new(),
            packer: Packer::default(),
            held: None,
        }
    }

    /// Adds what has happened to `graph` since the last call, as part of `tick`.
    pub fn note(&mut self, graph: &mut Graph, tick: u64) {
        let instances = &mut graph.instances;
        instances.network.take_journal(&mut self.written);
        for &slot in &self.written {
            if self.is_listed.len() <= slot as usize {
                self.is_listed.resize(slot as usize + 1, false);
            }
            if !std::mem::replace(&mut self.is_listed[slot as usize], true) {
                self.ever_written.push(slot);
            }
        }
        let is_noted = self.ticks().is_some_and(|it| *it.end() == tick);
        let last = self.chunks.back();
        let structure = last
            .map(|it| &it.structure)
            .filter(|it| it.is_current(instances));
        if structure.is_some() && is_noted && self.written.is_empty() {
            return;
        }
        if structure.is_none() || last.is_some_and(Chunk::is_complete) {
            let (mut bytes, before) = (size_of::<Chunk>(), last.map(|it| &*it.structure));
            let structure = structure.cloned().unwrap_or_else(|| {
                let new = Structure::of(instances, before);
                bytes += new.bytes;
                Arc::new(new)
            });
            self.written.clone_from(&self.ever_written);
            self.written.retain(|&it| instances.network.is_stored(it));
            self.packer.start_afresh();
            self.bytes += bytes;
            self.chunks.push_back(Chunk {
                structure,
                frames: Vec::new(),
                entries: 0,
                bytes,
            });
        }
        let frame = self.packer.pack(&instances.network, &self.written, tick);
        if let Some(chunk) = self.chunks.back_mut() {
            self.bytes += frame.bytes;
            chunk.bytes += frame.bytes;
            chunk.entries += frame.entries.len();
            chunk.frames.push(frame);
        }
        let needed = tick.saturating_sub(1).min(self.held.unwrap_or(u64::MAX));
        while self.is_full()
            && self
                .chunks
                .get(1)
                .is_some_and(|it| it.first_tick() <= needed)
        {
            self.bytes -= self.chunks.pop_front().map_or(0, |it| it.bytes);
        }
    }

    /// Keeps `tick` and all after it, over budget if need be, until the next call.
    pub fn hold(&mut self, tick: Option<u64>) {
        self.held = tick;
    }

    /// Whether it is over its budget, and cannot drop anything without losing the tick that it holds.
    pub fn is_stuck(&self) -> bool {
        let second = self.chunks.get(1).map(Chunk::first_tick);
        self.is_full()
            && self
                .held
                .is_some_and(|held| second.is_none_or(|it| it > held))
    }

    fn is_full(&self) -> bool {
        self.bytes > self.budget
    }

    /// The ticks that can be shown.
    pub fn ticks(&self) -> Option<RangeInclusive<u64>> {
        Some(self.chunks.front()?.first_tick()..=self.chunks.back()?.frames.last()?.tick)
    }

    /// The memory that they take.
    pub fn bytes(&self) -> usize {
        self.bytes
    }
}
