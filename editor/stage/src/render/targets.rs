//! The textures that are drawn into.

use wgpu::{TextureFormat, TextureUsages};

/// It holds sRGB values and blends them as they are, as browsers and egui do.
pub const COLOR: TextureFormat = TextureFormat::Rgba8Unorm;
pub const DEPTH: TextureFormat = TextureFormat::Depth32Float;
pub const SHADOW: TextureFormat = TextureFormat::R8Unorm;
pub const SAMPLES: u32 = 4;
/// For a texture that is drawn into and then read by a shader.
pub const DRAWN_AND_READ: TextureUsages =
    TextureUsages::RENDER_ATTACHMENT.union(TextureUsages::TEXTURE_BINDING);

pub fn describe(
    [width, height]: [u32; 2],
    format: TextureFormat,
    usage: TextureUsages,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    }
}

pub fn create(device: &wgpu::Device, descriptor: &wgpu::TextureDescriptor) -> wgpu::TextureView {
    device.create_texture(descriptor).create_view(&Default::default())
}

/// A texture for finished pictures, which can be shown or read back.
pub fn picture(device: &wgpu::Device, size: [u32; 2]) -> wgpu::TextureView {
    create(device, &describe(size, COLOR, DRAWN_AND_READ | TextureUsages::COPY_SRC))
}

pub fn attachment(view: &wgpu::TextureView, clear: wgpu::Color) -> wgpu::RenderPassColorAttachment<'_> {
    let ops = wgpu::Operations { load: wgpu::LoadOp::Clear(clear), store: wgpu::StoreOp::Store };
    wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops }
}

#[derive(Clone)]
pub struct Targets {
    pub size: [u32; 2],
    pub samples: wgpu::TextureView,
    pub depth: wgpu::TextureView,
    pub resolved: wgpu::TextureView,
}

impl Targets {
    pub fn new(device: &wgpu::Device, size: [u32; 2]) -> Self {
        let multisampled = |format| {
            let plain = describe(size, format, TextureUsages::RENDER_ATTACHMENT);
            create(device, &wgpu::TextureDescriptor { sample_count: SAMPLES, ..plain })
        };
        Self {
            size,
            samples: multisampled(COLOR),
            depth: multisampled(DEPTH),
            resolved: picture(device, size),
        }
    }
}
