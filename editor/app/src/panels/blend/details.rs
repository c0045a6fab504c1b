//! The right column: a space's axes, the selected input, and the parameters of the blends inside.

use egui::{Align2, Rect, Ui};
use lissom::{Blend, LayerMode, Name, SpacePoint};
use lissom_model::{blends, edits};

use super::layer;
use super::subject::Subject;
use crate::panel::Cx;
use crate::widgets::{self, Icon, Number};
use crate::{picker, theme, words};

/// `plane` holds the axes that the canvas shows across and up.
pub(super) fn show(ui: &mut Ui, cx: &mut Cx, subject: &Subject, plane: &mut [usize; 2]) {
    ui.spacing_mut().item_spacing.y = 0.0;
    let own = match subject.blend {
        Blend::Space { axes: names, .. } => {
            widgets::section(ui, "axes", |ui| axes(ui, cx, subject, names, plane));
            names.iter().collect()
        }
        Blend::Mix(_) => subject.inputs.clone(),
        Blend::Layers { .. } => subject.inputs[1..].to_vec(),
    };
    let all = subject.animation.parameters().iter().map(|parameter| &parameter.name);
    let inner: Vec<_> = all.filter(|name| !own.contains(name)).collect();
    if !inner.is_empty() {
        widgets::section(ui, "inner", |ui| {
            widgets::heading(ui, "Parameters of inner blends", |_| ());
            for name in inner {
                widgets::property_row(ui, name, |ui| subject.dial_row(ui, cx, ui.max_rect(), name));
            }
        });
    }
    widgets::section(ui, "input", |ui| match cx.view.blend.selected(cx.session) {
        Some((_, index)) => input(ui, cx, subject, index),
        None => drop(ui.colored_label(theme::TEXT_FAINT, "Select an input to change it.")),
    });
}

fn axes(ui: &mut Ui, cx: &mut Cx, subject: &Subject, names: &[Name], plane: &mut [usize; 2]) {
    widgets::heading(ui, "Axes", |ui| {
        if widgets::icon_button(ui, Icon::Plus, "Add axis", false).on_hover_text("Add an axis").clicked() {
            subject.change(cx, false, "Add axis", edits::add_axis);
        }
        if cx.applies(cx.commands.get("blend.fill_grid")) {
            cx.chip(ui, "Fill the grid", "blend.fill_grid");
        } else if cx.applies(cx.commands.get("blend.by_speed")) {
            cx.chip(ui, "Place by speed", "blend.by_speed");
        }
    });
    for (axis, name) in names.iter().enumerate() {
        let label = widgets::next_label(ui);
        widgets::property_row(ui, name, |ui| {
            let room = ui.max_rect();
            let (dial, button) = room.split_left_right_at_x(room.right() - theme::ROW);
            subject.dial_row(ui, cx, if names.len() > 1 { dial } else { room }, name);
            if names.len() > 1 && remove_button(ui, button, &format!("Remove axis {name}")) {
                let kept = subject.value(name);
                subject.change(cx, false, "Remove axis", move |draft, blend| {
                    edits::remove_axis(draft, blend, axis, kept)
                });
            }
        });
        if let Some(typed) = axis_label(ui, cx, label, name) {
            let (value, new) = (subject.value(name), Name::from(typed.trim()));
            subject.change(cx, false, "Rename axis", move |draft, blend| {
                edits::rename_axis(draft, blend, axis, &typed)
            });
            if subject.step.is_none() && !names.contains(&new) {
                subject.dial(cx, false, vec![(new, Some(value))]);
            }
        }
    }
    if names.len() > 2 {
        widgets::property_row(ui, "Plane", |ui| plane_choice(ui, names, plane));
    }
}

fn plane_choice(ui: &mut Ui, names: &[Name], plane: &mut [usize; 2]) {
    let width = (ui.available_width() - 4.0) / 2.0;
    for (side, label) in ["Axis across", "Axis up"].into_iter().enumerate() {
        let button = picker::choice_button(ui, label, &names[plane[side]], width);
        let picked = picker::pick(egui::Popup::menu(&button), Some(&names[plane[side]]), || names.to_vec());
        match picked.and_then(|picked| names.iter().position(|name| *name == picked)) {
            Some(axis) if axis == plane[1 - side] => plane.swap(0, 1),
            Some(axis) => plane[side] = axis,
            None => {}
        }
    }
}

/// Lets a row's label be clicked and typed over.
fn axis_label(ui: &mut Ui, cx: &mut Cx, rect: Rect, name: &str) -> Option<String> {
    widgets::click_to_type(ui, rect, &format!("Rename axis {name}"), name, |_, response| {
        if response.hovered() {
            cx.hint("Click: rename the axis, which is the parameter that a game sets");
        }
    })
}

fn remove_button(ui: &mut Ui, rect: Rect, name: &str) -> bool {
    let button = ui.place(rect, |ui: &mut Ui| widgets::icon_button(ui, Icon::X, name, false));
    button.on_hover_text(name).clicked()
}

fn input(ui: &mut Ui, cx: &mut Cx, subject: &Subject, index: usize) {
    let name = subject.inputs[index];
    widgets::heading(ui, "Selected", |ui| cx.icon_button(ui, Icon::Trash2, "blend.remove_input"));
    let picked = widgets::property_row(ui, "Animation", |ui| {
        picker::choose(ui, "Input animation", name, || subject.usable())
    });
    if let Some(animation) = picked {
        subject.change(cx, false, "Change input", move |draft, blend| {
            edits::replace_input(draft, blend, index, animation)
        });
    }
    match subject.blend {
        Blend::Mix(inputs) => default_weight(ui, cx, subject, index, inputs[index].weight),
        Blend::Space { axes, points } => place(ui, cx, subject, index, axes, &points[index]),
        Blend::Layers { .. } if index == 0 => {}
        Blend::Layers { layers, .. } => {
            default_weight(ui, cx, subject, index, layers[index - 1].weight);
            if let LayerMode::AddFrom(reference) = &layers[index - 1].mode {
                let usable =
                    || blends::usable(cx.session.scene(), subject.name).into_iter().cloned().collect();
                let picked = widgets::property_row(ui, "Adds from", |ui| {
                    picker::choose(ui, "Reference", reference, usable)
                });
                picked
                    .into_iter()
                    .for_each(|own| layer::set_mode(cx, subject, index - 1, LayerMode::AddFrom(own)));
            }
        }
    }
    if let Ok(animation) = cx.session.library().animation(name) {
        let length = words::seconds(animation.duration_with(cx.session.parameters()));
        widgets::property_row(ui, "Length", |ui| {
            widgets::paint_text(
                ui.painter(),
                ui.max_rect(),
                Align2::LEFT_CENTER,
                &length,
                theme::body(),
                theme::TEXT,
            );
        });
    }
}

fn default_weight(ui: &mut Ui, cx: &mut Cx, subject: &Subject, index: usize, weight: f32) {
    let field = Number::new("Default weight", weight).speed(0.005).range(0.0..=1e6);
    if let Some(change) = widgets::property_row(ui, "Default", |ui| field.show(ui)) {
        subject.change(cx, change.is_drag, "Change weight", move |draft, blend| {
            edits::set_default_weight(draft, blend, index, change.value as f32)
        });
        // A previewed weight would hide the change.
        let name = subject.inputs[index].clone();
        cx.act(move |editor| editor.session.set_parameter(&name, None));
    }
}

fn place(ui: &mut Ui, cx: &mut Cx, subject: &Subject, index: usize, axes: &[Name], point: &SpacePoint) {
    let is_grid = axes.len() > 2;
    for (axis, name) in axes.iter().enumerate() {
        widgets::property_row(ui, name, |ui| {
            let (room, stop) = (ui.max_rect(), point.at[axis]);
            let (field, button) = room.split_left_right_at_x(room.right() - theme::ROW);
            let label = format!("Point {name}");
            if let Some(change) = Number::new(&label, stop).show_at(ui, if is_grid { field } else { room }) {
                let mut at = point.at.clone();
                at[axis] = change.value as f32;
                subject.change(cx, change.is_drag, "Move point", move |draft, blend| {
                    edits::move_point(draft, blend, index, &at, false)
                });
            }
            if is_grid && remove_button(ui, button, &format!("Remove every point at {name} {stop}")) {
                subject.change(cx, false, "Remove points", move |draft, blend| {
                    edits::remove_line(draft, blend, axis, stop)
                });
            }
        });
    }
}
