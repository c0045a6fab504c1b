//! Picking an ease: from thumbnails, or by dragging its two slopes.

use egui::accesskit::Role;
use egui::{
    Align2, CursorIcon, Painter, Popup, Pos2, Rect, Sense, Shape, Stroke, StrokeKind, Ui, WidgetInfo, lerp,
    pos2, remap, vec2,
};
use lissom::{Ease, EaseShape};

use super::buttons::chip;
use super::rows::split_evenly;
use super::text::paint_text;
use crate::theme;

const PRESETS: [(&str, Ease); 6] = [
    ("Linear", Ease::Linear),
    ("Smooth", Ease::Hermite(0.0, 0.0)),
    ("Ease in", Ease::Hermite(0.0, 3.0)),
    ("Ease out", Ease::Hermite(3.0, 0.0)),
    ("Overshoot", Ease::Hermite(5.0, 0.0)),
    ("Anticipate", Ease::Hermite(0.0, 5.0)),
];
/// The length of a handle, as a share of the width of its plot.
const HANDLE: f32 = 0.4;

/// Draws an ease from the bottom left of `rect` to its top right. An overshoot leaves it.
pub fn paint_ease(painter: &Painter, rect: Rect, ease: Ease, stroke: Stroke) {
    let is_wavy = matches!(ease, Ease::In(shape) | Ease::Out(shape) | Ease::InOut(shape)
        if matches!(shape, EaseShape::Elastic | EaseShape::Bounce));
    let count = (rect.width() * if is_wavy { 2.0 } else { 0.5 }).clamp(6.0, 80.0) as usize;
    let points =
        (0..=count).map(|step| step as f32 / count as f32).map(|share| at(rect, share, ease.at(share)));
    painter.add(Shape::line(points.collect(), stroke));
}

fn at(plot: Rect, share: f32, value: f32) -> Pos2 {
    pos2(lerp(plot.x_range(), share), lerp(plot.bottom()..=plot.top(), value))
}

/// As wide as there is room. Returns a new ease, and whether it is still being dragged.
pub fn ease_picker(ui: &mut Ui, ease: Ease) -> Option<(Ease, bool)> {
    let (_, all) = ui.allocate_space(vec2(ui.available_width(), 104.0));
    let (large, small) = all.split_left_right_at_x(all.left() + (all.width() * 0.44).round());
    let dragged = slopes(ui, large.with_max_x(large.right() - 4.0), ease);
    let (presets, more) = small.split_top_bottom_at_y(small.bottom() - theme::ROW);
    let (upper, lower) = presets.split_top_bottom_at_fraction(0.5);
    let cells =
        [upper, lower].into_iter().flat_map(|row| split_evenly(row.with_max_y(row.bottom() - 4.0), 3));
    let mut picked = None;
    for (cell, (name, preset)) in cells.zip(PRESETS) {
        picked = thumbnail(ui, cell, name, preset, ease).or(picked);
    }
    let is_named = matches!(ease, Ease::In(_) | Ease::Out(_) | Ease::InOut(_));
    let label = if is_named { ease.to_string() } else { "More…".into() };
    let button = chip(&mut ui.new_child(egui::UiBuilder::new().max_rect(more)), &label, is_named);
    Popup::menu(&button).show(|ui| {
        let named: Vec<_> = Ease::all_named().skip(1).collect();
        for families in named.chunks(6) {
            let (_, row) = ui.allocate_space(vec2(480.0, 64.0));
            for (cell, own) in split_evenly(row, 6).zip(families) {
                let ((curve, caption), name) =
                    (cell.split_top_bottom_at_y(cell.bottom() - 20.0), own.to_string());
                picked = thumbnail(ui, curve, &name, *own, ease).or(picked);
                paint_text(
                    ui.painter(),
                    caption,
                    Align2::CENTER_CENTER,
                    &name,
                    theme::small(),
                    theme::TEXT_WEAK,
                );
            }
        }
    });
    dragged.map(|ease| (ease, true)).or(picked.map(|ease| (ease, false)))
}

fn thumbnail(ui: &Ui, rect: Rect, name: &str, ease: Ease, current: Ease) -> Option<Ease> {
    let response = ui.interact(rect, ui.make_persistent_id(name), Sense::click()).on_hover_text(name);
    response.widget_info(|| WidgetInfo::selected(Role::RadioButton, true, ease == current, name));
    let fill = if response.hovered() { theme::HOVER } else { theme::FIELD };
    let (outline, color) = if ease == current { (1.0, theme::ACCENT) } else { (0.0, theme::TEXT) };
    ui.painter().rect(rect, theme::RADIUS, fill, Stroke::new(outline, color), StrokeKind::Inside);
    paint_ease(ui.painter(), rect.shrink2(rect.size() * vec2(0.2, 0.26)), ease, Stroke::new(1.4, color));
    response.clicked().then_some(ease)
}

/// The ease with a handle at each end. Dragging one makes it a Hermite ease with that slope.
fn slopes(ui: &Ui, rect: Rect, ease: Ease) -> Option<Ease> {
    let (painter, plot) = (ui.painter_at(rect), rect.shrink2(vec2(14.0, 24.0)));
    painter.rect_filled(rect, theme::RADIUS, theme::BACKGROUND);
    painter.rect_stroke(plot, 0.0, Stroke::new(1.0, theme::LINE), StrokeKind::Middle);
    paint_ease(&painter, plot, ease, Stroke::new(1.8, theme::ACCENT));
    let tidy = |slope: f32| {
        if slope.is_finite() { (slope.clamp(-20.0, 20.0) * 10.0).round() / 10.0 + 0.0 } else { 0.0 }
    };
    let mut slopes = match ease {
        Ease::Hermite(leaving, arriving) => [leaving, arriving],
        _ => [0.0, 1.0].map(|end| tidy(ease.derivatives(end).velocity)),
    };
    let mut is_dragged = false;
    for (index, (name, end, way)) in
        [("Starting slope", 0.0, 1.0), ("Ending slope", 1.0, -1.0)].into_iter().enumerate()
    {
        let root = at(plot, end, end);
        let reach =
            (at(plot, end + way, end + way * slopes[index]) - root).normalized() * plot.width() * HANDLE;
        let knob = rect.shrink(5.0).clamp(root + reach);
        let response = ui.interact(
            Rect::from_center_size(knob, vec2(18.0, 18.0)),
            ui.make_persistent_id(name),
            Sense::DRAG,
        );
        response.widget_info(|| WidgetInfo::slider(true, slopes[index].into(), name));
        let is_lit = response.hovered() || response.dragged();
        painter.line_segment([root, knob], Stroke::new(1.0, theme::TEXT_WEAK));
        painter.circle(
            knob,
            4.0,
            if is_lit { theme::TEXT } else { theme::BACKGROUND },
            Stroke::new(1.3, theme::TEXT),
        );
        if is_lit {
            ui.ctx().set_cursor_icon(CursorIcon::Grab);
            let (corner, align) = (rect.center_bottom() - vec2(0.0, 4.0), Align2::CENTER_BOTTOM);
            painter.text(corner, align, format!("slope {}", slopes[index]), theme::small(), theme::TEXT_WEAK);
        }
        if let Some(pointer) = response
            .interact_pointer_pos()
            .filter(|_| response.total_drag_delta().is_some_and(|total| total.length() > 0.0))
        {
            let along = (remap(pointer.x, plot.x_range(), 0.0..=1.0) - end) * way;
            let up = (remap(pointer.y, plot.bottom()..=plot.top(), 0.0..=1.0) - end) * way;
            (slopes[index], is_dragged) = (tidy(up / along.max(0.02)), true);
        }
    }
    is_dragged.then_some(Ease::Hermite(slopes[0], slopes[1]))
}
