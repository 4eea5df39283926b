//! A glTF's `extras`, to metadata.

use fieldroute_core::{List, Name, NodeDef, Text};
use serde_json::Value as Json;

use crate::models::builder::{Builder, Fill};
use crate::models::outcome::Outcome;

/// Adds them under the name `extras`, if there are any. An object is a MetadataSet.
pub(super) fn add(extras: &Json, builder: &mut Builder<'_>) -> Outcome<Option<Name>> {
    if extras.is_null() || extras.as_object().is_some_and(|it| it.is_empty()) {
        return Ok(None);
    }
    let mut waiting = Vec::new();
    let top = entry("extras", extras, &mut waiting, builder);
    while let Some((name, mut node, value)) = waiting.pop() {
        if let Json::Object(members) = value {
            let members = members
                .iter()
                .map(|(key, it)| entry(key, it, &mut waiting, builder));
            node = node.hold_all("value", members.collect());
        }
        builder.put(name, node)?;
    }
    Ok(Some(top))
}

/// Names a value's node, which then waits for any members.
fn entry<'a>(
    key: &str,
    value: &'a Json,
    waiting: &mut Vec<(Name, NodeDef, &'a Json)>,
    builder: &mut Builder<'_>,
) -> Name {
    let items = value
        .as_array()
        .map_or(std::slice::from_ref(value), |it| it);
    let node = if value.is_object() {
        NodeDef::new("MetadataSet")
    } else if let Some(all) = items.iter().map(Json::as_f64).collect::<Option<List<_>>>() {
        NodeDef::new("MetadataDouble").set("value", all)
    } else if let Some(all) = items.iter().map(Json::as_bool).collect::<Option<List<_>>>() {
        NodeDef::new("MetadataBoolean").set("value", all)
    } else {
        let text = |it: &Json| {
            it.as_str()
                .map_or_else(|| it.to_string().into(), Text::from)
        };
        NodeDef::new("MetadataString").set("value", items.iter().map(text).collect::<List<_>>())
    };
    let name = builder.names.claim("", &node.type_name);
    waiting.push((name.clone(), node.set("name", Text::from(key)), value));
    name
}
