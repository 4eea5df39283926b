//! X3D's UNIT statement: from a file's units to SI.

use fieldroute_core::{
    Authored, Document, FieldInfo, FieldType, Kept, LengthUnit, NodeDef, Registry, ScopeName,
    Subject, Unit, Value, did_you_mean,
};

use super::report::Report;
use super::tree::Element;

/// Lengths in which −1 means "none", whatever the unit.
const OPTIONAL_LENGTHS: [&str; 3] = ["bboxSize", "nearDistance", "farDistance"];

/// What one of each of the file's base units is in SI.
pub(super) struct Units {
    angle: f64,
    length: f64,
    mass: f64,
    force: f64,
}

impl Units {
    pub const SI: Self = Self {
        angle: 1.0,
        length: 1.0,
        mass: 1.0,
        force: 1.0,
    };

    pub fn declare(&mut self, statement: &Element<'_>) -> Result<(), String> {
        let base = match statement.word("category").unwrap_or_default() {
            "angle" => &mut self.angle,
            "length" => &mut self.length,
            "mass" => &mut self.mass,
            "force" => &mut self.force,
            other => {
                let hint = did_you_mean(other, ["angle", "length", "mass", "force"]);
                return Err(format!(
                    "its category must be angle, length, mass or force, not `{other}`{hint}"
                ));
            }
        };
        let text = statement.word("conversionFactor").unwrap_or_default();
        *base = (text.parse().ok())
            .filter(|it: &f64| it.is_finite() && *it > 0.0)
            .ok_or_else(|| {
                format!("its conversionFactor must be a number above 0, not `{text}`")
            })?;
        Ok(())
    }

    /// The file's unit of length, if a project can be shown in it.
    pub fn length_unit(&self) -> Option<LengthUnit> {
        let is_it = |it: &LengthUnit| (it.metres() / self.length - 1.0).abs() < 1e-6;
        LengthUnit::ALL.iter().copied().find(is_it)
    }

    /// Warns of each node whose numbers may measure something, where nothing says what.
    pub fn warn_of_unconverted(
        &self,
        document: &Document,
        registry: &Registry,
        report: &mut Report,
    ) {
        if [self.angle, self.length, self.mass, self.force] == [1.0; 4] {
            return;
        }
        let is_unseen = |node: &NodeDef| match document.prototypes.get(&node.type_name) {
            Some(prototype) => !prototype.url.is_empty(),
            None => registry.get(&node.type_name).is_none(),
        };
        let is_numeric = |value: &Authored| match value {
            Authored::Value(value) => !value.numbers().is_empty(),
            Authored::Kept(Kept::X3d(text)) => {
                text.starts_with(|it: char| it.is_ascii_digit() || "+-.".contains(it))
            }
            _ => false,
        };
        for (name, scope) in document.scopes() {
            report.enter(name);
            for (name, node) in &scope.nodes {
                if is_unseen(node) && node.fields.values().any(is_numeric) {
                    let message = "its numbers are not converted from the file's units, as its fields' meanings are not known here: give them in SI";
                    report.warn(Subject::Node(name.clone()), message);
                }
            }
        }
        report.enter(ScopeName::Scene);
    }

    fn factor(&self, unit: Unit) -> f64 {
        match unit {
            Unit::Length | Unit::Speed | Unit::Acceleration => self.length,
            Unit::Angle | Unit::AngularSpeed => self.angle,
            Unit::Mass => self.mass,
            Unit::Force => self.force,
            Unit::Torque | Unit::Power => self.force * self.length,
            Unit::Stiffness | Unit::Damping => self.force / self.length,
            Unit::AngularStiffness | Unit::AngularDamping => self.force * self.length / self.angle,
            Unit::Inertia => self.mass * self.length * self.length,
            Unit::Density => self.mass / (self.length * self.length * self.length),
            _ => 1.0,
        }
    }

    pub fn to_si(&self, field: &FieldInfo, value: Value) -> Value {
        let field_type = value.field_type();
        let is_optional = OPTIONAL_LENGTHS.contains(&&*field.name);
        // For these, −1 stands for "rigid" or "automatic".
        let is_spring = [
            Unit::Stiffness,
            Unit::Damping,
            Unit::AngularStiffness,
            Unit::AngularDamping,
        ]
        .contains(&field.unit);
        // Of a rotation's four numbers only the last is measured.
        let (factor, stride) = match field_type {
            FieldType::SFRotation | FieldType::MFRotation => (self.angle, 4),
            _ if is_optional && value == field.default => return value,
            _ if is_spring && value == Value::SFFloat(-1.0) => return value,
            _ if is_optional => (self.length, 1),
            _ => (self.factor(field.unit), 1),
        };
        if factor == 1.0 {
            return value;
        }
        let mut numbers = value.numbers();
        (numbers.iter_mut().skip(stride - 1).step_by(stride)).for_each(|it| *it *= factor);
        Value::from_numbers(field_type, &numbers).unwrap_or(value)
    }
}
