use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;
use core::ops::Range;

use super::{Interpolation, Key, Tangent};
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

#[derive(PartialEq)]
pub(crate) enum Chunk {
    Plain { times: Arc<[Time]>, numbers: Vec<f32>, width: usize, interpolation: Interpolation },
    Full(Vec<Key>),
}

impl Chunk {
    fn new(keys: &[Key]) -> Self {
        let (width, interpolation) = (keys[0].value.len(), keys[0].interpolation);
        let is_plain = |key: &Key| {
            matches!(key.tangent, Tangent::Auto)
                && (key.value.len(), key.interpolation, key.weights)
                    == (width, interpolation, Key::PLAIN_WEIGHTS)
        };
        if !keys.iter().all(is_plain) {
            return Self::Full(keys.to_vec());
        }
        let mut numbers = Vec::with_capacity(keys.len() * width);
        keys.iter().for_each(|key| numbers.extend_from_slice(&key.value));
        Self::Plain { times: keys.iter().map(|key| key.time).collect(), numbers, width, interpolation }
    }

    fn len(&self) -> usize {
        match self {
            Self::Plain { times, .. } => times.len(),
            Self::Full(keys) => keys.len(),
        }
    }

    #[inline]
    fn time(&self, index: usize) -> Time {
        match self {
            Self::Plain { times, .. } => times[index],
            Self::Full(keys) => keys[index].time,
        }
    }

    #[inline]
    pub fn key(&self, index: usize) -> Key {
        match self {
            Self::Plain { times, numbers, width, interpolation } => {
                Key::new(times[index], &numbers[index * width..][..*width]).interpolation(*interpolation)
            }
            Self::Full(keys) => keys[index].clone(),
        }
    }

    fn bytes(&self) -> usize {
        match self {
            Self::Plain { times, numbers, .. } => size_of_val(&times[..]) + size_of_val(&numbers[..]),
            Self::Full(keys) => size_of_val(&keys[..]),
        }
    }
}

impl Keys {
    /// Keys with automatic slopes, as a capture has: `numbers` are dealt out evenly among `times`. It is much quicker
    /// than collecting them, and where a `neighbour` has the same times, they are kept only once.
    ///
    /// ```
    /// use lissom::{Interpolation, Key, Keys, Time};
    /// let keys = Keys::plain(&[Time::ZERO, Time::SECOND], &[1.0, 2.0, 3.0, 4.0], Interpolation::Hermite, None);
    /// assert_eq!(keys.get(1), Some(Key::new(1.0, [3.0, 4.0])));
    /// ```
    pub fn plain(
        times: &[Time],
        numbers: &[f32],
        interpolation: Interpolation,
        neighbour: Option<&Self>,
    ) -> Self {
        let width = numbers.len().checked_div(times.len()).unwrap_or(0);
        let chunk = |(index, own): (usize, &[Time])| {
            let keys = index * CHUNK..index * CHUNK + own.len();
            let times = match neighbour.and_then(|keys| keys.chunks.get(index)).map(|(_, chunk)| &**chunk) {
                Some(Chunk::Plain { times, .. }) if **times == *own => times.clone(),
                _ => own.into(),
            };
            let numbers = numbers[keys.start * width..keys.end * width].into();
            (keys.end, Arc::new(Chunk::Plain { times, numbers, width, interpolation }))
        };
        Self { chunks: times.chunks(CHUNK).enumerate().map(chunk).collect() }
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

    /// How many keys lie before `time`, which is also the index of the first at or after it.
    pub fn count_before(&self, time: Time) -> usize {
        let whole = self.chunks.partition_point(|(_, chunk)| chunk.time(chunk.len() - 1) < time);
        let Some((end, chunk)) = self.chunks.get(whole) else { return self.len() };
        let within = match &**chunk {
            Chunk::Plain { times, .. } => times.partition_point(|own| *own < time),
            Chunk::Full(keys) => keys.partition_point(|key| key.time < time),
        };
        end - chunk.len() + within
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
