//! The forms that stop a viewer in place of a Collision's children.

use fieldroute_render::DrawItem;

use super::showing::{geometry_of, shown_above, shown_within};
use crate::facets::Sensor;
use crate::library::Collision;
use crate::meshes::Meshes;
use crate::reader::Reader;
use crate::tree::{Tree, flatten};

/// The shapes in the proxy of the Collision at `index`, each with that entry's id.
pub(crate) fn proxy_items(
    reader: &mut Reader<'_>,
    tree: &Tree,
    meshes: &mut Meshes,
    index: usize,
) -> Vec<DrawItem> {
    let collision = &tree.entries[index];
    let Some(proxy) = reader.get(collision.node, Collision::proxy) else {
        return Vec::new();
    };
    let mut path = tree.path_up(index).map(|it| tree.entries[it].node);
    let is_off = path.any(|node| {
        matches!(reader.facet(node), Some(Sensor::Collision))
            && !reader.get(node, Collision::enabled)
    });
    let Some(above) = shown_above(reader.graph, tree, index).filter(|_| !is_off) else {
        return Vec::new();
    };
    let entries = flatten(reader, &[proxy], |_, _| true);
    let matrices = shown_within(reader.graph, &entries, 0..entries.len(), above);
    let mut items = Vec::new();
    for (entry, matrix) in entries.iter().zip(matrices) {
        if let Some(matrix) = matrix
            && let Some(look) =
                geometry_of(reader, entry.node).and_then(|it| meshes.look(reader, it))
        {
            let mut item = DrawItem::new(
                collision.id,
                look.mesh,
                matrix.prepend_nonuniform_scaling(&look.scale),
            );
            item.two_sided = look.two_sided;
            items.push(item);
        }
    }
    items
}
