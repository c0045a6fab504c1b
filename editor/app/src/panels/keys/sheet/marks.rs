//! The keys of one row, gathered into cells a few points wide, so that a row costs the same however many it has.

use lissom::{Interpolation, Keys, Time, Track};
use lissom_model::keys::{self, Indices};

use crate::axis::Scale;

/// The keys that fall in one cell.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub cell: usize,
    /// Of one of the keys there.
    pub time: Time,
    pub index: usize,
    pub is_selected: bool,
}

/// Cells a power of two ticks wide, which therefore stay put as the view pans.
#[derive(Clone, Copy)]
pub struct Cells {
    start: Time,
    width: Time,
    count: usize,
}

impl Cells {
    pub fn new(view: Scale) -> Self {
        let ticks = Time::from_seconds(view.per_point() * 2.5).ticks().clamp(1, 1 << 56);
        let (width, (from, to)) = ((ticks as u64).next_power_of_two() as i64, view.times());
        let [first, last] = [from, to].map(|time| time.ticks().div_euclid(width));
        Self {
            start: Time::from_ticks(width) * (first - 2),
            width: Time::from_ticks(width),
            count: (last - first + 5) as usize,
        }
    }

    /// The first and the last instant of a cell.
    pub fn span(self, cell: usize) -> (Time, Time) {
        let start = self.start + self.width * cell as i64;
        (start, start + self.width - Time::TICK)
    }

    fn cell(self, time: Time) -> usize {
        ((time - self.start).ticks() / self.width.ticks()).clamp(0, self.count as i64) as usize
    }

    /// Where keys outnumber cells, which would lie in the middle of a cell if they were as evenly spaced as a capture's.
    fn guesser(self, keys: &Keys) -> impl Fn(usize) -> Option<usize> {
        let (first, last) = keys.time(0).zip(keys.last_time()).unwrap_or_default();
        let per_cell = keys.len() as f64 * self.width.seconds() / (last - first + Time::TICK).seconds();
        let origin = (self.start - first).seconds() / self.width.seconds() + 0.5;
        move |cell| (per_cell >= 2.0).then_some(((origin + cell as f64) * per_cell) as usize)
    }

    /// The marks of some tracks together, each given with its selected keys.
    pub fn marks<'a>(self, tracks: impl Iterator<Item = (&'a Track, Indices)>) -> Vec<Mark> {
        let mut cells = vec![None::<Mark>; self.count];
        let mut empty: Vec<_> = (0..self.count).collect();
        for (track, selected) in tracks {
            // Only cells that no earlier track has filled are searched, and none before the next key.
            let (mut next, guess) = (0, self.guesser(&track.keys));
            empty.retain(|&cell| {
                if cell >= next {
                    let at = |index: usize| (index, track.keys.time(index).unwrap_or(Time::MAX));
                    let guessed = guess(cell).map(at).filter(|(_, time)| self.cell(*time) == cell);
                    let (index, time) =
                        guessed.unwrap_or_else(|| at(track.keys.count_before(self.span(cell).0)));
                    next = self.cell(time);
                    cells[cell] = (next == cell).then_some(Mark { cell, time, index, is_selected: false });
                }
                cells[cell].is_none()
            });
            let cell_of = |index: Option<usize>| Some(self.cell(track.keys.time(index?)?));
            if let Some((first, last)) = cell_of(selected.first()).zip(cell_of(selected.last())) {
                let spanned = cells.iter_mut().take(last + 1).skip(first).flatten();
                for mark in spanned.filter(|mark| !mark.is_selected) {
                    let (from, to) = self.span(mark.cell);
                    mark.is_selected = selected.within(track.keys.between(from, to)).next().is_some();
                }
            }
        }
        cells.into_iter().flatten().collect()
    }
}

/// Whether the value stands still from the key at `index` to the next.
pub fn holds(track: &Track, index: usize, is_rotation: bool) -> bool {
    let Some((key, next)) = track.keys.get(index).zip(track.keys.get(index + 1)) else { return false };
    let is_level = |index: usize, side: keys::Side| {
        track.slopes(index, is_rotation)[side as usize].iter().all(|slope| *slope == 0.0)
    };
    match key.interpolation {
        Interpolation::Step => true,
        Interpolation::Linear => key.value == next.value,
        Interpolation::Hermite => {
            key.value == next.value
                && is_level(index, keys::Side::Leaving)
                && is_level(index + 1, keys::Side::Arriving)
        }
    }
}
