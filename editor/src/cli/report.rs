//! Prints the rows of a run as a table, CSV or JSON.

use std::collections::HashMap;
use std::io::{self, Write};

use fieldroute_core::{FieldType, Value};

use super::arguments::Format;
use crate::columns::csv_cells;

pub(super) struct Row {
    pub time: f64,
    /// By field. A node that is not there at the time has no value.
    pub cells: Vec<(String, Option<Value>)>,
}

pub(super) struct Report<'a> {
    format: Format,
    out: &'a mut dyn Write,
    /// Tables and CSV wait for the end, since spawned bodies add columns.
    rows: Vec<Row>,
}

impl<'a> Report<'a> {
    pub fn new(format: Format, out: &'a mut dyn Write) -> Self {
        Self {
            format,
            out,
            rows: Vec::new(),
        }
    }

    pub fn add(&mut self, row: Row) -> io::Result<()> {
        if self.format != Format::Json {
            self.rows.push(row);
            return Ok(());
        }
        write!(
            self.out,
            "{{\"time\": {}",
            serde_json::Value::from(row.time)
        )?;
        for (field, value) in &row.cells {
            let value = value.as_ref().map_or("null".into(), Value::to_json);
            write!(
                self.out,
                ", {}: {value}",
                serde_json::Value::from(field.as_str())
            )?;
        }
        writeln!(self.out, "}}")
    }

    pub fn finish(self) -> io::Result<()> {
        match (self.format, self.rows.as_slice()) {
            (Format::Json, _) => Ok(()),
            (Format::Csv, rows) => {
                for line in grid(rows, csv_cells) {
                    // By lines, so that a failure to write keeps its own kind.
                    let mut writer = csv::Writer::from_writer(Vec::new());
                    writer.write_record(line)?;
                    self.out.write_all(
                        &writer
                            .into_inner()
                            .map_err(csv::IntoInnerError::into_error)?,
                    )?;
                }
                Ok(())
            }
            (Format::Table, [only]) => {
                let lines = grid(std::slice::from_ref(only), table_cell);
                let turned = lines[0]
                    .iter()
                    .zip(&lines[1])
                    .map(|(field, value)| vec![field.clone(), value.clone()]);
                write_columns(self.out, &turned.collect::<Vec<_>>())
            }
            (Format::Table, rows) => write_columns(self.out, &grid(rows, table_cell)),
        }
    }
}

/// A header and then each row. `cells` spreads one field over one or more named columns. Fields keep
/// the order in which they were asked for, and one that never had a value keeps an empty column.
fn grid(rows: &[Row], cells: fn(&str, &Value) -> Vec<(String, String)>) -> Vec<Vec<String>> {
    let mut fields: Vec<(&str, Option<&Value>)> = Vec::new();
    let mut places = HashMap::new();
    for (field, value) in rows.iter().flat_map(|it| &it.cells) {
        let place = *places.entry(field).or_insert_with(|| {
            fields.push((field, None));
            fields.len() - 1
        });
        fields[place].1 = fields[place].1.or(value.as_ref());
    }
    let mut header = vec!["time".to_owned()];
    let mut first_columns = Vec::new();
    for (field, value) in fields {
        first_columns.push(header.len());
        match value {
            Some(value) => header.extend(cells(field, value).into_iter().map(|(name, _)| name)),
            None => header.push(field.into()),
        }
    }
    let line = |row: &Row| {
        let mut line = vec![String::new(); header.len()];
        line[0] = row.time.to_string();
        for (field, value) in &row.cells {
            let texts = value.iter().flat_map(|it| cells(field, it));
            for (cell, (_, text)) in line[first_columns[places[field]]..].iter_mut().zip(texts) {
                *cell = text;
            }
        }
        line
    };
    std::iter::once(header.clone())
        .chain(rows.iter().map(line))
        .collect()
}

/// Rounded for reading. The other formats keep every digit.
fn table_cell(field: &str, value: &Value) -> Vec<(String, String)> {
    let field_type = value.field_type();
    let is_rounded = field_type.numbers_per_element().is_some()
        && !field_type.is_multiple()
        && field_type != FieldType::SFInt32;
    let text = if is_rounded {
        let rounded = |number: &f64| format!("{:>9.5}", (number * 1e5).round() / 1e5 + 0.0);
        value
            .numbers()
            .iter()
            .map(rounded)
            .collect::<Vec<_>>()
            .join(" ")
    } else {
        value.to_string()
    };
    vec![(field.into(), text)]
}

/// Prints lines of cells with their columns aligned.
pub(super) fn write_columns(out: &mut dyn Write, lines: &[Vec<String>]) -> io::Result<()> {
    let mut widths = Vec::new();
    for line in lines {
        widths.resize(widths.len().max(line.len()), 0);
        for (width, cell) in widths.iter_mut().zip(line) {
            *width = cell.chars().count().max(*width);
        }
    }
    for line in lines {
        let mut text = String::new();
        for (cell, width) in line.iter().zip(&widths) {
            text.push_str(cell);
            text.extend(std::iter::repeat_n(' ', width + 2 - cell.chars().count()));
        }
        writeln!(out, "{}", text.trim_end())?;
    }
    Ok(())
}

/// Without the false digits that widening adds.
pub(super) fn short(number: f32) -> serde_json::Value {
    number.to_string().parse::<f64>().ok().into()
}
