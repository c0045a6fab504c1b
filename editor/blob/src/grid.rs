//! Where the field is sampled.

use std::ops::Range;

use glam::{USizeVec3, Vec3, Vec3A};

use crate::field::Field;

pub(crate) struct Grid {
    origin: Vec3,
    pub step: f32,
    /// Of corners, which is one more than of cells.
    pub counts: USizeVec3,
}

impl Grid {
    /// Cubic cells, `cells` along the longest side, over all that the field reaches: so it is 0 on the outside.
    /// `keep` is 1 on the axes that count and 0 on the others.
    pub fn around(field: &Field, cells: usize, keep: Vec3) -> Option<Self> {
        let boxes = field.sources.iter().map(|source| (source.low * keep, source.high * keep));
        let (low, high) = boxes.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
        let step = (high - low).max_element() / cells as f32;
        let counts = ((high - low) / step).ceil().min(Vec3::splat(cells as f32));
        let origin = (low + high - counts * step) / 2.0;
        (step > 0.0 && origin.is_finite()).then(|| Self { origin, step, counts: counts.as_usizevec3() + 1 })
    }

    pub fn corner(&self, x: usize, y: usize, z: usize) -> Vec3A {
        Vec3A::from(self.origin) + Vec3A::new(x as u32 as f32, y as u32 as f32, z as u32 as f32) * self.step
    }

    /// The corners along `axis` between two places, but for the outermost, which stay outside the surface.
    pub fn between(&self, axis: usize, from: f32, to: f32) -> Range<usize> {
        let index = |at: f32| ((at - self.origin[axis]) / self.step + 1.0) as usize;
        index(from).max(1)..index(to).min(self.counts[axis] - 1)
    }
}
