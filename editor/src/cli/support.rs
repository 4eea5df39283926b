//! `fieldroute nodes --x3d`: how much of each X3D component this build has.

use std::io::{self, Write};

use fieldroute_core::Registry;
use fieldroute_formats::x3d::{COMPONENTS, EXTENSIONS, GEOMETRY_EXTENSIONS};

const OPENING: &str = "\
# X3D support

`fieldroute nodes --x3d` writes this page from the node types themselves. [X3D](x3d.md) says how files
are read and written, and the [node reference](nodes.md) describes each field.

A node of a type that is not supported is kept, saved back and reported once. If it has children, they
are still drawn. A field with no effect is kept too, and draws a warning when it is used.

| Component | Supported | Not supported | Fields with no effect |
|---|---|---|---|";

pub(super) fn write(out: &mut dyn Write, registry: &Registry) -> io::Result<()> {
    writeln!(out, "{OPENING}")?;
    for (component, types) in COMPONENTS {
        let (had, lacking): (Vec<&str>, Vec<&str>) =
            types.split(' ').partition(|it| registry.get(it).is_some());
        let mut idle: Vec<(&str, Vec<&str>)> = Vec::new();
        for node_type in had.iter().filter_map(|it| registry.get(it)) {
            for field in node_type.fields.iter().filter(|it| it.no_effect.is_some()) {
                match idle.iter_mut().find(|(name, _)| **name == *field.name) {
                    Some((_, types)) => types.push(&node_type.name),
                    None => idle.push((&field.name, vec![&node_type.name])),
                }
            }
        }
        let idle = idle.iter().map(|(field, types)| match types[..] {
            [one] => format!("`{one}.{field}`"),
            _ => format!("`{field}`"),
        });
        let count = format!("{} of {}", had.len(), had.len() + lacking.len());
        let idle = idle.collect::<Vec<_>>().join(", ");
        writeln!(
            out,
            "| {component} | {count} | {} | {idle} |",
            lacking.join(", ")
        )?;
    }
    writeln!(
        out,
        "\n## Fields that Fieldroute adds\n\n| Type | Fields |\n|---|---|"
    )?;
    for (type_name, fields) in EXTENSIONS
        .iter()
        .chain([&("Every geometry", GEOMETRY_EXTENSIONS)])
    {
        writeln!(out, "| {type_name} | `{}` |", fields.replace(' ', "`, `"))?;
    }
    Ok(())
}
