//! Builds strands from tracks with knots of their own.

use alloc::vec::Vec;

use super::super::stored::{Coding, Stored};
use super::super::strands::{CodedKnot, Entry, Knot, MOST_STRANDS, Numbers, PAGE, Strands};
use super::moving::{Lane, Moving};
use crate::Time;
use crate::search::TimeIndex;

/// A coded knot's time is rounded, so a segment must be at least `1 << FINE` of its units long.
const FINE: u32 = 16;

/// Coded strands, and the tracks whose segments are too short for them.
pub(super) fn coded(mut tracks: Vec<Moving<'_>>) -> (Vec<Strands<CodedKnot>>, Vec<Moving<'_>>) {
    let last = tracks.iter().map(|track| track.spline.knots.index.last().ticks()).max().unwrap_or(0);
    // The greatest start is kept for closing knots.
    let shift = (0..).find(|shift| last >> shift < u32::MAX.into()).unwrap_or(0);
    tracks.iter_mut().for_each(Moving::prepare_for_coded_strand);
    let is_fine =
        |pair: &[Time]| shift == 0 || pair[0] == pair[1] || (pair[1] - pair[0]).ticks() >> shift >= 1 << FINE;
    let (fit, unfit): (Vec<_>, _) =
        tracks.into_iter().partition(|track| track.spline.knots.index.times().windows(2).all(is_fine));
    (build(&fit, shift), unfit)
}

pub(super) fn build<K: Knot>(tracks: &[Moving<'_>], shift: u32) -> Vec<Strands<K>> {
    let mut all: Vec<(&Moving<'_>, &[Lane])> =
        tracks.iter().flat_map(|track| track.lanes.chunks(4).map(move |lanes| (track, lanes))).collect();
    // Those with bends lie together, so that the branch on having one is easy to predict.
    all.sort_by_key(|(track, _)| (!track.is_rotation, track.spline.bends.is_empty()));
    all.chunks(MOST_STRANDS).map(|strands| bundle(strands, shift)).collect()
}

fn bundle<K: Knot>(strands: &[(&Moving<'_>, &[Lane])], shift: u32) -> Strands<K> {
    let (mut knots, mut bends, mut numbers) = (Vec::<K>::new(), Vec::new(), Vec::new());
    let codings: Vec<[Coding; 4]> = strands
        .iter()
        .map(|(track, lanes)| components(track, lanes).map(|component| coding::<K>(track, component)))
        .collect();
    let mut ranges = alloc::vec![0..0; strands.len()];
    let mut bent_first: Vec<usize> = (0..strands.len()).collect();
    bent_first.sort_by_key(|strand| strands[*strand].0.spline.bends.is_empty());
    for strand in bent_first {
        let ((track, lanes), codings, start) = (strands[strand], codings[strand], knots.len());
        let (spline, components) = (&track.spline, components(track, lanes));
        let lead_in = (spline.knots.index.first() > Time::ZERO).then_some((0, Time::ZERO, 0.0));
        let own = spline
            .knots
            .index
            .times()
            .iter()
            .zip(&spline.knots.rates)
            .enumerate()
            .map(|(index, (time, rate))| (index, *time, *rate));
        for (index, time, rate) in lead_in.into_iter().chain(own) {
            let value = core::array::from_fn(|part| {
                K::Number::encode(spline.ends(index, components[part])[0], codings[part])
            });
            knots.push(K::new(value, time, rate, shift));
            let bend = |which: usize, part: usize| {
                Some(K::Number::encode(
                    spline.bend(index, components[part])?[which],
                    codings[part].of_differences(),
                ))
            };
            bends.extend((!spline.bends.is_empty()).then(|| {
                [0, 1].map(|which| core::array::from_fn(|part| bend(which, part).unwrap_or_default()))
            }));
        }
        ranges[strand] = start..knots.len();
        knots.extend(knots[knots.len() - 1].closing());
        if !spline.bends.is_empty() {
            bends.resize(knots.len(), Default::default());
        }
    }
    for ((_, lanes), codings) in strands.iter().zip(&codings).filter(|((track, _), _)| !track.is_rotation) {
        let slots = core::array::from_fn(|part| lanes[part.min(lanes.len() - 1)].slot);
        numbers.push(Numbers {
            slots,
            count: lanes.len() as u8,
            offsets: codings.map(|own| own.offset),
            steps: codings.map(|own| own.step),
        });
    }
    let mut starts: Vec<(i64, usize, usize)> = Vec::with_capacity(knots.len());
    for (strand, range) in ranges.iter().enumerate() {
        starts
            .extend(range.clone().map(|index| (knots[index].start() << shift, index - range.start, strand)));
    }
    let (cells, pages) = paged(starts, ranges.iter().map(|range| range.start as u32).collect());
    knots.push(K::default());
    let rotations =
        strands.iter().filter(|(track, _)| track.is_rotation).map(|(_, lanes)| lanes[0].slot).collect();
    Strands { cells, pages, knots, bends, shift, rotations, numbers }
}

/// The component of the spline in each of a strand's four places. Spare places repeat the last.
fn components(track: &Moving<'_>, lanes: &[Lane]) -> [usize; 4] {
    core::array::from_fn(
        |part| if track.is_rotation { part } else { lanes[part.min(lanes.len() - 1)].component },
    )
}

fn coding<K: Knot>(track: &Moving<'_>, component: usize) -> Coding {
    if K::Number::IS_CODED { track.coding(component) } else { Coding::PLAIN }
}

/// Cuts time into cells, given each knot's ticks, place in its strand and strand, and each strand's first knot.
fn paged(mut starts: Vec<(i64, usize, usize)>, mut next: Vec<u32>) -> (TimeIndex, Vec<Entry>) {
    starts.sort_unstable();
    let (mut cells, mut pages, mut in_cell) = (Vec::new(), Vec::new(), u64::MAX);
    for (ticks, _, strand) in starts {
        if in_cell >> strand & 1 == 1 {
            if cells.len().is_multiple_of(PAGE) {
                pages.extend(next.iter().map(|first| Entry { cells: 0, first: *first }));
            }
            cells.push(Time::from_ticks(ticks));
            in_cell = 0;
        }
        in_cell |= 1 << strand;
        pages[(cells.len() - 1) / PAGE * next.len() + strand].cells |= 1 << ((cells.len() - 1) % PAGE);
        next[strand] += 1;
    }
    (TimeIndex::new(cells), pages)
}
