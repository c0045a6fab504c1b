//! A motion step's own curve, drawn along its bar.

use egui::{Painter, Rect, Stroke, pos2, remap};
use lissom::{Placed, Property, StepKind, Target};
use lissom_model::Session;

const MOST_POINTS: f32 = 240.0;

/// Draws what the timeline shows during the step: a throw's height, or else the component that moves most.
pub(super) fn paint(
    painter: &Painter,
    session: &Session,
    placed: &Placed,
    plot: Rect,
    stroke: Stroke,
) -> Option<()> {
    let (kind, animation) = (&*placed.step.kind, session.animation().filter(|_| !placed.is_muted)?);
    let node = placed.resolve(kind.node()?).clone();
    let target = match (kind, kind.target()) {
        (_, Some(target)) => Target { node, ..target.clone() },
        (StepKind::Follow(_), _) => Target::new(node, Property::Translation),
        _ => Target::new(node, Property::Translation).with_component(1),
    };
    let (channel, count) =
        (session.library().rig().channel(target).ok()?, plot.width().min(MOST_POINTS) as u32);
    let share = |point: u32| point as f32 / count.max(1) as f32;
    let time = |point| placed.start + (placed.end - placed.start).scaled(share(point).into());
    let values: Vec<_> = (0..=count).map(|point| animation.value(channel, time(point))).collect();
    let range = |part: usize| {
        let (low, high) = values
            .iter()
            .fold((f32::MAX, f32::MIN), |(low, high), own| (low.min(own[part]), high.max(own[part])));
        (part, low, high)
    };
    let (part, low, high) =
        (0..channel.width()).map(range).max_by(|a, b| (a.2 - a.1).total_cmp(&(b.2 - b.1)))?;
    let y = |number| {
        if high > low { remap(number, low..=high, plot.bottom()..=plot.top()) } else { plot.center().y }
    };
    let points = (0..)
        .zip(&values)
        .map(|(point, value)| pos2(plot.left() + share(point) * plot.width(), y(value[part])));
    painter.line(points.collect(), stroke);
    Some(())
}
