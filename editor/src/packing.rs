//! Embeds the files that a scene names, and the files that those name.

use std::path::{Path, PathBuf};

use fieldroute_core::{
    Authored, Cause, Declared, Diagnostic, Document, Registry, Subject, Text, Value, json,
};
use fieldroute_formats::references::{self, Site};
use fieldroute_formats::sheet::Sheet;
use fieldroute_formats::x3d::{self, Dialect};
use fieldroute_formats::{picture, url};
use fieldroute_nodes::library::{Script, Table};

/// Scenes that each inline the next twice double at every level, so there must be an end, bytes.
const MOST_EMBEDDED: usize = 512 << 20;
const DEEPEST_INLINING: usize = 100;

/// The readers of X3D forgive so much that they take most XML, and some settings files.
const X3D_EXTENSIONS: [&str; 12] = [
    "x3d", "x3dz", "x3dv", "x3dvz", "x3dj", "x3djz", "wrl", "wrz", "vrml", "gz", "html", "xhtml",
];

/// Types whose URLs name no part of the scene. H3D's ImportLibrary names its native plug-ins.
const LINKS: [&str; 3] = ["Anchor", "GeoMetadata", "ImportLibrary"];
/// Types whose files are scenes, which may name more files.
const INLINES: [&str; 4] = ["Inline", "InlineGeometry", references::EXTERNAL, "GeoLOD"];

/// Embeds as `data:` URLs the local files that a scene in `folder` names, if they are what it takes
/// them for: a stranger's scene may name a private file as its texture. What is not embedded stays as
/// it is, and gets a warning.
pub(crate) fn pack(document: &mut Document, folder: &Path, registry: &Registry) -> Vec<Diagnostic> {
    let mut packer = Packer {
        registry,
        within: Vec::new(),
        room: MOST_EMBEDDED,
    };
    packer.document(document, folder)
}

struct Packer<'a> {
    registry: &'a Registry,
    /// The inlined scenes that are being embedded, outermost first.
    within: Vec<PathBuf>,
    /// Bytes.
    room: usize,
}

impl Packer<'_> {
    fn document(&mut self, document: &mut Document, folder: &Path) -> Vec<Diagnostic> {
        let mut found = Vec::new();
        let edit = references::changing(document, &mut |site, urls| {
            let mut faults = Vec::new();
            let embedded = self.first_of(urls, site, folder, &mut faults);
            let warning = |why| Diagnostic::warning(site.subject.clone(), why).within(site.scope);
            found.extend(faults.into_iter().map(warning));
            embedded
        });
        if let Err(why) = document.apply(&edit) {
            let message = format!("nothing is embedded: {why}");
            found.push(Diagnostic::warning(Subject::Scope, message));
        }
        found
    }

    /// The list to put in place of `urls`: the first of them that can be read, embedded.
    fn first_of(
        &mut self,
        urls: &[Text],
        site: &Site<'_>,
        folder: &Path,
        faults: &mut Vec<String>,
    ) -> Option<Vec<Text>> {
        if LINKS.contains(&site.user) || !site.has_urls(urls, folder) {
            return None;
        }
        let mut failures = Vec::new();
        for url in urls.iter().filter(|it| !it.trim().is_empty()) {
            if url::is_self_contained(url) {
                // Elsewhere, a file that is missing here might be found in its place.
                return (!failures.is_empty()).then(|| vec![url.clone()]);
            }
            match self.embed(url, site, folder, faults) {
                Ok(embedded) => return Some(vec![embedded.into()]),
                Err(why) => failures.push(why),
            }
        }
        if !failures.is_empty() {
            faults.push(format!("not embedded, as {}", failures.join("; ")));
        }
        None
    }

    fn embed(
        &mut self,
        url: &str,
        site: &Site<'_>,
        folder: &Path,
        faults: &mut Vec<String>,
    ) -> Result<String, String> {
        let name = url::shown(url);
        let no_room = || {
            format!(
                "{name} is past the limit of {} MiB in all",
                MOST_EMBEDDED >> 20
            )
        };
        if self.room == 0 {
            return Err(no_room());
        }
        let found = url::read(url, Some(folder))?;
        let (mut path, mut bytes) = (found.path.unwrap_or_default(), found.bytes);
        let is_x3d = (path.extension()).is_some_and(|it| it.eq_ignore_ascii_case("x3d"));
        if INLINES.contains(&site.user) || is_x3d {
            let real = path.canonicalize().unwrap_or_else(|_| path.clone());
            if self.within.contains(&real) {
                return Err(format!("{name} inlines itself"));
            }
            if self.within.len() == DEEPEST_INLINING {
                return Err(format!("{name} is inlined over {DEEPEST_INLINING} deep"));
            }
            self.within.push(real);
            let mut inner = Vec::new();
            let h3d = Authored::Value(Value::SFString("H3D".into()));
            let is_h3d = site.node.and_then(|it| it.fields.get("dialect")) == Some(&h3d);
            let outcome = self.scene(&bytes, is_h3d.then_some(Dialect::H3d), &path, &mut inner);
            self.within.pop();
            let unread = |why| format!("{name} is not taken for a scene: {why}");
            if let Some((packed, extension)) = outcome.map_err(unread)? {
                bytes = packed.into_bytes();
                path.set_extension(extension);
            }
            inner.dedup();
            faults.extend(inner.iter().map(|why| format!("in {name}: {why}")));
        } else {
            (self.require_asset(site, &path, &bytes)).map_err(|why| format!("{name} {why}"))?;
        }
        let embedded = url::embedding(&path, &bytes) + found.fragment;
        self.room = self.room.saturating_sub(embedded.len());
        if self.room == 0 {
            return Err(no_room());
        }
        Ok(embedded)
    }

    /// Almost any text reads as a table, and much as a script, so those go by the file's real name too.
    fn require_asset(&self, site: &Site<'_>, path: &Path, bytes: &[u8]) -> Result<(), String> {
        let is_table = || {
            Sheet::read(bytes).is_ok_and(|sheet| {
                let has_numbers = |column| sheet.numbers(column).cells.iter().all(Option::is_some);
                let is_all_numbers =
                    || !sheet.rows.is_empty() && (0..sheet.header.len()).all(has_numbers);
                url::is_named(path, &["csv", "tsv"]) || is_all_numbers()
            })
        };
        match site.user {
            Table::NAME | references::UNSEEN if is_table() => Ok(()),
            Table::NAME => Err("is neither a table of numbers nor named `.csv`".into()),
            Script::NAME if url::is_named(path, &["js", "mjs", "es"]) => Ok(()),
            Script::NAME => Err("is not named as a script is, with `.js`".into()),
            _ => picture::decode(bytes, self.registry.limits().bytes).map(drop),
        }
    }

    /// An inlined scene's text with its own files embedded, if that changes it, and the extension
    /// of the format that it is then in.
    fn scene(
        &mut self,
        bytes: &[u8],
        dialect: Option<Dialect>,
        path: &Path,
        faults: &mut Vec<String>,
    ) -> Result<Option<(String, &'static str)>, String> {
        let loaded = fieldroute_formats::read_from(bytes, Some(path), dialect, self.registry)
            .map_err(|why| why.message)?;
        let is_x3d = loaded.dialect.and_then(Dialect::named).is_some();
        if is_x3d && !url::is_named(path, &X3D_EXTENSIONS) {
            return Err("it is not named as X3D is, with `.x3d`, `.x3dv` or `.wrl`".into());
        }
        if let Some(doubt) = loaded
            .diagnostics
            .iter()
            .find(|it| it.cause == Some(Cause::RawFile))
        {
            return Err(doubt.message.clone());
        }
        let mut packed = loaded.document.clone();
        let found = self.document(&mut packed, url::folder_of(path));
        faults.extend(found.iter().map(Diagnostic::to_string));
        // A model's own bytes lack its buffers, its materials and the name that its file gives.
        if loaded.dialect.is_some() && !is_x3d {
            faults.extend(loaded.diagnostics.iter().map(Diagnostic::to_string));
        } else if packed == loaded.document {
            return Ok(None);
        }
        if !is_x3d {
            return Ok(Some((json::write(&packed), "json")));
        }
        let (text, loss) = x3d::write(&packed, self.registry)?;
        faults.extend(loss.iter().map(Diagnostic::to_string));
        Ok(Some((text, "x3d")))
    }
}
