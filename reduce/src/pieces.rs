//! Weighted least-squares cubics through a few knots, with a slope of their own on each side of each.

use std::ops::Range;

use glam::{Mat2, Mat4, Vec2, Vec4, Vec4Swizzles};

use crate::quad::{scaled, squared};
use crate::strand::{Knot, Lane};

/// The most pieces that are fitted together.
const MOST_PIECES: usize = 4;

/// What a track is in a window. Each cell has two quads: its quarters, and the eighths between those.
pub struct Truth<'a> {
    pub first_cell: usize,
    /// By quad, in seconds from the window's start.
    pub times: &'a [Vec4],
    /// By lane, then by quad.
    pub lanes: Vec<Vec<Mat4>>,
    pub is_rotation: bool,
}

/// What a fit should come near at the quarters of each cell of a window, and how much that matters.
#[derive(Clone)]
pub struct Aim {
    pub weights: Vec<Vec4>,
    /// By lane, then by cell.
    pub lanes: Vec<Vec<Mat4>>,
}

impl Aim {
    /// Moves it by `share` of the way to `other`, whose weights are first brought to a mean of one.
    pub fn approach(&mut self, other: &Self, cells: Range<usize>, share: f32) {
        let total: Vec4 = other.weights[cells.clone()].iter().sum();
        let factor = share * 4.0 * cells.len() as f32 / total.element_sum();
        for cell in cells {
            let added = other.weights[cell] * factor;
            self.weights[cell] = self.weights[cell] * (1.0 - share) + added;
            // Only a track that moves nodes aims at anything but itself, and it has one lane.
            let own = &mut self.lanes[0][cell];
            *own += scaled(other.lanes[0][cell] - *own, added / self.weights[cell]);
        }
    }

    /// Takes the values of `other`, with even weights.
    pub fn restart(&mut self, other: &Self, cells: Range<usize>) {
        self.weights[cells.clone()].fill(Vec4::ONE);
        self.lanes[0][cells.clone()].copy_from_slice(&other.lanes[0][cells]);
    }
}

/// The weights of a piece's two values and two bends, at the shares `u` of it.
#[inline]
pub fn basis(u: Vec4) -> Mat4 {
    let rest = 1.0 - u;
    Mat4::from_cols(rest, u, u * rest * rest, -u * u * rest)
}

/// A piece's two values and two bends, as rows.
pub fn cubic(from: &Lane, to: &Lane) -> Mat4 {
    Mat4::from_cols(from.value, to.value, from.bends[0], from.bends[1]).transpose()
}

/// The normal equations of one piece, for changes to its values and for its bends.
#[derive(Clone, Copy)]
struct Normal {
    gram: Mat4,
    sums: [Vec4; 4],
    bend_inverse: Mat2,
}

impl Normal {
    /// What the bends are for given changes to the values.
    fn bends(&self, changes: [Vec4; 2]) -> [Vec4; 2] {
        let [a, b] = [2, 3].map(|row| {
            self.sums[row] - changes[0] * self.gram.x_axis[row] - changes[1] * self.gram.y_axis[row]
        });
        [self.bend_inverse.x_axis, self.bend_inverse.y_axis].map(|row| a * row.x + b * row.y)
    }

    /// With the bends at their best, the equation of one end's value: its weights and its right side.
    fn of_value(&self, end: usize) -> (Vec2, Vec4) {
        let (row, gram) = (self.gram.col(end), self.gram);
        let through = self.bend_inverse * row.zw();
        let weights = row.xy() - gram.z_axis.xy() * through.x - gram.w_axis.xy() * through.y;
        (weights, self.sums[end] - self.sums[2] * through.x - self.sums[3] * through.y)
    }
}

impl Truth<'_> {
    /// The window's cells from the first knot up to the last.
    pub fn cells(&self, knots: &[Knot]) -> Range<usize> {
        knots[0].cell - self.first_cell..knots[knots.len() - 1].cell - self.first_cell
    }

    /// The first or second quad of each cell of a piece, with its basis.
    #[inline]
    pub fn along(&self, pair: &[Knot], half: usize) -> impl Iterator<Item = (usize, Mat4)> {
        let cells = self.cells(pair);
        let [start, end] = [cells.start, cells.end].map(|cell| self.times[2 * cell].x);
        let pace = (end - start).recip();
        cells.map(move |cell| (2 * cell + half, basis((self.times[2 * cell + half] - start) * pace)))
    }

    /// What the runtime will show for a cubic.
    #[inline]
    pub fn shown(&self, cubic: Mat4, basis: Mat4) -> Mat4 {
        let values = basis * cubic;
        if self.is_rotation { scaled(values, squared(values).sqrt().recip()) } else { values }
    }

    /// Gives the inner knots new values and every piece new bends.
    pub fn fit(&self, knots: &mut [Knot], aim: &Aim) {
        (0..self.lanes.len()).for_each(|lane| self.fit_lane(knots, lane, aim));
        let last = knots.len() - 1;
        knots[..last].iter_mut().for_each(|knot| knot.original = None);
    }

    /// How far a fit is from its aim, in fourth powers, which favours a low worst error.
    pub fn misfit(&self, knots: &[Knot], aim: &Aim) -> f32 {
        let mut sum = Vec4::ZERO;
        for (lane, aimed) in aim.lanes.iter().enumerate() {
            for pair in knots.windows(2) {
                let cubic = cubic(&pair[0].lanes[lane], &pair[1].lanes[lane]);
                for (quad, basis) in self.along(pair, 0) {
                    let own = squared(basis * cubic - aimed[quad / 2]) * aim.weights[quad / 2];
                    sum += own * own;
                }
            }
        }
        sum.element_sum()
    }

    fn fit_lane(&self, knots: &mut [Knot], lane: usize, aim: &Aim) {
        let count = knots.len() - 1;
        for knot in &mut knots[1..count] {
            knot.lanes[lane].value = self.lanes[lane][2 * (knot.cell - self.first_cell)].row(0);
        }
        let mut normals =
            [Normal { gram: Mat4::ZERO, sums: [Vec4::ZERO; 4], bend_inverse: Mat2::ZERO }; MOST_PIECES];
        for (normal, pair) in normals.iter_mut().zip(knots.windows(2)) {
            *normal = self.normal(pair, lane, aim);
        }
        // Each inner value is tied only to its neighbours, so one pass each way solves for them.
        let (mut changes, mut ties) = ([Vec4::ZERO; MOST_PIECES + 1], [0.0; MOST_PIECES]);
        for inner in 1..count {
            let ((before, from_before), (after, from_after)) =
                (normals[inner - 1].of_value(1), normals[inner].of_value(0));
            let own = before.y + after.x - before.x * ties[inner - 1];
            ties[inner] = after.y / own;
            changes[inner] = (from_before + from_after - changes[inner - 1] * before.x) / own;
        }
        for inner in (1..count).rev() {
            let value = &mut knots[inner].lanes[lane].value;
            let moved = *value + changes[inner] - changes[inner + 1] * ties[inner];
            let moved = if self.is_rotation { moved.normalize() } else { moved };
            changes[inner] = moved - std::mem::replace(value, moved);
        }
        for (index, knot) in knots[..count].iter_mut().enumerate() {
            knot.lanes[lane].bends = normals[index].bends([changes[index], changes[index + 1]]);
        }
    }

    fn normal(&self, pair: &[Knot], lane: usize, aim: &Aim) -> Normal {
        let [from, to] = [0, 1].map(|end| pair[end].lanes[lane].value);
        let spread = |value: Vec4| Mat4::from_cols(value, value, value, value).transpose();
        let (start, chord) = (spread(from), spread(to - from));
        let (mut gram, mut sums) = ([Mat4::ZERO; 4], [Mat4::ZERO; 4]);
        for (quad, basis) in self.along(pair, 0) {
            let off_chord = aim.lanes[lane][quad / 2] - start - scaled(chord, basis.y_axis);
            for row in 0..4 {
                let weights = basis.col(row) * aim.weights[quad / 2];
                gram[row] += scaled(basis, weights);
                sums[row] += scaled(off_chord, weights);
            }
        }
        let total = |quad: Mat4| quad.transpose() * Vec4::ONE;
        let [x, y, z, w] = gram.map(total);
        let bend_inverse = Mat2::from_cols(z.zw(), w.zw()).inverse();
        Normal { gram: Mat4::from_cols(x, y, z, w), sums: sums.map(total), bend_inverse }
    }
}
