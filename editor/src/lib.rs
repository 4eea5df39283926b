//! Fieldroute: a field-and-route dataflow graph with lazy evaluation, for physics scenes.
//!
//! A [`Document`] is what an author wrote, and a [`Simulation`] runs it. [`open`] and [`save`] move
//! documents to and from files. [`node!`] declares a node type, and a [`Toolkit`] holds the types
//! and engines that scenes can use.
//!
//! ```
//! use fieldroute::nodes::{RigidBody, Shape, Sphere};
//! use fieldroute::{Document, NodeDef, Simulation, Toolkit};
//!
//! let mut document = Document::default();
//! document
//!     .scene
//!     .add("Round", NodeDef::of::<Sphere>().with(Sphere::radius, 0.1))
//!     .add("Look", NodeDef::of::<Shape>().with_node(Shape::geometry, "Round"))
//!     .add_root("Ball", NodeDef::of::<RigidBody>().with_nodes(RigidBody::children, &["Look"]));
//!
//! let mut simulation = Simulation::new(document, &Toolkit::default());
//! simulation.run_until(1.0);
//! let fallen = -simulation.get("Ball", RigidBody::position)?.y;
//! assert!((fallen - 4.9).abs() < 0.049);
//! # Ok::<(), fieldroute::GraphError>(())
//! ```

mod cad;
mod cli;
mod columns;
mod comparison;
mod export;
mod files;
mod packing;
mod remark;
#[cfg_attr(
    not(feature = "editor"),
    allow(dead_code, reason = "only a window has a mouse")
)]
mod rig;
#[cfg(feature = "editor")]
#[doc(hidden)]
pub mod ui;

pub use cli::command_line;
pub use fieldroute_core::{
    Access, Authored, Color, ColorRgba, Declared, Diagnostic, Document, Edit, EditError, Endpoint,
    Field, FieldInfo, FieldType, FieldValue, Fields, GraphError, Image, Input, Kept, LengthUnit,
    Limits, List, Literal, Loaded, Location, Name, NodeDef, NodeId, NodeType, Note,
    PhysicsSettings, Prototype, Reactive, Registry, Role, Rotation, Route, Scope, ScopeName,
    Severity, Subject, Text, Time, Unit, Units, UpAxis, Value, check, node,
};
pub use fieldroute_formats::x3d::Dialect;
pub use fieldroute_nodes::{Simulation, Toolkit, library as nodes};
pub use files::{FileError, export, open, save};
pub use nalgebra;

/// What a physics engine implements. [`Toolkit::with_engine`] adds one.
pub mod physics {
    pub use fieldroute_physics::{
        Axis, AxisReading, BodyDef, BodyId, BodyKind, BodySettings, BodyState, Collider, Contact,
        Engine, Feature, JointDef, JointId, JointReading, Layers, Mass, Mixing, Motion, Motor,
        PhysicsBackend, PhysicsError, Shape, Spring, Trial, Verdict, WorldSettings,
    };
}

/// Haptic devices. Open a [`Station`](haptics::Station), and give it to [`Simulation::use_devices`].
/// A driver of your own implements [`HapticDevice`](haptics::HapticDevice).
pub mod haptics {
    pub use fieldroute_devices::{
        DeviceError, DeviceLimits, DeviceProfile, HapticDevice, Reading, Spec, Wrench,
    };
    pub use fieldroute_haptics::{Notice, Source, Station, guard_process};
}
