//! An assembly with its true joints, and the links, pins and bolts that it is built from.

use fieldroute_geometry::solid::JointKind::{self, Hinge};
use fieldroute_geometry::solid::{Point, Surface, Vector};

use super::super::workshop::*;

pub(super) const Z: [f64; 3] = [0.0, 0.0, 1.0];

pub struct Truth {
    pub kind: JointKind,
    pub parts: [&'static str; 2],
    /// Any point of its axis.
    pub anchor: Point,
    pub axis: Vector,
}

pub struct Assembly {
    pub sides: usize,
    /// A hole's radius over its shaft's.
    pub fit: f64,
    /// Between faces that slide on each other.
    pub gap: f64,
    pub parts: Vec<(String, Surface)>,
    pub joints: Vec<Truth>,
}

impl Assembly {
    pub fn new(sides: usize, fit: f64, gap: f64) -> Self {
        Self {
            sides,
            fit,
            gap,
            parts: Vec::new(),
            joints: Vec::new(),
        }
    }

    pub fn part(&mut self, name: &str, surface: Surface) {
        self.parts.push((name.into(), surface));
    }

    pub(super) fn joint(
        &mut self,
        kind: JointKind,
        parts: [&'static str; 2],
        anchor: [f64; 3],
        axis: [f64; 3],
    ) {
        self.joints.push(Truth {
            kind,
            parts,
            anchor: anchor.into(),
            axis: axis.into(),
        });
    }

    pub(super) fn hinge(&mut self, parts: [&'static str; 2], [x, y]: [f64; 2]) {
        self.joint(Hinge, parts, [x, y, 0.0], Z);
    }

    pub(super) fn holes(&self, centers: &[[f64; 2]], radius: f64) -> Vec<Outline> {
        // Not the shafts' own number of sides, as each part is exported by itself.
        centers
            .iter()
            .map(|&it| circle(it, radius * self.fit, self.sides + 2))
            .collect()
    }

    /// The heights of one of a stack of plates 6 mm apart.
    pub(super) fn layer(&self, number: i32) -> [f64; 2] {
        [
            6.0 * f64::from(number) + self.gap / 2.0,
            6.0 * f64::from(number + 1) - self.gap / 2.0,
        ]
    }

    /// A flat link through `eyes`, for pins of 4 mm radius.
    pub(super) fn link(&self, eyes: &[[f64; 2]], layer: i32) -> Surface {
        prism(
            stadium(eyes[0], eyes[eyes.len() - 1], 10.0, self.sides),
            &self.holes(eyes, 4.0),
            self.layer(layer),
        )
    }

    pub(super) fn pin(&mut self, center: [f64; 2], [first, last]: [i32; 2]) {
        let pin = rod(
            center,
            4.0,
            [self.layer(first)[0], self.layer(last)[1]],
            self.sides,
        );
        self.part(&format!("Pin{}", self.parts.len()), pin);
    }

    /// With a head, a washer and a six-sided nut.
    pub(super) fn bolt(&mut self, [x, y]: [f64; 2], [low, high]: [f64; 2]) {
        let profile = [
            [0.0, low - 8.0],
            [4.0, low - 8.0],
            [4.0, high],
            [7.0, high],
            [7.0, high + 4.0],
            [0.0, high + 4.0],
        ];
        let (number, hole) = (self.parts.len(), self.holes(&[[x, y]], 4.0));
        self.part(
            &format!("Bolt{number}"),
            moved(lathe(&profile, self.sides), [x, y, 0.0]),
        );
        self.part(
            &format!("Washer{number}"),
            prism(circle([x, y], 8.5, self.sides), &hole, [low - 1.0, low]),
        );
        self.part(
            &format!("Nut{number}"),
            prism(circle([x, y], 7.5, 6), &hole, [low - 6.0, low - 1.0]),
        );
    }

    pub(super) fn tube(&self, bore: f64, radius: f64, heights: [f64; 2]) -> Surface {
        prism(
            circle([0.0; 2], radius, self.sides),
            &self.holes(&[[0.0; 2]], bore),
            heights,
        )
    }
}
