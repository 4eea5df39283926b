//! The two ends of the exchange between a simulation and the force loop. Neither waits for the other.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use fieldroute_devices::TICK;
use triple_buffer::{Input, Output, TripleBuffer};

use crate::math::Vector;
use crate::report::Report;
use crate::scene::{Id, MOST_HANDS, MOST_OBJECTS, Scene};
use crate::world::World;

/// The loop's end, with all that it keeps for one run of one scene.
pub(crate) struct Connection {
    pub scenes: Output<Scene>,
    pub reports: Input<Report>,
    pub is_halted: Arc<AtomicBool>,
    pub world: World,
    /// When the last scene came, s.
    pub heard_at: f64,
}

/// The simulation's end. Dropping it takes the force off.
pub(crate) struct Exchange {
    scenes: Input<Scene>,
    reports: Output<Report>,
    is_halted: Arc<AtomicBool>,
    /// The tick of the last report taken.
    heard: u64,
    tallies: Vec<Tally>,
}

/// What the world has been given of a body's impulses.
#[derive(Clone, Copy)]
struct Tally {
    id: Id,
    tick: u64,
    impulse: [Vector; 2],
    load: [Vector; 2],
}

pub(crate) fn connect() -> (Exchange, Box<Connection>) {
    let (scenes_in, scenes_out) = TripleBuffer::default().split();
    let (reports_in, reports_out) = TripleBuffer::default().split();
    let is_halted = Arc::new(AtomicBool::new(false));
    let exchange = Exchange {
        scenes: scenes_in,
        reports: reports_out,
        is_halted: Arc::clone(&is_halted),
        heard: 0,
        tallies: Vec::new(),
    };
    let connection = Connection {
        scenes: scenes_out,
        reports: reports_in,
        is_halted,
        world: World::default(),
        heard_at: 0.0,
    };
    (exchange, Box::new(connection))
}

impl Exchange {
    pub fn send(&mut self, mut scene: Scene) {
        scene.heard = self.heard;
        scene.hands.truncate(MOST_HANDS);
        scene.objects.truncate(MOST_OBJECTS);
        let is_there = |object: usize| object < scene.objects.len();
        scene
            .hands
            .iter_mut()
            .for_each(|hand| hand.tool = hand.tool.filter(|it| is_there(it.object)));
        scene.skins.retain(|it| is_there(it.object));
        scene
            .joints
            .retain(|it| it.objects.into_iter().flatten().all(is_there));
        scene.skins.truncate(MOST_OBJECTS);
        scene.joints.truncate(MOST_OBJECTS);
        scene.effects.truncate(MOST_OBJECTS);
        self.scenes.write(scene);
    }

    pub fn receive(&mut self) {
        let report = self.reports.read();
        if std::mem::replace(&mut self.heard, report.tick) == report.tick {
            return;
        }
        self.tallies.retain(|it| {
            report
                .bodies
                .iter()
                .any(|body| body.id == it.id && body.since < it.tick)
        });
        for body in &report.bodies {
            let known = self.tallies.iter().position(|it| it.id == body.id);
            let known = known.map(|it| self.tallies.swap_remove(it));
            let (tick, given) =
                known.map_or((body.since, Default::default()), |it| (it.tick, it.impulse));
            let seconds = (report.tick - tick).max(1) as f64 * TICK;
            self.tallies.push(Tally {
                id: body.id,
                tick: report.tick,
                impulse: body.impulse,
                load: [0, 1].map(|it| (body.impulse[it] - given[it]) / seconds),
            });
        }
    }

    pub fn report(&self) -> &Report {
        self.reports.output_buffer()
    }

    pub fn load_on(&self, body: Id) -> [Vector; 2] {
        let tally = self.tallies.iter().find(|it| it.id == body);
        tally.map_or_else(Default::default, |it| it.load)
    }

    pub fn halt(&self, is_halted: bool) {
        self.is_halted.store(is_halted, Ordering::Release);
    }
}

impl Drop for Exchange {
    fn drop(&mut self) {
        self.halt(true);
    }
}
