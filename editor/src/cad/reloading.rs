//! Finds a scene's model again.

use std::path::{Path, PathBuf};

use fieldroute_core::{Document, List, Text};
use fieldroute_formats::references::rebasing;
use fieldroute_formats::url;
use fieldroute_nodes::Toolkit;
use fieldroute_nodes::cad::{self, Model, Progress, Reloaded, Source};
use fieldroute_nodes::library::ModelSource;

use crate::files::{self, describe, folder_of};

/// The URL of a file, from `folder`.
pub(crate) fn url_of(file: &Path, folder: &Path) -> String {
    let name = url::of_name(&file.file_name().unwrap_or_default().to_string_lossy());
    let real = |folder: &Path| Path::new(".").join(folder).canonicalize().ok();
    let folders = real(folder_of(file)).zip(real(folder));
    folders
        .and_then(|(from, to)| url::rebased(&name, &from, &to))
        .unwrap_or(name)
}

/// `toolkit` is beside the scene. `other` is read in place of the file that the scene names, and is named from then on.
pub(crate) fn reload(
    document: &Document,
    other: Option<&Path>,
    toolkit: &Toolkit,
    progress: Progress<'_>,
) -> Result<Reloaded, String> {
    let (source, folder) = (
        Source::of(document)?,
        toolkit.folder().unwrap_or(Path::new(".")),
    );
    let path: PathBuf = match other {
        Some(other) => other.into(),
        None => (url::read(&source.url, Some(folder)).map(|it| it.path))
            .map_err(|why| {
                format!(
                    "its source, {}, cannot be read: {why}",
                    url::shown(&source.url)
                )
            })?
            .ok_or("its source is not a file")?,
    };
    let loaded = files::open(&path, toolkit)
        .map_err(|it| format!("{}: {}", it.path.display(), it.diagnostic))?;
    if let Some(error) = loaded.diagnostics.iter().find(|it| it.is_error()) {
        return Err(format!("{}: {error}", path.display()));
    }
    let mut model = loaded.document;
    model
        .apply(&rebasing(&model, folder_of(&path), folder))
        .map_err(|why| why.to_string())?;
    let model = Model::survey(model, toolkit, source.import)?;
    let mut reloaded = cad::reload(document, &model, toolkit, progress)?;
    reloaded.warnings.splice(
        0..0,
        loaded.diagnostics.iter().map(|it| describe(&path, it)),
    );
    if other.is_some() {
        let node = &mut reloaded.document.scene.nodes[&source.node];
        *node = node.clone().with(
            ModelSource::url,
            List::<Text>::from([url_of(&path, folder).into()]),
        );
    }
    Ok(reloaded)
}
