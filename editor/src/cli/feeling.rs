//! The haptic devices of a command.

use std::time::{Duration, Instant};

use fieldroute_devices::Spec;
use fieldroute_haptics::{MOST_HANDS, Station};
use fieldroute_nodes::Simulation;

use super::arguments::Devices;
use super::failure::{Failure, Outcome};
use crate::remark::remark;
use crate::rig::Rig;

/// Opens the devices that were asked for, or else the mouse. Those that no force moves are armed.
pub(super) fn open(devices: &Devices) -> Outcome<Rig> {
    let Devices {
        specs,
        arm,
        recordings,
    } = devices;
    if recordings.len() > specs.len() {
        return Err(Failure::Usage(
            "give --record no more often than --device".into(),
        ));
    }
    let read: Vec<_> = specs
        .iter()
        .filter_map(|it| it.file()?.canonicalize().ok())
        .collect();
    if let Some(path) = recordings
        .iter()
        .find(|it| it.canonicalize().is_ok_and(|it| read.contains(&it)))
    {
        return Err(Failure::Usage(format!(
            "--record would replace {}, which is being replayed",
            path.display()
        )));
    }
    for (place, path) in recordings.iter().enumerate() {
        let shown = path.display();
        if !path
            .extension()
            .is_some_and(|it| it.eq_ignore_ascii_case("csv"))
        {
            return Err(Failure::Usage(format!(
                "--record writes a trace, and {shown} does not end in .csv"
            )));
        }
        if recordings[..place].contains(path) {
            return Err(Failure::Usage(format!(
                "--record names {shown} twice: each device needs a file of its own"
            )));
        }
    }
    let rig = open_disarmed(specs)?;
    let is_harmless = specs.iter().all(|it| it.is_scripted() || it.is_mouse());
    if !(is_harmless || *arm) {
        remark("note: force is off; --arm allows it");
    }
    rig.station.arm(is_harmless || *arm);
    for (device, path) in recordings.iter().enumerate() {
        rig.station
            .record(device, Some(path))
            .map_err(Failure::Work)?;
    }
    Ok(rig)
}

pub(super) fn open_disarmed(specs: &[Spec]) -> Outcome<Rig> {
    if specs.len() > MOST_HANDS {
        return Err(Failure::Usage(format!(
            "at most {MOST_HANDS} devices can work at once"
        )));
    }
    let rig = Rig::open(specs).map_err(Failure::Work)?;
    for device in rig.station.status().devices {
        if let Some(trouble) = device.trouble {
            remark(format_args!(
                "warning: {} is not there, and is looked for each second: {trouble}",
                device.title
            ));
        }
    }
    Ok(rig)
}

/// The devices of a run without a window.
pub(super) struct Feeling {
    station: Station,
    /// For each, whether it has been there at all.
    has_come: Vec<bool>,
    start: Option<Instant>,
    has_failed: bool,
}

impl Feeling {
    /// `None` if there are none.
    pub fn start(devices: &Devices, simulation: &mut Simulation) -> Outcome<Option<Self>> {
        let mice = devices.specs.iter().filter(|it| it.is_mouse()).count();
        if mice > 0 && (mice < devices.specs.len() || !devices.recordings.is_empty()) {
            return Err(Failure::Usage(
                "the mouse is a device only in a window".into(),
            ));
        }
        if mice == devices.specs.len() {
            if mice > 0 {
                remark("note: the mouse is a device only in a window, so nothing is touched");
            }
            return Ok(None);
        }
        let station = open(devices)?.station;
        if !simulation.is_haptic() {
            remark("note: this scene has no haptic surface, effect, tool or device node");
        }
        simulation.use_devices(Some(&station));
        Ok(Some(Self {
            has_come: vec![false; station.device_count()],
            station,
            start: None,
            has_failed: false,
        }))
    }

    /// Before the tick that ends at scene time `time`. A live device sets the pace.
    pub fn wait_for(&mut self, time: f64) {
        for (device, has_come) in self.has_come.iter_mut().enumerate() {
            *has_come |= self.station.is_connected(device);
        }
        self.print_notices();
        if self.station.is_live() {
            let elapsed = self.start.get_or_insert_with(Instant::now).elapsed();
            std::thread::sleep(Duration::from_secs_f64(time).saturating_sub(elapsed));
        }
    }

    fn print_notices(&mut self) {
        for notice in self.station.take_notices() {
            self.has_failed |= notice.is_failure;
            remark(format_args!(
                "{}: {}",
                if notice.is_failure { "error" } else { "note" },
                notice.text
            ));
        }
    }

    /// Takes the force off. Fails if a device never came or was lost, or a recording is not whole.
    pub fn finish(mut self) -> Outcome {
        let status = self.station.status();
        self.station.close();
        self.print_notices();
        if status.timing.missed > 0 {
            remark(format_args!(
                "warning: the force loop missed {} deadlines",
                status.timing.missed
            ));
        }
        let mut devices = status.devices.iter().zip(&self.has_come);
        match devices.find(|(it, has_come)| !**has_come && it.profile.is_none()) {
            Some((absent, _)) => Err(Failure::Work(format!(
                "{} was never connected",
                absent.title
            ))),
            None if self.has_failed => Err(Failure::Reported),
            None => Ok(()),
        }
    }
}
