//! Opens and saves scene files.

use std::fmt;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use fieldroute_core::{Diagnostic, Document, Loaded, Subject, did_you_mean, json};
pub(crate) use fieldroute_formats::url::folder_of;
use fieldroute_nodes::Toolkit;

/// Why a file could not be opened or saved.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FileError {
    /// The file.
    pub path: PathBuf,
    /// The cause, with its place in the file if it has one.
    pub diagnostic: Box<Diagnostic>,
}

impl FileError {
    pub(crate) fn new(path: &Path, message: impl Into<String>) -> Self {
        Self {
            path: path.into(),
            diagnostic: Box::new(Diagnostic::error(Subject::Scope, message)),
        }
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&describe(&self.path, &self.diagnostic))
    }
}

impl std::error::Error for FileError {}

/// `FILE:LINE:COLUMN: SEVERITY: MESSAGE`, as compilers print it and editors follow it.
pub(crate) fn describe(path: &Path, diagnostic: &Diagnostic) -> String {
    let place = diagnostic
        .location
        .map(|it| format!(":{it}"))
        .unwrap_or_default();
    format!(
        "{}{place}: {}: {diagnostic}",
        path.display(),
        diagnostic.severity
    )
}

/// Reads a scene in Fieldroute's JSON or in any of X3D's text encodings, or a model in glTF, STL or
/// OBJ. They are told apart by content.
///
/// A wrong value or route does not fail the call: it is kept, and listed in the diagnostics.
///
/// A document does not know where it came from. For it to find the files that it names, such as a
/// Table's CSV, run it with a toolkit that is [`beside`](Toolkit::beside) its file:
///
/// ```no_run
/// use fieldroute::{Simulation, Toolkit};
///
/// let path = "study/trials.json";
/// let toolkit = Toolkit::default().beside(path);
/// let simulation = Simulation::new(fieldroute::open(path, &toolkit)?.document, &toolkit);
/// assert!(simulation.warnings().is_empty());
/// # Ok::<(), fieldroute::FileError>(())
/// ```
pub fn open(path: impl AsRef<Path>, toolkit: &Toolkit) -> Result<Loaded, FileError> {
    let path = path.as_ref();
    let bytes = fieldroute_formats::read_file(path, toolkit.registry().limits())
        .map_err(|error| FileError::new(path, cannot_read(path, &error)))?;
    fieldroute_formats::read_from(&bytes, Some(path), toolkit.dialect(), toolkit.registry())
        .map_err(|diagnostic| FileError {
            path: path.into(),
            diagnostic,
        })
}

fn cannot_read(path: &Path, error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => {
            let neighbours = folder_of(path).read_dir().into_iter().flatten().flatten();
            let names = neighbours.map(|entry| entry.file_name().to_string_lossy().into_owned());
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            format!("there is no such file{}", did_you_mean(&name, names))
        }
        io::ErrorKind::IsADirectory => "this is a folder, not a scene file".into(),
        io::ErrorKind::FileTooLarge => error.to_string(),
        _ => format!("cannot read it: {error}"),
    }
}

/// Writes a scene as JSON. The file is replaced whole or not at all.
pub fn save(document: &Document, path: impl AsRef<Path>) -> Result<(), FileError> {
    let text = json::write(document);
    write_whole(path.as_ref(), |file| file.write_all(text.as_bytes()))
}

/// Writes a scene in X3D's XML encoding, which other programs open and [`open`] reads back as the
/// same scene. Gives a warning if it would not.
pub fn export(
    document: &Document,
    path: impl AsRef<Path>,
    toolkit: &Toolkit,
) -> Result<Vec<Diagnostic>, FileError> {
    let path = path.as_ref();
    let (text, loss) = fieldroute_formats::x3d::write(document, toolkit.registry())
        .map_err(|why| FileError::new(path, format!("cannot write it as X3D, as {why}")))?;
    write_whole(path, |file| file.write_all(text.as_bytes()))?;
    Ok(Vec::from_iter(loss))
}

/// The file that writing to `path` would replace, unless it is plain that writing would fail.
pub(crate) fn require_writable(path: &Path) -> Result<PathBuf, FileError> {
    // Through a symbolic link, the file that it points to is the one to replace.
    let target = path.canonicalize().unwrap_or_else(|_| path.into());
    if !folder_of(&target).is_dir() {
        let folder = folder_of(&target).display();
        return Err(FileError::new(
            path,
            format!("cannot save it: there is no folder {folder}"),
        ));
    }
    if target
        .metadata()
        .is_ok_and(|it| !it.is_file() || it.permissions().readonly())
    {
        return Err(FileError::new(
            path,
            "cannot save it: it is read-only, or not a plain file",
        ));
    }
    Ok(target)
}

/// Puts what `write` makes at `path`, or on any failure leaves what was there.
pub(crate) fn write_whole(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), FileError> {
    let target = require_writable(path)?;
    let attempt = || {
        let mut file = io::BufWriter::new(AtomicWriteFile::open(&target)?);
        write(&mut file)?;
        file.into_inner()
            .map_err(io::IntoInnerError::into_error)?
            .commit()
    };
    attempt().map_err(|error| FileError::new(path, format!("cannot save it: {error}")))
}
