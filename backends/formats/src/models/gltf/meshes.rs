//! A glTF's meshes, to Shapes.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use fieldroute_core::{ColorRgba, List, Name, NodeDef};
use nalgebra::Vector3;

use super::accessors::Data;
use super::extras;
use super::materials::{Materials, shown};
use super::schema::{Material, Primitive, Root, item};
use crate::models::builder::{Builder, Fill, share};
use crate::models::outcome::{Outcome, refusal};

/// glTF's numbers for what a primitive draws.
const POINTS: u32 = 0;
const LINES: u32 = 1;
const LINE_LOOP: u32 = 2;
const LINE_STRIP: u32 = 3;
const TRIANGLES: u32 = 4;
const TRIANGLE_STRIP: u32 = 5;
const TRIANGLE_FAN: u32 = 6;

/// An array of something for each vertex.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Attribute {
    Position,
    Normal,
    /// These two depend on the material, whose index they hold. A PhysicalMaterial takes colours
    /// in linear light, and the others as they are shown.
    Color {
        material: Option<usize>,
        is_linear: bool,
    },
    TexturePoint(Option<usize>),
}

pub(super) struct Meshes<'a> {
    root: &'a Root,
    materials: Materials,
    /// By mesh.
    shapes: HashMap<usize, Vec<Name>>,
    /// By accessor.
    attributes: HashMap<(usize, Attribute), Name>,
}

impl<'a> Meshes<'a> {
    pub fn new(root: &'a Root) -> Self {
        Self {
            root,
            materials: Materials::default(),
            shapes: HashMap::new(),
            attributes: HashMap::new(),
        }
    }

    /// One for each primitive, and the same ones for each node that uses the mesh.
    pub fn shapes(
        &mut self,
        index: usize,
        data: &mut Data<'_>,
        builder: &mut Builder<'_>,
    ) -> Outcome<Vec<Name>> {
        if let Some(made) = self.shapes.get(&index) {
            return Ok(made.clone());
        }
        let mesh = item(&self.root.meshes, index, "mesh")?;
        let mut shapes = Vec::new();
        for primitive in &mesh.primitives {
            shapes.extend(self.shape(primitive, data, builder)?);
        }
        let metadata = if shapes.is_empty() {
            None
        } else {
            extras::add(&mesh.extras, builder)?
        };
        let added = shapes
            .into_iter()
            .map(|it| builder.add(it.hold("metadata", metadata.clone())));
        let names: Vec<Name> = added.collect::<Outcome<_>>()?;
        self.shapes.insert(index, names.clone());
        Ok(names)
    }

    fn shape(
        &mut self,
        primitive: &Primitive,
        data: &mut Data<'_>,
        builder: &mut Builder<'_>,
    ) -> Outcome<Option<NodeDef>> {
        let Some(&positions) = primitive.attributes.get("POSITION") else {
            builder.warn("primitives with no `POSITION` are left out");
            return Ok(None);
        };
        if !primitive.targets.is_empty() {
            builder.warn("morph targets are left out: their meshes are drawn in their base shape");
        }
        let root = self.root;
        let material = primitive
            .material
            .map(|it| item(&root.materials, it, "material"))
            .transpose()?;
        let count = item(&root.accessors, positions, "accessor")?.count;
        let mode = primitive.mode.unwrap_or(TRIANGLES);
        let has_normals = primitive.attributes.contains_key("NORMAL");
        let can_be_lit = mode >= TRIANGLES || has_normals;
        let is_linear = can_be_lit && material.is_some_and(|it| it.extensions.unlit.is_none());

        let mapping = material
            .and_then(Material::mapping)
            .filter(|_| mode >= TRIANGLES);
        let set = mapping.map(|it| format!("TEXCOORD_{}", it.set));
        if let Some(set) = set
            .as_ref()
            .filter(|it| !primitive.attributes.contains_key(*it))
        {
            builder.warn(format!(
                "a textured mesh has no `{set}`, so its texture is laid by its bounds"
            ));
        }
        let wanted = [
            ("coord", Some("POSITION"), Attribute::Position),
            ("normal", Some("NORMAL"), Attribute::Normal),
            (
                "color",
                Some("COLOR_0"),
                Attribute::Color {
                    material: primitive.material,
                    is_linear,
                },
            ),
            (
                "texCoord",
                set.as_deref(),
                Attribute::TexturePoint(primitive.material),
            ),
        ];
        let mut held = Vec::new();
        for (field, key, attribute) in wanted {
            let Some(&accessor) = key.and_then(|it| primitive.attributes.get(it)) else {
                continue;
            };
            let length = item(&root.accessors, accessor, "accessor")?.count;
            if length != count {
                return Err(refusal(format!(
                    "accessor {accessor} has {length} elements, and its mesh has {count} vertices"
                )));
            }
            let name = match self.attributes.entry((accessor, attribute)) {
                Entry::Occupied(made) => made.into_mut(),
                Entry::Vacant(new) => {
                    let node = array(accessor, attribute, material, data, builder)?;
                    new.insert(builder.add(node)?)
                }
            };
            held.push((field, name.clone()));
        }

        let indices = match primitive.indices {
            Some(accessor) => data.indices(accessor, count, builder)?,
            None => {
                builder.spend(count.saturating_mul(size_of::<i32>()))?;
                (0..count as i32).collect()
            }
        };
        let mut geometry = joined(mode, indices, count, builder)?;
        if mode >= TRIANGLES {
            // Without normals, glTF's faces are flat.
            geometry = (geometry.set("normalPerVertex", has_normals))
                .set("solid", !material.is_some_and(|it| it.double_sided));
        }
        let geometry = held
            .into_iter()
            .fold(geometry, |node, (field, it)| node.hold(field, it));
        let appearance = match primitive.material {
            Some(index) => Some(
                self.materials
                    .appearance(root, index, can_be_lit, data, builder)?,
            ),
            None => can_be_lit.then(|| builder.plain_appearance()).transpose()?,
        };
        Ok(Some(
            NodeDef::new("Shape")
                .hold("geometry", builder.add(geometry)?)
                .hold("appearance", appearance),
        ))
    }
}

fn array(
    accessor: usize,
    attribute: Attribute,
    material: Option<&Material>,
    data: &mut Data<'_>,
    builder: &mut Builder<'_>,
) -> Outcome<NodeDef> {
    let vectors = |all: Vec<[f32; 3]>| all.into_iter().map(Vector3::from).collect::<List<_>>();
    Ok(match attribute {
        Attribute::Position => {
            NodeDef::new("Coordinate").set("point", vectors(data.finite(accessor, builder)?))
        }
        Attribute::Normal => {
            NodeDef::new("Normal").set("vector", vectors(mended(accessor, data, builder)?))
        }
        Attribute::TexturePoint(_) => {
            let points = mended(accessor, data, builder)?;
            let moved = material
                .and_then(Material::mapping)
                .map(|it| it.apply(&points));
            NodeDef::new("TextureCoordinate").set("point", moved.unwrap_or_default())
        }
        Attribute::Color { is_linear, .. } => {
            let encoded = if is_linear { share } else { shown };
            let colors = match data.width(accessor)? {
                3 => Vec::from_iter(
                    mended(accessor, data, builder)?
                        .into_iter()
                        .map(|[r, g, b]| [r, g, b, 1.0]),
                ),
                _ => mended(accessor, data, builder)?,
            };
            // glTF's multiply the material's colour, and X3D's replace it.
            let base = material.map_or([1.0; 4], Material::base_color);
            let tinted = colors.into_iter().map(|it| {
                let [red, green, blue] =
                    [0, 1, 2].map(|channel| encoded(it[channel] * base[channel]));
                ColorRgba([red, green, blue, share(it[3])])
            });
            NodeDef::new("ColorRGBA").set("color", tinted.collect::<List<_>>())
        }
    })
}

/// With 0 for the numbers that are not finite.
fn mended<const N: usize>(
    accessor: usize,
    data: &mut Data<'_>,
    builder: &mut Builder<'_>,
) -> Outcome<Vec<[f32; N]>> {
    let mut all = data.floats(accessor, builder)?;
    let bad = all
        .as_flattened_mut()
        .iter_mut()
        .filter(|it| !it.is_finite());
    if bad.map(|it| *it = 0.0).count() > 0 {
        builder.warn(format!(
            "accessor {accessor} has numbers that are not finite, which are read as 0"
        ));
    }
    Ok(all)
}

/// The geometry that joins `count` vertices as a primitive's mode says.
fn joined(
    mode: u32,
    mut indices: Vec<i32>,
    count: usize,
    builder: &mut Builder<'_>,
) -> Outcome<NodeDef> {
    let group = match mode {
        TRIANGLES => 3,
        LINES => 2,
        _ => 1,
    };
    let spare = indices.len() % group;
    if spare > 0 {
        builder.warn("vertices that make no whole triangle or line are left out");
        indices.truncate(indices.len() - spare);
    }
    let (type_name, field) = match mode {
        POINTS => {
            if !indices.iter().copied().eq(0..count as i32) {
                builder
                    .warn("the indices of points are left out, so each of their vertices is drawn");
            }
            return Ok(NodeDef::new("PointSet"));
        }
        LINES | LINE_LOOP | LINE_STRIP => ("IndexedLineSet", "coordIndex"),
        TRIANGLES => ("IndexedTriangleSet", "index"),
        TRIANGLE_STRIP => ("IndexedTriangleStripSet", "index"),
        TRIANGLE_FAN => ("IndexedTriangleFanSet", "index"),
        _ => return Err(refusal(format!("{mode} is no primitive's `mode`"))),
    };
    match mode {
        LINES => {
            indices = indices
                .chunks(2)
                .flat_map(|it| [it[0], it[1], -1])
                .collect()
        }
        LINE_LOOP => indices.extend(indices.first().copied()),
        _ => {}
    }
    Ok(NodeDef::new(type_name).set(field, List::from(indices)))
}
