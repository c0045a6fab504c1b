use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;
use core::ops::Range;

use super::{Chunk, Columns, Interpolation, Key, Run, are_same_times};
use crate::Time;

/// Keys in a chunk. An edit copies one chunk and the list of chunks, so this is near the root of a long track.
const CHUNK: usize = 512;

/// A track's keys: a list whose copies share every chunk that neither has changed.
///
/// Keys are handed out by value, because runs of plain keys are stored as bare numbers. Like a `Vec`, it panics on
/// a change at an index out of range, and it keeps whatever order it is given.
///
/// ```
/// use lissom::{Key, Keys};
/// let mut keys: Keys = [Key::new(0.0, 1.0), Key::new(2.0, 3.0)].into_iter().collect();
/// assert_eq!(keys.insert_in_order(Key::new(1.0, 5.0)), 1);
/// keys.update(1, |key| key.value[0] = 6.0);
/// assert_eq!(keys.get(1), Some(Key::new(1.0, 6.0)));
/// ```
#[derive(Clone, Default)]
pub struct Keys {
    /// Each chunk, after the count of keys up to its end. None is empty.
    chunks: Vec<(usize, Arc<Chunk>)>,
}

impl Keys {
    /// Keys with automatic slopes, as a capture has: `numbers` are dealt out evenly among `times`. It is much quicker
    /// than collecting them. A `Vec` is not copied, and where a `neighbour` has the same times, they are kept only once.
    ///
    /// ```
    /// use lissom::{Interpolation, Key, Keys, Time};
    /// let keys = Keys::plain(&[Time::ZERO, Time::SECOND], &[1.0, 2.0, 3.0, 4.0], Interpolation::Hermite, None);
    /// assert_eq!(keys.get(1), Some(Key::new(1.0, [3.0, 4.0])));
    /// ```
    pub fn plain(
        times: &[Time],
        numbers: impl Into<Vec<f32>>,
        interpolation: Interpolation,
        neighbour: Option<&Self>,
    ) -> Self {
        let known =
            neighbour.filter(|keys| keys.len() == times.len()).and_then(|keys| keys.columns(0..keys.len()));
        let known = known.map(|columns| columns.times).filter(|known| are_same_times(known, times));
        let (times, numbers) = (known.unwrap_or_else(|| times.to_vec().into()), Run::from(numbers.into()));
        let (count, width) = (times.len(), numbers.len().checked_div(times.len()).unwrap_or(0));
        let all = Columns { times, numbers, width, interpolation };
        let chunk = |start: usize| {
            let end = count.min(start + CHUNK);
            (end, Arc::new(Chunk::plain(all.part(start..end))))
        };
        Self { chunks: (0..count).step_by(CHUNK).map(chunk).collect() }
    }

    /// How many keys there are.
    pub fn len(&self) -> usize {
        self.chunks.last().map_or(0, |(end, _)| *end)
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.chunks.is_empty()
    }

    /// The key at `index`.
    pub fn get(&self, index: usize) -> Option<Key> {
        self.locate(index).map(|(chunk, offset)| chunk.key(offset))
    }

    /// The time of the key at `index`.
    pub fn time(&self, index: usize) -> Option<Time> {
        self.locate(index).map(|(chunk, offset)| chunk.time(offset))
    }

    /// The time of the last key.
    pub fn last_time(&self) -> Option<Time> {
        self.time(self.len().checked_sub(1)?)
    }

    /// Every key, in order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Key> + '_ {
        self.range(0..self.len())
    }

    /// The keys whose indices lie in `range`.
    pub fn range(&self, range: Range<usize>) -> impl DoubleEndedIterator<Item = Key> + '_ {
        self.pieces(range).flat_map(|(chunk, offsets)| offsets.map(|offset| chunk.key(offset)))
    }

    /// Their times alone, which is much quicker.
    #[inline]
    pub fn times(&self, range: Range<usize>) -> impl DoubleEndedIterator<Item = Time> + '_ {
        self.pieces(range).flat_map(|(chunk, offsets)| offsets.map(|offset| chunk.time(offset)))
    }

    /// The chunks that `range` touches, each with the part of it that lies there.
    pub(crate) fn pieces(
        &self,
        range: Range<usize>,
    ) -> impl DoubleEndedIterator<Item = (&Chunk, Range<usize>)> {
        let first = self.chunk_of(range.start);
        let last = self.chunks.len().min(self.chunk_of(range.end) + 1).max(first);
        self.chunks[first..last].iter().map(move |(end, chunk)| {
            let start = end - chunk.len();
            (&**chunk, range.start.saturating_sub(start)..range.end.min(*end).saturating_sub(start))
        })
    }

    /// The keys in `range` as one set of columns, if they are plain and alike.
    pub(crate) fn columns(&self, range: Range<usize>) -> Option<Columns> {
        let Columns { width, interpolation, .. } = *self.locate(range.start)?.0.columns()?;
        let part = |(chunk, keys): (&Chunk, Range<usize>)| {
            let own =
                chunk.columns().filter(|own| (own.width, own.interpolation) == (width, interpolation))?;
            let Columns { times, numbers, .. } = own.part(keys);
            Some((times, numbers))
        };
        let pieces = self.pieces(range).filter(|(_, keys)| !keys.is_empty());
        let (times, numbers): (Vec<_>, Vec<_>) = pieces.map(part).collect::<Option<_>>()?;
        Some(Columns { times: Run::joined(&times), numbers: Run::joined(&numbers), width, interpolation })
    }

    /// How many keys lie before `time`, which is also the index of the first at or after it.
    pub fn count_before(&self, time: Time) -> usize {
        let whole = self.chunks.partition_point(|(_, chunk)| chunk.time(chunk.len() - 1) < time);
        let Some((end, chunk)) = self.chunks.get(whole) else { return self.len() };
        end - chunk.len() + chunk.count_before(time)
    }

    /// The indices of the keys from `from` to `to`, both included.
    pub fn between(&self, from: Time, to: Time) -> Range<usize> {
        let start = self.count_before(from);
        start..self.count_before(to + Time::TICK).max(start)
    }

    /// Replaces the keys in `range`, copying only the chunks that it touches.
    pub fn splice(&mut self, range: Range<usize>, keys: impl IntoIterator<Item = Key>) {
        assert!(range.start <= range.end && range.end <= self.len(), "{range:?} is outside the keys");
        let first = self.chunk_of(range.start).min(self.chunks.len().saturating_sub(1));
        let last = (self.chunk_of(range.end.saturating_sub(1)).max(first) + 1).min(self.chunks.len());
        let end_of = |count: usize| count.checked_sub(1).map_or(0, |index| self.chunks[index].0);
        let touched: Vec<Key> = self
            .range(end_of(first)..range.start)
            .chain(keys)
            .chain(self.range(range.end..end_of(last)))
            .collect();
        // Even shares, so that repeated insertions do not leave a trail of tiny chunks.
        let share = touched.len().div_ceil(touched.len().div_ceil(CHUNK).max(1)).max(1);
        self.chunks.splice(first..last, touched.chunks(share).map(|keys| (0, Arc::new(Chunk::new(keys)))));
        let mut count = 0;
        for (end, chunk) in &mut self.chunks {
            count += chunk.len();
            *end = count;
        }
    }

    /// Changes the key at `index`.
    pub fn update(&mut self, index: usize, change: impl FnOnce(&mut Key)) {
        let mut key = self.get(index).expect("the index is within the keys");
        change(&mut key);
        self.splice(index..index + 1, [key]);
    }

    /// Adds `key` after every key at or before its time, and returns its index.
    pub fn insert_in_order(&mut self, key: Key) -> usize {
        let index = self.count_before(key.time + Time::TICK);
        self.splice(index..index, [key]);
        index
    }

    /// Removes the key at `index`.
    pub fn remove(&mut self, index: usize) {
        self.splice(index..index + 1, []);
    }

    /// The memory that these keys hold and `other` does not share.
    pub fn bytes_apart_from(&self, other: &Self) -> usize {
        let mut shared: Vec<_> = other.chunks.iter().map(|(_, chunk)| Arc::as_ptr(chunk)).collect();
        shared.sort_unstable();
        let own = self.chunks.iter().filter(|(_, chunk)| shared.binary_search(&Arc::as_ptr(chunk)).is_err());
        size_of_val(&self.chunks[..]) + own.map(|(_, chunk)| chunk.bytes()).sum::<usize>()
    }

    /// Each chunk with the indices of its keys.
    pub(crate) fn chunks(&self) -> impl ExactSizeIterator<Item = (Range<usize>, &Arc<Chunk>)> {
        self.chunks.iter().map(|(end, chunk)| (end - chunk.len()..*end, chunk))
    }

    fn chunk_of(&self, index: usize) -> usize {
        self.chunks.partition_point(|(end, _)| *end <= index)
    }

    fn locate(&self, index: usize) -> Option<(&Chunk, usize)> {
        self.chunks.get(self.chunk_of(index)).map(|(end, chunk)| (&**chunk, index + chunk.len() - end))
    }
}

impl FromIterator<Key> for Keys {
    fn from_iter<I: IntoIterator<Item = Key>>(keys: I) -> Self {
        let (mut keys, mut all, mut run) = (keys.into_iter().fuse(), Self::default(), Vec::new());
        loop {
            run.clear();
            run.extend(keys.by_ref().take(CHUNK));
            if run.is_empty() {
                return all;
            }
            all.chunks.push((all.len() + run.len(), Arc::new(Chunk::new(&run))));
        }
    }
}

impl PartialEq for Keys {
    fn eq(&self, other: &Self) -> bool {
        // An insertion shifts the later chunks, which are still shared, so they are matched by key and not by place.
        let mut others = other.chunks().peekable();
        self.len() == other.len()
            && self.chunks().all(|(keys, chunk)| {
                while others.next_if(|(theirs, _)| theirs.start < keys.start).is_some() {}
                match others.peek() {
                    Some((theirs, twin)) if *theirs == keys => Arc::ptr_eq(chunk, twin) || chunk == *twin,
                    _ => self.range(keys.clone()).eq(other.range(keys)),
                }
            })
    }
}

impl fmt::Debug for Keys {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
