//! Reading: brings a dirty slot up to date, and nothing that it does not depend on.

use super::slot::{COMPUTED, DIRTY, FEEDS, Link, LinkState, NONE, SlotId, Stamp, Traffic, WAITING};
use super::state::{Network, Node};
use crate::declaration::{Behaviour, Fields};
use crate::value::{NodeId, Value};

/// Nested calls are the fastest way up a short chain. Past this many, a stack takes over.
const MOST_DEPTH: u32 = 16;

impl Network {
    #[inline]
    pub fn value(&mut self, slot: SlotId) -> &Value {
        self.pull(slot);
        &self.values[slot as usize]
    }

    #[inline]
    pub fn stamp(&mut self, slot: SlotId) -> Stamp {
        self.pull(slot);
        self.traffic[slot as usize].stamp
    }

    /// A node's values, of which those at the places `wanted` are up to date.
    #[inline(always)]
    pub fn values<const N: usize>(&mut self, node: NodeId, wanted: [usize; N]) -> &[Value] {
        let Some(fields) = self.node(node).map(Node::fields) else {
            return &[];
        };
        for field in wanted.into_iter().filter(|&it| it < fields.len()) {
            self.pull((fields.start + field) as SlotId);
        }
        &self.values[fields]
    }

    /// The value, unless reading it would compute something.
    pub fn value_if_clean(&self, slot: SlotId) -> Option<&Value> {
        (!self.slots[slot as usize].has(DIRTY)).then(|| &self.values[slot as usize])
    }

    /// The stamp, unless finding it would compute something.
    pub fn stamp_if_clean(&self, slot: SlotId) -> Option<Stamp> {
        (!self.slots[slot as usize].has(DIRTY)).then(|| self.traffic[slot as usize].stamp)
    }

    #[inline]
    pub(super) fn pull(&mut self, slot: SlotId) {
        self.pull_within(slot, MOST_DEPTH);
    }

    /// Ends because every loop is eager, and so never dirty. `depth` is how many more calls may nest.
    #[inline(always)]
    fn pull_within(&mut self, slot: SlotId, depth: u32) {
        if self.slots[slot as usize].has(DIRTY) {
            match depth.checked_sub(1) {
                Some(depth) => self.refresh(slot, depth),
                None => self.pull_from_afar(slot),
            }
        }
    }

    #[inline(always)]
    fn refresh(&mut self, slot: SlotId, depth: u32) {
        let state = self.slots[slot as usize];
        if state.has(COMPUTED) {
            self.compute_lazily(state.node as usize, depth);
        } else {
            self.take_newest(slot as usize, depth);
        }
    }

    /// Refreshes each slot only once its sources are clean, so that no call nests.
    #[inline(never)]
    fn pull_from_afar(&mut self, wanted: SlotId) {
        self.pull_stack.push((wanted, false));
        while let Some((top, is_ready)) = self.pull_stack.last_mut() {
            let (top, is_ready) = (*top, std::mem::replace(is_ready, true));
            if !self.slots[top as usize].has(DIRTY) {
                self.pull_stack.pop();
            } else if is_ready || !self.stack_dirty_sources(top) {
                self.pull_stack.pop();
                self.refresh(top, 0);
            }
        }
    }

    /// Says whether there are any.
    fn stack_dirty_sources(&mut self, slot: SlotId) -> bool {
        let (state, height) = (self.slots[slot as usize], self.pull_stack.len());
        if state.has(COMPUTED) {
            let fields = self.nodes[state.node as usize].fields();
            for (input, state) in fields.clone().zip(&self.slots[fields]) {
                if state.flags & (FEEDS | DIRTY) == FEEDS | DIRTY {
                    self.pull_stack.push((input as SlotId, false));
                }
            }
        } else {
            let mut next = self.traffic[slot as usize].first_in;
            while next != NONE {
                let link = &self.links[next as usize];
                if link.state == LinkState::Active && self.slots[link.from as usize].has(DIRTY) {
                    self.pull_stack.push((link.from, false));
                }
                next = link.next_in;
            }
        }
        self.pull_stack.len() > height
    }

    #[inline(never)]
    fn take_newest(&mut self, slot: usize, depth: u32) {
        self.take_newest_in_line(slot, depth);
    }

    /// A pure node's inputs have a copy of this to themselves. Processors fetch ahead only for an
    /// instruction whose addresses are evenly spaced, and over many like chains each stage's then are.
    #[inline(always)]
    fn take_newest_in_line(&mut self, slot: usize, depth: u32) -> Stamp {
        let Traffic {
            stamp: mut newest,
            first_in: mut next,
            ..
        } = self.traffic[slot];
        while next != NONE {
            let id = next as usize;
            let Link { from, state, .. } = self.links[id];
            if state == LinkState::Active {
                self.pull_within(from, depth);
            }
            let (link, from) = (&mut self.links[id], from as usize);
            next = link.next_in;
            if let Some(offer) = link.offer(self.slots[from], self.traffic[from].stamp) {
                link.seen = offer;
                if offer > newest {
                    newest = offer;
                    if let Ok([own, source]) = self.values.get_disjoint_mut([slot, from]) {
                        own.copy_from(source);
                    }
                }
            }
        }
        self.traffic[slot].stamp = newest;
        self.slots[slot].flags &= !DIRTY;
        newest
    }

    /// The outputs take the newest input's stamp even when their values are unchanged: whether
    /// they changed depends on when they were last read, and results must not.
    #[inline(never)]
    fn compute_lazily(&mut self, node: usize, depth: u32) {
        let (fields, outputs) = (self.nodes[node].fields(), self.nodes[node].outputs());
        let mut newest = Stamp::default();
        for input in fields {
            newest = newest.max(match self.slots[input].flags & (FEEDS | DIRTY) {
                0 | DIRTY => continue,
                FEEDS => self.traffic[input].stamp,
                _ => self.take_newest_in_line(input, depth),
            });
        }
        self.compute(node);
        for output in outputs {
            let state = &mut self.slots[output];
            if state.has(COMPUTED) {
                state.flags &= !DIRTY;
                let stamp = &mut self.traffic[output].stamp;
                *stamp = newest.max(*stamp);
            }
        }
    }

    #[inline(always)]
    pub(super) fn compute(&mut self, node: usize) {
        if let Behaviour::Pure(compute) = self.nodes[node].node_type.behaviour {
            compute(&mut Fields::of(&mut self.values[self.nodes[node].fields()]));
            if self.slots[self.nodes[node].head as usize].has(WAITING) {
                self.end_wait_if_due(node);
            }
        }
    }

    #[cold]
    fn end_wait_if_due(&mut self, node: usize) {
        let node = &self.nodes[node];
        let mut awaited =
            (node.fields().zip(&node.node_type.fields)).filter(|(_, it)| it.is_awaited);
        let has_all = awaited.all(|(slot, field)| {
            let is_written =
                self.traffic[slot].stamp != Stamp::default() || self.activity[slot].received;
            is_written || (field.access.is_authored() && self.values[slot].element_count() > 0)
        });
        if has_all {
            for slot in &mut self.slots[node.first as usize..=node.head as usize] {
                slot.flags &= !WAITING;
            }
        }
    }
}
