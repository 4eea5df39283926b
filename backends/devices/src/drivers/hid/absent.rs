//! The system's bus, in a build without hidapi.

use std::io;

use super::{HidBus, HidInterface, HidTransport, SystemBus};
use crate::DeviceError;

const LACK: &str = "this build has no HID devices: build it with the cargo feature `hid`";

impl HidBus for SystemBus {
    fn interfaces(&self) -> Result<Vec<HidInterface>, DeviceError> {
        Err(DeviceError::Invalid(LACK.into()))
    }

    fn open(&self, _: &str) -> io::Result<Box<dyn HidTransport>> {
        Err(io::Error::new(io::ErrorKind::Unsupported, LACK))
    }
}
