//! The rotation lens: four ways between two of a node's rotations, side by side.

mod ends;
mod globe;

use egui::accesskit::Role;
use egui::{
    Align2, CursorIcon, Rangef, Rect, ScrollArea, Sense, Shape, Stroke, Ui, UiBuilder, WidgetInfo, pos2, vec2,
};
use ends::End;
use glam::{DQuat, DVec3};
use globe::{Globe, part};
use lissom::{Name, Time};
use lissom_model::blends::{Method, Turn};

use crate::panel::{Cx, Panel};
use crate::view::Region;
use crate::widgets::{self, Number, Slider};
use crate::{picker, theme};

const REST: &str = "Rest pose";
const CAPTION_HEIGHT: f32 = 46.0;
const PLOT_HEIGHT: f32 = 34.0;

pub struct Lens {
    orbit: DQuat,
    /// The ends that the user chose. With none they follow the selection and the playhead.
    chosen: Option<[End; 2]>,
    /// How far along the frame that is drawn in the accent colour is.
    share: f32,
    /// The playhead that `share` last followed.
    followed: Time,
}

impl Default for Lens {
    fn default() -> Self {
        let orbit = DQuat::from_rotation_x(0.4) * DQuat::from_rotation_y(-0.6);
        Self { orbit, chosen: None, share: 0.5, followed: Time::ZERO }
    }
}

impl Panel for Lens {
    fn region(&self) -> Region {
        Region::Lens
    }

    fn header(&mut self, ui: &mut Ui, _cx: &mut Cx) {
        let legend =
            "Dashed: from · Solid: to · Notches: each tenth of the time · White dots: SLERP's notches";
        ui.label(egui::RichText::new(legend).font(theme::small()).color(theme::TEXT_FAINT));
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Cx) {
        let (all, session) = (ui.max_rect(), cx.session);
        let node =
            ends::node(session).and_then(|name| Some((name, session.library().rig().node(name).ok()?)));
        let Some((name, node)) = node else {
            ui.painter().rect_filled(all, 0.0, theme::BACKGROUND);
            let text = "Select a node, or two of its rotation keys, to compare ways of turning it.";
            widgets::paint_text(
                ui.painter(),
                all,
                Align2::CENTER_CENTER,
                text,
                theme::body(),
                theme::TEXT_WEAK,
            );
            return;
        };
        let is_gone =
            |end: &End| end.animation.as_ref().is_some_and(|name| session.scene().motion(name).is_none());
        self.chosen.take_if(|ends| ends.iter().any(is_gone));
        let (ends, what) = self
            .chosen
            .clone()
            .map_or_else(|| ends::likeliest(session, name), |ends| (ends, "Two chosen poses"));
        self.follow_playhead(cx, &ends);
        let turn = Turn { from: ends[0].rotation(session, node), to: ends[1].rotation(session, node) };

        let (list, canvas) = all.split_left_right_at_x(all.left() + cx.view.list_width);
        ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(
            &mut ui.new_child(UiBuilder::new().max_rect(list)),
            |ui| {
                widgets::section(ui, "ends", |ui| self.choices(ui, cx, name, &ends, what, turn));
            },
        );
        ui.painter().rect_filled(canvas, 0.0, theme::BACKGROUND);
        self.turn_view(ui, cx, canvas, turn);
        let worst = Method::ALL
            .into_iter()
            .map(|method| turn.largest_difference(method).degrees)
            .fold(0.01, f64::max);
        for (method, cell) in Method::ALL.into_iter().zip(widgets::split_evenly(canvas.shrink(8.0), 4)) {
            self.cell(ui, cell, turn, method, worst);
        }
    }
}

impl Lens {
    fn follow_playhead(&mut self, cx: &Cx, [from, to]: &[End; 2]) {
        let (now, clip) = (cx.session.clip_time(), cx.session.clip().map(|(name, _)| name));
        let is_along = [from, to].iter().all(|end| end.animation.as_ref() == clip) && from.time != to.time;
        if std::mem::replace(&mut self.followed, now) != now && is_along {
            self.share =
                ((now - from.time).seconds() / (to.time - from.time).seconds()).clamp(0.0, 1.0) as f32;
        }
    }

    fn choices(&mut self, ui: &mut Ui, cx: &mut Cx, node: &str, ends: &[End; 2], what: &str, turn: Turn) {
        ui.add(egui::Label::new(egui::RichText::new(node).font(theme::strong())).truncate());
        widgets::heading(ui, "", |ui| {
            if self.chosen.is_some()
                && widgets::chip(ui, "Follow", false).on_hover_text("Follow the selection again").clicked()
            {
                self.chosen = None;
            }
            widgets::paint_text(
                ui.painter(),
                ui.max_rect(),
                Align2::LEFT_CENTER,
                what,
                theme::small(),
                theme::TEXT_WEAK,
            );
        });
        for (side, label) in ["From", "To"].into_iter().enumerate() {
            if let Some(end) = ui.push_id(label, |ui| end_rows(ui, cx, label, &ends[side])).inner {
                self.chosen.get_or_insert_with(|| ends.clone())[side] = end;
                ui.ctx().request_repaint();
            }
        }
        widgets::property_row(ui, "Apart", |ui| ui.label(format!("{:.2}°", turn.degrees())));
        widgets::property_row(ui, &format!("At {:.0}%", self.share * 100.0), |ui| {
            let range = Rangef::new(0.0, 1.0);
            let slider = Slider {
                name: "Share of the way",
                value: self.share,
                range,
                notch: None,
                color: theme::ACCENT,
            };
            // The row's id follows its label, which changes under the drag.
            let steady = UiBuilder::new().scope_id(egui::Id::unique("lens share")).max_rect(ui.max_rect());
            self.share = slider.show_at(&ui.new_child(steady), ui.max_rect()).1.unwrap_or(self.share);
        });
    }

    fn turn_view(&mut self, ui: &Ui, cx: &mut Cx, canvas: Rect, turn: Turn) {
        let response = ui.interact(canvas, ui.make_persistent_id("orbit"), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Rotation arcs"));
        if response.hovered() {
            cx.hint("Drag: orbit · Double-click: look along the axis of the turn");
        }
        let moved = response.drag_delta() * 0.01;
        self.orbit = (DQuat::from_scaled_axis(DVec3::new(moved.y.into(), moved.x.into(), 0.0)) * self.orbit)
            .normalize();
        if response.on_hover_cursor(CursorIcon::Grab).double_clicked() {
            self.orbit = DQuat::from_rotation_arc(turn.axis().normalize_or(DVec3::Z), DVec3::Z);
        }
    }

    /// `worst` is the top of every method's plot, in degrees.
    fn cell(&self, ui: &Ui, cell: Rect, turn: Turn, method: Method, worst: f64) {
        let (painter, found) = (ui.painter(), turn.largest_difference(method));
        let (caption, rest) = cell.split_top_bottom_at_y(cell.top() + CAPTION_HEIGHT);
        let (picture, plot) = rest.split_top_bottom_at_y(rest.bottom() - PLOT_HEIGHT);
        let digits = if found.degrees < 0.1 { 3 } else { 2 };
        let mut summary = match method {
            Method::Slerp => "The reference: a constant rate".into(),
            _ if found.degrees < 5e-4 => "The same as SLERP".into(),
            _ => format!("Up to {:.digits$}° off, at {:.0}%", found.degrees, found.share * 100.0),
        };
        if method == Method::Matrix && turn.shrinkage() < 0.995 {
            summary += &format!("; shrinks to {:.0}%", turn.shrinkage() * 100.0);
        }
        let (title, note) = caption.split_top_bottom_at_y(caption.top() + 20.0);
        let name = if method == Method::Nlerp { "NLERP, as blends use" } else { method.name() };
        widgets::paint_text(painter, title, Align2::CENTER_CENTER, name, theme::strong(), theme::TEXT);
        widgets::paint_text(painter, note, Align2::CENTER_TOP, &summary, theme::small(), theme::TEXT_WEAK);
        let label = ui.interact(caption, ui.make_persistent_id(method.name()), Sense::hover());
        label.widget_info(|| WidgetInfo::labeled(Role::Label, true, format!("{}: {summary}", method.name())));

        let radius = (picture.size().min_elem() / 2.0 - 10.0).max(8.0);
        Globe { painter, center: picture.center(), radius, orbit: self.orbit }.paint(
            turn,
            method,
            self.share.into(),
        );

        let plot = Rect::from_center_size(plot.center(), vec2(2.0 * radius, PLOT_HEIGHT - 8.0));
        let place = |share: f64| {
            let height = (turn.difference(method, share).degrees / worst) as f32 * plot.height();
            pos2(egui::lerp(plot.x_range(), share as f32), plot.bottom() - height)
        };
        painter.hline(plot.x_range(), plot.bottom(), Stroke::new(1.0, theme::LINE));
        painter.add(Shape::line(
            (0..=48).map(|step| place(part(step, 48))).collect(),
            Stroke::new(1.3, theme::TEXT_WEAK),
        ));
        painter.circle_filled(place(self.share.into()), 3.0, theme::ACCENT);
    }
}

/// Returns the end as changed.
fn end_rows(ui: &mut Ui, cx: &Cx, label: &str, end: &End) -> Option<End> {
    let scene = cx.session.scene();
    let names = || {
        std::iter::once(Name::from(REST)).chain(scene.animations.iter().map(|own| own.name.clone())).collect()
    };
    let shown = end.animation.as_deref().unwrap_or(REST);
    let picked = widgets::property_row(ui, label, |ui| {
        picker::choose(ui, &format!("{label} animation"), shown, names)
    });
    let name = format!("{label} time");
    let field = |ui: &mut Ui| Number::seconds(&name, end.time).show(ui);
    let typed = widgets::property_row(ui, "", |ui| end.animation.as_ref().and_then(|_| field(ui)));
    let picked = picked.map(|name| End { animation: scene.motion(&name).map(|_| name), time: end.time });
    picked.or_else(|| Some(End { time: cx.dragged_time(typed?), ..end.clone() }))
}
