//! Field elements that are a fixed count of numbers.

use std::fmt::{Debug, Display, Write};
use std::num::ParseIntError;

use nalgebra::{SMatrix, Vector3};
use serde::de::{self, Deserialize, DeserializeOwned, Deserializer};

use super::element::{Color, ColorRgba, Rotation, Time};

/// The most numbers in one element: a 4 by 4 matrix.
pub(super) const MOST_NUMBERS: usize = 16;

/// One number of an element.
pub(super) trait Scalar:
    Copy + Default + Debug + Display + DeserializeOwned + Into<f64>
{
    const WORD: &'static str;

    fn from_f64(number: f64) -> Self;

    fn parse(word: &str) -> Option<Self>;

    /// A short cut for long lists: the number that `text` starts with, if it is plain, and its length.
    fn parse_start(_text: &[u8]) -> Option<(Self, usize)> {
        None
    }

    fn from_json<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::deserialize(deserializer)
    }

    /// The shortest text that reads back to the same bits.
    fn write(self, out: &mut String) {
        let size = self.into().abs();
        // Writing to a String cannot fail. Debug uses an exponent; Display drops the ".0".
        let _ = if size != 0.0 && !(1e-5..1e15).contains(&size) {
            write!(out, "{self:?}")
        } else {
            write!(out, "{self}")
        };
    }
}

impl Scalar for f32 {
    const WORD: &'static str = "number";

    fn from_f64(number: f64) -> Self {
        number as f32
    }

    /// Seven digits and a power of ten up to the seventh are exact, so their quotient is rounded rightly.
    #[inline]
    fn parse_start(text: &[u8]) -> Option<(Self, usize)> {
        const POWERS: [f32; 8] = [1.0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7];
        let sign = usize::from(text.first() == Some(&b'-'));
        let (whole, count) = digits(&text[sign..], 0, 7)?;
        let point = sign + count;
        let (all, decimals, end) = match text.get(point) {
            Some(b'.') => digits(&text[point + 1..], whole, 7 - count)
                .map(|(all, more)| (all, more, point + 1 + more))?,
            _ => (whole, 0, point),
        };
        let size = all as f32 / POWERS[decimals];
        Some((if sign == 1 { -size } else { size }, end))
    }

    fn parse(word: &str) -> Option<Self> {
        word.parse().ok()
    }
}

impl Scalar for f64 {
    const WORD: &'static str = "number";

    fn from_f64(number: f64) -> Self {
        number
    }

    fn parse(word: &str) -> Option<Self> {
        word.parse().ok()
    }
}

impl Scalar for i32 {
    const WORD: &'static str = "whole number";

    fn from_f64(number: f64) -> Self {
        number.round() as i32
    }

    #[inline]
    fn parse_start(text: &[u8]) -> Option<(Self, usize)> {
        let sign = usize::from(text.first() == Some(&b'-'));
        // Nine digits always fit.
        let (size, count) = digits(&text[sign..], 0, 9)?;
        Some((if sign == 1 { -size } else { size }, sign + count))
    }

    fn parse(word: &str) -> Option<Self> {
        word.parse().ok().or_else(|| unusual_integer(word))
    }

    fn from_json<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        whole(f64::deserialize(deserializer)?).ok_or_else(|| de::Error::custom("not whole"))
    }
}

/// `before` with the digits that `text` starts with after it, and how many those are: from one to `most`.
#[inline]
fn digits(text: &[u8], before: i32, most: usize) -> Option<(i32, usize)> {
    let digits = text.iter().take(most).take_while(|it| it.is_ascii_digit());
    let found = digits.fold((before, 0), |(sum, count), it| {
        (10 * sum + i32::from(it - b'0'), count + 1)
    });
    (found.1 > 0).then_some(found)
}

#[cold]
fn unusual_integer(word: &str) -> Option<i32> {
    let in_hex = parse_unsigned(word)
        .ok()
        .filter(|_| word.contains(['x', 'X']));
    (in_hex.map(u32::cast_signed)).or_else(|| whole(word.parse().ok()?))
}

/// Programs that hold every number as a float write 2 as `2.0`.
fn whole(number: f64) -> Option<i32> {
    Some(number as i32).filter(|it| f64::from(*it) == number)
}

/// Decimal, or hexadecimal after `0x`.
pub(super) fn parse_unsigned(word: &str) -> Result<u32, ParseIntError> {
    match word.strip_prefix("0x").or_else(|| word.strip_prefix("0X")) {
        Some(digits) => u32::from_str_radix(digits, 16),
        None => word.parse(),
    }
}

/// An element made of `COUNT` numbers, in the order that files list them.
pub(super) trait Numeric: Sized {
    type Scalar: Scalar;
    const COUNT: usize;

    /// `numbers` has `COUNT` entries.
    fn from_numbers(numbers: &[Self::Scalar]) -> Self;

    fn number(&self, index: usize) -> Self::Scalar;

    fn numbers(&self) -> impl Iterator<Item = Self::Scalar> {
        (0..Self::COUNT).map(|index| self.number(index))
    }
}

macro_rules! numeric {
    ($($element:ty: [$scalar:ty; $count:expr], $from:expr, $number:expr;)*) => {$(
        impl Numeric for $element {
            type Scalar = $scalar;
            const COUNT: usize = $count;

            fn from_numbers(numbers: &[$scalar]) -> Self {
                let from: fn(&[$scalar]) -> Self = $from;
                from(numbers)
            }

            fn number(&self, index: usize) -> $scalar {
                let number: fn(&Self, usize) -> $scalar = $number;
                number(self, index)
            }
        }
    )*};
}

numeric! {
    i32: [i32; 1], |n| n[0], |it, _| *it;
    f32: [f32; 1], |n| n[0], |it, _| *it;
    f64: [f64; 1], |n| n[0], |it, _| *it;
    Time: [f64; 1], |n| Time(n[0]), |it, _| it.0;
    Color: [f32; 3], |n| Color([n[0], n[1], n[2]]), |it, i| it.0[i];
    ColorRgba: [f32; 4], |n| ColorRgba([n[0], n[1], n[2], n[3]]), |it, i| it.0[i];
    Rotation: [f32; 4],
        |n| Rotation { axis: Vector3::new(n[0], n[1], n[2]), angle: n[3] },
        |it, i| if i < 3 { it.axis[i] } else { it.angle };
}

/// X3D lists a matrix by rows and multiplies row vectors, which is the same order as by columns
/// with column vectors.
impl<S: Scalar + nalgebra::Scalar, const R: usize, const C: usize> Numeric for SMatrix<S, R, C> {
    type Scalar = S;
    const COUNT: usize = R * C;

    fn from_numbers(numbers: &[S]) -> Self {
        Self::from_column_slice(numbers)
    }

    fn number(&self, index: usize) -> S {
        self[index]
    }
}
