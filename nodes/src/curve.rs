//! The value of a keyed number at any tick.

use fieldroute_core::Text;
use nalgebra::Vector4;

/// How a value goes from one key to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tween {
    Step,
    #[default]
    Linear,
    Ease,
    Bezier,
}

impl Tween {
    pub const ALL: [Self; 4] = [Self::Step, Self::Linear, Self::Ease, Self::Bezier];
    pub const NAMES: &[&str] = &["STEP", "LINEAR", "EASE", "BEZIER"];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// That of the stretch after a key. The last in the list serves for all later keys.
    pub fn after(tweens: &[Text], key: usize) -> Self {
        let name = tweens.get(key).or(tweens.last());
        let known = name.and_then(|name| Self::ALL.into_iter().find(|it| it.name() == &**name));
        known.unwrap_or_default()
    }
}

/// One number of a keyed value.
pub struct Curve<'a, F> {
    /// In rising order.
    pub ticks: &'a [f32],
    pub tweens: &'a [Text],
    /// A key's value, and its handles: from the key, in ticks and in value, back and then on. All 0 is automatic.
    pub key: F,
}

impl<F: Fn(usize) -> (f64, Vector4<f32>)> Curve<'_, F> {
    fn point(&self, key: usize) -> [f64; 2] {
        [self.ticks[key].into(), (self.key)(key).0]
    }

    /// Outside its keys it holds the nearest. Where ticks repeat, the later key holds from there on.
    pub fn at(&self, tick: f64) -> f64 {
        let next = self.ticks.partition_point(|it| f64::from(*it) <= tick);
        if next == 0 || next == self.ticks.len() {
            return if self.ticks.is_empty() {
                0.0
            } else {
                self.point(next.saturating_sub(1))[1]
            };
        }
        let ([start, from], [end, to]) = (self.point(next - 1), self.point(next));
        let length = end - start;
        if length <= 0.0 {
            return from;
        }
        let share = (tick - start) / length;
        match Tween::after(self.tweens, next - 1) {
            Tween::Step => from,
            Tween::Linear => from + (to - from) * share,
            Tween::Ease => from + (to - from) * share * share * (3.0 - 2.0 * share),
            Tween::Bezier => {
                let ([_, on], [back, _]) = (self.handles(next - 1), self.handles(next));
                let place = place_of([0.0, on[0] / length, 1.0 + back[0] / length, 1.0], share);
                bezier([from, from + on[1], to + back[1], to], place)
            }
        }
    }

    /// A key's two handles as they count: neither reaches past the next key, so the curve never doubles back.
    pub fn handles(&self, key: usize) -> [[f64; 2]; 2] {
        let own = self.point(key);
        let neighbours = [
            key.checked_sub(1),
            Some(key + 1).filter(|it| *it < self.ticks.len()),
        ];
        let reaches = neighbours.map(|it| {
            it.map(|it| self.point(it))
                .map(|it| [it[0] - own[0], it[1] - own[1]])
        });
        let given = (self.key)(key).1.cast::<f64>();
        if given == Vector4::zeros() {
            let slope = automatic_slope(reaches);
            return reaches
                .map(|it| it.map_or([0.0; 2], |[ticks, _]| [ticks / 3.0, slope * ticks / 3.0]));
        }
        let wanted = [[given.x.min(0.0), given.y], [given.z.max(0.0), given.w]];
        [0, 1].map(|side| {
            let room = reaches[side].map_or(f64::INFINITY, |it| it[0].abs());
            let kept = (room / wanted[side][0].abs()).min(1.0);
            wanted[side].map(|it| it * kept)
        })
    }
}

/// That of the line through the two neighbours, but level at the ends and at peaks, and no more than
/// three times either side's, so that the curve never overshoots a key (Fritsch and Carlson).
fn automatic_slope(reaches: [Option<[f64; 2]>; 2]) -> f64 {
    let [Some(back), Some(on)] = reaches else {
        return 0.0;
    };
    let (before, after) = (back[1] / back[0], on[1] / on[0]);
    if !(before * after > 0.0 && (before * after).is_finite()) {
        return 0.0;
    }
    let most = 3.0 * before.abs().min(after.abs());
    ((on[1] - back[1]) / (on[0] - back[0])).clamp(-most, most)
}

fn bezier([a, b, c, d]: [f64; 4], place: f64) -> f64 {
    let rest = 1.0 - place;
    rest * rest * (rest * a + 3.0 * place * b) + place * place * (3.0 * rest * c + place * d)
}

/// Where a Bézier curve that rises from 0 to 1 has the value `wanted`.
fn place_of(points: [f64; 4], wanted: f64) -> f64 {
    let (mut low, mut high, mut place) = (0.0, 1.0, wanted);
    for _ in 0..40 {
        match bezier(points, place) - wanted {
            error if error.abs() < 1e-12 => break,
            error if error < 0.0 => low = place,
            _ => high = place,
        }
        place = f64::midpoint(low, high);
    }
    place
}
