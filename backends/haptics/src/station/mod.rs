//! A set of devices, and the force loop that serves them. It outlasts the scenes that it runs.

mod clock;
mod desk;
mod emergency;
mod link;

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use fieldroute_devices::{DeviceError, HapticDevice, Spec};
use rtrb::RingBuffer;

use self::desk::{Desk, Slot};
pub use self::desk::{DeviceStatus, ForceSample, Notice};
pub use self::emergency::{close_all, guard_process};
pub use self::link::Link;
use crate::hand::Hand;
use crate::report::Timing;
use crate::scene::MOST_HANDS;
use crate::servo::{Servo, Switches};

/// How often the loop's queues are emptied.
const TENDING: Duration = Duration::from_millis(20);
/// How often a device that is not there is looked for.
const RETRY: Duration = Duration::from_secs(1);

/// Where a device comes from.
#[non_exhaustive]
pub enum Source {
    /// It is opened by name, and again whenever it is plugged back in.
    Named(Spec),
    /// It is open already.
    Open(Box<dyn HapticDevice>),
}

/// Clones are the same station. When the last goes, the force is taken off and the devices close.
#[derive(Clone)]
pub struct Station(Arc<Inner>);

struct Inner {
    switches: Arc<Switches>,
    is_live: bool,
    has_priority: Arc<AtomicBool>,
    /// The loop's thread takes neither of these locks.
    drive: Mutex<Driving>,
    desk: Mutex<Desk>,
}

struct Driving {
    how: Drive,
    /// How many links it has given out.
    links: u64,
}

enum Drive {
    Lockstep(Box<Servo>),
    Thread(JoinHandle<()>),
    Closed,
}

/// How a station is doing.
#[derive(Clone, Debug)]
pub struct Status {
    /// In the order that they were asked for.
    pub devices: Vec<DeviceStatus>,
    /// The loop's.
    pub timing: Timing,
    /// Whether the system has raised the priority of the loop's thread.
    pub has_priority: bool,
    /// Whether the loop has panicked, and so sends no more force.
    pub is_broken: bool,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Station {
    /// Opens devices, disarmed. If all are scripted the loop runs in lockstep with the scene, and
    /// otherwise on a thread. One that is not there yet is no error, and is looked for each second.
    pub fn open(sources: Vec<Source>) -> Result<Self, String> {
        if sources.len() > MOST_HANDS {
            return Err(format!("at most {MOST_HANDS} devices can work at once"));
        }
        let switches = Arc::<Switches>::default();
        let (deliveries, to_servo) = RingBuffer::new(16);
        let (from_servo, returns) = RingBuffer::new(64);
        let (sampler, samples) = RingBuffer::new(2048 * MOST_HANDS);
        let mut desk = Desk {
            slots: Vec::new(),
            switches: Arc::clone(&switches),
            deliveries,
            waiting: Default::default(),
            returns,
            samples,
            timing: Timing::default(),
            notices: Vec::new(),
        };
        let mut is_live = false;
        for (place, source) in sources.into_iter().enumerate() {
            let mut slot = Slot::default();
            let opened = match source {
                Source::Named(spec) => {
                    slot.status.title = spec.to_string();
                    slot.spec.insert(spec).open()
                }
                Source::Open(device) => {
                    slot.status.title = device.profile().name;
                    Ok(device)
                }
            };
            if let Err(DeviceError::Invalid(why)) = opened {
                return Err(why);
            }
            is_live |= !opened.as_ref().is_ok_and(|it| it.profile().is_scripted);
            desk.slots.push(slot);
            desk.plug(place, opened);
        }
        let servo = Servo {
            hands: desk.slots.iter().map(|_| Hand::default()).collect(),
            switches: Arc::clone(&switches),
            deliveries: to_servo,
            returns: from_servo,
            samples: sampler,
            connection: None,
            is_live,
            tick: 0,
            timing: Timing::default(),
        };
        Self::start(servo, desk).map_err(|why| format!("cannot start the force loop: {why}"))
    }

    fn start(servo: Servo, desk: Desk) -> std::io::Result<Self> {
        let (switches, is_live) = (Arc::clone(&servo.switches), servo.is_live);
        let has_priority = Arc::<AtomicBool>::default();
        let thread = |name: &str| std::thread::Builder::new().name(name.into());
        let how = if is_live {
            let has_priority = Arc::clone(&has_priority);
            Drive::Thread(thread("force loop").spawn(move || {
                has_priority.store(clock::raise_priority(), Ordering::Release);
                clock::run(servo);
            })?)
        } else {
            Drive::Lockstep(Box::new(servo))
        };
        let inner = Arc::new(Inner {
            switches,
            is_live,
            has_priority,
            drive: Mutex::new(Driving { how, links: 0 }),
            desk: Mutex::new(desk),
        });
        emergency::enrol(Arc::downgrade(&inner));
        if is_live {
            let inner = Arc::downgrade(&inner);
            thread("device keeper").spawn(move || keep(&inner))?;
        }
        Ok(Self(inner))
    }

    /// Whether a device, counted from 0, is open.
    pub fn is_connected(&self, device: usize) -> bool {
        lock(&self.0.desk)
            .slots
            .get(device)
            .is_some_and(|it| it.status.profile.is_some())
    }

    /// How many devices were asked for.
    pub fn device_count(&self) -> usize {
        lock(&self.0.desk).slots.len()
    }

    /// Whether the loop follows the clock, so that the scene must too.
    pub fn is_live(&self) -> bool {
        self.0.is_live
    }

    /// Allows force on every device, or takes it off at once. One that is lost is disarmed.
    pub fn arm(&self, is_armed: bool) {
        let hands = if is_armed { (1 << MOST_HANDS) - 1 } else { 0 };
        self.0.switches.armed.store(hands, Ordering::Release);
    }

    /// As of a few milliseconds ago.
    #[doc(hidden)]
    pub fn status(&self) -> Status {
        let (desk, switches) = (lock(&self.0.desk), &self.0.switches);
        let armed = switches.armed.load(Ordering::Acquire);
        let device = |(place, slot): (usize, &Slot)| DeviceStatus {
            is_armed: armed & (1 << place) != 0,
            ..slot.status.clone()
        };
        Status {
            devices: desk.slots.iter().enumerate().map(device).collect(),
            timing: desk.timing,
            has_priority: self.0.has_priority.load(Ordering::Acquire),
            is_broken: self.is_broken(),
        }
    }

    /// Whether the loop has panicked, and so sends no more force.
    pub fn is_broken(&self) -> bool {
        self.0.switches.is_broken.load(Ordering::Acquire)
    }

    /// A device's force in each tick of the last few seconds.
    #[doc(hidden)]
    pub fn history(&self, device: usize) -> Vec<ForceSample> {
        let desk = lock(&self.0.desk);
        desk.slots
            .get(device)
            .map(|it| it.history.iter().copied().collect())
            .unwrap_or_default()
    }

    /// What has happened since the last call that the user should know: devices lost and found,
    /// and recordings that failed.
    pub fn take_notices(&self) -> Vec<Notice> {
        std::mem::take(&mut lock(&self.0.desk).notices)
    }

    /// Ends any recording of a device and, given a `path`, starts a trace there of every tick.
    pub fn record(&self, device: usize, path: Option<&Path>) -> Result<(), String> {
        let mut desk = lock(&self.0.desk);
        let lost = desk.tend();
        let outcome = desk.record(device, path);
        drop((desk, lost));
        outcome
    }

    /// Takes the force off, closes the devices and ends the recordings, for every clone.
    pub fn close(&self) {
        self.0.close();
    }
}

impl Inner {
    fn disarm(&self) {
        self.switches.armed.store(0, Ordering::Release);
    }

    fn close(&self) {
        self.disarm();
        self.switches.is_stopping.store(true, Ordering::Release);
        // Held to the end, so that a second caller does not go on before the force is off.
        let mut drive = lock(&self.drive);
        if let Drive::Thread(thread) = std::mem::replace(&mut drive.how, Drive::Closed) {
            // It catches its own panics.
            let _ = thread.join();
        }
        let mut desk = lock(&self.desk);
        desk.tend();
        desk.end_recordings();
    }
}

impl Drop for Inner {
    fn drop(&mut self) {
        self.close();
    }
}

/// Empties the loop's queues and looks for missing devices, until the station closes.
fn keep(station: &Weak<Inner>) {
    let mut last_look = Instant::now();
    loop {
        std::thread::sleep(TENDING);
        let Some(inner) = station
            .upgrade()
            .filter(|it| !it.switches.is_stopping.load(Ordering::Acquire))
        else {
            return;
        };
        let lost = lock(&inner.desk).tend();
        drop(lost);
        if last_look.elapsed() < RETRY {
            continue;
        }
        let wanted = |slot: &Slot| slot.spec.clone().filter(|_| slot.status.profile.is_none());
        let missing: Vec<Option<Spec>> = lock(&inner.desk).slots.iter().map(wanted).collect();
        // Opening can take seconds, and must not keep a station alive that its users have dropped.
        drop(inner);
        for (place, spec) in missing.into_iter().enumerate() {
            if let Some((opened, inner)) = spec.map(|it| it.open()).zip(station.upgrade()) {
                lock(&inner.desk).plug(place, opened);
            }
        }
        last_look = Instant::now();
    }
}
