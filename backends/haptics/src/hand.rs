//! One device in the loop, from its reading to the force that it is sent.

use fieldroute_devices::{DeviceError, HapticDevice, Wrench};

use crate::capacity::Capacity;
use crate::guard::Guard;
use crate::proxy::Proxy;
use crate::report::HandReport;
use crate::scene::HandSetup;
use crate::tracker::{Handle, Tracker};

/// A device that has told nothing for this long gets no force, s.
const STALE: f64 = 0.02;

pub(crate) type Device = Box<dyn HapticDevice>;

#[derive(Default)]
pub(crate) struct Hand {
    pub device: Option<(Device, Capacity)>,
    pub tracker: Tracker,
    pub proxy: Proxy,
    pub guard: Guard,
    /// `None` while its place is not known, or is out of date.
    pub handle: Option<Handle>,
    /// Whether its proxy or tool must be put at the handle before it next moves.
    pub is_adrift: bool,
    pub report: HandReport,
    /// In the device's own axes.
    pub sent: Wrench,
    /// Why its device must be let go.
    pub loss: Option<DeviceError>,
}

/// What a hand is to be sent.
#[derive(Clone, Copy)]
pub(crate) enum Order<'a> {
    Push(Wrench, &'a HandSetup),
    /// There is no scene for it, or the scene stands still.
    Fade,
}

impl Hand {
    pub fn plug(&mut self, device: Device, capacity: Capacity) {
        self.device = Some((device, capacity));
        self.tracker.forget();
        self.guard.cut();
    }

    pub fn read(&mut self, time: f64) {
        self.handle = None;
        let Some((device, capacity)) = &mut self.device else {
            self.report.capacity = None;
            return;
        };
        let limiting = &mut self.report.limiting;
        match device.read(time) {
            Ok(Some(reading))
                if (reading.position.sum() + reading.orientation.coords.sum()).is_finite() =>
            {
                self.is_adrift |= self.tracker.take(reading, time, capacity);
                self.report.buttons.note(reading.buttons);
            }
            Ok(Some(_)) => {
                limiting.not_numbers += 1;
                return;
            }
            Ok(None) => {}
            Err(error) => {
                self.loss = Some(error);
                return;
            }
        }
        let Some((reading, then)) = self.tracker.last() else {
            return;
        };
        (self.report.capacity, self.report.reading) = (Some(*capacity), reading);
        if time - then > STALE {
            limiting.stale += 1;
            self.is_adrift = true;
            return;
        }
        self.place();
    }

    /// Works out where its handle is in the scene.
    pub fn place(&mut self) {
        self.handle = self.report.capacity.and_then(|it| self.tracker.handle(it));
        if let Some(handle) = &self.handle {
            self.report.device_velocity = self.tracker.velocity;
            (self.report.tracker, self.report.tracker_velocity) = (handle.pose, handle.velocity);
        }
    }

    pub fn send(&mut self, order: Order<'_>, is_armed: bool) {
        self.report.is_armed = is_armed;
        self.report.wanted = Wrench::default();
        let sent = match (order, self.handle) {
            (Order::Push(wanted, setup), Some(handle)) => {
                self.allow(wanted, setup, &handle, is_armed)
            }
            (Order::Fade, Some(_)) if is_armed => Some(self.guard.fade()),
            _ => None,
        };
        if sent.is_none() {
            self.guard.cut();
        }
        self.sent = sent.unwrap_or_default();
        let calibration = &self.tracker.calibration;
        self.report.sent = Wrench {
            force: calibration.axes * self.sent.force,
            torque: calibration.turn * self.sent.torque,
        };
        if let Some(Err(error)) = self.device.as_mut().map(|(it, _)| it.write(&self.sent)) {
            self.loss.get_or_insert(error);
            (self.sent, self.report.sent) = Default::default();
        }
    }

    /// The guard works in the device's axes, so that no change of calibration can turn a force at a stroke.
    fn allow(
        &mut self,
        wanted: Wrench,
        setup: &HandSetup,
        handle: &Handle,
        is_armed: bool,
    ) -> Option<Wrench> {
        let limiting = &mut self.report.limiting;
        if !(wanted.force.norm() + wanted.torque.norm()).is_finite() {
            limiting.not_numbers += 1;
            return None;
        }
        self.report.wanted = wanted;
        (is_armed && setup.is_enabled && (!setup.needs_button || handle.buttons & 1 != 0))
            .then_some(())?;
        let (calibration, limits) = (&self.tracker.calibration, &handle.capacity.limits);
        let wanted = Wrench {
            force: calibration.axes.tr_mul(&wanted.force),
            torque: calibration.turn.inverse_transform_vector(&wanted.torque),
        };
        let allowed = [setup.force_limit, setup.torque_limit].map(|it| it.max(0.0));
        let verdict = self
            .guard
            .pass(&wanted, [limits.force, limits.torque], allowed);
        limiting.clamped += u64::from(verdict.is_clamped);
        limiting.slewed += u64::from(verdict.is_slewed);
        limiting.saturated += u64::from(verdict.is_saturated);
        Some(verdict.sent)
    }
}
