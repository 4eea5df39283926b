//! Which sensors each part of the tree answers to.

use std::collections::BTreeMap;

use fieldroute_core::{Graph, NodeId};

use crate::facets::Sensor;
use crate::library::{Anchor, KeySensor, StringSensor};
use crate::reader::Reader;
use crate::tree::Tree;

/// One use of a sensor.
#[derive(Clone, Copy)]
pub(crate) struct Placed {
    pub entry: usize,
    pub node: NodeId,
    pub sensor: Sensor,
}

#[derive(Default)]
pub(crate) struct Reach {
    /// Every use of every sensor, in the tree's order.
    all: Vec<Placed>,
    /// The pointing sensors and Anchors that act on all beneath an entry, or on the whole scene.
    pointing: BTreeMap<Option<usize>, Vec<Placed>>,
}

impl Reach {
    pub fn survey(reader: &Reader<'_>, tree: &Tree) -> Self {
        let mut reach = Self::default();
        for (index, entry) in tree.entries.iter().enumerate() {
            let Some(sensor) = reader.facet::<Sensor>(entry.node) else {
                continue;
            };
            let placed = Placed {
                entry: index,
                node: entry.node,
                sensor,
            };
            reach.all.push(placed);
            let group = match sensor {
                Sensor::Pointing(_) => group_of(tree, index),
                Sensor::Anchor => Some(index),
                _ => continue,
            };
            reach.pointing.entry(group).or_default().push(placed);
        }
        reach
    }

    pub fn uses(&self) -> &[Placed] {
        &self.all
    }

    /// Each sensor once.
    pub fn nodes<'a>(&'a self, tree: &'a Tree) -> impl Iterator<Item = Placed> + 'a {
        let is_first = |it: &Placed| tree.uses(it.node).next() == Some(it.entry);
        self.all.iter().copied().filter(is_first)
    }

    /// The entries that have pointing sensors, outer ones first.
    pub fn groups(&self) -> impl Iterator<Item = Option<usize>> {
        self.pointing.keys().copied()
    }

    /// The sensors of a group that are enabled, and not switched out.
    pub fn live_in(&self, graph: &mut Graph, tree: &Tree, group: Option<usize>) -> Vec<Placed> {
        let is_live = |it: &Placed| {
            let enabled = match it.sensor {
                Sensor::Pointing(fields) => fields.enabled,
                _ => Anchor::load,
            };
            let mut path = tree.path_up(it.entry).take_while(|&it| Some(it) != group);
            graph.get(it.node, enabled)
                && path.all(|it| tree.entries[it].shows(&tree.entries, graph))
        };
        let sensors = self.pointing.get(&group).into_iter().flatten();
        sensors.copied().filter(is_live).collect()
    }

    /// The live sensors of the lowest group above `shape` that has any.
    pub fn over(&self, graph: &mut Graph, tree: &Tree, shape: usize) -> Vec<Placed> {
        (tree.path_up(shape).map(Some).chain([None]))
            .map(|group| self.live_in(graph, tree, group))
            .find(|it| !it.is_empty())
            .unwrap_or_default()
    }

    /// The key sensors that are enabled.
    pub fn listeners(&self, graph: &mut Graph, tree: &Tree) -> Vec<Placed> {
        let listens = |it: &Placed| match it.sensor {
            Sensor::Key => graph.get(it.node, KeySensor::enabled),
            Sensor::String => graph.get(it.node, StringSensor::enabled),
            _ => false,
        };
        self.nodes(tree).filter(listens).collect()
    }
}

/// A sensor's parent. One that is a prototype's first node stands where the instance does.
fn group_of(tree: &Tree, sensor: usize) -> Option<usize> {
    let stands_for_parent = |entry: &usize| {
        let entry = &tree.entries[*entry];
        entry.place == 0
            && entry
                .parent
                .is_some_and(|it| tree.entries[it].grouping.is_none())
    };
    let outermost = tree.path_up(sensor).find(|it| !stands_for_parent(it))?;
    tree.entries[outermost].parent
}
