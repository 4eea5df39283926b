//! The simulation's thread.

use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use fieldroute_core::{Edit, Endpoint, Input, Value};
use fieldroute_nodes::Simulation;

use super::frame::Frame;
use super::observer::Observer;
use super::order::{Look, Order, Timed, Watch};
use super::recorder::Recorder;
use super::traces::Sample;

/// Frames come no more often than this while playing.
const FRAME: Duration = Duration::from_millis(8);
/// A scene that falls further behind the clock than this slows down, and does not catch up. s.
const MOST_LAG: f64 = 0.1;

/// What waits for the window. Only the newest frame is kept, and nothing else is lost.
#[derive(Default)]
pub(super) struct Mail {
    pub frame: Option<(Frame, Instant)>,
    pub samples: Vec<Sample>,
    pub failures: Vec<String>,
}

pub(super) struct Worker {
    simulation: Simulation,
    mail: Arc<Mutex<Mail>>,
    wake_window: Box<dyn Fn()>,
    observer: Observer,
    watch: Watch,
    look: Option<Look>,
    orders_done: u64,
    timed: Vec<Timed>,
    recorder: Option<Box<Recorder>>,
    speed: f64,
    /// While playing: a moment, and the scene time that was due then.
    clock: Option<(Instant, f64)>,
    pace: Pace,
    samples: Vec<Sample>,
    failures: Vec<String>,
}

/// Measures how fast scene time goes.
#[derive(Default)]
struct Pace {
    since: Option<(Instant, f64)>,
    measured: Option<f64>,
}

impl Worker {
    pub fn new(
        mut simulation: Simulation,
        mail: Arc<Mutex<Mail>>,
        wake_window: Box<dyn Fn()>,
    ) -> Self {
        simulation.set_paused(true);
        Self {
            simulation,
            mail,
            wake_window,
            observer: Observer::default(),
            watch: Watch::default(),
            look: None,
            orders_done: 0,
            timed: Vec::new(),
            recorder: None,
            speed: 1.0,
            clock: None,
            pace: Pace::default(),
            samples: Vec::new(),
            failures: Vec::new(),
        }
    }

    /// Runs until the window drops its end of `orders`.
    pub fn run(mut self, orders: &Receiver<Order>) {
        let mut first = None;
        loop {
            self.obey(first.into_iter().chain(orders.try_iter()));
            self.look();
            self.catch_up();
            self.publish();
            first = match orders.recv_timeout(self.time_to_spare()) {
                Ok(order) => Some(order),
                Err(RecvTimeoutError::Timeout) => None,
                Err(RecvTimeoutError::Disconnected) => return,
            };
        }
    }

    fn obey(&mut self, orders: impl Iterator<Item = Order>) {
        // At time 0 each edit loads the scene afresh, so those that have piled up go in as one.
        let mut edits = Vec::new();
        for order in orders {
            self.orders_done += 1;
            if !matches!(order, Order::Edit(_) | Order::Watch(_) | Order::Look(_)) {
                self.apply(&mut edits);
            }
            match order {
                Order::Edit(edit) => edits.push(edit),
                Order::Play(is_playing) => self.set_clock(is_playing),
                Order::Step => self.step(),
                Order::Speed(speed) => {
                    self.speed = speed;
                    self.set_clock(self.clock.is_some());
                }
                Order::Watch(watch) => self.watch = watch,
                Order::Send(field, value) => self.send(field, value),
                Order::SendAt(timed) => self.timed.push(timed),
                Order::Grab(body, at) => {
                    let held = self.simulation.grab(&body, at);
                    self.failures.extend(held.err().map(|why| why.to_string()));
                }
                Order::PullTo(target) => self.simulation.pull_to(target),
                Order::LetGo => self.simulation.let_go(),
                Order::Point(gesture, ray, hit) => self.simulation.point(gesture, ray, hit),
                Order::Key(key, is_down) => self.simulation.key(&key, is_down),
                Order::Look(look) => self.look = Some(look),
                Order::Bump(item) => self.simulation.bump(item),
                Order::Devices(station) => self.simulation.use_devices(station.as_ref()),
                Order::Record(recorder) => {
                    self.record(Recorder::flush);
                    self.recorder = recorder;
                    self.record_row();
                }
            }
            self.send_due();
        }
        self.apply(&mut edits);
    }

    /// Said anew each time, as an edit at time 0 makes a scene that has not heard it.
    fn look(&mut self) {
        if let Some(it) = self
            .look
            .filter(|it| it.moves == self.simulation.viewer_moves())
        {
            self.simulation
                .look(it.aspect, it.offset, self.clock.is_none());
        }
    }

    fn apply(&mut self, edits: &mut Vec<Edit>) {
        if edits.is_empty() {
            return;
        }
        let edit = Edit::Batch(std::mem::take(edits));
        if let Err(why) = self.simulation.apply(&edit) {
            self.failures.push(format!(
                "the running scene refused an edit ({why}): reset it"
            ));
        }
        if !edit.is_layout_only() {
            self.observer = Observer::default();
        }
    }

    fn send(&mut self, field: Endpoint, value: Value) {
        let sent = self
            .simulation
            .send(Input::new(self.simulation.tick(), field, value));
        self.failures.extend(sent.err().map(|why| why.to_string()));
    }

    fn send_due(&mut self) {
        let is_due = |it: &mut Timed| self.simulation.tick_at(it.seconds) <= self.simulation.tick();
        for Timed { field, value, .. } in self.timed.extract_if(.., is_due).collect::<Vec<_>>() {
            let old = self.simulation.value(&field).map_err(|why| why.to_string());
            match old.and_then(|old| Value::parse(old.field_type(), &value)) {
                Ok(value) => self.send(field, value),
                Err(why) => self.failures.push(format!("--set {field}: {why}")),
            }
        }
    }

    fn set_clock(&mut self, is_playing: bool) {
        self.clock = is_playing.then(|| (Instant::now(), self.simulation.time()));
        self.simulation.set_paused(!is_playing);
        self.pace = Pace::default();
    }

    /// How far the next tick lies ahead of the clock, in real seconds.
    fn lead(&self) -> Option<f64> {
        let (then, due) = self.clock?;
        let next = self.simulation.time() + self.simulation.frequency().recip();
        Some((next - due) / self.speed - then.elapsed().as_secs_f64())
    }

    fn time_to_spare(&self) -> Duration {
        match self.lead() {
            Some(lead) if lead > 0.0 => Duration::from_secs_f64(lead).max(FRAME),
            Some(_) => Duration::ZERO,
            None => Duration::MAX,
        }
    }

    fn catch_up(&mut self) {
        let start = Instant::now();
        while self.lead().is_some_and(|it| it <= 0.0) && start.elapsed() < 2 * FRAME {
            self.step();
        }
        let now = (Instant::now(), self.simulation.time());
        if self.lead().is_some_and(|it| it < -MOST_LAG) {
            self.clock = Some((now.0, now.1 + MOST_LAG / 2.0 * self.speed));
        }
        let (then, time) = *self.pace.since.get_or_insert(now);
        if self.clock.is_some() && then.elapsed() > Duration::from_secs(1) {
            self.pace = Pace {
                since: Some(now),
                measured: Some((now.1 - time) / then.elapsed().as_secs_f64()),
            };
        }
    }

    fn step(&mut self) {
        self.simulation.step();
        self.send_due();
        self.sample();
        self.record_row();
    }

    fn sample(&mut self) {
        for field in &self.watch.traced {
            let value = self.simulation.value(field).ok();
            self.samples
                .push(Sample::new(field, self.simulation.time(), value.as_ref()));
        }
    }

    fn record_row(&mut self) {
        let written = self
            .recorder
            .as_mut()
            .map(|it| it.write_row(&mut self.simulation));
        self.record(|_| written.unwrap_or(Ok(())));
    }

    /// A failure ends the recording.
    fn record(&mut self, work: impl FnOnce(&mut Recorder) -> Result<(), String>) {
        if let Some(Err(why)) = self.recorder.as_deref_mut().map(work) {
            self.failures.push(why);
            self.recorder = None;
        }
    }

    fn publish(&mut self) {
        if self.clock.is_none() {
            self.sample();
        }
        self.record(Recorder::flush);
        let frame = Frame {
            orders_done: self.orders_done,
            lagging_at: self.pace.measured.filter(|it| *it < 0.9 * self.speed),
            recorded: self.recorder.as_ref().map(|it| it.rows()),
            ..self.observer.observe(&mut self.simulation, &self.watch)
        };
        let mut mail = self.mail.lock().unwrap_or_else(PoisonError::into_inner);
        mail.frame = Some((frame, Instant::now()));
        mail.samples.append(&mut self.samples);
        mail.failures.append(&mut self.failures);
        drop(mail);
        (self.wake_window)();
    }
}
