//! A track while it is being reduced, and the way from keys and back to them.

use std::collections::BTreeSet;
use std::ops::Range;

use glam::Vec4;
use lissom::{Curve, Extrapolation, Interpolation, Key, Property, Tangent, Target, Time, Track, Value};

use crate::grid::Grid;

/// Numbers that differ by less than this share of their size differ by rounding alone.
const ROUNDING: f32 = 3e-7;

/// Four numbers of a knot. Only morph weights and the like need more than one.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lane {
    pub value: Vec4,
    /// How far the slopes of the piece that leaves the knot are from its chord, at its start and end.
    pub bends: [Vec4; 2],
}

#[derive(Clone, Debug)]
pub struct Knot {
    pub cell: usize,
    pub lanes: Vec<Lane>,
    /// The key that it is, while the piece that leaves it is still the track's own.
    pub original: Option<usize>,
    /// Whether it keeps its place and value.
    pub is_fixed: bool,
}

pub struct Strand<'a> {
    pub target: &'a Target,
    source: &'a Track,
    pub curve: Curve,
    /// The widest range of any of its numbers.
    pub range: f32,
    pub knots: Vec<Knot>,
}

pub fn lanes(numbers: &[f32]) -> impl Iterator<Item = Vec4> {
    numbers
        .chunks(4)
        .map(|part| Vec4::from_array(std::array::from_fn(|at| part.get(at).copied().unwrap_or(0.0))))
}

impl<'a> Strand<'a> {
    /// `None` for a track that is best left as it is.
    pub fn new(
        target: &'a Target,
        source: &'a Track,
        clip_length: Time,
        protected: &BTreeSet<usize>,
        grid: &Grid,
    ) -> Option<Self> {
        let is_rotation = target.property == Property::Rotation;
        let curve = if is_rotation { Curve::rotation(source) } else { Curve::new(source) }.ok()?;
        let (first, last) = curve.span();
        let bounds: Vec<_> = (0..curve.width()).map(|part| curve.bounds(part, first, last)).collect();
        // Outside its keys such a track would repeat or magnify its errors where the search does not see them.
        let extrapolates = (first > Time::ZERO && source.before != Extrapolation::Hold)
            || (last < clip_length && source.after != Extrapolation::Hold);
        if extrapolates || first == last {
            return None;
        }

        let (mut knots, mut shown) = (Vec::<Knot>::new(), vec![0.0; curve.width()]);
        let (mut keys, mut breaks) = (source.keys.iter().enumerate().peekable(), true);
        while let Some((index, key)) = keys.next() {
            let next = keys.peek().map(|(_, next)| next);
            let is_jump = next.is_some_and(|next| next.time == key.time);
            let mut values: Vec<_> = lanes(&key.value).collect();
            if is_rotation {
                curve.sample(if is_jump { key.time - Time::TICK } else { key.time }, &mut shown);
                values[0] = values[0].normalize() * values[0].dot(Vec4::from_slice(&shown)).signum();
            }
            let follows_break = breaks;
            breaks = is_jump
                || next
                    .is_none_or(|next| key.interpolation == Interpolation::Step && next.value != key.value)
                || (target.property == Property::Scale && key.value.contains(&0.0));
            knots.push(Knot {
                cell: grid.cell(key.time),
                lanes: values.into_iter().map(|value| Lane { value, ..Lane::default() }).collect(),
                original: Some(index),
                is_fixed: follows_break || breaks || protected.contains(&index),
            });
        }
        let size = |(low, high): &(f32, f32)| if is_rotation { 1.0 } else { low.abs().max(high.abs()) };
        if bounds.iter().all(|ends| ends.1 - ends.0 <= ROUNDING * size(ends)) {
            let is_kept = |index: usize| protected.contains(&index) || (index == 0 && protected.is_empty());
            knots.retain(|knot| knot.original.is_some_and(is_kept));
            knots.iter_mut().for_each(|knot| (knot.original, knot.is_fixed) = (None, true));
        }
        let range = bounds.iter().map(|(low, high)| high - low).fold(0.0, f32::max);
        Some(Self { target, source, curve, range, knots })
    }

    pub fn is_rotation(&self) -> bool {
        self.target.property == Property::Rotation
    }

    pub fn knots_within(&self, cells: Range<usize>) -> &[Knot] {
        let [first, end] =
            [cells.start, cells.end].map(|cell| self.knots.partition_point(|knot| knot.cell < cell));
        &self.knots[first..end]
    }

    /// Its keys, unless nothing has changed.
    pub fn track(&self, grid: &Grid) -> Option<Track> {
        if self.knots.is_empty()
            || self.knots.iter().filter(|knot| knot.original.is_some()).count() == self.source.keys.len()
        {
            return None;
        }
        let mut keys: Vec<_> = self
            .knots
            .iter()
            .map(|knot| {
                Key::new(grid.time(knot.cell), self.numbers(knot.lanes.iter().map(|lane| lane.value)))
            })
            .collect();
        let mut slopes = vec![[None, None]; keys.len()];
        for (index, pair) in self.knots.windows(2).enumerate() {
            let [from, to] = keys.get_disjoint_mut([index, index + 1]).ok()?;
            [slopes[index][1], slopes[index + 1][0]] = match pair[0].original {
                Some(original) => self.keep_piece(original, [from, to]),
                None => [0, 1].map(|end| {
                    let (seconds, lanes) =
                        ((to.time - from.time).seconds() as f32, pair[0].lanes.iter().zip(&pair[1].lanes));
                    let slopes = lanes.map(|(from, to)| (to.value - from.value + from.bends[end]) / seconds);
                    (seconds > 0.0).then(|| self.numbers(slopes))
                }),
            };
        }
        for (key, slopes) in keys.iter_mut().zip(slopes) {
            key.tangent = match slopes {
                [Some(arriving), Some(leaving)] if arriving != leaving => Tangent::Broken(arriving, leaving),
                [Some(slope), _] | [_, Some(slope)] => Tangent::Slope(slope),
                [None, None] => Tangent::Auto,
            };
        }
        Some(Track::new(keys).extrapolate(self.source.before, self.source.after))
    }

    /// Makes the piece between two keys the one that leaves key `original`, and gives its slopes if it has any.
    fn keep_piece(&self, original: usize, keys: [&mut Key; 2]) -> [Option<Value>; 2] {
        keys[0].interpolation =
            self.source.keys.get(original).map(|key| key.interpolation).unwrap_or_default();
        let is_cubic = keys[0].interpolation == Interpolation::Hermite;
        [0, 1].map(|end| {
            let (was, side) = (self.source.keys.get(original + end).filter(|_| is_cubic)?, 1 - end);
            keys[end].weights[side] = was.weights[side];
            let likeness: f32 = was.value.iter().zip(keys[end].value.iter()).map(|(a, b)| a * b).sum();
            let sign = if self.is_rotation() { likeness.signum() } else { 1.0 };
            Some(
                self.source.slopes(original + end, self.is_rotation())[side]
                    .iter()
                    .map(|slope| slope * sign)
                    .collect(),
            )
        })
    }

    fn numbers(&self, lanes: impl Iterator<Item = Vec4>) -> Value {
        lanes.flat_map(|lane| lane.to_array()).take(self.curve.width()).map(|number| number + 0.0).collect()
    }
}
