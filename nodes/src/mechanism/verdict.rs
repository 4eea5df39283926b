//! What driving a joint through its range has shown. Positions are in radians and efforts in N·m or, for
//! a slider, in metres and newtons.

use nalgebra::Point3;

#[derive(Clone, Debug, PartialEq)]
pub struct Sweep {
    pub joint: String,
    /// Whether it is a hinge.
    pub turns: bool,
    /// The range that was asked for.
    pub range: [f64; 2],
    /// Those that were reached, in order.
    pub stations: Vec<Station>,
    pub obstacles: Vec<Obstacle>,
    /// The least, where any two parts come near.
    pub clearance: Option<Clearance>,
    /// The bodies that no joint holds, which were kept where they stand.
    pub loose: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Station {
    pub position: f64,
    /// What the joint must give while its position rises, and while it falls.
    pub efforts: [f64; 2],
    /// The least between any two parts, m. Negative where they overlap.
    pub clearance: Option<f64>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Clearance {
    /// m.
    pub gap: f64,
    pub parts: [String; 2],
    pub position: f64,
    pub point: Point3<f32>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Obstacle {
    pub what: Obstruction,
    /// Two parts, or one joint.
    pub names: Vec<String>,
    /// The positions between which it lasts. They are equal for one that ends the travel.
    pub span: [f64; 2],
    /// In the world, as the mechanism stands when it is worst.
    pub point: Point3<f32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Obstruction {
    /// Two parts run into each other. The depth is the worst, m.
    Collision { depth: f64 },
    /// They lie in each other wherever the joint is.
    Overlap { depth: f64 },
    /// A joint is out of true with the others of its loop, and would have to bend to go on.
    Misalignment,
    /// Another joint has come to its stop.
    Stop,
    /// The linkage is stretched straight or folded flat, and this joint can drive it no further.
    DeadPoint,
}

impl Obstruction {
    /// Whether it is a fault, and not the mechanism's own limit.
    pub fn binds(self) -> bool {
        matches!(self, Self::Collision { .. } | Self::Misalignment)
    }
}

impl Sweep {
    pub fn binds(&self) -> bool {
        self.obstacles.iter().any(|it| it.what.binds())
    }

    /// The effort of the greatest size, either way, and where that is.
    pub fn peak(&self) -> Option<[f64; 2]> {
        let efforts = self
            .stations
            .iter()
            .flat_map(|station| station.efforts.map(|it| [it.abs(), station.position]));
        efforts.reduce(|a, b| if b[0] > a[0] { b } else { a })
    }

    /// Over the way there and back, by the trapezium rule.
    pub fn rms(&self) -> Option<f64> {
        let square = |it: &Station| (it.efforts[0].powi(2) + it.efforts[1].powi(2)) / 2.0;
        let (first, last) = self.stations.first().zip(self.stations.last())?;
        let areas = self
            .stations
            .windows(2)
            .map(|it| (square(&it[0]) + square(&it[1])) / 2.0 * (it[1].position - it[0].position));
        let length = last.position - first.position;
        Some(
            if length > 0.0 {
                areas.sum::<f64>() / length
            } else {
                square(first)
            }
            .sqrt(),
        )
    }
}
