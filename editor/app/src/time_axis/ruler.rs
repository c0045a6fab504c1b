//! The strip of times that is dragged to scrub, and the lines that it sends down through a canvas.

use egui::accesskit::Role;
use egui::{Align2, Id, Painter, PointerButton, Pos2, Rect, Sense, Stroke, Ui, WidgetInfo, pos2, vec2};
use lissom::Time;

use super::marks::marks;
use super::navigate::{edge_scroll, navigate};
use super::shared::snapped;
use crate::axis::Scale;
use crate::panel::Cx;
use crate::theme;

pub const RULER_HEIGHT: f32 = 26.0;

/// Dragging it scrubs, and with Shift marks the range to play.
pub fn ruler(ui: &mut Ui, cx: &mut Cx, rect: Rect) {
    let response = ui.interact(rect, ui.scope_id().with("ruler"), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Slider, true, "Ruler"));
    navigate(ui, cx, &response, false);
    edge_scroll(ui, cx, &response);
    let scale = cx.view.time.axis.across(rect.x_range());
    if response.hovered() || response.dragged() {
        cx.hint("Drag: scrub · Ctrl: switch snapping · Shift+drag: set the range to play · Wheel: zoom");
    }
    let (modifiers, is_down) = ui.input(|input| (input.modifiers, input.pointer.primary_down()));
    let is_held = response.clicked() || (is_down && response.is_pointer_button_down_on());
    if let Some(pointer) = response.interact_pointer_pos().filter(|_| is_held) {
        let time =
            snapped(cx, scale.time(rect.x_range().clamp(pointer.x)), modifiers.command).max(Time::ZERO);
        if modifiers.shift {
            let start = range_start(ui, response.id, time);
            cx.act(move |editor| editor.session.steer(|transport| transport.set_range(Some((start, time)))));
        } else {
            cx.view.time.followed = time;
            cx.act(move |editor| {
                editor.session.pause();
                editor.session.seek(time);
            });
        }
    }
    paint(&ui.painter_at(rect), cx, scale, rect);
}

/// The time at the press, which stays put while the view scrolls.
fn range_start(ui: &Ui, id: Id, time: Time) -> Time {
    let is_new = ui.input(|input| input.pointer.button_pressed(PointerButton::Primary));
    ui.data_mut(|data| {
        if is_new {
            data.insert_temp(id, time);
        }
        *data.get_temp_mut_or(id, time)
    })
}

fn paint(painter: &Painter, cx: &Cx, scale: Scale, rect: Rect) {
    painter.rect_filled(rect, 0.0, theme::BACKGROUND);
    if let Some((start, end)) = cx.session.transport().range() {
        let range = Rect::from_x_y_ranges(scale.x(start)..=scale.x(end), rect.y_range());
        painter.rect_filled(range, 0.0, theme::ACCENT.gamma_multiply(0.1));
        painter.rect_filled(range.with_min_y(rect.bottom() - 2.0), 0.0, theme::ACCENT.gamma_multiply(0.7));
    }
    let (time, x) = (cx.session.time(), scale.x(cx.session.time()));
    for mark in marks(scale, cx.session.frame_rate()) {
        let (at, height) = (scale.x(mark.time), if mark.label.is_some() { 11.0 } else { 5.0 });
        let color = theme::TEXT_FAINT.gamma_multiply(if mark.label.is_some() { 1.0 } else { 0.6 });
        painter.vline(at, rect.bottom() - height..=rect.bottom(), Stroke::new(1.0, color));
        // A label that the playhead's own would half cover is left out.
        if let Some(label) = mark.label.filter(|_| !(x - 54.0..x + 22.0).contains(&at)) {
            painter.text(
                pos2(at + 4.0, rect.top() + 10.0),
                Align2::LEFT_CENTER,
                label,
                theme::small(),
                theme::TEXT_WEAK,
            );
        }
    }
    playhead(painter, cx, scale, rect.with_min_y(rect.top() + 10.0));
    if rect.x_range().contains(x) {
        pill(painter, pos2(x, rect.top() + 11.0), format!("{:.3}", time.seconds()));
    }
}

/// A short text on the accent colour, kept within the painter's area.
pub fn pill(painter: &Painter, center: Pos2, text: String) {
    let text = painter.layout_no_wrap(text, theme::strong_sized(11.5), theme::ON_ACCENT);
    let size = vec2(text.size().x + 12.0, 18.0);
    let room = painter.clip_rect().shrink2(size / 2.0);
    let center = center.min(room.max).max(room.min);
    painter.rect_filled(Rect::from_center_size(center, size), 4.0, theme::ACCENT);
    painter.galley(center - text.size() / 2.0, text, theme::ON_ACCENT);
}

/// Fills a canvas, darker outside `length`, with a line under each of the ruler's labels.
pub fn background(painter: &Painter, cx: &Cx, scale: Scale, rect: Rect, length: (Time, Time)) {
    painter.rect_filled(rect, 0.0, theme::OUTSIDE);
    let inside = Rect::from_x_y_ranges(scale.x(length.0)..=scale.x(length.1), rect.y_range());
    painter.rect_filled(inside.intersect(rect), 0.0, theme::BACKGROUND);
    for mark in marks(scale, cx.session.frame_rate()).into_iter().filter(|mark| mark.label.is_some()) {
        painter.vline(scale.x(mark.time), rect.y_range(), Stroke::new(1.0, theme::GRID));
    }
}

pub fn playhead(painter: &Painter, cx: &Cx, scale: Scale, rect: Rect) {
    painter.vline(scale.x(cx.session.time()), rect.y_range(), Stroke::new(1.5, theme::ACCENT));
}
