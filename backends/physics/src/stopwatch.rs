//! Times the built-in engines' own steps, apart from all that is done around them.

use std::cell::Cell;
use std::time::{Duration, Instant};

thread_local! {
    static SPENT: Cell<Option<Duration>> = const { Cell::new(None) };
}

/// Runs `work`, and says how much of its time went into the engines' own steps.
#[doc(hidden)]
pub fn time_in_engines(work: impl FnOnce()) -> Duration {
    SPENT.set(Some(Duration::ZERO));
    work();
    SPENT.take().unwrap_or_default()
}

pub(crate) fn in_engine(step: impl FnOnce()) {
    let start = SPENT.get().map(|spent| (spent, Instant::now()));
    step();
    SPENT.set(start.map(|(spent, start)| spent + start.elapsed()));
}
