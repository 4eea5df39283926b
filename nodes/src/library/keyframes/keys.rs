//! Keyframes: values at ticks of the timeline, and how each goes to the next.

use fieldroute_core::{
    Color, ColorRgba, Field, FieldValue, Fields, List, Role, Rotation, Text, Time, Unit, node,
};
use nalgebra::{SVector, UnitQuaternion, Vector2, Vector3, Vector4};

use crate::curve::{Curve, Tween};
use crate::facets::Keyed;

/// A value that is keyed number by number.
trait Channels: Sized {
    const COUNT: usize;

    fn channel(&self, index: usize) -> f64;

    fn from_channels(channel: impl Fn(usize) -> f64) -> Self;
}

macro_rules! channels {
    ($($type:ty, $count:literal: $get:expr, $make:expr;)*) => {$(
        impl Channels for $type {
            const COUNT: usize = $count;

            fn channel(&self, index: usize) -> f64 {
                ($get as fn(&Self, usize) -> f64)(self, index)
            }

            fn from_channels(channel: impl Fn(usize) -> f64) -> Self {
                ($make as fn([f64; $count]) -> Self)(std::array::from_fn(channel))
            }
        }
    )*};
}

channels! {
    f32, 1: |it, _| f64::from(*it), |[it]| it as f32;
    f64, 1: |it, _| *it, |[it]| it;
    i32, 1: |it, _| f64::from(*it), |[it]| it.round() as i32;
    Time, 1: |it, _| it.0, |[it]| Time(it);
    Color, 3: |it, index| it.0[index].into(), |all| Color(all.map(|it| it.clamp(0.0, 1.0) as f32));
    ColorRgba, 4: |it, index| it.0[index].into(), |all| ColorRgba(all.map(|it| it.clamp(0.0, 1.0) as f32));
}

impl<S: Channels + nalgebra::Scalar, const N: usize> Channels for SVector<S, N> {
    const COUNT: usize = N;

    fn channel(&self, index: usize) -> f64 {
        self[index].channel(0)
    }

    fn from_channels(channel: impl Fn(usize) -> f64) -> Self {
        Self::from_fn(|index, _| S::from_channels(|_| channel(index)))
    }
}

type Handles = Field<List<Vector4<f32>>>;

fn sample<T: Channels>(io: &Fields<'_>, keyed: Keyed, values: Field<List<T>>, handles: Handles) -> T
where
    List<T>: FieldValue,
{
    let (ticks, values, handles) = (
        io.list::<f32>(keyed.key),
        io.list(values),
        io.list::<Vector4<f32>>(handles),
    );
    T::from_channels(|channel| {
        let curve = Curve {
            ticks: &ticks[..ticks.len().min(values.len())],
            tweens: keyed.tween.map_or(&[], |it| io.list::<Text>(it)),
            key: |key: usize| {
                let handles = handles.get(key * T::COUNT + channel);
                (
                    values[key].channel(channel),
                    handles.copied().unwrap_or_default(),
                )
            },
        };
        curve.at(io.get(keyed.tick).into())
    })
}

fn check_counts(ticks: &[f32], values: usize) -> Option<String> {
    if !ticks.is_sorted() {
        return Some("its keys are not in rising order".into());
    }
    let keys = ticks.len();
    (keys != values)
        .then(|| format!("it has {keys} keys and {values} values, so the surplus is not used"))
}

fn check<T: Channels>(
    io: &Fields<'_>,
    keyed: Keyed,
    values: Field<List<T>>,
    handles: Handles,
) -> Option<String>
where
    List<T>: FieldValue,
{
    let (ticks, handles) = (io.list::<f32>(keyed.key), io.list::<Vector4<f32>>(handles));
    let tweens = keyed.tween.map_or(&[][..], |it| io.list::<Text>(it));
    let (keys, wanted) = (ticks.len(), ticks.len() * T::COUNT);
    check_counts(ticks, io.list(values).len()).or_else(|| {
        if tweens.len() > keys.max(1) {
            Some(format!("it has {keys} keys and {} tweens, so the surplus is not used", tweens.len()))
        } else if handles.is_empty() {
            None
        } else if handles.len() != wanted {
            Some(format!("it has {} `handles`, and needs {wanted}: one for each number of each key", handles.len()))
        } else if handles.iter().any(|it| it.x > 0.0 || it.z < 0.0) {
            Some("a handle points the wrong way in time, and counts as upright: the first number is 0 or less, and the third 0 or more".into())
        } else {
            let is_curved = (0..keys).any(|it| Tween::after(tweens, it) == Tween::Bezier);
            (!is_curved).then(|| "its `handles` have no effect, as no `tween` is BEZIER".into())
        }
    })
}

macro_rules! keyframes {
    ($help:literal $node:ident: $element:ty, $unit:ident { $($outputs:tt)* } $compute:expr) => {
        node! {
            #[doc = $help]
            pub struct $node {
                /// Where to read among the keys. Route a Timeline's `tick` here.
                input set_tick: f32 => principal();
                /// The ticks at which the values stand, in rising order.
                inout key: List<f32>;
                /// The values, in the order of the keys.
                inout keyValue: List<$element> => unit(Unit::$unit);
                /// How each key's value goes to the next. The last serves for later keys, and none is LINEAR.
                inout tween: List<Text> => choices(Tween::NAMES);
                /// For each number of each key, its Bézier handles: the ticks and the change back, and then
                /// on. None, or all 0, is automatic.
                inout handles: List<Vector4<f32>>;
                $($outputs)*
            }
            category("Keyframes")
                .role(Role::CHILD)
                .with(Self::KEYED)
                .pure(|io| {
                    let value = sample(io, Self::KEYED, Self::keyValue, Self::handles);
                    ($compute as fn(&mut Fields<'_>, $element))(io, value);
                })
                .checked_by(|io| check(io, Self::KEYED, Self::keyValue, Self::handles))
        }

        impl $node {
            const KEYED: Keyed = Keyed {
                tick: Self::set_tick,
                key: Self::key,
                tween: Some(Self::tween),
            };
        }
    };
    ($($help:literal $node:ident: $element:ty;)*) => {$(
        keyframes! {
            $help $node: $element, None {
                /// The value at the tick.
                output value_changed: $element => principal();
            }
            |io, value| io.set($node::value_changed, value)
        }
    )*};
}

keyframes! {
    "Keyframes for a number." ScalarKeyframes: f32;
    "Keyframes for a position, or any other three numbers." VectorKeyframes: Vector3<f32>;
    "Keyframes for a colour, which goes through red, green and blue." ColorKeyframes: Color;
    "Keyframes for a whole number." IntegerKeyframes: i32;
    "Keyframes for a time." TimeKeyframes: Time;
    "Keyframes for a number of double precision." DoubleKeyframes: f64;
    "Keyframes for a colour with opacity." ColorRGBAKeyframes: ColorRgba;
    "Keyframes for two numbers." Vector2Keyframes: Vector2<f32>;
    "Keyframes for four numbers." Vector4Keyframes: Vector4<f32>;
    "Keyframes for two numbers of double precision." Vector2dKeyframes: Vector2<f64>;
    "Keyframes for three numbers of double precision." Vector3dKeyframes: Vector3<f64>;
    "Keyframes for four numbers of double precision." Vector4dKeyframes: Vector4<f64>;
}

keyframes! {
    "Keyframes for a rotation, as angles about x, then y, then z, through any number of turns."
    RotationKeyframes: Vector3<f32>, Angle {
        /// The point that it turns about, in the coordinates of what is turned.
        inout pivot: Vector3<f32> => unit(Unit::Length);
        /// Where that stands before it is turned.
        inout position: Vector3<f32> => unit(Unit::Length);
        /// The rotation at the tick.
        output value_changed: Rotation => principal();
        /// Where it stands once turned about the pivot. Route it to a body's `position`.
        output position_changed: Vector3<f32> => unit(Unit::Length);
    }
    |io, angles| {
        let angles = angles.cast::<f64>();
        let turn = UnitQuaternion::from_euler_angles(angles.x, angles.y, angles.z).cast::<f32>();
        let (pivot, position) = (io.get(RotationKeyframes::pivot), io.get(RotationKeyframes::position));
        io.set(RotationKeyframes::value_changed, turn.into());
        io.set(RotationKeyframes::position_changed, position + (pivot - turn * pivot));
    }
}

node! {
    /// Keyframes for a switch. Each holds until the next.
    pub struct BooleanKeyframes {
        /// Where to read among the keys. Route a Timeline's `tick` here.
        input set_tick: f32;
        /// The ticks at which the values stand, in rising order.
        inout key: List<f32>;
        /// The values, in the order of the keys.
        inout keyValue: List<bool>;
        /// The value at the tick.
        output value_changed: bool;
    }
    category("Keyframes")
        .role(Role::CHILD)
        .with(Keyed { tick: Self::set_tick, key: Self::key, tween: None })
        .pure(|io| {
            let (ticks, values, tick) = (io.list(Self::key), io.list(Self::keyValue), io.get(Self::set_tick));
            let passed = ticks.partition_point(|it| *it <= tick).min(values.len());
            let value = values.get(passed.saturating_sub(1)).copied();
            io.set(Self::value_changed, value.unwrap_or_default());
        })
        .checked_by(|io| check_counts(io.list(Self::key), io.list(Self::keyValue).len()))
}
