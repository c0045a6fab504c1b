//! A rotation track's angles at its keys, so that one stray key among thousands still shows in the envelope.

use std::ops::Range;

use lissom::Track;
use lissom_model::keys::Lens;

use super::extent::{Extent, NO_EXTENT, join};

/// How many entries of one level an entry of the next covers.
const FAN: usize = 8;

pub struct AngleTable {
    keys: Vec<[f32; 3]>,
    /// Ever coarser summaries of `keys`.
    levels: Vec<Vec<[Extent; 3]>>,
}

fn of_key(angles: &[f32; 3]) -> [Extent; 3] {
    angles.map(|angle| (angle, angle))
}

fn summarised<T>(entries: &[T], extents: impl Fn(&T) -> [Extent; 3]) -> Vec<[Extent; 3]> {
    let all =
        |run: &[T]| [0, 1, 2].map(|part| run.iter().map(|own| extents(own)[part]).fold(NO_EXTENT, join));
    entries.chunks(FAN).map(all).collect()
}

impl AngleTable {
    pub fn new(track: &Track, lens: &Lens) -> Self {
        Self::of(track.keys.iter().map(|key| lens.value(key.time, &key.value).to_array()).collect())
    }

    fn of(keys: Vec<[f32; 3]>) -> Self {
        let coarser = |level: &Vec<_>| (level.len() > 1).then(|| summarised(level, |extents| *extents));
        Self { levels: std::iter::successors(Some(summarised(&keys, of_key)), coarser).collect(), keys }
    }

    /// Of one angle, over the keys at these indices.
    pub fn extent(&self, part: usize, mut indices: Range<usize>) -> Extent {
        let (mut extent, mut level) = (NO_EXTENT, 0_usize);
        while !indices.is_empty() {
            let entry = |index: usize| match level.checked_sub(1) {
                Some(summary) => self.levels[summary][index][part],
                None => of_key(&self.keys[index])[part],
            };
            // The ragged ends are taken here, and the whole runs between them from the next level.
            let start = indices.start.next_multiple_of(FAN).min(indices.end);
            let end = (indices.end / FAN * FAN).max(start);
            extent = (indices.start..start).chain(end..indices.end).map(entry).fold(extent, join);
            (indices, level) = (start / FAN..end / FAN, level + 1);
        }
        extent
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_run_of_keys_has_the_extent_that_a_scan_finds() {
        let mut random = fastrand::Rng::with_seed(3);
        for count in [1, 8, 9, 64, 700] {
            let keys: Vec<_> = (0..count).map(|_| [(); 3].map(|()| random.f32())).collect();
            let table = AngleTable::of(keys.clone());
            for _ in 0..200 {
                let (start, part) = (random.usize(..count), random.usize(..3));
                let run = start..random.usize(start..=count);
                let scanned =
                    keys[run.clone()].iter().map(|key| (key[part], key[part])).fold(NO_EXTENT, join);
                assert_eq!(table.extent(part, run), scanned);
            }
        }
    }
}
