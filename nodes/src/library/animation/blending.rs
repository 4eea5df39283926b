//! Finds the two keys around a fraction, and blends their values.

use fieldroute_core::{Color, Rotation};
use nalgebra::{SVector, UnitQuaternion, Vector3};

/// The keys before and after `fraction`, and how far it is between them. Outside the keys both are
/// the nearest. Where keys repeat, the later holds from there on.
#[inline]
pub(super) fn span(keys: &[f32], fraction: f32) -> Option<(usize, usize, f32)> {
    let last = keys.len().checked_sub(1)?;
    Some(match keys.partition_point(|key| *key <= fraction) {
        0 => (0, 0, 0.0),
        next if next > last => (last, last, 0.0),
        next => {
            let (from, to) = (keys[next - 1], keys[next]);
            (
                next - 1,
                next,
                if to > from {
                    (fraction - from) / (to - from)
                } else {
                    0.0
                },
            )
        }
    })
}

/// Says what is wrong with keys that have `values` values: one each or, if `has_many`, any fixed count.
pub(super) fn check_keys(keys: &[f32], values: usize, has_many: bool) -> Option<String> {
    let count = keys.len();
    let fits = values == count || (has_many && values.is_multiple_of(count));
    if !keys.is_sorted() {
        Some("its keys are not in rising order".into())
    } else if !fits && values > 0 && count > 0 {
        Some(format!(
            "it has {count} keys and {values} values, so the surplus is not used"
        ))
    } else {
        None
    }
}

pub(super) fn scalars(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

pub(super) fn vectors<const N: usize>(
    from: SVector<f32, N>,
    to: SVector<f32, N>,
    share: f32,
) -> SVector<f32, N> {
    from + (to - from) * share
}

/// By the short way, at a steady rate.
pub(super) fn rotations(from: Rotation, to: Rotation, share: f32) -> Rotation {
    from.towards(&to, share)
}

/// Along the great circle.
pub(super) fn normals(from: Vector3<f32>, to: Vector3<f32>, share: f32) -> Vector3<f32> {
    let turn = UnitQuaternion::scaled_rotation_between(&from, &to, share);
    let blended = turn.map_or(if share < 0.5 { from } else { to }, |turn| turn * from);
    blended.try_normalize(0.0).unwrap_or(blended)
}

/// Through hue, saturation and value, as X3D asks, by the short way round the hues.
pub(super) fn colors(from: Color, to: Color, share: f32) -> Color {
    if share == 0.0 {
        return from;
    }
    let ((from_hue, from_rest), (to_hue, to_rest)) = (hsv(from), hsv(to));
    let start = from_hue.or(to_hue).unwrap_or(0.0);
    let turn = (to_hue.unwrap_or(start) - start + 3.0).rem_euclid(6.0) - 3.0;
    let hue = start + turn * share;
    let [saturation, value] = vectors(from_rest.into(), to_rest.into(), share).into();
    Color([5.0, 3.0, 1.0].map(|offset: f32| {
        let sector = (offset + hue).rem_euclid(6.0);
        value * (1.0 - saturation * sector.min(4.0 - sector).clamp(0.0, 1.0))
    }))
}

/// The hue in sixths of a turn, which a grey lacks, then saturation and value.
fn hsv(Color([red, green, blue]): Color) -> (Option<f32>, [f32; 2]) {
    let value = red.max(green).max(blue);
    let chroma = value - red.min(green).min(blue);
    if chroma <= 0.0 {
        return (None, [0.0, value]);
    }
    let hue = if value == red {
        (green - blue) / chroma
    } else if value == green {
        2.0 + (blue - red) / chroma
    } else {
        4.0 + (red - green) / chroma
    };
    (Some(hue), [chroma / value, value])
}

/// The keys on either side of one, on a curve that is open or closed.
pub(super) struct Neighbours {
    pub before: usize,
    pub after: usize,
    /// What a tangent at the key is scaled by in the stretches before and after it, so that the
    /// speed does not jump where they differ in length.
    pub scales: [f32; 2],
}

impl Neighbours {
    /// The ends of an open curve have none.
    pub fn of(keys: &[f32], index: usize, is_closed: bool) -> Option<Self> {
        let last = keys.len() - 1;
        let (before, after) = match index == 0 || index == last {
            true if is_closed && last > 1 => (last - 1, 1),
            true => return None,
            false => (index - 1, index + 1),
        };
        let lengths = [
            keys[before + 1] - keys[before],
            keys[after] - keys[after - 1],
        ];
        let mean = lengths[0].midpoint(lengths[1]);
        Some(Self {
            before,
            after,
            scales: lengths.map(|it| if mean > 0.0 { it / mean } else { 1.0 }),
        })
    }
}
