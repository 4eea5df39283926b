//! From a document to JSON text that reads, diffs and merges well.

use std::collections::HashMap;

use super::FORMAT_VERSION;
use crate::declaration::FieldInfo;
use crate::document::{Authored, Document, Kept, NodeDef, Note, Route, Scope, Units};
use crate::name::Name;
use crate::value::{Value, quoted};

/// The text of `document`'s file. Reading it and writing it again changes no byte.
pub fn write(document: &Document) -> String {
    let physics = &document.physics;
    let mut settings = vec![
        entry("backend", &quoted(&physics.backend)),
        entry("frequency", &Value::SFDouble(physics.frequency).to_json()),
    ];
    settings.extend(unknown_entries(&physics.unknown));

    let mut entries = vec![
        entry("fieldroute", &FORMAT_VERSION.to_string()),
        entry("physics", &inline(&settings)),
    ];
    if document.units != Units::default() {
        let Units { length, up } = document.units;
        let units = [("length", length.symbol()), ("up", up.symbol())];
        entries.push(entry(
            "units",
            &inline(&units.map(|(key, it)| entry(key, &quoted(it)))),
        ));
    }
    if !document.prototypes.is_empty() {
        let prototypes = document.prototypes.iter().map(|(name, prototype)| {
            let mut entries = Vec::from_iter(declares_entry(&prototype.declares, 3));
            if !prototype.url.is_empty() {
                entries.push(entry("url", &names(&prototype.url)));
            }
            entries.extend(scope_entries(&prototype.body, 3));
            entry(name, &block("{}", entries, 2))
        });
        entries.push(entry("prototypes", &block("{}", prototypes, 1)));
    }
    entries.extend(scope_entries(&document.scene, 1));
    block("{}", entries, 0) + "\n"
}

fn entry(key: &str, value: &str) -> String {
    format!("{}: {value}", quoted(key))
}

fn inline(entries: &[String]) -> String {
    format!("{{ {} }}", entries.join(", "))
}

/// One item to a line, between `brackets` that stand at `depth` levels of indentation.
fn block(brackets: &str, items: impl IntoIterator<Item = String>, depth: usize) -> String {
    let (open, close) = brackets.split_at(1);
    let indent = "  ".repeat(depth);
    let mut text = open.to_owned();
    for (index, item) in items.into_iter().enumerate() {
        text.extend([if index == 0 { "\n" } else { ",\n" }, &indent, "  ", &item]);
    }
    if text != open {
        text.extend(["\n", &indent]);
    }
    text + close
}

fn unknown_entries(
    keys: &serde_json::Map<String, serde_json::Value>,
) -> impl Iterator<Item = String> {
    keys.iter()
        .map(|(key, value)| entry(key, &value.to_string()))
}

fn names(names: &[Name]) -> String {
    Value::MFString(names.into()).to_json()
}

fn scope_entries(scope: &Scope, depth: usize) -> Vec<String> {
    let nodes = (scope.nodes.iter()).map(|(name, node)| entry(name, &node_text(node, depth + 1)));
    let mut entries = vec![
        entry("root", &names(&scope.root)),
        entry("nodes", &block("{}", nodes, depth)),
    ];
    if !scope.routes.is_empty() {
        let routes = scope.routes.iter().map(route_text);
        entries.push(entry("routes", &block("[]", routes, depth)));
    }
    if !scope.defaults.is_empty() {
        let defaults = (scope.defaults.iter()).map(|(field, held)| entry(field, &names(held)));
        entries.push(entry("defaults", &block("{}", defaults, depth)));
    }
    if !scope.layout.is_empty() {
        let position = |it: &[f32; 2]| Value::SFVec2f((*it).into()).to_json();
        entries.push(entry(
            "layout",
            &by_node(scope, &scope.layout, position, depth),
        ));
    }
    if !scope.pins.is_empty() {
        entries.push(entry(
            "pins",
            &by_node(scope, &scope.pins, |it| names(it), depth),
        ));
    }
    if !scope.notes.is_empty() {
        entries.push(entry(
            "notes",
            &block("[]", scope.notes.iter().map(note_text), depth),
        ));
    }
    entries.extend(unknown_entries(&scope.unknown));
    entries
}

/// An object keyed by node names, in the order of the nodes.
fn by_node<T>(
    scope: &Scope,
    table: &HashMap<Name, T>,
    text: impl Fn(&T) -> String,
    depth: usize,
) -> String {
    let mut rows: Vec<_> = table.iter().collect();
    rows.sort_by_key(|(name, _)| (scope.nodes.get_index_of(*name), *name));
    block(
        "{}",
        rows.into_iter().map(|(name, it)| entry(name, &text(it))),
        depth,
    )
}

fn note_text(note: &Note) -> String {
    let kind = if note.is_frame { "frame" } else { "note" };
    let area = Value::SFVec4f(note.area.into()).to_json();
    inline(&[entry(kind, &quoted(&note.text)), entry("area", &area)])
}

fn node_text(node: &NodeDef, depth: usize) -> String {
    let mut entries = vec![entry("type", &quoted(&node.type_name))];
    entries.extend(declares_entry(&node.declares, depth));
    let fields: Vec<String> = (node.fields.iter())
        .map(|(name, value)| entry(name, &authored_text(value)))
        .collect();
    match fields.len() {
        0 => {}
        1 => entries.push(entry("fields", &inline(&fields))),
        _ => entries.push(entry("fields", &block("{}", fields, depth))),
    }
    entries.extend(unknown_entries(&node.unknown));
    inline(&entries)
}

fn declares_entry(fields: &[FieldInfo], depth: usize) -> Option<String> {
    let declaration = |field: &FieldInfo| {
        let mut entries = vec![
            entry("type", &quoted(field.field_type().name())),
            entry("access", &quoted(field.access.name())),
        ];
        if field.default != field.field_type().zero() {
            entries.push(entry("default", &field.default.to_json()));
        }
        if !field.help.is_empty() {
            entries.push(entry("help", &quoted(&field.help)));
        }
        entry(&field.name, &inline(&entries))
    };
    let declarations = fields.iter().map(declaration);
    (!fields.is_empty()).then(|| entry("declares", &block("{}", declarations, depth)))
}

fn authored_text(value: &Authored) -> String {
    match value {
        Authored::Value(value) => value.to_json(),
        Authored::Node(Some(name)) => quoted(name),
        Authored::Node(None) => "null".into(),
        Authored::Nodes(nodes) => names(nodes),
        Authored::Kept(Kept::Json(json)) => json.clone(),
        Authored::Kept(Kept::X3d(text)) => inline(&[entry("x3d", &quoted(text))]),
        Authored::Kept(Kept::Nodes(nodes)) => inline(&[entry("nodes", &names(nodes))]),
    }
}

fn route_text(route: &Route) -> String {
    let mut parts: Vec<Name> = vec![route.from.to_string().into(), route.to.to_string().into()];
    if route.silent {
        parts.push("silent".into());
    }
    if route.muted {
        parts.push("muted".into());
    }
    names(&parts)
}
