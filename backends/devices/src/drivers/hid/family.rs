//! Finds the HID devices of one driver.

use std::io;

use super::{HidBus, HidInterface, HidTransport};
use crate::finding::PERMISSION_ADVICE;
use crate::{DeviceError, Finding};

/// The devices that one driver serves.
pub(in crate::drivers) struct Family {
    /// As `--device` spells it.
    pub kind: &'static str,
    pub title: &'static str,
    pub includes: fn(&HidInterface) -> bool,
    pub needs_cable: bool,
}

impl Family {
    /// Opens the `index`th, in the order of their paths.
    pub fn open(
        &self,
        bus: &dyn HidBus,
        index: u8,
    ) -> Result<(HidInterface, Box<dyn HidTransport>), DeviceError> {
        let members = self.members(bus)?;
        let (title, last) = (self.title, members.len() - 1);
        let member = members.into_iter().nth(index.into()).ok_or_else(|| {
            DeviceError::Unavailable(format!(
                "there is no {title} {index}: the last one plugged in is number {last}"
            ))
        })?;
        let transport = self.connect(bus, &member)?;
        Ok((member, transport))
    }

    pub fn survey(&self, bus: &dyn HidBus) -> Vec<Finding> {
        let finding = |(index, member): (usize, &HidInterface)| {
            let found = (self.connect(bus, member)).map(|_| format!("found at {}", member.path));
            Finding::real(self.kind, index, &member.name, found)
        };
        match self.members(bus) {
            Ok(members) => members.iter().enumerate().map(finding).collect(),
            Err(why) => vec![Finding::real(self.kind, 0, self.title, Err(why))],
        }
    }

    /// At least one, each with a name.
    fn members(&self, bus: &dyn HidBus) -> Result<Vec<HidInterface>, DeviceError> {
        let mut members = bus.interfaces()?;
        members.retain(self.includes);
        members.sort_by_key(|it| (self.is_out_of_reach(it), it.path.len(), it.path.clone()));
        members.dedup_by(|a, b| a.path == b.path);
        for nameless in members.iter_mut().filter(|it| it.name.is_empty()) {
            nameless.name = self.title.into();
        }
        if members.is_empty() {
            let why = format!("no {} is plugged in", self.title);
            return Err(DeviceError::Unavailable(why));
        }
        Ok(members)
    }

    fn is_out_of_reach(&self, member: &HidInterface) -> bool {
        self.needs_cable && member.is_bluetooth
    }

    fn connect(
        &self,
        bus: &dyn HidBus,
        member: &HidInterface,
    ) -> Result<Box<dyn HidTransport>, DeviceError> {
        let (title, path) = (self.title, &member.path);
        if self.is_out_of_reach(member) {
            let why = format!("the {title} is on Bluetooth: connect it with a USB cable");
            return Err(DeviceError::Unavailable(why));
        }
        bus.open(path).map_err(|error| {
            DeviceError::Unavailable(match error.kind() {
                io::ErrorKind::PermissionDenied => {
                    format!("no permission to open the {title} at {path}: {PERMISSION_ADVICE}")
                }
                _ => format!("the {title} at {path} cannot be opened: {error}"),
            })
        })
    }
}
