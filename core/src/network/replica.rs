//! Moves a network that never runs to any moment of a recording. Values that were written are put
//! back, and all that follows lazily from them is pulled again.
//!
//! A running network relies on stamps only growing. Here they also shrink, so a slot that becomes
//! dirty forgets what it has pulled, and its links what they have carried.

use std::collections::HashMap;

use super::portrait::{Links, Portrait};
use super::slot::{
    COMPUTED, CONTINUOUS, DIRTY, EAGER, FEEDS, LinkState, NONE, SENDS, Slot, SlotId, Stamp,
    Traffic, WAITING,
};
use super::state::{Life, Network, Node};
use crate::value::Value;

/// What a replica knows beyond its network.
#[derive(Default)]
pub(crate) struct Replica {
    /// For each slot, the stamp of what was last put there.
    stamps: Vec<Stamp>,
    /// For each lazy slot with links into it, the value that was.
    own_values: HashMap<SlotId, Value>,
}

impl Replica {
    /// A replica's stamps have this many more bits, so that each blend of two ticks has its own.
    pub const BLEND_BITS: u32 = 16;

    /// The replica's stamp for a recorded one.
    #[inline]
    pub fn widen(stamp: Stamp) -> Stamp {
        Stamp(stamp.0 << Self::BLEND_BITS)
    }

    #[inline]
    pub fn stamp(&self, slot: SlotId) -> Stamp {
        self.stamps[slot as usize]
    }

    pub fn slot_count(&self) -> usize {
        self.stamps.len()
    }

    /// What was last put in a slot, if it is one that is blended.
    #[inline]
    pub fn continuous<'a>(&'a self, network: &'a Network, slot: SlotId) -> Option<&'a Value> {
        network
            .slots
            .get(slot as usize)
            .filter(|it| it.has(CONTINUOUS))?;
        match is_pulled(network, slot) {
            true => self.own_values.get(&slot),
            false => Some(&network.values[slot as usize]),
        }
    }

    /// Makes the node at `index` that of `portrait`. `index` is at most the count of nodes so far.
    pub fn install(&mut self, network: &mut Network, index: usize, portrait: &Portrait) {
        let head = portrait.first + portrait.node_type.fields.len() as SlotId;
        let mut node = Node::new(
            portrait.node_type.clone(),
            portrait.generation,
            portrait.first,
        );
        node.life = if portrait.is_alive {
            Life::Running
        } else {
            Life::Removed
        };
        network.seat(index, node);
        network.holders[index].clone_from(&portrait.holders);
        network.grow_slots(head as usize + 1);
        self.stamps.resize(network.slots.len(), Stamp::default());
        for (field, pin) in portrait.pins.iter().enumerate() {
            let slot = portrait.first + field as SlotId;
            network.slots[slot as usize] = Slot::new(index as u32, pin.flags);
            network.traffic[slot as usize] = Traffic {
                first_in: pin.first_in,
                first_out: pin.first_out,
                ..Traffic::NONE
            };
            let (value, stamp) = portrait.start_of(field);
            self.keep(network, slot, value, Self::widen(stamp));
        }
        if portrait.is_alive {
            network.choose_audience(index);
        }
    }

    /// Ends a round of `install`s: there are `count` nodes, with these links among them.
    pub fn rewire(&mut self, network: &mut Network, count: usize, links: &Links) {
        network.nodes.truncate(count);
        network.holders.truncate(count);
        network.changes.make_room(count);
        network.changes.structure_revision += 1;
        network.links.clone_from(&links.0);
        for link in &mut network.links {
            link.born = Self::widen(link.born);
        }
        network.free_nodes.clear();
        for index in 0..count {
            if network.nodes[index].life == Life::Removed {
                network.free_nodes.push(index as u32);
                continue;
            }
            for slot in network.nodes[index].fields() {
                if is_pulled(network, slot as SlotId) {
                    self.forget_pulled(network, slot as SlotId);
                }
            }
            forget_computed(network, index, |_| {});
        }
    }

    /// Gives a slot what it had when its node's portrait was made.
    pub fn put_start<'a>(
        &mut self,
        network: &mut Network,
        slot: SlotId,
        portrait: impl FnOnce(usize) -> Option<&'a Portrait>,
    ) {
        let found = portrait(network.slots[slot as usize].node as usize);
        if let Some(it) = found.filter(|it| slot.wrapping_sub(it.first) < it.pins.len() as SlotId) {
            let (value, stamp) = it.start_of((slot - it.first) as usize);
            self.put(network, slot, value, Self::widen(stamp));
        }
    }

    #[inline]
    fn keep(&mut self, network: &mut Network, slot: SlotId, value: Value, stamp: Stamp) {
        self.stamps[slot as usize] = stamp;
        if is_pulled(network, slot) {
            self.own_values.insert(slot, value);
        } else {
            network.values[slot as usize] = value;
            network.traffic[slot as usize].stamp = stamp;
        }
    }

    /// `stamp` is the replica's.
    #[inline]
    pub fn put(&mut self, network: &mut Network, slot: SlotId, value: Value, stamp: Stamp) {
        self.keep(network, slot, value, stamp);
        let state = network.slots[slot as usize];
        if is_pulled(network, slot) {
            self.forget_pulled(network, slot);
        }
        if !state.has(FEEDS | SENDS) {
            network.changes.note(state, None);
        } else {
            self.mark_from(network, slot);
        }
    }

    fn mark_from(&mut self, network: &mut Network, slot: SlotId) {
        let mut stack = std::mem::take(&mut network.mark_stack);
        stack.push((slot, network.slots[slot as usize]));
        while let Some((current, state)) = stack.pop() {
            network.changes.note(state, None);
            if state.flags & (FEEDS | EAGER) == FEEDS {
                forget_computed(network, state.node as usize, |it| stack.push(it));
            }
            let mut next = network.traffic[current as usize].first_out;
            while next != NONE {
                let link = network.links[next as usize];
                next = link.next_out;
                if link.state == LinkState::Active
                    && !network.slots[link.to as usize].has(EAGER | DIRTY)
                {
                    self.forget_pulled(network, link.to);
                    stack.push((link.to, network.slots[link.to as usize]));
                }
            }
        }
        network.mark_stack = stack;
    }

    fn forget_pulled(&self, network: &mut Network, slot: SlotId) {
        if let Some(own) = self.own_values.get(&slot) {
            network.values[slot as usize] = own.clone();
        }
        network.slots[slot as usize].flags |= DIRTY;
        let traffic = &mut network.traffic[slot as usize];
        traffic.stamp = self.stamps[slot as usize];
        let mut next = traffic.first_in;
        while next != NONE {
            let link = &mut network.links[next as usize];
            link.seen = if link.sends_at_once {
                Stamp::default()
            } else {
                link.born
            };
            next = link.next_in;
        }
    }
}

/// Whether a slot takes its value from links when it is read.
#[inline]
fn is_pulled(network: &Network, slot: SlotId) -> bool {
    network.is_fed(slot) && !network.slots[slot as usize].has(EAGER)
}

/// Makes the clean outputs of a lazy pure node dirty, and tells of each.
fn forget_computed(network: &mut Network, index: usize, mut tell: impl FnMut((SlotId, Slot))) {
    let node = &network.nodes[index];
    for slot in node.fields() {
        if network.slots[slot].flags & (COMPUTED | EAGER | DIRTY) == COMPUTED {
            let waits = node.node_type.fields.iter().any(|it| it.is_awaited);
            let waiting = if waits { WAITING } else { 0 };
            network.traffic[slot].stamp = Stamp::default();
            network.slots[slot].flags |= DIRTY | waiting;
            network.slots[node.head as usize].flags = waiting;
            tell((slot as SlotId, network.slots[slot]));
        }
    }
}
