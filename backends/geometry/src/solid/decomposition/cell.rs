//! A convex region of space, and how far from convex the part is within it.

use nalgebra::Point3;

use super::cutting::{MOST_OTHERS, Sample, choose};
use super::polygon::{Plane, Region, middle};
use super::subject::Subject;
use crate::hull::Hull;
use crate::solid::math::{Point, Vector, thinned};
use crate::solid::triangle::Triangle;

/// The most facets of one cell that are sampled.
const MOST_SAMPLES: usize = 4000;
/// This many faults are enough to choose a cut by.
const ENOUGH_FAULTS: usize = 256;

/// What lies in a cell of one of the part's triangles.
struct Facet {
    face: usize,
    corners: Vec<Point>,
}

pub(super) struct Cell<'a> {
    subject: &'a Subject,
    region: Region,
    facets: Vec<Facet>,
    hull: Vec<Point>,
    /// Places on the surface over which the hull stands too far out.
    faults: Vec<Sample>,
    /// The worst of those distances, or 0.
    pub excess: f64,
}

impl<'a> Cell<'a> {
    pub fn around(subject: &'a Subject) -> Option<Self> {
        let surface = subject.solid.surface();
        let [least, most] = surface.bounds()?;
        let margin = Vector::repeat((most - least).norm() / 10.0);
        let faces = (surface.faces().enumerate())
            .filter(|(face, _)| subject.normals[*face] != Vector::zeros());
        let facets = faces.map(|(face, it)| Facet {
            face,
            corners: it.0.to_vec(),
        });
        Self::new(
            subject,
            Region::between([least - margin, most + margin]),
            facets.collect(),
        )
    }

    /// `None` if none of the part is in the region.
    fn new(subject: &'a Subject, region: Region, facets: Vec<Facet>) -> Option<Self> {
        let mut points: Vec<Point> = facets.iter().flat_map(|it| &it.corners).copied().collect();
        if !subject.is_sheet {
            points.extend(corners_inside(subject, &region));
        }
        let hull = Hull::true_to(points, subject.tolerance / 20.0)?;
        let (volume, area) = hull.volume_and_area();
        if !subject.is_sheet && volume < area * subject.slack {
            return None;
        }
        let mut cell = Self {
            subject,
            region,
            facets,
            hull: hull.vertices().collect(),
            faults: Vec::new(),
            excess: 0.0,
        };
        let faces = hull
            .triangles()
            .map(|it| Plane::through(&it[0], Triangle(it).normal()));
        cell.find_faults(&faces.collect::<Vec<_>>());
        Some(cell)
    }

    fn sample(&self, facet: &Facet, point: Point) -> Sample {
        Sample {
            point,
            normal: self.subject.normals[facet.face],
            face: facet.face,
        }
    }

    fn find_faults(&mut self, hull: &[Plane]) {
        let facets: Vec<&Facet> = thinned(&self.facets, MOST_SAMPLES).collect();
        let sides: &[f64] = if self.subject.is_sheet {
            &[1.0, -1.0]
        } else {
            &[1.0]
        };
        let mut suspects = Vec::new();
        for facet in facets {
            let center = middle(&facet.corners);
            let corners = facet.corners.iter().map(|it| center.lerp(it, 0.95));
            for point in std::iter::once(center).chain(corners) {
                for side in sides {
                    let way = self.subject.normals[facet.face] * *side;
                    let run = run_within(hull, &point, &way, self.subject.tolerance);
                    suspects.extend(run.map(|run| (self.sample(facet, point), way, run)));
                }
            }
        }
        // A stride visits them all, and finds its first faults all over the cell.
        let stride = suspects.len().div_ceil(ENOUGH_FAULTS).max(1);
        for start in 0..stride {
            for (sample, way, run) in suspects.iter().skip(start).step_by(stride) {
                if let Some(excess) = self.excess_over(&sample.point, way, *run) {
                    self.faults.push(*sample);
                    self.excess = self.excess.max(excess);
                }
            }
            if self.faults.len() >= ENOUGH_FAULTS / 4 {
                break;
            }
        }
    }

    /// How far from the part the hull gets along a ray from its surface, if that is too far.
    fn excess_over(&self, point: &Point, way: &Vector, run: f64) -> Option<f64> {
        let Subject {
            solid,
            tolerance,
            slack,
            is_sheet,
            ..
        } = self.subject;
        let wall = solid.cast(&(point + way * *slack), way, run, |_| true);
        let run = wall.map_or(run, |it| it.0);
        // A sheet is thickened by half the tolerance afterwards.
        let allowed = if *is_sheet {
            tolerance / 2.0
        } else {
            *tolerance
        };
        let distance = |along: f64| {
            let probe = point + way * along;
            let is_near = solid.nearest_to(&probe, allowed).is_some();
            (!is_near && (*is_sheet || !solid.holds(&probe))).then(|| {
                solid
                    .nearest_to(&probe, f64::INFINITY)
                    .map(|it| (it - probe).norm())
            })?
        };
        [run, run / 2.0, run.min(2.0 * tolerance)]
            .into_iter()
            .filter_map(distance)
            .reduce(f64::max)
    }

    pub fn halves(self) -> [Option<Self>; 2] {
        let others: Vec<Sample> = (thinned(&self.facets, MOST_OTHERS))
            .map(|it| self.sample(it, middle(&it.corners)))
            .collect();
        let plane = choose(self.subject, &self.faults, &others, &self.hull);
        let mut sides = [Vec::new(), Vec::new()];
        for facet in self.facets {
            let parts = plane.cut(&facet.corners, self.subject.slack);
            if parts.iter().all(Vec::is_empty) {
                // It lies in the plane, and bounds what is behind it.
                let is_before = self.subject.normals[facet.face].dot(&plane.normal) < 0.0;
                sides[usize::from(is_before)].push(facet);
                continue;
            }
            for (side, corners) in sides.iter_mut().zip(parts) {
                side.extend((!corners.is_empty()).then_some(Facet {
                    face: facet.face,
                    corners,
                }));
            }
        }
        let ([behind, before], [back, front]) =
            (sides, self.region.cut(&plane, self.subject.slack * 1e-3));
        [
            Self::new(self.subject, back, behind),
            Self::new(self.subject, front, before),
        ]
    }

    /// Without what only cutting needs.
    pub fn finished(mut self) -> Self {
        self.facets
            .truncate(if self.subject.is_sheet { usize::MAX } else { 0 });
        self
    }

    pub fn into_corners(self) -> Vec<Point3<f32>> {
        let mut corners = self.hull;
        if self.subject.is_sheet {
            let normals = self.facets.iter().map(|it| self.subject.normals[it.face]);
            let facing = normals.reduce(|sum, it| {
                if sum.dot(&it) < 0.0 {
                    sum - it
                } else {
                    sum + it
                }
            });
            let half = facing.unwrap_or(Vector::y()).normalize() * (self.subject.tolerance / 2.0);
            // The hull of a flat piece has been padded already.
            let points = self.facets.iter().flat_map(|it| &it.corners);
            let both = points.flat_map(|it| [it - half, it + half]).collect();
            corners = Hull::true_to(both, self.subject.slack)
                .map_or(corners, |it| it.vertices().collect());
        }
        corners.into_iter().map(|it| it.cast()).collect()
    }
}

/// The corners of a region that are within the part.
fn corners_inside(subject: &Subject, region: &Region) -> Vec<Point> {
    let mut corners = region.corners(subject.slack * 1e-3);
    let center = middle(&corners);
    corners.retain(|corner| {
        // One on the surface counts if the part goes on from it into the region.
        let is_on_surface = subject
            .solid
            .nearest_to(corner, 2.0 * subject.slack)
            .is_some();
        let inward = (center - corner).cap_magnitude(subject.slack * 25.0);
        subject.solid.holds(&if is_on_surface {
            corner + inward
        } else {
            *corner
        })
    });
    corners
}

/// How far a ray goes before it leaves a hull, unless that is under half of `tolerance`.
fn run_within(hull: &[Plane], point: &Point, way: &Vector, tolerance: f64) -> Option<f64> {
    let mut run = f64::INFINITY;
    for face in hull {
        // A ray along a face that the point lies in stays in the hull.
        let slope = face.normal.dot(way);
        if slope > 1e-2 {
            run = run.min(-face.height(point) / slope);
            if run <= tolerance / 2.0 {
                return None;
            }
        }
    }
    run.is_finite().then_some(run)
}
