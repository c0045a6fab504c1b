//! The timeline panel: the open timeline's steps as bars on the shared time axis.
//!
//! `layout` puts steps in rows, which `pack` may merge. `bars` places them on screen, `paint` draws them, and
//! `pointer` and `drag` edit them.

mod bars;
mod contents;
mod drag;
mod layout;
mod list;
mod menu;
mod pack;
mod paint;
mod pointer;
mod row;
mod sketch;
mod words;

use std::collections::HashSet;
use std::rc::Rc;
use std::sync::Arc;

use bars::{Bars, extent};
use egui::accesskit::Role;
use egui::{Align, Align2, PointerButton, Rect, Sense, Stroke, Ui, WidgetInfo, pos2, vec2};
use layout::Layout;
use lissom::{Motion, Name, Placed, StepId, StepKind, Time};
use lissom_model::{Session, edits};
use lissom_sound::Status;
use paint::Painting;
use pointer::Gesture;
use row::span;

use crate::panel::{Cx, Panel};
use crate::time_axis::{self, RULER_HEIGHT};
use crate::view::Region;
use crate::widgets::{self, Icon, Typing};
use crate::{menus, theme};

/// A timeline with more rows than this opens in the compact view.
const ROOMY_ROWS: usize = 8;

#[derive(Default)]
pub(super) struct Timeline {
    layout: Rc<Layout>,
    /// The groups that are folded otherwise than by default.
    toggled: HashSet<StepId>,
    /// The document and timeline that the view was chosen for.
    subject: Option<(u64, Option<Name>)>,
    is_compact: bool,
    /// Whether the rows must be laid out again, though the plan is the same.
    is_stale: bool,
    scroll: f32,
    gesture: Option<Gesture>,
    /// The selected step of the last frame, so that a new one can be brought into view.
    selected: Option<StepId>,
    /// Where the timeline and its sounds ended in the last frame outside a drag.
    end: Time,
}

impl Panel for Timeline {
    fn region(&self) -> Region {
        Region::Timeline
    }

    fn applies(&self, session: &Session) -> bool {
        matches!(session.motion(), Some(Motion::Timeline(_)))
    }

    fn header(&mut self, ui: &mut Ui, cx: &mut Cx) {
        cx.icon_button(ui, Icon::Scan, "step.frame_all");
        cx.button(ui, "step.compact", |ui, _, _| widgets::chip(ui, "Compact", self.is_compact));
        cx.chip(ui, "Ripple", "step.ripple");
        cx.chip(ui, "Snap", "view.snap");
        ui.add_space(12.0);
        cx.icon_button(ui, Icon::Scissors, "step.split");
        cx.icon_button(ui, Icon::Flag, "step.add.label");
        if let Some(inside) = &cx.session.selection().inside {
            ui.add_space(12.0);
            cx.button(ui, "step.leave", |ui, _, _| widgets::chip(ui, "Done", true));
            ui.weak(format!("Editing {} where it plays", inside.clip));
        }
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Cx) {
        self.lay_out(cx);
        let all = ui.max_rect();
        let (left, right) = all.split_left_right_at_x(all.left() + cx.view.list_width);
        let (ruler, canvas) = right.split_top_bottom_at_y(all.top() + RULER_HEIGHT);
        let (labels, area) = canvas.split_top_bottom_at_y(canvas.top() + theme::ROW);
        time_axis::scale(cx, canvas.x_range());
        self.frame(cx);
        self.keep_whole(cx);
        self.reveal(cx, area.height());
        corner(ui, cx, left.with_max_y(area.top()));
        time_axis::ruler(ui, cx, ruler);

        let response = ui.interact(canvas, ui.make_persistent_id("canvas"), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Steps"));
        self.scroll -= time_axis::navigate(ui, cx, &response, true).pan;
        time_axis::edge_scroll(ui, cx, &response);
        if let Some(pointer) = response.interact_pointer_pos().filter(|_| self.gesture.is_some()) {
            self.scroll += time_axis::past_the_edge(ui, pointer.y, canvas.y_range().expand(8.0));
        }
        self.scroll = self.scroll.min(self.layout.height + 8.0 - area.height()).max(0.0);

        // Rows that a drag would rearrange stay as they were, or they would move away under the pointer.
        let (layout, live) = match &self.gesture {
            Some(Gesture::Step(drag)) if drag.is_reordering || self.is_compact => {
                (drag.layout.clone(), Some(&**cx.session.plan()))
            }
            _ => (self.layout.clone(), None),
        };
        let (scroll, folded) = list::show(ui, cx, &layout, left.with_min_y(area.top()), self.scroll);
        let scale = cx.view.time.axis.across(canvas.x_range());
        let bars = Bars { layout: &layout, live, scale, labels, area, scroll: self.scroll };
        if std::mem::replace(&mut self.scroll, scroll) != scroll {
            ui.ctx().request_repaint();
        }
        if let Some(group) = self.canvas(ui, cx, bars, &response).or(folded) {
            if !self.toggled.remove(&group) {
                self.toggled.insert(group);
            }
            self.is_stale = true;
            ui.ctx().request_repaint();
        }
        rename(ui, cx, bars);
        menus::context_menu(&response, |ui| menu::context(ui, cx));
    }
}

impl Timeline {
    fn lay_out(&mut self, cx: &Cx) {
        let (session, subject) =
            (cx.session, Some((cx.view.opened, cx.session.selection().animation.clone())));
        let layout = |toggled, is_compact: bool| {
            Layout::new(session, toggled, is_compact.then_some(|own: &Placed| extent(cx, own)))
        };
        if self.subject != subject {
            (self.subject, self.scroll, self.is_stale, self.end) = (subject, 0.0, true, session.duration());
            self.is_compact = layout(&self.toggled, false).rows.len() > ROOMY_ROWS;
        }
        self.is_compact ^= cx.asked("step.compact");
        if self.is_stale || cx.asked("step.compact") || !Arc::ptr_eq(&self.layout.plan, session.plan()) {
            self.layout = Rc::new(layout(&self.toggled, self.is_compact));
            // How sounds pack depends on their lengths.
            let is_loading = |own: &Placed| match &*own.step.kind {
                StepKind::Sound(sound) => {
                    cx.sounds.status(session.document(), &sound.file) == Status::Loading
                }
                _ => false,
            };
            self.is_stale = self.is_compact && session.plan().steps.iter().any(is_loading);
        }
    }

    fn frame(&self, cx: &mut Cx) {
        let steps = cx.session.plan().steps.iter();
        let wanted = |id| {
            cx.session.selection().steps.is_empty()
                || cx.asked("step.frame_all")
                || cx.session.selection().steps.contains(&id)
        };
        if cx.asked("step.frame") || cx.asked("step.frame_all") {
            let spans = steps.filter(|own| wanted(own.step.id)).map(|own| (span(own).0, extent(cx, own)));
            let (from, to) = spans.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
            cx.view.time.frame(from, to);
        }
    }

    /// A timeline that was all in view stays so as it grows.
    fn keep_whole(&mut self, cx: &mut Cx) {
        if cx.session.before_drag().is_some() || self.gesture.is_some() {
            return;
        }
        let (axis, before) = (cx.view.time.axis, std::mem::replace(&mut self.end, cx.session.end()));
        if axis.contains(0.0) && axis.contains(before.seconds()) && !axis.contains(self.end.seconds()) {
            cx.view.time.frame(Time::ZERO, self.end);
        }
    }

    /// Scrolls to a step that was selected by other means than the pointer, such as a new one.
    fn reveal(&mut self, cx: &Cx, height: f32) {
        let selected = cx.session.selection().steps.last().copied();
        if std::mem::replace(&mut self.selected, selected) != selected
            && self.gesture.is_none()
            && cx.session.selection().steps.len() == 1
            && let Some(row) = selected.and_then(|id| self.layout.row_of(self.layout.plan.position(id)?))
        {
            let row = &self.layout.rows[row];
            self.scroll = self.scroll.max(row.top + row.height - height).min(row.top);
        }
    }

    /// Returns a group to fold or unfold.
    fn canvas(&mut self, ui: &Ui, cx: &mut Cx, bars: Bars, response: &egui::Response) -> Option<StepId> {
        if response.drag_started_by(PointerButton::Primary) {
            self.gesture = Gesture::begin(ui, cx, bars, &self.layout);
        } else if !response.dragged() && self.gesture.take().is_some() {
            self.selected = cx.session.selection().steps.last().copied();
        }
        let pointed = response.hover_pos().filter(|_| self.gesture.is_none()).and_then(|at| bars.hit(cx, at));
        let (hovered, before) = match &self.gesture {
            Some(Gesture::Step(drag)) => {
                let position = bars.layout.plan.position(drag.layout.plan.steps[drag.hit.position].step.id);
                (position.map(|position| bars::Hit { position, ..drag.hit }), Some(&*drag.layout.plan))
            }
            _ => (pointed, None),
        };
        paint(ui, Painting { bars, cx, hovered, before });
        let Some(gesture) = &mut self.gesture else { return pointer::hover(ui, cx, bars, response, pointed) };
        if let Some((readout, pointer)) = gesture.update(ui, cx, bars).zip(response.interact_pointer_pos()) {
            let center = pos2(bars.scale.x(readout.time), pointer.y - 26.0);
            time_axis::pill(&ui.painter_at(response.rect), center, readout.text);
        }
        None
    }
}

fn paint(ui: &Ui, painting: Painting) {
    let Painting { bars, cx, .. } = painting;
    let canvas = bars.area.union(bars.labels);
    let painter = ui.painter_at(canvas);
    time_axis::background(&painter, cx, bars.scale, canvas, (Time::ZERO, cx.session.duration()));
    if let Some(inside) =
        cx.session.selection().inside.as_ref().and_then(|own| cx.session.plan().get(own.step))
    {
        let span =
            Rect::from_x_y_ranges(bars.scale.x(inside.start)..=bars.scale.x(inside.end), canvas.y_range());
        painter.rect_filled(span, 0.0, theme::CLIP.gamma_multiply(0.05));
    }
    if bars.layout.plan.steps.is_empty() {
        let text =
            "Change a property in the inspector to make a tween, drag an animation here, or right-click.";
        widgets::paint_text(&painter, canvas, Align2::CENTER_CENTER, text, theme::body(), theme::TEXT_FAINT);
    }
    painting.row(ui, &painter, &bars.layout.labels, bars.labels.y_range());
    let rows = ui.painter_at(bars.area);
    painting.frames(&rows);
    bars.visible_rows().iter().for_each(|row| painting.row(ui, &rows, row, bars.band(row)));
    if bars.scroll > 0.0 {
        painter.hline(canvas.x_range(), bars.area.top(), Stroke::new(1.0, theme::LINE));
    }
    time_axis::playhead(&painter, cx, bars.scale, canvas);
}

/// The button that adds a step, and the title of the labels' row.
fn corner(ui: &mut Ui, cx: &mut Cx, rect: Rect) {
    let (above, labels) = rect.split_top_bottom_at_y(rect.bottom() - theme::ROW);
    let builder = egui::UiBuilder::new().max_rect(above.shrink2(vec2(6.0, 0.0)));
    let mut row = ui.new_child(builder.layout(egui::Layout::left_to_right(Align::Max)));
    let plus = egui::RichText::new(Icon::Plus.unicode()).font(theme::icons(13.0));
    let button =
        row.add(egui::Button::new((plus, "Add step")).frame_when_inactive(false)).accessible_name("Add step");
    if button.hovered() {
        cx.hint("Adds a step after the selected one, or else at the playhead");
    }
    menus::drop_down(&button, |ui| menu::additions(ui, cx));
    let title = labels.with_min_x(labels.left() + 32.0);
    widgets::paint_text(ui.painter(), title, Align2::LEFT_CENTER, "Labels", theme::body(), theme::TEXT_WEAK);
}

/// Lets the selected label or event be renamed where it is.
fn rename(ui: &mut Ui, cx: &mut Cx, bars: Bars) {
    let Some(placed) = cx.session.selected_step() else { return };
    let (StepKind::Label(name) | StepKind::Event(name)) = &*placed.step.kind else { return };
    let (step, id) = (placed.step.id, ui.make_persistent_id(("rename", placed.step.id)));
    if cx.asked("step.rename") {
        ui.memory_mut(|memory| memory.request_focus(id));
    }
    let is_event = matches!(*placed.step.kind, StepKind::Event(_));
    let row = bars.layout.plan.position(step).filter(|_| is_event).and_then(|own| bars.layout.row_of(own));
    let band = row.map_or(bars.labels.y_range(), |row| bars.band(&bars.layout.rows[row]));
    let x = bars.scale.x(placed.start).min(bars.area.right() - 140.0).max(bars.area.left());
    let field = Rect::from_x_y_ranges(x + 2.0..=x + 140.0, band.shrink(1.0));
    if let Typing::Done(typed) = widgets::type_in_place(ui, id, field, "New name", Align::Min, name) {
        cx.edit("Rename step", move |draft| edits::rename_step(draft, step, &typed));
    }
}
