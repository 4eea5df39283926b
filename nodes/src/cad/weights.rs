//! What a model's metadata says of a part's mass and material.

use std::collections::HashSet;

use fieldroute_core::{Graph, NodeId, Value};

use crate::substances::{self, Substance};

#[derive(Clone, Copy, Default)]
pub(super) struct Stated {
    /// kg.
    pub mass: Option<f32>,
    /// kg/m³.
    pub density: Option<f32>,
    pub substance: Option<&'static Substance>,
}

const MASSES: &[(&str, f64)] = &[
    ("", 1.0),
    ("kg", 1.0),
    ("g", 1e-3),
    ("t", 1e3),
    ("lb", 0.453_592_37),
    ("lbs", 0.453_592_37),
    ("oz", 0.028_349_523),
];
const DENSITIES: &[(&str, f64)] = &[("", 1.0), ("kg/m3", 1.0), ("g/cm3", 1e3)];

pub(super) fn field_of(graph: &mut Graph, node: NodeId, field: &str) -> Option<Value> {
    let index = graph.node_type(node)?.field_index(field)?;
    graph.value(node, index).cloned()
}

impl Stated {
    /// The first of each among the metadata of `nodes`, or among themselves. What cannot be read goes to `doubts`.
    pub fn in_metadata_of(graph: &mut Graph, nodes: &[NodeId], doubts: &mut Vec<String>) -> Self {
        let (mut stated, mut seen) = (Self::default(), HashSet::new());
        let mut waiting: Vec<NodeId> = nodes.iter().rev().copied().collect();
        while let Some(node) = waiting.pop() {
            if !seen.insert(node) {
                continue;
            }
            waiting.extend(
                field_of(graph, node, "metadata")
                    .iter()
                    .flat_map(Value::nodes),
            );
            let is_metadata = graph
                .node_type(node)
                .is_some_and(|it| it.name.starts_with("Metadata"));
            let (true, Some(Value::SFString(name)), Some(value)) = (
                is_metadata,
                field_of(graph, node, "name"),
                field_of(graph, node, "value"),
            ) else {
                continue;
            };
            waiting.extend(value.nodes());
            let text = match &value {
                Value::MFString(texts) => texts.first().map(|it| it.to_string()),
                other => other.numbers().first().map(f64::to_string),
            };
            let (name, Some(text)) = (name.to_lowercase(), text) else {
                continue;
            };
            // `mass_kg` and `Mass (g)` name their units.
            let (word, unit) = name.split_once(['_', ' ', '(', '[']).unwrap_or((&name, ""));
            let unit = unit.trim_matches([' ', '(', ')', '[', ']']);
            let (slot, units) = match word {
                "mass" | "weight" => (&mut stated.mass, MASSES),
                "density" => (&mut stated.density, DENSITIES),
                "material" | "substance" => {
                    stated.substance = stated.substance.or(substances::in_name(&text));
                    continue;
                }
                _ => continue,
            };
            if slot.is_none() && units.iter().any(|it| it.0 == unit) {
                *slot = quantity(&text, unit, units);
                doubts.extend(slot.is_none().then(|| {
                    format!(
                        "its metadata's {word}, `{text}`, is not a positive number in a known unit"
                    )
                }));
            }
        }
        stated
    }
}

fn quantity(text: &str, named_unit: &str, units: &[(&str, f64)]) -> Option<f32> {
    let text = text
        .to_lowercase()
        .replace('³', "3")
        .replace(['^', ' '], "");
    units.iter().find_map(|(unit, _)| {
        let number: f64 = text.strip_suffix(unit)?.parse().ok()?;
        let unit = if unit.is_empty() { named_unit } else { unit };
        Some((number * units.iter().find(|it| it.0 == unit)?.1) as f32)
            .filter(|it| it.is_normal() && *it > 0.0)
    })
}

/// A mass such as `2.5` or `250 g`.
pub fn kilograms(text: &str) -> Option<f32> {
    quantity(text, "", MASSES)
}
