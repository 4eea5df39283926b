//! Forces on the hand that come from no contact. Each is in its parent's coordinates.

use std::f64::consts::PI;

use fieldroute_core::{List, NodeId, Unit};
use fieldroute_haptics::{Law, Tether};
use nalgebra::Vector3;

use crate::facets::{ForceEffect, Recipe};
use crate::reader::Reader;
use crate::roles::GEOMETRY;

/// Like `node!`, and adds the fields that every effect has. `$outputs` are fields of [`ForceEffect`].
macro_rules! effect_node {
    ($(#[doc = $help:expr])* pub struct $node:ident { $($fields:tt)* } $recipe:expr $(, $output:ident)* $(,)?) => {
        fieldroute_core::node! {
            $(#[doc = $help])*
            pub struct $node {
                $($fields)*
                /// Whether it acts.
                inout enabled: bool = true;
                /// The devices that feel it, counted from 0. With none, all do.
                inout deviceIndex: fieldroute_core::List<i32> => at_least(0.0);
            }
            category("Haptics").placed_as(fieldroute_core::Role::CHILD).with(ForceEffect {
                $($output: Some($node::$output),)*
                ..ForceEffect::new($node::deviceIndex, $node::enabled, $recipe)
            })
        }
    };
}

pub(super) use effect_node;

effect_node! {
    /// A steady force and torque on the hand.
    pub struct ForceField {
        /// The force.
        inout force: Vector3<f32> => unit(Unit::Force).principal();
        /// The torque.
        inout torque: Vector3<f32> => unit(Unit::Torque).principal();
    }
    Recipe::Plain(|reader, node, placement| {
        Some(Law::Constant {
            force: placement.vector_to_world(reader.get(node, ForceField::force)).cast(),
            torque: placement.spin_to_world(reader.get(node, ForceField::torque)).cast(),
        })
    })
}

effect_node! {
    /// A spring from the hand to a point.
    pub struct SpringEffect {
        /// The point.
        inout position: Vector3<f32> => unit(Unit::Length).principal();
        /// Its stiffness.
        inout springConstant: f32 = 100.0 => unit(Unit::Stiffness).at_least(0.0).principal();
        /// Against the hand's motion, while it holds.
        inout damping: f32 => unit(Unit::Damping).at_least(0.0);
        /// It takes hold within this distance.
        inout startDistance: f32 = 0.01 => unit(Unit::Length).at_least(0.0).principal();
        /// It lets go at this one.
        inout escapeDistance: f32 = 0.01 => unit(Unit::Length).at_least(0.0).principal();
        /// How quickly H3D follows a point that moves.
        inout positionInterpolation: f32 = 1.0 => no_effect("a point that moves is always followed smoothly");
        /// Whether it holds any hand.
        output active: bool => principal();
        /// Its force on each device, along the world's axes.
        output force: List<Vector3<f32>> => unit(Unit::Force);
    }
    Recipe::Plain(|reader, node, placement| {
        let [stiffness, damping, start, escape] =
            [SpringEffect::springConstant, SpringEffect::damping, SpringEffect::startDistance, SpringEffect::escapeDistance]
                .map(|it| f64::from(reader.get(node, it)));
        let scale = f64::from(placement.scale.amax());
        Some(Law::Spring {
            anchor: placement.point_to_world(reader.get(node, SpringEffect::position)).cast(),
            tether: Tether { stiffness, damping, start: start * scale, escape: escape * scale },
        })
    }),
    active,
    force,
}

effect_node! {
    /// A spring that turns the handle's z axis towards a direction. It needs a device that gives torque.
    pub struct RotationalSpringEffect {
        /// The direction.
        inout desiredAxis: Vector3<f32> = [0.0, 0.0, 1.0] => principal();
        /// Its stiffness.
        inout springConstant: f32 = 100.0 => unit(Unit::AngularStiffness).at_least(0.0).principal();
        /// Against the handle's swing.
        inout damping: f32 => unit(Unit::AngularDamping).at_least(0.0);
        /// Its torque on each device, about the world's axes.
        output torque: List<Vector3<f32>> => unit(Unit::Torque);
    }
    Recipe::Plain(|reader, node, placement| {
        let axis = placement.vector_to_world(reader.get(node, RotationalSpringEffect::desiredAxis));
        let Some(axis) = axis.cast::<f64>().try_normalize(0.0) else {
            reader.warn(node, "it does nothing, as its `desiredAxis` has no length");
            return None;
        };
        Some(Law::Turning {
            axis,
            stiffness: reader.get(node, RotationalSpringEffect::springConstant).into(),
            damping: reader.get(node, RotationalSpringEffect::damping).into(),
        })
    }),
    torque,
}

effect_node! {
    /// Stokes's drag, as on a ball in a fluid: 6π · dampingFactor · viscosity · radius · velocity.
    pub struct ViscosityEffect {
        /// The fluid's, Pa·s. Honey has about 10.
        inout viscosity: f32 = 0.015 => at_least(0.0).principal();
        /// The ball's.
        inout radius: f32 = 0.0025 => unit(Unit::Length).at_least(0.0).principal();
        /// Scales the drag.
        inout dampingFactor: f32 = 0.6 => at_least(0.0);
    }
    Recipe::Plain(|reader, node, _| {
        let factors = [ViscosityEffect::viscosity, ViscosityEffect::radius, ViscosityEffect::dampingFactor];
        Some(Law::Viscous {
            damping: 6.0 * PI * factors.map(|it| f64::from(reader.get(node, it))).iter().product::<f64>(),
        })
    })
}

effect_node! {
    /// A spring from the hand to the nearest point of a geometry, which is not drawn.
    pub struct MagneticGeometryEffect {
        /// The geometry.
        inout geometry: Option<NodeId> => accepts(&[GEOMETRY]).principal();
        /// Its stiffness.
        inout springConstant: f32 = 100.0 => unit(Unit::Stiffness).at_least(0.0).principal();
        /// It takes hold within this distance.
        inout startDistance: f32 = 0.01 => unit(Unit::Length).at_least(0.0).principal();
        /// It lets go at this one.
        inout escapeDistance: f32 = 0.01 => unit(Unit::Length).at_least(0.0).principal();
        /// Whether it holds any hand.
        output active: bool => principal();
    }
    Recipe::Magnet,
    active,
}

impl MagneticGeometryEffect {
    /// `scale` is its parent's.
    pub(crate) fn tether(reader: &mut Reader<'_>, node: NodeId, scale: f32) -> Tether {
        Tether {
            stiffness: reader.get(node, Self::springConstant).into(),
            damping: 0.0,
            start: (reader.get(node, Self::startDistance) * scale).into(),
            escape: (reader.get(node, Self::escapeDistance) * scale).into(),
        }
    }
}
