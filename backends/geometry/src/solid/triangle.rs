//! Distances to and between triangles.

use super::math::{Point, Vector};

#[derive(Clone, Copy)]
pub(super) struct Triangle(pub [Point; 3]);

impl Triangle {
    /// Its normal, times twice its area.
    pub fn cross(&self) -> Vector {
        let [a, b, c] = self.0;
        (b - a).cross(&(c - a))
    }

    pub fn area(&self) -> f64 {
        self.cross().norm() / 2.0
    }

    /// Zero if it has no area.
    pub fn normal(&self) -> Vector {
        self.cross().try_normalize(0.0).unwrap_or_default()
    }

    pub fn middle(&self) -> Point {
        let [a, b, c] = self.0;
        a + ((b - a) + (c - a)) / 3.0
    }

    pub fn edges(&self) -> [[Point; 2]; 3] {
        let [a, b, c] = self.0;
        [[a, b], [b, c], [c, a]]
    }

    /// A point on it, from a sequence that covers it evenly.
    pub fn scattered(&self, number: usize) -> Point {
        // The reciprocals of the plastic number and of its square.
        let [u, v] = [0.754_877_666_246_693, 0.569_840_290_998_053]
            .map(|it: f64| (0.3 + it * number as f64).fract());
        let (u, v) = if u + v > 1.0 {
            (1.0 - u, 1.0 - v)
        } else {
            (u, v)
        };
        let [a, b, c] = self.0;
        a + (b - a) * u + (c - a) * v
    }

    /// How many times `direction` the line from `origin` goes to meet it, from either side.
    pub fn meet(&self, origin: &Point, direction: &Vector) -> Option<f64> {
        let [a, b, c] = self.0.map(|it| it - origin);
        let sides = [b.cross(&c), c.cross(&a), a.cross(&b)].map(|it| it.dot(direction));
        let is_within = sides.iter().all(|it| *it >= 0.0) || sides.iter().all(|it| *it <= 0.0);
        let normal = self.cross();
        let slope = normal.dot(direction);
        (is_within && slope != 0.0).then(|| normal.dot(&a) / slope)
    }

    /// Its point that is nearest to `point`.
    pub fn nearest_to(&self, point: &Point) -> Point {
        let normal = self.cross();
        let (mut best, mut least) = (None, f64::INFINITY);
        for [from, to] in self.edges() {
            if (to - from).cross(&(point - from)).dot(&normal) <= 0.0 {
                let near = on_segment([from, to], point);
                let distance = (near - point).norm_squared();
                if distance < least {
                    (best, least) = (Some(near), distance);
                }
            }
        }
        best.unwrap_or_else(|| {
            point - normal * ((point - self.0[0]).dot(&normal) / normal.norm_squared())
        })
    }

    /// The middle of the line along which the two cut each other.
    pub fn crossing(&self, other: &Self) -> Option<Point> {
        let (mut sum, mut count) = (Vector::zeros(), 0);
        for (edges, face) in [(self, other), (other, self)] {
            for [from, to] in edges.edges() {
                if let Some(share) = face
                    .meet(&from, &(to - from))
                    .filter(|it| (0.0..=1.0).contains(it))
                {
                    sum += from.coords.lerp(&to.coords, share);
                    count += 1;
                }
            }
        }
        (count > 0).then(|| (sum / f64::from(count)).into())
    }

    /// The nearest two points, one on each.
    pub fn nearest_pair(&self, other: &Self) -> [Point; 2] {
        if let Some(point) = self.crossing(other) {
            return [point; 2];
        }
        let (mut nearest, mut least) = ([self.0[0], other.0[0]], f64::INFINITY);
        let mut consider = |pair: [Point; 2]| {
            let gap = (pair[0] - pair[1]).norm_squared();
            if gap < least {
                (nearest, least) = (pair, gap);
            }
        };
        for (mine, theirs) in self.edges().into_iter().zip(other.0) {
            consider([mine[0], other.nearest_to(&mine[0])]);
            consider([self.nearest_to(&theirs), theirs]);
            for edge in other.edges() {
                consider(between_segments(mine, edge));
            }
        }
        nearest
    }

    /// How far a ray in its plane goes from a point on it before it leaves.
    pub fn run_from(&self, point: &Point, direction: &Vector) -> f64 {
        let normal = self.cross();
        let exits = self.edges().into_iter().filter_map(|[from, to]| {
            let outward = (to - from).cross(&normal);
            let slope = outward.dot(direction);
            (slope > 0.0).then(|| outward.dot(&(from - point)) / slope)
        });
        exits.reduce(f64::min).unwrap_or(0.0).max(0.0)
    }
}

fn on_segment([from, to]: [Point; 2], point: &Point) -> Point {
    let along = to - from;
    let share = (point - from).dot(&along) / along.norm_squared().max(f64::MIN_POSITIVE);
    from + along * share.clamp(0.0, 1.0)
}

/// Exact where the nearest points are inside both. The ends are measured against whole triangles.
fn between_segments(first: [Point; 2], second: [Point; 2]) -> [Point; 2] {
    let (u, v) = (first[1] - first[0], second[1] - second[0]);
    let normal = u.cross(&v);
    let share = (second[0] - first[0]).cross(&v).dot(&normal)
        / normal.norm_squared().max(f64::MIN_POSITIVE);
    let near = first[0] + u * share.clamp(0.0, 1.0);
    [near, on_segment(second, &near)]
}
