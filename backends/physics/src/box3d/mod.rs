//! Box3D, in its Rust port.

mod convert;
mod hulls;
mod inspect;
mod joints;
mod named;
mod shapes;
mod sides;
mod struts;
mod surfaces;
mod upkeep;

use std::collections::BTreeMap;

use box3d_rust::contact::contact_flags;
use box3d_rust::world::{self, World};
use box3d_rust::{self as b3, body, math_functions as math, shape};
use nalgebra::{Isometry3, Vector3};

use self::joints::Joint;
use crate::backend::{Feature, PhysicsBackend, PhysicsError, WorldSettings};
use crate::body::{BodyKind, BodyState, Collider};
use crate::driver::Driver;
use crate::joint::{Axis, JointDef};
use crate::solver::{Dynamics, Load, MAX_SPEED, MAX_SPIN, Slice, Solver, Touch};
use crate::stopwatch::in_engine;
use crate::wireframe::Wireframe;

pub(crate) const FEATURES: &[Feature] = &[
    Feature::GeneralJoint,
    Feature::Springs,
    Feature::JointLoads,
    Feature::StaticFriction,
    Feature::ProductMixing,
    Feature::Layers,
    Feature::ContactImpulses,
];

pub(crate) fn new_world() -> Box<dyn PhysicsBackend> {
    let mut world = World::new(&b3::WorldDef {
        maximum_linear_speed: 2.0 * MAX_SPEED,
        // By default, a body within 20% of a ball's inertia gets no gyroscopic torque.
        isotropic_inertia_tolerance: 1e-4,
        // With the usual two, a box that lands flat leaves spinning.
        restitution_iterations: 6,
        friction_callback: Some(surfaces::friction),
        restitution_callback: Some(surfaces::restitution),
        ..b3::default_world_def()
    });
    let ground = body::create_body(&mut world, &b3::default_body_def());
    Box::new(Driver::new(Box3d {
        world,
        ground,
        joints: BTreeMap::new(),
        settings: WorldSettings::default(),
        slips: None,
    }))
}

struct Box3d {
    world: World,
    /// Holds the joints to the world.
    ground: b3::BodyId,
    /// By the index of the named joint.
    joints: BTreeMap<i32, Joint>,
    settings: WorldSettings,
    /// From when any static friction first differs from its sliding one.
    slips: Option<surfaces::Slips>,
}

impl Box3d {
    fn shapes(&self, id: b3::BodyId) -> Vec<b3::ShapeId> {
        let count = body::body_get_shape_count(&self.world, id);
        body::body_get_shapes(&self.world, id, count as usize)
    }
}

impl Solver for Box3d {
    type Body = b3::BodyId;
    type Joint = i32;
    type Shapes = Vec<shapes::Piece>;

    const FEATURES: &'static [Feature] = FEATURES;
    const NEEDS_FINE_SLICES: bool = true;
    const SPRING_LEAD: f32 = 2.0;
    /// Beyond this, Box3D takes a pair for unable to turn, and drops its sliders' stops and motors.
    const MOST_INERTIA: f32 = 1e11;
    const DRAINS_TUMBLE: bool = true;

    fn drains_swing(_: &JointDef) -> bool {
        false
    }

    fn takes_distance(_: &Axis) -> bool {
        true
    }

    fn configure(&mut self, settings: &WorldSettings) {
        world::world_set_gravity(&mut self.world, convert::vector(&settings.gravity));
        world::world_set_restitution_threshold(&mut self.world, settings.min_bounce_speed);
        self.world.contact_speed = settings.max_correction_speed;
        self.settings = settings.clone();
    }

    fn build_shapes(colliders: &[Collider]) -> Result<Self::Shapes, PhysicsError> {
        shapes::pieces(colliders)
    }

    fn add_body(&mut self, kind: BodyKind, pose: &Isometry3<f32>, tag: u32) -> Self::Body {
        let pose = convert::pose(pose);
        let def = b3::BodyDef {
            type_: convert::kind(kind),
            position: pose.p,
            rotation: pose.q,
            allow_fast_rotation: true,
            user_data: tag.into(),
            ..b3::default_body_def()
        };
        body::create_body(&mut self.world, &def)
    }

    fn remove_body(&mut self, id: Self::Body) {
        body::destroy_body(&mut self.world, id);
    }

    fn set_shapes(&mut self, id: Self::Body, pieces: Self::Shapes) {
        for old in self.shapes(id) {
            shape::destroy_shape(&mut self.world, old, false);
        }
        for piece in pieces {
            if piece.has_grip() {
                self.slips.get_or_insert_default();
            }
            piece.attach(&mut self.world, id);
        }
    }

    fn set_dynamics(&mut self, id: Self::Body, dynamics: &Dynamics) {
        let world = &mut self.world;
        body::body_set_type(world, id, convert::kind(dynamics.kind));
        body::body_set_gravity_scale(world, id, f32::from(dynamics.gravity));
        body::body_enable_contact_recycling(world, id, dynamics.reuse_contacts);
        if !dynamics.reuse_contacts {
            // That holds only for contacts yet to be made.
            for contact in body::body_get_contact_data(world, id, usize::MAX) {
                world.contacts[contact.contact_id.index1 as usize - 1].flags &=
                    !contact_flags::RECYCLE;
            }
        }
        let massless = b3::geometry::MassData::default();
        body::body_set_mass_data(
            world,
            id,
            dynamics.mass.as_ref().map_or(massless, convert::mass),
        );
        body::body_enable_sleep(world, id, dynamics.sleep_speed.is_some());
        body::body_set_sleep_threshold(world, id, dynamics.sleep_speed.unwrap_or(0.0));
        if body::body_get_shape_count(world, id) == 0 {
            // Box3D sees spin only in the speed of a body's shapes, and would let this one sleep.
            let index = body::get_body_full_id(world, id);
            let extent = convert::vector(&Vector3::repeat(dynamics.reach));
            body::get_body_sim_mut(world, index).max_extent = extent;
        }
    }

    fn set_damping(&mut self, id: Self::Body, linear: f32, angular: f32) {
        body::body_set_linear_damping(&mut self.world, id, linear);
        body::body_set_angular_damping(&mut self.world, id, angular);
    }

    fn damping_interval(slice: Slice) -> f32 {
        slice.substep_seconds()
    }

    fn set_bullet(&mut self, id: Self::Body, is_bullet: bool) {
        body::body_set_bullet(&mut self.world, id, is_bullet);
    }

    fn set_pose(&mut self, id: Self::Body, pose: &Isometry3<f32>) {
        let pose = convert::pose(pose);
        body::body_set_transform(&mut self.world, id, pose.p, pose.q);
    }

    fn set_velocity(&mut self, id: Self::Body, linear: Vector3<f32>, angular: Vector3<f32>) {
        body::body_set_linear_velocity(&mut self.world, id, convert::vector(&linear));
        body::body_set_angular_velocity(&mut self.world, id, convert::vector(&angular));
    }

    fn state(&self, id: Self::Body) -> BodyState {
        sides::state(&self.world, id)
    }

    fn wake(&mut self, id: Self::Body) {
        body::body_set_awake(&mut self.world, id, true);
        let index = body::get_body_full_id(&self.world, id);
        self.world.bodies[index as usize].sleep_time = 0.0;
    }

    fn wake_neighbours(&mut self, id: Self::Body) {
        // A body that can move wakes the others itself, through their contacts.
        if body::body_get_type(&self.world, id) == b3::BodyType::Dynamic
            || self.shapes(id).is_empty()
        {
            return;
        }
        let bounds = body::body_compute_aabb(&self.world, id);
        let mut near = Vec::new();
        world::world_overlap_aabb(&self.world, bounds, &b3::default_query_filter(), |shape| {
            near.push(shape);
            true
        });
        for shape in near {
            self.wake(shape::shape_get_body(&self.world, shape));
        }
    }

    fn add_joint(&mut self, bodies: [Option<Self::Body>; 2], def: &JointDef) -> i32 {
        let bodies = bodies.map(|body| body.unwrap_or(self.ground));
        let joint = Joint::new(&mut self.world, bodies, def);
        let index = joint.id.index1;
        self.joints.insert(index, joint);
        index
    }

    fn retune_joint(&mut self, index: i32, def: &JointDef) {
        if let Some(joint) = self.joints.get_mut(&index) {
            joint.tune(&mut self.world, def);
        }
    }

    fn remove_joint(&mut self, index: i32) {
        if let Some(joint) = self.joints.remove(&index) {
            joint.remove(&mut self.world);
        }
    }

    fn motor_impulse(&self, index: i32, axis: usize) -> f32 {
        self.joints[&index].motor_impulse(&self.world, axis)
    }

    fn joint_impulse(&self, index: i32) -> [Vector3<f32>; 2] {
        self.joints[&index].impulses(&self.world)
    }

    fn advance(&mut self, slice: Slice, loads: &[Load<Self::Body>]) {
        let world = &mut self.world;
        world.contact_hertz = slice.contact_hertz;
        for joint in self.joints.values_mut() {
            joint.prepare(world, slice.seconds);
        }
        surfaces::prepare(world, &self.settings, &mut self.slips);
        for load in loads {
            body::body_apply_force_to_center(world, load.body, convert::vector(&load.force), true);
            body::body_apply_torque(world, load.body, convert::vector(&load.torque), true);
        }
        in_engine(|| world.step(slice.seconds, slice.substeps.cast_signed()));
    }

    fn list_awake(&self, awake: &mut Vec<u32>, runaway: &mut Vec<u32>) {
        let world = &self.world;
        for event in world::world_get_body_events(world) {
            awake.push(event.user_data as u32);
            let is_sane = math::length(body::body_get_linear_velocity(world, event.body_id))
                < MAX_SPEED
                && math::length(body::body_get_angular_velocity(world, event.body_id)) < MAX_SPIN
                && math::is_valid_world_transform(event.transform);
            if !is_sane {
                runaway.push(event.user_data as u32);
            }
        }
    }

    fn recover(&mut self, bodies: &[(Self::Body, Isometry3<f32>)]) {
        // The broad phase takes no new box while it holds one that is not a number.
        for &(id, _) in bodies {
            body::body_disable(&mut self.world, id);
        }
        for &(id, pose) in bodies {
            self.set_pose(id, &pose);
            body::body_enable(&mut self.world, id);
        }
    }

    fn touches(&self) -> Vec<Touch> {
        inspect::touches(&self.world)
    }

    fn is_asleep(&self, id: Self::Body) -> bool {
        !body::body_is_awake(&self.world, id)
    }

    fn outline(&self, id: Self::Body, wireframe: &mut Wireframe) {
        inspect::outline(&self.world, &self.shapes(id), wireframe);
    }
}
