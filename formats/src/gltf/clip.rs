//! Animations: each channel becomes a track with the same keys.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use lissom::{
    AnimationSource, Clip, FrameRate, Interpolation, Key, Keys, Node, Property, Tangent, Target, Time, Track,
};

use super::channel::Driven;
use super::json::{Animation, Channel, Sampler, find};
use super::{Gltf, tint};
use crate::import::{Grid, make_signs_continuous, unique_names};
use crate::{Error, Progress, Warning, limits};

pub fn read_all(
    gltf: &Gltf,
    nodes: &[Node],
    warnings: &mut Vec<Warning>,
    progress: &Progress,
) -> Result<(Vec<AnimationSource>, FrameRate), Error> {
    let mut reader = Reader::new(gltf, nodes)?;
    let sources = &gltf.root.animations;
    let names = unique_names(sources.iter().map(|source| source.name.as_deref()), "animation");
    let mut animations = Vec::new();
    for (name, source) in names.into_iter().zip(sources) {
        let (mut clip, progress) = (ClipDraft::default(), progress.step(animations.len(), sources.len())?);
        for (index, channel) in source.channels.iter().enumerate() {
            progress.step(index, source.channels.len())?;
            let place = |fault: Error| fault.within(format!("animation `{name}`, channel {index}"));
            let reason = reader.add_channel(source, channel, &mut clip).map_err(place)?;
            if let Some(reason) = reason.filter(|_| warnings.len() <= limits::WARNINGS) {
                warnings.push(place(Warning::new(format!("left out: {reason}"))));
            }
        }
        animations.push(AnimationSource { name, motion: clip.clip.into() });
    }
    Ok((animations, reader.grid.rate()))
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

struct Reader<'a> {
    gltf: &'a Gltf,
    nodes: &'a [Node],
    /// Each after its material.
    tinted_nodes: BTreeSet<(usize, usize)>,
    /// By accessor, since most channels share their times. A fault is reported if a channel needs them.
    times: BTreeMap<usize, Result<Vec<f32>, Error>>,
    /// The same on the grid, by whether the keys are stepped.
    snapped: HashMap<(usize, bool), Option<Vec<Time>>>,
    /// The last plain keys that were read, whose times the next are likely to share.
    latest: Keys,
    grid: Grid,
    budget: Budget,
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

impl<'a> Reader<'a> {
    fn new(gltf: &'a Gltf, nodes: &'a [Node]) -> Result<Self, Error> {
        let (mut times, mut budget) = (BTreeMap::new(), Budget::default());
        let samplers = gltf.root.animations.iter().flat_map(|animation| {
            animation.channels.iter().filter_map(|channel| animation.samplers.get(channel.sampler.0))
        });
        let count = |accessor: super::Whole| gltf.number_count(accessor.0).unwrap_or(0);
        samplers.clone().try_for_each(|sampler| budget.spend(count(sampler.input), count(sampler.output)))?;
        for input in samplers.map(|sampler| sampler.input.0) {
            times.entry(input).or_insert_with(|| read_times(gltf, input));
        }
        let grid = Grid::fitting(times.values().flatten().flatten().copied());
        Ok(Self {
            gltf,
            nodes,
            tinted_nodes: gltf.tinted_nodes().into_iter().map(|(node, material)| (material, node)).collect(),
            times,
            snapped: HashMap::new(),
            latest: Keys::default(),
            grid,
            budget,
        })
    }

    /// Adds a channel's tracks to `clip`, or gives the reason not to.
    fn add_channel(
        &mut self,
        animation: &Animation,
        channel: &Channel,
        clip: &mut ClipDraft,
    ) -> Result<Option<String>, Error> {
        let sampler = || find(&animation.samplers, channel.sampler.0, "sampler");
        match channel.target.driven(self.nodes)? {
            Driven::Nothing(reason) => Ok(Some(reason)),
            Driven::Property(target, width) => {
                let track = self.track(sampler()?, width, target.property == Property::Rotation)?;
                Ok(clip.add(target, track))
            }
            Driven::BaseColor(material) => {
                let rgba = self.track(sampler()?, 4, false)?;
                let mut reason =
                    Some(format!("material {material} is animated, but is no node's only material"));
                for (_, node) in self.tinted_nodes.range((material, 0)..=(material, usize::MAX)) {
                    for (target, track) in tint::tracks(self.gltf, material, &self.nodes[*node], &rgba) {
                        self.budget.spend(track.keys.len(), 0)?;
                        reason = clip.add(target, track);
                    }
                }
                Ok(reason)
            }
        }
    }

    fn track(&mut self, sampler: &Sampler, width: usize, is_rotation: bool) -> Result<Track, Error> {
        self.gltf.root.check_readable(&sampler.extensions)?;
        let (interpolation, parts) = match sampler.interpolation.as_deref() {
            None | Some("LINEAR") => (Interpolation::Linear, 1),
            Some("STEP") => (Interpolation::Step, 1),
            Some("CUBICSPLINE") => (Interpolation::Hermite, 3),
            Some(other) => return Err(Error::new(format!("there is no interpolation called {other}"))),
        };
        let times = self.times[&sampler.input.0].as_ref().map_err(Clone::clone)?;
        let is_stepped = interpolation == Interpolation::Step;
        let snapped = self.snapped.entry((sampler.input.0, is_stepped));
        let times = (snapped.or_insert_with(|| self.grid.snap(times, is_stepped)).as_ref())
            .ok_or_else(|| Error::new("a key's time is NaN, infinite or too large"))?;
        let (expected, found) = (times.len() * width * parts, self.gltf.number_count(sampler.output.0)?);
        if expected != found {
            let (count, output) = (times.len(), sampler.output.0);
            return Err(Error::new(format!(
                "{count} keys need {expected} numbers, but accessor {output} has {found}"
            )));
        }
        let mut numbers = self.gltf.floats(sampler.output.0)?.numbers;
        if interpolation != Interpolation::Hermite {
            if is_rotation {
                make_signs_continuous(&mut numbers);
            }
            self.latest = Keys::plain(times, &numbers, interpolation, Some(&self.latest));
            return Ok(Track { keys: self.latest.clone(), ..Track::default() });
        }
        let key = |(time, numbers): (_, &[f32])| {
            let [arriving, value, leaving] = [0, 1, 2].map(|part| &numbers[part * width..][..width]);
            let broken = || Tangent::Broken(arriving.into(), leaving.into());
            Key::new(time, value).tangent(if arriving == leaving {
                Tangent::Slope(leaving.into())
            } else {
                broken()
            })
        };
        Ok(Track::new(times.iter().copied().zip(numbers.chunks(width * parts)).map(key)))
    }
}

fn read_times(gltf: &Gltf, index: usize) -> Result<Vec<f32>, Error> {
    let accessor = find(&gltf.root.accessors, index, "accessor")?;
    if accessor.buffer_view.is_none() && accessor.sparse.is_none() && accessor.count.0 > 1 {
        let cause = "it holds no key times; they may be in an extension that is not supported";
        return Err(Error::new(cause).within(format!("accessor {index}")));
    }
    Ok(gltf.floats(index)?.numbers)
}
