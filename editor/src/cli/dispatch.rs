//! Hands the arguments to their command.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use fieldroute_core::{closest, json};
use fieldroute_devices::Spec;
use fieldroute_nodes::Toolkit;

use super::arguments::{Arguments, Command, Format};
use super::failure::{Failure, Outcome};
use super::{
    catalogue, compare, conformance, convert, devices, examples, exporting, feeling, inspect,
    mechanism, output, physicalize, run, support,
};

/// Does all that the `fieldroute` program does, editor included, with `toolkit`'s node types and
/// engines. It reads the process's arguments.
pub fn command_line(toolkit: Toolkit) -> ExitCode {
    if let Some(failure) = unknown_command() {
        return failure.report();
    }
    let Arguments {
        command,
        file,
        backend,
        devices,
        reading,
    } = Arguments::parse();
    let toolkit = with_cache(reading.applied_to(toolkit));
    let outcome = match command {
        Some(command) => {
            let mut out = output::for_command(&command);
            let outcome = dispatch(command, &toolkit, &mut out);
            outcome.and(out.flush().map_err(Failure::from))
        }
        None => edit(file, backend, &devices, toolkit),
    };
    // Threads that still hold a device are not waited for.
    fieldroute_haptics::close_all();
    outcome.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

/// Keeps convex pieces in `$FIELDROUTE_CACHE`, or else in the user's own cache. If that is set to nothing, none are kept.
fn with_cache(toolkit: Toolkit) -> Toolkit {
    let usual = || {
        Some(
            directories::ProjectDirs::from("", "", "fieldroute")?
                .cache_dir()
                .into(),
        )
    };
    let folder = std::env::var_os("FIELDROUTE_CACHE")
        .map(PathBuf::from)
        .or_else(usual);
    match folder.filter(|it| toolkit.cache().is_none() && !it.as_os_str().is_empty()) {
        Some(folder) => toolkit.with_cache(folder),
        None => toolkit,
    }
}

/// The grammar would take a misspelt command for a file to edit, and then blame the next word.
fn unknown_command() -> Option<Failure> {
    let word = std::env::args_os().nth(1)?.into_string().ok()?;
    let grammar = Arguments::command();
    let commands = || grammar.get_subcommands().map(clap::Command::get_name);
    let is_understood = word.starts_with('-')
        || word.contains(['.', '/', '\\'])
        || commands().chain(["help"]).any(|it| it == word)
        || Path::new(&word).exists();
    if is_understood {
        return None;
    }
    let hint = closest(&word, commands()).map_or("see `fieldroute --help`".into(), |it| {
        format!("did you mean `{it}`?")
    });
    Some(Failure::Usage(format!(
        "`{word}` is neither a command nor a file; {hint}"
    )))
}

fn dispatch(command: Command, toolkit: &Toolkit, out: &mut dyn Write) -> Outcome {
    match command {
        Command::Run(arguments) => run::run(&arguments, toolkit, out),
        #[cfg(feature = "editor")]
        Command::Play {
            play,
            fullscreen,
            devices,
        } => show(&play, &devices, fullscreen, toolkit),
        #[cfg(not(feature = "editor"))]
        Command::Play { .. } => Err(lacking("editor")),
        Command::Info { file, json } => inspect::info(&file, json, toolkit, out),
        Command::Check {
            files,
            strict,
            backend,
        } => inspect::check(&files, strict, backend.as_deref(), toolkit, out),
        Command::Convert {
            input,
            output,
            pack,
        } => convert::convert(&input, &output, pack, toolkit),
        Command::Render(_) if cfg!(not(feature = "render")) => Err(lacking("render")),
        Command::Render(arguments) => exporting::render(&arguments, toolkit),
        Command::Bake(arguments) => exporting::bake(&arguments, toolkit),
        Command::Compare(arguments) => compare::compare(&arguments, toolkit, out),
        Command::Physicalize(arguments) => physicalize::physicalize(&arguments, toolkit, out),
        Command::Reload(arguments) => physicalize::reload(&arguments, toolkit, out),
        Command::Interference {
            seconds,
            play,
            json,
            strict,
        } => mechanism::interference(&play, seconds, [json, strict], toolkit, out),
        Command::Sweep {
            play,
            course,
            format,
            json,
            strict,
        } => mechanism::sweep(
            &play,
            &course,
            (if json { Format::Json } else { format }, strict),
            toolkit,
            out,
        ),
        Command::Backends {
            backend: Some(name),
            ..
        } => {
            let engine = toolkit.engine(&name).map_err(Failure::Usage)?;
            conformance::write(std::slice::from_ref(engine), out)
        }
        Command::Backends {
            conformance: true, ..
        } => conformance::write(toolkit.engines(), out),
        Command::Backends { json, .. } => catalogue::backends(json, toolkit, out),
        Command::Devices { json, udev_rules } => devices::devices(json, udev_rules, out),
        Command::Nodes { x3d: true, .. } => Ok(support::write(out, toolkit.registry())?),
        Command::Nodes {
            name,
            json,
            markdown,
            ..
        } => catalogue::nodes(name.as_deref(), json, markdown, toolkit, out),
        Command::Completions { shell } => {
            // It panics if it cannot write, as into a closed pipe.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "fieldroute", &mut script);
            Ok(out.write_all(&script)?)
        }
        Command::Examples { folder: None } => examples::list(out),
        Command::Examples {
            folder: Some(folder),
        } => examples::unpack(&folder),
        Command::Schema => Ok(writeln!(out, "{}", json::schema(toolkit.registry()))?),
    }
}

fn edit(
    file: Option<PathBuf>,
    backend: Option<String>,
    devices: &[Spec],
    toolkit: Toolkit,
) -> Outcome {
    if let Some(name) = &backend {
        toolkit.engine(name).map_err(Failure::Usage)?;
    }
    if let Some(missing) = file.as_ref().filter(|it| !it.is_file()) {
        crate::files::open(missing, &toolkit)?;
    }
    let rig = (!devices.is_empty())
        .then(|| feeling::open_disarmed(devices))
        .transpose()?;
    #[cfg(feature = "editor")]
    return crate::ui::run(file, backend, rig, toolkit).map_err(Failure::Work);
    #[cfg(not(feature = "editor"))]
    {
        drop(rig);
        Err(lacking("editor"))
    }
}

#[cfg(feature = "editor")]
fn show(
    play: &super::arguments::Play,
    devices: &super::arguments::Devices,
    is_full_screen: bool,
    toolkit: &Toolkit,
) -> Outcome {
    use crate::ui::{Show, Timed};
    // Whatever is wrong with the scene or a `--set` is told before a window opens.
    let checked = super::playback::Playback::start(play, f64::MAX, toolkit)?;
    let settings = play.settings.iter().cloned().map(|it| Timed {
        field: it.field,
        value: it.value,
        seconds: it.seconds,
    });
    let show = Show {
        title: play
            .file
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into(),
        document: checked.simulation.document().clone(),
        settings: settings.collect(),
        toolkit: toolkit.beside(&play.file),
        rig: (checked.simulation.wants_device() || !devices.specs.is_empty())
            .then(|| feeling::open(devices))
            .transpose()?,
    };
    drop(checked);
    crate::ui::play(show, is_full_screen).map_err(Failure::Work)
}

fn lacking(feature: &str) -> Failure {
    Failure::Work(format!(
        "this build lacks the cargo feature `{feature}`; `run`, `info`, `check` and `convert` work without it"
    ))
}
