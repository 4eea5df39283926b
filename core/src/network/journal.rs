//! Lists the slots that are written, for a recording. Lazy values that follow from them are not listed.

use super::slot::{COMPUTED, EAGER, NOTED, SlotId, Stamp};
use super::state::{Life, Network};
use crate::value::{NodeId, Value};

impl Network {
    #[inline]
    pub(super) fn note_written(&mut self, slot: SlotId) {
        if let Some(journal) = &mut self.journal {
            let state = &mut self.slots[slot as usize];
            if !state.has(NOTED) {
                state.flags |= NOTED;
                journal.push(slot);
            }
        }
    }

    /// Puts in `written` the slots written since the last call. The first call opens the journal.
    pub fn take_journal(&mut self, written: &mut Vec<SlotId>) {
        written.clear();
        std::mem::swap(self.journal.get_or_insert_default(), written);
        for &slot in &*written {
            self.slots[slot as usize].flags &= !NOTED;
        }
    }

    /// What a slot holds, without pulling. For a lazy one that is a true past value, which newer
    /// offers from its links outrank.
    #[inline]
    pub fn stored(&self, slot: SlotId) -> (&Value, Stamp) {
        (
            &self.values[slot as usize],
            self.traffic[slot as usize].stamp,
        )
    }

    /// The node that has a slot as a field, unless that has been removed.
    pub fn living_owner(&self, slot: SlotId) -> Option<NodeId> {
        let index = self.slots[slot as usize].node;
        let node = self.nodes.get(index as usize)?;
        (node.life != Life::Removed && node.fields().contains(&(slot as usize)))
            .then(|| self.id_at(index))
    }

    /// Whether a slot is a living node's field, and not one that is computed on demand.
    pub fn is_stored(&self, slot: SlotId) -> bool {
        self.slots[slot as usize].flags & (COMPUTED | EAGER) != COMPUTED
            && self.living_owner(slot).is_some()
    }
}
