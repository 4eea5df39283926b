//! `fieldroute examples`.

use std::fs;
use std::io::Write;
use std::path::Path;

use fieldroute_scenes::{EXAMPLES, files};

use super::failure::{Failure, Outcome};
use super::report::write_columns;
use crate::files::{folder_of, write_whole};
use crate::remark::remark;

pub(super) fn list(out: &mut dyn Write) -> Outcome {
    let lines = EXAMPLES
        .iter()
        .map(|it| vec![it.name.into(), it.title.into()]);
    Ok(write_columns(out, &lines.collect::<Vec<_>>())?)
}

/// A file that is there already may hold the user's changes, and is left.
pub(super) fn unpack(folder: &Path) -> Outcome {
    if folder.is_file() {
        return Err(Failure::Work(format!(
            "{} is a file, not a folder",
            folder.display()
        )));
    }
    let mut written = 0;
    for (name, text) in files() {
        let path = folder.join(name);
        if !path.exists() {
            let parent = folder_of(&path);
            let failed = |why| Failure::Work(format!("cannot make {}: {why}", parent.display()));
            fs::create_dir_all(parent).map_err(failed)?;
            write_whole(&path, |file| file.write_all(text.as_bytes()))?;
            written += 1;
        } else if !fs::read(&path).is_ok_and(|it| it == text.as_bytes()) {
            let path = path.display();
            remark(format_args!(
                "warning: {path} differs from the example, and is left as it is"
            ));
        }
    }
    let noun = if written == 1 { "file" } else { "files" };
    remark(format_args!(
        "wrote {written} {noun} to {}",
        folder.display()
    ));
    Ok(())
}
