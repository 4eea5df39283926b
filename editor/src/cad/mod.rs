//! What the CAD commands and the editor's panels share.

pub(crate) mod reloading;
pub(crate) mod wording;
