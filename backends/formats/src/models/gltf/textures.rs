//! A glTF's textures, and how they lie on a mesh.

use std::collections::HashMap;
use std::path::Path;

use fieldroute_core::{List, Name, NodeDef, Text};
use nalgebra::Vector2;

use super::accessors::Data;
use super::schema::{Root, Sampler, TextureUse, item};
use crate::models::builder::{Builder, Fill};
use crate::models::outcome::Outcome;
use crate::url;

/// OpenGL's numbers.
const NEAREST: u32 = 9728;
const CLAMP: u32 = 33071;
const MIRROR: u32 = 33648;

/// Which of a mesh's sets of coordinates a texture takes, and how they are moved.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Mapping {
    pub set: usize,
    offset: [f32; 2],
    rotation: f32,
    scale: [f32; 2],
}

impl Mapping {
    pub fn of(texture: &TextureUse) -> Self {
        let transform = &texture.extensions.transform;
        Self {
            set: transform.tex_coord.unwrap_or(texture.tex_coord),
            offset: transform.offset,
            rotation: transform.rotation,
            scale: transform.scale.unwrap_or([1.0; 2]),
        }
    }

    /// In X3D's coordinates, which start at a picture's bottom and not its top.
    pub fn apply(&self, points: &[[f32; 2]]) -> List<Vector2<f32>> {
        let (sine, cosine) = self.rotation.sin_cos();
        let moved = |&[u, v]: &[f32; 2]| {
            let (u, v) = (u * self.scale[0], v * self.scale[1]);
            let across = cosine * u + sine * v + self.offset[0];
            let down = cosine * v - sine * u + self.offset[1];
            Vector2::new(across, 1.0 - down)
        };
        points.iter().map(moved).collect()
    }
}

#[derive(Default)]
pub(super) struct Textures {
    /// By image and sampler.
    made: HashMap<(usize, Option<usize>), Name>,
}

impl Textures {
    pub fn texture(
        &mut self,
        root: &Root,
        index: usize,
        data: &mut Data<'_>,
        builder: &mut Builder<'_>,
    ) -> Outcome<Option<Name>> {
        let texture = item(&root.textures, index, "texture")?;
        let Some(source) = texture.source.or(texture.extensions.webp.source) else {
            builder.warn("textures with no PNG, JPEG or WebP picture are left out");
            return Ok(None);
        };
        if let Some(made) = self.made.get(&(source, texture.sampler)) {
            return Ok(Some(made.clone()));
        }
        let image = item(&root.images, source, "image")?;
        let url = match (&image.uri, image.buffer_view) {
            (Some(uri), _) => uri.clone(),
            (None, Some(view)) => {
                let file = Path::new("image").with_extension(match &*image.mime_type {
                    "image/jpeg" => "jpg",
                    "image/webp" => "webp",
                    _ => "png",
                });
                url::embedding(&file, data.view(view, builder)?)
            }
            (None, None) => {
                builder.warn(format!("image {source} has no data, and is left out"));
                return Ok(None);
            }
        };
        builder.spend(url.len())?;
        let mut node = NodeDef::new("ImageTexture").set("url", List::from([Text::from(url)]));
        if let Some(sampler) = texture.sampler {
            node = sampled(node, item(&root.samplers, sampler, "sampler")?, builder)?;
        }
        let made = builder.add(node)?;
        self.made.insert((source, texture.sampler), made.clone());
        Ok(Some(made))
    }
}

fn sampled(texture: NodeDef, sampler: &Sampler, builder: &mut Builder<'_>) -> Outcome<NodeDef> {
    let wraps = [sampler.wrap_s, sampler.wrap_t];
    let is_sharp = sampler.mag_filter == Some(NEAREST);
    if !is_sharp && !wraps.contains(&Some(MIRROR)) {
        let [across, up] = wraps.map(|it| it != Some(CLAMP));
        return Ok(texture.set("repeatS", across).set("repeatT", up));
    }
    let [across, up] = wraps.map(|it| match it {
        Some(CLAMP) => "CLAMP_TO_EDGE",
        Some(MIRROR) => "MIRRORED_REPEAT",
        _ => "REPEAT",
    });
    let filter = if is_sharp {
        "NEAREST_PIXEL"
    } else {
        "AVG_PIXEL"
    };
    let properties = NodeDef::new("TextureProperties")
        .set("boundaryModeS", Text::from(across))
        .set("boundaryModeT", Text::from(up))
        .set("magnificationFilter", Text::from(filter))
        .set("minificationFilter", Text::from("AVG_PIXEL_AVG_MIPMAP"))
        .set("generateMipMaps", true);
    Ok(texture.hold("textureProperties", builder.add(properties)?))
}
