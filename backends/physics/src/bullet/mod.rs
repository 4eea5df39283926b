//! Bullet, through the C++ in `shim/`.

mod ffi;
mod plain;
mod shapes;

use std::collections::BTreeMap;

use nalgebra::{Isometry3, Vector3};

use self::ffi::{Owned, World};
use self::shapes::{Outline, Shapes};
use crate::backend::{Feature, PhysicsBackend, PhysicsError, WorldSettings};
use crate::body::{BodyKind, BodyState, Collider};
use crate::driver::Driver;
use crate::joint::{Axis, JointDef};
use crate::solver::{Dynamics, Load, MAX_SPEED, MAX_SPIN, Slice, Solver, TOUCHING_GAP, Touch};
use crate::stopwatch::in_engine;
use crate::wireframe::Wireframe;

pub(crate) const FEATURES: &[Feature] = &[
    Feature::DynamicMesh,
    Feature::GeneralJoint,
    Feature::RoundRims,
    Feature::Springs,
    Feature::JointLoads,
    Feature::StaticFriction,
    Feature::ProductMixing,
    Feature::Layers,
    Feature::ContactImpulses,
];

pub(crate) fn new_world() -> Box<dyn PhysicsBackend> {
    Box::new(Driver::new(Bullet {
        world: Owned::world(MAX_SPEED, MAX_SPIN),
        outlines: BTreeMap::new(),
        substep_seconds: 0.0,
    }))
}

struct Bullet {
    world: Owned<World>,
    /// By body.
    outlines: BTreeMap<u32, Outline>,
    /// In the last advance. The shim keeps forces, which outlast a change of substep.
    substep_seconds: f32,
}

impl Solver for Bullet {
    type Body = u32;
    type Joint = u32;
    type Shapes = Shapes;

    const FEATURES: &'static [Feature] = FEATURES;
    const NEEDS_FINE_SLICES: bool = false;
    const DRAINS_TUMBLE: bool = true;

    fn takes_distance(_: &Axis) -> bool {
        true
    }

    fn configure(&mut self, settings: &WorldSettings) {
        ffi::fr_bullet_configure(&mut self.world, &settings.into());
    }

    fn build_shapes(colliders: &[Collider]) -> Result<Shapes, PhysicsError> {
        Shapes::new(colliders)
    }

    fn add_body(&mut self, kind: BodyKind, pose: &Isometry3<f32>, tag: u32) -> u32 {
        ffi::fr_bullet_add_body(&mut self.world, kind.into(), &pose.into(), tag)
    }

    fn remove_body(&mut self, body: u32) {
        ffi::fr_bullet_remove_body(&mut self.world, body);
        self.outlines.remove(&body);
    }

    fn set_shapes(&mut self, body: u32, mut shapes: Shapes) {
        ffi::fr_bullet_swap_parts(&mut self.world, body, &mut shapes.parts);
        self.outlines.insert(body, shapes.outline);
    }

    fn set_dynamics(&mut self, body: u32, dynamics: &Dynamics) {
        ffi::fr_bullet_set_dynamics(&mut self.world, body, &dynamics.into());
    }

    fn set_damping(&mut self, body: u32, linear: f32, angular: f32) {
        ffi::fr_bullet_set_damping(&mut self.world, body, linear, angular);
    }

    fn damping_interval(slice: Slice) -> f32 {
        slice.substep_seconds()
    }

    fn set_pose(&mut self, body: u32, pose: &Isometry3<f32>) {
        ffi::fr_bullet_set_pose(&mut self.world, body, &pose.into());
    }

    fn set_velocity(&mut self, body: u32, linear: Vector3<f32>, angular: Vector3<f32>) {
        ffi::fr_bullet_set_velocity(&mut self.world, body, linear.as_ref(), angular.as_ref());
    }

    fn state(&self, body: u32) -> BodyState {
        let mut state = plain::State::default();
        ffi::fr_bullet_state(&self.world, body, &mut state);
        state.into()
    }

    fn wake(&mut self, body: u32) {
        ffi::fr_bullet_wake(&mut self.world, body);
    }

    fn wake_neighbours(&mut self, body: u32) {
        ffi::fr_bullet_wake_neighbours(&mut self.world, body);
    }

    fn add_joint(&mut self, bodies: [Option<u32>; 2], def: &JointDef) -> u32 {
        let [first, second] = bodies.map(|body| body.unwrap_or(ffi::GROUND));
        ffi::fr_bullet_add_joint(
            &mut self.world,
            first,
            second,
            &def.into(),
            def.bodies_collide,
        )
    }

    fn retune_joint(&mut self, joint: u32, def: &JointDef) {
        ffi::fr_bullet_retune_joint(&mut self.world, joint, &def.into());
    }

    fn remove_joint(&mut self, joint: u32) {
        ffi::fr_bullet_remove_joint(&mut self.world, joint);
    }

    fn motor_impulse(&self, joint: u32, axis: usize) -> f32 {
        ffi::fr_bullet_motor_force(&self.world, joint, axis) * self.substep_seconds
    }

    fn joint_impulse(&self, joint: u32) -> [Vector3<f32>; 2] {
        let mut load = [[0.0; 3]; 2];
        ffi::fr_bullet_joint_load(&self.world, joint, &mut load);
        load.map(|part| Vector3::from(part) * self.substep_seconds)
    }

    fn advance(&mut self, slice: Slice, loads: &[Load<u32>]) {
        for load in loads {
            ffi::fr_bullet_push(
                &mut self.world,
                load.body,
                load.force.as_ref(),
                load.torque.as_ref(),
            );
        }
        in_engine(|| ffi::fr_bullet_advance(&mut self.world, slice.seconds, slice.substeps));
        self.substep_seconds = slice.substep_seconds();
    }

    fn list_awake(&self, awake: &mut Vec<u32>, runaway: &mut Vec<u32>) {
        let mut moved = Vec::new();
        ffi::fr_bullet_moved(&self.world, &mut moved, ffi::add);
        awake.extend(moved.iter().map(|it| it.tag));
        runaway.extend(moved.iter().filter(|it| it.ran_away).map(|it| it.tag));
    }

    fn recover(&mut self, bodies: &[(u32, Isometry3<f32>)]) {
        for &(body, pose) in bodies {
            self.set_pose(body, &pose);
            ffi::fr_bullet_forget_contacts(&mut self.world, body);
        }
    }

    fn touches(&self) -> Vec<Touch> {
        let mut touches = Vec::new();
        ffi::fr_bullet_touches(&self.world, TOUCHING_GAP, &mut touches, ffi::add);
        touches.into_iter().filter_map(plain::Touch::read).collect()
    }

    fn is_asleep(&self, body: u32) -> bool {
        ffi::fr_bullet_is_asleep(&self.world, body)
    }

    fn outline(&self, body: u32, wireframe: &mut Wireframe) {
        if let Some(outline) = self.outlines.get(&body) {
            outline.trace(wireframe);
        }
    }
}
