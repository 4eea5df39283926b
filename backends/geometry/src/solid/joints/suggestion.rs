//! What is found.

use super::part::Part;
use crate::solid::math::{Point, Vector};

/// How two parts move against each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JointKind {
    /// They turn about an axis.
    Hinge,
    /// They slide along it.
    Slider,
    /// They turn about a point.
    Ball,
    /// They do not.
    OneBody,
}

/// A joint that the geometry suggests.
#[derive(Clone, Debug, PartialEq)]
pub struct Suggestion {
    /// What it is.
    pub kind: JointKind,
    /// Places in the list of parts.
    pub parts: [usize; 2],
    /// A point on its axis, in the middle of the bearing.
    pub anchor: Point,
    /// A unit vector.
    pub axis: Vector,
    /// How far the second part could slide back and forth before it strikes the first or leaves it.
    pub stops: Option<[f64; 2]>,
    /// By how much its shaft is too wide for its hole, if it is.
    pub excess: Option<f64>,
    /// From 0 to 1. It ranks the kinds of evidence, and is no measured probability.
    pub confidence: f64,
    /// What was seen, in words.
    pub reason: String,
}

impl Suggestion {
    pub(super) fn one_body(
        parts: [usize; 2],
        anchor: Point,
        confidence: f64,
        reason: String,
    ) -> Self {
        Self {
            kind: JointKind::OneBody,
            parts,
            anchor,
            axis: Vector::y(),
            stops: None,
            excess: None,
            confidence,
            reason,
        }
    }

    /// The same slider, with an axis along which its parts move apart.
    pub(super) fn pointing_outwards(mut self, parts: &[Part<'_>]) -> Self {
        let [first, second] = self.parts.map(|it| &parts[it]);
        if self.axis.dot(&(second.center - first.center)) < -0.01 * first.extents[2] {
            self.axis = -self.axis;
            self.stops = self.stops.map(|[back, forth]| [-forth, -back]);
        }
        self
    }
}
