//! Which units feed which: their ranks, and which of them lie on loops.

use petgraph::Direction::{Incoming, Outgoing};
use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;
use petgraph::stable_graph::{EdgeIndex, NodeIndex, StableDiGraph};

use super::slot::{NONE, SlotId};

/// Holds only the units that have links.
#[derive(Default)]
pub(super) struct Topology {
    graph: StableDiGraph<Vertex, ()>,
    /// Vertices whose incoming edges have changed.
    stale: Vec<NodeIndex>,
    /// By slot.
    vertices: Vec<u32>,
    ranks: Vec<u32>,
}

struct Vertex {
    unit: SlotId,
    /// Its place in the region being ranked, or `NONE`.
    local: u32,
}

impl Topology {
    #[inline]
    pub fn rank(&self, unit: SlotId) -> u32 {
        self.ranks.get(unit as usize).copied().unwrap_or(0)
    }

    /// Returns the edge's index.
    pub fn connect(&mut self, from: SlotId, to: SlotId) -> u32 {
        let length = self.ranks.len().max(from.max(to) as usize + 1);
        self.vertices.resize(length, NONE);
        self.ranks.resize(length, 0);
        let [from, to] = [from, to].map(|unit| {
            let vertex = &mut self.vertices[unit as usize];
            if *vertex == NONE {
                *vertex = self.graph.add_node(Vertex { unit, local: NONE }).index() as u32;
            }
            NodeIndex::from(*vertex)
        });
        self.stale.push(to);
        self.graph.add_edge(from, to, ()).index() as u32
    }

    pub fn disconnect(&mut self, edge: u32) {
        let edge = EdgeIndex::from(edge);
        self.stale
            .extend(self.graph.edge_endpoints(edge).map(|(_, to)| to));
        self.graph.remove_edge(edge);
    }

    /// Forgets a unit whose links are all gone.
    pub fn remove(&mut self, unit: SlotId) {
        if let Some(vertex) = self
            .vertices
            .get_mut(unit as usize)
            .filter(|it| **it != NONE)
        {
            self.graph
                .remove_node(std::mem::replace(vertex, NONE).into());
            self.ranks[unit as usize] = 0;
        }
    }

    /// Ranks again what lies downstream of the changed edges, and returns each such unit with
    /// whether it is on a loop.
    ///
    /// A rank is the longest path to a unit, a loop counting as one vertex. So it depends on the
    /// graph alone, and not on the edits that built it. Any loop that an edge makes or breaks lies
    /// downstream of that edge's head, so no more than that need be looked at.
    pub fn update(&mut self) -> Vec<(SlotId, bool)> {
        if self.stale.is_empty() {
            return Vec::new();
        }
        let region = self.stale_region();
        let mut updated = Vec::with_capacity(region.node_count());
        for group in kosaraju_scc(&region).iter().rev() {
            let members = || group.iter().map(|&local| region[local]);
            // Groups come upstream first, so only this group's members still have a `local`.
            let mut is_loop = false;
            let mut rank = 0;
            for source in members().flat_map(|it| self.graph.neighbors_directed(it, Incoming)) {
                match self.graph[source] {
                    Vertex { local: NONE, unit } => rank = rank.max(self.rank(unit) + 1),
                    _ => is_loop = true,
                }
            }
            for member in members() {
                let vertex = &mut self.graph[member];
                vertex.local = NONE;
                self.ranks[vertex.unit as usize] = rank;
                updated.push((vertex.unit, is_loop));
            }
        }
        updated
    }

    /// A copy of everything reachable from the stale vertices.
    fn stale_region(&mut self) -> DiGraph<NodeIndex, ()> {
        let mut region = DiGraph::new();
        let local = |region: &mut DiGraph<NodeIndex, ()>, vertex: &mut Vertex, index| {
            if vertex.local == NONE {
                vertex.local = region.add_node(index).index() as u32;
            }
            NodeIndex::from(vertex.local)
        };
        for index in self.stale.drain(..) {
            if let Some(vertex) = self.graph.node_weight_mut(index) {
                local(&mut region, vertex, index);
            }
        }
        let mut next = 0;
        while next < region.node_count() {
            let from = NodeIndex::new(next);
            let mut targets = self
                .graph
                .neighbors_directed(region[from], Outgoing)
                .detach();
            while let Some(target) = targets.next_node(&self.graph) {
                let to = local(&mut region, &mut self.graph[target], target);
                region.add_edge(from, to, ());
            }
            next += 1;
        }
        region
    }
}
