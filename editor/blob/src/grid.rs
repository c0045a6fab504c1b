//! The field on a grid, one sheet of constant z at a time.

use std::ops::Range;

use glam::{USizeVec3, Vec3, Vec3A};

use crate::field::{Field, LEVEL, Source};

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
    fn between(&self, axis: usize, from: f32, to: f32) -> Range<usize> {
        let index = |at: f32| ((at - self.origin[axis]) / self.step + 1.0) as usize;
        index(from).max(1)..index(to).min(self.counts[axis] - 1)
    }
}

pub(crate) struct Sheet {
    width: usize,
    values: Vec<f32>,
    /// For each row, a range that holds every corner inside the surface.
    pub spans: Vec<Range<usize>>,
    /// 0, 1, 2 and so on, which lets a row be filled with SIMD.
    ramp: Vec<f32>,
}

impl Sheet {
    pub fn new(grid: &Grid) -> Self {
        let USizeVec3 { x: width, y: height, .. } = grid.counts;
        let ramp = (0..width).map(|x| x as f32).collect();
        Self { width, values: vec![0.0; width * height], spans: vec![0..0; height], ramp }
    }

    pub fn row(&self, y: usize) -> &[f32] {
        &self.values[y * self.width..][..self.width]
    }

    /// Adds each source only where it reaches. Along a row its squared distance is a quadratic, whose roots say where.
    pub fn splat(&mut self, sources: &[Source], grid: &Grid, z: usize) {
        self.values.fill(0.0);
        self.spans.fill(0..0);
        for source in sources {
            let along = source.inverse.matrix3.x_axis * grid.step;
            let (square, inverse) = (along.length_squared(), along.length_squared().recip());
            for y in grid.between(1, source.low.y, source.high.y) {
                let start = source.inverse.transform_point3a(grid.corner(0, y, z));
                let middle = -start.dot(along) * inverse;
                let most = 1.0 - (start + along * middle).length_squared();
                if most <= 0.0 {
                    continue;
                }
                let half = (most * inverse).sqrt();
                let end = ((middle + half + 1.0) as u32 as usize).min(self.width - 1);
                let reach = ((middle - half + 1.0) as u32 as usize).max(1).min(end)..end;
                let row = &mut self.values[y * self.width..][reach.clone()];
                for (value, x) in row.iter_mut().zip(&self.ramp[reach.clone()]) {
                    let left = most - square * (x - middle) * (x - middle);
                    *value += source.height * left * left * left;
                }
                self.spans[y] = union(&self.spans[y], &reach);
            }
        }
        for (span, row) in self.spans.iter_mut().zip(self.values.chunks_exact(self.width)) {
            let (row, is_inside) = (&row[span.clone()], |value: &f32| *value > LEVEL);
            let ends = row
                .iter()
                .position(is_inside)
                .and_then(|first| Some((first, row.iter().rposition(is_inside)?)));
            *span = ends.map_or(0..0, |(first, last)| span.start + first..span.start + last + 1);
        }
    }

    /// Asks every ball about every corner, and leaves every cell to be looked at.
    pub fn evaluate(&mut self, field: &Field, grid: &Grid, z: usize) {
        for (y, row) in self.values.chunks_exact_mut(self.width).enumerate() {
            row.iter_mut()
                .enumerate()
                .for_each(|(x, value)| *value = field.value(grid.corner(x, y, z).into()));
        }
        self.spans.fill(1..self.width - 1);
    }
}

pub(crate) fn union(a: &Range<usize>, b: &Range<usize>) -> Range<usize> {
    match (a.is_empty(), b.is_empty()) {
        (true, _) => b.clone(),
        (_, true) => a.clone(),
        _ => a.start.min(b.start)..a.end.max(b.end),
    }
}
