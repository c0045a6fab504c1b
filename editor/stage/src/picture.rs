//! What there is to draw at one instant: plain data that needs no GPU.

use std::collections::{HashMap, HashSet};

use glam::{Vec2, Vec3, Vec4};

use crate::item::{Item, Layer, Style};
use crate::{Bounds, View};

/// Meshes in the world. [`Scenery`](crate::Scenery) makes one from a pose, and a [`Renderer`](crate::Renderer)
/// draws it. Nodes are named by their index in the document.
#[derive(Clone, Debug, Default)]
pub struct Picture {
    pub(crate) items: Vec<Item>,
}

impl Picture {
    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    /// Points whose convex hull holds everything.
    pub fn hull(&self) -> impl Iterator<Item = Vec3> {
        self.items.iter().flat_map(Item::hull)
    }

    pub(crate) fn into_hull(self) -> Vec<Vec3> {
        self.hull().collect()
    }

    /// Every vertex, in the world.
    pub fn positions(&self) -> impl Iterator<Item = Vec3> {
        self.items.iter().flat_map(Item::positions)
    }

    /// Draws a line `width` wide about the solids of the `chosen` nodes.
    pub fn outline(&mut self, chosen: impl Fn(usize) -> bool, color: Vec3, width: f32) {
        let mut lines = Vec::new();
        for item in self.items.iter_mut().filter(|item| chosen(item.node) && item.layer != Layer::Halo) {
            if item.style == Style::Solid && !item.is_see_through() {
                item.layer = Layer::Subject;
                let mut line = item.halo(color.extend(1.0));
                line.material.unlit = true;
                let around = (0..6).map(|step| Vec2::from_angle(step as f32 * std::f32::consts::FRAC_PI_3));
                lines.extend(around.map(|direction| Item { shift: direction * width, ..line.clone() }));
            }
        }
        self.items.append(&mut lines);
    }

    /// The corners, in order, of a rectangle about each flat shape of the `chosen` nodes.
    pub fn flat_frames(&self, chosen: impl Fn(usize) -> bool) -> Vec<[Vec3; 4]> {
        let flat = |item: &&Item| item.style == Style::Flat && item.layer != Layer::Halo && chosen(item.node);
        let planar = |item: &&Item| item.geometry.boxes.first().is_some_and(|bounds| bounds.size().z == 0.0);
        let corners =
            self.items.iter().filter(flat).filter(planar).map(|item| item.hull().collect::<Vec<_>>());
        corners.map(|corners| [0, 1, 3, 2].map(|index| corners[index])).collect()
    }

    /// Adds pictures of other instants, each in one colour, behind the same nodes here. What has not moved is
    /// left out.
    pub fn add_ghosts(&mut self, ghosts: impl IntoIterator<Item = (Self, Vec4)>) {
        let mut now = HashMap::<_, Vec<_>>::new();
        self.items.iter().for_each(|item| now.entry(item.node).or_default().push(item));
        let has_moved =
            |item: &Item| !now.get(&item.node).is_some_and(|own| own.iter().any(|own| own.lies_like(item)));
        let ghosts = ghosts.into_iter().flat_map(|(picture, tint)| {
            picture
                .items
                .into_iter()
                .filter(has_moved)
                .map(move |item| item.halo(tint.with_w(tint.w * item.tint.w)))
        });
        let ghosts: Vec<_> = ghosts.collect();
        let nodes: HashSet<_> = ghosts.iter().map(|item| item.node).collect();
        for item in
            self.items.iter_mut().filter(|item| item.layer == Layer::Scene && nodes.contains(&item.node))
        {
            item.layer = Layer::Subject;
        }
        self.items.extend(ghosts);
    }

    /// The item that is seen at `at`, and a vertex of it near there. Thin flat shapes count within `slack`.
    pub(crate) fn item_at(&self, view: &View, at: Vec2, slack: f32) -> Option<(&Item, usize)> {
        let hit = |item: &Item| {
            let seen: Option<Bounds> =
                item.hull().map(|point| Some(view.project(point)?.extend(0.0))).collect();
            let clear =
                |seen: Bounds| at.distance(at.max(seen.min.truncate()).min(seen.max.truncate())) > slack;
            if seen.is_some_and(clear) {
                return None;
            }
            item.hit(view, at, if item.style == Style::Flat { slack } else { 0.0 })
        };
        let scene = self.items.iter().filter(|item| matches!(item.layer, Layer::Scene | Layer::Subject));
        let hits = scene.filter_map(|item| Some((item, hit(item)?)));
        // Flat shapes in one plane are painted in order, so the later is on top.
        let nearest = hits.reduce(|best, next| {
            let tie = 2.0 * slack * view.unit_at(view.ray(at).at(best.1.0));
            let tie = if next.0.style == Style::Flat && best.0.style == Style::Flat { tie } else { 0.0 };
            if next.1.0 <= best.1.0 + tie { next } else { best }
        });
        nearest.map(|(item, (_, vertex))| (item, vertex))
    }
}
