//! The inspector's section on the selected step.

mod form;
mod motion;
mod play;
mod tween;

use egui::style::ScrollAnimation;
use egui::{Align, RichText, Ui};
use form::Form;
use lissom::{Cascade, Ease, Order, Placed, StepId, StepKind};
use lissom_model::edits::{self, Group};

use crate::panel::Cx;
use crate::picker::choose_among;
use crate::view::Region;
use crate::widgets::{self, Icon, Number, property_row};
use crate::{theme, words};

pub(super) fn section(ui: &mut Ui, cx: &mut Cx) {
    let session = cx.session;
    reveal_new_step(ui, cx);
    let Some(placed) = session.selected_step().filter(|_| session.selection().inside.is_none()) else {
        return;
    };
    let (id, mut kind) = (placed.step.id, StepKind::clone(&placed.step.kind));
    // A sound has a section of its own.
    if matches!(kind, StepKind::Sound(_)) {
        return;
    }
    let mut form = Form { cx, changed: None };
    ui.push_id(id, |ui| {
        widgets::section(ui, "step", |ui| {
            title(ui, form.cx, placed);
            fields(ui, &mut form, placed, &mut kind);
        });
    });
    if let Some((field, is_drag)) = form.changed {
        cx.change(is_drag, format!("Change {field}"), move |draft| match (&kind, &*field) {
            (StepKind::Tween(tween), "ease") => edits::ease_tweens(draft, tween.ease),
            _ => edits::change_step(draft, id, |own| *own = kind),
        });
    }
}

/// Scrolls up to a step that was picked elsewhere. One that the inspector made must not move the field in use.
fn reveal_new_step(ui: &Ui, cx: &Cx) {
    let (id, step) =
        (ui.make_persistent_id("shown"), cx.session.selected_step().map(|placed| placed.step.id));
    let before =
        ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default::<Option<StepId>>(id), step));
    let is_dragged_here = cx.view.pointed == Some(Region::Inspector) && ui.ctx().dragged_id().is_some();
    if step.is_some() && step != before && !is_dragged_here && !ui.rect_contains_pointer(ui.clip_rect()) {
        ui.scroll_to_cursor_animation(Some(Align::TOP), ScrollAnimation::none());
    }
}

fn title(ui: &mut Ui, cx: &mut Cx, placed: &Placed) {
    widgets::heading(ui, edits::step_name(&placed.step.kind), |ui| {
        cx.icon_button(ui, if placed.step.muted { Icon::EyeOff } else { Icon::Eye }, "step.mute");
        let others = cx.session.selection().steps.len() - 1;
        let note = if others > 0 {
            format!("and {others} more")
        } else {
            format!("at {}", words::seconds(placed.start))
        };
        ui.label(RichText::new(note).font(theme::small()).color(theme::TEXT_WEAK));
    });
}

fn fields(ui: &mut Ui, form: &mut Form, placed: &Placed, kind: &mut StepKind) {
    let id = placed.step.id;
    if Group::of(kind).is_some() {
        let groups = Group::ALL.map(|group| (edits::step_name(&group.around(Vec::new())), group));
        let current = edits::step_name(kind);
        if let Some(group) = property_row(ui, "Kind", |ui| choose_among(ui, "Kind of group", current, groups))
        {
            form.cx.edit("Change group", move |draft| edits::regroup_step(draft, id, group));
        }
        play::length(ui, form.cx, placed, edits::Stretch::Speed);
    }
    match kind {
        StepKind::Tween(own) => tween::fields(ui, form, placed, own),
        StepKind::Play(own) => play::fields(ui, form, placed, own),
        StepKind::Cascade(own) => cascade(ui, form, placed, own),
        StepKind::Wait(length) => form.signed_time(ui, "Length", length, -1e7),
        StepKind::Until(time) => {
            form.time(ui, "Until", time);
            if placed.is_overrun() {
                let late = (placed.start - *time).seconds();
                ui.colored_label(theme::ERROR, format!("The steps before it overrun it by {late:.3} s."));
            }
        }
        StepKind::Label(name) | StepKind::Event(name) => property_row(ui, "Name", |ui| {
            if let Some(typed) = widgets::text_field(ui, "Step name", name) {
                form.cx.edit("Rename step", move |draft| edits::rename_step(draft, id, &typed));
            }
        }),
        kind if edits::is_motion(kind) => motion::fields(ui, form, placed, kind),
        _ => {}
    }
}

fn cascade(ui: &mut Ui, form: &mut Form, placed: &Placed, cascade: &mut Cascade) {
    form.time(ui, "Every", &mut cascade.every);
    let orders = [Order::Forward, Order::Backward, Order::Center, Order::Shuffle(1)];
    let label = |order| match order {
        Order::Forward => "Forwards",
        Order::Backward => "Backwards",
        Order::Center => "From the centre",
        Order::Shuffle(_) => "Shuffled",
    };
    let (current, orders) = (label(cascade.order), orders.map(|order| (label(order), order)));
    if let Some(order) = property_row(ui, "Order", |ui| choose_among(ui, "Order", current, orders)) {
        cascade.order = order;
        form.touch("order", false);
    }
    if let Order::Shuffle(seed) = &mut cascade.order {
        let field = Number::new("Seed", *seed as f64).decimals(0).speed(0.2).range(0.0..=1e9);
        *seed = property_row(ui, "Seed", |ui| form.number(ui, "seed", field))
            .map_or(*seed, |new| new.round() as u64);
    }
    property_row(ui, "Nodes", |ui| cascade_nodes(ui, form.cx, placed, cascade));
    property_row(ui, "Spacing", |ui| ui.weak(if cascade.ease == Ease::Linear { "Even" } else { "Eased" }));
    form.ease(ui, &mut cascade.ease);
}

fn cascade_nodes(ui: &mut Ui, cx: &mut Cx, placed: &Placed, cascade: &Cascade) {
    let (id, selected) = (placed.step.id, &cx.session.selection().nodes);
    let tip = "Run the steps once for each selected node, in the order picked";
    let button = ui.add_enabled(!selected.is_empty(), egui::Button::new("Use selected"));
    if button.on_hover_text(tip).on_disabled_hover_text(tip).clicked() {
        let nodes = selected.clone();
        cx.edit("Cascade over nodes", move |draft| edits::cascade_over(draft, id, nodes));
    }
    if cascade.nodes.is_empty() {
        return;
    }
    if widgets::chip(ui, &cascade.nodes.len().to_string(), false)
        .on_hover_text("Select these nodes")
        .clicked()
    {
        let nodes = cascade.nodes.clone();
        cx.select(|selection| selection.nodes = nodes);
    }
    if widgets::icon_button(ui, Icon::X, "Cascade over no nodes", false)
        .on_hover_text("Start each step once")
        .clicked()
    {
        cx.edit("Cascade over steps", move |draft| edits::cascade_over(draft, id, Vec::new()));
    }
}
