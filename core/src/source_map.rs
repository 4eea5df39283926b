//! Where each part of a document stood in the file that it was read from.

use std::collections::HashMap;

use crate::diagnostic::{Diagnostic, Location, Subject};
use crate::document::Document;
use crate::name::ScopeName;

/// What a reader made of a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// The scene, with whatever was wrong in it kept.
    pub document: Document,
    /// Every problem found, in the order of the file.
    pub diagnostics: Vec<Diagnostic>,
    /// Places later problems in the file too.
    pub source_map: SourceMap,
    /// For an imported file, whose conventions it was taken to follow: `iso` or `h3d` for X3D, and
    /// `gltf`, `stl` or `obj` for a model.
    pub dialect: Option<&'static str>,
    /// Whether its format says what its unit of length is and which way is up. STL and OBJ do not,
    /// and their numbers are left as they are.
    pub states_units: bool,
}

impl Loaded {
    /// Locates and sorts the diagnostics.
    pub fn new(
        document: Document,
        mut diagnostics: Vec<Diagnostic>,
        source_map: SourceMap,
    ) -> Self {
        source_map.locate(&mut diagnostics);
        diagnostics.sort_by_key(|diagnostic| diagnostic.location);
        Self {
            document,
            diagnostics,
            source_map,
            dialect: None,
            states_units: true,
        }
    }
}

/// The places of a document's nodes, fields and routes.
#[derive(Clone, Debug, Default)]
pub struct SourceMap {
    places: Vec<(ScopeName, Subject, Location)>,
}

impl SourceMap {
    /// A map from byte offsets into `text`.
    pub fn new(text: &str, mut offsets: Vec<(ScopeName, Subject, usize)>) -> Self {
        // One pass in file order, so that a file of one long line is not quadratic.
        offsets.sort_by_key(|(.., offset)| *offset);
        let mut cursor = Cursor::default();
        let places = offsets
            .into_iter()
            .map(|(scope, subject, offset)| (scope, subject, cursor.advance(text, offset)))
            .collect();
        Self { places }
    }

    /// The line and column of a byte offset into `text`.
    pub fn location(text: &str, offset: usize) -> Location {
        Cursor::default().advance(text, offset)
    }

    /// Gives each diagnostic without a place that of its subject, or of its subject's node.
    pub fn locate(&self, diagnostics: &mut [Diagnostic]) {
        if diagnostics.iter().all(|found| found.location.is_some()) {
            return;
        }
        let index: HashMap<_, _> = self
            .places
            .iter()
            .map(|(scope, subject, location)| ((scope, subject), *location))
            .collect();
        for found in diagnostics.iter_mut().filter(|d| d.location.is_none()) {
            let of_node = || {
                let node = Subject::Node(found.subject.node()?.clone());
                index.get(&(&found.scope, &node)).copied()
            };
            let exact = index.get(&(&found.scope, &found.subject)).copied();
            found.location = exact.or_else(of_node);
        }
    }
}

/// Lines and columns passed, counted from 0.
#[derive(Default)]
struct Cursor {
    offset: usize,
    line: usize,
    column: usize,
}

impl Cursor {
    fn advance(&mut self, text: &str, offset: usize) -> Location {
        let bytes = text.as_bytes();
        let end = offset.min(bytes.len());
        // Most of a large file is long lines of numbers.
        let is_plain = |it: &&[u8]| {
            it.iter()
                .fold(true, |all, byte| all & (b' '..=b'~').contains(byte))
        };
        if let Some(plain) = bytes.get(self.offset..end).filter(is_plain) {
            (self.offset, self.column) = (end, self.column + plain.len());
        }
        for at in self.offset..end {
            let ends_line =
                bytes[at] == b'\n' || (bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'));
            if ends_line {
                self.line += 1;
                self.column = 0;
            } else if text.is_char_boundary(at) {
                self.column += 1;
            }
        }
        self.offset = end;
        Location {
            line: self.line + 1,
            column: self.column + 1,
        }
    }
}
