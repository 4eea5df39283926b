//! Fieldroute's node library, and the [`Simulation`] that ties a graph to its backends.

#[doc(hidden)]
#[allow(missing_docs, reason = "public only for the editor")]
pub mod cad;
#[doc(hidden)]
pub mod comparing;
#[doc(hidden)]
#[allow(missing_docs, reason = "public only for the editor")]
pub mod curve;
mod facets;
mod haptics;
mod hashing;
mod inertness;
mod lettering;
pub mod library;
mod linking;
#[doc(hidden)]
#[allow(missing_docs, reason = "public only for the editor")]
pub mod mechanism;
mod meshes;
mod outputs;
mod physics;
mod pictures;
mod placement;
mod profile;
mod reader;
pub mod roles;
mod scripting;
mod sensing;
mod simulation;
mod spawning;
mod splitting;
mod substances;
mod takes;
#[doc(hidden)]
#[allow(missing_docs, reason = "public only for the editor")]
pub mod timeline;
mod timing;
mod toolkit;
mod tree;
mod view;

#[doc(hidden)]
pub use facets::{Extends, places};
#[doc(hidden)]
pub use physics::{Overlays, Probe};
pub use profile::Profile;
#[doc(hidden)]
pub use scripting::{Console, ScriptFault};
#[doc(hidden)]
pub use sensing::{Hit, Offset, Ray};
pub use simulation::Simulation;
#[doc(hidden)]
pub use simulation::{Carrier, Gesture, HandView, Hotspot, Steering, Targets, View};
#[doc(hidden)]
pub use toolkit::OptionalEngine;
pub use toolkit::Toolkit;
