//! Solves constraints on velocities by projected Gauss–Seidel.

use nalgebra::Matrix6;

use crate::math::{Six, Vector, six};

/// How many rows a tick may relax, over all its passes. Each tick starts from the last one's
/// impulses, so what is left over is finished in the next.
const EFFORT: usize = 12_000;
const FEWEST_PASSES: usize = 8;
/// A pass that changes no row's speed by more than this is the last, m/s or rad/s.
const SETTLED: f64 = 1e-6;
pub(super) const MOST_ROWS: usize = 2048;

/// A body that the solver moves.
#[derive(Clone, Copy)]
pub(super) struct Mover {
    pub object: usize,
    pub center: Vector,
    pub velocity: Six,
    pub inverse_mass: Matrix6<f64>,
}

/// One side of a row.
#[derive(Clone, Copy)]
pub(super) enum Side {
    Mover(usize),
    /// Something that no impulse moves, with its centre and its velocity.
    Given(Vector, Six),
}

impl Side {
    pub const STILL: Self = Self::Given(
        Vector::new(0.0, 0.0, 0.0),
        Six::new(0.0, 0.0, 0.0, 0.0, 0.0, 0.0),
    );
}

/// Keeps one speed at a target, with an impulse that is within bounds.
#[derive(Clone, Copy)]
pub(super) struct Row {
    movers: [Option<usize>; 2],
    /// The speed is the sum of each side's velocity along these.
    directions: [Six; 2],
    /// The change in each side's velocity for a unit of impulse.
    responses: [Six; 2],
    /// The part of the speed that comes from given sides.
    given: f64,
    pub target: f64,
    /// The speed by which it gives way for a unit of impulse.
    pub softness: f64,
    pub bounds: Bounds,
    pub impulse: f64,
    /// Its speed's answer to a unit of impulse.
    mobility: f64,
}

#[derive(Clone, Copy)]
pub(super) enum Bounds {
    Between(f64, f64),
    /// Within `factor` times the impulse of the row at `load`. With a `twin`, which is the next row
    /// or the one before, the two are bounded together by a circle.
    Friction {
        load: usize,
        factor: f64,
        twin: Option<usize>,
    },
}

impl Bounds {
    pub const NONE: Self = Self::Between(f64::NEG_INFINITY, f64::INFINITY);
    pub const PUSH: Self = Self::Between(0.0, f64::INFINITY);
}

pub(super) struct System {
    pub movers: Vec<Mover>,
    pub rows: Vec<Row>,
}

impl System {
    pub fn has_room_for(&self, rows: usize) -> bool {
        self.rows.len() + rows <= MOST_ROWS
    }

    /// How fast the second side's `points[1]` leaves the first's `points[0]` along `direction`.
    pub fn sliding(&self, sides: [Side; 2], points: [Vector; 2], direction: Vector) -> Row {
        let lever = |place: usize| {
            let center = match sides[place] {
                Side::Mover(mover) => self.movers[mover].center,
                Side::Given(center, _) => center,
            };
            six(direction, (points[place] - center).cross(&direction))
        };
        self.row(sides, [-lever(0), lever(1)])
    }

    /// How fast the second side turns against the first about `axis`.
    pub fn turning(&self, sides: [Side; 2], axis: Vector) -> Row {
        let direction = six(Vector::zeros(), axis);
        self.row(sides, [-direction, direction])
    }

    fn row(&self, sides: [Side; 2], directions: [Six; 2]) -> Row {
        let mut row = Row {
            movers: [None; 2],
            directions,
            responses: [Six::zeros(); 2],
            given: 0.0,
            target: 0.0,
            softness: 0.0,
            bounds: Bounds::NONE,
            impulse: 0.0,
            mobility: 0.0,
        };
        for (place, side) in sides.into_iter().enumerate() {
            match side {
                Side::Mover(mover) => {
                    row.movers[place] = Some(mover);
                    row.responses[place] = self.movers[mover].inverse_mass * directions[place];
                }
                Side::Given(_, velocity) => row.given += directions[place].dot(&velocity),
            }
        }
        row.mobility = row.coupling(&row);
        row
    }

    pub fn speed(&self, row: &Row) -> f64 {
        speed(&self.movers, row)
    }

    pub fn add(&mut self, row: Row) -> usize {
        self.rows.push(row);
        self.rows.len() - 1
    }

    /// Adds an unbounded row between the same sides as those from `first` on, less what those
    /// already hold. One pass then solves them all together, however long their levers.
    pub fn add_independent(&mut self, mut row: Row, first: usize) -> usize {
        let whole = row.mobility;
        for earlier in self.rows[first..].iter().filter(|it| it.mobility > 0.0) {
            let share = row.coupling(earlier) / earlier.mobility;
            for side in 0..2 {
                row.directions[side] -= earlier.directions[side] * share;
                row.responses[side] -= earlier.responses[side] * share;
            }
            row.given -= earlier.given * share;
            row.target -= earlier.target * share;
        }
        let left = row.coupling(&row);
        row.mobility = if left > 1e-12 * whole { left } else { 0.0 };
        self.add(row)
    }

    pub fn solve(&mut self) {
        for row in &mut self.rows {
            if row.mobility <= 0.0 {
                row.impulse = 0.0;
            }
            strike(&mut self.movers, row, row.impulse);
        }
        for _ in 0..(EFFORT / self.rows.len().max(1)).max(FEWEST_PASSES) {
            let mut largest: f64 = 0.0;
            for place in 0..self.rows.len() {
                largest = largest.max(self.relax(place));
            }
            if largest < SETTLED {
                break;
            }
        }
    }

    /// Returns how much that has changed the row's speed.
    fn relax(&mut self, place: usize) -> f64 {
        let row = &self.rows[place];
        if row.mobility <= 0.0 {
            return 0.0;
        }
        let error = |row: &Row| row.target - speed(&self.movers, row) - row.softness * row.impulse;
        let free = || row.impulse + error(row) / (row.mobility + row.softness);
        match row.bounds {
            Bounds::Between(least, most) => self.set(place, free().max(least).min(most)),
            Bounds::Friction {
                load,
                factor,
                twin: None,
            } => {
                let most = factor * self.rows[load].impulse;
                self.set(place, free().max(-most).min(most))
            }
            Bounds::Friction {
                twin: Some(twin), ..
            } if twin < place => 0.0,
            Bounds::Friction {
                load,
                factor,
                twin: Some(twin),
            } => {
                // One step size for both, or friction would not lie against the sliding.
                let other = &self.rows[twin];
                let step = (row.mobility.max(other.mobility) + row.coupling(other).abs()).recip();
                let wanted = [row, other].map(|it| it.impulse + error(it) * step);
                let size = (wanted[0] * wanted[0] + wanted[1] * wanted[1]).sqrt();
                let most = factor * self.rows[load].impulse;
                let kept = if size > most { most / size } else { 1.0 };
                self.set(place, wanted[0] * kept)
                    .max(self.set(twin, wanted[1] * kept))
            }
        }
    }

    fn set(&mut self, place: usize, impulse: f64) -> f64 {
        let row = &mut self.rows[place];
        let change = impulse - std::mem::replace(&mut row.impulse, impulse);
        if change != 0.0 {
            strike(&mut self.movers, row, change);
        }
        (change * row.mobility).abs()
    }
}

impl Row {
    /// The change in its speed for a unit of impulse in a row between the same sides.
    fn coupling(&self, other: &Self) -> f64 {
        self.directions[0].dot(&other.responses[0]) + self.directions[1].dot(&other.responses[1])
    }

    /// Makes it a spring and a damper, solved at the end of the tick. `force` is what they give
    /// at no speed, and `resistance` how much less for each unit of speed.
    pub fn springy(mut self, force: f64, resistance: f64) -> Self {
        if resistance > 0.0 {
            self.target = force / resistance;
            self.softness = (resistance * fieldroute_devices::TICK).recip();
        } else {
            self.bounds = Bounds::Between(0.0, 0.0);
        }
        self
    }

    /// The impulse and the angular impulse that it has given each mover.
    pub fn impulses(&self) -> impl Iterator<Item = (usize, Six)> {
        (0..2).filter_map(|it| Some((self.movers[it]?, self.directions[it] * self.impulse)))
    }
}

fn speed(movers: &[Mover], row: &Row) -> f64 {
    let part = |side: usize| {
        row.movers[side].map_or(0.0, |it| row.directions[side].dot(&movers[it].velocity))
    };
    row.given + part(0) + part(1)
}

fn strike(movers: &mut [Mover], row: &Row, impulse: f64) {
    for side in 0..2 {
        if let Some(mover) = row.movers[side] {
            movers[mover].velocity += row.responses[side] * impulse;
        }
    }
}
