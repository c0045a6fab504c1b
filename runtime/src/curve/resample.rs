//! Puts a spline on other knots, and drops bends too slight to matter. Only packed clips do this.

use alloc::sync::Arc;
use alloc::vec::Vec;

use super::{Bends, Knots, Spline};
use crate::cubic::bend;
use crate::{Time, quat};

impl Spline {
    /// Its knots' times, with each time at which it jumps listed twice.
    pub fn times_with_jumps(&self) -> Vec<Time> {
        let mut listed: Vec<Time> = Vec::with_capacity(self.len());
        for (index, time) in self.knots.index.times().iter().enumerate() {
            let jumps = index > 0
                && self.knots.rates[index - 1] == 0.0
                && (0..self.width)
                    .map(|component| self.ends(index - 1, component))
                    .any(|[from, to]| from != to);
            let present = listed.iter().rev().take_while(|own| *own == time).count();
            listed.extend(core::iter::repeat_n(*time, (1 + usize::from(jumps)).saturating_sub(present)));
        }
        listed
    }

    /// The same curve, but for rounding, on sorted `times` that include [`times_with_jumps`](Self::times_with_jumps).
    /// No segment of it holds.
    pub fn resampled(&self, times: &[Time]) -> Self {
        let (index, width) = (&self.knots.index, self.width);
        let share = |segment: usize, time: Time| match index.times().get(segment..segment + 2) {
            Some([start, end]) if self.knots.rates[segment] != 0.0 && time >= *start => {
                (time - *start).ticks() as f64 / (*end - *start).ticks() as f64
            }
            _ => 0.0,
        };
        let (mut values, mut bends) =
            (Vec::with_capacity(times.len() * width), Bends::new(width, Vec::new()));
        for (at, time) in times.iter().enumerate() {
            let next = times.get(at + 1).copied();
            // The first of two knots at one time is what the curve arrives at.
            let segment = index.find(if next == Some(*time) { *time - Time::TICK } else { *time });
            let (from, to) = (share(segment, *time), share(segment, next.unwrap_or(*time)));
            for component in 0..width {
                let [d, c, b, a] = self.polynomial(segment, component);
                let value = |u: f64| d + u * (c + u * (b + u * a));
                let slope = |u: f64| (c + u * (2.0 * b + u * 3.0 * a)) * (to - from);
                values.push(value(from) as f32 + 0.0);
                if self.is_bent(segment, component) && *time >= index.first() {
                    bends.set(at, component, bend(value(to) - value(from), slope(from), slope(to)));
                }
            }
        }
        let knots = Arc::new(Knots::new(times.to_vec(), |_| false));
        Self { knots, width, values: values.into(), bends: bends.finish(times.len()), paces: Vec::new() }
    }

    /// How far dropping a segment's bend would move it: for a rotation in radians, otherwise as a share of the
    /// `ranges` of its components.
    fn sag(&self, segment: usize, ranges: Option<&[f32]>) -> f32 {
        let Some(ranges) = ranges else {
            let error = |u: f32| {
                let bent = quat::normalize(self.quaternion((segment, u)));
                let straight = quat::normalize([0, 1, 2, 3].map(|component| {
                    let [start, end] = self.ends(segment, component);
                    start + u * (end - start)
                }));
                let apart = core::array::from_fn(|component| bent[component] - straight[component]);
                2.0 * libm::sqrtf(quat::dot(apart, apart))
            };
            let is_bent = (0..4).any(|component| self.is_bent(segment, component));
            // A cubic's sag peaks near these, or between two of them and then a little higher.
            return if is_bent {
                1.1 * [0.21, 0.35, 0.5, 0.65, 0.79].map(error).into_iter().fold(0.0, f32::max)
            } else {
                0.0
            };
        };
        let sag = |(component, range): (usize, &f32)| {
            let [first, second] = self.bend(segment, component).unwrap_or_default();
            0.25 * first.abs().max((first + second).abs()) / range.max(f32::MIN_POSITIVE)
        };
        ranges.iter().enumerate().map(sag).fold(0.0, f32::max)
    }

    /// Drops each bend whose [`sag`](Self::sag) is within `tolerance`.
    pub fn straightened(&self, ranges: Option<&[f32]>, tolerance: f32) -> Self {
        let mut kept = Bends::new(self.width, Vec::new());
        for (segment, bends) in
            self.bends.iter().filter(|(segment, _)| self.sag(*segment, ranges) > tolerance)
        {
            bends.iter().enumerate().for_each(|(component, bend)| kept.set(segment, component, *bend));
        }
        let Self { knots, width, values, paces, .. } = self;
        let (knots, values, paces) = (knots.clone(), values.clone(), paces.clone());
        Self { knots, width: *width, values, bends: kept.finish(self.len()), paces }
    }
}
