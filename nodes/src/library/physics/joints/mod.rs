//! The joints. Each is two frames, with some of the six axes between them freed.

mod axis;
mod ball;
mod declare;
mod fixed;
mod general;
mod hinge;
mod motor;
mod pass_through;
mod slider;
mod tethers;
mod two_axes;

pub use ball::BallJoint;
pub use fixed::FixedJoint;
pub use general::Generic6DOFJoint;
pub use hinge::SingleAxisHingeJoint;
pub use motor::MotorJoint;
pub use pass_through::PassThroughJoint;
pub use slider::SliderJoint;
pub use tethers::{AngleJoint, DistanceJoint};
pub use two_axes::{DoubleAxisHingeJoint, UniversalJoint};

crate::library::register::register! {
    BallJoint SingleAxisHingeJoint SliderJoint FixedJoint UniversalJoint DoubleAxisHingeJoint
    DistanceJoint AngleJoint MotorJoint Generic6DOFJoint PassThroughJoint
}
