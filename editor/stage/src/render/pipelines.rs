//! Each way of drawing, compiled when it is first used.

use std::collections::HashMap;

use wgpu::{BindingType, CompareFunction, ShaderStages};

use super::instance::Instance;
use super::targets::{COLOR, DEPTH, SAMPLES, SHADOW};
use super::uploads::GpuVertex;

/// What a draw paints. Each names the entry points of `stage.wgsl`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Paint {
    Lit { holes: bool },
    Unlit { holes: bool },
    Ink,
    Printed,
    Sky,
    Grid,
    Shadow,
    Caster,
    BlurAcross,
    BlurDown,
}

/// How a draw uses the depth buffer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Depth {
    /// Paints, and hides what is behind.
    Write,
    /// Only hides what is behind, so that a see-through solid shows one surface.
    Only,
    /// Paints where it is not hidden.
    Test,
    /// The same, and also over a surface that it lies in.
    #[default]
    Decal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Recipe {
    pub paint: Paint,
    pub depth: Depth,
    pub cull: bool,
    pub mirrored: bool,
}

impl From<Paint> for Recipe {
    fn from(paint: Paint) -> Self {
        Self { paint, depth: Depth::default(), cull: false, mirrored: false }
    }
}

pub struct Pipelines {
    device: wgpu::Device,
    shader: wgpu::ShaderModule,
    layout: wgpu::PipelineLayout,
    pub globals: wgpu::BindGroupLayout,
    pub image: wgpu::BindGroupLayout,
    pub morphs: wgpu::BindGroupLayout,
    made: HashMap<Recipe, wgpu::RenderPipeline>,
}

impl Pipelines {
    pub fn new(device: &wgpu::Device) -> Self {
        let texture = |filterable| BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let group = |visibility, types: &[BindingType]| {
            let entry = |(binding, &ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
            let entries: Vec<_> = (0..).zip(types).map(entry).collect();
            device
                .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
        };
        let uniform = wgpu::BufferBindingType::Uniform;
        let uniform = BindingType::Buffer { ty: uniform, has_dynamic_offset: false, min_binding_size: None };
        let globals = group(ShaderStages::VERTEX_FRAGMENT, &[uniform, texture(false)]);
        let sampler = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let image = group(ShaderStages::FRAGMENT, &[texture(true), sampler]);
        let morphs = group(ShaderStages::VERTEX, &[texture(false)]);
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(&globals), Some(&image), Some(&morphs)],
            ..Default::default()
        });
        let shader = device.create_shader_module(wgpu::include_wgsl!("stage.wgsl"));
        Self { device: device.clone(), shader, layout, globals, image, morphs, made: HashMap::new() }
    }

    pub fn get(&mut self, recipe: Recipe) -> &wgpu::RenderPipeline {
        self.made.entry(recipe).or_insert_with(|| compile(&self.device, &self.shader, &self.layout, recipe))
    }
}

fn compile(
    device: &wgpu::Device,
    module: &wgpu::ShaderModule,
    layout: &wgpu::PipelineLayout,
    Recipe { paint, depth, cull, mirrored }: Recipe,
) -> wgpu::RenderPipeline {
    let (vertex, fragment) = match paint {
        Paint::Lit { .. } => ("mesh", "lit"),
        Paint::Unlit { .. } => ("mesh", "unlit"),
        Paint::Ink => ("mesh", "ink"),
        Paint::Printed => ("mesh", "printed"),
        Paint::Sky => ("screen", "sky"),
        Paint::Grid => ("grid_square", "grid"),
        Paint::Shadow => ("ground", "shadow"),
        Paint::Caster => ("caster", "darkness"),
        Paint::BlurAcross => ("screen", "blur_across"),
        Paint::BlurDown => ("screen", "blur_down"),
    };
    let has_mesh = matches!(vertex, "mesh" | "caster");
    let on_stage = !matches!(paint, Paint::Caster | Paint::BlurAcross | Paint::BlurDown);
    let holes = matches!(paint, Paint::Lit { holes: true } | Paint::Unlit { holes: true });
    let constants = [("HOLES", f64::from(holes))];
    let compilation_options =
        wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
    let darkest = wgpu::BlendComponent {
        src_factor: wgpu::BlendFactor::One,
        dst_factor: wgpu::BlendFactor::One,
        operation: wgpu::BlendOperation::Max,
    };
    let blend = match paint {
        Paint::Caster => Some(wgpu::BlendState { color: darkest, alpha: darkest }),
        Paint::Sky | Paint::BlurAcross | Paint::BlurDown => None,
        _ => (depth != Depth::Write).then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
    };
    let write_mask = if depth == Depth::Only { wgpu::ColorWrites::empty() } else { wgpu::ColorWrites::ALL };
    let target = wgpu::ColorTargetState { format: if on_stage { COLOR } else { SHADOW }, blend, write_mask };
    let nearer = wgpu::DepthBiasState { constant: 32, slope_scale: 1.0, clamp: 0.0 };
    let buffers = [Some(GpuVertex::LAYOUT), Some(Instance::LAYOUT)];
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(fragment),
        layout: Some(layout),
        vertex: wgpu::VertexState {
            module,
            entry_point: Some(vertex),
            compilation_options: compilation_options.clone(),
            buffers: if has_mesh { &buffers } else { &[] },
        },
        primitive: wgpu::PrimitiveState {
            topology: match has_mesh {
                true => wgpu::PrimitiveTopology::TriangleList,
                false => wgpu::PrimitiveTopology::TriangleStrip,
            },
            front_face: if mirrored { wgpu::FrontFace::Cw } else { wgpu::FrontFace::Ccw },
            cull_mode: cull.then_some(wgpu::Face::Back),
            ..Default::default()
        },
        depth_stencil: on_stage.then(|| wgpu::DepthStencilState {
            format: DEPTH,
            depth_write_enabled: Some(matches!(depth, Depth::Write | Depth::Only)),
            depth_compare: Some(if paint == Paint::Sky {
                CompareFunction::Always
            } else {
                CompareFunction::GreaterEqual
            }),
            stencil: wgpu::StencilState::default(),
            bias: if depth == Depth::Decal { nearer } else { wgpu::DepthBiasState::default() },
        }),
        multisample: wgpu::MultisampleState {
            count: if on_stage { SAMPLES } else { 1 },
            ..Default::default()
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some(fragment),
            compilation_options,
            targets: &[Some(target)],
        }),
        multiview_mask: None,
        cache: None,
    })
}
