//! From the camera's axes to the screen and the depth buffer.

use std::f32::consts::PI;

use crate::camera::Camera;
use crate::renderer::RenderError;

/// The screen runs from -1 to 1. Depth runs from 1 at the near plane to 0 at the far.
pub(super) struct Projection {
    /// In pixels.
    pub(super) size: [u32; 2],
    pub(super) is_parallel: bool,
    /// From a ray's slope, or in a parallel view its offset, to the screen.
    pub(super) focal: [f32; 2],
    /// The same for the sky, which is always seen in perspective.
    pub(super) sky_focal: [f32; 2],
    /// `[a, b]` such that the depth at distance `d` is `a + b / d`, or in a parallel view `a + b·d`.
    pub(super) depth: [f32; 2],
    near: f32,
}

impl Projection {
    pub(super) fn new(camera: &Camera, size: [u32; 2]) -> Result<Self, RenderError> {
        let refusal = |why| Err(RenderError::Camera(why));
        if !camera.pose.to_homogeneous().iter().all(|x| x.is_finite()) {
            return refusal("position or orientation is not finite");
        }
        if !(f32::MIN_POSITIVE..PI).contains(&camera.field_of_view) {
            return refusal("field of view is not between 0 and π");
        }
        let aspect = size[0] as f32 / size[1] as f32;
        let focal_of = |camera: &Camera| camera.half_view(aspect).map(f32::recip);
        let focal = focal_of(camera);
        if !focal
            .iter()
            .all(|it| (f32::MIN_POSITIVE..=f32::MAX).contains(it))
        {
            return refusal("view has no width or no height");
        }
        let to_center = to_center(camera);
        let near = camera.near.unwrap_or(if to_center > 0.0 {
            (to_center * 1e-3).min(1e-4)
        } else {
            1e-4
        });
        let far = camera.far.unwrap_or(f32::INFINITY);
        if !(near > 0.0 && far > near) {
            return refusal("near limit is not between 0 and its far limit");
        }
        // Floats are densest near 0, so surfaces are told apart by the same share of their distance
        // everywhere, and the near plane can be very near.
        let scale = near / (1.0 - near / far);
        Ok(Self {
            size,
            is_parallel: camera.orthographic.is_some(),
            focal,
            sky_focal: focal_of(&Camera::new(camera.pose, camera.field_of_view)),
            depth: [-scale / far, scale],
            near,
        })
    }

    /// A parallel view cannot see without end. With no far limit, this gives it one beyond the
    /// `farthest` item (m) and the ground that is in view.
    pub(super) fn reach(&mut self, camera: &Camera, farthest: impl FnOnce() -> f32) {
        if self.is_parallel {
            let far = camera.far.filter(|it| it.is_finite()).unwrap_or_else(|| {
                2.0 * farthest().max(to_center(camera)).max(self.near)
                    + 20.0 * self.parallel_distance()
            });
            self.depth = [far / (far - self.near), -1.0 / (far - self.near)];
        }
    }

    /// The distance from which an ordinary camera would see as much as this parallel view (m).
    pub(super) fn parallel_distance(&self) -> f32 {
        2.4 / self.focal[0].max(self.focal[1])
    }

    /// What is seen at a place on the screen, `ahead` metres away: right, up and ahead.
    pub(super) fn in_view(&self, [x, y]: [f64; 2], ahead: f64) -> [f64; 3] {
        let spread = if self.is_parallel { 1.0 } else { ahead };
        let [across, up] = self.focal.map(|it| spread / f64::from(it));
        [x * across, y * up, ahead]
    }
}

/// How far a camera is from what it orbits (m).
pub(super) fn to_center(camera: &Camera) -> f32 {
    (camera.center.coords - camera.pose.translation.vector).norm()
}
