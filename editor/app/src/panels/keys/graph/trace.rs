//! A curve measured for drawing, at a cost that depends on the width of the view and not on the number of keys.
//!
//! Time is cut into columns a power of two ticks wide, and those are measured a tile at a time. Tiles outlive the
//! frame, so scrubbing measures nothing, and panning or zooming only what is new.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use lissom::Time;
use lissom_model::keys::Indices;

use super::extent::Extent;
use super::source::{Dot, Source};
use crate::axis::Scale;

const COLUMNS: i64 = 32;

/// A point of the curve, or where keys crowd, the range that it covers in one column.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    pub time: Time,
    pub extent: Extent,
    /// Whether the range is more than the line through the middles already covers.
    pub is_band: bool,
}

impl Sample {
    pub fn middle(&self) -> f32 {
        0.5 * (self.extent.0 + self.extent.1)
    }
}

#[derive(Clone)]
pub struct Tile {
    pub samples: Vec<Sample>,
    /// The keys, unless there are more of them than columns.
    pub dots: Vec<Dot>,
    pub is_crowded: bool,
}

#[derive(Default)]
pub struct Trace {
    /// In ticks.
    column: i64,
    /// Which tile from time zero the first is.
    first: i64,
    pub tiles: VecDeque<Tile>,
    /// The tiles that are to be measured again.
    stale: Vec<i64>,
}

impl Trace {
    /// Makes the tiles cover the view, in columns at least `points` wide and less than twice that.
    pub fn cover(&mut self, source: &Source, view: Scale, points: f32) {
        let ticks = Time::from_seconds(view.per_point() * f64::from(points)).ticks().clamp(1, 1 << 52);
        let (column, (from, to)) = ((ticks as u64).next_power_of_two() as i64, view.times());
        let tile_of = |time: Time| time.ticks().div_euclid(column * COLUMNS);
        // The tile beyond the right edge holds the point that the last line runs to.
        let wanted = tile_of(from - Time::from_ticks(column))..tile_of(to + Time::from_ticks(column)) + 1;
        let (kept, mut old) =
            (self.first..self.first + self.tiles.len() as i64, std::mem::take(&mut self.tiles));
        old.drain(..(wanted.start - kept.start).clamp(0, old.len() as i64) as usize);
        let tile = |index: i64| {
            let known = (self.column == column && kept.contains(&index)).then(|| old.pop_front()).flatten();
            known.filter(|_| !self.stale.contains(&index)).unwrap_or_else(|| {
                measure(source, Time::from_ticks(column) * COLUMNS * index, Time::from_ticks(column))
            })
        };
        *self = Self { column, first: wanted.start, tiles: wanted.map(tile).collect(), stale: Vec::new() };
    }

    /// What still holds of it for a curve that differs only within some spans. Tiles that list keys do not, since
    /// those may have other indices now.
    pub fn apart_from(&self, spans: &[RangeInclusive<Time>]) -> Self {
        let width = Time::from_ticks(self.column) * COLUMNS;
        let is_stale = |(index, tile): &(i64, &Tile)| {
            let touches = |span: &RangeInclusive<Time>| {
                *span.start() <= width * (index + 1) && *span.end() >= width * *index
            };
            !tile.dots.is_empty() || self.stale.contains(index) || spans.iter().any(touches)
        };
        let stale = (self.first..).zip(&self.tiles).filter(is_stale).map(|(index, _)| index).collect();
        Self { tiles: self.tiles.clone(), stale, ..*self }
    }

    pub fn samples(&self) -> impl Iterator<Item = &Sample> {
        self.tiles.iter().flat_map(|tile| &tile.samples)
    }

    /// The times that a sample of crowded keys stands for.
    pub fn column_around(&self, sample: &Sample) -> (Time, Time) {
        let half = Time::from_ticks(self.column / 2);
        (sample.time - half, sample.time + half)
    }

    /// The times and values of each column of crowded keys that has a selected one.
    pub fn selected_bands(
        &self,
        source: &Source,
        selected: &Indices,
    ) -> impl Iterator<Item = ((Time, Time), Extent)> {
        let crowded = self.tiles.iter().filter(|tile| tile.is_crowded).flat_map(|tile| &tile.samples);
        crowded
            .map(|sample| (self.column_around(sample), sample.extent))
            .filter(|((from, to), _)| selected.within(source.keys_between(*from, *to)).next().is_some())
    }

    /// The samples of the tiles that touch these times.
    pub fn samples_around(&self, from: Time, to: Time) -> impl Iterator<Item = &Sample> {
        let place =
            |time: Time| (time.ticks().div_euclid(self.column.max(1) * COLUMNS) - self.first).max(0) as usize;
        self.tiles.iter().take(place(to) + 1).skip(place(from)).flat_map(|tile| &tile.samples)
    }
}

fn measure(source: &Source, start: Time, column: Time) -> Tile {
    let (end, (first, last)) = (start + column * COLUMNS, source.span());
    let keys = source.keys_between(start, end - Time::TICK);
    let columns = (0..COLUMNS).map(|index| start + column * index);
    let point = |time: Time, value: f32| Sample { time, extent: (value, value), is_band: false };
    // Laps of a repeating curve crowd as its keys do.
    let lap_keys =
        source.keys_between(first, last).len() as f64 * column.seconds() / (last - first).seconds();
    let repeats_densely = (start < first || end > last) && first < last && lap_keys > 1.0;
    let has_room = keys.len() <= COLUMNS as usize;
    let dots: Vec<_> = source.dots(if has_room { keys } else { 0..0 }).collect();
    if !has_room || repeats_densely {
        let band = |from: Time| Sample {
            time: from + column.scaled(0.5),
            extent: source.extent(from, from + column, 2),
            is_band: false,
        };
        let mut samples: Vec<_> = columns.map(band).collect();
        for index in 0..samples.len() {
            let Sample { extent: (low, high), .. } = samples[index];
            let rise = |other: usize| {
                samples.get(other).map_or(0.0, |other| (other.middle() - samples[index].middle()).abs())
            };
            samples[index].is_band = high - low > 1.4 * rise(index.wrapping_sub(1)).max(rise(index + 1));
        }
        return Tile { samples, dots, is_crowded: true };
    }
    let at_keys = dots.iter().flat_map(|dot| [dot.time - Time::TICK, dot.time]);
    let ends = [first, last].into_iter().filter(|time| (start..end).contains(time));
    let mut times: Vec<_> = columns.chain(at_keys).chain(ends).collect();
    times.sort_unstable();
    times.dedup();
    Tile {
        samples: times.into_iter().map(|time| point(time, source.value(time))).collect(),
        dots,
        is_crowded: false,
    }
}
