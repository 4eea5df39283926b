//! What the scrub cache costs, beside the simulation that it keeps: 1,000 bodies, awake for 60 s.

use std::time::{Duration, Instant};

use fieldroute_benches::scenes::{Cubes, start};

const SECONDS: f64 = 60.0;

fn timed(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

fn main() {
    let [mut plain, mut cached] =
        [(); 2].map(|()| start(Cubes::towers(1000, 0.2).document(), "rapier"));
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
