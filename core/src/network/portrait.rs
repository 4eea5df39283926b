//! Copies of nodes and links, with all that it takes to pull values through them and nothing that runs.

use std::sync::Arc;

use super::slot::{
    DIRTY, Link, LinkId, NOTED, PENDING, QUEUED, Slot, SlotId, Stamp, Traffic, WAITING,
};
use super::state::{Life, Network, Node};
use crate::declaration::NodeType;
use crate::value::{NodeId, Value};

/// One place in the table of nodes.
pub(crate) struct Portrait {
    pub(super) generation: u32,
    pub(super) is_alive: bool,
    pub(super) node_type: Arc<NodeType>,
    pub(super) first: SlotId,
    pub(super) holders: Vec<NodeId>,
    /// One for each field of a living node.
    pub(super) pins: Vec<Pin>,
    /// In order, the fields that were not as declared when the copy was made.
    pub(super) start: Vec<(usize, Value, Stamp)>,
}

/// How one slot is wired.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Pin {
    pub first_in: LinkId,
    pub first_out: LinkId,
    pub flags: u16,
}

impl Pin {
    fn of((slot, traffic): (&Slot, &Traffic)) -> Self {
        Self {
            first_in: traffic.first_in,
            first_out: traffic.first_out,
            flags: slot.flags & !(DIRTY | PENDING | QUEUED | WAITING | NOTED),
        }
    }
}

/// The table of links, as none had carried anything.
#[derive(Default)]
pub(crate) struct Links(pub(super) Vec<Link>);

impl Links {
    pub fn bytes(&self) -> usize {
        size_of_val(&self.0[..])
    }
}

impl Portrait {
    pub fn id(&self, index: usize) -> NodeId {
        NodeId {
            index: index as u32,
            generation: self.generation,
        }
    }

    pub fn is_alive(&self) -> bool {
        self.is_alive
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.holders[..]) + size_of_val(&self.pins[..]) + size_of_val(&self.start[..])
    }

    pub(super) fn start_of(&self, field: usize) -> (Value, Stamp) {
        match self.start.binary_search_by_key(&field, |it| it.0) {
            Ok(place) => (self.start[place].1.clone(), self.start[place].2),
            Err(_) => (
                self.node_type.fields[field].default.clone(),
                Stamp::default(),
            ),
        }
    }
}

impl Network {
    /// How long the table of nodes is, with the places of removed ones.
    pub fn node_places(&self) -> usize {
        self.nodes.len()
    }

    fn pins<'a>(&'a self, node: &Node) -> impl Iterator<Item = Pin> + use<'a> {
        let fields = if node.life == Life::Removed {
            0..0
        } else {
            node.fields()
        };
        (self.slots[fields.clone()].iter().zip(&self.traffic[fields])).map(Pin::of)
    }

    pub fn portrait(&self, index: usize) -> Portrait {
        let node = &self.nodes[index];
        let pins: Vec<Pin> = self.pins(node).collect();
        let start = (0..pins.len()).filter_map(|field| {
            let slot = node.first + field as SlotId;
            let (value, stamp) = self.stored(slot);
            let is_as_declared =
                stamp == Stamp::default() && *value == node.node_type.fields[field].default;
            (!is_as_declared && self.is_stored(slot)).then(|| (field, value.clone(), stamp))
        });
        Portrait {
            generation: node.generation,
            is_alive: node.life != Life::Removed,
            node_type: node.node_type.clone(),
            first: node.first,
            holders: self.holders[index].clone(),
            start: start.collect(),
            pins,
        }
    }

    /// Whether the node at `index` is still that of `portrait`, and wired the same.
    pub fn resembles(&self, index: usize, portrait: &Portrait) -> bool {
        let node = &self.nodes[index];
        node.generation == portrait.generation
            && self.holders[index] == portrait.holders
            && self.pins(node).eq(portrait.pins.iter().copied())
    }

    pub fn copy_links(&self) -> Links {
        Links(self.links.clone())
    }
}
