//! `fieldroute compare`.

use std::io::{self, Write};

use fieldroute_core::Diagnostic;
use fieldroute_nodes::Toolkit;
use fieldroute_nodes::comparing::{Comparison, Findings, Report, Worst};
use serde_json::{Value as Json, json};

use super::arguments::{Compare, Layout};
use super::failure::{Failure, Outcome};
use super::playback::Playback;
use super::plot;
use super::report::{short, write_columns};
use crate::comparison::{HEADINGS, figures, notes};
use crate::files::write_whole;

pub(super) fn compare(arguments: &Compare, toolkit: &Toolkit, out: &mut dyn Write) -> Outcome {
    let Compare { play, seconds, .. } = arguments;
    let extension = (arguments.output.as_ref()).map(|it| it.extension().unwrap_or_default());
    if extension.is_some_and(|it| !it.eq_ignore_ascii_case("svg")) {
        let message = "--output: a plot is drawn as SVG, so its name must end in .svg";
        return Err(Failure::Usage(message.into()));
    }
    let toolkit = toolkit.clone().overruling_collections();
    let playback = Playback::start(play, *seconds, &toolkit)?;
    if let Some(field) = playback.waiting().next() {
        return Err(Failure::Usage(format!(
            "--set {field}: `compare` cannot set a node that has yet to be spawned"
        )));
    }
    let (trial, mut reporter) = (playback.simulation, playback.reporter);
    let toolkit = toolkit.beside(&play.file);
    let mut comparison = Comparison::new(trial.document(), &toolkit, trial.inputs(), *seconds);
    let printed = trial.warnings().to_vec();
    drop(trial);
    while comparison.step() {}
    let report = comparison.report();
    reporter.print(problems(&report, &printed));

    if arguments.json || arguments.format == Layout::Json {
        writeln!(out, "{:#}", report_json(&report))?;
    } else {
        write_table(&report, out)?;
    }
    if let Some(path) = &arguments.output {
        let title = play.file.file_name().unwrap_or_default().to_string_lossy();
        write_whole(path, |file| plot::write(&report, &title, file))?;
    }
    reporter.require_no_errors()
}

/// Those that have not been printed, each once, and with its engine unless all have it.
fn problems(report: &Report, printed: &[Diagnostic]) -> Vec<Diagnostic> {
    let mut problems = Vec::new();
    for (place, engine) in report.engines.iter().enumerate() {
        for warning in &engine.warnings {
            let is_common = (report.engines.iter()).all(|it| it.warnings.contains(warning));
            if (is_common && place > 0) || (place == 0 && printed.contains(warning)) {
                continue;
            }
            let mut warning = warning.clone();
            if !is_common {
                warning.message = format!("on {}, {}", engine.engine, warning.message);
            }
            problems.push(warning);
        }
    }
    problems
}

fn write_table(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let mut lines = vec![HEADINGS.map(String::from).to_vec()];
    lines.extend(report.engines.iter().map(|it| figures(report, it).to_vec()));
    write_columns(out, &lines)?;
    for engine in &report.engines {
        let notes = notes(report, engine);
        if !notes.is_empty() {
            writeln!(out, "\n{}\n  {}", engine.engine, notes.join("\n  "))?;
        }
    }
    Ok(())
}

fn report_json(report: &Report) -> Json {
    json!({
        "seconds": report.seconds,
        "reference": report.engines.first().map(|it| it.engine),
        "engines": report.engines.iter().map(findings_json).collect::<Json>(),
    })
}

fn findings_json(engine: &Findings) -> Json {
    let worst =
        |it: &Worst| json!({ "value": short(it.value), "time": it.time, "nodes": it.nodes });
    let parting = engine.parting.as_ref().map(|it| {
        json!({
            "time": it.time,
            "body": it.body,
            "position": it.position.iter().copied().map(short).collect::<Json>(),
            "distance": it.offset.map(|(distance, _)| short(distance)),
            "angle": it.offset.map(|(_, angle)| short(angle)),
        })
    });
    json!({
        "name": engine.engine,
        "stepTime": engine.step_time.as_secs_f64(),
        "penetration": engine.penetration.as_ref().map(worst),
        "jointGap": engine.joint_gap.as_ref().map(worst),
        "jointTwist": engine.joint_twist.as_ref().map(worst),
        "energyDrift": engine.energy_drift,
        "peakKineticEnergy": engine.peak_kinetic_energy,
        "parting": parting,
        "stoppedAt": engine.stopped_at,
        "warnings": engine.warnings.iter().map(Diagnostic::to_string).collect::<Json>(),
    })
}
