//! Takes become clips that start at zero.
//!
//! FBX curves drive Euler angles and pivots through layers, so no key can be copied. Each track has a key wherever
//! its curves do, and follows what `ufbx` evaluates in between.

use std::collections::HashMap;

use lissom::{AnimationSource, Clip, FrameRate, Key, Name, Property, Target, Time, Track, Value};
use ufbx::{AnimStack, BakeOpts, BakeStepHandling, BakedAnim, BakedKeyFlags, Scene, Transform};

use super::{allocator, failure, morphs, nodes, rotation, vector};
use crate::baking::Baking;
use crate::import::unique_names;
use crate::{Error, Progress, Warning, limits};

pub fn read(
    scene: &Scene,
    names: &[Name],
    frame_rate: FrameRate,
    warnings: &mut Vec<Warning>,
    progress: &Progress,
) -> Result<Vec<AnimationSource>, Error> {
    let wanted = (0..scene.anim_stacks.len()).map(|index| Some(&*scene.anim_stacks[index].element.name));
    let (mut animations, mut seconds_left) = (Vec::new(), limits::KEYS as f64 / 60.0);
    for (name, stack) in unique_names(wanted, "take").into_iter().zip(scene.anim_stacks.iter()) {
        let progress = progress.step(animations.len(), scene.anim_stacks.len())?;
        let place = |fault: Error| fault.within(format!("take `{name}`"));
        // Only for what moves, and when its keys are.
        let options = BakeOpts {
            temp_allocator: allocator(),
            result_allocator: allocator(),
            step_handling: BakeStepHandling::Ignore,
            resample_rate: 1.0,
            no_resample_rotation: true,
            ..BakeOpts::default()
        };
        let baked = ufbx::bake_anim(scene, &stack.anim, options).map_err(failure).map_err(place)?;
        let take = Take::new(stack, &baked, frame_rate);
        seconds_left -= take.length.seconds() * (baked.nodes.len() + baked.elements.len()) as f64;
        if seconds_left < 0.0 {
            return Err(place(Error::new(format!("the takes are past the limit of {} keys", limits::KEYS))));
        }
        let clip = take.clip(scene, names, &progress).map_err(place)?;
        warnings.extend(left_out(scene, &baked).map(place));
        animations.push(AnimationSource { name, motion: clip.into() });
    }
    Ok(animations)
}

fn left_out<'a>(scene: &'a Scene, baked: &'a BakedAnim) -> impl Iterator<Item = Warning> + 'a {
    baked.elements.iter().flat_map(|element| {
        let name = &scene.elements[element.element_id as usize].name;
        let lost = element
            .props
            .iter()
            .filter(|property| !property.constant_value && property.name != "DeformPercent");
        lost.map(move |property| {
            Warning::new(format!("left out: Lissom has no property for `{}` of `{name}`", property.name))
        })
    })
}

/// Picks the translation, the rotation or the scale.
type Part = fn(&Transform) -> Value;

struct Take<'a> {
    stack: &'a AnimStack,
    baked: &'a BakedAnim,
    frame_rate: FrameRate,
    begin: f64,
    length: Time,
}

impl<'a> Take<'a> {
    fn new(stack: &'a AnimStack, baked: &'a BakedAnim, frame_rate: FrameRate) -> Self {
        let stated = Some((stack.time_begin, stack.time_end)).filter(|(begin, end)| begin < end);
        let (begin, end) = stated.unwrap_or((baked.key_time_min, baked.key_time_max));
        Self { stack, baked, frame_rate, begin, length: Time::from_seconds(end - begin).max(Time::ZERO) }
    }

    fn clip(&self, scene: &Scene, names: &[Name], progress: &Progress) -> Result<Clip, Error> {
        let mut clip = Clip::new();
        let moved: HashMap<_, _> = self.baked.nodes.iter().map(|node| (node.typed_id, node)).collect();
        let others: HashMap<_, _> =
            self.baked.elements.iter().map(|element| (element.element_id, element)).collect();
        for (index, node) in nodes(scene).enumerate() {
            let progress = progress.step(index, scene.nodes.len())?;
            let mut add =
                |property, rest: Value, keys: Vec<(f64, BakedKeyFlags)>, value_at: &dyn Fn(f64) -> Value| {
                    let target = Target::new(names[node.element.typed_id as usize].clone(), property);
                    let track = self
                        .track(&target, &keys, value_at, &progress)
                        .map_err(|error| error.within(format!("`{target}`")))?;
                    if track.keys.iter().any(|key: Key| key.value != rest) {
                        clip.tracks.push((target, track.into()));
                    }
                    Ok::<_, Error>(())
                };
            if let Some(baked) = moved.get(&node.element.typed_id) {
                let times = |keys: &[ufbx::BakedVec3]| keys.iter().map(|key| (key.time, key.flags)).collect();
                let parts: [(_, _, Part); 3] = [
                    (Property::Translation, times(&baked.translation_keys), |own| {
                        vector(own.translation).into()
                    }),
                    (
                        Property::Rotation,
                        baked.rotation_keys.iter().map(|key| (key.time, key.flags)).collect(),
                        |own| rotation(own).into(),
                    ),
                    (Property::Scale, times(&baked.scale_keys), |own| vector(own.scale).into()),
                ];
                for (property, keys, part) in parts {
                    add(property, part(&node.local_transform), keys, &|time| {
                        part(&node.evaluate_transform(&self.stack.anim, time))
                    })?;
                }
            }
            let channels = node.mesh.as_deref().into_iter().flat_map(morphs::channels);
            let properties = channels
                .filter_map(|channel| others.get(&channel.element.element_id))
                .flat_map(|own| own.props.iter());
            let keys: Vec<_> = properties
                .flat_map(|property| property.keys.iter())
                .map(|key| (key.time, key.flags))
                .collect();
            if !keys.is_empty() {
                let weights = |time| {
                    morphs::weights(node, |channel| channel.evaluate_blend_weight(&self.stack.anim, time))[..]
                        .into()
                };
                add(
                    Property::Weights,
                    morphs::weights(node, |channel| channel.weight)[..].into(),
                    keys,
                    &weights,
                )?;
            }
        }
        clip.length = (clip.duration() != self.length).then_some(self.length);
        Ok(clip)
    }

    fn track(
        &self,
        target: &Target,
        keys: &[(f64, BakedKeyFlags)],
        value_at: &dyn Fn(f64) -> Value,
        progress: &Progress,
    ) -> Result<Track, Error> {
        let authored = keys.iter().filter(|(_, flags)| flags.has_any(BakedKeyFlags::KEYFRAME));
        let keys = authored.map(|(time, _)| Time::from_seconds(time - self.begin)).collect();
        // Half a tick on, so that rounding cannot put a key's own time just before the key.
        let value_at = &mut |time: Time| value_at(self.begin + time.seconds() + Time::TICK.seconds() / 2.0);
        let is_rotation = target.property == Property::Rotation;
        Baking { value_at, is_rotation, length: self.length, keys, hints: &[], frame_rate: self.frame_rate }
            .track(progress)
    }
}
