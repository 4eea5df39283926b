//! The force loop by itself, with scenes made by hand. Its work with the engines is tested in `nodes`.
#![allow(clippy::unwrap_used, missing_docs)]

mod bench;
mod effects;
mod formulas;
mod live;
mod proxies;
mod safety;
mod stability;
mod steady_state;
mod strokes;
mod tools;
