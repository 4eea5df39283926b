//! Works out a CSV's separator and where its header is, and splits it into rows.

use super::numbers::is_number;
use super::row::Row;

/// In the order that breaks ties: a comma is the likeliest to be a part of a cell.
const SEPARATORS: [u8; 4] = [b'\t', b';', b'|', b','];
/// How many rows are looked at, and how many of them may be titles.
const SAMPLE: usize = 60;
const MOST_TITLES: usize = 10;

pub(super) struct Layout<'a> {
    /// Without any `sep=` line, which a spreadsheet does not count as a row.
    pub text: &'a str,
    pub separator: u8,
    /// How many rows that are not blank stand above the header.
    pub titles: usize,
}

impl<'a> Layout<'a> {
    pub fn of(text: &'a str) -> Self {
        let (stated, text) =
            stated_separator(text).map_or((None, text), |(it, rest)| (Some(it), rest));
        let candidates = stated
            .as_ref()
            .map_or(&SEPARATORS[..], std::slice::from_ref);
        let fits = (candidates.iter().rev()).filter_map(|&it| Some((it, fit(text, it)?)));
        let (separator, titles) = match fits.max_by_key(|(_, (_, agreeing))| *agreeing) {
            Some((separator, (titles, _))) => (separator, titles),
            // One named column. Unless the header shows a separator, commas are decimal marks.
            None => {
                let splits_header = |it: &u8| {
                    let header = rows(text, *it).find(|row| !is_comment(row));
                    header.is_some_and(|row| row.cells.len() > 1)
                };
                let shown = || SEPARATORS.into_iter().find(splits_header);
                let separator = stated.or_else(shown).unwrap_or(b';');
                (
                    separator,
                    rows(text, separator).take_while(is_comment).count(),
                )
            }
        };
        Self {
            text,
            separator,
            titles,
        }
    }
}

/// Excel's first line, such as `sep=;`, and the text after it.
fn stated_separator(text: &str) -> Option<(u8, &str)> {
    let (line, rest) = text.split_once(['\r', '\n'])?;
    let (word, after) = line.trim_start_matches('"').split_at_checked(4)?;
    let separator = after.bytes().next().filter(u8::is_ascii)?;
    let is_crlf = text[line.len()..].starts_with("\r\n");
    (word.eq_ignore_ascii_case("sep=")).then(|| (separator, &rest[usize::from(is_crlf)..]))
}

fn is_comment(row: &Row) -> bool {
    row.cell(0).starts_with("# ")
}

/// The header's place among the rows, and how many rows from there on are as wide as it is.
fn fit(text: &str, separator: u8) -> Option<(usize, usize)> {
    let mut all = rows(text, separator).peekable();
    let comments = std::iter::from_fn(|| all.next_if(is_comment)).count();
    let sample: Vec<Row> = all.take(SAMPLE).collect();
    let starts_with_number = |row: &Row| row.filled().next().is_some_and(is_number);
    let preamble = (sample.iter().enumerate().take(MOST_TITLES + 1))
        .take_while(|(place, row)| *place == 0 || !starts_with_number(row));
    let mut named = preamble.filter(|(_, row)| row.filled().count() > 1);
    let agreeing = |(place, header): (usize, &Row)| {
        let is_as_wide = |row: &&Row| (row.reach()..=row.cells.len()).contains(&header.reach());
        (place, sample[place..].iter().filter(is_as_wide).count())
    };
    let first = named.next()?;
    // A title with a separator in it gives way to a wider row of names that more rows agree with.
    let wider = named.find(|(_, row)| row.reach() > first.1.reach());
    let wider = wider.filter(|(_, row)| !row.filled().any(is_number));
    let (place, count) = agreeing(first);
    let better = wider.map(agreeing).filter(|(_, it)| *it > count);
    let (place, count) = better.unwrap_or((place, count));
    // One comma in a column of prose makes no table.
    let is_stray = place > 0 && count * 2 <= sample.len() - place;
    (!is_stray).then_some((comments + place, count))
}

/// The rows that are not blank.
pub(super) fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(text.as_bytes());
    let mut number = 0;
    // Text in memory, split at ASCII and with any width allowed, gives the reader no error.
    let all = reader
        .into_records()
        .map_while(Result::ok)
        .map(move |cells| {
            let start = cells.position().map_or(0, |it| it.byte() as usize);
            number += 1 + empty_lines_at(text.as_bytes(), start);
            Row { number, cells }
        });
    all.filter(|row| row.filled().next().is_some())
}

/// The reader passes over empty lines, but a spreadsheet numbers them.
fn empty_lines_at(bytes: &[u8], start: usize) -> usize {
    (start..bytes.len())
        .take_while(|&at| matches!(bytes[at], b'\r' | b'\n'))
        .filter(|&at| !(bytes[at] == b'\n' && bytes[..at].ends_with(b"\r")))
        .count()
}
