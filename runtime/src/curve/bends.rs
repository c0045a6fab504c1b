//! How far a spline's segments are from straight.

use alloc::vec::Vec;

/// One [`bend`](crate::cubic::bend) for each component of each bent segment. A capture has few among many.
#[derive(Clone, Debug)]
pub(crate) struct Bends {
    width: usize,
    bends: Vec<[f32; 2]>,
    /// The segments that they belong to, in order. If none is listed, every segment has its place.
    segments: Vec<u32>,
}

impl Bends {
    /// `bends` are those of every segment, or of none.
    pub fn new(width: usize, bends: Vec<[f32; 2]>) -> Self {
        Self { width, bends, segments: Vec::new() }
    }

    /// Segments are set in order, starting from none.
    pub fn set(&mut self, segment: usize, component: usize, bend: [f32; 2]) {
        if self.segments.last() != Some(&(segment as u32)) {
            self.segments.push(segment as u32);
            self.bends.resize(self.segments.len() * self.width, [0.0; 2]);
        }
        self.bends[(self.segments.len() - 1) * self.width + component] = bend;
    }

    /// Once all are set. Unless few of the `count` segments are bent, finding one then needs no search.
    pub fn finish(self, count: usize) -> Self {
        if self.segments.len() * 8 < count {
            self
        } else {
            Self::new(self.width, self.of_every_segment(count))
        }
    }

    /// The inverse of [`new`](Self::new).
    pub fn of_every_segment(&self, count: usize) -> Vec<[f32; 2]> {
        let mut all = alloc::vec![[0.0; 2]; if self.is_empty() { 0 } else { count * self.width }];
        for (segment, bends) in self.iter() {
            all[segment * self.width..][..self.width].copy_from_slice(bends);
        }
        all
    }

    pub fn is_empty(&self) -> bool {
        self.bends.is_empty()
    }

    /// A straight segment has none, or zeros.
    #[inline(always)]
    pub fn get(&self, segment: usize, component: usize) -> Option<[f32; 2]> {
        let place = if self.segments.is_empty() { segment } else { self.place(segment)? };
        self.bends.get(place * self.width + component).copied()
    }

    #[inline(never)]
    fn place(&self, segment: usize) -> Option<usize> {
        self.segments.binary_search(&(segment as u32)).ok()
    }

    /// Each segment that may be bent, with a bend for each component.
    pub fn iter(&self) -> impl Iterator<Item = (usize, &[[f32; 2]])> {
        let segment = |place: usize| self.segments.get(place).map_or(place, |segment| *segment as usize);
        self.bends.chunks(self.width).enumerate().map(move |(place, bends)| (segment(place), bends))
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.bends[..]) + size_of_val(&self.segments[..])
    }
}
