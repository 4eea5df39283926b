//! The timeline's bar, and the panel of keys with its dope sheet and its curves.

mod bar;
mod curves;
mod dope_sheet;
mod gestures;
mod key_bar;
mod key_commands;
mod key_selection;
mod panel;
mod ruler;

pub use bar::timeline_bar;
pub use panel::KeysPanel;
