//! A clip's events in a row: a flag and a name for each.

use egui::{Align, Align2, Rect, Shape, Stroke, Ui, pos2, vec2};
use lissom::Clip;

use super::canvas::Canvas;
use crate::key_view::key_edit;
use crate::panel::Cx;
use crate::theme;
use crate::widgets::{self, Typing};

/// Paints the events in view, and returns where each can be taken hold of.
pub fn paint(canvas: &Canvas, cx: &Cx, clip: &Clip, row: Rect) -> Vec<(usize, Rect)> {
    let placed = clip.events.iter().enumerate().map(|(index, event)| (index, canvas.time.x(event.time)));
    let mut placed: Vec<_> = placed.filter(|(_, x)| row.x_range().expand(120.0).contains(*x)).collect();
    placed.sort_by(|a, b| a.1.total_cmp(&b.1));
    let is_selected = |index: usize| cx.session.selection().keys.events.contains(index);
    placed.dedup_by(|a, b| a.1 - b.1 < 1.0 && is_selected(a.0) == is_selected(b.0));
    let flag = |(place, &(index, x)): (usize, &(usize, f32))| {
        let color = if is_selected(index) { theme::ACCENT } else { theme::CLIP };
        let top = pos2(x, row.top() + 4.0);
        canvas.painter.vline(x, top.y..=row.bottom() - 3.0, Stroke::new(1.5, color));
        canvas.painter.add(Shape::convex_polygon(
            vec![top, top + vec2(8.0, 4.0), top + vec2(0.0, 8.0)],
            color,
            Stroke::NONE,
        ));
        let right = placed.get(place + 1).map_or(x + 240.0, |(_, next)| next - 4.0);
        let (room, name) =
            (Rect::from_x_y_ranges(x + 12.0..=right.max(x + 12.0), row.y_range()), &clip.events[index].name);
        let text_color = if is_selected(index) { theme::ACCENT } else { theme::TEXT };
        let text =
            widgets::paint_text(&canvas.painter, room, Align2::LEFT_CENTER, name, theme::small(), text_color);
        (index, Rect::from_x_y_ranges(x - 5.0..=text.right().min(room.right()), row.y_range()))
    };
    placed.iter().enumerate().map(flag).collect()
}

/// Shows a field over the one selected event while its name is being typed.
pub fn rename(ui: &mut Ui, canvas: &Canvas, cx: &mut Cx, clip: &Clip, row: Rect, typing: &mut Option<usize>) {
    let id = ui.scope_id().with("event name");
    if cx.asked("keys.rename_event") {
        *typing = cx.session.selection().keys.events.first();
        ui.memory_mut(|memory| memory.request_focus(id));
    }
    let Some((index, event)) = typing.and_then(|index| Some((index, clip.events.get(index)?))) else {
        return;
    };
    let left = (canvas.time.x(event.time) + 10.0).min(row.right() - 150.0).max(row.left());
    let field = Rect::from_min_size(pos2(left, row.top() + 1.0), vec2(140.0, row.height() - 2.0));
    match widgets::type_in_place(ui, id, field, "Event name", Align::Min, &event.name) {
        Typing::Open => return,
        Typing::Done(name) if !name.trim().is_empty() => {
            let rename = key_edit(move |clip, _| {
                clip.events.iter_mut().skip(index).take(1).for_each(|event| event.name = name.trim().into());
            });
            cx.edit("Rename event", rename);
        }
        _ => {}
    }
    *typing = None;
}
