//! Reads the files that a scene brings in, each once, and those that they bring in.

use std::collections::{HashMap, VecDeque};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

use fieldroute_core::{
    Authored, Diagnostic, Document, FieldInfo, Library, Name, NodeDef, Prototype, ScopeName,
    Severity, Text, Value, did_you_mean,
};
use fieldroute_formats::x3d::{Dialect, PROTOTYPE_SUFFIX};
use fieldroute_formats::{references, url};

use super::sizes::Sizes;
use crate::toolkit::Toolkit;

/// A problem, for whatever brought in the file that has it.
pub(super) type Fault = (Severity, String);

/// The file that a URL led to.
#[derive(Clone)]
struct Found {
    file: Name,
    fragment: String,
    repair: Option<String>,
}

#[derive(Default)]
struct File {
    /// Each with whether it is external.
    prototypes: Vec<(Name, bool)>,
    /// Those of its scene, and those of its prototypes. They are taken when first reported.
    faults: [Vec<Fault>; 2],
    /// The files that define its external prototypes.
    needs: Vec<Name>,
}

pub(super) struct Files {
    toolkit: Toolkit,
    by_url: HashMap<(Text, Option<&'static str>), Result<Found, Fault>>,
    /// By the name that messages and the library know each by.
    files: HashMap<Name, File>,
    /// Read, but not yet searched for the files that they name.
    unsearched: VecDeque<(Name, Document)>,
    /// What the graph has yet to get.
    library: Library,
    pub sizes: Sizes,
}

impl Files {
    pub fn new(toolkit: &Toolkit) -> Self {
        Self {
            toolkit: toolkit.clone(),
            by_url: HashMap::new(),
            files: HashMap::new(),
            unsearched: VecDeque::new(),
            library: Library::default(),
            sizes: Sizes::default(),
        }
    }

    /// Reads all that the scene itself names. Gives what is wrong with each external prototype.
    pub fn read_for(&mut self, document: &Document) -> Vec<(ScopeName, Fault)> {
        let externals = self.search(None, document);
        self.search_rest();
        let mut found = Vec::new();
        for (name, file, mut faults) in externals {
            if let Some(definition) = self.definition_of(&name) {
                faults.extend(mismatches(&document.prototypes[&name], definition));
            }
            faults.extend(file.into_iter().flat_map(|it| self.take_faults(it, false)));
            found.extend(
                faults
                    .into_iter()
                    .map(|it| (ScopeName::Prototype(name.clone()), it)),
            );
        }
        found
    }

    /// The library's name for the first of an Inline's scenes that can be read, and what is wrong.
    pub fn scene(&mut self, urls: &[Text], dialect: &str) -> (Option<Name>, Vec<Fault>) {
        let (found, mut faults) =
            self.first_of(urls, Dialect::named(dialect), |_, _| Ok("".into()));
        self.search_rest();
        faults.extend(
            found
                .iter()
                .flat_map(|(file, _)| self.take_faults(file.clone(), true)),
        );
        (found.map(|(_, scene)| scene), faults)
    }

    /// What has been read since the last call.
    pub fn take_library(&mut self) -> Library {
        std::mem::take(&mut self.library)
    }

    fn definition_of(&self, external: &Name) -> Option<&Prototype> {
        let name = self.library.definitions.get(external)?;
        self.library.prototypes.get(name).map(|it| &**it)
    }

    fn take_faults(&mut self, file: Name, with_scene: bool) -> Vec<Fault> {
        let (mut waiting, mut faults) = (vec![(file, with_scene)], Vec::new());
        while let Some((name, with_scene)) = waiting.pop() {
            if let Some(file) = self.files.get_mut(&name) {
                file.faults[usize::from(!with_scene)..]
                    .iter_mut()
                    .for_each(|it| faults.append(it));
                waiting.extend(file.needs.drain(..).map(|it| (it, false)));
            }
        }
        faults
    }

    fn search_rest(&mut self) {
        while let Some((name, document)) = self.unsearched.pop_front() {
            for (external, needed, faults) in self.search(Some(&name), &document) {
                let file = self.files.entry(name.clone()).or_default();
                let placed =
                    |(severity, why)| (severity, format!("in {name}: prototype {external}: {why}"));
                file.faults[1].extend(faults.into_iter().map(placed));
                file.needs.extend(needed);
            }
            self.library.add(&name, document);
        }
    }

    /// Reads the files that a document names. Gives each external prototype with its file and faults.
    fn search(
        &mut self,
        file: Option<&str>,
        document: &Document,
    ) -> Vec<(Name, Option<Name>, Vec<Fault>)> {
        let full = |scope: &ScopeName| match (file, scope) {
            (Some(file), ScopeName::Prototype(name)) => Library::name(file, name),
            (Some(file), _) => Library::name(file, ""),
            (None, ScopeName::Prototype(name)) => name.clone(),
            (None, _) => Sizes::SCENE.into(),
        };
        for (scope, body) in document.scopes() {
            let types = body.nodes.values().map(|it| &it.type_name);
            let instances = types.filter(|it| document.prototypes.contains_key(*it));
            let instances = instances.map(|it| full(&ScopeName::Prototype(it.clone())));
            self.sizes
                .add(full(&scope), body.nodes.len(), instances.collect());
        }
        let mut externals = Vec::new();
        references::changing(document, &mut |site, urls| {
            let is = |field, value: Value| {
                site.node.and_then(|it| it.fields.get(field)) == Some(&Authored::Value(value))
            };
            let found = match (site.user, site.scope) {
                (references::EXTERNAL, ScopeName::Prototype(name)) => {
                    let (found, faults) = self.first_of(urls, None, prototype_in);
                    let (needed, definition) = found.unzip();
                    (self.library.definitions)
                        .extend(definition.clone().map(|it| (full(site.scope), it)));
                    externals.push((name.clone(), needed, faults));
                    definition
                }
                ("Inline", _) if !is("load", false.into()) => {
                    let (found, _) =
                        self.first_of(urls, site.node.and_then(dialect_of), |_, _| Ok("".into()));
                    found.map(|(_, scene)| scene)
                }
                _ => None,
            };
            self.sizes.add(full(site.scope), 0, Vec::from_iter(found));
            None
        });
        externals
    }

    /// The first file that can be read and in which `part` finds what a fragment names, with the
    /// library's name for that.
    fn first_of(
        &mut self,
        urls: &[Text],
        dialect: Option<Dialect>,
        part: fn(&File, &str) -> Result<Name, String>,
    ) -> (Option<(Name, Name)>, Vec<Fault>) {
        let mut faults = Vec::new();
        for url in urls.iter().filter(|it| !it.trim().is_empty()) {
            let key = (url.clone(), dialect.map(Dialect::name));
            let found = self
                .by_url
                .get(&key)
                .cloned()
                .unwrap_or_else(|| self.read(url, dialect));
            self.by_url.insert(key, found.clone());
            let outcome = found.and_then(|it| match part(&self.files[&it.file], &it.fragment) {
                Ok(name) => Ok((name, it)),
                Err(why) => Err(warning(format!("{} {why}", url::shown(url)))),
            });
            match outcome {
                Ok((name, Found { file, repair, .. })) => {
                    faults.extend(repair.map(warning));
                    let name = Library::name(&file, &name);
                    return (Some((file, name)), faults);
                }
                Err(fault) => faults.push(fault),
            }
        }
        let severity = faults.iter().map(|(severity, _)| *severity).max();
        let reasons: Vec<String> = faults.into_iter().map(|(_, why)| why).collect();
        let fault =
            severity.map(|it| (it, format!("nothing is loaded, as {}", reasons.join("; "))));
        (None, Vec::from_iter(fault))
    }

    fn read(&mut self, url: &str, dialect: Option<Dialect>) -> Result<Found, Fault> {
        let (registry, folder) = (self.toolkit.registry(), self.toolkit.folder());
        let (url, part) = url::split_embedded_part(url);
        let resource = url::read_at_most(url, folder, registry.limits().bytes)
            .map_err(|why| (severity_of(&why), why))?;
        let mut name = label(resource.path.as_deref(), &resource.bytes, folder);
        if let Some(dialect) = dialect {
            name += &format!(" (as {})", dialect.name());
        }
        let found = Found {
            file: name.into(),
            fragment: part
                .unwrap_or(resource.fragment.trim_start_matches('#'))
                .into(),
            repair: resource.repair,
        };
        if self.files.contains_key(&found.file) {
            return Ok(found);
        }
        let loaded = fieldroute_formats::read_from(
            &resource.bytes,
            resource.path.as_deref(),
            dialect,
            registry,
        )
        .map_err(|why| {
            let place = why
                .location
                .map(|it| format!(" at {it}"))
                .unwrap_or_default();
            (
                severity_of(&why.message),
                format!("{} cannot be read{place}: {}", url::shown(url), why.message),
            )
        })?;
        let mut document = loaded.document;
        if let Some((path, folder)) = resource.path.as_deref().zip(folder) {
            let rebasing = references::rebasing(&document, url::folder_of(path), folder);
            document
                .apply(&rebasing)
                .map_err(|why| warning(why.to_string()))?;
        }
        let mut file = File::default();
        for diagnostic in &loaded.diagnostics {
            let part = usize::from(diagnostic.scope != ScopeName::Scene);
            file.faults[part].push(placed(&found.file, diagnostic));
        }
        let prototypes = document.prototypes.iter();
        file.prototypes = prototypes
            .map(|(name, it)| (name.clone(), !it.url.is_empty()))
            .collect();
        self.files.insert(found.file.clone(), file);
        self.unsearched.push_back((found.file.clone(), document));
        Ok(found)
    }
}

/// A file that is missing or broken costs only itself, but one past a limit refuses the scene.
fn severity_of(message: &str) -> Severity {
    if message.ends_with(" raises the limit") {
        Severity::Error
    } else {
        Severity::Warning
    }
}

fn warning(message: String) -> Fault {
    (Severity::Warning, message)
}

fn placed(file: &str, diagnostic: &Diagnostic) -> Fault {
    let place = diagnostic
        .location
        .map(|it| format!(":{it}"))
        .unwrap_or_default();
    (
        diagnostic.severity,
        format!("in {file}{place}: {diagnostic}"),
    )
}

/// One name for a file, however it is reached.
fn label(path: Option<&Path>, bytes: &[u8], folder: Option<&Path>) -> String {
    let Some(path) = path else {
        let mut hasher = DefaultHasher::new();
        bytes.hash(&mut hasher);
        return format!("embedded file {:x}", hasher.finish());
    };
    let real = |it: &Path| it.canonicalize().unwrap_or_else(|_| it.into());
    let path = real(path);
    let within = folder.and_then(|it| path.strip_prefix(real(it)).ok());
    within
        .unwrap_or(&path)
        .display()
        .to_string()
        .replace('#', "%23")
}

fn dialect_of(inline: &NodeDef) -> Option<Dialect> {
    match inline.fields.get("dialect")? {
        Authored::Value(Value::SFString(name)) => Dialect::named(name),
        _ => None,
    }
}

/// The prototype that a fragment names or, with none, the file's first.
fn prototype_in(file: &File, fragment: &str) -> Result<Name, String> {
    let own = || {
        file.prototypes
            .iter()
            .filter(|(_, is_external)| !is_external)
            .map(|(name, _)| name)
    };
    let renamed = format!("{fragment}{PROTOTYPE_SUFFIX}");
    let found = own().find(|it| fragment.is_empty() || ***it == *fragment);
    found
        .or_else(|| own().find(|it| ***it == *renamed))
        .cloned()
        .ok_or_else(|| match fragment {
            "" => "defines no prototype".into(),
            _ => format!(
                "defines no prototype `{fragment}`{}",
                did_you_mean(fragment, own())
            ),
        })
}

/// Where a prototype is not what the scene expects.
fn mismatches(external: &Prototype, definition: &Prototype) -> Vec<Fault> {
    let fault = |expected: &FieldInfo| {
        let (name, wanted) = (&expected.name, expected.field_type());
        match definition.declares.iter().find(|it| it.name == *name) {
            None if &**name == "metadata" => None,
            None => Some(format!(
                "its definition has no field `{name}`, so that has no effect"
            )),
            Some(it) if it.field_type() != wanted => Some(format!(
                "`{name}` is {} in its definition, not {wanted}, so it has no effect",
                it.field_type()
            )),
            Some(_) => None,
        }
    };
    external
        .declares
        .iter()
        .filter_map(fault)
        .map(warning)
        .collect()
}
