//! Haptic nodes, felt by a device that replays a path.

mod bodies;
mod devices;
mod effects;
mod mechanisms;
mod surfaces;

use fieldroute_devices::{Reading, Replay, Trace};
use fieldroute_haptics::{Source, Station};
use nalgebra::{UnitQuaternion, Vector3};

use crate::rig::Rig;

/// A time, a position, a rotation vector and the buttons.
type Row = (f64, [f64; 3], [f64; 3], u32);

const DEVICE: &str = "*Hand AnyDevice";

pub fn posed(rows: &[Row]) -> Source {
    let reading = |&(time, at, turn, buttons): &Row| {
        (
            time,
            Reading::new(at.into(), UnitQuaternion::new(Vector3::from(turn)), buttons),
        )
    };
    Source::Open(Box::new(Replay::new(
        Trace::from_rows(rows.iter().map(reading).collect()).unwrap(),
    )))
}

fn along(points: &[(f64, [f64; 3])]) -> Source {
    posed(
        &points
            .iter()
            .map(|&(time, at)| (time, at, [0.0; 3], 0))
            .collect::<Vec<_>>(),
    )
}

/// From 10 mm above y = 0 to `depth` below it, in half a second.
fn pressing(depth: f64) -> Source {
    along(&[(0.0, [0.0, 0.01, 0.0]), (0.5, [0.0, -depth, 0.0])])
}

fn named(spec: &str) -> Source {
    Source::Named(spec.parse().unwrap())
}

impl Rig {
    /// Armed.
    pub fn felt_by(mut self, sources: impl IntoIterator<Item = Source>) -> Self {
        let station = Station::open(sources.into_iter().collect()).unwrap();
        station.arm(true);
        self.use_devices(Some(&station));
        self
    }

    /// The greatest change in the hand's force from one tick to the next, until `seconds`.
    fn steepest_until(&mut self, seconds: f64) -> f64 {
        let force = |rig: &mut Self| Vector3::from_vec(rig.numbers("Hand.force"));
        let mut steepest: f64 = 0.0;
        while self.time() < seconds {
            let before = force(self);
            self.step();
            steepest = steepest.max((force(self) - before).norm());
        }
        steepest
    }
}
