//! The evaluator.

use std::hint::black_box;

use fieldroute::nalgebra::{Isometry3, Matrix4, UnitQuaternion, Vector3};
use fieldroute::{Document, Edit, ScopeName, Simulation};
use fieldroute_benches::harness::{Outcome, medians, numbers_from, peer, seconds};
use fieldroute_benches::scenes::{self, Track, start, tick};
use fieldroute_benches::table::Figure::Seconds;
use fieldroute_benches::table::{Target, row};

const CHAINS: usize = 10_000;
const WORK: &str = "10,000 chains, a tick with every matrix";

/// A chain, as one would write it with no graph.
struct Mover {
    track: Track,
    rotation: UnitQuaternion<f32>,
    scale: Vector3<f32>,
    world: Matrix4<f32>,
}

impl Mover {
    fn follow(&mut self, time: f64, parent: &Matrix4<f32>) {
        let Track {
            cycle,
            keys,
            places,
        } = &self.track;
        let fraction = (time / cycle).fract() as f32;
        let next = keys
            .partition_point(|it| *it <= fraction)
            .min(keys.len() - 1);
        let share = (fraction - keys[next - 1]) / (keys[next] - keys[next - 1]);
        let place = places[next - 1].lerp(&places[next], share);
        let local = Isometry3::from_parts(place.into(), self.rotation).to_homogeneous();
        self.world = parent * local.prepend_nonuniform_scaling(&self.scale);
    }
}

/// The sum of the heights of all that is drawn.
fn tick_and_read(simulation: &mut Simulation) -> f32 {
    simulation.step();
    simulation
        .draw_list()
        .items
        .iter()
        .map(|it| it.transform.m24)
        .sum()
}

pub fn chains() -> Outcome {
    let mut simulation = start(scenes::chains(CHAINS), "rapier");
    let mover = |number| Mover {
        track: Track::of(number),
        rotation: UnitQuaternion::identity(),
        scale: Vector3::repeat(1.0),
        world: Matrix4::identity(),
    };
    let mut movers: Vec<Mover> = black_box((0..CHAINS).map(mover).collect());
    // Ten ticks a turn, so that each finds the caches as it left them.
    let [ours, by_hand] = medians(31, || {
        let (mut heights, mut times) = ([0.0; 2], [0.0; 10]);
        let ours = seconds(|| {
            for time in &mut times {
                heights[0] = tick_and_read(&mut simulation);
                *time = simulation.time();
            }
        });
        let by_hand = seconds(|| {
            for time in times {
                let parent = black_box(Matrix4::identity());
                movers.iter_mut().for_each(|it| it.follow(time, &parent));
                heights[1] = black_box(&movers).iter().map(|it| it.world.m24).sum();
            }
        });
        assert!(
            (heights[0] - heights[1]).abs() < 0.01,
            "they differ: {heights:?}"
        );
        [ours / 10.0, by_hand / 10.0]
    });
    row(
        WORK,
        Seconds(ours),
        "a loop written by hand",
        Seconds(by_hand),
        Target::AtMost(10.0),
    );
    Ok(())
}

pub fn beside_x_ite() -> Outcome {
    let [theirs] = numbers_from(peer("chains.cjs").arg(CHAINS.to_string()))?;
    let mut simulation = start(scenes::chains(CHAINS), "rapier");
    let [ours] = medians(301, || [seconds(|| tick_and_read(&mut simulation))]);
    row(
        WORK,
        Seconds(ours),
        "X_ITE's event phase",
        Seconds(theirs),
        Target::Faster(200.0),
    );
    Ok(())
}

pub fn idle() -> Outcome {
    const TICKS: u32 = 1000;
    let mut both = [333_335, 1].map(|it| start(scenes::one_running_among(it), "rapier"));
    let [among, alone] = medians(31, || {
        (both.each_mut()).map(|it| seconds(|| (0..TICKS).for_each(|_| tick(it))) / f64::from(TICKS))
    });
    let work = "One chain among a million idle nodes";
    row(
        work,
        Seconds(among),
        "alone",
        Seconds(alone),
        Target::AtMost(2.0),
    );
    Ok(())
}

pub fn routes() -> Outcome {
    let (wide, deep) = (scenes::chains(33_334), scenes::one_long_chain(100_000));
    rewire("a route among 100,000 nodes", &wide, 1);
    rewire("one with 50,000 downstream", &deep, 1);
    rewire("one before the first tick", &wide, 0);
    Ok(())
}

/// Takes out the route in the middle, and puts it back, after so many ticks.
fn rewire(what: &str, document: &Document, ticks: u32) {
    let [building] = medians(3, || {
        let document = document.clone();
        [seconds(|| start(document, "rapier"))]
    });
    let mut simulation = start(document.clone(), "rapier");
    (0..ticks).for_each(|_| tick(&mut simulation));
    let route = document.scene.routes[document.scene.routes.len() / 2].clone();
    let mut edit = Edit::RemoveRoute {
        scope: ScopeName::Scene,
        route,
    };
    let mut toggle =
        || seconds(|| edit = simulation.apply(&edit).expect("the route is there to take"));
    let costs = medians(21, || [toggle(), toggle()]);
    for (verb, cost) in ["Removing", "Adding"].into_iter().zip(costs) {
        row(
            &format!("{verb} {what}"),
            Seconds(cost),
            "building the graph",
            Seconds(building),
            Target::AtMost(0.01),
        );
    }
}
