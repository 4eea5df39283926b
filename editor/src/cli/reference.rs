//! The node reference, written from the declarations.

use std::io::{self, Write};

use fieldroute_core::{Access, FieldInfo, NodeType, Registry};
use fieldroute_nodes::Extends;

/// The categories in the order that their first types were registered.
pub(super) fn by_category(registry: &Registry) -> Vec<(&'static str, Vec<&NodeType>)> {
    let mut groups: Vec<(&str, Vec<&NodeType>)> = Vec::new();
    for node_type in registry.types() {
        match groups
            .iter_mut()
            .find(|(name, _)| *name == node_type.category)
        {
            Some((_, types)) => types.push(node_type),
            None => groups.push((node_type.category, vec![node_type])),
        }
    }
    groups
}

/// The default with its unit. A field that cannot be authored has only the unit.
pub(super) fn default_text(field: &FieldInfo) -> String {
    let has_default = field.access.is_authored() && !field.field_type().is_node();
    let value = if has_default {
        field.default.to_string()
    } else {
        String::new()
    };
    format!("{value} {}", field.unit.symbol()).trim().to_owned()
}

/// The help text, and what values the field takes.
pub(super) fn explanation(field: &FieldInfo) -> String {
    let roles: Vec<&str> = field.accepts.iter().map(|role| role.0).collect();
    let notes = [
        field.range_text().map(|range| format!("Must be {range}.")),
        (!field.choices.is_empty()).then(|| format!("One of {}.", field.choices.join(", "))),
        (!roles.is_empty()).then(|| format!("Takes {}.", roles.join(" or "))),
        field
            .no_effect
            .map(|reason| format!("No effect: {reason}.")),
    ];
    let sentences = std::iter::once(field.help.clone()).chain(notes.into_iter().flatten());
    sentences.collect::<Vec<_>>().join(" ")
}

pub(super) fn write(out: &mut dyn Write, registry: &Registry) -> io::Result<()> {
    writeln!(out, "# Node reference\n")?;
    writeln!(
        out,
        "Written by `fieldroute nodes --markdown`. Every node also has `metadata`. A field that is"
    )?;
    writeln!(
        out,
        "*in* takes routes, one that is *out* sends them, and *in/out* and *init* fields can be authored.\n"
    )?;
    let groups = by_category(registry);
    writeln!(out, "| Category | Types |\n|---|---|")?;
    for (category, types) in &groups {
        let link = |it: &&NodeType| format!("[{}](#{})", it.name, it.name.to_lowercase());
        writeln!(
            out,
            "| {category} | {} |",
            types.iter().map(link).collect::<Vec<_>>().join(", ")
        )?;
    }
    for node_type in groups.into_iter().flat_map(|(_, types)| types) {
        writeln!(out)?;
        let base = node_type
            .facet::<Extends>()
            .and_then(|it| registry.get(&it.0));
        write_fields(out, node_type, base.map(|it| &**it))?;
    }
    Ok(())
}

pub(super) fn write_type(out: &mut dyn Write, node_type: &NodeType) -> io::Result<()> {
    write_fields(out, node_type, None)
}

/// Leaves out those that are just as in `base`.
fn write_fields(
    out: &mut dyn Write,
    node_type: &NodeType,
    base: Option<&NodeType>,
) -> io::Result<()> {
    writeln!(out, "## {}\n\n{}", node_type.name, node_type.help)?;
    if let Some(NodeType { name, .. }) = base {
        writeln!(
            out,
            "\nIt has the fields of [{name}](#{}).",
            name.to_lowercase()
        )?;
    }
    let is_own = |it: &&FieldInfo| {
        &*it.name != "metadata" && base.is_none_or(|base| !base.fields.contains(it))
    };
    if !node_type.fields.iter().any(|it| is_own(&it)) {
        return Ok(());
    }
    writeln!(out)?;
    writeln!(
        out,
        "| Field | Type | Access | Default | Meaning |\n|---|---|---|---|---|"
    )?;
    for field in node_type.fields.iter().filter(is_own) {
        let access = match field.access {
            Access::InitializeOnly => "init",
            Access::InputOnly => "in",
            Access::OutputOnly => "out",
            Access::InputOutput => "in/out",
        };
        let (default, meaning) = (default_text(field), explanation(field));
        writeln!(
            out,
            "| `{}` | {} | {access} | {default} | {meaning} |",
            field.name,
            field.field_type()
        )?;
    }
    Ok(())
}
