//! Sends the window the moment at the playhead.

use std::sync::PoisonError;
use std::time::{Duration, Instant};

use fieldroute_nodes::Simulation;

use super::Worker;
use crate::ui::live::frame::{Cached, Frame};
use crate::ui::live::order::Look;
use crate::ui::live::recorder::Recorder;

/// How often work in the background shows how far it has come.
const PROGRESS: Duration = Duration::from_millis(100);

/// Said anew each time, as a scene that has started over has not heard it.
fn tell_look(look: Option<Look>, moment: &mut Simulation, hurries: bool) {
    if let Some(it) = look.filter(|it| it.moves == moment.viewer_moves()) {
        moment.look(it.aspect, it.offset, hurries);
    }
}

impl Worker {
    pub(super) fn is_progress_due(&self) -> bool {
        self.published.elapsed() >= PROGRESS
    }

    /// Tells the simulation's present how it is seen.
    pub(super) fn look_at(&mut self, is_playing: bool) {
        tell_look(self.look, &mut self.simulation, !is_playing);
    }

    pub(super) fn publish(&mut self) {
        let (playhead, is_playing) = (self.transport.playhead, self.transport.is_playing());
        let (is_present, is_pending) = (
            self.is_present(),
            self.transport.is_pending(&self.simulation),
        );
        if is_present {
            self.look_at(is_playing);
            if !is_playing {
                self.sweeps.repeat(self.simulation.tick());
            }
            self.sweep_present();
        }
        self.record(Recorder::flush);
        let simulation = &mut self.simulation;
        let past = match (is_present, is_pending) {
            (true, _) => None,
            (_, true) => simulation.preview(playhead),
            _ => simulation.replayed(playhead),
        };
        let moment = past.map(|past| {
            tell_look(self.look, past, false);
            self.observer.observe(past, &self.watch)
        });
        let moment = moment.unwrap_or_else(|| self.observer.observe(simulation, &self.watch));
        self.listens = moment.targets.wants_keys
            || !moment.targets.hotspots.is_empty()
            || moment.view.is_followed
            || simulation.wants_device();
        let frame = Frame {
            orders_done: self.orders_done,
            time: playhead,
            is_playing,
            is_present,
            is_pending,
            is_edited_in_mid_run: self.is_edited_in_mid_run(),
            speed: self.transport.speed(),
            lagging_at: self.transport.lagging_at(),
            recorded: self.recorder.as_ref().map(|it| it.rows()),
            trails: self.sweeps.trails.clone(),
            cached: Cached {
                is_filling: self.fills(),
                is_full: !self.simulation.hold_in_cache(Some(playhead)),
                bytes: self.simulation.cache_bytes(),
                times: self.simulation.cached().into_inner().into(),
            },
            ..self.observer.with_state(moment, &self.simulation)
        };
        let mut mail = self.mail.lock().unwrap_or_else(PoisonError::into_inner);
        self.published = Instant::now();
        mail.frame = Some((frame, self.published));
        mail.samples.append(&mut self.sweeps.samples);
        mail.failures.append(&mut self.failures);
        mail.take = self.take.take().or(mail.take.take());
        drop(mail);
        (self.wake_window)();
    }
}
