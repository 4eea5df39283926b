//! Memory. It is a program apart, as counting allocations slows them.

use fieldroute::nodes::Spawner;
use fieldroute_benches::harness::{self, Outcome, errand, numbers_from};
use fieldroute_benches::scenes::{self, engines, start, tick};
use fieldroute_benches::table::Figure::Bytes;
use fieldroute_benches::table::{Target, bounded, row, tenfold};

fn main() -> Outcome {
    harness::main(
        &[("idle", idle), ("growth", growth), ("hour", hour)],
        &[("spawning", spawning)],
    )
}

fn idle() -> Outcome {
    let mut simulation = start(scenes::one_running_among(333_335), "rapier");
    (0..10).for_each(|_| tick(&mut simulation));
    let counted = allocation_counter::measure(|| (0..1000).for_each(|_| tick(&mut simulation)));
    bounded(
        "Allocations in 1,000 ticks of one chain",
        counted.count_total,
        0,
    );
    Ok(())
}

fn growth() -> Outcome {
    scenes::at_two_sizes(
        |work| allocation_counter::measure(work).bytes_max as f64,
        1,
        |work, costs| tenfold(work, costs.map(Bytes)),
    )
}

fn hour() -> Outcome {
    for engine in engines() {
        let [early, late] = numbers_from(&mut errand("spawning", engine)?)?;
        let work = format!("An hour of spawning on {engine}");
        row(
            &work,
            Bytes(late),
            "its first five minutes",
            Bytes(early),
            Target::AtMost(1.02),
        );
    }
    Ok(())
}

/// The process's memory, which takes in that of C++, after five minutes of scene time and after sixty.
fn spawning(engine: &str) -> Outcome<String> {
    let mut simulation = start(scenes::ramps(Spawner::lifetime, 1.5)?, engine);
    let mut after = |minutes: f64| {
        while simulation.time() < 60.0 * minutes {
            tick(&mut simulation);
        }
        resident_bytes()
    };
    Ok(format!("{} {}", after(5.0)?, after(60.0)?))
}

fn resident_bytes() -> Outcome<u64> {
    let status = std::fs::read_to_string("/proc/self/status")?;
    let line = status.lines().find_map(|it| it.strip_prefix("RssAnon:"));
    let kibibytes: u64 = line
        .ok_or("no RssAnon")?
        .trim_end_matches("kB")
        .trim()
        .parse()?;
    Ok(kibibytes * 1024)
}
