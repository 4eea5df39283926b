//! The renderer on wgpu.
//!
//! Positions reach the shaders measured from the eye, so that a scene far from the origin loses
//! no precision there. X3D lights in the values that are shown, so only a physical material's
//! colours are converted.

mod batches;
mod bindings;
mod buffers;
mod cache;
mod coats;
mod extent;
mod grid;
mod instances;
mod meshes;
mod ordering;
mod outline;
mod painter;
mod pieces;
mod pipelines;
mod projection;
mod resources;
mod shadow_fit;
mod shadow_map;
mod surroundings;
mod target;
mod texture_slot;
mod textures;
mod uniforms;
mod variant;
mod vertices;

use crate::camera::Camera;
use crate::draw_list::DrawList;
use crate::renderer::{Image, RenderError, Renderer};
use resources::Resources;
use target::Target;

/// A frame this large takes 2.5 GiB. A software driver would accept more, and exhaust the machine.
const MAX_PIXELS: u64 = 8192 * 8192;

/// Draws with X3D's lighting and four samples to a pixel, into a texture of its own.
///
/// Opaque items of one mesh, finish and surroundings are drawn in one call. Transparent items are
/// drawn after them, from the farthest centre to the nearest. An item whose transform is not finite
/// is not drawn.
pub struct WgpuRenderer {
    device: wgpu::Device,
    queue: wgpu::Queue,
    backend: wgpu::Backend,
    samples: u32,
    /// Made when first needed, so that a failure is an error of `draw`.
    resources: Option<Resources>,
    draw_calls: usize,
}

impl WgpuRenderer {
    /// Opens a device of its own, with no window. `WGPU_BACKEND` chooses among the drivers.
    pub fn headless() -> Result<Self, RenderError> {
        let adapter = backends_to_try().into_iter().find_map(|backends| {
            let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
                backends,
                flags: wgpu::InstanceFlags::empty().with_env(),
                ..wgpu::InstanceDescriptor::new_without_display_handle()
            });
            pollster::block_on(instance.request_adapter(&Default::default())).ok()
        });
        let adapter = adapter.ok_or(RenderError::NoAdapter)?;
        let request = adapter.request_device(&wgpu::DeviceDescriptor {
            required_limits: adapter.limits(),
            ..Default::default()
        });
        let (device, queue) =
            pollster::block_on(request).map_err(|error| RenderError::Device(error.to_string()))?;
        Ok(Self::on_device(&adapter, device, queue))
    }

    /// Shares a device, such as a window's.
    pub fn on_device(adapter: &wgpu::Adapter, device: wgpu::Device, queue: wgpu::Queue) -> Self {
        let multisamples = [target::COLOR, target::DEPTH].into_iter().all(|format| {
            adapter
                .get_texture_format_features(format)
                .flags
                .sample_count_supported(4)
        });
        Self {
            device,
            queue,
            backend: adapter.get_info().backend,
            samples: if multisamples { 4 } else { 1 },
            resources: None,
            draw_calls: 0,
        }
    }

    /// Starts drawing a frame into an `Rgba8Unorm` texture, which egui shows as it is. The same
    /// texture is used until the size changes or the device fails.
    pub fn draw(
        &mut self,
        list: &DrawList,
        camera: &Camera,
        size: [u32; 2],
    ) -> Result<wgpu::TextureView, RenderError> {
        self.guarded(|this| Ok(this.submit(list, camera, size)?.view().clone()))
    }

    /// How many draw calls the last frame took, with those for its background, shadows and aids.
    pub fn draw_calls(&self) -> usize {
        self.draw_calls
    }

    /// How many meshes are held on the device.
    pub fn cached_meshes(&self) -> usize {
        self.resources
            .as_ref()
            .map_or(0, |resources| resources.meshes.len())
    }

    /// How many pictures are held on the device.
    pub fn cached_pictures(&self) -> usize {
        (self.resources.as_ref()).map_or(0, |resources| resources.textures.pictures.len())
    }

    /// Returns the device's errors, which would otherwise panic.
    fn guarded<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T, RenderError>,
    ) -> Result<T, RenderError> {
        use wgpu::ErrorFilter::{Internal, OutOfMemory, Validation};
        let scopes =
            [Validation, Internal, OutOfMemory].map(|filter| self.device.push_error_scope(filter));
        let result = work(self);
        // Innermost first, which also puts a lack of memory before the errors that follow from it.
        let popped = scopes
            .into_iter()
            .rev()
            .map(|scope| pollster::block_on(scope.pop()));
        match popped.fold(None, Option::or) {
            None => result,
            Some(error) => {
                self.resources = None;
                Err(RenderError::Device(error.to_string()))
            }
        }
    }

    fn submit(
        &mut self,
        list: &DrawList,
        camera: &Camera,
        size: [u32; 2],
    ) -> Result<&Target, RenderError> {
        let (device, queue) = (&self.device, &self.queue);
        let limit = device.limits().max_texture_dimension_2d;
        if size.iter().any(|side| !(1..=limit).contains(side)) {
            return Err(RenderError::Size { size, limit });
        }
        if u64::from(size[0]) * u64::from(size[1]) > MAX_PIXELS {
            return Err(RenderError::Area {
                size,
                limit: MAX_PIXELS,
            });
        }
        let resources = (self.resources)
            .get_or_insert_with(|| Resources::new(device, self.backend, size, self.samples));
        self.draw_calls = resources.draw((device, queue), list, camera, size)?;
        Ok(&resources.target)
    }
}

/// One at a time, so that a driver is not loaded unless it is needed.
fn backends_to_try() -> Vec<wgpu::Backends> {
    // With no desktop session, merely loading Mesa's Vulkan prints a line that begins "error:".
    let vulkan_complains =
        cfg!(target_os = "linux") && std::env::var_os("XDG_RUNTIME_DIR").is_none();
    match wgpu::Backends::from_env() {
        Some(chosen) => vec![chosen],
        None if vulkan_complains => vec![wgpu::Backends::GL, wgpu::Backends::PRIMARY],
        None => vec![wgpu::Backends::PRIMARY, wgpu::Backends::GL],
    }
}

impl Renderer for WgpuRenderer {
    fn render(
        &mut self,
        list: &DrawList,
        camera: &Camera,
        size: [u32; 2],
    ) -> Result<Image, RenderError> {
        let (device, queue) = (self.device.clone(), self.queue.clone());
        self.guarded(|this| this.submit(list, camera, size)?.read(&device, &queue))
    }
}
