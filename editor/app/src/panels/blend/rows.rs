//! One row for each input: its name and live weight, and for a mix or a layer its controls.

use egui::{Align2, Rect, Ui, pos2, vec2};
use lissom::Blend;
use lissom_model::blends;

use super::layer;
use super::subject::Subject;
use crate::blend_view::shown_blend;
use crate::panel::Cx;
use crate::widgets::{self, ListRow, Mark};
use crate::{menus, theme};

const HEIGHT: f32 = 30.0;

pub(super) const MENU: &[&str] =
    &["blend.open_input", "layer.raise", "layer.lower", "-", "blend.remove_input"];

/// Selects the input that a queued edit is about to add.
pub(super) fn select_last(cx: &mut Cx) {
    cx.act(|editor| {
        let count = shown_blend(&editor.session).map_or(0, |(_, blend)| blends::inputs(blend).len());
        editor.view.blend.input = count.checked_sub(1);
    });
}

pub(super) fn show(ui: &mut Ui, cx: &mut Cx, subject: &Subject) {
    ui.spacing_mut().item_spacing.y = 0.0;
    let (count, is_layered) = (subject.inputs.len(), matches!(subject.blend, Blend::Layers { .. }));
    for position in 0..count {
        let (_, line) = ui.allocate_space(vec2(ui.available_width(), HEIGHT));
        // Layers are listed as they lie, with the base at the bottom.
        let index = if is_layered { count - 1 - position } else { position };
        if ui.is_rect_visible(line) {
            let scope =
                egui::UiBuilder::new().scope_id(egui::Id::unique(("blend input", index))).max_rect(line);
            row(&mut ui.new_child(scope), cx, subject, index, line.shrink2(vec2(0.0, 3.0)));
        }
    }
    if count < 2 {
        let (_, line) = ui.allocate_space(vec2(ui.available_width(), HEIGHT));
        let (room, text) = (line.shrink2(vec2(theme::PAD, 0.0)), "Add an animation with +.");
        widgets::paint_text(ui.painter(), room, Align2::LEFT_CENTER, text, theme::body(), theme::TEXT_FAINT);
    }
}

fn row(ui: &mut Ui, cx: &mut Cx, subject: &Subject, index: usize, line: Rect) {
    let (label, controls) = line.split_left_right_at_x(line.left() + cx.view.list_width);
    let (name, controls) = (subject.inputs[index], controls.shrink2(vec2(theme::PAD, 0.0)));
    let share = match subject.blend {
        Blend::Layers { .. } if index > 0 => subject.value(name).clamp(0.0, 1.0),
        _ => subject.shares[index],
    };
    let is_base = index == 0 && matches!(subject.blend, Blend::Layers { .. });
    let detail = if is_base { "Base".into() } else { format!("{:.0}%", share * 100.0) };
    let color = cx.session.scene().motion(name).map_or(theme::CLIP, theme::motion_color);
    let row = ListRow {
        name,
        mark: Mark::Square(color),
        detail: &detail,
        is_selected: cx.view.blend.input == Some(index),
        is_dimmed: share == 0.0,
        ..ListRow::default()
    };
    let response = row.show_at(ui, ui.make_persistent_id("name"), label).response;
    let response = response.accessible_name(format!("Input {name}"));
    let bar = label.x_range().shrink(theme::PAD);
    let filled = Rect::from_min_size(pos2(bar.min, label.bottom()), vec2(bar.span() * share, 2.0));
    ui.painter().rect_filled(filled, 1.0, theme::BLEND.gamma_multiply(if is_base { 0.0 } else { 0.8 }));
    if response.hovered() {
        cx.hint("Click: select · Double-click: open · Delete: remove · Right-click: more");
    }
    if ui.rect_contains_pointer(line) && ui.input(|input| input.pointer.any_pressed()) {
        cx.act(move |editor| editor.view.blend.input = Some(index));
    }
    if response.double_clicked() {
        cx.run("blend.open_input");
    }
    menus::context_menu(&response, |ui| cx.menu_items(ui, MENU));
    match subject.blend {
        Blend::Mix(_) => subject.dial_row(ui, cx, controls, name),
        Blend::Layers { layers, .. } if index > 0 => {
            layer::controls(ui, cx, subject, controls, index - 1, &layers[index - 1]);
        }
        _ => {}
    }
}
