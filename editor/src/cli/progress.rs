//! A progress bar for long work, and a clean end to that work on Ctrl-C.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::failure::{Failure, INTERRUPTED, Outcome};

/// Shorter work shows no bar.
const PATIENCE: Duration = Duration::from_millis(500);

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub(super) struct Progress {
    start: Instant,
    bar: Option<ProgressBar>,
}

impl Progress {
    /// Call it before any device is opened, or the devices' own handler ends the process at once.
    pub fn start() -> Self {
        // A program that has a handler of its own keeps it.
        let _ = ctrlc::set_handler(|| {
            fieldroute_haptics::close_all();
            if IS_INTERRUPTED.swap(true, Ordering::Relaxed) {
                std::process::exit(INTERRUPTED.into());
            }
        });
        Self {
            start: Instant::now(),
            bar: None,
        }
    }

    /// The bar is on standard error, if that is a terminal. Fails once the user has interrupted.
    pub fn note(&mut self, done: usize, all: usize) -> Outcome {
        if self.bar.is_none() && self.start.elapsed() > PATIENCE {
            let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%, {eta} left");
            self.bar = style.ok().map(|it| ProgressBar::no_length().with_style(it));
        }
        if let Some(bar) = &self.bar {
            bar.set_length(all as u64);
            bar.set_position(done as u64);
        }
        require_calm()
    }

    /// Fails if the user has interrupted, which explains any other failure.
    pub fn finish(self) -> Outcome {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
        require_calm()
    }
}

fn require_calm() -> Outcome {
    match IS_INTERRUPTED.load(Ordering::Relaxed) {
        true => Err(Failure::Interrupted),
        false => Ok(()),
    }
}
