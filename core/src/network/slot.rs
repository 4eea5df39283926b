//! The evaluator's bookkeeping for one field, and for one route.

/// The place of a field in the flat arrays.
pub(crate) type SlotId = u32;

/// The place of a link in its array.
pub(super) type LinkId = u32;

/// Ends a list, or stands for no index.
pub(super) const NONE: u32 = u32::MAX;

/// When a value was written, in the order of all writes. The default is "never".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stamp(pub(super) u64);

impl Stamp {
    /// Its place in that order.
    #[doc(hidden)]
    pub fn count(self) -> u64 {
        self.0
    }

    pub(crate) fn from_count(count: u64) -> Self {
        Self(count)
    }
}

/// The value is out of date. Everything lazy downstream of a dirty slot is dirty too.
pub(super) const DIRTY: u16 = 1;
/// Never dirty: a mark that reaches it queues its unit.
pub(super) const EAGER: u16 = 1 << 1;
/// Eager, and a link into it may have something to deliver.
pub(super) const PENDING: u16 = 1 << 2;
/// Runs together with the rest of its node. Any other slot is a unit by itself.
pub(super) const SHARED: u16 = 1 << 3;
/// An input of a pure node.
pub(super) const FEEDS: u16 = 1 << 4;
/// An output of a pure node.
pub(super) const COMPUTED: u16 = 1 << 5;
/// An input of a delayed node.
pub(super) const SAMPLED: u16 = 1 << 6;
/// Has no value to send until it is first written.
pub(super) const EVENT: u16 = 1 << 7;
/// Holds other nodes.
pub(super) const HOLDS: u16 = 1 << 8;
/// Stands for a unit that is in the queue.
pub(super) const QUEUED: u16 = 1 << 9;
/// Of a pure node that lacks a field which it awaits, so silent routes carry nothing from it. It
/// is never set again, as results would then depend on when the node was read.
pub(super) const WAITING: u16 = 1 << 10;
/// Belongs to a hosted node.
pub(super) const HOSTED: u16 = 1 << 11;
/// Is in the journal.
pub(super) const NOTED: u16 = 1 << 12;
/// Is blended between two ticks of a recording.
pub(super) const CONTINUOUS: u16 = 1 << 13;
/// On a node's head: one of its fields has an event, or may have one to collect.
pub(super) const STIRRED: u16 = 1 << 14;
/// Has links out of it.
pub(super) const SENDS: u16 = 1 << 15;

/// What is looked at in passing. It is kept small, since a node's fields are scanned together.
#[derive(Clone, Copy, Debug)]
pub(super) struct Slot {
    pub node: u32,
    pub flags: u16,
    /// A bit for each feed that its changes are kept from.
    pub unheard_by: u16,
}

/// What is looked at only when a slot's own value moves.
#[derive(Clone, Copy, Debug)]
pub(super) struct Traffic {
    pub stamp: Stamp,
    /// Links into it, the one that wins ties first.
    pub first_in: LinkId,
    pub first_out: LinkId,
}

impl Traffic {
    pub const NONE: Self = Self {
        stamp: Stamp(0),
        first_in: NONE,
        first_out: NONE,
    };
}

impl Slot {
    pub fn new(node: u32, flags: u16) -> Self {
        Self {
            node,
            flags,
            unheard_by: 0,
        }
    }

    #[inline]
    pub fn has(&self, flags: u16) -> bool {
        self.flags & flags != 0
    }

    /// Clears `flags`, and says whether any was set.
    #[inline]
    pub fn take(&mut self, flags: u16) -> bool {
        let had = self.has(flags);
        self.flags &= !flags;
        had
    }
}

/// A running route.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Link {
    pub from: SlotId,
    pub to: SlotId,
    pub next_in: LinkId,
    pub next_out: LinkId,
    /// Its edge in the topology.
    pub edge: u32,
    pub state: LinkState,
    /// Whether it sends its source's standing value as well as later writes.
    pub sends_at_once: bool,
    /// Whether it comes from inside the prototype instance that it ends at.
    pub from_inside: bool,
    /// Whether one of its ends is the prototype instance that it is inside.
    pub crosses: bool,
    /// The stamp under which it offers the standing value.
    pub born: Stamp,
    /// The newest stamp that it has dealt with.
    pub seen: Stamp,
    /// The last cascade in which it delivered to an eager slot.
    pub fired_in: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LinkState {
    /// Carries nothing until the loops that it may close have been found.
    New,
    Active,
    Free,
}

impl Link {
    /// The stamp of a value at `source` that this link has yet to carry.
    #[inline]
    pub fn offer(&self, source: Slot, stamp: Stamp) -> Option<Stamp> {
        let is_empty = (source.has(EVENT) && stamp == Stamp::default())
            || (source.has(WAITING) && !self.sends_at_once);
        let offer = stamp.max(self.born);
        (self.state == LinkState::Active && !is_empty && offer > self.seen).then_some(offer)
    }
}
