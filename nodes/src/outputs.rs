//! Gathers writes to outputs, so that they reach the graph as one cascade.

use fieldroute_core::{ChangeFeed, Field, FieldValue, NodeId, Sources};

use crate::reader::Reader;

type Write = Box<dyn FnOnce(&mut Sources<'_>)>;

#[derive(Default)]
pub(crate) struct Outputs(Vec<Write>);

impl Outputs {
    pub fn send<T: FieldValue + 'static>(&mut self, node: NodeId, field: Field<T>, value: T) {
        self.0.push(Box::new(move |it| it.set(node, field, value)));
    }

    /// Sends a value only if the field has another.
    pub fn update<T: FieldValue + PartialEq + 'static>(
        &mut self,
        reader: &mut Reader<'_>,
        node: NodeId,
        field: Field<T>,
        value: T,
    ) {
        if reader.graph.get(node, field) != value {
            self.send(node, field, value);
        }
    }

    /// Writes them, unseen by `feed`, and says whether there were any.
    pub fn deliver(self, reader: &mut Reader<'_>, feed: Option<ChangeFeed>) -> bool {
        if self.0.is_empty() {
            return false;
        }
        reader.graph.cascade(|sources| {
            sources.hide_from(feed);
            self.0.into_iter().for_each(|write| write(sources));
        });
        true
    }
}
