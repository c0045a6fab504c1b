//! The active node: its name, its shape and all its properties.

use egui::{Align2, Button, Rect, RichText, Ui, vec2};
use lissom::{Name, Node, Property, Shape, Target};
use lissom_model::edits;

use super::{constraints, property, shape};
use crate::panel::Cx;
use crate::widgets::{self, Icon};
use crate::{menus, theme};

pub fn node(ui: &mut Ui, cx: &mut Cx) {
    let session = cx.session;
    let Some(id) = session.selection().active_node().and_then(|name| session.library().rig().node(name).ok())
    else {
        return widgets::section(ui, "no node", |ui| {
            ui.add_space(4.0);
            ui.label(RichText::new("Select a node to see its properties.").color(theme::TEXT_FAINT));
        });
    };
    let node = &session.scene().nodes[id.index()];
    let (named, built_in): (Vec<_>, Vec<_>) =
        node.rest_values().into_iter().map(|(own, _)| own).partition(|own| matches!(own, Property::Named(_)));
    let is_declared =
        |property: &Property| node.properties.iter().any(|(name, _)| **name == *property.name());
    let target = |property: &Property| Target::new(node.name.clone(), property.clone());
    ui.push_id(&node.name, |ui| {
        widgets::section(ui, "node", |ui| {
            title(ui, cx, node);
            built_in.iter().for_each(|own| property::rows(ui, cx, &target(own)));
        });
        widgets::section(ui, "shape", |ui| {
            widgets::heading(ui, "Shape", |ui| shape_picker(ui, cx, node));
            node.shape
                .iter()
                .for_each(|own| shape::rows(ui, cx, &node.name, own, |name| !shape::DETAILS.contains(&name)));
            named
                .iter()
                .filter(|own| !is_declared(own) && !constraints::is_weight(node, own))
                .for_each(|own| property::rows(ui, cx, &target(own)));
            node.shape
                .iter()
                .for_each(|own| shape::rows(ui, cx, &node.name, own, |name| shape::DETAILS.contains(&name)));
        });
        widgets::section(ui, "declared", |ui| {
            widgets::heading(ui, "Own properties", |ui| property_adder(ui, cx, &node.name));
            for own in named.iter().filter(|own| is_declared(own)) {
                let label = widgets::next_label(ui);
                property::rows(ui, cx, &target(own));
                declared_label(ui, cx, label, &target(own));
            }
        });
    });
}

fn title(ui: &mut Ui, cx: &mut Cx, node: &Node) {
    let (_, mut line) = ui.allocate_space(vec2(ui.available_width(), 28.0));
    let note = match (cx.session.selection().nodes.len(), cx.session.animation()) {
        (0 | 1, None) => "Rest values".into(),
        (0 | 1, Some(_)) => String::new(),
        (count, _) => format!("and {} more", count - 1),
    };
    let note =
        widgets::paint_text(ui.painter(), line, Align2::RIGHT_CENTER, &note, theme::body(), theme::TEXT_WEAK);
    line.max.x = note.left() - 8.0;
    let typed = widgets::click_to_type(ui, line, "Node name", &node.name, |ui, _| {
        let font = theme::strong_sized(15.0);
        widgets::paint_text(ui.painter(), line, Align2::LEFT_CENTER, &node.name, font, theme::TEXT);
    });
    if let Some(typed) = typed {
        let name = node.name.clone();
        cx.edit("Rename node", move |draft| edits::rename_node(draft, &name, &typed));
    }
}

fn shape_picker(ui: &mut Ui, cx: &mut Cx, node: &Node) {
    let label = |shape: &Option<Shape>| shape.as_ref().map_or("None", Shape::name);
    let arrow = RichText::new(Icon::ChevronDown.unicode()).font(theme::icons(13.0)).color(theme::TEXT_WEAK);
    let button = ui.add(Button::new(label(&node.shape)).right_text(arrow).frame_when_inactive(false));
    menus::drop_down(&button.accessible_name("Choose a shape"), |ui| {
        for shape in std::iter::once(None).chain(Shape::all().into_iter().map(Some)) {
            let is_current = label(&shape) == label(&node.shape);
            if widgets::menu_item(ui, label(&shape), "", is_current).clicked() && !is_current {
                let name = node.name.clone();
                cx.edit("Change shape", move |draft| edits::set_shape(draft, &name, shape));
            }
        }
    });
}

fn property_adder(ui: &mut Ui, cx: &mut Cx, node: &Name) {
    let button = widgets::icon_button(ui, Icon::Plus, "Add property", false);
    menus::drop_down(&button.on_hover_text("Declare a property that a game can read"), |ui| {
        for (width, label) in (1..).zip(["One number", "Two numbers", "Three numbers", "Four numbers"]) {
            if widgets::menu_item(ui, label, "", false).clicked() {
                let node = node.clone();
                cx.edit("Add property", move |draft| edits::add_property(draft, &node, width));
            }
        }
    });
}

/// Lets the label of a declared property rename and remove it.
fn declared_label(ui: &mut Ui, cx: &mut Cx, rect: Rect, target: &Target) {
    let (node, name) = (target.node.clone(), target.property.to_string());
    let typed = widgets::click_to_type(ui, rect, &format!("Rename {name}"), &name, |_, response| {
        if response.hovered() {
            cx.hint("Click: rename · Right-click: remove");
        }
        menus::context_menu(response, |ui| {
            if widgets::menu_item(ui, "Remove property", "", false).clicked() {
                let (node, name) = (node.clone(), name.clone());
                cx.edit("Remove property", move |draft| edits::remove_property(draft, &node, &name));
            }
        });
    });
    if let Some(typed) = typed {
        cx.edit("Rename property", move |draft| edits::rename_property(draft, &node, &name, &typed));
    }
}
