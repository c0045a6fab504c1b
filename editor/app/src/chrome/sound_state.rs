//! Whether sound can be heard, at the right end of the status line.

use egui::accesskit::Role;
use egui::{Align2, Color32, FontId, Rect, Response, Sense, Ui, WidgetInfo};
use lissom::StepKind;

use crate::panel::Cx;
use crate::{theme, widgets, words};

/// Takes what it needs from the right of `room`.
pub(super) fn show(ui: &mut Ui, room: &mut Rect, cx: &mut Cx, font: &FontId) {
    let mut item = |text: &str, color: Color32| -> Response {
        let rect = widgets::paint_text(ui.painter(), *room, Align2::RIGHT_CENTER, text, font.clone(), color);
        let dot = room.with_max_x(rect.left());
        room.max.x = widgets::paint_text(
            ui.painter(),
            dot,
            Align2::RIGHT_CENTER,
            " · ",
            font.clone(),
            theme::TEXT_WEAK,
        )
        .left();
        let area = Rect::from_x_y_ranges(rect.x_range(), room.y_range());
        let response = ui.interact(area, ui.make_persistent_id(text), Sense::CLICK);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, text));
        response
    };
    if let Some(cause) = cx.sounds.no_device() {
        let color = if cx.sounds.score().is_silent() { theme::TEXT_WEAK } else { theme::WARNING };
        item("No sound device", color).on_hover_text(format!("Playback is silent: {cause}."));
    } else {
        let (text, color, tip) = if cx.view.mute {
            ("Sound off", theme::ACCENT, "Click to hear sound")
        } else {
            ("Sound on", theme::TEXT_WEAK, "Click to mute")
        };
        if item(text, color).on_hover_text(tip).clicked() {
            cx.run("sound.mute");
        }
    }
    let problems = cx.sounds.score().problems();
    if !problems.is_empty() {
        let text = words::count(problems.len(), "sound problem");
        if item(&text, theme::ERROR).on_hover_text(problems[..problems.len().min(12)].join("\n")).clicked() {
            select_problem(cx);
        }
    }
}

/// Opens the first timeline with a sound that cannot be played, the open one first, and selects that step.
fn select_problem(cx: &mut Cx) {
    let session = cx.session;
    let is_faulty = |kind: &StepKind| matches!(kind, StepKind::Sound(sound) if cx.sounds.status(session.document(), &sound.file).problem("").is_some());
    let mut timelines: Vec<_> = session.scene().animations.iter().collect();
    timelines.sort_by_key(|source| Some(&source.name) != session.selection().animation.as_ref());
    let found = timelines.into_iter().find_map(|source| {
        let lissom::Motion::Timeline(timeline) = &source.motion else { return None };
        let steps = session.library().schedule(timeline).ok()?.steps;
        Some((source.name.clone(), steps.iter().find(|own| is_faulty(&own.step.kind))?.step.id))
    });
    if let Some((animation, id)) = found {
        cx.select(move |selection| {
            selection.open(Some(animation));
            selection.steps = [id].into();
        });
    }
}
