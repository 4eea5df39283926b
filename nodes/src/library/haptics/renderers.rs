//! The form of a proxy, and which sides of a mesh stop it.

use fieldroute_core::{Text, Unit, node};

use crate::roles::{HAPTICS_OPTIONS, HAPTICS_RENDERER};

const NOT_NEEDED: &str = "every move of a proxy is swept against all that is near";

node! {
    /// Makes a device's proxy a point.
    pub struct GodObjectRenderer {}
    category("Haptics").placed_as(HAPTICS_RENDERER)
}

node! {
    /// Makes a device's proxy a ball.
    pub struct RuspiniRenderer {
        /// The ball's radius.
        inout proxyRadius: f32 = 0.0025 => unit(Unit::Length).at_least(0.0).principal();
        /// Whether H3D keeps the proxy on the surface between two contacts.
        inout alwaysFollowSurface: bool => no_effect(NOT_NEEDED);
    }
    category("Haptics").placed_as(HAPTICS_RENDERER).with(RuspiniRenderer)
}

node! {
    /// Makes a device's proxy a point, as OpenHaptics does for H3D. That library is not used for it.
    pub struct OpenHapticsRenderer {}
    category("Haptics").placed_as(HAPTICS_RENDERER)
}

node! {
    /// How a geometry is felt. It goes in the geometry's `options`.
    pub struct HapticsOptions {
        /// The sides that stop a proxy. AS_GRAPHICS means those that are drawn.
        inout touchableFace: Text = "AS_GRAPHICS" => choices(&["AS_GRAPHICS", "FRONT", "BACK", "FRONT_AND_BACK"]).principal();
        /// How far H3D looks for triangles.
        inout maxDistance: f32 = 0.015 => unit(Unit::Length).no_effect(NOT_NEEDED);
        /// How far ahead of the proxy it looks.
        inout lookAheadFactor: f32 = 3.0 => no_effect(NOT_NEEDED);
        /// Whether it keeps them in a tree.
        inout useBoundTree: bool = true => no_effect(NOT_NEEDED);
        /// Whether it blends effects between frames.
        inout interpolateForceEffects: bool = true => no_effect("effects are evaluated in every tick of the force loop");
        /// When it treats a shape as moving.
        inout dynamicMode: Text = "TRANSFORM_CHANGED" => no_effect("a shape that moves always carries the proxy");
    }
    category("Haptics").placed_as(HAPTICS_OPTIONS).with(HapticsOptions)
}
