//! Rapier.

mod convert;
mod inspect;
mod loads;
mod motor;
mod surfaces;
mod threads;

use std::collections::{BTreeMap, BTreeSet};

use nalgebra::{Isometry3, Vector3};
use rapier3d::prelude as r;

use self::motor::Governor;
use self::surfaces::Referee;
use crate::backend::{Feature, PhysicsBackend, PhysicsError, WorldSettings};
use crate::body::{BodyKind, BodyState, Collider};
use crate::driver::Driver;
use crate::joint::{Axis, JointDef, Motion};
use crate::solver::{Dynamics, Load, MAX_SPEED, MAX_SPIN, Slice, Solver, Touch};
use crate::stopwatch::in_engine;
use crate::wireframe::Wireframe;

pub(crate) const FEATURES: &[Feature] = Feature::ALL;

pub(crate) fn new_world() -> Box<dyn PhysicsBackend> {
    let mut world = Box::new(r::PhysicsWorld::new());
    world.integration_parameters.normalized_max_linear_velocity = f32::MAX;
    let ground = world.insert_body(r::RigidBodyBuilder::fixed());
    Box::new(Driver::new(Rapier {
        world,
        ground,
        settings: WorldSettings::default(),
        governors: BTreeMap::new(),
        stopped: BTreeSet::new(),
        place_holders: Vec::new(),
    }))
}

struct Rapier {
    world: Box<r::PhysicsWorld>,
    /// Holds the joints to the world.
    ground: r::RigidBodyHandle,
    settings: WorldSettings,
    /// By the parts of the joint's handle, and the axis.
    governors: BTreeMap<((u32, u32), usize), Governor>,
    /// Likewise, the joints with stops that no motor may drive deep into.
    stopped: BTreeSet<(u32, u32)>,
    place_holders: Vec<r::ColliderHandle>,
}

impl Rapier {
    fn govern_motors(&mut self, slice: Slice) {
        let parameters = &self.world.integration_parameters;
        let passes = parameters.num_internal_pgs_iterations
            + parameters.num_internal_stabilization_iterations;
        let joints = &mut self.world.impulse_joints;
        for (&((index, generation), axis), governor) in &mut self.governors {
            let handle = r::ImpulseJointHandle::from_raw_parts(index, generation);
            let Some(joint) = joints.get(handle) else {
                continue;
            };
            let bodies = [joint.body1(), joint.body2()].map(|body| &self.world.bodies[body]);
            if !bodies
                .iter()
                .any(|body| body.is_dynamic() && !body.is_sleeping())
            {
                governor.lose_track();
                continue;
            }
            let target = governor.target(&joint.data, bodies, slice, passes);
            if let Some(joint) = joints.get_mut(handle, false) {
                joint.data.motors[axis].target_vel = target;
            }
        }
    }

    /// Rapier's stop acts only once it is passed. A rigid one puts its body back exactly, and so lets
    /// go in every other substep.
    fn soften_stops(&mut self, substep: f32) {
        /// In radians of its spring's cycle for each substep.
        const STIFFNESS: f32 = 2.5;
        let hertz = STIFFNESS / (std::f32::consts::TAU * substep);
        for &(index, generation) in &self.stopped {
            let handle = r::ImpulseJointHandle::from_raw_parts(index, generation);
            let joints = &mut self.world.impulse_joints;
            if joints
                .get(handle)
                .is_some_and(|it| it.data.softness.natural_frequency != hertz)
                && let Some(joint) = joints.get_mut(handle, false)
            {
                joint.data.softness.natural_frequency = hertz;
            }
        }
    }

    /// Rapier never forgets the pairs of a removed collider whose place is taken before its next step.
    /// So the places that have just been freed are kept until then.
    fn hold_places(&mut self, count: usize) {
        for _ in 0..count {
            let holder = r::ColliderBuilder::ball(1.0).enabled(false);
            self.place_holders
                .push(self.world.insert_collider(holder, None));
        }
    }

    fn lose_track(&mut self, joint: r::ImpulseJointHandle) {
        let key = joint.into_raw_parts();
        for (_, governor) in self.governors.range_mut((key, 0)..(key, 6)) {
            governor.lose_track();
        }
    }
}

impl Solver for Rapier {
    type Body = r::RigidBodyHandle;
    type Joint = r::ImpulseJointHandle;
    type Shapes = Vec<r::Collider>;

    const FEATURES: &'static [Feature] = FEATURES;
    const NEEDS_FINE_SLICES: bool = true;
    const SPRING_LEAD: f32 = 1.0;

    /// A rod is a stiff motor, which keeps that speed.
    fn drains_swing(joint: &JointDef) -> bool {
        !matches!(joint.linear[0].motion, Motion::Limited { min, max } if min == max)
    }

    /// Rapier has no lower stop on a distance, and its governor follows no line that swings.
    fn takes_distance(length: &Axis) -> bool {
        let has_stops_it_lacks =
            matches!(length.motion, Motion::Limited { min, max } if 0.0 < min && min < max);
        !has_stops_it_lacks
            && length.motor.is_none()
            && length.friction == 0.0
            && length.bounce == 0.0
    }

    fn configure(&mut self, settings: &WorldSettings) {
        self.world.gravity = convert::vector(&settings.gravity);
        let parameters = &mut self.world.integration_parameters;
        parameters.normalized_max_corrective_velocity = settings.max_correction_speed;
        if settings.mixing != self.settings.mixing {
            for (_, collider) in self.world.colliders.iter_mut() {
                surfaces::set_mixing(collider, settings.mixing);
            }
        }
        self.settings = settings.clone();
    }

    fn build_shapes(colliders: &[Collider]) -> Result<Self::Shapes, PhysicsError> {
        colliders.iter().map(convert::collider).collect()
    }

    fn add_body(&mut self, kind: BodyKind, pose: &Isometry3<f32>, tag: u32) -> Self::Body {
        let body = r::RigidBodyBuilder::new(convert::kind(kind))
            .pose(convert::pose(pose))
            .allow_fast_rotation(true)
            .user_data(tag.into());
        self.world.insert_body(body)
    }

    fn remove_body(&mut self, body: Self::Body) {
        let count = self.world.bodies[body].colliders().len();
        self.world.remove_body(body);
        self.hold_places(count);
    }

    fn set_shapes(&mut self, body: Self::Body, shapes: Self::Shapes) {
        for collider in self.world.bodies[body].colliders().to_vec() {
            self.world.remove_collider(collider);
            self.hold_places(1);
        }
        for mut collider in shapes {
            surfaces::set_mixing(&mut collider, self.settings.mixing);
            self.world.insert_collider(collider, Some(body));
        }
    }

    fn set_dynamics(&mut self, body: Self::Body, dynamics: &Dynamics) {
        let body = &mut self.world.bodies[body];
        body.set_body_type(convert::kind(dynamics.kind), true);
        body.set_gravity_scale(f32::from(dynamics.gravity), true);
        let mass = dynamics.mass.as_ref().and_then(convert::mass);
        // Rapier's gyroscopic step rounds a little spin away, and a ball needs none.
        let moments = mass.unwrap_or_default().principal_inertia();
        body.enable_gyroscopic_forces(moments.min_element() < moments.max_element());
        body.set_additional_mass_properties(mass.unwrap_or_default(), true);
        body.recompute_mass_properties_from_colliders(&self.world.colliders);
        for &collider in body.colliders() {
            // A hook is the only way to keep one collider's contacts fresh.
            let collider = &mut self.world.colliders[collider];
            let mut hooks = r::ActiveHooks::empty();
            let needs_hook = surfaces::needs_hook(collider) || !dynamics.reuse_contacts;
            hooks.set(r::ActiveHooks::MODIFY_SOLVER_CONTACTS, needs_hook);
            collider.set_active_hooks(hooks);
        }

        // A negative threshold is never met. Rapier compares the linear one with half the speed.
        let sleep_speed = dynamics.sleep_speed.unwrap_or(-1.0);
        let activation = body.activation_mut();
        activation.normalized_linear_threshold = 0.5 * sleep_speed;
        activation.angular_threshold = sleep_speed / dynamics.reach;
    }

    fn set_damping(&mut self, body: Self::Body, linear: f32, angular: f32) {
        let body = &mut self.world.bodies[body];
        body.set_linear_damping(linear);
        body.set_angular_damping(angular);
    }

    fn damping_interval(slice: Slice) -> f32 {
        slice.seconds
    }

    fn set_bullet(&mut self, body: Self::Body, is_bullet: bool) {
        self.world.bodies[body].enable_ccd(is_bullet);
    }

    fn set_pose(&mut self, body: Self::Body, pose: &Isometry3<f32>) {
        self.world.bodies[body].set_position(convert::pose(pose), true);
        let joints = self.world.impulse_joints.attached_joints(body);
        for joint in joints.map(|(_, _, joint, _)| joint).collect::<Vec<_>>() {
            self.lose_track(joint);
        }
    }

    fn set_velocity(&mut self, body: Self::Body, linear: Vector3<f32>, angular: Vector3<f32>) {
        let body = &mut self.world.bodies[body];
        body.set_linvel(convert::vector(&linear), true);
        body.set_angvel(convert::vector(&angular), true);
    }

    fn state(&self, body: Self::Body) -> BodyState {
        let body = &self.world.bodies[body];
        BodyState {
            pose: convert::plain_pose(body.position()),
            linear_velocity: convert::plain_vector(body.linvel()),
            angular_velocity: convert::plain_vector(body.angvel()),
        }
    }

    fn wake(&mut self, body: Self::Body) {
        self.world.wake_up(body, true);
    }

    fn wake_neighbours(&mut self, body: Self::Body) {
        // Rapier wakes the neighbours that it knows. Only a dynamic body meets new ones by itself.
        let body = &self.world.bodies[body];
        if body.is_dynamic() {
            return;
        }
        let mut near = Vec::new();
        for &collider in body.colliders() {
            let collider = &self.world.colliders[collider];
            let offset = collider.position_wrt_parent().copied().unwrap_or_default();
            let bounds = collider.shape().compute_aabb(&(body.position() * offset));
            let found = self
                .world
                .intersect_aabb_conservative(bounds, r::QueryFilter::only_dynamic());
            near.extend(found.filter_map(|(_, other)| other.parent()));
        }
        for body in near {
            self.wake(body);
        }
    }

    fn add_joint(&mut self, bodies: [Option<Self::Body>; 2], def: &JointDef) -> Self::Joint {
        let [first, second] = bodies.map(|body| body.unwrap_or(self.ground));
        let joint = self
            .world
            .insert_impulse_joint(first, second, r::GenericJoint::default());
        self.retune_joint(joint, def);
        joint
    }

    fn retune_joint(&mut self, handle: Self::Joint, def: &JointDef) {
        let Some(joint) = self.world.impulse_joints.get_mut(handle, false) else {
            return;
        };
        let before = joint.data;
        convert::tune_joint(&mut joint.data, def);
        let has_stops = def
            .axes()
            .any(|it| matches!(it.motion, Motion::Limited { .. }));
        let is_driven = def.axes().flat_map(|it| it.motor).any(|it| it.speed != 0.0);
        if has_stops && !is_driven && !def.is_distance {
            self.stopped.insert(handle.into_raw_parts());
        } else if self.stopped.remove(&handle.into_raw_parts()) {
            joint.data.softness = r::GenericJoint::default().softness;
        }
        let bodies = [joint.body1(), joint.body2()].map(|body| &self.world.bodies[body]);
        for (index, axis) in def.linear.iter().chain(&def.angular).enumerate() {
            let key = (handle.into_raw_parts(), index);
            match axis.motor.filter(|_| axis.motion != Motion::Locked) {
                Some(motor) => {
                    let governor = self.governors.entry(key).or_insert(Governor::new(index));
                    governor.speed = motor.speed;
                    governor.follow_frames([&before, &joint.data], bodies);
                }
                None => _ = self.governors.remove(&key),
            }
        }
    }

    fn remove_joint(&mut self, joint: Self::Joint) {
        self.world.impulse_joints.remove(joint, false);
        self.stopped.remove(&joint.into_raw_parts());
        for axis in 0..6 {
            self.governors.remove(&(joint.into_raw_parts(), axis));
        }
    }

    fn motor_impulse(&self, joint: Self::Joint, axis: usize) -> f32 {
        let joint = self.world.impulse_joints.get(joint);
        joint.map_or(0.0, |it| -it.data.motors[axis].impulse)
    }

    fn joint_impulse(&self, joint: Self::Joint) -> [Vector3<f32>; 2] {
        let Some(joint) = self.world.impulse_joints.get(joint) else {
            return Default::default();
        };
        let bodies = [joint.body1(), joint.body2()].map(|body| &self.world.bodies[body]);
        loads::impulses(joint, bodies).map(convert::plain_vector)
    }

    fn advance(&mut self, slice: Slice, loads: &[Load<Self::Body>]) {
        for holder in self.place_holders.drain(..) {
            self.world.remove_collider(holder);
        }
        let parameters = &mut self.world.integration_parameters;
        parameters.dt = slice.seconds;
        parameters.num_solver_iterations = slice.substeps as usize;
        // With one pass, a box that lands flat from a metre skids by a centimetre. Joints start
        // each substep from no force, so a mechanism needs more passes as well as finer steps.
        parameters.num_internal_pgs_iterations = slice.difficulty.max(2) as usize;
        parameters.contact_softness.natural_frequency = slice.contact_hertz;
        parameters.static_contact_softness.natural_frequency = 2.0 * slice.contact_hertz;
        self.soften_stops(slice.substep_seconds());
        self.govern_motors(slice);
        for load in loads {
            let body = &mut self.world.bodies[load.body];
            body.add_force(convert::vector(&load.force), false);
            body.add_torque(convert::vector(&load.torque), false);
        }
        let referee = Referee {
            settings: self.settings.clone(),
            seconds: slice.seconds,
        };
        in_engine(|| threads::step(&mut self.world, referee));
        for load in loads {
            let body = &mut self.world.bodies[load.body];
            body.reset_forces(false);
            body.reset_torques(false);
        }
    }

    fn list_awake(&self, awake: &mut Vec<u32>, runaway: &mut Vec<u32>) {
        let bodies = &self.world.bodies;
        for body in self.world.islands.active_bodies().map(|body| &bodies[body]) {
            awake.push(body.user_data as u32);
            if !(body.linvel().length() < MAX_SPEED && body.angvel().length() < MAX_SPIN) {
                runaway.push(body.user_data as u32);
            }
        }
        let disabled = self.world.quarantine().bodies().iter();
        runaway.extend(disabled.map(|&body| bodies[body].user_data as u32));
    }

    fn recover(&mut self, bodies: &[(Self::Body, Isometry3<f32>)]) {
        for &(body, pose) in bodies {
            self.set_pose(body, &pose);
            self.world.bodies[body].set_enabled(true);
            let handles = self.world.bodies[body].colliders().iter();
            let colliders = handles.map(|&collider| self.world.colliders[collider].clone());
            self.set_shapes(body, colliders.collect());
        }
    }

    fn touches(&self) -> Vec<Touch> {
        inspect::touches(&self.world)
    }

    fn is_asleep(&self, body: Self::Body) -> bool {
        self.world.bodies[body].is_sleeping()
    }

    fn outline(&self, body: Self::Body, wireframe: &mut Wireframe) {
        for &collider in self.world.bodies[body].colliders() {
            inspect::outline(&self.world.colliders[collider], wireframe);
        }
    }
}
