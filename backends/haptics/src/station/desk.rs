//! The slow side of the loop's queues: what it has told, and what goes to it.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::Ordering;

use fieldroute_devices::{DeviceError, DeviceProfile, Reading, Spec, TICK, TraceWriter};
use rtrb::{Consumer, Producer};

use crate::capacity::Capacity;
use crate::hand::Device;
use crate::math::Vector;
use crate::report::Timing;
use crate::servo::{Delivery, Returned, Sample, Switches};

/// How many ticks of each device's force are kept for a plot.
const HISTORY: usize = 5000;

/// One device that was asked for.
#[derive(Clone, Debug, Default)]
pub struct DeviceStatus {
    /// As it was asked for.
    pub title: String,
    /// While it is open.
    pub profile: Option<DeviceProfile>,
    /// Why it is not.
    pub trouble: Option<String>,
    /// Whether the user has allowed it force.
    pub is_armed: bool,
    /// Its latest.
    pub reading: Option<Reading>,
    /// The file that it is being recorded to.
    pub recording: Option<PathBuf>,
}

/// One tick's force.
#[derive(Clone, Copy, Debug)]
pub struct ForceSample {
    /// s.
    pub time: f64,
    /// In the device's axes, N.
    pub sent: Vector,
    /// The size of what the scene asked for, N.
    pub wanted: f64,
}

/// Something that the user should know.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Notice {
    /// What has happened.
    pub text: String,
    /// Whether a device was lost, or a recording spoilt.
    pub is_failure: bool,
}

impl Notice {
    fn failure(text: String) -> Self {
        Self {
            text,
            is_failure: true,
        }
    }
}

#[derive(Default)]
pub(super) struct Slot {
    /// How to open it again.
    pub spec: Option<Spec>,
    pub status: DeviceStatus,
    pub history: VecDeque<ForceSample>,
    /// With the loop's time at its first row, less any time before a reset.
    recorder: Option<(TraceWriter, Option<f64>)>,
}

pub(super) struct Desk {
    pub slots: Vec<Slot>,
    pub switches: Arc<Switches>,
    pub deliveries: Producer<Delivery>,
    /// For which the queue has had no room.
    pub waiting: VecDeque<Delivery>,
    pub returns: Consumer<Returned>,
    pub samples: Consumer<Sample>,
    pub timing: Timing,
    /// What the user has yet to be told.
    pub notices: Vec<Notice>,
}

impl Desk {
    pub fn deliver(&mut self, delivery: Delivery) {
        self.waiting.push_back(delivery);
        self.pass_on();
    }

    fn pass_on(&mut self) {
        while !self.deliveries.is_full()
            && let Some(delivery) = self.waiting.pop_front()
        {
            let _ = self.deliveries.push(delivery);
        }
    }

    pub fn plug(&mut self, place: usize, opened: Result<Device, DeviceError>) {
        let slot = &mut self.slots[place];
        match opened {
            Ok(device) => {
                let profile = device.profile();
                if slot.status.trouble.take().is_some() {
                    self.notices.push(Notice {
                        text: format!("{} is connected", profile.name),
                        is_failure: false,
                    });
                }
                let capacity = Capacity::of(&profile);
                slot.status.profile = Some(profile);
                self.deliver(Delivery::Device(place, device, capacity));
            }
            Err(error) => {
                if matches!(error, DeviceError::Invalid(_)) {
                    slot.spec = None;
                }
                slot.status.trouble = Some(error.to_string());
            }
        }
    }

    /// Takes in all that the loop has told. Gives the devices that it has let go, which may be slow
    /// to close.
    pub fn tend(&mut self) -> Vec<Device> {
        self.pass_on();
        while let Ok(sample) = self.samples.pop() {
            self.timing = sample.timing;
            self.note(&sample);
        }
        let dropped = self.switches.dropped.swap(0, Ordering::Relaxed);
        if dropped > 0 && self.slots.iter().any(|it| it.recorder.is_some()) {
            self.notices.push(Notice::failure(format!(
                "the recording lacks {dropped} rows, as they came faster than they were written"
            )));
        }
        let mut lost = Vec::new();
        while let Ok(returned) = self.returns.pop() {
            if let Returned::Device(place, device, error) = returned {
                let status = &mut self.slots[place].status;
                self.notices.push(Notice::failure(format!(
                    "{} is lost, and its force is off until it is armed again: {error}",
                    status.title
                )));
                (status.profile, status.reading, status.trouble) =
                    (None, None, Some(error.to_string()));
                lost.push(device);
            }
        }
        lost
    }

    fn note(&mut self, sample: &Sample) {
        let slot = &mut self.slots[sample.hand];
        slot.status.reading = Some(sample.reading);
        if let Some(last) = slot.history.back().filter(|it| it.time > sample.time) {
            if let Some((_, Some(start))) = &mut slot.recorder {
                *start -= last.time + TICK - sample.time;
            }
            slot.history.clear();
        } else if slot.history.len() == HISTORY {
            slot.history.pop_front();
        }
        slot.history.push_back(ForceSample {
            time: sample.time,
            sent: sample.sent.force,
            wanted: sample.wanted,
        });
        let written = slot.recorder.as_mut().map_or(Ok(()), |(writer, start)| {
            writer.write(
                // To the nanosecond, so that a difference of times prints as a round number.
                ((sample.time - *start.get_or_insert(sample.time)) * 1e9).round() / 1e9,
                &sample.reading,
                &sample.sent,
            )
        });
        if let Err(error) = written {
            slot.recorder = None;
            self.notices.extend(
                slot.status
                    .recording
                    .take()
                    .map(|it| Notice::failure(failure(&it, &error))),
            );
        }
    }

    /// Ends any recording of a device, and starts one if there is a `path`.
    pub fn record(&mut self, place: usize, path: Option<&Path>) -> Result<(), String> {
        let slot = self
            .slots
            .get_mut(place)
            .ok_or("there is no such device to record")?;
        if let Some(((mut writer, _), old)) = slot.recorder.take().zip(slot.status.recording.take())
        {
            writer.flush().map_err(|error| failure(&old, &error))?;
        }
        if let Some(path) = path {
            slot.recorder = Some((
                TraceWriter::create(path).map_err(|error| failure(path, &error))?,
                None,
            ));
            slot.status.recording = Some(path.into());
        }
        Ok(())
    }

    /// Ends every recording.
    pub fn end_recordings(&mut self) {
        for place in 0..self.slots.len() {
            let ended = self.record(place, None);
            self.notices.extend(ended.err().map(Notice::failure));
        }
    }
}

fn failure(path: &Path, error: &std::io::Error) -> String {
    format!("cannot record to {}: {error}", path.display())
}
