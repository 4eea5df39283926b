//! The scene's hierarchy, flattened: one entry for each instance path, parents first.

use std::ops::Range;
use std::sync::Arc;

use fieldroute_core::{Diagnostic, Graph, NodeId, Subject, Value};
use nalgebra::Matrix4;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::facets::{Frame, Grouping};
use crate::hashing::hashed;
use crate::reader::Reader;

const NONE: usize = usize::MAX;

/// One use of a node.
pub(crate) struct Entry {
    pub node: NodeId,
    pub parent: Option<usize>,
    /// Where the entries beneath it end.
    pub end: usize,
    /// Its place among its parent's contents.
    pub place: usize,
    /// The same for this path whenever the tree is built.
    pub id: u64,
    /// Shared within a type, to keep an entry at one line of the cache.
    pub grouping: Option<Arc<Grouping>>,
    next_use: usize,
}

#[derive(Default)]
pub(crate) struct Tree {
    pub entries: Vec<Entry>,
    /// By node index.
    first_use: Vec<usize>,
}

impl Tree {
    /// Everything beneath the scene's root.
    pub fn of_scene(reader: &mut Reader<'_>) -> Self {
        let roots = reader.graph.root().to_vec();
        let mut entries = flatten(reader, &roots, |_, _| true);
        let mut first_use = Vec::new();
        for (index, entry) in entries.iter_mut().enumerate().rev() {
            let node = entry.node.index();
            first_use.resize(first_use.len().max(node + 1), NONE);
            entry.next_use = std::mem::replace(&mut first_use[node], index);
        }
        Self { entries, first_use }
    }

    /// The entries of `node`, in order.
    pub fn uses(&self, node: NodeId) -> impl Iterator<Item = usize> {
        let of_node = move |index: usize| {
            self.entries
                .get(index)
                .filter(|it| it.node == node)
                .map(|_| index)
        };
        let first = self.first_use.get(node.index()).copied().and_then(of_node);
        std::iter::successors(first, move |&index| of_node(self.entries[index].next_use))
    }

    pub fn beneath(&self, index: usize) -> Range<usize> {
        index + 1..self.entries[index].end
    }

    /// From an entry itself up to the root.
    pub fn path_up(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(index), |&it| self.entries[it].parent)
    }

    /// From its parent up to the root.
    pub fn ancestors(&self, index: usize) -> impl Iterator<Item = &Entry> {
        self.path_up(index).skip(1).map(|it| &self.entries[it])
    }

    /// The matrix to the world from the coordinates that an entry stands in.
    pub fn matrix_above(&self, graph: &mut Graph, index: usize) -> Matrix4<f32> {
        self.entries[index].matrix_above(&self.entries, graph)
    }
}

impl Entry {
    /// Whether its contents stand in other coordinates than it does.
    pub fn has_frame(&self) -> bool {
        (self.grouping.as_ref()).is_some_and(|it| !matches!(it.frame, Frame::Same))
    }

    /// The matrix from its contents to the world, given its parent's.
    #[inline]
    pub fn matrix(&self, above: &Matrix4<f32>, graph: &mut Graph) -> Matrix4<f32> {
        (self.grouping.as_ref()).map_or(*above, |it| it.frame.within(above, graph, self.node))
    }

    fn matrix_above(&self, entries: &[Self], graph: &mut Graph) -> Matrix4<f32> {
        let ancestors: Vec<usize> =
            std::iter::successors(self.parent, |&it| entries[it].parent).collect();
        (ancestors.iter().rev()).fold(Matrix4::identity(), |above, &it| {
            entries[it].matrix(&above, graph)
        })
    }

    /// Whether it shows, given that its parent does.
    pub fn shows(&self, entries: &[Self], graph: &mut Graph) -> bool {
        let parent = self.parent.map(|parent| &entries[parent]);
        let mut is_chosen = |parent: &Self, grouping: &Grouping| {
            let above = |graph: &mut Graph| parent.matrix_above(entries, graph);
            grouping.shows_child(graph, parent.node, self.place, &above)
        };
        (parent.and_then(|it| Some((it, it.grouping.as_deref()?))))
            .is_none_or(|(it, grouping)| is_chosen(it, grouping))
            && self
                .grouping
                .as_ref()
                .is_none_or(|it| graph.get(self.node, it.visible))
    }
}

/// The entries beneath `roots`, leaving out the nodes, and their contents, that `admits` refuses.
pub(crate) fn flatten(
    reader: &mut Reader<'_>,
    roots: &[NodeId],
    admits: fn(&Reader<'_>, NodeId) -> bool,
) -> Vec<Entry> {
    let mut entries: Vec<Entry> = Vec::new();
    let mut waiting: Vec<_> = (roots.iter().enumerate().rev())
        .map(|(place, &node)| (node, None, place))
        .collect();
    let mut path: Vec<usize> = Vec::new();
    let mut on_path = FxHashSet::default();
    let mut contents = Vec::new();
    let mut ids = FxHashSet::default();
    let mut groupings = FxHashMap::default();
    while let Some((node, parent, place)) = waiting.pop() {
        while let Some(finished) = path.pop_if(|last| Some(*last) != parent) {
            entries[finished].end = entries.len();
            on_path.remove(&entries[finished].node);
        }
        if reader.graph.node_type(node).is_none() || !admits(reader, node) {
            continue;
        }
        if on_path.contains(&node) {
            reader.warn(node, "it contains itself, and the inner copy is left out");
            continue;
        }
        // Only a scene that uses its nodes many times over is worth counting first.
        if entries.len()
            == 2 * reader
                .graph
                .node_count()
                .min(reader.graph.catalog().most_nodes() / 2)
        {
            let most = reader.graph.catalog().most_nodes();
            if count_uses(reader, roots, admits) > most {
                let message = format!(
                    "its nodes are used more than {most} times in all; --max-nodes raises the limit"
                );
                reader
                    .problems
                    .report(Diagnostic::error(Subject::Scope, message));
                return Vec::new();
            }
        }

        let index = entries.len();
        let grouping = reader.graph.node_type(node).and_then(|node_type| {
            let shared = groupings.entry(Arc::as_ptr(node_type));
            shared
                .or_insert_with(|| node_type.facet::<Grouping>().copied().map(Arc::new))
                .clone()
        });
        let mut id = hashed((parent.map(|parent: usize| entries[parent].id), node));
        if !ids.insert(id) {
            // The same node twice in one parent.
            id = hashed((id, place));
        }
        entries.push(Entry {
            node,
            parent,
            end: index + 1,
            place,
            id,
            grouping,
            next_use: NONE,
        });

        add_contents(reader, node, &mut contents);
        if !contents.is_empty() {
            path.push(index);
            on_path.insert(node);
            let below = contents.drain(..).enumerate().rev();
            waiting.extend(below.map(|(place, child)| (child, Some(index), place)));
        }
    }
    for unfinished in path {
        entries[unfinished].end = entries.len();
    }
    entries
}

/// Appends the nodes that stand directly beneath `node`.
fn add_contents(reader: &mut Reader<'_>, node: NodeId, contents: &mut Vec<NodeId>) {
    for &field in reader
        .facet::<Grouping>(node)
        .map_or(&[][..], |it| it.contents)
    {
        contents.extend(
            reader
                .graph
                .value(node, field)
                .map_or(&[][..], Value::nodes),
        );
    }
    contents.extend(reader.graph.contents(node).unwrap_or_default());
    contents.extend(reader.graph.spawned(node));
}

/// How many entries `roots` come to, in a time that grows only with the number of nodes.
fn count_uses(
    reader: &mut Reader<'_>,
    roots: &[NodeId],
    admits: fn(&Reader<'_>, NodeId) -> bool,
) -> usize {
    let mut counts = FxHashMap::<NodeId, usize>::default();
    let sum = |nodes: &[NodeId], counts: &FxHashMap<NodeId, usize>| {
        (nodes.iter().filter_map(|it| counts.get(it)))
            .fold(0_usize, |sum, it| sum.saturating_add(*it))
    };
    let mut waiting: Vec<(NodeId, bool)> = roots.iter().map(|&it| (it, false)).collect();
    let mut contents = Vec::new();
    while let Some((node, is_ready)) = waiting.pop() {
        if !is_ready && (counts.contains_key(&node) || !admits(reader, node)) {
            continue;
        }
        contents.clear();
        add_contents(reader, node, &mut contents);
        if is_ready {
            counts.insert(node, sum(&contents, &counts).saturating_add(1));
        } else {
            counts.insert(node, 0);
            waiting.push((node, true));
            waiting.extend(contents.iter().map(|&it| (it, false)));
        }
    }
    sum(roots, &counts)
}
