//! Finds everything that is wrong with a document, without running it.

use std::collections::{HashMap, HashSet};

use super::catalog::{Catalog, groups_innermost_first, no_such_node};
use super::model::{Authored, Document, NodeDef, PhysicsSettings, Route, Scope, UnknownKeys};
use crate::declaration::{FieldInfo, Fields, NodeType, Registry, Role};
use crate::diagnostic::{Cause, Diagnostic, Subject};
use crate::name::{Endpoint, Name, ScopeName};
use crate::spelling::did_you_mean;

/// Every problem in `document`. A graph leaves out just the items that are errors here.
pub fn check(document: &Document, registry: &Registry) -> Vec<Diagnostic> {
    let catalog = Catalog::new(registry, document);
    let mut found = Vec::new();
    let mut unknown: HashMap<&Name, usize> = HashMap::new();
    for node in document.scopes().flat_map(|(_, it)| it.nodes.values()) {
        if catalog.named(&node.type_name).is_none() {
            *unknown.entry(&node.type_name).or_default() += 1;
        }
    }
    for (name, scope) in document.scopes() {
        let mut checker = Checker {
            document,
            catalog: &catalog,
            name: &name,
            scope,
            found: Vec::new(),
        };
        checker.whole_scope();
        checker.root();
        checker.unknown_types(&mut unknown);
        for (node_name, node) in &scope.nodes {
            checker.node(node_name, node);
        }
        checker.containment();
        for route in &scope.routes {
            checker.route(route);
        }
        found.extend(checker.found.into_iter().map(|it| it.within(&name)));
    }
    found
}

struct Checker<'a> {
    document: &'a Document,
    catalog: &'a Catalog,
    name: &'a ScopeName,
    scope: &'a Scope,
    found: Vec<Diagnostic>,
}

impl Checker<'_> {
    fn error(&mut self, subject: Subject, message: impl Into<String>) {
        self.found.push(Diagnostic::error(subject, message));
    }

    fn warn(&mut self, subject: Subject, message: impl Into<String>) {
        self.found.push(Diagnostic::warning(subject, message));
    }

    fn warn_of(&mut self, cause: Cause, node: &Name, message: impl Into<String>) {
        let warning = Diagnostic::warning(Subject::Node(node.clone()), message);
        self.found.push(warning.because(cause));
    }

    fn whole_scope(&mut self) {
        let keys = [
            "physics",
            "prototypes",
            "declares",
            "root",
            "nodes",
            "routes",
            "defaults",
            "layout",
            "pins",
            "notes",
        ];
        self.unknown_keys(&Subject::Scope, &self.scope.unknown, &keys);
        match self.name {
            ScopeName::Scene => {
                let physics = &self.document.physics;
                self.unknown_keys(
                    &Subject::Physics,
                    &physics.unknown,
                    &["backend", "frequency"],
                );
                if let Err(message) = PhysicsSettings::check_frequency(physics.frequency) {
                    self.error(Subject::Physics, message);
                }
                if self.catalog.is_too_large() {
                    let most = self.catalog.most_nodes();
                    let message = format!(
                        "it expands to more than {most} nodes; --max-nodes raises the limit"
                    );
                    self.error(Subject::Scope, message);
                }
            }
            ScopeName::Prototype(name) if self.catalog.is_recursive(name) => {
                self.error(Subject::Scope, "it contains an instance of itself");
            }
            ScopeName::Prototype(_) => {}
        }
    }

    fn unknown_keys(&mut self, subject: &Subject, unknown: &UnknownKeys, known: &[&str]) {
        for key in unknown.keys().filter(|key| *key != "$schema") {
            let hint = match (subject, key.as_str()) {
                (Subject::Physics, "gravity" | "iterations") => {
                    "; it is a field of RigidBodyCollection".into()
                }
                _ => did_you_mean(key, known),
            };
            let message = format!("the key `{key}` is unknown, and kept with no effect{hint}");
            self.warn(subject.clone(), message);
        }
    }

    fn root(&mut self) {
        for name in self.scope.defaults.values().flatten() {
            if !self.scope.nodes.contains_key(name) {
                self.error(Subject::Scope, no_such_node(Some(self.scope), name));
            }
        }
        for name in &self.scope.root {
            let Some(node) = self.scope.nodes.get(name) else {
                self.error(Subject::Root, no_such_node(Some(self.scope), name));
                continue;
            };
            let known = self.catalog.named(&node.type_name);
            let is_misplaced =
                known.is_some_and(|it| !(it.fits_anywhere || it.roles.contains(&Role::CHILD)));
            // A prototype's first root node may be anything: the instance stands in for it.
            if is_misplaced && *self.name == ScopeName::Scene {
                let kind = &node.type_name;
                let message = format!("a {kind} has no effect at the root: put it in another node");
                self.warn_of(Cause::Misplaced, name, message);
            }
        }
    }

    /// One warning for each unknown type, at its first node. `counts` has those still to report.
    fn unknown_types(&mut self, counts: &mut HashMap<&Name, usize>) {
        for (name, node) in &self.scope.nodes {
            let is_group = || self.catalog.type_of(node).roles.contains(&Role::CHILD);
            let kept = match counts.remove(&node.type_name) {
                None => continue,
                Some(1) if is_group() => "the node is kept, and acts as a plain group".to_owned(),
                Some(count) if is_group() => {
                    format!("its {count} nodes are kept, and act as plain groups")
                }
                Some(1) => "the node is kept, and does nothing".to_owned(),
                Some(count) => format!("its {count} nodes are kept, and do nothing"),
            };
            let registered = self.catalog.registry().types().map(|it| &it.name);
            let names = registered.chain(self.document.prototypes.keys());
            let slips = names.filter(|it| strsim::osa_distance(it, &node.type_name) <= 2);
            let hint = did_you_mean(&node.type_name, slips);
            let message = format!(
                "the type `{}` is not supported: {kept}{hint}",
                node.type_name
            );
            self.warn_of(Cause::UnknownType, name, message);
        }
    }

    fn node(&mut self, name: &Name, node: &NodeDef) {
        let subject = Subject::Node(name.clone());
        let (mut unknown, node_type) = (node.unknown.clone(), self.catalog.type_of(node));
        for key in node
            .unknown
            .keys()
            .filter(|it| node_type.field(it).is_some())
        {
            let message = format!("`{key}` has no effect beside \"type\": put it in \"fields\"");
            self.warn(subject.clone(), message);
            unknown.remove(key);
        }
        self.unknown_keys(&subject, &unknown, &["type", "fields", "declares"]);
        if name.is_empty() || &**name == Endpoint::SELF {
            self.error(subject.clone(), "this name is reserved");
        }
        let known = self.catalog.named(&node.type_name);
        for field in &node.declares {
            if known.is_some_and(|it| it.fields.iter().any(|old| old.name == field.name)) {
                let message = format!("it declares `{}`, which its type has already", field.name);
                self.error(subject.clone(), message);
            }
        }
        for (field, value) in &node.fields {
            let subject = || Subject::Field(Endpoint::new(name.clone(), field.clone()));
            match node_type.fields.iter().find(|it| it.name == *field) {
                // What is called so in a group may be something else in an unknown type.
                Some(_) if known.is_none() && matches!(value, Authored::Kept(_)) => {}
                Some(info) => {
                    if let Err(message) = self.catalog.check_authored(self.scope, info, value) {
                        self.error(subject(), message);
                    } else if let Some(message) = lack_of_effect(info, value) {
                        self.warn(subject(), message);
                    }
                }
                None if known.is_some() => {
                    let reason = node_type.no_such_field(field);
                    self.warn(subject(), format!("kept with no effect, as {reason}"));
                }
                None => {}
            }
        }
        if let Some(message) = lint(&node_type, node) {
            self.warn(subject, message);
        }
    }

    fn containment(&mut self) {
        let nodes = &self.scope.nodes;
        let registry = self.catalog.registry();
        let contents = |outer: usize| {
            let parts = nodes[outer].parts(registry);
            parts.filter_map(|it| nodes.get_index_of(it))
        };
        for (group, is_loop) in groups_innermost_first(nodes.len(), contents) {
            let first = group.iter().min().and_then(|&index| nodes.get_index(index));
            if let Some((name, _)) = first.filter(|_| is_loop) {
                self.error(Subject::Node(name.clone()), "it contains itself");
            }
        }

        let held = nodes.values().flat_map(NodeDef::held);
        let ends = (self.scope.routes.iter()).flat_map(|it| [&it.from.node, &it.to.node]);
        let placed: HashSet<&Name> = held
            .chain(&self.scope.root)
            .chain(self.scope.defaults.values().flatten())
            .collect();
        let routed: HashSet<&Name> = ends.collect();
        for (name, node) in nodes.iter().filter(|(name, _)| !placed.contains(name)) {
            let known = self.catalog.named(&node.type_name);
            let needs_place = known.is_some_and(|it| it.needs_place);
            // A light or a body does nothing outside the tree, whatever is routed to it.
            let is_spatial = known.is_some_and(|it| it.roles.contains(&Role::CHILD));
            if needs_place && (is_spatial || !routed.contains(name)) {
                let message = "it has no effect, as it is neither at the root nor in another node";
                self.warn_of(Cause::Misplaced, name, message);
            }
        }
    }

    fn route(&mut self, route: &Route) {
        let subject = || Subject::Route(route.from.clone(), route.to.clone());
        let is_alias = |end: &Endpoint| {
            let node = self.scope.nodes.get(&end.node);
            (node.and_then(|it| self.catalog.named(&it.type_name))).is_some_and(|it| it.is_alias())
        };
        // Its fields are known once the other file is read.
        if is_alias(&route.from) || is_alias(&route.to) {
            return;
        }
        match self.catalog.check_route(self.document, self.name, route) {
            Ok([_, to]) => {
                let node_type = self
                    .catalog
                    .type_in(self.document, self.name, &route.to.node);
                if let Some(reason) = node_type.and_then(|it| it.fields[to].no_effect) {
                    self.warn(subject(), format!("this has no effect: {reason}"));
                }
            }
            Err(message) => match [&route.from, &route.to]
                .into_iter()
                .find(|it| self.is_kept(it))
            {
                Some(end) => {
                    let message = format!("kept, but carries nothing: {end} is not supported");
                    self.warn(subject(), message);
                }
                None => self.error(subject(), message),
            },
        }
    }

    /// Whether `end` may well be right, and this build is too old to know it.
    fn is_kept(&self, end: &Endpoint) -> bool {
        self.scope.nodes.get(&end.node).is_some_and(|node| {
            let is_foreign = self.catalog.named(&node.type_name).is_none();
            let lacks = || self.catalog.type_of(node).field(&end.field).is_none();
            if is_foreign {
                node.declares.iter().all(|it| it.name != end.field)
            } else {
                lacks() && node.fields.contains_key(&end.field)
            }
        })
    }
}

fn lint(node_type: &NodeType, node: &NodeDef) -> Option<String> {
    let lint = node_type.lint?;
    let value = |field: &FieldInfo| match node.fields.get(&field.name) {
        Some(Authored::Value(value)) if field.check(value).is_ok() => value.clone(),
        _ => field.default.clone(),
    };
    lint(&Fields::of(
        &mut node_type.fields.iter().map(value).collect::<Vec<_>>(),
    ))
}

fn lack_of_effect(field: &FieldInfo, value: &Authored) -> Option<String> {
    let reason = field.no_effect?;
    let is_default = match value {
        Authored::Value(value) => *value == field.default,
        other => other.nodes().is_empty(),
    };
    (!is_default).then(|| format!("this has no effect: {reason}"))
}
