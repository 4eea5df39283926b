//! Convex polygons and polyhedra, cut by planes.

use crate::solid::math::{Point, Vector, across};

#[derive(Clone, Copy)]
pub(super) struct Plane {
    pub normal: Vector,
    pub offset: f64,
}

impl Plane {
    pub fn through(point: &Point, normal: Vector) -> Self {
        Self {
            normal,
            offset: normal.dot(&point.coords),
        }
    }

    pub fn height(&self, point: &Point) -> f64 {
        self.normal.dot(&point.coords) - self.offset
    }

    /// What is behind it and what is before it. Corners within `slack` of it are on both sides, and a
    /// side with no others is empty.
    pub fn cut(&self, polygon: &[Point], slack: f64) -> [Vec<Point>; 2] {
        let height = |point: &Point| {
            Some(self.height(point))
                .filter(|it| it.abs() > slack)
                .unwrap_or(0.0)
        };
        [-1.0, 1.0].map(|side| {
            let mut kept = Vec::new();
            if polygon.iter().any(|it| height(it) * side > 0.0) {
                for (from, to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
                    let [a, b] = [from, to].map(height);
                    kept.extend((a * side >= 0.0).then_some(*from));
                    kept.extend((a * b < 0.0).then(|| from.lerp(to, a / (a - b))));
                }
            }
            kept
        })
    }
}

pub(super) fn middle(points: &[Point]) -> Point {
    (points.iter().map(|it| it.coords).sum::<Vector>() / points.len() as f64).into()
}

/// A convex region, as its faces.
pub(super) struct Region(Vec<Vec<Point>>);

impl Region {
    pub fn between(ends: [Point; 2]) -> Self {
        let face = |axis: usize, end: usize| {
            let corner = |[u, v]: [usize; 2]| {
                let mut corner = ends[end];
                corner[(axis + 1) % 3] = ends[u][(axis + 1) % 3];
                corner[(axis + 2) % 3] = ends[v][(axis + 2) % 3];
                corner
            };
            [[0, 0], [0, 1], [1, 1], [1, 0]].map(corner).to_vec()
        };
        Self((0..6).map(|it| face(it / 2, it % 2)).collect())
    }

    pub fn corners(&self, slack: f64) -> Vec<Point> {
        distinct(self.0.iter().flatten(), slack)
    }

    pub fn cut(&self, plane: &Plane, slack: f64) -> [Self; 2] {
        let mut sides = [Vec::new(), Vec::new()];
        for face in &self.0 {
            for (side, part) in sides.iter_mut().zip(plane.cut(face, slack)) {
                side.extend((!part.is_empty()).then_some(part));
            }
        }
        let on_plane = sides
            .iter()
            .flatten()
            .flatten()
            .filter(|it| plane.height(it).abs() <= slack);
        let mut lid = distinct(on_plane, slack);
        if lid.len() >= 3 {
            let (center, [u, v]) = (middle(&lid), across(&plane.normal));
            // Rises with the angle, and needs no trigonometry, whose last bits differ between machines.
            let bearing = |point: &Point| {
                let [x, y] = [u, v].map(|it| it.dot(&(point - center)));
                (1.0 - x / (x.abs() + y.abs())).copysign(y)
            };
            lid.sort_by(|a, b| bearing(a).total_cmp(&bearing(b)));
            for side in sides.iter_mut().filter(|it| !it.is_empty()) {
                side.push(lid.clone());
            }
        }
        sides.map(Self)
    }
}

fn distinct<'a>(points: impl Iterator<Item = &'a Point>, slack: f64) -> Vec<Point> {
    let mut kept: Vec<Point> = Vec::new();
    for point in points {
        if kept.iter().all(|it| (it - point).norm() > slack) {
            kept.push(*point);
        }
    }
    kept
}
