//! The keys of one row, gathered into cells a few points wide, so that a row costs the same however many it has.

use lissom::{Interpolation, Keys, Time, Track};
use lissom_model::keys::{self, Indices};

use crate::axis::Scale;

/// Looking at so many keys in turn costs about as much as searching for one.
const KEYS_PER_SEARCH: usize = 8;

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

    /// The same and half as many again on each side, which last until a zoom changes their width.
    pub fn with_margins(self) -> Self {
        Self { start: self.start - self.width * (self.count / 2) as i64, count: 2 * self.count, ..self }
    }

    pub fn contains(self, other: Self) -> bool {
        self.width == other.width
            && self.start <= other.start
            && self.span(self.count) >= other.span(other.count)
    }

    /// Its own share of the `marks` of some `wider` cells that contain it.
    pub fn among(self, wider: Self, marks: &[Mark]) -> Vec<Mark> {
        let first = wider.cell(self.start);
        let own = marks.iter().filter(|mark| (first..first + self.count).contains(&mark.cell));
        own.map(|mark| Mark { cell: mark.cell - first, ..*mark }).collect()
    }

    /// The first and the last instant of a cell.
    pub fn span(self, cell: usize) -> (Time, Time) {
        let start = self.start + self.width * cell as i64;
        (start, start + self.width - Time::TICK)
    }

    #[inline]
    fn cell(self, time: Time) -> usize {
        ((time - self.start).ticks() >> self.width.ticks().trailing_zeros()).clamp(0, self.count as i64)
            as usize
    }

    /// Puts a mark in each of the `empty` cells, which are in order, that has one of `keys`.
    fn fill(self, cells: &mut [Option<Mark>], empty: &[usize], keys: &Keys) {
        let Some((first, last)) = keys.time(0).zip(keys.last_time()) else { return };
        let empty = &empty[empty.partition_point(|cell| *cell < self.cell(first))..];
        let empty = &empty[..empty.partition_point(|cell| *cell <= self.cell(last))];
        let Some((from, to)) = empty.first().zip(empty.last()) else { return };
        let among = keys.between(self.span(*from).0, self.span(*to).1);
        let mut mark = |index: usize, time: Time| {
            let cell = self.cell(time);
            cells[cell].get_or_insert(Mark { cell, time, index, is_selected: false });
        };
        if among.len() <= KEYS_PER_SEARCH * empty.len() {
            return keys
                .times(among.clone())
                .enumerate()
                .for_each(|(offset, time)| mark(among.start + offset, time));
        }
        // A capture's keys are evenly spaced, so a guess mostly saves the search.
        let per_cell = keys.len() as f64 * self.width.seconds() / (last - first + Time::TICK).seconds();
        let origin = (self.start - first).seconds() / self.width.seconds() + 0.5;
        for &cell in empty {
            let within = |index| Some((index, keys.time(index).filter(|time| self.cell(*time) == cell)?));
            let guess = ((origin + cell as f64) * per_cell) as usize;
            if let Some((index, time)) =
                within(guess).or_else(|| within(keys.count_before(self.span(cell).0)))
            {
                mark(index, time);
            }
        }
    }

    /// The marks of some tracks together, each given with its selected keys.
    pub fn marks<'a>(self, tracks: impl Iterator<Item = (&'a Track, &'a Indices)>) -> Vec<Mark> {
        let mut cells = vec![None::<Mark>; self.count];
        let mut empty: Vec<_> = (0..self.count).collect();
        for (done, (track, selected)) in tracks.enumerate() {
            // Later tracks seldom fill a cell, so the list is tidied ever less often.
            if done.is_power_of_two() {
                empty.retain(|cell| cells[*cell].is_none());
            }
            self.fill(&mut cells, &empty, &track.keys);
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
