//! Models in glTF, STL and OBJ, to a document.

mod builder;
mod foreign;
mod gltf;
mod kind;
mod lines;
mod names;
mod obj;
mod stl;

use std::path::Path;

use fieldroute_core::{Diagnostic, Loaded, Registry, Subject};

use crate::decode;
use builder::Builder;
pub(crate) use kind::Kind;

/// Faces that meet at less than this are shaded as one, where a file gives no normals, rad. A
/// prism of twelve sides is then round, and a chamfer stays sharp.
const CREASE_ANGLE: f32 = 0.6;

/// What is made, or why the whole file is refused.
type Outcome<T = ()> = Result<T, Box<Diagnostic>>;

fn refusal(message: impl Into<String>) -> Box<Diagnostic> {
    Box::new(Diagnostic::error(Subject::Scope, message))
}

/// Reads a model. The files that it names are looked for beside `path`.
pub(crate) fn read(
    kind: Kind,
    bytes: &[u8],
    path: Option<&Path>,
    registry: &Registry,
) -> Outcome<Loaded> {
    let mut builder = Builder::new(path, registry);
    let mut with_text = |read: fn(&str, &mut Builder<'_>) -> Outcome| {
        let (text, guess) = decode::text(bytes);
        read(&text, &mut builder).map(|()| guess)
    };
    let guess = match kind {
        Kind::Gltf => with_text(gltf::read_text)?,
        Kind::TextStl => with_text(stl::read_text)?,
        Kind::Obj => with_text(obj::read)?,
        Kind::Glb => gltf::read_binary(bytes, &mut builder).map(|()| None)?,
        Kind::BinaryStl => stl::read_binary(bytes, &mut builder).map(|()| None)?,
    };
    let mut loaded = builder.finish()?;
    loaded.diagnostics.extend(guess);
    loaded.dialect = Some(kind.name());
    loaded.states_units = matches!(kind, Kind::Gltf | Kind::Glb);
    Ok(loaded)
}
