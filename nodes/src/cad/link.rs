//! How two parts are to be joined, whether their shapes or their overlap suggested it.

use fieldroute_geometry::solid::{JointKind, Point, Suggestion, Vector};

use super::options::Bond;

pub(super) struct Link {
    pub suggested: Bond,
    /// The user's verdict, or else what was suggested.
    pub bond: Bond,
    pub parts: [usize; 2],
    pub anchor: Point,
    pub axis: Vector,
    pub stops: Option<[f64; 2]>,
    /// By how much its shaft is too wide for its hole, m.
    pub excess: Option<f64>,
    pub confidence: f64,
    pub reason: String,
}

impl Link {
    /// `places` has the place in the model of each part that the joint finder was given.
    pub fn found(found: Suggestion, places: &[usize]) -> Self {
        let bond = match found.kind {
            JointKind::Hinge => Bond::Hinge,
            JointKind::Slider => Bond::Slider,
            JointKind::Ball => Bond::Ball,
            JointKind::OneBody => Bond::Merge,
        };
        Self {
            suggested: bond,
            bond,
            parts: found.parts.map(|it| places[it]),
            anchor: found.anchor,
            axis: found.axis,
            stops: found.stops,
            excess: found.excess,
            confidence: found.confidence,
            reason: found.reason,
        }
    }

    /// An overlap shows no axis, so y stands in for one.
    pub fn at_overlap(bond: Bond, parts: [usize; 2], anchor: Point, reason: String) -> Self {
        Self {
            suggested: bond,
            bond,
            parts,
            anchor,
            axis: Vector::y(),
            stops: None,
            excess: None,
            confidence: 0.6,
            reason,
        }
    }

    /// Whether it is a joint that keeps two bodies from parting.
    pub fn holds_together(&self) -> bool {
        self.bond.moves() || self.bond == Bond::Weld
    }

    /// `size` is that of a part that they concern.
    pub fn is_in_line_with(&self, other: &Self, size: f64) -> bool {
        self.axis.cross(&other.axis).norm() < 0.02
            && self.axis.cross(&(other.anchor - self.anchor)).norm() < 0.01 * size
    }
}
