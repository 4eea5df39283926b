//! The timeline, keys on it, and takes of live input.

mod keys;
mod takes;
mod timeline;

pub use keys::{
    BooleanKeyframes, ColorKeyframes, ColorRGBAKeyframes, DoubleKeyframes, IntegerKeyframes,
    RotationKeyframes, ScalarKeyframes, TimeKeyframes, Vector2Keyframes, Vector2dKeyframes,
    Vector3dKeyframes, Vector4Keyframes, Vector4dKeyframes, VectorKeyframes,
};
pub use takes::{DeviceTake, Take};
pub use timeline::Timeline;

crate::library::register::register! {
    Timeline ScalarKeyframes VectorKeyframes RotationKeyframes ColorKeyframes BooleanKeyframes
    IntegerKeyframes TimeKeyframes DoubleKeyframes ColorRGBAKeyframes Vector2Keyframes
    Vector4Keyframes Vector2dKeyframes Vector3dKeyframes Vector4dKeyframes Take DeviceTake
}
