//! One mesh in one place.

use std::sync::Arc;

use glam::{Affine3A, Vec2, Vec3, Vec4};
use image::RgbaImage;
use lissom_formats::mesh::{Alpha, Material};

use crate::geometry::Geometry;
use crate::{View, distance_to_line};

#[derive(Clone, Debug)]
pub(crate) struct Item {
    /// The index of the node that it belongs to.
    pub node: usize,
    pub geometry: Arc<Geometry>,
    pub placement: Placement,
    /// The index and weight of each morph target that is in use.
    pub morphs: Vec<(usize, f32)>,
    pub material: Material,
    pub image: Option<Arc<RgbaImage>>,
    /// Multiplies the material: sRGB and opacity.
    pub tint: Vec4,
    pub style: Style,
    pub layer: Layer,
    /// Moves it in the picture, in the view's units.
    pub shift: Vec2,
}

/// From the mesh into the world.
#[derive(Clone, Debug)]
pub(crate) enum Placement {
    Rigid(Affine3A),
    /// One transform for each joint that the mesh names.
    Skinned(Arc<[Affine3A]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    /// Hides what is behind it, and casts a shadow.
    Solid,
    /// Painted in order, like ink on a sheet. Its image has premultiplied alpha.
    Flat,
}

/// In the order of drawing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Layer {
    Scene,
    /// Ghosts and outlines: over the scene, but under their subject.
    Halo,
    Subject,
    /// Seen through everything else.
    Front,
}

impl Item {
    /// White, lit and solid.
    pub fn new(node: usize, geometry: Arc<Geometry>, placement: Placement) -> Self {
        Self {
            node,
            geometry,
            placement,
            morphs: Vec::new(),
            material: Material::default(),
            image: None,
            tint: Vec4::ONE,
            style: Style::Solid,
            layer: Layer::Scene,
            shift: Vec2::ZERO,
        }
    }

    /// The same mesh in one plain colour, behind its subject.
    pub fn halo(&self, tint: Vec4) -> Self {
        let Material { double_sided, unlit, .. } = self.material;
        let material = Material { double_sided, unlit, roughness: 1.0, ..Material::default() };
        Self { material, image: None, tint, layer: Layer::Halo, ..self.clone() }
    }

    pub fn transforms(&self) -> &[Affine3A] {
        match &self.placement {
            Placement::Rigid(transform) => std::slice::from_ref(transform),
            Placement::Skinned(joints) => joints,
        }
    }

    /// The transform that moves the first vertex, which stands for the whole.
    pub fn transform(&self) -> Affine3A {
        let joint = self.geometry.mesh.vertices.first().map_or(0, |vertex| vertex.joints[0].into());
        self.joint(joint)
    }

    fn joint(&self, index: usize) -> Affine3A {
        let transforms = self.transforms();
        transforms[index.min(transforms.len() - 1)]
    }

    /// Whether the two have the same extent in the same place.
    pub fn lies_like(&self, other: &Self) -> bool {
        self.transforms() == other.transforms()
            && self.morphs == other.morphs
            && self.geometry.boxes == other.geometry.boxes
    }

    pub fn is_see_through(&self) -> bool {
        self.tint.w < 1.0 || self.material.alpha == Alpha::Blend
    }

    /// Points whose convex hull holds the item.
    pub fn hull(&self) -> impl Iterator<Item = Vec3> {
        self.geometry.boxes.iter().enumerate().flat_map(|(joint, bounds)| {
            let transform = self.joint(joint);
            bounds.corners().map(move |corner| transform.transform_point3(corner))
        })
    }

    /// Each vertex in the world, as the shader places it.
    pub fn positions(&self) -> impl Iterator<Item = Vec3> {
        let mesh = &self.geometry.mesh;
        mesh.vertices.iter().enumerate().map(|(index, vertex)| {
            let offset = |&(morph, weight): &(usize, f32)| Vec3::from(mesh.morphs[morph][index][0]) * weight;
            let position = Vec3::from(vertex.position) + self.morphs.iter().map(offset).sum::<Vec3>();
            let shares = vertex.joints.into_iter().zip(vertex.weights).filter(|(_, weight)| *weight > 0.0);
            shares.map(|(joint, weight)| self.joint(joint.into()).transform_point3(position) * weight).sum()
        })
    }

    /// How far along the ray through `at` it is first met, and the index of a vertex of the triangle there. A
    /// triangle counts if it is seen within `slack` of `at`.
    pub fn hit(&self, view: &View, at: Vec2, slack: f32) -> Option<(f32, usize)> {
        let (ray, positions) = (view.ray(at), self.positions().collect::<Vec<_>>());
        let hits = self.geometry.mesh.indices.as_chunks::<3>().0.iter().filter_map(|corners| {
            let [a, b, c] = [0, 1, 2].map(|corner| positions[corners[corner] as usize]);
            let (distance, is_inside) = ray.on_triangle([a, b, c])?;
            let edges = [a, b, c, a].into_iter().filter_map(|corner| view.project(corner));
            let is_near = is_inside || (slack > 0.0 && distance_to_line(edges, at) <= slack);
            (is_near && view.unit_at(ray.at(distance)) > 0.0).then_some((distance, corners[0] as usize))
        });
        hits.min_by(|a, b| a.0.total_cmp(&b.0))
    }
}
