//! How a clip's numbers are kept: as they are, or in sixteen bits.

use alloc::vec::Vec;
use core::fmt::Debug;

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f32x16, i16x8, i16x16};

use crate::simd::{LANES, Lanes, Quad, Row};

pub(crate) trait Stored: Copy + Default + Debug + Into<f32> + Send + Sync + 'static {
    /// Whether it counts steps of a [`Coding`].
    const IS_CODED: bool;
    fn encode(number: f32, coding: Coding) -> Self;
    fn lanes<S: Simd>(simd: S, numbers: &[Self; LANES]) -> Lanes<S>;
    fn quads<S: Simd>(simd: S, first: &[Self; 4], second: &[Self; 4]) -> [Quad<S>; 2];
}

/// A number is `offset + step * stored`. Normalising makes a rotation's step needless to apply.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Coding {
    pub offset: f32,
    pub step: f32,
}

impl Coding {
    pub const PLAIN: Self = Self { offset: 0.0, step: 1.0 };

    /// For a difference between numbers, such as a bend.
    pub fn of_differences(self) -> Self {
        Self { offset: 0.0, ..self }
    }
}

impl Stored for f32 {
    const IS_CODED: bool = false;

    #[inline(always)]
    fn encode(number: f32, _: Coding) -> Self {
        number
    }

    #[inline(always)]
    fn lanes<S: Simd>(simd: S, numbers: &[Self; LANES]) -> Lanes<S> {
        Lanes(f32x16::load_array_ref(simd, numbers))
    }

    #[inline(always)]
    fn quads<S: Simd>(simd: S, first: &[Self; 4], second: &[Self; 4]) -> [Quad<S>; 2] {
        [Quad(f32x4::load_array_ref(simd, first)), Quad(f32x4::load_array_ref(simd, second))]
    }
}

impl Stored for i16 {
    const IS_CODED: bool = true;

    fn encode(number: f32, coding: Coding) -> Self {
        let steps = (f64::from(number) - f64::from(coding.offset)) / f64::from(coding.step);
        (steps + 0.5_f64.copysign(steps)) as Self
    }

    #[inline(always)]
    fn lanes<S: Simd>(simd: S, numbers: &[Self; LANES]) -> Lanes<S> {
        let (low, high) = i16x16::load_array_ref(simd, numbers).widen();
        Lanes(low.combine(high).to_float())
    }

    #[inline(always)]
    fn quads<S: Simd>(simd: S, &[a, b, c, d]: &[Self; 4], &[e, f, g, h]: &[Self; 4]) -> [Quad<S>; 2] {
        let (first, _) = i16x8::load_array(simd, [a, b, c, d, 0, 0, 0, 0]).widen();
        let (second, _) = i16x8::load_array(simd, [e, f, g, h, 0, 0, 0, 0]).widen();
        [Quad(first.to_float()), Quad(second.to_float())]
    }
}

/// Numbers that start on a cache line, followed by a row of zeros so that a load may run past their end.
#[derive(Debug)]
pub(crate) struct Aligned<T> {
    buffer: Vec<T>,
    start: usize,
}

impl<T: Stored> Aligned<T> {
    pub fn new(numbers: impl ExactSizeIterator<Item = T>) -> Self {
        Self::filled(numbers.len(), |buffer| buffer.extend(numbers))
    }

    /// `fill` adds `count` numbers to the end of a list.
    pub fn filled(count: usize, fill: impl FnOnce(&mut Vec<T>)) -> Self {
        let slack = size_of::<Row>() / size_of::<T>();
        let mut buffer: Vec<T> = Vec::with_capacity(count + slack + LANES);
        let start = buffer.as_ptr().align_offset(align_of::<Row>()).min(slack);
        buffer.resize(start, T::default());
        fill(&mut buffer);
        buffer.extend([T::default(); LANES]);
        Self { buffer, start }
    }

    /// From `index` on, with the zeros.
    #[inline(always)]
    pub fn from(&self, index: usize) -> &[T] {
        &self.buffer[self.start + index..]
    }

    pub fn numbers(&self) -> &[T] {
        &self.buffer[self.start..self.buffer.len() - LANES]
    }

    pub fn bytes(&self) -> usize {
        self.buffer.capacity() * size_of::<T>()
    }
}
