//! What a declaration says about one field.

use std::fmt;
use std::marker::PhantomData;
use std::ops::Bound;

use super::unit::Unit;
use crate::name::Name;
use crate::spelling::did_you_mean;
use crate::value::{FieldType, Value};

/// A typed handle to one field of one node type, made by [`node!`](crate::node).
#[derive(Debug)]
pub struct Field<T> {
    index: usize,
    name: &'static str,
    value: PhantomData<fn() -> T>,
}

impl<T> Clone for Field<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Field<T> {}

impl<T> Field<T> {
    #[doc(hidden)]
    pub const fn new(index: usize, identifier: &'static str) -> Self {
        // A field such as `loop` is declared as `r#loop`.
        let name = match identifier.as_bytes() {
            [b'r', b'#', ..] => identifier.split_at(2).1,
            _ => identifier,
        };
        Self {
            index,
            name,
            value: PhantomData,
        }
    }

    /// Its place among its type's fields.
    pub const fn index(self) -> usize {
        self.index
    }

    /// Its name in files.
    pub const fn name(self) -> &'static str {
        self.name
    }
}

/// Who may write and read a field, as in X3D.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// Authored; no route reaches it.
    InitializeOnly,
    /// Routes send to it.
    InputOnly,
    /// The node sends from it.
    OutputOnly,
    /// Authored, and routes send to it and from it.
    InputOutput,
}

impl Access {
    /// Every access type.
    pub const ALL: [Self; 4] = [
        Self::InitializeOnly,
        Self::InputOnly,
        Self::OutputOnly,
        Self::InputOutput,
    ];

    /// As X3D spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::InitializeOnly => "initializeOnly",
            Self::InputOnly => "inputOnly",
            Self::OutputOnly => "outputOnly",
            Self::InputOutput => "inputOutput",
        }
    }

    /// The access type that X3D calls `name`.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|access| access.name() == name)
    }

    /// What a prototype's field is to its body: what an instance receives, `self` sends.
    pub(crate) fn seen_from_inside(self) -> Self {
        match self {
            Self::InputOnly | Self::InitializeOnly => Self::OutputOnly,
            Self::OutputOnly => Self::InputOnly,
            Self::InputOutput => Self::InputOutput,
        }
    }

    /// Whether a file may give it a value.
    pub fn is_authored(self) -> bool {
        matches!(self, Self::InitializeOnly | Self::InputOutput)
    }

    /// Whether a route may end at it.
    pub fn receives(self) -> bool {
        matches!(self, Self::InputOnly | Self::InputOutput)
    }

    /// Whether a route may start at it.
    pub fn sends(self) -> bool {
        matches!(self, Self::OutputOnly | Self::InputOutput)
    }
}

/// A part that nodes can play, which decides the fields that can hold them. The text completes
/// "this field takes …".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Role(pub &'static str);

impl Role {
    /// Can stand at the root of a scope, or in a group.
    pub const CHILD: Self = Self("a scene node");
    /// Can be any node's `metadata`.
    pub const METADATA: Self = Self("metadata");
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}

/// Everything declared about a field.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FieldInfo {
    /// Its name.
    pub name: Name,
    /// Who may write and read it.
    pub access: Access,
    /// Its value when none is authored. This also gives its type.
    pub default: Value,
    /// What it is for.
    pub help: String,
    /// What its numbers measure.
    pub unit: Unit,
    /// The least that each of its numbers may be.
    pub min: Bound<f64>,
    /// The most that each of its numbers may be.
    pub max: Bound<f64>,
    /// The strings that it may hold, or none for any.
    pub choices: &'static [&'static str],
    /// The roles of the nodes that it may hold, or none for any.
    pub accepts: &'static [Role],
    /// Why it changes nothing, if so. Giving it a value then draws a warning.
    pub no_effect: Option<&'static str>,
    /// Whether its node's card shows it from the start.
    pub is_principal: bool,
    pub(crate) is_awaited: bool,
    pub(crate) is_continuous: bool,
}

impl FieldInfo {
    /// A field of `default`'s type, with no limits.
    pub fn new(name: &str, access: Access, default: Value) -> Self {
        Self {
            name: name.into(),
            access,
            default,
            help: String::new(),
            unit: Unit::None,
            min: Bound::Unbounded,
            max: Bound::Unbounded,
            choices: &[],
            accepts: &[],
            no_effect: None,
            is_principal: false,
            is_awaited: false,
            is_continuous: false,
        }
    }

    /// Keeps a pure node's outputs off silent routes until this field has been written or, if it
    /// is a list, has elements.
    #[doc(hidden)]
    #[must_use]
    pub fn awaited(mut self) -> Self {
        self.is_awaited = true;
        self
    }

    /// Has a recording blend it between two ticks: a position, a rotation, or a clock's number.
    #[doc(hidden)]
    #[must_use]
    pub fn continuous(mut self) -> Self {
        self.is_continuous = true;
        self
    }

    /// Sets the help text.
    #[must_use]
    pub fn help(mut self, help: &str) -> Self {
        self.help = help.trim().into();
        self
    }

    /// Sets the unit.
    #[must_use]
    pub fn unit(mut self, unit: Unit) -> Self {
        self.unit = unit;
        self
    }

    /// Allows `min` and more.
    #[must_use]
    pub fn at_least(mut self, min: f64) -> Self {
        self.min = Bound::Included(min);
        self
    }

    /// Allows only more than `min`.
    #[must_use]
    pub fn above(mut self, min: f64) -> Self {
        self.min = Bound::Excluded(min);
        self
    }

    /// Allows `min` to `max`, both included.
    #[must_use]
    pub fn range(mut self, min: f64, max: f64) -> Self {
        self.max = Bound::Included(max);
        self.at_least(min)
    }

    /// Allows only these strings.
    #[must_use]
    pub fn choices(mut self, choices: &'static [&'static str]) -> Self {
        self.choices = choices;
        self
    }

    /// Allows only nodes that play one of these roles.
    #[must_use]
    pub fn accepts(mut self, roles: &'static [Role]) -> Self {
        self.accepts = roles;
        self
    }

    /// Marks a field that is kept for its standard's sake but changes nothing, and says why.
    #[must_use]
    pub fn no_effect(mut self, reason: &'static str) -> Self {
        self.no_effect = Some(reason);
        self
    }

    /// Shows it on its node's card from the start. A type with few fields shows them all.
    #[must_use]
    pub fn principal(mut self) -> Self {
        self.is_principal = true;
        self
    }

    /// Its type.
    pub fn field_type(&self) -> FieldType {
        self.default.field_type()
    }

    /// Whether the nodes in it are this node's parts, joined to it by structure wires.
    pub fn holds_nodes(&self) -> bool {
        self.field_type().is_node() && self.access.is_authored()
    }

    /// Its range in words, such as "from 0 to 1", if it has one.
    pub fn range_text(&self) -> Option<String> {
        match (self.min, self.max) {
            (Bound::Included(min), Bound::Included(max)) => Some(format!("from {min} to {max}")),
            (Bound::Included(min), _) => Some(format!("at least {min}")),
            (Bound::Excluded(min), _) => Some(format!("more than {min}")),
            (Bound::Unbounded, _) => None,
        }
    }

    /// Says what is wrong with `value` as a value of this field.
    pub fn check(&self, value: &Value) -> Result<(), String> {
        let (wanted, found) = (self.field_type(), value.field_type());
        if wanted != found {
            return Err(format!("expected {wanted}, found {found}"));
        }
        let mut first_bad = None;
        let range = (self.min, self.max);
        if range != (Bound::Unbounded, Bound::Unbounded) || !value.is_finite() {
            value.for_each_number(|number| {
                if !(std::ops::RangeBounds::contains(&range, &number) && number.is_finite()) {
                    first_bad.get_or_insert(number);
                }
            });
        }
        match (first_bad, first_bad.and_then(|_| self.range_text())) {
            (Some(bad), Some(range)) if bad.is_finite() => {
                let allows_some =
                    matches!(self.min, Bound::Included(min) | Bound::Excluded(min) if min < 0.0);
                let kind = if bad < 0.0 && !allows_some {
                    "negative"
                } else {
                    "out of range"
                };
                Err(format!("{} is {kind}: it must be {range}", bad as f32))
            }
            (Some(bad), _) => Err(format!("{bad} is not a finite number")),
            (None, _) => self.check_choices(value),
        }
    }

    fn check_choices(&self, value: &Value) -> Result<(), String> {
        let strings = match value {
            _ if self.choices.is_empty() => return Ok(()),
            Value::SFString(one) => std::slice::from_ref(one),
            Value::MFString(all) => all,
            _ => &[],
        };
        match strings.iter().find(|it| !self.choices.contains(&&***it)) {
            Some(unknown) => Err(format!(
                "`{unknown}` is not one of {}{}",
                self.choices.join(", "),
                did_you_mean(unknown, self.choices)
            )),
            None => Ok(()),
        }
    }
}
