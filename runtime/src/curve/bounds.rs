//! A curve's exact extrema and bounds.

use alloc::vec::Vec;

use super::turning::{Extent, Trace};
use super::{Curve, Part};
use crate::clock::Clock;
use crate::{Extrapolation, Time};

/// A peak or a trough of one component of a curve.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Extremum {
    /// When it is; for a level stretch, when that begins.
    pub time: Time,
    /// How high it is.
    pub value: f32,
    /// Whether it is a peak.
    pub is_maximum: bool,
}

impl Curve {
    /// The least and greatest value of a component from `from` to `to`, overshoots and extrapolation included.
    ///
    /// The cost grows with the logarithm of the number of keys. A rotation that is carried on by `Linear` or
    /// `Offset` is bounded by ±1 outside its keys.
    pub fn bounds(&self, component: usize, from: Time, to: Time) -> (f32, f32) {
        let (from, to) = (from.min(to), from.max(to));
        if component >= self.form.width {
            return (0.0, 0.0);
        }
        let mut extent = Extent::EMPTY;
        if from <= self.last && to >= self.first {
            extent = self.extent_inside(component, from.max(self.first), to.min(self.last));
        }
        if from < self.first {
            extent = extent.join(self.extent_outside(component, 0, from, to.min(self.first - Time::TICK)));
        }
        if to > self.last {
            extent = extent.join(self.extent_outside(component, 1, from.max(self.last + Time::TICK), to));
        }
        (extent.0, extent.1)
    }

    /// Where a component turns back from `from` to `to`, between the first and the last key, in order.
    pub fn extrema(&self, component: usize, from: Time, to: Time) -> Vec<Extremum> {
        let mut extrema = Vec::new();
        // The curve is monotonic between these points, so it can turn only on one.
        let mut points = self.candidates(component, from - Time::TICK, to + Time::TICK);
        let Some(mut latest) = points.next() else { return extrema };
        let mut rising = None;
        for point in points {
            if point.1 != latest.1 {
                let is_maximum = point.1 < latest.1;
                if rising == Some(is_maximum) && (from..=to).contains(&latest.0) {
                    extrema.push(Extremum { time: latest.0, value: latest.1, is_maximum });
                }
                (latest, rising) = (point, Some(!is_maximum));
            }
        }
        extrema
    }

    /// The keys and turning points of the segments that touch a range, and the key after them.
    fn candidates(&self, component: usize, from: Time, to: Time) -> impl Iterator<Item = (Time, f32)> {
        let parts =
            self.parts.get(self.part_at(from)..=self.part_at(to)).filter(|_| component < self.form.width);
        parts.unwrap_or_default().iter().flat_map(move |part| {
            let trace = self.trace(part, component);
            let (index, paces) = (&trace.spline.knots.index, &trace.spline.paces);
            let last = (index.find(to) + 1).min(trace.spline.len() - 1);
            (index.find(from)..=last).flat_map(move |segment| {
                let start = index.times()[segment];
                let inner = trace.turning_points(segment).into_iter().map(move |s| {
                    let share = paces.get(segment).map_or(s, |pace| pace.time(s));
                    (
                        start + (index.times()[segment + 1] - start).scaled(share),
                        trace.value(segment, s as f32),
                    )
                });
                core::iter::once((start, trace.value(segment, 0.0))).chain(inner)
            })
        })
    }

    fn trace<'a>(&self, part: &'a Part, component: usize) -> Trace<'a> {
        Trace { spline: &part.content.spline, component, is_rotation: self.form.is_rotation }
    }

    fn extent_inside(&self, component: usize, from: Time, to: Time) -> Extent {
        let (first_part, last_part) = (self.part_at(from), self.part_at(to));
        (first_part..=last_part).fold(Extent::EMPTY, |extent, index| {
            let part = &self.parts[index];
            let (trace, summary) = (self.trace(part, component), &part.content.summaries[component]);
            let locate = |time| trace.spline.locate::<f32>(Clock::at(time));
            let start = (index == first_part).then(|| locate(from));
            let end = (index == last_part).then(|| locate(to));
            let whole =
                summary.extent(start.map_or(0, |at| at.0 + 1), end.map_or(trace.spline.len() - 1, |at| at.0));
            let ends = match (start, end) {
                (Some(start), Some(end)) if start.0 == end.0 => trace.extent(start.0, start.1, end.1),
                _ => {
                    let reach = |segment: usize| f32::from(trace.spline.knots.rates[segment] != 0.0);
                    let head =
                        start.map_or(Extent::EMPTY, |(segment, s)| trace.extent(segment, s, reach(segment)));
                    end.map_or(head, |(segment, s)| head.join(trace.extent(segment, 0.0, s)))
                }
            };
            extent.join(whole).join(ends)
        })
    }

    /// The range lies wholly on one `side` of the keys.
    fn extent_outside(&self, component: usize, side: usize, from: Time, to: Time) -> Extent {
        let outside = &self.outside[side];
        let ends = Extent::EMPTY.with(self.component(component, from)).with(self.component(component, to));
        match outside.mode {
            Extrapolation::Linear | Extrapolation::Offset if self.form.is_rotation => {
                return Extent(-1.0, 1.0);
            }
            Extrapolation::Hold | Extrapolation::Linear => return ends,
            _ => {}
        }
        let period = self.last - self.first;
        let ((first_lap, start), (last_lap, end)) =
            ((from - self.first).laps(period), (to - self.first).laps(period));
        // Laps are copies, at most shifted steadily, so those in the middle add nothing.
        let laps = [first_lap, first_lap.saturating_add(1), last_lap.saturating_sub(1), last_lap];
        laps.into_iter().filter(|lap| (first_lap..=last_lap).contains(lap)).fold(ends, |extent, lap| {
            let start = if lap == first_lap { start } else { Time::ZERO };
            let end = if lap == last_lap { end } else { period - Time::TICK };
            let Extent(low, high) = if outside.mode == Extrapolation::PingPong && lap % 2 != 0 {
                self.extent_inside(component, self.last - end, self.last - start)
            } else {
                self.extent_inside(component, self.first + start, self.first + end)
            };
            let shift = if outside.mode == Extrapolation::Offset {
                lap as f32 * outside.change[component]
            } else {
                0.0
            };
            extent.join(Extent(low + shift, high + shift))
        })
    }
}
