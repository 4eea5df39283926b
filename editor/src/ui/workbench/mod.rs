//! What every panel shares: the scene, the selection and the run.

mod animating;
mod building;
mod calibrating;
mod changes;
mod findings;
mod graph_commands;
mod keeping;
mod key_cards;
mod layout_commands;
mod machining;
mod notices;
mod requests;
mod saving;
mod selection;
mod simulated;
mod state;
mod watching;

pub use calibrating::Calibrating;
pub use findings::Preview;
pub use notices::{Notices, Tone};
pub use requests::{Purpose, Request, Target};
pub use selection::Selection;
pub use state::Workbench;
