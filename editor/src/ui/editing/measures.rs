//! A field's numbers in the project's units, and with its axis up.

use std::ops::Bound;

use fieldroute_core::{Endpoint, FieldInfo, FieldType, NodeType, Unit, Units, UpAxis, Value};

use super::here::Here;

/// The vectors that are sizes along the axes, and have no direction.
const SIZES: [&str; 3] = ["size", "bboxSize", "scale"];
/// Words in the names of directions, which have no unit.
const DIRECTIONS: [&str; 5] = ["axis", "direction", "normal", "impulse", "viewerup"];
/// The starts of the names of a six-axis joint's settings, which go by the file's axes as its limits do.
const BY_AXIS: [&str; 5] = ["angle", "desiredSep", "rest", "separation", "motorForce"];

/// How one field is shown.
#[derive(Clone, Copy, PartialEq)]
pub struct Measure {
    units: Units,
    unit: Unit,
    axes: Axes,
}

#[derive(Clone, Copy, PartialEq)]
enum Axes {
    AsStored,
    /// x, z, y.
    Swapped,
    /// x, −z, y.
    Turned,
}

impl Here<'_> {
    pub fn measure(self, field: &Endpoint) -> Measure {
        let units = self.document.units;
        let node_type = (units != Units::default())
            .then(|| self.type_of(&field.node))
            .flatten();
        let found = node_type
            .as_ref()
            .and_then(|it| Some((it, it.field(&field.field)?)));
        Measure {
            units,
            unit: self.field(field).map_or(Unit::None, |it| it.unit),
            axes: found
                .filter(|_| units.up == UpAxis::Z)
                .map_or(Axes::AsStored, |(node_type, info)| axes_of(node_type, info)),
        }
    }
}

fn axes_of(node_type: &NodeType, info: &FieldInfo) -> Axes {
    let is_spatial = node_type.needs_place && node_type.category != "Textures";
    let name = info.name.to_lowercase();
    match info.field_type() {
        FieldType::SFRotation | FieldType::MFRotation if is_spatial => Axes::Turned,
        FieldType::SFVec3f | FieldType::MFVec3f => match info.unit {
            _ if SIZES.contains(&&*info.name) => Axes::Swapped,
            _ if BY_AXIS.iter().any(|it| info.name.starts_with(it))
                || name.ends_with("friction")
                || name == "motortorque" =>
            {
                Axes::AsStored
            }
            Unit::Length
            | Unit::Speed
            | Unit::Acceleration
            | Unit::AngularSpeed
            | Unit::Force
            | Unit::Torque => Axes::Turned,
            _ if is_spatial && DIRECTIONS.iter().any(|it| name.contains(it)) => Axes::Turned,
            _ => Axes::AsStored,
        },
        _ => Axes::AsStored,
    }
}

impl Measure {
    /// How many of its units make the stored one.
    fn factor(self) -> f64 {
        match self.unit {
            Unit::Length | Unit::Speed | Unit::Acceleration => self.units.length.metres().recip(),
            _ => 1.0,
        }
    }

    pub fn symbol(self) -> String {
        match self.unit {
            Unit::Length | Unit::Speed | Unit::Acceleration => {
                self.unit
                    .symbol()
                    .replacen('m', self.units.length.symbol(), 1)
            }
            other => other.symbol().into(),
        }
    }

    /// The place among an element's stored numbers of one that is shown, and what it is multiplied by.
    pub fn source(self, shown: usize) -> (usize, f64) {
        let (place, sign) = match (self.axes, shown) {
            (Axes::Swapped, 1) => (2, 1.0),
            (Axes::Turned, 1) => (2, -1.0),
            (Axes::Swapped | Axes::Turned, 2) => (1, 1.0),
            _ => (shown, 1.0),
        };
        (place, sign * self.factor())
    }

    /// For each number of a value that is shown, its place among those stored, and its factor.
    fn sources(self, value: &Value) -> Option<impl Iterator<Item = (usize, f64)> + use<>> {
        let stride = value.field_type().numbers_per_element()?;
        let is_plain = self.axes == Axes::AsStored && self.factor() == 1.0;
        (!is_plain).then(|| {
            (0..stride * value.element_count()).map(move |it| {
                let (place, factor) = self.source(it % stride);
                (it - it % stride + place, factor)
            })
        })
    }

    pub fn shown(self, stored: &Value) -> Value {
        /// An f32's digits, less the one that converting may spoil.
        const DIGITS: usize = 6;
        let converted = self.sources(stored).and_then(|sources| {
            let numbers = stored.numbers();
            let tidy = |(place, factor): (usize, f64)| match numbers[place] * factor + 0.0 {
                number if factor.abs() == 1.0 => number,
                number => format!("{number:.DIGITS$e}").parse().unwrap_or(number),
            };
            Value::from_numbers(stored.field_type(), &Vec::from_iter(sources.map(tidy)))
        });
        converted.unwrap_or_else(|| stored.clone())
    }

    /// What to store, now that `old` shows as `new`. A number that shows as it did keeps all its digits.
    pub fn stored(self, old: &Value, new: Value) -> Value {
        let Some(sources) = self.sources(&new) else {
            return new;
        };
        let (kept, before, after) = (old.numbers(), self.shown(old).numbers(), new.numbers());
        let mut numbers = after.clone();
        for (shown, (place, factor)) in sources.enumerate() {
            numbers[place] = if before.get(shown) == Some(&after[shown]) {
                kept[place]
            } else {
                after[shown] / factor + 0.0
            };
        }
        Value::from_numbers(new.field_type(), &numbers).unwrap_or(new)
    }

    /// With its range and its default as they are shown.
    pub fn info(self, info: &FieldInfo) -> FieldInfo {
        let mut shown = info.clone();
        let scaled = |bound: Bound<f64>| bound.map(|it| it * self.factor());
        (shown.min, shown.max, shown.default) = (
            scaled(info.min),
            scaled(info.max),
            self.shown(&info.default),
        );
        shown
    }
}
