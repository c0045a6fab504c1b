//! A mesh, ready to be placed and measured.

use std::sync::Arc;

use glam::Vec3;
use lissom_formats::mesh::{MAX_TRIANGLES, MAX_VERTICES, Mesh};

use crate::Bounds;

#[derive(Debug)]
pub(crate) struct Geometry {
    pub mesh: Mesh,
    /// For each joint, a box about the vertices that it moves, with room for morph weights from 0 to 1. A mesh
    /// with no skin has one joint.
    pub boxes: Vec<Bounds>,
}

impl Geometry {
    /// Whether it has any triangles, and few enough for a GPU buffer.
    pub fn can_be_drawn(&self) -> bool {
        (1..=3 * MAX_TRIANGLES).contains(&self.mesh.indices.len()) && self.mesh.vertices.len() <= MAX_VERTICES
    }

    pub fn new(mesh: Mesh) -> Arc<Self> {
        let mut boxes = Vec::new();
        for (index, vertex) in mesh.vertices.iter().enumerate() {
            let position = Vec3::from(vertex.position);
            let offsets = mesh.morphs.iter().map(|morph| Vec3::from(morph[index][0]));
            let (low, high) = offsets.fold((position, position), |(low, high), offset| {
                (low + offset.min(Vec3::ZERO), high + offset.max(Vec3::ZERO))
            });
            for (joint, _) in
                vertex.joints.into_iter().zip(vertex.weights).filter(|(_, weight)| *weight > 0.0)
            {
                let joint = usize::from(joint);
                boxes.resize(boxes.len().max(joint + 1), Bounds::default());
                boxes[joint].add(low);
                boxes[joint].add(high);
            }
        }
        Arc::new(Self { mesh, boxes })
    }
}
