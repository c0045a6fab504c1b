//! The popup of tools that take an amount.

use egui::{Align, Layout, Popup, PopupCloseBehavior, Ui};
use lissom_model::keys::{self, TimeMap, ValueMap};

use super::menus::opener;
use crate::key_view::key_edit;
use crate::panel::Cx;
use crate::widgets::{self, Change, Number};

#[derive(Default)]
pub struct Tools {
    /// The field being dragged, and how far. At rest each shows the amount that changes nothing.
    live: Option<(&'static str, f64)>,
}

impl Tools {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx) {
        let popup = Popup::menu(&opener(ui, "Tools")).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        popup.style(egui::style::StyleModifier::default()).layout(Layout::top_down(Align::Min)).show(|ui| {
            ui.set_width(320.0);
            ui.spacing_mut().item_spacing = egui::vec2(4.0, 4.0);
            ui.add_enabled_ui(!cx.session.selection().keys.is_empty(), |ui| self.amounts(ui, cx));
            ui.separator();
            settings(ui, cx);
        });
    }

    fn amounts(&mut self, ui: &mut Ui, cx: &mut Cx) {
        let (live, rate, view) = (self.live.take(), cx.session.frame_rate(), cx.view.keys.clone());
        let mut field = |ui: &mut Ui, name: &'static str, rest: f64, style: fn(Number) -> Number| {
            let value = live.filter(|(own, _)| *own == name).map_or(rest, |(_, value)| value);
            let change = style(Number::new(name, value)).show_sized(ui, 116.0)?;
            self.live = change.is_drag.then_some((name, change.value));
            Some(change)
        };
        let percent: fn(Number) -> Number = |number| number.speed(1.0).decimals(0).suffix("%");
        let (frames, rise) = widgets::property_row(ui, "Move by", |ui| {
            (
                field(ui, "Move in time", 0.0, |own| own.speed(0.2).decimals(1).suffix(" frames")),
                field(ui, "Move in value", 0.0, |own| own.suffix(" up")),
            )
        });
        let (longer, taller) = widgets::property_row(ui, "Scale to", |ui| {
            (
                field(ui, "Scale in time", 100.0, |own| own.speed(1.0).decimals(0).suffix("% long")),
                field(ui, "Scale in value", 100.0, |own| own.speed(1.0).decimals(0).suffix("% tall")),
            )
        });
        let push =
            widgets::property_row(ui, "Push", |ui| field(ui, "Push towards a neighbour", 0.0, percent));

        if let Some(Change { value, is_drag }) = push {
            let (amount, rotations) = ((value / 100.0).clamp(-1.0, 1.0) as f32, view.rotations());
            cx.change(
                is_drag,
                "Push keys",
                key_edit(move |clip, own| keys::push(clip, own, amount, rotations)),
            );
        }
        let Some(Change { is_drag, .. }) = frames.or(rise).or(longer).or(taller) else { return };
        let amount = |change: Option<Change>, rest: f64| change.map_or(rest, |change| change.value);
        let frames = if cx.view.snap { amount(frames, 0.0).round() } else { amount(frames, 0.0) };
        let (shift, rise) = (rate.time(1).scaled(frames), amount(rise, 0.0));
        let (longer, taller) = (amount(longer, 100.0) / 100.0, amount(taller, 100.0) / 100.0);
        let snap = (cx.view.snap && longer != 1.0).then_some(rate);
        let transform = key_edit(move |clip, selection| {
            let (grab, pivot) =
                (view.grab(clip, selection, rate), selection.span(clip).unwrap_or_default().0);
            let value = |curve: &keys::CurveId| match taller {
                1.0 => ValueMap::shift(rise),
                _ => ValueMap::scale(grab.middle(curve), taller),
            };
            *selection = grab.apply(clip, TimeMap { pivot, scale: longer, shift, snap }, value);
        });
        if longer != 0.0 {
            cx.change(is_drag, "Transform keys", transform);
        }
    }
}

fn settings(ui: &mut Ui, cx: &mut Cx) {
    let frames = |ui: &mut Ui, name: &str, frames: &mut u32| {
        let number = Number::new(name, *frames).speed(0.2).decimals(0).suffix(" frames").range(1.0..=1e6);
        *frames = number.show_sized(ui, 116.0).map_or(*frames, |change| change.value.round() as u32);
    };
    widgets::property_row(ui, "Falloff", |ui| {
        frames(ui, "Falloff frames", &mut cx.view.keys.falloff);
        cx.chip(ui, "Soft falloff", "keys.soft");
    });
    widgets::property_row(ui, "Step", |ui| frames(ui, "Step frames", &mut cx.view.keys.frames));
    for buttons in [
        [("Insert time", "keys.insert_time"), ("Remove time", "keys.remove_time")],
        [("Stagger", "keys.stagger"), ("Resample", "keys.resample")],
    ] {
        ui.push_id(buttons, |ui| {
            widgets::property_row(ui, "", |ui| buttons.map(|(label, id)| button(ui, cx, label, id)))
        });
    }
    widgets::property_row(ui, "Tolerance", |ui| {
        let tolerance = &mut cx.view.keys.tolerance;
        let number = Number::new("Tolerance", *tolerance).suffix("°").range(0.01..=45.0);
        *tolerance = number.show_sized(ui, 116.0).map_or(*tolerance, |change| change.value as f32);
    });
    widgets::property_row(ui, "", |ui| {
        button(ui, cx, "To angles", "keys.to_angles");
        button(ui, cx, "To quaternions", "keys.to_quaternions");
    });
    ui.separator();
    ui.horizontal(|ui| {
        cx.chip(ui, "Weighted handles", "keys.weighted");
        cx.chip(ui, "Link loop ends", "keys.link_ends");
    });
}

fn button(ui: &mut Ui, cx: &mut Cx, label: &str, id: &str) {
    cx.button(ui, id, |ui, _, _| ui.add_sized([116.0, crate::theme::ROW], egui::Button::new(label)));
}
