//! Removes knots within one run of cells. Pieces that cross its borders stay, so windows are independent.

use std::ops::Range;

use glam::Vec4;
use lissom::{Library, Time};

use super::field::{Field, Hierarchy, Lever, Upset};
use super::grid::{Grid, SAMPLES};
use super::pieces::{Truth, basis, cubic};
use super::strand::{Knot, Strand, lanes};

/// What a property that moves nothing, such as a morph weight, may stray by, as a share of its range.
const PLAIN_TOLERANCE: f32 = 0.005;
/// A fit that strays by more than this many times what is allowed is not worth moving knots for.
const HOPELESS: f32 = 4.0;

pub struct Window<'a> {
    pub original: &'a Library,
    pub grid: &'a Grid,
    pub hierarchy: &'a Hierarchy,
    /// How far from each node the points lie that are measured.
    pub radius: f32,
    /// How far they may stray.
    pub limit: f32,
}

/// The part of one strand that is in the window.
struct Thinning<'a> {
    truth: Truth<'a>,
    lever: Option<Lever>,
    /// What the strand does to its node at each sample, as the field has it.
    upsets: Vec<Upset>,
    knots: Vec<Knot>,
    /// The square of the error that the strand's own values may have.
    allowed: f32,
    limit: f32,
}

impl Window<'_> {
    /// Each strand's remaining knots in `cells`. None alone uses more than `share` of the limit.
    pub fn thin(&self, strands: &[&Strand], cells: Range<usize>, share: f32) -> Vec<Vec<Knot>> {
        let mut times: Vec<_> = self.grid.samples(cells.clone(), SAMPLES).collect();
        times.push(self.grid.time(cells.end.min(self.grid.last())));
        let seconds: Vec<_> = times.iter().map(|time| (*time - times[0]).seconds() as f32).collect();
        let mut field = Field::new(self.original, self.hierarchy, &times, self.radius);
        let mut thinnings = Vec::new();
        for strand in strands {
            let truth = Truth {
                first_cell: cells.start,
                times: &seconds,
                lanes: sampled(strand, &times),
                is_rotation: strand.is_rotation(),
            };
            let lever = field.lever(strand.target, &truth.lanes[0]);
            let upsets =
                lever.as_ref().map(|lever| self.add_errors(strand, lever, &truth, &times, &mut field));
            let allowed = match &lever {
                Some(lever) => share * self.limit / lever.gain,
                None => share.min(0.97) * PLAIN_TOLERANCE * strand.range,
            };
            let [first, end] = [cells.start, cells.end + 1]
                .map(|cell| strand.knots.partition_point(|knot| knot.cell < cell));
            let (knots, upsets) = (strand.knots[first..end].to_vec(), upsets.unwrap_or_default());
            thinnings.push(Thinning {
                truth,
                lever,
                upsets,
                knots,
                allowed: allowed * allowed,
                limit: self.limit,
            });
        }
        let finish = |mut thinning: Thinning| {
            thinning.thin(&mut field);
            thinning.knots.retain(|knot| knot.cell < cells.end);
            thinning.knots
        };
        thinnings.into_iter().map(finish).collect()
    }

    /// Puts the errors that a strand already has into the field.
    fn add_errors(
        &self,
        strand: &Strand,
        lever: &Lever,
        truth: &Truth,
        times: &[Time],
        field: &mut Field,
    ) -> Vec<Upset> {
        let mut upsets = vec![Upset::default(); times.len()];
        let first = strand.knots.partition_point(|knot| knot.cell <= truth.first_cell).saturating_sub(1);
        let pairs = strand.knots[first..]
            .windows(2)
            .map(|pair| (pair, [0, 1].map(|end| self.grid.time(pair[end].cell))));
        let pairs = pairs.take_while(|(_, [from, _])| *from <= times[times.len() - 1]);
        for (pair, [from, to]) in pairs.filter(|(pair, _)| pair[0].original.is_none()) {
            let cubic = cubic(&pair[0].lanes[0], &pair[1].lanes[0]);
            for sample in times.partition_point(|time| *time < from)..times.partition_point(|time| *time < to)
            {
                let share = (times[sample] - from).ticks() as f32 / (to - from).ticks() as f32;
                let shown = truth.shown(&cubic, basis(share));
                upsets[sample] = field.upset(lever, sample, truth.lanes[0][sample], shown);
                field.add(lever, sample, upsets[sample]);
            }
        }
        upsets
    }
}

/// By lane, then by time.
fn sampled(strand: &Strand, times: &[Time]) -> Vec<Vec<Vec4>> {
    let mut numbers = vec![0.0; strand.curve.width()];
    let mut all = vec![Vec::new(); numbers.len().div_ceil(4)];
    for time in times {
        strand.curve.sample(*time, &mut numbers);
        all.iter_mut().zip(lanes(&numbers)).for_each(|(lane, value)| lane.push(value));
    }
    all
}

impl Thinning<'_> {
    /// Passing over the knot after each removal makes pieces grow evenly, and the work stay near linear.
    fn thin(&mut self, field: &mut Field) {
        // Cells whose knot could not be removed, with nothing near it changed since.
        let mut is_stuck = vec![false; self.truth.times.len() / SAMPLES + 1];
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            let mut index = 1;
            while index + 1 < self.knots.len() {
                let stuck = &mut is_stuck[self.knots[index].cell - self.truth.first_cell];
                if !self.knots[index].is_fixed && !std::mem::replace(stuck, true) && self.remove(index, field)
                {
                    let near = &self.knots[index.saturating_sub(2)..(index + 2).min(self.knots.len())];
                    near.iter().for_each(|knot| is_stuck[knot.cell - self.truth.first_cell] = false);
                    has_changed = true;
                }
                index += 1;
            }
        }
    }

    /// Tries with the neighbours as they are, then with new values for them, then in better places.
    fn remove(&mut self, index: usize, field: &mut Field) -> bool {
        let mut pair = [index - 1, index + 1].map(|end| self.knots[end].clone());
        let (_, worst) = self.truth.fit(&mut pair);
        if self.accept(index - 1..index + 2, &pair, worst, field) {
            return true;
        }
        let is_free = |at: usize| at > 0 && at + 1 < self.knots.len() && !self.knots[at].is_fixed;
        let around = index - 1 - usize::from(is_free(index - 1))..index + 2 + usize::from(is_free(index + 1));
        let mut knots: Vec<_> =
            around.clone().filter(|at| *at != index).map(|at| self.knots[at].clone()).collect();
        if knots.len() == 2 {
            return false;
        }
        let (cost, worst) = self.truth.fit(&mut knots);
        if worst > self.allowed * HOPELESS * HOPELESS {
            return false;
        }
        self.accept(around.clone(), &knots, worst, field) || {
            let worst = self.slide(&mut knots, cost);
            self.accept(around, &knots, worst, field)
        }
    }

    /// Moves the inner knots, by ever shorter steps, for as long as the fit gets better. Returns its worst error.
    fn slide(&self, knots: &mut [Knot], mut cost: f32) -> f32 {
        let last = knots.len() - 1;
        let mut step = ((knots[last].cell - knots[0].cell) / 8).max(1);
        while step > 0 {
            let before = cost;
            for inner in 1..last {
                let from = knots[inner].cell;
                let room = knots[inner - 1].cell + 1..knots[inner + 1].cell;
                let ways =
                    [from + step, from.saturating_sub(step)].into_iter().filter(|cell| room.contains(cell));
                let mut costs = ways.map(|cell| {
                    knots[inner].cell = cell;
                    (cell, self.truth.fit(knots).0)
                });
                (knots[inner].cell, cost) = costs.find(|(_, tried)| *tried < cost).unwrap_or((from, cost));
            }
            step = if cost < before { step } else { step / 2 };
        }
        self.truth.fit(knots).1
    }

    /// Puts `knots` in place of those at `old`, if nothing then strays too far.
    fn accept(&mut self, old: Range<usize>, knots: &[Knot], worst: f32, field: &mut Field) -> bool {
        let (truth, is_near) = (&self.truth, worst <= self.allowed);
        let shown = |lane: usize, stride| {
            knots.windows(2).flat_map(move |pair| {
                let cubic = cubic(&pair[0].lanes[lane], &pair[1].lanes[lane]);
                let along = truth.along(pair, stride);
                along.map(move |(sample, basis)| {
                    (sample, truth.lanes[lane][sample], truth.shown(&cubic, basis))
                })
            })
        };
        if let Some(lever) = &self.lever {
            let change = |field: &Field, upsets: &[Upset], (sample, truth, shown)| {
                let upset = field.upset(lever, sample, truth, shown);
                (upset, upset.minus(upsets[sample]))
            };
            let allows =
                |at: (usize, _, _)| field.allows(lever, at.0, change(field, &self.upsets, at).1, self.limit);
            // Most failures show on the frames.
            if !(is_near && shown(0, SAMPLES).all(allows) && shown(0, 1).all(allows)) {
                return false;
            }
            for at in shown(0, 1) {
                let (upset, change) = change(field, &self.upsets, at);
                field.add(lever, at.0, change);
                self.upsets[at.0] = upset;
            }
        } else {
            let mut all = (0..truth.lanes.len()).flat_map(|lane| shown(lane, 1));
            if !(is_near && all.all(|(_, truth, shown)| truth.distance_squared(shown) <= self.allowed)) {
                return false;
            }
        }
        self.knots.splice(old, knots.iter().cloned());
        true
    }
}
