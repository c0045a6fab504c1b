//! Builds a sheet from tracks with the same knots.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::slice::ChunksExactMut;

use super::super::sheet::{Group, Sheet};
use super::super::stored::{Aligned, Coding, Stored};
use super::moving::{Lane, Moving};
use super::still::Still;
use crate::curve::{Knots, Spline};
use crate::number::four;
use crate::quat;
use crate::simd::{LANES, Row};

/// Computing one group costs about as much as scattering this many of its lanes.
const GROUP_COST: usize = 8;

type Member<'a> = (&'a Moving<'a>, Lane);

/// The lanes of one group, and the row that it writes whole if it does.
struct Members<'a> {
    row: Option<u32>,
    lanes: Vec<Member<'a>>,
}

/// One number or rotation that moves, and where it goes in a frame.
struct Column<'a> {
    place: usize,
    /// For a rotation, how far it is from one component's place to the next.
    pitch: Option<usize>,
    spline: &'a Spline,
    component: usize,
    coding: Coding,
}

impl Column<'_> {
    /// Each of its components, with its place.
    fn components(&self) -> impl Iterator<Item = (usize, usize)> {
        let (count, pitch) = self.pitch.map_or((1, 0), |pitch| (4, pitch));
        (0..count).map(move |part| (self.component + part, self.place + part * pitch))
    }

    /// Writes its values down `frames`, starting with those of knot `first`.
    fn write<T: Stored>(&self, first: usize, frames: ChunksExactMut<'_, T>) {
        let Self { place, spline, component, coding, .. } = *self;
        let values = &spline.values[first * spline.width..];
        if let Some(pitch) = self.pitch {
            for (frame, value) in frames.zip(values.as_chunks::<4>().0) {
                four!(part => frame[place + part * pitch] = T::encode(value[part], coding));
            }
        } else {
            for (frame, value) in frames.zip(values.chunks_exact(spline.width)) {
                frame[place] = T::encode(value[component], coding);
            }
        }
    }
}

/// A tight sheet stores only the lanes that move, and scatters them all.
pub(super) fn build<T: Stored>(tracks: &[Moving<'_>], still: &mut Still<'_>, is_tight: bool) -> Sheet<T> {
    let (mut groups, mut slots, mut codings) = (Vec::new(), Vec::new(), Vec::new());
    // `frame` has what stands still.
    let (mut frame, mut columns): (Vec<T>, Vec<Column<'_>>) = (Vec::new(), Vec::new());
    for is_rotation in [true, false] {
        let own = tracks.iter().filter(|track| track.is_rotation == is_rotation);
        for Members { row, lanes } in
            group(own.flat_map(|track| track.lanes.iter().map(move |lane| (track, *lane))), still, is_tight)
        {
            let group = Group {
                is_rotation,
                scattered: if row.is_some() { 0 } else { lanes.len() as u8 },
                pitch: if row.is_none() && (is_tight || T::IS_CODED) { lanes.len() } else { LANES } as u8,
                destination: row.unwrap_or(slots.len() as u32),
                column: frame.len() as u32,
                coding: codings.len() as u32,
            };
            let (pitch, mut steps) = (usize::from(group.pitch), Row::default());
            let rest =
                |lane: usize| row.map_or(quat::IDENTITY, |row| still.get(row * LANES as u32 + lane as u32));
            let mut standing: Vec<Row> =
                (0..group.width()).map(|part| Row(core::array::from_fn(|lane| rest(lane)[part]))).collect();
            for (index, (track, lane)) in lanes.iter().enumerate() {
                let at = if row.is_some() { lane.slot as usize % LANES } else { index };
                let coding = if T::IS_CODED { track.coding(lane.component) } else { Coding::PLAIN };
                steps.0[at] = coding.step;
                standing.iter_mut().for_each(|standing| standing.0[at] = coding.offset);
                let (place, pitch) = (frame.len() + at, is_rotation.then_some(pitch));
                columns.push(Column {
                    place,
                    pitch,
                    spline: &track.spline,
                    component: lane.component,
                    coding,
                });
            }
            let stored =
                |number: &f32| if T::IS_CODED { T::default() } else { T::encode(*number, Coding::PLAIN) };
            frame.extend(standing.iter().flat_map(|row| row.0[..pitch].iter().map(stored)));
            if T::IS_CODED && (row.is_some() || !is_rotation) {
                codings.extend(standing.into_iter().chain((!is_rotation).then_some(steps)));
            }
            slots.extend(lanes.iter().filter(|_| row.is_none()).map(|(_, lane)| lane.slot));
            groups.push(group);
        }
    }
    let knots = Knots::clone(&tracks[0].spline.knots);
    let (frames, (bend_of, bends)) =
        (frames(&frame, &columns, knots.rates.len()), bends(frame.len(), &columns, knots.rates.len()));
    Sheet { knots, stride: frame.len(), frames, groups, slots, codings, bend_of, bends }
}

fn frames<T: Stored>(standing: &[T], columns: &[Column<'_>], count: usize) -> Aligned<T> {
    /// So many frames stay in the nearest cache while each column is written down them.
    const BLOCK: usize = 8;
    let (stride, mut block) = (standing.len(), standing.repeat(BLOCK.min(count)));
    Aligned::filled(count * stride, |frames| {
        for first in (0..count).step_by(BLOCK) {
            columns.iter().for_each(|column| column.write(first, block.chunks_exact_mut(stride)));
            frames.extend_from_slice(&block[..BLOCK.min(count - first) * stride]);
        }
    })
}

fn bends<T: Stored>(stride: usize, columns: &[Column<'_>], count: usize) -> (Vec<u32>, Aligned<T>) {
    let columns: Vec<_> = columns.iter().filter(|column| !column.spline.bends.is_empty()).collect();
    let (mut bend_of, mut bends) = (Vec::new(), Vec::new());
    let mut is_bent = alloc::vec![false; count];
    for column in &columns {
        for (index, bends) in column.spline.bends.iter() {
            is_bent[index] |= column.components().any(|(component, _)| bends[component] != [0.0; 2]);
        }
    }
    for index in (0..count).filter(|index| is_bent[*index]) {
        let start = bends.len();
        bends.resize(start + 2 * stride, T::default());
        bend_of.resize(count, 0);
        bend_of[index] = (bends.len() / (2 * stride)) as u32;
        for column in &columns {
            for (component, place) in column.components() {
                let bend = column.spline.bend(index, component).unwrap_or_default();
                [bends[start + place], bends[start + stride + place]] =
                    bend.map(|part| T::encode(part, column.coding.of_differences()));
            }
        }
    }
    (bend_of, Aligned::new(bends.into_iter()))
}

/// Lanes of one kind go over their own rows where those are well filled, and are pooled where not.
fn group<'a>(
    lanes: impl Iterator<Item = Member<'a>>,
    still: &mut Still<'_>,
    is_tight: bool,
) -> Vec<Members<'a>> {
    let mut by_row: BTreeMap<u32, Vec<Member<'a>>> = BTreeMap::new();
    lanes.for_each(|member| by_row.entry(member.1.slot / LANES as u32).or_default().push(member));
    let (mut free, taken): (Vec<_>, Vec<_>) =
        by_row.into_iter().partition(|(row, _)| still.touched.insert(*row) && !is_tight);
    free.sort_by_key(|(_, lanes)| lanes.len());
    let mut pool: Vec<_> = taken.into_iter().flat_map(|(_, lanes)| lanes).collect();
    let pooled_counts = core::iter::once(0).chain(free.iter().map(|(_, lanes)| lanes.len())).scan(
        pool.len(),
        |sum, count| {
            *sum += count;
            Some(*sum)
        },
    );
    let cost =
        |(rows, pooled): &(usize, usize)| GROUP_COST * (free.len() - rows + pooled.div_ceil(LANES)) + pooled;
    let (pooled_rows, _) = pooled_counts.enumerate().min_by_key(cost).unwrap_or_default();
    pool.extend(free.drain(..pooled_rows).flat_map(|(_, lanes)| lanes));
    free.sort_by_key(|(row, _)| *row);
    still.whole.extend(free.iter().map(|(row, _)| *row));
    let whole = free.into_iter().map(|(row, lanes)| Members { row: Some(row), lanes });
    whole.chain(pool.chunks(LANES).map(|lanes| Members { row: None, lanes: lanes.to_vec() })).collect()
}
