//! Steps the simulation: to the playhead, with the clock, and ahead of both.

use std::path::Path;
use std::time::{Duration, Instant};

use fieldroute_nodes::Overlays;
use fieldroute_nodes::timeline::Span;

use super::Worker;
use crate::ui::live::observer::Observer;

/// Frames come no more often than this while playing.
const FRAME: Duration = Duration::from_millis(8);
/// How long the way to the playhead may take before a frame says that it is still going on.
const PATIENCE: Duration = Duration::from_millis(40);

impl Worker {
    /// Whether the playhead is at the simulation's own present.
    pub(super) fn is_present(&self) -> bool {
        self.simulation.is_at(self.transport.playhead)
    }

    /// Whether the cache will not do: only a running engine takes input, or has contacts to show.
    fn needs_present(&self) -> bool {
        !self.waiting.is_empty()
            || self.watch.overlays != Overlays::default()
            || self.recorder.is_some()
    }

    pub(super) fn set_playing(&mut self, is_playing: bool) {
        if is_playing && self.transport.is_at_end() {
            self.go_round();
        }
        self.transport.set_playing(is_playing);
        self.transport.is_held_back &= is_playing || self.is_cancelled;
    }

    pub(super) fn seek(&mut self, seconds: f64) {
        self.transport.move_to(seconds);
        (
            self.transport.is_scrubbed,
            self.transport.is_held_back,
            self.is_cancelled,
        ) = (true, false, false);
        if self.simulation.is_diverged() {
            self.rewind();
        }
    }

    pub(super) fn step_once(&mut self) {
        if self.is_present() {
            self.step_live();
        } else {
            let next = self
                .simulation
                .tick_at(self.transport.playhead + 1e-3 / self.simulation.frequency());
            self.transport
                .move_to(next as f64 / self.simulation.frequency());
        }
    }

    pub(super) fn simulate_ahead(&mut self, is_wanted: bool) {
        self.transport.is_scrubbed |= is_wanted;
        (self.transport.is_held_back, self.is_cancelled) = (!is_wanted, !is_wanted);
        if !is_wanted && self.transport.is_pending(&self.simulation) {
            self.transport.move_to(self.simulation.time());
        }
    }

    fn finish_recording(&mut self) {
        if self.recorder.take().is_some() {
            self.failures
                .push("The run starts again, so the recording is finished.".into());
        }
    }

    /// The playhead stays where it is, and the input is replayed on the way there.
    pub(super) fn move_to_folder(&mut self, folder: &Path) {
        self.finish_recording();
        self.simulation.rewind_in(folder);
        self.observer = Observer::default();
        self.sweeps.start_over();
    }

    fn rewind(&mut self) {
        self.finish_recording();
        let is_the_same = !self.simulation.is_diverged();
        self.simulation.rewind();
        self.observer = Observer::default();
        if !is_the_same {
            self.sweeps.start_over();
        }
    }

    /// For a simulation that has been made afresh, and will run otherwise.
    pub(super) fn start_over(&mut self) {
        self.observer = Observer::default();
        self.sweeps.start_over();
        self.timed.iter_mut().for_each(|it| it.1 = false);
        self.send_due();
    }

    fn go_round(&mut self) {
        self.transport.move_to(0.0);
        self.transport.is_held_back = false;
        if !self.caches {
            self.simulation.reset();
            self.start_over();
        }
    }

    /// Runs again from the start if it must, and on to the playhead for a while.
    pub(super) fn reach_playhead(&mut self) {
        if self.needs_present() && !self.is_present() {
            let tick = (self.transport.playhead * self.simulation.frequency()).round();
            self.transport.move_to(tick / self.simulation.frequency());
        }
        let playhead = self.transport.playhead;
        let is_ahead =
            self.needs_present() && self.simulation.tick() > self.simulation.tick_at(playhead);
        if !self.is_present() && (is_ahead || self.simulation.must_rewind_for(playhead)) {
            self.rewind();
        }
        self.simulation.hold_in_cache(Some(playhead));
        let start = Instant::now();
        while self.transport.is_pending(&self.simulation) && start.elapsed() < PATIENCE {
            self.simulation.set_paused(true);
            self.step();
            // The clock waits.
            self.transport.move_to(playhead);
        }
        if self.is_present() {
            for input in std::mem::take(&mut self.waiting) {
                self.hear(input, false);
            }
        }
    }

    /// Moves the playhead by the clock: smoothly through the cache, and past that tick by tick.
    pub(super) fn play(&mut self) {
        let due = self
            .transport
            .due()
            .filter(|_| !self.transport.is_pending(&self.simulation));
        let is_live = due.is_some_and(|it| it >= self.simulation.time());
        self.simulation.set_paused(!is_live);
        let Some(due) = due else {
            return;
        };
        self.transport.playhead = due.min(self.simulation.time());
        if is_live {
            self.look_at(true);
        }
        let (start, period) = (Instant::now(), self.simulation.frequency().recip());
        let end = self
            .transport
            .span
            .map(|it| it.seconds)
            .filter(|it| due >= *it);
        let last = end.map_or(due + 1e-6 * period, |it| it + (1.0 - 1e-6) * period);
        while self.simulation.time() + period <= last && start.elapsed() < 2 * FRAME {
            self.step_live();
        }
        self.transport.keep_pace(period);
        if let Some(end) = end.filter(|it| self.simulation.tick() >= self.simulation.tick_at(*it)) {
            self.transport.playhead = end;
            match self.transport.span.is_some_and(|it| it.loops) {
                true => self.go_round(),
                false => self.set_playing(false),
            }
            self.simulation.set_paused(true);
            self.reach_playhead();
        }
    }

    fn step_live(&mut self) {
        self.simulation.hold_in_cache(None);
        self.step();
        self.transport.playhead = self.simulation.time();
        self.record_row();
    }

    fn step(&mut self) {
        self.simulation.step();
        self.send_due();
        self.sweep_present();
    }

    /// Reads this tick for the plots and the trails, unless they have older ones to read first.
    pub(super) fn sweep_present(&mut self) {
        if let Some(tick) = self
            .sweeps
            .next(&self.simulation)
            .filter(|it| *it == self.simulation.tick())
        {
            let seconds = self.length();
            self.sweeps.read(&mut self.simulation, tick, seconds);
        }
    }

    fn length(&self) -> f64 {
        self.transport.span.unwrap_or(Span::USUAL).seconds
    }

    /// Whether the simulation is to run on ahead of the playhead. A scene that listens, or has a hand in it,
    /// waits for its input.
    pub(super) fn fills(&mut self) -> bool {
        let is_wanted =
            self.transport.is_scrubbed || (self.transport.span.is_some() && !self.listens);
        (is_wanted && self.caches && !self.transport.is_held_back)
            && !(self.needs_present()
                || self.simulation.has_live_device()
                || self.simulation.is_diverged())
            && self.simulation.tick() < self.simulation.tick_at(self.length())
            && self.simulation.hold_in_cache(Some(self.transport.playhead))
    }

    pub(super) fn has_background_work(&mut self) -> bool {
        self.sweeps.next(&self.simulation).is_some() || self.fills()
    }

    pub(super) fn work_in_background(&mut self) {
        let (start, seconds) = (Instant::now(), self.length());
        while start.elapsed() < FRAME {
            match self.sweeps.next(&self.simulation) {
                Some(tick) => self.sweeps.read(&mut self.simulation, tick, seconds),
                None if self.fills() => self.step(),
                None => return,
            }
        }
    }

    pub(super) fn time_to_spare(&mut self) -> Duration {
        if self.transport.is_pending(&self.simulation) || self.has_background_work() {
            return Duration::ZERO;
        }
        let Some(due) = self.transport.due() else {
            return Duration::MAX;
        };
        let next = self.simulation.time() + self.simulation.frequency().recip();
        match (next - due) / self.transport.speed() {
            _ if !self.is_present() || self.transport.span.is_some_and(|it| next > it.seconds) => {
                FRAME
            }
            // A file may give a speed so low that no Duration holds the wait.
            lead if lead > 0.0 => {
                Duration::try_from_secs_f64(lead).map_or(Duration::MAX, |it| it.max(FRAME))
            }
            _ => Duration::ZERO,
        }
    }
}
