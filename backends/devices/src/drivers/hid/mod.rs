//! The little that the drivers need of HID. Byte 0 of every report is its id.

#[cfg(not(feature = "hid"))]
mod absent;
mod family;
#[cfg(feature = "hid")]
mod system;

use std::io;
use std::time::Duration;

use crate::DeviceError;
pub(super) use family::Family;

/// This machine's HID devices. Without the cargo feature `hid`, it only says that it lacks them.
#[derive(Clone, Copy, Debug)]
pub struct SystemBus;

/// Where HID devices are found.
pub trait HidBus {
    /// All that is plugged in. One device may show several usages at one path.
    fn interfaces(&self) -> Result<Vec<HidInterface>, DeviceError>;

    /// Opens the interface at `path`, and sends it nothing.
    fn open(&self, path: &str) -> io::Result<Box<dyn HidTransport>>;
}

/// One usage of one HID device.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct HidInterface {
    /// What the system calls it.
    pub path: String,
    /// What it calls itself, if anything.
    pub name: String,
    /// The USB vendor id.
    pub vendor: u16,
    /// The USB product id.
    pub product: u16,
    /// The usage page, and the usage within it.
    pub usage: (u16, u16),
    /// Whether it is connected by Bluetooth.
    pub is_bluetooth: bool,
}

/// An open HID interface. An error from `read` or `write` means that it is gone.
pub trait HidTransport: Send {
    /// Takes the next input report and gives its length, or 0 if none comes within `timeout`.
    fn read(&mut self, report: &mut [u8], timeout: Duration) -> io::Result<usize>;

    /// Sends an output report. It may wait.
    fn write(&mut self, report: &[u8]) -> io::Result<()>;

    /// Fetches the feature report whose id is in byte 0, and gives its length.
    fn feature(&mut self, report: &mut [u8]) -> io::Result<usize>;
}

/// The little-endian `i16` at byte `at`.
pub(super) fn signed(report: &[u8], at: usize) -> f64 {
    i16::from_le_bytes([report[at], report[at + 1]]).into()
}
