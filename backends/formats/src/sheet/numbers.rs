//! Numbers as spreadsheets show them: with a decimal point or comma, and perhaps grouped digits.

/// A decimal mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    Point,
    Comma,
}

/// What one cell can mean.
pub(super) enum Reading {
    Invalid,
    /// The same with either mark.
    Plain(f64),
    Only(Mark, f64),
    /// Such as `1,234`, which has this mark in it: as a decimal, and as thousands.
    Either(Mark, f64, f64),
}

impl Reading {
    pub fn of(cell: &str) -> Self {
        // Most cells need no more than this. Three digits after a point may be thousands.
        let simple = cell.parse().ok().filter(|it: &f64| it.is_finite());
        match (simple, cell.find('.')) {
            (Some(it), None) => return Self::Plain(it),
            (Some(it), Some(point)) if cell.len() - point != 4 => {
                return Self::Only(Mark::Point, it);
            }
            _ => {}
        }
        if !cell.contains(['.', ',']) {
            return number(cell, Mark::Point).map_or(Self::Invalid, Self::Plain);
        }
        match (number(cell, Mark::Point), number(cell, Mark::Comma)) {
            (None, None) => Self::Invalid,
            (Some(it), None) => Self::Only(Mark::Point, it),
            (None, Some(it)) => Self::Only(Mark::Comma, it),
            (Some(point), Some(comma)) if cell.contains('.') => {
                Self::Either(Mark::Point, point, comma)
            }
            (Some(point), Some(comma)) => Self::Either(Mark::Comma, comma, point),
        }
    }
}

pub(super) fn is_number(cell: &str) -> bool {
    !matches!(Reading::of(cell), Reading::Invalid)
}

fn number(cell: &str, mark: Mark) -> Option<f64> {
    let (decimal, grouping) = match mark {
        Mark::Point => ('.', ','),
        Mark::Comma => (',', '.'),
    };
    let (cell, is_percent) = (cell.strip_suffix('%')).map_or((cell, false), |it| (it.trim(), true));
    // Accounts write (5) or 5- for -5.
    let negated = (cell.strip_prefix(['-', '−']))
        .or_else(|| cell.strip_prefix('(')?.strip_suffix(')'))
        .or_else(|| cell.strip_suffix('-'));
    let (sign, cell) = match negated {
        Some(rest) => ("-", rest),
        None => ("", cell.strip_prefix('+').unwrap_or(cell)),
    };
    let (whole, rest) = cell.split_at(cell.find([decimal, 'e', 'E']).unwrap_or(cell.len()));
    let is_digits = |it: &str| it.bytes().all(|it| it.is_ascii_digit());
    let groups: Vec<&str> = whole
        .split([grouping, ' ', '\u{a0}', '\u{202f}', '\'', '’'])
        .collect();
    let is_well_grouped = match groups[..] {
        [only] => is_digits(only),
        [first, ref others @ ..] => {
            (1..=3).contains(&first.len())
                && is_digits(first)
                && !first.starts_with('0')
                && !rest.contains(['e', 'E'])
                && others.iter().all(|it| it.len() == 3 && is_digits(it))
        }
        [] => false,
    };
    if !is_well_grouped || rest.contains(grouping) {
        return None;
    }
    let plain = [sign, &groups.concat(), &rest.replace(decimal, ".")].concat();
    let value = plain.parse().ok().filter(|it: &f64| it.is_finite())?;
    Some(if is_percent { value / 100.0 } else { value })
}

/// The one decimal mark that some of these cells prove, and none contradicts.
pub(super) fn proven<'a>(cells: impl Iterator<Item = &'a str>) -> Option<Mark> {
    let mut marks = cells.filter_map(|it| match Reading::of(it) {
        Reading::Only(mark, _) => Some(mark),
        _ => None,
    });
    let first = marks.next()?;
    marks.all(|it| it == first).then_some(first)
}
