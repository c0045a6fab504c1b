//! Compiles a timeline.

use alloc::vec::Vec;

use super::agenda::Agenda;
use super::cues::Cues;
use super::schedule::{Placed, Schedule};
use super::sweep::sweep;
use super::{KEPT_POSES, TimelineBody};
use crate::body::{Cost, Facts};
use crate::inputs::Inputs;
use crate::marks::MarkTable;
use crate::mixing::Cover;
use crate::{Animation, Cause, Error, Name, StepKind, Time, Timeline};

/// Only a timeline with steps whose lengths depend on values has its values worked out.
pub(crate) fn schedule(timeline: &Timeline, inputs: &mut Inputs<'_>) -> Result<Schedule, Error> {
    let mut agenda = Agenda::new(timeline, inputs.find)?;
    if agenda.needs_values() {
        sweep(&mut agenda, inputs)?;
    } else {
        agenda.restart();
        agenda.run(|_, _| {})?;
    }
    Ok(agenda.schedule)
}

pub(crate) fn compile(name: &Name, timeline: &Timeline, inputs: &mut Inputs<'_>) -> Result<Animation, Error> {
    let mut agenda = Agenda::new(timeline, inputs.find)?;
    let builder = sweep(&mut agenda, inputs)?;
    let schedule = agenda.schedule;
    let (marks, mark_totals, instant) = Cues::new(&schedule, builder.played(), inputs)?.finish();
    let cost = Cost { instant, marks: mark_totals, ..builder.cost() };
    let body = builder.finish(marks);
    let most = |measure: fn(&Facts) -> usize| {
        body.tables.plays.iter().map(|play| measure(play.animation.facts())).max()
    };
    let mut driven: Vec<_> = body.places.iter().chain(&body.wiggled).map(|(slot, ..)| *slot).collect();
    driven.sort_unstable();
    driven.dedup();
    let facts = Facts {
        kind: "Timeline",
        native_length: schedule.length,
        driven,
        spare: most(|facts| facts.spare).map_or(0, |spare| spare + KEPT_POSES),
        nesting: most(|facts| facts.nesting).map_or(0, |nesting| nesting + 1),
        cost,
        bytes: bytes(&body),
        labels: labels(&schedule),
        warnings: warnings(&schedule),
        ..Facts::default()
    };
    Ok(Animation::new(name, inputs.rig, facts, body))
}

fn labels(schedule: &Schedule) -> Vec<(Name, Time)> {
    let label = |placed: &Placed| match &*placed.step.kind {
        StepKind::Label(name) => Some((name.clone(), placed.start)),
        _ => None,
    };
    let mut labels: Vec<_> = schedule.steps.iter().filter_map(label).collect();
    labels.sort_by_key(|(_, time)| *time);
    labels
}

fn warnings(schedule: &Schedule) -> Vec<Error> {
    let overrun = |(index, placed): (usize, &Placed)| match *placed.step.kind {
        StepKind::Until(time) if placed.is_overrun() => {
            Some(schedule.locate(index, Cause::UntilOverrun(time, placed.start)))
        }
        _ => None,
    };
    schedule.steps.iter().enumerate().filter_map(overrun).collect()
}

fn bytes(body: &TimelineBody) -> usize {
    size_of_val(&body.lanes[..])
        + size_of_val(&body.slots[..])
        + size_of_val(&body.places[..])
        + size_of_val(&body.spans[..])
        + size_of_val(&body.page_spans[..])
        + body.pages.bytes()
        + body.covers.iter().map(Cover::bytes).sum::<usize>()
        + size_of_val(&body.wiggled[..])
        + body.tables.bytes()
        + body.marks.iter().map(MarkTable::bytes).sum::<usize>()
}
