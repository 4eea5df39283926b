//! Fieldroute's core: field values, node declarations, the authored [`Document`] with its edits
//! and JSON form, and the lazily evaluated [`Graph`] that runs it.

// For the schema, which is one `json!`.
#![recursion_limit = "256"]

mod declaration;
mod diagnostic;
mod document;
mod graph;
mod input;
pub mod json;
mod limits;
mod name;
mod network;
mod source_map;
mod spelling;
mod value;

pub use declaration::{
    Access, Behaviour, Declared, Field, FieldInfo, Fields, LinkKind, NodeType, Reactive, Registry,
    Role, Unit,
};
#[doc(hidden)]
pub use diagnostic::Cause;
pub use diagnostic::{Diagnostic, Location, Severity, Subject};
pub use document::{
    Authored, Catalog, Document, Edit, EditError, History, Kept, LengthUnit, Library, NodeDef,
    Note, PhysicsSettings, Prototype, Route, Scope, Units, UpAxis, check,
};
pub use graph::{Graph, GraphError, Sources};
#[doc(hidden)]
pub use graph::{Playhead, Recording};
pub use input::{Input, InputLog};
pub use limits::Limits;
pub use name::{Endpoint, Name, ScopeName};
#[doc(hidden)]
pub use network::Turn;
pub use network::{ChangeFeed, Interest, Stamp};
pub use source_map::{Loaded, SourceMap};
pub use spelling::{closest, did_you_mean};
pub use value::{
    Color, ColorRgba, FieldType, FieldValue, Image, List, Literal, NodeId, Rotation, Text, Time,
    Value,
};
