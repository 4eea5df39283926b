//! Flat faces that guide one part along another.

use std::f64::consts::PI;

use super::part::Part;
use super::suggestion::{JointKind, Suggestion};
use super::travel::Travel;
use crate::solid::math::{Point, Vector, widest_opening};

const SAMPLES: usize = 1500;
/// A guide has at least this many of them.
const LEAST_GUIDE: usize = SAMPLES / 150;
/// The cosine of the angle within which faces are parallel.
const PARALLEL: f64 = 0.998;

/// Where one part lies against the other, facing one way.
struct Guide {
    normal: Vector,
    points: Vec<Point>,
    /// The least gap.
    gap: f64,
}

/// With the widest gap at any of its guides.
pub(super) fn between(parts: &[Part<'_>], [a, b]: [usize; 2]) -> Option<(f64, Suggestion)> {
    let area = |it: usize| parts[it].solid.surface().area();
    let pair = if area(a) >= area(b) { [a, b] } else { [b, a] };
    let [track, runner] = pair.map(|it| &parts[it]);
    let play = (0.06 * runner.extents[0].min(track.extents[0])).max(0.015 * runner.extents[1]);
    let guides = guides(runner, track, play);
    let mut axes: Vec<Vector> = Vec::new();
    for (index, first) in guides.iter().enumerate() {
        for axis in guides[..index]
            .iter()
            .filter_map(|it| first.normal.cross(&it.normal).try_normalize(0.3))
        {
            if axes.iter().all(|it| it.dot(&axis).abs() < PARALLEL) {
                axes.push(axis * axis[axis.iamax()].signum());
            }
        }
    }
    let slider = |axis: Vector| {
        let along: Vec<&Guide> = guides
            .iter()
            .filter(|it| it.normal.dot(&axis).abs() < 0.03)
            .collect();
        let opening = widest_opening(&axis, along.iter().map(|it| it.normal));
        if along.len() < 3 || opening > PI + 0.05 {
            return None;
        }
        let travel = Travel::of(&[track], &[runner], &axis, play);
        let [own, other] = [runner, track].map(|it| it.span_along(&axis));
        let shorter = (own[1] - own[0]).min(other[1] - other[0]);
        let points = || along.iter().flat_map(|it| &it.points);
        let is_captive = opening < PI - 0.05;
        let reach = [
            (other[0] + shorter / 4.0 - own[1]).min(0.0),
            (other[1] - shorter / 4.0 - own[0]).max(0.0),
        ];
        (travel.most() >= shorter / 4.0).then(|| Suggestion {
            kind: JointKind::Slider,
            parts: pair,
            anchor: (points().map(|it| it.coords).sum::<Vector>() / points().count() as f64).into(),
            axis,
            stops: Some(travel.within(reach)),
            excess: None,
            confidence: if is_captive { 0.85 } else { 0.6 },
            reason: format!(
                "{} runs on {} matching faces of {}",
                runner.name,
                along.len(),
                track.name
            ),
        })
    };
    // A drawer that is shut is also guided upwards, on three sides, but it is not held there.
    let merit = |it: &Suggestion| {
        (
            it.confidence,
            it.stops.map_or(0.0, |[back, forth]| forth - back),
        )
    };
    let best = axes
        .into_iter()
        .filter_map(slider)
        .reduce(|a, b| if merit(&b) > merit(&a) { b } else { a });
    let gap = guides.iter().map(|it| it.gap).fold(0.0, f64::max);
    best.map(|it| (gap, it.pointing_outwards(parts)))
}

fn guides(runner: &Part<'_>, track: &Part<'_>, play: f64) -> Vec<Guide> {
    let mut guides: Vec<Guide> = Vec::new();
    for (point, normal) in runner.solid.surface().scatter(SAMPLES) {
        let start = point - normal * (play / 4.0);
        if let Some((run, _)) = track.solid.cast(&start, &normal, 1.25 * play, |it| {
            it.dot(&normal) < -PARALLEL
        }) {
            let gap = run - play / 4.0;
            match guides
                .iter_mut()
                .find(|it| it.normal.dot(&normal) > PARALLEL)
            {
                Some(guide) => {
                    guide.points.push(point);
                    guide.gap = guide.gap.min(gap);
                }
                None => guides.push(Guide {
                    normal,
                    points: vec![point],
                    gap,
                }),
            }
        }
    }
    guides.retain(|it| it.points.len() >= LEAST_GUIDE);
    guides
}
