//! Brings running nodes into the scene's own scope, out of the Inlines and prototypes that hold them.

use std::collections::{HashMap, HashSet};

use fieldroute_core::{Authored, Document, Endpoint, Graph, Name, NodeDef, NodeId, Route, Value};

use super::drafting::{Names, with_children};
use crate::facets::places;
use crate::library::Group;

pub(super) struct Copier {
    pub document: Document,
    pub names: Names,
    copies: HashMap<NodeId, Name>,
    /// Those that have a name and no content yet, each with whether its children are wanted.
    waiting: Vec<(NodeId, Name, bool)>,
}

/// Its name, if it is in the scene's own scope.
pub(super) fn own_name(graph: &Graph, node: NodeId) -> Option<Name> {
    let name = graph
        .name_of(node)
        .filter(|_| graph.enclosing(node).is_none())?;
    graph
        .document()
        .scene
        .nodes
        .contains_key(name)
        .then(|| name.clone())
}

impl Copier {
    pub fn new(document: Document) -> Self {
        Self {
            names: Names::beside(&document.scene),
            document,
            copies: HashMap::new(),
            waiting: Vec::new(),
        }
    }

    pub fn add(&mut self, wanted: &str, node: NodeDef) -> Name {
        self.names.add(&mut self.document.scene, wanted, node)
    }

    /// The name that a node has in the new scene, with all that it holds and all that feeds it.
    pub fn take(&mut self, graph: &mut Graph, node: NodeId) -> Name {
        let name = self.name_for(graph, node);
        self.work_off(graph);
        name
    }

    /// A new node like this one, with no children, that the same routes feed.
    pub fn take_emptied(&mut self, graph: &mut Graph, node: NodeId) -> Name {
        let name = self.enlist(graph, node, false);
        self.work_off(graph);
        name
    }

    fn name_for(&mut self, graph: &Graph, node: NodeId) -> Name {
        own_name(graph, node)
            .or_else(|| self.copies.get(&node).cloned())
            .unwrap_or_else(|| {
                let name = self.enlist(graph, node, true);
                self.copies.insert(node, name.clone());
                name
            })
    }

    fn enlist(&mut self, graph: &Graph, node: NodeId, has_children: bool) -> Name {
        let name = self
            .names
            .fresh(graph.name_of(node).map_or("Node", |it| it));
        self.waiting.push((node, name.clone(), has_children));
        name
    }

    fn work_off(&mut self, graph: &mut Graph) {
        while let Some((node, name, has_children)) = self.waiting.pop() {
            let copy = match graph.contents(node).map(<[_]>::to_vec) {
                Some(contents) => with_children(
                    NodeDef::of::<Group>(),
                    contents
                        .into_iter()
                        .map(|it| self.name_for(graph, it))
                        .collect(),
                ),
                None => self.copy(graph, node, &name, has_children),
            };
            self.document.scene.nodes.insert(name, copy);
        }
    }

    fn copy(
        &mut self,
        graph: &mut Graph,
        node: NodeId,
        name: &Name,
        has_children: bool,
    ) -> NodeDef {
        let Some(node_type) = graph.node_type(node).cloned() else {
            return NodeDef::of::<Group>();
        };
        let mut copy = graph
            .twin(node)
            .cloned()
            .unwrap_or_else(|| NodeDef::new(node_type.name.clone()));
        copy.fields.clear();
        for (index, field) in node_type.fields.iter().enumerate() {
            let is_content = places(&node_type, index);
            let value = graph
                .value(node, index)
                .filter(|it| **it != field.default)
                .cloned();
            if let Some(value) = value.filter(|it| {
                field.access.is_authored() && it.is_finite() && (has_children || !is_content)
            }) {
                let mut held = (value.nodes().iter()).map(|&it| {
                    self.name_for(graph, if is_content { it } else { graph.stand_in(it) })
                });
                let authored = match value {
                    Value::SFNode(_) => Authored::Node(held.next()),
                    Value::MFNode(_) => Authored::Nodes(held.collect()),
                    _ => Authored::Value(value.clone()),
                };
                copy.fields.insert(field.name.clone(), authored);
            }
            for (sender, sent) in senders(graph, node, index) {
                let Some(sent) = graph
                    .node_type(sender)
                    .map(|it| it.fields[sent].name.clone())
                else {
                    continue;
                };
                let mut route = Route::new(
                    Endpoint::new(self.name_for(graph, sender), sent),
                    Endpoint::new(name.clone(), field.name.clone()),
                );
                // What it sent at load is in the copied value.
                route.silent = true;
                self.document.scene.routes.push(route);
            }
        }
        copy
    }
}

/// The fields that routes bring to this one, past the interfaces of prototypes.
pub(super) fn senders(graph: &Graph, node: NodeId, field: usize) -> Vec<(NodeId, usize)> {
    let (mut waiting, mut seen, mut senders) = (
        vec![(node, field)],
        HashSet::from([(node, field)]),
        Vec::new(),
    );
    while let Some((node, field)) = waiting.pop() {
        for feeder in graph.feeders(node, field).filter(|it| seen.insert(*it)) {
            match graph.contents(feeder.0) {
                Some(_) => waiting.push(feeder),
                None => senders.push(feeder),
            }
        }
    }
    senders
}
