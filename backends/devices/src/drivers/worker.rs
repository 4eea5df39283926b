//! A thread that does a driver's waiting.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};

use crate::DeviceError;

/// The side of a driver that talks to the device.
pub(super) trait Chore: Send + 'static {
    /// One exchange, which waits for a few milliseconds at most. `false` if the device is lost.
    fn step(&mut self) -> bool;
}

/// Repeats a chore. Dropping it waits until the chore has been dropped, and the force with it.
pub(super) struct Worker {
    is_stopping: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl Worker {
    pub fn start(name: &str, mut chore: impl Chore) -> Result<Self, DeviceError> {
        let is_stopping = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&is_stopping);
        let work = move || while !flag.load(Ordering::Relaxed) && chore.step() {};
        let thread = (thread::Builder::new().name(name.into()).spawn(work))
            .map_err(|why| DeviceError::Unavailable(format!("no thread for `{name}`: {why}")))?;
        Ok(Self {
            is_stopping,
            thread: Some(thread),
        })
    }

    /// Ends the chore's `park_timeout`, without waiting.
    pub fn wake(&self) {
        if let Some(thread) = &self.thread {
            thread.thread().unpark();
        }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.is_stopping.store(true, Ordering::Relaxed);
        self.wake();
        // A panic there has been printed already, and has ended its link.
        let _ = self.thread.take().map(JoinHandle::join);
    }
}
