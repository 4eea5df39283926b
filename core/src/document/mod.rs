//! What the author wrote, and the edits that change it.

mod catalog;
mod check;
mod compound_edits;
mod edit;
mod history;
mod library;
mod loops;
mod model;
mod units;

pub use catalog::Catalog;
pub use check::check;
pub use edit::{Edit, EditError};
pub use history::History;
pub use library::Library;
pub use model::{
    Authored, Document, Kept, NodeDef, Note, PhysicsSettings, Prototype, Route, Scope,
};
pub use units::{LengthUnit, Units, UpAxis};
