//! The part of a backend that differs between the built-in engines. The rest is the driver's.

use nalgebra::{Isometry3, Point3, UnitQuaternion, Vector3};

use crate::backend::{Feature, PhysicsError, WorldSettings};
use crate::body::{BodyKind, BodyState, Collider, Mass};
use crate::joint::{Axis, JointDef};
use crate::wireframe::Wireframe;

/// Beyond these a body has run away, and would soon overflow. In units and radians a second.
pub(crate) const MAX_SPEED: f32 = 1e9;
pub(crate) const MAX_SPIN: f32 = 1e6;
/// Engines also keep points that may touch soon. One that bears no load counts as touching within
/// this gap, which is twice their tolerance, in units.
pub(crate) const TOUCHING_GAP: f32 = 0.01;

/// An engine's own world. It is given only live handles and descriptions that it supports.
///
/// The driver makes servos, joint friction, stop bounce, breaking, rolling friction and infinite
/// inertia out of what is here. So an axis that moves has its stops, and either a motor with a
/// speed or a spring. Two bodies may have several joints, even with the same locked axes.
///
/// It also re-aims a joint's frames in each slice if the joint turns about more than one axis, so
/// an engine may measure such turns as it likes while they are small.
pub(crate) trait Solver {
    type Body: Copy;
    type Joint: Copy;
    /// A body's colliders in the engine's form.
    type Shapes;

    const FEATURES: &'static [Feature];
    /// Whether its contacts are found, and its motors corrected, only between slices. Mechanisms then
    /// need more slices, and not only more substeps.
    const NEEDS_FINE_SLICES: bool;
    /// How many substeps ahead it takes a spring's stretch, where that damps the spring.
    const SPRING_LEAD: f32 = 0.0;
    /// The greatest moment of inertia that its arithmetic takes.
    const MOST_INERTIA: f32 = 1e16;

    /// Whether it steps Euler's equations implicitly, which drains a body that tumbles.
    const DRAINS_TUMBLE: bool = false;

    /// Whether it cuts off the speed with which a body leaves this joint's circle in each substep.
    fn drains_swing(_joint: &JointDef) -> bool {
        true
    }

    /// Whether it takes a [`JointDef::distance`] with this axis. If not, the driver aims the x of a
    /// six-axis joint along the line in each slice.
    fn takes_distance(length: &Axis) -> bool;

    fn configure(&mut self, settings: &WorldSettings);

    /// The only call that can fail, so it is made before anything changes.
    fn build_shapes(colliders: &[Collider]) -> Result<Self::Shapes, PhysicsError>;

    /// Adds a bare body. [`Self::list_awake`] hands `tag` back.
    fn add_body(&mut self, kind: BodyKind, pose: &Isometry3<f32>, tag: u32) -> Self::Body;

    /// Removes a body that has no joints left.
    fn remove_body(&mut self, body: Self::Body);

    /// Is followed by [`Self::set_dynamics`].
    fn set_shapes(&mut self, body: Self::Body, shapes: Self::Shapes);

    /// May disturb the body's velocity.
    fn set_dynamics(&mut self, body: Self::Body, dynamics: &Dynamics);

    /// The engine divides velocity by `1 + coefficient · interval` once in each
    /// [`Self::damping_interval`].
    fn set_damping(&mut self, body: Self::Body, linear: f32, angular: f32);

    fn damping_interval(slice: Slice) -> f32;

    /// An engine that sweeps a body against others that move only if they are not so swept themselves
    /// is told which to sweep. Every fast body is swept against fixed ones.
    fn set_bullet(&mut self, _body: Self::Body, _is_bullet: bool) {}

    fn set_pose(&mut self, body: Self::Body, pose: &Isometry3<f32>);

    fn set_velocity(&mut self, body: Self::Body, linear: Vector3<f32>, angular: Vector3<f32>);

    fn state(&self, body: Self::Body) -> BodyState;

    fn add_velocity(&mut self, body: Self::Body, linear: Vector3<f32>, angular: Vector3<f32>) {
        let state = self.state(body);
        self.set_velocity(
            body,
            state.linear_velocity + linear,
            state.angular_velocity + angular,
        );
    }

    /// Wakes a body and restarts its wait for sleep.
    fn wake(&mut self, body: Self::Body);

    /// Wakes the bodies close enough to touch this one.
    fn wake_neighbours(&mut self, body: Self::Body);

    /// `None` is the world.
    fn add_joint(&mut self, bodies: [Option<Self::Body>; 2], def: &JointDef) -> Self::Joint;

    /// Changes frames, stops, springs and motors, keeping the impulses that the next step starts from.
    fn retune_joint(&mut self, joint: Self::Joint, def: &JointDef);

    fn remove_joint(&mut self, joint: Self::Joint);

    /// In the last substep, positive if it drives the position up. `axis` moves and has a motor:
    /// 0 to 2 are linear, and 3 to 5 angular.
    fn motor_impulse(&self, joint: Self::Joint, axis: usize) -> f32;

    /// All that a joint put on its second body in the last substep, in the world's axes: the
    /// impulse, and the angular impulse about the second frame's origin.
    fn joint_impulse(&self, joint: Self::Joint) -> [Vector3<f32>; 2];

    /// Whether the impulses of contacts that are awake will be asked for. By default they cost nothing.
    fn weigh_contacts(&mut self, _is_wanted: bool) {}

    fn advance(&mut self, slice: Slice, loads: &[Load<Self::Body>]);

    /// Lists the tag of every body that the last advance may have moved, and again in `runaway` if
    /// its state is past [`MAX_SPEED`] or [`MAX_SPIN`] or is not a number.
    fn list_awake(&self, awake: &mut Vec<u32>, runaway: &mut Vec<u32>);

    /// Puts runaway bodies at sound poses, and drops their contacts, whose impulses are senseless.
    fn recover(&mut self, bodies: &[(Self::Body, Isometry3<f32>)]);

    fn touches(&self) -> Vec<Touch>;

    fn is_asleep(&self, body: Self::Body) -> bool;

    /// Traces the shapes that the engine has made of a body's colliders, in the body's frame.
    fn outline(&self, body: Self::Body, wireframe: &mut Wireframe);
}

/// A [`Contact`](crate::Contact) between the bodies with these tags.
#[derive(Clone, Copy)]
pub(crate) struct Touch {
    pub tags: [u32; 2],
    pub point: Point3<f32>,
    pub normal: Vector3<f32>,
    /// Along the normal, through the whole of the last slice.
    pub impulse: f32,
    pub depth: f32,
}

impl Touch {
    /// From each side's tag and, if it is dynamic, its centre of mass plus its lever arm. Contacts
    /// are found before bodies move, and a point so carried stays under a rolling ball.
    pub(crate) fn between(
        sides: [(u32, Option<Vector3<f32>>); 2],
        normal: Vector3<f32>,
    ) -> Option<Self> {
        let (tags, point, normal) = match sides {
            [(_, None), (_, None)] => return None,
            [(first, None), (second, Some(point))] => ([first, second], point, normal),
            [(first, Some(point)), (second, None)] => ([second, first], point, -normal),
            [(first, Some(a)), (second, Some(b))] => ([first, second], 0.5 * (a + b), normal),
        };
        Some(Self {
            tags,
            point: point.into(),
            normal,
            impulse: 0.0,
            depth: 0.0,
        })
    }

    /// `gap` is negative where the sides overlap.
    pub(crate) fn bearing(self, impulse: f32, gap: f32) -> Self {
        Self {
            impulse,
            depth: (-gap).max(0.0),
            ..self
        }
    }
}

/// How a body answers forces, and when it sleeps.
pub(crate) struct Dynamics {
    pub kind: BodyKind,
    /// Only a dynamic body has one. The others turn about their origin.
    pub mass: Option<Mass>,
    pub gravity: bool,
    /// The speed of its farthest point below which it rests. `None` never sleeps.
    pub sleep_speed: Option<f32>,
    /// From the centre of mass to its farthest point. Never zero.
    pub reach: f32,
    /// Whether its contacts may be kept while the pair holds together. Tall stacks need that, but
    /// the lever arms go stale if the pair turns, and a load creeps across a turntable.
    pub reuse_contacts: bool,
}

/// One round of collision detection, and the solver's substeps that follow it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Slice {
    pub seconds: f32,
    pub substeps: u32,
    /// How many times harder than usual the world's mechanisms are to solve.
    pub difficulty: u32,
    /// For an engine whose contacts are damped springs.
    pub contact_hertz: f32,
}

impl Slice {
    pub(crate) fn substep_seconds(self) -> f32 {
        self.seconds / self.substeps as f32
    }
}

/// A force at the centre of mass, and a torque.
pub(crate) struct Load<Body> {
    pub body: Body,
    pub force: Vector3<f32>,
    pub torque: Vector3<f32>,
}

/// A rotation's x, y, z and w, at unit length. One that is already so keeps its bits.
pub(crate) fn unit_coordinates(rotation: &UnitQuaternion<f32>) -> [f32; 4] {
    let coordinates = rotation.coords;
    if (coordinates.norm_squared() - 1.0).abs() > 1e-6 {
        coordinates.normalize().into()
    } else {
        coordinates.into()
    }
}
