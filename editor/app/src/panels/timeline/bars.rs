//! Where the bars lie on screen, and what is under the pointer.

use std::ops::Range;

use egui::{Pos2, Rangef, Rect, vec2};
use lissom::{Placed, StepKind, Time};
use lissom_model::{Plan, is_gap, is_mark};

use super::layout::Layout;
use super::row::{Row, span};
use crate::axis::Scale;
use crate::panel::Cx;

/// How far from an edge it can be grabbed.
const EDGE: f32 = 6.0;
/// The most that a label's or an event's name takes.
const NAME_WIDTH: f32 = 160.0;
/// A folded group shows no more of its steps than this.
const MINIATURES: usize = 120;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    Body,
    Start,
    End,
    /// A member of a cascade that starts after the first, by its position.
    Stagger(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Hit {
    pub position: usize,
    pub part: Part,
}

/// A layout on screen.
#[derive(Clone, Copy)]
pub(super) struct Bars<'a> {
    pub layout: &'a Layout,
    /// Where to take times from, while the rows are those from before a drag.
    pub live: Option<&'a Plan>,
    pub scale: Scale,
    pub labels: Rect,
    /// The rows' part of the canvas.
    pub area: Rect,
    pub scroll: f32,
}

impl<'a> Bars<'a> {
    pub fn placed(self, position: usize) -> &'a Placed {
        let twin = self.live.and_then(|live| live.twin(&self.layout.plan, position));
        twin.unwrap_or(&self.layout.plan.steps[position])
    }

    pub fn band(self, row: &Row) -> Rangef {
        let top = self.area.top() + row.top - self.scroll;
        Rangef::new(top, top + row.height)
    }

    pub fn visible_rows(self) -> &'a [Row] {
        let (first, last) =
            (self.layout.row_at(self.scroll), self.layout.row_at(self.scroll + self.area.height()));
        &self.layout.rows[first..(last + 1).min(self.layout.rows.len())]
    }

    /// The row at `y`, with the labels' among them, and its band.
    pub fn row_at(self, y: f32) -> Option<(&'a Row, Rangef)> {
        if y < self.area.top() {
            return self.labels.y_range().contains(y).then_some((&self.layout.labels, self.labels.y_range()));
        }
        self.layout
            .rows
            .get(self.layout.row_at(y - self.area.top() + self.scroll))
            .map(|row| (row, self.band(row)))
    }

    /// Which of a row's bars can reach between two points.
    pub fn between(self, row: &Row, points: Rangef) -> Range<usize> {
        let (from, to) = (self.scale.time(points.min - NAME_WIDTH), self.scale.time(points.max + EDGE));
        let first = row.reach.partition_point(|end| *end < from);
        first..self.count_until(row, to).max(first)
    }

    /// How many of a row's bars start by `time`.
    pub fn count_until(self, row: &Row, time: Time) -> usize {
        row.bars.partition_point(|own| span(&self.layout.plan.steps[*own]).0 <= time)
    }

    pub fn rect(self, cx: &Cx, placed: &Placed, band: Rangef) -> Rect {
        let (start, end) = (self.scale.x(span(placed).0), self.scale.x(extent(cx, placed)));
        let rect = Rect::from_x_y_ranges(start..=end.max(start + 3.0), band.shrink(2.0));
        match &*placed.step.kind {
            StepKind::Label(name) | StepKind::Event(name) => {
                let width = (name.chars().count() as f32 * 7.0 + 14.0).min(NAME_WIDTH);
                rect.with_min_x(start - 5.0).with_max_x(start + width)
            }
            StepKind::Wait(length) if *length < Time::ZERO => {
                rect.with_min_y(rect.bottom() - 4.0).translate(vec2(0.0, 2.0))
            }
            StepKind::Until(_) if placed.is_overrun() => rect.with_min_x(start - 8.0).with_max_x(start + 8.0),
            _ => rect,
        }
    }

    /// The small bars that stand for what is in a folded group, each with its position.
    pub fn miniatures(self, group: usize, rect: Rect) -> impl Iterator<Item = (usize, Rect)> + 'a {
        let (plan, inside) = (&*self.layout.plan, self.layout.plan.descendants(group));
        let count = members(&plan.steps[group].step.kind);
        let tracks = count.clamp(1, ((rect.height() - 2.0) / 4.0).max(1.0) as usize);
        let pitch = ((rect.height() - 2.0) / tracks as f32).min(9.0);
        let top = rect.center().y - pitch * tracks as f32 / 2.0;
        inside.clone().step_by(inside.len().div_ceil(MINIATURES).max(1)).filter_map(move |position| {
            let (placed, member) = (
                self.placed(position),
                plan.lineage(position).find(|own| plan.steps[*own].parent == Some(group))?,
            );
            let y = top + (member_index(plan, member) * tracks / count.max(1)) as f32 * pitch;
            let (start, end) = (self.scale.x(placed.start), self.scale.x(placed.end));
            let is_shown = !is_gap(&placed.step.kind)
                && placed.step.kind.children().is_none()
                && !is_mark(&placed.step.kind);
            is_shown.then(|| {
                (position, Rect::from_x_y_ranges(start..=end.max(start + 2.0), y + 0.5..=y + pitch - 0.5))
            })
        })
    }

    pub fn hit(self, cx: &Cx, pointer: Pos2) -> Option<Hit> {
        let (row, band) = self.row_at(pointer.y)?;
        let plan = &*self.layout.plan;
        let near = row.bars[self.between(row, Rangef::point(pointer.x))].iter().filter_map(|position| {
            let placed = &plan.steps[*position];
            let rect = self.rect(cx, placed, band);
            let is_strip = rect.height() < 8.0;
            let distance = (rect.x_range().clamp(pointer.x) - pointer.x).abs();
            let is_near = distance <= EDGE && (!is_strip || pointer.y >= rect.top() - 1.0);
            // The nearest; then one whose end is there, which another bar may overlap; then the one on top.
            let is_at_end = (rect.right() - pointer.x).abs() < EDGE && !is_mark(&placed.step.kind);
            is_near.then_some((
                (-(distance * 8.0) as i32, is_strip || placed.is_overrun(), is_at_end),
                *position,
                rect,
            ))
        });
        let (_, position, rect) = near.max_by_key(|(rank, ..)| *rank)?;
        let (placed, grip) = (&plan.steps[position], EDGE.min(rect.width() / 4.0));
        let is_folded_cascade =
            !self.layout.open.contains(&position) && matches!(*placed.step.kind, StepKind::Cascade(_));
        let part = match &*placed.step.kind {
            StepKind::Label(_) | StepKind::Event(_) => Part::Body,
            _ if placed.end < placed.start || placed.is_overrun() => Part::End,
            _ if pointer.x >= rect.right() - grip => Part::End,
            kind if pointer.x <= rect.left() + grip && !is_gap(kind) && placed.end != placed.start => {
                Part::Start
            }
            StepKind::Sound(_) if pointer.x <= rect.left() + grip => Part::Start,
            _ if is_folded_cascade => {
                let under =
                    self.miniatures(position, rect).find(|(_, small)| small.expand(1.0).contains(pointer));
                under.and_then(|(own, _)| staggered(plan, own)).map_or(Part::Body, Part::Stagger)
            }
            kind if is_mark(kind) => Part::Body,
            _ => staggered(plan, position).map_or(Part::Body, Part::Stagger),
        };
        Some(Hit { position, part })
    }
}

/// Where a step's bar ends. A sound takes no time in the timeline, but is drawn for as long as it is heard.
pub(super) fn extent(cx: &Cx, placed: &Placed) -> Time {
    match &*placed.step.kind {
        StepKind::Sound(sound) => match cx.sounds.voice(cx.session.document(), placed.start, sound) {
            Some(voice) => voice.span().1,
            None => placed.start + sound.to.map_or(Time::SECOND, |to| to - sound.from),
        },
        _ => span(placed).1,
    }
}

/// How many things a group starts separately.
fn members(kind: &StepKind) -> usize {
    match kind {
        StepKind::Cascade(cascade) if !cascade.nodes.is_empty() => cascade.nodes.len(),
        StepKind::Sequence(_) => 1,
        kind => kind.children().map_or(0, <[_]>::len),
    }
}

/// Which of its group's [`members`] a step belongs to.
pub(super) fn member_index(plan: &Plan, position: usize) -> usize {
    let placed = &plan.steps[position];
    match placed.parent.map(|group| &*plan.steps[group].step.kind) {
        Some(StepKind::Cascade(cascade)) if !cascade.nodes.is_empty() => placed.member,
        None | Some(StepKind::Sequence(_)) => 0,
        Some(_) => placed.index,
    }
}

/// The member of a cascade that a step is or begins, unless that member starts first.
fn staggered(plan: &Plan, position: usize) -> Option<usize> {
    let start = plan.steps[position].start;
    let mut begun = plan.lineage(position).take_while(|own| plan.steps[*own].start == start);
    begun.find(|own| stagger_rank(plan, *own) > 0.0)
}

/// How many of its cascade's intervals pass before a member starts.
pub(super) fn stagger_rank(plan: &Plan, member: usize) -> f64 {
    match plan.steps[member].parent.map(|group| &*plan.steps[group].step.kind) {
        Some(StepKind::Cascade(cascade)) => {
            let offsets = lissom::Cascade { every: Time::SECOND, ..cascade.clone() }.offsets();
            offsets[member_index(plan, member)].seconds()
        }
        _ => 0.0,
    }
}
