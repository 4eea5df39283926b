//! Finds the solid parts of a body among the nodes beneath it.

use fieldroute_core::{NodeId, Value};
use fieldroute_geometry::{Bounds, Enclosure, MassProperties, convex_hull, hull_gap, is_closed};
use fieldroute_physics::Shape as Solid;
use nalgebra::{Isometry3, Matrix4, Point3, Vector3};

use super::surface::{self, Surface};
use crate::facets::{Collidable, Geometry, MaterialSource};
use crate::library::{Appearance, RigidBody, Shape, Spawner};
use crate::meshes::{self, Meshes};
use crate::placement::Placement;
use crate::reader::Reader;
use crate::substances::{self, Substance};
use crate::tree::flatten;

/// A mesh whose surface lies deeper than this share of its size beneath its hull draws a warning.
const NOTICEABLE_HOLLOW: f32 = 0.02;

#[derive(Clone, PartialEq)]
pub(super) struct Part {
    pub solid: Solid,
    /// In the body's rigid frame, which has no scale.
    pub offset: Isometry3<f32>,
    /// That of the mesh itself, where it collides as its hull.
    pub measure: Option<MassProperties>,
    pub substance: Option<&'static Substance>,
    pub is_enabled: bool,
    /// The collidables that it lies within, innermost first.
    pub collidables: Vec<NodeId>,
    /// That of the innermost collidable that has a material.
    pub surface: Option<Surface>,
    /// The same for layers, a bit each.
    pub layers: Option<u32>,
}

/// What to gather, and how.
pub(super) struct Source<'a> {
    pub roots: &'a [NodeId],
    /// The body's own scale, from its parents.
    pub scale: Vector3<f32>,
    /// Whether hidden nodes are left out, as they are when a body collides as it looks.
    pub visible_only: bool,
    /// Whether the poses of `roots` are the body's own, and so no offset.
    pub skips_root_poses: bool,
    pub is_moving: bool,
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
    let mut index = 0;
    while let Some(entry) = entries.get(index) {
        read.extend(entry.grouping.map(|_| entry.node));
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
            let path = std::iter::successors(entry.parent, |&it| entries[it].parent);
            let collidables: Vec<(NodeId, Collidable)> = path
                .filter_map(|it| Some((entries[it].node, reader.facet(entries[it].node)?)))
                .collect();
            if let Some(bare) = solid(reader, meshes, geometry, &matrices[index], source.is_moving)
            {
                parts.push(Part {
                    substance: match source.substance {
                        substances::AUTO => inferred(reader, entry.node, read),
                        name => substances::named(name),
                    },
                    is_enabled: collidables
                        .iter()
                        .all(|(node, it)| reader.get(*node, it.enabled)),
                    surface: collidables.iter().find_map(|(node, it)| {
                        let material = surface::material(reader, *node, it.material)?;
                        read.push(material);
                        Some(Surface::of(reader, material))
                    }),
                    layers: (collidables.iter())
                        .find_map(|(node, it)| surface::layers(reader, *node, it.layers)),
                    collidables: collidables.into_iter().map(|(node, _)| node).collect(),
                    ..bare
                });
            }
        }
        index += 1;
    }
    parts
}

/// What a Shape's look says that it is made of. Appends to `read` the nodes that say so.
fn inferred(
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

impl Part {
    fn bare(solid: Solid, offset: Isometry3<f32>) -> Self {
        Self {
            solid,
            offset,
            measure: None,
            substance: None,
            is_enabled: true,
            collidables: Vec::new(),
            surface: None,
            layers: None,
        }
    }
}

/// A geometry as a part, under `matrix`: exact where engines have such a form, or else made from its mesh.
pub(super) fn solid(
    reader: &mut Reader<'_>,
    meshes: &mut Meshes,
    node: NodeId,
    matrix: &Matrix4<f32>,
    is_moving: bool,
) -> Option<Part> {
    let Some(geometry) = reader.facet::<Geometry>(node) else {
        reader.warn(node, "a body has it as a geometry, but it cannot collide");
        return None;
    };
    let placement = Placement::of(matrix);
    if let Some(placement) = placement.filter(Placement::is_square)
        && let Some(solid) = (geometry.solid)(reader, node, placement.scale.abs())
    {
        let origin = placement.point_to_world(Vector3::zeros());
        return Some(Part::bare(
            solid,
            Isometry3::from_parts(origin.into(), placement.rotation),
        ));
    }

    let look = meshes.look(reader, node)?;
    let matrix = matrix.prepend_nonuniform_scaling(&look.scale);
    let (points, mut triangles) = look.mesh.welded();
    let points: Vec<Point3<f32>> = points.iter().map(|it| matrix.transform_point(it)).collect();
    if triangles.is_empty() {
        if look.mesh.triangles.is_empty() && !look.mesh.is_empty() {
            reader.warn(node, "it does not collide, as it is only lines or points");
        }
        return None;
    }
    if points.iter().all(|point| *point == points[0]) {
        reader.warn(node, "it does not collide, as it has no size");
        return None;
    }
    if is_moving
        && !geometry.is_convex
        && (hull_gap(&look.mesh) > NOTICEABLE_HOLLOW || is_open_shell(&points, &triangles))
    {
        let message = "it is concave or open, and its moving body collides as its convex hull";
        reader.warn(node, message);
    }
    if placement.is_some_and(|it| it.scale.x < 0.0) {
        triangles
            .iter_mut()
            .for_each(|triangle| triangle.swap(1, 2));
    }
    let measure =
        (is_moving && !geometry.is_convex).then(|| weigh(reader, node, &points, &triangles));
    // A hull would thicken a flat floor.
    let is_flat = matrix.fixed_view::<3, 3>(0, 0).determinant() == 0.0;
    let solid = if is_moving || (geometry.is_convex && !is_flat) {
        Solid::Hull {
            points: convex_hull(&points)?.into(),
        }
    } else {
        Solid::Mesh {
            points: points.into(),
            triangles: triangles.into(),
        }
    };
    Some(Part {
        measure: measure.flatten(),
        ..Part::bare(solid, Isometry3::identity())
    })
}

/// What a mesh encloses, or `None` if its hull must stand in.
fn weigh(
    reader: &mut Reader<'_>,
    node: NodeId,
    points: &[Point3<f32>],
    triangles: &[[u32; 3]],
) -> Option<MassProperties> {
    let enclosure = Enclosure::of(points, triangles);
    let fault = match &enclosure {
        None => Some("it encloses nothing, so its body's mass counts it as a thin plate"),
        Some(it) if it.has_holes => {
            Some("it is open, so its body's mass is that of the mesh with its holes capped")
        }
        Some(it) if it.is_inside_out => {
            Some("it is inside out, so its body's mass is that of the mesh turned right side out")
        }
        Some(_) => None,
    };
    fault.into_iter().for_each(|it| reader.warn(node, it));
    enclosure.map(|it| it.solid)
}

/// Whether a mesh has a rim and is not flat, as a bowl does. All of it may lie on its hull, which
/// closes it nonetheless.
fn is_open_shell(points: &[Point3<f32>], triangles: &[[u32; 3]]) -> bool {
    let size = Bounds::around(points.iter().copied()).map_or(0.0, |it| it.size().max());
    let points = points.into();
    !is_closed(triangles) && Solid::Hull { points }.thickness() > NOTICEABLE_HOLLOW * size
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
