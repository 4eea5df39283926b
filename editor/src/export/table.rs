//! The bodies' poses in the world, as CSV.

use std::io::{self, Write};

use super::sampling::{Actor, Samples};
use crate::columns::as_text;

const COLUMNS: [&str; 7] = ["x", "y", "z", "qx", "qy", "qz", "qw"];

/// A body's cells are empty while it does not exist.
pub(super) fn write(samples: &Samples, file: &mut dyn Write) -> io::Result<()> {
    let bodies: Vec<&Actor> = samples.actors.iter().filter(|it| it.is_body).collect();
    let mut csv = csv::Writer::from_writer(file);
    let headings = bodies
        .iter()
        .flat_map(|body| COLUMNS.map(|it| as_text(format!("{}.{it}", body.name))));
    csv.write_record(std::iter::once("time".to_owned()).chain(headings))?;
    for (frame, time) in samples.times.iter().enumerate() {
        csv.write_field(((time * 1e9).round() / 1e9).to_string())?;
        for body in &bodies {
            match body.poses.at(frame).filter(|_| body.presence.has(frame)) {
                Some(pose) => {
                    let mut numbers = pose.translation.vector.iter().chain(&pose.rotation.coords);
                    numbers.try_for_each(|it| csv.write_field((it + 0.0).to_string()))?;
                }
                None => COLUMNS.iter().try_for_each(|_| csv.write_field(""))?,
            }
        }
        csv.write_record(None::<&[u8]>)?;
    }
    csv.flush()
}
