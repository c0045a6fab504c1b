//! The compact view: rows that are in use at different times become one, so that a long piece fits the panel.

use std::ops::Range;

use lissom::{Placed, StepKind, Time};
use lissom_model::{Plan, is_mark};

use super::row::{Row, span};

const TRACK_HEIGHT: f32 = 22.0;
/// How many of the names that share a row are listed.
const NAMES: usize = 4;

/// An open group, and the rows that it takes.
pub(super) struct Frame {
    pub group: usize,
    pub rows: Range<usize>,
}

/// `extent` tells where a step's bar ends. Events and sounds stay below the rest.
pub(super) fn pack(plan: &Plan, rows: &[Row], extent: impl Fn(&Placed) -> Time) -> (Vec<Row>, Vec<Frame>) {
    let holds_marks =
        |row: &Row| row.depth == 0 && row.bars.iter().any(|own| is_mark(&plan.steps[*own].step.kind));
    let (steps, marks) = rows.split_at(rows.partition_point(|row| !holds_marks(row)));
    let (mut tracks, mut frames) = (Vec::<Row>::new(), Vec::new());
    for rows in [steps, marks] {
        // A group keeps its rows together.
        let blocks =
            rows.chunk_by(|_, next| next.depth > 0).map(|block| (times(plan, block, &extent), block));
        let mut blocks: Vec<_> = blocks.collect();
        blocks.sort_by_key(|((start, _), _)| *start);
        let (base, mut free_from) = (tracks.len(), Vec::new());
        for ((start, end), block) in blocks {
            let fits =
                |first: &usize| free_from.iter().skip(*first).take(block.len()).all(|free| *free <= start);
            let first = (0..free_from.len()).find(fits).unwrap_or(free_from.len());
            let taken = first..first + block.len();
            free_from.resize(free_from.len().max(taken.end), Time::MIN);
            free_from[taken.clone()].fill(end);
            tracks.resize_with(base + free_from.len(), || Row { height: TRACK_HEIGHT, ..Row::default() });
            let rows = base + taken.start..base + taken.end;
            tracks[rows.clone()].iter_mut().zip(block).for_each(|(track, row)| merge(plan, track, row));
            frames.extend(block[0].group.filter(|_| block.len() > 1).map(|group| Frame { group, rows }));
        }
    }
    tracks.iter_mut().filter(|track| track.title.is_empty()).for_each(|track| track.title = "Groups".into());
    (tracks, frames)
}

/// When a block's bars begin and end. Those that only mark an overlap take no room.
fn times(plan: &Plan, block: &[Row], extent: impl Fn(&Placed) -> Time) -> (Time, Time) {
    let bars = block.iter().flat_map(|row| &row.bars).map(|own| &plan.steps[*own]);
    let spans = bars.filter(|own| own.end >= own.start).map(|own| match *own.step.kind {
        // Its name runs on.
        StepKind::Event(_) => (own.start, Time::MAX),
        _ => (span(own).0, extent(own)),
    });
    spans.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default()
}

fn merge(plan: &Plan, track: &mut Row, row: &Row) {
    track.bars.extend(&row.bars);
    if row.bars.first().is_some_and(|own| matches!(*plan.steps[*own].step.kind, StepKind::Sound(_))) {
        track.height = row.height;
    }
    // The names of nodes and files say more than the kinds of groups.
    if row.is_open.is_some() {
        return;
    }
    let names: Vec<_> = track.title.split(", ").filter(|name| !name.is_empty()).collect();
    if names.len() < NAMES && !names.contains(&&*row.title) {
        track.title = [&names[..], &[&*row.title]].concat().join(", ").into();
    }
}
