//! Plays the scene's takes, and makes new ones of a run's input.

mod cues;
mod motion;

pub(crate) use cues::{Cues, take_of};
use fieldroute_core::{Graph, NodeId};
pub(crate) use motion::{Motions, station_of};

use crate::reader::Reader;

/// The scene's own nodes of the type `N` that are `enabled`, in the document's order.
fn playing<N: 'static>(
    reader: &mut Reader<'_>,
    enabled: fieldroute_core::Field<bool>,
) -> Vec<NodeId> {
    let is_one = |graph: &Graph, node| {
        graph
            .node_type(node)
            .is_some_and(|it| it.category == "Keyframes" && it.facet::<N>().is_some())
    };
    let mut nodes: Vec<NodeId> = reader
        .graph
        .nodes()
        .filter(|&it| is_one(reader.graph, it))
        .collect();
    nodes.retain(|&node| {
        let (is_enabled, is_own) = (
            reader.get(node, enabled),
            reader.graph.enclosing(node).is_none(),
        );
        if is_enabled && !is_own {
            reader.warn(node, "it is not played, as only the scene's own takes are");
        }
        is_enabled && is_own
    });
    let graph = &*reader.graph;
    nodes.sort_by_key(|&it| {
        graph
            .name_of(it)
            .and_then(|it| graph.document().scene.nodes.get_index_of(it))
    });
    nodes
}
