//! Convex pieces that together are a concave part, to a stated tolerance.
//!
//! Space is cut by planes until the part is convex within each cell. Cuts follow the part's own faces
//! and creases, so an extruded outline with sharp corners is split exactly. Voxel methods round off
//! just those, and jam gears.

mod cell;
mod cutting;
mod polygon;
mod subject;

use nalgebra::Point3;
use rayon::prelude::*;

use self::cell::Cell;
use self::subject::Subject;
use super::surface::Surface;

/// The most pieces that cutting makes. Each costs an engine time in every step.
pub const MOST_PIECES: usize = 512;

/// What [`decompose`] gives.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Decomposition {
    /// The corners of each piece.
    pub pieces: Vec<Vec<Point3<f32>>>,
    /// How far the pieces stand out from the surface, if [`MOST_PIECES`] could not meet the tolerance.
    pub excess: Option<f32>,
}

/// Splits a welded surface so that no piece stands out from it by more than `tolerance`, as sampled at
/// each facet. An open surface becomes a sheet of that thickness. The same input gives the same bits,
/// on any number of threads.
pub fn decompose(surface: &Surface, tolerance: f64) -> Decomposition {
    let subjects = Subject::all_in(surface, tolerance, MOST_PIECES);
    let mut open: Vec<Cell<'_>> = subjects.par_iter().filter_map(Cell::around).collect();
    let mut done: Vec<Cell<'_>> = Vec::new();
    // Cuts that leave one side empty add no piece, so rounds are counted too.
    for _ in 0..64 {
        done.extend(
            open.extract_if(.., |it| it.excess == 0.0)
                .map(Cell::finished),
        );
        open.sort_by(|a, b| b.excess.total_cmp(&a.excess));
        // Near the limit, only the worst are cut, so that the error ends up even.
        let room = MOST_PIECES.saturating_sub(done.len() + open.len());
        let count = open.len().min(room.div_ceil(4));
        if count == 0 {
            break;
        }
        let halves: Vec<_> = open.par_drain(..count).map(Cell::halves).collect();
        open.extend(halves.into_iter().flatten().flatten());
    }
    let excess = open
        .iter()
        .map(|it| it.excess as f32)
        .filter(|it| *it > 0.0);
    Decomposition {
        excess: excess.reduce(f32::max),
        pieces: done
            .into_iter()
            .chain(open)
            .map(Cell::into_corners)
            .collect(),
    }
}
