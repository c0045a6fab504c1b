//! Rows of sixteen numbers, and the choice of instructions that work on them.

use alloc::vec::Vec;
use core::ops::{Add, Div, Mul, Neg, Sub};

use fearless_simd::prelude::*;
use fearless_simd::{Level, f32x4, f32x16};

use crate::number::{Real, four};

pub(crate) const LANES: usize = 16;

/// One component of sixteen nodes: a cache line.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(64))]
pub(crate) struct Row(pub [f32; LANES]);

/// A set of SIMD instructions. Every level gives the same bits, so choosing one matters only to tests and timing.
#[derive(Clone, Copy, Debug)]
pub struct SimdLevel(pub(crate) Level);

impl SimdLevel {
    /// The fastest that this CPU has. Without the `std` feature, the one that the program was built for.
    pub fn best() -> Self {
        Self(Level::try_detect().unwrap_or(Level::baseline()))
    }

    /// Every level that this CPU has, by name, the fastest first.
    pub fn available() -> Vec<(&'static str, Self)> {
        let best = Self::best().0;
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let levels = [
            ("AVX-512", best.as_avx512().map(Level::Avx512)),
            ("AVX2", best.as_avx2().map(Level::Avx2)),
            ("SSE4.2", best.as_sse4_2().map(Level::Sse4_2)),
            ("SSE2", best.as_sse2().map(Level::Sse2)),
        ];
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        let levels = [("baseline", Some(best))];
        levels.into_iter().filter_map(|(name, level)| Some((name, Self(level?)))).collect()
    }
}

/// A [`Row`] in registers.
#[derive(Clone, Copy)]
pub(crate) struct Lanes<S: Simd>(pub f32x16<S>);

impl<S: Simd> Lanes<S> {
    #[inline(always)]
    pub fn splat(simd: S, value: f32) -> Self {
        Self(f32x16::splat(simd, value))
    }

    #[inline(always)]
    pub fn load(simd: S, row: &Row) -> Self {
        Self(f32x16::load_array_ref(simd, &row.0))
    }

    #[inline(always)]
    pub fn load3(simd: S, [x, y, z]: &[Row; 3]) -> [Self; 3] {
        [Self::load(simd, x), Self::load(simd, y), Self::load(simd, z)]
    }

    #[inline(always)]
    pub fn load4(simd: S, [x, y, z, w]: &[Row; 4]) -> [Self; 4] {
        [Self::load(simd, x), Self::load(simd, y), Self::load(simd, z), Self::load(simd, w)]
    }

    /// Sixteen values of four components, as one row for each component.
    #[inline(always)]
    pub fn transposed(simd: S, values: &[[f32; 4]; LANES]) -> [Self; 4] {
        let (quarters, _) = values.as_flattened().as_chunks::<LANES>();
        let [a, b, c, d] = four!(quarter => simd.load_four_interleaved_f32x4(&quarters[quarter]));
        four!(i => Self(a[i].combine(b[i]).combine(c[i].combine(d[i]))))
    }

    #[inline(always)]
    pub fn store(self, row: &mut Row) {
        self.0.store_array(&mut row.0);
    }

    #[inline(always)]
    pub fn store4([x, y, z, w]: [Self; 4], rows: &mut [Row; 4]) {
        x.store(&mut rows[0]);
        y.store(&mut rows[1]);
        z.store(&mut rows[2]);
        w.store(&mut rows[3]);
    }
}

/// The components of one value in a register.
#[derive(Clone, Copy)]
pub(crate) struct Quad<S: Simd>(pub f32x4<S>);

/// As much of a [`Row`] as one register holds, for formulas with too many values to keep whole rows in registers.
#[derive(Clone, Copy)]
pub(crate) struct Register<S: Simd>(S::f32s);

impl<S: Simd> Register<S> {
    pub const LANES: usize = S::f32s::LEN;

    #[inline(always)]
    pub fn splat(simd: S, value: f32) -> Self {
        Self(S::f32s::splat(simd, value))
    }

    /// The `part`-th registerful of a row.
    #[inline(always)]
    pub fn load(simd: S, row: &Row, part: usize) -> Self {
        Self(S::f32s::from_slice(simd, &row.0[part * Self::LANES % LANES..][..Self::LANES]))
    }

    #[inline(always)]
    pub fn load4(simd: S, rows: &[Row; 4], part: usize) -> [Self; 4] {
        four!(index => Self::load(simd, &rows[index], part))
    }

    #[inline(always)]
    pub fn store4(values: [Self; 4], rows: &mut [Row; 4], part: usize) {
        four!(index => values[index].0.store_slice(&mut rows[index].0[part * Self::LANES % LANES..][..Self::LANES]));
    }
}

macro_rules! real_vectors {
    ($($name:ident($vector:ty)),*) => {$(
        real_vectors!(@operators $name: Add add, Sub sub, Mul mul, Div div);

        impl<S: Simd> Neg for $name<S> {
            type Output = Self;
            #[inline(always)]
            fn neg(self) -> Self {
                Self(-self.0)
            }
        }

        impl<S: Simd> Real for $name<S> {
            #[inline(always)]
            fn constant(self, value: f32) -> Self {
                Self(<$vector>::splat(self.0.token(), value))
            }

            #[inline(always)]
            fn root(self) -> Self {
                Self(self.0.sqrt())
            }

            #[inline(always)]
            fn if_below(self, limit: Self, below: Self, otherwise: Self) -> Self {
                Self(self.0.simd_lt(limit.0).select(below.0, otherwise.0))
            }

            #[inline(always)]
            fn any_below(self, limit: f32) -> bool {
                self.0.simd_lt(limit).any_true()
            }
        }
    )*};
    (@operators $name:ident: $($operator:ident $method:ident),*) => {$(
        impl<S: Simd> $operator for $name<S> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }
    )*};
}

real_vectors!(Lanes(f32x16<S>), Quad(f32x4<S>), Register(S::f32s));

/// The `N` rows from `start`.
#[inline(always)]
pub(crate) fn rows<const N: usize>(rows: &[Row], start: usize) -> &[Row; N] {
    rows[start..].first_chunk().expect("compiling keeps rows in range")
}

#[inline(always)]
pub(crate) fn rows_mut<const N: usize>(rows: &mut [Row], start: usize) -> &mut [Row; N] {
    rows[start..].first_chunk_mut().expect("compiling keeps rows in range")
}

/// Reads and writes rows by slot: one number's index, counted through all of them.
pub(crate) trait Slots {
    fn number(&self, slot: u32) -> f32;
    fn set_number(&mut self, slot: u32, number: f32);

    /// The rotation whose x lies at `slot`.
    #[inline(always)]
    fn quaternion(&self, slot: u32) -> [f32; 4] {
        four!(component => self.number(slot + component * LANES as u32))
    }

    #[inline(always)]
    fn set_quaternion(&mut self, slot: u32, quaternion: [f32; 4]) {
        for (component, number) in (0..).zip(quaternion) {
            self.set_number(slot + component * LANES as u32, number);
        }
    }
}

impl Slots for [Row] {
    #[inline(always)]
    fn number(&self, slot: u32) -> f32 {
        self[slot as usize / LANES].0[slot as usize % LANES]
    }

    #[inline(always)]
    fn set_number(&mut self, slot: u32, number: f32) {
        self[slot as usize / LANES].0[slot as usize % LANES] = number;
    }
}
