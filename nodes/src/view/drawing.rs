//! Keeps the draw list true to the graph, reading only what shows and has changed.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use fieldroute_core::{ChangeFeed, Graph, NodeId, NodeType, Role};
use fieldroute_render::{DrawItem, DrawList};
use nalgebra::{Matrix4, Vector3};

use super::bindings::Bindings;
use super::dressing::{Dress, dress, warn_of_too_many_strokes};
use super::surroundings::{Placed, has_influence, read_bound, read_influences};
use crate::facets::{BindingStack, Frame, Grouping};
use crate::library::{Appearance, NavigationInfo, Shape};
use crate::meshes::Meshes;
use crate::pictures::Pictures;
use crate::reader::Reader;
use crate::toolkit::Toolkit;
use crate::tree::Tree;

pub(crate) struct Drawing {
    pub list: DrawList,
    /// Of the changes that can only move things, and of all others that may show.
    moves: Option<ChangeFeed>,
    alterations: Option<ChangeFeed>,
    /// One for each entry of the tree.
    states: Vec<State>,
    /// To the world: from the world itself, and then from each frame that shows.
    matrices: Vec<Matrix4<f32>>,
    /// For each item, its entry and its geometry's own scale.
    sources: Vec<(usize, Vector3<f32>)>,
    /// The entries of the lights, local fogs and clip planes that show.
    influences: Vec<usize>,
    pictures: Pictures,
    /// What this update has read of each Appearance, for meshes with normals and without.
    dresses: HashMap<(NodeId, bool), Dress>,
    is_stale: bool,
    /// Kept between updates, so that a steady one allocates nothing.
    altered: Vec<NodeId>,
    moved: Vec<NodeId>,
    tops: Vec<usize>,
}

#[derive(Clone, Copy, Default)]
struct State {
    shows: bool,
    /// Whether that may change as its parent moves, as a level of detail's does.
    is_chosen_by_place: bool,
    /// The places in `matrices` for the coordinates that it stands in, and for its contents'.
    above: u32,
    within: u32,
    item: Option<u32>,
}

/// The place of the world's own coordinates in `matrices`.
const WORLD: u32 = 0;

fn only_moves(node_type: &NodeType, field: usize) -> bool {
    node_type.facet::<Grouping>().is_some_and(|it| {
        !matches!(it.frame, Frame::Same)
            && it.choice.is_none()
            && it.chooser.is_none()
            && field != it.visible.index()
    })
}

fn may_alter(node_type: &NodeType, field: usize) -> bool {
    (node_type.needs_place || node_type.facet::<Grouping>().is_some())
        && !only_moves(node_type, field)
}

impl Drawing {
    pub fn new(graph: &mut Graph, toolkit: &Toolkit) -> Self {
        let folder = toolkit.folder().map(Into::into);
        Self {
            list: DrawList::default(),
            moves: graph.open_feed_for(only_moves),
            alterations: graph.open_feed_for(may_alter),
            states: Vec::new(),
            matrices: Vec::new(),
            sources: Vec::new(),
            influences: Vec::new(),
            pictures: Pictures::new(folder, toolkit.registry().limits().bytes),
            dresses: HashMap::new(),
            is_stale: true,
            altered: Vec::new(),
            tops: Vec::new(),
            moved: Vec::new(),
        }
    }

    pub fn tree_changed(&mut self) {
        self.is_stale = true;
    }

    /// The entry that the item at `index` draws.
    pub fn entry_of(&self, index: usize) -> Option<usize> {
        self.sources.get(index).map(|(entry, _)| *entry)
    }

    pub fn update(
        &mut self,
        reader: &mut Reader<'_>,
        tree: &Tree,
        meshes: &mut Meshes,
        bindings: &Bindings,
    ) {
        for (feed, nodes) in [
            (self.alterations, &mut self.altered),
            (self.moves, &mut self.moved),
        ] {
            nodes.clear();
            feed.into_iter()
                .for_each(|it| reader.graph.take_changes(it, nodes));
        }
        if std::mem::take(&mut self.is_stale) || self.patch(reader, tree, meshes).is_none() {
            self.relist(reader, tree, meshes);
        }
        self.dresses.clear();
        self.surround(reader, tree);
        read_bound(&mut self.list, reader, &mut self.pictures, tree, bindings);

        let navigation = bindings.bound(BindingStack::Navigation);
        self.list.headlight = navigation.is_none_or(|it| reader.get(it, NavigationInfo::headlight));
    }

    fn relist(&mut self, reader: &mut Reader<'_>, tree: &Tree, meshes: &mut Meshes) {
        self.states.clear();
        self.states.resize(tree.entries.len(), State::default());
        self.matrices.clear();
        self.matrices.push(Matrix4::identity());
        self.list.items.clear();
        self.sources.clear();
        self.influences.clear();
        let mut index = 0;
        while let Some(entry) = tree.entries.get(index) {
            let holder = entry
                .parent
                .and_then(|it| tree.entries[it].grouping.as_ref());
            self.states[index].is_chosen_by_place = holder.is_some_and(|it| it.chooser.is_some());
            if !entry.shows(&tree.entries, reader.graph) {
                index = entry.end;
                continue;
            }
            let above = entry.parent.map_or(WORLD, |it| self.states[it].within);
            let state = &mut self.states[index];
            (state.shows, state.above, state.within) = (true, above, above);
            if entry.has_frame() {
                state.within = self.matrices.len() as u32;
                self.matrices.push(Matrix4::identity());
            }
            self.place(reader.graph, tree, index);
            if let Some((item, scale)) = self.item(reader, tree, meshes, index) {
                self.states[index].item = Some(self.list.items.len() as u32);
                self.list.items.push(item);
                self.sources.push((index, scale));
            }
            if has_influence(reader, entry.node) {
                self.influences.push(index);
            }
            index += 1;
        }
        self.pictures.forget_removed(reader.graph);
    }

    /// Updates items in place. Gives `None` if any has appeared or vanished.
    fn patch(&mut self, reader: &mut Reader<'_>, tree: &Tree, meshes: &mut Meshes) -> Option<()> {
        self.place_again::<true>(reader.graph, tree)?;
        self.place_again::<false>(reader.graph, tree)?;
        let is_a_part = |it: &Arc<NodeType>| it.needs_place && !it.roles.contains(&Role::CHILD);
        let parts = (self.altered.iter().copied())
            .filter(|&it| {
                reader.graph.node_type(it).is_some_and(is_a_part) || reader.is::<Shape>(it)
            })
            .collect();
        for shape in shapes_holding(reader, parts) {
            for index in tree.uses(shape) {
                if !self.states[index].shows {
                    continue;
                }
                match (
                    self.item(reader, tree, meshes, index),
                    self.states[index].item,
                ) {
                    (Some((item, scale)), Some(place)) => {
                        self.list.items[place as usize] = item;
                        self.sources[place as usize].1 = scale;
                    }
                    (None, None) => {}
                    _ => return None,
                }
            }
        }
        Some(())
    }

    /// Does so for all that lies beneath the nodes that were altered, or else those that only moved.
    fn place_again<const ALTERED: bool>(&mut self, graph: &mut Graph, tree: &Tree) -> Option<()> {
        self.tops.clear();
        for &node in if ALTERED { &self.altered } else { &self.moved } {
            self.tops.extend(tree.uses(node));
        }
        self.tops.sort_unstable();
        let mut index = 0;
        for place in 0..self.tops.len() {
            let top = &tree.entries[self.tops[place]];
            let is_seen = top.parent.is_none_or(|it| self.states[it].shows);
            if self.tops[place] < index || !is_seen || top.grouping.is_none() {
                continue;
            }
            index = self.tops[place];
            while index < top.end {
                let (entry, state) = (&tree.entries[index], &self.states[index]);
                if (ALTERED || state.is_chosen_by_place)
                    && entry.shows(&tree.entries, graph) != state.shows
                {
                    return None;
                }
                if state.shows {
                    self.place(graph, tree, index);
                    index += 1;
                } else {
                    index = entry.end;
                }
            }
        }
        Some(())
    }

    #[inline(always)]
    fn place(&mut self, graph: &mut Graph, tree: &Tree, index: usize) {
        let State {
            above,
            within,
            item,
            ..
        } = self.states[index];
        if within != above {
            let entry = &tree.entries[index];
            self.matrices[within as usize] =
                match (above, entry.grouping.as_ref().map(|it| &it.frame)) {
                    (WORLD, Some(Frame::Local(local))) => local(graph, entry.node),
                    (WORLD, Some(Frame::Rigid(pose))) => pose.matrix(graph, entry.node),
                    _ => entry.matrix(&self.matrices[above as usize], graph),
                };
        }
        if let Some(item) = item.map(|it| it as usize) {
            self.list.items[item].transform =
                scaled(self.matrices[within as usize], &self.sources[item].1);
        }
    }

    fn item(
        &mut self,
        reader: &mut Reader<'_>,
        tree: &Tree,
        meshes: &mut Meshes,
        index: usize,
    ) -> Option<(DrawItem, Vector3<f32>)> {
        let entry = &tree.entries[index];
        let shape = Some(entry.node).filter(|&it| reader.is::<Shape>(it))?;
        let geometry = reader.part(shape, Shape::geometry)?;
        let look = meshes
            .look(reader, geometry)
            .filter(|it| !it.mesh.is_empty())?;
        let transform = scaled(
            self.matrices[self.states[index].within as usize],
            &look.scale,
        );
        let mut item = DrawItem::new(entry.id, look.mesh, transform);
        item.two_sided = look.two_sided;
        item.casts_shadow = reader.get(shape, Shape::castShadow);
        if let Some(appearance) = reader.part_of_type::<Appearance>(shape, Shape::appearance) {
            let has_normals = !item.mesh.normals.is_empty();
            (item.material, item.finish) = (self.dresses.entry((appearance, has_normals)))
                .or_insert_with(|| dress(reader, &mut self.pictures, appearance, has_normals))
                .clone();
        }
        warn_of_too_many_strokes(reader, shape, &item);
        Some((item, look.scale))
    }

    fn surround(&mut self, reader: &mut Reader<'_>, tree: &Tree) {
        let first_from = |entry: usize| self.sources.partition_point(|(it, _)| *it < entry);
        let placed = Placed {
            tree,
            matrix: &|entry| self.matrices[self.states[entry].within as usize],
            items: &|entry| first_from(entry)..first_from(tree.entries[entry].end),
        };
        read_influences(&mut self.list, reader, &placed, &self.influences);
    }
}

/// `prepend_nonuniform_scaling`, in a form that compiles to vector instructions.
#[inline]
fn scaled(mut matrix: Matrix4<f32>, scale: &Vector3<f32>) -> Matrix4<f32> {
    for (column, factor) in matrix.data.0.iter_mut().zip(scale.as_slice()) {
        column.iter_mut().for_each(|it| *it *= factor);
    }
    matrix
}

/// Follows structure wires up from changed nodes to the Shapes that they are parts of.
fn shapes_holding(reader: &Reader<'_>, mut parts: Vec<NodeId>) -> Vec<NodeId> {
    let mut shapes = Vec::new();
    let mut seen = HashSet::new();
    while let Some(part) = parts.pop() {
        if !seen.insert(part) {
            continue;
        }
        if reader.is::<Shape>(part) {
            shapes.push(part);
        } else {
            let graph = &*reader.graph;
            parts.extend(graph.holders(part));
            parts.extend(
                graph
                    .enclosing(part)
                    .filter(|&it| graph.stand_in(it) == graph.stand_in(part)),
            );
        }
    }
    shapes
}
