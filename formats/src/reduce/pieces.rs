//! Least-squares cubics through a few knots, with a slope of their own on each side of each.

use std::ops::Range;

use glam::{Mat2, Mat4, Vec2, Vec4, Vec4Swizzles};

use super::grid::SAMPLES;
use super::strand::{Knot, Lane};

/// The most pieces that are fitted together.
pub const MOST_PIECES: usize = 3;

/// What a track is at each sample of a window.
pub struct Truth<'a> {
    pub first_cell: usize,
    /// Seconds from the window's start.
    pub times: &'a [f32],
    /// By lane, then by sample.
    pub lanes: Vec<Vec<Vec4>>,
    pub is_rotation: bool,
}

/// The weights of a piece's two values and two bends, at the share `u` of it.
#[inline]
pub fn basis(u: f32) -> Vec4 {
    let rest = 1.0 - u;
    Vec4::new(rest, u, u * rest * rest, -u * u * rest)
}

/// A piece's two values and two bends, as columns.
pub fn cubic(from: &Lane, to: &Lane) -> Mat4 {
    Mat4::from_cols(from.value, to.value, from.bends[0], from.bends[1])
}

/// The normal equations of one piece, for changes to its values and for its bends.
#[derive(Clone, Copy)]
struct Normal {
    gram: Mat4,
    sums: [Vec4; 4],
}

impl Normal {
    /// What the bends are for given changes to the values.
    fn bends(&self, changes: [Vec4; 2]) -> [Vec4; 2] {
        let [a, b] = [2, 3].map(|row| {
            self.sums[row] - changes[0] * self.gram.x_axis[row] - changes[1] * self.gram.y_axis[row]
        });
        let inverse = self.bend_inverse();
        [inverse.x_axis, inverse.y_axis].map(|row| a * row.x + b * row.y)
    }

    /// With the bends at their best, the equation of one end's value: its weights and its right side.
    fn of_value(&self, end: usize) -> (Vec2, Vec4) {
        let (row, gram) = (self.gram.col(end), self.gram);
        let through = self.bend_inverse() * row.zw();
        let weights = row.xy() - gram.z_axis.xy() * through.x - gram.w_axis.xy() * through.y;
        (weights, self.sums[end] - self.sums[2] * through.x - self.sums[3] * through.y)
    }

    fn bend_inverse(&self) -> Mat2 {
        Mat2::from_cols(self.gram.z_axis.zw(), self.gram.w_axis.zw()).inverse()
    }
}

impl Truth<'_> {
    /// The samples from the first knot up to the last.
    pub fn samples(&self, knots: &[Knot]) -> Range<usize> {
        self.sample(knots[0].cell)..self.sample(knots[knots.len() - 1].cell)
    }

    pub fn sample(&self, cell: usize) -> usize {
        (cell - self.first_cell) * SAMPLES
    }

    /// Every `stride`-th sample of a piece, with its basis.
    pub fn along(&self, pair: &[Knot], stride: usize) -> impl Iterator<Item = (usize, Vec4)> {
        let samples = self.samples(pair);
        let (start, pace) =
            (self.times[samples.start], (self.times[samples.end] - self.times[samples.start]).recip());
        samples.step_by(stride).map(move |sample| (sample, basis((self.times[sample] - start) * pace)))
    }

    /// What the runtime will show for a cubic.
    #[inline]
    pub fn shown(&self, cubic: &Mat4, basis: Vec4) -> Vec4 {
        let value = *cubic * basis;
        if self.is_rotation { value * value.length_recip() } else { value }
    }

    /// Gives the inner knots new values and every piece new bends. Returns the sum of the errors' fourth powers, which
    /// favours a low worst error, and the square of that worst.
    pub fn fit(&self, knots: &mut [Knot]) -> (f32, f32) {
        let (mut cost, mut worst) = (0.0, 0.0f32);
        for (lane, values) in self.lanes.iter().enumerate() {
            self.fit_lane(knots, lane);
            for pair in knots.windows(2) {
                let (cubic, stride) = (cubic(&pair[0].lanes[lane], &pair[1].lanes[lane]), stride(pair));
                for (sample, basis) in self.along(pair, stride) {
                    let error = self.shown(&cubic, basis).distance_squared(values[sample]);
                    (cost, worst) = (cost + error * error * stride as f32, worst.max(error));
                }
            }
        }
        (cost, worst)
    }

    fn fit_lane(&self, knots: &mut [Knot], lane: usize) {
        let (values, count) = (&self.lanes[lane], knots.len() - 1);
        for knot in &mut knots[1..count] {
            knot.lanes[lane].value = values[self.sample(knot.cell)];
        }
        let mut normals = [Normal { gram: Mat4::ZERO, sums: [Vec4::ZERO; 4] }; MOST_PIECES];
        for (normal, pair) in normals.iter_mut().zip(knots.windows(2)) {
            let (from, to, stride) = (pair[0].lanes[lane].value, pair[1].lanes[lane].value, stride(pair));
            for (sample, basis) in self.along(pair, stride) {
                let (off_chord, weights) =
                    (values[sample] - from - (to - from) * basis.y, basis * stride as f32);
                normal.gram += Mat4::from_cols(
                    basis * weights.x,
                    basis * weights.y,
                    basis * weights.z,
                    basis * weights.w,
                );
                normal.sums = std::array::from_fn(|row| normal.sums[row] + off_chord * weights[row]);
            }
        }
        // Neighbours pull on each other with an eighth of their own weight, so a few passes settle them.
        let mut changes = [Vec4::ZERO; MOST_PIECES + 1];
        for inner in (1..count).cycle().take(2 * count.saturating_sub(1)) {
            let ((before, from_before), (after, from_after)) =
                (normals[inner - 1].of_value(1), normals[inner].of_value(0));
            let pull =
                from_before + from_after - changes[inner - 1] * before.x - changes[inner + 1] * after.y;
            changes[inner] = pull / (before.y + after.x);
        }
        for inner in 1..count {
            let value = &mut knots[inner].lanes[lane].value;
            let moved = if self.is_rotation {
                (*value + changes[inner]).normalize()
            } else {
                *value + changes[inner]
            };
            changes[inner] = moved - std::mem::replace(value, moved);
        }
        for (index, knot) in knots[..count].iter_mut().enumerate() {
            knot.lanes[lane].bends = normals[index].bends([changes[index], changes[index + 1]]);
            knot.original = None;
        }
    }
}

/// Frames and half frames, and for a short piece quarters too.
fn stride(pair: &[Knot]) -> usize {
    if pair[1].cell - pair[0].cell < 3 { SAMPLES / 4 } else { SAMPLES / 2 }
}
