//! What the shader is told about each item.

use glam::{Affine3A, Mat4, Vec2, Vec3, Vec4};
use lissom_formats::mesh::Alpha;

use crate::color::srgb_from_linear;
use crate::item::{Item, Placement};

/// The instance attributes of `Corner` in the shader, which explains them.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Instance {
    rows: [[f32; 4]; 3],
    tint: Vec4,
    glow: Vec4,
    extra: Vec4,
    deform: [u32; 4],
}

impl Instance {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![
            6 => Float32x4, 7 => Float32x4, 8 => Float32x4, 9 => Float32x4, 10 => Float32x4, 11 => Float32x4,
            12 => Uint32x4
        ],
    };

    /// Adds the item's joints and morph weights to `deformers`.
    pub fn new(item: &Item, view_size: Vec2, deformers: &mut Vec<[f32; 4]>) -> Self {
        let (own_rows, joints) = match &item.placement {
            Placement::Rigid(transform) => (rows(transform), &[][..]),
            Placement::Skinned(joints) => ([[0.0; 4]; 3], &joints[..]),
        };
        let first_joint = deformers.len();
        deformers.extend(joints.iter().flat_map(rows));
        let (first_morph, vertices) = (deformers.len(), item.geometry.mesh.vertices.len());
        deformers
            .extend(item.morphs.iter().map(|&(morph, weight)| [(morph * vertices) as f32, weight, 0.0, 0.0]));

        let (material, color) = (&item.material, srgb_from_linear(item.material.color));
        let (cutoff, alpha) = match material.alpha {
            Alpha::Opaque => (0.0, -1.0),
            Alpha::Mask(cutoff) => (cutoff, -color.w),
            Alpha::Blend => (0.0, color.w),
        };
        let shift = 2.0 * item.shift / view_size;
        Self {
            rows: own_rows,
            tint: item.tint * color.with_w(1.0),
            glow: Vec3::from(material.emissive).extend(material.roughness),
            extra: Vec4::new(shift.x, -shift.y, cutoff, alpha),
            deform: [first_joint, joints.len(), first_morph, item.morphs.len()].map(|count| count as u32),
        }
    }
}

fn rows(transform: &Affine3A) -> [[f32; 4]; 3] {
    [0, 1, 2].map(|row| Mat4::from(*transform).row(row).into())
}
