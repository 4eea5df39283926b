//! Tells backends which nodes to look at again, so that their work too follows what changed.

/// One reader's place in the stream of changed nodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ChangeFeed(u8);

impl ChangeFeed {
    /// Stands for all of them, in hiding a write.
    pub const EVERY: Self = Self(u8::MAX);

    fn bits(self) -> u8 {
        1_u8.checked_shl(self.0.into()).unwrap_or(u8::MAX)
    }
}

#[derive(Default)]
pub(crate) struct Changes {
    /// For each node, a bit for each feed that lists it.
    listed: Vec<u8>,
    lists: Vec<Vec<u32>>,
    /// A bit for each feed.
    open: u8,
    /// Counts changes to which nodes exist, and to which hold which.
    pub structure_revision: u64,
    /// Counts changes to the links.
    pub wiring_revision: u64,
}

impl Changes {
    /// `None` once eight are open.
    pub fn open_feed(&mut self) -> Option<ChangeFeed> {
        let feed = self.lists.len() as u8;
        self.open |= 1u8.checked_shl(feed.into())?;
        self.lists.push(Vec::new());
        Some(ChangeFeed(feed))
    }

    pub(super) fn make_room(&mut self, nodes: usize) {
        self.listed.resize(nodes.max(self.listed.len()), 0);
    }

    #[inline]
    pub(super) fn note(&mut self, node: u32, except: Option<ChangeFeed>) {
        let listed = &mut self.listed[node as usize];
        let mut missing = self.open & !*listed & !except.map_or(0, ChangeFeed::bits);
        *listed |= missing;
        while missing != 0 {
            self.lists[missing.trailing_zeros() as usize].push(node);
            missing &= missing - 1;
        }
    }

    pub(super) fn drain(&mut self, feed: ChangeFeed, mut visit: impl FnMut(u32)) {
        let list = self.lists.get_mut(usize::from(feed.0));
        for node in list.into_iter().flat_map(|list| list.drain(..)) {
            self.listed[node as usize] &= !(1 << feed.0);
            visit(node);
        }
    }
}
