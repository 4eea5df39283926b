//! A row of text cells.

/// One row of a sheet.
#[derive(Debug)]
pub struct Row {
    /// As a spreadsheet numbers it: the file's first is 1.
    pub number: usize,
    pub(super) cells: csv::StringRecord,
}

impl Row {
    /// A cell's text without the spaces around it. One that the row lacks is empty.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).unwrap_or_default().trim()
    }

    pub(super) fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(str::trim).filter(|it| !it.is_empty())
    }

    /// How many cells it has, up to the last that is filled.
    pub(super) fn reach(&self) -> usize {
        let last = (0..self.cells.len()).rfind(|&it| !self.cell(it).is_empty());
        last.map_or(0, |it| it + 1)
    }
}
