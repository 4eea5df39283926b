//! How a Shape feels. A surface goes in its Appearance.

use fieldroute_core::{Field, Fields, List, NodeId, Unit, node};
use fieldroute_haptics::{Stiffness, Surface};

use crate::facets::Feel;
use crate::library::derived::derived_node;
use crate::reader::Reader;
use crate::roles::SURFACE;

/// Its first three fields are those of every surface.
fn smooth(reader: &mut Reader<'_>, node: NodeId) -> Surface {
    let stiffness = reader.get(node, SmoothSurface::stiffness).into();
    Surface {
        stiffness: match reader.get(node, SmoothSurface::useRelativeValues) {
            true => Stiffness::Relative(stiffness),
            false => Stiffness::Absolute(stiffness),
        },
        damping: reader.get(node, SmoothSurface::damping).into(),
        ..Surface::smooth(0.0)
    }
}

fn frictional(reader: &mut Reader<'_>, node: NodeId) -> Surface {
    let fields = [
        FrictionalSurface::staticFriction,
        FrictionalSurface::dynamicFriction,
    ];
    Surface {
        friction: fields.map(|it: Field<f32>| reader.get(node, it).into()),
        ..smooth(reader, node)
    }
}

fn magnetic(reader: &mut Reader<'_>, node: NodeId) -> Surface {
    Surface {
        snap_distance: reader.get(node, MagneticSurface::snapDistance).into(),
        ..frictional(reader, node)
    }
}

fn check_stiffness(io: &Fields<'_>) -> Option<String> {
    (io.get(SmoothSurface::useRelativeValues) && io.get(SmoothSurface::stiffness) > 1.0).then(|| {
        "its `stiffness` is a share of the device's, and so counts as 1; for N/m, make `useRelativeValues` false".into()
    })
}

node! {
    /// Makes a Shape something that a haptic device can feel, with no friction.
    pub struct SmoothSurface {
        /// A share of the most that the device holds, or N/m.
        inout stiffness: f32 = 0.5 => at_least(0.0).principal();
        /// Against motion into it.
        inout damping: f32 => unit(Unit::Damping).at_least(0.0).principal();
        /// Whether `stiffness` is a share.
        init useRelativeValues: bool = true => principal();
    }
    category("Haptics").placed_as(SURFACE).with(Feel(smooth)).checked_by(check_stiffness)
}

derived_node! {
    /// A SmoothSurface with friction.
    pub struct FrictionalSurface extends SmoothSurface after useRelativeValues {
        /// The proxy sticks until the force along the surface is this share of that into it.
        inout staticFriction: f32 = 0.1 => at_least(0.0).principal();
        /// The share while it slides.
        inout dynamicFriction: f32 = 0.4 => at_least(0.0).principal();
    }
    |node_type| node_type.with(Feel(frictional))
}

derived_node! {
    /// A FrictionalSurface that draws the hand in. Lines and points can be felt by it too.
    pub struct MagneticSurface extends FrictionalSurface after dynamicFriction {
        /// It pulls from this far, and most strongly from half as far.
        inout snapDistance: f32 = 0.01 => unit(Unit::Length).at_least(0.0).principal();
    }
    |node_type| node_type.with(Feel(magnetic))
}

derived_node! {
    /// A MagneticSurface whose pull can be switched.
    pub struct OpenHapticsSurface extends MagneticSurface after snapDistance {
        /// Whether it pulls.
        inout magnetic: bool => principal();
    }
    |node_type| {
        node_type.with(Feel(|reader, node| match reader.get(node, OpenHapticsSurface::magnetic) {
            true => magnetic(reader, node),
            false => frictional(reader, node),
        }))
    }
}

node! {
    /// Makes a Shape feel different to each device.
    pub struct MultiDeviceSurface {
        /// One for each device, in turn. A device that has none does not feel the Shape.
        inout surface: List<NodeId> => accepts(&[SURFACE]).principal();
    }
    category("Haptics").placed_as(SURFACE).with(MultiDeviceSurface)
}
