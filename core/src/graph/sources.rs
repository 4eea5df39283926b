//! How backends write to a graph.

use crate::declaration::Field;
use crate::network::{ChangeFeed, Network, Stamp};
use crate::value::{FieldValue, NodeId};

/// Writes that belong to one cascade. Any field may be written, outputs included.
pub struct Sources<'a> {
    pub(super) network: &'a mut Network,
    pub(super) unseen_by: Option<ChangeFeed>,
}

impl Sources<'_> {
    /// Keeps the writes that follow out of `feed`, so that a backend does not hear its own echo.
    /// What they cause through routes still shows.
    pub fn hide_from(&mut self, feed: Option<ChangeFeed>) {
        self.unseen_by = feed;
    }

    /// Writes a field. A node that has been removed is passed over.
    #[inline]
    pub fn set<T: FieldValue>(&mut self, node: NodeId, field: Field<T>, value: T) {
        if let Some(slot) = self.network.slot(node, field.index()) {
            self.network.write_typed(slot, value, self.unseen_by);
        }
    }

    /// Whether a route ends at a field. The newest write wins, so a backend writes such fields
    /// first, or it would overwrite what its own other writes send to them.
    #[inline]
    pub fn is_routed<T>(&self, node: NodeId, field: Field<T>) -> bool {
        let slot = self.network.slot(node, field.index());
        slot.is_some_and(|slot| self.network.is_fed(slot))
    }

    /// Changes whenever any route does.
    #[inline]
    pub fn wiring_revision(&self) -> u64 {
        self.network.changes.wiring_revision
    }

    /// The stamp of the newest write so far.
    #[inline]
    pub fn latest_stamp(&self) -> Stamp {
        self.network.latest_stamp()
    }
}
