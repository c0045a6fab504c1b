//! Says how good a fit is, and what a better one would aim at.

use glam::{Mat4, Vec4};

use crate::field::{Field, Reading};
use crate::lever::Lever;
use crate::pieces::{Aim, Truth, cubic};
use crate::quad::squared;
use crate::strand::Knot;

pub enum Judge {
    /// By where it puts the nodes.
    InWorld(Lever),
    /// By the track's own numbers, which may stray this far.
    Alone(f32),
}

#[derive(Clone, Copy)]
pub struct Verdict {
    /// The square of the largest error, which must not pass 1.
    pub worst: f32,
    pub cost: f32,
}

/// For each cell of a window: what a fit costs there, and what the next should aim at.
#[derive(Clone)]
pub struct Advice {
    pub costs: Vec<f32>,
    pub aim: Aim,
}

impl Judge {
    /// Judges `knots` at the first or second quad of each cell.
    pub fn judge(
        &self,
        field: &Field,
        truth: &Truth,
        knots: &[Knot],
        half: usize,
        advice: &mut Advice,
    ) -> Verdict {
        let (mut worst, mut cost) = (Vec4::ZERO, 0.0);
        for pair in knots.windows(2) {
            let first = cubic(&pair[0].lanes[0], &pair[1].lanes[0]);
            for (quad, basis) in truth.along(pair, half) {
                let error = |lane: usize, cubic| match pair[0].original {
                    Some(_) => Mat4::ZERO,
                    None => truth.shown(cubic, basis) - truth.lanes[lane][quad],
                };
                let reading = match self {
                    Self::InWorld(lever) => {
                        let (reading, best) = lever.read(field, quad, error(0, first));
                        advice.aim.lanes[0][quad / 2] = truth.lanes[0][quad] + best;
                        reading
                    }
                    Self::Alone(limit) => {
                        let mut reading = Reading::default();
                        for (lane, (from, to)) in pair[0].lanes.iter().zip(&pair[1].lanes).enumerate() {
                            let matter = reading.count(squared(error(lane, cubic(from, to)) / *limit));
                            reading.weight += matter;
                        }
                        reading
                    }
                };
                (advice.costs[quad / 2], advice.aim.weights[quad / 2]) =
                    (reading.cost.element_sum(), reading.weight);
                (worst, cost) = (worst.max(reading.worst), cost + advice.costs[quad / 2]);
            }
        }
        Verdict { worst: if cost.is_finite() { worst.max_element() } else { f32::INFINITY }, cost }
    }

    /// Tells the field that `knots` are now the track's.
    pub fn adopt(&mut self, field: &mut Field, truth: &Truth, knots: &[Knot]) {
        let Self::InWorld(lever) = self else { return };
        for pair in knots.windows(2) {
            let cubic = cubic(&pair[0].lanes[0], &pair[1].lanes[0]);
            for (quad, basis) in truth.along(pair, 0).chain(truth.along(pair, 1)) {
                lever.set(field, quad, truth.shown(cubic, basis) - truth.lanes[0][quad]);
            }
        }
    }
}
