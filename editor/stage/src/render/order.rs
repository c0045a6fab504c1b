//! The order in which items are drawn, and how.

use std::ops::Range;
use std::sync::Arc;

use glam::Vec3;
use lissom_formats::mesh::Alpha;

use super::pipelines::{Depth, Paint, Recipe};
use crate::item::{Item, Layer, Style};
use crate::{Bounds, Lens, Picture, View};

/// Flat shapes whose planes are closer than this share of their distance count as lying in one.
const COPLANAR: f32 = 2e-5;

/// The items of a picture in three runs. The ground is drawn after the first.
pub struct Order<'a> {
    pub items: Vec<&'a Item>,
    pub opaque: Range<usize>,
    /// Farthest first.
    pub blended: Range<usize>,
    pub front: Range<usize>,
}

impl<'a> Order<'a> {
    pub fn new(picture: &'a Picture, view: &View) -> Self {
        let (mut opaque, mut blended, mut front) = (Vec::new(), Vec::new(), Vec::new());
        for item in &picture.items {
            match (item.layer, item.style) {
                (Layer::Front, _) => front.push(item),
                (Layer::Halo, Style::Solid) => opaque.push(item),
                (_, Style::Solid) if !item.is_see_through() => opaque.push(item),
                _ => blended.push((distance(item, view), item)),
            }
        }
        opaque.sort_by_key(|item| item.layer);
        blended.sort_by(|a, b| b.0.total_cmp(&a.0));
        let tolerance = |distance: f32| (distance.abs() + view.lens.height_at(0.0)) * COPLANAR;
        for sheet in blended.chunk_by_mut(|a, b| a.0 - b.0 <= tolerance(a.0)) {
            sheet.sort_by_key(|(_, item)| (item.node, item.layer != Layer::Halo));
        }
        let (first, second) = (opaque.len(), opaque.len() + blended.len());
        let items: Vec<_> =
            opaque.into_iter().chain(blended.into_iter().map(|(_, item)| item)).chain(front).collect();
        Self { opaque: 0..first, blended: first..second, front: second..items.len(), items }
    }

    /// Splits `range` into runs that one instanced call can draw.
    pub fn batches(&self, range: Range<usize>) -> impl Iterator<Item = (&'a Item, Range<u32>)> {
        let alike = |a: &&Item, b: &&Item| {
            Arc::ptr_eq(&a.geometry, &b.geometry)
                && a.image.as_ref().map(Arc::as_ptr) == b.image.as_ref().map(Arc::as_ptr)
                && a.material.texture == b.material.texture
                && recipes(a) == recipes(b)
                && casts_shadow(a) == casts_shadow(b)
                && recipes(a)[0].is_none()
        };
        self.items[range.clone()].chunk_by(alike).scan(range.start as u32, |next, run| {
            let start = std::mem::replace(next, *next + run.len() as u32);
            Some((run[0], start..*next))
        })
    }
}

/// A flat shape is as far as its plane, so that sheets keep their order from any angle.
fn distance(item: &Item, view: &View) -> f32 {
    let center = item.hull().collect::<Bounds>().center();
    let transform = item.transform().matrix3;
    let normal = Vec3::from(transform.x_axis.cross(transform.y_axis)).normalize_or_zero();
    let slope = normal.dot(view.forward());
    match view.lens {
        _ if item.style == Style::Solid || item.geometry.boxes[0].size().z > 0.0 => view.depth(center),
        Lens::Perspective { .. } => (center - view.eye).dot(normal).abs() / slope.abs().max(0.1),
        Lens::Orthographic { .. } if slope.abs() > 1e-3 => (center - view.eye).dot(normal) / slope,
        Lens::Orthographic { .. } => view.depth(center),
    }
}

pub fn casts_shadow(item: &Item) -> bool {
    item.style == Style::Solid && matches!(item.layer, Layer::Scene | Layer::Subject)
}

/// The draws that make up an item: perhaps one for depth alone, then one for colour.
pub fn recipes(item: &Item) -> [Option<Recipe>; 2] {
    let material = &item.material;
    if item.style == Style::Flat {
        return [None, Some(if item.image.is_some() { Paint::Printed } else { Paint::Ink }.into())];
    }
    let holes = matches!(material.alpha, Alpha::Mask(_));
    let with = |depth| {
        Some(Recipe {
            paint: if material.unlit { Paint::Unlit { holes } } else { Paint::Lit { holes } },
            depth,
            cull: !material.double_sided,
            mirrored: item.transform().matrix3.determinant() < 0.0,
        })
    };
    if item.layer == Layer::Halo || material.alpha == Alpha::Blend {
        [None, with(Depth::Test)]
    } else if item.is_see_through() {
        [with(Depth::Only), with(Depth::Test)]
    } else {
        [None, with(Depth::Write)]
    }
}
