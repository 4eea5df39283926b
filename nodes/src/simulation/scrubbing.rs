//! The cache of a run's past, and a replica that shows any moment of it.

use std::ops::RangeInclusive;
use std::path::Path;

use fieldroute_core::{Edit, EditError, Playhead, Recording, Time};

use super::Simulation;
use crate::linking::Linking;
use crate::reader::Reader;
use crate::sensing::Stand;
use crate::tree::Tree;
use crate::view::Stacks;

pub(super) struct Cache {
    recording: Recording,
    /// From each of these ticks on, what was bound and where the viewer was sent. No field says that.
    stagings: Vec<(u64, Stacks, Stand)>,
    shown: Option<(Playhead, Simulation)>,
}

impl Cache {
    fn new(budget: u64) -> Self {
        Self {
            recording: Recording::new(budget.try_into().unwrap_or(usize::MAX)),
            stagings: Vec::new(),
            shown: None,
        }
    }
}

impl Simulation {
    pub(super) fn note_in_cache(&mut self) {
        let Some(cache) = self.cache.as_mut().filter(|_| !self.is_diverged) else {
            return;
        };
        cache.recording.note(&mut self.graph, self.clock.tick);
        let is_same = |(_, stacks, stand): &(u64, Stacks, Stand)| {
            self.bindings.has(stacks) && self.viewer.is_at(stand)
        };
        if !cache.stagings.last().is_some_and(is_same) {
            let first = cache.recording.ticks().map_or(0, |it| *it.start());
            let forgotten = cache
                .stagings
                .partition_point(|it| it.0 <= first)
                .saturating_sub(1);
            cache.stagings.drain(..forgotten);
            cache
                .stagings
                .push((self.clock.tick, self.bindings.stacks(), self.viewer.stand()));
        }
    }

    pub(super) fn empty_cache(&mut self) {
        if self.cache.is_some() {
            self.start_caching();
        }
    }

    /// Before the graph has the edit.
    pub(super) fn amend_cache(&mut self, edit: &Edit) -> Result<(), EditError> {
        self.make_replica();
        let shown = self.cache.as_mut().and_then(|it| it.shown.as_mut());
        shown.map_or(Ok(()), |(playhead, replica)| {
            playhead.amend(&mut replica.graph, edit)
        })
    }

    fn make_replica(&mut self) {
        if let Some(cache) = self.cache.as_mut().filter(|it| it.shown.is_none()) {
            let (playhead, graph) = Playhead::on_replica_of(&self.graph);
            let mut replica = Self::around(
                graph,
                self.toolkit.clone(),
                Linking::new(&self.toolkit),
                None,
            );
            replica.is_replica = true;
            cache.shown = Some((playhead, replica));
        }
    }

    /// For a replica: follows its graph to another moment.
    fn follow_playhead(&mut self, (_, stacks, stand): &(u64, Stacks, Stand)) {
        let revision = self.graph.structure_revision();
        if self.surveyed.replace(revision) != Some(revision) {
            let reader = &mut Reader {
                graph: &mut self.graph,
                problems: &mut self.problems,
            };
            self.tree = Tree::of_scene(reader);
            self.meshes.forget_removed(reader.graph);
            self.bindings.survey(reader, &self.tree);
            self.drawing.tree_changed();
            self.survey_sensors();
        }
        self.bindings.restore(stacks);
        self.viewer.restore(stand);
    }
}

/// For Fieldroute's own editor and commands. These may change in any version.
#[doc(hidden)]
impl Simulation {
    /// Keeps each tick from now on, within the toolkit's limit, and through any start over.
    pub fn start_caching(&mut self) {
        self.start_caching_within(self.toolkit.registry().limits().cache);
    }

    pub fn start_caching_within(&mut self, bytes: u64) {
        self.cache = Some(Box::new(Cache::new(bytes)));
    }

    /// The scene times that [`Self::as_at`] can show, s. They end with the present.
    pub fn cached(&self) -> RangeInclusive<f64> {
        let ticks = self.cache.as_ref().and_then(|it| it.recording.ticks());
        self.clock
            .time_of(ticks.map_or(self.tick(), |it| *it.start()))..=self.time()
    }

    pub fn cache_bytes(&self) -> usize {
        self.cache.as_ref().map_or(0, |it| it.recording.bytes())
    }

    /// Keeps the moment `seconds` in the cache, over its budget if need be, and says whether there is
    /// room to step on.
    pub fn hold_in_cache(&mut self, seconds: Option<f64>) -> bool {
        let tick = seconds.map(|it| self.clock.place_of(it).0);
        self.cache.as_mut().is_some_and(|cache| {
            cache.recording.hold(tick);
            !cache.recording.is_stuck()
        })
    }

    /// Goes back to time 0, to run again with the same inputs.
    pub fn rewind(&mut self) {
        let inputs = self.inputs_after(&Edit::Batch(Vec::new()), self.frequency());
        self.restart(inputs);
    }

    /// The same, with files found from `folder` from now on.
    pub fn rewind_in(&mut self, folder: &Path) {
        self.toolkit = self.toolkit.clone().with_folder(folder);
        self.rewind();
    }

    /// Another run of the same document and inputs, at time 0.
    pub fn twin(&self) -> Self {
        let mut inputs = self.inputs.clone();
        inputs.rewind(|_| true);
        Self::with_inputs(self.document().clone(), self.toolkit.clone(), inputs)
    }

    /// Whether the present is `seconds`.
    pub fn is_at(&self, seconds: f64) -> bool {
        self.clock.place_of(seconds) == (self.tick(), 0.0)
    }

    /// The scene as it was at `seconds`, to be read and drawn, if that is cached. Between two ticks, poses
    /// and clocks are blended, and all else is as at the earlier.
    pub fn as_at(&mut self, seconds: f64) -> Option<&mut Self> {
        if self.is_at(seconds) {
            return Some(self);
        }
        self.replayed(seconds)
    }

    /// The same, but from the replica even for the present, so that meshes stay the very same.
    pub fn replayed(&mut self, seconds: f64) -> Option<&mut Self> {
        self.replay(seconds, None)
    }

    /// The present, with the keyframes as they will be at `seconds`.
    pub fn preview(&mut self, seconds: f64) -> Option<&mut Self> {
        self.replay(self.time(), Some(seconds))
    }

    fn replay(&mut self, seconds: f64, keys_at: Option<f64>) -> Option<&mut Self> {
        let (tick, share) = self.clock.place_of(seconds);
        self.note_in_cache();
        self.make_replica();
        let Cache {
            recording,
            stagings,
            shown,
        } = &mut **self.cache.as_mut()?;
        let (playhead, replica) = shown.as_mut()?;
        let time = if share == 0.0 {
            self.clock.time_of(tick)
        } else {
            seconds
        };
        if !playhead.show(
            &mut replica.graph,
            &self.graph,
            recording,
            (tick, share, time),
        ) {
            return None;
        }
        for (node, index) in keys_at.iter().flat_map(|_| self.timing.clocks(&self.graph)) {
            playhead.overrule(&mut replica.graph, node, index, Time(keys_at?).into());
        }
        replica.clock.tick = tick;
        replica.follow_playhead(
            stagings.get(stagings.partition_point(|it| it.0 <= tick).checked_sub(1)?)?,
        );
        Some(replica)
    }

    /// The same as [`Self::as_at`], but it simulates whatever it must, from the start if need be.
    pub fn scrub_to(&mut self, seconds: f64) -> Option<&mut Self> {
        if self.cache.is_none() {
            self.start_caching();
        }
        if self.must_rewind_for(seconds) {
            self.rewind();
        }
        self.run_until(seconds);
        self.as_at(seconds)
    }

    /// Whether only running again can show `seconds` as a fresh run would have it.
    pub fn must_rewind_for(&self, seconds: f64) -> bool {
        self.is_diverged || self.clock.place_of(seconds).0 < self.tick_at(*self.cached().start())
    }
}
