//! Reads a trace from CSV.

use fieldroute_formats::sheet::Sheet;
use nalgebra::{Quaternion, UnitQuaternion, Vector3};

use super::{Trace, first_step_back};
use crate::Reading;

const QUATERNION: [&str; 4] = ["qx", "qy", "qz", "qw"];
/// A later start is a date or a time of day, s.
const LATEST_START: f64 = 20_000.0;
/// A quaternion this near to unit length is kept bit for bit, so that a recording replays exactly.
const UNIT_ERROR: f64 = 1e-9;

pub(super) fn read(bytes: &[u8]) -> Result<Trace, String> {
    let sheet = Sheet::read(bytes)?;
    refuse(&sheet.faults)?;
    let time = numbers(&sheet, "time")?;
    if let Some(first) = time.first().filter(|it| **it > LATEST_START) {
        return Err(format!(
            "its times start at {first}, and must count in seconds from the start of the run"
        ));
    }
    if let Some(name) = ["x", "y", "z"]
        .into_iter()
        .find(|it| !has_column(&sheet, it))
    {
        return Err(format!(
            "there is no column `{name}`: a trace needs time, x, y and z"
        ));
    }
    let [x, y, z] = ["x", "y", "z"].map(|it| numbers(&sheet, it));
    let (x, y, z) = (x?, y?, z?);
    let orientations = orientations(&sheet)?;
    let buttons = buttons(&sheet)?;
    let row = |at: usize| {
        let reading = Reading::new(
            Vector3::new(x[at], y[at], z[at]),
            orientations.as_ref().map(|it| it[at]).unwrap_or_default(),
            buttons.as_ref().map_or(0, |it| it[at]),
        );
        (time[at], reading)
    };
    let rows: Vec<_> = (0..time.len()).map(row).collect();
    if let Some(at) = first_step_back(&rows) {
        let place = sheet.place(&sheet.rows[at], sheet.find("time")?);
        let (from, to) = (time[at - 1], time[at]);
        return Err(format!("{place} goes backwards, from {from} to {to}"));
    }
    Ok(Trace {
        rows,
        has_orientation: orientations.is_some(),
    })
}

fn refuse(faults: &[String]) -> Result<(), String> {
    faults.first().cloned().map_or(Ok(()), Err)
}

fn has_column(sheet: &Sheet, name: &str) -> bool {
    sheet.header.iter().any(|it| it.eq_ignore_ascii_case(name))
}

/// One finite number for each row.
fn numbers(sheet: &Sheet, name: &str) -> Result<Vec<f64>, String> {
    let column = sheet.numbers(sheet.find(name)?);
    refuse(&column.faults)?;
    Ok(column.cells.into_iter().flatten().collect())
}

fn orientations(sheet: &Sheet) -> Result<Option<Vec<UnitQuaternion<f64>>>, String> {
    let (present, missing): (Vec<_>, Vec<_>) =
        QUATERNION.into_iter().partition(|it| has_column(sheet, it));
    if present.is_empty() {
        return Ok(None);
    }
    if let Some(name) = missing.first() {
        return Err(format!(
            "there is no column `{name}`: an orientation needs all of qx, qy, qz and qw"
        ));
    }
    let [x, y, z, w] = QUATERNION.map(|it| numbers(sheet, it));
    let (x, y, z, w) = (x?, y?, z?, w?);
    let orientations = sheet.rows.iter().enumerate().map(|(at, row)| {
        let quaternion = Quaternion::new(w[at], x[at], y[at], z[at]);
        match quaternion.norm() {
            length if (length - 1.0).abs() < UNIT_ERROR => {
                Ok(UnitQuaternion::new_unchecked(quaternion))
            }
            length if length.is_normal() => Ok(UnitQuaternion::new_normalize(quaternion)),
            length => Err(format!(
                "row {} of `qx`, `qy`, `qz` and `qw` has length {length}, and is no orientation: \
                 0, 0, 0, 1 is no turn",
                row.number
            )),
        }
    });
    orientations.collect::<Result<_, _>>().map(Some)
}

fn buttons(sheet: &Sheet) -> Result<Option<Vec<u32>>, String> {
    if !has_column(sheet, "buttons") {
        return Ok(None);
    }
    let masks = sheet.rows.iter().zip(numbers(sheet, "buttons")?);
    let masks = masks.map(|(row, number)| {
        let mask = number as u32;
        (f64::from(mask) == number).then_some(mask).ok_or_else(|| {
            format!(
                "row {} of `buttons` holds {number}, which is not a whole number from 0 to {}",
                row.number,
                u32::MAX
            )
        })
    });
    masks.collect::<Result<_, _>>().map(Some)
}
