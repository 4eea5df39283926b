//! `fieldroute run`.

use std::collections::HashSet;
use std::io::Write;
use std::path::Path;
use std::time::{Duration, Instant};

use fieldroute_core::{Endpoint, List, Text, Value};
use fieldroute_nodes::library::RigidBody;
use fieldroute_nodes::roles::GEOMETRY;
use fieldroute_nodes::{Simulation, Toolkit};

use super::arguments::Run;
use super::convert::{is_x3d, save_as};
use super::failure::{Failure, Outcome};
use super::playback::Playback;
use super::report::{Report, Row};
use crate::files::describe;
use crate::remark::remark;

pub(super) fn run(arguments: &Run, toolkit: &Toolkit, out: &mut dyn Write) -> Outcome {
    arguments.keep_take.as_deref().map(is_x3d).transpose()?;
    let loading = Instant::now();
    let seconds = arguments
        .moments
        .iter()
        .copied()
        .chain(arguments.seconds)
        .fold(0.0, f64::max);
    let playback = Playback::start(&arguments.play, seconds, toolkit)?;
    let loading = loading.elapsed();
    // A field given twice would repeat a key in JSON.
    let mut seen = HashSet::new();
    let mut watches = arguments.watches.clone();
    watches.retain(|field| seen.insert(field.clone()));
    watches.iter().try_for_each(|it| playback.require(it))?;
    let mut playback = playback.with_devices(&arguments.devices)?;
    if arguments.profile {
        playback.simulation.start_profiling();
    }

    if !arguments.moments.is_empty() {
        playback.simulation.start_caching();
    } else if arguments.keep_take.is_some() {
        playback.simulation.start_caching_within(0);
    }

    let mut report = Report::new(arguments.format, out);
    let mut printed_any = false;
    let mut ever_found = vec![false; watches.len()];
    let mut print = |row: Row| {
        printed_any |= !row.cells.is_empty();
        ever_found
            .iter_mut()
            .zip(&row.cells)
            .for_each(|(found, cell)| *found |= cell.1.is_some());
        report.add(row)
    };
    for &moment in &arguments.moments {
        print(Row {
            time: moment,
            ..sample(playback.scrub_to(moment)?, &watches)
        })?;
    }
    let last = playback.simulation.tick_at(seconds);
    let mut next_row = arguments.every.map_or(last, |_| 0);
    while arguments.seconds.is_some() {
        let simulation = &mut playback.simulation;
        if simulation.tick() >= next_row.min(last) {
            print(sample(simulation, &watches))?;
            if let Some(every) = arguments.every {
                let rows_passed = (simulation.time() / every + 1e-6).floor();
                next_row = simulation.tick_at((rows_passed + 1.0) * every);
            }
        }
        if simulation.tick() >= last {
            break;
        }
        playback.step()?;
        if arguments.profile {
            playback.simulation.draw_list();
        }
    }
    let felt = playback.finish();
    report.finish()?;
    playback.reporter.follow(&playback.simulation);
    let is_haptic_field = |it: &Endpoint| {
        let graph = playback.simulation.graph();
        let node_type = graph.find(&it.node).ok().and_then(|it| graph.node_type(it));
        node_type.is_some_and(|it| it.category == "Haptics" || it.roles.contains(&GEOMETRY))
    };
    let asks_of_haptics = watches.is_empty() || watches.iter().any(is_haptic_field);
    if playback.simulation.wants_device() && arguments.devices.specs.is_empty() && asks_of_haptics {
        remark("note: with no --device, nothing in this scene is touched");
    }
    if !printed_any {
        remark("note: this scene has no bodies; name the fields to print with --watch NODE.FIELD");
    }
    for (field, _) in watches.iter().zip(ever_found).filter(|(_, found)| !found) {
        remark(format_args!(
            "warning: --watch: there was no {field} at any time printed"
        ));
    }
    print_profile(&mut playback.simulation, loading);
    felt?;
    if let Some(path) = &arguments.keep_take {
        keep_take(&playback.simulation, &arguments.play.file, path, toolkit)?;
    }
    if arguments.strict && !playback.reporter.lines.is_empty() {
        return Err(Failure::Reported);
    }
    Ok(())
}

fn keep_take(simulation: &Simulation, from: &Path, to: &Path, toolkit: &Toolkit) -> Outcome {
    if !simulation.has_live_input() {
        remark("warning: --keep-take: the run had no input, so there is no take");
    }
    let mut document = simulation.document().clone();
    document
        .apply(&simulation.take())
        .map_err(|why| Failure::Work(why.to_string()))?;
    for warning in save_as(document, from, to, toolkit)? {
        remark(describe(to, &warning));
    }
    Ok(())
}

fn sample(simulation: &mut Simulation, watches: &[Endpoint]) -> Row {
    let mut fields = watches.to_vec();
    if watches.is_empty() {
        let pose = [RigidBody::position.name(), RigidBody::orientation.name()];
        let of_body = |body: &String| pose.map(|field| Endpoint::new(body.as_str(), field));
        fields.extend(simulation.bodies().iter().flat_map(of_body));
    }
    let cell = |field: Endpoint| {
        let value = simulation
            .value(&field)
            .ok()
            .map(|value| with_node_names(simulation, value));
        (field.to_string(), value)
    };
    Row {
        cells: fields.into_iter().map(cell).collect(),
        time: simulation.time(),
    }
}

fn with_node_names(simulation: &Simulation, value: Value) -> Value {
    let mut paths = value
        .nodes()
        .iter()
        .map(|&node| Text::from(simulation.graph().path(node)));
    match value {
        Value::SFNode(_) => paths.next().map_or(Value::SFNode(None), Value::from),
        Value::MFNode(_) => paths.collect::<List<Text>>().into(),
        _ => value,
    }
}

fn print_profile(simulation: &mut Simulation, loading: Duration) {
    let Some(profile) = simulation.profile() else {
        return;
    };
    let parts = [
        ("engine", profile.engine),
        ("graph", profile.graph),
        ("sync", profile.sync),
        ("haptics", profile.haptics),
        ("draw list", profile.draw_list),
    ];
    let total: Duration = parts.iter().map(|(_, time)| *time).sum();
    let milliseconds = |time: Duration| time.as_secs_f64() * 1e3;
    let (ticks, engine) = (
        simulation.tick(),
        simulation.engine().unwrap_or("no engine"),
    );
    remark(format_args!(
        "profile: {ticks} ticks on {engine}, after {:.1} ms of loading",
        milliseconds(loading)
    ));
    for (name, time) in parts.into_iter().chain([("total", total)]) {
        let share = 100.0 * time.div_duration_f64(total.max(Duration::from_nanos(1)));
        let each = milliseconds(time) / ticks.max(1) as f64;
        remark(format_args!(
            "  {name:<10}{each:>10.4} ms a tick{share:>7.1}%"
        ));
    }
    if let Some([median, high]) = simulation
        .force_loop_costs()
        .map(|it| it.map(|it| milliseconds(it) * 1e3))
    {
        remark(format_args!(
            "  a tick of the force loop: median {median:.2} µs, 99th percentile {high:.2} µs"
        ));
    }
}
