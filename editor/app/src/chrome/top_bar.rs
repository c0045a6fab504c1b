//! The menus, the document's name, the transport and the way into the palette.

use egui::accesskit::Role;
use egui::{
    Align, Align2, Layout, Rect, Response, Sense, Shape, Stroke, Ui, UiBuilder, WidgetInfo, pos2, vec2,
};
use lissom_model::Transport;

use crate::panel::Cx;
use crate::widgets::{self, Icon, Number};
use crate::{menus, theme};

/// The transport and the auto-key switch together.
const TRANSPORT_WIDTH: f32 = 470.0;
/// The transport leaves this much for the document's name if it can.
const NAME_WIDTH: f32 = 150.0;
const SEARCH_WIDTH: f32 = 200.0;

pub(super) fn show(ui: &mut Ui, cx: &mut Cx) {
    let bar = ui.max_rect();
    let part = |ui: &mut Ui, from: f32, to: f32, height: f32| {
        let rect = Rect::from_min_max(
            pos2(from, bar.center().y - height / 2.0),
            pos2(to, bar.center().y + height / 2.0),
        );
        ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::left_to_right(Align::Center)))
    };
    let menus_end = menus::bar(&mut part(ui, bar.left(), bar.right(), theme::ROW), cx);

    let start = (bar.center().x - 175.0)
        .max(menus_end + NAME_WIDTH)
        .min(bar.right() - TRANSPORT_WIDTH - 34.0)
        .max(menus_end + 4.0);
    let name = cx.session.title();
    let room = bar.with_min_x(menus_end + 20.0).with_max_x(start - 20.0);
    let name =
        widgets::paint_text(ui.painter(), room, Align2::LEFT_CENTER, &name, theme::body(), theme::TEXT_WEAK);
    if cx.session.needs_saving() {
        ui.painter().circle_filled(name.right_center() + vec2(8.0, 0.0), 2.5, theme::TEXT_WEAK);
    }

    let mut middle = part(ui, start, start + TRANSPORT_WIDTH, theme::ROW + 4.0);
    widgets::pill(&mut middle, |ui| transport(ui, cx));
    cx.button(&mut middle, "key.auto", auto_key_switch);

    if bar.right() - SEARCH_WIDTH >= start + TRANSPORT_WIDTH {
        let keys = cx.shortcut_label(ui, cx.commands.get("help.palette"));
        let mut right = part(ui, bar.right() - SEARCH_WIDTH, bar.right(), 26.0);
        cx.button(&mut right, "help.palette", |ui, name, _| search_button(ui, name, &keys));
    } else {
        cx.icon_button(
            &mut part(ui, bar.right() - theme::ROW, bar.right(), theme::ROW),
            Icon::Search,
            "help.palette",
        );
    }
    ui.take_available_space();
}

fn transport(ui: &mut Ui, cx: &mut Cx) {
    cx.icon_button(ui, Icon::SkipBack, "play.start");
    cx.button(ui, "play.backward", |ui, name, is_on| play_button(ui, name, is_on, -1.0));
    cx.button(ui, "play.forward", |ui, name, is_on| play_button(ui, name, is_on, 1.0));
    cx.icon_button(ui, Icon::SkipForward, "play.end");

    let (time, rate) = (cx.session.time(), cx.session.frame_rate());
    if let Some(change) = Number::seconds("Time", time).bare(theme::strong_sized(14.0)).show_sized(ui, 80.0) {
        cx.seek(cx.dragged_time(change));
    }
    let quiet = |name, value: f64| Number::new(name, value).bare(theme::body()).color(theme::TEXT_WEAK);
    let frame = quiet("Frame", rate.frame(time) as f64).prefix("f ").decimals(0).speed(0.25).range(0.0..=1e9);
    if let Some(change) = frame.show_sized(ui, 56.0) {
        cx.seek(rate.time(change.value.round() as i64));
    }
    let speed = cx.session.transport().rate();
    let decimals = if speed.fract() == 0.0 { 0 } else { 2 };
    let speed = quiet("Playback rate", speed).suffix("×").decimals(decimals).range(Transport::RATES);
    if let Some(change) = speed.show_sized(ui, 48.0) {
        cx.act(move |editor| editor.session.steer(|transport| transport.set_rate(change.value)));
    }
    cx.chip(ui, "Loop", "play.loop");
}

/// A solid triangle that points along `way`, or two bars while it is playing.
fn play_button(ui: &mut Ui, name: &str, is_playing: bool, way: f32) -> Response {
    let response = ui.allocate_response(vec2(28.0, theme::ROW), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, ui.is_enabled(), is_playing, name));
    let (center, painter) = (response.rect.center(), ui.painter());
    if response.hovered() {
        painter.rect_filled(response.rect, theme::RADIUS, theme::HOVER);
    }
    if is_playing {
        for x in [-3.5, 3.5] {
            painter.rect_filled(
                Rect::from_center_size(center + vec2(x, 0.0), vec2(4.0, 13.0)),
                1.0,
                theme::ACCENT,
            );
        }
    } else {
        let corners = [vec2(-5.0, -7.0), vec2(7.0, 0.0), vec2(-5.0, 7.0)].map(|corner| center + corner * way);
        let color = if way > 0.0 { theme::ACCENT } else { theme::TEXT };
        painter.add(Shape::convex_polygon(corners.into(), color, Stroke::NONE));
    }
    response
}

fn auto_key_switch(ui: &mut Ui, name: &str, is_on: bool) -> Response {
    let response = ui.allocate_response(vec2(96.0, theme::ROW), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Switch, true, is_on, name));
    let (rect, painter) = (response.rect, ui.painter());
    if response.hovered() {
        painter.rect_filled(rect, theme::RADIUS, theme::HOVER);
    }
    let lamp = rect.left_center() + vec2(14.0, 0.0);
    if is_on {
        painter.circle_filled(lamp, 5.0, theme::RECORD);
    } else {
        painter.circle_stroke(lamp, 4.5, Stroke::new(1.2, theme::TEXT_WEAK));
    }
    let color = if is_on { theme::TEXT } else { theme::TEXT_WEAK };
    painter.text(lamp + vec2(13.0, 0.0), Align2::LEFT_CENTER, name, theme::body(), color);
    response
}

fn search_button(ui: &mut Ui, name: &str, keys: &str) -> Response {
    let response = ui.allocate_response(ui.available_size(), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name));
    let (inner, painter) = (response.rect.shrink2(vec2(10.0, 0.0)), ui.painter());
    painter.rect_filled(
        response.rect,
        theme::RADIUS,
        if response.hovered() { theme::HOVER } else { theme::RAISED },
    );
    painter.text(inner.left_center(), Align2::LEFT_CENTER, name, theme::body(), theme::TEXT_WEAK);
    painter.text(inner.right_center(), Align2::RIGHT_CENTER, keys, theme::small(), theme::TEXT_FAINT);
    response
}
