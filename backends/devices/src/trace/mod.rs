//! A handle's motion over time.

mod reader;
mod writer;

use std::path::Path;

use crate::{DeviceError, Reading};
pub use writer::TraceWriter;

/// Readings at known times, and what lies between them.
#[derive(Clone, Debug, PartialEq)]
pub struct Trace {
    /// At least one, all finite, and in order of time.
    rows: Vec<(f64, Reading)>,
    has_orientation: bool,
}

impl Trace {
    /// Reads a CSV file with the columns `time,x,y,z`, and perhaps `qx,qy,qz,qw` and `buttons`.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, DeviceError> {
        let path = path.as_ref();
        let bytes = std::fs::read(path).map_err(|error| format!("cannot be read: {error}"));
        (bytes.and_then(|it| Self::parse(&it)))
            .map_err(|why| DeviceError::Invalid(format!("{}: {why}", path.display())))
    }

    /// The same, from the file's bytes.
    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        reader::read(bytes)
    }

    /// A trace from times, s, and readings. Two rows at one time make a jump. It has an
    /// orientation if any row is turned.
    pub fn from_rows(rows: Vec<(f64, Reading)>) -> Result<Self, DeviceError> {
        let invalid = |why| Err(DeviceError::Invalid(why));
        if rows.is_empty() {
            return invalid("a trace needs at least one row".into());
        }
        let is_sound = |(time, reading): &(f64, Reading)| time.is_finite() && reading.is_finite();
        if let Some(index) = rows.iter().position(|it| !is_sound(it)) {
            return invalid(format!("a number in row {} is not finite", index + 1));
        }
        if let Some(index) = first_step_back(&rows) {
            return invalid(format!("time goes backwards in row {}", index + 1));
        }
        let has_orientation = rows.iter().any(|(_, it)| it.orientation.angle() != 0.0);
        Ok(Self {
            rows,
            has_orientation,
        })
    }

    /// The last row's time, s. Nothing moves after it.
    pub fn end(&self) -> f64 {
        self.rows.last().map_or(0.0, |(time, _)| *time)
    }

    /// Whether it tells how the handle is turned.
    pub fn has_orientation(&self) -> bool {
        self.has_orientation
    }

    /// The reading at `time`, s. Buttons hold from their row, and the ends hold beyond the rows.
    pub fn at(&self, time: f64) -> Reading {
        let next = self.rows.partition_point(|(it, _)| *it <= time);
        let (start, from) = self.rows[next.saturating_sub(1)];
        let Some((end, to)) = self.rows.get(next).filter(|_| time > start) else {
            return from;
        };
        let share = (time - start) / (end - start);
        // The short way round, whichever sign the two quaternions have.
        let turn = (from.orientation.inverse() * to.orientation).powf(share);
        Reading {
            position: from.position + (to.position - from.position) * share,
            orientation: from.orientation * turn,
            ..from
        }
    }
}

/// The first row that is earlier than the one before it.
fn first_step_back(rows: &[(f64, Reading)]) -> Option<usize> {
    (1..rows.len()).find(|&it| rows[it].0 < rows[it - 1].0)
}
