//! What the benchmarks share: their scenes, their clocks and their table.

pub mod harness;
pub mod scenes;
pub mod table;
