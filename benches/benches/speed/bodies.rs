//! Rigid bodies.

use std::hash::{DefaultHasher, Hasher};

use fieldroute::Simulation;
use fieldroute_benches::harness::{Outcome, errand, medians, numbers_from, seconds};
use fieldroute_benches::scenes::{Cubes, engines, start, tick};
use fieldroute_benches::table::Figure::Seconds;
use fieldroute_benches::table::{Target, bounded, row};
use fieldroute_physics::time_in_engines;
use rapier3d::prelude as r;

/// The pile falls, and tumbles, in this many.
const TICKS: u32 = 300;

fn run(simulation: &mut Simulation, ticks: u32) {
    (0..ticks).for_each(|_| tick(simulation));
}

pub fn pile() -> Outcome {
    for (scene, cubes) in [
        ("A pile", Cubes::pile(1000)),
        ("Towers", Cubes::towers(1000, 1.0)),
    ] {
        for engine in engines() {
            let mut simulation = start(cubes.document(), engine);
            let mut bare = 0.0;
            let whole =
                seconds(|| bare = time_in_engines(|| run(&mut simulation, TICKS)).as_secs_f64());
            let [whole, bare] = [whole, bare].map(|it| Seconds(it / f64::from(TICKS)));
            let work = format!("{scene} of 1,000 boxes, a tick on {engine}");
            row(
                &work,
                whole,
                "the engine's step in it",
                bare,
                Target::AtMost(1.15),
            );
        }
    }
    Ok(())
}

/// The same pile in a program that knows only Rapier, and leaves its settings alone.
pub fn beside_stock_rapier() -> Outcome {
    let cubes = Cubes::pile(1000);
    let mut simulation = start(cubes.document(), "rapier");
    let mut world = r::PhysicsWorld::new();
    world.integration_parameters.dt = simulation.frequency().recip() as f32;
    let [x, y, z] = (Cubes::FLOOR / 2.0).into();
    let floor = r::RigidBodyBuilder::fixed().translation(r::Vector::new(0.0, -y, 0.0));
    world.insert(floor, r::ColliderBuilder::cuboid(x, y, z));
    for at in &cubes.places {
        let body = r::RigidBodyBuilder::dynamic().translation(r::Vector::new(at.x, at.y, at.z));
        world.insert(
            body.can_sleep(false),
            r::ColliderBuilder::cuboid(0.5, 0.5, 0.5),
        );
    }
    let (mut ours, mut theirs) = (0.0, 0.0);
    for _ in 0..TICKS / 10 {
        ours += seconds(|| run(&mut simulation, 10));
        theirs += seconds(|| (0..10).for_each(|_| world.step()));
    }
    let [ours, theirs] = [ours, theirs].map(|it| Seconds(it / f64::from(TICKS)));
    row(
        "A pile of 1,000 boxes, a tick on rapier",
        ours,
        "Rapier as it comes",
        theirs,
        Target::AtMost(1.15),
    );
    Ok(())
}

/// A tick's time, and a hash of where every body ends.
pub fn large_pile(engine: &str) -> Outcome<String> {
    const TICKS: u32 = 50;
    let mut simulation = start(Cubes::pile(10_000).document(), engine);
    run(&mut simulation, 100);
    let time = seconds(|| run(&mut simulation, TICKS)) / f64::from(TICKS);
    let mut hasher = DefaultHasher::new();
    let numbers = simulation
        .draw_list()
        .items
        .iter()
        .flat_map(|it| &it.transform);
    numbers.for_each(|it| hasher.write_u32(it.to_bits()));
    Ok(format!("{time} {}", hasher.finish() as u32))
}

pub fn threads() -> Outcome {
    let on =
        |threads| numbers_from(errand("large-pile", "rapier")?.env("RAYON_NUM_THREADS", threads));
    let ([one, first_hash], [two, second_hash]) = (on("1")?, on("2")?);
    let work = "10,000 bodies, a tick on two threads";
    row(
        work,
        Seconds(two),
        "one thread",
        Seconds(one),
        Target::Faster(1.4),
    );
    bounded(
        "Results that differ between the two",
        (first_hash != second_hash).into(),
        0,
    );
    Ok(())
}

pub fn sleep() -> Outcome {
    for engine in engines() {
        let mut both = [true, false].map(|it| start(Cubes::resting(10_000, it).document(), engine));
        run(&mut both[0], 80);
        run(&mut both[1], 5);
        let [asleep, awake] = medians(9, || both.each_mut().map(|it| seconds(|| run(it, 3)) / 3.0));
        let work = format!("10,000 sleeping bodies on {engine}");
        row(
            &work,
            Seconds(asleep),
            "awake",
            Seconds(awake),
            Target::AtMost(0.02),
        );
    }
    Ok(())
}
