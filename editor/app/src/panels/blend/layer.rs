//! The controls in a layer's row: its weight, mode, mask and order.

use egui::{Align, Layout, Rect, Ui, UiBuilder};
use lissom::{Layer, LayerMode};
use lissom_model::{blends, edits};

use super::subject::Subject;
use crate::panel::Cx;
use crate::widgets::{self, Icon};
use crate::{menus, picker};

const MASK_MENU: &[&str] =
    &["mask.paint", "mask.selection", "-", "mask.invert", "mask.mirror", "mask.remove"];

/// Pressing anywhere in the row has selected it, so commands apply to this layer.
pub(super) fn controls(ui: &mut Ui, cx: &mut Cx, subject: &Subject, room: Rect, index: usize, layer: &Layer) {
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(room).layout(Layout::right_to_left(Align::Center)));
    ui.spacing_mut().item_spacing.x = 4.0;
    let (name, width) = (&layer.animation, (room.width() * 0.2).min(140.0));
    for (icon, verb, id, is_possible) in [
        (Icon::ArrowDown, "Lower", "layer.lower", index > 0),
        (Icon::ArrowUp, "Raise", "layer.raise", index + 2 < subject.inputs.len()),
    ] {
        let button = |ui: &mut Ui| widgets::icon_button(ui, icon, &format!("{verb} {name}"), false);
        if ui.add_enabled(is_possible, button).on_hover_text(verb).clicked() {
            run(cx, index, id);
        }
    }
    let is_painting = cx.view.blend.is_painting && cx.view.blend.input == Some(index + 1);
    let brush = widgets::icon_button(ui, Icon::Paintbrush, &format!("Paint {name}"), is_painting);
    if brush.on_hover_text("Paint its mask in the node tree").clicked() {
        cx.act(move |editor| {
            (editor.view.blend.input, editor.view.blend.is_painting) = (Some(index + 1), !is_painting)
        });
    }
    let mask = picker::choice_button(ui, &format!("Mask of {name}"), &coverage(cx, layer), width);
    if mask.clicked() {
        cx.act(move |editor| editor.view.blend.input = Some(index + 1));
    }
    menus::drop_down(&mask, |ui| cx.menu_items(ui, MASK_MENU));
    mode(ui, cx, subject, width, index, layer);
    subject.dial_row(ui, cx, room.with_max_x(ui.cursor().right() - 8.0), name);
}

fn run(cx: &mut Cx, index: usize, id: &str) {
    cx.act(move |editor| editor.view.blend.input = Some(index + 1));
    cx.run(id);
}

fn coverage(cx: &Cx, layer: &Layer) -> String {
    let weights = blends::mask_weights(cx.session.library().rig(), layer);
    match layer.mask {
        None => "Every node".into(),
        Some(_) => format!("{} of {} nodes", weights.iter().filter(|own| **own > 0.0).count(), weights.len()),
    }
}

fn mode(ui: &mut Ui, cx: &mut Cx, subject: &Subject, width: f32, index: usize, layer: &Layer) {
    let label = |mode: &LayerMode| match mode {
        LayerMode::Override => ("Override", "Replaces what is under it"),
        LayerMode::Add => ("Add", "Adds its difference from the rest pose"),
        LayerMode::AddFrom(_) => ("Add from…", "Adds its difference from the first pose of a reference"),
    };
    let button =
        picker::choice_button(ui, &format!("Mode of {}", layer.animation), label(&layer.mode).0, width);
    menus::drop_down(&button, |ui| {
        for mode in [LayerMode::Override, LayerMode::Add, LayerMode::AddFrom(layer.animation.clone())] {
            let ((name, meaning), is_current) = (label(&mode), label(&mode) == label(&layer.mode));
            if widgets::menu_item(ui, name, meaning, is_current).clicked() && !is_current {
                set_mode(cx, subject, index, mode);
            }
        }
    });
}

pub(super) fn set_mode(cx: &mut Cx, subject: &Subject, index: usize, mode: LayerMode) {
    subject.change(cx, false, "Change layer mode", move |draft, blend| {
        edits::set_layer_mode(draft, blend, index, mode)
    });
}
