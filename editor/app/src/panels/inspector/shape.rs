//! The fields of a shape that are not properties: its text, file, switches, choices and number of points.

use egui::{Button, TextEdit, Ui};
use lissom::{Field, FieldMut, Name, Shape};
use lissom_model::edits;
use lissom_stage::Link;

use super::property::label;
use crate::panel::Cx;
use crate::widgets::{self, Icon};
use crate::{picker, theme};

/// The fields that go below the shape's numbers, since they matter less.
pub(super) const DETAILS: [&str; 1] = ["cap"];

pub(super) fn rows(ui: &mut Ui, cx: &mut Cx, node: &Name, shape: &Shape, is_wanted: fn(&str) -> bool) {
    let is_shown = |(name, field): &(&str, Field)| is_wanted(name) && !matches!(field, Field::Numbers(_));
    for (name, field) in shape.fields().into_iter().filter(is_shown) {
        let row = Row { node, shape, name, label: label(&name.into()) };
        ui.push_id(name, |ui| match field {
            Field::Text(file) if name == "file" => row.file(ui, cx, file),
            Field::Text(text) => row.text(ui, cx, text),
            Field::Flag(is_on) => row.flag(ui, cx, is_on),
            Field::Choice(chosen) => row.choice(ui, cx, chosen),
            Field::Points(points) => row.points(ui, cx, points.len()),
            Field::Numbers(_) => {}
        });
    }
}

struct Row<'a> {
    node: &'a Name,
    shape: &'a Shape,
    name: &'static str,
    label: String,
}

fn set_text(text: Name) -> impl FnOnce(FieldMut) {
    move |field| {
        if let FieldMut::Text(own) = field {
            *own = text;
        }
    }
}

impl Row<'_> {
    fn change(&self, cx: &mut Cx, change: impl FnOnce(FieldMut) + 'static) {
        let (node, name) = (self.node.clone(), self.name);
        cx.edit(format!("Change {name}"), move |draft| edits::change_shape_field(draft, &node, name, change));
    }

    /// What is typed takes effect, as one undo step, on Enter or when the focus leaves.
    fn text(&self, ui: &mut Ui, cx: &mut Cx, text: &str) {
        let id = ui.make_persistent_id("typed");
        let mut typed: String = ui.data(|data| data.get_temp(id)).unwrap_or_else(|| text.into());
        let new_line = egui::KeyboardShortcut::new(egui::Modifiers::SHIFT, egui::Key::Enter);
        let field =
            TextEdit::multiline(&mut typed).desired_rows(1).desired_width(f32::INFINITY).return_key(new_line);
        let response = ui
            .add(field.margin(egui::Margin::symmetric(8, 5)).background_color(theme::FIELD))
            .accessible_name("Text to show");
        if cx.asked("node.type_text") {
            response.request_focus();
            response.scroll_to_me_animation(None, egui::style::ScrollAnimation::none());
        }
        // What a new shape says is only there to be typed over.
        let is_placeholder = |new: &Shape| matches!(new, Shape::Text { text: own, .. } if **own == *text);
        if response.gained_focus() && Shape::all().iter().any(is_placeholder) {
            widgets::select_all(ui.ctx(), response.id, typed.chars().count());
        }
        if response.has_focus() {
            cx.hint("Enter: accept · Shift+Enter: new line · Esc: cancel");
        }
        let (accepts, cancels) = ui.input(|input| {
            (
                input.key_pressed(egui::Key::Enter) && !input.modifiers.shift,
                input.key_pressed(egui::Key::Escape),
            )
        });
        if response.has_focus() && !accepts {
            ui.data_mut(|data| data.insert_temp(id, typed));
            return;
        }
        response.surrender_focus();
        ui.data_mut(|data| data.remove::<String>(id));
        if typed != text && !cancels {
            self.change(cx, set_text(typed.into()));
        }
    }

    fn file(&self, ui: &mut Ui, cx: &mut Cx, file: &Name) {
        let (label, empty, link) = match self.shape {
            Shape::Text { .. } => ("Font", "Built in", Link::Font(file.clone())),
            _ => ("Image", "Choose…", Link::Image(file.clone())),
        };
        widgets::property_row(ui, label, |ui| {
            let shown = file.rsplit('/').next().filter(|name| !name.is_empty()).unwrap_or(empty);
            let size = egui::vec2(ui.available_width() - theme::ROW - 6.0, theme::ROW);
            if ui
                .add_sized(size, Button::new(shown).truncate())
                .accessible_name(format!("Choose the {}", link.noun()))
                .clicked()
            {
                let node = self.node.clone();
                cx.act(move |editor| {
                    editor.choose_file(label, link.extensions(), None, move |editor, path| {
                        let file = editor.session.document().reference(&path);
                        editor.edit("Change file", |draft| {
                            edits::change_shape_field(draft, &node, "file", set_text(file))
                        });
                    });
                });
            }
            if !file.is_empty() && widgets::icon_button(ui, Icon::X, "Use no file", false).clicked() {
                self.change(cx, set_text("".into()));
            }
        });
    }

    fn flag(&self, ui: &mut Ui, cx: &mut Cx, is_on: bool) {
        let icon = if is_on { Icon::SquareCheck } else { Icon::Square };
        if widgets::property_row(ui, &self.label, |ui| widgets::icon_button(ui, icon, &self.label, is_on))
            .clicked()
        {
            self.change(cx, |field| {
                if let FieldMut::Flag(own) = field {
                    *own ^= true;
                }
            });
        }
    }

    fn choice(&self, ui: &mut Ui, cx: &mut Cx, chosen: &str) {
        let mut shape = self.shape.clone();
        let Some(FieldMut::Choice(choice)) = shape.field_mut(self.name) else { return };
        let (name, options) =
            (format!("Choose the {}", self.name), choice.options().iter().copied().zip(0..));
        let picked = widgets::property_row(ui, &self.label, |ui| {
            // In line with the fields that have a diamond beside them.
            let size = egui::vec2(ui.available_width() - theme::ROW, theme::ROW);
            ui.allocate_ui(size, |ui| picker::choose_among(ui, &name, chosen, options)).inner
        });
        if let Some(index) = picked {
            self.change(cx, move |field| {
                if let FieldMut::Choice(own) = field {
                    own.choose(index);
                }
            });
        }
    }

    fn points(&self, ui: &mut Ui, cx: &mut Cx, count: usize) {
        widgets::property_row(ui, &self.label, |ui| {
            ui.label(count.to_string());
            let node = self.node.clone();
            let adds = widgets::icon_button(ui, Icon::Plus, "Add a segment", false)
                .on_hover_text("Add a segment at the end");
            let removes = widgets::icon_button(ui, Icon::Minus, "Remove a segment", false)
                .on_hover_text("Remove the last segment");
            if adds.clicked() {
                cx.edit("Add segment", move |draft| edits::add_segment(draft, &node));
            } else if removes.clicked() {
                cx.edit("Remove segment", move |draft| edits::remove_segment(draft, &node));
            }
        });
    }
}
