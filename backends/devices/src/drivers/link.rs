//! Samples and forces, passed without a lock between the force loop and a thread that serves a
//! device. Each side distrusts what the other said too long ago.

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use triple_buffer::{Input, Output, triple_buffer};

use crate::{DeviceError, Wrench};

/// The force goes off when the loop has been silent for this long.
pub(super) const WATCHDOG: Duration = Duration::from_millis(20);
/// How long a device may take to answer while it is opened.
pub(super) const PATIENCE: Duration = Duration::from_secs(3);

type Stamped<T> = Option<(Instant, T)>;

/// The force loop's end.
pub(super) struct LoopEnd<T: Send> {
    samples: Output<Stamped<T>>,
    commands: Input<Stamped<Wrench>>,
    failure: Arc<OnceLock<String>>,
    shelf_life: Duration,
}

/// The serving thread's end.
pub(super) struct DeviceEnd<T: Send> {
    samples: Input<Stamped<T>>,
    commands: Output<Stamped<Wrench>>,
    failure: Arc<OnceLock<String>>,
}

/// A link on which a sample is fresh for `shelf_life`.
pub(super) fn link<T: Copy + Send>(shelf_life: Duration) -> (LoopEnd<T>, DeviceEnd<T>) {
    let (samples_in, samples_out) = triple_buffer(&None);
    let (commands_in, commands_out) = triple_buffer(&None);
    let failure = Arc::new(OnceLock::new());
    let loop_end = LoopEnd {
        samples: samples_out,
        commands: commands_in,
        failure: Arc::clone(&failure),
        shelf_life,
    };
    let device_end = DeviceEnd {
        samples: samples_in,
        commands: commands_out,
        failure,
    };
    (loop_end, device_end)
}

impl<T: Copy + Send> LoopEnd<T> {
    /// The newest sample, if it is fresh.
    pub fn read(&mut self) -> Result<Option<T>, DeviceError> {
        self.check()?;
        Ok(younger_than(self.shelf_life, *self.samples.read()))
    }

    pub fn write(&mut self, wrench: &Wrench) -> Result<(), DeviceError> {
        self.commands.write(Some((Instant::now(), *wrench)));
        self.check()
    }

    /// Waits for the first sample of the device called `name`, as the last step of opening it.
    pub fn await_first(&mut self, name: &str) -> Result<(), DeviceError> {
        let start = Instant::now();
        while self.samples.read().is_none() {
            if let Some(why) = self.failure.get() {
                return Err(DeviceError::Unavailable(why.clone()));
            }
            if start.elapsed() > PATIENCE {
                let why = format!("{name} tells no position: check its cable and its power");
                return Err(DeviceError::Unavailable(why));
            }
            std::thread::sleep(Duration::from_millis(1));
        }
        Ok(())
    }

    fn check(&self) -> Result<(), DeviceError> {
        (self.failure.get()).map_or(Ok(()), |why| Err(DeviceError::Lost(why.clone())))
    }
}

impl<T: Send> DeviceEnd<T> {
    pub fn publish(&mut self, sample: T) {
        self.samples.write(Some((Instant::now(), sample)));
    }

    /// What to push with now: nothing, if the loop is silent or the device has failed.
    pub fn command(&mut self) -> Wrench {
        let command = younger_than(WATCHDOG, *self.commands.read());
        (command.filter(|_| self.failure.get().is_none())).unwrap_or_default()
    }

    /// Ends the link. Only the first reason is kept.
    pub fn fail(&self, why: impl FnOnce() -> String) {
        self.failure.get_or_init(why);
    }
}

impl<T: Send> Drop for DeviceEnd<T> {
    fn drop(&mut self) {
        self.fail(|| "the device's driver has stopped".into());
    }
}

fn younger_than<T>(age: Duration, stamped: Stamped<T>) -> Option<T> {
    stamped.and_then(|(stamp, it)| (stamp.elapsed() <= age).then_some(it))
}
