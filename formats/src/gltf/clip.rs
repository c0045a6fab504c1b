//! Animations: each channel becomes a track of a clip.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use lissom::{AnimationSource, Clip, FrameRate, Node, Property, Target, Track};

use super::channel::Driven;
use super::json::{Animation, Channel, Whole, find};
use super::sampler::Samplers;
use super::{Gltf, tint};
use crate::import::{spread, unique_names};
use crate::{Error, Progress, Warning, limits};

pub fn read_all(
    gltf: &Gltf,
    nodes: &[Node],
    warnings: &mut Vec<Warning>,
    progress: &Progress,
) -> Result<(Vec<AnimationSource>, FrameRate), Error> {
    let sources = &gltf.root.animations;
    let channels: Vec<_> = sources
        .iter()
        .flat_map(|source| source.channels.iter().map(move |channel| (source, channel)))
        .collect();
    let used = channels.iter().filter_map(|(source, channel)| source.samplers.get(channel.sampler.0));
    let (mut budget, count) = (Budget::default(), |Whole(accessor)| gltf.number_count(accessor).unwrap_or(0));
    used.clone().try_for_each(|sampler| budget.spend(count(sampler.input), count(sampler.output)))?;
    let samplers = Samplers::new(gltf, used);
    let decode = |&(source, channel): &_| decode(&samplers, nodes, source, channel);
    // A number takes about a nanosecond.
    let mut decoded = spread(&channels, budget.numbers, progress, decode)?.into_iter();

    let tinted_nodes = gltf.tinted_nodes().into_iter().map(|(node, material)| (material, node)).collect();
    let (mut placer, mut animations) = (Placer { gltf, nodes, tinted_nodes, budget }, Vec::new());
    let names = unique_names(sources.iter().map(|source| source.name.as_deref()), "animation");
    for (name, source) in names.into_iter().zip(sources) {
        let mut clip = ClipDraft::default();
        for (index, channel) in decoded.by_ref().take(source.channels.len()).enumerate() {
            let place = |fault: Error| fault.within(format!("animation `{name}`, channel {index}"));
            let reason =
                channel.and_then(|(driven, track)| placer.add(driven, track, &mut clip)).map_err(place)?;
            if let Some(reason) = reason.filter(|_| warnings.len() <= limits::WARNINGS) {
                warnings.push(place(Warning::new(format!("left out: {reason}"))));
            }
        }
        animations.push(AnimationSource { name, motion: clip.clip.into() });
    }
    Ok((animations, samplers.frame_rate()))
}

/// What a channel drives, and its keys unless that is nothing.
fn decode(
    samplers: &Samplers,
    nodes: &[Node],
    source: &Animation,
    channel: &Channel,
) -> Result<(Driven, Track), Error> {
    let driven = channel.target.driven(nodes)?;
    let (width, is_rotation) = match &driven {
        Driven::Nothing(_) => return Ok((driven, Track::default())),
        Driven::Property(target, width) => (*width, target.property == Property::Rotation),
        Driven::BaseColor(_) => (4, false),
    };
    Ok((driven, samplers.track(find(&source.samplers, channel.sampler.0, "sampler")?, width, is_rotation)?))
}

/// Channels may share accessors, so a small file can ask for any number of keys.
#[derive(Default)]
struct Budget {
    keys: usize,
    numbers: usize,
}

impl Budget {
    fn spend(&mut self, keys: usize, numbers: usize) -> Result<(), Error> {
        (self.keys, self.numbers) = (self.keys.saturating_add(keys), self.numbers.saturating_add(numbers));
        if self.keys > limits::KEYS || self.numbers > limits::NUMBERS {
            let (keys, numbers) = (limits::KEYS, limits::NUMBERS);
            return Err(Error::new(format!(
                "the animations are past the limit of {keys} keys or {numbers} numbers"
            )));
        }
        Ok(())
    }
}

#[derive(Default)]
struct ClipDraft {
    clip: Clip,
    targets: HashMap<lissom::Name, Vec<Target>>,
}

impl ClipDraft {
    /// Adds a track, or gives the reason not to.
    fn add(&mut self, target: Target, track: Track) -> Option<String> {
        let taken = self.targets.entry(target.node.clone()).or_default();
        if taken.iter().any(|other| other.overlaps(&target)) {
            return Some(format!("an earlier channel already drives `{target}`"));
        }
        taken.push(target.clone());
        self.clip.tracks.push((target, Arc::new(track)));
        None
    }
}

struct Placer<'a> {
    gltf: &'a Gltf,
    nodes: &'a [Node],
    /// Each after its material.
    tinted_nodes: BTreeSet<(usize, usize)>,
    budget: Budget,
}

impl Placer<'_> {
    /// Adds a channel's tracks to `clip`, or gives the reason not to.
    fn add(&mut self, driven: Driven, track: Track, clip: &mut ClipDraft) -> Result<Option<String>, Error> {
        let material = match driven {
            Driven::Nothing(reason) => return Ok(Some(reason)),
            Driven::Property(target, _) => return Ok(clip.add(target, track)),
            Driven::BaseColor(material) => material,
        };
        let mut reason = Some(format!("material {material} is animated, but is no node's only material"));
        for (_, node) in self.tinted_nodes.range((material, 0)..=(material, usize::MAX)) {
            for (target, track) in tint::tracks(self.gltf, material, &self.nodes[*node], &track) {
                self.budget.spend(track.keys.len(), 0)?;
                reason = clip.add(target, track);
            }
        }
        Ok(reason)
    }
}
