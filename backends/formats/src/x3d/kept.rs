//! Says in X3D's terms why a kept field or route does nothing. `check` knows only the registered
//! fields, and would take a standard one for a slip.

use std::collections::{HashMap, HashSet};

use fieldroute_core::{
    Authored, Catalog, Cause, Diagnostic, Document, Endpoint, Kept, Loaded, Registry, Scope,
    ScopeName, Subject, check,
};

use super::report::merge_alike;
use super::vocabulary::{UNPLACED, is_only_in_h3d, plain_name};

enum Wording {
    AsItIs,
    Better(String),
    /// Another warning covers it.
    Needless,
}

/// Every problem in a document, in the words that opening its file gives.
pub fn explained_check(document: &Document, registry: &Registry) -> Vec<Diagnostic> {
    let mut found = check(document, registry);
    explain(&mut found, document, registry);
    found
}

/// A scene keeps such fields when it is saved as JSON, so this serves every format.
pub(crate) fn explain_kept(loaded: &mut Loaded, registry: &Registry) {
    explain(&mut loaded.diagnostics, &loaded.document, registry);
}

/// Rewords those warnings, and gives each once.
fn explain(diagnostics: &mut Vec<Diagnostic>, document: &Document, registry: &Registry) {
    let catalog = &Catalog::new(registry, document);
    let explainers: HashMap<ScopeName, Explainer<'_>> = (document.scopes())
        .map(|(name, scope)| {
            (
                name,
                Explainer {
                    scope,
                    catalog,
                    routes: scope.routes.iter().map(|it| (&it.from, &it.to)).collect(),
                },
            )
        })
        .collect();
    let wording = |found: &Diagnostic| {
        explainers
            .get(&found.scope)
            .map_or(Wording::AsItIs, |it| it.wording(found))
    };
    let mut reworded = Vec::new();
    diagnostics.retain(|found| match wording(found) {
        Wording::AsItIs => true,
        Wording::Needless => false,
        Wording::Better(message) => {
            let mut better = found.clone();
            better.message = message;
            reworded.push(better);
            false
        }
    });
    merge_alike(&mut reworded, document);
    diagnostics.extend(reworded);
    diagnostics.sort_by_key(|it| it.location);
}

struct Explainer<'a> {
    scope: &'a Scope,
    catalog: &'a Catalog,
    routes: HashSet<(&'a Endpoint, &'a Endpoint)>,
}

impl Explainer<'_> {
    fn wording(&self, found: &Diagnostic) -> Wording {
        let wording = match &found.subject {
            _ if found.is_error() => None,
            Subject::Node(name) if found.cause == Some(Cause::UnknownType) => self.of_type(name),
            // The warning about the node's type covers its ties to the prototype around it.
            Subject::Route(from, to)
                if [from, to].iter().any(|it| &*it.node == Endpoint::SELF)
                    && self.routes.contains(&(from, to)) =>
            {
                self.lack(from)
                    .or_else(|| self.lack(to))
                    .map(|_| Wording::Needless)
            }
            Subject::Field(field) => self.of_field(field),
            Subject::Route(from, to) if self.routes.contains(&(from, to)) => (self.lack(from))
                .or_else(|| self.lack(to))
                .map(|why| Wording::Better(format!("kept, but carries nothing, as {why}"))),
            _ => None,
        };
        wording.unwrap_or(Wording::AsItIs)
    }

    fn of_type(&self, name: &str) -> Option<Wording> {
        let node = self.scope.nodes.get(name)?;
        let inline = match node.fields.get("inlineDEF") {
            Some(Authored::Kept(Kept::X3d(inline))) => inline.as_str(),
            _ => "",
        };
        Some(Wording::Better(match (&*node.type_name, inline) {
            ("PythonScript", _) => "a `PythonScript` is never run: its text and its routes are kept, to be ported to a Script".into(),
            ("ImportLibrary", _) => "an `ImportLibrary` is never loaded: it is kept, and does nothing".into(),
            ("IMPORT", "H3D_EXPORTS") => "of `H3D_EXPORTS` only the devices, `HDEV` and `HDEV0` onwards, are supported: this IMPORT is kept, and does nothing".into(),
            ("IMPORT", _) => format!("this IMPORT is kept and does nothing, as no Inline is defined as `{inline}`"),
            _ => return None,
        }))
    }

    /// Why a field is missing, unless it is there or seems misspelt.
    fn lack(&self, end: &Endpoint) -> Option<String> {
        let node = self.scope.nodes.get(&end.node)?;
        let type_name = &node.type_name;
        if self.catalog.type_of(node).field(&end.field).is_some() {
            return None;
        }
        if self.catalog.named(type_name).is_none() {
            return Some(format!("`{type_name}` is not supported"));
        }
        [&*end.field, plain_name(&end.field)]
            .into_iter()
            .find(|field| is_only_in_h3d(type_name, field))
            .map(|field| format!("H3D's `{type_name}.{field}` is not supported yet"))
    }

    fn of_field(&self, field: &Endpoint) -> Option<Wording> {
        let node = self.scope.nodes.get(&field.node)?;
        self.catalog.named(&node.type_name)?;
        match node.fields.get(&field.field)? {
            Authored::Kept(Kept::Nodes(held)) if &*field.field == UNPLACED => {
                let mut types = held
                    .iter()
                    .filter_map(|it| Some(&self.scope.nodes.get(it)?.type_name));
                let known = types.find(|it| self.catalog.named(it).is_some());
                Some(known.map_or(Wording::Needless, |child| {
                    let parent = &node.type_name;
                    Wording::Better(format!(
                        "kept with no effect, as a {parent} has no place for this {child}"
                    ))
                }))
            }
            Authored::Kept(Kept::X3d(text)) if text.is_empty() => {
                self.lack(field).map(|_| Wording::Needless)
            }
            Authored::Kept(_) => self
                .lack(field)
                .map(|why| Wording::Better(format!("kept with no effect, as {why}"))),
            _ => None,
        }
    }
}
