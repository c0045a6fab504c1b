//! The damped oscillator, and how long it takes to settle.

use core::f64::consts::{PI, TAU};

use super::smooth::{Smooth, carried, seconds_since, until};
use crate::clock::Clock;
use crate::error::Within;
use crate::number::{Jet, Scalar, lerp};
use crate::{Derivatives, Error, Time, check};

/// A spring has settled once it stays within this share of its largest excursion.
const SETTLED: f64 = 1e-3;

/// The motion of a [`Spring`](crate::Spring) as a function, for goals that only the game knows.
///
/// It is exact over any interval, so it gives the same motion at any frame rate, and changing the goal never kinks.
///
/// ```
/// use lissom::{Oscillator, Time};
/// let spring = Oscillator::new(2.0, 1.0)?;
/// let (mut zoom, mut velocity) = (1.0, 0.0);
/// for _ in 0..120 {
///     let next = spring.at(zoom, velocity, 3.0, Time::from_frames(1, 60));
///     (zoom, velocity) = (next.value, next.velocity);
/// }
/// assert!((zoom - 3.0).abs() < 1e-5);
/// # Ok::<(), lissom::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Oscillator {
    /// The rate of its slowest decay.
    decay: f32,
    regime: Regime,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Regime {
    /// Underdamped: radians a second, and their inverse.
    Swings(f32, f32),
    /// How much quicker its second decay is. Critical damping is 0.
    Creeps(f32),
}

impl Oscillator {
    /// From the undamped frequency in hertz and the damping ratio.
    ///
    /// # Errors
    /// If it would never settle, or either number is out of range.
    pub fn new(frequency: f32, damping: f32) -> Result<Self, Error> {
        check::require((1e-3..=1e4).contains(&frequency), "a spring's frequency lies from 0.001 to 10000 Hz")
            .field("frequency")?;
        check::require(damping > 0.0, "a spring with no damping never settles; it must be above 0")
            .and(check::require((1e-4..=1e3).contains(&damping), "a damping ratio lies from 0.0001 to 1000"))
            .field("damping")?;
        let (natural, ratio) = (TAU * f64::from(frequency), f64::from(damping));
        let root = libm::sqrt((ratio * ratio - 1.0).abs());
        let (decay, regime) = if ratio < 1.0 {
            (natural * ratio, Regime::Swings((natural * root) as f32, (natural * root).recip() as f32))
        } else {
            (natural / (ratio + root), Regime::Creeps((2.0 * natural * root) as f32))
        };
        Ok(Self { decay: decay as f32, regime })
    }

    /// Where something that had `value` and `velocity`, and is pulled towards `to`, is after `elapsed`, and how it
    /// is moving. A negative time counts as none.
    pub fn at(self, value: f32, velocity: f32, to: f32, elapsed: Time) -> Derivatives {
        let seconds = seconds_since::<Jet>(Clock::at(elapsed.max(Time::ZERO)), Time::ZERO);
        let [moved] = self.pull([value], [self.kick(value - to, velocity)], [to], seconds);
        moved.into()
    }

    /// The form in which [`pull`](Self::pull) takes a velocity.
    pub(crate) fn kick(self, offset: f32, velocity: f32) -> f32 {
        velocity + self.decay * offset
    }

    #[inline(always)]
    pub(crate) fn pull<N: Scalar, const W: usize>(
        self,
        from: [f32; W],
        kick: [f32; W],
        to: [f32; W],
        seconds: N,
    ) -> [N; W] {
        let [left, kicked] = self.responses(seconds);
        let gone = N::from(1.0) - left;
        core::array::from_fn(|i| lerp(from[i].into(), to[i].into(), gone) + kicked * kick[i].into())
    }

    /// What a unit offset, and a unit kick, have become after `t` seconds.
    #[inline(always)]
    fn responses<N: Smooth>(self, t: N) -> [N; 2] {
        let envelope = (t * t.constant(self.decay)).decay();
        match self.regime {
            Regime::Swings(rate, inverse) => {
                let (sine, cosine) = (t * t.constant(rate)).sine_cosine();
                [envelope * cosine, envelope * t.constant(inverse) * sine]
            }
            Regime::Creeps(gap) => [envelope, envelope * carried(t, gap)[0]],
        }
    }

    /// When a point, given by each component's offset from the goal and velocity, has settled: to the tick, or
    /// `None` if that is past [`limits::TIME`](crate::limits::TIME). One that is already still takes no time.
    pub fn settling_time(self, components: impl IntoIterator<Item = (f32, f32)>) -> Option<Time> {
        // With offset a and kick b, the distance is that of a·left + b·kicked, so three dot products say it all.
        let [aa, ab, bb] = components.into_iter().fold([0.0; 3], |[aa, ab, bb], (offset, velocity)| {
            let (a, b) = (f64::from(offset), f64::from(self.kick(offset, velocity)));
            [aa + a * a, ab + a * b, bb + b * b]
        });
        let squared = |t: f64| {
            let [left, kicked] = self.responses(t);
            aa * left * left + 2.0 * ab * left * kicked + bb * kicked * kicked
        };
        let [first, second] = self.turning_points([aa, ab, bb]);
        let turns = [Some(0.0), first, second].map(|time| time.map(|time| (time, squared(time))));
        let turns = turns.into_iter().flatten();
        let least = SETTLED * SETTLED * turns.clone().fold(0.0, |most, (_, size)| size.max(most));
        if least == 0.0 {
            return Some(Time::ZERO);
        }
        // Each half swing repeats the one before, smaller.
        let last_repeat = |(time, size): (f64, f64)| match self.regime {
            Regime::Swings(rate, _) => {
                let half = PI / f64::from(rate);
                time + half * libm::floor(libm::log(size / least) / (2.0 * f64::from(self.decay) * half))
            }
            Regime::Creeps(_) => time,
        };
        let last_turn = turns.filter(|(_, size)| *size > least).map(last_repeat).fold(0.0, f64::max);
        until(last_turn, |t| squared(t) > least)
    }

    /// When the distance first stops growing or shrinking. That is a quadratic in the ratio of the two responses.
    fn turning_points(self, [aa, ab, bb]: [f64; 3]) -> [Option<f64>; 2] {
        let decay = f64::from(self.decay);
        // The velocity is (b − decay·a)·left − (on_a·a + on_b·b)·kicked.
        let (on_a, on_b) = match self.regime {
            Regime::Swings(rate, _) => (f64::from(rate) * f64::from(rate), decay),
            Regime::Creeps(gap) => (0.0, decay + f64::from(gap)),
        };
        let (square, constant) = (-on_a * ab - on_b * bb, ab - decay * aa);
        let linear = bb - decay * ab - on_a * aa - on_b * ab;
        let root = libm::sqrt((linear * linear - 4.0 * square * constant).max(0.0));
        let half_sum = -0.5 * (linear + libm::copysign(root, linear));
        [half_sum / square, constant / half_sum].map(|ratio| {
            let time = match self.regime {
                Regime::Swings(rate, _) => {
                    let angle = libm::atan(ratio * f64::from(rate));
                    (if angle < 0.0 { angle + PI } else { angle }) / f64::from(rate)
                }
                Regime::Creeps(0.0) => ratio,
                Regime::Creeps(gap) => -libm::log1p(-ratio * f64::from(gap)) / f64::from(gap),
            };
            (time > 0.0 && time.is_finite()).then_some(time)
        })
    }
}
