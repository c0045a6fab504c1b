//! What clicks and drags on the canvas do.

use std::collections::BTreeSet;
use std::rc::Rc;

use egui::{CursorIcon, PointerButton, Rect, Response, Stroke, Ui, pos2};
use lissom::{StepId, StepKind, Time};
use lissom_model::edits;

use super::bars::{Bars, Hit, Part};
use super::drag::{self, Readout, StepDrag};
use super::layout::Layout;
use super::words::subject;
use crate::panel::Cx;
use crate::{theme, time_axis, widgets};

pub(super) enum Gesture {
    Step(StepDrag),
    /// A box from a time and a height among the rows, which adds to what was selected.
    Box {
        corner: (Time, f32),
        kept: BTreeSet<StepId>,
    },
}

impl Gesture {
    /// The gesture that a drag which has just begun stands for.
    pub fn begin(ui: &Ui, cx: &mut Cx, bars: Bars, layout: &Rc<Layout>) -> Option<Self> {
        let (press, keys) = ui.input(|input| (input.pointer.press_origin(), input.modifiers));
        let press = press?;
        let grip = (bars.scale.time(press.x), press.y - bars.area.top() + bars.scroll);
        let selected = &cx.session.selection().steps;
        let Some(hit) = bars.hit(cx, press) else {
            return Some(Self::Box {
                corner: grip,
                kept: if keys.shift { selected.clone() } else { BTreeSet::new() },
            });
        };
        if !selected.contains(&layout.plan.steps[hit.position].step.id) {
            pick(cx, layout, hit, false);
        }
        Some(Self::Step(StepDrag { hit, layout: layout.clone(), grip, is_reordering: false }))
    }

    pub fn update(&mut self, ui: &Ui, cx: &mut Cx, bars: Bars) -> Option<Readout> {
        let (pointer, keys) = ui.input(|input| (input.pointer.latest_pos(), input.modifiers));
        let pointer = pointer?;
        match self {
            Self::Step(own) => {
                let layout = own.layout.clone();
                cx.hint(drag::hint(cx, &layout.plan, own.hit));
                ui.ctx().set_cursor_icon(if own.hit.part == Part::Body {
                    CursorIcon::Grabbing
                } else {
                    CursorIcon::ResizeHorizontal
                });
                own.update(cx, Bars { layout: &layout, live: None, ..bars }, pointer, keys)
            }
            Self::Box { corner: (time, y), kept } => {
                let area = Rect::from_two_pos(
                    pos2(bars.scale.x(*time), *y + bars.area.top() - bars.scroll),
                    pointer,
                );
                let steps: BTreeSet<_> = kept.iter().copied().chain(boxed(cx, bars, area)).collect();
                if steps != cx.session.selection().steps {
                    cx.select(|selection| selection.steps = steps);
                }
                widgets::paint_marquee(&ui.painter_at(bars.area.union(bars.labels)), area);
                None
            }
        }
    }
}

/// The steps that a box touches. An open group counts only if the box spans it.
fn boxed(cx: &Cx, bars: Bars, area: Rect) -> Vec<StepId> {
    let rows = bars.layout.rows.iter().map(|row| (row, bars.band(row)));
    let rows = rows.chain([(&bars.layout.labels, bars.labels.y_range())]);
    let mut found = Vec::new();
    for (row, band) in rows.filter(|(_, band)| band.intersects(area.y_range())) {
        for position in &row.bars[bars.between(row, area.x_range())] {
            let (placed, is_bracket) = (bars.placed(*position), bars.layout.open.contains(position));
            let rect = bars.rect(cx, placed, band);
            let is_spanned = area.left() <= rect.left() && rect.right() <= area.right();
            found.extend(
                (if is_bracket { is_spanned } else { rect.intersects(area) }).then_some(placed.step.id),
            );
        }
    }
    found
}

/// Selects a step and the node that it moves, or with `toggle` adds it to or takes it from the others.
fn pick(cx: &mut Cx, layout: &Layout, hit: Hit, toggle: bool) {
    let placed = &layout.plan.steps[hit.position];
    let node = (placed.step.kind.node().is_some() || matches!(*placed.step.kind, StepKind::Play(_)))
        .then(|| subject(cx.session, placed, &mut Default::default()))
        .filter(|name| cx.session.scene().node(name).is_some());
    let id = placed.step.id;
    cx.select(move |selection| {
        if !toggle {
            selection.steps = [id].into();
            selection.inside.take_if(|inside| inside.step != id);
            node.into_iter().for_each(|node| selection.pick_node(node, false));
        } else if !selection.steps.remove(&id) {
            selection.steps.insert(id);
        }
    });
}

/// Handles the pointer while nothing is dragged. Returns a group to fold or unfold.
pub(super) fn hover(ui: &Ui, cx: &mut Cx, bars: Bars, canvas: &Response, hit: Option<Hit>) -> Option<StepId> {
    let keys = ui.input(|input| input.modifiers);
    let time =
        ui.ctx().pointer_latest_pos().map(|at| time_axis::snapped(cx, bars.scale.time(at.x), keys.command));
    if let Some((name, time)) = canvas.dnd_release_payload::<lissom::Name>().zip(time) {
        cx.edit("Add play", move |draft| {
            draft.time = time.max(Time::ZERO);
            draft.selection.steps.clear();
            edits::add_play(draft, &name)
        });
    } else if let Some((name, time)) = canvas.dnd_hover_payload::<lissom::Name>().zip(time) {
        cx.hint(format!("Release: play {name} here"));
        ui.painter().vline(bars.scale.x(time), canvas.rect.y_range(), Stroke::new(2.0, theme::TEXT));
    }
    let Some(hit) = hit else {
        if canvas.hovered() {
            cx.hint("Drag: select a box · Right-click: add a step there · Wheel: zoom · Shift+wheel: scroll · Middle drag: pan");
        }
        if canvas.clicked() || canvas.secondary_clicked() {
            cx.select(|selection| selection.steps.clear());
        }
        // What the menu adds goes to the playhead.
        time.filter(|_| canvas.secondary_clicked() || canvas.double_clicked()).inspect(|time| cx.seek(*time));
        return None;
    };
    let placed = &bars.layout.plan.steps[hit.position];
    cx.hint(drag::hint(cx, &bars.layout.plan, hit));
    if hit.part != Part::Body {
        ui.ctx().set_cursor_icon(CursorIcon::ResizeHorizontal);
    }
    let is_selected = cx.session.selection().steps.contains(&placed.step.id);
    if canvas.double_clicked_by(PointerButton::Primary) && keys.is_none() {
        pick(cx, bars.layout, hit, false);
        cx.run(if matches!(*placed.step.kind, StepKind::Play(_)) { "step.enter" } else { "step.rename" });
        return placed.step.kind.children().map(|_| placed.step.id);
    }
    if canvas.clicked() || (canvas.secondary_clicked() && !is_selected) {
        pick(cx, bars.layout, hit, keys.shift || keys.command);
    }
    None
}
