//! What a linkage's joints, loads and masses ask of the next step.

use nalgebra::{DMatrix, DVector, Matrix3, Point3, Vector3};

use super::rows::{Row, weights};
use super::{Linkage, Member};
use crate::axis::{Axis, Motion};
use crate::gauge::{Stance, gauges, unwrapped, wrapped};

/// One axis of one joint, as it now stands.
pub(super) struct Reading<'a> {
    pub place: (usize, usize),
    pub axis: &'a Axis,
    /// In radians or in the mechanism's size, as its row is.
    pub position: f64,
    /// One such, in m or rad.
    pub unit: f64,
    pub row: Row,
}

impl Linkage {
    pub(super) fn center_of(&self, member: usize) -> Point3<f64> {
        let Member { pose, mass, .. } = &self.members[member];
        pose * mass.map_or(Point3::origin(), |it| it.center.cast())
    }

    /// The row whose rate is that of the second member against the first, along `along` at `point`, plus
    /// their spin about `about`.
    pub(super) fn row(
        &self,
        members: [Option<usize>; 2],
        point: &Point3<f64>,
        along: Vector3<f64>,
        about: Vector3<f64>,
    ) -> Row {
        Row::new([(0, -1.0), (1, 1.0)].map(|(side, sign)| {
            let member = members[side]?;
            let turning = (point - self.center_of(member)).cross(&along) / self.size + about;
            Some((self.columns[member]?, [along * sign, turning * sign]))
        }))
    }

    pub(super) fn readings(&self) -> impl Iterator<Item = Reading<'_>> {
        self.couplings
            .iter()
            .enumerate()
            .flat_map(move |(joint, coupling)| {
                let [first, second] = self.frames(coupling);
                let stance = Stance {
                    pose: first.inv_mul(&second).cast(),
                    velocity: Vector3::zeros(),
                    spin: Vector3::zeros(),
                };
                let axes = coupling
                    .def
                    .axes()
                    .zip(gauges(&coupling.def, &stance))
                    .enumerate();
                axes.map(move |(index, (axis, gauge))| {
                    let (way, none) = (first.rotation * gauge.gradient.cast(), Vector3::zeros());
                    let (position, unit, [along, about]) = match index {
                        0..3 => (gauge.position, self.size, [way, none]),
                        _ => (unwrapped(axis, gauge.position), 1.0, [none, way]),
                    };
                    let row = self.row(
                        coupling.members,
                        &second.translation.vector.into(),
                        along,
                        about,
                    );
                    Reading {
                        place: (joint, index),
                        axis,
                        position: f64::from(position) / unit,
                        unit,
                        row,
                    }
                })
            })
    }

    /// The loads and springs, as they act on the unknowns.
    pub(super) fn forces(&self) -> DVector<f64> {
        let mut forces = DVector::zeros(self.width);
        for (member, column) in self.members.iter().zip(&self.columns) {
            if let Some(column) = *column {
                forces
                    .fixed_rows_mut::<3>(column)
                    .copy_from(&(member.load[0] * self.size));
                forces
                    .fixed_rows_mut::<3>(column + 3)
                    .copy_from(&member.load[1]);
            }
        }
        for it in self.readings() {
            if let Some(spring) = it.axis.spring {
                let pull =
                    f64::from(spring.stiffness) * (f64::from(spring.rest) - it.position * it.unit);
                it.row.add_to(&mut forces, pull * it.unit);
            }
        }
        forces / self.energy
    }

    /// The mass matrix, for the unknowns' units.
    pub(super) fn masses(&self) -> DMatrix<f64> {
        let mut masses = DMatrix::zeros(self.width, self.width);
        for (member, column) in self.members.iter().zip(&self.columns) {
            if let Some((mass, column)) = member.mass.zip(*column) {
                let turn = member.pose.rotation.to_rotation_matrix().into_inner();
                let linear = Matrix3::identity() * (f64::from(mass.mass) * self.size * self.size);
                masses
                    .fixed_view_mut::<3, 3>(column, column)
                    .copy_from(&linear);
                let angular = turn * mass.inertia.cast::<f64>() * turn.transpose();
                masses
                    .fixed_view_mut::<3, 3>(column + 3, column + 3)
                    .copy_from(&angular);
            }
        }
        masses
    }

    /// The rows that always hold, with the driving joint at `target`, and the stops, which only push.
    pub(super) fn rows(&self, target: f64) -> [Vec<Row>; 2] {
        let (mut holding, mut stops) = (Vec::new(), Vec::new());
        for Reading {
            place,
            axis,
            position,
            unit,
            row,
        } in self.readings()
        {
            let short_of = |goal: f64| match place.1 {
                0..3 => goal - position,
                _ => wrapped((goal - position) as f32).into(),
            };
            match axis.motion {
                _ if place == self.driven => {
                    holding.push(row.wanting(short_of(target / unit), weights::DRIVE))
                }
                Motion::Locked => holding.push(row.wanting(-position, weights::JOINT)),
                Motion::Limited { min, max } => {
                    stops.push(row.wanting(f64::from(min) / unit - position, weights::JOINT));
                    stops.push(
                        row.reversed()
                            .wanting(position - f64::from(max) / unit, weights::JOINT),
                    );
                }
                Motion::Free => {}
            }
            if axis.motor.is_some() && place != self.driven {
                holding.push(row.wanting(short_of(self.starts[place.0][place.1]), weights::MOTOR));
            }
            if let Some(spring) = axis.spring {
                holding.push(
                    row.wanting(0.0, f64::from(spring.stiffness) * unit * unit / self.energy),
                );
            }
        }
        [holding, stops]
    }
}
