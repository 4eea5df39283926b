//! The lines and numbers of models that are text.

use fieldroute_core::{Diagnostic, Location, Subject};

/// The lines that are not blank, trimmed, each with its number from 1. Any line end counts.
pub(super) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let all = text.lines().flat_map(|it| it.split('\r'));
    (1..).zip(all.map(str::trim)).filter(|it| !it.1.is_empty())
}

pub(super) fn start_of(line: usize) -> Location {
    Location { line, column: 1 }
}

pub(super) fn refusal_at(line: usize, message: impl Into<String>) -> Box<Diagnostic> {
    Box::new(Diagnostic::error(Subject::Scope, message).at(start_of(line)))
}

/// A line's first word, and the rest.
pub(super) fn split_keyword(line: &str) -> (&str, &str) {
    let (keyword, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (keyword, rest.trim_start())
}

/// Text from a file, as a message quotes it.
pub(super) fn quoted(text: &str) -> String {
    let start = text.chars().filter(|it| !it.is_control()).take(40);
    format!("`{}`", start.collect::<String>())
}

/// Fills the start of `numbers` from the words of `text`, and says how many there were. They may
/// be infinite or NaN.
pub(super) fn read_numbers(text: &str, numbers: &mut [f32]) -> Result<usize, String> {
    let (mut count, most) = (0, numbers.len());
    for word in text.split_whitespace() {
        let place = (numbers.get_mut(count))
            .ok_or_else(|| format!("there are more than {most} numbers here"))?;
        *place = word.parse().map_err(|_| {
            let hint = match word.contains(',') {
                true => ": write decimals with a point, and part numbers by spaces",
                false => "",
            };
            format!("{} is not a number{hint}", quoted(word))
        })?;
        count += 1;
    }
    Ok(count)
}
