//! Which nodes of a plain scene are its parts.
//!
//! A Shape belongs to the CADPart around it, or else to the innermost node that its author named or
//! animated, or else to the innermost Transform. Open meshes that have none of these are the faces of one part.

use std::collections::HashMap;

use fieldroute_core::{NodeId, Value};

use fieldroute_geometry::is_closed;

use super::copying::senders;
use crate::facets::{Collidable, Frame};
use crate::library::Shape;
use crate::meshes::Meshes;
use crate::reader::Reader;
use crate::tree::Tree;

/// Each has an item for every entry of the tree.
pub(super) struct Ownership {
    /// What its author called it.
    pub titles: Vec<Option<String>>,
    /// Whether it would be drawn if its parent were.
    pub shows: Vec<bool>,
    pub is_animated: Vec<bool>,
    /// The Shapes that it owns. A part has some.
    pub shapes: Vec<Vec<usize>>,
    /// For a Shape that is a face of a part which is not around it: the first of that part's Shapes.
    pub leaders: Vec<Option<usize>>,
    /// Whether a part lies beneath it.
    pub holds_parts: Vec<bool>,
    /// Whether it, or what is around it, is in the hands of physics or of a device already.
    pub is_taken: Vec<bool>,
}

/// As a name is given on a command line.
pub(super) fn spelt(name: &str) -> String {
    name.split_whitespace().collect::<Vec<_>>().join("_")
}

fn title_of(reader: &mut Reader<'_>, node: NodeId) -> Option<String> {
    let node_type = reader.graph.node_type(node)?.clone();
    let name = reader.graph.name_of(node)?.to_string();
    let type_name = reader
        .graph
        .twin(node)
        .map_or(node_type.name.clone(), |it| it.type_name.clone());
    let is_numbered = name
        .strip_prefix(&*type_name)
        .or(name.strip_prefix('_'))
        .is_some_and(|it| it.chars().all(|it| it.is_ascii_digit() || it == '_'));
    // Blender's exporter wraps each mesh twice.
    let is_made_up =
        is_numbered || name.ends_with("_ifs_TRANSFORM") || name.starts_with("group_ME_");
    let field = node_type
        .field_index("name")
        .filter(|_| node_type.category == "CAD");
    let given = match field.and_then(|it| reader.graph.value(node, it)) {
        Some(Value::SFString(given)) => Some(spelt(given)).filter(|it| !it.is_empty()),
        _ => None,
    };
    if is_made_up { given } else { Some(name) }
}

impl Ownership {
    pub fn of(reader: &mut Reader<'_>, tree: &Tree, meshes: &mut Meshes) -> Self {
        let count = tree.entries.len();
        let mut it = Self {
            titles: tree
                .entries
                .iter()
                .map(|it| title_of(reader, it.node))
                .collect(),
            shows: (tree.entries.iter())
                .map(|it| it.shows(&tree.entries, reader.graph))
                .collect(),
            is_animated: vec![false; count],
            shapes: vec![Vec::new(); count],
            leaders: vec![None; count],
            holds_parts: vec![false; count],
            is_taken: vec![false; count],
        };
        let (mut is_hidden, mut shapes) = (vec![false; count], Vec::new());
        for (index, entry) in tree.entries.iter().enumerate() {
            let Some(node_type) = reader.graph.node_type(entry.node) else {
                continue;
            };
            it.is_taken[index] = ["Physics", "Haptics"].contains(&node_type.category)
                || reader.is::<Collidable>(entry.node)
                || entry.parent.is_some_and(|parent| it.is_taken[parent]);
            is_hidden[index] =
                !it.shows[index] || entry.parent.is_some_and(|parent| is_hidden[parent]);
            let mut moving = ["translation", "rotation", "scale", "center", "matrix"]
                .into_iter()
                .filter_map(|it| node_type.field_index(it));
            it.is_animated[index] = it.has_frame(tree, index)
                && moving.any(|field| !senders(reader.graph, entry.node, field).is_empty());
            if reader.is::<Shape>(entry.node) && !it.is_taken[index] && !is_hidden[index] {
                shapes.push(index);
            }
        }
        let mut uses: HashMap<String, usize> = HashMap::new();
        it.titles
            .iter()
            .flatten()
            .for_each(|title| *uses.entry(title.clone()).or_default() += 1);
        let is_cad_part = |entry: usize| {
            reader
                .graph
                .node_type(tree.entries[entry].node)
                .is_some_and(|it| &*it.name == "CADPart")
        };
        let are_all_titled =
            shapes.len() > 1 && shapes.iter().all(|&shape| it.titles[shape].is_some());
        for &shape in &shapes {
            let path = || tree.path_up(shape).skip(1);
            let is_wrapper = |entry: usize| {
                are_all_titled
                    && count_within(tree, entry, &shapes) == shapes.len()
                    && !it.is_animated[entry]
                    && !is_cad_part(entry)
            };
            let owner = (path()
                .find(|&entry| it.is_animated[entry] || is_cad_part(entry))
                .filter(|&entry| is_cad_part(entry)))
            .or_else(|| it.titled_owner(tree, shape, &shapes, &uses))
            .filter(|&entry| !is_wrapper(entry))
            .or_else(|| it.titles[shape].is_some().then_some(shape))
            .or_else(|| path().find(|&entry| it.has_frame(tree, entry)))
            .unwrap_or(shape);
            it.shapes[owner].push(shape);
            tree.path_up(owner)
                .skip(1)
                .for_each(|above| it.holds_parts[above] = true);
        }
        it.gather_faces(reader, tree, meshes, shapes);
        it
    }

    fn gather_faces(
        &mut self,
        reader: &mut Reader<'_>,
        tree: &Tree,
        meshes: &mut Meshes,
        mut faces: Vec<usize>,
    ) {
        faces.retain(|&it| self.shapes[it] == [it] && self.titles[it].is_none());
        if faces.len() < 2 {
            return;
        }
        faces.retain(|&it| {
            let look = reader
                .part(tree.entries[it].node, Shape::geometry)
                .and_then(|it| meshes.look(reader, it));
            look.is_none_or(|it| it.mesh.triangles.is_empty() || !is_closed(&it.mesh.welded().1))
        });
        if let Some(&leader) = faces.first() {
            faces
                .iter()
                .for_each(|&it| (self.shapes[it], self.leaders[it]) = (Vec::new(), Some(leader)));
            self.shapes[leader] = faces;
        }
    }

    fn has_frame(&self, tree: &Tree, entry: usize) -> bool {
        tree.entries[entry]
            .grouping
            .as_ref()
            .is_some_and(|it| matches!(it.frame, Frame::Local(_)))
    }

    /// A name that many uses share, or that of a plain group, gives way to one that is around the same Shapes.
    fn titled_owner(
        &self,
        tree: &Tree,
        shape: usize,
        shapes: &[usize],
        uses: &HashMap<String, usize>,
    ) -> Option<usize> {
        let mut titled = tree
            .path_up(shape)
            .skip(1)
            .filter(|&it| self.titles[it].is_some() || self.is_animated[it]);
        let mut owner = titled.next()?;
        for outer in titled {
            let is_unique = self.titles[owner].as_ref().is_some_and(|it| uses[it] == 1);
            let is_settled = self.is_animated[owner] || is_unique && self.has_frame(tree, owner);
            if is_settled || count_within(tree, outer, shapes) != count_within(tree, owner, shapes)
            {
                break;
            }
            owner = outer;
        }
        Some(owner)
    }
}

fn count_within(tree: &Tree, entry: usize, shapes: &[usize]) -> usize {
    shapes.partition_point(|&it| it < tree.entries[entry].end)
        - shapes.partition_point(|&it| it < entry)
}
