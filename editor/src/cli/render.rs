//! `fieldroute render`.

use std::io::{self, Write};

use fieldroute_geometry::Bounds;
use fieldroute_nodes::{Offset, Simulation, Toolkit};
use fieldroute_render::{Camera, Image, RenderError, Renderer, WgpuRenderer};

use super::arguments::Render;
use super::failure::{Failure, Outcome, remark};
use super::playback::Playback;
use crate::files::write_whole;

/// A GIF counts time in hundredths of a second. This is 25 frames a second.
const FRAME_HUNDREDTHS: u16 = 4;

impl From<RenderError> for Failure {
    fn from(error: RenderError) -> Self {
        Self::Work(error.to_string())
    }
}

pub(super) fn render(arguments: &Render, toolkit: &Toolkit) -> Outcome {
    let Render {
        play,
        output,
        at,
        seconds,
        size,
        devices,
    } = arguments;
    let extension = output.extension().unwrap_or_default().to_ascii_lowercase();
    if extension != "png" && extension != "gif" {
        let output = output.display();
        return Err(Failure::Usage(format!(
            "cannot write {output}: this version draws only .png and .gif"
        )));
    }
    let end = at.or(*seconds).unwrap_or(0.0);
    let mut film = Film {
        playback: Playback::start(play, end, toolkit)?.with_devices(devices)?,
        renderer: WgpuRenderer::headless()?,
        size: size.map(u32::from),
        framing: None,
    };
    if extension == "png" {
        if seconds.is_some() {
            remark("warning: a PNG holds one picture, so it shows the end; a .gif would move");
        }
        let image = film.picture(end)?;
        film.playback.finish()?;
        return Ok(write_whole(output, |file| write_png(file, &image))?);
    }

    if at.is_none() {
        film.framing = framing_of_run(
            &mut film.playback.simulation,
            &toolkit.beside(&play.file),
            end,
        );
    }
    let interval = f64::from(FRAME_HUNDREDTHS) / 100.0;
    let count = seconds.map_or(1, |it| (it / interval).round().max(1.0) as u64);
    let encoding =
        |error: gif::EncodingError| Failure::Work(format!("cannot make the GIF: {error}"));
    let mut gif = gif::Encoder::new(Vec::new(), size[0], size[1], &[]).map_err(encoding)?;
    gif.set_repeat(gif::Repeat::Infinite).map_err(encoding)?;
    for index in 0..count {
        let mut image = film.picture(at.unwrap_or(index as f64 * interval))?;
        let mut frame = gif::Frame::from_rgba_speed(size[0], size[1], &mut image.rgba, 10);
        frame.delay = FRAME_HUNDREDTHS;
        gif.write_frame(&frame).map_err(encoding)?;
    }
    film.playback.finish()?;
    let bytes = gif.into_inner().map_err(encoding)?;
    Ok(write_whole(output, |file| file.write_all(&bytes))?)
}

/// A view that holds all that is drawn until `seconds`, for a scene with no Viewpoint. It rehearses
/// the run, and leaves `simulation` at its start.
fn framing_of_run(simulation: &mut Simulation, toolkit: &Toolkit, seconds: f64) -> Option<Camera> {
    if simulation.viewpoint_camera().is_some() {
        return None;
    }
    let mut rehearsal = Simulation::new(simulation.document().clone(), toolkit);
    for input in simulation.inputs() {
        rehearsal.send(input.clone()).ok()?;
    }
    let mut bounds = rehearsal.draw_list().bounds();
    while rehearsal.tick() < rehearsal.tick_at(seconds) {
        rehearsal.run_until(seconds.min(rehearsal.time() + 0.1));
        bounds = bounds
            .into_iter()
            .chain(rehearsal.draw_list().bounds())
            .reduce(Bounds::union);
    }
    Some(Camera::framing(bounds))
}

struct Film {
    playback: Playback,
    renderer: WgpuRenderer,
    size: [u32; 2],
    /// For a scene with no Viewpoint: set once, so that the view holds still.
    framing: Option<Camera>,
}

impl Film {
    fn picture(&mut self, seconds: f64) -> Outcome<Image> {
        let aspect = self.size[0] as f32 / self.size[1] as f32;
        if self.playback.simulation.tick() == 0
            && self.playback.simulation.viewpoint_camera().is_some()
        {
            self.playback.simulation.look(aspect, None, false);
        }
        while self.playback.simulation.tick() < self.playback.simulation.tick_at(seconds) {
            self.playback.step()?;
        }
        let simulation = &mut self.playback.simulation;
        if simulation.viewpoint_camera().is_none() {
            let framing = (self.framing)
                .get_or_insert_with(|| Camera::framing(simulation.draw_list().bounds()));
            simulation.look(aspect, Some(Offset::between(None, framing)), false);
        }
        let camera = simulation.viewer_camera();
        let image = self
            .renderer
            .render(simulation.draw_list(), &camera, self.size)?;
        self.playback.reporter.follow(simulation);
        Ok(image)
    }
}

fn write_png(file: &mut dyn Write, image: &Image) -> io::Result<()> {
    let mut encoder = png::Encoder::new(file, image.width, image.height);
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&image.rgba)?;
    Ok(writer.finish()?)
}
