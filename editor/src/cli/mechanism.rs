//! `fieldroute interference` and `fieldroute sweep`.

use std::io::{self, Write};

use fieldroute_nodes::mechanism::{self, Course, Incident, Inspector, Obstruction, Sweep, Trouble};
use fieldroute_nodes::timeline::Span;
use fieldroute_nodes::{Simulation, Toolkit};
use nalgebra::Point3;
use serde_json::{Value as Json, json};

use super::arguments::{Format, Play};
use super::cad_arguments::Sweeping;
use super::failure::{Failure, Outcome};
use super::playback::Playback;
use super::progress::Progress;
use super::report::{short, write_columns};
use crate::cad::wording;

fn point_json(point: &Point3<f32>) -> Json {
    point.iter().copied().map(short).collect()
}

fn failing_if(is_failure: bool) -> Outcome {
    if is_failure {
        Err(Failure::Reported)
    } else {
        Ok(())
    }
}

pub(super) fn interference(
    play: &Play,
    seconds: Option<f64>,
    [is_json, is_strict]: [bool; 2],
    toolkit: &Toolkit,
    out: &mut dyn Write,
) -> Outcome {
    let mut progress = Progress::start();
    let mut playback = Playback::start(play, seconds.unwrap_or(f64::MAX), toolkit)?;
    let lasting = seconds.or_else(|| Some(Span::of(playback.simulation.document())?.1.seconds));
    let seconds = lasting
        .ok_or_else(|| Failure::Usage("give --seconds, as the scene has no Timeline".into()))?;
    let (mut inspector, last) = (Inspector::default(), playback.simulation.tick_at(seconds));
    inspector.observe(&mut playback.simulation);
    while playback.simulation.tick() < last {
        playback.step()?;
        inspector.observe(&mut playback.simulation);
        progress.note(playback.simulation.tick() as usize, last as usize)?;
    }
    progress.finish()?;
    let incidents = inspector.incidents();
    if is_json {
        writeln!(
            out,
            "{:#}",
            json!({ "seconds": seconds, "incidents": incidents.iter().map(incident_json).collect::<Json>() })
        )?;
    } else if incidents.is_empty() {
        writeln!(out, "In {seconds} s no parts collide, and no motor stalls.")?;
    } else {
        let line = |it: &Incident| {
            vec![
                (it.from as f32).to_string(),
                (it.to as f32).to_string(),
                wording::incident(it),
                wording::place(&it.point),
            ]
        };
        let heading = ["from, s", "to, s", "what", "where"]
            .map(String::from)
            .to_vec();
        write_columns(
            out,
            &std::iter::once(heading)
                .chain(incidents.iter().map(line))
                .collect::<Vec<_>>(),
        )?;
    }
    failing_if(is_strict && !incidents.is_empty())
}

fn incident_json(it: &Incident) -> Json {
    let (kind, measure, size) = match it.trouble {
        Trouble::Collision { depth } => ("collision", "depth", depth),
        Trouble::Stall { effort, .. } => ("stall", "effort", effort),
    };
    json!({ "kind": kind, "names": it.names, "from": it.from, "to": it.to, "worst": it.worst, measure: short(size), "point": point_json(&it.point) })
}

fn course(arguments: &Sweeping, simulation: &Simulation) -> Outcome<Course> {
    let joints = mechanism::drivable_joints(simulation);
    let motors: Vec<_> = joints
        .iter()
        .filter(|it| it.2 || joints.len() == 1)
        .collect();
    let name = match (&arguments.joint, &motors[..]) {
        (Some(name), _) => name,
        (None, [only]) => &only.0,
        _ if joints.is_empty() => {
            return Err(Failure::Work(
                "the scene has no hinge or slider to drive".into(),
            ));
        }
        _ => {
            let names: Vec<&str> = joints.iter().map(|it| &*it.0).collect();
            return Err(Failure::Usage(format!(
                "give --joint, with one of {}",
                names.join(", ")
            )));
        }
    };
    let turns = joints.iter().any(|it| it.0 == *name && it.1);
    let inner = |it: f64| if turns { it.to_radians() } else { it };
    Ok(Course {
        joint: name.clone(),
        range: [arguments.from, arguments.to].map(|it| it.map(inner)),
        steps: arguments.steps as usize,
        speed: arguments.speed.map_or(0.0, inner),
        play: arguments.slack.to_radians(),
    })
}

pub(super) fn sweep(
    play: &Play,
    arguments: &Sweeping,
    (format, is_strict): (Format, bool),
    toolkit: &Toolkit,
    out: &mut dyn Write,
) -> Outcome {
    let mut progress = Progress::start();
    let mut playback = Playback::start(play, 0.0, toolkit)?;
    let course = course(arguments, &playback.simulation)?;
    let sweep = mechanism::sweep(&mut playback.simulation, &course, &mut |done, all| {
        progress.note(done, all).is_ok()
    });
    progress.finish()?;
    let sweep = sweep.map_err(Failure::Usage)?;
    match format {
        Format::Table => write_sweep(&sweep, out)?,
        Format::Json => writeln!(out, "{:#}", sweep_json(&sweep))?,
        Format::Csv => {
            writeln!(out, "position,effort rising,effort falling,clearance")?;
            for it in &sweep.stations {
                let clearance = it
                    .clearance
                    .map(|it| (it as f32).to_string())
                    .unwrap_or_default();
                writeln!(
                    out,
                    "{},{},{},{clearance}",
                    outer(&sweep, it.position),
                    it.efforts[0] as f32,
                    it.efforts[1] as f32
                )?;
            }
        }
    }
    failing_if(is_strict && sweep.binds())
}

/// In degrees or metres, as the options are.
fn outer(sweep: &Sweep, position: f64) -> f32 {
    (if sweep.turns {
        position.to_degrees()
    } else {
        position
    }) as f32
}

fn write_sweep(sweep: &Sweep, out: &mut dyn Write) -> io::Result<()> {
    const ROWS: usize = 24;
    writeln!(out, "{}", wording::verdict(sweep))?;
    sweep
        .obstacles
        .iter()
        .try_for_each(|it| writeln!(out, "  {}", wording::obstacle(sweep, it)))?;
    wording::figures(sweep)
        .iter()
        .try_for_each(|it| writeln!(out, "{it}"))?;
    let (unit, peak) = (
        wording::effort_unit(sweep.turns),
        sweep.peak().map_or(0.0, |it| it[0]),
    );
    let mut lines = vec![vec![
        "position".into(),
        format!("rising, {unit}"),
        format!("falling, {unit}"),
        "clearance".into(),
    ]];
    for it in sweep
        .stations
        .iter()
        .step_by(sweep.stations.len().saturating_sub(1).div_ceil(ROWS).max(1))
    {
        let [rising, falling] = it
            .efforts
            .map(|it| wording::rounded(if it.abs() < 1e-4 * peak { 0.0 } else { it }));
        lines.push(vec![
            wording::position(sweep, it.position),
            rising,
            falling,
            it.clearance.map(wording::length).unwrap_or_default(),
        ]);
    }
    writeln!(out)?;
    write_columns(out, &lines)
}

fn sweep_json(sweep: &Sweep) -> Json {
    let (position, number) = (
        |it: f64| short(outer(sweep, it)),
        |it: f64| short(it as f32),
    );
    let obstacles = sweep.obstacles.iter().map(|it| {
        let (kind, depth) = match it.what {
            Obstruction::Collision { depth } => ("collision", Some(depth)),
            Obstruction::Overlap { depth } => ("overlap", Some(depth)),
            Obstruction::Misalignment => ("misalignment", None),
            Obstruction::Stop => ("stop", None),
            Obstruction::DeadPoint => ("dead point", None),
        };
        json!({ "kind": kind, "names": it.names, "from": position(it.span[0]), "to": position(it.span[1]), "depth": depth.map(number), "point": point_json(&it.point) })
    });
    let stations = sweep.stations.iter().map(|it| {
        json!({ "position": position(it.position), "rising": number(it.efforts[0]), "falling": number(it.efforts[1]), "clearance": it.clearance.map(number) })
    });
    json!({
        "joint": sweep.joint,
        "binds": sweep.binds(),
        "obstacles": obstacles.collect::<Json>(),
        "leastClearance": sweep.clearance.as_ref().map(|it| {
            json!({ "gap": number(it.gap), "parts": it.parts, "position": position(it.position), "point": point_json(&it.point) })
        }),
        "peak": sweep.peak().map(|it| json!({ "effort": number(it[0]), "position": position(it[1]) })),
        "rms": sweep.rms().map(number),
        "keptStill": sweep.loose,
        "stations": stations.collect::<Json>(),
    })
}
