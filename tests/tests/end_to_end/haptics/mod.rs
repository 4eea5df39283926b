//! Haptic scenes and devices, from the command line.

mod examples;
mod real_time;
mod scripted;

use serde_json::Value as Json;

use crate::program::{Folder, numbers, rows};

/// From 10 mm above y = 0 to 2 mm below it.
pub const PRESS: &str = "time,x,y,z\n0,0,0.01,0\n0.5,0,-0.002,0\n";

/// The last row of a run's JSON.
pub fn last_row(folder: &Folder, line: &str) -> Json {
    rows(folder.run(&format!("run {line} --format json")).passed())
        .pop()
        .expect("a row")
}

fn size(vector: &Json) -> f64 {
    numbers(vector).iter().map(|it| it * it).sum::<f64>().sqrt()
}
