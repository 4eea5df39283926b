//! Makes running nodes from a document's scopes, and remembers where each came from.

use std::collections::{HashMap, VecDeque};

use indexmap::IndexMap;

use crate::declaration::{Access, Behaviour, FieldInfo};
use crate::document::{Authored, Catalog, Document, NodeDef, Route, Scope};
use crate::name::{Endpoint, Name, ScopeName};
use crate::network::{Network, Wire};
use crate::value::{FieldType, NodeId, Value};

/// The place of a running scope in [`Instances::scopes`].
pub(super) type ScopeId = usize;

pub(super) const SCENE: ScopeId = 0;

/// Spawned nodes come after every authored one in document order.
const FIRST_SPAWNED_ORDER: u64 = 1 << 62;

/// What running nodes are made from.
#[derive(Clone, Copy)]
pub(super) struct Blueprint<'a> {
    pub document: &'a Document,
    pub catalog: &'a Catalog,
}

impl<'a> Blueprint<'a> {
    /// A scope of the document, or of another file.
    pub fn scope(self, name: &ScopeName) -> Option<&'a Scope> {
        let linked = match name {
            ScopeName::Prototype(name) => self.catalog.library().prototypes.get(name),
            ScopeName::Scene => None,
        };
        (linked.map(|it| &it.body)).or_else(|| self.document.scope(name))
    }
}

#[derive(Default)]
pub(super) struct Instances {
    pub network: Network,
    pub scopes: Vec<Option<RunningScope>>,
    free_scopes: Vec<ScopeId>,
    /// By node index.
    pub origins: Vec<Origin>,
    /// What each spawner has made and not yet removed, oldest first.
    pub spawned: HashMap<NodeId, VecDeque<NodeId>>,
    /// What each script has made. It goes when the script does.
    pub owned: HashMap<NodeId, Vec<NodeId>>,
    /// The nodes that depend on other files, made since this was last taken.
    pub new_links: Vec<NodeId>,
    authored_count: u64,
    spawned_count: u64,
}

/// The scene, or one instance of a prototype.
#[derive(Clone)]
pub(super) struct RunningScope {
    pub definition: ScopeName,
    pub instance: Option<NodeId>,
    /// In document order.
    pub nodes: IndexMap<Name, NodeId>,
    pub root: Vec<NodeId>,
    /// Whether its definition names nodes that do not exist.
    pub has_dangling_names: bool,
}

#[derive(Clone, Default, PartialEq)]
pub(super) struct Origin {
    pub scope: ScopeId,
    pub name: Name,
    /// For an instance of a prototype, the scope inside it.
    pub contents: Option<ScopeId>,
    /// For a node with no authored twin, the node that made it.
    pub spawner: Option<NodeId>,
    /// For a name that stands for a node in another file, that node.
    pub alias: Option<NodeId>,
}

impl Instances {
    pub fn scope(&self, id: ScopeId) -> Option<&RunningScope> {
        self.scopes.get(id)?.as_ref()
    }

    pub fn scope_mut(&mut self, id: ScopeId) -> Option<&mut RunningScope> {
        self.scopes.get_mut(id)?.as_mut()
    }

    pub fn origin(&self, node: NodeId) -> Option<&Origin> {
        self.network
            .node_type(node)
            .map(|_| &self.origins[node.index()])
    }

    pub fn contents(&self, node: NodeId) -> Option<&RunningScope> {
        self.scope(self.origin(node)?.contents?)
    }

    /// Drops every running node, and makes the scene afresh.
    pub fn build_scene(&mut self, blueprint: Blueprint<'_>) {
        let old = self
            .scope(SCENE)
            .map(|it| it.nodes.values().copied().collect());
        self.remove(blueprint, old.unwrap_or_default());
        (self.scopes, self.free_scopes) = (Vec::new(), Vec::new());
        let scene = self.open_scope(ScopeName::Scene, None);
        self.fill_scopes(blueprint, vec![scene]);
        self.renumber();
    }

    pub fn open_scope(&mut self, definition: ScopeName, instance: Option<NodeId>) -> ScopeId {
        let id = self.free_scopes.pop().unwrap_or_else(|| {
            self.scopes.push(None);
            self.scopes.len() - 1
        });
        self.scopes[id] = Some(RunningScope {
            definition,
            instance,
            nodes: IndexMap::new(),
            root: Vec::new(),
            has_dangling_names: false,
        });
        id
    }

    /// Makes the contents of empty scopes, and of the instances among them.
    pub fn fill_scopes(&mut self, blueprint: Blueprint<'_>, mut empty: Vec<ScopeId>) {
        while let Some(id) = empty.pop() {
            let definition = self.scope(id).map(|scope| &scope.definition);
            let Some(body) = definition.and_then(|it| blueprint.scope(it)) else {
                continue;
            };
            let nodes: IndexMap<Name, NodeId> = (body.nodes.iter())
                .map(|(name, node)| {
                    (
                        name.clone(),
                        self.add_node(blueprint, id, name, node, &mut empty),
                    )
                })
                .collect();
            let made: Vec<NodeId> = nodes.values().copied().collect();
            if let Some(scope) = self.scope_mut(id) {
                scope.nodes = nodes;
            }
            for (node, authored) in made.into_iter().zip(body.nodes.values()) {
                self.author_all(node, authored);
            }
            self.set_root(id, &body.root);
            if let Some(instance) = self.scope(id).and_then(|it| it.instance) {
                self.give_default_nodes(blueprint, instance, None);
            }
            for route in body.routes.iter().filter(|it| !it.muted) {
                if let Some(mut wire) = self.wire(id, route) {
                    wire.sends_at_once &= !self.give_start(route, wire);
                    self.network.connect(wire, &[]);
                }
            }
        }
    }

    /// Fills an instance's node-valued fields that its author left, or just one of them.
    pub fn give_default_nodes(
        &mut self,
        blueprint: Blueprint<'_>,
        instance: NodeId,
        only: Option<&Name>,
    ) {
        let Some(id) = self.origin(instance).and_then(|it| it.contents) else {
            return;
        };
        let body = self
            .scope(id)
            .and_then(|it| blueprint.scope(&it.definition));
        for (field, names) in body.into_iter().flat_map(|it| &it.defaults) {
            let twin = self.twin(blueprint, instance);
            let is_due = only.is_none_or(|it| it == field)
                && twin.is_none_or(|it| !it.fields.contains_key(field));
            let node_type = self.network.node_type(instance).filter(|_| is_due).cloned();
            let index = node_type.as_ref().and_then(|it| it.field_index(field));
            let Some((node_type, index)) = node_type.zip(index) else {
                continue;
            };
            let mut nodes = self.resolve_all(id, names);
            let value = match node_type.fields[index].field_type() {
                FieldType::SFNode => Value::SFNode(nodes.pop()),
                FieldType::MFNode => Value::MFNode(nodes.into()),
                _ => continue,
            };
            if let Some(slot) = self.network.slot(instance, index) {
                self.network.author(slot, value);
            }
        }
    }

    /// A route from `self` gives a field its starting value as if it were authored, with no event.
    /// Says whether this is such a route.
    pub fn give_start(&mut self, route: &Route, wire: Wire) -> bool {
        if route.silent || !wire.crosses || wire.from_inside {
            return false;
        }
        let [(instance, exposed), (node, index)] =
            [wire.from, wire.to].map(|slot| self.network.owner(slot));
        let [Some(outer), Some(inner)] =
            [instance, node].map(|it| self.network.node_type(it).cloned())
        else {
            return false;
        };
        let field = &inner.fields[index];
        if !(outer.fields[exposed].access.is_authored() && field.access.is_authored()) {
            return false;
        }
        let value = self.network.value(wire.from).clone();
        match field.check(&value) {
            Ok(()) => self.network.author(wire.to, value),
            Err(why) => {
                let message = format!("the value of `{}` is not used, as {why}", route.from.field);
                self.network.complaints.push((node, index, message));
            }
        }
        true
    }

    /// What a node was made from.
    pub fn twin<'a>(&self, blueprint: Blueprint<'a>, node: NodeId) -> Option<&'a NodeDef> {
        let origin = self.origin(node)?;
        let body = blueprint.scope(&self.scope(origin.scope)?.definition)?;
        body.nodes.get(&origin.name)
    }

    /// Makes a node with its default values. If it is an instance, its scope joins `empty`.
    pub fn add_node(
        &mut self,
        blueprint: Blueprint<'_>,
        scope: ScopeId,
        name: &Name,
        authored: &NodeDef,
        empty: &mut Vec<ScopeId>,
    ) -> NodeId {
        let node_type = blueprint.catalog.type_of(authored);
        let is_link = node_type.link.is_some();
        let definition = ScopeName::Prototype(node_type.name.clone());
        let node = self.network.add_node(node_type);
        self.new_links.extend(is_link.then_some(node));
        let has_room = self.network.node_count() < blueprint.catalog.most_nodes();
        let contents = (has_room && blueprint.catalog.can_instance(&authored.type_name))
            .then(|| self.open_scope(definition, Some(node)));
        empty.extend(contents);
        if self.origins.len() <= node.index() {
            self.origins.resize(node.index() + 1, Origin::default());
        }
        self.origins[node.index()] = Origin {
            scope,
            name: name.clone(),
            contents,
            spawner: None,
            alias: None,
        };
        node
    }

    /// Drops what is inside a node, and makes the scope `definition` there in its place.
    pub fn refill(
        &mut self,
        blueprint: Blueprint<'_>,
        node: NodeId,
        definition: Option<ScopeName>,
    ) {
        if let Some(old) = self.origins[node.index()].contents.take() {
            let nodes = self.scopes[old]
                .take()
                .map(|it| it.nodes.into_values().collect());
            self.free_scopes.push(old);
            self.remove(blueprint, nodes.unwrap_or_default());
        }
        let scope = definition.map(|it| self.open_scope(it, Some(node)));
        self.origins[node.index()].contents = scope;
        self.fill_scopes(blueprint, Vec::from_iter(scope));
    }

    /// Makes an instance of a prototype that no document lists.
    pub fn spawn(
        &mut self,
        blueprint: Blueprint<'_>,
        spawner: NodeId,
        name: &Name,
        prototype: &str,
    ) -> NodeId {
        let scope = self.origins[spawner.index()].scope;
        let mut empty = Vec::new();
        let node = self.add_node(blueprint, scope, name, &NodeDef::new(prototype), &mut empty);
        self.fill_scopes(blueprint, empty);
        self.origins[node.index()].spawner = Some(spawner);
        self.spawned.entry(spawner).or_default().push_back(node);
        self.number_last(node);
        node
    }

    /// Removes nodes with all that they contain and have spawned. Fields that they fed return to
    /// their authored values.
    pub fn remove(&mut self, blueprint: Blueprint<'_>, mut doomed: Vec<NodeId>) {
        let mut unfed = Vec::new();
        while let Some(node) = doomed.pop() {
            let Some(Origin {
                contents, spawner, ..
            }) = self.origin(node).cloned()
            else {
                continue;
            };
            if let Some(scope) = contents.and_then(|id| self.scopes[id].take()) {
                doomed.extend(scope.nodes.values());
                self.free_scopes.extend(contents);
            }
            doomed.extend(self.spawned.remove(&node).unwrap_or_default());
            doomed.extend(self.owned.remove(&node).unwrap_or_default());
            if let Some(siblings) = spawner.and_then(|it| self.spawned.get_mut(&it))
                && let Some(place) = siblings.iter().position(|it| *it == node)
            {
                siblings.remove(place);
            }
            self.network.remove_node(node, &mut unfed);
        }
        for (node, field) in unfed {
            self.restore(blueprint, node, field);
        }
    }

    pub fn author_all(&mut self, node: NodeId, authored: &NodeDef) {
        for (field, value) in &authored.fields {
            self.author(node, field, Some(value));
        }
    }

    /// Gives a field its authored value, or its default if that is missing or wrong.
    pub fn author(&mut self, node: NodeId, field: &str, authored: Option<&Authored>) {
        let Some(node_type) = self.network.node_type(node).cloned() else {
            return;
        };
        let is_wanted = |it: &FieldInfo| &*it.name == field && it.access.is_authored();
        let Some(index) = node_type.fields.iter().position(is_wanted) else {
            return;
        };
        let info = &node_type.fields[index];
        let scope = self.origins[node.index()].scope;
        let value = match (authored, info.field_type()) {
            (Some(Authored::Value(value)), _)
                if !info.holds_nodes() && info.check(value).is_ok() =>
            {
                value.clone()
            }
            (Some(Authored::Node(name)), FieldType::SFNode) => {
                Value::SFNode(self.resolve_all(scope, name.as_slice()).pop())
            }
            (Some(Authored::Nodes(names)), FieldType::MFNode) => {
                Value::MFNode(self.resolve_all(scope, names).into())
            }
            _ => info.default.clone(),
        };
        if let Some(slot) = self.network.slot(node, index) {
            self.network.author(slot, value);
        }
    }

    /// Returns a field that has lost a route to what it would hold had it never had it.
    pub fn restore(&mut self, blueprint: Blueprint<'_>, node: NodeId, field: usize) {
        let Some(node_type) = self.network.node_type(node).cloned() else {
            return;
        };
        let info = &node_type.fields[field];
        if info.access == Access::InputOutput {
            let twin = self.twin(blueprint, node);
            self.author(
                node,
                &info.name,
                twin.and_then(|it| it.fields.get(&info.name)),
            );
        } else if let (Behaviour::Pure(_), Some(slot)) =
            (node_type.behaviour, self.network.slot(node, field))
        {
            self.network.author(slot, info.default.clone());
        }
    }

    pub fn set_root(&mut self, scope: ScopeId, names: &[Name]) {
        let root = self.resolve_all(scope, names);
        if let Some(scope) = self.scope_mut(scope) {
            scope.root = root;
        }
        self.network.changes.structure_revision += 1;
    }

    fn resolve_all(&mut self, scope: ScopeId, names: &[Name]) -> Vec<NodeId> {
        names
            .iter()
            .filter_map(|name| self.resolve(scope, name))
            .collect()
    }

    fn resolve(&mut self, scope: ScopeId, name: &str) -> Option<NodeId> {
        let scope = self.scope_mut(scope)?;
        let node = scope.nodes.get(name).copied();
        scope.has_dangling_names |= node.is_none();
        let node = node?;
        if self.network.node_type(node)?.is_alias() {
            return self.origins[node.index()].alias;
        }
        Some(node)
    }

    /// The slots that a route joins, if it can work.
    pub fn wire(&mut self, scope: ScopeId, route: &Route) -> Option<Wire> {
        let instance = self.scope(scope)?.instance;
        let mut end = |end: &Endpoint| {
            let inside = instance.filter(|_| &*end.node == Endpoint::SELF);
            let node = inside.or_else(|| self.resolve(scope, &end.node))?;
            let node_type = self.network.node_type(node)?;
            let index = node_type.field_index(&end.field)?;
            let field = &node_type.fields[index];
            let access = inside.map_or(field.access, |_| field.access.seen_from_inside());
            Some((
                self.network.slot(node, index)?,
                access,
                field.field_type(),
                inside.is_some(),
            ))
        };
        let (from, from_access, from_type, from_outside) = end(&route.from)?;
        let (to, to_access, to_type, from_inside) = end(&route.to)?;
        let receives = to_access.receives() || (from_outside && to_access.is_authored());
        (from_access.sends() && receives && from_type == to_type).then_some(Wire {
            from,
            to,
            sends_at_once: !route.silent,
            from_inside,
            crosses: from_inside || from_outside,
        })
    }

    /// Numbers every node in document order: an instance's contents follow the instance.
    pub fn renumber(&mut self) {
        let mut spawned: Vec<NodeId> = self.spawned.values().flatten().copied().collect();
        spawned.extend(self.owned.values().flatten());
        spawned.sort_by_key(|&node| self.network.order(node));
        let authored = self
            .scope(SCENE)
            .map(|it| it.nodes.values().copied().collect::<Vec<_>>());
        for node in authored.unwrap_or_default().into_iter().chain(spawned) {
            self.number_last(node);
        }
    }

    /// Numbers a top-level or spawned node, and its contents, after all others of its kind.
    pub fn number_last(&mut self, top: NodeId) {
        let is_spawned = self.origins[top.index()].spawner.is_some();
        let mut stack = Vec::new();
        let mut next = Some(top);
        while let Some(node) = next {
            let order = if is_spawned {
                self.spawned_count += 1;
                FIRST_SPAWNED_ORDER + self.spawned_count
            } else {
                self.authored_count += 1;
                self.authored_count
            };
            self.network.set_order(node, order);
            stack.extend(
                self.contents(node)
                    .into_iter()
                    .flat_map(|it| it.nodes.values().rev()),
            );
            next = stack.pop();
        }
    }
}
