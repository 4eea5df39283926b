//! Reading: brings a dirty slot up to date, and nothing that it does not depend on.

use super::slot::{COMPUTED, DIRTY, FEEDS, LinkState, NONE, SlotId, Stamp, Traffic, WAITING};
use super::state::Network;
use crate::declaration::{Activity, Behaviour, Occasion};
use crate::value::Value;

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
        if self.slots[slot as usize].has(DIRTY) {
            self.pull_dirty(slot);
        }
    }

    /// Ends because every loop is eager, and so never dirty.
    ///
    /// `wanted` has a copy of the code to itself. Processors fetch ahead only for an instruction whose
    /// addresses are evenly spaced, and over many like chains those of each stage then are.
    fn pull_dirty(&mut self, wanted: SlotId) {
        self.stack_dirty_sources(wanted);
        while let Some((top, is_ready)) = self.pull_stack.last_mut() {
            let (top, is_ready) = (*top, std::mem::replace(is_ready, true));
            if !self.slots[top as usize].has(DIRTY) {
                self.pull_stack.pop();
            } else if is_ready || !self.stack_dirty_sources(top) {
                self.pull_stack.pop();
                self.refresh(top);
            }
        }
        self.refresh(wanted);
    }

    /// For a dirty slot whose sources are clean.
    #[inline(always)]
    fn refresh(&mut self, slot: SlotId) {
        let state = self.slots[slot as usize];
        if state.has(COMPUTED) {
            self.compute_lazily(state.node as usize);
        } else {
            self.take_newest(slot as usize);
        }
    }

    /// Says whether there are any.
    #[inline(always)]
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

    #[inline(always)]
    fn take_newest(&mut self, slot: usize) {
        let Traffic {
            stamp: mut newest,
            first_in: mut next,
            ..
        } = self.traffic[slot];
        let mut source = None;
        while next != NONE {
            let link = &mut self.links[next as usize];
            let from = link.from as usize;
            if let Some(offer) = link.offer(self.slots[from], self.traffic[from].stamp) {
                link.seen = offer;
                if offer > newest {
                    (newest, source) = (offer, Some(from));
                }
            }
            next = link.next_in;
        }
        if let Some(Ok([own, source])) = source.map(|it| self.values.get_disjoint_mut([slot, it])) {
            own.copy_from(source);
        }
        self.traffic[slot].stamp = newest;
        self.slots[slot].flags &= !DIRTY;
    }

    /// The outputs take the newest input's stamp even when their values are unchanged: whether
    /// they changed depends on when they were last read, and results must not.
    fn compute_lazily(&mut self, node: usize) {
        self.compute(node);
        let fields = self.nodes[node].fields();
        self.activity[fields.clone()].fill(Activity::default());
        let (slots, traffic) = (&mut self.slots[fields.clone()], &mut self.traffic[fields]);
        let inputs = slots
            .iter()
            .zip(&*traffic)
            .filter(|(slot, _)| slot.has(FEEDS));
        let newest = inputs.fold(Stamp::default(), |newest, (_, it)| newest.max(it.stamp));
        for (output, traffic) in slots
            .iter_mut()
            .zip(traffic)
            .filter(|(it, _)| it.has(COMPUTED))
        {
            traffic.stamp = traffic.stamp.max(newest);
            output.flags &= !DIRTY;
        }
    }

    #[inline]
    pub(super) fn compute(&mut self, node: usize) {
        if let Behaviour::Pure(compute) = self.nodes[node].node_type.behaviour {
            self.with_fields(node, Occasion::default(), |fields, _| compute(fields));
            if self.slots[self.nodes[node].head as usize].has(WAITING) {
                self.end_wait_if_due(node);
            }
        }
    }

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
