//! The file format as a JSON Schema, derived from the node declarations.

use std::ops::Bound;

use serde_json::{Map, Value as Json, json};

use super::FORMAT_VERSION;
use crate::declaration::{Access, FieldInfo, NodeType, Registry};
use crate::document::{LengthUnit, PhysicsSettings, UpAxis};
use crate::value::FieldType;

/// A JSON Schema (2020-12) for scenes made of `registry`'s types. Like the reader, it allows types
/// and fields that it does not know.
pub fn schema(registry: &Registry) -> String {
    let names = json!({ "type": "array", "items": { "type": "string" } });
    let endpoint = json!({ "type": "string", "pattern": "^.+\\.[^.]+$" });
    let type_names: Vec<&str> = registry.types().map(|it| &*it.name).collect();
    let field_types: Vec<&str> = FieldType::ALL.iter().map(|it| it.name()).collect();
    let schema = json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Fieldroute scene",
        "$ref": "#/$defs/scope",
        "required": ["fieldroute"],
        "properties": {
            "fieldroute": { "const": FORMAT_VERSION, "description": "The format's version." },
            "physics": { "type": "object", "properties": {
                "backend": { "type": "string", "description": "The physics engine's name." },
                "frequency": {
                    "type": "number",
                    "description": "Ticks a second.",
                    "minimum": PhysicsSettings::FREQUENCIES.start(),
                    "maximum": PhysicsSettings::FREQUENCIES.end(),
                },
            } },
            "units": {
                "type": "object",
                "description": "How the editor shows numbers. Those in the file are SI, with y up.",
                "additionalProperties": false,
                "properties": {
                    "length": { "enum": Vec::from_iter(LengthUnit::ALL.iter().map(|it| it.symbol())) },
                    "up": { "enum": Vec::from_iter(UpAxis::ALL.iter().map(|it| it.symbol())) },
                },
            },
            "prototypes": { "type": "object", "additionalProperties": {
                "$ref": "#/$defs/scope",
                "properties": {
                    "declares": { "$ref": "#/$defs/declares" },
                    "url": names,
                    "defaults": { "type": "object", "additionalProperties": names },
                },
            } },
        },
        "$defs": {
            "scope": { "type": "object", "properties": {
                "root": names,
                "nodes": { "type": "object", "additionalProperties": { "$ref": "#/$defs/node" } },
                "routes": { "type": "array", "items": {
                    "type": "array",
                    "minItems": 2,
                    "prefixItems": [endpoint, endpoint],
                    "items": { "enum": ["silent", "muted"] },
                } },
                "layout": {
                    "type": "object",
                    "additionalProperties": tuple(json!({ "type": "number" }), 2),
                },
                "pins": { "type": "object", "additionalProperties": names },
                "notes": { "type": "array", "items": { "$ref": "#/$defs/note" } },
            } },
            "note": {
                "type": "object",
                "required": ["area"],
                "oneOf": [{ "required": ["note"] }, { "required": ["frame"] }],
                "additionalProperties": false,
                "properties": {
                    "note": { "type": "string" },
                    "frame": { "type": "string" },
                    "area": tuple(json!({ "type": "number" }), 4),
                },
            },
            "declares": { "type": "object", "additionalProperties": {
                "type": "object",
                "required": ["type"],
                "additionalProperties": false,
                "properties": {
                    "type": { "enum": field_types },
                    "access": { "enum": Access::ALL.map(Access::name) },
                    "default": true,
                    "help": { "type": "string" },
                },
            } },
            "node": {
                "type": "object",
                "required": ["type"],
                "properties": {
                    "type": { "anyOf": [{ "enum": type_names }, { "type": "string" }] },
                    "fields": { "type": "object" },
                    "declares": { "$ref": "#/$defs/declares" },
                },
                "allOf": registry.types().map(|it| node_schema(it)).collect::<Vec<_>>(),
            },
        },
    });
    format!("{schema:#}")
}

fn node_schema(node_type: &NodeType) -> Json {
    let fields: Map<String, Json> = (node_type.fields.iter())
        .map(|field| (field.name.to_string(), field_schema(field)))
        .collect();
    json!({
        "if": { "properties": { "type": { "const": &*node_type.name } } },
        "then": {
            "description": node_type.help,
            "properties": { "fields": { "properties": fields } },
        },
    })
}

fn field_schema(field: &FieldInfo) -> Json {
    if !field.access.is_authored() {
        return Json::Bool(false);
    }
    let element = element_schema(field);
    let mut schema = if field.field_type().is_multiple() {
        json!({ "type": "array", "items": element })
    } else {
        element
    };
    schema["description"] = match field.unit.symbol() {
        "" => field.help.clone().into(),
        unit => format!("{} ({unit})", field.help).into(),
    };
    if !field.field_type().is_node() {
        schema["default"] = serde_json::from_str(&field.default.to_json()).unwrap_or_default();
    }
    schema
}

fn element_schema(field: &FieldInfo) -> Json {
    use FieldType as T;
    let number = |kind: &str| {
        let mut schema = json!({ "type": kind });
        let ends = [
            (field.min, "minimum", "exclusiveMinimum"),
            (field.max, "maximum", "exclusiveMaximum"),
        ];
        for (bound, included, excluded) in ends {
            match bound {
                Bound::Included(limit) => schema[included] = limit.into(),
                Bound::Excluded(limit) => schema[excluded] = limit.into(),
                Bound::Unbounded => {}
            }
        }
        schema
    };
    match (field.field_type(), field.field_type().numbers_per_element()) {
        (T::SFBool | T::MFBool, _) => json!({ "type": "boolean" }),
        (T::SFNode, _) => json!({ "type": ["string", "null"] }),
        (T::SFImage | T::MFImage, _) => json!({ "type": "array", "items": { "type": "integer" } }),
        (T::SFInt32 | T::MFInt32, _) => number("integer"),
        (_, Some(1)) => number("number"),
        (_, Some(count)) => tuple(number("number"), count),
        (_, None) if field.choices.is_empty() => json!({ "type": "string" }),
        (_, None) => json!({ "enum": field.choices }),
    }
}

fn tuple(item: Json, count: usize) -> Json {
    json!({ "type": "array", "items": item, "minItems": count, "maxItems": count })
}
