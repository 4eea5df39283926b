//! Meshes and looks in X3D, each written once.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use fieldroute_core::{Color, ColorRgba, List, Name, Text, Value};
use fieldroute_formats::url::embedding;
use fieldroute_geometry::Mesh;
use fieldroute_render::{Boundary, Picture, Shading, Texture};
use nalgebra::Vector2;

use super::sheet::Sheet;
use crate::export::baked::Surface;
use crate::export::pictures::png_of;
use crate::export::sampling::Tint;

#[derive(Default)]
pub(super) struct Shapes {
    /// By mesh, whether it is two-sided, and whether it is textured.
    geometries: HashMap<(*const Mesh, bool, bool), Vec<Name>>,
    textures: HashMap<(*const Picture, [bool; 2]), Name>,
}

impl Shapes {
    /// One Shape for each of its triangles, lines and points.
    pub fn add(
        &mut self,
        sheet: &mut Sheet,
        surface: &Surface,
        name: &str,
    ) -> Result<Vec<Name>, String> {
        let appearance = sheet.add(&format!("{name}_look"), "Appearance", []);
        let material = add_material(sheet, surface, name);
        sheet.hold(&appearance, "material", [material]);
        let texture = surface
            .texture
            .as_ref()
            .map(|it| self.texture(sheet, it))
            .transpose()?;
        let key = (
            Arc::as_ptr(&surface.item.mesh),
            surface.item.two_sided,
            texture.is_some(),
        );
        sheet.hold(&appearance, "texture", texture);
        let geometries = self
            .geometries
            .entry(key)
            .or_insert_with(|| add_geometries(sheet, surface, name));
        let shape = |geometry: &Name| {
            let shape = sheet.add(&format!("{name}_shape"), "Shape", []);
            sheet.hold(&shape, "appearance", [appearance.clone()]);
            sheet.hold(&shape, "geometry", [geometry.clone()]);
            shape
        };
        Ok(geometries.iter().map(shape).collect())
    }

    fn texture(&mut self, sheet: &mut Sheet, texture: &Texture) -> Result<Name, String> {
        let repeats = texture
            .sampling
            .boundaries
            .map(|it| matches!(it, Boundary::Repeat | Boundary::Mirror));
        let key = (Arc::as_ptr(&texture.picture), repeats);
        if let Some(known) = self.textures.get(&key) {
            return Ok(known.clone());
        }
        let url = Text::from(embedding(
            Path::new("texture.png"),
            &png_of(&texture.picture)?,
        ));
        let fields = [
            ("url", List::from([url]).into()),
            ("repeatS", repeats[0].into()),
            ("repeatT", repeats[1].into()),
        ];
        let name = sheet.add("Texture", "ImageTexture", fields);
        self.textures.insert(key, name.clone());
        Ok(name)
    }
}

fn add_material(sheet: &mut Sheet, Surface { item, tints, .. }: &Surface, name: &str) -> Name {
    let (kind, main, mut fields): (_, _, Vec<(&str, Value)>) =
        match item.material.map(|it| (it.shading, it)) {
            Some((Shading::Phong, it)) => (
                "Material",
                Some("diffuseColor"),
                vec![
                    ("specularColor", Color(it.specular).into()),
                    ("shininess", it.shininess.into()),
                    ("ambientIntensity", it.ambient_intensity.into()),
                ],
            ),
            Some((
                Shading::Physical {
                    metallic,
                    roughness,
                },
                _,
            )) => (
                "PhysicalMaterial",
                Some("baseColor"),
                vec![
                    ("metallic", metallic.into()),
                    ("roughness", roughness.into()),
                ],
            ),
            _ => ("UnlitMaterial", None, Vec::new()),
        };
    let colors = main
        .map(|it| (it, 0))
        .into_iter()
        .chain([("emissiveColor", 3)]);
    let color = |tint: &Tint, first: usize| Color([0, 1, 2].map(|it| tint[first + it]));
    fields.extend(
        colors
            .clone()
            .map(|(field, first)| (field, color(&tints[0].1, first).into())),
    );
    fields.push(("transparency", tints[0].1[6].into()));
    let material = sheet.add(&format!("{name}_material"), kind, fields);
    for (field, first) in colors {
        sheet.animate((&material, field), "ColorInterpolator", tints, |it| {
            color(it, first)
        });
    }
    sheet.animate(
        (&material, "transparency"),
        "ScalarInterpolator",
        tints,
        |it| it[6],
    );
    material
}

fn add_geometries(sheet: &mut Sheet, surface: &Surface, name: &str) -> Vec<Name> {
    let (mesh, name) = (&*surface.item.mesh, &format!("{name}_mesh"));
    let signed = |indices: &[u32]| Vec::from_iter(indices.iter().map(|it| it.cast_signed()));
    let mut geometries = Vec::new();
    let mut add = |kind, fields: Vec<(&str, Value)>, vertices: &[u32]| {
        let geometry = sheet.add(name, kind, fields);
        let mut attribute = |holder, kind, field, value: Value| {
            let node = (value.element_count() > 0)
                .then(|| sheet.add(&format!("{name}_{holder}"), kind, [(field, value)]));
            sheet.hold(&geometry, holder, node);
        };
        attribute(
            "coord",
            "Coordinate",
            "point",
            picked(&mesh.positions, vertices, |it| it.coords),
        );
        attribute(
            "color",
            "ColorRGBA",
            "color",
            picked(&mesh.colors, vertices, ColorRgba),
        );
        attribute(
            "normal",
            "Normal",
            "vector",
            picked(&mesh.normals, vertices, |it| it),
        );
        if surface.texture.is_some() && kind == "IndexedTriangleSet" {
            attribute(
                "texCoord",
                "TextureCoordinate",
                "point",
                picked(&mesh.texture_coordinates, vertices, Vector2::from),
            );
        }
        geometries.push(geometry);
    };
    let all = Vec::from_iter(0..mesh.positions.len() as u32);
    if !mesh.triangles.is_empty() {
        let index = Value::MFInt32(signed(mesh.triangles.as_flattened()).into());
        add(
            "IndexedTriangleSet",
            vec![
                ("index", index),
                ("solid", (!surface.item.two_sided).into()),
            ],
            &all,
        );
    }
    if !mesh.lines.is_empty() {
        let index = mesh
            .lines
            .iter()
            .flat_map(|it| signed(it).into_iter().chain([-1]));
        add(
            "IndexedLineSet",
            vec![("coordIndex", Value::MFInt32(index.collect()))],
            &all,
        );
    }
    if !mesh.points.is_empty() {
        add("PointSet", Vec::new(), &mesh.points);
    }
    geometries
}

fn picked<T: Copy, V>(all: &[T], places: &[u32], make: impl Fn(T) -> V) -> Value
where
    List<V>: Into<Value>,
{
    List::from_iter(
        places
            .iter()
            .filter_map(|&it| all.get(it as usize).copied())
            .map(make),
    )
    .into()
}
