//! The simulation's thread.

mod obeying;
mod playing;
mod publishing;

use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::Instant;

use fieldroute_core::Edit;
use fieldroute_nodes::Simulation;
use fieldroute_nodes::timeline::Span;

use super::frame::Frame;
use super::observer::Observer;
use super::order::{Look, Order, Timed, Watch};
use super::recorder::Recorder;
use super::sweeps::Sweeps;
use super::traces::Sample;
use super::transport::Transport;

/// What waits for the window. Only the newest frame is kept, and nothing else is lost.
#[derive(Default)]
pub(super) struct Mail {
    pub frame: Option<(Frame, Instant)>,
    pub samples: Vec<Sample>,
    pub failures: Vec<String>,
    /// An edit that keeps the run's input, if one was asked for.
    pub take: Option<Edit>,
}

pub(super) struct Worker {
    simulation: Simulation,
    /// Whether it keeps its past. One that does not begins each loop afresh.
    caches: bool,
    transport: Transport,
    /// Whether the user has stopped the simulating ahead.
    is_cancelled: bool,
    mail: Arc<Mutex<Mail>>,
    wake_window: Box<dyn Fn()>,
    observer: Observer,
    watch: Watch,
    look: Option<Look>,
    orders_done: u64,
    /// With whether each has been sent in this run.
    timed: Vec<(Timed, bool)>,
    /// Input that waits for the simulation to be at the playhead.
    waiting: Vec<Order>,
    /// Whether the scene answers to the pointer, the keys or the viewer.
    listens: bool,
    recorder: Option<Box<Recorder>>,
    sweeps: Sweeps,
    failures: Vec<String>,
    take: Option<Edit>,
    published: Instant,
}

impl Worker {
    pub fn new(
        mut simulation: Simulation,
        caches: bool,
        mail: Arc<Mutex<Mail>>,
        wake_window: Box<dyn Fn()>,
    ) -> Self {
        simulation.set_paused(true);
        if caches {
            simulation.start_caching();
        }
        Self {
            transport: Transport::new(Span::of(simulation.document()).map(|it| it.1)),
            simulation,
            caches,
            is_cancelled: false,
            mail,
            wake_window,
            observer: Observer::default(),
            watch: Watch::default(),
            look: None,
            orders_done: 0,
            timed: Vec::new(),
            waiting: Vec::new(),
            listens: true,
            recorder: None,
            sweeps: Sweeps::default(),
            failures: Vec::new(),
            take: None,
            published: Instant::now(),
        }
    }

    /// Runs until the window drops its end of `orders`.
    pub fn run(mut self, orders: &Receiver<Order>) {
        let (mut first, mut has_news) = (None, true);
        loop {
            let done = self.orders_done;
            self.obey(first.into_iter().chain(orders.try_iter()));
            has_news |= self.orders_done != done;
            has_news |= self.transport.is_playing() || self.transport.is_pending(&self.simulation);
            self.reach_playhead();
            self.play();
            let had_work = self.has_background_work();
            // Orders are answered first.
            if !has_news || self.transport.is_playing() {
                self.work_in_background();
            }
            if has_news || (had_work && (!self.has_background_work() || self.is_progress_due())) {
                self.publish();
            }
            first = match orders.recv_timeout(self.time_to_spare()) {
                Ok(order) => Some(order),
                Err(RecvTimeoutError::Timeout) => None,
                Err(RecvTimeoutError::Disconnected) => return,
            };
            has_news = first.is_some();
        }
    }
}
