//! Opens and drains the streams of changed nodes.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::changes::{ChangeFeed, Interest};
use super::state::{Life, Network, Node};
use crate::value::NodeId;

impl Network {
    pub fn open_feed(&mut self, interest: Interest) -> Option<ChangeFeed> {
        let feed = self.changes.open_feed(interest)?;
        let mut by_type = FxHashMap::<_, Vec<u16>>::default();
        for node in self.nodes.iter().filter(|it| it.life != Life::Removed) {
            let masks = (by_type.entry(Arc::as_ptr(&node.node_type)))
                .or_insert_with(|| self.changes.unheard(&node.node_type).collect());
            for (slot, &mask) in self.slots[node.fields()].iter_mut().zip(&*masks) {
                slot.unheard_by = mask;
            }
        }
        Some(feed)
    }

    /// Keeps a new node's fields from the feeds that have no interest in them.
    pub(super) fn choose_audience(&mut self, index: usize) {
        let node = &self.nodes[index];
        let masks = self.changes.unheard(&node.node_type);
        for (slot, mask) in self.slots[node.fields()].iter_mut().zip(masks) {
            slot.unheard_by = mask;
        }
    }

    /// Appends the nodes written or marked since `feed` was last drained.
    pub fn take_changes(&mut self, feed: ChangeFeed, changed: &mut Vec<NodeId>) {
        let nodes = &self.nodes;
        self.changes.drain(feed, |index| {
            let node = nodes.get(index as usize);
            if let Some(&Node { generation, .. }) = node.filter(|it| it.life != Life::Removed) {
                changed.push(NodeId { index, generation });
            }
        });
    }
}
