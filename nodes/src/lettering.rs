//! Keeps each Text's outputs true to its words and its FontStyle. The graph cannot, as they depend
//! on another node's fields.

use std::collections::HashMap;

use fieldroute_core::{ChangeFeed, Graph, NodeId};

use crate::library::{Shape, Text};
use crate::outputs::Outputs;
use crate::reader::{Problems, Reader};
use crate::roles::FONT_STYLE;
use crate::tree::Tree;

#[derive(Default)]
pub(crate) struct Lettering {
    /// Opened when the first Text is met.
    feed: Option<ChangeFeed>,
    /// The graph's structure revision when `texts_of` was made.
    surveyed: Option<u64>,
    /// For each Text and FontStyle in the scene, the Texts that it sets.
    texts_of: HashMap<NodeId, Vec<NodeId>>,
}

impl Lettering {
    pub fn update(&mut self, graph: &mut Graph, problems: &mut Problems, tree: &Tree) {
        let reader = &mut Reader { graph, problems };
        let revision = reader.graph.structure_revision();
        let mut stale = Vec::new();
        if self.surveyed.replace(revision) != Some(revision) {
            self.survey(reader, tree, &mut stale);
        }
        let mut changed = Vec::new();
        match self.feed {
            Some(feed) => reader.graph.take_changes(feed, &mut changed),
            None => changed.extend(self.texts_of.keys()),
        }
        stale.extend(
            changed
                .iter()
                .filter_map(|it| self.texts_of.get(it))
                .flatten(),
        );
        stale.sort_unstable();
        stale.dedup();
        for text in stale {
            self.measure(reader, text);
        }
    }

    /// Appends to `stale` each Text that is new, or has a new FontStyle.
    fn survey(&mut self, reader: &mut Reader<'_>, tree: &Tree, stale: &mut Vec<NodeId>) {
        let before = std::mem::take(&mut self.texts_of);
        for entry in &tree.entries {
            let shape = Some(entry.node).filter(|&it| reader.is::<Shape>(it));
            let text = shape.and_then(|it| reader.part_of_type::<Text>(it, Shape::geometry));
            let Some(text) = text.filter(|it| !self.texts_of.contains_key(it)) else {
                continue;
            };
            for source in reader.part(text, Text::fontStyle).into_iter().chain([text]) {
                self.texts_of.entry(source).or_default().push(text);
                stale.extend((!before.contains_key(&source)).then_some(text));
            }
        }
        if self.feed.is_none() && !self.texts_of.is_empty() {
            self.feed = (reader.graph).open_feed_for(|it, _| {
                it.facet::<Text>().is_some() || it.roles.contains(&FONT_STYLE)
            });
        }
    }

    /// Sends the outputs that have changed, as one cascade.
    fn measure(&self, reader: &mut Reader<'_>, text: NodeId) {
        let extents = Text::extents(reader, text);
        let mut outputs = Outputs::default();
        outputs.update(reader, text, Text::lineBounds, extents.lines.into());
        outputs.update(reader, text, Text::origin, extents.origin.push(0.0));
        outputs.update(reader, text, Text::textBounds, extents.size);
        outputs.deliver(reader, self.feed);
    }
}
