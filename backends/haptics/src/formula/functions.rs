//! The operators and functions of formulas. A comparison gives 1 or 0.

use std::f64::consts::{E, PI};

#[derive(Clone, Copy, Debug)]
pub(super) enum Function {
    One(fn(f64) -> f64),
    Two(fn(f64, f64) -> f64),
    Three(fn(f64, f64, f64) -> f64),
}

use Function::{One, Three, Two};

impl Function {
    pub fn arity(self) -> usize {
        match self {
            One(_) => 1,
            Two(_) => 2,
            Three(_) => 3,
        }
    }

    pub fn apply(self, values: &[f64]) -> f64 {
        match self {
            One(function) => function(values[0]),
            Two(function) => function(values[0], values[1]),
            Three(function) => function(values[0], values[1], values[2]),
        }
    }
}

pub(super) const CONSTANTS: [(&str, f64); 2] = [("pi", PI), ("e", E)];

/// How tightly `-` and `!` bind before a value: less than a power, and more than a product.
pub(super) const SIGN: u8 = 6;
pub(super) const POWER: u8 = 7;

/// Each with how tightly it binds. One that starts another comes after it.
pub(super) const OPERATORS: [(&str, u8, Function); 17] = [
    ("||", 1, Two(|a, b| f64::from(a != 0.0 || b != 0.0))),
    ("|", 1, Two(|a, b| f64::from(a != 0.0 || b != 0.0))),
    ("&&", 2, Two(|a, b| f64::from(a != 0.0 && b != 0.0))),
    ("&", 2, Two(|a, b| f64::from(a != 0.0 && b != 0.0))),
    ("<=", 3, Two(|a, b| f64::from(a <= b))),
    (">=", 3, Two(|a, b| f64::from(a >= b))),
    ("!=", 3, Two(|a, b| f64::from(a != b))),
    ("==", 3, Two(|a, b| f64::from(a == b))),
    ("=", 3, Two(|a, b| f64::from(a == b))),
    ("<", 3, Two(|a, b| f64::from(a < b))),
    (">", 3, Two(|a, b| f64::from(a > b))),
    ("+", 4, Two(|a, b| a + b)),
    ("-", 4, Two(|a, b| a - b)),
    ("*", 5, Two(|a, b| a * b)),
    ("/", 5, Two(|a, b| a / b)),
    ("%", 5, Two(|a, b| a % b)),
    ("^", POWER, Two(f64::powf)),
];

pub(super) const PREFIXES: [(&str, Function); 3] = [
    ("-", One(|it| -it)),
    ("+", One(|it| it)),
    ("!", One(|it| f64::from(it == 0.0))),
];

pub(super) const FUNCTIONS: [(&str, Function); 32] = [
    ("abs", One(f64::abs)),
    ("acos", One(f64::acos)),
    ("acosh", One(f64::acosh)),
    ("asin", One(f64::asin)),
    ("asinh", One(f64::asinh)),
    ("atan", One(f64::atan)),
    ("atan2", Two(f64::atan2)),
    ("atanh", One(f64::atanh)),
    ("ceil", One(f64::ceil)),
    ("clamp", Three(|it, least, most| it.max(least).min(most))),
    ("cos", One(f64::cos)),
    ("cosh", One(f64::cosh)),
    ("cot", One(|it| it.tan().recip())),
    ("csc", One(|it| it.sin().recip())),
    ("exp", One(f64::exp)),
    ("floor", One(f64::floor)),
    ("hypot", Two(f64::hypot)),
    (
        "if",
        Three(|test, yes, no| if test != 0.0 { yes } else { no }),
    ),
    ("int", One(f64::round)),
    ("log", One(f64::ln)),
    ("log10", One(f64::log10)),
    ("log2", One(f64::log2)),
    ("max", Two(f64::max)),
    ("min", Two(f64::min)),
    ("pow", Two(f64::powf)),
    ("sec", One(|it| it.cos().recip())),
    ("sign", One(|it| if it == 0.0 { 0.0 } else { it.signum() })),
    ("sin", One(f64::sin)),
    ("sinh", One(f64::sinh)),
    ("sqrt", One(f64::sqrt)),
    ("tan", One(f64::tan)),
    ("tanh", One(f64::tanh)),
];
