//! The small parts in a fit that say what it is for: keys, and the balls of a bearing.

use std::f64::consts::TAU;

use super::fits::{Evidence, Fit, is_in_line, overlap};
use super::part::Part;
use super::suggestion::Suggestion;
use crate::solid::features::Barrel;
use crate::solid::math::across;

/// What makes a shaft and its hub one body: a key between them, or a flat.
pub(super) fn keys(parts: &[Part<'_>], fit: &Fit) -> Vec<Suggestion> {
    let (line, [hub, shaft]) = (&fit.line, fit.parts);
    if fit.evidence != Evidence::ShaftInBore {
        return Vec::new();
    }
    let one = |pair, reason: &str| Suggestion::one_body(pair, line.center, 0.85, reason.into());
    let is_key = |part: &Part<'_>| {
        let middle = part.center;
        (0.6..1.3).contains(&(line.aside(&middle) / line.radius))
            && line.along(&middle).abs() < line.half_length
            && part.extents[1] < line.radius
            && part.features.barrels.is_empty()
            && part.features.globes.is_empty()
            && part.girth_about(line) > line.radius
    };
    if let Some(key) = parts.iter().position(is_key) {
        let reason = format!(
            "{} keys {} to {}",
            parts[key].name, parts[hub].name, parts[shaft].name
        );
        return vec![one([shaft, hub], &reason), one([shaft, key], &reason)];
    }
    // Well inside the facets of the coarsest round hole.
    let [u, v] = across(&line.axis).map(|it| it * (0.87 * line.radius.min(fit.faces[0].radius)));
    let mut around = (0..24)
        .map(|it| (TAU * f64::from(it) / 24.0).sin_cos())
        .map(|(sine, cosine)| line.center + u * cosine + v * sine);
    let has_flat = around.any(|it| parts[hub].solid.holds(&it) && !parts[shaft].solid.holds(&it));
    Vec::from_iter(has_flat.then(|| {
        one(
            [shaft, hub],
            &format!(
                "a flat keeps {} from turning on {}",
                parts[hub].name, parts[shaft].name
            ),
        )
    }))
}

/// A rolling bearing between two parts, and what makes its balls or rollers one with the outer.
pub(super) fn rollers(parts: &[Part<'_>], [a, b]: [usize; 2]) -> Option<(Fit, Vec<Suggestion>)> {
    const FEWEST: usize = 5;
    let between = |[outer, inner]: [usize; 2], bore: &Barrel, shaft: &Barrel| {
        let (line, gap) = (overlap(shaft, bore), bore.radius - shaft.radius);
        let is_roller = |&it: &usize| {
            (0.8..2.5).contains(&(parts[it].extents[0] / gap))
                && parts[it].extents[2] < 4.0 * gap
                && (shaft.radius..bore.radius).contains(&line.aside(&parts[it].center))
                && line.along(&parts[it].center).abs() < line.half_length + 2.0 * gap
        };
        let rollers: Vec<usize> = (0..parts.len())
            .filter(|_| line.half_length > 0.0)
            .filter(is_roller)
            .collect();
        let one = |it: usize| {
            Suggestion::one_body(
                [outer, it],
                line.center,
                0.9,
                format!("{} rolls in {}", parts[it].name, parts[outer].name),
            )
        };
        let fit = Fit {
            evidence: Evidence::Rollers,
            parts: [outer, inner],
            line,
            faces: [*bore, *shaft],
        };
        (rollers.len() >= FEWEST).then(|| (fit, rollers.into_iter().map(one).collect()))
    };
    [[a, b], [b, a]].into_iter().find_map(|pair| {
        let [bores, shafts] = pair.map(|it| &parts[it].features.barrels);
        bores.iter().filter(|it| it.is_hollow).find_map(|bore| {
            let mut within = shafts.iter().filter(|it| {
                !it.is_hollow && it.radius < 0.95 * bore.radius && is_in_line(it, bore)
            });
            within.find_map(|shaft| between(pair, bore, shaft))
        })
    })
}
