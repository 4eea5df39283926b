//! Enlarges a world of small parts, since engines' tolerances suit parts of about one unit.
//!
//! With factor `s`, lengths are multiplied by `s` and forces by about its root. Times and angles stay
//! as they are. That keeps inertias, whose cubes engines take in `f32`, in range, and the impulses of
//! light parts well above the `f32::EPSILON` that Box3D adds to them.

use nalgebra::{Isometry3, Point3, Vector3};

use crate::backend::{Contact, Feature, PhysicsBackend, PhysicsError, WorldSettings};
use crate::body::{BodyDef, BodyId, BodySettings, BodyState, Collider, Mass};
use crate::joint::{JointDef, JointId, JointReading};

/// Engines work to 0.005 units. Beyond this factor, that is finer than `f32` resolves at 100 m.
const MAX_FACTOR: f32 = 256.0;

/// The least power of two that makes `smallest_part` one unit thick. A power of two loses no bits.
pub(crate) fn factor_for(smallest_part: Option<f32>) -> f32 {
    let thickness = smallest_part.filter(|&part| part > 0.0).unwrap_or(1.0);
    let mut factor = 1.0;
    while thickness * factor < 1.0 && factor < MAX_FACTOR {
        factor *= 2.0;
    }
    factor
}

pub(crate) struct Scaled {
    inner: Box<dyn PhysicsBackend>,
    scale: Scale,
}

impl Scaled {
    pub(crate) fn new(inner: Box<dyn PhysicsBackend>, scale: Scale) -> Self {
        let mut world = Self { inner, scale };
        world.configure(&WorldSettings::default());
        world
    }
}

impl PhysicsBackend for Scaled {
    fn supports(&self, feature: Feature) -> bool {
        self.inner.supports(feature)
    }

    fn configure(&mut self, settings: &WorldSettings) {
        self.inner.configure(&self.scale.world(settings));
    }

    fn add_body(&mut self, body: &BodyDef) -> Result<BodyId, PhysicsError> {
        self.inner.add_body(&BodyDef {
            state: self.scale.state(&body.state),
            settings: self.scale.settings(&body.settings),
            mass: self.scale.mass(&body.mass),
            colliders: self.scale.colliders(&body.colliders),
        })
    }

    fn remove_body(&mut self, body: BodyId) -> Result<(), PhysicsError> {
        self.inner.remove_body(body)
    }

    fn set_settings(&mut self, body: BodyId, settings: &BodySettings) -> Result<(), PhysicsError> {
        self.inner
            .set_settings(body, &self.scale.settings(settings))
    }

    fn reshape(
        &mut self,
        body: BodyId,
        colliders: &[Collider],
        mass: &Mass,
    ) -> Result<(), PhysicsError> {
        let colliders = self.scale.colliders(colliders);
        self.inner.reshape(body, &colliders, &self.scale.mass(mass))
    }

    fn set_state(&mut self, body: BodyId, state: &BodyState) -> Result<(), PhysicsError> {
        self.inner.set_state(body, &self.scale.state(state))
    }

    fn move_kinematic(&mut self, body: BodyId, pose: &Isometry3<f32>) -> Result<(), PhysicsError> {
        self.inner.move_kinematic(body, &self.scale.pose(pose))
    }

    fn push(
        &mut self,
        body: BodyId,
        force: Vector3<f32>,
        torque: Vector3<f32>,
    ) -> Result<(), PhysicsError> {
        self.inner
            .push(body, force * self.scale.force, torque * self.scale.torque())
    }

    fn state(&self, body: BodyId) -> Result<BodyState, PhysicsError> {
        Ok(self.scale.inverse().state(&self.inner.state(body)?))
    }

    fn add_joint(&mut self, joint: &JointDef) -> Result<JointId, PhysicsError> {
        self.inner.add_joint(&self.scale.joint(joint))
    }

    fn update_joint(&mut self, joint: JointId, def: &JointDef) -> Result<(), PhysicsError> {
        self.inner.update_joint(joint, &self.scale.joint(def))
    }

    fn remove_joint(&mut self, joint: JointId) -> Result<(), PhysicsError> {
        self.inner.remove_joint(joint)
    }

    fn step(&mut self, seconds: f32, moved: &mut Vec<(BodyId, BodyState)>) {
        let first_new = moved.len();
        self.inner.step(seconds, moved);
        let shrink = self.scale.inverse();
        for (_, state) in &mut moved[first_new..] {
            *state = shrink.state(state);
        }
    }

    fn substeps(&self) -> u32 {
        self.inner.substeps()
    }

    fn runaways(&self) -> &[BodyId] {
        self.inner.runaways()
    }

    fn motor_load(&self, joint: JointId) -> Option<f32> {
        self.inner.motor_load(joint)
    }

    fn joint_reading(&self, joint: JointId) -> Option<JointReading> {
        let mut reading = self.inner.joint_reading(joint)?;
        for axis in &mut reading.linear {
            axis.position /= self.scale.length;
            axis.speed /= self.scale.length;
            axis.effort /= self.scale.force;
        }
        for axis in &mut reading.angular {
            axis.effort /= self.scale.torque();
        }
        reading.cone.effort /= self.scale.torque();
        reading.force /= self.scale.force;
        reading.torque /= self.scale.torque();
        Some(reading)
    }

    fn broken_joints(&self) -> &[JointId] {
        self.inner.broken_joints()
    }

    fn contacts(&self) -> Vec<Contact> {
        let mut contacts = self.inner.contacts();
        for contact in &mut contacts {
            contact.point /= self.scale.length;
            contact.depth /= self.scale.length;
            contact.impulse /= self.scale.force;
        }
        contacts
    }

    fn expect_contact_queries(&mut self, are_expected: bool) {
        self.inner.expect_contact_queries(are_expected);
    }

    fn is_asleep(&self, body: BodyId) -> Result<bool, PhysicsError> {
        self.inner.is_asleep(body)
    }

    fn outline(&self, body: BodyId, most: usize) -> Result<Vec<[Point3<f32>; 2]>, PhysicsError> {
        let mut lines = self.inner.outline(body, most)?;
        for end in lines.as_flattened_mut() {
            *end /= self.scale.length;
        }
        Ok(lines)
    }
}

/// What lengths and forces are multiplied by. Each is a power of two.
#[derive(Clone, Copy)]
pub(crate) struct Scale {
    length: f32,
    force: f32,
}

impl Scale {
    pub(crate) fn new(factor: f32) -> Self {
        Self {
            length: factor,
            force: (1 << ((factor as u32).ilog2() / 2)) as f32,
        }
    }

    /// What torques and inertias are multiplied by.
    pub(crate) fn torque(self) -> f32 {
        self.length * self.force
    }

    fn inverse(self) -> Self {
        Self {
            length: self.length.recip(),
            force: self.force.recip(),
        }
    }

    fn world(self, settings: &WorldSettings) -> WorldSettings {
        WorldSettings {
            gravity: settings.gravity * self.length,
            iterations: settings.iterations,
            min_bounce_speed: settings.min_bounce_speed * self.length,
            max_correction_speed: settings.max_correction_speed * self.length,
            mixing: settings.mixing,
            slip_speed: settings.slip_speed * self.length,
        }
    }

    fn pose(self, pose: &Isometry3<f32>) -> Isometry3<f32> {
        Isometry3::from_parts(
            (pose.translation.vector * self.length).into(),
            pose.rotation,
        )
    }

    fn state(self, state: &BodyState) -> BodyState {
        BodyState {
            pose: self.pose(&state.pose),
            linear_velocity: state.linear_velocity * self.length,
            angular_velocity: state.angular_velocity,
        }
    }

    fn settings(self, settings: &BodySettings) -> BodySettings {
        BodySettings {
            sleep_speed: settings.sleep_speed.map(|speed| speed * self.length),
            ..*settings
        }
    }

    fn mass(self, mass: &Mass) -> Mass {
        Mass::new(
            mass.mass * self.force / self.length,
            mass.center * self.length,
            mass.inertia * self.torque(),
        )
    }

    fn colliders(self, colliders: &[Collider]) -> Vec<Collider> {
        let scale = |collider: &Collider| Collider {
            shape: collider.shape.scaled(self.length),
            offset: self.pose(&collider.offset),
            rolling_friction: collider.rolling_friction * self.length,
            ..*collider
        };
        colliders.iter().map(scale).collect()
    }

    fn joint(self, joint: &JointDef) -> JointDef {
        let mut joint = joint.clone();
        joint.frames = joint.frames.map(|frame| self.pose(&frame));
        joint.linear = joint
            .linear
            .map(|axis| axis.converted(self.length, self.force));
        joint.angular = joint.angular.map(|axis| axis.converted(1.0, self.torque()));
        joint.cone = joint.cone.converted(1.0, self.torque());
        joint.break_force *= self.force;
        joint.break_torque *= self.torque();
        joint
    }
}
