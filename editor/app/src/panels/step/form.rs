//! Rows that write straight into a copy of a step, and remember that they did.

use egui::Ui;
use glam::DVec3;
use lissom::{Ease, Name, Property, Time, Value};
use lissom_model::keys;

use crate::panel::Cx;
use crate::theme;
use crate::widgets::{self, Number};

pub(super) struct Form<'a, 'cx> {
    pub cx: &'a mut Cx<'cx>,
    /// The name of the field that changed, and whether it is still being dragged.
    pub changed: Option<(String, bool)>,
}

impl Form<'_, '_> {
    pub fn touch(&mut self, name: &str, is_drag: bool) {
        self.changed = Some((name.trim().to_lowercase(), is_drag));
    }

    /// Shows `field` in the rest of the line, and returns its new value.
    pub fn number(&mut self, ui: &mut Ui, name: &str, field: Number) -> Option<f64> {
        field.show(ui).inspect(|change| self.touch(name, change.is_drag)).map(|change| change.value)
    }

    /// A row with a length of time.
    pub fn time(&mut self, ui: &mut Ui, label: &str, time: &mut Time) {
        self.signed_time(ui, label, time, 0.0);
    }

    pub fn signed_time(&mut self, ui: &mut Ui, label: &str, time: &mut Time, least: f64) {
        let field = Number::seconds(label, *time).range(least..=1e7);
        if let Some(change) = widgets::property_row(ui, label, |ui| field.show(ui)) {
            *time = self.cx.dragged_time(change);
            self.touch(label, change.is_drag);
        }
    }

    /// A word that is lit while `is_on`. Returns whether it was clicked.
    pub fn switch(&mut self, ui: &mut Ui, label: &str, is_on: bool) -> bool {
        let is_clicked = widgets::chip(ui, label, is_on).clicked();
        if is_clicked {
            self.touch(label, false);
        }
        is_clicked
    }

    pub fn ease(&mut self, ui: &mut Ui, ease: &mut Ease) {
        if let Some((new, is_drag)) = widgets::ease_picker(ui, *ease) {
            *ease = new;
            self.touch("ease", is_drag);
        }
    }

    pub fn color(&mut self, ui: &mut Ui, label: &str, value: &mut Value) {
        let swatch = |ui: &mut Ui| widgets::color_field(ui, ui.max_rect(), label, value.to_array());
        if let Some(color) = widgets::property_row(ui, label, swatch) {
            *value = color.into();
            self.touch("value", ui.input(|input| input.pointer.any_down()));
        }
    }

    /// The numbers of a property's value, with a rotation in degrees.
    pub fn value(&mut self, ui: &mut Ui, label: &str, property: &Property, value: &mut Value) {
        let is_rotation = *property == Property::Rotation;
        let mut numbers: Vec<f64> = match is_rotation {
            true => keys::angles_near(keys::quaternion(value), DVec3::ZERO).to_array().into(),
            false => value.iter().map(|number| f64::from(*number)).collect(),
        };
        let (count, mut change) = (numbers.len(), None);
        for (line, numbers) in numbers.chunks_mut(4).enumerate() {
            widgets::property_row(ui, if line == 0 { label } else { "" }, |ui| {
                let cells = widgets::split_evenly(ui.max_rect(), numbers.len());
                for (place, (rect, number)) in cells.zip(numbers).enumerate() {
                    let component = property.component_name((4 * line + place) as u16);
                    let name = if count == 1 { label.into() } else { format!("{label} {component}") };
                    let mut field = Number::new(&name, *number)
                        .stripe((2..=4).contains(&count).then_some(theme::AXES[place]));
                    if is_rotation || *property == Property::Angles {
                        field = field.degrees();
                    }
                    if let Some(new) = field.show_at(ui, rect) {
                        (*number, change) = (new.value, Some(new.is_drag));
                    }
                }
            });
        }
        if let Some(is_drag) = change {
            *value = match is_rotation {
                true => keys::from_angles(DVec3::from_slice(&numbers)).as_quat().into(),
                false => numbers.into_iter().map(|number| number as f32).collect(),
            };
            self.touch("value", is_drag);
        }
    }
}

/// Every node, after `*` where that stands for one.
pub(super) fn node_names<'a>(cx: &Cx<'a>, placed: &lissom::Placed) -> impl Iterator<Item = Name> + use<'a> {
    let each = placed.node.as_ref().map(|_| Name::from(lissom::EACH_NODE));
    each.into_iter().chain(cx.session.scene().nodes.iter().map(|node| node.name.clone()))
}
