//! Fewer triangles, by collapsing edges (Garland and Heckbert) to points that keep the volume
//! (Lindstrom and Turk).

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use nalgebra::Matrix3;

use super::math::{Point, Vector};
use super::surface::Surface;
use super::triangle::Triangle;

/// The cosine of the most that a collapse may turn a triangle.
const MOST_TURN: f64 = 0.2;
/// How strongly a new point is drawn to its edge's middle, against the planes.
const ANCHOR: f64 = 1e-5;

/// When to stop: at whichever comes first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Simplification {
    /// The share of the triangles to keep.
    pub ratio: f64,
    /// The furthest that a point may lie from the plane of any triangle that it stands for.
    pub error: f64,
}

/// The sum of squared distances to some planes: xᵀAx − 2bᵀx + c.
#[derive(Clone, Copy, Default)]
struct Quadric {
    a: Matrix3<f64>,
    b: Vector,
    c: f64,
}

impl Quadric {
    fn of_plane(normal: Vector, point: &Point) -> Self {
        let height = normal.dot(&point.coords);
        Self {
            a: normal * normal.transpose(),
            b: normal * height,
            c: height * height,
        }
    }

    fn plus(self, other: Self) -> Self {
        Self {
            a: self.a + other.a,
            b: self.b + other.b,
            c: self.c + other.c,
        }
    }

    fn at(&self, x: &Vector) -> f64 {
        (x.dot(&(self.a * x)) - 2.0 * self.b.dot(x) + self.c).max(0.0)
    }
}

/// A welded surface with fewer triangles. What was closed stays closed, with its holes and its volume.
pub fn simplify(surface: &Surface, goal: Simplification) -> Surface {
    let origin = surface
        .points
        .first()
        .map_or(Vector::zeros(), |it| it.coords);
    let mut work = Collapser::new(surface, origin);
    let wanted = (surface.triangles.len() as f64 * goal.ratio).floor() as usize;
    // A collapse that is refused may be allowed once its neighbours have gone.
    while work.pass(wanted, goal.error * goal.error) {}
    let mut left = work.surface;
    let mut is_alive = work.is_alive.into_iter();
    left.triangles.retain(|_| is_alive.next() == Some(true));
    left.points.iter_mut().for_each(|it| *it += origin);
    left.renumbered(&(0..left.points.len() as u32).collect::<Vec<_>>())
}

struct Collapser {
    surface: Surface,
    is_alive: Vec<bool>,
    count: usize,
    /// By point: its triangles, its planes, how often it has changed, and whether it is on a rim.
    around: Vec<Vec<u32>>,
    quadrics: Vec<Quadric>,
    versions: Vec<u32>,
    is_on_rim: Vec<bool>,
}

/// The bits of a cost, the edge's ends, and the sum of their versions.
type Offer = Reverse<(u64, [u32; 2], u32)>;

impl Collapser {
    fn new(surface: &Surface, origin: Vector) -> Self {
        let mut surface = surface.clone();
        surface.points.iter_mut().for_each(|it| *it -= origin);
        let count = surface.points.len();
        let (mut around, mut quadrics) = (vec![Vec::new(); count], vec![Quadric::default(); count]);
        let mut is_on_rim = vec![false; count];
        for (index, neighbours) in surface.neighbours().into_iter().enumerate() {
            let (face, corners) = (
                surface.triangle(index),
                surface.triangles[index].map(|it| it as usize),
            );
            for (side, [from, to]) in face.edges().into_iter().enumerate() {
                around[corners[side]].push(index as u32);
                quadrics[corners[side]] =
                    quadrics[corners[side]].plus(Quadric::of_plane(face.normal(), &from));
                if neighbours[side].is_none() {
                    let outward = (to - from).cross(&face.normal()).try_normalize(0.0);
                    for end in [corners[side], corners[(side + 1) % 3]] {
                        quadrics[end] = quadrics[end]
                            .plus(Quadric::of_plane(outward.unwrap_or_default(), &from));
                        is_on_rim[end] = true;
                    }
                }
            }
        }
        Self {
            is_alive: vec![true; surface.triangles.len()],
            count: surface.triangles.len(),
            versions: vec![0; count],
            surface,
            around,
            quadrics,
            is_on_rim,
        }
    }

    /// Says whether another pass may do more.
    fn pass(&mut self, wanted: usize, most_cost: f64) -> bool {
        let before = self.count;
        let mut offers = BinaryHeap::new();
        for from in 0..self.around.len() as u32 {
            let later = self.ring(from).into_iter().filter(|&to| to > from);
            offers.extend(later.map(|to| self.offer([from, to])));
        }
        while let Some(Reverse((_, edge, version))) = offers.pop().filter(|_| self.count > wanted) {
            if version != self.version(edge) {
                continue;
            }
            let (point, cost) = self.placement(edge);
            if cost <= most_cost && self.keeps_topology(edge) && self.keeps_facing(edge, &point) {
                self.collapse(edge, point);
                offers.extend(
                    self.ring(edge[0])
                        .into_iter()
                        .map(|to| self.offer([edge[0], to])),
                );
            }
        }
        self.count > wanted && 100 * self.count < 99 * before
    }

    fn version(&self, edge: [u32; 2]) -> u32 {
        self.versions[edge[0] as usize] + self.versions[edge[1] as usize]
    }

    fn offer(&self, edge: [u32; 2]) -> Offer {
        let [a, b] = edge.map(|it| self.surface.points[it as usize]);
        // Among equals the shortest goes first, or one point of a flat face would gather all its edges.
        let cost = self.placement(edge).1 + 1e-8 * (a - b).norm_squared();
        Reverse((cost.to_bits(), edge, self.version(edge)))
    }

    fn ring(&self, point: u32) -> Vec<u32> {
        let faces = self.around[point as usize].iter();
        let mut ring: Vec<u32> = faces
            .flat_map(|&it| self.surface.triangles[it as usize])
            .collect();
        ring.sort_unstable();
        ring.dedup();
        ring.retain(|&it| it != point);
        ring
    }

    fn has(&self, face: u32, point: u32) -> bool {
        self.surface.triangles[face as usize].contains(&point)
    }

    /// The triangles at either end of an edge, each once.
    fn star(&self, [a, b]: [u32; 2]) -> impl Iterator<Item = u32> {
        let others = self.around[b as usize]
            .iter()
            .filter(move |&&it| !self.has(it, a));
        self.around[a as usize].iter().chain(others).copied()
    }

    fn placement(&self, edge: [u32; 2]) -> (Point, f64) {
        let [a, b] = edge.map(|it| it as usize);
        let quadric = self.quadrics[a].plus(self.quadrics[b]);
        let middle = (self.surface.points[a].coords + self.surface.points[b].coords) / 2.0;
        let anchored = quadric.a + Matrix3::identity() * (ANCHOR * quadric.a.trace());
        let inverse = anchored.try_inverse().unwrap_or_default();
        let mut offset = inverse * (quadric.b - quadric.a * middle);
        if !self.is_on_rim[a] && !self.is_on_rim[b] {
            // The tetrahedra from the new point to the old triangles must sum to nothing.
            let (mut gradient, mut volume) = (Vector::zeros(), 0.0);
            for face in self.star(edge).map(|it| self.surface.triangle(it as usize)) {
                let [p, q, r] = face.0.map(|it| it.coords - middle);
                gradient += (q - p).cross(&(r - p));
                volume += p.dot(&q.cross(&r));
            }
            let give = inverse * gradient;
            if gradient.dot(&give) > 0.0 {
                offset += give * ((volume - gradient.dot(&offset)) / gradient.dot(&give));
            }
        }
        ((middle + offset).into(), quadric.at(&(middle + offset)))
    }

    /// The link condition: the ends may share only the neighbours across the edge's own triangles.
    fn keeps_topology(&self, [a, b]: [u32; 2]) -> bool {
        let shared = self.around[a as usize]
            .iter()
            .filter(|&&it| self.has(it, b))
            .count();
        let (first, second) = (self.ring(a), self.ring(b));
        let common = first.iter().filter(|it| second.contains(it)).count();
        let pinches = shared == 2 && self.is_on_rim[a as usize] && self.is_on_rim[b as usize];
        let left = first.len() + second.len() - common - 2;
        (1..=2).contains(&shared) && common == shared && !pinches && left > shared
    }

    fn keeps_facing(&self, [a, b]: [u32; 2], point: &Point) -> bool {
        let mut kept = self
            .star([a, b])
            .filter(|&it| !(self.has(it, a) && self.has(it, b)));
        kept.all(|face| {
            let moved = |it: u32| {
                if it == a || it == b {
                    *point
                } else {
                    self.surface.points[it as usize]
                }
            };
            let after = Triangle(self.surface.triangles[face as usize].map(moved));
            let before = self.surface.triangle(face as usize).normal();
            before == Vector::zeros() || before.dot(&after.normal()) > MOST_TURN
        })
    }

    fn collapse(&mut self, [a, b]: [u32; 2], point: Point) {
        let [kept, gone] = [a as usize, b as usize];
        for face in std::mem::take(&mut self.around[gone]) {
            let corners = &mut self.surface.triangles[face as usize];
            if corners.contains(&a) {
                (self.is_alive[face as usize], self.count) = (false, self.count - 1);
                for corner in *corners {
                    self.around[corner as usize].retain(|&it| it != face);
                }
            } else {
                *corners = corners.map(|it| if it == b { a } else { it });
                self.around[kept].push(face);
            }
        }
        self.surface.points[kept] = point;
        self.quadrics[kept] = self.quadrics[kept].plus(self.quadrics[gone]);
        self.is_on_rim[kept] |= self.is_on_rim[gone];
        self.versions[kept] += 1;
        self.versions[gone] += 1;
    }
}
