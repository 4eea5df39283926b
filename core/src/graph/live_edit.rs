//! Patches a running graph in place as its document is edited.

use super::instances::{Blueprint, Instances, SCENE, ScopeId};
use super::running::Graph;
use crate::document::{Edit, EditError, Route};
use crate::name::{Endpoint, Name, ScopeName};
use crate::value::NodeId;

impl Graph {
    /// Edits the document and what is running, as one cascade, and returns the inverse.
    ///
    /// An edit to a prototype's body reaches all its instances. Replacing a prototype that is in
    /// use, or adding a node that faulty routes already name, makes every node afresh.
    pub fn apply(&mut self, edit: &Edit) -> Result<Edit, EditError> {
        if let Edit::Batch(_) = edit {
            // A batch that would fail must not disturb what is running.
            let inverse = self.document.apply(edit)?;
            self.document.apply(&inverse)?;
        }
        let mut inverses = Vec::new();
        let mut follow_up = FollowUp::default();
        for step in edit.steps() {
            inverses.push(self.document.apply(step)?);
            self.follow(step, &mut follow_up);
        }
        if follow_up.rebuild {
            let blueprint = Blueprint {
                document: &self.document,
                catalog: &self.catalog,
            };
            self.instances.build_scene(blueprint);
        } else if follow_up.renumber {
            self.instances.renumber();
        }
        self.settle();
        inverses.reverse();
        Ok(Edit::Batch(inverses))
    }

    fn follow(&mut self, step: &Edit, follow_up: &mut FollowUp) {
        let scope = match step {
            Edit::AddNode { scope, .. }
            | Edit::RemoveNode { scope, .. }
            | Edit::RenameNode { scope, .. }
            | Edit::SetField { scope, .. }
            | Edit::AddRoute { scope, .. }
            | Edit::RemoveRoute { scope, .. }
            | Edit::SetRoot { scope, .. } => scope,
            Edit::SetPrototype { name, .. } => {
                self.catalog = self.catalog.renewed(&self.document);
                follow_up.rebuild |= self.is_instanced(name);
                return;
            }
            Edit::SetLayout { .. }
            | Edit::SetPins { .. }
            | Edit::SetNotes { .. }
            | Edit::SetPhysics(_)
            | Edit::SetUnits(_)
            | Edit::Batch(_) => return,
        };
        if *scope != ScopeName::Scene {
            let catalog = self.catalog.renewed(&self.document);
            let differs =
                |name: &Name| catalog.can_instance(name) != self.catalog.can_instance(name);
            follow_up.rebuild |= self.document.prototypes.keys().any(differs);
            self.catalog = catalog;
        }
        if follow_up.rebuild {
            return;
        }
        let blueprint = Blueprint {
            document: &self.document,
            catalog: &self.catalog,
        };
        for running in self.instances.running(scope) {
            self.instances.follow(blueprint, running, step, follow_up);
        }
    }

    fn is_instanced(&self, prototype: &Name) -> bool {
        let mut nodes = self
            .document
            .scopes()
            .flat_map(|(_, scope)| scope.nodes.values());
        nodes.any(|node| node.type_name == *prototype)
            || !self
                .instances
                .running(&ScopeName::Prototype(prototype.clone()))
                .is_empty()
    }
}

/// Work that is done once, after all of an edit's steps.
#[derive(Default)]
struct FollowUp {
    rebuild: bool,
    renumber: bool,
}

impl Instances {
    /// The running scopes made from one definition, in document order.
    fn running(&self, definition: &ScopeName) -> Vec<ScopeId> {
        if *definition == ScopeName::Scene {
            return vec![SCENE];
        }
        let mut found: Vec<_> = (self.scopes.iter().enumerate())
            .filter_map(|(id, scope)| Some((scope.as_ref()?, id)))
            .filter(|(scope, _)| scope.definition == *definition)
            .map(|(scope, id)| (scope.instance.and_then(|it| self.network.order(it)), id))
            .collect();
        found.sort_unstable();
        found.into_iter().map(|(_, id)| id).collect()
    }

    fn named(&self, scope: ScopeId, name: &str) -> Option<NodeId> {
        self.scope(scope)?.nodes.get(name).copied()
    }

    /// Does in one running scope what `step` has just done in its definition.
    fn follow(
        &mut self,
        blueprint: Blueprint<'_>,
        id: ScopeId,
        step: &Edit,
        follow_up: &mut FollowUp,
    ) {
        let Some(scope) = self.scope_mut(id) else {
            return;
        };
        let Some(body) = blueprint.document.scope(&scope.definition) else {
            return;
        };
        match step {
            Edit::AddNode { name, .. } if scope.has_dangling_names && body.mentions(name) => {
                follow_up.rebuild = true;
            }
            Edit::AddNode {
                name,
                node: authored,
                ..
            } => {
                let mut empty = Vec::new();
                let node = self.add_node(blueprint, id, name, authored, &mut empty);
                let index = body.nodes.get_index_of(name).unwrap_or_default();
                if let Some(scope) = self.scope_mut(id) {
                    scope.nodes.shift_insert(index, name.clone(), node);
                }
                self.author_all(node, authored);
                self.fill_scopes(blueprint, empty);
                if id == SCENE && index + 1 == body.nodes.len() {
                    self.number_last(node);
                } else {
                    follow_up.renumber = true;
                }
            }
            Edit::RemoveNode { name, .. } => {
                // Finding out would take a search, and only adding a node needs to know.
                scope.has_dangling_names = true;
                let removed = Vec::from_iter(scope.nodes.shift_remove(name));
                scope.root.retain(|node| !removed.contains(node));
                self.remove(blueprint, removed);
            }
            Edit::RenameNode { from, to, .. } => {
                if let Some((index, _, node)) = scope.nodes.shift_remove_full(from) {
                    scope.nodes.shift_insert(index, to.clone(), node);
                    self.origins[node.index()].name = to.clone();
                }
            }
            Edit::SetField {
                field: Endpoint { node, field },
                value,
                ..
            } => {
                if let Some(node) = self.named(id, node) {
                    self.author(node, field, value.as_ref());
                    if value.is_none() {
                        self.give_default_nodes(blueprint, node, Some(field));
                    }
                }
            }
            Edit::AddRoute { route, index, .. } => {
                let after = index.and_then(|index| body.routes.get(index.saturating_add(1)..));
                self.add_route(id, route, after.unwrap_or_default());
            }
            Edit::RemoveRoute { route, .. } => {
                if let Some(wire) = self.wire(id, route)
                    && self.network.disconnect(wire.from, wire.to)
                {
                    let (node, field) = self.network.owner(wire.to);
                    self.restore(blueprint, node, field);
                }
            }
            Edit::SetRoot { root, .. } => self.set_root(id, root),
            _ => {}
        }
    }

    fn add_route(&mut self, scope: ScopeId, route: &Route, after: &[Route]) {
        let Some(wire) = self.wire(scope, route).filter(|_| !route.muted) else {
            return;
        };
        let rivals = after
            .iter()
            .filter(|other| !other.muted && other.to.node == route.to.node);
        let later: Vec<_> = (rivals.filter_map(|other| self.wire(scope, other)))
            .filter(|other| other.to == wire.to)
            .map(|other| other.from)
            .collect();
        self.network.connect(wire, &later);
    }
}
