//! Turns one step into spans, from the values that it finds at its start.

use alloc::vec::Vec;

use super::builder::Builder;
use super::drivers::{Action, Driver};
use super::playback::Playback;
use super::spans::{Kind, Span};
use crate::color::Gradient;
use crate::inputs::Inputs;
use crate::physics::Tremor;
use crate::pose::Plane;
use crate::{
    Cause, Channel, Error, Goal, Oscillator, Spring, Throw, Time, Tween, Value, Wiggle, check, limits, quat,
};

/// The work of finding when a spring settles or an arc lands.
const SEARCH_WORK: u64 = 16;

pub(super) struct Laying<'a, 'r> {
    pub builder: &'a mut Builder<'r>,
    pub inputs: &'a mut Inputs<'r>,
    /// The lanes of each footprint.
    pub parts: &'a [Vec<usize>],
    pub step: usize,
    pub start: Time,
}

impl Laying<'_, '_> {
    /// Returns how long a spring or throw comes to.
    pub fn lay(mut self, driver: &Driver<'_>) -> Result<Option<Time>, Error> {
        let (parts, start) = (self.parts, self.start);
        let lanes_of = |footprint: Option<usize>| footprint.map_or(&[][..], |footprint| &parts[footprint]);
        let lanes = lanes_of(driver.footprint);
        self.inputs.spend(4 * lanes.len() as u64)?;
        match &driver.action {
            Action::Throw(throw, channel) => return self.throw(throw, *channel, lanes).map(Some),
            Action::Spring(spring, channel) => return self.spring(spring, *channel, lanes).map(Some),
            Action::Tween(tween, channel) => self.tween(tween, *channel, lanes)?,
            Action::Wiggle(wiggle, channel, member) => self.wiggle(wiggle, *channel, *member)?,
            Action::Play(playback) => {
                self.builder.add_play(self.step, Playback { start, ..Playback::clone(playback) }, lanes)?;
            }
            Action::Follow(follow, node, route, turned) => {
                let span = Span {
                    from: [follow.from; 4],
                    to: [follow.to; 4],
                    ticks: follow.over.ticks() as f32,
                    ease: self.builder.ease(follow.ease),
                    ..Span::new(start, Kind::Facing(*route))
                };
                let channel = |plane| self.inputs.rig.layout.channel(*node, plane);
                let moving = |components| Span { kind: Kind::Follow(*route, axes(components)), ..span };
                self.builder.push_each(channel(Plane::Translation), lanes, |_, own| moving(own))?;
                self.builder.push_each(channel(Plane::Rotation), lanes_of(*turned), |_, _| span)?;
            }
        }
        Ok(None)
    }

    fn tween(&mut self, tween: &Tween, channel: Channel, lanes: &[usize]) -> Result<(), Error> {
        let from = match &tween.from {
            Some(from) => unit(channel, from),
            None => self.builder.value(channel, self.start, self.inputs)?,
        };
        let to: Value = match &tween.goal {
            Goal::To(to) => unit(channel, to),
            Goal::By(by) if channel.is_rotation() => {
                unit(channel, &quat::multiply(from.to_array(), unit(channel, by).to_array()).into())
            }
            Goal::By(by) => from.iter().zip(by.iter()).map(|(from, by)| from + by).collect(),
        };
        check::numbers(&from).and(check::numbers(&to))?;
        let is_color = channel.plane == Plane::Color && channel.width() == 3;
        self.builder.tables.gradients.extend(is_color.then(|| Gradient::new(from.to_array(), to.to_array())));
        let timed = Span {
            ticks: tween.over.ticks() as f32,
            ease: self.builder.ease(tween.ease),
            ..Span::new(self.start, Kind::Numbers)
        };
        self.builder.push_each(channel, lanes, |tables, components| {
            let kind = match channel.is_rotation() {
                true => Kind::Rotation,
                false if is_color => Kind::Color(tables.gradients.len() as u32 - 1, axes(components)),
                false => Kind::Numbers,
            };
            Span { from: pick(&from, components), to: pick(&to, components), kind, ..timed }
        })
    }

    fn throw(&mut self, throw: &Throw, channel: Channel, lanes: &[usize]) -> Result<Time, Error> {
        let flight = throw.flight(self.builder.value(channel, self.start, self.inputs)?.to_array())?;
        self.inputs.spend(SEARCH_WORK * flight.impacts().count() as u64)?;
        let (start, length, index) = (self.start, flight.length(), self.builder.tables.flights.len() as u32);
        self.builder.tables.flights.push(flight);
        self.builder.push_each(channel, lanes, |_, own| Span::new(start, Kind::Throw(index, axes(own))))?;
        Ok(length)
    }

    fn spring(&mut self, spring: &Spring, channel: Channel, lanes: &[usize]) -> Result<Time, Error> {
        self.inputs.spend(SEARCH_WORK)?;
        let oscillator = Oscillator::new(spring.frequency, spring.damping)?;
        let from = self.builder.value(channel, self.start, self.inputs)?;
        let velocity = self.builder.velocity(channel, &from, self.start, self.inputs)?;
        check::numbers(&from).and(check::numbers(&velocity))?;
        let mut to = unit(channel, &spring.to);
        if channel.is_rotation() {
            to = quat::towards(to.to_array(), from.to_array()).into();
        }
        let state = (0..channel.width()).map(|index| (from[index] - to[index], velocity[index]));
        let kick: Value = state.clone().map(|(offset, velocity)| oscillator.kick(offset, velocity)).collect();
        let length =
            oscillator.settling_time(state).ok_or(Cause::Limit("seconds", limits::TIME.seconds() as u64))?;
        let start = self.start;
        self.builder.push_each(channel, lanes, |tables, components| {
            let kind = Kind::Spring(tables.springs.len() as u32, channel.is_rotation());
            tables.springs.push((oscillator, pick(&kick, components)));
            let [from, to] = [&from, &to].map(|value| pick(value, components));
            Span { from, to, ticks: length.ticks() as f32, ..Span::new(start, kind) }
        })?;
        Ok(length)
    }

    fn wiggle(&mut self, wiggle: &Wiggle, channel: Channel, member: usize) -> Result<(), Error> {
        self.inputs.spend(4 * channel.width() as u64)?;
        let slots: Vec<_> = channel.slots().collect();
        (0..).step_by(4).zip(slots.chunks(4)).try_for_each(|(first, slots)| {
            let to =
                pick(&wiggle.amount, [0, 1, 2, 3].map(|place| (first + place).min(wiggle.amount.len() - 1)));
            let tremor =
                Tremor::new(wiggle, member, first + usize::from(wiggle.target.component.unwrap_or(0)));
            self.builder.push_wiggle(slots, Span { to, ..Span::new(self.start, Kind::Rest) }, tremor)
        })
    }
}

fn unit(channel: Channel, value: &Value) -> Value {
    if channel.is_rotation() { quat::renormalize(value.to_array()).into() } else { value.clone() }
}

fn pick(value: &Value, components: [usize; 4]) -> [f32; 4] {
    components.map(|component| value[component] + 0.0)
}

fn axes([a, b, c, _]: [usize; 4]) -> [u8; 3] {
    [a, b, c].map(|axis| axis as u8)
}
