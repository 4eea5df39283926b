//! What is drawn, grouped by what moves it, for baking and for trails.

use std::collections::HashMap;

use fieldroute_core::NodeId;
use fieldroute_render::{Camera, DrawItem};
use nalgebra::{Isometry3, Matrix4, Vector3};

use super::Simulation;
use crate::library::RigidBody;
use crate::placement::Placement;
use crate::reader::Reader;

/// One use of a body, or of the innermost Transform around Shapes that are in no body, or of a Shape
/// that is in neither.
#[doc(hidden)]
pub struct Carrier {
    /// The same from moment to moment.
    pub id: u64,
    pub node: NodeId,
    pub is_body: bool,
    /// In the world, without any scale.
    pub pose: Isometry3<f32>,
    /// Places in the last draw list.
    pub items: Vec<usize>,
}

/// For Fieldroute's own editor and commands. These may change in any version.
#[doc(hidden)]
impl Simulation {
    /// Brings the draw list up to date, and groups it. Every body is there, drawn or not.
    pub fn carriers(&mut self) -> Vec<Carrier> {
        let count = self.draw_list().items.len();
        let (graph, tree) = (&self.graph, &self.tree);
        let is_body = |entry: &usize| {
            let node_type = graph.node_type(tree.entries[*entry].node);
            node_type.is_some_and(|it| it.facet::<RigidBody>().is_some())
        };
        let has_frame = |entry: &usize| tree.entries[*entry].has_frame();
        let bodies = (0..tree.entries.len()).filter(|it| has_frame(it) && is_body(it));
        let mut groups: Vec<(usize, bool, Vec<usize>)> =
            bodies.map(|it| (it, true, Vec::new())).collect();
        let mut places: HashMap<usize, usize> = groups
            .iter()
            .enumerate()
            .map(|(place, it)| (it.0, place))
            .collect();
        for (item, shape) in (0..count).filter_map(|it| Some((it, self.drawing.entry_of(it)?))) {
            let frames = || tree.path_up(shape).filter(has_frame);
            let entry = frames()
                .find(is_body)
                .or_else(|| frames().next())
                .unwrap_or(shape);
            let place = *places.entry(entry).or_insert_with(|| {
                groups.push((entry, false, Vec::new()));
                groups.len() - 1
            });
            groups[place].2.push(item);
        }
        let carrier = |(entry, is_body, items)| {
            let matrix = self.matrix_within(entry);
            let turn = Placement::of(&matrix)
                .map(|it| it.rotation)
                .unwrap_or_default();
            Carrier {
                id: self.tree.entries[entry].id,
                node: self.tree.entries[entry].node,
                is_body,
                pose: Isometry3::from_parts(matrix.column(3).xyz().into(), turn),
                items,
            }
        };
        groups.into_iter().map(carrier).collect()
    }

    /// The items of the last draw list.
    pub fn drawn(&self) -> &[DrawItem] {
        &self.drawing.list.items
    }

    fn matrix_within(&mut self, entry: usize) -> Matrix4<f32> {
        let above = self.tree.matrix_above(&mut self.graph, entry);
        self.tree.entries[entry].matrix(&above, &mut self.graph)
    }

    /// Where the origin of a body or a Transform is in the world.
    pub fn origin_of(&mut self, path: &str) -> Option<Vector3<f32>> {
        let node = self.graph.stand_in(self.graph.find(path).ok()?);
        let entry = self.tree.uses(node).next()?;
        let has_frame = self.tree.entries[entry].has_frame();
        has_frame.then(|| self.matrix_within(entry).column(3).xyz())
    }

    /// A viewpoint's camera, whether or not it is bound.
    pub fn camera_of(&mut self, node: NodeId) -> Option<Camera> {
        let reader = &mut Reader {
            graph: &mut self.graph,
            problems: &mut self.problems,
        };
        let framed = self.viewer.framed.get(&node).copied().flatten();
        crate::view::camera(reader, &self.tree, &self.bindings, node, framed)
    }
}
