//! Draws a shot to pictures, a GIF or a video.

use std::path::{Path, PathBuf};

use fieldroute_nodes::{Offset, Simulation};
use fieldroute_render::{Image, Renderer, WgpuRenderer};

use super::format::Format;
use super::framing::Framing;
use super::order::{Order, Receipt};
use super::pictures::write_png;
use super::shot::{Operator, Run};
use super::video::Video;
use crate::files::{FileError, write_whole};

/// Browsers slow down a GIF whose frames are shorter than two hundredths of a second.
const MOST_GIF_FPS: f64 = 50.0;

/// Where the frames go.
enum Reel {
    Pictures,
    Gif(gif::Encoder<Vec<u8>>),
    Video(Video),
}

pub(super) fn shoot<R: Run>(run: &mut R, order: &Order, path: &Path) -> Result<Receipt, R::Error> {
    let failure = |why: String| FileError::new(path, why);
    let times = order.shot.times(false, path)?;
    let operator = Operator::new(run.simulation(), &order.shot, &times, path)?;
    let mut reel = Reel::open(order, path).map_err(failure)?;
    let mut renderer = WgpuRenderer::headless().map_err(|why| failure(why.to_string()))?;
    let (size, aspect) = (
        order.size.map(u32::from),
        f32::from(order.size[0]) / f32::from(order.size[1]),
    );
    // For a scene with no Viewpoint: set once, so that the view holds still.
    let (mut framing, mut view, mut warnings) = (Framing::default(), None, Vec::new());
    if run.simulation().viewpoint_camera().is_some() {
        run.simulation().look(aspect, None, false);
    } else if times.len() > 1 {
        rehearse(run, order, &mut framing)?;
    } else {
        framing.note(run.simulation(), false);
    }
    for (frame, &time) in times.iter().enumerate() {
        let moment = operator.go_to(run, time, path)?;
        let camera = operator.camera(moment).unwrap_or_else(|| {
            let view = view.get_or_insert_with(|| {
                if !framing.has_shot() {
                    framing.note(moment, true);
                }
                framing.camera(&mut warnings)
            });
            moment.look(aspect, Some(Offset::between(None, view)), false);
            moment.viewer_camera()
        });
        let image = renderer.render(moment.draw_list(), &camera, size);
        reel.add(
            image.map_err(|why| failure(why.to_string()))?,
            frame,
            order,
            path,
        )?;
    }
    run.note_progress(1, 1)?;
    let mut written_size = size;
    match reel {
        Reel::Pictures => warnings.extend(leftovers(path, times.len())),
        Reel::Gif(gif) => {
            let bytes = gif.into_inner().map_err(|why| failure(why.to_string()))?;
            write_whole(path, |file| file.write_all(&bytes))?;
        }
        Reel::Video(video) => {
            video.finish(path).map_err(failure)?;
            written_size = size.map(|it| it.next_multiple_of(2));
        }
    }
    let [width, height] = written_size;
    if written_size != size {
        warnings.push(format!(
            "a video's sides must be even, so it is padded with black to {width}x{height}"
        ));
    }
    let summary = match times[..] {
        [time] => format!("one picture of {width}x{height}, at {} s", time as f32),
        _ => format!(
            "{} frames of {width}x{height}, at {} a second",
            times.len(),
            order.shot.fps as f32
        ),
    };
    Ok(Receipt { summary, warnings })
}

/// Tells of the pictures that follow the last of a sequence of `count`, which a player would take for part of it.
fn leftovers(path: &Path, count: usize) -> Option<String> {
    let later = (count + 1..).map(|it| numbered(path, it));
    let old: Vec<PathBuf> = later.take_while(|it| it != path && it.is_file()).collect();
    let name = |it: &PathBuf| it.file_name().unwrap_or_default().display().to_string();
    Some(format!(
        "the pictures from {} to {} are left from a longer sequence, and are no part of this one",
        name(old.first()?),
        name(old.last()?)
    ))
}

impl Reel {
    fn open(order: &Order, path: &Path) -> Result<Self, String> {
        match order.format {
            Format::Png => Ok(Self::Pictures),
            Format::Gif if order.shot.fps > MOST_GIF_FPS => Err(format!(
                "a GIF plays at most {MOST_GIF_FPS} frames a second"
            )),
            Format::Gif => {
                let gif = gif::Encoder::new(Vec::new(), order.size[0], order.size[1], &[]);
                let looping =
                    gif.and_then(|mut it| it.set_repeat(gif::Repeat::Infinite).map(|()| it));
                looping.map(Self::Gif).map_err(|why| why.to_string())
            }
            _ => Video::start(order, path).map(Self::Video),
        }
    }

    fn add(
        &mut self,
        mut image: Image,
        frame: usize,
        order: &Order,
        path: &Path,
    ) -> Result<(), FileError> {
        let added = match self {
            Self::Pictures => {
                return write_whole(&numbered(path, frame + 1), |file| {
                    write_png(file, [image.width, image.height], &image.rgba)
                });
            }
            Self::Gif(gif) => {
                // A GIF counts in hundredths of a second, and the rounding must not add up.
                let start = |frame: usize| (frame as f64 * 100.0 / order.shot.fps).round();
                let mut picture =
                    gif::Frame::from_rgba_speed(order.size[0], order.size[1], &mut image.rgba, 10);
                picture.delay = (start(frame + 1) - start(frame)) as u16;
                gif.write_frame(&picture).map_err(|why| why.to_string())
            }
            Self::Video(video) => video.add(&image.rgba),
        };
        added.map_err(|why| FileError::new(path, why))
    }
}

/// `path` with a number for the last run of `#` in its name, if it has one.
fn numbered(path: &Path, number: usize) -> PathBuf {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let Some((start, end)) = name.rsplit_once('#') else {
        return path.into();
    };
    let stem = start.trim_end_matches('#');
    path.with_file_name(format!(
        "{stem}{number:0digits$}{end}",
        digits = start.len() - stem.len() + 1
    ))
}

/// Shows `framing` a twin of the run, and leaves the run at its start.
fn rehearse<R: Run>(run: &mut R, order: &Order, framing: &mut Framing) -> Result<(), R::Error> {
    /// Between two looks, s.
    const STRIDE: f64 = 0.1;
    let mut rehearsal: Simulation = run.simulation().twin();
    for (end, is_in_shot) in [(order.shot.from, false), (order.shot.to, true)] {
        framing.note(&mut rehearsal, is_in_shot);
        while rehearsal.tick() < rehearsal.tick_at(end) {
            run.note_progress(0, 1)?;
            rehearsal.run_until(end.min(rehearsal.time() + STRIDE));
            framing.note(&mut rehearsal, is_in_shot);
        }
    }
    Ok(())
}
