//! The Rust types of field values that nalgebra and the standard library lack.

use std::sync::Arc;

use nalgebra::{Unit, UnitQuaternion, Vector3};

/// The value of a multi-valued field. Shared, so that big arrays are never copied.
pub type List<T> = Arc<[T]>;

/// The value of an `SFString`.
pub type Text = Arc<str>;

/// Seconds of scene time, which starts at 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Time(pub f64);

/// Red, green and blue, each from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Color(pub [f32; 3]);

/// Red, green, blue and opacity, each from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ColorRgba(pub [f32; 4]);

/// A turn about an axis, kept as it was written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rotation {
    /// Of any length.
    pub axis: Vector3<f32>,
    /// Radians, anticlockwise as seen from the axis's tip.
    pub angle: f32,
}

impl Default for Rotation {
    fn default() -> Self {
        Self {
            axis: Vector3::z(),
            angle: 0.0,
        }
    }
}

impl Rotation {
    /// The same turn as a quaternion. An axis of no length is no turn.
    #[inline]
    pub fn quaternion(&self) -> UnitQuaternion<f32> {
        match Unit::try_new(self.axis, 1e-18) {
            Some(axis) => UnitQuaternion::from_axis_angle(&axis, self.angle),
            None => UnitQuaternion::identity(),
        }
    }

    /// The turn `share` of the way to `other`, by the short way and at a steady rate.
    #[doc(hidden)]
    #[must_use]
    pub fn towards(&self, other: &Self, share: f32) -> Self {
        /// The cosine of half of 0.05 rad. A straight blend of nearer turns is within 1e-6 rad.
        const NEAR: f32 = 0.9997;
        if share == 0.0 {
            return *self;
        }
        let (from, to) = (self.quaternion(), other.quaternion());
        let cosine = from.dot(&to);
        let weights = match cosine.abs() {
            NEAR.. => [1.0 - share, share],
            far => [1.0 - share, share].map(|it| (it * far.acos()).sin()),
        };
        let sum = from.coords * weights[0] + to.coords * (weights[1] * cosine.signum());
        UnitQuaternion::new_normalize(sum.into()).into()
    }
}

impl From<UnitQuaternion<f32>> for Rotation {
    /// The angle is from 0 to π.
    #[inline]
    fn from(turn: UnitQuaternion<f32>) -> Self {
        let sine = turn.imag().norm();
        if sine < 1e-18 {
            return Self::default();
        }
        Self {
            // Adding zero turns -0 into 0.
            axis: (turn.imag() / sine.copysign(turn.w)).add_scalar(0.0),
            angle: 2.0 * sine.atan2(turn.w.abs()),
        }
    }
}

/// X3D's uncompressed picture.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Image {
    /// Pixels across.
    pub width: u32,
    /// Pixels up.
    pub height: u32,
    /// Bytes to a pixel: grey, grey and alpha, RGB or RGBA.
    pub components: u8,
    /// Rows from the bottom, one number to a pixel, the first component in its highest byte.
    pub pixels: List<u32>,
}

impl Image {
    /// From the width, the height, the components and then the pixels, as files list them.
    pub(super) fn from_numbers(numbers: &[u32]) -> Result<Self, String> {
        let &[width, height, components @ 0..=4, ref pixels @ ..] = numbers else {
            return Err("an image starts with its width, its height and 0 to 4 components".into());
        };
        if Self::pixel_count(width, height) != pixels.len() {
            let found = pixels.len();
            return Err(format!("a {width} by {height} image has {found} pixels"));
        }
        Ok(Self {
            width,
            height,
            components: components as u8,
            pixels: pixels.into(),
        })
    }

    pub(super) fn pixel_count(width: u32, height: u32) -> usize {
        (width as usize).saturating_mul(height as usize)
    }

    pub(super) fn numbers(&self) -> impl Iterator<Item = u32> {
        [self.width, self.height, self.components.into()]
            .into_iter()
            .chain(self.pixels.iter().copied())
    }
}

/// A running node. Once the node is removed, its id finds nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NodeId {
    pub(crate) index: u32,
    pub(crate) generation: u32,
}

impl NodeId {
    /// Small and dense, so that it can index a table. Reused after the node is removed.
    pub fn index(self) -> usize {
        self.index as usize
    }
}
