//! Where a simulation's time goes.

use std::time::{Duration, Instant};

/// Time spent in each part of a tick, since profiling began.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Profile {
    /// Inside the physics engines.
    pub engine: Duration,
    /// Cascades: the clock, reactive nodes, and writing the engines' results.
    pub graph: Duration,
    /// Spawning, and carrying changed fields to the engines.
    pub sync: Duration,
    /// The force loop, while it runs in step, and the exchange with it.
    pub haptics: Duration,
    /// Updating the draw list, with the pure nodes that it reads.
    pub draw_list: Duration,
}

/// Runs `work`, and adds its time to one part of `profile` if that is being kept.
pub(crate) fn timed<T>(
    profile: &mut Option<Profile>,
    part: fn(&mut Profile) -> &mut Duration,
    work: impl FnOnce() -> T,
) -> T {
    let Some(profile) = profile else {
        return work();
    };
    let start = Instant::now();
    let result = work();
    *part(profile) += start.elapsed();
    result
}
