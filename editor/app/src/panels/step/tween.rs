//! The fields of a tween.

use egui::Ui;
use lissom::{Goal, Name, Placed, Property, Target, Tween, Value};
use lissom_model::{edits, keys};

use super::form::{Form, node_names};
use crate::panel::Cx;
use crate::picker::choose;
use crate::theme;
use crate::widgets::property_row;

pub(super) fn fields(ui: &mut Ui, form: &mut Form, placed: &Placed, tween: &mut Tween) {
    target(ui, form.cx, placed, &tween.target);
    let (session, property) = (form.cx.session, &tween.target.property);
    let resolved = Target { node: placed.resolve(&tween.target.node).clone(), ..tween.target.clone() };
    let channel = session.library().rig().channel(resolved).ok();
    let start = tween
        .from
        .clone()
        .or_else(|| Some(session.animation()?.value(channel?, placed.start)))
        .unwrap_or_default();
    property_row(ui, "Values", |ui| {
        if form.switch(ui, "Set start", tween.from.is_some()) {
            tween.from = tween.from.is_none().then(|| start.clone());
        }
        if form.switch(ui, "Relative", matches!(tween.goal, Goal::By(_))) {
            tween.goal = other_goal(&tween.goal, &start, keys::is_rotation(&tween.target));
        }
    });
    let goal = match &mut tween.goal {
        Goal::To(to) => ("To", to),
        Goal::By(by) => ("By", by),
    };
    for (label, value) in tween.from.iter_mut().map(|from| ("From", from)).chain([goal]) {
        if *property == Property::Color && value.len() == 3 && label != "By" {
            form.color(ui, label, value);
        } else {
            form.value(ui, label, property, value);
        }
    }
    form.time(ui, "Length", &mut tween.over);
    form.ease(ui, &mut tween.ease);
}

/// The same end, stated the other way.
fn other_goal(goal: &Goal, start: &Value, is_rotation: bool) -> Goal {
    let paired = |value: &Value, sign: f32| {
        value.iter().zip(start.iter()).map(|(own, start)| own + sign * start).collect()
    };
    match goal {
        Goal::To(to) if is_rotation => {
            Goal::By((keys::quaternion(start).inverse() * keys::quaternion(to)).as_quat().into())
        }
        Goal::By(by) if is_rotation => {
            Goal::To((keys::quaternion(start) * keys::quaternion(by)).as_quat().into())
        }
        Goal::To(to) => Goal::By(paired(to, -1.0)),
        Goal::By(by) => Goal::To(paired(by, 1.0)),
    }
}

pub(super) fn target(ui: &mut Ui, cx: &mut Cx, placed: &Placed, target: &Target) {
    let rig = cx.session.library().rig();
    let spelt = |target: &Target| Name::from(target.to_string().rsplit('/').next().unwrap_or_default());
    let properties = rig.node(placed.resolve(&target.node)).into_iter().flat_map(|node| rig.properties(node));
    let options = properties.flat_map(|(property, channel)| {
        let whole = Target::new(target.node.clone(), property);
        let parts = if channel.is_rotation() || channel.width() == 1 { 0 } else { channel.width() as u16 };
        let parts: Vec<_> = (0..parts).map(|part| spelt(&whole.clone().with_component(part))).collect();
        [spelt(&whole)].into_iter().chain(parts)
    });
    let picked = property_row(ui, "Moves", |ui| {
        let half = egui::vec2(ui.available_width() * 0.42, theme::ROW);
        let nodes = || node_names(cx, placed).collect();
        let node = ui.allocate_ui(half, |ui| choose(ui, "Node to move", &target.node, nodes)).inner;
        let property = choose(ui, "Property to move", &spelt(target), || options.collect());
        node.map(|node| Target { node, ..target.clone() })
            .or(property.map(|own| format!("{}/{own}", target.node).into()))
    });
    if let Some(target) = picked {
        let id = placed.step.id;
        cx.edit("Change target", move |draft| edits::retarget_tween(draft, id, target));
    }
}
