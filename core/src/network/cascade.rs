//! Writing: spreads dirty marks, and runs the eager units that they reach.

use std::ops::Range;

use super::changes::ChangeFeed;
use super::slot::{
    COMPUTED, DIRTY, EAGER, FEEDS, HOLDS, HOSTED, LinkState, NONE, PENDING, QUEUED, SAMPLED, SENDS,
    SHARED, STIRRED, Slot, SlotId,
};
use super::state::{Delivery, Life, Network};
use crate::declaration::{Behaviour, Fields, Occasion, Wake};
use crate::value::{FieldValue, NodeId, Value};

impl Network {
    /// Writes a slot from outside. It takes effect on eager units in the next cascade.
    ///
    /// A dirty slot stays dirty: what is upstream of it still is, and would not mark it again.
    #[inline]
    pub fn write(&mut self, slot: SlotId, value: Value, unseen_by: Option<ChangeFeed>) {
        self.store(slot, value);
        self.wrote(slot, unseen_by);
    }

    /// The same, with no `Value` made or dropped if the slot holds no nodes.
    #[inline]
    pub fn write_typed<T: FieldValue>(
        &mut self,
        slot: SlotId,
        value: T,
        unseen_by: Option<ChangeFeed>,
    ) {
        if self.slots[slot as usize].has(HOLDS) {
            self.store(slot, value.into());
        } else {
            value.replace(&mut self.values[slot as usize]);
        }
        self.wrote(slot, unseen_by);
    }

    #[inline(always)]
    fn wrote(&mut self, slot: SlotId, unseen_by: Option<ChangeFeed>) {
        self.traffic[slot as usize].stamp = self.next_stamp();
        self.note_written(slot);
        if self.slots[slot as usize].flags & (EAGER | SHARED) == EAGER | SHARED {
            if self.slots[slot as usize].has(HOSTED) {
                self.mail(slot);
            } else {
                self.activity[slot as usize].received = true;
            }
            self.stir(slot);
        }
        self.announce(slot, unseen_by);
    }

    /// Replaces a value, and keeps the lists of holders true.
    #[inline]
    pub(super) fn store(&mut self, slot: SlotId, value: Value) {
        let old = std::mem::replace(&mut self.values[slot as usize], value);
        if self.slots[slot as usize].has(HOLDS) {
            self.update_holders(slot, old.nodes());
        }
    }

    fn update_holders(&mut self, slot: SlotId, old: &[NodeId]) {
        let holder = self.id_at(self.slots[slot as usize].node);
        let new = self.values[slot as usize].nodes();
        if old == new {
            return;
        }
        self.changes.structure_revision += 1;
        let kept = old.iter().zip(new).take_while(|(a, b)| a == b).count();
        let changes = (old[kept..].iter().map(|id| (id, false)))
            .chain(new[kept..].iter().map(|id| (id, true)));
        for (id, is_added) in changes {
            if self.nodes[id.index()].generation != id.generation {
                continue;
            }
            let holders = &mut self.holders[id.index()];
            if is_added {
                holders.push(holder);
            } else if let Some(place) = holders.iter().position(|it| *it == holder) {
                holders.swap_remove(place);
            }
        }
    }

    /// Marks everything that depends on `slot`, stopping at what is marked already.
    #[inline(always)]
    pub(super) fn announce(&mut self, slot: SlotId, unseen_by: Option<ChangeFeed>) {
        let state = self.slots[slot as usize];
        self.changes.note(state, unseen_by);
        if state.has(FEEDS | SAMPLED | SENDS) {
            self.mark_downstream(slot);
        }
    }

    /// The first step is apart from the loop for the reason that `take_newest_in_line` gives.
    #[inline(never)]
    fn mark_downstream(&mut self, slot: SlotId) {
        let mut next = self.mark_next_to(slot, self.slots[slot as usize]);
        while let Some((marked, state)) = next.or_else(|| self.mark_stack.pop()) {
            self.changes.note(state, None);
            next = self.mark_next_to(marked, state);
        }
    }

    /// Of the slots that this makes dirty, gives the last and stacks the others.
    #[inline(always)]
    fn mark_next_to(&mut self, slot: SlotId, state: Slot) -> Option<(SlotId, Slot)> {
        let mut last: Option<(SlotId, Slot)> = None;
        if state.flags & (FEEDS | EAGER) == FEEDS {
            for output in self.nodes[state.node as usize].outputs() {
                let state = &mut self.slots[output];
                if state.flags & (COMPUTED | DIRTY) == COMPUTED {
                    if let Some(earlier) = last.replace((output as SlotId, *state)) {
                        self.mark_stack.push(earlier);
                    }
                    state.flags |= DIRTY;
                }
            }
        } else if state.has(SAMPLED) {
            let id = self.id_at(state.node);
            if !std::mem::replace(&mut self.nodes[id.index()].awaits_sampling, true) {
                self.to_sample.push(id);
            }
        }
        if state.has(SENDS) {
            let mut next = self.traffic[slot as usize].first_out;
            while next != NONE {
                let link = &self.links[next as usize];
                let to = link.to;
                next = link.next_out;
                let state = self.slots[to as usize];
                if link.state == LinkState::Active
                    && self.mark(to)
                    && let Some(earlier) = last.replace((to, state))
                {
                    self.mark_stack.push(earlier);
                }
            }
        }
        last
    }

    /// Notes that a link into `slot` may have something to deliver.
    pub(super) fn touch(&mut self, slot: SlotId) {
        if self.mark(slot) {
            self.announce(slot, None);
        }
    }

    /// Says whether the slot has just become dirty.
    #[inline]
    fn mark(&mut self, slot: SlotId) -> bool {
        let state = &mut self.slots[slot as usize];
        if state.has(EAGER) {
            state.flags |= PENDING;
            self.stir(slot);
            return false;
        }
        let was_clean = !state.has(DIRTY);
        state.flags |= DIRTY;
        was_clean
    }

    /// Queues the unit of an eager slot that has something for it.
    #[inline]
    fn stir(&mut self, slot: SlotId) {
        let unit = self.unit_of(slot);
        if unit != slot {
            self.slots[unit as usize].flags |= STIRRED;
        }
        self.enqueue(unit);
    }

    #[inline]
    pub(super) fn enqueue(&mut self, unit: SlotId) {
        let state = &mut self.slots[unit as usize];
        if !state.has(QUEUED) {
            state.flags |= QUEUED;
            self.queue.push(unit);
        }
    }

    /// Lets every link deliver once more.
    pub fn begin_cascade(&mut self) {
        self.cascade += 1;
        if !self.hosting.spent.is_empty() {
            self.hosting.spent = Default::default();
        }
    }

    /// Runs queued units until one is hosted, or none is left. That comes, since each link delivers
    /// at most once.
    pub(super) fn run_to_hosted(&mut self) -> Option<SlotId> {
        loop {
            let priority = |unit: SlotId| {
                let node = &self.nodes[self.slots[unit as usize].node as usize];
                (self.topology.rank(unit), node.order, unit)
            };
            let unit = self.queue.pop(priority)?;
            if self.slots[unit as usize].take(QUEUED) {
                if self.slots[unit as usize].has(HOSTED) {
                    return Some(unit);
                }
                self.run_unit(unit);
            }
        }
    }

    /// Keeps a hosted slot's value as an event for its node's next turn.
    pub(super) fn mail(&mut self, slot: SlotId) {
        let (node, field) = self.owner(slot);
        let event = (field, self.values[slot as usize].clone());
        self.hosting.mail.entry(node).or_default().push(event);
    }

    #[inline]
    pub(super) fn run_unit(&mut self, unit: SlotId) {
        let state = self.slots[unit as usize];
        let node = &self.nodes[state.node as usize];
        // A node that only the clock has woken has no fields to look through.
        if state.flags & (SHARED | STIRRED) == SHARED && node.memory.is_some() {
            let occasion = self.begin_reaction(state.node as usize);
            if occasion.starting || occasion.woken {
                let sent = self.react(state.node as usize, occasion);
                self.send(sent);
            }
        } else {
            self.run_with_input(unit);
        }
    }

    fn run_with_input(&mut self, unit: SlotId) {
        let mut deliveries = std::mem::take(&mut self.deliveries);
        let shared = self.slots[unit as usize].flags & SHARED;
        let span = self.span_of(unit);
        let has_input = (shared == 0 || self.slots[unit as usize].take(STIRRED))
            && self.collect_all(unit, &mut deliveries);

        let node = self.slots[unit as usize].node as usize;
        if shared != 0 && self.nodes[node].memory.is_some() {
            self.react_to_each(node, has_input, &mut deliveries);
        } else {
            deliveries.drain(..).for_each(|it| self.deliver(it));
            if shared != 0 && has_input {
                self.compute(node);
                for slot in span.clone() {
                    self.activity[slot].sent |= self.slots[slot].has(COMPUTED);
                }
            }
        }
        self.deliveries = deliveries;
        self.send(span);
    }

    /// Says whether a unit has any event, delivered or yet to be.
    fn collect_all(&mut self, unit: SlotId, deliveries: &mut Vec<Delivery>) -> bool {
        let shared = self.slots[unit as usize].flags & SHARED;
        let mut has_received = false;
        for slot in self.span_of(unit) {
            if self.slots[slot].flags & SHARED == shared {
                if self.slots[slot].take(PENDING) {
                    self.collect(slot, deliveries);
                }
                has_received |= self.activity[slot].received;
            }
        }
        // Stable, so that each slot's events stay in order.
        deliveries.sort_by_key(|delivery| delivery.round);
        has_received || !deliveries.is_empty()
    }

    /// Gathers what the links into an eager slot have to deliver, oldest first.
    pub(super) fn collect(&mut self, slot: usize, deliveries: &mut Vec<Delivery>) {
        let start = deliveries.len();
        let mut next = self.traffic[slot].first_in;
        while next != NONE {
            let from = self.links[next as usize].from;
            self.pull(from);
            let link = &mut self.links[next as usize];
            next = link.next_in;
            let Some(stamp) =
                link.offer(self.slots[from as usize], self.traffic[from as usize].stamp)
            else {
                continue;
            };
            link.seen = stamp;
            if std::mem::replace(&mut link.fired_in, self.cascade) != self.cascade {
                if link.crosses {
                    self.stop_echo(slot as SlotId, from);
                }
                deliveries.push(Delivery {
                    round: 0,
                    stamp,
                    slot: slot as SlotId,
                    value: self.values[from as usize].clone(),
                });
            }
        }
        let events = &mut deliveries[start..];
        events.reverse();
        events.sort_by_key(|event| event.stamp);
        for (round, event) in (u32::from(self.activity[slot].received)..).zip(events) {
            event.round = round;
        }
    }

    /// An instance's field and one inside it that are routed both ways are one field, so what came
    /// by one route must not return by the other.
    fn stop_echo(&mut self, from: SlotId, to: SlotId) {
        let back = (self.links_into(to)).find(|&it| self.links[it as usize].from == from);
        if let Some(back) = back {
            self.links[back as usize].fired_in = self.cascade;
        }
    }

    pub(super) fn deliver(&mut self, Delivery { slot, value, .. }: Delivery) {
        self.store(slot, value);
        let activity = &mut self.activity[slot as usize];
        (activity.received, activity.sent) = (true, true);
    }

    /// Shows a reactive node every event: those at different fields together, and those at one
    /// field in turn.
    fn react_to_each(&mut self, node: usize, has_input: bool, deliveries: &mut Vec<Delivery>) {
        let mut occasion = self.begin_reaction(node);
        if !(has_input || occasion.starting || occasion.woken) {
            return;
        }
        deliveries.reverse();
        for round in 0.. {
            while let Some(delivery) = deliveries.pop_if(|it| it.round == round) {
                self.deliver(delivery);
            }
            self.react(node, occasion);
            if deliveries.is_empty() {
                break;
            }
            occasion = self.occasion();
            let fields = self.nodes[node].fields();
            self.activity[fields]
                .iter_mut()
                .for_each(|it| it.received = false);
        }
    }

    #[inline(always)]
    fn begin_reaction(&mut self, node: usize) -> Occasion {
        let state = &mut self.nodes[node];
        Occasion {
            starting: std::mem::replace(&mut state.life, Life::Running) == Life::Starting,
            woken: std::mem::take(&mut state.is_woken),
            ..self.occasion()
        }
    }

    /// Gives a range that covers the slots that it has set.
    #[inline(always)]
    fn react(&mut self, node: usize, occasion: Occasion) -> Range<usize> {
        let (wake, sent) = self.with_fields(node, occasion, |fields, memory| {
            memory.iter_mut().for_each(|memory| memory.react(fields));
        });
        self.schedule(node, wake);
        sent
    }

    #[inline]
    pub(super) fn schedule(&mut self, node: usize, wake: Wake) {
        let id = self.id_at(node as u32);
        if wake.next_tick {
            self.wake_next_tick.push(id);
        }
        let alarm = &mut self.nodes[node].alarm;
        let early = wake.at.map(|time| (time - Fields::TIME_SLACK).max(0.0));
        if let Some(time) = early.filter(|time| time < alarm) {
            *alarm = time;
            self.alarms.push(std::cmp::Reverse((alarm.to_bits(), id)));
        }
    }

    /// Runs a delayed node.
    pub(super) fn answer(&mut self, node: usize, occasion: Occasion) {
        if let Behaviour::Delayed(answer) = self.nodes[node].node_type.behaviour {
            self.with_fields(node, occasion, |fields, _| answer(fields));
            self.send(self.nodes[node].fields());
        }
    }

    /// Sends what a run has set, all under one stamp.
    #[inline]
    pub(super) fn send(&mut self, span: Range<usize>) {
        let stamp = self.next_stamp();
        for slot in span {
            if std::mem::take(&mut self.activity[slot]).sent {
                self.traffic[slot].stamp = stamp;
                self.note_written(slot as SlotId);
                self.announce(slot as SlotId, None);
            }
        }
    }
}
