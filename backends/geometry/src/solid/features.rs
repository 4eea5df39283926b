//! The round faces of a part: its shafts, bores, balls and sockets.

use std::f64::consts::TAU;

use nalgebra::{Matrix3, Matrix4, Vector4};

use super::math::{Point, Vector, eigen, span, widest_opening};
use super::surface::Surface;

/// The cosine of the sharpest crease within a round face. Seven sides are round, and a nut's six are not.
const SMOOTH: f64 = 0.6;
/// The widest gap around a shaft or a bore, as for a flat or a slit, rad.
const WIDEST_GAP: f64 = 2.2;

/// A cylindrical face.
#[derive(Clone, Copy, Debug)]
pub struct Barrel {
    /// The middle of its axis.
    pub center: Point,
    /// A unit vector.
    pub axis: Vector,
    /// That of its corners.
    pub radius: f64,
    /// Half its length.
    pub half_length: f64,
    /// Whether it is a bore, and not a shaft.
    pub is_hollow: bool,
}

/// A spherical face.
#[derive(Clone, Copy, Debug)]
pub struct Globe {
    /// Its centre.
    pub center: Point,
    /// That of its corners.
    pub radius: f64,
    /// Whether it is a socket, and not a ball.
    pub is_hollow: bool,
}

/// What is round about a part.
#[derive(Clone, Debug, Default)]
pub struct Features {
    /// Its shafts and bores.
    pub barrels: Vec<Barrel>,
    /// Its balls and sockets.
    pub globes: Vec<Globe>,
}

impl Barrel {
    /// How far along its axis a point is, from its middle.
    pub fn along(&self, point: &Point) -> f64 {
        self.axis.dot(&(point - self.center))
    }

    /// How far a point is from its axis.
    pub fn aside(&self, point: &Point) -> f64 {
        self.axis.cross(&(point - self.center)).norm()
    }
}

impl Features {
    /// Those of a welded surface that faces outwards.
    pub fn of(surface: &Surface) -> Self {
        let mut search = Search {
            normals: surface.faces().map(|it| it.normal()).collect(),
            neighbours: surface.neighbours(),
            is_taken: vec![false; surface.triangles.len()],
            visits: vec![0; surface.triangles.len()],
            visit: 0,
            surface,
        };
        // A ball's waist would pass for a shaft.
        let globes = search.each(Search::globe);
        Self {
            globes,
            barrels: search.each(Search::barrel),
        }
    }
}

struct Search<'a> {
    surface: &'a Surface,
    normals: Vec<Vector>,
    neighbours: Vec<[Option<u32>; 3]>,
    is_taken: Vec<bool>,
    /// For each triangle, the last growth that reached it.
    visits: Vec<u32>,
    visit: u32,
}

/// The triangles that were tried, and what they turned out to be.
type Attempt<T> = Option<(Vec<usize>, Option<T>)>;

impl Search<'_> {
    /// Tries each gentle crease as the start of a face.
    fn each<T>(&mut self, attempt: impl Fn(&mut Self, [usize; 2]) -> Attempt<T>) -> Vec<T> {
        /// A patch of this many that came to nothing would do so from any of its triangles.
        const TELLING: usize = 12;
        let (mut found, mut is_tried) = (Vec::new(), self.is_taken.clone());
        for face in 0..self.normals.len() {
            for other in self.neighbours[face]
                .into_iter()
                .flatten()
                .map(|it| it as usize)
            {
                let bend = self.normals[face].dot(&self.normals[other]);
                if other < face
                    || is_tried[face]
                    || is_tried[other]
                    || !(SMOOTH..0.999_995).contains(&bend)
                {
                    continue;
                }
                let Some((patch, feature)) = attempt(self, [face, other]) else {
                    continue;
                };
                if feature.is_some() || patch.len() >= TELLING {
                    for member in patch {
                        (is_tried[member], self.is_taken[member]) = (true, feature.is_some());
                    }
                }
                found.extend(feature);
            }
        }
        found
    }

    /// Spreads from `seed` over the triangles that agree with the form, which is fitted again as they double.
    fn grow<F>(
        &mut self,
        seed: [usize; 2],
        fit: impl Fn(&Self, &[usize]) -> Option<F>,
        agrees: impl Fn(&Self, &F, usize) -> bool,
    ) -> Option<(Vec<usize>, F)> {
        let mut patch = seed.to_vec();
        let mut form =
            fit(self, &patch).filter(|form| seed.iter().all(|&it| agrees(self, form, it)))?;
        self.visit += 1;
        seed.into_iter().for_each(|it| self.visits[it] = self.visit);
        let (mut next, mut fitted) = (0, patch.len());
        while let Some(&face) = patch.get(next) {
            next += 1;
            for other in self.neighbours[face]
                .into_iter()
                .flatten()
                .map(|it| it as usize)
            {
                let is_new = self.visits[other] != self.visit && !self.is_taken[other];
                if is_new && (self.normals[other] == Vector::zeros() || agrees(self, &form, other))
                {
                    self.visits[other] = self.visit;
                    patch.push(other);
                }
            }
            if patch.len() >= 2 * fitted {
                (form, fitted) = (fit(self, &patch)?, patch.len());
            }
        }
        let form = fit(self, &patch)?;
        Some((patch, form))
    }

    fn corners<'a>(&'a self, patch: &'a [usize]) -> impl Iterator<Item = Point> + 'a {
        patch.iter().flat_map(|&it| self.surface.triangle(it).0)
    }

    /// The patch's area, and the mean of n nᵀ over it.
    fn spread(&self, patch: &[usize]) -> (f64, Matrix3<f64>) {
        let (mut area, mut sum) = (0.0, Matrix3::zeros());
        for &face in patch {
            let weight = self.surface.triangle(face).area();
            area += weight;
            sum += self.normals[face] * self.normals[face].transpose() * weight;
        }
        (area, sum / area)
    }

    /// The sphere through the patch's corners or, given an axis, the cylinder: its centre, its radius,
    /// and whether the patch faces in. By least squares on |x|² = 2c·x + k.
    fn round(&self, patch: &[usize], axis: Vector) -> Option<(Point, f64, bool)> {
        let first = self.surface.triangle(patch[0]);
        let flat = |it: Vector| it - axis * axis.dot(&it);
        let scale = self
            .corners(patch)
            .map(|it| flat(it - first.0[0]).norm())
            .fold(0.0, f64::max);
        let (mut normal, mut right) = (Matrix4::zeros(), Vector4::zeros());
        for corner in self.corners(patch) {
            let x = flat(corner - first.0[0]) / scale;
            normal += x.push(1.0) * x.push(1.0).transpose();
            right += x.push(1.0) * x.norm_squared();
        }
        normal += axis.push(0.0) * axis.push(0.0).transpose();
        let solved = normal.cholesky()?.solve(&right);
        let center = first.0[0] + solved.xyz() * (scale / 2.0);
        let radius = (solved.w + solved.xyz().norm_squared() / 4.0).sqrt() * scale;
        let is_hollow = flat(first.middle() - center).dot(&self.normals[patch[0]]) < 0.0;
        radius.is_finite().then_some((center, radius, is_hollow))
    }

    fn barrel(&mut self, seed: [usize; 2]) -> Attempt<Barrel> {
        let fit = |search: &Self, patch: &[usize]| {
            let axis = eigen(search.spread(patch).1)[0].1;
            let (center, radius, is_hollow) = search.round(patch, axis)?;
            Some(Barrel {
                center,
                axis,
                radius,
                half_length: 0.0,
                is_hollow,
            })
        };
        // Where another face cuts a facet, its corners lie inside the circle by up to this.
        let sag = 1.0 - ((1.0 + self.normals[seed[0]].dot(&self.normals[seed[1]])) / 2.0).sqrt();
        let agrees = |search: &Self, barrel: &Barrel, face: usize| {
            let normal = search.normals[face] * if barrel.is_hollow { -1.0 } else { 1.0 };
            let is_on = |corner: &Point| {
                let out = corner - barrel.center - barrel.axis * barrel.along(corner);
                (-0.02 - sag..0.02).contains(&(out.norm() / barrel.radius - 1.0))
                    && normal.dot(&out) > 0.89 * out.norm()
            };
            normal.dot(&barrel.axis).abs() < 0.06
                && search.surface.triangle(face).0.iter().all(is_on)
        };
        let (patch, mut barrel) = self.grow(seed, fit, agrees)?;
        let spokes = self.corners(&patch).map(|it| it - barrel.center);
        let is_all_round = widest_opening(&barrel.axis, spokes) <= WIDEST_GAP;
        let [low, high] = span(self.corners(&patch).map(|it| barrel.along(&it)));
        barrel.center += barrel.axis * ((low + high) / 2.0);
        barrel.half_length = (high - low) / 2.0;
        barrel.axis *= barrel.axis[barrel.axis.iamax()].signum();
        Some((patch, is_all_round.then_some(barrel)))
    }

    fn globe(&mut self, seed: [usize; 2]) -> Attempt<Globe> {
        let fit = |search: &Self, patch: &[usize]| {
            let (center, radius, is_hollow) = search.round(patch, Vector::zeros())?;
            Some(Globe {
                center,
                radius,
                is_hollow,
            })
        };
        let agrees = |search: &Self, globe: &Globe, face: usize| {
            let normal = search.normals[face] * if globe.is_hollow { -1.0 } else { 1.0 };
            search
                .surface
                .triangle(face)
                .0
                .iter()
                .map(|it| it - globe.center)
                .all(|out| {
                    (out.norm() / globe.radius - 1.0).abs() < 0.005
                        && normal.dot(&out) > 0.85 * globe.radius
                })
        };
        let (patch, globe) = self.grow(seed, fit, agrees)?;
        let (area, spread) = self.spread(&patch);
        // The two rims of a cylinder or a cone lie on a sphere too, but its normals keep to one slope.
        let mean: Vector = (patch
            .iter()
            .map(|&it| self.normals[it] * self.surface.triangle(it).area()))
        .sum::<Vector>()
            / area;
        let is_domed = eigen(spread - mean * mean.transpose())[0].0 > 0.01;
        let is_globe = is_domed && area > 0.4 * TAU * globe.radius * globe.radius;
        Some((patch, is_globe.then_some(globe)))
    }
}
