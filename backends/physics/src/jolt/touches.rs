//! Remembers where bodies touch, since Jolt tells only during a step and only of those awake.

use std::collections::BTreeMap;

use nalgebra::Vector3;

use super::bodies::Bodies;
use super::native::{PatchKey, System};
use crate::solver::{TOUCHING_GAP, Touch};

/// Normals within 25° of each other are of one contact that has moved.
const SAME_NORMAL: f32 = 0.9;

/// Up to four points with one normal, as one substep found them.
pub(super) struct Patch {
    pub key: PatchKey,
    pub tags: [u32; 2],
    pub normal: Vector3<f32>,
    pub points: [Option<Point>; 4],
    /// How fast the sides were closing.
    pub approach: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Point {
    /// From each side's centre of mass, in the world's axes.
    pub arms: [Vector3<f32>; 2],
    pub gap: f32,
}

#[derive(Clone, Copy)]
struct Pressure {
    point: Point,
    normal: Vector3<f32>,
    /// Through the slice so far.
    impulse: f32,
}

/// By the tags of the two bodies.
type Pairs = BTreeMap<[u32; 2], Vec<Pressure>>;

#[derive(Default)]
pub(super) struct Touches {
    /// Whether every contact's impulse is wanted. Finding them costs half as much as the step. Those
    /// about to sleep are weighed in any case, since Jolt will not tell of them again.
    pub is_weighing: bool,
    /// The others, of the latest substep.
    unweighed: Vec<Patch>,
    slice_seconds: f32,
    /// Of the latest slice.
    fresh: Pairs,
    /// Of pairs that have fallen asleep, under each of their bodies.
    sleeping: BTreeMap<u32, Pairs>,
}

impl Touches {
    /// Starts a slice, in which Jolt will tell again of all but the pairs that sleep.
    pub(super) fn restart(&mut self, bodies: &Bodies, seconds: f32) {
        self.slice_seconds = seconds;
        self.unweighed.clear();
        for (tags, pressures) in std::mem::take(&mut self.fresh) {
            let is_still = |&tag: &u32| !bodies[tag].is_dynamic() || !bodies[tag].native.is_awake();
            if tags.iter().all(|&tag| bodies.get(tag).is_some()) && tags.iter().all(is_still) {
                for tag in tags {
                    self.sleeping
                        .entry(tag)
                        .or_default()
                        .insert(tags, pressures.clone());
                }
            }
        }
    }

    /// Drops what is remembered of a body from before the latest slice.
    pub(super) fn wake(&mut self, tag: u32) {
        for tags in self.sleeping.remove(&tag).unwrap_or_default().into_keys() {
            for other in tags {
                if let Some(pairs) = self.sleeping.get_mut(&other) {
                    pairs.remove(&tags);
                }
            }
        }
    }

    /// Takes in a substep's patches. `bodies` are as it left them.
    pub(super) fn add(&mut self, mut patches: Vec<Patch>, system: &System, bodies: &Bodies) {
        if !self.is_weighing {
            let is_drowsy = |&tag: &u32| bodies[tag].is_drowsy(self.slice_seconds);
            let drowsy = patches
                .extract_if(.., |it| it.tags.iter().any(is_drowsy))
                .collect();
            self.unweighed = std::mem::replace(&mut patches, drowsy);
        }
        let mut solved = BTreeMap::new();
        if !patches.is_empty() {
            system.impulses(|key, impulses| {
                solved.insert(key, impulses);
            });
        }
        let mut found = Pairs::new();
        for patch in &patches {
            let impulses = solved.remove(&patch.key);
            let impulses = impulses.unwrap_or_else(|| swept_impulses(patch, bodies));
            for (&point, impulse) in patch.points.iter().flatten().zip(impulses) {
                if impulse.is_finite() && (impulse > 0.0 || point.gap <= TOUCHING_GAP) {
                    let normal = patch.normal;
                    found.entry(patch.tags).or_default().push(Pressure {
                        point,
                        normal,
                        impulse,
                    });
                }
            }
        }
        for (tags, earlier) in std::mem::replace(&mut self.fresh, found) {
            for pressure in earlier.into_iter().filter(|it| it.impulse > 0.0) {
                carry_over(pressure, self.fresh.entry(tags).or_default());
            }
        }
    }

    /// Drops all that is remembered of a body that is being removed, whose tag will be used again.
    pub(super) fn remove(&mut self, tag: u32) {
        self.wake(tag);
        self.fresh.retain(|tags, _| !tags.contains(&tag));
        self.unweighed.retain(|it| !it.tags.contains(&tag));
    }

    pub(super) fn list(&self, bodies: &Bodies) -> Vec<Touch> {
        let sleeping = (self.sleeping.iter())
            .flat_map(|(&tag, pairs)| pairs.iter().filter(move |(tags, _)| tags[0] == tag));
        let weighed = (sleeping.chain(&self.fresh))
            .flat_map(|(&tags, pressures)| pressures.iter().map(move |&it| (tags, it)));
        let unweighed = self.unweighed.iter().flat_map(|patch| {
            let points = patch
                .points
                .iter()
                .flatten()
                .filter(|it| it.gap <= TOUCHING_GAP);
            points.map(|&point| {
                (
                    patch.tags,
                    Pressure {
                        point,
                        normal: patch.normal,
                        impulse: 0.0,
                    },
                )
            })
        });
        let touch = |(
            tags,
            Pressure {
                point,
                normal,
                impulse,
            },
        ): ([u32; 2], Pressure)| {
            let sides = [0, 1].map(|side| {
                let body = &bodies[tags[side]];
                (
                    tags[side],
                    body.is_dynamic().then(|| body.center + point.arms[side]),
                )
            });
            Some(Touch::between(sides, normal)?.bearing(impulse, point.gap))
        };
        weighed.chain(unweighed).filter_map(touch).collect()
    }
}

/// Adds an earlier substep's impulse to the nearest point, or keeps it if its sides have parted.
fn carry_over(earlier: Pressure, pressures: &mut Vec<Pressure>) {
    let distance = |it: &Pressure| {
        let [first, second] = [0, 1].map(|side| it.point.arms[side] - earlier.point.arms[side]);
        first.norm_squared() + second.norm_squared()
    };
    let alike = (pressures.iter_mut()).filter(|it| it.normal.dot(&earlier.normal) > SAME_NORMAL);
    match alike.min_by(|a, b| distance(a).total_cmp(&distance(b))) {
        Some(nearest) => nearest.impulse += earlier.impulse,
        None => pressures.push(earlier),
    }
}

/// Jolt keeps no impulse for a hit that a sweep found. This is what it took to slow the approach,
/// had the hit been head on.
fn swept_impulses(patch: &Patch, bodies: &Bodies) -> [f32; 4] {
    let [first, second] = patch.tags.map(|tag| &bodies[tag]);
    let approach = (first.state.linear_velocity - second.state.linear_velocity).dot(&patch.normal);
    let impulse = (patch.approach - approach).max(0.0) / (first.inverse_mass + second.inverse_mass);
    [impulse / patch.points.iter().flatten().count() as f32; 4]
}
