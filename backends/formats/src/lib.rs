//! Scene files of any supported format, to a document, and the other files that they name.

mod decode;
mod format;
mod models;
mod numbering;
pub mod picture;
pub mod references;
mod refusal;
pub mod sheet;
pub mod url;
pub mod x3d;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use fieldroute_core::{Diagnostic, Limits, Loaded, Registry, Subject, json};

use format::Format;

/// A scene file's bytes, unless there are more of them than the limit.
pub fn read_file(path: &Path, limits: &Limits) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let (stated, mut bytes) = (file.metadata()?.len(), Vec::new());
    if stated <= limits.bytes {
        bytes.reserve_exact(stated as usize);
        // A pipe or a device states no length.
        (file.take(limits.bytes.saturating_add(1))).read_to_end(&mut bytes)?;
    }
    if stated.max(bytes.len() as u64) > limits.bytes {
        let message = decode::too_large(limits.bytes);
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
    }
    Ok(bytes)
}

/// Reads a scene from a file's bytes. The format and the text's encoding are told by the content.
pub fn read(bytes: &[u8], registry: &Registry) -> Result<Loaded, Box<Diagnostic>> {
    read_from(bytes, None, None, registry)
}

/// The same, for the bytes of the file at `path`, if they have one: a model's buffers and materials
/// are read from beside it. An X3D file is taken to be of `dialect`, if one is given.
pub fn read_from(
    bytes: &[u8],
    path: Option<&Path>,
    dialect: Option<x3d::Dialect>,
    registry: &Registry,
) -> Result<Loaded, Box<Diagnostic>> {
    let refusal = |message: String| Diagnostic::error(Subject::Scope, message);
    let bytes = decode::unpacked(bytes, registry.limits()).map_err(refusal)?;
    if let Some(kind) = models::Kind::of(&bytes, path).map_err(refusal)? {
        return models::read(kind, &bytes, path, registry);
    }
    let (text, guess) = decode::scene_text(bytes).map_err(refusal)?;
    let mut loaded = match Format::of(&text).map_err(refusal)? {
        Format::Json => {
            let mut loaded = json::read(&text, registry)?;
            x3d::explain_kept(&mut loaded, registry);
            loaded
        }
        Format::X3d(encoding) => x3d::read(&text, encoding, dialect, registry)?,
    };
    loaded.diagnostics.extend(guess);
    loaded.diagnostics.sort_by_key(|it| it.location);
    Ok(loaded)
}
