//! Moves the values of one of the dialect's nodes to the nodes that stand for it.

use std::collections::{HashMap, HashSet};

use fieldroute_core::{
    Authored, Endpoint, FieldInfo, FieldType, FieldValue, Kept, Name, NodeDef, Registry, Route,
    Scope, Subject, Unit, Value,
};

use super::types::NAMES;
use crate::x3d::report::Report;
use crate::x3d::units::Units;
use crate::x3d::vocabulary::UNPLACED;

/// One scope, part of the way from the dialect.
pub(super) struct Translation<'a> {
    pub scope: &'a mut Scope,
    pub report: &'a mut Report,
    registry: &'a Registry,
    units: &'a Units,
    /// The prototypes whose instances may be bodies.
    bodily: &'a HashSet<Name>,
    /// The dialect's nodes as the file has them.
    pub originals: HashMap<Name, NodeDef>,
    /// The fields that stand for each of theirs. Routes start from the first, and end at all.
    pub heirs: HashMap<Endpoint, Vec<Endpoint>>,
    /// Routes between the new nodes.
    pub added_routes: Vec<Route>,
    /// The fields that a route ends at.
    fed: HashSet<Endpoint>,
}

impl<'a> Translation<'a> {
    pub fn new(
        scope: &'a mut Scope,
        registry: &'a Registry,
        units: &'a Units,
        bodily: &'a HashSet<Name>,
        report: &'a mut Report,
    ) -> Self {
        let originals = (scope.nodes.iter()).filter(|(_, it)| NAMES.contains(&&*it.type_name));
        Self {
            originals: originals.map(|(a, b)| (a.clone(), b.clone())).collect(),
            heirs: HashMap::new(),
            added_routes: Vec::new(),
            fed: scope.routes.iter().map(|it| it.to.clone()).collect(),
            scope,
            report,
            registry,
            units,
            bodily,
        }
    }

    /// The nodes of a type that are yet to be translated, in the file's order.
    pub fn waiting(&self, type_name: &str) -> Vec<Name> {
        let nodes = self.scope.nodes.iter();
        let found = nodes.filter(|(_, it)| &*it.type_name == type_name);
        found.map(|(name, _)| name.clone()).collect()
    }

    /// Starts on the dialect's node `name`, which gives way to one of `type_name`.
    pub fn draft<'t>(&'t mut self, name: &Name, type_name: &str) -> Draft<'t, 'a> {
        self.scope.add(name, NodeDef::new(type_name));
        self.draft_into(self.originals[name].clone(), name, name)
    }

    /// Starts to move the values of `original`, which is called `name`, to the node `target`.
    pub fn draft_into<'t>(
        &'t mut self,
        original: NodeDef,
        name: &Name,
        target: &Name,
    ) -> Draft<'t, 'a> {
        Draft {
            original,
            name: name.clone(),
            target: target.clone(),
            within: self,
        }
    }

    /// Adds a node that stands for part of `origin`, and is named after it.
    pub fn add_part(&mut self, origin: &Name, suffix: &str, type_name: &str) -> Name {
        let name = self.scope.free_name(&format!("{origin}{suffix}"));
        self.scope.add(&name, NodeDef::new(type_name));
        (self.report).place_with(Subject::Node(origin.clone()), Subject::Node(name.clone()));
        name
    }

    pub fn put(&mut self, node: &Name, field: &str, value: Authored) {
        self.scope.nodes[node].fields.insert(field.into(), value);
    }

    /// Whether a node is a body, or may stand for one.
    pub fn may_be_body(&self, node: &NodeDef) -> bool {
        let is_instance = self.bodily.contains(&node.type_name);
        is_instance || ["RigidBody", "HapticTool", "Import"].contains(&&*node.type_name)
    }

    fn field(&self, type_name: &str, field: &str) -> Option<&'a FieldInfo> {
        self.registry.get(type_name)?.field(field)
    }
}

/// One node in translation. Each of the original's values is taken once, and `finish` warns of the
/// rest.
pub(super) struct Draft<'t, 'a> {
    pub within: &'t mut Translation<'a>,
    original: NodeDef,
    pub name: Name,
    /// The node that values now go to.
    pub target: Name,
}

impl<'a> Draft<'_, 'a> {
    fn end(&self, field: &str) -> Endpoint {
        Endpoint::new(self.name.clone(), field)
    }

    fn original_field(&self, field: &str) -> Option<&'a FieldInfo> {
        self.within.field(&self.original.type_name, field)
    }

    fn target_field(&self, field: &str) -> Option<&'a FieldInfo> {
        let target = &self.within.scope.nodes[&self.target];
        self.within.field(&target.type_name, field)
    }

    /// Makes the target, which has no values yet, a node of another type.
    pub fn retype(&mut self, type_name: &str) {
        self.within.scope.add(&self.target, NodeDef::new(type_name));
    }

    pub fn warn(&mut self, field: &str, message: impl Into<String>) {
        let subject = Subject::Field(self.end(field));
        self.within.report.warn(subject, message);
    }

    pub fn warn_of_node(&mut self, message: impl Into<String>) {
        let subject = Subject::Node(self.name.clone());
        self.within.report.warn(subject, message);
    }

    pub fn is_fed(&self, field: &str) -> bool {
        self.within.fed.contains(&self.end(field))
    }

    /// Whether the file gives a field a value, or a route.
    pub fn has(&self, field: &str) -> bool {
        self.original.fields.contains_key(field) || self.is_fed(field)
    }

    /// A field's value, or its default.
    pub fn peek<T: FieldValue>(&self, field: &str) -> T {
        let value = match self.original.fields.get(field) {
            Some(Authored::Value(value)) => Some(value),
            _ => self.original_field(field).map(|it| &it.default),
        };
        value.and_then(T::within).cloned().unwrap_or_default()
    }

    pub fn take<T: FieldValue>(&mut self, field: &str) -> T {
        let value = self.peek(field);
        self.original.fields.remove(field);
        value
    }

    pub fn take_nodes(&mut self, field: &str) -> Vec<Name> {
        let held = self.original.fields.remove(field);
        held.map_or(Vec::new(), |it| it.nodes().to_vec())
    }

    /// Takes a value that nothing here stands for, and says so unless it is the default.
    pub fn pass_over(&mut self, field: &str, reason: &str) {
        let given = self.original.fields.remove(field);
        let default = (self.original_field(field)).map(|it| Authored::Value(it.default.clone()));
        if given.is_some() && given != default {
            self.warn(field, format!("this has no effect: {reason}"));
        }
    }

    /// Gives the target a value, unless that is its default.
    pub fn set(&mut self, field: &str, value: impl Into<Value>) {
        let value = value.into();
        if self
            .target_field(field)
            .is_some_and(|it| it.default == value)
        {
            self.within.scope.nodes[&self.target].fields.remove(field);
        } else {
            self.within.put(&self.target, field, Authored::Value(value));
        }
    }

    /// The same, for a value in the file's units.
    pub fn set_measured(&mut self, field: &str, value: impl Into<Value>) {
        if let Some(info) = self.target_field(field) {
            self.set(field, self.within.units.to_si(info, value.into()));
        }
    }

    pub fn hold(&mut self, field: &str, node: Option<Name>) {
        if node.is_some() {
            self.within.put(&self.target, field, Authored::Node(node));
        }
    }

    pub fn hold_all(&mut self, field: &str, nodes: Vec<Name>) {
        if !nodes.is_empty() {
            self.within.put(&self.target, field, Authored::Nodes(nodes));
        }
    }

    /// Makes the routes of the field `from` go to and from the target's field `to`.
    pub fn link(&mut self, from: &str, to: &str) {
        let (from, to) = (self.end(from), Endpoint::new(self.target.clone(), to));
        if from != to {
            (self.within.report)
                .place_with(Subject::Field(from.clone()), Subject::Field(to.clone()));
        }
        self.within.heirs.entry(from).or_default().push(to);
    }

    /// Makes the target's field `to` stand for the field `from`, with its value or default.
    pub fn carry(&mut self, from: &str, to: &str) {
        let Some(info) = self.original_field(from) else {
            return;
        };
        self.link(from, to);
        let is_measured = info.unit != Unit::None || info.field_type() == FieldType::SFRotation;
        match self.original.fields.remove(from) {
            Some(Authored::Value(value)) if is_measured || from == to => self.set(to, value),
            Some(Authored::Value(value)) => self.set_measured(to, value),
            Some(nodes) => self.within.put(&self.target, to, nodes),
            None if info.holds_nodes() => {}
            None => self.set(to, info.default.clone()),
        }
    }

    /// Warns if the file leaves out a field that the thesis gives no default.
    pub fn require(&mut self, field: &str) {
        if let Some(info) = self.original_field(field).filter(|_| !self.has(field)) {
            self.warn_of_node(format!("it needs a `{field}`: {} is used", info.default));
        }
    }

    pub fn carry_required(&mut self, from: &str, to: &str) {
        self.require(from);
        self.carry(from, to);
    }

    /// Warns of each value that was not taken. `what` is what does not use it.
    pub fn finish(mut self, what: &str) {
        self.target = self.name.clone();
        self.carry("metadata", "metadata");
        let node_type = self.within.registry.get(&self.original.type_name);
        let mut unplaced = Vec::new();
        for (field, value) in std::mem::take(&mut self.original.fields) {
            match node_type {
                _ if !value.nodes().is_empty() => unplaced.extend_from_slice(value.nodes()),
                Some(it) if matches!(value, Authored::Kept(_)) => {
                    let why = it.no_such_field(&field);
                    self.warn(&field, format!("the value is left out, as {why}"));
                }
                _ => self.warn(
                    &field,
                    format!("this has no effect: {what} does not use it"),
                ),
            }
        }
        if !unplaced.is_empty() {
            let kept = Authored::Kept(Kept::Nodes(unplaced));
            self.within.put(&self.name, UNPLACED, kept);
        }
    }
}
