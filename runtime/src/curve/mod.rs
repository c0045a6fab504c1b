//! Curves: a track's keys, compiled into polynomial segments that are sampled at any time directly.
//!
//! `window` checks keys and finds their slopes, `segments` makes a `spline` of them, and `build` joins splines into
//! a [`Curve`]. `capture` is a short cut past the first two. This file samples a curve, and `bounds` measures it.

mod bake;
mod bends;
mod bounds;
mod build;
mod capture;
mod knots;
mod quick;
mod resample;
mod segments;
mod spline;
mod summary;
mod turning;
mod window;

use alloc::sync::Arc;
use alloc::vec::Vec;

use bends::Bends;
pub use bounds::Extremum;
use knots::side;
pub(crate) use knots::{Knots, progress};
pub(crate) use spline::Spline;
pub(crate) use window::Form;

use crate::clock::Clock;
use crate::number::{Derivatives, Jet, Scalar, clamp, four};
use crate::source::Run;
use crate::{Extrapolation, Time, Value, limits, quat};

/// A function of time through keys. It needs no nodes, and gives the same bits as a clip with the same track.
///
/// ```
/// use lissom::{Curve, Key, Time, Track};
/// let hop = Curve::new(&Track::new([Key::new(0.0, 0.0).slope(4.0), Key::new(1.0, 0.0).slope(-4.0)]))?;
/// assert_eq!(hop.value(Time::from_seconds(0.5)), 1.0);
/// assert!((hop.derivatives(0, Time::from_seconds(0.25)).acceleration + 8.0).abs() < 1e-5);
/// assert_eq!(hop.bounds(0, Time::ZERO, Time::SECOND), (0.0, 1.0));
/// # Ok::<(), lissom::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Curve {
    /// Never empty. Each part ends on the key that the next starts on.
    parts: Vec<Part>,
    form: Form,
    first: Time,
    last: Time,
    /// What happens before the first key, and after the last.
    outside: [Outside; 2],
    quick: Option<Arc<quick::Quick>>,
}

#[derive(Clone, Debug)]
struct Part {
    start: Time,
    /// Whether a rotation's first and last key changed sign.
    flips: [bool; 2],
    content: Arc<Content>,
}

#[derive(Debug)]
struct Content {
    spline: Spline,
    /// One for each component. A clip compiled for a game has no use for them.
    summaries: Vec<summary::Summary>,
    /// The times of a capture's keys if they are `Linear`. Others with these times have the same knots.
    linear_times: Option<Run<Time>>,
}

impl From<Spline> for Content {
    fn from(spline: Spline) -> Self {
        Self { spline, summaries: Vec::new(), linear_times: None }
    }
}

#[derive(Clone, Debug)]
struct Outside {
    mode: Extrapolation,
    /// For `Linear` the slope. For `Offset` the change over one lap, which for a rotation is a turn.
    change: Value,
}

/// A time outside the keys, brought inside.
struct Folded<'a> {
    clock: Clock,
    outside: &'a Outside,
    /// For `Offset`.
    laps: i64,
}

impl Curve {
    /// How many numbers a value has.
    pub fn width(&self) -> usize {
        self.form.width
    }

    /// The times of the first and the last key.
    pub fn span(&self) -> (Time, Time) {
        (self.first, self.last)
    }

    /// The value of a curve of single numbers; for a wider one, its first component.
    #[inline]
    pub fn value(&self, time: Time) -> f32 {
        match &self.quick {
            Some(quick) => quick.value(time),
            None => self.component(0, time),
        }
    }

    /// One component of the value, or 0 for one that the curve does not have.
    pub fn component(&self, component: usize, time: Time) -> f32 {
        self.any_component(component, Clock::at(time))
    }

    /// Fills `value` with the curve's components.
    pub fn sample(&self, time: Time, value: &mut [f32]) {
        if self.form.is_rotation {
            value.iter_mut().zip(self.quaternion(Clock::at(time))).for_each(|(out, number)| *out = number);
        } else {
            value.iter_mut().enumerate().for_each(|(component, out)| *out = self.component(component, time));
        }
    }

    /// A component's value and derivatives. On a key they are those of the segment after it, or on the last key
    /// those of the segment before.
    pub fn derivatives(&self, component: usize, time: Time) -> Derivatives {
        let jet: Jet = self.any_component(component, Clock::at(time));
        Derivatives { value: self.component(component, time), ..jet.into() }
    }

    /// What a component's value and derivatives approach from earlier times.
    pub fn derivatives_before(&self, component: usize, time: Time) -> Derivatives {
        self.any_component::<Jet>(component, Clock::just_before(time)).into()
    }

    #[inline(always)]
    fn any_component<N: Scalar>(&self, component: usize, clock: Clock) -> N {
        match (component < self.form.width, self.form.is_rotation) {
            (true, false) => self.number(component, clock),
            (true, true) => self.quaternion(clock)[component],
            (false, _) => 0.0.into(),
        }
    }

    /// One component of a curve that is not a rotation.
    #[inline(always)]
    pub(crate) fn number<N: Scalar>(&self, component: usize, clock: Clock) -> N {
        if self.is_extrapolated::<N>(clock) {
            self.outside(component, clock)
        } else {
            self.inside(component, clock)
        }
    }

    /// Every component of a curve that is not a rotation, with one search where that is enough.
    #[inline(always)]
    pub(crate) fn numbers(&self, clock: Clock, mut put: impl FnMut(usize, f32)) {
        if self.is_extrapolated::<f32>(clock) {
            return (0..self.form.width).for_each(|component| put(component, self.outside(component, clock)));
        }
        let spline = self.spline_at::<f32>(clock);
        let at = spline.locate(clock);
        (0..self.form.width).for_each(|component| put(component, spline.component(at, component)));
    }

    #[inline(never)]
    pub(crate) fn quaternion<N: Scalar>(&self, clock: Clock) -> [N; 4] {
        if !self.is_extrapolated::<N>(clock) {
            let spline = self.spline_at::<N>(clock);
            return quat::normalize(spline.quaternion(spline.locate(clock)));
        }
        let folded = self.fold::<N>(clock);
        quat::normalize(if folded.outside.mode == Extrapolation::Offset {
            let turn = quat::power(folded.outside.change.to_array(), folded.laps as f64).map(N::from);
            quat::multiply(turn, four!(component => self.inside(component, folded.clock)))
        } else {
            four!(component => self.outside(component, clock))
        })
    }

    #[inline(always)]
    fn spline_at<N: Scalar>(&self, clock: Clock) -> &Spline {
        &self.parts[self.part_at(side::<N>(clock, self.last))].content.spline
    }

    #[inline(always)]
    fn part_at(&self, time: Time) -> usize {
        if self.parts.len() == 1 { 0 } else { self.parts[1..].partition_point(|part| part.start <= time) }
    }

    #[inline(always)]
    fn inside<N: Scalar>(&self, component: usize, clock: Clock) -> N {
        let spline = self.spline_at::<N>(clock);
        spline.component(spline.locate(clock), component)
    }

    #[inline(always)]
    fn is_extrapolated<N: Scalar>(&self, clock: Clock) -> bool {
        let extends = |side: usize| self.outside[side].mode != Extrapolation::Hold;
        (extends(0) && clock.side::<N>() < self.first) || (extends(1) && clock.time > self.last)
    }

    #[inline(never)]
    fn outside<N: Scalar>(&self, component: usize, clock: Clock) -> N {
        let Folded { clock: folded, outside, laps } = self.fold::<N>(clock);
        let value: N = self.inside(component, folded);
        let moved = match outside.mode {
            Extrapolation::Linear => {
                let end = if clock.time > self.last { self.last } else { self.first };
                let seconds = N::moving(
                    (clock.time - end).seconds() as f32,
                    clock.rate / Time::TICKS_PER_SECOND as f32,
                );
                value + seconds * outside.change[component].into()
            }
            Extrapolation::Offset => value + (laps as f32 * outside.change[component]).into(),
            _ => return value,
        };
        clamp(moved, -limits::RESULT, limits::RESULT)
    }

    fn fold<N: Scalar>(&self, clock: Clock) -> Folded<'_> {
        let outside = &self.outside[usize::from(clock.time > self.last)];
        if outside.mode == Extrapolation::Linear {
            // Outside its keys a spline holds still.
            return Folded { clock, outside, laps: 0 };
        }
        let period = self.last - self.first;
        let (laps, rest) = (clock.side::<N>() - self.first).laps(period);
        let rest = rest + (clock.time - clock.side::<N>());
        let clock = if outside.mode == Extrapolation::PingPong && laps % 2 != 0 {
            clock.inner(self.last - rest, -1.0)
        } else {
            clock.inner(self.first + rest, 1.0)
        };
        Folded { clock, outside, laps }
    }

    /// The curve as one spline, if that is all there is to it: one part, no weights, and ends that hold.
    pub(crate) fn as_plain_spline(&self) -> Option<&Spline> {
        let [part] = &self.parts[..] else { return None };
        let holds = self.outside.iter().all(|outside| outside.mode == Extrapolation::Hold);
        (holds && part.content.spline.paces.is_empty()).then_some(&part.content.spline)
    }

    pub(crate) fn form(&self) -> Form {
        self.form
    }

    pub(crate) fn bytes(&self) -> usize {
        let part_bytes = |part: &Part| size_of::<Part>() + size_of::<Content>() + part.content.spline.bytes();
        size_of::<Self>() + self.parts.iter().map(part_bytes).sum::<usize>()
    }
}
