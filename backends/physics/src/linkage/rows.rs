//! Weighted least squares over rows that each concern two bodies.

use nalgebra::{Cholesky, DMatrix, DVector, Dyn, Vector3};

/// Against the loads, which come to 1. Each gives way to those above it.
pub(super) mod weights {
    pub const DRIVE: f64 = 1e10;
    pub const JOINT: f64 = 1e8;
    pub const ABUTMENT: f64 = 1e6;
    pub const MOTOR: f64 = 1e5;
}

/// What gives more than this to a unit load is held by no joint or motor.
const LOOSE: f64 = 10.0 / weights::MOTOR;

/// A linear function of the unknowns, and the value that it should have.
#[derive(Clone, Copy)]
pub(super) struct Row {
    /// For each body that moves: its first column, and the factors of its shift and its turn.
    sides: [Option<(usize, [Vector3<f64>; 2])>; 2],
    pub wanted: f64,
    pub weight: f64,
}

impl Row {
    pub fn new(sides: [Option<(usize, [Vector3<f64>; 2])>; 2]) -> Self {
        Self {
            sides,
            wanted: 0.0,
            weight: 0.0,
        }
    }

    pub fn wanting(self, wanted: f64, weight: f64) -> Self {
        Self {
            wanted,
            weight,
            ..self
        }
    }

    pub fn reversed(self) -> Self {
        Self::new(
            self.sides
                .map(|side| side.map(|(column, factors)| (column, factors.map(|it| -it)))),
        )
    }

    fn terms(&self) -> impl Iterator<Item = (usize, f64)> {
        let sides = self.sides.iter().flatten();
        sides.flat_map(|(column, factors)| {
            (0..6).map(move |it| (column + it, factors[it / 3][it % 3]))
        })
    }

    pub fn of(&self, unknowns: &DVector<f64>) -> f64 {
        self.terms()
            .map(|(column, factor)| factor * unknowns[column])
            .sum()
    }

    pub fn add_to(&self, vector: &mut DVector<f64>, times: f64) {
        self.terms()
            .for_each(|(column, factor)| vector[column] += factor * times);
    }
}

/// The normal equations.
#[derive(Clone)]
pub(super) struct System {
    matrix: DMatrix<f64>,
    right: DVector<f64>,
}

impl System {
    /// `resistance` is what opposes any step.
    pub fn new(resistance: DMatrix<f64>, rows: &[Row]) -> Self {
        let mut system = Self {
            right: DVector::zeros(resistance.nrows()),
            matrix: resistance,
        };
        // A light body's spin about a pin must not be lost in the rounding of the heaviest rows.
        for index in 0..system.right.len() {
            system.matrix[(index, index)] += weights::DRIVE * 1e-14;
        }
        rows.iter().for_each(|it| system.add(it));
        system
    }

    fn add(&mut self, row: &Row) {
        row.add_to(&mut self.right, row.weight * row.wanted);
        for (a, first) in row.terms() {
            row.terms()
                .for_each(|(b, second)| self.matrix[(a, b)] += row.weight * first * second);
        }
    }

    pub fn factored(&self) -> Option<Factors> {
        self.matrix.clone().cholesky().map(Factors)
    }

    /// The best step under `forces`, and those of `pushing` that bear. These are met or exceeded.
    pub fn solve(
        &self,
        forces: &DVector<f64>,
        pushing: &[Row],
    ) -> Option<(DVector<f64>, Vec<Row>)> {
        let mut bears = vec![false; pushing.len()];
        for left in (0..8).rev() {
            let bearing: Vec<Row> = (pushing.iter().zip(&bears))
                .filter(|it| *it.1)
                .map(|it| *it.0)
                .collect();
            let mut system = self.clone();
            bearing.iter().for_each(|it| system.add(it));
            let step = system.factored()?.solve(&(system.right + forces));
            let falls_short: Vec<bool> =
                pushing.iter().map(|it| it.of(&step) < it.wanted).collect();
            if falls_short == bears || left == 0 {
                return step
                    .iter()
                    .all(|it| it.is_finite())
                    .then_some((step, bearing));
            }
            bears = falls_short;
        }
        None
    }
}

pub(super) struct Factors(Cholesky<f64, Dyn>);

impl Factors {
    pub fn solve(&self, forces: &DVector<f64>) -> DVector<f64> {
        self.0.solve(forces)
    }

    /// Whether any body is loose in any way.
    pub fn has_freedom(&self) -> bool {
        // No freedom is at right angles to a load with no pattern.
        let load = DVector::from_fn(self.0.l_dirty().nrows(), |row, _| {
            (row as f64 * 0.618_034).fract() + 0.5
        });
        self.solve(&load).amax() > LOOSE
    }

    pub fn gives_along(&self, row: &Row) -> bool {
        let mut load = DVector::zeros(self.0.l_dirty().nrows());
        row.add_to(&mut load, 1.0);
        row.of(&self.solve(&load)) > LOOSE
    }
}
