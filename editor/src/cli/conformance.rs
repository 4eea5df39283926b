//! `fieldroute backends --conformance`: runs the suite on every engine, and prints its page.

use std::io::{self, Write};

use fieldroute_physics::{Engine, Trial, Verdict};

use super::failure::{Failure, Outcome};
use crate::remark::remark;

const INTRODUCTION: &str = "\
# Conformance

One suite of experiments with closed-form answers runs on every [engine](engines.md), at 100 Hz with the
default settings. Each runs on bodies of three sizes, 1 cm, 1 m and 10 m, as dense as water. The bounds are the
same for all. The tests require Rapier to pass every case, and any other engine to miss only its
[known limits](#known-limits). A [backend of your own](writing-a-backend.md) can run the suite too.

This command measures the errors and writes this page:

```sh
cargo run --release --all-features -- backends --conformance > docs/conformance.md
```
";

pub(super) fn write(engines: &[Engine], out: &mut dyn Write) -> Outcome {
    let results: Vec<Vec<Trial>> = engines.iter().map(Engine::conformance).collect();
    let by_engine: Vec<Vec<&[Trial]>> = (results.iter())
        .map(|trials| trials.chunk_by(|a, b| a.case == b.case).collect())
        .collect();
    let cases: Vec<&Trial> = by_engine
        .iter()
        .take(1)
        .flatten()
        .map(|it| &it[0])
        .collect();
    writeln!(out, "{INTRODUCTION}")?;
    write_errors(engines, &cases, &by_engine, out)?;
    write_limits(engines, &by_engine, out)?;
    write_methods(&cases, out)?;

    let mut outcome = Ok(());
    for (engine, trials) in engines.iter().zip(&results) {
        for trial in trials.iter().filter(|it| it.verdict == Verdict::Missed) {
            remark(format_args!("error: on {}: {trial}", engine.name));
            outcome = Err(Failure::Reported);
        }
    }
    outcome
}

fn write_errors(
    engines: &[Engine],
    cases: &[&Trial],
    by_engine: &[Vec<&[Trial]>],
    out: &mut dyn Write,
) -> io::Result<()> {
    let (processor, system) = (std::env::consts::ARCH, std::env::consts::OS);
    writeln!(
        out,
        "## Errors\n\nAt 1 cm / 1 m / 10 m, in the bound's unit, on {processor} {system}. \
        **Bold** is past the bound, and – is no result.\n"
    )?;
    let titles: Vec<_> = engines.iter().map(|it| it.title).collect();
    writeln!(out, "| Case | Bound | {} |", titles.join(" | "))?;
    writeln!(out, "|---|---|{}", "---|".repeat(engines.len()))?;
    for (row, case) in cases.iter().enumerate() {
        write!(out, "| {} | {}{} |", case.case, case.bound, case.unit)?;
        for trials in by_engine {
            let figures: Vec<_> = trials[row].iter().map(figure).collect();
            write!(out, " {} |", figures.join(" / "))?;
        }
        writeln!(out)?;
    }
    Ok(())
}

fn figure(trial: &Trial) -> String {
    let text = match trial.error {
        None => "–".into(),
        Some(error) if error >= 10.0 || trial.bound == 0.0 => format!("{error:.0}"),
        Some(error) => format!("{error:.2}"),
    };
    match trial.verdict {
        Verdict::Passed => text,
        _ => format!("**{text}**"),
    }
}

fn write_limits(
    engines: &[Engine],
    by_engine: &[Vec<&[Trial]>],
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut lines = Vec::new();
    for (engine, cases) in engines.iter().zip(by_engine) {
        for trials in cases {
            let limit = trials.iter().find_map(|it| match it.verdict {
                Verdict::KnownLimit(feature) => Some(feature),
                _ => None,
            });
            lines.extend(
                limit.map(|it| format!("| {} | {} | {it} |", engine.title, trials[0].case)),
            );
        }
    }
    writeln!(out, "\n## Known limits\n")?;
    if lines.is_empty() {
        return writeln!(out, "None.");
    }
    writeln!(
        out,
        "A scene that relies on one gets a warning that names the node and an engine that can.\n\n\
        | Engine | Case | What it lacks |\n|---|---|---|\n{}",
        lines.join("\n")
    )
}

fn write_methods(cases: &[&Trial], out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "\n## Cases\n\n| Case | Method |\n|---|---|")?;
    for alike in cases.chunk_by(|a, b| a.method == b.method) {
        let mut names: Vec<_> = alike
            .iter()
            .flat_map(|it| it.case.split(':').next())
            .collect();
        names.dedup();
        writeln!(out, "| {} | {} |", names.join("; "), alike[0].method)?;
    }
    Ok(())
}
