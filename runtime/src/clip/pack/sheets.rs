//! Builds a sheet from tracks with the same knots.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::super::sheet::{Group, Sheet};
use super::super::stored::{Aligned, Coding, Stored};
use super::moving::{Lane, Moving};
use super::still::Still;
use crate::curve::Spline;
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

/// One number that moves, and where it goes in a frame.
struct Column<'a> {
    place: usize,
    spline: &'a Spline,
    component: usize,
    coding: Coding,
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
                for (part, standing) in standing.iter_mut().enumerate() {
                    standing.0[at] = coding.offset;
                    columns.push(Column {
                        place: frame.len() + part * pitch + at,
                        spline: &track.spline,
                        component: lane.component + part,
                        coding,
                    });
                }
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
    let knots = tracks[0].spline.knots.clone();
    let (frames, (bend_of, bends)) =
        (frames(&frame, &columns, knots.rates.len()), bends(frame.len(), &columns, knots.rates.len()));
    Sheet { knots, stride: frame.len(), frames, groups, slots, codings, bend_of, bends }
}

fn frames<T: Stored>(standing: &[T], columns: &[Column<'_>], count: usize) -> Aligned<T> {
    /// So many frames stay in the nearest cache while each column is written down them.
    const BLOCK: usize = 16;
    let stride = standing.len();
    let mut frames = Aligned::new((0..count * stride).map(|_| T::default()));
    for (first, block) in (0..).step_by(BLOCK).zip(frames.numbers_mut().chunks_mut(BLOCK * stride)) {
        block.chunks_mut(stride).for_each(|frame| frame.copy_from_slice(standing));
        for Column { place, spline, component, coding } in columns {
            for index in 0..BLOCK.min(count - first) {
                let number = spline.values[(first + index) * spline.width + component];
                block[index * stride + place] = T::encode(number, *coding);
            }
        }
    }
    frames
}

fn bends<T: Stored>(stride: usize, columns: &[Column<'_>], count: usize) -> (Vec<u32>, Aligned<T>) {
    let columns: Vec<_> = columns.iter().filter(|column| !column.spline.bends.is_empty()).collect();
    let (mut bend_of, mut bends) = (Vec::new(), Vec::new());
    let mut is_bent = alloc::vec![false; count];
    for Column { spline, component, .. } in &columns {
        for (is_bent, bends) in is_bent.iter_mut().zip(spline.bends.chunks(spline.width)) {
            *is_bent |= bends[*component] != [0.0; 2];
        }
    }
    for index in (0..count).filter(|index| is_bent[*index]) {
        let start = bends.len();
        bends.resize(start + 2 * stride, T::default());
        bend_of.resize(count, 0);
        bend_of[index] = (bends.len() / (2 * stride)) as u32;
        for Column { place, spline, component, coding } in &columns {
            for (frame, part) in
                bends[start..].chunks_mut(stride).zip(spline.bend(index, *component).unwrap_or_default())
            {
                frame[*place] = T::encode(part, coding.of_differences());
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
