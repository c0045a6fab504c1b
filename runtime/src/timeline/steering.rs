//! The parameters that a `Play` gives a blend, over the step's own time.

use alloc::vec::Vec;

use super::progress::{eased, just_inside};
use crate::clock::Clock;
use crate::error::Within;
use crate::names::NameId;
use crate::number::{Jet, Scalar, clamp, lerp};
use crate::parameters::Dials;
use crate::{Animation, Cause, Ease, Error, Name, Play, Time, check, limits};

#[derive(Clone, Copy, Debug)]
struct Move {
    parameter: NameId,
    start: Time,
    ticks: f32,
    from: f32,
    to: f32,
    ease: Ease,
}

/// Moves, sorted by parameter and then by start. A value that is set is a move that ended before the step began.
#[derive(Clone, Debug, Default)]
pub(super) struct Steering(Vec<Move>);

/// The parameters at one instant, counted from the start of the step.
#[derive(Clone, Copy)]
pub(super) struct Steered<'a>(pub &'a Steering, pub Clock);

impl Steering {
    pub fn new(play: &Play, animation: &Animation) -> Result<Self, Error> {
        let default_of = |name: &Name| {
            let parameter = animation.parameters().iter().find(|parameter| parameter.name == *name);
            parameter.map(|parameter| parameter.default).ok_or_else(|| Cause::UnknownParameter(name.clone()))
        };
        check::limit(
            play.set.len() + play.tweens.len(),
            limits::BLEND_INPUTS,
            "parameter settings and tweens",
        )?;
        let mut steering = Self::default();
        for (name, value) in &play.set {
            default_of(name).and(check::numbers(&[*value])).field("set")?;
            if steering.value::<f32>(NameId::of(name), Clock::at(Time::ZERO)).is_some() {
                return Err(Cause::DuplicateName(name.clone())).field("set");
            }
            steering.insert(Move {
                parameter: NameId::of(name),
                start: Time::MIN,
                ticks: 0.0,
                from: *value,
                to: *value,
                ease: Ease::Linear,
            });
        }
        let mut tweens: Vec<_> = play.tweens.iter().collect();
        tweens.sort_by_key(|tween| tween.at);
        for tween in tweens {
            let checks = [
                check::numbers(&[tween.to]),
                check::time(tween.at),
                check::time(tween.over),
                check::ease(tween.ease),
            ];
            checks.into_iter().try_for_each(|check| check).field("tweens")?;
            let (parameter, default) =
                (NameId::of(&tween.parameter), default_of(&tween.parameter).field("tweens")?);
            let from = steering.value(parameter, Clock::at(tween.at)).unwrap_or(default);
            let from = clamp(from, -limits::VALUE, limits::VALUE);
            steering.insert(Move {
                parameter,
                start: tween.at,
                ticks: tween.over.ticks() as f32,
                from,
                to: tween.to,
                ease: tween.ease,
            });
        }
        Ok(steering)
    }

    fn after(&self, parameter: NameId, time: Time) -> usize {
        self.0.partition_point(|other| (other.parameter, other.start) <= (parameter, time))
    }

    fn insert(&mut self, new: Move) {
        self.0.insert(self.after(new.parameter, new.start), new);
    }

    fn value<N: Scalar>(&self, parameter: NameId, clock: Clock) -> Option<N> {
        let latest = self.0[..self.after(parameter, clock.side::<N>())]
            .last()
            .filter(|latest| latest.parameter == parameter)?;
        let share = eased(&latest.ease, clock, latest.start, latest.ticks).map(just_inside);
        Some(share.map_or(latest.to.into(), |share| lerp(latest.from.into(), latest.to.into(), share)))
    }

    pub fn at(&self, elapsed: Time) -> Steered<'_> {
        Steered(self, Clock::at(elapsed))
    }
}

impl Dials for Steered<'_> {
    fn value(&self, id: NameId) -> Option<f32> {
        self.0.value(id, self.1)
    }

    fn jet(&self, id: NameId) -> Option<Jet> {
        self.0.value(id, self.1)
    }
}
