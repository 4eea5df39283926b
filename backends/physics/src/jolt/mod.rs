//! Jolt, through its C interface.
//!
//! Jolt has no substeps, so each is a whole step of its own, and the work between them is done here.

mod bodies;
mod contacts;
mod drives;
mod joints;
mod native;
mod shapes;
mod touches;

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use nalgebra::{Isometry3, Vector3};

use self::bodies::{Bodies, Body};
use self::contacts::{Barriers, LEAST_LOOKAHEAD, Referee};
use self::joints::Joint;
use self::native::{System, Tuning};
use self::shapes::Shapes;
use self::touches::Touches;
use crate::axis::Axis;
use crate::backend::{PhysicsBackend, PhysicsError, WorldSettings};
use crate::body::{BodyKind, BodyState, Collider};
use crate::driver::Driver;
use crate::feature::Feature;
use crate::joint::JointDef;
use crate::solver::{Dynamics, Load, MAX_SPEED, MAX_SPIN, Slice, Solver, Touch};
use crate::stopwatch::in_engine;
use crate::wireframe::Wireframe;

pub(crate) const FEATURES: &[Feature] = &[
    Feature::GeneralJoint,
    Feature::RoundRims,
    Feature::Springs,
    Feature::JointLoads,
    Feature::StaticFriction,
    Feature::ProductMixing,
    Feature::Layers,
    Feature::ContactImpulses,
];

/// Jolt sweeps a part one unit thick that goes farther than this in a substep, in units.
const MOST_LOOKAHEAD: f32 = 0.4;

pub(crate) fn new_world() -> Box<dyn PhysicsBackend> {
    let system = System::new();
    Box::new(Driver::new(Jolt {
        ground: Body::new(&system, &Isometry3::identity(), u32::MAX),
        system,
        settings: WorldSettings::default(),
        bodies: Bodies::default(),
        joints: BTreeMap::new(),
        joints_made: 0,
        attachments: BTreeSet::new(),
        barriers: Barriers::default(),
        touches: Touches::default(),
        moved: Vec::new(),
        runaways: Vec::new(),
    }))
}

struct Jolt {
    system: Rc<System>,
    settings: WorldSettings,
    /// Holds the joints to the world.
    ground: Body,
    bodies: Bodies,
    joints: BTreeMap<u64, Joint>,
    joints_made: u64,
    /// Each body's tag with each of its joints.
    attachments: BTreeSet<(u32, u64)>,
    barriers: Barriers,
    touches: Touches,
    /// The tags of the bodies that were awake at any time in the last slice.
    moved: Vec<u32>,
    runaways: Vec<u32>,
}

impl Jolt {
    fn joints_of(&self, tag: u32) -> impl Iterator<Item = u64> {
        let attachments = self.attachments.range((tag, 0)..=(tag, u64::MAX));
        attachments.map(|&(_, joint)| joint)
    }

    fn with_joint(&mut self, id: u64, act: impl FnOnce(&mut Joint, [&Body; 2])) {
        if let Some(joint) = self.joints.get_mut(&id) {
            let bodies = joint
                .tags
                .map(|tag| tag.map_or(&self.ground, |tag| &self.bodies[tag]));
            act(joint, bodies);
        }
    }

    /// Counts a joint in or out of those that keep its bodies from colliding.
    fn bar(&mut self, joint: &Joint, count: fn(&mut Barriers, [u32; 2])) {
        if let ([Some(first), Some(second)], false) = (joint.tags, joint.def.bodies_collide) {
            count(&mut self.barriers, [first, second]);
            self.bodies[first].native.doubt_contacts();
        }
    }

    fn substep(&mut self, seconds: f32, loads: &[Load<u32>], is_last: bool) {
        for load in loads {
            let body = &self.bodies[load.body];
            if !body.native.is_awake() {
                continue;
            }
            // Jolt would turn an overflow into a standstill, and nobody would hear of it.
            if load.force.amax() * body.inverse_mass * seconds < MAX_SPEED
                && load.torque.amax() * body.inverse_moment * seconds < 1e6 * MAX_SPIN
            {
                body.native.push(&load.force, &load.torque);
            } else {
                self.runaways.push(load.body);
            }
        }
        let mut awake = self.system.awake();
        if awake.is_empty() {
            return;
        }
        let mut fastest = 0.0_f32;
        for &tag in &awake {
            self.bodies[tag].prepare(seconds, is_last);
            fastest = fastest.max(self.bodies[tag].top_speed());
        }
        // A joint that sleeps keeps the settings with which it came to rest.
        let joints: BTreeSet<_> = awake.iter().flat_map(|&tag| self.joints_of(tag)).collect();
        for id in joints {
            self.with_joint(id, |joint, bodies| joint.prepare(bodies, seconds));
        }
        self.system.tune(&Tuning {
            velocity_passes: 10,
            position_passes: 1,
            slop: 0.0002,
            most_correction: self.settings.max_correction_speed * seconds,
            lookahead: (LEAST_LOOKAHEAD + 2.0 * fastest * seconds).min(MOST_LOOKAHEAD),
            min_bounce_speed: self.settings.min_bounce_speed,
        });
        let mut referee = Referee {
            bodies: &self.bodies,
            barriers: &self.barriers,
            settings: &self.settings,
            seconds,
            patches: Vec::new(),
        };
        in_engine(|| self.system.step(seconds, &mut referee));
        let patches = referee.patches;

        awake.extend(self.system.awake());
        awake.sort_unstable();
        awake.dedup();
        for &tag in &awake {
            if self.bodies[tag].is_dynamic() {
                self.touches.wake(tag);
            }
            if !self.bodies[tag].follow(seconds) {
                self.runaways.push(tag);
                (self.joints_of(tag)).for_each(|id| self.joints[&id].forget_impulses());
            }
        }
        self.touches.add(patches, &self.system, &self.bodies);
        self.moved.append(&mut awake);
    }
}

impl Solver for Jolt {
    /// Its tag.
    type Body = u32;
    type Joint = u64;
    type Shapes = Shapes;

    const FEATURES: &'static [Feature] = FEATURES;
    const NEEDS_FINE_SLICES: bool = false;

    fn takes_distance(length: &Axis) -> bool {
        *length == Axis::new(length.motion, None)
    }

    fn configure(&mut self, settings: &WorldSettings) {
        self.system.set_gravity(&settings.gravity);
        self.settings = settings.clone();
    }

    fn build_shapes(colliders: &[Collider]) -> Result<Shapes, PhysicsError> {
        Shapes::new(colliders)
    }

    fn add_body(&mut self, _: BodyKind, pose: &Isometry3<f32>, tag: u32) -> u32 {
        self.bodies
            .set(tag, Some(Body::new(&self.system, pose, tag)));
        tag
    }

    fn remove_body(&mut self, tag: u32) {
        self.touches.remove(tag);
        self.bodies.set(tag, None);
    }

    fn set_shapes(&mut self, tag: u32, shapes: Shapes) {
        self.bodies[tag].set_shapes(shapes);
    }

    fn set_dynamics(&mut self, tag: u32, dynamics: &Dynamics) {
        self.bodies[tag].set_dynamics(dynamics);
        for id in self.joints_of(tag).collect::<Vec<_>>() {
            self.with_joint(id, |joint, bodies| {
                joint.fit(bodies);
                joint.forget_impulses();
            });
        }
    }

    fn set_damping(&mut self, tag: u32, linear: f32, angular: f32) {
        self.bodies[tag].damping = [linear, angular];
    }

    fn damping_interval(slice: Slice) -> f32 {
        slice.substep_seconds()
    }

    fn set_pose(&mut self, tag: u32, pose: &Isometry3<f32>) {
        self.bodies[tag].set_pose(pose);
    }

    fn set_velocity(&mut self, tag: u32, linear: Vector3<f32>, angular: Vector3<f32>) {
        self.bodies[tag].set_velocity(linear, angular);
    }

    fn state(&self, tag: u32) -> BodyState {
        self.bodies[tag].state
    }

    fn wake(&mut self, tag: u32) {
        self.bodies[tag].wake();
    }

    fn wake_neighbours(&mut self, tag: u32) {
        if self.bodies[tag].shapes.colliders.is_empty() {
            return;
        }
        let [least, most] = self.bodies[tag].native.bounds();
        let margin = Vector3::repeat(LEAST_LOOKAHEAD);
        for tag in self.system.within([least - margin, most + margin]) {
            if let Some(body) = self.bodies.get_mut(tag).filter(|it| it.is_dynamic()) {
                body.wake();
            }
        }
    }

    fn add_joint(&mut self, tags: [Option<u32>; 2], def: &JointDef) -> u64 {
        self.joints_made += 1;
        let id = self.joints_made;
        let joint = Joint::new(tags, def);
        self.bar(&joint, Barriers::add);
        self.joints.insert(id, joint);
        self.attachments
            .extend(tags.into_iter().flatten().map(|tag| (tag, id)));
        self.with_joint(id, Joint::fit);
        id
    }

    fn retune_joint(&mut self, id: u64, def: &JointDef) {
        self.with_joint(id, |joint, bodies| {
            joint.def = def.clone();
            joint.fit(bodies);
        });
    }

    fn remove_joint(&mut self, id: u64) {
        if let Some(joint) = self.joints.remove(&id) {
            self.bar(&joint, Barriers::remove);
            for tag in joint.tags.into_iter().flatten() {
                self.attachments.remove(&(tag, id));
            }
        }
    }

    fn motor_impulse(&self, id: u64, axis: usize) -> f32 {
        self.joints[&id].motor_impulse(axis)
    }

    fn joint_impulse(&self, id: u64) -> [Vector3<f32>; 2] {
        self.joints[&id].impulses()
    }

    fn weigh_contacts(&mut self, is_wanted: bool) {
        self.touches.is_weighing = is_wanted;
    }

    fn advance(&mut self, slice: Slice, loads: &[Load<u32>]) {
        self.moved.clear();
        self.runaways.clear();
        self.touches.restart(&self.bodies, slice.seconds);
        for left in (0..slice.substeps).rev() {
            self.substep(slice.substep_seconds(), loads, left == 0);
        }
        for tags in [&mut self.moved, &mut self.runaways] {
            tags.sort_unstable();
            tags.dedup();
        }
    }

    fn list_awake(&self, awake: &mut Vec<u32>, runaway: &mut Vec<u32>) {
        awake.extend(&self.moved);
        runaway.extend(&self.runaways);
    }

    fn recover(&mut self, bodies: &[(u32, Isometry3<f32>)]) {
        for (tag, pose) in bodies {
            self.bodies[*tag].put_back(pose);
        }
    }

    fn touches(&self) -> Vec<Touch> {
        self.touches.list(&self.bodies)
    }

    fn is_asleep(&self, tag: u32) -> bool {
        !self.bodies[tag].native.is_awake()
    }

    fn outline(&self, tag: u32, wireframe: &mut Wireframe) {
        self.bodies[tag].shapes.outline(wireframe);
    }
}
