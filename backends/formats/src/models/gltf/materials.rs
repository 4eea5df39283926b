//! A glTF's materials, to Appearances.

use std::collections::HashMap;

use fieldroute_core::{Color, Name, NodeDef, Text};

use super::accessors::Data;
use super::extras;
use super::schema::{Material, Root, TextureUse, item};
use super::textures::{Mapping, Textures};
use crate::models::builder::{Builder, Fill, share};
use crate::models::outcome::Outcome;

/// From glTF's amounts of light to sRGB, which all but a PhysicalMaterial take.
pub(super) fn shown(light: f32) -> f32 {
    match share(light) {
        1.0 => 1.0,
        dark @ ..=0.003_130_8 => 12.92 * dark,
        light => 1.055 * light.powf(1.0 / 2.4) - 0.055,
    }
}

impl Material {
    pub fn base_color(&self) -> [f32; 4] {
        self.physical
            .base_color_factor
            .unwrap_or([1.0; 4])
            .map(share)
    }

    /// Each texture with its field in a PhysicalMaterial, the main one first.
    fn textures(&self) -> impl Iterator<Item = (&'static str, &TextureUse)> {
        let all = [
            ("baseTexture", &self.physical.base_color_texture),
            ("emissiveTexture", &self.emissive_texture),
            ("normalTexture", &self.normal_texture),
            (
                "metallicRoughnessTexture",
                &self.physical.metallic_roughness_texture,
            ),
            ("occlusionTexture", &self.occlusion_texture),
        ];
        all.into_iter()
            .filter_map(|(field, it)| Some((field, it.as_ref()?)))
    }

    /// That of its first texture, since a mesh has one set of coordinates here.
    pub fn mapping(&self) -> Option<Mapping> {
        self.textures().next().map(|(_, it)| Mapping::of(it))
    }
}

#[derive(Default)]
pub(super) struct Materials {
    /// By material, and whether it is lit.
    appearances: HashMap<(usize, bool), Name>,
    textures: Textures,
}

impl Materials {
    /// `can_be_lit` is false for lines and dots that have no normals.
    pub fn appearance(
        &mut self,
        root: &Root,
        index: usize,
        can_be_lit: bool,
        data: &mut Data<'_>,
        builder: &mut Builder<'_>,
    ) -> Outcome<Name> {
        let from = item(&root.materials, index, "material")?;
        let is_lit = can_be_lit && from.extensions.unlit.is_none();
        if let Some(made) = self.appearances.get(&(index, is_lit)) {
            return Ok(made.clone());
        }
        let [red, green, blue, alpha] = from.base_color();
        let mut material = match is_lit {
            true => physical(from).set("baseColor", Color([red, green, blue])),
            false => NodeDef::new("UnlitMaterial")
                .set("emissiveColor", Color([red, green, blue].map(shown))),
        };
        for (field, texture) in from.textures() {
            let field = match (is_lit, field) {
                (true, _) => field,
                (false, "baseTexture") => "emissiveTexture",
                (false, _) => continue,
            };
            if Some(Mapping::of(texture)) == from.mapping() {
                material = material.hold(
                    field,
                    self.textures.texture(root, texture.index, data, builder)?,
                );
            } else {
                builder.warn(format!(
                    "a material's `{field}` is left out where it has other coordinates than its first texture"
                ));
            }
        }
        let mode = match &*from.alpha_mode {
            mode @ ("BLEND" | "MASK") => mode,
            _ => "OPAQUE",
        };
        let transparency = if mode == "OPAQUE" { 0.0 } else { 1.0 - alpha };
        let material = (material.set("transparency", transparency))
            .hold("metadata", extras::add(&from.extras, builder)?);
        let appearance = NodeDef::new("Appearance")
            .hold("material", builder.add_named(&from.name, material)?)
            .set("alphaMode", Text::from(mode))
            .set("alphaCutoff", share(from.alpha_cutoff.unwrap_or(0.5)));
        let made = builder.add(appearance)?;
        self.appearances.insert((index, is_lit), made.clone());
        Ok(made)
    }
}

fn physical(from: &Material) -> NodeDef {
    let factor = |it: Option<f32>| share(it.unwrap_or(1.0));
    let slope = from.normal_texture.as_ref().and_then(|it| it.scale);
    let occlusion = from.occlusion_texture.as_ref().and_then(|it| it.strength);
    NodeDef::new("PhysicalMaterial")
        .set("metallic", factor(from.physical.metallic_factor))
        .set("roughness", factor(from.physical.roughness_factor))
        .set("emissiveColor", Color(from.emissive_factor.map(share)))
        .set("normalScale", slope.unwrap_or(1.0).max(0.0))
        .set("occlusionStrength", factor(occlusion))
}
