use core::fmt;
use core::ops::{Deref, DerefMut};

use tinyvec::TinyVec;

/// One or more numbers: a scalar, a vector, a quaternion, a colour or a list of morph weights.
///
/// It reads as a slice, and allocates only beyond four numbers.
///
/// ```
/// use lissom::Value;
/// assert_eq!(Value::from([1.0, 2.0, 3.0])[1], 2.0);
/// assert_eq!(Value::from(0.5).len(), 1);
/// ```
#[derive(Clone, Default, PartialEq)]
pub struct Value(TinyVec<[f32; 4]>);

impl Value {
    /// `width` copies of `number`.
    pub fn splat(number: f32, width: usize) -> Self {
        core::iter::repeat_n(number, width).collect()
    }

    #[inline]
    pub(crate) fn from_fn(width: usize, number: impl Fn(usize) -> f32) -> Self {
        if width > 4 {
            return (0..width).map(number).collect();
        }
        let few = core::array::from_fn(|index| if index < width { number(index) } else { 0.0 });
        Self(TinyVec::from_array_len(few, width))
    }

    /// The first `N` numbers, padded with zeros.
    pub fn to_array<const N: usize>(&self) -> [f32; N] {
        core::array::from_fn(|index| self.get(index).copied().unwrap_or(0.0))
    }
}

impl Deref for Value {
    type Target = [f32];
    #[inline]
    fn deref(&self) -> &[f32] {
        &self.0
    }
}

impl DerefMut for Value {
    #[inline]
    fn deref_mut(&mut self) -> &mut [f32] {
        &mut self.0
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self[..].fmt(f)
    }
}

impl FromIterator<f32> for Value {
    fn from_iter<I: IntoIterator<Item = f32>>(numbers: I) -> Self {
        Self(numbers.into_iter().collect())
    }
}

impl From<&[f32]> for Value {
    #[inline]
    fn from(numbers: &[f32]) -> Self {
        Self(numbers.into())
    }
}

impl<const N: usize> From<[f32; N]> for Value {
    fn from(numbers: [f32; N]) -> Self {
        numbers[..].into()
    }
}

impl From<f32> for Value {
    fn from(number: f32) -> Self {
        [number].into()
    }
}
