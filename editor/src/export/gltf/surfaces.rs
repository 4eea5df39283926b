//! Meshes, materials and textures in glTF, each written once.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use fieldroute_geometry::Mesh;
use fieldroute_render::{AlphaMode, Boundary, Filter, Picture, Shading, Texture};
use nalgebra::Vector3;
use serde_json::{Value as Json, json};

use super::store::{ARRAY_BUFFER, Store};
use crate::export::baked::Surface;
use crate::export::pictures::png_of;
use crate::export::sampling::Tint;

#[derive(Default)]
pub(super) struct Surfaces {
    /// By mesh, and whether it is textured: its primitives, without a material.
    primitives: HashMap<(*const Mesh, bool), Vec<Json>>,
    images: HashMap<*const Picture, usize>,
    /// By list and text.
    entries: HashMap<(&'static str, String), usize>,
}

/// Phong's colours are as they are shown, and glTF's are of light.
fn linear(shown: f32) -> f32 {
    let light = if shown <= 0.04045 {
        shown / 12.92
    } else {
        ((shown + 0.055) / 1.055).powf(2.4)
    };
    light.clamp(0.0, 1.0)
}

impl Surfaces {
    fn shared(
        &mut self,
        store: &mut Store,
        list: &'static str,
        entry: Json,
        name: Option<&str>,
    ) -> usize {
        *self
            .entries
            .entry((list, entry.to_string()))
            .or_insert_with(|| {
                let place = store.add(list, entry);
                name.into_iter()
                    .for_each(|it| store.root[list][place]["name"] = it.into());
                place
            })
    }

    pub fn mesh(
        &mut self,
        store: &mut Store,
        surface: &Surface,
        name: &str,
    ) -> Result<usize, String> {
        let material = self.material(store, surface, name)?;
        let (mesh, is_textured) = (&surface.item.mesh, surface.texture.is_some());
        let bare = (self.primitives.entry((Arc::as_ptr(mesh), is_textured)))
            .or_insert_with(|| primitives(store, mesh, is_textured));
        let mut primitives = bare.clone();
        primitives
            .iter_mut()
            .for_each(|it| it["material"] = material.into());
        Ok(self.shared(
            store,
            "meshes",
            json!({ "primitives": primitives }),
            Some(name),
        ))
    }

    fn material(
        &mut self,
        store: &mut Store,
        Surface {
            item,
            texture,
            tints,
        }: &Surface,
        name: &str,
    ) -> Result<usize, String> {
        let look = item
            .material
            .filter(|it| it.shading != Shading::Unlit && !item.mesh.normals.is_empty());
        let (metallic, roughness, light): (f32, f32, fn(f32) -> f32) =
            match look.map(|it| (it.shading, it.shininess)) {
                Some((
                    Shading::Physical {
                        metallic,
                        roughness,
                    },
                    _,
                )) => (metallic, roughness, |it| it),
                // The usual match of a Blinn-Phong exponent n: roughness² = √(2 / (n + 2)).
                Some((_, shininess)) => (0.0, (2.0 / (128.0 * shininess + 2.0)).powf(0.25), linear),
                None => (0.0, 1.0, linear),
            };
        let base = |tint: &Tint| {
            let first = if look.is_some() { 0 } else { 3 };
            let color = |it: usize| {
                if item.mesh.colors.is_empty() {
                    light(tint[first + it])
                } else {
                    1.0
                }
            };
            [color(0), color(1), color(2), 1.0 - tint[6]]
        };
        let glow = |tint: &Tint| [3, 4, 5].map(|it| light(tint[it]));
        let mut entry = json!({
            "pbrMetallicRoughness": { "baseColorFactor": base(&tints[0].1), "metallicFactor": metallic, "roughnessFactor": roughness },
            "doubleSided": item.two_sided,
        });
        match look {
            Some(_) => entry["emissiveFactor"] = glow(&tints[0].1).as_slice().into(),
            None => entry["extensions"] = json!({ store.uses("KHR_materials_unlit"): {} }),
        }
        if let Some(texture) = texture {
            entry["pbrMetallicRoughness"]["baseColorTexture"] =
                json!({ "index": self.texture(store, texture)? });
        }
        let is_clear = tints.iter().any(|it| it.1[6] > 0.0)
            || texture.as_ref().is_some_and(|it| !it.picture.is_opaque())
            || item.mesh.colors.iter().any(|it| it[3] < 1.0);
        match item.finish.as_ref().map(|it| it.alpha).unwrap_or_default() {
            AlphaMode::Mask(cutoff) => {
                (entry["alphaMode"], entry["alphaCutoff"]) = ("MASK".into(), cutoff.into())
            }
            AlphaMode::Blend if is_clear => entry["alphaMode"] = "BLEND".into(),
            _ => {}
        }
        if tints.len() < 2 {
            return Ok(self.shared(store, "materials", entry, Some(name)));
        }
        entry["name"] = name.into();
        let (place, extension) = (
            store.add("materials", entry),
            store.uses("KHR_animation_pointer"),
        );
        let target = |path: &str| json!({ "path": "pointer", "extensions": { extension: { "pointer": format!("/materials/{place}/{path}") } } });
        store.animate(
            target("pbrMetallicRoughness/baseColorFactor"),
            tints,
            false,
            base,
        );
        if look.is_some() {
            store.animate(target("emissiveFactor"), tints, false, glow);
        }
        Ok(place)
    }

    fn texture(&mut self, store: &mut Store, texture: &Texture) -> Result<usize, String> {
        let image = match self.images.entry(Arc::as_ptr(&texture.picture)) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(new) => {
                let view = store.view(png_of(&texture.picture)?, None);
                *new.insert(store.add(
                    "images",
                    json!({ "bufferView": view, "mimeType": "image/png" }),
                ))
            }
        };
        // OpenGL's numbers.
        let [across, up] = texture.sampling.boundaries.map(|it| match it {
            Boundary::Repeat => 10497,
            Boundary::Mirror => 33648,
            Boundary::Edge | Boundary::Border => 33071,
        });
        let filter = if texture.sampling.magnify == Filter::Nearest {
            9728
        } else {
            9729
        };
        let sampler = self.shared(
            store,
            "samplers",
            json!({ "wrapS": across, "wrapT": up, "magFilter": filter }),
            None,
        );
        Ok(self.shared(
            store,
            "textures",
            json!({ "source": image, "sampler": sampler }),
            None,
        ))
    }
}

fn primitives(store: &mut Store, mesh: &Mesh, is_textured: bool) -> Vec<Json> {
    let target = Some(ARRAY_BUFFER);
    let positions = mesh.positions.iter().map(|it| {
        it.coords
            .map(|it| if it.is_finite() { it } else { 0.0 })
            .into()
    });
    let mut attributes = json!({ "POSITION": store.floats::<3>(positions, target) });
    if !mesh.normals.is_empty() {
        let unit = |it: &Vector3<f32>| {
            it.try_normalize(1e-12)
                .filter(|it| it.sum().is_finite())
                .unwrap_or(Vector3::y())
                .into()
        };
        attributes["NORMAL"] = store
            .floats::<3>(mesh.normals.iter().map(unit), target)
            .into();
    }
    if !mesh.colors.is_empty() {
        let colors = mesh
            .colors
            .iter()
            .map(|&[red, green, blue, alpha]| [linear(red), linear(green), linear(blue), alpha]);
        attributes["COLOR_0"] = store.floats(colors, target).into();
    }
    if is_textured {
        attributes["TEXCOORD_0"] = store
            .floats(
                mesh.texture_coordinates.iter().map(|&[s, t]| [s, 1.0 - t]),
                target,
            )
            .into();
    }
    let modes = [
        (4, mesh.triangles.as_flattened()),
        (1, mesh.lines.as_flattened()),
        (0, &mesh.points[..]),
    ];
    let used = modes.into_iter().filter(|it| !it.1.is_empty());
    used.map(|(mode, indices)| json!({ "attributes": attributes, "indices": store.indices(indices), "mode": mode })).collect()
}
