//! From JSON text to a document.

use std::collections::{HashMap, HashSet};

use serde::Deserialize;

use super::FORMAT_VERSION;
use super::syntax::{Fatal, Json};
use crate::declaration::{Access, FieldInfo, Registry};
use crate::diagnostic::{Diagnostic, Subject};
use crate::document::{
    Authored, Catalog, Document, Kept, NodeDef, Note, Prototype, Route, Scope, Units, check,
};
use crate::name::{Endpoint, Name, ScopeName};
use crate::source_map::{Loaded, SourceMap};
use crate::spelling::did_you_mean;
use crate::value::{FieldType, Value};

/// Reads a scene. A wrong value or route is kept and reported; only a file whose very structure
/// is broken, or that a newer version wrote, is refused.
pub fn read(text: &str, registry: &Registry) -> Result<Loaded, Box<Diagnostic>> {
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    let whole = Json::whole(text)?;
    let mut entries = whole.entries("an object that starts with \"fieldroute\": 1")?;
    check_version(whole, take(&mut entries, "fieldroute"))?;

    let mut reader = Reader::default();
    if let Some(physics) = take(&mut entries, "physics") {
        reader.physics(physics)?;
    }
    if let Some(json) = take(&mut entries, "units") {
        reader.document.units = units(json)?;
    }
    if let Some(prototypes) = take(&mut entries, "prototypes") {
        for (name, prototype) in prototypes.entries("an object of prototypes by name")? {
            reader.prototype(name.into(), prototype)?;
        }
    }
    reader.document.scene = reader.scope(&ScopeName::Scene, entries)?;
    reader.type_fields(registry);
    let mut diagnostics = reader.tidy_routes(registry);
    diagnostics.extend(check(&reader.document, registry));
    let source_map = SourceMap::new(text, reader.offsets);
    Ok(Loaded::new(reader.document, diagnostics, source_map))
}

type Entries<'a> = Vec<(String, Json<'a>)>;

fn take<'a>(entries: &mut Entries<'a>, key: &str) -> Option<Json<'a>> {
    let index = entries.iter().position(|(found, _)| found == key)?;
    Some(entries.remove(index).1)
}

fn check_version(whole: Json<'_>, version: Option<Json<'_>>) -> Result<(), Fatal> {
    let missing = || whole.fault("this is not a Fieldroute scene: it lacks \"fieldroute\": 1");
    let json = version.ok_or_else(missing)?;
    const FORM: &str = "a format version, such as 1";
    let version = json.parse::<f64>(FORM)?;
    if version < 0.0 || version.fract() != 0.0 {
        return Err(json.fault(format!("expected {FORM}")));
    }
    match version as u64 {
        0 => Err(json.fault("there is no format version 0")),
        1..=FORMAT_VERSION => Ok(()),
        newer => Err(json.fault(format!(
            "this file is of format version {newer}, from a newer Fieldroute; this build reads \
             up to version {FORMAT_VERSION}, so update Fieldroute to open it"
        ))),
    }
}

fn unknown_keys(entries: Entries<'_>) -> Result<serde_json::Map<String, serde_json::Value>, Fatal> {
    let parsed = |(key, json): (String, Json<'_>)| Ok((key, json.parse("a simpler value")?));
    entries.into_iter().map(parsed).collect()
}

#[derive(Default)]
struct Reader<'a> {
    document: Document,
    offsets: Vec<(ScopeName, Subject, usize)>,
    /// Fields wait until every prototype is known, since those give them their types.
    untyped: Vec<(ScopeName, Endpoint, Json<'a>)>,
}

impl<'a> Reader<'a> {
    fn place(&mut self, scope: &ScopeName, subject: Subject, json: Json<'_>) {
        self.offsets.push((scope.clone(), subject, json.offset()));
    }

    fn physics(&mut self, json: Json<'a>) -> Result<(), Fatal> {
        self.place(&ScopeName::Scene, Subject::Physics, json);
        let mut entries = json.entries("an object with \"backend\" and \"frequency\"")?;
        let physics = &mut self.document.physics;
        if let Some(backend) = take(&mut entries, "backend") {
            physics.backend = backend.parse::<String>("an engine's name")?.into();
        }
        if let Some(frequency) = take(&mut entries, "frequency") {
            physics.frequency = frequency.parse("a number of ticks a second")?;
        }
        physics.unknown = unknown_keys(entries)?;
        Ok(())
    }

    fn prototype(&mut self, name: Name, json: Json<'a>) -> Result<(), Fatal> {
        let scope = ScopeName::Prototype(name.clone());
        self.place(&scope, Subject::Scope, json);
        let mut entries = json.entries("a prototype: an object with \"root\" and \"nodes\"")?;
        let url = take(&mut entries, "url").map(|it| it.parse("an array of URLs"));
        let prototype = Prototype {
            url: names(url.transpose()?.unwrap_or_default()),
            declares: declarations(take(&mut entries, "declares"))?,
            body: self.scope(&scope, entries)?,
        };
        self.document.prototypes.insert(name, prototype);
        Ok(())
    }

    fn scope(&mut self, name: &ScopeName, mut entries: Entries<'a>) -> Result<Scope, Fatal> {
        let mut scope = Scope::default();
        if let Some(root) = take(&mut entries, "root") {
            self.place(name, Subject::Root, root);
            scope.root = names(root.parse("an array of node names")?);
        }
        if let Some(nodes) = take(&mut entries, "nodes") {
            for (node_name, node) in nodes.entries("an object of nodes by name")? {
                let node_name = Name::from(node_name);
                let node = self.node(name, &node_name, node)?;
                scope.nodes.insert(node_name, node);
            }
        }
        if let Some(routes) = take(&mut entries, "routes") {
            for json in routes.items("an array of routes")? {
                let route = route(json)?;
                self.place(
                    name,
                    Subject::Route(route.from.clone(), route.to.clone()),
                    json,
                );
                scope.routes.push(route);
            }
        }
        if let Some(defaults) = take(&mut entries, "defaults") {
            for (field, held) in defaults.entries("an object of node names by field name")? {
                let held = names(held.parse("an array of node names")?);
                scope.defaults.insert(field.into(), held);
            }
        }
        if let Some(layout) = take(&mut entries, "layout") {
            for (node, position) in layout.entries("an object of positions by node name")? {
                let position = finite(position, position.parse("a position such as [320, 40]")?)?;
                scope.layout.insert(node.into(), position);
            }
        }
        if let Some(pins) = take(&mut entries, "pins") {
            for (node, fields) in pins.entries("an object of field names by node name")? {
                let fields = names(fields.parse("an array of field names")?);
                if !fields.is_empty() {
                    scope.pins.insert(node.into(), fields);
                }
            }
        }
        if let Some(notes) = take(&mut entries, "notes") {
            let notes = notes.items("an array of frames and notes")?;
            scope.notes = notes.into_iter().map(note).collect::<Result<_, _>>()?;
        }
        if let Some((_, first)) = entries.iter().find(|(key, _)| key != "$schema") {
            self.place(name, Subject::Scope, *first);
        }
        scope.unknown = unknown_keys(entries)?;
        Ok(scope)
    }

    fn node(&mut self, scope: &ScopeName, name: &Name, json: Json<'a>) -> Result<NodeDef, Fatal> {
        self.place(scope, Subject::Node(name.clone()), json);
        let mut entries = json.entries("a node: an object with \"type\" and \"fields\"")?;
        let type_name = take(&mut entries, "type")
            .ok_or_else(|| json.fault(format!("the node `{name}` has no \"type\"")))?;
        let mut node = NodeDef::new(type_name.parse::<String>("a node type's name")?);
        node.declares = declarations(take(&mut entries, "declares"))?;
        if let Some(fields) = take(&mut entries, "fields") {
            for (field, value) in fields.entries("an object of values by field name")? {
                let field = Endpoint::new(name.clone(), field);
                self.place(scope, Subject::Field(field.clone()), value);
                // An unknown type with children is a group, which decides its fields' types.
                (node.fields).insert(field.field.clone(), Authored::Nodes(Vec::new()));
                self.untyped.push((scope.clone(), field, value));
            }
        }
        node.unknown = unknown_keys(entries)?;
        Ok(node)
    }

    fn type_fields(&mut self, registry: &Registry) {
        let catalog = Catalog::new(registry, &self.document);
        for (scope, field, json) in self.untyped.drain(..) {
            let scope = self.document.scope_mut(&scope);
            if let Some(node) = scope.and_then(|scope| scope.nodes.get_mut(&field.node)) {
                let node_type = catalog.type_of(node);
                let info = node_type.fields.iter().find(|it| it.name == field.field);
                let value = info.and_then(|info| typed(info.field_type(), json));
                let value = value.unwrap_or_else(|| Authored::Kept(kept(json)));
                node.fields.insert(field.field, value);
            }
        }
    }

    /// Spells `set_x` and `x_changed` as `x`, and drops routes that repeat.
    fn tidy_routes(&mut self, registry: &Registry) -> Vec<Diagnostic> {
        let catalog = Catalog::new(registry, &self.document);
        let mut repeats = Vec::new();
        let mut respelt = HashMap::new();
        let scopes: Vec<ScopeName> = self.document.scopes().map(|(name, _)| name).collect();
        for name in scopes {
            let mut seen = HashSet::new();
            let mut tidy = Vec::new();
            for route in self.document.scope(&name).iter().flat_map(|it| &it.routes) {
                let plain = catalog.with_plain_names(&self.document, &name, route);
                if plain != *route {
                    let [old, new] = [route, &plain].map(|it| (it.from.clone(), it.to.clone()));
                    respelt.insert((name.clone(), old), new);
                }
                if seen.insert((plain.from.clone(), plain.to.clone())) {
                    tidy.push(plain);
                } else {
                    let subject = Subject::Route(plain.from, plain.to);
                    let message = "this route is given twice, and counts once";
                    repeats.push(Diagnostic::warning(subject, message).within(&name));
                }
            }
            if let Some(scope) = self.document.scope_mut(&name) {
                scope.routes = tidy;
            }
        }
        for (scope, subject, _) in &mut self.offsets {
            if let Subject::Route(from, to) = subject
                && let Some(new) = respelt.get(&(scope.clone(), (from.clone(), to.clone())))
            {
                (*from, *to) = new.clone();
            }
        }
        repeats
    }
}

fn names(strings: Vec<String>) -> Vec<Name> {
    strings.into_iter().map(Name::from).collect()
}

fn units(json: Json<'_>) -> Result<Units, Fatal> {
    let mut units = Units::default();
    for (key, value) in json.entries("an object such as { \"length\": \"mm\", \"up\": \"Z\" }")? {
        let text: String = value.parse("a string")?;
        let read = match key.as_str() {
            "length" => text.parse().map(|it| units.length = it),
            "up" => text.parse().map(|it| units.up = it),
            _ => Err(format!(
                "units have no key `{key}`{}",
                did_you_mean(&key, ["length", "up"])
            )),
        };
        read.map_err(|why| value.fault(why))?;
    }
    Ok(units)
}

fn route(json: Json<'_>) -> Result<Route, Fatal> {
    const FORM: &str = "a route such as [\"Clock.time\", \"Door.startTime\"]";
    let parts: Vec<String> = json.parse(FORM)?;
    let [from, to, flags @ ..] = parts.as_slice() else {
        return Err(json.fault(format!("expected {FORM}")));
    };
    let end = |text: &String| text.parse().map_err(|why: String| json.fault(why));
    let mut route = Route::new(end(from)?, end(to)?);
    for flag in flags {
        match flag.as_str() {
            "silent" => route.silent = true,
            "muted" => route.muted = true,
            _ => {
                let why = format!("a route may end in \"silent\" or \"muted\", not \"{flag}\"");
                return Err(json.fault(why));
            }
        }
    }
    Ok(route)
}

fn note(json: Json<'_>) -> Result<Note, Fatal> {
    const FORM: &str = "a note such as { \"note\": \"Mind the gap\", \"area\": [0, 0, 200, 80] }";
    let mut entries = json.entries(FORM)?;
    let frame = take(&mut entries, "frame");
    let text = frame.or_else(|| take(&mut entries, "note"));
    let (Some(text), Some(area), []) = (text, take(&mut entries, "area"), &*entries) else {
        return Err(json.fault(format!("expected {FORM}")));
    };
    Ok(Note {
        text: text.parse("a string")?,
        area: finite(area, area.parse("a left, a top, a width and a height")?)?,
        is_frame: frame.is_some(),
    })
}

/// A number too large for an f32 would be saved as no JSON.
fn finite<const N: usize>(json: Json<'_>, numbers: [f32; N]) -> Result<[f32; N], Fatal> {
    let is_finite = numbers.iter().all(|it| it.is_finite());
    is_finite
        .then_some(numbers)
        .ok_or_else(|| json.fault("this is too far out on the canvas"))
}

fn declarations(json: Option<Json<'_>>) -> Result<Vec<FieldInfo>, Fatal> {
    let entries = json.map(|json| json.entries("an object of field declarations by name"));
    let entries = entries.transpose()?.unwrap_or_default();
    (entries.iter())
        .map(|(name, json)| declaration(name, *json))
        .collect()
}

fn declaration(name: &str, json: Json<'_>) -> Result<FieldInfo, Fatal> {
    let mut entries = json.entries("a declaration such as { \"type\": \"SFFloat\" }")?;
    let mut word = |key| take(&mut entries, key).map(|it| it.parse::<String>("a string"));
    let type_name = word("type").unwrap_or_else(|| Err(json.fault("this has no \"type\"")))?;
    let access = word("access").transpose()?;
    let help = word("help").transpose()?.unwrap_or_default();

    let field_type = FieldType::named(&type_name).ok_or_else(|| {
        let hint = did_you_mean(&type_name, FieldType::ALL.iter().map(|it| it.name()));
        json.fault(format!("there is no field type `{type_name}`{hint}"))
    })?;
    let access = access.map_or(Ok(Access::InputOutput), |access| {
        let hint = did_you_mean(&access, Access::ALL.map(Access::name));
        Access::named(&access)
            .ok_or_else(|| json.fault(format!("there is no access type `{access}`{hint}")))
    })?;
    let default = match take(&mut entries, "default") {
        Some(it) => Value::from_json(field_type, it.text).map_err(|why| it.fault(why))?,
        None => field_type.zero(),
    };
    if let Some((key, value)) = entries.first() {
        let hint = did_you_mean(key, ["type", "access", "default", "help"]);
        return Err(value.fault(format!("a declaration has no key `{key}`{hint}")));
    }
    Ok(FieldInfo::new(name, access, default).help(&help))
}

/// How a field that its writer did not know is spelt.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Foreign {
    X3d(String),
    Nodes(Vec<String>),
}

fn kept(json: Json<'_>) -> Kept {
    match serde_json::from_str(json.text) {
        Ok(Foreign::X3d(text)) => Kept::X3d(text),
        Ok(Foreign::Nodes(nodes)) => Kept::Nodes(names(nodes)),
        Err(_) => Kept::Json(json.on_one_line()),
    }
}

fn typed(field_type: FieldType, json: Json<'_>) -> Option<Authored> {
    if field_type.is_node() || json.text.starts_with('{') {
        return kept(json).read_as(field_type);
    }
    let value = Value::from_json(field_type, json.text);
    value.ok().map(Authored::Value)
}
