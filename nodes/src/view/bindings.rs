//! X3D's binding stacks: which Viewpoint, NavigationInfo and Background are in force.

use std::collections::HashSet;

use fieldroute_core::{Graph, NodeId, Stamp, Time};

use crate::facets::{Bindable, BindingStack, Outlook};
use crate::reader::Reader;
use crate::tree::Tree;

const STACKS: [BindingStack; 5] = [
    BindingStack::Viewpoint,
    BindingStack::Navigation,
    BindingStack::Background,
    BindingStack::Fog,
    BindingStack::Devices,
];

#[derive(Default)]
pub(crate) struct Bindings {
    /// Every bindable node in the tree, in order.
    nodes: Vec<(NodeId, Bindable)>,
    /// All the stacks in one list. The last of each kind is bound.
    stack: Vec<(NodeId, Bindable)>,
    /// The nodes that have been told that they are bound.
    announced: [Option<(NodeId, Bindable)>; STACKS.len()],
    /// The NavigationInfo that the bound viewpoint has put on the stack.
    lent: Option<NodeId>,
    seen: Stamp,
}

/// What is bound, and what lies beneath it.
pub(crate) struct Stacks(Vec<(NodeId, Bindable)>);

impl Bindings {
    pub fn stacks(&self) -> Stacks {
        Stacks(self.stack.clone())
    }

    pub fn has(&self, stacks: &Stacks) -> bool {
        self.stack
            .iter()
            .map(|it| it.0)
            .eq(stacks.0.iter().map(|it| it.0))
    }

    pub fn restore(&mut self, stacks: &Stacks) {
        self.stack.clone_from(&stacks.0);
    }

    pub fn bound(&self, kind: BindingStack) -> Option<NodeId> {
        self.top(kind).map(|(node, _)| node)
    }

    fn top(&self, kind: BindingStack) -> Option<(NodeId, Bindable)> {
        self.stack
            .iter()
            .rev()
            .find(|(_, it)| it.stack == kind)
            .copied()
    }

    pub fn all(&self, kind: BindingStack) -> impl Iterator<Item = NodeId> {
        self.nodes
            .iter()
            .filter(move |(_, it)| it.stack == kind)
            .map(|(node, _)| *node)
    }

    /// Binds the first of each kind, unless one of that kind is bound or has been unbound. Those in
    /// an Inline, or switched out, are passed over.
    pub fn survey(&mut self, reader: &mut Reader<'_>, tree: &Tree) {
        let old: HashSet<NodeId> = self.nodes.drain(..).map(|(node, _)| node).collect();
        let mut present = HashSet::new();
        for entry in &tree.entries {
            if let Some(bindable) = reader
                .facet(entry.node)
                .filter(|_| present.insert(entry.node))
            {
                self.nodes.push((entry.node, bindable));
            }
        }
        for place in 0..self.nodes.len() {
            let held = navigation_of(reader.graph, self.nodes[place].0);
            self.nodes
                .extend(held.filter(|(node, _)| present.insert(*node)));
        }
        let was_bound = STACKS.map(|kind| self.bound(kind).is_some());
        self.stack.retain(|(node, _)| present.contains(node));
        for (kind, was_bound) in STACKS.into_iter().zip(was_bound) {
            let is_due = |(node, it): &&(NodeId, Bindable)| {
                it.stack == kind
                    && (was_bound || !old.contains(node))
                    && !is_inlined(reader.graph, *node)
                    && tree
                        .uses(*node)
                        .any(|it| !is_switched_out(reader.graph, tree, it))
            };
            if self.bound(kind).is_none() {
                self.stack.extend(self.nodes.iter().find(is_due));
            }
        }
    }

    /// Follows `set_bind`, and then whatever the news of that binds in turn.
    pub fn update(&mut self, graph: &mut Graph) {
        // Bounded, since a node can be wired to unbind itself.
        for _ in 0..=self.nodes.len() {
            self.take_requests(graph);
            self.lend_navigation(graph);
            if !self.announce(graph) {
                break;
            }
        }
    }

    fn take_requests(&mut self, graph: &mut Graph) {
        let mut requests = Vec::new();
        for &(node, bindable) in &self.nodes {
            let stamp = graph.stamp(node, bindable.set_bind.index());
            if stamp > self.seen {
                requests.push((stamp, node, bindable));
            }
        }
        self.seen = graph.latest_stamp();
        requests.sort_by_key(|(stamp, ..)| *stamp);
        for (_, node, bindable) in requests {
            self.stack.retain(|(stacked, _)| *stacked != node);
            if graph.get(node, bindable.set_bind) {
                self.stack.push((node, bindable));
            }
        }
    }

    /// Keeps the bound viewpoint's own NavigationInfo bound, and no earlier one's.
    fn lend_navigation(&mut self, graph: &mut Graph) {
        let viewpoint = self.bound(BindingStack::Viewpoint);
        let new = viewpoint.and_then(|it| navigation_of(graph, it));
        let old = std::mem::replace(&mut self.lent, new.map(|(node, _)| node));
        if old != self.lent {
            if let Some(place) = self.stack.iter().rposition(|(node, _)| Some(*node) == old) {
                self.stack.remove(place);
            }
            self.stack.extend(new);
        }
    }

    /// Tells the nodes that have come into force or gone out of it, and says whether there were any.
    fn announce(&mut self, graph: &mut Graph) -> bool {
        let now = Time(graph.time());
        let mut has_news = false;
        for (index, kind) in STACKS.into_iter().enumerate() {
            let new = self.top(kind);
            let old = std::mem::replace(&mut self.announced[index], new);
            if old.map(|(node, _)| node) != new.map(|(node, _)| node) {
                has_news = true;
                graph.cascade(|sources| {
                    for (change, is_bound) in [(old, false), (new, true)] {
                        if let Some((node, bindable)) = change {
                            sources.set(node, bindable.is_bound, is_bound);
                            sources.set(node, bindable.bind_time, now);
                        }
                    }
                });
            }
        }
        has_news
    }
}

fn navigation_of(graph: &mut Graph, viewpoint: NodeId) -> Option<(NodeId, Bindable)> {
    let field = graph.node_type(viewpoint)?.facet::<Outlook>()?.navigation;
    let held = graph.get(viewpoint, field)?;
    let node = graph.stand_in(held);
    let bindable = *graph.node_type(node)?.facet::<Bindable>()?;
    (bindable.stack == BindingStack::Navigation).then_some((node, bindable))
}

fn is_inlined(graph: &Graph, node: NodeId) -> bool {
    std::iter::successors(graph.enclosing(node), |&it| graph.enclosing(it))
        .any(|it| graph.node_type(it).is_some_and(|it| &*it.name == "Inline"))
}

/// Whether an entry is, or is beneath, a child that its Switch has not chosen.
pub(crate) fn is_switched_out(graph: &mut Graph, tree: &Tree, entry: usize) -> bool {
    let path = tree.path_up(entry).map(|it| &tree.entries[it]);
    path.zip(tree.ancestors(entry)).any(|(child, parent)| {
        let choice = parent.grouping.as_ref().and_then(|it| it.choice);
        choice.is_some_and(|it| usize::try_from(graph.get(parent.node, it)) != Ok(child.place))
    })
}
