//! Models in glTF, STL and OBJ, to a document.

mod builder;
mod foreign;
mod gltf;
mod kind;
mod lines;
mod names;
mod obj;
mod outcome;
mod stl;

use std::path::Path;

use fieldroute_core::{Loaded, Registry};

use crate::decode;
use builder::Builder;
pub(crate) use kind::Kind;
use outcome::Outcome;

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
