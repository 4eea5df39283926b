//! A HID bus whose devices send the bytes that a test gives them.

use std::collections::VecDeque;
use std::io;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use fieldroute_devices::DeviceError;
use fieldroute_devices::drivers::{HidBus, HidInterface, HidTransport};

#[derive(Default)]
pub struct Wire {
    /// Input reports, each sent once.
    pub queue: VecDeque<Vec<u8>>,
    /// The input report that is sent over and over while none is queued.
    pub stream: Option<Vec<u8>>,
    pub features: Vec<Vec<u8>>,
    pub written: Vec<(Instant, Vec<u8>)>,
    /// An output report never gets through while this is set.
    pub is_jammed: bool,
    pub is_forbidden: bool,
    pub is_unplugged: bool,
}

#[derive(Clone, Default)]
pub struct Gadget(Arc<Mutex<Wire>>);

#[derive(Default)]
pub struct Bus(pub Vec<(HidInterface, Gadget)>);

impl Gadget {
    pub fn wire(&self) -> MutexGuard<'_, Wire> {
        self.0.lock().unwrap()
    }

    pub fn send(&self, report: &[u8]) {
        self.wire().queue.push_back(report.into());
    }
}

impl Bus {
    pub fn plug(&mut self, vendor: u16, product: u16, usage: (u16, u16)) -> Gadget {
        static PLUGGED: AtomicU32 = AtomicU32::new(0);
        let interface = HidInterface {
            path: format!("hid{}", PLUGGED.fetch_add(1, Ordering::Relaxed)),
            vendor,
            product,
            usage,
            ..HidInterface::default()
        };
        let gadget = Gadget::default();
        self.0.push((interface, gadget.clone()));
        gadget
    }
}

impl HidBus for Bus {
    fn interfaces(&self) -> Result<Vec<HidInterface>, DeviceError> {
        // In no helpful order.
        Ok(self.0.iter().rev().map(|(it, _)| it.clone()).collect())
    }

    fn open(&self, path: &str) -> io::Result<Box<dyn HidTransport>> {
        let (_, gadget) = self.0.iter().find(|(it, _)| it.path == path).unwrap();
        if gadget.wire().is_forbidden {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        Ok(Box::new(gadget.clone()))
    }
}

impl HidTransport for Gadget {
    fn read(&mut self, report: &mut [u8], timeout: Duration) -> io::Result<usize> {
        if self.wire().queue.is_empty() {
            std::thread::sleep(timeout);
        }
        let mut wire = self.wire();
        if wire.is_unplugged {
            return Err(io::ErrorKind::BrokenPipe.into());
        }
        let next = wire.queue.pop_front().or_else(|| wire.stream.clone());
        Ok(copy(&next.unwrap_or_default(), report))
    }

    fn write(&mut self, report: &[u8]) -> io::Result<()> {
        crate::rig::until(|| !self.wire().is_jammed);
        let mut wire = self.wire();
        if wire.is_unplugged {
            return Err(io::ErrorKind::BrokenPipe.into());
        }
        wire.written.push((Instant::now(), report.into()));
        Ok(())
    }

    fn feature(&mut self, report: &mut [u8]) -> io::Result<usize> {
        let wire = self.wire();
        let found = wire.features.iter().find(|it| it[0] == report[0]);
        Ok(copy(found.ok_or(io::ErrorKind::BrokenPipe)?, report))
    }
}

fn copy(from: &[u8], to: &mut [u8]) -> usize {
    let length = from.len().min(to.len());
    to[..length].copy_from_slice(&from[..length]);
    length
}

/// Writes little-endian numbers into a report, from byte `at` on.
pub fn put(report: &mut [u8], at: usize, numbers: &[i16]) {
    let bytes: Vec<_> = numbers.iter().flat_map(|it| it.to_le_bytes()).collect();
    report[at..at + bytes.len()].copy_from_slice(&bytes);
}
