//! Takes a running scene apart. The groups around its parts are dissolved, and all else is kept as it was.

use std::collections::HashSet;

use fieldroute_core::{Authored, Document, Edit, List, Name, NodeDef, NodeId, ScopeName, Unit};
use fieldroute_geometry::solid::Surface;
use nalgebra::{Matrix4, Vector3};
use rayon::prelude::*;

use super::copying::{Copier, own_name};
use super::drafting::{Names, adopt, is_identity, placed, prune, with_children};
use super::model::{Import, Model, Part};
use super::ownership::Ownership;
use super::weights::{Stated, field_of};
use crate::facets::{Frame, Sensor};
use crate::library::{
    Coordinate, DirectionalLight, Group, IndexedFaceSet, Shape, SolidPart, Transform,
};
use crate::meshes::Meshes;
use crate::physics::substance_of_shape;
use crate::reader::{Problems, Reader};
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
        match self.tree.entries[index].grouping.map(|it| it.frame) {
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
        if let Some((name, heir)) =
            name.zip(heir.filter(|it| !it.is_empty() && !self.ownership.is_animated[index]))
        {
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
        let is_split = |it: usize| {
            self.import.splits
                && place.carrier.is_none()
                && self.reader.is::<Shape>(self.tree.entries[it].node)
        };
        if place.within.as_ref().is_some_and(|it| it.0.is_empty())
            && (index..entry.end).any(is_split)
        {
            return self
                .dissolved
                .extend(own_name(self.reader.graph, entry.node));
        }
        let (parent, matrix) = match &place.within {
            Some((part, matrix)) if !part.is_empty() => (Some(part), matrix),
            _ => (place.home.as_ref(), &place.to_home),
        };
        let name = self.copier.take(self.reader.graph, entry.node);
        let Some(node_type) = self.reader.graph.node_type(entry.node).cloned() else {
            return;
        };
        let has_shapes =
            (index..entry.end).any(|it| self.reader.is::<Shape>(self.tree.entries[it].node));
        self.note_hidden(index);
        // A Switch that is dissolved no longer hides it.
        let is_unchosen = has_shapes
            && !self.ownership.shows[index]
            && entry
                .grouping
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

    /// A Shape's triangles in the world, and the counts of its mesh.
    fn surface_of(&mut self, shape: usize) -> (Surface, [usize; 3]) {
        let mut surface = Surface::default();
        let geometry = self
            .reader
            .part(self.tree.entries[shape].node, Shape::geometry);
        let Some(look) = geometry.and_then(|it| self.meshes.look(&mut self.reader, it)) else {
            return (surface, [0; 3]);
        };
        let mut matrix = Matrix4::new_nonuniform_scaling(&look.scale.cast::<f64>());
        for entry in self.tree.path_up(shape) {
            matrix = self.own_matrix(entry) * matrix;
        }
        surface.add(&look.mesh, &(self.import.matrix() * matrix));
        (
            surface,
            [1, look.mesh.positions.len(), look.mesh.triangles.len()],
        )
    }

    /// The place within a part that has been split has an empty name.
    fn add_part(&mut self, index: usize, mut place: Place) -> Place {
        let (tree, shapes) = (self.tree, self.ownership.shapes[index].clone());
        let is_drawn = |it: &usize| {
            self.reader
                .part(tree.entries[*it].node, Shape::geometry)
                .is_some()
        };
        let first = tree.entries[shapes.iter().copied().find(is_drawn).unwrap_or(shapes[0])].node;
        let title = self.ownership.titles[index]
            .clone()
            .unwrap_or("Part".into());
        // Its own, that of what is around nothing else, its Shapes', and any that stands among its children.
        let is_only_around = |outer: &usize| {
            tree.beneath(*outer)
                .all(|it| it == index || self.ownership.shapes[it].is_empty())
        };
        let sources = tree
            .path_up(index)
            .take(1)
            .chain(tree.path_up(index).skip(1).take_while(is_only_around));
        let children = tree.beneath(index).filter(|&it| {
            tree.entries[it].parent == Some(index)
                && !self.ownership.holds_parts[it]
                && self.ownership.shapes[it].is_empty()
        });
        let sources: Vec<NodeId> = sources
            .chain(children)
            .chain(shapes.iter().copied())
            .map(|it| tree.entries[it].node)
            .collect();
        let mut doubts = Vec::new();
        let stated = Stated::in_metadata_of(self.reader.graph, &sources, &mut doubts);
        self.warnings
            .extend(doubts.into_iter().map(|it| format!("{title}: {it}")));
        // A part with no material is no fault here: the table says what it is taken to be.
        let mut quiet = Reader {
            graph: self.reader.graph,
            problems: &mut Problems::default(),
        };
        let inferred = substance_of_shape(&mut quiet, first, &mut Vec::new());
        let aliases: Vec<String> = tree
            .path_up(index)
            .filter_map(|it| self.ownership.titles[it].clone())
            .collect();
        let surfaces: Vec<_> = shapes.iter().map(|&it| self.surface_of(it)).collect();

        let add = |survey: &mut Self,
                   title: &str,
                   place: &Place,
                   (surface, counts),
                   node: NodeDef,
                   stated| {
            let name = survey.part_names.fresh(title).to_string();
            let node = survey
                .copier
                .add(&format!("{name}_part"), node.with(SolidPart::name, &*name));
            survey.parts.push(Part {
                name,
                aliases: aliases.clone(),
                node: node.clone(),
                home: place.home.clone(),
                carrier: place.carrier.clone(),
                to_world: place.to_world,
                to_home: place.to_home,
                counts,
                surface,
                stated,
                inferred,
                indexed: Default::default(),
            });
            node
        };
        let mut shells = Vec::new();
        if self.import.splits && place.carrier.is_none() {
            for (&shape, (surface, _)) in shapes.iter().zip(&surfaces) {
                shells.extend(
                    surface
                        .clone()
                        .welded()
                        .shells()
                        .into_iter()
                        .map(|it| (shape, it)),
                );
            }
        }
        if shells.len() > shapes.len() {
            let loose = Place {
                to_home: Matrix4::identity(),
                to_world: Matrix4::identity(),
                ..place.clone()
            };
            for (number, (shape, shell)) in shells.into_iter().enumerate() {
                let node = with_children(
                    NodeDef::of::<SolidPart>(),
                    vec![self.shape_of_shell(tree.entries[shape].node, &shell, &title)],
                );
                let counts = [1, shell.points.len(), shell.triangles.len()];
                add(
                    self,
                    &format!("{title}_{}", number + 1),
                    &loose,
                    (shell, counts),
                    node,
                    Stated {
                        mass: None,
                        ..stated
                    },
                );
            }
            place.within = Some(("".into(), Matrix4::identity()));
            return place;
        }
        let mut whole = (Surface::default(), [0; 3]);
        for (surface, counts) in surfaces {
            whole.0.append(&surface);
            whole.1 = [0, 1, 2].map(|it| whole.1[it] + counts[it]);
        }
        let mut node = NodeDef::of::<SolidPart>();
        let metadata = field_of(self.reader.graph, tree.entries[index].node, "metadata");
        if let Some(&metadata) = metadata.as_ref().and_then(|it| it.nodes().first()) {
            let metadata = self.copier.take(self.reader.graph, metadata);
            node.fields
                .insert("metadata".into(), Authored::Node(Some(metadata)));
        }
        place.within = Some((
            add(self, &title, &place, whole, node, stated),
            Matrix4::identity(),
        ));
        place
    }

    fn shape_of_shell(&mut self, original: NodeId, shell: &Surface, title: &str) -> Name {
        let points: List<Vector3<f32>> = shell.points.iter().map(|it| it.coords.cast()).collect();
        let corners: List<i32> = shell
            .triangles
            .iter()
            .flat_map(|&[a, b, c]| [a as i32, b as i32, c as i32, -1])
            .collect();
        let points = self.copier.add(
            "Coordinate",
            NodeDef::of::<Coordinate>().with(Coordinate::point, points),
        );
        let faces = NodeDef::of::<IndexedFaceSet>()
            .with_node(IndexedFaceSet::coord, &points)
            .with(IndexedFaceSet::coordIndex, corners);
        let faces = self.copier.add(
            "IndexedFaceSet",
            faces
                .with(IndexedFaceSet::solid, false)
                .with(IndexedFaceSet::creaseAngle, 0.6),
        );
        let mut shape = NodeDef::of::<Shape>().with_node(Shape::geometry, &faces);
        if let Some(appearance) = self.reader.part(original, Shape::appearance) {
            shape = shape.with_node(
                Shape::appearance,
                &self.copier.take(self.reader.graph, appearance),
            );
        }
        let geometry = self.reader.part(original, Shape::geometry);
        let graph = &mut *self.reader.graph;
        let is_painted = ["color", "texCoord"].iter().any(|field| {
            geometry
                .and_then(|it| field_of(graph, it, field))
                .is_some_and(|it| !it.nodes().is_empty())
        });
        let loss = format!(
            "{title}: its shells keep its material, but not its vertices' colours or texture coordinates"
        );
        self.warnings
            .extend((is_painted && !self.warnings.contains(&loss)).then_some(loss));
        self.copier.add("Shape", shape)
    }

    fn finish(mut self, has_physics: bool) -> Model {
        let mut frame = self.copier.document;
        let is_retained = |name: &Name| {
            self.retained
                .iter()
                .any(|&it| self.reader.graph.name_of(it) == Some(name))
        };
        self.dissolved.retain(|it| !is_retained(it));
        // An Import names a node in an Inline, which has been copied if it is needed.
        let is_cut_off = |node: &NodeDef| {
            &*node.type_name == "Import" && node.held().any(|it| self.dissolved.contains(it))
        };
        let imports: Vec<Name> = frame
            .scene
            .nodes
            .iter()
            .filter(|it| is_cut_off(it.1))
            .map(|it| it.0.clone())
            .collect();
        frame.scene.root.retain(|it| !imports.contains(it));
        self.dissolved.extend(imports);
        for route in prune(&mut frame.scene, self.dissolved) {
            self.warnings.push(format!(
                "the route from {} to {} is dropped, as one end was a group around parts",
                route.from, route.to
            ));
        }
        let mut names = Names::beside(&frame.scene);
        let mut rename = |from: &Name, wanted: &str| {
            let edit = Edit::RenameNode {
                scope: ScopeName::Scene,
                from: from.clone(),
                to: names.fresh(wanted),
            };
            match (frame.apply(&edit), edit) {
                (Ok(_), Edit::RenameNode { to, .. }) => Some(to),
                _ => None,
            }
        };
        for (group, title) in self.heirs {
            let renamed = rename(&group, &title);
            (self
                .parts
                .iter_mut()
                .filter(|it| it.home.as_ref() == Some(&group)))
            .for_each(|it| it.home = renamed.clone().or(it.home.take()));
        }
        // A part's own Shape gives its name up to the body.
        for (index, entry) in self.tree.entries.iter().enumerate() {
            let is_whole_part =
                !self.ownership.shapes[index].is_empty() && !self.ownership.is_animated[index];
            if let Some(name) = own_name(self.reader.graph, entry.node)
                .filter(|_| is_whole_part && self.ownership.titles[index].is_some())
            {
                rename(&name, &format!("{name}_shape"));
            }
        }
        self.parts
            .par_iter_mut()
            .for_each(|it| it.surface = std::mem::take(&mut it.surface).welded());
        Model {
            import: self.import,
            frame,
            parts: self.parts,
            hidden: self.hidden,
            warnings: self.warnings,
            has_physics,
        }
    }
}
