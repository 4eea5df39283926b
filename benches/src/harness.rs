//! Chooses what to run, times it, and runs other programs.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

/// A benchmark fails only if it cannot be measured. A missed target is a line of its table.
pub type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// A benchmark, and its name on the command line.
pub type Case = (&'static str, fn() -> Outcome);

/// Work that needs a process of its own. It takes one word, and gives one line.
pub type Errand = (&'static str, fn(&str) -> Outcome<String>);

const ERRAND_FLAG: &str = "--errand";

/// Runs the cases that the command line names, or all of them.
pub fn main(cases: &[Case], errands: &[Errand]) -> Outcome {
    let words: Vec<String> = std::env::args().skip(1).collect();
    if let [flag, name, word] = &words[..]
        && flag == ERRAND_FLAG
    {
        let (_, errand) = (errands.iter().find(|it| it.0 == name)).ok_or("no such errand")?;
        println!("{}", errand(word)?);
        return Ok(());
    }
    let names: Vec<&String> = words.iter().filter(|it| !it.starts_with('-')).collect();
    let is_named = |case: &&Case| names.is_empty() || names.iter().any(|it| *it == case.0);
    for (index, (_, case)) in cases.iter().filter(is_named).enumerate() {
        if index == 0 {
            crate::table::heading();
        }
        case()?;
    }
    Ok(())
}

/// This program again, to run one errand.
pub fn errand(name: &str, word: &str) -> Outcome<Command> {
    let mut command = Command::new(std::env::current_exe()?);
    command.args([ERRAND_FLAG, name, word]);
    Ok(command)
}

/// One of the scripts in `peers`.
pub fn peer(script: &str) -> Command {
    let mut command = Command::new("node");
    command.arg(
        Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("peers")
            .join(script),
    );
    command
}

/// What a program prints.
pub fn output_of(command: &mut Command) -> Outcome<String> {
    let output = command.stderr(Stdio::inherit()).output();
    match output.ok().filter(|it| it.status.success()) {
        Some(output) => Ok(String::from_utf8(output.stdout)?.trim().into()),
        None => Err(format!("{command:?} failed; `benches/run` installs what it needs").into()),
    }
}

/// The numbers that a program prints.
pub fn numbers_from<const N: usize>(command: &mut Command) -> Outcome<[f64; N]> {
    let text = output_of(command)?;
    let numbers: Result<Vec<f64>, _> = text.split_whitespace().map(str::parse).collect();
    Ok((numbers?.try_into()).map_err(|_| format!("expected {N} numbers, and found `{text}`"))?)
}

/// How long `work` takes, s. Dropping its result does not count.
pub fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    let _result = std::hint::black_box(work());
    start.elapsed().as_secs_f64()
}

/// The median of each of several measures. They are taken in turns, so that all meet the same load.
pub fn medians<const N: usize>(rounds: usize, mut measure: impl FnMut() -> [f64; N]) -> [f64; N] {
    let mut all: Vec<[f64; N]> = (0..rounds).map(|_| measure()).collect();
    std::array::from_fn(|column| {
        all.sort_by(|a, b| a[column].total_cmp(&b[column]));
        all[rounds / 2][column]
    })
}
