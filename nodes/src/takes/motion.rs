//! Takes of haptic devices.

use fieldroute_core::{List, NodeDef, NodeId, Rotation, Time};
use fieldroute_devices::{
    DeviceError, DeviceLimits, DeviceProfile, HapticDevice, Reading, Trace, Wrench,
};
use fieldroute_haptics::{HandReport, Source, Station};
use nalgebra::Vector3;

use crate::library::DeviceTake;
use crate::reader::Reader;

/// Each device's motion in a run, a row for each tick in which it changed.
#[derive(Default)]
pub(crate) struct Motions(Vec<Motion>);

#[derive(Default)]
struct Motion {
    profile: Option<DeviceProfile>,
    rows: Vec<(f64, Reading)>,
}

impl Motions {
    /// Replaces whatever it has from `time` on.
    pub fn note(&mut self, station: &Station, hands: &[HandReport], time: f64) {
        self.0
            .resize_with(hands.len().max(self.0.len()), Motion::default);
        for (device, (motion, hand)) in self.0.iter_mut().zip(hands).enumerate() {
            if hand.capacity.is_none() {
                continue;
            }
            let rows = &mut motion.rows;
            rows.truncate(rows.partition_point(|it| it.0 < time));
            if rows.is_empty() {
                motion.profile = station.status().devices.swap_remove(device).profile;
            }
            match rows[..] {
                [.., (_, before), (_, last)] if before == last && last == hand.reading => {
                    _ = rows.pop()
                }
                [.., (_, last)] if last.leaps != hand.reading.leaps => rows.push((time, last)),
                _ => {}
            }
            rows.push((time, hand.reading));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|it| it.rows.is_empty())
    }

    /// A DeviceTake for each device, if any has been there.
    pub fn takes(&self) -> impl Iterator<Item = NodeDef> {
        self.0
            .iter()
            .filter(|_| !self.is_empty())
            .map(|Motion { profile, rows }| {
                let readings = || rows.iter().map(|it| it.1);
                let take = NodeDef::of::<DeviceTake>()
                    .with(
                        DeviceTake::time,
                        List::from_iter(rows.iter().map(|it| Time(it.0))),
                    )
                    .with(
                        DeviceTake::position,
                        List::from_iter(readings().map(|it| it.position.cast::<f32>())),
                    )
                    .with(
                        DeviceTake::orientation,
                        List::from_iter(
                            readings().map(|it| Rotation::from(it.orientation.cast::<f32>())),
                        ),
                    )
                    .with(
                        DeviceTake::buttons,
                        List::from_iter(readings().map(|it| it.buttons.cast_signed())),
                    );
                let Some(DeviceProfile {
                    limits: it,
                    lag,
                    is_in_scene,
                    ..
                }) = profile
                else {
                    return take;
                };
                take.with(DeviceTake::isInScene, *is_in_scene)
                    .with(
                        DeviceTake::linearLimits,
                        Vector3::new(it.force, it.stiffness, it.damping).cast::<f32>(),
                    )
                    .with(
                        DeviceTake::angularLimits,
                        Vector3::new(it.torque, it.angular_stiffness, it.angular_damping)
                            .cast::<f32>(),
                    )
                    .with(DeviceTake::lag, Time(*lag))
            })
    }
}

/// A device that no force moves, and that is not there before its first row.
struct Performer {
    profile: DeviceProfile,
    /// With the time of its first row.
    trace: Option<(f64, Trace)>,
    /// The scene time at which the loop's is 0, s.
    start: f64,
}

impl Performer {
    fn of(reader: &mut Reader<'_>, take: NodeId) -> Self {
        let [linear, angular] = [DeviceTake::linearLimits, DeviceTake::angularLimits]
            .map(|it| reader.get(take, it).cast::<f64>());
        let limits = DeviceLimits::new(linear.x, linear.y, linear.z)
            .with_torque(angular.x, angular.y, angular.z);
        let mut profile = DeviceProfile::new("Take", limits);
        (profile.is_scripted, profile.senses_orientation) = (true, true);
        profile.is_in_scene = reader.get(take, DeviceTake::isInScene);
        profile.lag = reader.get(take, DeviceTake::lag).0;

        let (times, positions) = (
            reader.get(take, DeviceTake::time),
            reader.get(take, DeviceTake::position),
        );
        let (turns, buttons) = (
            reader.get(take, DeviceTake::orientation),
            reader.get(take, DeviceTake::buttons),
        );
        let columns = times
            .iter()
            .zip(positions.iter())
            .zip(turns.iter().zip(buttons.iter()));
        let mut rows: Vec<(f64, Reading)> = columns
            .map(|((time, at), (turn, buttons))| {
                (
                    time.0,
                    Reading::new(at.cast(), turn.quaternion().cast(), buttons.cast_unsigned()),
                )
            })
            .collect();
        rows.sort_by(|a, b| a.0.total_cmp(&b.0));
        for row in 1..rows.len() {
            rows[row].1.leaps = rows[row - 1].1.leaps + u64::from(rows[row].0 == rows[row - 1].0);
        }
        Self {
            profile,
            trace: rows.first().map(|it| it.0).zip(Trace::from_rows(rows).ok()),
            start: reader.graph.time(),
        }
    }
}

impl HapticDevice for Performer {
    fn profile(&self) -> DeviceProfile {
        self.profile.clone()
    }

    fn read(&mut self, time: f64) -> Result<Option<Reading>, DeviceError> {
        let time = self.start + time;
        Ok(self
            .trace
            .as_ref()
            .filter(|(first, _)| time >= *first)
            .map(|(_, it)| it.at(time)))
    }

    fn write(&mut self, _: &Wrench) -> Result<(), DeviceError> {
        Ok(())
    }
}

/// Devices that play the scene's takes from now on, and the first of those, if it has any.
pub(crate) fn station_of(reader: &mut Reader<'_>, among: &[NodeId]) -> Option<(NodeId, Station)> {
    let takes = super::playing::<DeviceTake>(reader, among, DeviceTake::enabled);
    let first = *takes.first()?;
    let devices = takes
        .into_iter()
        .map(|it| Source::Open(Box::new(Performer::of(reader, it))));
    let station = Station::open(devices.collect());
    let station = station
        .inspect_err(|why| reader.warn(first, format!("it is not played, as {why}")))
        .ok()?;
    station.arm(true);
    Some((first, station))
}
