//! Reads the values of options.

use fieldroute_core::PhysicsSettings;
use fieldroute_formats::x3d::Dialect;

pub(super) fn number(text: &str) -> Result<f64, String> {
    let number = text.trim().parse().ok().filter(|it: &f64| it.is_finite());
    number.ok_or_else(|| "expected a finite number, such as 2.5".into())
}

pub(super) fn seconds(text: &str) -> Result<f64, String> {
    Some(number(text)?)
        .filter(|it| *it >= 0.0)
        .ok_or_else(|| "a time cannot be negative".into())
}

pub(super) fn distance(text: &str) -> Result<f64, String> {
    seconds(text).map_err(|_| "expected metres, 0 or more, such as 0.0005".into())
}

pub(super) fn interval(text: &str) -> Result<f64, String> {
    Some(number(text)?)
        .filter(|it| *it > 0.0)
        .ok_or_else(|| "it must be more than 0".into())
}

pub(super) fn frequency(text: &str) -> Result<f64, String> {
    let frequency = number(text)?;
    PhysicsSettings::check_frequency(frequency).map(|()| frequency)
}

pub(super) fn size(text: &str) -> Result<[u16; 2], String> {
    let side = |text: &str| {
        text.trim()
            .parse()
            .ok()
            .filter(|it| (1..=8192).contains(it))
    };
    let sides = text
        .split_once(['x', 'X', '×'])
        .and_then(|(w, h)| Some([side(w)?, side(h)?]));
    sides.ok_or_else(|| "expected a width and a height from 1 to 8192, such as 1280x720".into())
}

pub(super) fn dialect(text: &str) -> Result<Dialect, String> {
    Dialect::named(text).ok_or_else(|| "expected iso or h3d".into())
}

pub(super) fn bytes(text: &str) -> Result<u64, String> {
    let digits = text.trim_end_matches(|it: char| it.is_ascii_alphabetic());
    let shift = match &*text[digits.len()..].to_ascii_uppercase() {
        "" | "B" => Some(0),
        "K" | "KB" | "KIB" => Some(10),
        "M" | "MB" | "MIB" => Some(20),
        "G" | "GB" | "GIB" => Some(30),
        _ => None,
    };
    let count = digits.trim().parse::<u64>().ok().zip(shift);
    (count.and_then(|(count, shift)| count.checked_mul(1 << shift)))
        .ok_or_else(|| "expected a whole number of bytes, such as 500000, 512M or 4G".into())
}
