//! One shell, made ready to be cut.

use rayon::prelude::*;

use super::polygon::Plane;
use crate::enclosure::caps;
use crate::solid::math::Vector;
use crate::solid::proximity::Solid;
use crate::solid::simplify::{Simplification, simplify};
use crate::solid::surface::Surface;

/// A shell with more triangles is simplified first.
const MOST_TRIANGLES: usize = 20_000;
/// Holes that come to less than this share of a shell's area are flaws, and are capped.
const FLAW: f64 = 0.05;

pub(super) struct Subject {
    pub solid: Solid,
    /// Whether it has no inside.
    pub is_sheet: bool,
    pub tolerance: f64,
    /// What is this near to a plane lies in it.
    pub slack: f64,
    pub normals: Vec<Vector>,
    neighbours: Vec<[Option<u32>; 3]>,
}

impl Subject {
    /// One for each solid shell, and one for all that is open. More solids than `most_solids` are
    /// taken as one.
    pub fn all_in(surface: &Surface, tolerance: f64, most_solids: usize) -> Vec<Self> {
        let (mut solids, mut sheet) = (Vec::new(), Surface::default());
        for shell in surface.shells() {
            match closed(&shell) {
                Some(solid) => solids.push(solid),
                None => sheet.append(&shell),
            }
        }
        // Faces that meet at T-junctions share no points, and close only as a whole.
        if let Some(solid) = closed(&sheet) {
            solids.push(solid);
            sheet = Surface::default();
        }
        if solids.len() > most_solids {
            let mut all = Surface::default();
            solids.drain(..).for_each(|it| all.append(&it));
            solids.push(all);
        }
        let sheet = (!sheet.triangles.is_empty()).then_some((sheet, true));
        let shells: Vec<_> = solids
            .into_iter()
            .map(|it| (it, false))
            .chain(sheet)
            .collect();
        (shells.into_par_iter())
            .map(|(shell, is_sheet)| Self::new(shell, is_sheet, tolerance))
            .collect()
    }

    fn new(mut shell: Surface, is_sheet: bool, mut tolerance: f64) -> Self {
        if shell.triangles.len() > MOST_TRIANGLES {
            let ratio = MOST_TRIANGLES as f64 / shell.triangles.len() as f64;
            shell = simplify(
                &shell,
                Simplification {
                    ratio,
                    error: tolerance / 4.0,
                },
            );
            tolerance *= 0.75;
        }
        let wall = if is_sheet {
            tolerance
        } else {
            2.0 * shell.volume() / shell.area()
        };
        Self {
            is_sheet,
            tolerance,
            slack: tolerance.min(wall) / 50.0,
            normals: shell.faces().map(|it| it.normal()).collect(),
            neighbours: shell.neighbours(),
            solid: Solid::new(shell),
        }
    }

    /// The planes that halve the hollow creases at a triangle's edges. A sheet is hollow on one side of any crease.
    pub fn creases(&self, face: usize) -> impl Iterator<Item = Plane> {
        let surface = self.solid.surface();
        let (triangle, normal) = (surface.triangle(face), self.normals[face]);
        (0..3).filter_map(move |side| {
            let other = self.neighbours[face][side]? as usize;
            let rise = normal.dot(&(surface.triangle(other).middle() - triangle.0[side]));
            let across = (normal - self.normals[other]).try_normalize(1e-3)?;
            (self.is_sheet || rise > 0.0).then(|| Plane::through(&triangle.0[side], across))
        })
    }
}

/// The shell with its flaws capped, facing outwards, if it then encloses anything.
fn closed(shell: &Surface) -> Option<Surface> {
    let (mut whole, area) = (shell.clone(), shell.area());
    for cap in caps(&shell.narrow_points(), &shell.triangles) {
        let first = whole.points.len() as u32;
        whole.points.extend(cap);
        whole.triangles.push([first, first + 1, first + 2]);
    }
    if whole.volume() < 0.0 {
        whole.turn_inside_out();
    }
    let is_solid = whole.area() - area <= FLAW * area && whole.volume() > 1e-6 * area * area.sqrt();
    is_solid.then_some(whole)
}
