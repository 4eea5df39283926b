//! How a shader is handed a texture to filter: at one binding, with its sampler straight after it.

use wgpu::{
    BindGroupEntry, BindGroupLayoutEntry, BindingResource, BindingType, Device, Sampler,
    SamplerBindingType, TextureSampleType, TextureView,
};

/// Declares a texture at `binding`, and its sampler. That of a depth texture compares.
pub(super) fn layout_entries(binding: u32, is_depth: bool) -> [BindGroupLayoutEntry; 2] {
    let (sample_type, sampler_type) = match is_depth {
        true => (TextureSampleType::Depth, SamplerBindingType::Comparison),
        false => (
            TextureSampleType::Float { filterable: true },
            SamplerBindingType::Filtering,
        ),
    };
    let texture = BindingType::Texture {
        sample_type,
        view_dimension: wgpu::TextureViewDimension::D2,
        multisampled: false,
    };
    let entry = |binding, ty| BindGroupLayoutEntry {
        binding,
        visibility: wgpu::ShaderStages::FRAGMENT,
        ty,
        count: None,
    };
    [
        entry(binding, texture),
        entry(binding + 1, BindingType::Sampler(sampler_type)),
    ]
}

/// Fills what [`layout_entries`] declares.
pub(super) fn bind_entries<'a>(
    binding: u32,
    texture: &'a TextureView,
    sampler: &'a Sampler,
) -> [BindGroupEntry<'a>; 2] {
    let entry = |binding, resource| BindGroupEntry { binding, resource };
    [
        entry(binding, BindingResource::TextureView(texture)),
        entry(binding + 1, BindingResource::Sampler(sampler)),
    ]
}

/// A bind group's layout for one texture, and the sampler that reads it.
pub(super) struct TextureSlot {
    pub(super) layout: wgpu::BindGroupLayout,
    binding: u32,
    sampler: Sampler,
}

impl TextureSlot {
    /// With `compare` it takes a depth texture.
    pub(super) fn new(
        device: &Device,
        binding: u32,
        compare: Option<wgpu::CompareFunction>,
    ) -> Self {
        Self {
            layout: device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
                label: None,
                entries: &layout_entries(binding, compare.is_some()),
            }),
            binding,
            sampler: device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                compare,
                ..Default::default()
            }),
        }
    }

    pub(super) fn bind(&self, device: &Device, texture: &TextureView) -> wgpu::BindGroup {
        device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.layout,
            entries: &bind_entries(self.binding, texture, &self.sampler),
        })
    }
}
