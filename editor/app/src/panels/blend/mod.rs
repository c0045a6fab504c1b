//! The blend panel: the inputs on the left, their sliders or the `space` in the middle, and `details` on the right.

mod details;
mod layer;
mod plot;
mod rows;
mod space;
mod subject;
mod warning;

use egui::{
    Align, Align2, Layout, Popup, Rangef, Rect, RichText, ScrollArea, Stroke, Ui, UiBuilder, pos2, vec2,
};
use lissom::{Blend, Time};
use lissom_model::edits;
use subject::Subject;

use crate::blend_view::shown_blend;
use crate::panel::{Cx, Panel};
use crate::view::Region;
use crate::widgets::{self, Icon, Slider};
use crate::{picker, theme, words};

const TOP_HEIGHT: f32 = 36.0;

#[derive(Default)]
pub struct BlendPanel {
    space: space::Space,
    warning: warning::Warning,
}

impl Panel for BlendPanel {
    fn region(&self) -> Region {
        Region::Blend
    }

    fn header(&mut self, ui: &mut Ui, cx: &mut Cx) {
        if cx.session.selected_step().is_some() && shown_blend(cx.session).is_some() {
            ui.weak("The values that the selected step starts with");
            return;
        }
        for (label, id) in [
            ("Save pose", "pose.save"),
            ("In place", "root.in_place"),
            ("Reset preview", "blend.reset"),
            ("Keep as defaults", "blend.keep"),
        ] {
            if cx.applies(cx.commands.get(id)) {
                ui.push_id(id, |ui| cx.chip(ui, label, id));
            }
        }
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Cx) {
        let all = ui.max_rect();
        let Some(subject) = Subject::of(cx.session) else { return invite(ui, cx, all) };
        let (main, side) = all.split_left_right_at_x(all.right() - (all.width() * 0.26).min(304.0));
        let middle = main.with_min_x(main.left() + cx.view.list_width);
        ui.painter().rect_filled(middle, 0.0, theme::BACKGROUND);
        ui.painter().vline(side.left(), all.y_range(), Stroke::new(1.0, theme::LINE));

        let (top, body) = main.split_top_bottom_at_y(main.top() + TOP_HEIGHT);
        let (heading, clock) = top.split_left_right_at_x(middle.left());
        title(
            &mut part(ui, "title", heading.shrink2(vec2(10.0, 6.0)).with_min_x(all.left() + theme::PAD)),
            cx,
            &subject,
        );
        let (list, mut canvas) = body.split_left_right_at_x(middle.left());
        // A step's time is on the timeline above, which also leaves little room here.
        match subject.step {
            Some(_) => canvas = middle,
            None => phase(&mut part(ui, "phase", clock), cx, &subject),
        }
        canvas.max.y = self.warning.show(&mut part(ui, "warning", canvas), cx, &subject);

        let list = match subject.blend {
            Blend::Space { axes, points } => {
                self.space.show(&mut part(ui, "space", canvas), cx, &subject, axes, points);
                list
            }
            _ => body.with_max_y(canvas.bottom()),
        };
        let scrolled = || ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
        scrolled().show(&mut part(ui, "rows", list), |ui| rows::show(ui, cx, &subject));
        scrolled().show(&mut part(ui, "details", side), |ui| {
            details::show(ui, cx, &subject, &mut self.space.plane);
        });
    }
}

fn part(ui: &mut Ui, name: &str, rect: Rect) -> Ui {
    let mut part = ui.new_child(UiBuilder::new().scope_id(egui::Id::unique(("blend", name))).max_rect(rect));
    part.shrink_clip_rect(rect);
    part
}

fn invite(ui: &mut Ui, cx: &mut Cx, all: Rect) {
    ui.painter().rect_filled(all, 0.0, theme::BACKGROUND);
    let room = Rect::from_center_size(all.center(), vec2(580.0, 130.0)).intersect(all);
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(room).layout(Layout::top_down(Align::Min)));
    ui.label(RichText::new("Open a blend, or start one from the open animation.").color(theme::TEXT_WEAK));
    for (id, meaning) in [
        ("blend.add_mix", "A weight for each animation, as for moods and expressions"),
        ("blend.add_space", "Animations on a line, a plane or a grid, as for speed and turn"),
        ("blend.add_layers", "Animations over a base, each on the nodes that its mask covers"),
    ] {
        ui.horizontal(|ui| {
            cx.button(ui, id, |ui, name, _| ui.add_sized([132.0, theme::ROW], egui::Button::new(name)));
            ui.label(RichText::new(meaning).color(theme::TEXT_FAINT));
        });
    }
}

fn title(ui: &mut Ui, cx: &mut Cx, subject: &Subject) {
    let noun = match subject.blend {
        Blend::Mix(_) => "input",
        Blend::Space { .. } => "point",
        Blend::Layers { .. } => "layer",
    };
    let add = format!("Add {noun}");
    let button =
        widgets::heading(ui, &format!("{noun}s"), |ui| widgets::icon_button(ui, Icon::Plus, &add, false));
    if let Some(animation) = picker::pick(Popup::menu(&button.on_hover_text(&add)), None, || subject.usable())
    {
        subject.change(cx, false, &add, |draft, blend| edits::add_input(draft, blend, animation));
        rows::select_last(cx);
    }
}

/// A blend's length changes with its parameters, so it is scrubbed by phase.
fn phase(ui: &mut Ui, cx: &mut Cx, subject: &Subject) {
    let (line, session) = (ui.max_rect().shrink2(vec2(theme::PAD, 6.0)), cx.session);
    let note = |ui: &Ui, align, text: &str| {
        widgets::paint_text(ui.painter(), line, align, text, theme::small(), theme::TEXT_WEAK);
    };
    if session.duration() == Time::ZERO {
        return note(ui, Align2::LEFT_CENTER, "A pose, with no length");
    }
    note(ui, Align2::LEFT_CENTER, "Phase");
    note(ui, Align2::RIGHT_CENTER, &format!("of {}", words::seconds(session.duration())));
    let track = line.with_min_x(line.left() + 40.0).with_max_x(line.right() - 64.0);
    let (animation, parameters) = (subject.animation, session.parameters());
    let pointer = ui.ctx().pointer_hover_pos().filter(|pointer| track.contains(*pointer));
    let (value, range) = (session.phase() as f32, Rangef::new(0.0, 1.0));
    let slider = Slider { name: "Phase", value, range, notch: None, color: theme::TEXT_FAINT };
    if let (_, Some(phase)) = slider.show_at(ui, track) {
        cx.seek(animation.time_at(phase.into(), parameters));
    }
    pointer.inspect(|_| cx.hint("Drag: scrub every input together"));
    for event in animation.events_with(-Time::TICK, session.duration(), parameters).take(200) {
        let x = egui::lerp(track.x_range().shrink(7.0), animation.phase_at(event.time, parameters) as f32);
        ui.painter().add(widgets::diamond(pos2(x, track.bottom()), 3.5, theme::ACCENT, Stroke::NONE));
        if pointer.is_some_and(|pointer| (pointer.x - x).abs() < 6.0) {
            cx.hint(format!("The heaviest input's event {}", event.name));
        }
    }
}
