//! Finds the solid parts of a body among the nodes beneath it.

use std::collections::BTreeMap;

use fieldroute_core::{NodeId, Value};
use fieldroute_geometry::solid::Surface as Triangles;
use nalgebra::{Isometry3, Matrix4, Vector3};

use super::part::Part;
use super::shaping::{Choice, Recipe};
use super::surface::{self, Surface};
use crate::facets::{Collidable, Geometry, MaterialSource};
use crate::library::{Appearance, RigidBody, Shape, SolidPart, Spawner};
use crate::meshes::{self, Meshes};
use crate::placement::Placement;
use crate::reader::Reader;
use crate::substances::{self, Substance};
use crate::tree::{Entry, flatten};

/// What to gather, and how.
pub(super) struct Source<'a> {
    pub roots: &'a [NodeId],
    /// The body's own scale, from its parents.
    pub scale: Vector3<f32>,
    /// Whether hidden nodes are left out, as they are when a body collides as it looks.
    pub visible_only: bool,
    /// Whether the poses of `roots` are the body's own, and so no offset.
    pub skips_root_poses: bool,
    pub recipe: Recipe,
    /// The body's `substance`.
    pub substance: &'a str,
}

/// The parts beneath `source`. Appends to `read` every node that they depend on.
pub(super) fn gather(
    reader: &mut Reader<'_>,
    meshes: &mut Meshes,
    source: &Source<'_>,
    read: &mut Vec<NodeId>,
) -> Vec<Part> {
    // A body within a body is a body of its own.
    let entries = flatten(reader, source.roots, |reader, node| {
        !reader.is::<RigidBody>(node) && !reader.is::<Spawner>(node)
    });
    let scaled = Matrix4::new_nonuniform_scaling(&source.scale);
    let mut matrices = vec![scaled; entries.len()];
    let mut parts = Vec::new();
    // The Shapes of each SolidPart.
    let mut members: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    let mut index = 0;
    while let Some(entry) = entries.get(index) {
        read.extend(entry.grouping.as_ref().map(|_| entry.node));
        if source.visible_only && !entry.shows(&entries, reader.graph) {
            index = entry.end;
            continue;
        }
        let above = entry.parent.map_or(scaled, |parent| matrices[parent]);
        let is_body_pose = source.skips_root_poses && entry.parent.is_none();
        matrices[index] = if is_body_pose {
            above
        } else {
            entry.matrix(&above, reader.graph)
        };

        let shape = Some(entry.node).filter(|&it| reader.is::<Shape>(it));
        if let Some(geometry) = shape.and_then(|it| reader.part(it, Shape::geometry)) {
            read.extend(meshes::parts(reader.graph, geometry));
            let mut path = std::iter::successors(entry.parent, |&it| entries[it].parent);
            match path.find(|&it| reader.is::<SolidPart>(entries[it].node)) {
                Some(owner) => members.entry(owner).or_default().push(index),
                None => {
                    let bare = solids(
                        reader,
                        meshes,
                        &[(geometry, matrices[index])],
                        geometry,
                        source.recipe,
                    );
                    parts.extend(dressed(
                        reader,
                        bare,
                        &entries,
                        index,
                        source.substance,
                        read,
                    ));
                }
            }
        }
        index += 1;
    }
    for (owner, shapes) in members {
        let owner = entries[owner].node;
        let geometry_of = |&it: &usize| {
            Some((
                reader.part(entries[it].node, Shape::geometry)?,
                matrices[it],
            ))
        };
        let geometries: Vec<_> = shapes.iter().filter_map(geometry_of).collect();
        let recipe = source.recipe.of_part(reader, owner);
        let bare = solids(reader, meshes, &geometries, owner, recipe);
        let density = match reader.get(owner, SolidPart::mass) {
            0.0 => reader.get(owner, SolidPart::density),
            mass => mass / bare.iter().map(Part::volume).sum::<f32>(),
        };
        let density = Some(density).filter(|it| it.is_normal());
        let own = reader.get(owner, SolidPart::substance);
        let substance = if &*own == "NONE" {
            source.substance
        } else {
            &own
        };
        let whole = dressed(reader, bare, &entries, shapes[0], substance, read);
        parts.extend(whole.into_iter().map(|it| Part {
            density,
            owner: Some(owner),
            ..it
        }));
    }
    parts
}

/// Gives parts the substance of the Shape at `index`, and what the collidables around it say.
fn dressed(
    reader: &mut Reader<'_>,
    mut parts: Vec<Part>,
    entries: &[Entry],
    index: usize,
    substance: &str,
    read: &mut Vec<NodeId>,
) -> Vec<Part> {
    if parts.is_empty() {
        return parts;
    }
    let path = std::iter::successors(entries[index].parent, |&it| entries[it].parent);
    let collidables: Vec<(NodeId, Collidable)> = path
        .filter_map(|it| Some((entries[it].node, reader.facet(entries[it].node)?)))
        .collect();
    let substance = match substance {
        substances::AUTO => inferred(reader, entries[index].node, read),
        name => substances::named(name),
    };
    let is_enabled = (collidables.iter()).all(|(node, it)| reader.get(*node, it.enabled));
    let surface = collidables.iter().find_map(|(node, it)| {
        let material = surface::material(reader, *node, it.material)?;
        read.push(material);
        Some(Surface::of(reader, material))
    });
    let layers =
        (collidables.iter()).find_map(|(node, it)| surface::layers(reader, *node, it.layers));
    for part in &mut parts {
        (part.substance, part.is_enabled, part.surface, part.layers) =
            (substance, is_enabled, surface, layers);
        part.collidables = collidables.iter().map(|(node, _)| *node).collect();
    }
    parts
}

/// What a Shape's look says that it is made of. Appends to `read` the nodes that say so.
pub(crate) fn inferred(
    reader: &mut Reader<'_>,
    shape: NodeId,
    read: &mut Vec<NodeId>,
) -> Option<&'static Substance> {
    let appearance = reader.part_of_type::<Appearance>(shape, Shape::appearance);
    let material = appearance.and_then(|it| reader.part(it, Appearance::material));
    read.extend(appearance.into_iter().chain(material));
    let mut names = material
        .into_iter()
        .chain(appearance)
        .filter_map(|it| reader.graph.name_of(it));
    let found = names.find_map(|it| substances::in_name(it)).or_else(|| {
        let source = reader.facet::<MaterialSource>(material?)?;
        substances::looking_like(&(source.front)(reader, material?))
    });
    if found.is_none() {
        reader.warn(
            shape,
            "its substance cannot be inferred, as it has no lit material",
        );
    }
    found
}

/// A geometry as one convex part, under `matrix`.
pub(super) fn convex(
    reader: &mut Reader<'_>,
    meshes: &mut Meshes,
    node: NodeId,
    matrix: &Matrix4<f32>,
) -> Option<Part> {
    solids(reader, meshes, &[(node, *matrix)], node, Recipe::HULL).pop()
}

/// Geometries as parts, each under its matrix: exact where engines have such a form, and the rest made from
/// their meshes together. Warnings about those go to `subject`.
fn solids(
    reader: &mut Reader<'_>,
    meshes: &mut Meshes,
    geometries: &[(NodeId, Matrix4<f32>)],
    subject: NodeId,
    mut recipe: Recipe,
) -> Vec<Part> {
    let (mut parts, mut triangles) = (Vec::new(), Triangles::default());
    let is_alone = geometries.len() == 1;
    let keeps_forms = is_alone || matches!(recipe.choice, Choice::Auto | Choice::Concave);
    let is_wanted = recipe.choice != Choice::None;
    for &(node, matrix) in geometries.iter().filter(|_| is_wanted) {
        let Some(geometry) = reader.facet::<Geometry>(node) else {
            reader.warn(node, "a body has it as a geometry, but it cannot collide");
            continue;
        };
        if let Some(placement) = Placement::of(&matrix).filter(|it| keeps_forms && it.is_square())
            && let Some(solid) = (geometry.solid)(reader, node, placement.scale.abs())
        {
            let origin = placement.point_to_world(Vector3::zeros());
            parts.push(Part::bare(
                solid,
                Isometry3::from_parts(origin.into(), placement.rotation),
            ));
            continue;
        }
        let Some(look) = meshes.look(reader, node) else {
            continue;
        };
        if look.mesh.triangles.is_empty() && !look.mesh.is_empty() {
            reader.warn(node, "it does not collide, as it is only lines or points");
        }
        let matrix = matrix.prepend_nonuniform_scaling(&look.scale);
        triangles.add(&look.mesh, &matrix.cast());
        // A hull would thicken a flat floor.
        let is_flat = matrix.fixed_view::<3, 3>(0, 0).determinant() == 0.0;
        if is_alone && geometry.is_convex && (recipe.is_moving || !is_flat) {
            recipe = recipe.for_convex();
        }
    }
    if !triangles.triangles.is_empty() {
        parts.extend(recipe.shape(reader, &meshes.splitter, subject, triangles));
    }
    parts
}

/// The collidables in a body's `geometry`, each with its facet.
pub(super) fn collidables(reader: &mut Reader<'_>, body: NodeId) -> Vec<(NodeId, Collidable)> {
    let held = reader
        .graph
        .value(body, RigidBody::geometry.index())
        .map(Value::nodes);
    let held = held.unwrap_or_default().to_vec();
    let nodes = held.into_iter().map(|it| reader.graph.stand_in(it));
    nodes
        .filter_map(|node| Some((node, reader.facet(node)?)))
        .collect()
}
