//! A simulation's hold on a station.

use std::time::{Duration, Instant};

use fieldroute_devices::TICK;

use super::{Drive, Station, lock};
use crate::exchange::{self, Exchange};
use crate::math::Vector;
use crate::report::Report;
use crate::scene::{Id, Scene};
use crate::servo::Delivery;

/// One run of one scene on a station's devices. A newer link takes them over, and dropping this
/// one takes its force off.
pub struct Link {
    station: Station,
    exchange: Exchange,
    /// Which of the station's links it is.
    number: u64,
    /// The scene time that the loop's own counts from, s.
    start: f64,
    /// What each tick in lockstep has cost, if that is being kept.
    costs: Option<Vec<Duration>>,
}

impl Station {
    /// Hands the devices to a scene whose time is `time`, s. Scripted ones start again.
    #[doc(hidden)]
    pub fn connect(&self, time: f64) -> Link {
        let (exchange, connection) = exchange::connect();
        let mut drive = lock(&self.0.drive);
        drive.links += 1;
        lock(&self.0.desk).deliver(Delivery::Connection(connection));
        if let Drive::Lockstep(servo) = &mut drive.how {
            servo.rewind();
            servo.tick(0.0);
            lock(&self.0.desk).tend();
        }
        let mut link = Link {
            station: self.clone(),
            exchange,
            number: drive.links,
            start: time,
            costs: None,
        };
        link.exchange.receive();
        link
    }
}

impl Link {
    /// Its station.
    pub fn station(&self) -> &Station {
        &self.station
    }

    /// Replaces the loop's scene.
    pub fn send(&mut self, scene: Scene) {
        self.exchange.send(scene);
    }

    /// Takes the loop's newest report. A loop in lockstep first runs up to scene time `time`, s.
    pub fn advance(&mut self, time: f64) {
        /// Ticks between two emptyings of the queue of samples.
        const BATCH: u64 = 1000;
        let mut drive = lock(&self.station.0.drive);
        if let (true, Drive::Lockstep(servo)) = (drive.links == self.number, &mut drive.how) {
            // The first tick was at time 0.
            let last = ((time - self.start) / TICK + 1e-6) as u64 + 1;
            for tick in servo.tick..last {
                let start = self.costs.is_some().then(Instant::now);
                servo.tick(tick as f64 / TICK.recip());
                self.costs
                    .iter_mut()
                    .for_each(|costs| costs.extend(start.map(|it| it.elapsed())));
                if tick % BATCH == 0 || tick + 1 == last {
                    lock(&self.station.0.desk).tend();
                }
            }
        }
        drop(drive);
        self.exchange.receive();
    }

    /// From now on, times each tick that runs in lockstep.
    pub fn start_timing(&mut self) {
        self.costs = Some(Vec::new());
    }

    /// The median and the 99th percentile of those times, if there are any.
    pub fn tick_costs(&self) -> Option<[Duration; 2]> {
        let mut costs = self.costs.clone().filter(|it| !it.is_empty())?;
        costs.sort_unstable();
        Some([50, 99].map(|percent| costs[costs.len() * percent / 100]))
    }

    /// The report that was last taken.
    pub fn report(&self) -> &Report {
        self.exchange.report()
    }

    /// The impulses that hands gave a body between the last two reports, as a steady force and a
    /// torque about its centre of mass.
    pub fn load_on(&self, body: Id) -> [Vector; 2] {
        self.exchange.load_on(body)
    }

    /// While a scene is paused there is no force, and nothing in the loop moves.
    pub fn pause(&self, is_paused: bool) {
        self.exchange.halt(is_paused);
    }
}
