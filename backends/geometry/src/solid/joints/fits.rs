//! Round faces of two parts that go together.

use std::ops::RangeInclusive;

use super::part::Part;
use super::suggestion::{JointKind, Suggestion};
use crate::solid::features::Barrel;
use crate::solid::math::{Vector, across};

/// A shaft's radius over its bore's. Above 1 is a press fit, or a thread.
const SNUG: RangeInclusive<f64> = 0.75..=1.2;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Evidence {
    ShaftInBore,
    /// Balls or rollers fill the gap between a shaft and a far wider bore.
    Rollers,
    /// The shaft is sunk in a part that has no hole for it, as in a sketch made of primitives.
    ShaftInSolid,
    BoresInLine,
}

pub(super) struct Fit {
    pub evidence: Evidence,
    /// The one around, and then the one within.
    pub parts: [usize; 2],
    /// The stretch over which they meet.
    pub line: Barrel,
    /// The faces themselves. A solid's is the stretch.
    pub faces: [Barrel; 2],
}

impl Fit {
    /// Whether its second part is a shaft, and not another bore.
    pub fn has_shaft(&self) -> bool {
        self.evidence != Evidence::BoresInLine
    }
}

pub(super) fn is_parallel(a: &Vector, b: &Vector) -> bool {
    // 4°, so that a bearing that is out of true is found, and can be shown to bind.
    a.cross(b).norm() < 0.07
}

pub(super) fn is_in_line(a: &Barrel, b: &Barrel) -> bool {
    let aside = a.aside(&b.center).min(b.aside(&a.center));
    is_parallel(&a.axis, &b.axis) && aside <= 0.3 * a.radius.max(b.radius)
}

/// Where `other` starts and ends along `line`.
pub(super) fn ends(line: &Barrel, other: &Barrel) -> [f64; 2] {
    [-1.0, 1.0].map(|side| line.along(&other.center) + side * other.half_length)
}

fn stretch(line: &Barrel, [low, high]: [f64; 2]) -> Barrel {
    Barrel {
        center: line.center + line.axis * ((low + high) / 2.0),
        half_length: (high - low) / 2.0,
        ..*line
    }
}

/// `line`, shortened to what `other` covers. Its length is negative if they lie apart.
pub(super) fn overlap(line: &Barrel, other: &Barrel) -> Barrel {
    let [low, high] = ends(line, other);
    stretch(
        line,
        [low.max(-line.half_length), high.min(line.half_length)],
    )
}

/// `line`, lengthened to cover `other`.
pub(super) fn spanning(line: &Barrel, other: &Barrel) -> Barrel {
    let [low, high] = ends(line, other);
    stretch(
        line,
        [low.min(-line.half_length), high.max(line.half_length)],
    )
}

pub(super) fn between(parts: &[Part<'_>], [a, b]: [usize; 2]) -> Vec<Fit> {
    let barrels = |part: usize, is_hollow: bool| {
        (parts[part].features.barrels.iter()).filter(move |it| it.is_hollow == is_hollow)
    };
    let mut fits = Vec::new();
    for [outer, inner] in [[a, b], [b, a]] {
        for shaft in barrels(inner, false) {
            let before = fits.len();
            let mut fit = |evidence, line, around| {
                fits.push(Fit {
                    evidence,
                    parts: [outer, inner],
                    line,
                    faces: [around, *shaft],
                })
            };
            for bore in barrels(outer, true).filter(|it| is_in_line(it, shaft)) {
                let line = overlap(shaft, bore);
                if SNUG.contains(&(shaft.radius / bore.radius))
                    && line.half_length > 0.1 * shaft.half_length.min(bore.half_length)
                {
                    fit(Evidence::ShaftInBore, line, *bore);
                }
            }
            if fits.len() == before
                && let Some(line) = sunk(shaft, &parts[outer])
            {
                fits.push(Fit {
                    evidence: Evidence::ShaftInSolid,
                    parts: [outer, inner],
                    line,
                    faces: [line, *shaft],
                });
            }
        }
    }
    for first in barrels(a, true) {
        for second in barrels(b, true).filter(|it| is_in_line(first, it)) {
            let gap = first.along(&second.center).abs() - first.half_length - second.half_length;
            let are_alike = (0.7..=1.43).contains(&(first.radius / second.radius));
            if are_alike && (-0.25..=2.0).contains(&(gap / first.radius)) {
                let line = spanning(first, second);
                fits.push(Fit {
                    evidence: Evidence::BoresInLine,
                    parts: [a, b],
                    line,
                    faces: [*first, *second],
                });
            }
        }
    }
    fits
}

/// The stretch of a shaft that has the part's material all round it.
fn sunk(shaft: &Barrel, part: &Part<'_>) -> Option<Barrel> {
    const STATIONS: usize = 48;
    let step = 2.0 * shaft.half_length / STATIONS as f64;
    let [u, v] = across(&shaft.axis).map(|it| it * (1.02 * shaft.radius));
    let is_sunk = |along: &f64| {
        let center = shaft.center + shaft.axis * *along;
        [Vector::zeros(), u, v, -u, -v]
            .iter()
            .all(|it| part.solid.holds(&(center + it)))
    };
    let mut stations = (0..STATIONS)
        .map(|it| (it as f64 + 0.5) * step - shaft.half_length)
        .filter(is_sunk);
    let first = stations.next()?;
    let line = stretch(
        shaft,
        [
            first - step / 2.0,
            stations.next_back().unwrap_or(first) + step / 2.0,
        ],
    );
    // A wheel that dips into the floor is no shaft.
    (line.half_length > 0.15 * shaft.radius).then_some(line)
}

/// Balls of one part in sockets of the other.
pub(super) fn balls(parts: &[Part<'_>], [a, b]: [usize; 2]) -> Vec<Suggestion> {
    let mut joints = Vec::new();
    for [outer, inner] in [[a, b], [b, a]] {
        for socket in parts[outer]
            .features
            .globes
            .iter()
            .filter(|it| it.is_hollow)
        {
            for ball in parts[inner]
                .features
                .globes
                .iter()
                .filter(|it| !it.is_hollow)
            {
                if SNUG.contains(&(ball.radius / socket.radius))
                    && (ball.center - socket.center).norm() < 0.2 * socket.radius
                {
                    joints.push(Suggestion {
                        kind: JointKind::Ball,
                        parts: [outer, inner],
                        anchor: ball.center,
                        axis: Vector::y(),
                        stops: None,
                        excess: None,
                        confidence: 0.95,
                        reason: format!(
                            "a ball of {} sits in a socket of {}",
                            parts[inner].name, parts[outer].name
                        ),
                    });
                }
            }
        }
    }
    joints
}
