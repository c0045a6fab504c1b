//! A wiggle's noise: a cubic B-spline through seeded values, so it has no kinks and never passes ±1.

use crate::clock::Clock;
use crate::error::Within;
use crate::noise::hash;
use crate::number::{Scalar, clamp, four};
use crate::{Error, Time, Wiggle, check};

/// Four streams of noise. One draw has sixteen bits for each.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tremor {
    seed: u64,
    /// Which stream comes first, in bits.
    shift: u32,
    pub octaves: u32,
    cells_per_tick: f64,
    /// Brings the sum of all octaves within ±1.
    scale: f32,
    pub length: Time,
    /// The inverses of the fades' ticks.
    fade_rates: [f32; 2],
}

impl Tremor {
    /// For the components of a property from `first` on. `member` tells apart the nodes of a cascade.
    pub fn new(wiggle: &Wiggle, member: usize, first: usize) -> Self {
        let property = wiggle.target.property.name().bytes().map(i64::from);
        let ticks = |fade: Time| fade.min(wiggle.over).ticks() as f32;
        Self {
            seed: property.chain([member as i64, first as i64 / 4]).fold(wiggle.seed, hash),
            shift: 16 * (first as u32 % 4),
            octaves: wiggle.octaves,
            cells_per_tick: f64::from(wiggle.frequency) / Time::TICKS_PER_SECOND as f64,
            scale: 1.0 / (6.0 * 32768.0 * (2.0 - 2.0 / (1 << wiggle.octaves) as f32)),
            length: wiggle.over,
            fade_rates: [wiggle.fade_in, wiggle.fade_out].map(|fade| ticks(fade).recip()),
        }
    }

    /// `None` once it is over.
    #[inline(always)]
    pub fn at<N: Scalar>(&self, start: Time, clock: Clock) -> Option<[N; 4]> {
        if clock.side::<N>() - start >= self.length {
            return None;
        }
        let n = N::from;
        let faded = |ticks: N, rate: f32| {
            if rate == f32::INFINITY || ticks.value() * rate > 1.0 {
                return n(1.0);
            }
            let u = clamp(ticks * n(rate), 0.0, 1.0);
            u * u * (n(3.0) - (u + u))
        };
        let mut strength = n(self.scale)
            * faded(clock.since(start), self.fade_rates[0])
            * faded(-clock.since::<N>(start + self.length), self.fade_rates[1]);
        // In f64, so that an hour in is as smooth as the first second.
        let (ticks, mut pace) = ((clock.time - start).ticks() as f64, self.cells_per_tick);
        let mut sum = [n(0.0); 4];
        for octave in 0..self.octaves {
            let cell = (ticks * pace) as i64;
            let u = N::moving((ticks * pace - cell as f64) as f32, clock.rate * pace as f32);
            let v = n(1.0) - u;
            let inner = |u: N| n(4.0) + u * u * (n(3.0) * u - n(6.0));
            for (knot, weight) in (cell..).zip([v * v * v, inner(u), inner(v), u * u * u]) {
                let bits = hash(self.seed.wrapping_add(octave.into()), knot).rotate_right(self.shift);
                let weight = weight * strength;
                sum = four!(i => sum[i] + weight * n(f32::from((bits >> (16 * i)) as i16)));
            }
            (strength, pace) = (strength * n(0.5), pace * 2.0);
        }
        Some(sum)
    }
}

impl Wiggle {
    pub(crate) fn check(&self, width: usize) -> Result<(), Error> {
        check::sized(&self.amount, if self.amount.len() == 1 { 1 } else { width }).field("amount")?;
        let is_in_range = (1e-3..=1e4).contains(&self.frequency);
        check::require(is_in_range, "a wiggle's frequency lies from 0.001 to 10000 Hz").field("frequency")?;
        check::require((1..=8).contains(&self.octaves), "a wiggle has from 1 to 8 octaves")
            .field("octaves")?;
        check::time(self.fade_in).field("fade_in")?;
        check::time(self.fade_out).field("fade_out")
    }
}
