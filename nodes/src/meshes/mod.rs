//! The meshes of geometry nodes, each made once until its fields change.

mod twins;

use std::collections::HashMap;

use fieldroute_core::{Access, Graph, NodeId, Stamp, Value};
use fieldroute_geometry::Mesh;

use crate::facets::{Expansion, Geometry, Look};
use crate::reader::Reader;
use crate::splitting::Splitter;
use twins::{Recipe, Twins};

/// The most memory that a triangle takes while its mesh is being made.
const BYTES_PER_TRIANGLE: u64 = 200;

pub(crate) struct Meshes {
    made: HashMap<NodeId, Made>,
    twins: Twins,
    /// In all that are made.
    bytes: u64,
    most_bytes: u64,
    pub splitter: Splitter,
}

struct Made {
    /// The newest among its inputs.
    stamp: Stamp,
    look: Look,
    /// None if the mesh is a twin's.
    bytes: u64,
}

impl Meshes {
    /// Once the meshes fill `most_bytes`, those that follow are empty.
    pub fn new(most_bytes: u64, splitter: Splitter) -> Self {
        Self {
            made: HashMap::new(),
            twins: Twins::default(),
            bytes: 0,
            most_bytes,
            splitter,
        }
    }

    /// `None` if the node is no geometry.
    pub fn look(&mut self, reader: &mut Reader<'_>, node: NodeId) -> Option<Look> {
        let geometry = reader.facet::<Geometry>(node)?;
        if !geometry.is_costly {
            return Some((geometry.look)(reader, node));
        }
        let inputs = inputs(reader.graph, node);
        let stamps = inputs
            .iter()
            .map(|&(part, field)| reader.graph.stamp(part, field));
        let stamp = stamps.max()?;
        if let Some(made) = self.made.get(&node).filter(|it| it.stamp == stamp) {
            return Some(made.look.clone());
        }
        self.bytes -= self.made.remove(&node).map_or(0, |it| it.bytes);

        let recipe = Recipe::of(reader.graph, node, &inputs);
        let (look, bytes) = match recipe.as_ref().and_then(|it| self.twins.find(it)) {
            Some(look) => (look, 0),
            None if self.has_room_for(reader, node) => {
                let look = (geometry.look)(reader, node);
                if let Some(recipe) = recipe {
                    self.twins.add(recipe, look.clone());
                }
                (look.clone(), look.mesh.bytes())
            }
            None => (Look::of(Mesh::default()), 0),
        };
        self.bytes += bytes;
        self.made.insert(
            node,
            Made {
                stamp,
                look: look.clone(),
                bytes,
            },
        );
        Some(look)
    }

    /// Warns if there is none.
    fn has_room_for(&self, reader: &mut Reader<'_>, node: NodeId) -> bool {
        let expansion = reader.facet::<Expansion>(node);
        let triangles = expansion.map_or(0, |Expansion(count)| count(reader, node));
        let needed = triangles.saturating_mul(BYTES_PER_TRIANGLE);
        let has_room = self.bytes.saturating_add(needed) <= self.most_bytes;
        if !has_room {
            let cause = match needed > self.most_bytes {
                true => format!("its {triangles} triangles"),
                false => "the scene's meshes".into(),
            };
            let most = self.most_bytes;
            let message = format!(
                "it is left out, as {cause} would take more than {most} bytes; --max-bytes raises that limit"
            );
            reader.warn(node, message);
        }
        has_room
    }

    pub fn forget_removed(&mut self, graph: &Graph) {
        self.made.retain(|&node, _| graph.node_type(node).is_some());
        self.bytes = self.made.values().map(|it| it.bytes).sum();
        self.twins.forget_unused();
    }
}

/// A geometry node, the nodes such as Coordinate that it holds, and what those hold in turn, as a
/// MultiTextureCoordinate does.
pub(crate) fn parts(graph: &mut Graph, node: NodeId) -> Vec<NodeId> {
    let mut parts = held(graph, node);
    for index in 0..parts.len() {
        parts.extend(held(graph, parts[index]));
    }
    parts.push(node);
    parts
}

fn held(graph: &mut Graph, node: NodeId) -> Vec<NodeId> {
    let mut held = Vec::new();
    for field in 0..field_count(graph, node) {
        held.extend(graph.value(node, field).map_or(&[][..], Value::nodes));
    }
    held.into_iter().map(|it| graph.stand_in(it)).collect()
}

fn field_count(graph: &Graph, node: NodeId) -> usize {
    graph.node_type(node).map_or(0, |it| it.fields.len())
}

/// The fields that a geometry's mesh can depend on, each with its node.
fn inputs(graph: &mut Graph, node: NodeId) -> Vec<(NodeId, usize)> {
    let mut inputs = Vec::new();
    for part in parts(graph, node) {
        let fields = graph.node_type(part).map_or(&[][..], |it| &it.fields);
        let places = (0..fields.len()).filter(|&it| fields[it].access != Access::OutputOnly);
        inputs.extend(places.map(|field| (part, field)));
    }
    inputs
}
