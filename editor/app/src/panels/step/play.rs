//! The fields of a step that plays another animation.

use std::ops::RangeInclusive;

use egui::Ui;
use lissom::{Ease, Name, Parameter, ParameterTween, Placed, Play, Time};
use lissom_model::edits::{self, Later, Stretch};

use super::form::{Form, node_names};
use crate::panel::Cx;
use crate::picker::choose;
use crate::widgets::{self, Icon, Number, property_row};

const OWN_NODES: &str = "Its own nodes";

/// A row that stretches a step.
pub(super) fn length(ui: &mut Ui, cx: &mut Cx, placed: &Placed, how: Stretch) {
    let field = Number::seconds("Length", placed.end - placed.start);
    if let Some(change) = property_row(ui, "Length", |ui| field.show(ui)) {
        let (id, length) = (placed.step.id, cx.dragged_time(change));
        cx.change(change.is_drag, "Change length", move |draft| {
            edits::stretch_step(draft, id, length, how, Later::Follow)
        });
    }
}

pub(super) fn fields(ui: &mut Ui, form: &mut Form, placed: &Placed, play: &mut Play) {
    let session = form.cx.session;
    let Ok(animation) = session.library().animation(&play.animation) else { return };
    let others = session.scene().animations.iter().map(|source| source.name.clone());
    let others = others.filter(|name| Some(name) != session.selection().animation.as_ref());
    if let Some(name) = property_row(ui, "Animation", |ui| {
        choose(ui, "Animation to play", &play.animation, || others.collect())
    }) && name != play.animation
    {
        *play = Play {
            animation: name,
            set: Vec::new(),
            tweens: Vec::new(),
            from: Time::ZERO,
            to: None,
            ..play.clone()
        };
        return form.touch("animation", false);
    }
    length(ui, form.cx, placed, if play.over.is_some() { Stretch::Trim } else { Stretch::Speed });
    let speed = Number::new("Speed", play.speed.abs()).suffix("×").range(0.01..=1000.0);
    if let Some(speed) = property_row(ui, "Speed", |ui| form.number(ui, "speed", speed)) {
        play.speed = speed.copysign(play.speed);
    }
    laps(ui, form, placed, play);
    form.time(ui, "Fade in", &mut play.fade);
    if play.tweens.is_empty() {
        trim(ui, form, play, animation.duration());
    }
    if play.skip > Time::ZERO {
        form.time(ui, "Skip", &mut play.skip);
    }
    let nodes = [Name::from(OWN_NODES)].into_iter().chain(node_names(form.cx, placed));
    if let Some(node) = property_row(ui, "On", |ui| {
        choose(ui, "Node to play on", play.on.as_deref().unwrap_or(OWN_NODES), || nodes.collect())
    }) {
        play.on = (*node != *OWN_NODES).then_some(node);
        form.touch("node", false);
    }
    for parameter in animation.parameters() {
        ui.push_id(&parameter.name, |ui| dial(ui, form, placed, play, parameter));
    }
}

fn laps(ui: &mut Ui, form: &mut Form, placed: &Placed, play: &mut Play) {
    property_row(ui, "Repeat", |ui| {
        if play.over.is_some() {
            ui.weak("As often as fits");
        } else {
            let field = Number::new("Repeat", play.repeat).decimals(0).speed(0.05).range(1.0..=1e6);
            if let Some(change) = field.show_sized(ui, ui.available_width() - 42.0) {
                play.repeat = change.value.round() as u32;
                form.touch("repeat", change.is_drag);
            }
        }
        if play.tweens.is_empty() && form.switch(ui, "Fill", play.over.is_some()) {
            play.over = play.over.is_none().then_some(placed.end - placed.start);
        }
    });
    property_row(ui, "Direction", |ui| {
        if form.switch(ui, "Reverse", play.speed < 0.0) {
            play.speed = -play.speed;
        }
        play.ping_pong ^= form.switch(ui, "Ping-pong", play.ping_pong);
    });
}

fn trim(ui: &mut Ui, form: &mut Form, play: &mut Play, whole: Time) {
    property_row(ui, "Trim", |ui| {
        let (mut from, mut to) = (play.from, play.to.unwrap_or(whole));
        let ends = [
            ("Trim from", 0.0..=to.seconds(), &mut from),
            ("Trim to", play.from.seconds()..=whole.max(play.from).seconds(), &mut to),
        ];
        for ((name, range, time), rect) in ends.into_iter().zip(widgets::split_evenly(ui.max_rect(), 2)) {
            if let Some(change) = Number::seconds(name, *time).range(range).show_at(ui, rect) {
                *time = form.cx.dragged_time(change);
                form.touch("trim", change.is_drag);
            }
        }
        if (from, to) != (play.from, play.to.unwrap_or(whole)) {
            (play.from, play.to) = (from.min(to), (to < whole).then_some(to));
        }
    });
}

/// A blend's parameter: the value that it starts at, and each tween of it.
fn dial(ui: &mut Ui, form: &mut Form, placed: &Placed, play: &mut Play, parameter: &Parameter) {
    let (name, range) = (&parameter.name, f64::from(parameter.min)..=f64::from(parameter.max));
    let value = play.set.iter().find(|(own, _)| own == name).map_or(parameter.default, |(_, value)| *value);
    property_row(ui, name, |ui| {
        let field = Number::new(name, value).range(range.clone());
        if let Some(change) = field.show_sized(ui, ui.available_width() - 28.0) {
            play.set.retain(|(own, _)| own != name);
            play.set.push((name.clone(), change.value as f32));
            form.touch(name, change.is_drag);
        }
        let tween = widgets::icon_button(ui, Icon::Plus, &format!("Tween {name}"), false);
        if tween.on_hover_text("Tween it from the playhead on").clicked() {
            let length = placed.end - placed.start;
            let at = Some(form.cx.session.time() - placed.start)
                .filter(|at| (Time::ZERO..length).contains(at))
                .unwrap_or_default();
            let over = Time::SECOND.min(length - at);
            play.tweens.push(ParameterTween {
                parameter: name.clone(),
                to: value,
                at,
                over,
                ease: Ease::default(),
            });
            (play.over, play.from, play.to) = (Some(length), Time::ZERO, None);
            form.touch(name, false);
        }
    });
    let mut index = 0;
    play.tweens.retain_mut(|tween| {
        index += 1;
        tween.parameter != *name
            || ui.push_id(index, |ui| parameter_tween(ui, form, tween, range.clone())).inner
    });
}

/// Returns whether the tween is kept.
fn parameter_tween(
    ui: &mut Ui,
    form: &mut Form,
    tween: &mut ParameterTween,
    range: RangeInclusive<f64>,
) -> bool {
    let is_removed = property_row(ui, "   then to", |ui| {
        let field = Number::new("Parameter goal", tween.to).range(range);
        if let Some(change) = field.show_sized(ui, ui.available_width() - 28.0) {
            tween.to = change.value as f32;
            form.touch(&tween.parameter, change.is_drag);
        }
        widgets::icon_button(ui, Icon::X, "Remove parameter tween", false).clicked()
    });
    form.time(ui, "   at", &mut tween.at);
    form.time(ui, "   over", &mut tween.over);
    if is_removed {
        form.touch(&tween.parameter, false);
    }
    !is_removed
}
