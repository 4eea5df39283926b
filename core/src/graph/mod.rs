//! A document, running.

mod error;
mod hosting;
mod instances;
mod linking;
mod live_edit;
mod paths;
mod recording;
mod running;
mod sources;

pub use error::GraphError;
pub use recording::{Playhead, Recording};
pub use running::Graph;
pub use sources::Sources;
