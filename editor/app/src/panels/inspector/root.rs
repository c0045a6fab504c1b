//! The travel and turn that the open animation gives its root, as a game would read them.

use egui::{Align2, Pos2, Rect, Shape, Stroke, Ui, Vec2, pos2, vec2};
use lissom::{Name, RootMotion, Time};
use lissom_model::blends;

use crate::panel::Cx;
use crate::widgets;
use crate::{picker, theme};

const AUTOMATIC: &str = "Choose automatically";
const STEPS: u32 = 48;

pub fn root_motion(ui: &mut Ui, cx: &mut Cx) {
    let session = cx.session;
    let Some((animation, root)) = session.animation().zip(session.root()) else { return };
    widgets::section(ui, "root motion", |ui| {
        widgets::heading(ui, "Root motion", |ui| cx.chip(ui, "Play in place", "root.in_place"));
        let nodes = session.scene().nodes.iter().map(|node| node.name.clone());
        let names = || std::iter::once(Name::from(AUTOMATIC)).chain(nodes).collect();
        let current = animation.rig().name(root.node);
        if let Some(node) =
            widgets::property_row(ui, "Root", |ui| picker::choose(ui, "Root node", current, names))
        {
            cx.act(move |editor| {
                editor.session.change_rooting(|own| own.node = (*node != *AUTOMATIC).then_some(node))
            });
        }
        widgets::property_row(ui, "Includes", |ui| {
            if widgets::chip(ui, "Turning", root.turns).clicked() {
                cx.act(|editor| editor.session.change_rooting(|own| own.turns ^= true));
            }
            if widgets::chip(ui, "Height", root.climbs).clicked() {
                cx.act(|editor| editor.session.change_rooting(|own| own.climbs ^= true));
            }
        });
        let path = blends::ground_path(animation, session.parameters(), &root, STEPS);
        let lap = path[path.len() - 1];
        if blends::Going::along(&path, session.pose(), &root).is_on_the_spot() {
            widgets::property_row(ui, "Travel", |ui| {
                ui.label("None");
                if cx.applies(cx.commands.get("root.from_feet")) {
                    cx.chip(ui, "Add from the feet", "root.from_feet");
                }
            });
            return;
        }
        let distance = glam::Vec3::from(lap.travel).length();
        let speed = blends::speed(animation, session.parameters(), &root);
        widgets::property_row(ui, "Travel", |ui| ui.label(format!("{distance:.2}, at {speed:.2} a second")));
        widgets::property_row(ui, "Turn", |ui| {
            ui.label(format!("{:.1}°", (lap.turn.to_degrees() * 10.0).round() / 10.0 + 0.0))
        });
        let now = animation.root_motion(
            &root,
            Time::ZERO,
            session.time().min(session.duration()),
            session.parameters(),
        );
        let (_, map) = ui.allocate_space(vec2(ui.available_width(), 96.0));
        paint_path(ui, map, &path, now);
    });
}

/// Seen from above with z to the right, and dotted at equal times.
fn paint_path(ui: &Ui, map: Rect, path: &[RootMotion], now: RootMotion) {
    let flat = |place: &RootMotion| pos2(place.travel[2], -place.travel[0]);
    let bounds = Rect::from_points(&path.iter().map(flat).collect::<Vec<_>>());
    let room = map.shrink(12.0).with_min_y(map.top() + 28.0);
    let scale = (room.size() / bounds.size().max(Vec2::splat(1e-3))).min_elem();
    let shown = |place: &RootMotion| -> Pos2 { room.center() + (flat(place) - bounds.center()) * scale };
    let painter = ui.painter_at(map);
    painter.rect_filled(map, theme::RADIUS, theme::BACKGROUND);
    let corner = map.left_top() + vec2(6.0, 4.0);
    painter.text(corner, Align2::LEFT_TOP, "From above, +z to the right", theme::small(), theme::TEXT_FAINT);
    painter.add(Shape::line(
        path.iter().map(shown).collect(),
        Stroke::new(1.5, theme::CLIP.gamma_multiply(0.6)),
    ));
    painter.extend(path.iter().step_by(4).map(|place| Shape::circle_filled(shown(place), 2.0, theme::CLIP)));
    let (ahead, center) = (Vec2::angled(-now.turn), shown(&now));
    let corners = [ahead * 9.0, ahead * -5.0 - ahead.rot90() * 5.5, ahead * -5.0 + ahead.rot90() * 5.5];
    painter.add(Shape::convex_polygon(
        corners.map(|corner| center + corner).into(),
        theme::ACCENT,
        Stroke::NONE,
    ));
}
