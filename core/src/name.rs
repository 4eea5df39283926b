//! How a document refers to its nodes, fields and scopes.

use std::fmt;
use std::sync::Arc;

/// The name of a node, field or type. Cheap to clone.
pub type Name = Arc<str>;

/// One of a document's scopes. Node names are unique within a scope.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ScopeName {
    /// The scene itself.
    #[default]
    Scene,
    /// The body of a prototype.
    Prototype(Name),
}

/// A field of a named node, written `NODE.FIELD`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Endpoint {
    /// The node's name.
    pub node: Name,
    /// The field's name.
    pub field: Name,
}

impl Endpoint {
    /// The same field of a running node, once the scene's node `from` is called `to`.
    #[doc(hidden)]
    #[must_use]
    pub fn after_renaming(&self, from: &str, to: &str) -> Self {
        match self.node.strip_prefix(from) {
            Some(rest) if rest.is_empty() || rest.starts_with(['/', '#']) => {
                Self::new(format!("{to}{rest}"), self.field.clone())
            }
            _ => self.clone(),
        }
    }

    /// Inside a prototype, the node name that stands for the instance.
    pub const SELF: &'static str = "self";

    /// An endpoint from its two names.
    pub fn new(node: impl Into<Name>, field: impl Into<Name>) -> Self {
        Self {
            node: node.into(),
            field: field.into(),
        }
    }
}

impl std::str::FromStr for Endpoint {
    type Err = String;

    /// Splits at the last dot, since node names may hold dots.
    fn from_str(text: &str) -> Result<Self, String> {
        match text.rsplit_once('.') {
            Some((node, field)) if !node.is_empty() && !field.is_empty() => {
                Ok(Self::new(node, field))
            }
            _ => Err(format!("`{text}` is not of the form NODE.FIELD")),
        }
    }
}

impl fmt::Display for Endpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.node, self.field)
    }
}
