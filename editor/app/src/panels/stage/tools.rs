//! The controls that float over the stage: tools, switches, and notes about files.

use egui::{Align, Layout, Rect, RichText, Ui, UiBuilder};
use lissom_model::edits;
use lissom_stage::{Link, Missing, Scenery};

use crate::editor::Editor;
use crate::panel::Cx;
use crate::widgets::Icon;
use crate::{theme, widgets};

const MARGIN: f32 = 6.0;
/// Of the row of tools, with its margins.
pub const HEIGHT: f32 = theme::ROW + 4.0 + 2.0 * MARGIN;
/// Narrower than this, the switches are icons.
const ROOM_FOR_WORDS: f32 = 720.0;
const NOTES_SHOWN: usize = 3;

const TOOLS: [(&str, Icon, &str); 5] = [
    ("Move", Icon::Move, "stage.move"),
    ("Rotate", Icon::RotateCw, "stage.rotate"),
    ("Scale", Icon::Scaling, "stage.scale"),
    ("Reach", Icon::Hand, "stage.reach"),
    ("Local", Icon::Axis3d, "stage.local"),
];
/// From the right.
const OVERLAYS: [(&str, Icon, &str); 4] = [
    ("Bones", Icon::Bone, "stage.bones"),
    ("Arrows", Icon::MoveUpRight, "stage.arrows"),
    ("Paths", Icon::Spline, "stage.paths"),
    ("Ghosts", Icon::Ghost, "stage.ghosts"),
];
const VIEWS: [(&str, Icon, &str); 2] =
    [("Output", Icon::Video, "stage.output"), ("2D", Icon::Square, "stage.flat")];

fn corner(ui: &mut Ui, rect: Rect, layout: Layout) -> Ui {
    ui.new_child(UiBuilder::new().max_rect(rect.shrink(MARGIN)).layout(layout))
}

pub fn show(ui: &mut Ui, cx: &mut Cx, rect: Rect) {
    let mut group = |ui: &mut Ui, buttons: &[(&str, Icon, &str)]| {
        widgets::pill(ui, |ui| {
            for &(label, icon, id) in buttons {
                _ = if rect.width() < ROOM_FOR_WORDS {
                    cx.icon_button(ui, icon, id)
                } else {
                    cx.chip(ui, label, id)
                };
            }
        });
    };
    group(&mut corner(ui, rect, Layout::left_to_right(Align::Min)), &TOOLS);
    let mut right = corner(ui, rect, Layout::right_to_left(Align::Min));
    group(&mut right, &OVERLAYS);
    group(&mut right, &VIEWS);
}

/// A column of notes that grows up from the bottom left.
pub fn notes(ui: &mut Ui, rect: Rect) -> Ui {
    corner(ui, rect, Layout::bottom_up(Align::Min))
}

/// One line of [`notes`].
pub fn note(ui: &mut Ui, icon: Icon, color: egui::Color32, contents: impl FnOnce(&mut Ui)) {
    ui.allocate_ui_with_layout(
        egui::vec2(ui.available_width(), theme::ROW + 4.0),
        Layout::left_to_right(Align::Min),
        |ui| {
            widgets::pill(ui, |ui| {
                ui.spacing_mut().item_spacing.x = 6.0;
                ui.add_space(6.0);
                widgets::paint_icon(
                    &ui.painter().clone(),
                    ui.allocate_space(egui::vec2(16.0, theme::ROW)).1.center(),
                    icon,
                    14.0,
                    color,
                );
                contents(ui);
            });
        },
    );
}

pub fn show_files(ui: &mut Ui, cx: &mut Cx, scenery: &Scenery) {
    if scenery.is_loading() {
        note(ui, Icon::Hourglass, theme::TEXT_WEAK, |ui| {
            ui.weak("Loading the model…");
            ui.add_space(6.0);
        });
        ui.request_repaint_after(std::time::Duration::from_millis(50));
    }
    for Missing { link, path, cause } in scenery.missing().iter().take(NOTES_SHOWN) {
        note(ui, Icon::TriangleAlert, theme::WARNING, |ui| {
            let name = path.file_name().unwrap_or_default().display();
            ui.label(format!("Cannot read the {} {name}", link.noun()))
                .on_hover_text(format!("{}: {cause}", path.display()));
            if widgets::chip(ui, "Relink…", true).clicked() {
                let link = link.clone();
                cx.act(move |editor| relink(editor, link));
            }
        });
    }
    if let [first, others @ ..] = scenery.warnings() {
        note(ui, Icon::Info, theme::TEXT_WEAK, |ui| {
            let all = scenery.warnings().get(..12).unwrap_or(scenery.warnings());
            let more = if others.is_empty() { String::new() } else { format!("1 of {}: ", others.len() + 1) };
            let text = RichText::new(format!("{more}{first}")).color(theme::TEXT_WEAK);
            ui.add(egui::Label::new(text).truncate().show_tooltip_when_elided(false))
                .on_hover_text(all.join("\n"));
            ui.add_space(6.0);
        });
    }
}

fn relink(editor: &mut Editor, link: Link) {
    editor.choose_file("Relink", link.extensions(), None, move |editor, path| {
        editor.edit("Relink", |draft| match link {
            Link::Model(model) => edits::relink_model(draft, model, None, &path),
            Link::Texture { model, name } => edits::relink_model(draft, model, Some(name), &path),
            Link::Image(file) | Link::Font(file) => edits::relink_files(draft, &[(file, path)]),
        });
    });
}
