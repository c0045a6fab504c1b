//! The choices before retargeting: the skeleton, and which joint follows which.

use egui::{Align2, ScrollArea, Ui, vec2};
use lissom::{Name, NodeId};
use lissom_model::Session;
use lissom_model::retarget::{self, Retargeting};

use super::buttons;
use crate::panel::Cx;
use crate::widgets::{self, Number};
use crate::{picker, theme};

const NOTHING: &str = "Stays at rest";

pub(super) struct Retarget {
    from: NodeId,
    to: NodeId,
    /// The joints of `to`.
    joints: Vec<NodeId>,
    choices: Retargeting,
}

impl Retarget {
    /// From the skeleton that the open animation drives, to the selected one or else the largest other.
    pub fn new(session: &Session) -> Option<Self> {
        let (scene, animation, rig) = (session.scene(), session.animation()?, session.library().rig());
        let (from, mut others) =
            (retarget::driven_skeleton(scene, animation)?, retarget::skeletons(scene, rig));
        others.retain(|top| *top != from);
        let selected =
            session.selection().active_node().and_then(|name| rig.lineage(rig.node(name).ok()?).last());
        let to = selected.filter(|top| others.contains(top)).or(others.first().copied())?;
        Some(Self::between(session, animation.name(), from, to))
    }

    fn between(session: &Session, animation: &Name, from: NodeId, to: NodeId) -> Self {
        let (scene, rig) = (session.scene(), session.library().rig());
        let map = retarget::propose(scene, session.library(), from, to);
        let choices =
            Retargeting { animation: animation.clone(), map, matches_first_frame: false, scale: None };
        Self { from, to, joints: retarget::joints(scene, rig, to), choices }
    }

    pub fn show(mut self, ui: &mut Ui, cx: &mut Cx) -> Option<Self> {
        let (session, rig) = (cx.session, cx.session.library().rig());
        let is_entered = buttons::is_entered(ui);
        ui.heading(format!("Retarget {}", self.choices.animation));
        ui.add_space(8.0);
        let others = retarget::skeletons(session.scene(), rig).into_iter().filter(|top| *top != self.from);
        let names = || others.map(|top| rig.name(top).clone()).collect();
        let picked =
            widgets::property_row(ui, "Onto", |ui| picker::choose(ui, "Skeleton", rig.name(self.to), names));
        if let Some(to) = picked.and_then(|name| rig.node(&name).ok()) {
            self = Self::between(session, &self.choices.animation, self.from, to);
        }
        self.settings(ui, session);
        ui.add_space(4.0);
        let count = format!("{} of {} joints follow", self.choices.map.len(), self.joints.len());
        widgets::heading(ui, "Joints", |ui| ui.weak(count));
        let height = (ui.ctx().content_rect().height() * 0.86 - 290.0).clamp(90.0, 420.0);
        let area = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
        area.show_rows(ui, theme::ROW, self.joints.len(), |ui, rows| {
            rows.for_each(|row| self.joint(ui, session, row))
        });
        ui.add_space(10.0);
        let is_ready = !self.choices.map.is_empty();
        let (starts, cancels) =
            buttons::row(ui, |ui| (buttons::primary(ui, "Retarget", is_ready), buttons::plain(ui, "Cancel")));
        match (starts || (is_entered && is_ready), cancels) {
            (true, _) => {
                let skeleton = rig.name(self.to).clone();
                cx.act(move |editor| editor.retarget(self.choices, &skeleton));
                None
            }
            (_, is_cancelled) => (!is_cancelled).then_some(self),
        }
    }

    fn settings(&mut self, ui: &mut Ui, session: &Session) {
        let choices = &mut self.choices;
        widgets::property_row(ui, "Match", |ui| {
            for (is_first_frame, label, meaning) in [
                (false, "Rest poses", "Both rest poses stand upright; arms and legs may differ"),
                (
                    true,
                    "The first frame",
                    "For a capture whose rest pose is no stance, and which starts in a T-pose",
                ),
            ] {
                if widgets::chip(ui, label, choices.matches_first_frame == is_first_frame)
                    .on_hover_text(meaning)
                    .clicked()
                {
                    choices.matches_first_frame = is_first_frame;
                }
            }
        });
        let scale = choices.travel_scale(session.library()).unwrap_or(1.0);
        widgets::property_row(ui, "Travel", |ui| {
            let field = Number::new("Travel scale", scale).decimals(4).suffix("×").range(0.0..=1e6);
            if let Some(change) = field.speed(f64::from(scale).max(1e-3) / 200.0).show_sized(ui, 110.0) {
                choices.scale = Some(change.value as f32);
            }
            if widgets::chip(ui, "By leg length", choices.scale.is_none()).clicked() {
                choices.scale = choices.scale.is_none().then_some(scale);
            }
        });
    }

    fn joint(&mut self, ui: &mut Ui, session: &Session, row: usize) {
        let (rig, map) = (session.library().rig(), &mut self.choices.map);
        let (name, depth) = (rig.name(self.joints[row]), rig.lineage(self.joints[row]).count() - 1);
        let (_, line) = ui.allocate_space(vec2(ui.available_width() - 12.0, theme::ROW));
        let (label, field) = line.split_left_right_at_fraction(0.55);
        let color = if map.contains_key(name) { theme::TEXT } else { theme::TEXT_FAINT };
        let label = label.with_min_x(label.left() + (depth as f32 * 8.0).min(110.0));
        widgets::paint_text(ui.painter(), label, Align2::LEFT_CENTER, name, theme::body(), color);
        let sources = || {
            let joints = retarget::joints(session.scene(), rig, self.from).into_iter();
            std::iter::once(NOTHING.into()).chain(joints.map(|joint| rig.name(joint).clone())).collect()
        };
        let scope = egui::UiBuilder::new().scope_id(egui::Id::unique(("follower", name))).max_rect(field);
        let current = map.get(name).map_or(NOTHING, |source| source);
        match picker::choose(&mut ui.new_child(scope), &format!("{name} follows"), current, sources) {
            Some(source) if rig.node(&source).is_ok() => drop(map.insert(name.clone(), source)),
            Some(_) => drop(map.remove(name)),
            None => {}
        }
    }
}
