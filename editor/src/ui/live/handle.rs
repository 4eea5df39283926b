//! The window's end of the running scene.

use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::JoinHandle;
use std::time::Instant;

use fieldroute_core::{Document, Edit};
use fieldroute_haptics::Station;
use fieldroute_nodes::{Simulation, Toolkit};
use fieldroute_render::DrawList;

use super::frame::Frame;
use super::keyboard::Keyboard;
use super::order::{Look, Order, Watch};
use super::traces::Traces;
use super::waking::WakesOnPanic;
use super::worker::{Mail, Worker};

/// A running scene. Dropping it ends the thread, once that has finished its step.
pub struct Live {
    orders: Sender<Order>,
    orders_sent: u64,
    /// How many orders had been sent with the last edit.
    last_edit: u64,
    /// The same for the last order to play or to pause.
    last_play: u64,
    /// The same for the last move of the playhead, and where that went.
    sought: (u64, f64),
    /// An edit that keeps the run's input, once it has come.
    pub take: Option<Edit>,
    mail: Arc<Mutex<Mail>>,
    /// Where the run before a restart leaves a take of its input, which fits until the next edit.
    dropped: Arc<Mutex<Mail>>,
    /// `None` once it has ended.
    thread: Option<JoinHandle<()>>,
    watch: Watch,
    look: Option<Look>,
    keyboard: Keyboard,
    /// The generation of the devices that it has.
    devices: u64,
    is_playing: bool,
    speed: f64,
    frame: Arc<Frame>,
    has_frame: bool,
    /// The frame before, and when the newest was made.
    previous: Option<(Arc<Frame>, Instant)>,
}

impl Live {
    /// Starts at time 0, paused.
    pub fn start(document: Document, toolkit: &Toolkit, window: &egui::Context) -> Self {
        Self::spawn(document, toolkit, window, true)
    }

    /// The same for one that is only played, and so keeps no past.
    pub fn start_uncached(document: Document, toolkit: &Toolkit, window: &egui::Context) -> Self {
        Self::spawn(document, toolkit, window, false)
    }

    fn spawn(document: Document, toolkit: &Toolkit, window: &egui::Context, caches: bool) -> Self {
        let (orders, inbox) = channel();
        let mail = Arc::<Mutex<Mail>>::default();
        let (toolkit, window, outbox) = (toolkit.clone(), window.clone(), mail.clone());
        let thread = std::thread::spawn(move || {
            let _last_word = WakesOnPanic(window.clone());
            let wake_window = Box::new(move || window.request_repaint());
            Worker::new(
                Simulation::new(document, &toolkit),
                caches,
                outbox,
                wake_window,
            )
            .run(&inbox);
        });
        Self {
            orders,
            orders_sent: 0,
            last_edit: 0,
            last_play: 0,
            sought: (0, 0.0),
            take: None,
            mail,
            dropped: Arc::default(),
            thread: Some(thread),
            watch: Watch::default(),
            look: None,
            keyboard: Keyboard::default(),
            devices: 0,
            is_playing: false,
            speed: 1.0,
            frame: Arc::default(),
            has_frame: false,
            previous: None,
        }
    }

    /// Starts over with `document`. The old frame shows until the first new one comes.
    pub fn restart(&mut self, document: Document, toolkit: &Toolkit, window: &egui::Context) {
        let mut old = std::mem::replace(self, Self::start(document, toolkit, window));
        self.dropped = if old.has_live_input() {
            // Its thread answers before it ends.
            old.order(Order::MakeTake);
            old.mail
        } else {
            old.dropped
        };
        self.set_speed(old.speed);
        self.set_watch(old.watch);
        self.frame = old.frame;
    }

    pub fn order(&mut self, order: Order) {
        let is_edit = matches!(order, Order::Edit(_));
        let voids_take = matches!(&order, Order::Edit(edit) if !edit.is_layout_only());
        // `receive` tells of a thread that has ended.
        self.orders_sent += u64::from(self.orders.send(order).is_ok());
        if is_edit {
            self.last_edit = self.orders_sent;
        }
        if voids_take {
            self.dropped = Arc::default();
        }
    }

    /// Whether this run has had input that a take would keep.
    pub fn has_live_input(&self) -> bool {
        self.has_frame && self.frame.has_live_input
    }

    /// Whether the input that a restart dropped can still be kept.
    pub fn has_dropped_take(&self) -> bool {
        let mail = self.dropped.lock().unwrap_or_else(PoisonError::into_inner);
        mail.take.is_some()
    }

    /// The edit that keeps it.
    pub fn withdraw_dropped_take(&mut self) -> Option<Edit> {
        let mut mail = self.dropped.lock().unwrap_or_else(PoisonError::into_inner);
        mail.take.take()
    }

    pub fn set_watch(&mut self, watch: Watch) {
        if watch != self.watch {
            self.watch = watch.clone();
            self.order(Order::Watch(watch));
        }
    }

    pub fn set_look(&mut self, look: Look) {
        if self.look.replace(look) != Some(look) {
            self.order(Order::Look(look));
        }
    }

    /// `generation` changes whenever `station` does, and is 0 for the first `None`.
    pub fn use_devices(&mut self, generation: u64, station: Option<&Station>) {
        if std::mem::replace(&mut self.devices, generation) != generation {
            self.order(Order::Devices(station.cloned()));
        }
    }

    /// Asks for the keys that [`Self::read_keys`] next finds.
    pub fn claim_keys(&mut self) {
        self.keyboard.is_claimed = true;
    }

    /// If the keys have been claimed, takes those that are the scene's out of the window's events.
    pub fn read_keys(&mut self, window: &egui::Context, is_busy: bool) {
        for (key, is_down) in self.keyboard.read(window, is_busy) {
            self.order(Order::Key(key, is_down));
        }
    }

    pub fn is_playing(&self) -> bool {
        self.is_playing
    }

    pub fn set_playing(&mut self, is_playing: bool) {
        self.is_playing = is_playing;
        self.order(Order::Play(is_playing));
        self.last_play = self.orders_sent;
    }

    /// Scene time, s. It is there at once, whenever the frame comes.
    pub fn playhead(&self) -> f64 {
        match self.has_frame && self.frame.orders_done >= self.sought.0 {
            true => self.frame.time,
            false => self.sought.1,
        }
    }

    pub fn seek(&mut self, seconds: f64) {
        self.order(Order::Seek(seconds));
        self.sought = (self.orders_sent, seconds);
    }

    pub fn speed(&self) -> f64 {
        self.speed
    }

    pub fn set_speed(&mut self, speed: f64) {
        self.speed = speed;
        self.order(Order::Speed(speed));
    }

    /// Takes in what has come. Returns what went wrong.
    pub fn receive(&mut self, traces: &mut Traces) -> Vec<String> {
        let mut mail =
            std::mem::take(&mut *self.mail.lock().unwrap_or_else(PoisonError::into_inner));
        for it in mail.samples {
            traces.add(it);
        }
        self.take = mail.take.or(self.take.take());
        if let Some((frame, made)) = mail.frame {
            // It stops by itself at the timeline's end.
            self.is_playing &= frame.is_playing || frame.orders_done < self.last_play;
            let old = std::mem::replace(&mut self.frame, Arc::new(frame));
            self.previous = std::mem::replace(&mut self.has_frame, true).then_some((old, made));
        }
        if self.thread.take_if(|it| it.is_finished()).is_some() {
            self.is_playing = false;
            mail.failures.push(
                "the simulation failed and has stopped. The scene is whole: reset to run it again"
                    .into(),
            );
        }
        mail.failures
    }

    pub fn frame(&self) -> &Arc<Frame> {
        &self.frame
    }

    /// Whether the scene has loaded.
    pub fn has_frame(&self) -> bool {
        self.has_frame
    }

    /// Whether the frame reflects every order.
    pub fn is_current(&self) -> bool {
        self.has_frame && self.frame.orders_done == self.orders_sent && !self.frame.is_pending
    }

    pub fn has_followed_edits(&self) -> bool {
        self.has_frame && self.frame.orders_done >= self.last_edit
    }

    /// What to draw now. Where ticks are far apart, it moves smoothly from one to the next.
    pub fn draw_list(&self) -> Arc<DrawList> {
        /// Ticks closer than this, in real seconds, look smooth as they are.
        const SMOOTH: f64 = 0.015;
        let Some((old, made)) = self
            .previous
            .as_ref()
            .filter(|it| self.is_playing && it.0.is_present)
        else {
            return self.frame.draw_list.clone();
        };
        let span = (self.frame.time - old.time) / self.frame.speed;
        let share = made.elapsed().as_secs_f64() / span;
        if self.frame.tick == old.tick + 1 && span > SMOOTH && share < 1.0 {
            Arc::new(DrawList::blended(
                &old.draw_list,
                &self.frame.draw_list,
                share as f32,
            ))
        } else {
            self.frame.draw_list.clone()
        }
    }
}
