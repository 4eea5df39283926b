//! The window around the panels: menus, keys, search, dialogs and docking.

mod bars;
mod dock;
mod editor;
mod export_form;
mod file_chooser;
mod file_flow;
mod help;
mod keys;
mod prompts;
mod search;
mod search_entries;

pub use editor::{Editor, Start};
