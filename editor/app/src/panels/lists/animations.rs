//! The list of animations. Clicking one opens it.

use egui::{Sense, Ui};
use lissom::{AnimationSource, Name};
use lissom_model::edits;

use super::header::Header;
use super::rows::{Rows, dropped};
use crate::command::Menu;
use crate::panel::{Cx, Panel};
use crate::view::Region;
use crate::widgets::{Icon, ListRow, Mark};
use crate::{menus, theme};

#[derive(Default)]
pub struct Animations {
    header: Header,
    dragged: Option<Name>,
    /// What was open in the last frame, so that a newly opened animation can be scrolled to.
    open: Option<Name>,
}

impl Panel for Animations {
    fn region(&self) -> Region {
        Region::Animations
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Cx) {
        self.header.show(ui, cx, "animation", ..1, false);
        let all = cx.session.scene().animations.iter().enumerate();
        let listed: Vec<_> = all.filter(|(_, source)| self.header.matches(&source.name)).collect();
        if let Some((_, first)) = listed.first().filter(|_| self.header.is_entered) {
            let name = first.name.clone();
            cx.select(move |selection| selection.open(Some(name)));
        }
        Rows::scroll(ui, listed.len() + 1, |ui, rows| {
            let ground = ui.interact(rows.view, ui.make_persistent_id("ground"), Sense::CLICK);
            menus::context_menu(&ground, |ui| menus::groups(ui, cx, Menu::Add, ..1));

            let open = &cx.session.selection().animation;
            let mut visible = rows.visible();
            let is_new = std::mem::replace(&mut self.open, open.clone()) != *open;
            if is_new || self.header.is_cleared || cx.asked("animation.rename") {
                let position = listed.iter().position(|(_, source)| Some(&source.name) == open.as_ref());
                if let Some(position) = position {
                    ui.scroll_to_rect_animation(
                        rows.rect(position),
                        None,
                        egui::style::ScrollAnimation::none(),
                    );
                    visible = 0..rows.count;
                }
            }
            for position in visible {
                match listed.get(position) {
                    Some((_, source)) => self.row(ui, cx, source, rows.rect(position)),
                    None => rest_row(ui, cx, rows.rect(position)),
                }
            }

            let gap = self.dragged.as_ref().and_then(|_| rows.follow_drag(ui));
            let gap = gap.map(|position| listed.len().min(position.round() as usize));
            gap.inspect(|gap| rows.paint_gap(ui, *gap));
            if let Some((name, gap)) = dropped(ui, &mut self.dragged).zip(gap) {
                let index = listed.get(gap).map_or(cx.session.scene().animations.len(), |(index, _)| *index);
                cx.edit("Move animation", move |draft| edits::move_animation(draft, &name, index));
            }
        });
    }
}

impl Animations {
    fn row(&mut self, ui: &mut Ui, cx: &mut Cx, source: &AnimationSource, rect: egui::Rect) {
        let name = source.name.clone();
        let is_current = cx.session.selection().animation.as_ref() == Some(&name);
        let row = ListRow {
            name: &name,
            mark: Mark::Square(theme::motion_color(&source.motion)),
            detail: source.motion.kind_name(),
            is_current,
            starts_renaming: is_current && cx.asked("animation.rename"),
            ..ListRow::default()
        };
        let row = row.show_at(ui, ui.make_persistent_id(("animation", &name)), rect);
        if row.response.hovered() {
            cx.hint("Click: open · Double-click: rename · Drag: reorder, or play in the timeline · Right-click: more");
        }
        if row.response.drag_started_by(egui::PointerButton::Primary) {
            self.dragged = Some(name.clone());
            // For the timeline, which plays what is dropped on it.
            row.response.dnd_set_drag_payload(name.clone());
        }
        if let Some(typed) = row.renamed {
            let name = name.clone();
            cx.edit("Rename animation", move |draft| edits::rename_animation(draft, &name, &typed));
        }
        if row.response.clicked() || row.response.secondary_clicked() {
            cx.select(move |selection| selection.open(Some(name)));
        }
        if row.response.double_clicked() && is_current {
            cx.run("animation.rename");
        }
        menus::context_menu(&row.response, |ui| {
            cx.menu_items(ui, &["animation.rename", "animation.duplicate", "-", "animation.delete"]);
        });
    }
}

fn rest_row(ui: &mut Ui, cx: &mut Cx, rect: egui::Rect) {
    let is_current = cx.session.selection().animation.is_none();
    let mark = Mark::Icon(Icon::PersonStanding);
    let row = ListRow { name: "Rest pose", mark, is_current, is_dimmed: !is_current, ..ListRow::default() };
    let row = row.show_at(ui, ui.make_persistent_id("rest"), rect).response;
    if row.hovered() {
        cx.hint("Click: edit the values that nodes have where no animation drives them");
    }
    if row.clicked() {
        cx.select(|selection| selection.open(None));
    }
}
