//! Removes and moves the knots of one strand in one window.

use std::ops::Range;

use glam::Vec4;

use crate::field::Field;
use crate::judge::{Advice, Judge, Verdict};
use crate::pieces::{Aim, Truth};
use crate::strand::Knot;

/// How far over the limit each fit of a removal may be, as a square, for another to be worth trying.
const HOPES: [f32; 6] = [6.0, 2.0, 2.0, 1.7, 1.5, 0.0];
/// How many fits settling tries.
const SETTLING_FITS: usize = 3;
/// Below this price there is room enough without settling.
const SETTLING_PRICE: f32 = 1.0;
/// How far the aim follows the advice on each fit. Longer steps overshoot.
const HEED: f32 = 0.17;

pub struct Thinning<'a> {
    truth: Truth<'a>,
    judge: Judge,
    pub knots: Vec<Knot>,
    /// On the knots as they are.
    standing: Advice,
    /// On the last fit that was tried.
    latest: Advice,
    /// What the next fit aims at.
    aim: Aim,
}

impl<'a> Thinning<'a> {
    pub fn new(truth: Truth<'a>, judge: Judge, knots: Vec<Knot>) -> Self {
        let cells = truth.times.len() / 2;
        let lanes = truth.lanes.iter().map(|lane| lane.iter().step_by(2).copied().collect()).collect();
        let aim = Aim { weights: vec![Vec4::ONE; cells], lanes };
        let standing = Advice { costs: vec![0.0; cells], aim: aim.clone() };
        Self { truth, judge, knots, latest: standing.clone(), standing, aim }
    }

    /// Removes every knot that can go for at most `price`.
    pub fn thin(&mut self, field: &mut Field, price: f32) {
        if self.knots.len() < 3 {
            return;
        }
        self.judge.judge(field, &self.truth, &self.knots, 0, &mut self.standing);
        // Cells whose knot could not be removed, with nothing near it changed since.
        let mut is_stuck = vec![false; self.standing.costs.len()];
        let mut has_changed = true;
        // Passing over the knot after each removal makes pieces grow evenly, and the work stay near linear.
        while std::mem::take(&mut has_changed) {
            let mut index = 1;
            while index + 1 < self.knots.len() {
                let stuck = &mut is_stuck[self.knots[index].cell - self.truth.first_cell];
                if !self.knots[index].is_fixed
                    && !std::mem::replace(stuck, true)
                    && self.remove(index, field, price)
                {
                    let near = &self.knots[index.saturating_sub(2)..(index + 2).min(self.knots.len())];
                    near.iter().for_each(|knot| is_stuck[knot.cell - self.truth.first_cell] = false);
                    has_changed = true;
                }
                index += 1;
            }
        }
        if price >= SETTLING_PRICE {
            for index in (1..self.knots.len() - 1).step_by(2) {
                self.settle(index, field);
            }
        }
    }

    /// The knots at `index` and beside it, and beyond each neighbour that may change, one more.
    fn around(&self, index: usize) -> Range<usize> {
        let is_free = |at: usize| at > 0 && at + 1 < self.knots.len() && !self.knots[at].is_fixed;
        index - 1 - usize::from(is_free(index - 1))..index + 2 + usize::from(is_free(index + 1))
    }

    fn remove(&mut self, index: usize, field: &mut Field, price: f32) -> bool {
        let old = self.around(index);
        let mut knots: Vec<_> =
            old.clone().filter(|at| *at != index).map(|at| self.knots[at].clone()).collect();
        let affordable = self.begin(&knots) + price;
        for (attempt, hope) in HOPES.into_iter().enumerate() {
            let Verdict { worst, cost } = self.try_fit(&mut knots, field);
            if worst <= 1.0 && cost <= affordable && self.replace(old.clone(), &knots, field) {
                return true;
            } else if worst.max((cost / affordable).sqrt().sqrt()) >= hope {
                break;
            } else if attempt == 0 {
                self.slide(&mut knots);
            } else {
                self.aim.approach(&self.latest.aim, self.truth.cells(&knots), HEED);
            }
        }
        false
    }

    /// Fits the pieces around a knot again, to make up for the errors of other tracks and leave them more room.
    fn settle(&mut self, index: usize, field: &mut Field) {
        let old = self.around(index);
        let is_untouched = self.knots[old.start..old.end - 1].iter().all(|knot| knot.original.is_some());
        if self.knots[index].is_fixed || is_untouched {
            return;
        }
        let mut knots = self.knots[old.clone()].to_vec();
        let (mut least, mut best) = (self.begin(&knots), None);
        for _ in 0..SETTLING_FITS {
            let Verdict { worst, cost } = self.try_fit(&mut knots, field);
            if worst <= 1.0 && cost < least {
                (least, best) = (cost, Some(knots.clone()));
            }
            self.aim.approach(&self.latest.aim, self.truth.cells(&knots), HEED);
        }
        if let Some(best) = best {
            self.replace(old, &best, field);
        }
    }

    /// Takes a first aim between the ends of `knots`, and gives what the track now costs there.
    fn begin(&mut self, knots: &[Knot]) -> f32 {
        let cells = self.truth.cells(knots);
        self.aim.restart(&self.standing.aim, cells.clone());
        self.aim.approach(&self.standing.aim, cells.clone(), HEED);
        self.standing.costs[cells].iter().sum()
    }

    fn try_fit(&mut self, knots: &mut [Knot], field: &Field) -> Verdict {
        self.truth.fit(knots, &self.aim);
        self.judge.judge(field, &self.truth, knots, 0, &mut self.latest)
    }

    /// Moves the inner knots, by ever shorter steps, for as long as the fit gets nearer to its aim.
    fn slide(&self, knots: &mut [Knot]) {
        let (last, mut step) = (knots.len() - 1, (self.truth.cells(knots).len() / 8).max(1));
        let misfit = |knots: &mut [Knot]| {
            self.truth.fit(knots, &self.aim);
            self.truth.misfit(knots, &self.aim)
        };
        let mut cost = misfit(knots);
        while step > 0 {
            let before = cost;
            for inner in 1..last {
                let from = knots[inner].cell;
                let room = knots[inner - 1].cell + 1..knots[inner + 1].cell;
                let ways =
                    [from + step, from.saturating_sub(step)].into_iter().filter(|cell| room.contains(cell));
                let mut costs = ways.map(|cell| {
                    knots[inner].cell = cell;
                    (cell, misfit(knots))
                });
                (knots[inner].cell, cost) = costs.find(|(_, tried)| *tried < cost).unwrap_or((from, cost));
            }
            step = if cost < before { step } else { step / 2 };
        }
    }

    /// Puts `knots`, which have passed at the quarters, in place of those at `old` if they pass at the eighths too.
    fn replace(&mut self, old: Range<usize>, knots: &[Knot], field: &mut Field) -> bool {
        let passes = self.judge.judge(field, &self.truth, knots, 1, &mut self.latest).worst <= 1.0;
        if passes {
            self.judge.adopt(field, &self.truth, knots);
            self.judge.judge(field, &self.truth, knots, 0, &mut self.standing);
            self.knots.splice(old, knots.iter().cloned());
        }
        passes
    }
}
