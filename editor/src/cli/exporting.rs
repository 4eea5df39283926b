//! `fieldroute bake` and `fieldroute render`.

use std::path::Path;

use fieldroute_nodes::timeline::Span;
use fieldroute_nodes::{Simulation, Toolkit};

use super::arguments::{Bake, Devices, Filming, Play, Render};
use super::failure::{Failure, Outcome};
use super::playback::Playback;
use super::progress::Progress;
use crate::export::{Format, Order, Run, Shot, export};
use crate::remark::remark;

pub(super) fn bake(arguments: &Bake, toolkit: &Toolkit) -> Outcome {
    let Bake {
        play,
        output,
        filming,
        devices,
        ..
    } = arguments;
    let format = Format::of(output, false).map_err(Failure::Usage)?;
    if format == Format::Csv && (arguments.tolerance.is_some() || filming.camera.is_some()) {
        remark(
            "warning: a CSV has every frame and no camera, so --tolerance and --camera have no effect",
        );
    }
    if format != Format::Page && arguments.x_ite.is_some() {
        remark("warning: --x-ite has no effect but on a page");
    }
    let playback = start(play, filming, output, toolkit)?;
    let shot = shot(
        filming,
        &playback.simulation,
        playback.simulation.frequency(),
    )?;
    let order = Order {
        format,
        shot: shot.ok_or_else(no_length)?,
        tolerance: arguments.tolerance,
        size: [16, 9],
        x_ite: arguments
            .x_ite
            .clone()
            .unwrap_or(crate::export::X_ITE.into()),
    };
    work(playback, devices, &order, output)
}

pub(super) fn render(arguments: &Render, toolkit: &Toolkit) -> Outcome {
    let Render {
        play,
        output,
        at,
        filming,
        size,
        devices,
    } = arguments;
    let format = Format::of(output, true).map_err(Failure::Usage)?;
    let mut filming = filming.clone();
    let is_one_picture = format == Format::Png
        && !output
            .file_name()
            .unwrap_or_default()
            .as_encoded_bytes()
            .contains(&b'#');
    if is_one_picture && filming.end().is_some() {
        remark(
            "warning: a PNG holds one picture, so it shows the end; a .gif would move, and ####.png writes every frame",
        );
    }
    if is_one_picture || at.is_some() {
        let moment = at.or(filming.end()).unwrap_or(filming.from);
        (filming.from, filming.seconds, filming.to) = (moment, None, Some(moment));
    }
    let playback = start(play, &filming, output, toolkit)?;
    let span = Span::of(playback.simulation.document()).map_or(Span::USUAL, |it| it.1);
    let shot = shot(&filming, &playback.simulation, span.frame_rate())?;
    // A GIF of no length is the first moment.
    let still = (format == Format::Gif).then(|| Shot {
        from: filming.from,
        to: filming.from,
        fps: span.frame_rate(),
        camera: filming.camera.clone(),
    });
    let order = Order {
        format,
        shot: shot.or(still).ok_or_else(no_length)?,
        tolerance: None,
        size: *size,
        x_ite: String::new(),
    };
    work(playback, devices, &order, output)
}

fn start(play: &Play, filming: &Filming, output: &Path, toolkit: &Toolkit) -> Outcome<Playback> {
    if output
        .canonicalize()
        .is_ok_and(|it| play.file.canonicalize().is_ok_and(|scene| scene == it))
    {
        return Err(Failure::Usage(format!(
            "{} is the scene itself, and would be lost: name another file",
            output.display()
        )));
    }
    Playback::start(play, filming.end().unwrap_or(f64::MAX), toolkit)
}

fn no_length() -> Failure {
    Failure::Usage("the scene has no Timeline to say how long it is: give --seconds or --to".into())
}

/// `None` if nothing says where it ends.
fn shot(filming: &Filming, simulation: &Simulation, usual_fps: f64) -> Outcome<Option<Shot>> {
    let end = filming
        .end()
        .or(Span::of(simulation.document()).map(|it| it.1.seconds));
    match end {
        Some(to) if to < filming.from => Err(Failure::Usage(format!(
            "--from {} is after the end, at {to} s",
            filming.from
        ))),
        _ => Ok(end.map(|to| Shot {
            from: filming.from,
            to,
            fps: filming.fps.unwrap_or(usual_fps),
            camera: filming.camera.clone(),
        })),
    }
}

struct Work {
    playback: Playback,
    progress: Progress,
}

impl Run for Work {
    type Error = Failure;

    fn simulation(&mut self) -> &mut Simulation {
        &mut self.playback.simulation
    }

    fn step(&mut self) -> Outcome {
        self.playback.step()
    }

    fn note_progress(&mut self, done: usize, all: usize) -> Outcome {
        self.progress.note(done, all)
    }
}

fn work(playback: Playback, devices: &Devices, order: &Order, output: &Path) -> Outcome {
    let progress = Progress::start();
    let mut work = Work {
        playback: playback.with_devices(devices)?,
        progress,
    };
    let made = export(&mut work, order, output);
    let Work {
        mut playback,
        progress,
    } = work;
    progress.finish()?;
    playback.reporter.follow(&playback.simulation);
    let receipt = made?;
    receipt
        .warnings
        .iter()
        .for_each(|it| remark(format_args!("warning: {it}")));
    remark(format_args!("{}: {}", output.display(), receipt.summary));
    playback.finish()
}
