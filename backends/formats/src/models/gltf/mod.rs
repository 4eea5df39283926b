//! glTF 2.0, as text and as GLB.

mod accessors;
mod animations;
mod extras;
mod fixtures;
mod hierarchy;
mod materials;
mod meshes;
mod schema;
mod textures;

use fieldroute_core::{Diagnostic, Location, Subject};

use super::builder::Builder;
use super::lines::quoted;
use super::outcome::{Outcome, refusal};
use accessors::Data;
use schema::Root;

const READ: [&str; 5] = [
    "KHR_lights_punctual",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
    "EXT_texture_webp",
];

pub(super) fn read_text(text: &str, builder: &mut Builder<'_>) -> Outcome {
    let root = serde_json::from_str(text).map_err(|why| {
        let (line, column) = (why.line(), why.column().max(1));
        let message = why.to_string();
        let reason = message
            .rsplit_once(" at line ")
            .map_or(&*message, |it| it.0);
        let message = format!("this glTF is damaged: {reason}");
        Diagnostic::error(Subject::Scope, message).at(Location { line, column })
    })?;
    read(&root, None, builder)
}

pub(super) fn read_binary(bytes: &[u8], builder: &mut Builder<'_>) -> Outcome {
    let cut_short = || refusal("this binary glTF is cut short or damaged");
    let word = |bytes: &[u8], at: usize| {
        let found = bytes.get(at..).and_then(<[u8]>::first_chunk);
        found
            .map(|it| u32::from_le_bytes(*it) as usize)
            .ok_or_else(cut_short)
    };
    require_version(&word(bytes, 4)?.to_string())?;
    let mut rest = bytes.get(12..word(bytes, 8)?).ok_or_else(cut_short)?;
    let (mut json, mut binary) = (None, None);
    while !rest.is_empty() {
        let end = word(rest, 0)?.saturating_add(8);
        let (chunk, after) = rest.split_at_checked(end).ok_or_else(cut_short)?;
        match &chunk[4..8] {
            b"JSON" => json = json.or(Some(&chunk[8..])),
            b"BIN\0" => binary = binary.or(Some(&chunk[8..])),
            // Other chunks belong to extensions, which are warned of by name.
            _ => {}
        }
        rest = after;
    }
    let json = String::from_utf8_lossy(json.ok_or_else(cut_short)?);
    let root = serde_json::from_str(json.trim_end_matches('\0'))
        .map_err(|why| refusal(format!("the JSON in this binary glTF is damaged: {why}")))?;
    read(&root, binary, builder)
}

fn require_version(version: &str) -> Outcome {
    match version.split('.').next() {
        Some("2") => Ok(()),
        Some("") => Err(refusal("this is not glTF 2.0: it has no `asset.version`")),
        _ => Err(refusal(format!(
            "this glTF is of version {}, which is not read: export it as glTF 2.0",
            quoted(version)
        ))),
    }
}

fn read(root: &Root, binary: Option<&[u8]>, builder: &mut Builder<'_>) -> Outcome {
    require_version(&root.asset.version)?;
    check_extensions(root, builder)?;
    let mut data = Data::new(root, binary);
    let transforms = hierarchy::add(root, &mut data, builder)?;
    animations::add(root, &transforms, &mut data, builder)
}

fn check_extensions(root: &Root, builder: &mut Builder<'_>) -> Outcome {
    let is_unread = |it: &&String| !READ.contains(&it.as_str());
    for name in root.extensions_required.iter().filter(is_unread) {
        let is_of_looks = ["_materials_", "_texture_", "_lights_", "_animation_"];
        let remedy = match &**name {
            "KHR_draco_mesh_compression" => "export it without Draco compression",
            _ if name.contains("meshopt") => "export it without meshopt compression",
            // The shapes are still right.
            _ if is_of_looks.iter().any(|it| name.contains(it)) => continue,
            _ => "export it without that",
        };
        let name = quoted(name);
        return Err(refusal(format!(
            "it needs the extension {name}, which is not read: {remedy}"
        )));
    }
    let named = root.extensions_used.iter().chain(&root.extensions_required);
    for name in named.filter(is_unread) {
        builder.warn(format!(
            "what the extension {} adds is left out",
            quoted(name)
        ));
    }
    Ok(())
}
