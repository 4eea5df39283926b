//! One tick of the force loop. It takes no lock, and whatever it has done with goes back by a
//! queue, to be dropped elsewhere.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};

use fieldroute_devices::{DeviceError, Reading, Wrench};
use rtrb::{Consumer, Producer};

use crate::capacity::Capacity;
use crate::exchange::Connection;
use crate::hand::{Device, Hand, Order};
use crate::report::Timing;

/// With no new scene for this long, the simulation is stuck, and the force goes off, s.
const ABANDONED: f64 = 1.0;
/// A live world's scenes come unevenly, so the loop takes this many periods to reach each.
const LIVE_SLACK: f64 = 2.0;

pub(crate) enum Delivery {
    Device(usize, Device, Capacity),
    Connection(Box<Connection>),
}

pub(crate) enum Returned {
    Device(usize, Device, DeviceError),
    Connection(#[expect(dead_code, reason = "it comes back to be dropped")] Box<Connection>),
}

/// One device in one tick.
#[derive(Clone, Copy)]
pub(crate) struct Sample {
    pub hand: usize,
    /// s.
    pub time: f64,
    pub reading: Reading,
    /// In the device's axes.
    pub sent: Wrench,
    /// N.
    pub wanted: f64,
    pub timing: Timing,
}

/// What any thread may set.
#[derive(Default)]
pub(crate) struct Switches {
    /// A bit for each hand.
    pub armed: AtomicU32,
    pub is_stopping: AtomicBool,
    /// Whether the loop has panicked. It then sends no more force.
    pub is_broken: AtomicBool,
    /// Samples for which the queue had no room.
    pub dropped: AtomicU32,
}

pub(crate) struct Servo {
    pub hands: Vec<Hand>,
    pub switches: Arc<Switches>,
    pub deliveries: Consumer<Delivery>,
    pub returns: Producer<Returned>,
    pub samples: Producer<Sample>,
    pub connection: Option<Box<Connection>>,
    pub is_live: bool,
    pub tick: u64,
    pub timing: Timing,
}

impl Servo {
    /// `time` is in seconds.
    pub fn tick(&mut self, time: f64) {
        if self.switches.is_broken.load(Ordering::Acquire) {
            return self.silence();
        }
        if catch_unwind(AssertUnwindSafe(|| self.run(time))).is_err() {
            self.switches.is_broken.store(true, Ordering::Release);
            self.silence();
        }
    }

    /// Takes the force off every device, and disarms them.
    pub fn silence(&mut self) {
        self.switches.armed.store(0, Ordering::Release);
        for (device, _) in self.hands.iter_mut().filter_map(|it| it.device.as_mut()) {
            // A device that fails now is past helping, and must not keep the others on.
            let _ = catch_unwind(AssertUnwindSafe(|| device.write(&Wrench::default())));
        }
    }

    fn run(&mut self, time: f64) {
        self.tick += 1;
        self.take_deliveries(time);
        for hand in &mut self.hands {
            hand.tracker.lag.shrink();
            hand.read(time);
        }
        let mut wanted = None;
        if let Some(connection) = &mut self.connection {
            if connection.scenes.update() {
                let slack = if self.is_live { LIVE_SLACK } else { 1.0 };
                connection.world.adopt(
                    connection.scenes.output_buffer_mut(),
                    &mut self.hands,
                    slack,
                );
                connection.heard_at = time;
            }
            let is_abandoned = self.is_live
                && time - connection.heard_at > ABANDONED + connection.world.scene.period;
            if !(is_abandoned || connection.is_halted.load(Ordering::Acquire)) {
                wanted = Some(connection.world.step(&mut self.hands, self.tick));
            }
        }
        let armed = self.switches.armed.load(Ordering::Acquire);
        let setups = self
            .connection
            .as_ref()
            .map_or(&[][..], |it| &it.world.scene.hands);
        for (place, hand) in self.hands.iter_mut().enumerate() {
            let order = wanted
                .zip(setups.get(place))
                .map_or(Order::Fade, |(all, setup)| Order::Push(all[place], setup));
            if matches!(order, Order::Fade) {
                hand.is_adrift = true;
                hand.report.proxy = hand.report.tracker.translation.vector;
            }
            hand.send(order, armed & (1 << place) != 0);
        }
        self.tell(time);
    }

    fn take_deliveries(&mut self, time: f64) {
        // Each delivery returns at most one thing, so it waits until there is room for that.
        while self.returns.slots() > self.hands.len()
            && let Ok(delivery) = self.deliveries.pop()
        {
            match delivery {
                Delivery::Device(place, device, capacity) => {
                    self.hands[place].plug(device, capacity)
                }
                Delivery::Connection(mut connection) => {
                    connection.heard_at = time;
                    if let Some(old) = self.connection.replace(connection) {
                        let _ = self.returns.push(Returned::Connection(old));
                    }
                    for hand in &mut self.hands {
                        hand.report.limiting = Default::default();
                        hand.report.buttons = Default::default();
                    }
                }
            }
        }
    }

    fn tell(&mut self, time: f64) {
        for (place, hand) in self.hands.iter_mut().enumerate() {
            if let Some(error) = hand.loss.take()
                && let Some((device, _)) = hand.device.take()
            {
                self.switches
                    .armed
                    .fetch_and(!(1 << place), Ordering::AcqRel);
                (hand.report.capacity, hand.report.is_armed) = (None, false);
                let _ = self.returns.push(Returned::Device(place, device, error));
            }
            let sample = Sample {
                hand: place,
                time,
                reading: hand.report.reading,
                sent: hand.sent,
                wanted: hand.report.wanted.force.norm(),
                timing: self.timing,
            };
            if hand.report.capacity.is_some() && self.samples.push(sample).is_err() {
                self.switches.dropped.fetch_add(1, Ordering::Relaxed);
            }
        }
        if let Some(connection) = &mut self.connection {
            let report = connection.reports.input_buffer_mut();
            (report.tick, report.timing) = (self.tick, self.timing);
            report.hands.clear();
            report.hands.extend(self.hands.iter().map(|it| it.report));
            connection.world.report(report);
            connection.reports.publish();
        }
    }

    /// Starts scripted devices afresh.
    pub fn rewind(&mut self) {
        self.tick = 0;
        for hand in &mut self.hands {
            let mut device = hand.device.take();
            device.iter_mut().for_each(|(it, _)| it.rewind());
            *hand = Hand {
                device,
                ..Hand::default()
            };
        }
    }
}

impl Drop for Servo {
    fn drop(&mut self) {
        self.silence();
    }
}
