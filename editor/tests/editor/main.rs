//! Works the editor as a user does: by the labels that a screen reader hears, the mouse and the keys.
#![allow(clippy::unwrap_used, missing_docs)]

mod animating;
mod cad;
mod canvas;
mod display;
mod files;
mod first_scenes;
mod haptics;
mod keyed_bodies;
mod keys;
mod live_input;
mod panels;
mod real_window;
mod scenes;
mod scripts;
mod scrubbed_edits;
mod sensors;
mod stuck;
mod subgraphs;
mod undoing;
mod user;
mod viewport;
mod wiring;
mod x3d;
