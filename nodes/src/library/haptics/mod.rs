//! Devices, what they feel, and the tool that they hold.

mod devices;
mod effects;
mod functions;
mod renderers;
mod surfaces;
mod tool;

pub use devices::{
    AnyDevice, DeviceImport, DeviceInfo, FalconDevice, ForceDimensionDevice, HLHapticsDevice,
    PhantomDevice,
};
pub use effects::{
    ForceField, MagneticGeometryEffect, RotationalSpringEffect, SpringEffect, ViscosityEffect,
};
pub use functions::{GeneralFunction, PositionFunctionEffect, TimeFunctionEffect};
pub use renderers::{GodObjectRenderer, HapticsOptions, OpenHapticsRenderer, RuspiniRenderer};
pub use surfaces::{
    FrictionalSurface, MagneticSurface, MultiDeviceSurface, OpenHapticsSurface, SmoothSurface,
};
pub use tool::HapticTool;

crate::library::register::register! {
    HapticTool AnyDevice DeviceInfo
    SmoothSurface FrictionalSurface MagneticSurface OpenHapticsSurface MultiDeviceSurface
    ForceField SpringEffect RotationalSpringEffect ViscosityEffect MagneticGeometryEffect
    PositionFunctionEffect TimeFunctionEffect GeneralFunction
    GodObjectRenderer RuspiniRenderer OpenHapticsRenderer HapticsOptions
    HLHapticsDevice PhantomDevice FalconDevice ForceDimensionDevice DeviceImport
}
