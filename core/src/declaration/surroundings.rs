//! What a reactive node can reach beyond its declared fields.

use std::any::Any;

use super::behaviour::{Behaviour, Fields};
use super::field::FieldInfo;
use super::node_type::NodeType;
use crate::value::Value;

impl NodeType {
    /// Makes it [`Behaviour::Hosted`].
    #[must_use]
    #[doc(hidden)]
    pub fn hosted(mut self) -> Self {
        self.behaviour = Behaviour::Hosted;
        self
    }
}

/// For Fieldroute's own reactive nodes. These may change in any version.
#[doc(hidden)]
impl<'a> Fields<'a> {
    /// The type's fields, then those that this node declares itself.
    pub fn declarations(&self) -> &'a [FieldInfo] {
        self.surroundings.as_ref().map_or(&[], |it| it.fields)
    }

    /// Sends a value from the field at `index`, if it is of that field's type.
    pub fn set_at(&mut self, index: usize, value: Value) {
        let old = self.values.get_mut(index);
        if let Some(old) = old.filter(|it| it.field_type() == value.field_type()) {
            *old = value;
            self.note_sent(index);
        }
    }

    /// Whether a route starts at the field at `index`.
    pub fn is_routed(&self, index: usize) -> bool {
        (self.surroundings.as_ref()).is_some_and(|it| (it.is_routed)(index))
    }

    /// What [`Graph::provide`](crate::Graph::provide) was given, if it is an `S`.
    pub fn service<S: Any>(&self) -> Option<&'a S> {
        self.surroundings.as_ref()?.service?.downcast_ref()
    }

    /// Reports a problem with the field at `index`.
    pub fn warn(&mut self, index: usize, message: String) {
        if let Some(it) = &mut self.surroundings {
            it.complaints.push((it.node, index, message));
        }
    }
}
