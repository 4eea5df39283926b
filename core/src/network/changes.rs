//! Tells backends which nodes to look at again, so that their work too follows what changed.

use super::slot::Slot;
use crate::declaration::NodeType;

/// Whether a feed is to hear of changes to the field at this place in nodes of this type.
pub type Interest = fn(&NodeType, usize) -> bool;

/// One reader's place in the stream of changed nodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ChangeFeed(u8);

impl ChangeFeed {
    /// Stands for all of them, in hiding a write.
    pub const EVERY: Self = Self(u8::MAX);

    #[inline]
    fn bits(self) -> u16 {
        1_u16.checked_shl(self.0.into()).unwrap_or(u16::MAX)
    }
}

#[derive(Default)]
pub(crate) struct Changes {
    /// For each node, a bit for each feed that lists it.
    listed: Vec<u16>,
    lists: Vec<Vec<u32>>,
    /// A bit for each feed.
    open: u16,
    interests: Vec<Interest>,
    /// Counts changes to which nodes exist, and to which hold which.
    pub structure_revision: u64,
    /// Counts changes to the links.
    pub wiring_revision: u64,
}

impl Changes {
    /// `None` once sixteen are open.
    pub fn open_feed(&mut self, interest: Interest) -> Option<ChangeFeed> {
        let feed = self.lists.len() as u8;
        self.open |= 1_u16.checked_shl(feed.into())?;
        self.lists.push(Vec::new());
        self.interests.push(interest);
        Some(ChangeFeed(feed))
    }

    /// For each of a type's fields, a bit for each feed that has no interest in it.
    pub(super) fn unheard(&self, node_type: &NodeType) -> impl Iterator<Item = u16> {
        (0..node_type.fields.len()).map(move |field| {
            let feeds = self.interests.iter().enumerate();
            feeds.fold(0, |mask, (feed, wants)| {
                mask | u16::from(!wants(node_type, field)) << feed
            })
        })
    }

    pub(super) fn make_room(&mut self, nodes: usize) {
        self.listed.resize(nodes.max(self.listed.len()), 0);
    }

    #[inline]
    pub(super) fn note(&mut self, slot: Slot, except: Option<ChangeFeed>) {
        let hearers = self.open & !(slot.unheard_by | except.map_or(0, ChangeFeed::bits));
        if hearers == 0 {
            return;
        }
        let listed = &mut self.listed[slot.node as usize];
        let mut missing = hearers & !*listed;
        *listed |= missing;
        while missing != 0 {
            self.lists[missing.trailing_zeros() as usize].push(slot.node);
            missing &= missing - 1;
        }
    }

    #[inline]
    pub(super) fn drain(&mut self, feed: ChangeFeed, mut visit: impl FnMut(u32)) {
        let list = self.lists.get_mut(usize::from(feed.0));
        for node in list.into_iter().flat_map(|list| list.drain(..)) {
            self.listed[node as usize] &= !(1 << feed.0);
            visit(node);
        }
    }
}
