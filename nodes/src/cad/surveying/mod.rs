//! Takes a running scene apart. The groups around its parts are dissolved, and all else is kept as it was.

mod finishing;
mod parts;

use std::collections::HashSet;

use fieldroute_core::{Document, Name, NodeDef, NodeId, Unit};
use nalgebra::Matrix4;

use super::copying::{Copier, own_name};
use super::drafting::{Names, adopt, is_identity, placed, with_children};
use super::model::{Import, Model, Part};
use super::ownership::Ownership;
use crate::facets::{Frame, Sensor};
use crate::library::{DirectionalLight, Group, Shape, Transform};
use crate::meshes::Meshes;
use crate::reader::Reader;
use crate::simulation::Simulation;
use crate::toolkit::Toolkit;
use crate::tree::Tree;

/// Where the contents of a dissolved node go.
#[derive(Clone)]
struct Place {
    /// The group for parts, and the matrix to its coordinates.
    home: Option<Name>,
    to_home: Matrix4<f64>,
    carrier: Option<Name>,
    to_world: Matrix4<f64>,
    /// The SolidPart that takes anything else, and the matrix to its coordinates.
    within: Option<(Name, Matrix4<f64>)>,
    /// Whether its Shapes have been replaced by one for each shell.
    is_split: bool,
}

struct Survey<'a> {
    reader: Reader<'a>,
    tree: &'a Tree,
    meshes: &'a mut Meshes,
    ownership: Ownership,
    copier: Copier,
    import: Import,
    parts: Vec<Part>,
    part_names: Names,
    hidden: Vec<String>,
    warnings: Vec<String>,
    dissolved: Vec<Name>,
    /// Animated nodes that go on under their own names.
    retained: HashSet<NodeId>,
    /// Each new group, and the name that it should have once the old one is gone.
    heirs: Vec<(Name, String)>,
}

impl Model {
    /// Fails if the scene passes a limit.
    pub fn survey(document: Document, toolkit: &Toolkit, import: Import) -> Result<Self, String> {
        let mut frame = document.clone();
        let old_root = std::mem::take(&mut frame.scene.root);
        let mut simulation = Simulation::new(document, toolkit);
        if let Some(error) = simulation.warnings().iter().find(|it| it.is_error()) {
            return Err(error.to_string());
        }
        let has_physics = !simulation.bodies().is_empty();
        let (mut reader, tree, meshes) = simulation.scenery();
        let mut survey = Survey {
            ownership: Ownership::of(&mut reader, tree, meshes),
            copier: Copier::new(frame),
            reader,
            tree,
            meshes,
            import,
            parts: Vec::new(),
            part_names: Names::default(),
            hidden: Vec::new(),
            warnings: Vec::new(),
            dissolved: Vec::new(),
            retained: HashSet::new(),
            heirs: Vec::new(),
        };
        survey.walk();
        // Nodes of a type that this build lacks are in no tree.
        let graph = &*survey.reader.graph;
        let running: HashSet<Name> = graph
            .root()
            .iter()
            .filter_map(|&it| own_name(graph, it))
            .collect();
        survey
            .copier
            .document
            .scene
            .root
            .extend(old_root.into_iter().filter(|it| !running.contains(it)));
        let mut model = survey.finish(has_physics);
        // What could not be read would otherwise be missed in silence, as its Inline is dissolved.
        model
            .warnings
            .extend(simulation.warnings().iter().map(ToString::to_string));
        Ok(model)
    }
}

impl Survey<'_> {
    fn walk(&mut self) {
        let matrix = self.import.matrix();
        let top = Place {
            home: None,
            to_home: matrix,
            carrier: None,
            to_world: matrix,
            within: None,
            is_split: false,
        };
        let mut places: Vec<Option<Place>> = vec![None; self.tree.entries.len()];
        let mut index = 0;
        while let Some(entry) = self.tree.entries.get(index) {
            let above = entry
                .parent
                .and_then(|it| places[it].clone())
                .unwrap_or_else(|| top.clone());
            let is_part = !self.ownership.shapes[index].is_empty();
            let is_plain = self.reader.graph.node_type(entry.node).is_some_and(|it| {
                [
                    "Transform",
                    "Group",
                    "StaticGroup",
                    "MatrixTransform",
                    "CADPart",
                    "CADAssembly",
                    "CADLayer",
                ]
                .contains(&&*it.name)
            });
            if self.ownership.holds_parts[index] || is_part && is_plain {
                places[index] = Some(self.dissolve(index, above));
                index += 1;
                continue;
            }
            let place = if is_part {
                self.add_part(index, above)
            } else {
                above
            };
            places[index] = Some(place.clone());
            // Faces that have no frame of their own all stand in one.
            let leader = self.ownership.leaders[index].and_then(|it| places[it].as_ref());
            self.keep(index, leader.unwrap_or(&place));
            index = entry.end;
        }
    }

    fn own_matrix(&mut self, index: usize) -> Matrix4<f64> {
        match self.tree.entries[index]
            .grouping
            .as_ref()
            .map(|it| it.frame)
        {
            Some(Frame::Local(matrix)) => {
                matrix(self.reader.graph, self.tree.entries[index].node).cast()
            }
            _ => Matrix4::identity(),
        }
    }

    fn add_to(&mut self, parent: Option<&Name>, wanted: &str, node: NodeDef) -> Name {
        let name = self.copier.add(wanted, node);
        adopt(&mut self.copier.document.scene, parent, name.clone());
        name
    }

    fn dissolve(&mut self, index: usize, mut place: Place) -> Place {
        let (node, own) = (self.tree.entries[index].node, self.own_matrix(index));
        let (name, title) = (
            own_name(self.reader.graph, node),
            self.ownership.titles[index].clone(),
        );
        place.to_world *= own;
        if self.ownership.is_animated[index] {
            let carrier = match name.clone().filter(|_| self.retained.insert(node)) {
                Some(name) => name,
                None => self.copier.take_emptied(self.reader.graph, node),
            };
            let scene = &mut self.copier.document.scene;
            scene
                .nodes
                .get_mut(&carrier)
                .and_then(|it| it.fields.remove("children"));
            if !is_identity(&place.to_home) {
                let seat = placed(NodeDef::of::<Transform>(), &place.to_home);
                place.home =
                    Some(self.add_to(place.home.as_ref(), &format!("{carrier}_seat"), seat));
            }
            adopt(
                &mut self.copier.document.scene,
                place.home.as_ref(),
                carrier.clone(),
            );
            (place.home, place.carrier) = (Some(carrier.clone()), Some(carrier));
            (place.to_home, place.within) = (Matrix4::identity(), None);
        } else {
            self.dissolved.extend(name.clone());
            place.to_home *= own;
            place.within = place.within.map(|(part, matrix)| (part, matrix * own));
            let has_others = self.tree.beneath(index).any(|it| {
                self.tree.entries[it].parent == Some(index)
                    && !self.ownership.holds_parts[it]
                    && self.ownership.shapes[it].is_empty()
            });
            if self.ownership.shapes[index].is_empty()
                && (title.is_some() || has_others && place.within.is_none())
            {
                let group = self.add_to(place.home.as_ref(), "Group", NodeDef::of::<Group>());
                self.heirs.extend(title.map(|title| (group.clone(), title)));
                place.home = Some(group);
            }
        }
        let is_part = !self.ownership.shapes[index].is_empty();
        let place = if is_part {
            self.add_part(index, place)
        } else {
            place
        };
        // What showed and hid the old group does so for the new one.
        let heir = if is_part {
            place.within.as_ref().map(|it| &it.0)
        } else {
            place
                .home
                .as_ref()
                .filter(|_| self.ownership.titles[index].is_some())
        };
        if let Some((name, heir)) = name.zip(heir.filter(|_| !self.ownership.is_animated[index])) {
            let routes = self.copier.document.scene.routes.iter_mut();
            routes
                .filter(|it| it.to.node == name && &*it.to.field == "visible")
                .for_each(|it| it.to.node = heir.clone());
        }
        place
    }

    /// Puts a node, with all beneath it, where it stood.
    fn keep(&mut self, index: usize, place: &Place) {
        let entry = &self.tree.entries[index];
        let has_shapes =
            (index..entry.end).any(|it| self.reader.is::<Shape>(self.tree.entries[it].node));
        if place.is_split
            && has_shapes
            && self.ownership.shows[index]
            && !self.ownership.is_taken[index]
        {
            return self
                .dissolved
                .extend(own_name(self.reader.graph, entry.node));
        }
        let (parent, matrix) = match &place.within {
            Some((part, matrix)) => (Some(part), matrix),
            None => (place.home.as_ref(), &place.to_home),
        };
        let name = self.copier.take(self.reader.graph, entry.node);
        let Some(node_type) = self.reader.graph.node_type(entry.node).cloned() else {
            return;
        };
        self.note_hidden(index);
        // A Switch that is dissolved no longer hides it.
        let is_unchosen = has_shapes
            && !self.ownership.shows[index]
            && entry
                .grouping
                .as_ref()
                .is_none_or(|it| self.reader.graph.get(entry.node, it.visible));

        // A sensor or a light acts on its siblings, and so cannot be wrapped.
        let has_place = entry.grouping.is_some()
            || entry.end > index + 1
            || node_type.fields.iter().any(|it| it.unit == Unit::Length)
                && !matches!(node_type.facet(), Some(Sensor::Pointing(_)));
        if &*node_type.name == "DirectionalLight" && !is_identity(matrix) {
            let direction = matrix.transform_vector(
                &self
                    .reader
                    .graph
                    .get(entry.node, DirectionalLight::direction)
                    .cast(),
            );
            let mut light = self.copier.document.scene.nodes[&name].clone();
            light = light.with(
                DirectionalLight::direction,
                direction
                    .try_normalize(0.0)
                    .unwrap_or(direction)
                    .cast::<f32>(),
            );
            self.copier.document.scene.nodes.insert(name.clone(), light);
        }
        if is_unchosen || has_place && !is_identity(matrix) {
            let mut seat = with_children(
                placed(NodeDef::of::<Transform>(), matrix),
                vec![name.clone()],
            );
            if is_unchosen {
                seat = seat.with(Transform::visible, false);
            }
            self.add_to(parent, &format!("{name}_seat"), seat);
        } else {
            adopt(&mut self.copier.document.scene, parent, name);
        }
    }

    /// Notes what is hidden at or beneath an entry.
    fn note_hidden(&mut self, top: usize) {
        let (entries, mut index) = (&self.tree.entries, top);
        while index < entries[top].end {
            if self.ownership.shows[index] {
                index += 1;
                continue;
            }
            let has_shapes =
                (index..entries[index].end).any(|it| self.reader.is::<Shape>(entries[it].node));
            let title = self.ownership.titles[index]
                .clone()
                .unwrap_or_else(|| self.reader.graph.path(entries[index].node));
            self.hidden
                .extend((has_shapes && !self.ownership.is_taken[index]).then_some(title));
            index = entries[index].end;
        }
    }
}
