//! The built-in nodes against the Web3D Consortium's object model of X3D 4.0.

use std::collections::HashMap;
use std::sync::Arc;

use fieldroute::{Access, FieldInfo, NodeType, Toolkit, Value};
use fieldroute_formats::x3d::{COMPONENTS, DEPARTURES, EXTENSIONS, GEOMETRY_EXTENSIONS};
use quick_xml::events::Event;
use quick_xml::{Reader, XmlVersion};

use super::shared;
use crate::program::text_of;

/// A `<field>`'s attributes.
type Standard = HashMap<String, String>;

/// The model lists these among each node's fields. A FontStyle's `style`, which has a default, is
/// a true one.
fn is_markup(field: &Standard) -> bool {
    match &*field["name"] {
        "style" => !field.contains_key("default"),
        name => ["DEF", "USE", "IS", "class", "field", "id"].contains(&name),
    }
}

/// Each built-in type that X3D has, with X3D's fields for it.
fn standard_types() -> Vec<(Arc<NodeType>, Vec<Standard>)> {
    let text = text_of(shared("x3d/object-model/X3dUnifiedObjectModel-4.0.xml"));
    let toolkit = Toolkit::default();
    let mut reader = Reader::from_str(&text);
    let mut all = Vec::new();
    let mut current = None;
    loop {
        match reader.read_event().expect("XML") {
            Event::Start(tag) | Event::Empty(tag) => {
                let attributes: Standard = (tag.attributes().flatten())
                    .map(|it| {
                        let value = it.normalized_value(XmlVersion::Implicit1_0);
                        (it.key.into_inner().into(), value.expect("text").into())
                    })
                    .collect();
                match (tag.name().into_inner(), &mut current) {
                    ("ConcreteNode", _) => {
                        let ours = toolkit.registry().get(&attributes["name"]);
                        current = ours.map(|it| (it.clone(), Vec::new()));
                    }
                    ("field", Some((_, fields))) if !is_markup(&attributes) => {
                        fields.push(attributes);
                    }
                    _ => {}
                }
            }
            Event::End(tag) if tag.name().into_inner() == "ConcreteNode" => {
                all.extend(current.take())
            }
            Event::Eof => break,
            _ => {}
        }
    }
    assert!(all.len() >= 130, "only {} types were compared", all.len());
    all
}

/// The model prints π and its parts to four decimals or more.
fn is_alike(ours: &Value, text: &str) -> bool {
    let Ok(theirs) = Value::from_x3d(ours.field_type(), text) else {
        return false;
    };
    let (a, b) = (ours.numbers(), theirs.numbers());
    let is_near = a.len() == b.len() && a.iter().zip(&b).all(|(a, b)| (a - b).abs() < 1e-5);
    *ours == theirs || (!a.is_empty() && is_near)
}

fn difference(node: &str, ours: &FieldInfo, theirs: &Standard) -> Option<String> {
    if ours.field_type().name() != theirs["type"] {
        return Some(format!("is {}, not {}", ours.field_type(), theirs["type"]));
    }
    // Every field takes effect in mid-run, so ours may allow more.
    if ours.access.name() != theirs["accessType"] && ours.access != Access::InputOutput {
        return Some(format!(
            "is {}, not {}",
            ours.access.name(),
            theirs["accessType"]
        ));
    }
    if !Access::named(&theirs["accessType"]).is_some_and(Access::is_authored) {
        return None;
    }
    let default = theirs.get("default").map_or("", String::as_str);
    let listed = DEPARTURES
        .iter()
        .find(|it| it.node == node && it.field == &*ours.name);
    match (is_alike(&ours.default, default), listed) {
        (true, None) => None,
        (false, Some(listed)) if listed.standard == Some(default) => None,
        _ => Some(format!(
            "defaults to {}; X3D has {default}, and the table {listed:?}",
            ours.default
        )),
    }
}

#[test]
#[ignore = "needs FIELDROUTE_SHARED"]
fn fields_have_x3ds_types_access_and_defaults_but_for_the_listed_departures() {
    let mut faults = Vec::new();
    for (node_type, fields) in standard_types() {
        let node = &*node_type.name;
        for theirs in &fields {
            let name = &theirs["name"];
            let fault = node_type
                .field(name)
                .and_then(|it| difference(node, it, theirs));
            faults.extend(fault.map(|it| format!("{node}.{name} {it}")));
        }
        for listed in DEPARTURES.iter().filter(|it| it.node == node) {
            let is_standard = fields.iter().any(|it| it["name"] == listed.field);
            assert_eq!(listed.standard.is_some(), is_standard, "{listed:?}");
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
#[ignore = "needs FIELDROUTE_SHARED"]
fn each_standard_field_is_there_and_each_other_is_listed_as_an_extension() {
    let (mut lacking, mut added) = (Vec::new(), Vec::new());
    for (node_type, fields) in standard_types() {
        let names = || fields.iter().map(|it| &*it["name"]);
        let missing = names().filter(|it| node_type.field(it).is_none());
        lacking.extend(missing.map(|it| format!("{}.{it}", node_type.name)));
        let own = node_type.fields.iter().map(|it| &*it.name);
        let own: Vec<&str> = own.filter(|own| names().all(|it| it != *own)).collect();
        let is_geometry = node_type.roles.contains(&fieldroute::Role("a geometry"));
        if is_geometry {
            assert_eq!(own.join(" "), GEOMETRY_EXTENSIONS, "{}", node_type.name);
        }
        added.extend(
            (!own.is_empty() && !is_geometry).then(|| (node_type.name.to_string(), own.join(" "))),
        );
    }
    assert_eq!(lacking, [""; 0]);
    added.sort();
    let added: Vec<_> = added
        .iter()
        .map(|(name, fields)| (&**name, &**fields))
        .collect();
    assert_eq!(added, EXTENSIONS);
}

#[test]
#[ignore = "needs FIELDROUTE_SHARED"]
fn the_table_of_components_is_the_models() {
    let text = text_of(shared("x3d/object-model/X3dUnifiedObjectModel-4.0.xml"));
    let quoted = |text: &str| text.split('"').nth(1).unwrap().to_owned();
    let place = |node: &str| {
        (
            quoted(node.split_once("<componentInfo ").unwrap().1),
            quoted(node),
        )
    };
    let mut theirs: Vec<_> = text.split("<ConcreteNode ").skip(1).map(place).collect();
    theirs.retain(|(_, name)| name != "ProtoInstance");
    let rows = COMPONENTS.iter();
    let mut ours: Vec<_> = (rows.flat_map(|(component, types)| {
        types
            .split(' ')
            .map(|it| (component.to_string(), it.to_owned()))
    }))
    .collect();
    theirs.sort();
    ours.sort();
    assert_eq!(ours, theirs);
}
