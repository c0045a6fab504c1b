//! Draws a [`Picture`] with wgpu, within the limits of WebGL 2 so that any driver will do.
//!
//! A frame depends on nothing drawn before it. Solids are drawn first, then the grid and the shadow, then flat
//! and see-through things from far to near, and last the bones, in a depth range of their own.

mod halver;
mod instance;
mod order;
mod pipelines;
mod setting;
pub(crate) mod targets;
mod uploads;

use std::ops::Range;

use lissom_formats::mesh::Sampling;
use wgpu::{BindingResource, BufferUsages, LoadOp, Operations, RenderPass, StoreOp};

pub(crate) use self::halver::Halver;
use self::instance::Instance;
use self::order::Order;
use self::pipelines::{Paint, Pipelines, Recipe};
use self::setting::Globals;
pub use self::setting::{Grid, Setting};
use self::targets::{Targets, attachment};
use self::uploads::Uploads;
use crate::item::Item;
use crate::{Gpu, Picture, View};

const SHADOW_SIZE: [u32; 2] = [256; 2];

/// Draws pictures into a texture of its own.
pub struct Renderer {
    gpu: Gpu,
    pipelines: Pipelines,
    uploads: Uploads,
    targets: Targets,
    /// The shadow, and a second texture to blur it through.
    shadows: [(wgpu::TextureView, wgpu::BindGroup); 2],
}

/// What every pass of one frame reads.
struct Frame<'a> {
    order: Order<'a>,
    globals: wgpu::BindGroup,
    instances: wgpu::Buffer,
}

impl Renderer {
    pub fn new(gpu: &Gpu) -> Self {
        let pipelines = Pipelines::new(&gpu.device);
        let shadows = [(); 2].map(|()| {
            let descriptor = targets::describe(SHADOW_SIZE, targets::SHADOW, targets::DRAWN_AND_READ);
            let view = targets::create(&gpu.device, &descriptor);
            let group = uploads::bind_image(gpu, &pipelines, &view, Sampling::default());
            (view, group)
        });
        let (uploads, targets) = (Uploads::new(gpu, &pipelines), Targets::new(&gpu.device, [1; 2]));
        Self { gpu: gpu.clone(), pipelines, uploads, targets, shadows }
    }

    /// Draws at `size` in pixels, or as near as the device allows. The result is sRGB with premultiplied alpha,
    /// and is the same texture for as long as the size is the same.
    pub fn draw(
        &mut self,
        picture: &Picture,
        view: &View,
        setting: &Setting,
        size: [u32; 2],
    ) -> &wgpu::TextureView {
        let size = size.map(|side| side.clamp(1, self.gpu.max_side()));
        if self.targets.size != size {
            self.targets = Targets::new(&self.gpu.device, size);
        }
        self.uploads.sweep();
        let globals = Globals::new(picture, view, setting, size[1] as f32 / view.size.y);
        let frame = self.frame(Order::new(picture, view), globals, view);
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        if globals.has_shadow() {
            self.draw_shadow(&mut encoder, &frame);
        }
        self.draw_stage(&mut encoder, &frame, setting, globals.has_shadow());
        self.gpu.queue.submit([encoder.finish()]);
        &self.targets.resolved
    }

    fn frame<'a>(&self, order: Order<'a>, globals: Globals, view: &View) -> Frame<'a> {
        let (gpu, mut deformers) = (&self.gpu, Vec::new());
        let instances: Vec<_> =
            order.items.iter().map(|item| Instance::new(item, view.size, &mut deformers)).collect();
        let (globals, deformers) =
            (uploads::buffer(gpu, &[globals], BufferUsages::UNIFORM), uploads::table(gpu, deformers));
        let resources = [globals.as_entire_binding(), BindingResource::TextureView(&deformers)];
        Frame {
            order,
            globals: uploads::bind(gpu, &self.pipelines.globals, resources),
            instances: uploads::buffer(gpu, &instances, BufferUsages::VERTEX),
        }
    }

    fn draw_shadow(&mut self, encoder: &mut wgpu::CommandEncoder, frame: &Frame) {
        let [first, second] = self.shadows.clone();
        let mut pass = self.begin(encoder, frame, attachment(&first.0, wgpu::Color::TRANSPARENT), None);
        for (item, instances) in frame.order.batches(0..frame.order.blended.end) {
            if order::casts_shadow(item) {
                self.draw_mesh(&mut pass, item, Paint::Caster.into(), instances);
            }
        }
        drop(pass);
        for (paint, from, to) in [(Paint::BlurAcross, &first, &second), (Paint::BlurDown, &second, &first)] {
            let mut pass = self.begin(encoder, frame, attachment(&to.0, wgpu::Color::TRANSPARENT), None);
            pass.set_bind_group(1, &from.1, &[]);
            self.draw_square(&mut pass, paint);
        }
    }

    fn draw_stage(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        frame: &Frame,
        setting: &Setting,
        shadow: bool,
    ) {
        let Targets { size, samples, depth, resolved } = self.targets.clone();
        let [r, g, b, a] = crate::color::premultiplied(setting.sky[0]).to_array().map(f64::from);
        let mut color = attachment(&samples, wgpu::Color { r, g, b, a });
        (color.resolve_target, color.ops.store) = (Some(&resolved), StoreOp::Discard);
        let mut pass = self.begin(encoder, frame, color, Some(&depth));
        let depths = |pass: &mut RenderPass, far, near| {
            pass.set_viewport(0.0, 0.0, size[0] as f32, size[1] as f32, far, near);
        };
        depths(&mut pass, 0.0, 0.5);
        if setting.sky[0] != setting.sky[1] {
            self.draw_square(&mut pass, Paint::Sky);
        }
        self.draw_items(&mut pass, frame, &frame.order.opaque);
        if setting.grid.is_some() {
            self.draw_square(&mut pass, Paint::Grid);
        }
        if shadow {
            pass.set_bind_group(1, &self.shadows[0].1, &[]);
            self.draw_square(&mut pass, Paint::Shadow);
        }
        self.draw_items(&mut pass, frame, &frame.order.blended);
        depths(&mut pass, 0.5, 1.0);
        self.draw_items(&mut pass, frame, &frame.order.front);
    }

    fn begin<'e>(
        &mut self,
        encoder: &'e mut wgpu::CommandEncoder,
        frame: &Frame,
        color: wgpu::RenderPassColorAttachment,
        depth: Option<&wgpu::TextureView>,
    ) -> RenderPass<'e> {
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(color)],
            depth_stencil_attachment: depth.map(|view| wgpu::RenderPassDepthStencilAttachment {
                view,
                depth_ops: Some(Operations { load: LoadOp::Clear(0.0), store: StoreOp::Discard }),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        pass.set_bind_group(0, &frame.globals, &[]);
        pass.set_bind_group(1, self.uploads.image(None, Sampling::default(), &self.pipelines), &[]);
        pass.set_bind_group(2, &self.uploads.no_morphs, &[]);
        if !frame.order.items.is_empty() {
            pass.set_vertex_buffer(1, frame.instances.slice(..));
        }
        pass
    }

    fn draw_items(&mut self, pass: &mut RenderPass, frame: &Frame, range: &Range<usize>) {
        for (item, instances) in frame.order.batches(range.clone()) {
            let sampling = item.material.texture.map(|texture| texture.sampling).unwrap_or_default();
            pass.set_bind_group(1, self.uploads.image(item.image.as_ref(), sampling, &self.pipelines), &[]);
            for recipe in order::recipes(item).into_iter().flatten() {
                self.draw_mesh(pass, item, recipe, instances.clone());
            }
        }
    }

    fn draw_mesh(&mut self, pass: &mut RenderPass, item: &Item, recipe: Recipe, instances: Range<u32>) {
        pass.set_pipeline(self.pipelines.get(recipe));
        let mesh = self.uploads.mesh(&item.geometry, &self.pipelines);
        pass.set_bind_group(2, &mesh.morphs, &[]);
        pass.set_vertex_buffer(0, mesh.vertices.slice(..));
        pass.set_index_buffer(mesh.indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(0..item.geometry.mesh.indices.len() as u32, 0, instances);
    }

    fn draw_square(&mut self, pass: &mut RenderPass, paint: Paint) {
        pass.set_pipeline(self.pipelines.get(paint.into()));
        pass.draw(0..4, 0..1);
    }
}
