//! HID reports, through the drivers as they are.

use std::io;
use std::time::Duration;

use fieldroute_devices::drivers::{DualSense, HidBus, HidInterface, HidTransport, SpaceMouse};
use fieldroute_devices::{DeviceError, HapticDevice, Reading};

/// A device that gives these reports, each after a byte for its length, and is then unplugged.
#[derive(Clone)]
struct Tape(Vec<u8>);

impl HidBus for Tape {
    fn interfaces(&self) -> Result<Vec<HidInterface>, DeviceError> {
        let interface = |(vendor, product, usage)| HidInterface {
            path: format!("tape {vendor}"),
            vendor,
            product,
            usage,
            ..HidInterface::default()
        };
        Ok([(0x256f, 0xc635, (1, 8)), (0x054c, 0x0ce6, (1, 5))]
            .map(interface)
            .into())
    }

    fn open(&self, _: &str) -> io::Result<Box<dyn HidTransport>> {
        Ok(Box::new(self.clone()))
    }
}

impl HidTransport for Tape {
    fn read(&mut self, report: &mut [u8], _: Duration) -> io::Result<usize> {
        let (&length, rest) = self.0.split_first().ok_or(io::ErrorKind::NotConnected)?;
        let length = usize::from(length).min(rest.len()).min(report.len());
        report[..length].copy_from_slice(&rest[..length]);
        self.0.drain(..=length);
        Ok(length)
    }

    fn write(&mut self, _: &[u8]) -> io::Result<()> {
        Ok(())
    }

    fn feature(&mut self, report: &mut [u8]) -> io::Result<usize> {
        self.read(report, Duration::ZERO)
    }
}

pub(crate) fn assert_sound(reading: &Reading) {
    let mut numbers = reading.position.iter().chain(&reading.orientation.coords);
    assert!(numbers.all(|it| it.is_finite()), "{reading:?}");
}

fn play(device: Result<impl HapticDevice, DeviceError>) {
    let (mut device, mut time) = (device.expect("it is plugged in"), 0.0);
    while let Ok(reading) = device.read(time) {
        reading.iter().for_each(assert_sound);
        time += 0.001;
        std::thread::yield_now();
    }
}

pub(crate) fn hid(bytes: &[u8]) {
    let tape = Tape(bytes.into());
    play(SpaceMouse::open(&tape, 0));
    play(DualSense::open(&tape, 0));
}
