//! The document being edited, and how it stands with its file.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use fieldroute_core::{Catalog, Diagnostic, Document, History, Loaded, Registry, SourceMap};
use fieldroute_formats::x3d::{explained_check, uncounted};
use fieldroute_nodes::Toolkit;

use super::lookout::{Fingerprint, Sighting, fingerprint};

pub struct OpenScene {
    pub history: History,
    pub catalog: Catalog,
    pub title: String,
    /// Where it was read from or last saved to.
    pub path: Option<PathBuf>,
    /// What its reader found wrong with the file, beyond what is wrong with the document.
    pub import_notes: Vec<Diagnostic>,
    /// Where the file has each node and route, until the scene is saved.
    pub source_map: SourceMap,
    /// Whether the file had errors when it was read.
    pub has_errors: bool,
    /// Whether its file's format says what its lengths are in.
    pub states_units: bool,
    /// Whether its file is X3D, whatever that is called.
    is_imported: bool,
    /// The revision that needs no saving.
    saved: Option<u64>,
    on_disk: Option<Fingerprint>,
}

impl OpenScene {
    /// A scene that has no file.
    pub fn new(title: &str, document: Document, registry: &Registry) -> Self {
        Self {
            catalog: Catalog::new(registry, &document),
            history: History::new(document),
            title: title.into(),
            path: None,
            import_notes: Vec::new(),
            source_map: SourceMap::default(),
            has_errors: false,
            is_imported: false,
            states_units: true,
            saved: Some(0),
            on_disk: None,
        }
    }

    pub fn from_file(path: &Path, loaded: Loaded, registry: &Registry) -> Self {
        let checked = explained_check(&loaded.document, registry);
        let kind = |it: &Diagnostic| {
            let text = uncounted(&it.message);
            (it.scope.clone(), it.subject.clone(), text.to_owned())
        };
        let checked: HashSet<_> = checked.iter().map(kind).collect();
        let has_errors = loaded.diagnostics.iter().any(Diagnostic::is_error);
        let mut import_notes = loaded.diagnostics;
        import_notes.retain(|it| !checked.contains(&kind(it)));
        let mut scene = Self {
            import_notes,
            source_map: loaded.source_map,
            has_errors,
            is_imported: loaded.dialect.is_some(),
            states_units: loaded.states_units,
            ..Self::new("", loaded.document, registry)
        };
        scene.belong_to(path);
        scene
    }

    pub(super) fn belong_to(&mut self, path: &Path) {
        self.title = path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into();
        self.path = Some(std::path::absolute(path).unwrap_or_else(|_| path.into()));
        self.on_disk = fingerprint(path);
    }

    pub fn document(&self) -> &Document {
        self.history.document()
    }

    /// Where its relative paths start.
    pub fn folder(&self) -> Option<&Path> {
        self.path.as_deref()?.parent()
    }

    /// `toolkit`, made to find the files that the scene names.
    pub fn toolkit(&self, toolkit: &Toolkit) -> Toolkit {
        self.folder()
            .map_or_else(|| toolkit.clone(), |it| toolkit.clone().with_folder(it))
    }

    pub fn is_modified(&self) -> bool {
        self.saved != Some(self.history.revision())
    }

    /// Notes that no file holds the document as it is.
    pub fn mark_unsaved(&mut self) {
        self.saved = None;
    }

    /// The file that Save writes. An imported file is never written over.
    pub fn own_file(&self) -> Option<&Path> {
        let is_json = |path: &&Path| {
            path.extension()
                .is_some_and(|it| it.eq_ignore_ascii_case("json"))
        };
        self.path
            .as_deref()
            .filter(is_json)
            .filter(|_| !self.is_imported)
    }

    /// Notes that the document as it now is has been written to `path`.
    pub fn mark_saved(&mut self, path: &Path) {
        self.saved = Some(self.history.revision());
        self.import_notes.clear();
        self.source_map = SourceMap::default();
        self.is_imported = false;
        self.belong_to(path);
    }

    pub fn last_sighting(&self) -> Option<Sighting> {
        Some((self.path.clone()?, self.on_disk))
    }

    /// Whether something else has written or removed the file since the last call.
    pub fn take_change_on_disk(&mut self) -> bool {
        let now = self.path.as_deref().and_then(fingerprint);
        std::mem::replace(&mut self.on_disk, now) != now
    }
}
