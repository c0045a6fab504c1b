//! The rows' titles, on the left.

use egui::{Align2, Rect, ScrollArea, Ui, UiBuilder, vec2};
use lissom::StepId;

use super::layout::Layout;
use super::menu;
use super::row::Row;
use crate::panel::Cx;
use crate::widgets::{self, ListRow, Mark};
use crate::{menus, theme};

/// Scrolls to `scroll`, and returns where the wheel has left it and any group whose arrow was clicked.
pub(super) fn show(
    ui: &mut Ui,
    cx: &mut Cx,
    layout: &Layout,
    area: Rect,
    scroll: f32,
) -> (f32, Option<StepId>) {
    let mut toggled = None;
    let mut ui = ui.new_child(UiBuilder::new().max_rect(area));
    let list =
        ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).vertical_scroll_offset(scroll);
    let shown = list.show_viewport(&mut ui, |ui, view| {
        let (_, all) = ui.allocate_space(vec2(ui.available_width(), layout.height + 8.0));
        for (index, row) in layout.rows.iter().enumerate().skip(layout.row_at(view.top())) {
            if row.top > view.bottom() {
                break;
            }
            let rect = Rect::from_min_size(all.min + vec2(0.0, row.top), vec2(all.width(), row.height));
            toggled = title(ui, cx, layout, index, row, rect).or(toggled);
        }
    });
    (shown.state.clamped_offset().y, toggled)
}

fn title(ui: &mut Ui, cx: &mut Cx, layout: &Layout, index: usize, row: &Row, rect: Rect) -> Option<StepId> {
    let group = row.group.map(|position| layout.plan.steps[position].step.id);
    let is_tall = row.is_open.is_some() && row.height > theme::ROW;
    let line = ListRow {
        name: &row.title,
        depth: row.depth,
        mark: row.is_open.map_or(Mark::None, Mark::Fold),
        detail: if is_tall { "" } else { &row.detail },
        is_selected: group.is_some_and(|id| cx.session.selection().steps.contains(&id)),
        is_dimmed: row.is_open == Some(true) || layout.frames.is_some(),
        ..ListRow::default()
    };
    let first = if is_tall { rect.with_max_y(rect.top() + theme::ROW) } else { rect };
    let shown = line.show_at(ui, ui.make_persistent_id(index), first);
    if is_tall {
        let second =
            rect.with_min_y(first.bottom() - 4.0).with_min_x(rect.left() + 32.0 + 14.0 * row.depth as f32);
        widgets::paint_text(
            ui.painter(),
            second,
            Align2::LEFT_CENTER,
            &row.detail,
            theme::small(),
            theme::TEXT_WEAK,
        );
    }
    if shown.response.hovered() {
        cx.hint(if group.is_some() { "Click: select the group" } else { "Click: select the row's steps" });
    }
    if shown.response.clicked() || shown.response.secondary_clicked() {
        let steps = row.bars.iter().map(|own| &layout.plan.steps[*own].step);
        let moving = steps.filter(|step| !lissom_model::is_gap(&step.kind)).map(|step| step.id);
        let steps = group.map_or_else(|| moving.collect(), |group| [group].into());
        let node = Some(row.title.clone())
            .filter(|name| row.is_open.is_none() && cx.session.scene().node(name).is_some());
        cx.select(|selection| {
            selection.steps = steps;
            node.into_iter().for_each(|node| selection.pick_node(node, false));
        });
    }
    menus::context_menu(&shown.response, |ui| menu::context(ui, cx));
    group.filter(|_| shown.is_fold_clicked || (shown.response.double_clicked() && row.is_open.is_some()))
}
