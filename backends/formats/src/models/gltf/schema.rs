//! The parts of glTF's JSON that are read.
//!
//! The gltf crate panics on an accessor's index that is out of range, even while it validates, and
//! refuses whole files that animate materials. Here every index is looked up through [`item`].

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value as Json;

use crate::models::outcome::{Outcome, refusal};

/// The entry that an index names, in the list of `what`.
pub(super) fn item<'a, T>(list: &'a [T], index: usize, what: &str) -> Outcome<&'a T> {
    let count = list.len();
    (list.get(index)).ok_or_else(|| {
        refusal(format!(
            "there is no {what} {index}: the file has {count}, counted from 0"
        ))
    })
}

/// Declares objects in which any key may be absent.
macro_rules! objects {
    ($($name:ident { $($(#[$attribute:meta])* $field:ident: $type:ty,)* })*) => {$(
        #[derive(Default, Deserialize)]
        #[serde(default, rename_all = "camelCase", expecting = "an object")]
        pub(super) struct $name {
            $($(#[$attribute])* pub $field: $type,)*
        }
    )*};
}

objects! {
    Root {
        asset: Asset,
        extensions_used: Vec<String>,
        extensions_required: Vec<String>,
        extensions: RootExtensions,
        scene: Option<usize>,
        scenes: Vec<Scene>,
        nodes: Vec<Node>,
        meshes: Vec<Mesh>,
        materials: Vec<Material>,
        textures: Vec<Texture>,
        images: Vec<Image>,
        samplers: Vec<Sampler>,
        cameras: Vec<Camera>,
        animations: Vec<Animation>,
        accessors: Vec<Accessor>,
        buffer_views: Vec<View>,
        buffers: Vec<Buffer>,
    }
    Asset {
        version: String,
    }
    RootExtensions {
        #[serde(rename = "KHR_lights_punctual")]
        punctual: Lights,
    }
    Lights {
        lights: Vec<Light>,
    }
    Light {
        name: String,
        #[serde(rename = "type")]
        kind: String,
        color: Option<[f32; 3]>,
        intensity: Option<f32>,
        range: Option<f32>,
        spot: Cone,
    }
    Cone {
        inner_cone_angle: f32,
        outer_cone_angle: Option<f32>,
    }
    Scene {
        nodes: Vec<usize>,
    }
    Node {
        name: String,
        children: Vec<usize>,
        mesh: Option<usize>,
        camera: Option<usize>,
        skin: Option<IgnoredAny>,
        matrix: Option<[f32; 16]>,
        translation: [f32; 3],
        rotation: Option<[f32; 4]>,
        scale: Option<[f32; 3]>,
        extensions: NodeExtensions,
        extras: Json,
    }
    NodeExtensions {
        #[serde(rename = "KHR_lights_punctual")]
        punctual: LightUse,
    }
    LightUse {
        light: Option<usize>,
    }
    Mesh {
        name: String,
        primitives: Vec<Primitive>,
        extras: Json,
    }
    Primitive {
        attributes: BTreeMap<String, usize>,
        indices: Option<usize>,
        material: Option<usize>,
        mode: Option<u32>,
        targets: Vec<IgnoredAny>,
    }
    Material {
        name: String,
        #[serde(rename = "pbrMetallicRoughness")]
        physical: Physical,
        normal_texture: Option<TextureUse>,
        occlusion_texture: Option<TextureUse>,
        emissive_texture: Option<TextureUse>,
        emissive_factor: [f32; 3],
        alpha_mode: String,
        alpha_cutoff: Option<f32>,
        double_sided: bool,
        extensions: MaterialExtensions,
        extras: Json,
    }
    MaterialExtensions {
        #[serde(rename = "KHR_materials_unlit")]
        unlit: Option<IgnoredAny>,
    }
    Physical {
        base_color_factor: Option<[f32; 4]>,
        base_color_texture: Option<TextureUse>,
        metallic_factor: Option<f32>,
        roughness_factor: Option<f32>,
        metallic_roughness_texture: Option<TextureUse>,
    }
    TextureUse {
        index: usize,
        tex_coord: usize,
        scale: Option<f32>,
        strength: Option<f32>,
        extensions: TextureUseExtensions,
    }
    TextureUseExtensions {
        #[serde(rename = "KHR_texture_transform")]
        transform: TextureTransform,
    }
    TextureTransform {
        offset: [f32; 2],
        rotation: f32,
        scale: Option<[f32; 2]>,
        tex_coord: Option<usize>,
    }
    Texture {
        source: Option<usize>,
        sampler: Option<usize>,
        extensions: TextureExtensions,
    }
    TextureExtensions {
        #[serde(rename = "EXT_texture_webp")]
        webp: OtherSource,
    }
    OtherSource {
        source: Option<usize>,
    }
    Image {
        uri: Option<String>,
        buffer_view: Option<usize>,
        mime_type: String,
    }
    Sampler {
        mag_filter: Option<u32>,
        wrap_s: Option<u32>,
        wrap_t: Option<u32>,
    }
    Camera {
        name: String,
        perspective: Option<Lens>,
        orthographic: Option<Lens>,
    }
    Lens {
        aspect_ratio: Option<f32>,
        yfov: f32,
        xmag: f32,
        ymag: f32,
        znear: Option<f32>,
        zfar: Option<f32>,
    }
    Animation {
        name: String,
        channels: Vec<Channel>,
        samplers: Vec<Curve>,
    }
    Channel {
        sampler: usize,
        target: Target,
    }
    Target {
        node: Option<usize>,
        path: String,
    }
    Curve {
        input: usize,
        output: usize,
        interpolation: Option<String>,
    }
    Accessor {
        buffer_view: Option<usize>,
        byte_offset: usize,
        component_type: u32,
        normalized: bool,
        count: usize,
        #[serde(rename = "type")]
        kind: String,
        sparse: Option<Sparse>,
    }
    Sparse {
        count: usize,
        indices: SparsePart,
        values: SparsePart,
    }
    SparsePart {
        buffer_view: usize,
        byte_offset: usize,
        component_type: u32,
    }
    View {
        buffer: usize,
        byte_offset: usize,
        byte_length: usize,
        byte_stride: Option<usize>,
    }
    Buffer {
        uri: Option<String>,
    }
}
