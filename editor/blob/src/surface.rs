//! The mesh, and how its points are put on the surface.

use std::array::from_fn;

use glam::{Vec3, Vec3A, Vec4};

use crate::field::{Four, LEVEL, Source, dot, probe};

/// As a share of an edge.
const LONGEST_STEP: Vec4 = Vec4::splat(0.1);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Surface {
    pub points: Vec<Point>,
    /// Three to a triangle, anticlockwise from outside.
    pub indices: Vec<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    pub position: Vec3,
    /// From the field's gradient, so it is smooth however coarse the grid.
    pub normal: Vec3,
    pub color: Vec3,
}

/// An edge of the grid, and the field at its two ends.
#[derive(Clone, Copy)]
pub(crate) struct Crossing {
    pub from: Vec3A,
    pub edge: Vec3A,
    pub ends: [f32; 2],
}

impl Crossing {
    /// Puts a point just here.
    pub fn at(from: Vec3A) -> Self {
        Self { from, edge: Vec3A::ZERO, ends: [LEVEL, 0.0] }
    }
}

/// A surface under way. Points are numbered at once, and placed later, four at a time.
#[derive(Default)]
pub(crate) struct Draft {
    pub surface: Surface,
    waiting: Vec<Crossing>,
}

impl Draft {
    pub fn add(&mut self, crossing: Crossing) -> u32 {
        self.waiting.push(crossing);
        (self.surface.points.len() + self.waiting.len() - 1) as u32
    }

    /// Finds where each waiting edge meets the surface of `near`: by a straight line, and then one step of Newton's
    /// method.
    pub fn place(&mut self, near: &[Source]) {
        for batch in self.waiting.chunks(4) {
            let own: [_; 4] = from_fn(|lane| &batch[lane.min(batch.len() - 1)]);
            let from: Four = from_fn(|axis| own.map(|own| own.from[axis]).into());
            let edge: Four = from_fn(|axis| own.map(|own| own.edge[axis]).into());
            let [low, high] = from_fn(|end| Vec4::from(own.map(|own| own.ends[end])));
            let at = |share: Vec4| from_fn(|axis| from[axis] + edge[axis] * share);

            let share = (LEVEL - low) / (high - low);
            let (value, gradient, color) = probe(near, at(share));
            // On an edge that only grazes the surface the step means little, so it is kept short.
            let step = (LEVEL - value) / dot(gradient, edge);
            let step = Vec4::select(step.is_nan_mask(), Vec4::ZERO, step.clamp(-LONGEST_STEP, LONGEST_STEP));
            let position = at((share + step).clamp(Vec4::ZERO, Vec4::ONE));

            let is_sloped = dot(gradient, gradient).cmpgt(Vec4::splat(f32::MIN_POSITIVE));
            let uphill =
                from_fn(|axis| Vec4::select(is_sloped, gradient[axis], edge[axis] * (high - low).signum()));
            let scale = -dot(uphill, uphill).sqrt().recip();
            let parts = [position, uphill.map(|part| part * scale), color];
            self.surface.points.extend((0..batch.len()).map(|lane| {
                let [position, normal, color] = parts.map(|part| part.map(|axis| axis[lane]).into());
                Point { position, normal, color }
            }));
        }
        self.waiting.clear();
    }
}
