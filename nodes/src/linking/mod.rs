//! Loads the files that Inlines and external prototypes name, and keeps Inlines true to their fields.

mod files;
mod imports;
mod sizes;
mod watching;

use std::collections::HashMap;
use std::path::PathBuf;

use fieldroute_core::{
    Catalog, ChangeFeed, Diagnostic, Document, Graph, Library, List, Name, NodeId, Severity,
    Subject, Text,
};

use crate::library::{Import, Inline};
use crate::reader::{Problems, Reader};
use crate::toolkit::Toolkit;
use files::Files;
use sizes::Sizes;
use watching::Watch;

pub(crate) struct Linking {
    files: Files,
    folder: Option<PathBuf>,
    inlines: HashMap<NodeId, Filled>,
    imports: Vec<NodeId>,
    watches: Vec<Watch>,
    /// Opened for the first node that needs it, so that other scenes pay nothing.
    feed: Option<ChangeFeed>,
    changed: Vec<NodeId>,
    /// Once a limit is passed nothing more is loaded, since each try could take as long again.
    is_refused: bool,
}

/// What an Inline was last asked to hold, and the scene that it holds.
#[derive(Default)]
struct Filled {
    asked: Option<(List<Text>, Text)>,
    scene: Option<Name>,
}

impl Linking {
    /// With no file read.
    pub fn new(toolkit: &Toolkit) -> Self {
        Self {
            files: Files::new(toolkit),
            folder: toolkit.folder().map(PathBuf::from),
            inlines: HashMap::new(),
            imports: Vec::new(),
            watches: Vec::new(),
            feed: None,
            changed: Vec::new(),
            is_refused: false,
        }
    }

    /// A graph that has not started, with every file that its scene brings in.
    pub fn load(document: Document, toolkit: &Toolkit, problems: &mut Problems) -> (Graph, Self) {
        let mut files = Files::new(toolkit);
        for (scope, (severity, message)) in files.read_for(&document) {
            let mut problem = Diagnostic::warning(Subject::Scope, message).within(&scope);
            problem.severity = severity;
            problems.report(problem);
        }
        let library = files.take_library();
        let is_alone = library.prototypes.is_empty();
        let is_refused =
            !is_alone && files.sizes.total(Sizes::SCENE) > toolkit.registry().limits().nodes;
        let library = if is_refused {
            Library::default()
        } else {
            library
        };
        let names: Vec<Name> = library.prototypes.keys().cloned().collect();
        let catalog = Catalog::with_library(toolkit.registry(), &document, library);
        if is_refused {
            problems.report(Diagnostic::error(Subject::Scope, too_large(&catalog)));
        }
        report_recursion(&names, &catalog, problems);

        let mut graph = Graph::with_catalog(document, catalog);
        let mut linking = Self {
            files,
            is_refused,
            ..Self::new(toolkit)
        };
        linking.follow(&mut Reader {
            graph: &mut graph,
            problems,
        });
        (graph, linking)
    }

    pub fn update(&mut self, reader: &mut Reader<'_>) {
        self.follow(reader);
        self.watches
            .retain(|it| reader.graph.node_type(it.sensor).is_some());
        for watch in &mut self.watches {
            watch.report(reader.graph, self.folder.as_deref());
        }
    }

    /// Fills the Inlines that are new or have changed, and then those within them.
    fn follow(&mut self, reader: &mut Reader<'_>) {
        let mut waiting = std::mem::take(&mut self.changed);
        if let Some(feed) = self.feed {
            reader.graph.take_changes(feed, &mut waiting);
        }
        let mut has_news = false;
        loop {
            for node in reader.graph.take_new_links() {
                self.feed = self.feed.or_else(|| {
                    (reader.graph).open_feed_for(|it, _| {
                        it.facet::<Inline>().is_some() || it.facet::<Import>().is_some()
                    })
                });
                if reader.is::<Import>(node) {
                    self.imports.push(node);
                } else if !reader.is::<Inline>(node) {
                    self.watches.push(Watch::new(node));
                }
                waiting.push(node);
            }
            if waiting.is_empty() {
                break;
            }
            for node in waiting.drain(..) {
                has_news |= reader.is::<Import>(node)
                    || (reader.is::<Inline>(node) && self.fill(reader, node));
            }
        }
        self.changed = waiting;
        if has_news {
            self.inlines
                .retain(|&it, _| reader.graph.node_type(it).is_some());
            self.imports
                .retain(|&it| reader.graph.node_type(it).is_some());
            imports::bind(reader, &self.imports);
            reader.graph.finish_linking();
        }
    }

    /// Says whether the Inline's contents changed.
    fn fill(&mut self, reader: &mut Reader<'_>, inline: NodeId) -> bool {
        let asked = (
            reader.get(inline, Inline::url),
            reader.get(inline, Inline::dialect),
        );
        let asked = reader.get(inline, Inline::load).then_some(asked);
        if self.is_refused || self.inlines.entry(inline).or_default().asked == asked {
            return false;
        }
        let (scene, faults) = asked
            .as_ref()
            .map(|(urls, dialect)| self.files.scene(urls, dialect))
            .unwrap_or_default();
        let library = self.files.take_library();
        let names: Vec<Name> = library.prototypes.keys().cloned().collect();
        reader.graph.link(library);
        report_recursion(&names, reader.graph.catalog(), reader.problems);

        reader.graph.fill(inline, None);
        let refusal = scene
            .as_ref()
            .and_then(|it| self.refusal(reader.graph, inline, it));
        self.is_refused = refusal.is_some();
        for (severity, message) in faults
            .into_iter()
            .chain(refusal.map(|it| (Severity::Error, it)))
        {
            let mut problem = reader.graph.warning(inline, Some("url"), message);
            problem.severity = severity;
            reader.problems.report_exactly(problem);
        }
        let scene = scene.filter(|_| !self.is_refused);
        reader.graph.fill(inline, scene.as_ref());
        self.inlines.insert(inline, Filled { asked, scene });
        true
    }

    /// Why `scene` must not be put in `inline`.
    fn refusal(&mut self, graph: &Graph, inline: NodeId, scene: &Name) -> Option<String> {
        let outer = std::iter::successors(graph.enclosing(inline), |&it| graph.enclosing(it));
        let scenes: Vec<&Name> = outer
            .filter_map(|it| self.inlines.get(&it)?.scene.as_ref())
            .collect();
        let limits = graph.catalog().registry().limits();
        if scenes.contains(&scene) {
            Some(format!("{} contains itself", Library::file_of(scene)))
        } else if scenes.len() >= limits.depth {
            Some(format!(
                "Inlines are nested more than {} deep; --max-depth raises the limit",
                limits.depth
            ))
        } else {
            let total = self
                .files
                .sizes
                .total(scene)
                .saturating_add(graph.node_count());
            (total > limits.nodes).then(|| too_large(graph.catalog()))
        }
    }
}

fn too_large(catalog: &Catalog) -> String {
    let most = catalog.most_nodes();
    format!(
        "with the files that it names, it expands to more than {most} nodes; --max-nodes raises the limit"
    )
}

/// A prototype can contain itself by way of other files, which no one file shows.
fn report_recursion(names: &[Name], catalog: &Catalog, problems: &mut Problems) {
    if let Some(name) = names.iter().find(|it| catalog.is_recursive(it)) {
        let message = format!("the prototype {name} contains an instance of itself");
        problems.report(Diagnostic::error(Subject::Scope, message));
    }
}
