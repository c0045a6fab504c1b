//! Chooses where each curve of a clip is stored. No choice here changes a bit of any value.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::sheet::{Destination, Sheet};
use super::{Layout, Loose, Source};
use crate::curve::{Knots, Spline};
use crate::pose::{Plane, Rig};
use crate::simd::{LANES, Row, Slots};
use crate::{Channel, Curve, quat};

/// Fewer numbers than this are not worth a sheet's rows.
const SHEET_NUMBERS: usize = 12;
/// Computing one group costs about as much as scattering this many of its lanes.
const GROUP_COST: usize = 8;

/// One number of a curve, or one whole rotation.
#[derive(Clone, Copy)]
pub(super) struct Lane<'a> {
    pub slot: u32,
    pub spline: &'a Spline,
    pub component: usize,
    pub is_rotation: bool,
}

impl Lane<'_> {
    fn width(&self) -> usize {
        if self.is_rotation { 4 } else { 1 }
    }
}

/// Leaves every curve as it is, which is quickest to compile.
pub(super) fn loose(curves: &[(Channel, Arc<Curve>)]) -> Layout {
    let mut layout = Layout::default();
    curves.iter().for_each(|(channel, curve)| layout.add_loose(*channel, curve));
    layout
}

/// Folds constants, and gathers curves with the same key times into sheets.
pub(super) fn packed(rig: &Rig, curves: &[(Channel, Arc<Curve>)]) -> Layout {
    let mut packer =
        Packer { rig, layout: Layout::default(), constants: BTreeMap::new(), touched: BTreeSet::new() };
    let mut families: BTreeMap<_, Vec<(&Knots, Vec<usize>)>> = BTreeMap::new();
    let mut moving: Vec<Vec<Lane<'_>>> = alloc::vec![Vec::new(); curves.len()];
    for (index, (channel, curve)) in curves.iter().enumerate() {
        let Some(spline) = curve.as_plain_spline() else {
            packer.layout.add_loose(*channel, curve);
            continue;
        };
        moving[index] = packer.fold_constants(*channel, spline);
        if !moving[index].is_empty() {
            let alike = families.entry((spline.len(), fingerprint(&spline.knots))).or_default();
            match alike.iter_mut().find(|(knots, _)| **knots == spline.knots) {
                Some((_, members)) => members.push(index),
                None => alike.push((&spline.knots, alloc::vec![index])),
            }
        }
    }
    for (knots, members) in families.into_values().flatten() {
        let lanes: Vec<_> = members.iter().flat_map(|index| &moving[*index]).copied().collect();
        if lanes.iter().map(Lane::width).sum::<usize>() >= SHEET_NUMBERS {
            packer.add_sheet(knots, lanes);
        } else {
            members.into_iter().for_each(|index| packer.layout.add_loose(curves[index].0, &curves[index].1));
        }
    }
    packer.finish()
}

fn fingerprint(knots: &Knots) -> u64 {
    let numbers = knots
        .index
        .times()
        .iter()
        .zip(&knots.rates)
        .map(|(time, rate)| time.ticks() as u64 ^ u64::from(rate.to_bits()));
    numbers.fold(0, |hash, number| (hash ^ number).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29))
}

impl Layout {
    fn add_loose(&mut self, channel: Channel, curve: &Arc<Curve>) {
        let index = self.loose.len() as u32;
        self.sources.extend(
            channel.lanes().zip(0..).map(|(slot, component)| (slot, Source::Loose { index, component })),
        );
        self.loose.push(Loose { channel, curve: curve.clone() });
    }
}

struct Packer<'a> {
    rig: &'a Rig,
    layout: Layout,
    /// By slot. A rotation is not yet normalised.
    constants: BTreeMap<u32, [f32; 4]>,
    /// The rows that an earlier sheet writes to, which a later one therefore cannot write whole.
    touched: BTreeSet<u32>,
}

/// Up to sixteen lanes that are computed together.
struct Group<'a> {
    destination: Destination,
    lanes: [Option<Lane<'a>>; LANES],
}

impl<'a> Packer<'a> {
    /// Returns the lanes that move.
    fn fold_constants(&mut self, channel: Channel, spline: &'a Spline) -> Vec<Lane<'a>> {
        let is_rotation = channel.is_rotation();
        let lanes = channel.lanes().enumerate().map(|(component, slot)| Lane {
            slot,
            spline,
            component,
            is_rotation,
        });
        let (constant, moving): (Vec<_>, _) =
            lanes.partition(|lane| (0..lane.width()).all(|part| spline.is_constant(lane.component + part)));
        for lane in constant {
            self.constants.insert(
                lane.slot,
                core::array::from_fn(|part| spline.values[lane.component + part % lane.width()]),
            );
        }
        moving
    }

    fn add_sheet(&mut self, knots: &Knots, lanes: Vec<Lane<'a>>) {
        let (rotations, numbers) = lanes.into_iter().partition(|lane| lane.is_rotation);
        let (rotations, numbers) = (self.group(rotations), self.group(numbers));
        let destinations = |groups: &[Group<'_>]| groups.iter().map(|group| group.destination).collect();
        let mut sheet = Sheet {
            knots: knots.clone(),
            rotations: destinations(&rotations),
            numbers: destinations(&numbers),
            frames: Vec::new(),
            bend_of: Vec::new(),
            bends: Vec::new(),
        };
        // Each moving number as its column in a frame, and a frame of all that stands still.
        let (mut columns, mut still) = (Vec::new(), Vec::new());
        for (group, width) in
            rotations.iter().map(|group| (group, 4)).chain(numbers.iter().map(|group| (group, 1)))
        {
            let first = still.len() * LANES;
            still.extend(self.still_rows(group, width));
            for (column, lane) in
                (first as u32..).zip(group.lanes).filter_map(|(column, lane)| Some((column, lane?)))
            {
                self.layout
                    .sources
                    .push((lane.slot, Source::Sheet { index: self.layout.sheets.len() as u32, column }));
                columns.extend(
                    (0..width)
                        .map(|part| (column + (part * LANES) as u32, lane.spline, lane.component + part)),
                );
            }
        }
        let (count, stride) = (knots.rates.len(), still.len());
        let mut is_bent = alloc::vec![false; count];
        for (_, spline, component) in columns.iter().filter(|(_, spline, _)| !spline.bends.is_empty()) {
            is_bent
                .iter_mut()
                .enumerate()
                .for_each(|(index, is_bent)| *is_bent |= spline.is_bent(index, *component));
        }
        sheet.frames = still.repeat(count);
        for (index, frame) in sheet.frames.chunks_mut(stride).enumerate() {
            columns.iter().for_each(|(column, spline, component)| {
                frame.set_number(*column, spline.ends(index, *component)[0])
            });
        }
        for index in (0..count).filter(|index| is_bent[*index]) {
            let start = sheet.bends.len();
            sheet.bends.resize(start + 2 * stride, Row::default());
            sheet.bend_of.resize(count, 0);
            sheet.bend_of[index] = (sheet.bends.len() / (2 * stride)) as u32;
            for (column, spline, component) in &columns {
                let bend = spline.bend(index, *component).unwrap_or_default();
                sheet.bends[start..]
                    .chunks_mut(stride)
                    .zip(bend)
                    .for_each(|(frame, part)| frame.set_number(*column, part));
            }
        }
        self.layout.sheets.push(sheet);
    }

    /// Lanes of one kind go over their own rows where those are well filled, and are pooled where not.
    fn group(&mut self, lanes: Vec<Lane<'a>>) -> Vec<Group<'a>> {
        let mut by_row: BTreeMap<u32, Vec<Lane<'a>>> = BTreeMap::new();
        lanes.into_iter().for_each(|lane| by_row.entry(lane.slot / LANES as u32).or_default().push(lane));
        let (taken, mut free): (Vec<_>, Vec<_>) =
            by_row.into_iter().partition(|(row, _)| !self.touched.insert(*row));
        free.sort_by_key(|(_, lanes)| lanes.len());
        let mut pool: Vec<_> = taken.into_iter().flat_map(|(_, lanes)| lanes).collect();
        let pooled_counts = core::iter::once(0).chain(free.iter().map(|(_, lanes)| lanes.len())).scan(
            pool.len(),
            |sum, count| {
                *sum += count;
                Some(*sum)
            },
        );
        let cost = |(rows, pooled): &(usize, usize)| {
            GROUP_COST * (free.len() - rows + pooled.div_ceil(LANES)) + pooled
        };
        let (pooled_rows, _) = pooled_counts.enumerate().min_by_key(cost).unwrap_or_default();
        pool.extend(free.drain(..pooled_rows).flat_map(|(_, lanes)| lanes));
        free.sort_by_key(|(row, _)| *row);
        let mut groups = Vec::new();
        for (row, own) in free {
            self.layout.whole_rows.extend((row..).take(own[0].width()));
            let lanes = core::array::from_fn(|index| {
                own.iter().find(|lane| lane.slot as usize % LANES == index).copied()
            });
            groups.push(Group { destination: Destination::Rows(row), lanes });
        }
        groups.extend(pool.chunks(LANES).map(|own| {
            let lanes: [_; LANES] = core::array::from_fn(|index| own.get(index).copied());
            let slots = lanes.map(|lane| lane.map_or(0, |lane| lane.slot));
            Group { destination: Destination::Slots { slots, count: own.len() as u8 }, lanes }
        }));
        groups
    }

    /// What a group's lanes hold where nothing moves them.
    fn still_rows(&self, group: &Group<'_>, width: usize) -> Vec<Row> {
        let still = |lane: usize| match group.destination {
            Destination::Rows(row) => self.still(row * LANES as u32 + lane as u32),
            Destination::Slots { .. } => quat::IDENTITY,
        };
        (0..width).map(|part| Row(core::array::from_fn(|lane| still(lane)[part]))).collect()
    }

    fn still(&self, slot: u32) -> [f32; 4] {
        self.constants.get(&slot).copied().unwrap_or_else(|| match self.rig.layout.plane_of(slot) {
            Plane::Rotation => self.rig.raw_rotations[self.rig.owner(slot).index()],
            _ => [self.rig.rest.number(slot); 4],
        })
    }

    fn finish(self) -> Layout {
        let Self { rig, mut layout, constants, .. } = self;
        let mut fills = BTreeMap::new();
        for (slot, raw) in constants {
            let (value, width) =
                if rig.layout.is_rotation(slot) { (quat::normalize(raw), 4) } else { (raw, 1) };
            layout.sources.push((slot, Source::Constant(value)));
            for (row, number) in (slot / LANES as u32..).zip(value).take(width) {
                let rest = rig.rest[row as usize];
                if !layout.whole_rows.contains(&row)
                    && rest.0[slot as usize % LANES].to_bits() != number.to_bits()
                {
                    fills.entry(row).or_insert(rest).0[slot as usize % LANES] = number;
                }
            }
        }
        layout.whole_rows.extend(fills.keys());
        (layout.filled, layout.fills) = fills.into_iter().unzip();
        layout
    }
}
