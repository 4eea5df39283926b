//! Unique node names, from whatever a file calls its parts.

use std::collections::HashSet;

use fieldroute_core::{Endpoint, Name};

use crate::numbering::Numbering;

/// Bytes.
const LONGEST: usize = 256;

#[derive(Default)]
pub(super) struct Names {
    /// Those that the file gives, which no numbered name may take.
    reserved: HashSet<String>,
    taken: HashSet<Name>,
    numbering: Numbering,
}

impl Names {
    /// Keeps a name for the first part of the file that claims it.
    pub fn reserve(&mut self, given: &str) {
        self.reserved.insert(legal(given));
    }

    /// The name for what the file calls `given`. If that is blank, its type gives one.
    pub fn claim(&mut self, given: &str, type_name: &str) -> Name {
        match &*legal(given) {
            "" => self.fresh(type_name),
            name if name != Endpoint::SELF && self.taken.insert(name.into()) => name.into(),
            name => self.fresh(name),
        }
    }

    /// The first free one of `stem`, `stem2`, `stem3`…
    fn fresh(&mut self, stem: &str) -> Name {
        self.numbering.node_name(stem, |it| {
            !self.reserved.contains(&**it) && self.taken.insert(it.clone())
        })
    }
}

/// Its words, joined by `_`. What parts them has a meaning in paths, in `--set`, in X3D or to a shell.
fn legal(given: &str) -> String {
    let is_gap = |it: char| !(it.is_alphanumeric() || "_-.+".contains(it));
    let words: Vec<&str> = shortened(given)
        .split(is_gap)
        .filter(|it| !it.is_empty())
        .collect();
    words.join("_")
}

/// The start of a name, so that a long one that is used often cannot fill the memory.
pub(super) fn shortened(given: &str) -> &str {
    &given[..given.floor_char_boundary(LONGEST)]
}
