//! Gathers an import's warnings, and the places of what it made.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use fieldroute_core::{Diagnostic, Document, Loaded, Location, ScopeName, SourceMap, Subject};

use super::tree::Element;

#[derive(Default)]
pub(super) struct Report {
    /// The scope that is being made.
    scope: ScopeName,
    places: Vec<(ScopeName, Subject, usize)>,
    /// Subjects that stand where an earlier one does: the earlier, then the later.
    followers: Vec<(ScopeName, Subject, Subject)>,
    /// Each with its byte offset, unless it stands where its subject does.
    warnings: Vec<(Option<usize>, Diagnostic)>,
}

impl Report {
    /// What follows is about this scope.
    pub fn enter(&mut self, scope: ScopeName) {
        self.scope = scope;
    }

    pub fn place(&mut self, offset: usize, subject: Subject) {
        self.places.push((self.scope.clone(), subject, offset));
    }

    /// Gives `follower`, which the file does not have, the place of `leader`.
    pub fn place_with(&mut self, leader: Subject, follower: Subject) {
        self.followers.push((self.scope.clone(), leader, follower));
    }

    fn place_followers(&mut self) {
        if self.followers.is_empty() {
            return;
        }
        let mut offsets: HashMap<_, _> = (self.places.iter().cloned())
            .map(|(scope, subject, offset)| ((scope, subject), offset))
            .collect();
        for (scope, leader, follower) in self.followers.drain(..) {
            if let Some(&offset) = offsets.get(&(scope.clone(), leader)) {
                offsets.insert((scope.clone(), follower.clone()), offset);
                self.places.push((scope, follower, offset));
            }
        }
    }

    pub fn warn(&mut self, subject: Subject, message: impl Into<String>) {
        self.warnings.push((
            None,
            Diagnostic::warning(subject, message).within(&self.scope),
        ));
    }

    pub fn warn_at(&mut self, offset: usize, subject: Subject, message: impl Into<String>) {
        self.warnings.push((
            Some(offset),
            Diagnostic::warning(subject, message).within(&self.scope),
        ));
    }

    /// Warns if an element that takes no text has some, which is often a tag that lost its `<`.
    pub fn stray_text(&mut self, element: &Element<'_>, subject: Subject) {
        if let Some(line) = element.text.trim().lines().next() {
            let start: String = line.chars().take(40).collect();
            let message = format!("the text `{start}` in <{}> is left out", element.name);
            self.warn_at(element.span.start, subject, message);
        }
    }

    pub fn finish(mut self, text: &str, document: Document, mut found: Vec<Diagnostic>) -> Loaded {
        self.place_followers();
        // Each is located from the one before, so that many warnings still cost one pass.
        self.warnings.sort_by_key(|(offset, _)| *offset);
        let (mut passed, mut here) = (0, Location { line: 1, column: 1 });
        for (offset, mut warning) in self.warnings {
            if let Some(offset) = offset {
                let step = SourceMap::location(&text[passed..], offset - passed);
                here.column = if step.line == 1 {
                    here.column + step.column - 1
                } else {
                    step.column
                };
                here.line += step.line - 1;
                passed = offset;
                warning.location = Some(here);
            }
            found.push(warning);
        }
        Loaded::new(document, found, SourceMap::new(text, self.places))
    }
}

/// Leaves the first of the diagnostics that say the same of one type's nodes, with their count.
pub(super) fn merge_alike(diagnostics: &mut Vec<Diagnostic>, document: &Document) {
    let mut places: HashMap<_, usize> = HashMap::new();
    let mut merged: Vec<(Diagnostic, usize)> = Vec::new();
    for found in diagnostics.drain(..) {
        let type_name = |name| {
            Some(
                document
                    .scope(&found.scope)?
                    .nodes
                    .get(name)?
                    .type_name
                    .clone(),
            )
        };
        let about = match &found.subject {
            Subject::Node(node) => (type_name(node), None),
            Subject::Field(field) => (type_name(&field.node), Some(field.field.clone())),
            _ => (None, None),
        };
        match places.entry((about, found.message.clone())) {
            Entry::Occupied(first) => merged[*first.get()].1 += 1,
            Entry::Vacant(first) => {
                first.insert(merged.len());
                merged.push((found, 0));
            }
        }
    }
    diagnostics.extend(merged.into_iter().map(|(mut first, others)| {
        if others > 0 {
            first.message = counted(&first.message, others);
        }
        first
    }));
}

/// What stands before and after the count of the warnings that one stands for.
const AROUND_COUNT: [&str; 2] = [" (and ", " more like it)"];

pub(super) fn counted(message: &str, others: usize) -> String {
    let [before, after] = AROUND_COUNT;
    format!("{message}{before}{others}{after}")
}

/// A reader's message, without the count of others like it.
pub fn uncounted(message: &str) -> &str {
    let [before, after] = AROUND_COUNT;
    let parts = message
        .strip_suffix(after)
        .and_then(|it| it.rsplit_once(before));
    parts.map_or(message, |(first, _)| first)
}
