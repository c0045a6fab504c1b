//! The fields of throws, springs, floats, wiggles and follows.

use std::ops::RangeInclusive;

use egui::Ui;
use lissom::{
    Flight, Follow, Launch, Name, Placed, Property, Shape, Spring, StepKind, Target, Throw, Value, Wiggle,
    limits,
};

use super::form::{Form, node_names};
use super::tween;
use crate::picker::{choose, choose_direction};
use crate::widgets::{Number, property_row};
use crate::words;

const ANY: RangeInclusive<f64> = -1e9..=1e9;

pub(super) fn fields(ui: &mut Ui, form: &mut Form, placed: &Placed, kind: &mut StepKind) {
    if let Some(target) = kind.target() {
        tween::target(ui, form.cx, placed, target);
    } else if let Some(node) = kind.node_mut() {
        let options = node_names(form.cx, placed);
        form.name(ui, "Moves", node, options);
    }
    match kind {
        StepKind::Throw(own) => throw(ui, form, placed, own),
        StepKind::Spring(Spring { target, to, frequency, damping }) => {
            match target.property {
                Property::Color if to.len() == 3 => form.color(ui, "To", to),
                _ => form.value(ui, "To", &target.property, to),
            }
            oscillator(ui, form, placed, frequency, damping);
        }
        StepKind::Float(float) => {
            form.scalar(ui, "Water line", &mut float.level, ANY, "");
            oscillator(ui, form, placed, &mut float.frequency, &mut float.damping);
        }
        StepKind::Wiggle(own) => wiggle(ui, form, own),
        StepKind::Follow(own) => follow(ui, form, own),
        _ => {}
    }
    ui.horizontal(|ui| {
        let bounce = matches!(kind, StepKind::Throw(_)).then_some("step.bounce");
        for id in ["step.bake"].into_iter().chain(bounce) {
            form.cx.button(ui, id, |ui, name, _| ui.button(name));
        }
    });
}

impl Form<'_, '_> {
    fn scalar(
        &mut self,
        ui: &mut Ui,
        label: &str,
        value: &mut f32,
        range: RangeInclusive<f64>,
        suffix: &str,
    ) {
        let field = Number::new(label, *value).range(range).suffix(suffix);
        *value = property_row(ui, label, |ui| self.number(ui, label, field)).map_or(*value, |new| new as f32);
    }

    fn count(&mut self, ui: &mut Ui, label: &str, value: f64, range: RangeInclusive<f64>) -> Option<f64> {
        let field = Number::new(label, value).decimals(0).speed(0.1).range(range);
        property_row(ui, label, |ui| self.number(ui, label, field)).map(f64::round)
    }

    fn vector(&mut self, ui: &mut Ui, label: &str, vector: &mut [f32; 3]) {
        let mut value = Value::from(*vector);
        self.value(ui, label, &Property::Translation, &mut value);
        *vector = value.to_array();
    }

    fn name(&mut self, ui: &mut Ui, label: &str, name: &mut Name, options: impl IntoIterator<Item = Name>) {
        if let Some(picked) =
            property_row(ui, label, |ui| choose(ui, label, name, || options.into_iter().collect()))
        {
            *name = picked;
            self.touch(label, false);
        }
    }

    /// `None` is shown, and offered, as `none` if that is given.
    fn axis(
        &mut self,
        ui: &mut Ui,
        label: &str,
        axis: Option<[f32; 3]>,
        none: Option<&str>,
    ) -> Option<[f32; 3]> {
        let picked = property_row(ui, label, |ui| choose_direction(ui, label, axis, none));
        picked.inspect(|_| self.touch(label, false)).unwrap_or(axis)
    }
}

fn lasts(ui: &mut Ui, label: &str, placed: &Placed) {
    property_row(ui, label, |ui| ui.weak(words::seconds(placed.end - placed.start)));
}

fn oscillator(ui: &mut Ui, form: &mut Form, placed: &Placed, frequency: &mut f32, damping: &mut f32) {
    form.scalar(ui, "Frequency", frequency, 0.01..=1e3, " Hz");
    form.scalar(ui, "Damping", damping, 0.01..=100.0, "");
    lasts(ui, "Settles in", placed);
}

fn throw(ui: &mut Ui, form: &mut Form, placed: &Placed, throw: &mut Throw) {
    let session = form.cx.session;
    let target = Target::new(placed.resolve(&throw.node).clone(), Property::Translation);
    let from = session.library().rig().channel(target).ok().zip(session.animation());
    let from = from.map(|(channel, open)| open.value(channel, placed.start).to_array()).unwrap_or_default();
    let Ok(flight) = throw.flight(from) else { return };
    let forms = launches(throw, &flight);
    property_row(ui, "Aim by", |ui| {
        for (label, launch) in ["Velocity", "Timing", "Peak"].into_iter().zip(forms) {
            let is_current = std::mem::discriminant(&launch) == std::mem::discriminant(&throw.launch);
            if form.switch(ui, label, is_current) && !is_current {
                throw.launch = launch;
            }
        }
    });
    match &mut throw.launch {
        Launch::Velocity { velocity, over, floor } => {
            form.vector(ui, "Velocity", velocity);
            let start = height(throw.gravity, from);
            property_row(ui, "Ends", |ui| {
                if form.switch(ui, "On landing", over.is_none()) | form.switch(ui, "On time", over.is_some())
                {
                    *over = over.is_none().then_some(flight.length());
                    *floor = floor.filter(|_| over.is_none() || throw.bounces > 0);
                }
            });
            over.iter_mut().for_each(|over| form.signed_time(ui, "Length", over, 0.001));
            if over.is_none() || floor.is_some() || throw.bounces > 0 {
                let mut level = floor.unwrap_or(start);
                form.scalar(ui, "Floor", &mut level, ANY, "");
                *floor = (floor.is_some() || level != start).then_some(level);
            }
        }
        Launch::Timed { to, over } => {
            form.vector(ui, "Lands at", to);
            form.signed_time(ui, "Flight time", over, 0.001);
        }
        Launch::Peaked { to, peak } => {
            form.vector(ui, "Lands at", to);
            form.scalar(ui, "Peak height", peak, 0.001..=1e9, "");
        }
    }
    form.vector(ui, "Gravity", &mut throw.gravity);
    form.scalar(ui, "Drag", &mut throw.drag, 0.0..=1e3, " /s");
    let bounces = form.count(ui, "Bounces", throw.bounces.into(), 0.0..=limits::BOUNCES as f64);
    throw.bounces = bounces.map_or(throw.bounces, |count| count as u32);
    form.scalar(ui, "Restitution", &mut throw.restitution, 0.0..=1.0, "");
    form.scalar(ui, "Friction", &mut throw.friction, 0.0..=1.0, "");
    if throw.stated_length().is_none() {
        lasts(ui, "Lasts", placed);
    }
}

fn height(gravity: [f32; 3], point: [f32; 3]) -> f32 {
    -glam::Vec3::from(gravity).normalize_or_zero().dot(point.into())
}

/// The same flight, stated each of the three ways.
fn launches(throw: &Throw, flight: &Flight) -> [Launch; 3] {
    let (landing, first) = (flight.impacts().next().unwrap_or(flight.length()), flight.hops()[0]);
    let at = |time| flight.at(time).map(|axis| axis.value);
    let (to, level) = (at(landing), |point| height(throw.gravity, point));
    let peak = flight.peak().map_or(0.0, |time| level(at(time)) - level(first.from).max(level(to)));
    let (over, floor) = if throw.bounces > 0 { (None, Some(level(to))) } else { (Some(landing), None) };
    [
        Launch::Velocity { velocity: first.velocity, over, floor },
        Launch::Timed { to, over: landing },
        Launch::Peaked { to, peak: peak.max(0.001) },
    ]
}

fn wiggle(ui: &mut Ui, form: &mut Form, wiggle: &mut Wiggle) {
    form.value(ui, "Amount", &wiggle.target.property, &mut wiggle.amount);
    let node =
        form.cx.session.scene().node(&wiggle.target.node).filter(|_| wiggle.target.component.is_none());
    let width =
        node.and_then(|node| node.rest(&wiggle.target.property)).map_or(wiggle.amount.len(), <[f32]>::len);
    if width > 1 && property_row(ui, "", |ui| form.switch(ui, "Each axis apart", wiggle.amount.len() > 1)) {
        wiggle.amount = Value::splat(wiggle.amount[0], if wiggle.amount.len() > 1 { 1 } else { width });
    }
    form.scalar(ui, "Frequency", &mut wiggle.frequency, 0.01..=1e3, " Hz");
    wiggle.octaves =
        form.count(ui, "Octaves", wiggle.octaves.into(), 1.0..=8.0).map_or(wiggle.octaves, |new| new as u32);
    wiggle.seed = form.count(ui, "Seed", wiggle.seed as f64, 0.0..=1e9).map_or(wiggle.seed, |new| new as u64);
    form.time(ui, "Length", &mut wiggle.over);
    form.time(ui, "Fade in", &mut wiggle.fade_in);
    form.time(ui, "Fade out", &mut wiggle.fade_out);
}

fn follow(ui: &mut Ui, form: &mut Form, follow: &mut Follow) {
    let nodes = form.cx.session.scene().nodes.iter();
    let paths =
        nodes.filter(|node| node.shape.as_ref().is_some_and(Shape::is_path)).map(|node| node.name.clone());
    form.name(ui, "Along", &mut follow.path, paths);
    form.scalar(ui, "From", &mut follow.from, -1e4..=1e4, "");
    form.scalar(ui, "To", &mut follow.to, -1e4..=1e4, "");
    follow.face = form.axis(ui, "Faces with", follow.face, Some("Does not turn"));
    if follow.face.is_some() {
        follow.up = form.axis(ui, "Upright", Some(follow.up), None).unwrap_or(follow.up);
    }
    form.time(ui, "Length", &mut follow.over);
    form.ease(ui, &mut follow.ease);
}
