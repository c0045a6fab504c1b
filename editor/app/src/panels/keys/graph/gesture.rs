//! What clicks and drags in the graph do.

use std::collections::BTreeMap;

use egui::Pos2;
use lissom::Time;
use lissom_model::keys::{self, CurveId, KeySelection};

use super::super::canvas::{Canvas, select};
use super::super::drag::{self, Grip, Marquee, Transform, Units};
use super::handles::{self, HandleDrag};
use super::hit::{self, Hit, Targets};
use super::plot::{Plot, Plots};
use crate::key_view::key_edit;
use crate::panel::Cx;
use crate::time_axis;

pub enum Gesture {
    Marquee(Marquee),
    Transform(Transform),
    Handle(Box<HandleDrag>),
}

pub fn units(plots: &Plots) -> BTreeMap<CurveId, Units> {
    plots.all.iter().map(|plot| (plot.channel.id.clone(), plot.units)).collect()
}

fn one_key(plot: &Plot, index: usize) -> KeySelection {
    KeySelection::of(&plot.channel.id, index..index + 1)
}

impl Gesture {
    pub fn start(canvas: &Canvas, cx: &mut Cx, targets: &Targets, place: Pos2) -> Option<Self> {
        let (plots, press) = (targets.plots, Marquee::new(canvas, targets.frame.heights, place));
        let inside = targets.transform_box.as_ref().and_then(|own| own.inside_at(canvas, place));
        let (grip, selection) = match (targets.at(canvas, place), inside) {
            (Hit::Handle(knob), _) => {
                return HandleDrag::new(cx, plots, knob, place).map(Box::new).map(Self::Handle);
            }
            (Hit::Key(plot, dot), _) => {
                (Grip::Whole(dot.time), canvas.held_selection(cx, &one_key(&plots.all[plot], dot.index)))
            }
            (Hit::Box(grip), _) | (Hit::Curve(_), Some(grip)) => (grip, targets.selection.clone()),
            (Hit::Curve(_) | Hit::Nothing, _) => return Some(Self::Marquee(press)),
        };
        Transform::new(cx, grip, press, selection, units(plots)).map(Self::Transform)
    }

    pub fn update(&mut self, canvas: &Canvas, cx: &mut Cx, targets: &Targets) {
        let Targets { frame, plots, .. } = *targets;
        match self {
            Self::Marquee(marquee) => {
                marquee.update(canvas, cx, frame.heights, |_, rect| hit::enclosed(frame, plots, rect))
            }
            Self::Transform(transform) => transform.update(canvas, cx, frame.heights),
            Self::Handle(handle) => handle.update(canvas, cx, frame, plots),
        }
    }
}

pub fn show_hint(canvas: &Canvas, cx: &mut Cx, plots: &Plots, hit: Hit) {
    let name = |plot: &Plot| format!("{}/{}", plot.channel.id.target.node, plot.channel.label());
    match hit {
        Hit::Handle(knob) => cx.hint(handles::hint(&plots.all[knob.plot])),
        Hit::Key(plot, _) => cx.hint(format!("{} · {}", name(&plots.all[plot]), drag::KEY_HINT)),
        Hit::Box(grip) => grip.show_hint(canvas, cx),
        Hit::Curve(plot) => cx.hint(match &plots.all[plot] {
            plot if plot.channel.is_editable => {
                format!("{} · Click: select its keys · Double-click: insert a key", name(plot))
            }
            plot if plot.channel.track.is_some() => format!("{} is locked", name(plot)),
            plot => format!("{} is a result, and has no keys of its own", name(plot)),
        }),
        Hit::Nothing if cx.session.clip().is_none() => {
            cx.hint("Middle drag: pan · Wheel: zoom · A: frame all")
        }
        Hit::Nothing => cx.hint(format!("Ctrl+click: add a key · {}", drag::EMPTY_HINT)),
    }
}

/// Handles a click of either button at `place`, if there was one.
pub fn click(canvas: &Canvas, cx: &mut Cx, targets: &Targets, hit: Hit, place: Pos2) {
    let (response, plots) = (&canvas.response, &targets.plots.all);
    if let (true, Hit::Key(plot, dot)) = (response.secondary_clicked(), hit) {
        select(cx, canvas.held_selection(cx, &one_key(&plots[plot], dot.index)));
    }
    if !response.clicked() {
        return;
    }
    let time = time_axis::snapped(cx, canvas.time.time(place.x), false).max(Time::ZERO);
    match hit {
        Hit::Key(plot, dot) => select(cx, canvas.clicked_selection(cx, &one_key(&plots[plot], dot.index))),
        Hit::Handle(_) => {}
        _ if canvas.modifiers.command => add_key(cx, targets, time, place),
        Hit::Curve(plot) if plots[plot].channel.is_editable => {
            let Plot { channel, source, .. } = &plots[plot];
            let curve = channel.id.clone();
            if !channel.is_focused {
                cx.view.keys.curves.picked.retain(|_| canvas.modifiers.shift);
                cx.view.keys.curves.picked.push(channel.name.clone());
            }
            if response.double_clicked() {
                cx.edit(
                    "Insert key",
                    key_edit(move |clip, own| *own = keys::insert_keys(clip, &[curve], time)),
                );
            } else {
                select(
                    cx,
                    canvas.clicked_selection(
                        cx,
                        &KeySelection::of(&curve, source.keys_between(Time::MIN, Time::MAX)),
                    ),
                );
            }
        }
        _ if canvas.modifiers.shift => {}
        _ => select(cx, KeySelection::default()),
    }
}

/// The key goes on the curve that has selected keys, or else on the nearest in focus.
fn add_key(cx: &mut Cx, targets: &Targets, time: Time, place: Pos2) {
    let distance = |plot: &Plot| {
        let away = (targets.frame.place(plot, time, plot.source.value(time)).y - place.y).abs();
        (targets.selection.curve(&plot.channel.id).is_none(), away as u32)
    };
    let editable =
        targets.plots.all.iter().filter(|plot| plot.channel.is_focused && plot.channel.is_editable);
    if let Some(plot) = editable.min_by_key(|plot| distance(plot)) {
        let (curve, value) = (plot.channel.id.clone(), targets.frame.value(plot, place.y) as f32);
        let rotations = cx.view.keys.rotations();
        cx.edit(
            "Add key",
            key_edit(move |clip, own| *own = keys::add_key(clip, &curve, time, value, rotations)),
        );
    }
}
