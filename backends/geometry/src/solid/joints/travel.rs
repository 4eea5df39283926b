//! How far one body can slide against another.

use super::part::Part;
use crate::solid::math::{Point, Vector, thinned};

/// The most triangles of one part from which rays are cast.
const MOST_FACES: usize = 400;

/// The room backwards and forwards along an axis. Either may be infinite.
#[derive(Clone, Copy)]
pub(super) struct Travel([f64; 2]);

impl Travel {
    /// That of `second`. Faces that have passed each other by less than `slack` still block.
    pub fn of(first: &[&Part<'_>], second: &[&Part<'_>], axis: &Vector, slack: f64) -> Self {
        Self(
            [-axis, *axis]
                .map(|way| room(second, first, &way, slack).min(room(first, second, &-way, slack))),
        )
    }

    pub fn least(self) -> f64 {
        self.0[0].min(self.0[1])
    }

    pub fn most(self) -> f64 {
        self.0[0].max(self.0[1])
    }

    /// Whether there is more than a bearing's end float, around a shaft of `radius`.
    pub fn is_roomy(self, radius: f64) -> bool {
        self.least() >= radius && self.0[0] + self.0[1] >= 6.0 * radius
    }

    /// As stops, no wider than `reach`.
    pub fn within(self, reach: [f64; 2]) -> [f64; 2] {
        [reach[0].max(-self.0[0]), reach[1].min(self.0[1])]
    }
}

fn room(movers: &[&Part<'_>], obstacles: &[&Part<'_>], way: &Vector, slack: f64) -> f64 {
    let mut room = f64::INFINITY;
    for mover in movers {
        let leading: Vec<_> = mover
            .solid
            .surface()
            .faces()
            .filter(|it| it.normal().dot(way) > 0.3)
            .collect();
        for face in thinned(&leading, MOST_FACES) {
            // Short of the corners, which stand out from a bore's facets where there is no clearance.
            let starts: [Point; 3] = face.0.map(|it| face.middle().lerp(&it, 0.8));
            for start in starts.into_iter().chain([face.middle()]) {
                for obstacle in obstacles {
                    let hit =
                        obstacle
                            .solid
                            .cast(&(start - way * slack), way, room + slack, |it| {
                                it.dot(way) < -0.3
                            });
                    room = hit.map_or(room, |it| (it.0 - slack).max(0.0));
                }
            }
        }
    }
    room
}
