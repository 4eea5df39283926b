//! Prints each figure beside its baseline and its target.

use std::fmt;

/// Something measured.
#[derive(Clone, Copy)]
pub enum Figure {
    /// A time, s.
    Seconds(f64),
    /// An amount of memory.
    Bytes(f64),
}

/// What the ratio of a figure to its baseline should be.
#[derive(Clone, Copy)]
pub enum Target {
    /// The figure is at most this many times the baseline.
    AtMost(f64),
    /// The baseline is at least this many times the figure.
    Faster(f64),
}

impl Figure {
    fn number(self) -> f64 {
        let (Self::Seconds(number) | Self::Bytes(number)) = self;
        number
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match *self {
            Self::Seconds(it) if it < 1e-3 => format!("{} µs", rounded(it * 1e6)),
            Self::Seconds(it) if it < 1.0 => format!("{} ms", rounded(it * 1e3)),
            Self::Seconds(it) => format!("{} s", rounded(it)),
            Self::Bytes(it) => format!("{} MB", rounded(it / 1e6)),
        })
    }
}

/// To three figures.
fn rounded(number: f64) -> String {
    let decimals = (2.0 - number.log10().floor()).clamp(0.0, 6.0) as usize;
    format!("{number:.decimals$}")
}

fn line([work, ours, baseline, theirs, ratio, target]: [&str; 6]) {
    let text = format!("{work:<46} {ours:>10}  {baseline:<26} {theirs:>10} {ratio:>12}  {target}");
    println!("{}", text.trim_end());
}

pub(crate) fn heading() {
    line(["Work", "Fieldroute", "Beside", "", "Ratio", "Target"]);
}

/// Prints one comparison.
pub fn row(work: &str, ours: Figure, baseline: &str, theirs: Figure, target: Target) {
    let ratio = ours.number() / theirs.number();
    let (shown, verdict) = match target {
        Target::AtMost(most) => (rounded(ratio), verdict(&format!("≤ {most}"), ratio <= most)),
        Target::Faster(least) => (
            format!("{} faster", rounded(ratio.recip())),
            verdict(&format!("≥ {least}"), ratio.recip() >= least),
        ),
    };
    line([
        work,
        &ours.to_string(),
        baseline,
        &theirs.to_string(),
        &shown,
        &verdict,
    ]);
}

/// Prints a cost beside that of a tenth the size.
pub fn tenfold(work: &str, [small, large]: [Figure; 2]) {
    row(work, large, "a tenth as many", small, Target::AtMost(12.0));
}

/// Prints a count that has a bound and no baseline.
pub fn bounded(work: &str, count: u64, most: u64) {
    let verdict = verdict(&format!("≤ {most}"), count <= most);
    line([work, &count.to_string(), "", "", "", &verdict]);
}

fn verdict(target: &str, is_met: bool) -> String {
    format!("{target}: {}", if is_met { "met" } else { "MISSED" })
}
