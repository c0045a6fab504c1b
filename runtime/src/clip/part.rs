//! The pieces that a compiled clip is made of.

use alloc::sync::Arc;
use alloc::vec::Vec;

use fearless_simd::dispatch;

use super::sheet::{Group, Sheet};
use super::strands::{CodedKnot, ExactKnot, Numbers, Strands};
use crate::clock::Clock;
use crate::number::Scalar;
use crate::pose::Frame;
use crate::simd::{LANES, Row, Slots};
use crate::{Channel, Curve, Rig};

#[derive(Debug)]
pub(crate) enum Part {
    /// Constant rows that differ from rest, each with its place. A rotation has all four.
    Fills(Vec<u32>, Vec<Row>),
    ExactSheet(Sheet<f32>),
    CodedSheet(Sheet<i16>),
    ExactStrands(Strands<ExactKnot>),
    CodedStrands(Strands<CodedKnot>),
    /// A curve that is sampled by itself: one with weights or extrapolation, or any while editing.
    Loose(Channel, Arc<Curve>),
}

/// Something that a part writes, and its place there.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Output {
    /// A row, or the four of sixteen rotations from it. Its lanes have the places from this one on.
    Rows { row: u32, count: u32, place: u32 },
    /// One number or rotation.
    Slot { slot: u32, is_rotation: bool, place: u32 },
}

impl Part {
    #[inline(always)]
    pub fn sample(&self, clock: Clock, out: &mut Frame) {
        let (level, out) = (out.simd.0, &mut out.rows[..]);
        match self {
            Self::Fills(places, rows) => {
                places.iter().zip(rows).for_each(|(place, row)| out[*place as usize] = *row)
            }
            Self::ExactSheet(sheet) => dispatch!(level, simd => sheet.sample(simd, clock, out)),
            Self::CodedSheet(sheet) => dispatch!(level, simd => sheet.sample(simd, clock, out)),
            Self::ExactStrands(strands) => dispatch!(level, simd => strands.sample(simd, clock, out)),
            Self::CodedStrands(strands) => dispatch!(level, simd => strands.sample(simd, clock, out)),
            Self::Loose(channel, curve) => sample_loose(*channel, curve, clock, out),
        }
    }

    pub fn query<N: Scalar>(&self, rig: &Rig, place: usize, clock: Clock) -> [N; 4] {
        match self {
            Self::Fills(places, rows) => match rig.layout.is_rotation(places[place / LANES] * LANES as u32) {
                true => rows.quaternion(place as u32).map(N::from),
                false => [rows.number(place as u32).into(); 4],
            },
            Self::ExactSheet(sheet) => sheet.query(place, clock),
            Self::CodedSheet(sheet) => sheet.query(place, clock),
            Self::ExactStrands(strands) => strands.query(place, clock),
            Self::CodedStrands(strands) => strands.query(place, clock),
            Self::Loose(channel, curve) if channel.is_rotation() => curve.quaternion(clock),
            Self::Loose(_, curve) => [curve.number(place, clock); 4],
        }
    }

    pub fn outputs(&self) -> Vec<Output> {
        match self {
            Self::Fills(rows, _) => rows
                .iter()
                .zip((0..).step_by(LANES))
                .map(|(row, place)| Output::Rows { row: *row, count: 1, place })
                .collect(),
            Self::ExactSheet(Sheet { groups, slots, .. }) | Self::CodedSheet(Sheet { groups, slots, .. }) => {
                sheet_outputs(groups, slots)
            }
            Self::ExactStrands(Strands { rotations, numbers, .. })
            | Self::CodedStrands(Strands { rotations, numbers, .. }) => strand_outputs(rotations, numbers),
            Self::Loose(channel, _) => slot_outputs(channel.lanes(), channel.is_rotation(), 0).collect(),
        }
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>()
            + match self {
                Self::Fills(places, rows) => size_of_val(&places[..]) + size_of_val(&rows[..]),
                Self::ExactSheet(sheet) => sheet.bytes(),
                Self::CodedSheet(sheet) => sheet.bytes(),
                Self::ExactStrands(strands) => strands.bytes(),
                Self::CodedStrands(strands) => strands.bytes(),
                Self::Loose(_, curve) => curve.bytes(),
            }
    }
}

#[inline(never)]
fn sample_loose(channel: Channel, curve: &Curve, clock: Clock, out: &mut [Row]) {
    if channel.is_rotation() {
        out.set_quaternion(channel.first, curve.quaternion(clock));
    } else {
        curve.numbers(clock, |component, number| out.set_number(channel.slot(component), number));
    }
}

fn slot_outputs(
    slots: impl Iterator<Item = u32>,
    is_rotation: bool,
    first: u32,
) -> impl Iterator<Item = Output> {
    slots.zip(first..).map(move |(slot, place)| Output::Slot { slot, is_rotation, place })
}

fn sheet_outputs(groups: &[Group], slots: &[u32]) -> Vec<Output> {
    let mut outputs = Vec::new();
    for (group, place) in groups.iter().zip((0..).step_by(LANES)) {
        match group.scattered {
            0 => outputs.push(Output::Rows { row: group.destination, count: group.width() as u32, place }),
            _ => outputs.extend(slot_outputs(group.slots(slots).iter().copied(), group.is_rotation, place)),
        }
    }
    outputs
}

fn strand_outputs(rotations: &[u32], numbers: &[Numbers]) -> Vec<Output> {
    let rotations = rotations.iter().map(|slot| (core::slice::from_ref(slot), true));
    let strands = rotations
        .chain(numbers.iter().map(|own| (&own.slots[..own.count.into()], false)))
        .zip((0..).step_by(4));
    strands
        .flat_map(|((slots, is_rotation), place)| slot_outputs(slots.iter().copied(), is_rotation, place))
        .collect()
}
