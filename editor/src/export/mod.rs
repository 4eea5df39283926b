//! A run as a file that other tools play: baked to keyframes, or drawn to pictures.

mod baked;
#[cfg(feature = "render")]
mod film;
mod format;
#[cfg(feature = "render")]
mod framing;
mod gltf;
mod order;
mod page;
mod pictures;
mod sampling;
mod shot;
mod table;
mod thinning;
#[cfg(feature = "render")]
mod video;
mod x3d;

use std::path::Path;

use self::baked::Baked;
pub(crate) use self::format::Format;
pub(crate) use self::order::{Order, Receipt};
pub(crate) use self::page::X_ITE;
use self::sampling::Samples;
pub(crate) use self::shot::{Run, Shot};
use crate::files::{FileError, write_whole};

/// Steps `run` from its start, and writes `path` whole or not at all.
pub(crate) fn export<R: Run>(run: &mut R, order: &Order, path: &Path) -> Result<Receipt, R::Error> {
    crate::files::require_writable(path)?;
    if order.format.is_drawn() {
        #[cfg(feature = "render")]
        return film::shoot(run, order, path);
        #[cfg(not(feature = "render"))]
        return Err(FileError::new(path, "this build lacks the cargo feature `render`").into());
    }
    let samples = Samples::take(run, order, path)?;
    let frames = samples.times.len();
    if order.format == Format::Csv {
        write_whole(path, |file| table::write(&samples, file))?;
        let bodies = samples.actors.iter().filter(|it| it.is_body).count();
        return Ok(Receipt {
            summary: format!("{frames} rows of {bodies} bodies"),
            warnings: Vec::from_iter(
                (bodies == 0).then(|| "the scene has no bodies, so there are only times".into()),
            ),
        });
    }
    let baked = Baked::of(samples, order.tolerance);
    let mut warnings = baked.warnings.clone();
    let title = path.file_stem().unwrap_or_default().to_string_lossy();
    let span = fieldroute_nodes::timeline::Span::of(run.simulation().document()).map(|it| it.1);
    let registry = run.simulation().graph().catalog().registry();
    let bytes = match order.format {
        Format::Glb | Format::Gltf => {
            gltf::write(&baked, &title, order.format == Format::Glb, &mut warnings)
        }
        Format::Page => x3d::write(&baked, registry)
            .map(|it| page::write(&it, &title, baked.seconds, span, &order.x_ite).into()),
        _ => x3d::write(&baked, registry).map(Vec::from),
    };
    let bytes = bytes.map_err(|why| FileError::new(path, format!("cannot write it, as {why}")))?;
    run.note_progress(frames, frames)?;
    write_whole(path, |file| file.write_all(&bytes))?;
    let millimetres = (baked.tolerance * 1e3) as f32;
    let summary = match baked.curve_lengths()[..] {
        [] => format!("{frames} frames, in which nothing moves"),
        ref curves => format!(
            "{frames} frames; their {} keys are thinned to {}, within {millimetres} mm",
            frames * curves.len(),
            curves.iter().sum::<usize>()
        ),
    };
    Ok(Receipt { summary, warnings })
}
