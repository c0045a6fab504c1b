//! The field at a grid's corners, one sheet of constant z at a time.

use glam::{USizeVec3, Vec4};

use crate::field::{Field, LEVEL, Source};
use crate::grid::Grid;

/// The corners of a row that one word of [`Sheet::inside`] stands for.
pub(crate) const WORD: usize = u64::BITS as usize;
/// A row is filled so many corners at a time, with no loose ends.
const RUN: usize = 8;

pub(crate) struct Sheet {
    /// From one row to the next.
    pitch: usize,
    values: Vec<f32>,
    /// Words in a row of `inside`, not counting the empty one that ends it.
    pub words: usize,
    /// A bit for each corner inside the surface.
    inside: Vec<u64>,
    /// For each row, the runs from the first that is not all zero to the last.
    touched: Vec<(usize, usize)>,
}

const UNTOUCHED: (usize, usize) = (usize::MAX, 0);

impl Sheet {
    pub fn new(grid: &Grid) -> Self {
        let USizeVec3 { x: width, y: height, .. } = grid.counts;
        let (pitch, words) = (width.next_multiple_of(RUN), (width - 1).div_ceil(WORD));
        let (values, inside) = (vec![0.0; pitch * height], vec![0; (words + 1) * height]);
        Self { pitch, values, words, inside, touched: vec![UNTOUCHED; height] }
    }

    pub fn value(&self, x: usize, y: usize) -> f32 {
        self.values[y * self.pitch + x]
    }

    /// For one word's corners of a row, whether each is inside the surface, and whether the one after it is.
    pub fn inside(&self, word: usize, y: usize) -> [u64; 2] {
        let [own, next] = [0, 1].map(|ahead| self.inside[y * (self.words + 1) + word + ahead]);
        [own, own >> 1 | next << (WORD - 1)]
    }

    /// Adds each source only where it reaches. Along a row its squared distance is a quadratic, whose roots say where.
    pub fn splat(&mut self, sources: &[Source], grid: &Grid, z: usize) {
        self.values.fill(0.0);
        self.touched.fill(UNTOUCHED);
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
                let end = ((middle + half) as u32 as usize).min(self.pitch - 1) / RUN + 1;
                let first = ((middle - half + 1.0) as u32 as usize / RUN).min(end);
                let row = &mut self.values[y * self.pitch..][first * RUN..end * RUN];
                let mut x = Vec4::new(0.0, 1.0, 2.0, 3.0) + (first * RUN) as u32 as f32;
                for run in row.as_chunks_mut::<RUN>().0 {
                    for values in run.as_chunks_mut::<4>().0 {
                        let left = (most - square * (x - middle) * (x - middle)).max(Vec4::ZERO);
                        *values = (Vec4::from(*values) + source.height * left * left * left).into();
                        x += 4.0;
                    }
                }
                self.touched[y] = (self.touched[y].0.min(first), self.touched[y].1.max(end));
            }
        }
        self.classify(grid);
    }

    /// Asks every ball about every corner.
    pub fn evaluate(&mut self, field: &Field, grid: &Grid, z: usize) {
        for (y, row) in self.values.chunks_exact_mut(self.pitch).enumerate() {
            let corners = row[..grid.counts.x].iter_mut().enumerate();
            corners.for_each(|(x, value)| *value = field.value(grid.corner(x, y, z).into()));
        }
        self.touched.fill((0, self.pitch / RUN));
        self.classify(grid);
    }

    fn classify(&mut self, grid: &Grid) {
        self.inside.fill(0);
        let rows = self.values.chunks_exact_mut(self.pitch).zip(self.inside.chunks_exact_mut(self.words + 1));
        for ((values, inside), &(first, end)) in
            rows.zip(&self.touched).filter(|(_, (first, end))| first < end)
        {
            // The outermost corners stay outside whatever the rounding, which keeps the surface closed.
            values[0] = 0.0;
            values[grid.counts.x - 1..].fill(0.0);
            for (run, x) in values.as_chunks::<RUN>().0[first..end].iter().zip((first * RUN..).step_by(RUN)) {
                let [low, high] =
                    [0, 4].map(|at| Vec4::from_slice(&run[at..]).cmpgt(Vec4::splat(LEVEL)).bitmask());
                inside[x / WORD] |= u64::from(low | high << 4) << (x % WORD);
            }
        }
    }
}

/// The places of the bits that are set.
pub(crate) fn each_bit(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(place)
    })
}
