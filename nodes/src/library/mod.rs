//! The built-in node types. Each is a unit struct whose constants are typed handles to its fields.

mod animation;
mod appearance;
mod bindable;
mod bounded;
mod data;
mod derived;
mod geometry;
mod glue;
mod grouping;
mod haptics;
mod keyframes;
mod linking;
mod metadata;
mod navigation;
mod physics;
mod register;
mod script;
mod sensors;

pub use animation::*;
pub use appearance::*;
pub(crate) use data::Sheets;
pub use data::Table;
pub use geometry::*;
pub use glue::*;
pub use grouping::*;
pub use haptics::*;
pub use keyframes::*;
pub use linking::*;
pub use metadata::*;
pub use navigation::*;
pub use physics::*;
pub use script::*;
pub use sensors::*;

use fieldroute_core::Registry;

pub(crate) fn registry() -> Registry {
    let mut registry = Registry::default();
    physics::register(&mut registry);
    physics::register_joints(&mut registry);
    haptics::register(&mut registry);
    grouping::register(&mut registry);
    appearance::register(&mut registry);
    geometry::register(&mut registry);
    navigation::register(&mut registry);
    sensors::register(&mut registry);
    keyframes::register(&mut registry);
    animation::register(&mut registry);
    glue::register(&mut registry);
    script::register(&mut registry);
    linking::register(&mut registry);
    data::register(&mut registry);
    metadata::register(&mut registry);
    registry.register_unknown_group::<UnknownGroup>();
    registry
}
