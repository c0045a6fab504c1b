//! The window around the panels: the bars above and below, and the resizable regions between.

mod sound_state;
mod status_line;
mod top_bar;

use egui::{
    Align, CentralPanel, Frame, IdSalt, Layout, Margin, Panel as Side, PanelState, Stroke, Ui, UiBuilder,
    vec2,
};

use crate::editor::Notice;
use crate::panel::{Cx, Panel};
use crate::view::Region;
use crate::{theme, widgets};

const STRIP_HEIGHT: f32 = 30.0;
/// What a timeline leaves to the tabs under it, so that a curve can still be read.
const TABS_HEIGHT: f32 = STRIP_HEIGHT + 120.0;
/// A list's title, and the space under its last row.
const LIST_MARGINS: f32 = 48.0;

type Panels = [Box<dyn Panel>];

pub(crate) fn show(ui: &mut Ui, cx: &mut Cx, panels: &mut Panels, notice: Option<&Notice>) {
    resize_interface(ui.ctx(), cx);
    let bare = Frame::new().fill(theme::PANEL);
    let bar = bare.inner_margin(Margin::symmetric(8, 0));
    let height = ui.available_height();
    Side::top("top bar").exact_size(40.0).frame(bar).show(ui, |ui| top_bar::show(ui, cx));
    let status = Side::bottom("status line").exact_size(26.0).frame(bar).show(ui, |ui| ui.max_rect()).inner;

    fitted(ui, Side::bottom, "lower area", (height / 2.0).round(), height)
        .size_range(120.0..=(height - 220.0).max(120.0))
        .frame(bare)
        .show(ui, |ui| lower_area(ui, cx, panels));
    let lists =
        Side::left("lists").default_size(240.0).size_range(170.0..=420.0).frame(bare).show(ui, |ui| {
            let most = (ui.available_height() - 90.0).max(60.0);
            let animations = fitted_list(ui, "animations", cx.session.scene().animations.len() + 1);
            // Painting a mask needs the whole column for the tree.
            if !cx.view.blend.is_painting {
                let animations = animations.size_range(60.0..=most).frame(bare);
                animations.show(ui, |ui| fill(ui, cx, panels, Region::Animations));
            }
            fill(ui, cx, panels, Region::Nodes);
        });
    cx.view.list_width = lists.response.rect.width();
    let inspector = Side::right("inspector").default_size(304.0).size_range(260.0..=480.0).frame(bare);
    inspector.show(ui, |ui| fill(ui, cx, panels, Region::Inspector));
    let stage = CentralPanel::no_frame().frame(Frame::new().fill(theme::BACKGROUND));
    stage.show(ui, |ui| fill(ui, cx, panels, Region::Stage));

    // Last, so that it has this frame's hint.
    status_line::show(&mut ui.new_child(UiBuilder::new().max_rect(status)), status, cx, notice);
}

/// A panel that is `height` high until it is dragged to another, and then keeps its share of the `room` that it is in.
fn fitted(ui: &Ui, new: fn(&'static str) -> Side, name: &'static str, height: f32, room: f32) -> Side {
    let (id, now) = (ui.scope_id().with_salt(IdSalt::new(name)), [height, room.max(1.0)]);
    ui.data_mut(|data| {
        let before = std::mem::replace(data.get_persisted_mut_or(id.with("fit"), now), now);
        if let Some(mut state) = data.get_persisted::<PanelState>(id).filter(|_| before != now) {
            let is_dragged = (state.size().y - before[0]).abs() > 1.5;
            state.outer_rect.set_height(if is_dragged {
                state.size().y * now[1] / before[1]
            } else {
                height
            });
            data.insert_persisted(id, state);
        }
    });
    new(name).resizable(true).default_size(height)
}

/// A panel as high as its `rows`, within half of the column.
fn fitted_list(ui: &Ui, name: &'static str, rows: usize) -> Side {
    let room = ui.available_height();
    let most = ((room / 2.0 - LIST_MARGINS) / theme::ROW).round().clamp(2.0, 8.0);
    fitted(ui, Side::top, name, LIST_MARGINS + most.min(rows.max(2) as f32) * theme::ROW, room)
}

fn resize_interface(context: &egui::Context, cx: &Cx) {
    let zoom = context.zoom_factor();
    for (id, zoom) in [("view.larger", zoom + 0.1), ("view.smaller", zoom - 0.1), ("view.normal_size", 1.0)] {
        if cx.asked(id) {
            context.set_zoom_factor(((zoom * 10.0).round() / 10.0).clamp(0.5, 3.0));
        }
    }
}

fn lower_area(ui: &mut Ui, cx: &mut Cx, panels: &mut Panels) {
    let session = cx.session;
    let is_present =
        |panels: &Panels, region| panels.iter().any(|own| own.region() == region && own.applies(session));
    if is_present(panels, Region::Timeline) {
        let height = ui.available_height();
        let tabs = (height / 3.0).max(TABS_HEIGHT).min(height / 2.0);
        let timeline = fitted(ui, Side::top, "timeline", (height - tabs).round(), height);
        let sizes = 60.0..=(height - STRIP_HEIGHT).max(60.0);
        timeline.size_range(sizes).frame(Frame::new().fill(theme::PANEL)).show(ui, |ui| {
            tabbed(ui, cx, panels, &[Region::Timeline]);
        });
    }
    let tabs: Vec<_> = Region::TABS.into_iter().filter(|tab| is_present(panels, *tab)).collect();
    tabbed(ui, cx, panels, &tabs);
}

/// A strip of titles over the panel of the one that is open.
fn tabbed(ui: &mut Ui, cx: &mut Cx, panels: &mut Panels, tabs: &[Region]) {
    let Some(open) = tabs.iter().find(|tab| **tab == cx.view.tab).or(tabs.first()).copied() else {
        return ui.take_available_space();
    };
    ui.spacing_mut().item_spacing.y = 0.0;
    let (_, strip) = ui.allocate_space(vec2(ui.available_width(), STRIP_HEIGHT));
    ui.painter().hline(strip.x_range(), strip.bottom() - 0.5, Stroke::new(1.0, theme::LINE));
    let row = UiBuilder::new().id_salt(("strip", open)).max_rect(strip.shrink2(vec2(8.0, 0.0)));
    let mut row = ui.new_child(row.layout(Layout::left_to_right(Align::Center)));
    row.spacing_mut().item_spacing.x = 2.0;
    for &tab in tabs {
        if widgets::tab(&mut row, tab.title(), tab == open).clicked() && tab != open {
            cx.act(move |editor| editor.view.tab = tab);
        }
    }
    if let Some(panel) = panels.iter_mut().find(|panel| panel.region() == open) {
        row.with_layout(Layout::right_to_left(Align::Center), |ui| panel.header(ui, cx));
    }
    fill(ui, cx, panels, open);
}

/// Gives the rest of `ui` to a region's panel, which can neither overflow nor shrink it.
fn fill(ui: &mut Ui, cx: &mut Cx, panels: &mut Panels, region: Region) {
    let rect = ui.available_rect_before_wrap();
    if ui.rect_contains_pointer(rect) && ui.ctx().dragged_id().is_none() {
        cx.view.pointed = Some(region);
    }
    if let Some(panel) = panels.iter_mut().find(|panel| panel.region() == region) {
        let mut inner = ui.new_child(UiBuilder::new().id_salt(region).max_rect(rect));
        // The stage comes after the borders around it, so it must give way for them to be grabbed from its side.
        let inside = rect.shrink(ui.style().interaction.resize_grab_radius_side + 1.0);
        let is_on_border = ui
            .ctx()
            .pointer_hover_pos()
            .is_some_and(|at| rect.expand(1.0).contains(at) && !inside.contains(at));
        let gives_way = region == Region::Stage && is_on_border && ui.ctx().dragged_id().is_none();
        inner.shrink_clip_rect(if gives_way { inside } else { rect });
        inner.reset_style();
        panel.show(&mut inner, cx);
    }
    ui.advance_cursor_after_rect(rect);
}
