//! One general joint: two frames and six axes. The named joints are constructors over it.

use nalgebra::{Isometry3, Vector3};

pub(crate) use crate::axis::{Axis, AxisReading, Motion};
use crate::body::BodyId;
use crate::feature::Feature;

/// A generation-checked handle to a joint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct JointId {
    /// Small and dense, so that it can index a table.
    pub index: u32,
    /// Tells apart the joints that have had this index.
    pub generation: u32,
}

/// How the second frame may move against the first: along the first frame's axes, and then about x,
/// about the y that results, and about the z that results.
///
/// So of two axes that turn, the earlier is fixed in the first body and the later in the second, as
/// in a universal joint. If all three turn, y should stay within ±π/2, unless two are
/// [`Axis::FREE`]: the other then measures the twist about itself.
///
/// Two bodies may have several joints, which all act.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct JointDef {
    /// `None` is the world.
    pub bodies: [Option<BodyId>; 2],
    /// The joint's frame in each body's coordinates.
    pub frames: [Isometry3<f32>; 2],
    /// Along x, y and z: m, m/s and N.
    pub linear: [Axis; 3],
    /// About x, y and z: rad, rad/s and N·m.
    pub angular: [Axis; 3],
    /// The angle between the frames' x axes, from 0 to π, for frames whose origins stay together. It
    /// may not be [`Motion::Locked`].
    pub cone: Axis,
    /// Whether the two bodies still collide with each other. They do if all their joints say so.
    pub bodies_collide: bool,
    /// Makes `linear[0]` the distance between the frames' origins, and frees every other axis.
    pub is_distance: bool,
    /// It breaks when [`JointReading::force`], averaged over a step, passes this, N. May be infinite.
    pub break_force: f32,
    /// The same for [`JointReading::torque`], N·m. May be infinite.
    pub break_torque: f32,
}

impl JointDef {
    /// Locks all six axes.
    pub fn weld(bodies: [Option<BodyId>; 2], frames: [Isometry3<f32>; 2]) -> Self {
        Self {
            bodies,
            frames,
            linear: [Axis::LOCKED; 3],
            angular: [Axis::LOCKED; 3],
            cone: Axis::FREE,
            bodies_collide: false,
            is_distance: false,
            break_force: f32::INFINITY,
            break_torque: f32::INFINITY,
        }
    }

    /// Holds nothing, and only keeps its bodies from colliding. With one axis set, it is a stop,
    /// motor or spring that acts beside another joint.
    pub fn free(bodies: [Option<BodyId>; 2], frames: [Isometry3<f32>; 2]) -> Self {
        Self {
            linear: [Axis::FREE; 3],
            ..Self::ball(bodies, frames)
        }
    }

    /// Keeps the frames' origins as far apart as `length` allows: a rod if its stops are equal, a
    /// rope if the lower is zero, or a spring. It may not be [`Motion::Locked`].
    pub fn distance(
        bodies: [Option<BodyId>; 2],
        frames: [Isometry3<f32>; 2],
        length: Axis,
    ) -> Self {
        Self {
            linear: [length, Axis::FREE, Axis::FREE],
            is_distance: true,
            ..Self::ball(bodies, frames)
        }
    }

    /// A Cardan joint: `turns` are about the first frame's x and the second frame's y, which stay
    /// at right angles. With a spring on `linear[0]`, it is a steered wheel on its suspension.
    pub fn universal(
        bodies: [Option<BodyId>; 2],
        frames: [Isometry3<f32>; 2],
        turns: [Axis; 2],
    ) -> Self {
        Self {
            angular: [turns[0], turns[1], Axis::LOCKED],
            ..Self::weld(bodies, frames)
        }
    }

    /// The features that an engine needs to honour it.
    pub fn needs(&self) -> impl Iterator<Item = Feature> + use<> {
        let is_sprung = |axis: &Axis| axis.spring.is_some() && axis.motion != Motion::Locked;
        let is_general = JointKind::of(self) == JointKind::General || self.cone != Axis::FREE;
        [
            is_general.then_some(Feature::GeneralJoint),
            self.axes().any(is_sprung).then_some(Feature::Springs),
            self.can_break().then_some(Feature::JointLoads),
        ]
        .into_iter()
        .flatten()
    }

    /// Whether its frames' origins stay together.
    pub(crate) fn is_pivot(&self) -> bool {
        self.linear.iter().all(|axis| axis.motion == Motion::Locked)
    }

    pub(crate) fn can_break(&self) -> bool {
        self.break_force.min(self.break_torque).is_finite()
    }

    /// The linear axes, the angular, and then the cone.
    pub(crate) fn axes(&self) -> impl Iterator<Item = &Axis> {
        self.linear.iter().chain(&self.angular).chain([&self.cone])
    }

    /// Turns freely about the frames' common origin.
    pub fn ball(bodies: [Option<BodyId>; 2], frames: [Isometry3<f32>; 2]) -> Self {
        Self {
            angular: [Axis::FREE; 3],
            ..Self::weld(bodies, frames)
        }
    }

    /// Turns about x as `turn` allows.
    pub fn hinge(bodies: [Option<BodyId>; 2], frames: [Isometry3<f32>; 2], turn: Axis) -> Self {
        Self {
            angular: [turn, Axis::LOCKED, Axis::LOCKED],
            ..Self::weld(bodies, frames)
        }
    }

    /// Slides along x as `slide` allows.
    pub fn slider(bodies: [Option<BodyId>; 2], frames: [Isometry3<f32>; 2], slide: Axis) -> Self {
        Self {
            linear: [slide, Axis::LOCKED, Axis::LOCKED],
            ..Self::weld(bodies, frames)
        }
    }
}

/// The pattern of a joint's axes. A hinge or slider carries the index of its moving axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum JointKind {
    Weld,
    Ball,
    Hinge(usize),
    Slider(usize),
    General,
}

impl JointKind {
    pub(crate) fn of(joint: &JointDef) -> Self {
        let axes = joint.linear.iter().chain(&joint.angular).enumerate();
        let mut moving = axes.filter(|(_, axis)| axis.motion != Motion::Locked);
        match (moving.next(), moving.next()) {
            (None, _) => Self::Weld,
            (Some((index @ 0..3, _)), None) => Self::Slider(index),
            (Some((index, _)), None) => Self::Hinge(index - 3),
            (Some((3, _)), Some(_)) if joint.angular == [Axis::FREE; 3] => Self::Ball,
            _ => Self::General,
        }
    }
}

/// What a joint is doing, as the last step left it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct JointReading {
    /// As in [`JointDef::linear`].
    pub linear: [AxisReading; 3],
    /// As in [`JointDef::angular`].
    pub angular: [AxisReading; 3],
    /// As in [`JointDef::cone`].
    pub cone: AxisReading,
    /// All that it puts on its second body, with its stops, motors and springs, in the world's
    /// axes, N. Zero without [`Feature::JointLoads`].
    pub force: Vector3<f32>,
    /// The same about the second frame's origin, N·m.
    pub torque: Vector3<f32>,
}
