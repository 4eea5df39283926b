//! The running graph: reading it, writing it and ticking it.

use std::any::Any;
use std::sync::Arc;

use super::error::GraphError;
use super::instances::{Blueprint, Instances, SCENE};
use super::sources::Sources;
use crate::declaration::{Field, NodeType, Registry};
use crate::diagnostic::Diagnostic;
use crate::document::{Catalog, Document};
use crate::network::{ChangeFeed, Interest, Stamp, Turn};
use crate::value::{FieldValue, NodeId, Value};

/// What is running: one node for each of a document's, and more inside instances of prototypes.
///
/// Reading takes `&mut self` because values are computed on demand. It never changes a result.
pub struct Graph {
    pub(super) document: Document,
    pub(super) catalog: Catalog,
    pub(super) instances: Instances,
    pub(super) is_started: bool,
    pub(super) host: Option<Box<Host>>,
    /// Whether a cascade is running. What the host does meanwhile joins it.
    is_cascading: bool,
    /// Whether it only shows moments of a recording.
    is_replica: bool,
}

/// Runs the turns of hosted nodes.
pub(super) type Host = dyn FnMut(&mut Graph, Turn);

impl Graph {
    /// Builds and starts a graph, leaving out whatever [`check`](crate::check) calls an error.
    pub fn new(document: Document, registry: &Registry) -> Self {
        let mut graph = Self::unstarted(document, registry);
        graph.start();
        graph
    }

    /// Builds a graph that no event has reached yet. Edits made before [`Self::start`] leave no
    /// trace but in the document.
    pub fn unstarted(document: Document, registry: &Registry) -> Self {
        let catalog = Catalog::new(registry, &document);
        Self::with_catalog(document, catalog)
    }

    /// The same, with a catalog made for `document`.
    pub fn with_catalog(document: Document, catalog: Catalog) -> Self {
        let mut instances = Instances::default();
        instances.build_scene(Blueprint {
            document: &document,
            catalog: &catalog,
        });
        Self {
            document,
            catalog,
            instances,
            is_started: false,
            host: None,
            is_cascading: false,
            is_replica: false,
        }
    }

    /// A graph of the same document with no nodes, which takes no writes.
    pub(super) fn empty_replica(&self) -> Self {
        Self {
            document: self.document.clone(),
            catalog: self.catalog.clone(),
            instances: Instances::default(),
            is_started: true,
            host: None,
            is_cascading: false,
            is_replica: true,
        }
    }

    /// Lets routes send their standing values and reactive nodes run for the first time, all in one
    /// cascade. Writing or ticking starts a graph too.
    pub fn start(&mut self) {
        if !std::mem::replace(&mut self.is_started, true) {
            self.settle();
        }
    }

    /// Lends reactive nodes something from outside, such as a way to read files.
    pub fn provide(&mut self, service: impl Any) {
        self.instances.network.service = Some(Box::new(service));
    }

    /// What reactive nodes have found wrong since the last call.
    pub fn take_warnings(&mut self) -> Vec<Diagnostic> {
        let complaints = std::mem::take(&mut self.instances.network.complaints);
        let warning = |(node, index, message): (NodeId, usize, String)| {
            let field = self.node_type(node)?.fields.get(index)?;
            Some(self.warning(node, Some(&field.name), message))
        };
        complaints.into_iter().filter_map(warning).collect()
    }

    pub(super) fn settle(&mut self) {
        if self.is_started {
            self.instances.network.admit_new();
            self.run_cascade(|_| {});
        }
    }

    /// Runs `first`, and then all that has been written, as one cascade.
    pub(super) fn run_cascade(&mut self, first: impl FnOnce(&mut Self)) {
        if std::mem::replace(&mut self.is_cascading, true) {
            return first(self);
        }
        self.instances.network.begin_cascade();
        first(self);
        let mut host = self.host.take();
        while let Some(turn) = self.instances.network.next_turn() {
            if let Some(host) = &mut host {
                host(self, turn);
            }
        }
        (self.host, self.is_cascading) = (host, false);
    }

    /// The document, with every edit so far.
    pub fn document(&self) -> &Document {
        &self.document
    }

    /// The types of its nodes.
    pub fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    /// Scene time, s.
    pub fn time(&self) -> f64 {
        self.instances.network.now()
    }

    /// How many nodes are running.
    pub fn node_count(&self) -> usize {
        self.instances.network.node_count()
    }

    /// Every running node, in no order that means anything.
    pub fn nodes(&self) -> impl Iterator<Item = NodeId> {
        self.instances.network.living()
    }

    /// A node's type, or `None` if the node has been removed.
    #[inline]
    pub fn node_type(&self, node: NodeId) -> Option<&Arc<NodeType>> {
        self.instances.network.node_type(node)
    }

    /// A field's value. A node that has been removed gives the type's zero.
    #[inline]
    pub fn get<T: FieldValue>(&mut self, node: NodeId, field: Field<T>) -> T {
        let value = self.value(node, field.index());
        value.and_then(T::within).cloned().unwrap_or_default()
    }

    /// The value of the field at `index` among the node's.
    #[inline]
    pub fn value(&mut self, node: NodeId, index: usize) -> Option<&Value> {
        let network = &mut self.instances.network;
        Some(network.value(network.slot(node, index)?))
    }

    /// All of a node's values, of which only those at the places `wanted` are up to date. It is
    /// cheaper than reading each.
    #[doc(hidden)]
    #[inline(always)]
    pub fn values<const N: usize>(&mut self, node: NodeId, wanted: [usize; N]) -> &[Value] {
        self.instances.network.values(node, wanted)
    }

    /// The same, unless reading it would compute something.
    pub fn value_if_evaluated(&self, node: NodeId, index: usize) -> Option<&Value> {
        let network = &self.instances.network;
        network.value_if_clean(network.slot(node, index)?)
    }

    /// When the field at `index` was last written, even if with the value that it had.
    #[inline]
    pub fn stamp(&mut self, node: NodeId, index: usize) -> Stamp {
        let network = &mut self.instances.network;
        let slot = network.slot(node, index);
        slot.map(|slot| network.stamp(slot)).unwrap_or_default()
    }

    /// The same, unless finding it would compute something.
    pub fn stamp_if_evaluated(&self, node: NodeId, index: usize) -> Option<Stamp> {
        let network = &self.instances.network;
        network.stamp_if_clean(network.slot(node, index)?)
    }

    /// The stamp of the newest write so far.
    pub fn latest_stamp(&self) -> Stamp {
        self.instances.network.latest_stamp()
    }

    /// Says why `value` cannot be sent to the field at `index` from outside.
    pub fn check_send(&self, node: NodeId, index: usize, value: &Value) -> Result<(), GraphError> {
        let field = (self.node_type(node).and_then(|it| it.fields.get(index)))
            .ok_or_else(|| GraphError::NotFound("the node or field no longer exists".into()))?;
        let verdict = if field.access.receives() {
            field.check(value)
        } else {
            Err(format!(
                "it is {}, so nothing can be sent to it",
                field.access.name()
            ))
        };
        verdict.map_err(|why| {
            GraphError::Refused(format!("{}.{}: {why}", self.path(node), field.name))
        })
    }

    /// Sends a value from outside to the field at `index`, as a cascade of its own.
    pub fn send(&mut self, node: NodeId, index: usize, value: Value) -> Result<(), GraphError> {
        self.check_send(node, index, &value)?;
        if self.is_replica {
            return Err(GraphError::Refused("the past takes no input".into()));
        }
        self.cascade(|sources| {
            if let Some(slot) = sources.network.slot(node, index) {
                sources.network.write(slot, value, None);
            }
        });
        Ok(())
    }

    /// Runs a backend's writes as one cascade.
    pub fn cascade(&mut self, write: impl FnOnce(&mut Sources<'_>)) {
        if self.is_replica {
            return;
        }
        self.start();
        let network = &mut self.instances.network;
        write(&mut Sources {
            network,
            unseen_by: None,
        });
        self.settle();
    }

    /// Moves the clock on to `time`. What the backends `write`, the answers of delayed nodes and
    /// the nodes that wake make one cascade.
    pub fn tick(&mut self, time: f64, write: impl FnOnce(&mut Sources<'_>)) {
        self.start();
        let network = &mut self.instances.network;
        network.begin_tick(time);
        write(&mut Sources {
            network,
            unseen_by: None,
        });
        network.finish_tick();
        self.run_cascade(|_| {});
    }

    /// The nodes at the scene's root.
    pub fn root(&self) -> &[NodeId] {
        self.instances.scope(SCENE).map_or(&[], |scene| &scene.root)
    }

    /// For an instance of a prototype, the nodes at the root of its body.
    pub fn contents(&self, node: NodeId) -> Option<&[NodeId]> {
        self.instances
            .contents(node)
            .map(|scope| scope.root.as_slice())
    }

    /// The node that does `node`'s job in a field: itself or, for an instance of a prototype, the
    /// first root node inside it.
    pub fn stand_in(&self, mut node: NodeId) -> NodeId {
        while let Some(&first) = self.contents(node).and_then(<[_]>::first) {
            node = first;
        }
        node
    }

    /// The instance of a prototype that `node` is inside.
    pub fn enclosing(&self, node: NodeId) -> Option<NodeId> {
        self.instances
            .scope(self.instances.origin(node)?.scope)?
            .instance
    }

    /// The nodes whose fields hold `node`, once for each time that they do.
    pub fn holders(&self, node: NodeId) -> &[NodeId] {
        self.instances.network.holders(node)
    }

    /// The nodes and fields whose routes end at the field at `index`.
    pub fn feeders(&self, node: NodeId, index: usize) -> impl Iterator<Item = (NodeId, usize)> {
        let network = &self.instances.network;
        let slots = network.slot(node, index).into_iter();
        slots
            .flat_map(|it| network.feeders(it))
            .map(|it| network.owner(it))
    }

    /// Changes whenever nodes come or go, or any node's contents do.
    pub fn structure_revision(&self) -> u64 {
        self.instances.network.changes.structure_revision
    }

    /// Opens a stream of changed nodes. There can be sixteen.
    pub fn open_feed(&mut self) -> Option<ChangeFeed> {
        self.open_feed_for(|_, _| true)
    }

    /// The same, for changes to some fields only. The others cost it nothing.
    pub fn open_feed_for(&mut self, interest: Interest) -> Option<ChangeFeed> {
        self.instances.network.open_feed(interest)
    }

    /// Appends each node with a field that may have changed since that field was read and `feed`
    /// was last taken.
    pub fn take_changes(&mut self, feed: ChangeFeed, changed: &mut Vec<NodeId>) {
        self.instances.network.take_changes(feed, changed);
    }

    /// Makes and starts an instance of a prototype, named `SPAWNER#serial`, that no document lists.
    pub fn spawn(
        &mut self,
        spawner: NodeId,
        prototype: &str,
        serial: u64,
    ) -> Result<NodeId, GraphError> {
        let origin = (self.instances.origin(spawner))
            .ok_or_else(|| GraphError::NotFound("the spawner no longer exists".into()))?;
        if !self.document.prototypes.contains_key(prototype) {
            let hint = crate::spelling::did_you_mean(prototype, self.document.prototypes.keys());
            return Err(GraphError::NotFound(format!(
                "there is no prototype `{prototype}`{hint}"
            )));
        }
        if !self.catalog.can_instance(prototype) || self.node_count() >= self.catalog.most_nodes() {
            return Err(GraphError::Refused(format!(
                "another `{prototype}` would make too many nodes"
            )));
        }
        let name = format!("{}#{serial}", origin.name).into();
        let blueprint = Blueprint {
            document: &self.document,
            catalog: &self.catalog,
        };
        let node = self.instances.spawn(blueprint, spawner, &name, prototype);
        self.settle();
        Ok(node)
    }

    /// What `spawner` has made that is still there, oldest first.
    pub fn spawned(&self, spawner: NodeId) -> impl DoubleEndedIterator<Item = NodeId> {
        self.instances
            .spawned
            .get(&spawner)
            .into_iter()
            .flatten()
            .copied()
    }

    /// Removes a spawned instance. Any other node is left alone.
    pub fn despawn(&mut self, node: NodeId) {
        if self
            .instances
            .origin(node)
            .is_some_and(|it| it.spawner.is_some())
        {
            let blueprint = Blueprint {
                document: &self.document,
                catalog: &self.catalog,
            };
            self.instances.remove(blueprint, vec![node]);
            self.settle();
        }
    }
}
