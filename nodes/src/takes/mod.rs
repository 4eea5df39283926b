//! Plays the scene's takes, and makes new ones of a run's input.

mod cues;
mod motion;

pub(crate) use cues::{Cues, take_of};
use fieldroute_core::NodeId;
pub(crate) use motion::{Motions, station_of};

use crate::reader::Reader;

/// The scene's own nodes of the type `N` that are `enabled`, in the document's order.
fn playing<N: 'static>(
    reader: &mut Reader<'_>,
    among: &[NodeId],
    enabled: fieldroute_core::Field<bool>,
) -> Vec<NodeId> {
    let mut nodes: Vec<NodeId> = among
        .iter()
        .copied()
        .filter(|&it| reader.is::<N>(it))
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
