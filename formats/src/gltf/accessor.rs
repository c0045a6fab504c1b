//! Accessors of every kind: strided, quantized, sparse, and matrices with padded columns.

use bytemuck::{Pod, cast_slice_mut};

use super::Gltf;
use super::json::{Accessor, Whole, find};
use crate::{Error, limits};

/// The most numbers in an accessor with no buffer view, whose size no bytes in the file vouch for.
const UNBACKED_NUMBERS: usize = 1 << 24;

/// An accessor's data.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Elements<T> {
    /// The numbers in one element: 3 for `VEC3`, 16 for `MAT4`.
    pub width: usize,
    /// Every element's numbers, one after another.
    pub numbers: Vec<T>,
}

#[derive(Clone, Copy, PartialEq)]
enum Component {
    I8,
    U8,
    I16,
    U16,
    U32,
    F32,
}

impl Component {
    fn new(Whole(code): Whole) -> Result<Self, Error> {
        Ok(match code {
            5120 => Self::I8,
            5121 => Self::U8,
            5122 => Self::I16,
            5123 => Self::U16,
            5125 => Self::U32,
            5126 => Self::F32,
            _ => return Err(Error::new(format!("there is no component type {code}"))),
        })
    }

    fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::U32 | Self::F32 => 4,
        }
    }

    /// The number at the start of `bytes`; if `is_normalized`, as a share of the largest.
    #[inline]
    fn read(self, bytes: &[u8], is_normalized: bool) -> f64 {
        let (half, word) = (|| [bytes[0], bytes[1]], || [bytes[0], bytes[1], bytes[2], bytes[3]]);
        let (number, largest): (f64, f64) = match self {
            Self::F32 => return f32::from_le_bytes(word()).into(),
            Self::I8 => (bytes[0].cast_signed().into(), i8::MAX.into()),
            Self::U8 => (bytes[0].into(), u8::MAX.into()),
            Self::I16 => (i16::from_le_bytes(half()).into(), i16::MAX.into()),
            Self::U16 => (u16::from_le_bytes(half()).into(), u16::MAX.into()),
            Self::U32 => (u32::from_le_bytes(word()).into(), u32::MAX.into()),
        };
        if is_normalized { (number / largest).max(-1.0) } else { number }
    }
}

/// What an accessor is read as.
trait Number: Pod {
    /// The component that has the same bytes.
    const NATIVE: Component;
    fn from_wide(number: f64) -> Self;
}

impl Number for f32 {
    const NATIVE: Component = Component::F32;
    fn from_wide(number: f64) -> Self {
        number as Self
    }
}

impl Number for u32 {
    const NATIVE: Component = Component::U32;
    fn from_wide(number: f64) -> Self {
        number as Self
    }
}

/// How one element lies in memory.
#[derive(Clone, Copy)]
struct Layout {
    component: Component,
    is_normalized: bool,
    rows: usize,
    columns: usize,
}

impl Layout {
    fn new(accessor: &Accessor) -> Result<Self, Error> {
        let (rows, columns) = match accessor.kind.as_str() {
            "SCALAR" => (1, 1),
            "VEC2" => (2, 1),
            "VEC3" => (3, 1),
            "VEC4" => (4, 1),
            "MAT2" => (2, 2),
            "MAT3" => (3, 3),
            "MAT4" => (4, 4),
            other => return Err(Error::new(format!("there is no accessor type {other}"))),
        };
        Ok(Self {
            component: Component::new(accessor.component_type)?,
            is_normalized: accessor.normalized,
            rows,
            columns,
        })
    }

    fn column_size(self) -> usize {
        (self.rows * self.component.size()).next_multiple_of(if self.columns > 1 { 4 } else { 1 })
    }
}

impl Gltf {
    /// An accessor as floats. Normalized integers become 0 to 1, or −1 to 1.
    pub fn floats(&self, accessor: usize) -> Result<Elements<f32>, Error> {
        self.elements(accessor)
    }

    /// An accessor of indices, such as a primitive's corners or a vertex's joints.
    pub fn integers(&self, accessor: usize) -> Result<Elements<u32>, Error> {
        self.elements(accessor)
    }

    /// How many numbers an accessor claims to hold.
    pub(crate) fn number_count(&self, index: usize) -> Result<usize, Error> {
        let accessor = find(&self.root.accessors, index, "accessor")?;
        let layout = Layout::new(accessor).map_err(|error| error.within(format!("accessor {index}")))?;
        Ok(accessor.count.0.saturating_mul(layout.rows * layout.columns))
    }

    fn elements<T: Number>(&self, index: usize) -> Result<Elements<T>, Error> {
        let (total, accessor) = (self.number_count(index)?, &self.root.accessors[index]);
        let decode = || {
            self.root.check_readable(&accessor.extensions)?;
            let layout = Layout::new(accessor)?;
            let most = if accessor.buffer_view.is_some() { limits::NUMBERS } else { UNBACKED_NUMBERS };
            if total > most {
                return Err(Error::new(format!("it is past the limit of {most} numbers")));
            }
            let mut numbers = match accessor.buffer_view {
                Some(view) => self.decode(view, accessor.byte_offset, accessor.count, layout)?,
                None => vec![T::zeroed(); total],
            };
            let width = layout.rows * layout.columns;
            if let Some(sparse) = &accessor.sparse {
                let (indices, values) = (&sparse.indices, &sparse.values);
                let component = Component::new(indices.component_type)?;
                let scalar = Layout { component, is_normalized: false, rows: 1, columns: 1 };
                let places =
                    self.decode::<u32>(indices.buffer_view, indices.byte_offset, sparse.count, scalar)?;
                let values = self.decode(values.buffer_view, values.byte_offset, sparse.count, layout)?;
                for (place, value) in places.into_iter().zip(values.chunks(width)) {
                    let element = numbers.chunks_mut(width).nth(place as usize);
                    let past_end = || Error::new(format!("the sparse index {place} is past its end"));
                    element.ok_or_else(past_end)?.copy_from_slice(value);
                }
            }
            Ok(Elements { width, numbers })
        };
        decode().map_err(|error: Error| error.within(format!("accessor {index}")))
    }

    fn decode<T: Number>(
        &self,
        Whole(view): Whole,
        Whole(offset): Whole,
        Whole(count): Whole,
        layout: Layout,
    ) -> Result<Vec<T>, Error> {
        let (in_file, size) = (self.plain_view(view), layout.column_size() * layout.columns);
        let room =
            in_file.as_ref().map_or_else(|| self.view(view).map(<[u8]>::len), |range| Ok(range.len()))?;
        let stride =
            self.root.buffer_views[view].byte_stride.filter(|stride| stride.0 != 0).map_or(size, |own| own.0);
        if stride < size {
            return Err(Error::new(format!("its elements of {size} bytes overlap at a stride of {stride}")));
        }
        let length = count.checked_sub(1).map_or(0, |last| last.saturating_mul(stride).saturating_add(size));
        if offset.saturating_add(length) > room {
            return Err(Error::new(format!(
                "its {count} elements reach past the {room} bytes of buffer view {view}"
            )));
        }
        let bytes = || Ok::<_, Error>(&self.view(view)?[offset..][..length]);
        if cfg!(target_endian = "little")
            && layout.component == T::NATIVE
            && !layout.is_normalized
            && stride == size
        {
            let mut numbers = vec![T::zeroed(); length / size_of::<T>()];
            match in_file {
                Some(range) => self.bytes.copy(range.start + offset, cast_slice_mut(&mut numbers))?,
                None => cast_slice_mut(&mut numbers).copy_from_slice(bytes()?),
            }
            return Ok(numbers);
        }
        let mut numbers = Vec::with_capacity(count * layout.rows * layout.columns);
        for column in bytes()?.chunks(stride).flat_map(|element| element[..size].chunks(layout.column_size()))
        {
            let components = column.chunks(layout.component.size()).take(layout.rows);
            numbers.extend(
                components.map(|bytes| T::from_wide(layout.component.read(bytes, layout.is_normalized))),
            );
        }
        Ok(numbers)
    }
}
