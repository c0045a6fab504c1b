//! Meshes and images on the GPU. Each stays there for as long as its original lives.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use image::RgbaImage;
use lissom_formats::mesh::{Sampling, Vertex, Wrap};
use wgpu::util::DeviceExt;
use wgpu::{BindingResource, BufferUsages, TextureUsages};

use super::halver::Halver;
use super::pipelines::Pipelines;
use super::targets;
use crate::Gpu;
use crate::color::srgb_from_linear;
use crate::geometry::Geometry;

/// `TABLE_WIDTH` in the shader.
const TABLE_WIDTH: usize = 2048;

#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub struct GpuVertex([f32; 3], [f32; 3], [f32; 2], [u8; 4], [u16; 4], [f32; 4]);

impl GpuVertex {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![
            0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Unorm8x4, 4 => Uint16x4, 5 => Float32x4
        ],
    };

    fn new(vertex: &Vertex) -> Self {
        let color = srgb_from_linear(vertex.color).to_array().map(|share| (share * 255.0).round() as u8);
        Self(vertex.position, vertex.normal, vertex.uv, color, vertex.joints, vertex.weights)
    }
}

#[derive(Clone)]
pub struct GpuMesh {
    pub vertices: wgpu::Buffer,
    pub indices: wgpu::Buffer,
    pub morphs: wgpu::BindGroup,
}

/// Keyed by address. The weak pointer keeps that address from being used again.
struct Kept<T, V>(HashMap<usize, (Weak<T>, V)>);

impl<T, V> Kept<T, V> {
    fn get(&mut self, original: &Arc<T>, make: impl FnOnce() -> V) -> &mut V {
        &mut self
            .0
            .entry(Arc::as_ptr(original).addr())
            .or_insert_with(|| (Arc::downgrade(original), make()))
            .1
    }

    fn sweep(&mut self) {
        self.0.retain(|_, (original, _)| original.strong_count() > 0);
    }
}

pub struct Uploads {
    gpu: Gpu,
    meshes: Kept<Geometry, GpuMesh>,
    images: Kept<RgbaImage, (wgpu::TextureView, HashMap<Sampling, wgpu::BindGroup>)>,
    white: Arc<RgbaImage>,
    pub no_morphs: wgpu::BindGroup,
}

impl Uploads {
    pub fn new(gpu: &Gpu, pipelines: &Pipelines) -> Self {
        Self {
            gpu: gpu.clone(),
            meshes: Kept(HashMap::new()),
            images: Kept(HashMap::new()),
            white: Arc::new(RgbaImage::from_pixel(1, 1, [255; 4].into())),
            no_morphs: bind(gpu, &pipelines.morphs, [BindingResource::TextureView(&table(gpu, Vec::new()))]),
        }
    }

    /// Frees what is no longer used.
    pub fn sweep(&mut self) {
        self.meshes.sweep();
        self.images.sweep();
    }

    pub fn mesh(&mut self, geometry: &Arc<Geometry>, pipelines: &Pipelines) -> &GpuMesh {
        self.meshes.get(geometry, || {
            let (gpu, mesh) = (&self.gpu, &geometry.mesh);
            let vertices: Vec<_> = mesh.vertices.iter().map(GpuVertex::new).collect();
            let offsets = mesh.morphs.iter().flatten().flatten().map(|&[x, y, z]| [x, y, z, 0.0]);
            GpuMesh {
                vertices: buffer(gpu, &vertices, BufferUsages::VERTEX),
                indices: buffer(gpu, &mesh.indices, BufferUsages::INDEX),
                morphs: match mesh.morphs.is_empty() {
                    true => self.no_morphs.clone(),
                    false => bind(
                        gpu,
                        &pipelines.morphs,
                        [BindingResource::TextureView(&table(gpu, offsets.collect()))],
                    ),
                },
            }
        })
    }

    /// Plain white without an image.
    pub fn image(
        &mut self,
        image: Option<&Arc<RgbaImage>>,
        sampling: Sampling,
        pipelines: &Pipelines,
    ) -> &wgpu::BindGroup {
        let image = image.unwrap_or(&self.white);
        let (view, groups) = self.images.get(image, || (mipmapped(&self.gpu, image), HashMap::new()));
        groups.entry(sampling).or_insert_with(|| bind_image(&self.gpu, pipelines, view, sampling))
    }
}

pub fn buffer(gpu: &Gpu, contents: &[impl bytemuck::Pod], usage: BufferUsages) -> wgpu::Buffer {
    let contents = bytemuck::cast_slice(contents);
    gpu.device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: None, contents, usage })
}

/// A list that a vertex shader can index. It is a texture because GL may have no storage buffers.
pub fn table(gpu: &Gpu, mut cells: Vec<[f32; 4]>) -> wgpu::TextureView {
    let (width, height) = (cells.len().clamp(1, TABLE_WIDTH), cells.len().div_ceil(TABLE_WIDTH).max(1));
    cells.resize(width * height, [0.0; 4]);
    let size = [width as u32, height as u32];
    let descriptor =
        targets::describe(size, wgpu::TextureFormat::Rgba32Float, TextureUsages::TEXTURE_BINDING);
    let texture = gpu.device.create_texture_with_data(
        &gpu.queue,
        &descriptor,
        Default::default(),
        bytemuck::cast_slice(&cells),
    );
    texture.create_view(&Default::default())
}

pub fn bind<const N: usize>(
    gpu: &Gpu,
    layout: &wgpu::BindGroupLayout,
    resources: [BindingResource; N],
) -> wgpu::BindGroup {
    let entries: Vec<_> =
        (0..).zip(resources).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
    gpu.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
}

pub fn bind_image(
    gpu: &Gpu,
    pipelines: &Pipelines,
    view: &wgpu::TextureView,
    sampling: Sampling,
) -> wgpu::BindGroup {
    let [address_mode_u, address_mode_v] = sampling.wrap.map(|wrap| match wrap {
        Wrap::Clamp => wgpu::AddressMode::ClampToEdge,
        Wrap::Repeat => wgpu::AddressMode::Repeat,
        Wrap::Mirror => wgpu::AddressMode::MirrorRepeat,
    });
    let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
        address_mode_u,
        address_mode_v,
        mag_filter: if sampling.nearest { wgpu::FilterMode::Nearest } else { wgpu::FilterMode::Linear },
        min_filter: wgpu::FilterMode::Linear,
        mipmap_filter: wgpu::MipmapFilterMode::Linear,
        ..Default::default()
    });
    bind(gpu, &pipelines.image, [BindingResource::TextureView(view), BindingResource::Sampler(&sampler)])
}

fn mipmapped(gpu: &Gpu, image: &RgbaImage) -> wgpu::TextureView {
    let usage = targets::DRAWN_AND_READ | TextureUsages::COPY_DST;
    let plain = targets::describe(image.dimensions().into(), targets::COLOR, usage);
    let mip_level_count = plain.size.max_mips(plain.dimension);
    let texture = gpu.device.create_texture(&wgpu::TextureDescriptor { mip_level_count, ..plain });
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * image.width()), ..Default::default() };
    gpu.queue.write_texture(texture.as_image_copy(), image, layout, plain.size);
    if mip_level_count > 1 {
        let level = |base_mip_level| {
            texture.create_view(&wgpu::TextureViewDescriptor {
                base_mip_level,
                mip_level_count: Some(1),
                ..Default::default()
            })
        };
        let (halver, mut encoder) =
            (Halver::new(&gpu.device), gpu.device.create_command_encoder(&Default::default()));
        for smaller in 1..mip_level_count {
            halver.halve(&mut encoder, &level(smaller - 1), &level(smaller));
        }
        gpu.queue.submit([encoder.finish()]);
    }
    texture.create_view(&Default::default())
}
