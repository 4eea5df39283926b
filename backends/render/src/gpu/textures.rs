//! Pictures on the device, and the bind groups that hand them to the shaders.

use std::borrow::Cow;
use std::collections::HashMap;

use wgpu::{AddressMode, BindGroup, BindGroupLayout, Device, Queue, TextureView};

use super::cache::Cache;
use super::texture_slot::{bind_entries, layout_entries};
use super::variant::{MapSlots, slots_in};
use crate::renderer::RenderError;
use crate::texture::{Boundary, Filter, Picture, Sampling};

/// A longer side is scaled down, as is one longer than the device allows.
const LONGEST_SIDE: u32 = 8192;

pub(super) struct Textures {
    pub(super) pictures: Cache<Picture, TextureView>,
    samplers: HashMap<Sampling, wgpu::Sampler>,
}

impl Textures {
    pub(super) fn new() -> Self {
        Self {
            pictures: Cache::new(),
            samplers: HashMap::new(),
        }
    }

    /// `layout` is [`layout`]'s for the slots that are filled.
    pub(super) fn bind(
        &mut self,
        device: &Device,
        queue: &Queue,
        layout: &BindGroupLayout,
        maps: &MapSlots,
    ) -> Result<BindGroup, RenderError> {
        let mut loaded = Vec::new();
        for (slot, texture) in (0_u32..).zip(maps) {
            if let Some(texture) = texture {
                let picture = &texture.picture;
                let view = (self.pictures).get(picture, || Ok(upload(device, queue, picture)))?;
                let sampler = (self.samplers.entry(texture.sampling))
                    .or_insert_with(|| create_sampler(device, texture.sampling));
                loaded.push((slot, view, sampler.clone()));
            }
        }
        let entries =
            (loaded.iter()).flat_map(|(slot, view, sampler)| bind_entries(2 * slot, view, sampler));
        Ok(device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout,
            entries: &entries.collect::<Vec<_>>(),
        }))
    }
}

/// For a texture and then its sampler in each slot whose bit is set.
pub(super) fn layout(device: &Device, maps: u16) -> BindGroupLayout {
    let entries = slots_in(maps).flat_map(|slot| layout_entries(2 * slot, false));
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: None,
        entries: &entries.collect::<Vec<_>>(),
    })
}

fn create_sampler(device: &Device, sampling: Sampling) -> wgpu::Sampler {
    let [address_mode_u, address_mode_v] = sampling.boundaries.map(|it| match it {
        Boundary::Repeat => AddressMode::Repeat,
        Boundary::Mirror => AddressMode::MirrorRepeat,
        // The shader paints a border, which not every device can.
        Boundary::Edge | Boundary::Border => AddressMode::ClampToEdge,
    });
    let [mag_filter, min_filter] = [sampling.magnify, sampling.minify].map(|it| match it {
        Filter::Nearest => wgpu::FilterMode::Nearest,
        Filter::Linear => wgpu::FilterMode::Linear,
    });
    let is_all_linear = [sampling.magnify, sampling.minify] == [Filter::Linear; 2]
        && sampling.mipmaps == Some(Filter::Linear);
    device.create_sampler(&wgpu::SamplerDescriptor {
        address_mode_u,
        address_mode_v,
        mag_filter,
        min_filter,
        mipmap_filter: match sampling.mipmaps {
            Some(Filter::Linear) => wgpu::MipmapFilterMode::Linear,
            _ => wgpu::MipmapFilterMode::Nearest,
        },
        // A quarter rounds to the first level. At 0 a device would take every texel for magnified.
        lod_max_clamp: sampling.mipmaps.map_or(0.25, |_| 32.0),
        anisotropy_clamp: if is_all_linear {
            sampling.anisotropy.clamp(1, 16)
        } else {
            1
        },
        ..Default::default()
    })
}

fn upload(device: &Device, queue: &Queue, picture: &Picture) -> TextureView {
    let limit = device.limits().max_texture_dimension_2d.min(LONGEST_SIDE);
    let (mut size, mut rgba) = (picture.size(), Cow::from(picture.rgba()));
    while size.iter().any(|&side| side > limit) {
        let smaller = size.map(|side| if side > limit { side / 2 } else { side });
        (size, rgba) = (smaller, shrunk(&rgba, size, smaller).into());
    }
    let extent = |[width, height]: [u32; 2]| wgpu::Extent3d {
        width,
        height,
        depth_or_array_layers: 1,
    };
    let levels = size[0].max(size[1]).ilog2() + 1;
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: Some("a texture"),
        size: extent(size),
        mip_level_count: levels,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Rgba8Unorm,
        usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
        view_formats: &[],
    });
    for mip_level in 0..levels {
        if mip_level > 0 {
            let half = size.map(|side| (side / 2).max(1));
            (size, rgba) = (half, shrunk(&rgba, size, half).into());
        }
        let level = wgpu::TexelCopyTextureInfo {
            mip_level,
            ..texture.as_image_copy()
        };
        let rows = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(4 * size[0]),
            ..Default::default()
        };
        queue.write_texture(level, &rgba, rows, extent(size));
    }
    texture.create_view(&Default::default())
}

/// Each new pixel is the mean of those that it covers. Colours are weighted by their alpha, so that
/// the colour of a hole does not seep into its rim.
fn shrunk(rgba: &[u8], from: [u32; 2], to: [u32; 2]) -> Vec<u8> {
    let pixels = rgba.as_chunks::<4>().0;
    let [from, to] = [from, to].map(|size| size.map(|side| side as usize));
    let covered =
        |axis: usize, at: usize| at * from[axis] / to[axis]..(at + 1) * from[axis] / to[axis];
    let mut smaller = Vec::with_capacity(to[0] * to[1] * 4);
    for y in 0..to[1] {
        let rows = covered(1, y);
        for x in 0..to[0] {
            let columns = covered(0, x);
            let [
                mut red,
                mut green,
                mut blue,
                mut alpha,
                mut total,
                mut count,
            ] = [0_u32; 6];
            for row in rows.clone() {
                for pixel in &pixels[row * from[0]..][columns.clone()] {
                    // Never 0: an opaque surface may show what is wholly clear.
                    let weight = pixel[3] as u32 * 4 + 1;
                    red += pixel[0] as u32 * weight;
                    green += pixel[1] as u32 * weight;
                    blue += pixel[2] as u32 * weight;
                    alpha += pixel[3] as u32;
                    total += weight;
                    count += 1;
                }
            }
            let mean = |sum: u32, of: u32| ((sum + of / 2) / of) as u8;
            let color = [mean(red, total), mean(green, total), mean(blue, total)];
            smaller.extend_from_slice(&[color[0], color[1], color[2], mean(alpha, count)]);
        }
    }
    smaller
}
