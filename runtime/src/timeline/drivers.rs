//! Checks each step and resolves its names. None of this depends on when the step starts.

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::agenda::Agenda;
use super::cues::check_sound;
use super::lanes::Footprint;
use super::pacing::Pacing;
use super::playback::Playback;
use super::retarget::{Retarget, children};
use super::routes::Routes;
use super::schedule::Placed;
use crate::error::Within;
use crate::inputs::{self, Inputs};
use crate::names::NameId;
use crate::pose::Plane;
use crate::{
    Channel, Error, Follow, Goal, Name, NodeId, Play, Spring, StepKind, Target, Throw, Time, Tween, Wiggle,
    check,
};

/// A step that drives something.
pub(super) struct Driver<'a> {
    /// There is none for a wiggle, or for a muted step that is here to be measured.
    pub footprint: Option<usize>,
    pub action: Action<'a>,
}

pub(super) enum Action<'a> {
    Tween(&'a Tween, Channel),
    Play(Box<Playback>),
    Throw(&'a Throw, Channel),
    Spring(Box<Cow<'a, Spring>>, Channel),
    /// With its place in a cascade over nodes.
    Wiggle(&'a Wiggle, Channel, usize),
    /// With its route, and the footprint of the rotation if it turns.
    Follow(&'a Follow, NodeId, u32, Option<usize>),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum FootprintKey {
    Channel(u32, u16),
    Played(NameId, Option<NodeId>),
}

/// All that a timeline's steps come to.
#[derive(Default)]
pub(super) struct Resolved<'a> {
    /// One for each step of the schedule.
    pub drivers: Vec<Option<Driver<'a>>>,
    pub footprints: Vec<Footprint>,
    pub routes: Routes,
    known: BTreeMap<FootprintKey, usize>,
    retargets: BTreeMap<(NameId, NodeId), Arc<Retarget>>,
    children: Vec<Vec<NodeId>>,
}

impl<'a> Resolved<'a> {
    pub fn new(agenda: &Agenda<'a>, inputs: &mut Inputs<'_>) -> Result<Self, Error> {
        let mut all = Self::default();
        for (index, placed) in agenda.schedule.steps.iter().enumerate() {
            let driver = all.driver(agenda.kind(index), placed, inputs);
            all.drivers.push(driver.map_err(|error| agenda.schedule.locate(index, error))?);
        }
        Ok(all)
    }

    /// A muted step is checked like any other, so that unmuting it cannot fail.
    fn driver(
        &mut self,
        kind: &'a StepKind,
        placed: &Placed,
        inputs: &mut Inputs<'_>,
    ) -> Result<Option<Driver<'a>>, Error> {
        let layout = inputs.rig.layout;
        let node = |name: &Name| inputs.rig.node(placed.resolve(name)).field("node");
        let (action, channel) = match kind {
            StepKind::Sound(sound) => return check_sound(sound).map(|()| None),
            StepKind::Cascade(cascade) => {
                inputs.spend(cascade.nodes.len() as u64)?;
                cascade.nodes.iter().try_for_each(|node| inputs.rig.node(node).map(drop)).field("nodes")?;
                return Ok(None);
            }
            StepKind::Play(play) => return self.play(play, placed, inputs),
            StepKind::Tween(tween) => {
                let channel = tween_channel(tween, placed, inputs)?;
                (Action::Tween(tween, channel), channel)
            }
            StepKind::Throw(throw) => {
                let channel = layout.channel(node(&throw.node)?, Plane::Translation);
                (Action::Throw(throw, channel), channel)
            }
            StepKind::Spring(spring) => {
                let channel = channel(&spring.target, placed, inputs)?;
                check::value(&spring.to, channel.width(), channel.is_rotation()).field("to")?;
                (Action::Spring(Box::new(Cow::Borrowed(spring)), channel), channel)
            }
            StepKind::Float(float) => {
                node(&float.node)?;
                check::numbers(&[float.level]).field("level")?;
                let spring = float.spring();
                let channel = channel(&spring.target, placed, inputs)?;
                (Action::Spring(Box::new(Cow::Owned(spring)), channel), channel)
            }
            StepKind::Wiggle(wiggle) => {
                let channel = channel(&wiggle.target, placed, inputs)?;
                check::require(
                    !channel.is_rotation(),
                    "noise cannot be added to `rotation`; wiggle `angles`",
                )
                .field("target")?;
                wiggle.check(channel.width())?;
                let action = Action::Wiggle(wiggle, channel, placed.member);
                return Ok((!placed.is_muted).then_some(Driver { footprint: None, action }));
            }
            StepKind::Follow(follow) => {
                let node = node(&follow.node)?;
                let route = self.routes.find(follow, node, placed.resolve(&follow.path), inputs)?;
                let turned =
                    follow.face.and_then(|_| self.whole(layout.channel(node, Plane::Rotation), placed));
                (Action::Follow(follow, node, route, turned), layout.channel(node, Plane::Translation))
            }
            StepKind::Wait(_)
            | StepKind::Until(_)
            | StepKind::Label(_)
            | StepKind::Event(_)
            | StepKind::Sequence(_)
            | StepKind::Parallel(_) => return Ok(None),
        };
        let is_needed = !placed.is_muted || matches!(action, Action::Throw(..) | Action::Spring(..));
        Ok(is_needed.then(|| Driver { footprint: self.whole(channel, placed), action }))
    }

    /// The footprint of a step that drives one channel.
    fn whole(&mut self, channel: Channel, placed: &Placed) -> Option<usize> {
        let key = FootprintKey::Channel(channel.first, channel.width);
        (!placed.is_muted).then(|| self.footprint(key, || channel.lanes().collect()))
    }

    fn play(
        &mut self,
        play: &Play,
        placed: &Placed,
        inputs: &mut Inputs<'_>,
    ) -> Result<Option<Driver<'a>>, Error> {
        let (playback, on) = self.playback(play, placed, inputs)?;
        if placed.is_muted {
            return Ok(None);
        }
        let driven = &playback.animation.facts().driven;
        let key = FootprintKey::Played(playback.animation.id(), on);
        inputs.spend(if self.known.contains_key(&key) { 0 } else { 4 * driven.len() as u64 })?;
        let slots = || {
            playback.retarget.as_ref().map_or_else(|| driven.clone(), |retarget| retarget.slots().collect())
        };
        Ok(Some(Driver { footprint: Some(self.footprint(key, slots)), action: Action::Play(playback) }))
    }

    fn footprint(&mut self, key: FootprintKey, slots: impl FnOnce() -> Vec<u32>) -> usize {
        *self.known.entry(key).or_insert_with(|| {
            self.footprints
                .push(Footprint { slots: slots(), is_tween: matches!(key, FootprintKey::Channel(..)) });
            self.footprints.len() - 1
        })
    }

    fn playback(
        &mut self,
        play: &Play,
        placed: &Placed,
        inputs: &mut Inputs<'_>,
    ) -> Result<(Box<Playback>, Option<NodeId>), Error> {
        let animation = inputs::animation(inputs.find, &play.animation).field("animation")?;
        inputs
            .spend(animation.facts().cost.value.saturating_mul(Pacing::leg_count(play)).saturating_add(8))?;
        let mut pacing = Pacing::new(play, &animation)?;
        pacing.integrate(play, &animation);
        let on =
            play.on.as_ref().map(|node| inputs.rig.node(placed.resolve(node))).transpose().field("on")?;
        let mut retarget = on.and_then(|node| self.retargets.get(&(animation.id(), node)).cloned());
        if let (Some(node), None) = (on, &retarget) {
            if self.children.is_empty() {
                inputs.spend(inputs.rig.len() as u64)?;
                self.children = children(inputs.rig);
            }
            for slot in &animation.facts().driven {
                inputs.spend(inputs.rig.lineage(inputs.rig.owner(*slot)).count() as u64)?;
            }
            let made = Arc::new(Retarget::new(&animation, node, &self.children).field("on")?);
            retarget = Some(self.retargets.entry((animation.id(), node)).or_insert(made).clone());
        }
        Ok((Box::new(Playback { animation, start: Time::ZERO, fade: play.fade, pacing, retarget }), on))
    }
}

fn channel(target: &Target, placed: &Placed, inputs: &Inputs<'_>) -> Result<Channel, Error> {
    inputs
        .rig
        .resolve(&Target { node: placed.resolve(&target.node).clone(), ..target.clone() })
        .field("target")
}

fn tween_channel(tween: &Tween, placed: &Placed, inputs: &Inputs<'_>) -> Result<Channel, Error> {
    let channel = channel(&tween.target, placed, inputs)?;
    let (field, goal) = match &tween.goal {
        Goal::To(value) => ("to", value),
        Goal::By(value) => ("by", value),
    };
    for (field, value) in tween.from.iter().map(|from| ("from", from)).chain([(field, goal)]) {
        check::value(value, channel.width(), channel.is_rotation()).field(field)?;
    }
    check::ease(tween.ease).field("ease")?;
    Ok(channel)
}
