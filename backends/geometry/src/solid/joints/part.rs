//! A part, with the measures that the search keeps asking for.

use crate::solid::features::{Barrel, Features};
use crate::solid::math::{Point, Vector, span};
use crate::solid::proximity::Solid;

pub(super) struct Part<'a> {
    pub name: &'a str,
    pub solid: &'a Solid,
    pub features: &'a Features,
    /// Thickness, width and length.
    pub extents: [f64; 3],
    pub volume: f64,
    pub center: Point,
    half: Vector,
}

impl<'a> Part<'a> {
    pub fn new(name: &'a str, solid: &'a Solid, features: &'a Features) -> Self {
        let [least, most] = solid.surface().bounds().unwrap_or_default();
        Self {
            name,
            solid,
            features,
            extents: solid.surface().extents(),
            volume: solid.surface().volume().abs(),
            center: least.lerp(&most, 0.5),
            half: (most - least) / 2.0,
        }
    }

    /// How far it reaches from a line.
    pub fn girth_about(&self, line: &Barrel) -> f64 {
        self.solid
            .surface()
            .points
            .iter()
            .map(|it| line.aside(it))
            .fold(0.0, f64::max)
    }

    /// Where it starts and ends along a direction.
    pub fn span_along(&self, axis: &Vector) -> [f64; 2] {
        let points = &self.solid.surface().points;
        span(points.iter().map(|it| it.coords.dot(axis)))
    }

    pub fn length_along(&self, axis: &Vector) -> f64 {
        let [low, high] = self.span_along(axis);
        high - low
    }
}

/// The pairs of parts that may be near enough to be joined.
pub(super) fn neighbours(parts: &[Part<'_>]) -> Vec<[usize; 2]> {
    let are_near = |[a, b]: [&Part<'_>; 2]| {
        ((a.center - b.center).abs() - a.half - b.half).max()
            <= 0.5 * a.extents[1].min(b.extents[1])
    };
    let pairs = (0..parts.len()).flat_map(|a| (a + 1..parts.len()).map(move |b| [a, b]));
    pairs
        .filter(|pair| are_near(pair.map(|it| &parts[it])))
        .collect()
}
