//! Where the parts of a tree stand, as far as they show.

use std::ops::Range;

use fieldroute_core::{Graph, NodeId};
use nalgebra::Matrix4;

use crate::library::Shape;
use crate::reader::Reader;
use crate::tree::{Entry, Tree};

/// The matrix to the world from the coordinates that an entry stands in, if it and all above it show.
pub(super) fn shown_above(graph: &mut Graph, tree: &Tree, entry: usize) -> Option<Matrix4<f32>> {
    let is_shown = tree
        .path_up(entry)
        .all(|it| tree.entries[it].shows(&tree.entries, graph));
    is_shown.then(|| tree.matrix_above(graph, entry))
}

/// For each entry of a branch that shows, the matrix from its contents to the world. `above` is that of
/// the coordinates that the branch stands in.
pub(super) fn shown_within(
    graph: &mut Graph,
    entries: &[Entry],
    branch: Range<usize>,
    above: Matrix4<f32>,
) -> Vec<Option<Matrix4<f32>>> {
    let top = branch.start;
    let mut matrices: Vec<Option<Matrix4<f32>>> = Vec::new();
    for entry in &entries[branch] {
        let parent = entry.parent.and_then(|it| it.checked_sub(top));
        let matrix = (parent.map_or(Some(above), |it| matrices[it]))
            .filter(|_| entry.shows(entries, graph))
            .map(|it| entry.matrix(&it, graph));
        matrices.push(matrix);
    }
    matrices
}

/// If `node` is a Shape.
pub(super) fn geometry_of(reader: &mut Reader<'_>, node: NodeId) -> Option<NodeId> {
    reader
        .is::<Shape>(node)
        .then(|| reader.part(node, Shape::geometry))?
}
