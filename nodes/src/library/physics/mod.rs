//! Bodies, joints and the worlds that they live in.

mod body;
mod collections;
mod collidables;
mod contacts;
mod force_region;
mod joints;
mod queries;
mod reasons;
mod spawner;

pub use body::RigidBody;
pub use collections::{CollisionCollection, PhysicsBodyCollection, RigidBodyCollection};
pub use collidables::{CollidableOffset, CollidableShape, CollisionSpace, ContactMaterial};
pub use contacts::{CollisionSensor, Contact, ContactSensor};
pub use force_region::ForceRegion;
pub(super) use joints::register as register_joints;
pub use joints::{
    AngleJoint, BallJoint, DistanceJoint, DoubleAxisHingeJoint, FixedJoint, Generic6DOFJoint,
    MotorJoint, PassThroughJoint, SingleAxisHingeJoint, SliderJoint, UniversalJoint,
};
pub use queries::{BallSensor, BoxSensor, LineSensor, RayCast, ShapeCast};
pub use spawner::Spawner;

crate::library::register::register! {
    RigidBody Spawner
    RigidBodyCollection CollisionCollection CollidableShape CollidableOffset
    ContactMaterial ForceRegion ContactSensor BoxSensor BallSensor LineSensor RayCast ShapeCast
    CollisionSensor CollisionSpace Contact PhysicsBodyCollection
}
