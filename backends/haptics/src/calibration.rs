//! From a device's coordinates to the world's.

use nalgebra::{Matrix3, Matrix4, UnitQuaternion};

use crate::math::{Pose, Vector, to_world};

/// Places a device's workspace in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Calibration {
    pub(crate) stretch: Matrix3<f64>,
    pub(crate) origin: Vector,
    /// The turn, or mirroring, that is nearest to `stretch`. Forces keep their size.
    pub(crate) axes: Matrix3<f64>,
    pub(crate) turn: UnitQuaternion<f64>,
    scale: f64,
}

impl Default for Calibration {
    fn default() -> Self {
        Self {
            stretch: Matrix3::identity(),
            origin: Vector::zeros(),
            axes: Matrix3::identity(),
            turn: UnitQuaternion::identity(),
            scale: 1.0,
        }
    }
}

impl Calibration {
    /// `matrix` places positions, and `turn` goes before orientations. `None` if the matrix
    /// flattens space, or is not finite.
    pub fn new(matrix: &Matrix4<f64>, turn: UnitQuaternion<f64>) -> Option<Self> {
        matrix.iter().all(|it| it.is_finite()).then_some(())?;
        let stretch: Matrix3<f64> = matrix.fixed_view::<3, 3>(0, 0).into();
        let parts = stretch.try_svd(true, true, f64::EPSILON, 1000)?;
        let scale = parts.singular_values.max();
        (parts.singular_values.min() > 1e-6 * scale).then_some(Self {
            stretch,
            origin: matrix.fixed_view::<3, 1>(0, 3).into(),
            axes: parts.u? * parts.v_t?,
            turn,
            scale,
        })
    }

    /// The most that it enlarges a motion. A spring is this much stiffer in the hand than in the scene.
    pub fn scale(&self) -> f64 {
        self.scale
    }

    /// Where a point of the workspace lies in the world.
    pub fn place(&self, position: Vector) -> Vector {
        self.stretch * position + self.origin
    }

    /// The same workspace, carried along by `motion`.
    pub(crate) fn moved(mut self, motion: &Pose) -> Self {
        let turn = motion.rotation.to_rotation_matrix();
        self.stretch = turn * self.stretch;
        self.axes = turn * self.axes;
        self.origin = to_world(motion, self.origin);
        self.turn = motion.rotation * self.turn;
        self
    }
}
