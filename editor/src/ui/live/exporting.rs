//! Exports an animation on a thread of its own.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::thread::JoinHandle;

use fieldroute_core::{Diagnostic, Document};
use fieldroute_nodes::{Simulation, Toolkit};

use crate::export::{Order, Receipt, Run, export};
use crate::files::FileError;

#[derive(Default)]
struct Shared {
    /// In thousandths.
    progress: AtomicU32,
    is_cancelled: AtomicBool,
}

/// Dropping it cancels the work, and waits until that has left no file behind.
pub struct Exporting {
    pub path: PathBuf,
    shared: Arc<Shared>,
    thread: Option<JoinHandle<Result<Receipt, Stop>>>,
}

enum Stop {
    Cancelled,
    Failed(String),
}

impl From<FileError> for Stop {
    fn from(error: FileError) -> Self {
        Self::Failed(error.to_string())
    }
}

struct Work {
    simulation: Simulation,
    shared: Arc<Shared>,
}

impl Run for Work {
    type Error = Stop;

    fn simulation(&mut self) -> &mut Simulation {
        &mut self.simulation
    }

    fn step(&mut self) -> Result<(), Stop> {
        self.simulation.step();
        let error = self.simulation.warnings().iter().find(|it| it.is_error());
        error
            .map(Diagnostic::to_string)
            .map_or(Ok(()), |why| Err(Stop::Failed(why)))
    }

    fn note_progress(&mut self, done: usize, all: usize) -> Result<(), Stop> {
        self.shared
            .progress
            .store((1000 * done / all.max(1)) as u32, Ordering::Relaxed);
        match self.shared.is_cancelled.load(Ordering::Relaxed) {
            true => Err(Stop::Cancelled),
            false => Ok(()),
        }
    }
}

impl Exporting {
    pub(crate) fn start(document: Document, toolkit: Toolkit, order: Order, path: PathBuf) -> Self {
        let (shared, target) = (Arc::<Shared>::default(), path.clone());
        let own = shared.clone();
        let thread = std::thread::spawn(move || {
            let simulation = Simulation::new(document, &toolkit);
            export(
                &mut Work {
                    simulation,
                    shared: own,
                },
                &order,
                &target,
            )
        });
        Self {
            path,
            shared,
            thread: Some(thread),
        }
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        self.shared.progress.load(Ordering::Relaxed) as f32 / 1000.0
    }

    pub fn cancel(&self) {
        self.shared.is_cancelled.store(true, Ordering::Relaxed);
    }

    /// How it has ended, if it has.
    pub(crate) fn outcome(&mut self) -> Option<Result<Receipt, String>> {
        Some(match self.thread.take_if(|it| it.is_finished())?.join() {
            Ok(Ok(receipt)) => Ok(receipt),
            Ok(Err(Stop::Failed(why))) => Err(why),
            Ok(Err(Stop::Cancelled)) => Err("The export is cancelled.".into()),
            Err(_) => Err("The export failed.".into()),
        })
    }
}

impl Drop for Exporting {
    fn drop(&mut self) {
        self.cancel();
        self.thread.take().map(JoinHandle::join);
    }
}
