//! The rows of one property: its numbers and its key button. A change goes to every selected node that has it.

use egui::accesskit::Role;
use egui::{Color32, Rect, Sense, Stroke, Ui, WidgetInfo, vec2};
use glam::DVec3;
use lissom::{Name, Property, Target, Value};
use lissom_model::keys::{self, KeyState};
use lissom_model::{Draft, Edited, edits};

use crate::panel::Cx;
use crate::widgets::{self, Number};
use crate::{menus, theme};

/// The most numbers that share a row.
const ROW_WIDTH: usize = 4;
const KEY_BUTTON: f32 = 22.0;

pub(super) fn rows(ui: &mut Ui, cx: &mut Cx, target: &Target) {
    let Some(value) = cx.session.value(target) else { return };
    let label = label(&target.property);
    if value.len() <= ROW_WIDTH && target.property != Property::Weights {
        return row(ui, cx, &label, target, &value);
    }
    for (component, number) in (0..).zip(value.iter()) {
        let label =
            format!("{} {component}", if target.property == Property::Weights { "Weight" } else { &label });
        row(ui, cx, &label, &target.clone().with_component(component), &[*number].into());
    }
}

pub(super) fn label(property: &Property) -> String {
    let name = if *property == Property::Color { "colour" } else { property.name() };
    let mut letters = name.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

fn row(ui: &mut Ui, cx: &mut Cx, label: &str, target: &Target, value: &Value) {
    ui.push_id(target, |ui| {
        widgets::property_row(ui, label, |ui| {
            let line = ui.max_rect();
            if !ui.is_rect_visible(line) {
                return;
            }
            let (fields, button) = line.split_left_right_at_x(line.right() - KEY_BUTTON);
            let fields = fields.with_max_x(fields.right() - 2.0);
            if ui.rect_contains_pointer(fields) {
                cx.hint(hint(cx, &target.property));
            }
            match (&target.property, value.len()) {
                (Property::Rotation, _) => rotation(ui, cx, fields, target, value),
                (own, 3) if *own == Property::Color || own.name() == "background" => {
                    if let Some(color) = widgets::color_field(ui, fields, label, value.to_array()) {
                        let is_drag = ui.input(|input| input.pointer.any_down());
                        set(cx, is_drag, target.clone(), move |_, _| color.into());
                    }
                }
                _ => numbers(ui, cx, fields, label, target, value),
            }
            key_button(ui, cx, button, label, target);
        })
    });
}

fn hint(cx: &Cx, property: &Property) -> String {
    let meaning = match property {
        Property::Rotation => "A quaternion, shown in degrees: it turns the short way. ",
        Property::Angles => "Degrees, on top of the rotation: they can spin many turns. ",
        _ => "",
    };
    let effect = match (cx.session.motion(), cx.session.auto_key && cx.session.can_key()) {
        (None, _) => "sets the rest value",
        (_, false) => "stays unkeyed",
        _ if cx.session.clip().is_some() => "makes a key",
        _ => "makes a tween",
    };
    format!("{meaning}Drag: change · Shift: finer · Click: type · A change {effect}")
}

fn field<'a>(cx: &Cx, name: &'a str, target: &Target, number: f64, axis: Option<usize>) -> Number<'a> {
    let color = if cx.session.is_pending(target) { theme::PENDING } else { theme::TEXT };
    let field = Number::new(name, number).color(color).stripe(axis.map(|axis| theme::AXES[axis]));
    match target.property.name() {
        "rotation" | "angles" | "start" | "sweep" | "fov" => field.degrees(),
        "opacity" | "draw" | "erase" | "reach" | "aim" | "background_opacity" => {
            field.speed(0.005).range(0.0..=1.0)
        }
        _ => field.speed(if number.abs() >= 20.0 { 0.1 } else { 0.01 }),
    }
}

fn numbers(ui: &mut Ui, cx: &mut Cx, room: Rect, label: &str, target: &Target, value: &Value) {
    for (component, rect) in (0..).zip(widgets::split_evenly(room, value.len())) {
        let (name, part, axis) = match value.len() {
            1 => (label.into(), target.clone(), None),
            _ => {
                let name = format!("{label} {}", target.property.component_name(component));
                (name, target.clone().with_component(component), Some(usize::from(component)))
            }
        };
        if let Some(change) =
            field(cx, &name, &part, value[usize::from(component)].into(), axis).show_at(ui, rect)
        {
            set(cx, change.is_drag, part, move |_, _| (change.value as f32).into());
        }
    }
}

fn rotation(ui: &mut Ui, cx: &mut Cx, room: Rect, target: &Target, value: &Value) {
    // Many angles give one rotation. While they are edited, those nearest to the last shown keep the fields steady.
    let id = ui.make_persistent_id("edited angles");
    let edited = ui.data(|data| data.get_temp::<DVec3>(id));
    let turn = keys::quaternion(value);
    let near = edited.filter(|edited| keys::from_angles(*edited).dot(turn).abs() > 1.0 - 1e-9);
    let mut angles = near.unwrap_or_else(|| keys::angles_near(turn, DVec3::ZERO));
    for (axis, rect) in widgets::split_evenly(room, 3).enumerate() {
        let name = format!("Rotation {}", target.property.component_name(axis as u16));
        if let Some(change) = field(cx, &name, target, angles[axis], Some(axis)).show_at(ui, rect) {
            angles[axis] = change.value;
            ui.data_mut(|data| data.insert_temp(id, angles));
            let active = target.node.clone();
            set(cx, change.is_drag, target.clone(), move |node, before| {
                let others = || keys::angles_near(keys::quaternion(before), DVec3::ZERO);
                let mut own = if *node == active { angles } else { others() };
                own[axis] = change.value;
                keys::from_angles(own).as_quat().into()
            });
        }
    }
}

/// Gives each selected node what `value` makes of the value that it had.
fn set(cx: &mut Cx, is_drag: bool, target: Target, value: impl Fn(&Name, &Value) -> Value + 'static) {
    cx.change(is_drag, format!("Change {}", target.property), move |draft| {
        on_selected(draft, &target, |draft, own| {
            edits::set_property(draft, own, &value(&own.node, &draft.value(own)?))
        })
    });
}

fn on_selected(draft: &mut Draft, target: &Target, edit: impl Fn(&mut Draft, &Target) -> Edited) -> Edited {
    let width = draft.value(target)?.len();
    for node in draft.selection.nodes.clone() {
        let own = Target { node, ..target.clone() };
        if draft.value(&own).is_ok_and(|value| value.len() == width) {
            edit(draft, &own)?;
        }
    }
    Ok(())
}

fn key_button(ui: &mut Ui, cx: &mut Cx, rect: Rect, label: &str, target: &Target) {
    let (state, is_pending) = (cx.session.key_state(target), cx.session.is_pending(target));
    let is_keyed = state == KeyState::Keyed && !is_pending;
    let response = ui.interact(rect, ui.make_persistent_id("key"), Sense::CLICK);
    let name = format!("Key {}", label.to_lowercase());
    response.widget_info(|| WidgetInfo::selected(Role::Button, cx.session.can_key(), is_keyed, &name));
    let color = match state {
        _ if is_pending => theme::PENDING,
        KeyState::Still if cx.session.can_key() => theme::TEXT_FAINT,
        KeyState::Still => theme::LINE,
        KeyState::Animated | KeyState::Keyed => theme::ACCENT,
    };
    if response.hovered() {
        ui.painter().rect_filled(rect, theme::RADIUS, theme::HOVER);
        cx.hint(match (cx.session.can_key(), is_keyed) {
            (false, _) => "Open a clip or a timeline to key this",
            (true, false) => "Click: key this value at the playhead · Right-click: more",
            (true, true) => "Click: remove the key at the playhead · Right-click: more",
        });
    }
    let fill = if is_keyed { color } else { Color32::TRANSPARENT };
    ui.painter().add(widgets::diamond(rect.center() + vec2(0.0, 0.5), 4.5, fill, Stroke::new(1.3, color)));

    let mut apply = |name: &str, edit: fn(&mut Draft, &Target) -> Edited| {
        let target = target.clone();
        cx.edit(name, move |draft| on_selected(draft, &target, edit));
    };
    if response.clicked() {
        if is_keyed { apply("Remove key", edits::remove_key) } else { apply(&name, edits::key_property) }
    }
    menus::context_menu(&response, |ui| {
        let mut item =
            |name, edit| widgets::menu_item(ui, name, "", false).clicked().then(|| apply(name, edit));
        item("Set to the rest value", edits::reset_property);
        item("Make this the rest value", |draft, own| edits::set_rest_value(draft, own, &draft.value(own)?));
        if state != KeyState::Still {
            item("Remove animation", edits::remove_tracks);
        }
    });
}
