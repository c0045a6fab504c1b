//! Chooses where each curve of a clip is stored.

mod moving;
mod sheets;
mod still;
mod strands;

use alloc::collections::BTreeMap;
use alloc::sync::Arc;
use alloc::vec::Vec;

use self::moving::Moving;
use self::still::Still;
use super::part::Part;
use crate::curve::Knots;
use crate::{Channel, Curve, Rig, Time};

/// How a compiled clip keeps its keys.
///
/// The packed forms keep numbers in sixteen bits. A rotation stays within [`ROTATION_ERROR`](Self::ROTATION_ERROR) of
/// the exact form's, and any other number within [`RANGE_ERROR`](Self::RANGE_ERROR) of the range that it moves through;
/// a track that could not is kept exactly, as is all that does not move. A jump may come early by a two-billionth of
/// the clip's length. Each form gives the same bits everywhere.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Packing {
    /// Every value has the bits of its [`Curve`].
    #[default]
    Exact,
    /// Packed, and tracks with different key times are put on common ones where that is quicker to sample.
    Fastest,
    /// Packed as tightly as can be.
    Smallest,
}

impl Packing {
    /// The most that a packed rotation is off, in degrees.
    pub const ROTATION_ERROR: f32 = 0.03;
    /// The most that any other packed number is off, as a share of its range.
    pub const RANGE_ERROR: f32 = 1e-4;
}

/// Fewer numbers than this are not worth a sheet.
const SHEET_NUMBERS: usize = 16;
/// The fastest form grows by at most this factor to put all tracks on common key times.
const MOST_GROWTH: usize = 10;

pub(super) fn parts(rig: &Rig, curves: &[(Channel, Arc<Curve>)], packing: Packing) -> Vec<Part> {
    let (mut still, mut moving, mut loose) = (Still::new(rig), Vec::new(), Vec::new());
    for (channel, curve) in curves {
        match curve.as_plain_spline() {
            Some(spline) => moving.extend(Moving::new(*channel, spline, &mut still)),
            None => loose.push(Part::Loose(*channel, curve.clone())),
        }
    }
    let (mut coded, mut exact): (Vec<_>, Vec<_>) =
        moving.into_iter().partition(|track| packing != Packing::Exact && track.can_be_coded());
    if let Some(times) = (packing == Packing::Fastest).then(|| common_times(&coded)).flatten() {
        coded.iter_mut().for_each(|track| track.resample(&times));
    }
    coded.iter_mut().for_each(Moving::straighten);

    let is_tight = packing == Packing::Smallest;
    let (families, own_times) = by_knots(coded);
    let mut parts: Vec<_> =
        families.iter().map(|family| Part::CodedSheet(sheets::build(family, &mut still, is_tight))).collect();
    let (coded_strands, unfit) = strands::coded(own_times);
    exact.extend(unfit);
    let (families, own_times) = by_knots(exact);
    parts.extend(families.iter().map(|family| Part::ExactSheet(sheets::build(family, &mut still, is_tight))));
    parts.extend(coded_strands.into_iter().map(Part::CodedStrands));
    parts.extend(strands::build(&own_times, 0).into_iter().map(Part::ExactStrands));
    still.fills().into_iter().chain(parts).chain(loose).collect()
}

/// The times of all tracks together, if they differ and are not too many.
fn common_times(tracks: &[Moving<'_>]) -> Option<Vec<Time>> {
    if tracks.windows(2).all(|pair| pair[0].spline.has_knots_of(&pair[1].spline)) {
        return None;
    }
    // The second knot of a jump is marked, so that it survives removing duplicates.
    let mut all: Vec<(Time, bool)> = Vec::new();
    for times in tracks.iter().map(|track| track.spline.times_with_jumps()) {
        all.extend(
            times.iter().enumerate().map(|(index, time)| (*time, index > 0 && times[index - 1] == *time)),
        );
    }
    all.sort_unstable();
    all.dedup();
    let size = |count: &dyn Fn(&Moving<'_>) -> usize| {
        tracks.iter().map(|track| track.width() * count(track)).sum::<usize>()
    };
    (size(&|_| all.len()) <= MOST_GROWTH * size(&|track| track.spline.len()))
        .then(|| all.into_iter().map(|(time, _)| time).collect())
}

/// The families of tracks with the same knots that are worth a sheet each, and the tracks left over.
fn by_knots(tracks: Vec<Moving<'_>>) -> (Vec<Vec<Moving<'_>>>, Vec<Moving<'_>>) {
    let mut families: BTreeMap<u64, Vec<Vec<Moving<'_>>>> = BTreeMap::new();
    let mut mark = 0;
    for track in tracks {
        // Neighbours mostly have the same knots, and comparing is quicker than hashing.
        let latest = families.get_mut(&mark).and_then(|alike| alike.last_mut());
        if let Some(family) = latest.filter(|family| family[0].spline.has_knots_of(&track.spline)) {
            family.push(track);
            continue;
        }
        mark = fingerprint(&track.spline.knots);
        let alike = families.entry(mark).or_default();
        match alike.iter_mut().find(|family| family[0].spline.has_knots_of(&track.spline)) {
            Some(family) => family.push(track),
            None => alike.push(alloc::vec![track]),
        }
    }
    let is_large =
        |family: &Vec<Moving<'_>>| family.iter().map(Moving::width).sum::<usize>() >= SHEET_NUMBERS;
    let (mut large, small): (Vec<_>, Vec<_>) = families.into_values().flatten().partition(is_large);
    // The first to ask for a row gets to write it whole.
    large.sort_by_key(|family| core::cmp::Reverse(family.len()));
    let mut left: Vec<_> = small.into_iter().flatten().collect();
    left.sort_by_key(|track| track.lanes[0].slot);
    (large, left)
}

fn fingerprint(knots: &Knots) -> u64 {
    let numbers = knots
        .index
        .times()
        .iter()
        .zip(&knots.rates)
        .map(|(time, rate)| time.ticks() as u64 ^ u64::from(rate.to_bits()));
    numbers.fold(1, |hash, number| (hash ^ number).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29))
}
