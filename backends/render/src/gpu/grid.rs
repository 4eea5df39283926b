//! The ground grid's spacing.

use bytemuck::{Pod, Zeroable};

use super::projection::{Projection, to_center};
use crate::camera::Camera;

/// As in frame.wgsl.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Grid {
    eye: [f32; 3],
    spacing: f32,
    phase: [f32; 2],
    coarseness: f32,
    distance: f32,
}

impl Grid {
    /// `None` from a camera in the ground's own plane.
    pub(super) fn new(camera: &Camera, projection: &Projection) -> Option<Self> {
        let eye = camera.pose.translation.vector;
        let height = eye.y.abs();
        // A scene may leave the centre at the origin, however far from it the camera stands.
        let to_center = to_center(camera);
        let distance = match projection.is_parallel {
            true => projection.parallel_distance(),
            false => to_center.max(height).min(10.0 * height),
        };
        let level = f64::from(distance).log10() - 1.0;
        let spacing = 10_f64.powf(level.floor());
        (spacing as f32).is_normal().then(|| Self {
            eye: eye.map(|x| (f64::from(x) / spacing) as f32).into(),
            spacing: spacing as f32,
            phase: [eye.x, eye.z].map(|x| (f64::from(x) / spacing % 100.0) as f32),
            coarseness: (level - level.floor()) as f32,
            distance: (f64::from(distance) / spacing) as f32,
        })
    }
}
