//! The open scene and its file, and what the editor keeps on disk for itself.

mod home;
mod loading;
mod lookout;
mod recovery;
mod scene;

pub use home::{Home, Settings};
pub use loading::Loading;
pub use lookout::Lookout;
pub use recovery::{Autosave, Orphan};
pub use scene::OpenScene;
