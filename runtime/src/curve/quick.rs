//! The commonest bare curve, one number that holds its ends, with each segment in one record.

use alloc::vec::Vec;

use super::Spline;
use crate::Time;
use crate::cubic::cubic;
use crate::search::TimeIndex;

#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
struct Piece {
    start: Time,
    rate: f32,
    ends: [f32; 2],
    bend: [f32; 2],
}

#[derive(Debug)]
pub(super) struct Quick {
    index: TimeIndex,
    pieces: Vec<Piece>,
}

impl Quick {
    pub fn new(spline: &Spline) -> Self {
        let index = spline.knots.index.clone();
        let piece = |(at, (start, rate)): (usize, (&Time, &f32))| Piece {
            start: *start,
            rate: *rate,
            ends: spline.ends(at, 0),
            bend: spline.bend(at, 0).unwrap_or_default(),
        };
        Self { pieces: index.times().iter().zip(&spline.knots.rates).enumerate().map(piece).collect(), index }
    }

    #[inline(always)]
    pub fn value(&self, time: Time) -> f32 {
        let Piece { start, rate, ends: [from, to], bend } = self.pieces[self.index.find(time)];
        cubic(from, to, bend, (time.max(start).ticks() - start.ticks()) as f32 * rate)
    }
}
