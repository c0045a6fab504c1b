//! Packed clips as bytes, and the checks that make any bytes safe to sample.

use alloc::vec::Vec;

use super::PackedClip;
use super::part::{Output, Part};
use super::sheet::{Group, Sheet};
use super::stored::{Aligned, Stored};
use super::strands::{CodedKnot, Entry, ExactKnot, Knot, MOST_STRANDS, Numbers, PAGE, Strands};
use crate::codec::{Codec, Damaged, Reader, codec_enums, codec_structs, ensure, write_list};
use crate::pose::Plane;
use crate::simd::LANES;
use crate::{Channel, Event, Rig};

codec_structs! {
    PackedClip { length, keys, events, driven, parts }
    Event { time, name }
    Group { is_rotation, scattered, pitch, destination, column, coding }
    ExactKnot { value, start, rate }
    CodedKnot { value, start }
    Entry { cells, first }
    Numbers { slots, count, offsets, steps }
    Channel { first, width, plane }
}

codec_enums! {
    Part {
        0 => Fills(places, rows), 1 => ExactSheet(sheet), 2 => CodedSheet(sheet), 3 => ExactStrands(strands),
        4 => CodedStrands(strands), 5 => Loose(channel, curve),
    }
    Plane { 0 => Translation, 1 => Rotation, 2 => Scale, 3 => Angles, 4 => Color, 5 => Opacity, 6 => Other }
}

macro_rules! aligned {
    ($($kind:ty),*) => {$(
        impl Codec for Aligned<$kind> {
            fn write(&self, out: &mut Vec<u8>) {
                write_list(self.numbers(), out);
            }

            fn read(input: &mut Reader<'_>) -> Result<Self, Damaged> {
                Ok(Self::new(input.items()?.iter().map(|bytes| <$kind>::from_le_bytes(*bytes))))
            }
        }
    )*};
}

aligned!(f32, i16);

impl<T: Stored> Codec for Sheet<T>
where
    Aligned<T>: Codec,
{
    fn write(&self, out: &mut Vec<u8>) {
        let Self { knots, stride, frames, groups, slots, codings, bend_of, bends } = self;
        knots.write(out);
        stride.write(out);
        frames.write(out);
        groups.write(out);
        slots.write(out);
        codings.write(out);
        bend_of.write(out);
        bends.write(out);
    }

    fn read(input: &mut Reader<'_>) -> Result<Self, Damaged> {
        let ((knots, stride), (frames, groups)) = input.read()?;
        let ((slots, codings), (bend_of, bends)) = input.read()?;
        let sheet = Self { knots, stride, frames, groups, slots, codings, bend_of, bends };
        let holds = |buffer: &Aligned<T>, frames: u64| {
            frames.checked_mul(stride as u64) == Some(buffer.numbers().len() as u64)
        };
        let bent = sheet.bend_of.iter().max().map_or(0, |most| u64::from(*most));
        ensure(holds(&sheet.frames, sheet.knots.rates.len() as u64) && holds(&sheet.bends, 2 * bent))?;
        for group in &sheet.groups {
            let (pitch, scattered) = (u64::from(group.pitch), u64::from(group.scattered));
            let codings = match group.is_rotation {
                _ if !T::IS_CODED => 0,
                true => 4 * u64::from(scattered == 0),
                false => 2,
            };
            ensure(scattered <= pitch && pitch <= LANES as u64 && (scattered > 0 || pitch == LANES as u64))?;
            ensure(u64::from(group.column) + group.width() as u64 * pitch <= stride as u64)?;
            ensure(scattered == 0 || u64::from(group.destination) + scattered <= sheet.slots.len() as u64)?;
            ensure(u64::from(group.coding) + codings <= sheet.codings.len() as u64)?;
        }
        Ok(sheet)
    }
}

impl<K: Knot + Codec> Codec for Strands<K>
where
    K::Number: Codec,
{
    fn write(&self, out: &mut Vec<u8>) {
        let Self { cells, pages, knots, bends, shift, rotations, numbers } = self;
        cells.write(out);
        pages.write(out);
        knots.write(out);
        bends.write(out);
        shift.write(out);
        rotations.write(out);
        numbers.write(out);
    }

    fn read(input: &mut Reader<'_>) -> Result<Self, Damaged> {
        let ((cells, pages), (knots, bends)) = input.read()?;
        let (shift, (rotations, numbers)) = input.read()?;
        let strands = Self { cells, pages, knots, bends, shift, rotations, numbers };
        ensure(
            (1..=MOST_STRANDS).contains(&strands.count()) && strands.numbers.iter().all(|own| own.count <= 4),
        )?;
        ensure(strands.pages.len() == strands.cells.times().len().div_ceil(PAGE) * strands.count())?;
        let is_inside = |Entry { cells, first }: &Entry| {
            (*first > 0 || cells & 1 == 1)
                && u64::from(*first) + u64::from(cells.count_ones()) < strands.knots.len() as u64
        };
        ensure(strands.pages.iter().all(is_inside) && shift < 32)?;
        let starts = || strands.knots.iter().map(Knot::start);
        ensure(starts().next() == Some(0) && starts().all(|start| (0..=i64::MAX >> shift).contains(&start)))?;
        Ok(strands)
    }
}

impl PackedClip {
    /// Whether all that it writes lies in poses of `rig`, where that kind of value belongs.
    pub fn fits(&self, rig: &Rig) -> bool {
        let layout = rig.layout;
        let part_fits = |part: &Part| match part {
            Part::Fills(places, rows) => {
                // A rotation is read from the four fills that start at its first row.
                let is_whole = |(index, row): (usize, &u32)| {
                    let Some(part) = (*row as usize).checked_sub(layout.rows_of(Plane::Rotation).start)
                    else {
                        return true;
                    };
                    *row as usize >= layout.rows_of(Plane::Rotation).end
                        || index + (3 - part % 4) < places.len()
                };
                places.len() == rows.len() && places.iter().enumerate().all(is_whole)
            }
            Part::Loose(channel, curve) => {
                rig.has_lane(channel.first)
                    && (channel.plane, channel.width()) == (layout.plane_of(channel.first), curve.width())
                    && (!channel.is_rotation() || channel.width() == 4)
            }
            _ => true,
        };
        let output_fits = |output: Output| match output {
            Output::Slot { slot, is_rotation, .. } => {
                rig.has_lane(slot) && layout.is_rotation(slot) == is_rotation
            }
            Output::Rows { row, count, .. } => u64::from(row) + u64::from(count) <= layout.rows as u64,
        };
        self.driven.is_sorted_by(|a, b| a < b)
            && self.driven.iter().all(|slot| rig.has_lane(*slot))
            && self.parts.iter().all(|part| part_fits(part) && part.outputs().into_iter().all(output_fits))
    }
}
