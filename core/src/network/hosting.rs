//! Hosted nodes: the cascade stops at one, hands its events to the host, and goes on.
//!
//! The host may write any field and change the links meanwhile. A cascade still ends, since each
//! such way from one node to another delivers in one turn only, as a link delivers once.

use super::slot::{EAGER, HOSTED, NONE, PENDING, SHARED, SlotId};
use super::state::{Life, Network};
use super::wiring::Wire;
use crate::declaration::Wake;
use crate::value::{NodeId, Value};

/// One run of a hosted node.
#[derive(Debug)]
#[non_exhaustive]
pub struct Turn {
    /// The node.
    pub node: NodeId,
    /// Whether this is its first. Every field in the graph then has its starting value.
    pub is_starting: bool,
    /// Whether it asked to be woken now.
    pub is_woken: bool,
    /// The place of each field that was written, and the value, oldest first.
    pub events: Vec<(usize, Value)>,
}

impl Network {
    /// Goes on with the cascade until a hosted node has something to do.
    pub fn next_turn(&mut self) -> Option<Turn> {
        while let Some(unit) = self.run_to_hosted() {
            let node = self.take_deliveries(unit);
            let state = &self.nodes[node.index()];
            let has_work = state.is_woken || self.hosting.mail.contains_key(&node);
            if state.life == Life::Running && has_work {
                return Some(self.turn_of(node, false));
            }
        }
        self.next_start()
    }

    /// A hosted node starts when all else is at rest, and in a cascade of its own.
    fn next_start(&mut self) -> Option<Turn> {
        loop {
            let node = self.hosting.starting.pop_front()?;
            if self.node(node).is_some() {
                self.nodes[node.index()].life = Life::Running;
                self.begin_cascade();
                return Some(self.turn_of(node, true));
            }
        }
    }

    fn turn_of(&mut self, node: NodeId, is_starting: bool) -> Turn {
        self.hosting.turn += 1;
        Turn {
            node,
            is_starting,
            is_woken: std::mem::take(&mut self.nodes[node.index()].is_woken),
            events: self.hosting.mail.remove(&node).unwrap_or_default(),
        }
    }

    /// Stores and passes on what the links bring to a hosted node, and adds it to the node's mail.
    fn take_deliveries(&mut self, unit: SlotId) -> NodeId {
        let mut deliveries = std::mem::take(&mut self.deliveries);
        let span = self.span_of(unit);
        for slot in span.clone() {
            if self.slots[slot].take(PENDING) {
                self.collect(slot, &mut deliveries);
            }
        }
        deliveries.sort_by_key(|delivery| delivery.stamp);
        let node = self.id_at(self.slots[unit as usize].node);
        for delivery in deliveries.drain(..) {
            let slot = delivery.slot;
            self.deliver(delivery);
            self.mail(slot);
        }
        self.deliveries = deliveries;
        self.send(span);
        node
    }

    /// Sends from a hosted node's own field, which is no event to the node itself.
    pub fn emit(&mut self, slot: SlotId, value: Value) {
        self.store(slot, value);
        self.traffic[slot as usize].stamp = self.next_stamp();
        self.note_written(slot);
        self.announce(slot, None);
    }

    /// Writes a slot for the hosted node `sender`, and says whether the loop rule let it.
    pub fn post(&mut self, sender: NodeId, slot: SlotId, value: Value) -> bool {
        let state = self.slots[slot as usize];
        if state.has(HOSTED) {
            let way = (self.node(sender).map_or(NONE, |it| it.head), slot);
            let turn = self.hosting.turn;
            if *self.hosting.spent.entry(way).or_insert(turn) != turn {
                return false;
            }
        } else if state.flags & (EAGER | SHARED) == EAGER | SHARED
            && self.activity[slot as usize].received
        {
            // The field has room for one event, so its node must first see the one before.
            self.run_unit(self.unit_of(slot));
        }
        self.write(slot, value, None);
        true
    }

    /// Adds a silent link that carries the very next write, unless there is one already.
    pub fn link_now(&mut self, from: SlotId, to: SlotId) {
        if self.link_between(from, to).is_some() {
            return;
        }
        let wire = Wire {
            from,
            to,
            sends_at_once: false,
            from_inside: false,
            crosses: false,
        };
        self.connect(wire, &[]);
        if let Some(link) = self.link_between(from, to)
            && self.hosting.spent.contains_key(&(from, to))
        {
            self.links[link].fired_in = self.cascade;
        }
        self.admit_new();
    }

    /// Removes a link. The slot that it fed keeps what it has been sent, read or not.
    pub fn unlink_now(&mut self, from: SlotId, to: SlotId) {
        let Some(link) = self.link_between(from, to) else {
            return;
        };
        self.pull(to);
        if self.slots[to as usize].has(PENDING) {
            let unit = self.unit_of(to);
            if self.slots[unit as usize].has(HOSTED) {
                self.take_deliveries(unit);
            } else {
                self.run_unit(unit);
            }
        }
        if self.links[link].fired_in == self.cascade {
            self.hosting.spent.insert((from, to), self.hosting.turn);
        }
        self.disconnect(from, to);
        self.admit_new();
    }

    fn link_between(&self, from: SlotId, to: SlotId) -> Option<usize> {
        let mut links = self.links_into(to).map(|it| it as usize);
        links.find(|&it| self.links[it].from == from)
    }

    /// Asks for a turn in the next tick, or in the first at or after a time.
    pub fn wake_hosted(&mut self, node: NodeId, at: Option<f64>) {
        if self.node(node).is_some() {
            let next_tick = at.is_none();
            self.schedule(node.index(), Wake { next_tick, at });
        }
    }
}
