//! Writes the scene or one prototype: each node where it is first used, and then the routes.

use std::collections::{HashMap, HashSet};

use fieldroute_core::{
    Access, Authored, Catalog, Document, Endpoint, Kept, Name, NodeDef, Prototype, Scope, Value,
};

use super::markup::{Markup, Tag, is_name};
use super::stand_ins::StandIns;
use crate::x3d::components::is_standard;
use crate::x3d::extensions::is_extension;
use crate::x3d::scopes::may_show;
use crate::x3d::vocabulary::{SCRIPT_SCHEMES, default_container, usual_type};
use crate::x3d::{annex, marks};

/// The default `containerField`s on which every version of X3D agrees.
const SETTLED: [&str; 10] = [
    "appearance",
    "children",
    "color",
    "coord",
    "fontStyle",
    "geometry",
    "material",
    "normal",
    "texCoord",
    "texture",
];

/// What is still to write. A stack of these stands in for recursion.
enum Step<'a> {
    /// A node, and the field to name for it if the element around it does not.
    Node(&'a Name, Option<&'a str>),
    Open(Tag),
    Ties(Vec<(String, &'a str)>),
    Close,
    CloseAfter(String),
}

pub(super) struct ScopeWriter<'a> {
    scope: &'a Scope,
    document: &'a Document,
    catalog: &'a Catalog,
    stand_ins: &'a mut StandIns,
    out: &'a mut Markup,
    written: HashSet<&'a str>,
    /// Nodes of the standard's types that do what the standard does not allow.
    beyond: HashSet<&'a str>,
    /// Those that are still to write.
    imports: Vec<(&'a Name, &'a NodeDef)>,
    /// By node: its fields that are tied to the prototype's, each with that one.
    ties: HashMap<&'a str, Vec<(String, &'a str)>>,
}

impl<'a> ScopeWriter<'a> {
    pub fn new(
        scope: &'a Scope,
        document: &'a Document,
        catalog: &'a Catalog,
        stand_ins: &'a mut StandIns,
        out: &'a mut Markup,
    ) -> Self {
        Self {
            scope,
            document,
            catalog,
            stand_ins,
            out,
            written: HashSet::new(),
            beyond: beyond_the_standard(scope),
            imports: (scope.nodes.iter())
                .filter(|(_, it)| ["Import", "IMPORT"].contains(&&*it.type_name))
                .collect(),
            ties: HashMap::new(),
        }
    }

    pub fn scene(mut self, has_head: bool) {
        self.written.extend(has_head.then_some(marks::HEAD));
        let root = (self.scope.root.iter()).filter(|it| !has_head || &***it != marks::HEAD);
        for name in root {
            self.write(vec![Step::Node(name, None)]);
            self.imports(false);
        }
        self.rest(false);
    }

    pub fn prototype(mut self, name: &str, prototype: &'a Prototype) {
        if !prototype.url.is_empty() {
            let url = Value::MFString(prototype.url.as_slice().into()).to_string();
            self.out.open(
                Tag::new("ExternProtoDeclare")
                    .with("name", name)
                    .with("url", &url),
            );
            (prototype.declares.iter()).for_each(|it| self.out.empty(Tag::field(it, None)));
            return self.out.close();
        }
        self.find_ties(prototype);
        self.out.open(Tag::new("ProtoDeclare").with("name", name));
        if !prototype.declares.is_empty() {
            self.out.open(Tag::new("ProtoInterface"));
            for field in &prototype.declares {
                let held = self
                    .scope
                    .defaults
                    .get(&field.name)
                    .map_or(&[][..], |it| it);
                self.write(around(Tag::field(field, Some(&field.default)), held));
            }
            self.out.close();
        }
        self.out.open(Tag::new("ProtoBody"));
        let root = &self.scope.root;
        let shows =
            |name: &Name| (self.scope.nodes.get(name)).is_some_and(|it| may_show(it, self.catalog));
        if root.iter().skip(1).any(shows) {
            self.write(around(Tag::new("Group").with("class", marks::ROOTS), root));
        } else {
            self.write(root.iter().map(|it| Step::Node(it, None)).collect());
        }
        self.rest(root.is_empty());
        self.out.close();
        self.out.close();
    }

    fn find_ties(&mut self, prototype: &Prototype) {
        for route in self.scope.routes.iter().filter(|it| !it.muted) {
            let (inner, outer) =
                match [&route.from, &route.to].map(|it| &*it.node == Endpoint::SELF) {
                    [true, false] => (&route.to, &route.from),
                    [false, true] => (&route.from, &route.to),
                    _ => continue,
                };
            let exposed = prototype.declares.iter().find(|it| it.name == outer.field);
            let field = match exposed.map(|it| it.access) {
                Some(Access::InputOnly) => self.spelt(inner, "set_", ""),
                Some(Access::OutputOnly) => self.spelt(inner, "", "_changed"),
                _ => inner.field.to_string(),
            };
            let (ties, tie) = (
                self.ties.entry(&inner.node).or_default(),
                (field, &*outer.field),
            );
            if !ties.contains(&tie) {
                ties.push(tie);
            }
        }
    }

    /// A field's name as one end of a route: X3D has only `set_x` for some that are `x` here.
    fn spelt(&self, end: &Endpoint, prefix: &str, suffix: &str) -> String {
        let full = format!("{prefix}{}{suffix}", end.field);
        let node_type = self
            .scope
            .nodes
            .get(&end.node)
            .map(|it| self.catalog.type_of(it));
        let is_same =
            node_type.is_some_and(|it| it.field(&full).is_some_and(|it| it.name == end.field));
        if is_same { full } else { end.field.to_string() }
    }

    /// The nodes that are in no tree, and the statements.
    fn rest(&mut self, needs_a_node: bool) {
        let is_due = |this: &Self, name: &Name| {
            !(this.written.contains(&**name) || is_statement(&this.scope.nodes[name]))
        };
        if needs_a_node || self.scope.nodes.keys().any(|it| is_due(self, it)) {
            self.stand_ins.open_unplaced(self.out);
            for name in self.scope.nodes.keys() {
                if is_due(self, name) {
                    self.write(vec![Step::Node(name, None)]);
                }
            }
            self.out.close();
            self.out.close();
        }
        self.imports(true);
        for (name, node) in self
            .scope
            .nodes
            .iter()
            .filter(|(_, it)| &*it.type_name == "Export")
        {
            let local = held(node, "node").map_or("", |it| it);
            let tag = Tag::new("EXPORT")
                .with("localDEF", local)
                .with("AS", &text(node, "name"));
            self.out.empty(tag.with("id", name));
        }
        for route in self
            .scope
            .routes
            .iter()
            .filter(|it| annex::is_plain(it, self.scope))
        {
            let tag = (Tag::new("ROUTE").with("fromNode", &route.from.node))
                .with("fromField", &route.from.field)
                .with("toNode", &route.to.node)
                .with("toField", &self.spelt(&route.to, "set_", ""));
            self.out.empty(tag);
        }
    }

    /// Writes each IMPORT as soon as its Inline is written, or all that are left.
    fn imports(&mut self, is_last: bool) {
        for (name, node) in std::mem::take(&mut self.imports) {
            let inline = held(node, "inline");
            if !(is_last || inline.is_none_or(|it| self.written.contains(&**it))) {
                self.imports.push((name, node));
                continue;
            }
            let (inline, exported) = match &*node.type_name {
                "Import" => (
                    inline.map_or(String::new(), Name::to_string),
                    text(node, "name"),
                ),
                _ => (text(node, "inlineDEF"), text(node, "importedDEF")),
            };
            let tag = Tag::new("IMPORT")
                .with("inlineDEF", &inline)
                .with("importedDEF", &exported);
            self.out.empty(tag.with("AS", name));
        }
    }

    fn write(&mut self, mut steps: Vec<Step<'a>>) {
        steps.reverse();
        while let Some(step) = steps.pop() {
            match step {
                Step::Node(name, field) => steps.extend(self.node(name, field).into_iter().rev()),
                Step::Ties(ties) => self
                    .out
                    .ties(ties.iter().map(|(inner, outer)| (&**inner, *outer))),
                Step::Open(tag) => self.out.open(tag),
                Step::Close => self.out.close(),
                Step::CloseAfter(code) => self.out.close_after(&code),
            }
        }
    }

    /// Starts a node's element, and gives the steps that finish it.
    fn node(&mut self, name: &'a Name, field: Option<&str>) -> Vec<Step<'a>> {
        let Some(node) = self.scope.nodes.get(name) else {
            return Vec::new();
        };
        let type_name = &node.type_name;
        let is_prototype = self.document.prototypes.contains_key(type_name);
        let is_built_in = !is_prototype && self.catalog.named(type_name).is_some();
        let needs_stand_in = is_built_in
            && !is_statement(node)
            && (!is_standard(type_name) || self.beyond.contains(&**name));
        let instance_of = if needs_stand_in {
            Some(self.stand_ins.name(type_name))
        } else {
            (is_prototype || !is_name(type_name)).then(|| type_name.to_string())
        };
        let element = match &instance_of {
            Some(_) => "ProtoInstance",
            None if is_statement(node) => usual_type(field.unwrap_or_default()),
            None => type_name,
        };
        let is_first = !is_statement(node) && self.written.insert(name);
        let mut tag = Tag::new(element).with(if is_first { "DEF" } else { "USE" }, name);
        if let Some(prototype) = &instance_of {
            tag = tag.with("name", prototype);
        }
        let is_usual = |it: &&str| {
            let is_known = is_standard(element) || instance_of.is_some();
            is_known
                && !element.starts_with("Metadata")
                && *it == default_container(element)
                && SETTLED.contains(it)
        };
        if let Some(field) = field.filter(|it| !is_usual(it)) {
            tag = tag.with("containerField", field);
        }
        if !is_first {
            self.out.empty(tag);
            return Vec::new();
        }
        let ties = self.ties.remove(&**name).map(Step::Ties);
        if instance_of.is_some() {
            self.out.open(tag);
            return ties
                .into_iter()
                .chain(self.field_values(node, is_prototype))
                .collect();
        }
        self.out.open(attributes(tag, node));
        self.contents(node, ties)
    }

    /// A node's fields, in the order in which their nodes stand in the document.
    fn in_order(&self, node: &'a NodeDef) -> Vec<(&'a Name, &'a Authored)> {
        let mut fields = Vec::from_iter(&node.fields);
        let place = |it: &Name| self.scope.nodes.get_index_of(it);
        fields.sort_by_key(|(_, value)| value.nodes().iter().filter_map(place).max());
        fields
    }

    fn field_values(&self, node: &'a NodeDef, is_prototype: bool) -> Vec<Step<'a>> {
        let mut steps = Vec::new();
        for (field, value) in self.in_order(node) {
            let tag = Tag::new("fieldValue").with("name", field);
            match (spelling(value), value.nodes()) {
                _ if node.declares.iter().any(|it| it.name == *field) => {}
                (Some(text), _) => steps.extend(around(tag.with("value", &text), &[])),
                (None, [one]) if &**field == "metadata" => steps.push(Step::Node(one, Some(field))),
                (None, []) if !is_prototype || matches!(value, Authored::Kept(_)) => {}
                (None, held) => steps.extend(around(tag, held)),
            }
        }
        steps.push(Step::Close);
        steps
    }

    fn contents(&self, node: &'a NodeDef, ties: Option<Step<'a>>) -> Vec<Step<'a>> {
        let mut steps = Vec::new();
        for field in &node.declares {
            let authored = node.fields.get(&field.name);
            let value = match authored {
                Some(Authored::Value(value)) => value,
                _ => &field.default,
            };
            let held = authored.map_or(&[][..], Authored::nodes);
            steps.extend(around(Tag::field(field, Some(value)), held));
        }
        steps.extend(ties);
        for (field, value) in self.in_order(node) {
            if node.declares.iter().all(|it| it.name != *field) {
                steps.extend(value.nodes().iter().map(|it| Step::Node(it, Some(field))));
            }
        }
        let code = text(node, "sourceCode");
        let has_scheme = SCRIPT_SCHEMES.iter().any(|it| code.starts_with(it));
        steps.push(match &*node.type_name {
            _ if code.is_empty() => Step::Close,
            "Script" if !has_scheme => Step::CloseAfter(format!("ecmascript:{code}")),
            _ => Step::CloseAfter(code),
        });
        steps
    }
}

fn around(tag: Tag, nodes: &[Name]) -> Vec<Step<'_>> {
    let nodes = nodes.iter().map(|it| Step::Node(it, None));
    ([Step::Open(tag)]
        .into_iter()
        .chain(nodes)
        .chain([Step::Close]))
    .collect()
}

fn attributes(tag: Tag, node: &NodeDef) -> Tag {
    let is_attribute = |field: &str| {
        is_name(field)
            && !["sourceCode", "DEF", "USE", "containerField"].contains(&field)
            && !is_extension(&node.type_name, field)
            && node.declares.iter().all(|it| &*it.name != field)
    };
    let fields = node.fields.iter().filter(|(field, _)| is_attribute(field));
    let spelt = fields.filter_map(|(field, value)| Some((field, spelling(value)?)));
    spelt.fold(tag, |tag, (field, text)| tag.with(field, &text))
}

/// A value as an attribute gives it, if it is one that an attribute can.
fn spelling(value: &Authored) -> Option<String> {
    match value {
        Authored::Value(value) => Some(value.to_string()),
        Authored::Kept(Kept::X3d(text)) if !text.is_empty() => Some(text.clone()),
        _ => None,
    }
}

fn text(node: &NodeDef, field: &str) -> String {
    node.fields
        .get(field)
        .and_then(spelling)
        .unwrap_or_default()
}

fn held<'a>(node: &'a NodeDef, field: &str) -> Option<&'a Name> {
    node.fields.get(field)?.nodes().first()
}

/// Whether X3D has a statement for it, and not a node.
fn is_statement(node: &NodeDef) -> bool {
    ["Import", "IMPORT", "Export"].contains(&&*node.type_name)
}

/// The nodes that hold or route a field of Fieldroute's own, and the bodies and joints that stand
/// outside a collection.
fn beyond_the_standard(scope: &Scope) -> HashSet<&str> {
    let mut found = HashSet::new();
    let mut children = Vec::from_iter(&scope.root);
    for (name, node) in &scope.nodes {
        for (field, value) in node.fields.iter().filter(|(_, it)| !it.nodes().is_empty()) {
            found.extend(is_extension(&node.type_name, field).then_some(&**name));
            children.extend(value.nodes().iter().filter(|_| &**field == "children"));
        }
    }
    let type_of = |name: &Name| scope.nodes.get(name).map_or("", |it| &it.type_name);
    let is_stray = |it: &&Name| ["bodies", "joints"].contains(&default_container(type_of(it)));
    found.extend(children.into_iter().filter(is_stray).map(|it| &**it));
    let ends = scope.routes.iter().flat_map(|it| [&it.from, &it.to]);
    found.extend(
        ends.filter(|it| is_extension(type_of(&it.node), &it.field))
            .map(|it| &*it.node),
    );
    found
}
