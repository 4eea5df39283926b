//! The system's bus, through hidapi.

use std::ffi::CString;
use std::io;
use std::time::Duration;

use hidapi::{BusType, DeviceInfo, HidApi, HidDevice, HidError};

use super::{HidBus, HidInterface, HidTransport, SystemBus};
use crate::DeviceError;

impl HidBus for SystemBus {
    fn interfaces(&self) -> Result<Vec<HidInterface>, DeviceError> {
        let api = HidApi::new().map_err(|why| {
            DeviceError::Unavailable(format!("HID devices cannot be listed: {why}"))
        })?;
        let interface = |it: &DeviceInfo| HidInterface {
            path: it.path().to_string_lossy().into_owned(),
            name: it.product_string().unwrap_or_default().into(),
            vendor: it.vendor_id(),
            product: it.product_id(),
            usage: (it.usage_page(), it.usage()),
            is_bluetooth: matches!(it.bus_type(), BusType::Bluetooth),
        };
        Ok(api.device_list().map(interface).collect())
    }

    fn open(&self, path: &str) -> io::Result<Box<dyn HidTransport>> {
        let api = HidApi::new().map_err(to_io)?;
        let device = api.open_path(&CString::new(path)?).map_err(to_io)?;
        Ok(Box::new(device))
    }
}

impl HidTransport for HidDevice {
    fn read(&mut self, report: &mut [u8], timeout: Duration) -> io::Result<usize> {
        let milliseconds = timeout.as_millis().try_into().unwrap_or(i32::MAX);
        match self.read_timeout(report, milliseconds).map_err(to_io) {
            // A signal is no unplugging.
            Err(error) if error.kind() == io::ErrorKind::Interrupted => Ok(0),
            other => other,
        }
    }

    fn write(&mut self, report: &[u8]) -> io::Result<()> {
        HidDevice::write(self, report).map(drop).map_err(to_io)
    }

    fn feature(&mut self, report: &mut [u8]) -> io::Result<usize> {
        self.get_feature_report(report).map_err(to_io)
    }
}

fn to_io(error: HidError) -> io::Error {
    match error {
        HidError::IoError { error } => error,
        // hidapi tells of a refusal to open only in words.
        HidError::HidApiError { message } if message.ends_with("(os error 13)") => {
            io::Error::new(io::ErrorKind::PermissionDenied, message)
        }
        other => io::Error::other(other.to_string()),
    }
}
