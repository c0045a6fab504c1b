//! Values as bytes, for baked files: little-endian, with each list after its length.

use alloc::sync::Arc;
use alloc::vec::Vec;

use crate::simd::{LANES, Row};
use crate::{Name, Time, Value, limits};

/// Bytes that do not make sense. The checksum has passed by then, so the cause is not worth telling apart.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Damaged;

pub(crate) fn ensure(condition: bool) -> Result<(), Damaged> {
    if condition { Ok(()) } else { Err(Damaged) }
}

pub(crate) struct Reader<'a> {
    bytes: &'a [u8],
    /// How many lists are being read, which bounds recursion.
    depth: usize,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, depth: 0 }
    }

    pub fn is_at_end(&self) -> bool {
        self.bytes.is_empty()
    }

    #[inline]
    pub fn take(&mut self, count: usize) -> Result<&'a [u8], Damaged> {
        self.bytes.split_off(..count).ok_or(Damaged)
    }

    #[inline]
    pub fn read<T: Codec>(&mut self) -> Result<T, Damaged> {
        T::read(self)
    }

    /// A list of items of `SIZE` bytes each.
    pub fn items<const SIZE: usize>(&mut self) -> Result<&'a [[u8; SIZE]], Damaged> {
        let count: usize = self.read()?;
        Ok(self.take(count.checked_mul(SIZE).ok_or(Damaged)?)?.as_chunks().0)
    }
}

pub(crate) trait Codec: Sized {
    fn write(&self, out: &mut Vec<u8>);
    fn read(input: &mut Reader<'_>) -> Result<Self, Damaged>;

    /// Grows as it goes, so that a false length runs out of bytes before it runs out of memory.
    fn read_list(input: &mut Reader<'_>) -> Result<Vec<Self>, Damaged> {
        let count: usize = input.read()?;
        input.depth += 1;
        ensure(input.depth <= limits::STEP_DEPTH + 8)?;
        let mut list = Vec::with_capacity(count.min(input.bytes.len() / size_of::<Self>().max(1)));
        for _ in 0..count {
            list.push(input.read()?);
        }
        input.depth -= 1;
        Ok(list)
    }
}

pub(crate) fn write_list<T: Codec>(list: &[T], out: &mut Vec<u8>) {
    list.len().write(out);
    list.iter().for_each(|item| item.write(out));
}

macro_rules! numbers {
    ($($kind:ty),*) => {$(
        impl Codec for $kind {
            fn write(&self, out: &mut Vec<u8>) {
                out.extend(self.to_le_bytes());
            }

            #[inline]
            fn read(input: &mut Reader<'_>) -> Result<Self, Damaged> {
                Ok(Self::from_le_bytes(input.take(size_of::<Self>())?.try_into().map_err(|_| Damaged)?))
            }

            fn read_list(input: &mut Reader<'_>) -> Result<Vec<Self>, Damaged> {
                Ok(input.items()?.iter().map(|bytes| Self::from_le_bytes(*bytes)).collect())
            }
        }
    )*};
}

numbers!(u8, u16, i16, u32, u64, i64, f32, f64);

/// Implements [`Codec`] by way of another type.
macro_rules! codec_via {
    ($kind:ty as $stored:ty, |$value:ident| $into:expr, |$read:ident| $from:expr) => {
        impl Codec for $kind {
            fn write(&self, out: &mut Vec<u8>) {
                let $value = self;
                <$stored as Codec>::write(&$into, out);
            }

            #[inline]
            fn read(input: &mut Reader<'_>) -> Result<Self, Damaged> {
                let $read: $stored = input.read()?;
                $from
            }
        }
    };
}

/// Implements [`Codec`] for structs, field by field in the order given, which is part of the file format.
macro_rules! codec_structs {
    ($($name:ident { $($field:ident),* $(,)? })*) => {$(
        impl Codec for $name {
            fn write(&self, out: &mut Vec<u8>) {
                $(self.$field.write(out);)*
            }

            #[inline]
            fn read(input: &mut Reader<'_>) -> Result<Self, Damaged> {
                Ok(Self { $($field: input.read()?,)* })
            }
        }
    )*};
}

/// Implements [`Codec`] for enums, as a tag and then the fields. The tags are part of the file format.
macro_rules! codec_enums {
    ($($name:ident { $($tag:literal => $variant:ident $(($($item:ident),*))? $({ $($field:ident),* })?),* $(,)? })*) => {$(
        impl Codec for $name {
            fn write(&self, out: &mut Vec<u8>) {
                match self {$(
                    Self::$variant $(($($item),*))? $({ $($field),* })? => {
                        out.push($tag);
                        $($($item.write(out);)*)?
                        $($($field.write(out);)*)?
                    }
                )*}
            }

            fn read(input: &mut Reader<'_>) -> Result<Self, Damaged> {
                match input.read::<u8>()? {
                    $($tag => {
                        $($(let $item = input.read()?;)*)?
                        Ok(Self::$variant $(($($item),*))? $({ $($field: input.read()?),* })?)
                    })*
                    _ => Err(Damaged),
                }
            }
        }
    )*};
}

pub(crate) use {codec_enums, codec_structs, codec_via};

codec_via!(usize as u32, |count| *count as u32, |count| Ok(count as Self));
codec_via!(bool as u8, |flag| u8::from(*flag), |byte| Ok(byte != 0));
codec_via!(Time as i64, |time| time.ticks(), |ticks| Ok(Self::from_ticks(ticks)));
codec_via!(Value as Vec<f32>, |value| value.to_vec(), |numbers| Ok(numbers[..].into()));
codec_via!(Row as [f32; LANES], |row| row.0, |numbers| Ok(Self(numbers)));

impl Codec for Name {
    fn write(&self, out: &mut Vec<u8>) {
        write_list(self.as_bytes(), out);
    }

    fn read(input: &mut Reader<'_>) -> Result<Self, Damaged> {
        core::str::from_utf8(input.items::<1>()?.as_flattened()).map(Self::from).map_err(|_| Damaged)
    }
}

impl<T: Codec> Codec for Vec<T> {
    fn write(&self, out: &mut Vec<u8>) {
        write_list(self, out);
    }

    fn read(input: &mut Reader<'_>) -> Result<Self, Damaged> {
        T::read_list(input)
    }
}

impl<T: Codec> Codec for Arc<T> {
    fn write(&self, out: &mut Vec<u8>) {
        T::write(self, out);
    }

    fn read(input: &mut Reader<'_>) -> Result<Self, Damaged> {
        input.read().map(Self::new)
    }
}

impl<T: Codec> Codec for Option<T> {
    fn write(&self, out: &mut Vec<u8>) {
        self.is_some().write(out);
        self.iter().for_each(|value| value.write(out));
    }

    fn read(input: &mut Reader<'_>) -> Result<Self, Damaged> {
        input.read::<bool>()?.then(|| input.read()).transpose()
    }
}

impl<A: Codec, B: Codec> Codec for (A, B) {
    fn write(&self, out: &mut Vec<u8>) {
        self.0.write(out);
        self.1.write(out);
    }

    fn read(input: &mut Reader<'_>) -> Result<Self, Damaged> {
        Ok((input.read()?, input.read()?))
    }
}

impl<T: Codec + Copy + Default, const N: usize> Codec for [T; N] {
    fn write(&self, out: &mut Vec<u8>) {
        self.iter().for_each(|item| item.write(out));
    }

    #[inline]
    fn read(input: &mut Reader<'_>) -> Result<Self, Damaged> {
        let mut array = [T::default(); N];
        for item in &mut array {
            *item = input.read()?;
        }
        Ok(array)
    }
}
