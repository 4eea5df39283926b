//! What the scrub cache costs, beside the simulation that it keeps: 1,000 bodies, awake for 60 s.

use std::time::{Duration, Instant};

use fieldroute::nalgebra::Vector3;
use fieldroute::nodes::{Box, RigidBody, Shape};
use fieldroute::{Document, NodeDef, Simulation, Toolkit};

const SECONDS: f64 = 60.0;

/// A pile of boxes that never sleep.
fn pile() -> Document {
    let mut document = Document::default();
    let scene = &mut document.scene;
    for (name, size) in [
        ("Cube", Vector3::repeat(0.2)),
        ("Slab", Vector3::new(40.0, 1.0, 40.0)),
    ] {
        scene.add(name, NodeDef::of::<Box>().with(Box::size, size));
        scene.add(
            &format!("{name}Shape"),
            NodeDef::of::<Shape>().with_node(Shape::geometry, name),
        );
    }
    let body = |shape, at| {
        NodeDef::of::<RigidBody>()
            .with_nodes(RigidBody::children, &[shape])
            .with(RigidBody::position, at)
    };
    scene.add_root(
        "Floor",
        body("SlabShape", Vector3::new(0.0, -0.5, 0.0)).with(RigidBody::fixed, true),
    );
    let mut random = fastrand::Rng::with_seed(1);
    for number in 0..1000_u16 {
        let cell = Vector3::new(number % 10, number / 100, number / 10 % 10).cast::<f32>();
        let at = (cell + Vector3::from_fn(|_, _| 0.2 * random.f32())) * 0.26 + Vector3::y() * 0.2;
        scene.add_root(
            &format!("Box{number}"),
            body("CubeShape", at).with(RigidBody::autoDisable, false),
        );
    }
    document
}

fn timed(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

fn main() {
    let [mut plain, mut cached] = [(); 2].map(|()| Simulation::new(pile(), &Toolkit::default()));
    cached.start_caching();
    plain.start_profiling();
    cached.start_profiling();
    // In turns, so that both meet the same machine.
    let (mut without, mut with) = (Duration::ZERO, Duration::ZERO);
    for part in 1..=600 {
        without += timed(|| plain.run_until(SECONDS * f64::from(part) / 600.0));
        with += timed(|| cached.run_until(SECONDS * f64::from(part) / 600.0));
    }
    let step = plain.profile().map_or(without, |it| it.engine) / plain.tick() as u32;
    println!("The engine's step takes {step:.2?}.");
    println!(
        "Caching: {with:.2?} against {without:.2?}, a ratio of {:.3}, in {} MB.",
        with.div_duration_f64(without),
        cached.cache_bytes() >> 20
    );

    let mut random = fastrand::Rng::with_seed(2);
    for (kind, is_on_tick) in [("on a step", true), ("between steps", false)] {
        let mut show = || {
            let ticks = random.f64() * 100.0 * SECONDS;
            let time = if is_on_tick { ticks.floor() } else { ticks } / 100.0;
            timed(|| {
                assert_eq!(
                    cached.as_at(time).map(|it| it.draw_list().items.len()),
                    Some(1001)
                )
            })
        };
        let mut times: Vec<Duration> = (0..1000).map(|_| show()).collect();
        times.sort();
        let [median, high] = [times[500], times[990]];
        let ratios = [median, high].map(|it| it.div_duration_f64(step));
        println!(
            "A random time {kind}, with its draw list: median {median:.2?}, p99 {high:.2?}; {:.3} and {:.3} of a step.",
            ratios[0], ratios[1]
        );
    }
}
