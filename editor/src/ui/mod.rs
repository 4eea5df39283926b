//! The editor. Its parts depend on each other in this order, the later on the earlier:
//!
//! - `editing`, `board`, `live` and `files` know no window: changes to a document, where its cards
//!   lie, its run on another thread, and its file.
//! - `workbench` holds those together for the panels.
//! - `widgets`, then `canvas`, `viewport`, `timeline` and `panels`, draw it.
//! - `shell` is the window around them, and `player` a window with the viewport alone.
#![allow(
    missing_docs,
    reason = "public only for this package's tests and benchmarks"
)]

mod board;
mod canvas;
mod commands;
mod editing;
mod files;
mod live;
mod lone_canvas;
mod panels;
mod player;
mod shell;
mod theme;
mod timeline;
mod viewport;
mod widgets;
mod window;
mod workbench;

use std::path::PathBuf;

use fieldroute_nodes::Toolkit;
pub use live::Timed;
pub use lone_canvas::LoneCanvas;
pub use player::{Player, Show};
pub use shell::{Editor, Start};

pub use crate::rig::Rig;

/// Opens the editor, and returns when it is closed.
pub(crate) fn run(
    file: Option<PathBuf>,
    backend: Option<String>,
    rig: Option<Rig>,
    toolkit: Toolkit,
) -> Result<(), String> {
    let start = Start {
        file,
        backend: backend.map(|it| it.to_lowercase().into()),
        rig,
        toolkit,
        home: None,
    };
    window::open(false, |creation| Editor::new(creation, start))
}

/// Shows a scene alone, and returns when its window is closed.
pub(crate) fn play(show: Show, is_full_screen: bool) -> Result<(), String> {
    window::open(is_full_screen, |creation| Player::new(creation, show))
}
