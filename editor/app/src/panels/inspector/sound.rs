//! The selected Sound step: its file, trim, gain and fades.

use egui::{Align2, RichText, Sense, Ui, vec2};
use lissom::{Sound, StepId, StepKind, Time};
use lissom_model::edits;
use lissom_sound::{Recording, Status};

use crate::panel::Cx;
use crate::sound::paint_waveform;
use crate::theme;
use crate::widgets::{self, Change, Number};

pub(in crate::panels) fn sound(ui: &mut Ui, cx: &mut Cx) {
    let Some(placed) = cx.session.selected_step() else { return };
    let StepKind::Sound(sound) = &*placed.step.kind else { return };
    let status = cx.sounds.status(cx.session.document(), &sound.file);
    widgets::section(ui, "sound", |ui| {
        widgets::heading(ui, "Sound", |ui| {
            cx.chip(ui, "Relink…", "sound.relink");
            cx.chip(ui, "Replace…", "sound.replace");
        });
        widgets::property_row(ui, "File", |ui| {
            let (room, name) = (ui.max_rect(), sound.file.rsplit('/').next().unwrap_or_default());
            widgets::paint_text(ui.painter(), room, Align2::LEFT_CENTER, name, theme::body(), theme::TEXT);
            ui.allocate_rect(room, Sense::hover()).on_hover_text(&*sound.file);
        });
        match &status {
            Status::Ready(recording) => overview(ui, cx, sound, recording),
            Status::Loading => drop(ui.weak("Loading…")),
            Status::Missing => problem(ui, &format!("{} is missing.", sound.file)),
            Status::Broken(cause) => problem(ui, &format!("The file cannot be played: {cause}.")),
        }
        fields(ui, cx, placed.step.id, sound, status.recording().map(Recording::length));
    });
}

fn problem(ui: &mut Ui, text: &str) {
    ui.add(egui::Label::new(RichText::new(text).color(theme::ERROR)).wrap());
}

/// The whole file, with the part that is played standing out.
fn overview(ui: &mut Ui, cx: &Cx, sound: &Sound, recording: &Recording) {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), 48.0));
    ui.painter().rect_filled(rect, theme::RADIUS, theme::BACKGROUND);
    let whole = Sound::new(sound.file.clone());
    for (start, sound, color) in [(Time::ZERO, &whole, theme::HOVER), (sound.from, sound, theme::CLIP)] {
        if let Some(voice) = cx.sounds.voice(cx.session.document(), start, sound) {
            paint_waveform(ui.painter(), rect.shrink(4.0), &voice, (Time::ZERO, recording.length()), color);
        }
    }
    let (seconds, kilohertz) = (recording.length().seconds(), f64::from(recording.sample_rate()) / 1000.0);
    let channels = if recording.channels() == 1 { "mono" } else { "stereo" };
    ui.label(
        RichText::new(format!("{seconds:.3} s · {kilohertz} kHz · {channels}")).font(theme::small()).weak(),
    );
}

/// `length` is the file's, if that is known.
fn fields(ui: &mut Ui, cx: &mut Cx, id: StepId, sound: &Sound, length: Option<Time>) {
    let end = sound.to.or(length);
    let number = |ui: &mut Ui, name, time: Time, most: Option<Time>| {
        let field = Number::seconds(name, time).range(0.0..=most.map_or(1e7, Time::seconds));
        widgets::property_row(ui, name, |ui| field.show(ui))
    };
    if let Some(change) = number(ui, "Trim from", sound.from, end) {
        let from = cx.dragged_time(change).min(end.unwrap_or(Time::MAX));
        apply(cx, id, change, "Trim sound", move |sound| sound.from = from);
    }
    if let Some(change) = end.and_then(|end| number(ui, "Trim to", end, length)) {
        // Reaching the file's end is no trim, so a longer recording in its place plays whole.
        let is_whole = length.is_some_and(|length| change.value >= length.seconds());
        let to = (!is_whole).then(|| cx.dragged_time(change).max(sound.from));
        apply(cx, id, change, "Trim sound", move |sound| sound.to = to);
    }
    let gain = Number::new("Gain", sound.gain).decimals(1).speed(0.1).suffix(" dB").range(-200.0..=60.0);
    if let Some(change) = widgets::property_row(ui, "Gain", |ui| gain.show(ui)) {
        apply(cx, id, change, "Change gain", move |sound| sound.gain = change.value as f32);
    }
    if let Some(change) = number(ui, "Fade in", sound.fade_in, None) {
        let time = cx.dragged_time(change);
        apply(cx, id, change, "Change fade", move |sound| sound.fade_in = time);
    }
    if let Some(change) = number(ui, "Fade out", sound.fade_out, None) {
        let time = cx.dragged_time(change);
        apply(cx, id, change, "Change fade", move |sound| sound.fade_out = time);
    }
}

fn apply(cx: &mut Cx, id: StepId, change: Change, name: &str, edit: impl FnOnce(&mut Sound) + 'static) {
    cx.change(change.is_drag, name, move |draft| {
        edits::change_step(draft, id, |kind| {
            if let StepKind::Sound(sound) = kind {
                edit(sound);
            }
        })
    });
}
