//! The moments of a run that are exported, and the camera that sees them.

use std::path::Path;

use fieldroute_core::{Endpoint, Input, NodeId, did_you_mean};
use fieldroute_nodes::Simulation;
use fieldroute_render::Camera;

use crate::files::FileError;

/// A simulation at its start, and whoever feeds it and watches the work.
pub(crate) trait Run {
    type Error: From<FileError>;

    fn simulation(&mut self) -> &mut Simulation;

    fn step(&mut self) -> Result<(), Self::Error>;

    /// An error ends the work.
    fn note_progress(&mut self, done: usize, all: usize) -> Result<(), Self::Error>;
}

#[derive(Clone)]
pub(crate) struct Shot {
    /// Scene times, s.
    pub from: f64,
    pub to: f64,
    pub fps: f64,
    /// A viewpoint's name or description, in place of whichever is bound.
    pub camera: Option<String>,
}

impl Shot {
    /// So many would take days, and gigabytes before the first was made.
    const MOST_FRAMES: f64 = 1e8;

    /// The times of its frames. Keyframes need one at the very end, where a film's last frame ends.
    pub fn times(&self, has_end: bool, path: &Path) -> Result<Vec<f64>, FileError> {
        let frames = (self.to - self.from) * self.fps;
        if frames > Self::MOST_FRAMES {
            return Err(FileError::new(
                path,
                format!("{frames:.0} frames are too many: shorten it, or lower the frame rate"),
            ));
        }
        let count = if has_end {
            (frames - 1e-3).ceil()
        } else {
            frames.round().max(1.0)
        };
        let times = (0..count as usize).map(|it| self.from + it as f64 / self.fps);
        Ok(times.chain(has_end.then_some(self.to)).collect())
    }
}

/// Takes a run through a shot.
pub(super) struct Operator {
    /// Whether some frame falls between two ticks.
    blends: bool,
    camera: Option<NodeId>,
    /// Of all that is to be simulated, s.
    seconds: f64,
}

impl Operator {
    pub fn new(
        simulation: &mut Simulation,
        shot: &Shot,
        times: &[f64],
        path: &Path,
    ) -> Result<Self, FileError> {
        let camera = shot
            .camera
            .as_ref()
            .map(|it| bind(simulation, it))
            .transpose();
        let is_between =
            |time: &f64| ((time * simulation.frequency() + 0.5).fract() - 0.5).abs() > 1e-6;
        let blends = times.iter().any(is_between);
        if blends {
            simulation.start_caching_within(0);
            // A replica keeps its warnings to itself.
            simulation.draw_list();
        }
        Ok(Self {
            blends,
            camera: camera.map_err(|why| FileError::new(path, why))?,
            seconds: shot.to,
        })
    }

    /// Runs to `time`, and gives the scene as it was then.
    pub fn go_to<'a, R: Run>(
        &self,
        run: &'a mut R,
        time: f64,
        path: &Path,
    ) -> Result<&'a mut Simulation, R::Error> {
        let ticks = run.simulation().tick_at(self.seconds) as usize;
        while run.simulation().tick() < run.simulation().tick_at(time) {
            run.step()?;
            let done = run.simulation().tick() as usize;
            run.note_progress(done, ticks)?;
        }
        let done = run.simulation().tick() as usize;
        run.note_progress(done, ticks)?;
        let simulation = run.simulation();
        if !self.blends {
            return Ok(simulation);
        }
        Ok(simulation
            .replayed(time)
            .ok_or_else(|| FileError::new(path, format!("{time} s has not been simulated")))?)
    }

    /// `None` if the scene has no viewpoint.
    pub fn camera(&self, moment: &mut Simulation) -> Option<Camera> {
        let chosen = self.camera.and_then(|it| moment.camera_of(it));
        chosen.or_else(|| moment.viewpoint_camera().map(|_| moment.viewer_camera()))
    }
}

/// Binds it too, for what follows the viewer.
fn bind(simulation: &mut Simulation, wanted: &str) -> Result<NodeId, String> {
    let all = simulation.viewpoints().0;
    let names: Vec<String> = all.iter().map(|it| simulation.graph().path(it.0)).collect();
    let place = names
        .iter()
        .position(|it| it == wanted)
        .or_else(|| all.iter().position(|it| it.1 == wanted));
    let Some(place) = place else {
        let hint = match did_you_mean(wanted, &names) {
            _ if names.is_empty() => "; the scene has none".into(),
            near if near.is_empty() => format!(
                "; the scene has {}",
                names[..names.len().min(12)].join(", ")
            ),
            near => near,
        };
        return Err(format!("there is no viewpoint `{wanted}`{hint}"));
    };
    let input = Input::new(0, Endpoint::new(&*names[place], "set_bind"), true.into());
    simulation.send(input).map_err(|why| why.to_string())?;
    Ok(all[place].0)
}
