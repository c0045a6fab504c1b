//! Painting a layer's mask in the node tree: a brush above the list, and a column of weights beside the names.

use egui::accesskit::Role;
use egui::{Align2, CursorIcon, Frame, Key, Margin, Rect, Sense, Ui, WidgetInfo, vec2};
use lissom::{Name, Node};
use lissom_model::{Row, blends, edits};

use super::rows::Rows;
use crate::panel::Cx;
use crate::theme;
use crate::widgets::{self, Icon, Number};

/// How much of each row the weights take.
const WIDTH: f32 = 66.0;

#[derive(Default)]
pub(super) struct MaskPainter {
    /// The row that the stroke under way began on, and the weight that it had.
    start: Option<(usize, f32)>,
}

/// How much of each row is not the names'.
pub(super) fn width(cx: &Cx) -> f32 {
    if cx.view.blend.is_painting { WIDTH } else { 0.0 }
}

pub(super) fn brush(ui: &mut Ui, cx: &mut Cx) {
    let Some((.., layer)) = cx.view.blend.layer(cx.session).filter(|_| cx.view.blend.is_painting) else {
        return;
    };
    let view = &mut cx.view.blend;
    let margin = Margin { left: theme::PAD as i8, right: 8, top: 2, bottom: 6 };
    Frame::new().fill(theme::RAISED).inner_margin(margin).show(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(4.0, 2.0);
        let title = format!("Mask of {}", layer.animation);
        let done = widgets::heading(ui, "", |ui| {
            let room = ui.max_rect().with_max_x(ui.max_rect().right() - theme::ROW);
            widgets::paint_text(
                ui.painter(),
                room,
                Align2::LEFT_CENTER,
                &title,
                theme::strong(),
                theme::BLEND,
            );
            widgets::icon_button(ui, Icon::Check, "Stop painting", false).on_hover_text("Stop painting")
        });
        let is_escaped = ui.input(|input| input.key_pressed(Key::Escape) && !input.pointer.any_down());
        view.is_painting &= !(done.clicked() || is_escaped);
        ui.horizontal(|ui| {
            let field =
                Number::new("Brush weight", view.brush * 100.0).prefix("Brush ").suffix("%").decimals(0);
            if let Some(change) = field.speed(1.0).range(0.0..=100.0).show_sized(ui, 92.0) {
                view.brush = (change.value / 100.0) as f32;
            }
            let children = widgets::chip(ui, "Children", view.covers_children);
            view.covers_children ^= children.on_hover_text("Paint the nodes under a node too").clicked();
        });
    });
}

impl MaskPainter {
    pub fn show(&mut self, ui: &Ui, cx: &mut Cx, rows: Rows, listed: &[Row], nodes: &[Node]) {
        let painted =
            cx.view.blend.layer(cx.session).filter(|_| cx.view.blend.is_painting && !listed.is_empty());
        let Some((blend, index, layer)) = painted else { return };
        let weights = blends::mask_weights(cx.session.library().rig(), layer);
        let cell = |position: usize| rows.rect(position).with_min_x(rows.first.right() - WIDTH);
        for position in rows.visible() {
            paint_weight(ui, cell(position), weights[listed[position].node]);
        }
        let column = cell(0).union(cell(listed.len() - 1));
        let response = ui.interact(column, ui.make_persistent_id("mask"), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Mask weights"));
        let response = response.on_hover_cursor(CursorIcon::Crosshair);
        if response.hovered() {
            cx.hint("Click or drag: paint · Ctrl or right button: erase · Shift-drag: fade in to the brush · Esc: stop");
        }
        let Some(pointer) = response.interact_pointer_pos() else {
            self.start = None;
            return;
        };
        rows.follow_drag(ui);
        let under = |y: f32| (rows.position(y) as usize).min(listed.len() - 1);
        let pressed = under(ui.input(|input| input.pointer.press_origin()).unwrap_or(pointer).y);
        let had = if layer.mask.is_some() { weights[listed[pressed].node] } else { 0.0 };
        let (first, had) = *self.start.get_or_insert((pressed, had));
        let (modifiers, is_secondary) = ui.input(|input| {
            let secondary = egui::PointerButton::Secondary;
            (
                input.modifiers,
                input.pointer.button_down(secondary) || input.pointer.button_released(secondary),
            )
        });
        let (last, brush) =
            (under(pointer.y), if modifiers.command || is_secondary { 0.0 } else { cx.view.blend.brush });
        let weight = |position: usize| {
            let share = (position.abs_diff(first) + 1) as f32 / (last.abs_diff(first) + 1) as f32;
            if modifiers.shift { (egui::lerp(had..=brush, share) * 100.0).round() / 100.0 } else { brush }
        };
        let passed = first.min(last)..=first.max(last);
        let stroke: Vec<(Name, f32)> =
            passed.map(|own| (nodes[listed[own].node].name.clone(), weight(own))).collect();
        let (blend, covers_children) = (blend.clone(), cx.view.blend.covers_children);
        cx.drag("Paint mask", move |draft| edits::paint_mask(draft, &blend, index, &stroke, covers_children));
    }
}

fn paint_weight(ui: &Ui, cell: Rect, weight: f32) {
    let (bar, painter) = (cell.with_max_x(cell.right() - 12.0).shrink2(vec2(0.0, 3.0)), ui.painter());
    painter.rect_filled(bar, 3.0, if ui.rect_contains_pointer(cell) { theme::HOVER } else { theme::FIELD });
    if weight > 0.0 {
        let filled = bar.with_max_x(egui::lerp(bar.x_range(), weight));
        painter.rect_filled(filled, 3.0, theme::BLEND.gamma_multiply(0.55));
    }
    let color = if weight > 0.0 { theme::TEXT } else { theme::TEXT_FAINT };
    painter.text(
        bar.center(),
        Align2::CENTER_CENTER,
        format!("{:.0}%", weight * 100.0),
        theme::small(),
        color,
    );
}
