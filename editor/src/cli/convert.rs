//! `fieldroute convert`, and the writing of a scene that other commands share.

use std::path::Path;

use fieldroute_core::{Diagnostic, Document, Subject};
use fieldroute_formats::references;
use fieldroute_nodes::Toolkit;

use super::failure::{Failure, Outcome};
use super::scene::Reporter;
use crate::files::{self, folder_of};
use crate::packing;

/// Says whether a scene is to be written as X3D, or else as JSON.
pub(super) fn is_x3d(output: &Path) -> Outcome<bool> {
    match output
        .extension()
        .unwrap_or_default()
        .to_ascii_lowercase()
        .to_str()
    {
        Some(known @ ("json" | "x3d")) => Ok(known == "x3d"),
        _ => Err(Failure::Usage(format!(
            "cannot write {}: this version writes only .json and .x3d",
            output.display()
        ))),
    }
}

pub(super) fn convert(input: &Path, output: &Path, pack: bool, toolkit: &Toolkit) -> Outcome {
    is_x3d(output)?;
    let (mut document, mut reporter) = Reporter::open_sound(input, toolkit)?;
    if let Err(why) = toolkit.engine(&document.physics.backend) {
        reporter.print(vec![Diagnostic::warning(
            Subject::Physics,
            format!("the engine is kept, though {why}"),
        )]);
    }
    if pack {
        reporter.print(packing::pack(
            &mut document,
            folder_of(input),
            toolkit.registry(),
        ));
    }
    reporter.print(save_as(document, input, output, toolkit)?);
    Ok(())
}

/// Writes the document of the file `input`, so that the files which it names are still found.
pub(super) fn save_as(
    mut document: Document,
    input: &Path,
    output: &Path,
    toolkit: &Toolkit,
) -> Outcome<Vec<Diagnostic>> {
    let rebasing = references::rebasing(&document, folder_of(input), folder_of(output));
    (document.apply(&rebasing)).map_err(|why| Failure::Work(why.to_string()))?;
    if is_x3d(output)? {
        return Ok(files::export(&document, output, toolkit)?);
    }
    files::save(&document, output)?;
    Ok(Vec::new())
}
