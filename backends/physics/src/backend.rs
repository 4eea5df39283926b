//! The trait that an engine implements.

use nalgebra::{Isometry3, Point3, Vector3};

use crate::body::{BodyDef, BodyId, BodySettings, BodyState, Collider, Mass};
pub(crate) use crate::feature::Feature;
use crate::joint::{JointDef, JointId, JointReading};

/// One world of rigid bodies, run by one engine.
///
/// The same calls in the same order give the same bits. A stale handle is an error, never a panic.
pub trait PhysicsBackend {
    /// Whether this engine honours `feature`.
    fn supports(&self, feature: Feature) -> bool;

    /// Replaces the world's settings. A change of gravity wakes every body. A value that is not
    /// a number or is out of range leaves its setting as it was.
    fn configure(&mut self, settings: &WorldSettings);

    /// Adds a body.
    fn add_body(&mut self, body: &BodyDef) -> Result<BodyId, PhysicsError>;

    /// Removes a body and its joints, and wakes what rested on it.
    fn remove_body(&mut self, body: BodyId) -> Result<(), PhysicsError>;

    /// Replaces a body's kind, damping and the like, and wakes it.
    fn set_settings(&mut self, body: BodyId, settings: &BodySettings) -> Result<(), PhysicsError>;

    /// Replaces a body's colliders and mass. Its pose, velocity and joints stay.
    fn reshape(
        &mut self,
        body: BodyId,
        colliders: &[Collider],
        mass: &Mass,
    ) -> Result<(), PhysicsError>;

    /// Teleports a body and sets its velocities.
    fn set_state(&mut self, body: BodyId, state: &BodyState) -> Result<(), PhysicsError>;

    /// Moves a kinematic body to `pose` during the next step, pushing and carrying what it
    /// touches. It stands still afterwards.
    fn move_kinematic(&mut self, body: BodyId, pose: &Isometry3<f32>) -> Result<(), PhysicsError>;

    /// Applies a force (N, at the centre of mass) and a torque (N·m) during the next step only.
    /// Calls add up, and wake the body.
    fn push(
        &mut self,
        body: BodyId,
        force: Vector3<f32>,
        torque: Vector3<f32>,
    ) -> Result<(), PhysicsError>;

    /// Where a body is now.
    fn state(&self, body: BodyId) -> Result<BodyState, PhysicsError>;

    /// Adds a joint, and wakes its bodies.
    fn add_joint(&mut self, joint: &JointDef) -> Result<JointId, PhysicsError>;

    /// Replaces a joint's definition, and wakes its bodies. Cheap enough for every step when only
    /// motors and limits differ.
    fn update_joint(&mut self, joint: JointId, def: &JointDef) -> Result<(), PhysicsError>;

    /// Removes a joint, and wakes its bodies.
    fn remove_joint(&mut self, joint: JointId) -> Result<(), PhysicsError>;

    /// Advances by `seconds`, and appends to `moved` each dynamic body that moved, that fell asleep,
    /// or that is awake with a joint, whose load may have changed.
    ///
    /// Does nothing unless `seconds` is between a nanosecond and a minute.
    fn step(&mut self, seconds: f32, moved: &mut Vec<(BodyId, BodyState)>);

    /// How many substeps the last step took. By default, one.
    fn substeps(&self) -> u32 {
        1
    }

    /// The bodies whose motion blew up in the last step, and which were put back at rest. By
    /// default, none.
    fn runaways(&self) -> &[BodyId] {
        &[]
    }

    /// The share of its greatest force that a joint's busiest motor used as the last step ended.
    /// `None` if it has no motor or is stale, and by default.
    fn motor_load(&self, joint: JointId) -> Option<f32> {
        let _ = joint;
        None
    }

    /// What a joint is doing. `None` if it is stale, and by default.
    fn joint_reading(&self, joint: JointId) -> Option<JointReading> {
        let _ = joint;
        None
    }

    /// The joints that broke in the last step. They are removed, so these handles are stale. By
    /// default, none.
    fn broken_joints(&self) -> &[JointId] {
        &[]
    }

    /// Where dynamic bodies touch others, asleep or not, as the last step found. By default, nowhere.
    fn contacts(&self) -> Vec<Contact> {
        Vec::new()
    }

    /// Says whether [`contacts`](Self::contacts) will be read after the steps to come, as it may be
    /// until this is called. If not, the impulses of those that are awake may be too small.
    fn expect_contact_queries(&mut self, are_expected: bool) {
        let _ = are_expected;
    }

    /// Whether a dynamic body has stopped being simulated. By default, none does.
    fn is_asleep(&self, body: BodyId) -> Result<bool, PhysicsError> {
        self.state(body).map(|_| false)
    }

    /// At most `most` lines that trace what a body collides as in this engine, which may be an
    /// approximation of its colliders. By default, none.
    fn outline(&self, body: BodyId, most: usize) -> Result<Vec<[Point3<f32>; 2]>, PhysicsError> {
        let _ = most;
        self.state(body).map(|_| Vec::new())
    }
}

/// A point at which two bodies touch.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// The second is dynamic.
    pub bodies: [BodyId; 2],
    /// m.
    pub point: Point3<f32>,
    /// The unit vector along which the first pushes the second.
    pub normal: Vector3<f32>,
    /// Along the normal, through the whole of the last step, N·s. Bodies asleep keep their last.
    pub impulse: f32,
    /// How far the two overlap, m. Never negative.
    pub depth: f32,
}

impl Contact {
    /// A contact with no impulse or depth.
    pub fn new(bodies: [BodyId; 2], point: Point3<f32>, normal: Vector3<f32>) -> Self {
        Self {
            bodies,
            point,
            normal,
            impulse: 0.0,
            depth: 0.0,
        }
    }
}

/// Settings of a whole world.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct WorldSettings {
    /// m/s².
    pub gravity: Vector3<f32>,
    /// Solver effort. 10 is the engine's usual effort, and 20 is twice that.
    pub iterations: u32,
    /// Slower impacts do not bounce, m/s.
    pub min_bounce_speed: f32,
    /// Bodies that overlap are pushed apart no faster than this, m/s.
    pub max_correction_speed: f32,
    /// How contacts mix the surfaces of their two sides.
    pub mixing: Mixing,
    /// A contact whose sides pass each other slower than this has static friction, m/s.
    pub slip_speed: f32,
}

impl Default for WorldSettings {
    fn default() -> Self {
        Self {
            gravity: Vector3::new(0.0, -9.8, 0.0),
            iterations: 10,
            min_bounce_speed: 0.1,
            max_correction_speed: 3.0,
            mixing: Mixing::Mean,
            slip_speed: 0.01,
        }
    }
}

/// How a contact's friction and restitution follow from those of its two sides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mixing {
    /// The geometric mean of the frictions, and the greater restitution.
    #[default]
    Mean,
    /// The product of the frictions, and the sum of the restitutions, up to 1.
    Product,
}

impl Mixing {
    /// A contact's friction, static or sliding.
    pub fn friction(self, first: f32, second: f32) -> f32 {
        match self {
            Self::Mean => (first * second).sqrt(),
            Self::Product => first * second,
        }
    }

    /// A contact's restitution.
    pub fn restitution(self, first: f32, second: f32) -> f32 {
        match self {
            Self::Mean => first.max(second),
            Self::Product => (first + second).min(1.0),
        }
    }
}

/// Why an engine refused a call. The world is as it was.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum PhysicsError {
    /// The body or joint has been removed.
    #[error("the body or joint no longer exists")]
    StaleHandle,
    /// The engine lacks a feature.
    #[error("this engine does not support {0}")]
    Unsupported(Feature),
    /// The description makes no physical sense. The text says why.
    #[error("{0}")]
    Invalid(String),
}
