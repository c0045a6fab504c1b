//! Dragging a step: its edges change its length, and its body slides it, staggers its cascade or reorders it.

use std::rc::Rc;

use egui::{Modifiers, Pos2};
use lissom::{Placed, StepKind, Time};
use lissom_model::edits::{self, Later, Slot, Stretch};
use lissom_model::{Plan, is_gap, is_mark};

use super::bars::{Bars, Hit, Part, extent, stagger_rank};
use super::layout::Layout;
use super::row::span;
use crate::panel::Cx;
use crate::time_axis;
use crate::words::short;

/// How near an edge must come to the playhead or a neighbour to stick to it.
const MAGNET: f32 = 5.0;

pub(super) struct StepDrag {
    pub hit: Hit,
    /// As it was at the press.
    pub layout: Rc<Layout>,
    /// Where the press was, as a time and as a height among the rows.
    pub grip: (Time, f32),
    pub is_reordering: bool,
}

/// What a drag has done so far, to show beside the pointer.
pub(super) struct Readout {
    pub text: String,
    pub time: Time,
}

/// What dragging would do, for the status line.
pub(super) fn hint(cx: &Cx, plan: &Plan, hit: Hit) -> String {
    let placed = &plan.steps[hit.position];
    let later = if cx.view.ripple {
        "later steps follow · Alt: they stay"
    } else {
        "later steps stay · Alt: they follow"
    };
    let what = match (hit.part, &*placed.step.kind) {
        (_, StepKind::Until(time)) if placed.is_overrun() => {
            let late = short((placed.start - *time).seconds());
            return format!("The steps before overrun this Until by {late} s · Drag: move its time");
        }
        (Part::Start | Part::End, StepKind::Sound(_)) => "Drag: trim".into(),
        (Part::End, StepKind::Play(play)) if play.over.is_some() => {
            format!("Drag: trim or loop, {later} · Shift: change speed")
        }
        (Part::End, StepKind::Play(_)) => format!("Drag: change length, {later} · Shift: trim or loop"),
        (Part::End, _) => format!("Drag: change length, {later}"),
        (Part::Start, _) => "Drag: move the start, keeping the end".into(),
        (Part::Stagger(_), _) => format!("Drag: change the stagger, {later}"),
        (Part::Body, kind) if is_gap(kind) => "Drag: reorder".into(),
        (Part::Body, kind) if is_mark(kind) => format!("Drag: slide, {later}"),
        (Part::Body, StepKind::Play(_)) => {
            format!(
                "Drag: slide, {later} · Onto a play: crossfade · Past a step: reorder · Double-click: edit it"
            )
        }
        (Part::Body, kind) if kind.children().is_some() => {
            format!("Drag: slide, {later} · Past a step: reorder · Double-click: fold or unfold")
        }
        (Part::Body, _) => format!("Drag: slide, {later} · Past a step: reorder · Shift: only slide"),
    };
    format!("{what} · Esc: cancel")
}

impl StepDrag {
    /// `bars` shows the layout from the press.
    pub fn update(&mut self, cx: &mut Cx, bars: Bars, pointer: Pos2, keys: Modifiers) -> Option<Readout> {
        let layout = self.layout.clone();
        let (plan, placed) = (&*layout.plan, &layout.plan.steps[self.hit.position]);
        let (id, later) =
            (placed.step.id, if cx.view.ripple != keys.alt { Later::Follow } else { Later::Stay });
        let is_looped = matches!(&*placed.step.kind, StepKind::Play(play) if play.over.is_some());
        let how = if is_looped != keys.shift { Stretch::Trim } else { Stretch::Speed };
        let total = bars.scale.time(pointer.x) - self.grip.0;
        let moved = |cx: &Cx, from: Time, neighbour: Time| {
            let is_near = |time: &Time| (bars.scale.x(*time) - bars.scale.x(from + total)).abs() <= MAGNET;
            let magnet = [neighbour, cx.session.time()].into_iter().find(is_near).filter(|_| !keys.command);
            magnet.unwrap_or_else(|| time_axis::snapped(cx, from + total, keys.command))
        };

        let carrier = layout.carrier(self.hit.position);
        let is_movable =
            matches!(self.hit.part, Part::Body | Part::Stagger(_)) && !is_mark(&placed.step.kind);
        let slot = (is_movable && !keys.shift).then(|| self.slot(cx, bars, carrier, pointer)).flatten();
        self.is_reordering = slot.is_some();
        if let Some(slot) = slot {
            let carrier = plan.steps[carrier].step.id;
            cx.drag("Move steps", move |draft| {
                let selected = draft.selection.steps.clone();
                draft.selection.steps.insert(carrier);
                edits::move_steps(draft, slot).map(|()| draft.selection.steps = selected)
            });
            let text = match slot.group.and_then(|group| plan.get(group)) {
                Some(group) if slot.group != Slot::before(plan, placed).group => {
                    format!("Into the {}", lissom_model::edits::step_name(&group.step.kind).to_lowercase())
                }
                _ => "Reorder".into(),
            };
            return Some(Readout { text, time: bars.scale.time(pointer.x) });
        }
        let (from, to) = match self.hit.part {
            Part::End => {
                let end = match *placed.step.kind {
                    StepKind::Until(_) | StepKind::Wait(_) => placed.end,
                    _ => extent(cx, placed),
                };
                let to = moved(cx, end, end).min(latest_end(cx, placed));
                let length = to - placed.start;
                cx.drag("Change length", move |draft| edits::stretch_step(draft, id, length, how, later));
                (end, to)
            }
            Part::Start => {
                let to = moved(cx, placed.start, touching(plan, placed));
                let by = to - placed.start;
                cx.drag("Move start", move |draft| edits::move_start(draft, id, by, how));
                (placed.start, to)
            }
            Part::Stagger(member) => {
                let group = &plan.steps[plan.steps[member].parent?];
                let StepKind::Cascade(cascade) = &*group.step.kind else { return None };
                let every = cascade.every + total.scaled(stagger_rank(plan, member).recip());
                let (id, every) =
                    (group.step.id, time_axis::snapped(cx, every, keys.command).max(Time::ZERO));
                cx.drag("Change stagger", move |draft| edits::stagger_cascade(draft, id, every, later));
                return Some(Readout {
                    text: format!("every {} s", short(every.seconds())),
                    time: bars.scale.time(pointer.x),
                });
            }
            Part::Body if is_gap(&placed.step.kind) => {
                cx.drag("Move steps", |_| Ok(()));
                return None;
            }
            Part::Body => {
                let slid = self.first_to_slide(cx, carrier, later);
                let to = moved(cx, slid.start, touching(plan, slid));
                let (id, by) = (slid.step.id, to - slid.start);
                cx.drag("Slide step", move |draft| edits::slide_step(draft, id, by, later));
                (slid.start, to)
            }
        };
        Some(Readout { text: format!("{:+.3} s", (to - from).seconds()), time: to })
    }

    /// The others follow the first of the selected steps in a list.
    fn first_to_slide(&self, cx: &Cx, grabbed: usize, later: Later) -> &Placed {
        let (plan, parent) = (&*self.layout.plan, self.layout.plan.steps[grabbed].parent);
        let selected = cx.session.selection().steps.iter().filter_map(|id| plan.position(*id));
        let siblings = selected.filter(|own| {
            later == Later::Follow && plan.is_sequential(parent) && plan.steps[*own].parent == parent
        });
        &plan.steps[siblings.fold(grabbed, usize::min)]
    }

    /// Where the pointer would reorder the step to: past the middle of a neighbour, or in another group's rows.
    fn slot(&self, cx: &Cx, bars: Bars, grabbed: usize, pointer: Pos2) -> Option<Slot> {
        let (plan, time) = (&*self.layout.plan, bars.scale.time(pointer.x));
        let (own, selected) = (&plan.steps[grabbed], &cx.session.selection().steps);
        let is_moved =
            |position: usize| position == grabbed || selected.contains(&plan.steps[position].step.id);
        let y = pointer.y - bars.area.top() + bars.scroll;
        let mut list = (own.parent, None);
        if self.layout.row_at(y) != self.layout.row_at(self.grip.1) {
            list = (None, None);
            let row = self.layout.rows.get(self.layout.row_at(y)).filter(|_| y >= 0.0);
            let shown = row.and_then(|row| row.bars.get(bars.count_until(row, time).saturating_sub(1)));
            let shown = shown.filter(|bar| !is_mark(&plan.steps[**bar].step.kind));
            let way = row.and_then(|row| row.group).or(shown.map(|bar| self.layout.carrier(*bar)));
            let way: Vec<_> = way.into_iter().flat_map(|inner| plan.lineage(inner)).collect();
            // From the outside in, for as long as the pointer is within the group.
            for position in way.into_iter().rev() {
                let placed = &plan.steps[position];
                list.1 = Some((placed.index, row.is_some_and(|row| y > row.top + row.height / 2.0)));
                let is_within =
                    (bars.scale.x(placed.start)..=bars.scale.x(placed.end) + 8.0).contains(&pointer.x);
                if is_moved(position) || !is_within || placed.step.kind.children().is_none() {
                    break;
                }
                list = (Some(position), None);
            }
        }
        let group = list.0.map(|group| plan.steps[group].step.id);
        if !plan.is_sequential(list.0) {
            let index = list.1.map(|(index, is_below)| index + usize::from(is_below));
            return index.or((list.0 != own.parent).then_some(0)).map(|index| Slot { group, index });
        }
        let first_lap = |position: &usize| plan.position(plan.steps[*position].step.id) == Some(*position);
        let steps: Vec<_> = plan.children(list.0).take_while(first_lap).collect();
        let is_passed = |position: usize| {
            let (start, end) = span(&plan.steps[position]);
            start + (end - start).scaled(0.5) < time
        };
        let is_crossed = |position: &usize| {
            let kind = &plan.steps[*position].step.kind;
            !is_moved(*position)
                && !is_mark(kind)
                && !is_gap(kind)
                && is_passed(*position) == (*position > grabbed)
        };
        let index = steps.iter().rposition(|position| is_passed(*position)).map_or(0, |last| last + 1);
        let is_reordered = list.0 != own.parent || (own.node.is_none() && steps.iter().any(is_crossed));
        is_reordered.then_some(Slot { group, index })
    }
}

/// A sound cannot be drawn out past the end of its file.
fn latest_end(cx: &Cx, placed: &Placed) -> Time {
    let StepKind::Sound(sound) = &*placed.step.kind else { return Time::MAX };
    let status = cx.sounds.status(cx.session.document(), &sound.file);
    status.recording().map_or(Time::MAX, |recording| placed.start + recording.length() - sound.from)
}

/// Where a step would start with no wait before it.
fn touching(plan: &Plan, placed: &Placed) -> Time {
    let before =
        plan.children(placed.parent).map(|own| &plan.steps[own]).find(|own| own.index + 1 == placed.index);
    before.filter(|before| is_gap(&before.step.kind)).unwrap_or(placed).start
}
