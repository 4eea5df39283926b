//! Work on a thread of its own, which gives one result.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::mpsc::{Receiver, TryRecvError, channel};

use fieldroute_nodes::cad::Progress;

use super::waking::WakesOnPanic;

#[derive(Default)]
struct Shared {
    /// The bits of a share from 0 to 1.
    progress: AtomicU32,
    is_unwanted: AtomicBool,
}

/// Dropping it ends the work when that next reports its progress.
pub struct Job<T> {
    shared: Arc<Shared>,
    result: Receiver<Result<T, String>>,
}

impl<T: Send + 'static> Job<T> {
    pub fn start(
        window: &egui::Context,
        work: impl FnOnce(Progress<'_>) -> Result<T, String> + Send + 'static,
    ) -> Self {
        let (shared, (sender, result)) = (Arc::<Shared>::default(), channel());
        let (theirs, window) = (shared.clone(), window.clone());
        std::thread::spawn(move || {
            let _last_word = WakesOnPanic(window.clone());
            let progress = |done: usize, all: usize| {
                theirs.progress.store(
                    (done as f32 / all.max(1) as f32).to_bits(),
                    Ordering::Relaxed,
                );
                window.request_repaint_after_secs(0.1);
                !theirs.is_unwanted.load(Ordering::Relaxed)
            };
            // Nobody listens once the job is dropped.
            let _ = sender.send(work(&progress));
            window.request_repaint();
        });
        Self { shared, result }
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        f32::from_bits(self.shared.progress.load(Ordering::Relaxed))
    }

    /// The result, if there is a job and it has ended. It is then gone from `slot`.
    pub fn finish(slot: &mut Option<Self>) -> Option<Result<T, String>> {
        let result = match slot.as_ref()?.result.try_recv() {
            Ok(result) => result,
            Err(TryRecvError::Disconnected) => Err("the work failed before its end".into()),
            Err(TryRecvError::Empty) => return None,
        };
        *slot = None;
        Some(result)
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.shared.is_unwanted.store(true, Ordering::Relaxed);
    }
}
