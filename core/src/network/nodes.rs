//! Adds and removes nodes.

use std::sync::Arc;

use super::slot::{
    COMPUTED, CONTINUOUS, DIRTY, EAGER, EVENT, FEEDS, HOLDS, HOSTED, NONE, SAMPLED, SHARED, Slot,
    SlotId, Traffic, WAITING,
};
use super::state::{Life, Network, Node, Runs};
use crate::declaration::{Access, Activity, Behaviour, FieldInfo, NodeType};
use crate::value::{NodeId, Value};

impl Network {
    /// Adds a node with its default values. The next `admit_new` starts it.
    pub fn add_node(&mut self, node_type: Arc<NodeType>) -> NodeId {
        let count = node_type.fields.len() as u32;
        let first = self.allocate_slots(count + 1);
        let index = self.free_nodes.pop().unwrap_or(self.nodes.len() as u32);
        for (slot, field) in (first as usize..).zip(&node_type.fields) {
            self.values[slot] = field.default.clone();
            self.slots[slot] = Slot::new(index, flags(node_type.behaviour, field));
        }
        let waits = node_type.fields.iter().any(|it| it.is_awaited);
        for slot in &mut self.slots[first as usize..][..count as usize] {
            if waits && slot.has(COMPUTED) {
                slot.flags |= WAITING;
            }
        }
        let (memory, head_flags) = match node_type.behaviour {
            Behaviour::Reactive(make) => (Some(make()), SHARED | EAGER),
            Behaviour::Hosted => (None, SHARED | EAGER | HOSTED),
            _ if waits => (None, SHARED | WAITING),
            _ => (None, SHARED),
        };
        self.slots[(first + count) as usize] = Slot::new(index, head_flags);

        let generation = (self.nodes.get(index as usize)).map_or(0, |old| old.generation + 1);
        let mut node = Node::new(node_type, generation, first);
        node.memory = memory;
        self.seat(index as usize, node);
        self.choose_audience(index as usize);
        self.changes.make_room(self.nodes.len());
        self.changes.structure_revision += 1;
        let id = self.id_at(index);
        self.new_nodes.push(id);
        id
    }

    /// Runs of one length are made several at a time, so that like nodes lie side by side: a pass
    /// over all timers then fetches no transform. Fewer are made ahead than are in use.
    fn allocate_slots(&mut self, count: u32) -> SlotId {
        const MOST_AT_ONCE: u32 = 256;
        let Runs { made, free } = self.runs.entry(count).or_default();
        if let Some(first) = free.pop() {
            return first;
        }
        let first = self.slots.len() as SlotId;
        let runs = (*made).clamp(1, MOST_AT_ONCE);
        *made += runs;
        free.extend((1..runs).rev().map(|run| first + run * count));
        self.grow_slots((first + runs * count) as usize);
        first
    }

    pub(super) fn grow_slots(&mut self, end: usize) {
        if end > self.slots.len() {
            self.slots.resize(end, Slot::new(NONE, 0));
            self.traffic.resize(end, Traffic::NONE);
            self.values.resize(end, Value::SFBool(false));
            self.activity.resize(end, Activity::default());
        }
    }

    pub fn set_order(&mut self, id: NodeId, order: u64) {
        if self.node(id).is_some() {
            self.nodes[id.index()].order = order;
        }
    }

    /// Gives a slot the value that the document has for it. In a running node that is an event,
    /// after which the links into the slot send their standing values again, as they do at load.
    pub fn author(&mut self, slot: SlotId, value: Value) {
        let node = &self.nodes[self.slots[slot as usize].node as usize];
        if node.life == Life::New {
            for output in self.slots[node.fields()]
                .iter_mut()
                .filter(|it| it.has(COMPUTED))
            {
                output.flags |= DIRTY;
            }
            self.store(slot, value);
        } else {
            self.write(slot, value, None);
            self.resend_into(slot);
        }
    }

    /// Removes a node and its links, and appends the slots that it fed to `unfed`.
    pub fn remove_node(&mut self, id: NodeId, unfed: &mut Vec<(NodeId, usize)>) {
        let Some((first, head)) = self.node(id).map(|node| (node.first, node.head)) else {
            return;
        };
        for slot in first..=head {
            while self.traffic[slot as usize].first_in != NONE {
                self.remove_link(self.traffic[slot as usize].first_in);
            }
            while self.traffic[slot as usize].first_out != NONE {
                let link = self.traffic[slot as usize].first_out;
                unfed.push(self.owner(self.links[link as usize].to));
                self.remove_link(link);
            }
        }
        for slot in first..=head {
            self.store(slot, Value::SFBool(false));
            self.topology.remove(slot);
            self.traffic[slot as usize] = Traffic::NONE;
            self.slots[slot as usize] = Slot::new(id.index, 0);
            self.activity[slot as usize] = Activity::default();
        }
        let runs = self.runs.entry(head + 1 - first).or_default();
        runs.free.push(first);
        let node = &mut self.nodes[id.index()];
        node.generation += 1;
        node.life = Life::Removed;
        node.memory = None;
        self.hosting.mail.remove(&id);
        self.free_nodes.push(id.index);
        self.changes.structure_revision += 1;
    }
}

fn flags(behaviour: Behaviour, field: &FieldInfo) -> u16 {
    let is_output = field.access == Access::OutputOnly;
    let event = if field.access.is_authored() { 0 } else { EVENT };
    let continuous = if field.is_continuous { CONTINUOUS } else { 0 };
    let part = match behaviour {
        // It only refers to the nodes in its fields, which may well be those that hold it.
        Behaviour::Hosted => SHARED | EAGER | HOSTED | event,
        // Eager, so that who holds whom is known without reading anything.
        _ if field.holds_nodes() => HOLDS | EAGER,
        Behaviour::Pure(_) if is_output => SHARED | COMPUTED | DIRTY,
        Behaviour::Pure(_) => SHARED | FEEDS,
        Behaviour::Reactive(_) => SHARED | EAGER | event,
        Behaviour::Delayed(_) if !is_output => SAMPLED | event,
        Behaviour::Delayed(_) | Behaviour::Passive => event,
    };
    part | continuous
}
