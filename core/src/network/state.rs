//! Everything that the evaluator holds.

use std::any::Any;
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, VecDeque};
use std::ops::Range;
use std::sync::Arc;

use super::changes::Changes;
use super::queue::Queue;
use super::slot::{Link, LinkId, NONE, SHARED, Slot, SlotId, Stamp, Traffic};
use super::topology::Topology;
use crate::declaration::{
    Access, Activity, Complaint, FieldInfo, Fields, NodeType, Occasion, Reactive, Surroundings,
    Wake,
};
use crate::value::{NodeId, Value};

/// The runs of slots that have one length.
#[derive(Default)]
pub(super) struct Runs {
    pub made: u32,
    /// The starts of those that no node has.
    pub free: Vec<SlotId>,
}

#[derive(Default)]
pub(crate) struct Network {
    pub(super) nodes: Vec<Node>,
    /// By node: those that hold it, once for each time that they do.
    pub(super) holders: Vec<Vec<NodeId>>,
    /// These four run in parallel, one entry to a slot.
    pub(super) values: Vec<Value>,
    pub(super) slots: Vec<Slot>,
    pub(super) traffic: Vec<Traffic>,
    pub(super) activity: Vec<Activity>,
    pub(super) links: Vec<Link>,
    pub(super) topology: Topology,
    pub(super) queue: Queue,
    pub(super) hosting: Hosting,
    pub(crate) changes: Changes,
    /// What reactive nodes are lent, and what they have found wrong.
    pub(crate) service: Option<Box<dyn Any>>,
    pub(crate) complaints: Vec<Complaint>,
    /// While a recording is made: the slots written since it last looked.
    pub(super) journal: Option<Vec<SlotId>>,

    pub(super) free_nodes: Vec<u32>,
    /// By length.
    pub(super) runs: HashMap<u32, Runs>,
    pub(super) free_links: Vec<LinkId>,
    /// Made since the last cascade, and started by the next.
    pub(super) new_nodes: Vec<NodeId>,
    pub(super) new_links: Vec<LinkId>,

    pub(super) latest: Stamp,
    pub(super) cascade: u64,
    /// Scene time, and the length of the last tick, s.
    pub(super) now: f64,
    pub(super) step: f64,
    pub(super) wake_next_tick: Vec<NodeId>,
    /// Times as bits, which order as the times do since none is negative.
    pub(super) alarms: BinaryHeap<Reverse<(u64, NodeId)>>,
    /// Delayed nodes with an input to read when the tick ends.
    pub(super) to_sample: Vec<NodeId>,

    /// Kept between uses, so that a steady tick allocates nothing. A marked slot comes with its
    /// state, since reading that just after a flag is set stalls the processor.
    pub(super) mark_stack: Vec<(SlotId, Slot)>,
    /// Each slot, and whether its sources have been stacked above it.
    pub(super) pull_stack: Vec<(SlotId, bool)>,
    pub(super) deliveries: Vec<Delivery>,
    pub(super) sampling: Vec<NodeId>,
}

/// One line of the cache.
#[repr(align(64))]
pub(super) struct Node {
    pub generation: u32,
    pub life: Life,
    pub node_type: Arc<NodeType>,
    /// Its fields are `first..head`. The slot `head` has no field, and stands for the node as a
    /// unit.
    pub first: SlotId,
    pub head: SlotId,
    /// None of so many fields at the start is an output.
    leading_inputs: u8,
    /// Its place in document order.
    pub order: u64,
    pub memory: Option<Box<dyn Reactive>>,
    pub is_woken: bool,
    /// The earliest time that it has asked to be woken at, or infinity.
    pub alarm: f64,
    /// For a delayed node: whether it is in `to_sample`, and the newest write that it has read.
    pub awaits_sampling: bool,
    pub sampled: Stamp,
}

const _: () = assert!(size_of::<Node>() == 64);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Life {
    /// Authored values may still be set without an event.
    New,
    /// Reactive or hosted, and queued for its first run.
    Starting,
    Running,
    Removed,
}

/// What hosted nodes are waiting for.
#[derive(Default)]
pub(super) struct Hosting {
    /// The events that each has yet to see, oldest first.
    pub mail: HashMap<NodeId, Vec<(usize, Value)>>,
    /// Those that have yet to start, in document order.
    pub starting: VecDeque<NodeId>,
    /// Ways from one slot to another that have carried an event in this cascade, though no link
    /// remembers it, and the turn in which each did.
    pub spent: HashMap<(SlotId, SlotId), u64>,
    pub turn: u64,
}

/// An event on its way into an eager slot.
pub(super) struct Delivery {
    /// How many events reach the same slot before it.
    pub round: u32,
    pub stamp: Stamp,
    pub slot: SlotId,
    pub value: Value,
}

impl Node {
    pub fn new(node_type: Arc<NodeType>, generation: u32, first: SlotId) -> Self {
        let is_input = |it: &&FieldInfo| it.access != Access::OutputOnly;
        let inputs = node_type.fields.iter().take_while(is_input).count();
        Self {
            leading_inputs: u8::try_from(inputs).unwrap_or(u8::MAX),
            generation,
            life: Life::New,
            head: first + node_type.fields.len() as SlotId,
            node_type,
            first,
            order: 0,
            memory: None,
            is_woken: false,
            alarm: f64::INFINITY,
            awaits_sampling: false,
            sampled: Stamp::default(),
        }
    }

    #[inline]
    pub fn fields(&self) -> Range<usize> {
        self.first as usize..self.head as usize
    }

    /// A range that covers its outputs.
    #[inline]
    pub fn outputs(&self) -> Range<usize> {
        self.first as usize + usize::from(self.leading_inputs)..self.head as usize
    }
}

impl Network {
    #[inline]
    pub(super) fn node(&self, id: NodeId) -> Option<&Node> {
        (self.nodes.get(id.index())).filter(|node| node.generation == id.generation)
    }

    #[inline]
    pub(super) fn id_at(&self, index: u32) -> NodeId {
        let generation = self.nodes[index as usize].generation;
        NodeId { index, generation }
    }

    /// Puts a node, which nothing holds, at a place in the table or just past its end.
    pub(super) fn seat(&mut self, index: usize, node: Node) {
        if index == self.nodes.len() {
            self.nodes.push(node);
            self.holders.push(Vec::new());
        } else {
            self.nodes[index] = node;
            self.holders[index].clear();
        }
    }

    /// The slot of a node's field, if both exist.
    #[inline]
    pub fn slot(&self, node: NodeId, field: usize) -> Option<SlotId> {
        let node = self.node(node)?;
        (field < (node.head - node.first) as usize).then(|| node.first + field as u32)
    }

    /// The node and the field that a slot belongs to.
    pub fn owner(&self, slot: SlotId) -> (NodeId, usize) {
        let index = self.slots[slot as usize].node;
        let field = slot - self.nodes[index as usize].first;
        (self.id_at(index), field as usize)
    }

    #[inline]
    pub fn node_type(&self, node: NodeId) -> Option<&Arc<NodeType>> {
        self.node(node).map(|node| &node.node_type)
    }

    pub fn holders(&self, node: NodeId) -> &[NodeId] {
        self.node(node).map_or(&[], |_| &self.holders[node.index()])
    }

    pub fn order(&self, node: NodeId) -> Option<u64> {
        self.node(node).map(|node| node.order)
    }

    pub fn living(&self) -> impl Iterator<Item = NodeId> {
        let places = (0..)
            .zip(&self.nodes)
            .filter(|(_, it)| it.life != Life::Removed);
        places.map(|(index, _)| self.id_at(index))
    }

    pub fn node_count(&self) -> usize {
        self.nodes.len() - self.free_nodes.len()
    }

    pub fn now(&self) -> f64 {
        self.now
    }

    /// For a replica, whose clock is not moved by ticks.
    pub fn set_now(&mut self, time: f64) {
        self.now = time;
    }

    #[inline]
    pub fn latest_stamp(&self) -> Stamp {
        self.latest
    }

    #[inline]
    pub(super) fn next_stamp(&mut self) -> Stamp {
        self.latest.0 += 1;
        self.latest
    }

    /// The slot that stands for `slot`'s unit: what is ranked, queued and run as one.
    #[inline]
    pub(super) fn unit_of(&self, slot: SlotId) -> SlotId {
        let state = &self.slots[slot as usize];
        if state.has(SHARED) {
            self.nodes[state.node as usize].head
        } else {
            slot
        }
    }

    /// A range that covers a unit's fields. For a whole node, use only its `SHARED` slots.
    #[inline]
    pub(super) fn span_of(&self, unit: SlotId) -> Range<usize> {
        let state = &self.slots[unit as usize];
        if state.has(SHARED) {
            self.nodes[state.node as usize].fields()
        } else {
            unit as usize..unit as usize + 1
        }
    }

    #[inline]
    pub fn is_fed(&self, slot: SlotId) -> bool {
        self.traffic[slot as usize].first_in != NONE
    }

    /// The slots whose links end at `slot`.
    pub fn feeders(&self, slot: SlotId) -> impl Iterator<Item = SlotId> {
        self.links_into(slot).map(|it| self.links[it as usize].from)
    }

    pub(super) fn links_into(&self, slot: SlotId) -> impl Iterator<Item = LinkId> {
        let present = |link: LinkId| (link != NONE).then_some(link);
        let first = present(self.traffic[slot as usize].first_in);
        std::iter::successors(first, move |&it| present(self.links[it as usize].next_in))
    }

    /// Runs `code` on one node's fields. Gives the wake that it asks for, and a range that covers the
    /// slots that it has set.
    #[inline(always)]
    pub(super) fn with_fields(
        &mut self,
        node: usize,
        occasion: Occasion,
        code: impl FnOnce(&mut Fields<'_>, &mut Option<Box<dyn Reactive>>),
    ) -> (Wake, Range<usize>) {
        let id = self.id_at(node as u32);
        let node = &mut self.nodes[node];
        let traffic = &self.traffic[node.fields()];
        let is_routed = |field: usize| traffic.get(field).is_some_and(|it| it.first_out != NONE);
        let surroundings = node.memory.is_some().then(|| Surroundings {
            node: id,
            fields: &node.node_type.fields,
            is_routed: &is_routed,
            service: self.service.as_deref(),
            complaints: &mut self.complaints,
        });
        let mut fields = Fields {
            activity: &mut self.activity[node.fields()],
            occasion,
            surroundings,
            ..Fields::of(&mut self.values[node.fields()])
        };
        code(&mut fields, &mut node.memory);
        let (first, Range { start, end }) = (node.first as usize, fields.sent);
        (fields.wake, first + start.min(end)..first + end)
    }

    pub(super) fn occasion(&self) -> Occasion {
        Occasion {
            now: self.now,
            step: self.step,
            ..Occasion::default()
        }
    }
}
