//! The strip that says which joints can pop, and mends them in one click.

use egui::{Align, Label, Layout, RichText, Sense, Ui, UiBuilder, vec2};
use lissom::Name;
use lissom_model::blends::{self, Pop, PopKind};
use lissom_model::edits;

use super::subject::Subject;
use crate::panel::Cx;
use crate::theme;
use crate::widgets::Icon;

const HEIGHT: f32 = 36.0;
const MOST_LISTED: usize = 12;

#[derive(Default)]
pub(super) struct Warning {
    /// The revision and blend that `pops` is of.
    searched: Option<(u64, Name)>,
    pops: Vec<Pop>,
}

impl Warning {
    /// Takes the bottom of `ui` if there is anything to say, and returns the bottom of what is left.
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx, subject: &Subject) -> f32 {
        let (session, all) = (cx.session, ui.max_rect());
        let wanted = Some((session.revision(), subject.name.clone()));
        if self.searched != wanted && session.before_drag().is_none() {
            (self.searched, self.pops) =
                (wanted, blends::pops(session.scene(), session.library(), subject.name));
            self.pops.sort_by_key(|pop| !pop.has_remedy);
        }
        let Some(first) = self.pops.first() else { return all.bottom() };
        let strip = all.with_min_y(all.bottom() - HEIGHT);
        ui.painter().rect_filled(strip, 0.0, theme::WARNING.gamma_multiply(0.1));
        let line = UiBuilder::new().max_rect(strip.shrink2(vec2(theme::PAD, 0.0)));
        let ui = &mut ui.new_child(line.layout(Layout::right_to_left(Align::Center)));
        if first.has_remedy {
            self.remedy(ui, cx, first.kind != PopKind::FromRest);
        } else {
            ui.weak("Neither reference avoids it");
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.label(
                RichText::new(Icon::TriangleAlert.unicode()).font(theme::icons(14.0)).color(theme::WARNING),
            );
            self.message(ui, cx, subject, first);
        });
        strip.top()
    }

    fn message(&self, ui: &mut Ui, cx: &mut Cx, subject: &Subject, first: &Pop) {
        let count = if self.pops.len() > 1 { format!("{} joints. ", self.pops.len()) } else { String::new() };
        let text = RichText::new(count + &describe(first)).color(theme::WARNING);
        let label = Label::new(text).truncate().show_tooltip_when_elided(false).sense(Sense::click());
        let response = ui.add(label).on_hover_ui(|ui| {
            for pop in self.pops.iter().take(MOST_LISTED) {
                ui.label(describe(pop));
            }
        });
        if response.hovered() {
            cx.hint("Click: select these joints, and go to where the first is in trouble");
        }
        if response.clicked() {
            let nodes = joints(self.pops.iter().rev());
            cx.select(|selection| selection.nodes = nodes);
            if subject.step.is_none() {
                cx.seek(subject.animation.time_at(first.phase, cx.session.parameters()));
            }
        }
    }

    fn remedy(&self, ui: &mut Ui, cx: &mut Cx, from_rest: bool) {
        let name = if from_rest { "Blend from rest" } else { "Blend from the heaviest" };
        let meaning = "Changes the rotation that these joints' inputs are brought near, in every blend";
        if ui.button(name).on_hover_text(meaning).clicked() {
            let mended =
                self.pops.iter().filter(|pop| pop.has_remedy && (pop.kind != PopKind::FromRest) == from_rest);
            let nodes = joints(mended);
            cx.edit(name, move |draft| edits::set_blend_from_rest(draft, &nodes, from_rest));
        }
    }
}

/// Each once, though several blends may trouble it.
fn joints<'a>(pops: impl Iterator<Item = &'a Pop>) -> Vec<Name> {
    let mut seen = std::collections::HashSet::new();
    pops.map(|pop| pop.node.clone()).filter(|node| seen.insert(node.clone())).collect()
}

fn describe(Pop { node, kind, inputs: [one, other], degrees, phase, .. }: &Pop) -> String {
    let percent = phase * 100.0;
    match kind {
        PopKind::Weights => format!(
            "{node} can pop as the weights change: {one} and {other} are {degrees:.0}° apart, with a third input beyond"
        ),
        PopKind::Time => {
            format!("{node} can pop at {percent:.0}%, where {one} and {other} pass a half turn apart")
        }
        PopKind::Detour => {
            format!("{node} swings behind its rest pose between {one} and {other}, {degrees:.0}° apart")
        }
        PopKind::FromRest => {
            format!("{node} can pop at {percent:.0}%, where {one} or {other} passes a half turn from rest")
        }
    }
}
