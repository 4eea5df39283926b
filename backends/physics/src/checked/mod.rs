//! Refuses senseless descriptions once, so that no engine meets them.

mod rules;

use nalgebra::{Isometry3, Point3, Vector3};

use crate::backend::{Contact, Feature, PhysicsBackend, PhysicsError, WorldSettings};
use crate::body::{BodyDef, BodyId, BodySettings, BodyState, Collider, Mass};
use crate::joint::{JointDef, JointId, JointReading};

pub(crate) struct Checked<B> {
    inner: B,
    /// How much `inner` enlarges inertias, which shifts their usable range.
    factor: f32,
    settings: WorldSettings,
}

impl<B> Checked<B> {
    pub(crate) fn new(inner: B, factor: f32) -> Self {
        Self {
            inner,
            factor,
            settings: WorldSettings::default(),
        }
    }
}

impl<B: PhysicsBackend> PhysicsBackend for Checked<B> {
    fn supports(&self, feature: Feature) -> bool {
        self.inner.supports(feature)
    }

    fn configure(&mut self, settings: &WorldSettings) {
        self.settings = rules::usable_settings(settings, &self.settings);
        self.inner.configure(&self.settings);
    }

    fn add_body(&mut self, body: &BodyDef) -> Result<BodyId, PhysicsError> {
        rules::state(&body.state)?;
        rules::settings(&body.settings)?;
        rules::mass(&body.mass, self.factor)?;
        body.colliders.iter().try_for_each(rules::collider)?;
        self.inner.add_body(body)
    }

    fn remove_body(&mut self, body: BodyId) -> Result<(), PhysicsError> {
        self.inner.remove_body(body)
    }

    fn set_settings(&mut self, body: BodyId, settings: &BodySettings) -> Result<(), PhysicsError> {
        rules::settings(settings)?;
        self.inner.set_settings(body, settings)
    }

    fn reshape(
        &mut self,
        body: BodyId,
        colliders: &[Collider],
        mass: &Mass,
    ) -> Result<(), PhysicsError> {
        rules::mass(mass, self.factor)?;
        colliders.iter().try_for_each(rules::collider)?;
        self.inner.reshape(body, colliders, mass)
    }

    fn set_state(&mut self, body: BodyId, state: &BodyState) -> Result<(), PhysicsError> {
        rules::state(state)?;
        self.inner.set_state(body, state)
    }

    fn move_kinematic(&mut self, body: BodyId, pose: &Isometry3<f32>) -> Result<(), PhysicsError> {
        rules::pose("the body's", pose)?;
        self.inner.move_kinematic(body, pose)
    }

    fn push(
        &mut self,
        body: BodyId,
        force: Vector3<f32>,
        torque: Vector3<f32>,
    ) -> Result<(), PhysicsError> {
        rules::push(&force, &torque)?;
        self.inner.push(body, force, torque)
    }

    fn state(&self, body: BodyId) -> Result<BodyState, PhysicsError> {
        self.inner.state(body)
    }

    fn add_joint(&mut self, joint: &JointDef) -> Result<JointId, PhysicsError> {
        self.inner.add_joint(&rules::usable_joint(joint)?)
    }

    fn update_joint(&mut self, joint: JointId, def: &JointDef) -> Result<(), PhysicsError> {
        self.inner.update_joint(joint, &rules::usable_joint(def)?)
    }

    fn remove_joint(&mut self, joint: JointId) -> Result<(), PhysicsError> {
        self.inner.remove_joint(joint)
    }

    fn step(&mut self, seconds: f32, moved: &mut Vec<(BodyId, BodyState)>) {
        if rules::STEP.contains(&seconds) {
            self.inner.step(seconds, moved);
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
        self.inner.joint_reading(joint)
    }

    fn broken_joints(&self) -> &[JointId] {
        self.inner.broken_joints()
    }

    fn contacts(&self) -> Vec<Contact> {
        self.inner.contacts()
    }

    fn expect_contact_queries(&mut self, are_expected: bool) {
        self.inner.expect_contact_queries(are_expected);
    }

    fn is_asleep(&self, body: BodyId) -> Result<bool, PhysicsError> {
        self.inner.is_asleep(body)
    }

    fn outline(&self, body: BodyId, most: usize) -> Result<Vec<[Point3<f32>; 2]>, PhysicsError> {
        self.inner.outline(body, most)
    }
}
