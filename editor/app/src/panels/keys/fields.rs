//! The selected keys' numbers and modes in the title strip, to read, drag and type.

use egui::{Align, Layout, RichText, Ui};
use lissom::{Clip, Time};
use lissom_model::keys::{self, CurveId, HandleMove, Lens, OpenTrack, Side, TangentMode, TimeMap, ValueMap};

use super::menus;
use crate::key_view::key_edit;
use crate::panel::Cx;
use crate::theme;
use crate::widgets::{Change, Number};

/// Fills the rest of the strip from the left, for as long as there is room. Values show where `lens` gives a way.
pub fn show(ui: &mut Ui, cx: &mut Cx, lens: impl Fn(&CurveId) -> Option<Lens>) {
    let session = cx.session;
    let selection = &session.selection().keys;
    let Some((clip, (from, to))) = session.clip().and_then(|(_, clip)| Some((clip, selection.span(clip)?)))
    else {
        return;
    };
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        ui.add_space(14.0);
        ui.spacing_mut().item_spacing.x = 3.0;
        times(ui, cx, from, to);
        let Some((curve, indices)) = selection.curves().next() else { return };
        let Some((index, track)) = indices.first().zip(clip.find(&curve.target)) else { return };
        let Some(key) = track.keys.get(index) else { return };
        let lens = lens(&curve);
        let compiled = session.clip().and_then(|(name, _)| session.compiler().curve(name, &curve.target));
        let sign = lens.as_ref().zip(compiled).map_or(1.0, |(lens, compiled)| lens.sign(compiled, &key));
        if let Some(shown) =
            lens.as_ref().and_then(|lens| lens.value(key.time, &key.value).get(curve.part).copied())
        {
            value(ui, cx, &curve, index, shown * sign);
        }
        if ui.available_width() > 150.0 {
            menus::drop_down(ui, &format!("{:?}", key.interpolation), |ui| {
                menus::members(ui, cx, "Interpolation")
            });
            menus::drop_down(ui, &format!("{:?}", TangentMode::of(&key)), |ui| {
                menus::members(ui, cx, "Tangent")
            });
            ui.add_space(5.0);
        }
        if let Some(lens) = lens.filter(|_| indices.len() == 1 && selection.curves().count() == 1) {
            for side in Side::BOTH {
                if let Some(handle) = keys::handle(track, &lens, index, curve.part, side) {
                    let at = HandleMove {
                        index,
                        part: curve.part,
                        side,
                        slope: handle.slope * sign,
                        weight: None,
                        breaks: false,
                    };
                    handle_fields(ui, cx, at, handle.weight);
                }
            }
        }
    });
}

/// A labelled number, if there is room for it.
fn field(ui: &mut Ui, label: &str, number: Number, width: f32) -> Option<Change> {
    if ui.available_width() < width + 7.0 * label.len() as f32 {
        return None;
    }
    if !label.is_empty() {
        ui.add_space(5.0);
        ui.label(RichText::new(label).font(theme::small()).color(theme::TEXT_WEAK));
    }
    number.show_sized(ui, width)
}

fn times(ui: &mut Ui, cx: &mut Cx, from: Time, to: Time) {
    let rate = cx.session.frame_rate();
    let start = field(ui, "At", Number::seconds("Key time", from), 66.0);
    let length =
        (from < to).then(|| field(ui, "For", Number::seconds("Key span", to - from), 66.0)).flatten();
    let Some(change) = start.or(length) else { return };
    let time = cx.dragged_time(change);
    let view = cx.view.keys.clone();
    let retime = key_edit(move |clip, selection| {
        let (from, to) = selection.span(clip).unwrap_or_default();
        let map = match start {
            Some(_) => TimeMap::shift(time - from),
            None => TimeMap::scale(from, time.max(rate.time(1)).seconds() / (to - from).seconds()),
        };
        *selection = view.grab(clip, selection, rate).apply(clip, map, |_| ValueMap::SAME);
    });
    cx.change(change.is_drag, if start.is_some() { "Move keys" } else { "Scale keys" }, retime);
}

/// Typing gives every selected key the value, and dragging moves them together.
fn value(ui: &mut Ui, cx: &mut Cx, curve: &CurveId, index: usize, shown: f32) {
    let number = Number::new("Key value", shown).decimals(3).speed(speed(cx));
    let Some(Change { value, is_drag }) = field(ui, "Value", number, 62.0) else { return };
    let (view, rate, curve) = (cx.view.keys.clone(), cx.session.frame_rate(), curve.clone());
    let set = key_edit(move |clip: &mut Clip, selection| {
        if !is_drag {
            return keys::set_values(clip, selection, value as f32, view.rotations());
        }
        let was = OpenTrack::new(clip, &curve.target, view.rotations()).and_then(|open| open.value(index));
        let shift = was.map_or(0.0, |was| value - f64::from(was[curve.part]));
        *selection = view.grab(clip, selection, rate).apply(clip, TimeMap::SAME, |_| ValueMap::shift(shift));
    });
    cx.change(is_drag, "Set value", set);
}

/// About as fast as dragging in the graph.
fn speed(cx: &Cx) -> f64 {
    10_f64.powf((cx.view.keys.values.span() / 100.0).log10().floor())
}

fn handle_fields(ui: &mut Ui, cx: &mut Cx, at: HandleMove, weight: f32) {
    let [label, slope_name, reach_name] = match at.side {
        Side::Arriving => ["In", "Arriving slope", "Arriving reach"],
        Side::Leaving => ["Out", "Leaving slope", "Leaving reach"],
    };
    let slope =
        field(ui, label, Number::new(slope_name, at.slope).speed(speed(cx) * 10.0).suffix("/s"), 64.0);
    let reach = Number::new(reach_name, weight * 100.0).speed(0.5).decimals(0).suffix("%").range(0.0..=100.0);
    let reach = field(ui, "", reach, 42.0);
    let Some(Change { is_drag, .. }) = slope.or(reach) else { return };
    let weight = reach.map(|reach| (reach.value / 100.0) as f32);
    let to = HandleMove { slope: slope.map_or(at.slope, |slope| slope.value as f32), weight, ..at };
    let rotations = cx.view.keys.rotations();
    let set = key_edit(move |clip, selection| {
        if weight.is_some() {
            keys::isolate(clip, selection);
        }
        let Some((curve, _)) = selection.curves().next() else { return };
        if let Some(mut open) = OpenTrack::new(clip, &curve.target, rotations) {
            open.move_handle(HandleMove { part: curve.part, ..to });
            open.save(clip);
        }
    });
    cx.change(is_drag, "Set handle", set);
}
