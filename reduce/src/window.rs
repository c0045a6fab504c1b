//! Thins every strand within one run of cells. Pieces that cross its borders stay, so windows are independent.

use std::ops::Range;

use glam::{Mat4, Vec4};
use lissom::{Library, Time};

use crate::field::Field;
use crate::grid::Grid;
use crate::hierarchy::Hierarchy;
use crate::judge::Judge;
use crate::lever::Lever;
use crate::pieces::{Truth, basis, cubic};
use crate::strand::{Knot, Strand, lanes};
use crate::thinning::Thinning;

/// What a property that moves nothing, such as a morph weight, may stray by, as a share of its range. It leaves a
/// little of half a percent for what lies between samples.
const PLAIN_LIMIT: f32 = 0.00485;

pub struct Window<'a> {
    pub original: &'a Library,
    pub grid: &'a Grid,
    pub hierarchy: &'a Hierarchy,
    /// How far from each node the points lie that are measured.
    pub radius: f32,
    /// How far they may stray.
    pub limit: f32,
}

impl Window<'_> {
    /// Each strand's knots in `cells`, once those are gone that cost less than each of `prices` in turn.
    pub fn thin(&self, strands: &[&Strand], cells: Range<usize>, prices: &[f32]) -> Vec<Vec<Knot>> {
        let quads = self.grid.quads(cells.start..(cells.end + 1).min(self.grid.last() + 1));
        let seconds = |times: &[Time; 4]| times.map(|time| (time - quads[0][0]).seconds() as f32).into();
        let seconds: Vec<Vec4> = quads.iter().map(seconds).collect();
        let mut field = Field::new(self.original, self.hierarchy, &quads, self.radius);
        let begin = |strand: &&Strand| {
            let lanes = sampled(strand, &quads);
            let truth =
                Truth { first_cell: cells.start, times: &seconds, lanes, is_rotation: strand.is_rotation() };
            let judge = self.judge(strand, &truth, &quads, &mut field);
            Thinning::new(truth, judge, strand.knots_within(cells.start..cells.end + 1).to_vec())
        };
        let mut thinnings: Vec<_> = strands.iter().map(begin).collect();
        for price in prices {
            thinnings.iter_mut().for_each(|thinning| thinning.thin(&mut field, *price));
        }
        let own =
            |thinning: Thinning| thinning.knots.into_iter().filter(|knot| knot.cell < cells.end).collect();
        thinnings.into_iter().map(own).collect()
    }

    /// `None` for a strand that moves nothing.
    fn lever(&self, strand: &Strand, values: &[Mat4], field: &Field) -> Option<Lever> {
        let below = self.hierarchy.below(self.original.rig().node(&strand.target.node).ok()?);
        Lever::new(strand.target, values, field, below, [self.radius, self.limit])
    }

    /// What a strand's fits are held against. The errors that it already has go into the field.
    fn judge(&self, strand: &Strand, truth: &Truth, quads: &[[Time; 4]], field: &mut Field) -> Judge {
        let Some(mut lever) = self.lever(strand, &truth.lanes[0], field) else {
            return Judge::Alone(PLAIN_LIMIT * strand.range);
        };
        let cells = truth.first_cell..truth.first_cell + quads.len() / 2;
        let first = strand.knots.partition_point(|knot| knot.cell <= cells.start).saturating_sub(1);
        let pairs = strand.knots[first..].windows(2).take_while(|pair| pair[0].cell < cells.end);
        for pair in pairs.filter(|pair| pair[0].original.is_none()) {
            let cubic = cubic(&pair[0].lanes[0], &pair[1].lanes[0]);
            let [from, to] = [0, 1].map(|end| self.grid.time(pair[end].cell));
            let [start, end] = [0, 1].map(|end| pair[end].cell.clamp(cells.start, cells.end) - cells.start);
            for quad in 2 * start..2 * end {
                let shares =
                    quads[quad].map(|time| (time - from).ticks() as f32 / (to - from).ticks() as f32);
                lever.set(field, quad, truth.shown(cubic, basis(shares.into())) - truth.lanes[0][quad]);
            }
        }
        Judge::InWorld(lever)
    }
}

/// By lane, then by quad.
fn sampled(strand: &Strand, quads: &[[Time; 4]]) -> Vec<Vec<Mat4>> {
    let mut numbers = vec![0.0; strand.curve.width()];
    let mut all = vec![vec![Mat4::ZERO; quads.len()]; numbers.len().div_ceil(4)];
    for (quad, times) in quads.iter().enumerate() {
        for (sample, time) in times.iter().enumerate() {
            strand.curve.sample(*time, &mut numbers);
            all.iter_mut().zip(lanes(&numbers)).for_each(|(lane, value)| *lane[quad].col_mut(sample) = value);
        }
        all.iter_mut().for_each(|lane| lane[quad] = lane[quad].transpose());
    }
    all
}
