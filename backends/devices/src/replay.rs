//! A device that follows a trace, whatever the force.

use crate::{DeviceError, DeviceLimits, DeviceProfile, HapticDevice, Reading, Trace, Wrench};

/// Generous, since no motor has to bear them.
pub(crate) const LIMITS: DeviceLimits =
    DeviceLimits::new(20.0, 5000.0, 200.0).with_torque(5.0, 100.0, 20.0);

/// Plays a [`Trace`] as a device.
#[derive(Clone, Debug)]
pub struct Replay {
    trace: Trace,
}

impl Replay {
    /// A device that is at `trace`'s reading at every time.
    pub fn new(trace: Trace) -> Self {
        Self { trace }
    }
}

impl HapticDevice for Replay {
    fn profile(&self) -> DeviceProfile {
        DeviceProfile {
            senses_orientation: self.trace.has_orientation(),
            lag: 0.0,
            is_scripted: true,
            ..DeviceProfile::new("Replay", LIMITS)
        }
    }

    fn read(&mut self, time: f64) -> Result<Option<Reading>, DeviceError> {
        Ok(Some(self.trace.at(time)))
    }

    fn write(&mut self, _: &Wrench) -> Result<(), DeviceError> {
        Ok(())
    }
}
