//! A body's mass properties: automatic unless given.

use fieldroute_core::NodeId;
use fieldroute_geometry::MassProperties;
use fieldroute_physics::Mass;
use nalgebra::{Matrix3, Vector3};

use super::part::Part;
use crate::library::RigidBody;
use crate::reader::Reader;
use crate::substances::WATER;

/// A body with no volume has the mass, kg, and the inertia for each kg, m², of a 0.1 m lump.
const SHAPELESS: (f32, f32) = (1.0, 0.001);

/// What a body's parts come to.
pub(super) struct Measure {
    /// At density 1.
    pub plain: MassProperties,
    /// The same, with each part's volume weighted by its density over water's.
    weighted: MassProperties,
}

impl Measure {
    pub fn of(parts: &[Part]) -> Self {
        let weight = |part: &Part| part.density() / WATER;
        let each: Vec<_> = parts
            .iter()
            .filter_map(|it| Some((it.measure()?, weight(it))))
            .collect();
        Self {
            plain: each.iter().map(|(it, _)| *it).sum(),
            weighted: each.iter().map(|(it, weight)| it.weighted(*weight)).sum(),
        }
    }
}

pub(super) fn read(
    reader: &mut Reader<'_>,
    body: NodeId,
    measure: &Measure,
    scale: Vector3<f32>,
) -> Mass {
    let (shape, density) = match reader.get(body, RigidBody::density) {
        0.0 => (&measure.weighted, WATER),
        given => (&measure.plain, given),
    };
    let has_volume = shape.volume > 0.0;
    let mass = match reader.get(body, RigidBody::mass) {
        0.0 if has_volume => density * shape.volume,
        0.0 => SHAPELESS.0,
        given => given,
    };
    let given_center = reader
        .get(body, RigidBody::centerOfMass)
        .component_mul(&scale);
    let is_automatic =
        given_center == Vector3::zeros() && reader.get(body, RigidBody::autoCenterOfMass);
    let center = if is_automatic && has_volume {
        shape.center
    } else {
        given_center.into()
    };

    let automatic = if has_volume {
        shape.inertia * (mass / shape.volume)
    } else {
        Matrix3::identity() * (mass * SHAPELESS.1)
    };
    let given = reader.get(body, RigidBody::inertia);
    let is_physical =
        (given - given.transpose()).amax() <= 1e-4 * given.amax() && given.cholesky().is_some();
    if !is_physical && given != Matrix3::zeros() {
        let message = "it is not symmetric and positive definite, so the shape's inertia is used";
        reader.warn_about(body, RigidBody::inertia, message);
    }
    Mass::new(mass, center, if is_physical { given } else { automatic })
}
