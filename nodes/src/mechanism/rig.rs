//! Moves a linkage from station to station, and finds what stops it and what it runs into.

use std::collections::BTreeMap;

use fieldroute_geometry::solid::{Meeting, Point};
use fieldroute_physics::linkage::{Abutment, Demand, Linkage, Member, Strain};
use fieldroute_physics::{Axis, Motion};
use rayon::prelude::*;

use super::anatomy::{Piece, near_pairs};
use super::bearings::{Bearings, freedoms};
use super::verdict::{Clearance, Obstacle, Obstruction};

/// Halvings that place the start of an obstacle between two stations.
const REFINEMENTS: usize = 7;

/// A mechanism on the bench.
pub(super) struct Rig {
    /// How far out of true a joint may be, rad.
    pub play: f64,
    pub pieces: Vec<Piece>,
    /// By piece: the member that moves it.
    pub movers: Vec<Option<usize>>,
    pub bearings: Bearings,
    pub joints: Vec<String>,
    /// The pairs that lie against each other as modelled, as a washer does on its link. They have no clearance to report.
    pub resting: Vec<[usize; 2]>,
    /// m.
    pub size: f64,
}

/// What was measured at one station.
pub(super) struct Sample {
    pub position: f64,
    pub linkage: Linkage,
    pub demand: Demand,
    pub meetings: Vec<([usize; 2], Meeting)>,
}

impl Rig {
    /// The pairs of which one moves, that `counts`, and that are within `reach` as `members` stand.
    fn meetings(
        &self,
        members: &[Member],
        reach: f64,
        counts: impl Fn([usize; 2]) -> bool,
    ) -> Vec<([usize; 2], Meeting)> {
        let placed = |(piece, mover): (&Piece, &Option<usize>)| Piece {
            pose: mover.map_or(piece.pose, |it| members[it].pose),
            ..piece.clone()
        };
        let pieces: Vec<Piece> = self.pieces.iter().zip(&self.movers).map(placed).collect();
        let mut pairs = near_pairs(&pieces, reach);
        pairs.retain(|pair| pair.iter().any(|&it| self.movers[it].is_some()) && counts(*pair));
        let meeting =
            |pair: [usize; 2]| Some((pair, self.bearings.meet(pair.map(|it| &pieces[it]), reach)?));
        pairs.into_par_iter().filter_map(meeting).collect()
    }

    /// The overlaps, and the nearest pair. Most pairs are ruled out cheaply by looking no further than need be.
    fn nearest_meetings(&self, members: &[Member], last_gap: f64) -> Vec<([usize; 2], Meeting)> {
        let reaches = [
            1.2 * last_gap.max(0.0) + 1e-4 * self.size,
            0.02 * self.size,
            0.25 * self.size,
        ];
        let is_apart = |pair: [usize; 2]| !self.resting.contains(&pair);
        let mut found = reaches
            .into_iter()
            .map(|reach| self.meetings(members, reach.min(0.25 * self.size), is_apart));
        let mut meetings = found
            .find(|it| it.iter().any(|it| it.1.gap >= 0.0))
            .unwrap_or_else(|| self.meetings(members, 0.0, is_apart));
        meetings.extend(
            self.meetings(members, 0.0, |it| !is_apart(it))
                .into_iter()
                .filter(|it| it.1.gap < -self.slack(it.0)),
        );
        for (_, meeting) in meetings
            .iter_mut()
            .filter(|it| it.1.gap.abs() <= self.slack(it.0))
        {
            meeting.gap = 0.0;
        }
        meetings
    }

    fn slack(&self, [first, second]: [usize; 2]) -> f64 {
        self.pieces[first].slack_with(&self.pieces[second])
    }

    /// Notes the pairs that touch as `members` stand.
    pub fn note_resting(&mut self, members: &[Member]) {
        let near = self
            .meetings(members, 1e-3 * self.size, |_| true)
            .into_iter();
        self.resting = near
            .filter(|it| it.1.gap.abs() <= self.slack(it.0))
            .map(|it| it.0)
            .collect();
    }

    pub fn move_to(&self, linkage: &mut Linkage, position: f64) {
        // As in an engine, joined bodies do not push each other.
        let moving = |it: Option<usize>| it.filter(|&it| linkage.members[it].mass.is_some());
        let passing: Vec<_> = (linkage.couplings.iter().filter(|it| !it.def.bodies_collide))
            .map(|it| it.members.map(moving))
            .collect();
        let may_push = |pair: [usize; 2]| {
            let [a, b] = pair.map(|it| self.movers[it]);
            !passing.contains(&[a, b]) && !passing.contains(&[b, a])
        };
        let abutment = |(pair, meeting): ([usize; 2], Meeting)| Abutment {
            members: pair.map(|it| self.movers[it]),
            point: meeting.point,
            normal: meeting.normal,
            gap: meeting.gap,
        };
        linkage.move_to(position, &mut |members, reach| {
            self.meetings(members, reach, may_push)
                .into_iter()
                .map(abutment)
                .collect()
        });
    }

    /// Above 1, a joint does not fit.
    fn misfit(&self, strain: &Strain) -> f64 {
        strain
            .tilt
            .max(10.0 * strain.offset / self.size)
            .max(10.0 * strain.overrun)
            / self.play
    }

    fn worst(&self, linkage: &Linkage) -> (f64, usize, Strain) {
        let strains = linkage
            .strains()
            .into_iter()
            .enumerate()
            .map(|(joint, it)| (self.misfit(&it), joint, it));
        strains
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .unwrap_or_default()
    }

    /// Visits `stations` in turn, and gives what ended that early. `None` if it was called off.
    pub fn travel(
        &self,
        from: &Linkage,
        start: f64,
        stations: &[f64],
        samples: &mut Vec<Sample>,
        progress: &mut dyn FnMut(usize) -> bool,
    ) -> Option<Option<Obstacle>> {
        let (mut linkage, mut position) = (from.clone(), start);
        for &station in stations {
            progress(samples.len()).then_some(())?;
            let (origin, strides) = (
                position,
                ((station - position).abs() / linkage.stride())
                    .ceil()
                    .max(1.0),
            );
            for next in
                (1..=strides as usize).map(|it| origin + (station - origin) * it as f64 / strides)
            {
                let mut moved = linkage.clone();
                self.move_to(&mut moved, next);
                if self.worst(&moved).0 > 1.0 {
                    return Some(Some(self.explain(linkage, [position, next])));
                }
                (linkage, position) = (moved, next);
            }
            let gaps = samples
                .last()
                .into_iter()
                .flat_map(|it| &it.meetings)
                .map(|it| it.1.gap);
            let meetings = self.nearest_meetings(
                &linkage.members,
                gaps.filter(|it| *it >= 0.0).reduce(f64::min).unwrap_or(0.0),
            );
            samples.push(Sample {
                position: station,
                demand: linkage.demand(),
                linkage: linkage.clone(),
                meetings,
            });
        }
        Some(None)
    }

    /// The last position at which `is_fine` holds, and the linkage there. It does at the first of `ends`.
    fn edge(
        &self,
        mut linkage: Linkage,
        [mut fine, mut bad]: [f64; 2],
        is_fine: impl Fn(&Linkage) -> bool,
    ) -> (f64, Linkage) {
        for _ in 0..REFINEMENTS {
            let (mut tried, middle) = (linkage.clone(), (fine + bad) / 2.0);
            self.move_to(&mut tried, middle);
            if is_fine(&tried) {
                (linkage, fine) = (tried, middle)
            } else {
                bad = middle
            }
        }
        (fine, linkage)
    }

    /// Why the joints fit at the first of `ends`, where `linkage` is, and not at the second.
    fn explain(&self, linkage: Linkage, ends: [f64; 2]) -> Obstacle {
        let (position, linkage) = self.edge(linkage, ends, |it| self.worst(it).0 <= 1.0);
        let beyond = |mut linkage: Linkage| {
            self.move_to(&mut linkage, ends[1]);
            linkage
        };
        let strained = beyond(linkage.clone());
        // The joint at fault is the one which, made a ball joint, frees all the others.
        let freed = (0..linkage.couplings.len())
            .filter(|&it| freedoms(&linkage.couplings[it].def).len() < 3)
            .map(|joint| {
                let mut linkage = linkage.clone();
                (linkage.couplings[joint]
                    .def
                    .angular
                    .iter_mut()
                    .filter(|it| it.motion == Motion::Locked))
                .for_each(|it| *it = Axis::FREE);
                (self.worst(&beyond(linkage)).0, joint)
            });
        let strains = strained.strains();
        let most = |of: fn(&Strain) -> f64| {
            (0..strains.len())
                .map(|it| (of(&strains[it]), it))
                .max_by(|a, b| a.0.total_cmp(&b.0))
                .unwrap_or_default()
        };
        let (tilt, offset, overrun) = (
            most(|it| it.tilt),
            most(|it| it.offset),
            most(|it| it.overrun),
        );
        let (what, joint) = match () {
            _ if overrun.0 > 1e-2 * self.play => (Obstruction::Stop, overrun.1),
            _ if tilt.0 > 1e-2 * self.play
                && tilt.0 * self.size > 0.02 * offset.0
                && self.is_out_of_true(&linkage) =>
            {
                let culprit = freed
                    .filter(|it| it.0 < 0.5)
                    .min_by(|a, b| a.0.total_cmp(&b.0));
                (Obstruction::Misalignment, culprit.map_or(tilt.1, |it| it.1))
            }
            _ => (Obstruction::DeadPoint, linkage.driving_joint()),
        };
        let anchor: Point = linkage.frames(&linkage.couplings[joint])[1]
            .translation
            .vector
            .into();
        Obstacle {
            what,
            names: vec![self.joints[joint].clone()],
            span: [position; 2],
            point: anchor.cast(),
        }
    }

    /// Near a dead point the rest of a linkage moves without bound for a small turn of its driver.
    fn is_out_of_true(&self, linkage: &Linkage) -> bool {
        const STEEPEST: f64 = 20.0;
        linkage.demand().gearing < STEEPEST
    }

    pub fn collisions(&self, samples: &[Sample]) -> (Vec<Obstacle>, Option<Clearance>) {
        let is_overlap = |&(pair, meeting): &([usize; 2], Meeting)| meeting.gap < -self.slack(pair);
        let mut overlaps: BTreeMap<[usize; 2], Vec<(usize, Meeting)>> = BTreeMap::new();
        for (place, sample) in samples.iter().enumerate() {
            sample
                .meetings
                .iter()
                .filter(|it| is_overlap(it))
                .for_each(|it| overlaps.entry(it.0).or_default().push((place, it.1)));
        }
        let is_lasting = |pair: &[usize; 2]| {
            overlaps
                .get(pair)
                .is_some_and(|it| it.len() == samples.len() && it.len() > 2)
        };
        let names = |pair: [usize; 2]| pair.map(|it| self.pieces[it].form.name.clone());
        let mut obstacles = Vec::new();
        for (pair, stations) in &overlaps {
            for run in stations.chunk_by(|a, b| a.0 + 1 == b.0) {
                let deepest = run
                    .iter()
                    .map(|it| it.1)
                    .fold(run[0].1, |a, b| if b.gap < a.gap { b } else { a });
                let is_clear = |it: &Linkage| {
                    !self
                        .meetings(&it.members, 0.0, |it| it == *pair)
                        .iter()
                        .any(is_overlap)
                };
                let edge = |inside: usize, outside: Option<usize>| match outside
                    .and_then(|it| samples.get(it))
                {
                    Some(clear) => {
                        self.edge(
                            clear.linkage.clone(),
                            [clear.position, samples[inside].position],
                            is_clear,
                        )
                        .0
                    }
                    None => samples[inside].position,
                };
                let ([first, last], depth) = ([run[0].0, run[run.len() - 1].0], -deepest.gap);
                obstacles.push(Obstacle {
                    what: if is_lasting(pair) {
                        Obstruction::Overlap { depth }
                    } else {
                        Obstruction::Collision { depth }
                    },
                    names: names(*pair).into(),
                    span: [
                        edge(first, first.checked_sub(1)),
                        edge(last, Some(last + 1)),
                    ],
                    point: deepest.point.cast(),
                });
            }
        }
        let meetings = samples
            .iter()
            .flat_map(|sample| sample.meetings.iter().map(move |it| (sample.position, it)));
        let nearest = meetings.filter(|it| !is_lasting(&it.1.0)).reduce(|a, b| {
            if b.1.1.gap < a.1.1.gap - 1e-6 * self.size {
                b
            } else {
                a
            }
        });
        let clearance = nearest.map(|(position, (pair, meeting))| Clearance {
            gap: meeting.gap,
            parts: names(*pair),
            position,
            point: meeting.point.cast(),
        });
        (obstacles, clearance)
    }
}
