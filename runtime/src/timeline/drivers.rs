//! Checks each scheduled step and resolves its names.

use alloc::collections::BTreeMap;
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::cues::{Cues, check_sound};
use super::lanes::Footprint;
use super::pacing::Pacing;
use super::playback::Playback;
use super::retarget::{Retarget, children};
use super::schedule::{Placed, Schedule};
use crate::error::Within;
use crate::inputs::{self, Inputs};
use crate::marks::Mark;
use crate::names::NameId;
use crate::{Cause, Channel, Error, Goal, Name, NodeId, Play, StepKind, Target, Time, Tween, check};

/// A step that drives something.
pub(super) struct Driver<'a> {
    /// Its place in the schedule.
    pub step: usize,
    pub start: Time,
    pub footprint: usize,
    pub action: Action<'a>,
}

pub(super) enum Action<'a> {
    Tween(&'a Tween, Channel),
    Play(Arc<Playback>),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum FootprintKey {
    Channel(u32, u16),
    Played(NameId, Option<NodeId>),
}

/// All that a schedule's steps come to.
#[derive(Default)]
pub(super) struct Resolved<'a> {
    /// In the order of the file.
    pub drivers: Vec<Driver<'a>>,
    pub footprints: Vec<Footprint>,
    pub cues: Cues,
    pub labels: Vec<(Name, Time)>,
    pub warnings: Vec<Error>,
    known: BTreeMap<FootprintKey, usize>,
    retargets: BTreeMap<(NameId, NodeId), Arc<Retarget>>,
    children: Vec<Vec<NodeId>>,
}

impl<'a> Resolved<'a> {
    pub fn new(schedule: &'a Schedule, inputs: &mut Inputs<'_>) -> Result<Self, Error> {
        let mut all = Self::default();
        for (index, placed) in schedule.steps.iter().enumerate() {
            all.add(index, placed, inputs).map_err(|error| schedule.locate(index, error))?;
            if let (StepKind::Until(time), true) = (&*placed.step.kind, placed.is_overrun()) {
                all.warnings.push(schedule.locate(index, Cause::UntilOverrun(*time, placed.start)));
            }
        }
        all.labels.sort_by_key(|(_, time)| *time);
        Ok(all)
    }

    /// A muted step is checked like any other, so that unmuting it cannot fail.
    fn add(&mut self, step: usize, placed: &'a Placed, inputs: &mut Inputs<'_>) -> Result<(), Error> {
        let start = placed.start;
        match &*placed.step.kind {
            StepKind::Label(name) => self.labels.push((name.clone(), start)),
            StepKind::Event(name) if !placed.is_muted => self.cues.add(start, Mark::Event(name.clone())),
            StepKind::Sound(sound) => {
                check_sound(sound)?;
                if !placed.is_muted {
                    self.cues.add(start, Mark::Sound(sound.clone()));
                }
            }
            StepKind::Cascade(cascade) => {
                inputs.spend(cascade.nodes.len() as u64)?;
                cascade.nodes.iter().try_for_each(|node| inputs.rig.node(node).map(drop)).field("nodes")?;
            }
            StepKind::Tween(tween) => {
                let channel = tween_channel(tween, placed, inputs)?;
                if !placed.is_muted {
                    let footprint = self
                        .footprint(FootprintKey::Channel(channel.first, channel.width), || {
                            channel.lanes().collect()
                        });
                    self.drivers.push(Driver {
                        step,
                        start,
                        footprint,
                        action: Action::Tween(tween, channel),
                    });
                }
            }
            StepKind::Play(play) => {
                let (playback, on) = self.playback(play, placed, inputs)?;
                if !placed.is_muted {
                    self.cues.add_played(&playback, inputs)?;
                    let driven = &playback.animation.facts().driven;
                    let key = FootprintKey::Played(playback.animation.id(), on);
                    inputs.spend(if self.known.contains_key(&key) { 0 } else { 4 * driven.len() as u64 })?;
                    let slots = || {
                        playback
                            .retarget
                            .as_ref()
                            .map_or_else(|| driven.clone(), |retarget| retarget.slots().collect())
                    };
                    let footprint = self.footprint(key, slots);
                    self.drivers.push(Driver { step, start, footprint, action: Action::Play(playback) });
                }
            }
            _ => {}
        }
        Ok(())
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
    ) -> Result<(Arc<Playback>, Option<NodeId>), Error> {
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
        Ok((Arc::new(Playback { animation, start: placed.start, fade: play.fade, pacing, retarget }), on))
    }
}

fn tween_channel(tween: &Tween, placed: &Placed, inputs: &Inputs<'_>) -> Result<Channel, Error> {
    let target = Target { node: placed.resolve(&tween.target.node).clone(), ..tween.target.clone() };
    let channel = inputs.rig.resolve(&target).field("target")?;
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
