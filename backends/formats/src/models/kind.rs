//! Tells whether a file is a model, and of which format.

use std::path::Path;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::lines::lines;
use super::{foreign, obj, stl};
use crate::decode;

/// How much of a file's start is looked at, bytes.
const HEAD: usize = 64 << 10;

#[derive(Clone, Copy)]
pub(crate) enum Kind {
    Gltf,
    Glb,
    TextStl,
    BinaryStl,
    Obj,
}

impl Kind {
    /// The content decides, and the extension only where a file is damaged. A model of a format
    /// that is not read is an error.
    pub fn of(bytes: &[u8], path: Option<&Path>) -> Result<Option<Self>, String> {
        let extension = path.and_then(Path::extension).unwrap_or_default();
        let extension = &*extension.to_string_lossy().to_ascii_lowercase();
        if bytes.starts_with(b"glTF") {
            return Ok(Some(Self::Glb));
        }
        if stl::has_binary_length(bytes) {
            return Ok(Some(Self::BinaryStl));
        }
        let (head, _) = decode::text(&bytes[..bytes.len().min(HEAD)]);
        foreign::refuse(bytes, &head, extension)?;
        let statement = lines(&head).map(|it| it.1).find(|it| !it.starts_with('#'));
        let word = statement.and_then(|it| it.split_whitespace().next());
        let is_solid = word.is_some_and(|it| it.eq_ignore_ascii_case("solid"));
        Ok(match word {
            // Many a binary STL starts with `solid` too.
            _ if head.contains('\0') && (is_solid || extension == "stl") => Some(Self::BinaryStl),
            _ if is_solid => Some(Self::TextStl),
            Some(word) if obj::KEYWORDS.contains(&word) => Some(Self::Obj),
            Some(word) if word.starts_with('{') => is_gltf(bytes, extension).then_some(Self::Gltf),
            None if extension == "obj" && !head.trim().is_empty() => Some(Self::Obj),
            _ => None,
        })
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Gltf | Self::Glb => "gltf",
            Self::TextStl | Self::BinaryStl => "stl",
            Self::Obj => "obj",
        }
    }
}

fn is_gltf(bytes: &[u8], extension: &str) -> bool {
    #[derive(Deserialize)]
    struct Marks {
        asset: Option<IgnoredAny>,
        fieldroute: Option<IgnoredAny>,
    }
    let (text, _) = decode::text(bytes);
    // Spares a large scene of another format a second parse.
    if extension != "gltf" && !text.contains("\"asset\"") {
        return false;
    }
    match serde_json::from_str::<Marks>(&text) {
        Ok(marks) => marks.fieldroute.is_none() && (marks.asset.is_some() || extension == "gltf"),
        Err(_) => extension == "gltf",
    }
}
