//! Haply's Inverse3, through the vendor's service. It answers each command with one state.

mod address;
mod messages;
mod socket;

use std::time::Duration;

use nalgebra::{UnitQuaternion, Vector3};

use super::claim::Claim;
use super::link::{DeviceEnd, LoopEnd, link};
use super::worker::{Chore, Worker};
use crate::{
    DeviceError, DeviceLimits, DeviceProfile, Finding, HapticDevice, Reading, TICK, Wrench,
};
pub(crate) use address::Address;
use address::port_or_default;
use messages::{Grip, State};
use socket::Socket;

const TITLE: &str = "Haply Inverse3";
const LIMITS: DeviceLimits = DeviceLimits::new(10.0, 1000.0, 5.0);
/// A tick until the answer to a command is read, one for the service's USB, and half for the hold.
const LAG: f64 = 2.5 * TICK;
const SHELF_LIFE: Duration = Duration::from_millis(10);
/// Between exchanges, while the loop writes no force.
const IDLE_PERIOD: Duration = Duration::from_millis(2);

/// An open Inverse3, with the VerseGrip that has the same number.
pub struct Haply {
    profile: DeviceProfile,
    link: LoopEnd<Reading>,
    worker: Worker,
    _claim: Claim,
}

impl Haply {
    /// Opens the `index`th Inverse3, counted from 0, of the service on `port` or the default one.
    pub fn open(port: Option<u16>, index: u8) -> Result<Self, DeviceError> {
        let port = port_or_default(port)?;
        let (mut socket, greeting) = Socket::connect(port)?;
        let ids = ids(&greeting)?;
        let id = *ids.get(usize::from(index)).ok_or_else(|| {
            DeviceError::Unavailable(format!(
                "there is no Inverse3 {index}: the last one plugged in is number {}",
                ids.len() - 1
            ))
        })?;
        greeting.check(id).map_err(DeviceError::Unavailable)?;
        let name = format!("Inverse3 {id}");
        let claim = Claim::take(format!("{name} on port {port}"))?;
        // The answer to this may still be measured from the device's base, so it is not used.
        (socket.send(&messages::introduction(id)))
            .and_then(|()| socket.await_text())
            .map_err(|why| DeviceError::Unavailable(stopped(&why)))?;
        let grip = greeting.grip(index.into());
        let profile = DeviceProfile {
            senses_orientation: grip.is_some(),
            lag: LAG,
            ..DeviceProfile::new(name, LIMITS)
        };
        let (mut loop_end, device_end) = link(SHELF_LIFE);
        let session = Session {
            socket,
            id: id.into(),
            grip,
            orientation: UnitQuaternion::identity(),
            is_answered: false,
            link: device_end,
        };
        let worker = Worker::start("haply", session)?;
        loop_end.await_first(&profile.name)?;
        Ok(Self {
            profile,
            link: loop_end,
            worker,
            _claim: claim,
        })
    }

    /// Each Inverse3 of the service on `port` or the default one. It sends no command.
    pub fn survey(port: Option<u16>) -> Vec<Finding> {
        let finding = |index: u8, found| {
            let mut finding = Finding::real("haply", 0, TITLE, found);
            let options = Address { port, index }.spelled();
            if !options.is_empty() {
                finding.spec = format!("haply:{}", options.join(","));
            }
            finding
        };
        let look = || {
            let port = port_or_default(port)?;
            let (_, greeting) = Socket::connect(port)?;
            let found = |id| match greeting.check(id) {
                Ok(()) => Ok(format!("found {id} on port {port}")),
                Err(why) => Err(DeviceError::Unavailable(why)),
            };
            let each = (0..=u8::MAX).zip(ids(&greeting)?);
            Ok(each.map(|(index, id)| finding(index, found(id))).collect())
        };
        look().unwrap_or_else(|why| vec![finding(0, Err(why))])
    }
}

/// At least one.
fn ids(greeting: &State) -> Result<Vec<&str>, DeviceError> {
    let ids: Vec<_> = greeting.ids().collect();
    if ids.is_empty() {
        let why = "Haply's service is running, but no Inverse3 is plugged in";
        return Err(DeviceError::Unavailable(why.into()));
    }
    Ok(ids)
}

fn stopped(why: &tungstenite::Error) -> String {
    format!("Haply's service has stopped ({why}): start it again")
}

impl HapticDevice for Haply {
    fn profile(&self) -> DeviceProfile {
        self.profile.clone()
    }

    fn read(&mut self, _: f64) -> Result<Option<Reading>, DeviceError> {
        self.link.read()
    }

    fn write(&mut self, wrench: &Wrench) -> Result<(), DeviceError> {
        self.link.write(wrench)?;
        self.worker.wake();
        Ok(())
    }
}

/// Talks to the service on a thread of its own.
struct Session {
    socket: Socket,
    id: String,
    grip: Option<Grip>,
    orientation: UnitQuaternion<f64>,
    /// Whether the last command brought a position back. If not, the next gives no force.
    is_answered: bool,
    link: DeviceEnd<Reading>,
}

impl Session {
    fn exchange(&mut self) -> Result<(), String> {
        let force = match std::mem::take(&mut self.is_answered) {
            true => self.link.command().force,
            false => Vector3::zeros(),
        };
        let reply = (self.socket.send(&messages::command(&self.id, force)))
            .and_then(|()| self.socket.receive())
            .map_err(|why| stopped(&why))?;
        let Some(state) = reply.as_deref().and_then(State::parse) else {
            return Ok(());
        };
        state.check(&self.id)?;
        if let Some(reading) = state.reading(&self.id, self.grip.as_ref(), self.orientation) {
            self.orientation = reading.orientation;
            self.is_answered = true;
            self.link.publish(reading);
        }
        Ok(())
    }
}

impl Chore for Session {
    fn step(&mut self) -> bool {
        if let Err(why) = self.exchange() {
            self.link.fail(|| why);
            return false;
        }
        std::thread::park_timeout(IDLE_PERIOD);
        true
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        // This fails only if the service is gone, and a device idles without it.
        let _ = (self.socket).send(&messages::command(&self.id, Vector3::zeros()));
    }
}
