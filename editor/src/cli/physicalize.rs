//! `fieldroute physicalize` and `fieldroute reload`.

use std::io::{self, Write};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use fieldroute_nodes::Toolkit;
use fieldroute_nodes::cad::{self, Bond, Import, Model, Options, Tally};
use serde_json::{Value as Json, json};

use super::cad_arguments::{Physicalize, Reload};
use super::convert::{is_x3d, save_as};
use super::failure::{Failure, Outcome};
use super::progress::Progress;
use super::report::{short, write_columns};
use super::scene::Reporter;
use crate::cad::{reloading, wording};
use crate::files::{folder_of, require_writable};
use crate::remark::remark;

/// Does work that reports from several threads, under a progress bar.
fn with_progress<T>(work: impl FnOnce(cad::Progress<'_>) -> T) -> Outcome<T> {
    let progress = Mutex::new(Progress::start());
    let done = work(&|done, all| {
        progress
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .note(done, all)
            .is_ok()
    });
    progress
        .into_inner()
        .unwrap_or_else(PoisonError::into_inner)
        .finish()?;
    Ok(done)
}

fn warn(path: &Path, warnings: &[String]) {
    warnings
        .iter()
        .for_each(|it| remark(format_args!("{}: warning: {it}", path.display())));
}

fn options(arguments: &Physicalize) -> Options {
    Options {
        fixed: arguments.fixed.clone(),
        merges: (arguments
            .merges
            .iter()
            .map(|it| it.split(',').map(String::from).collect()))
        .collect(),
        left_out: arguments.leave_out.clone(),
        least_size: arguments.min_size.unwrap_or(0.0),
        colliders: arguments.colliders.clone(),
        substances: arguments.substances.clone(),
        masses: arguments.masses.clone(),
        tolerance: arguments.tolerance.unwrap_or(0.0) as f32,
        simplify_ratio: arguments.simplify,
        simplify_error: arguments.simplify_error.unwrap_or(0.0) as f32,
        finds_joints: arguments.joints,
        verdicts: arguments.verdicts.clone(),
        floor: (arguments.floor || arguments.no_floor).then_some(arguments.floor),
        source: Some(reloading::url_of(
            &arguments.input,
            folder_of(&arguments.input),
        )),
    }
}

pub(super) fn physicalize(
    arguments: &Physicalize,
    toolkit: &Toolkit,
    out: &mut dyn Write,
) -> Outcome {
    let Physicalize { input, output, .. } = arguments;
    is_x3d(output)?;
    if input.canonicalize().ok() == Some(require_writable(output)?) {
        return Err(Failure::Usage(format!(
            "the scene would replace its own model, {}; give it another name",
            input.display()
        )));
    }
    let (document, mut reporter) = Reporter::open_sound(input, toolkit)?;
    let toolkit = toolkit.beside(input);
    let import = Import {
        units: arguments.units.unwrap_or_default(),
        up: arguments.up.unwrap_or_default(),
        splits: arguments.split,
    };
    let model = Model::survey(document, &toolkit, import).map_err(Failure::Work)?;
    let doubt = wording::doubt_units(model.size())
        .filter(|_| !reporter.states_units && arguments.units.is_none());
    warn(
        input,
        doubt
            .map(|it| format!("{it}; give --units mm if it is in millimetres"))
            .as_slice(),
    );
    let outcome =
        with_progress(|progress| model.physicalize(&options(arguments), &toolkit, progress))?
            .map_err(Failure::Usage)?;
    warn(input, &outcome.warnings);
    reporter.print(save_as(outcome.document.clone(), input, output, &toolkit)?);
    if arguments.json {
        return Ok(writeln!(out, "{:#}", outcome_json(&outcome))?);
    }
    write_outcome(&outcome, out)?;
    Ok(writeln!(
        out,
        "Wrote {}: {}.",
        output.display(),
        wording::summary(&outcome)
    )?)
}

fn write_outcome(outcome: &cad::Outcome, out: &mut dyn Write) -> io::Result<()> {
    let cells = |it: Tally| [it.objects, it.points, it.triangles].map(|it| it.to_string());
    let mut lines = vec![
        ["part", "body", "collider", "mass"]
            .map(String::from)
            .to_vec(),
    ];
    for row in &outcome.parts {
        let state = if row.is_animated {
            " (animated)"
        } else if row.is_fixed {
            " (fixed)"
        } else {
            ""
        };
        let body = row
            .body
            .as_ref()
            .map(|it| format!("{it}{state}"))
            .unwrap_or_default();
        lines.push(vec![
            row.name.clone(),
            body,
            wording::collider(row),
            wording::mass(row),
        ]);
    }
    write_columns(out, &lines)?;

    let [before, after] = outcome.totals();
    let solid = outcome
        .parts
        .iter()
        .filter(|it| it.omission.is_none())
        .count();
    let saved = |[before, after]: [usize; 2]| {
        format!(
            "{:.0}%",
            100.0 * (1.0 - after as f64 / before.max(1) as f64)
        )
    };
    let savings = [
        [before.objects, solid],
        [before.points, after.points],
        [before.triangles, after.triangles],
    ]
    .map(saved);
    let line =
        |title: &str, cells: [String; 3]| std::iter::once(title.into()).chain(cells).collect();
    writeln!(out)?;
    write_columns(
        out,
        &[
            line("", ["objects", "points", "triangles"].map(String::from)),
            line("as drawn", cells(before)),
            line(
                "prepared",
                cells(Tally {
                    objects: solid,
                    ..after
                }),
            ),
            line("fewer by", savings),
        ],
    )?;

    let mut lines = vec![
        ["joint", "kind", "confidence", "anchor", "axis", "reason"]
            .map(String::from)
            .to_vec(),
    ];
    let (moving, others): (Vec<_>, Vec<_>) =
        outcome.joinings.iter().partition(|it| it.bond.moves());
    for it in moving.into_iter().chain(others) {
        let shown = |is_shown: bool, text: String| if is_shown { text } else { String::new() };
        lines.push(vec![
            it.node
                .as_deref()
                .map_or_else(|| it.parts.join(","), String::from),
            if it.bond == it.suggested {
                it.bond.name().into()
            } else {
                format!("{} (not {})", it.bond.name(), it.suggested.name())
            },
            format!("{:.2}", it.confidence),
            shown(it.bond.moves(), wording::place(&it.anchor)),
            shown(
                matches!(it.bond, Bond::Hinge | Bond::Slider),
                wording::place(&it.axis.into()),
            ),
            it.reason.clone(),
        ]);
    }
    if lines.len() > 1 {
        writeln!(out)?;
        write_columns(out, &lines)?;
    }
    writeln!(out)?;
    outcome
        .notes
        .iter()
        .try_for_each(|it| writeln!(out, "{it}"))
}

fn outcome_json(outcome: &cad::Outcome) -> Json {
    let tally = |it: Tally| json!({ "objects": it.objects, "points": it.points, "triangles": it.triangles });
    let parts = outcome.parts.iter().map(|it| {
        json!({
            "name": it.name,
            "body": it.body.as_deref(),
            "fixed": it.is_fixed,
            "leftOut": it.omission,
            "collider": it.collider,
            "mass": short(it.mass),
            "massFrom": it.basis,
            "before": tally(it.before),
            "after": tally(it.after),
        })
    });
    let joints = outcome.joinings.iter().map(|it| {
        json!({
            "name": it.node.as_deref(),
            "kind": it.bond.name(),
            "suggested": it.suggested.name(),
            "parts": it.parts,
            "anchor": it.anchor.iter().copied().map(short).collect::<Json>(),
            "axis": it.axis.iter().copied().map(short).collect::<Json>(),
            "confidence": short(it.confidence),
            "reason": it.reason,
        })
    });
    json!({ "parts": parts.collect::<Json>(), "joints": joints.collect::<Json>(), "notes": outcome.notes, "warnings": outcome.warnings })
}

pub(super) fn reload(arguments: &Reload, toolkit: &Toolkit, out: &mut dyn Write) -> Outcome {
    let Reload { scene, from, .. } = arguments;
    let output = arguments.output.as_ref().unwrap_or(scene);
    is_x3d(output)?;
    require_writable(output)?;
    let (document, mut reporter) = Reporter::open_sound(scene, toolkit)?;
    let toolkit = toolkit.beside(scene);
    let reloaded = with_progress(|progress| {
        reloading::reload(&document, from.as_deref(), &toolkit, progress)
    })?;
    let reloaded = reloaded
        .map_err(|why| Failure::Work(format!("{} is left as it was, as {why}", scene.display())))?;
    warn(scene, &reloaded.warnings);
    reporter.print(save_as(reloaded.document, scene, output, &toolkit)?);
    reloaded
        .mismatches
        .iter()
        .try_for_each(|it| writeln!(out, "{it}"))?;
    Ok(writeln!(
        out,
        "Wrote {}, with the new meshes of {}.",
        output.display(),
        wording::counted(reloaded.matched, "part", "parts")
    )?)
}
