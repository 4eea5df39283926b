//! Tables in CSV, as spreadsheets save them.

mod layout;
mod numbers;
mod row;

use fieldroute_core::did_you_mean;

use crate::decode;
use layout::Layout;
use numbers::{Mark, Reading, proven};
pub use row::Row;

/// A table of text cells under a header.
#[derive(Debug)]
pub struct Sheet {
    /// The names of the columns.
    pub header: Vec<String>,
    /// The rows under the header, without the blank ones.
    pub rows: Vec<Row>,
    /// What is wrong with the file's shape.
    pub faults: Vec<String>,
    /// The decimal mark that usually goes with the file's separator.
    usual_mark: Mark,
}

/// One column, read as one kind of value.
pub struct Column<T> {
    /// One for each row, or `None` where the cell is not of that kind.
    pub cells: Vec<Option<T>>,
    /// What is wrong with them.
    pub faults: Vec<String>,
}

impl Sheet {
    /// Reads a file's bytes. The encoding, the separator and the header's place are told by the
    /// content.
    pub fn read(bytes: &[u8]) -> Result<Self, String> {
        if let [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] = bytes {
            return Err("this is a spreadsheet's own format: save it as CSV".into());
        }
        let (text, _) = decode::text(bytes);
        // Old programs end a file with Ctrl-Z, and some pad it with zeros.
        let text = (text.trim_start_matches('\u{feff}')).trim_end_matches(['\u{1a}', '\0']);
        if text.contains('\0') {
            return Err("this is not CSV text in UTF-8, UTF-16 or Windows-1252".into());
        }
        let layout = Layout::of(text);
        let mut rows = layout::rows(layout.text, layout.separator).skip(layout.titles);
        let header = rows.next().ok_or("the file is empty")?;
        let names = (0..header.reach()).map(|it| {
            let words: Vec<_> = header.cell(it).split_whitespace().collect();
            words.join(" ")
        });
        let mut sheet = Self {
            header: names.collect(),
            rows: rows.collect(),
            faults: Vec::new(),
            usual_mark: match layout.separator {
                b';' if header.cells.len() > 1 => Mark::Comma,
                _ => Mark::Point,
            },
        };
        sheet.check_shape(text, &header);
        Ok(sheet)
    }

    fn check_shape(&mut self, text: &str, header: &Row) {
        let (named, width) = (self.header.len(), header.cells.len());
        // With one column, a blank row may as well be a missing value.
        let mut numbered = (header.number + 1..).zip(&self.rows);
        if let Some((blank, _)) = numbered.find(|(number, row)| named == 1 && row.number != *number)
        {
            self.faults
                .push(format!("row {blank} is empty, and is left out"));
        }
        let mut ragged =
            (self.rows.iter()).filter(|it| it.cells.len() < named || it.reach() > width);
        if let Some(row) = ragged.next() {
            let (number, found, others) = (row.number, row.cells.len(), others(ragged.count()));
            let cells = if found == 1 { "cell" } else { "cells" };
            self.faults.push(format!(
                "row {number} has {found} {cells}, but the header has {named}{others}"
            ));
        }
        match self.rows.last() {
            None => self.faults.push("there is no row under the header".into()),
            Some(last) => {
                let cell = last.cells.iter().next_back().unwrap_or_default();
                if cell.trim().contains(['\r', '\n']) && text.matches('"').count() % 2 == 1 {
                    let number = last.number;
                    (self.faults).push(format!("a quote in row {number} is never closed"));
                }
            }
        }
        if text.contains(char::REPLACEMENT_CHARACTER) {
            (self.faults).push("some characters are damaged, and are read as `�`".into());
        }
    }

    /// The place of the column called `name`, in any letter case if that leaves no doubt.
    pub fn find(&self, name: &str) -> Result<usize, String> {
        let name = name.trim();
        let matching = |is_it: &dyn Fn(&str) -> bool| -> Vec<usize> {
            (0..self.header.len())
                .filter(|&it| is_it(&self.header[it]))
                .collect()
        };
        let mut found = matching(&|it| it == name);
        if found.is_empty() {
            found = matching(&|it| it.to_lowercase() == name.to_lowercase());
        }
        match found[..] {
            [one] => Ok(one),
            [] => {
                let mut hint = did_you_mean(name, &self.header);
                if hint.is_empty() {
                    let names: Vec<_> = self.header.iter().take(12).map(|it| shown(it)).collect();
                    let more = if self.header.len() > 12 { "…" } else { "" };
                    hint = format!("; the header has {}{more}", names.join(", "));
                }
                Err(format!("there is no column `{name}`{hint}"))
            }
            _ => Err(format!(
                "{} columns are called `{name}`: rename all but one",
                found.len()
            )),
        }
    }

    /// A column read by `parse`, which gives `None` for a cell that is not `wanted`.
    pub fn column<T>(
        &self,
        column: usize,
        wanted: &str,
        mut parse: impl FnMut(&str) -> Option<T>,
    ) -> Column<T> {
        let cells: Vec<_> = self.rows.iter().map(|it| parse(it.cell(column))).collect();
        let mut bad = (self.rows.iter().zip(&cells)).filter(|(_, cell)| cell.is_none());
        let fault = bad.next().map(|(row, _)| {
            let (place, others) = (self.place(row, column), others(bad.count()));
            match row.cell(column) {
                "" => format!("{place} is empty, and should be {wanted}{others}"),
                cell => format!(
                    "{place} holds {}, which is not {wanted}{others}",
                    shown(cell)
                ),
            }
        });
        Column {
            cells,
            faults: fault.into_iter().collect(),
        }
    }

    /// A column of numbers. Whether `1,234` is a decimal is told by the column's other cells, then
    /// by the file's, then by its separator, and draws a fault if that leaves doubt.
    pub fn numbers(&self, column: usize) -> Column<f64> {
        let in_column = proven(self.rows.iter().map(|it| it.cell(column)));
        let mut in_file = None;
        let mut doubt = None;
        let mut rows = self.rows.iter();
        let mut read = self.column(column, "a number", |cell| {
            let row = rows.next()?;
            let (mark, decimal, thousands) = match Reading::of(cell) {
                Reading::Invalid => return None,
                Reading::Plain(it) | Reading::Only(_, it) => return Some(it),
                Reading::Either(mark, decimal, thousands) => (mark, decimal, thousands),
            };
            let known = in_column.or_else(|| {
                *in_file.get_or_insert_with(|| proven(self.rows.iter().flat_map(Row::filled)))
            });
            let is_decimal = known.is_none_or(|it| it == mark);
            let value = if is_decimal { decimal } else { thousands };
            let is_usual = mark == self.usual_mark;
            let is_sure = match known {
                Some(_) => in_column.is_some() || is_decimal || !is_usual,
                None => is_usual,
            };
            if !is_sure && doubt.is_none() {
                doubt = Some(format!(
                    "{} holds {}, which may be {decimal} or {thousands}, and is read as {value}: \
                     save it with no thousands separator, or with four decimals",
                    self.place(row, column),
                    shown(cell)
                ));
            }
            Some(value)
        });
        read.faults.extend(doubt);
        read
    }

    /// A column of TRUE and FALSE, in the spellings of people and of localised spreadsheets.
    pub fn booleans(&self, column: usize) -> Column<bool> {
        self.column(column, "TRUE or FALSE", |cell| {
            match &*cell.to_lowercase() {
                "true" | "1" | "yes" | "y" | "t" | "on" | "wahr" | "vrai" | "verdadero"
                | "vero" | "verdadeiro" | "waar" | "sant" => Some(true),
                "false" | "0" | "no" | "n" | "f" | "off" | "falsch" | "faux" | "falso"
                | "onwaar" | "falskt" => Some(false),
                _ => None,
            }
        })
    }

    /// A cell's place, in words.
    pub fn place(&self, row: &Row, column: usize) -> String {
        format!("row {} of `{}`", row.number, self.header[column])
    }
}

fn shown(cell: &str) -> String {
    let start: String = cell.chars().take(40).collect();
    format!("`{}`", start.replace(char::is_control, " "))
}

/// Ends a message about the first of several rows.
fn others(count: usize) -> String {
    match count {
        0 => String::new(),
        1 => " (and 1 more row)".into(),
        _ => format!(" (and {count} more rows)"),
    }
}
