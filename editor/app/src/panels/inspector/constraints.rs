//! The active node's `reach` and `aim`, and the reference that blends use for it.

use egui::{Align2, Popup, Ui};
use lissom::{Aim, Motion, Name, Node, Property, Reach, Target};
use lissom_model::edits;

use super::property;
use crate::panel::Cx;
use crate::widgets::{self, Icon};
use crate::{menus, picker, theme};

const NO_POLE: &str = "None";
const NEW_POLE: &str = "A new node…";

/// Whether a property is a constraint's weight, which is shown here.
pub(super) fn is_weight(node: &Node, property: &Property) -> bool {
    (node.reach.is_some() && property.name() == Reach::PROPERTY)
        || (node.aim.is_some() && property.name() == Aim::PROPERTY)
}

pub fn constraints(ui: &mut Ui, cx: &mut Cx) {
    let scene = cx.session.scene();
    let Some(node) = cx.session.selection().active_node().and_then(|name| scene.node(name)) else { return };
    widgets::section(ui, "constraints", |ui| {
        widgets::heading(ui, "Constraints", |ui| {
            let button = |ui: &mut Ui| widgets::icon_button(ui, Icon::Plus, "Add constraint", false);
            let add = ui.add_enabled(node.reach.is_none() || node.aim.is_none(), button);
            menus::drop_down(&add, |ui| cx.menu_items(ui, &["constraint.reach", "constraint.aim"]));
        });
        if let Some(own) = &node.reach {
            ui.push_id("reach", |ui| reach(ui, cx, &node.name, own));
        }
        if let Some(own) = &node.aim {
            ui.push_id("aim", |ui| aim(ui, cx, &node.name, own));
        }
        if node.blend_from_rest || scene.animations.iter().any(|own| matches!(own.motion, Motion::Blend(_))) {
            widgets::property_row(ui, "Blends from", |ui| reference(ui, cx, node));
        }
    });
}

fn reach(ui: &mut Ui, cx: &mut Cx, node: &Name, own: &Reach) {
    let set = |cx: &mut Cx, title: &str, reach: Option<Reach>| {
        let node = node.clone();
        cx.edit(title, move |draft| edits::set_reach(draft, &node, reach));
    };
    if title(ui, cx, "Two-bone IK", node, Reach::PROPERTY) {
        set(cx, "Remove reach", None);
    }
    if let Some(target) = node_row(ui, cx, "Target", "Reach target", &own.target, &[]) {
        set(cx, "Change reach target", Some(Reach { target, ..own.clone() }));
    }
    match node_row(ui, cx, "Pole", "Reach pole", own.pole.as_deref().unwrap_or(NO_POLE), &[NO_POLE, NEW_POLE])
    {
        Some(pole) if *pole == *NEW_POLE => {
            let node = node.clone();
            cx.edit("Add pole", move |draft| edits::add_pole(draft, &node));
        }
        Some(pole) => {
            let pole = cx.session.scene().node(&pole).map(|_| pole);
            set(cx, "Change reach pole", Some(Reach { pole, ..own.clone() }));
        }
        None => {}
    }
}

fn aim(ui: &mut Ui, cx: &mut Cx, node: &Name, own: &Aim) {
    let set = |cx: &mut Cx, title: &str, aim: Option<Aim>| {
        let node = node.clone();
        cx.edit(title, move |draft| edits::set_aim(draft, &node, aim));
    };
    if title(ui, cx, "Look at", node, Aim::PROPERTY) {
        set(cx, "Remove aim", None);
    }
    if let Some(target) = node_row(ui, cx, "Target", "Aim target", &own.target, &[]) {
        set(cx, "Change aim target", Some(Aim { target, ..own.clone() }));
    }
    for (side, label) in ["Forward", "Up"].into_iter().enumerate() {
        let mut axes = [own.forward, own.up];
        if let Some(picked) = widgets::property_row(ui, label, |ui| direction(ui, label, axes[side])) {
            // The two cannot lie along one line, so the other takes this one's old place.
            if picked.cross(axes[1 - side].into()) == glam::Vec3::ZERO {
                axes.swap(0, 1);
            }
            axes[side] = picked.into();
            set(cx, "Change aim axes", Some(Aim { forward: axes[0], up: axes[1], ..own.clone() }));
        }
    }
}

/// A constraint's name and its weight. Returns whether it is to be removed.
fn title(ui: &mut Ui, cx: &mut Cx, title: &str, node: &Name, weight: &str) -> bool {
    let remove = widgets::heading(ui, "", |ui| {
        widgets::paint_text(
            ui.painter(),
            ui.max_rect(),
            Align2::LEFT_CENTER,
            title,
            theme::strong(),
            theme::TEXT,
        );
        widgets::icon_button(ui, Icon::X, &format!("Remove {weight}"), false)
    });
    property::rows(ui, cx, &Target::new(node.clone(), Property::from(weight)));
    remove.on_hover_text("Remove it, with whatever animates its weight").clicked()
}

/// Chooses another node or one of `extras`. The button beside it selects the node.
fn node_row(
    ui: &mut Ui,
    cx: &mut Cx,
    label: &str,
    name: &str,
    current: &str,
    extras: &[&str],
) -> Option<Name> {
    let (scene, active) = (cx.session.scene(), cx.session.selection().active_node());
    widgets::property_row(ui, label, |ui| {
        let button = picker::choice_button(ui, name, current, ui.available_width() - theme::ROW);
        ui.add_space(-4.0);
        if let Some(node) = scene.node(current).map(|node| node.name.clone()) {
            let select = widgets::icon_button(ui, Icon::Crosshair, &format!("Select {current}"), false);
            if select.on_hover_text("Select it, to move it").clicked() {
                cx.select(|selection| selection.pick_node(node, false));
            }
        }
        let others = scene.nodes.iter().map(|node| &node.name).filter(|own| Some(*own) != active).cloned();
        picker::pick(Popup::menu(&button), Some(current), || {
            extras.iter().map(|own| Name::from(*own)).chain(others).collect()
        })
    })
}

fn direction(ui: &mut Ui, label: &str, current: [f32; 3]) -> Option<glam::Vec3> {
    // In line with the fields that have a button beside them.
    let size = egui::vec2(ui.available_width() - theme::ROW, theme::ROW);
    let choose = |ui: &mut Ui| picker::choose_direction(ui, &format!("{label} axis"), Some(current), None);
    ui.allocate_ui(size, choose).inner?.map(Into::into)
}

fn reference(ui: &mut Ui, cx: &mut Cx, node: &Node) {
    for (from_rest, label, meaning) in [
        (false, "Heaviest", "Blends take the short way from their heaviest input"),
        (true, "Rest", "Blends keep to the rest pose's side, so no change of weights can flip this joint"),
    ] {
        if widgets::chip(ui, label, node.blend_from_rest == from_rest).on_hover_text(meaning).clicked() {
            cx.edit("Change blend reference", move |draft| {
                edits::set_blend_from_rest(draft, &draft.selection.nodes.clone(), from_rest)
            });
        }
    }
}
