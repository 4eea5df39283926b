//! Where the playhead is, and what the simulation must do to show it.

use std::time::{Duration, Instant};

use fieldroute_nodes::Simulation;
use fieldroute_nodes::timeline::Span;

/// A scene that falls further behind the clock than this slows down, and does not catch up. s.
const MOST_LAG: f64 = 0.1;

pub(super) struct Transport {
    /// Scene time, s.
    pub playhead: f64,
    /// The scene's Timeline, if it has one.
    pub span: Option<Span>,
    /// For a scene that has none.
    pub own_speed: f64,
    /// While playing: a moment, and the scene time that was due then.
    clock: Option<(Instant, f64)>,
    /// Whether the user has moved the playhead.
    pub is_scrubbed: bool,
    /// Whether the simulation is not to run ahead: the user has cancelled that, or is working the scene.
    pub is_held_back: bool,
    /// A moment and its scene time, and how fast scene time went before then.
    pace: (Option<(Instant, f64)>, Option<f64>),
}

impl Transport {
    pub fn new(span: Option<Span>) -> Self {
        Self {
            playhead: 0.0,
            span,
            own_speed: 1.0,
            clock: None,
            is_scrubbed: false,
            is_held_back: false,
            pace: (None, None),
        }
    }

    pub fn is_playing(&self) -> bool {
        self.clock.is_some()
    }

    /// Scene seconds for each real one.
    pub fn speed(&self) -> f64 {
        self.span.map_or(self.own_speed, |it| it.speed)
    }

    /// Goes on from the playhead, or stands there.
    pub fn set_playing(&mut self, is_playing: bool) {
        self.clock = is_playing.then(|| (Instant::now(), self.playhead));
        self.pace = (None, None);
    }

    pub fn move_to(&mut self, seconds: f64) {
        self.playhead = seconds;
        self.set_playing(self.is_playing());
    }

    /// Where the playhead should be by the clock.
    pub fn due(&self) -> Option<f64> {
        let (then, time) = self.clock?;
        let due = time + then.elapsed().as_secs_f64() * self.speed();
        Some(self.span.map_or(due, |it| due.min(it.seconds)))
    }

    pub fn is_at_end(&self) -> bool {
        self.span.is_some_and(|it| self.playhead >= it.seconds)
    }

    /// Whether the simulation has yet to reach the playhead.
    pub fn is_pending(&self, simulation: &Simulation) -> bool {
        simulation.tick() < simulation.tick_at(self.playhead)
    }

    /// Lets the clock slip if the playhead has fallen behind it, and measures how fast that goes. `period` is a tick's, s.
    pub fn keep_pace(&mut self, period: f64) {
        let now = (Instant::now(), self.playhead);
        if self
            .due()
            .is_some_and(|it| it - self.playhead > MOST_LAG * self.speed() + period)
        {
            self.clock = Some((now.0, now.1 + MOST_LAG / 2.0 * self.speed()));
        }
        let (then, time) = *self.pace.0.get_or_insert(now);
        if then.elapsed() > Duration::from_secs(1) {
            self.pace = (
                Some(now),
                Some((now.1 - time) / then.elapsed().as_secs_f64()),
            );
        }
    }

    /// Scene seconds for each real one of late, if the scene cannot keep up.
    pub fn lagging_at(&self) -> Option<f64> {
        self.pace.1.filter(|it| *it < 0.9 * self.speed())
    }
}
