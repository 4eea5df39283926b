//! Makes a name unique by putting a number after it.

use std::collections::HashMap;

use fieldroute_core::{Endpoint, Name};

/// Goes on from the last number put after each stem, so that many like names take linear time.
///
/// Each name in turn is offered to `claim`, which takes it if it is free and says whether it did.
#[derive(Default)]
pub(crate) struct Numbering {
    last: HashMap<String, usize>,
}

impl Numbering {
    /// The first free one of `stem`, `stem2`, `stem3`…, with `_` between a digit and the number.
    pub fn node_name(&mut self, stem: &str, mut claim: impl FnMut(&Name) -> bool) -> Name {
        let ends_in_digit = stem.ends_with(|it: char| it.is_ascii_digit());
        let gap = if ends_in_digit { "_" } else { "" };
        self.first_free(stem, gap, |it| &**it != Endpoint::SELF && claim(it))
    }

    /// The first free one of `stem`, `stem_2`, `stem_3`…
    pub fn prototype_name(&mut self, stem: &str, claim: impl FnMut(&Name) -> bool) -> Name {
        self.first_free(stem, "_", claim)
    }

    fn first_free(&mut self, stem: &str, gap: &str, mut claim: impl FnMut(&Name) -> bool) -> Name {
        let number = self.last.entry(stem.into()).or_default();
        loop {
            *number += 1;
            let name: Name = match *number {
                1 => stem.into(),
                number => format!("{stem}{gap}{number}").into(),
            };
            if claim(&name) {
                return name;
            }
        }
    }
}
