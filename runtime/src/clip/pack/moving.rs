//! A track on its way to being packed, and what sixteen bits would do to it.

use alloc::borrow::Cow;
use alloc::vec::Vec;

use super::super::stored::Coding;
use super::still::Still;
use crate::curve::Spline;
use crate::{Channel, Time, quat};

/// The part of each error bound that goes to dropping slight bends; the rest covers rounding to sixteen bits.
const SAG_RADIANS: f32 = 0.0101_f32.to_radians();
const SAG_OF_RANGE: f32 = 4e-5;

/// One number of a track, or its whole rotation.
#[derive(Clone, Copy)]
pub(super) struct Lane {
    pub slot: u32,
    pub component: usize,
}

pub(super) struct Moving<'a> {
    pub spline: Cow<'a, Spline>,
    pub is_rotation: bool,
    /// Those that are not constant: at least one.
    pub lanes: Vec<Lane>,
}

impl<'a> Moving<'a> {
    /// Hands what is constant to `still`.
    pub fn new(channel: Channel, spline: &'a Spline, still: &mut Still<'_>) -> Option<Self> {
        let (is_rotation, mut lanes) = (channel.is_rotation(), Vec::new());
        let (parts, is_still) = (if is_rotation { 4 } else { 1 }, spline.is_still());
        for (component, slot) in channel.lanes().enumerate() {
            if is_still || (!is_rotation && spline.is_constant(component)) {
                still.set(slot, core::array::from_fn(|part| spline.values[component + part % parts]));
            } else {
                lanes.push(Lane { slot, component });
            }
        }
        (!lanes.is_empty()).then_some(Self { spline: Cow::Borrowed(spline), is_rotation, lanes })
    }

    /// How many numbers move.
    pub fn width(&self) -> usize {
        if self.is_rotation { 4 } else { self.lanes.len() }
    }

    /// The least and greatest value of a component at its knots, and the size of its greatest bend.
    fn reach(&self, component: usize) -> (f32, f32, f32) {
        let width = self.spline.width;
        let values = self.spline.values.iter().skip(component).step_by(width);
        let (low, high) =
            values.fold((f32::MAX, f32::MIN), |(low, high), value| (low.min(*value), high.max(*value)));
        let bends = self.spline.bends.iter().flat_map(|(_, bends)| bends[component]);
        (low, high, bends.fold(0.0, |most, bend| bend.abs().max(most)))
    }

    fn rotation_size(&self) -> f32 {
        (0..4)
            .map(|component| self.reach(component))
            .fold(0.0, |most, (low, high, bend)| low.abs().max(high.abs()).max(bend).max(most))
    }

    /// Whether sixteen bits keep within the bounds: not where bends dwarf the values, or a quaternion grows short.
    pub fn can_be_coded(&self) -> bool {
        if !self.is_rotation {
            return self
                .lanes
                .iter()
                .map(|lane| self.reach(lane.component))
                .all(|(low, high, bend)| bend <= 2.0 * (high - low) && high - low > 1e-20);
        }
        let is_long = |segment: usize, u: f32| {
            let value = self.spline.quaternion((segment, u));
            quat::dot(value, value) >= 0.4
        };
        let shares: &[f32] = if self.spline.bends.is_empty() { &[0.0] } else { &[0.0, 0.2, 0.4, 0.6, 0.8] };
        self.rotation_size() <= 2.0
            && (0..self.spline.len()).all(|segment| shares.iter().all(|u| is_long(segment, *u)))
    }

    /// The same for every component of a rotation.
    pub fn coding(&self, component: usize) -> Coding {
        let most = f32::from(i16::MAX - 1);
        if self.is_rotation {
            return Coding { offset: 0.0, step: self.rotation_size() / most };
        }
        let (low, high, bend) = self.reach(component);
        let offset = low.midpoint(high);
        Coding { offset, step: (high - offset).max(offset - low).max(bend) / most }
    }

    pub fn resample(&mut self, times: &[Time]) {
        self.spline = Cow::Owned(self.spline.resampled(times));
    }

    /// What a sag is measured against, and the most that may be dropped.
    fn sag_limit(&self) -> (Option<Vec<f32>>, f32) {
        let range = |component| {
            let (low, high, _) = self.reach(component);
            high - low
        };
        if self.is_rotation {
            (None, SAG_RADIANS)
        } else {
            (Some((0..self.spline.width).map(range).collect()), SAG_OF_RANGE)
        }
    }

    /// Drops the bends that are too slight to matter. What is left of a bend is still exact, so errors do not add up.
    pub fn straighten(&mut self) {
        if !self.spline.bends.is_empty() {
            let (ranges, tolerance) = self.sag_limit();
            self.spline = Cow::Owned(self.spline.straightened(ranges.as_deref(), tolerance));
        }
    }

    /// Puts it on knots that start at 0 and never hold. If a few more knots let it do without bends, it gets them.
    pub fn prepare_for_coded_strand(&mut self) {
        let mut times = self.spline.times_with_jumps();
        if times[0] > Time::ZERO {
            times.insert(0, Time::ZERO);
        }
        self.resample(&times);
        let (ranges, tolerance) = self.sag_limit();
        for pieces in 2..if self.spline.bends.is_empty() { 0 } else { 8 } {
            let straight = self.spline.resampled(&times).straightened(ranges.as_deref(), tolerance);
            if straight.bends.is_empty() {
                self.spline = Cow::Owned(straight);
                return;
            }
            // Each of the spline's own segments that is still bent anywhere is cut finer.
            let own = self.spline.knots.index.times();
            let is_bent =
                |index: &usize| (0..straight.width).any(|component| straight.is_bent(*index, component));
            let mut bent: Vec<_> = (0..straight.len())
                .filter(is_bent)
                .map(|index| self.spline.knots.index.find(times[index]))
                .collect();
            bent.dedup();
            times.retain(|time| {
                own.binary_search(time).is_ok()
                    || bent.binary_search(&self.spline.knots.index.find(*time)).is_err()
            });
            let cuts = |segment: usize| {
                (1..pieces).map(move |cut| {
                    own[segment]
                        + (own[segment + 1] - own[segment]).scaled(f64::from(cut) / f64::from(pieces))
                })
            };
            times.extend(bent.into_iter().flat_map(cuts));
            times.sort_unstable();
            // A bend takes more room than a knot.
            if times.len() > 2 * own.len() {
                return;
            }
        }
    }
}
