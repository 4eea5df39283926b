//! Makes a part of the Shapes that a node owns, or one of each of their shells.

use fieldroute_core::{Authored, List, Name, NodeDef, NodeId};
use fieldroute_geometry::solid::Surface;
use nalgebra::{Matrix4, Vector3};

use super::{Place, Survey};
use crate::cad::drafting::with_children;
use crate::cad::model::Part;
use crate::cad::weights::{Stated, field_of};
use crate::library::{Appearance, Coordinate, IndexedFaceSet, Shape, SolidPart};
use crate::physics::substance_of_shape;
use crate::reader::{Problems, Reader};
use crate::substances;

impl Survey<'_> {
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

    /// Gives the place within it.
    pub(super) fn add_part(&mut self, index: usize, mut place: Place) -> Place {
        place.is_split = false;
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
        let appearance = self
            .reader
            .part_of_type::<Appearance>(first, Shape::appearance);
        let material = appearance.and_then(|it| self.reader.part(it, Appearance::material));
        let is_material_named = (appearance.into_iter().chain(material)).any(|it| {
            self.reader
                .graph
                .name_of(it)
                .is_some_and(|it| substances::in_name(it).is_some())
        });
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
                is_material_named,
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
            (place.within, place.is_split) = (None, true);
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
}
