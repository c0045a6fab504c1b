//! Animations: a track that glTF can hold leaves key for key, and anything else is baked.

use std::collections::{BTreeSet, HashMap};

use glam::{EulerRot, Quat};
use lissom::{Animation, Key, Motion, Name, NodeId, Property, StepKind, Target, Time, Track, Value};
use serde_json::json;

use super::builder::Builder;
use super::looks::{Look, is_tint_driven, tint};
use super::sampler::{Sampler, can_hold};
use crate::baking::Baking;
use crate::export::Export;
use crate::{Error, Progress};

const KEPT: [Property; 4] = [Property::Translation, Property::Rotation, Property::Scale, Property::Weights];

/// One animation, with what is known of when each node moves.
struct Baker<'a> {
    export: &'a Export<'a>,
    animation: &'a Animation,
    tracks: HashMap<&'a str, Vec<(&'a Target, &'a Track)>>,
    /// The starts and ends of steps, by the node that they move if that is plain.
    steps: HashMap<Option<Name>, Vec<Time>>,
    /// Of the node that is being written.
    progress: Progress,
}

/// Writes `animation`, and gives the names of what it drives that glTF cannot.
pub fn write(
    export: &Export,
    animation: &Animation,
    looks: &[Look],
    constrained: &[bool],
    progress: &Progress,
    out: &mut Builder,
) -> Result<BTreeSet<String>, Error> {
    let (mut baker, rig) = (Baker::new(export, animation)?, export.library.rig());
    let (mut channels, mut left_out) = (Vec::new(), BTreeSet::new());
    for (node, look) in rig.nodes().zip(looks) {
        baker.progress = progress.step(node.index(), rig.len())?;
        let target = |property: &Property| json!({"node": node.index(), "path": property.name()});
        for property in &KEPT {
            let is_bent = *property == Property::Rotation && constrained[node.index()];
            let is_turned = *property == Property::Rotation && baker.drives(node, &Property::Angles);
            if !(is_bent || is_turned || baker.drives(node, property)) {
                continue;
            } else if *property == Property::Weights && !look.has_morphs {
                left_out.insert(format!("{}/weights", rig.name(node)));
            } else {
                channels.push((target(property), baker.sampler(node, property, is_bent)?));
            }
        }
        for (material, base) in look.tinted.iter().filter(|_| is_tint_driven(animation, node)) {
            let pointer = format!("/materials/{material}/pbrMetallicRoughness/baseColorFactor");
            let target =
                json!({"path": "pointer", "extensions": {"KHR_animation_pointer": {"pointer": pointer}}});
            channels.push((target, baker.tint(node, *base)?));
        }
        for (property, channel) in rig.properties(node) {
            let is_baked = [lissom::Reach::PROPERTY, lissom::Aim::PROPERTY].contains(&property.name());
            let is_lost = matches!(property, Property::Named(_)) && !is_baked
                || property == Property::Color && look.tinted.is_empty();
            if is_lost && animation.drives(channel) {
                left_out.insert(format!("{}/{property}", rig.name(node)));
            }
        }
    }
    if channels.is_empty() {
        // An animation must have a channel to keep its place.
        let rest = export.document.scene.nodes.first().map_or([0.0; 3], |node| node.translation);
        channels.push((
            json!({"node": 0, "path": "translation"}),
            Sampler::new(&Track::new([Key::new(0.0, rest)]), false),
        ));
    }
    let length = animation.duration();
    if channels.iter().all(|(_, sampler)| sampler.end() < (length.seconds() as f32).next_down()) {
        channels[0].1.hold_until(length);
    }
    let write_channel = |(index, (target, sampler)): (usize, (serde_json::Value, Sampler))| {
        let sampler = sampler.write(target["path"] == "weights", out);
        (json!({"sampler": index, "target": target}), sampler)
    };
    let (channels, samplers): (Vec<_>, Vec<_>) = channels.into_iter().enumerate().map(write_channel).unzip();
    out.push("animations", json!({"name": &**animation.name(), "channels": channels, "samplers": samplers}));
    Ok(left_out)
}

impl<'a> Baker<'a> {
    fn new(export: &'a Export, animation: &'a Animation) -> Result<Self, Error> {
        let mut baker = Self {
            export,
            animation,
            tracks: HashMap::new(),
            steps: HashMap::new(),
            progress: Progress::default(),
        };
        match export.document.scene.motion(animation.name()) {
            Some(Motion::Clip(clip)) => {
                for (target, track) in &clip.tracks {
                    baker.tracks.entry(&target.node).or_default().push((target, track));
                }
            }
            Some(Motion::Timeline(timeline)) => {
                for placed in export.library.schedule(timeline)?.steps {
                    let node = match &*placed.step.kind {
                        StepKind::Tween(tween) => Some(placed.resolve(&tween.target.node).clone()),
                        StepKind::Wait(_) | StepKind::Until(_) | StepKind::Label(_) | StepKind::Event(_) => {
                            continue;
                        }
                        kind if kind.children().is_some() => continue,
                        _ => None,
                    };
                    baker.steps.entry(node).or_default().extend([placed.start, placed.end]);
                }
            }
            _ => {}
        }
        Ok(baker)
    }

    fn drives(&self, node: NodeId, property: &Property) -> bool {
        self.animation.rig().property(node, property).is_some_and(|channel| self.animation.drives(channel))
    }

    fn value(&self, node: NodeId, property: &Property) -> impl Fn(Time) -> Value {
        let channel = self.animation.rig().property(node, property);
        move |time| channel.map(|channel| self.animation.value(channel, time)).unwrap_or_default()
    }

    fn tracks(&self, node: NodeId, properties: &[Property]) -> Vec<(&'a Target, &'a Track)> {
        let all = self.tracks.get(&**self.animation.rig().name(node)).into_iter().flatten();
        all.copied().filter(|(target, _)| properties.contains(&target.property)).collect()
    }

    fn sampler(&self, node: NodeId, property: &Property, is_constrained: bool) -> Result<Sampler, Error> {
        let is_rotation = *property == Property::Rotation;
        let properties =
            if is_rotation { vec![Property::Rotation, Property::Angles] } else { vec![property.clone()] };
        let has_angles = is_rotation && self.export.document.scene.nodes[node.index()].angles != [0.0; 3];
        if let [(target, track)] = self.tracks(node, &properties)[..]
            && (target.property == *property && target.component.is_none() && !has_angles && !is_constrained)
            && can_hold(track, is_rotation, self.animation.duration())
        {
            return Ok(Sampler::new(track, is_rotation));
        }
        let (own, angles) = (self.value(node, property), self.value(node, &Property::Angles));
        let mut pose = is_constrained.then(|| self.export.library.rest_pose());
        let mut value_at = |time| match &mut pose {
            Some(pose) => {
                self.animation.sample(time, pose);
                pose.rotation(node).into()
            }
            None if is_rotation => {
                let [x, y, z] = angles(time).to_array().map(|degrees: f32| (degrees % 720.0).to_radians());
                (Quat::from_slice(&own(time)) * Quat::from_euler(EulerRot::ZYX, z, y, x)).to_array().into()
            }
            None => own(time),
        };
        self.bake(&[node], &properties, &mut value_at)
    }

    fn tint(&self, node: NodeId, base: [f32; 4]) -> Result<Sampler, Error> {
        let lineage: Vec<_> = self.animation.rig().lineage(node).collect();
        let color = self.value(node, &Property::Color);
        let opacities: Vec<_> = lineage.iter().map(|above| self.value(*above, &Property::Opacity)).collect();
        let mut value_at = |time| {
            tint(base, color(time).to_array(), opacities.iter().map(|opacity| opacity(time)[0])).into()
        };
        self.bake(&lineage, &[Property::Color, Property::Opacity], &mut value_at)
    }

    /// Follows a function of some properties of some nodes.
    fn bake(
        &self,
        nodes: &[NodeId],
        properties: &[Property],
        value_at: &mut dyn FnMut(Time) -> Value,
    ) -> Result<Sampler, Error> {
        let (rig, is_rotation) = (self.animation.rig(), properties[0] == Property::Rotation);
        let tracks = nodes.iter().flat_map(|node| self.tracks(*node, properties));
        let keys = tracks.flat_map(|(_, track)| track.keys.iter().map(|key| key.time)).collect();
        let movers = nodes.iter().map(|node| Some(rig.name(*node).clone())).chain([None]);
        let mut hints: Vec<_> = movers.filter_map(|node| self.steps.get(&node)).flatten().copied().collect();
        hints.sort_unstable();
        let (length, frame_rate) = (self.animation.duration(), self.export.document.frame_rate);
        let track = Baking { value_at, is_rotation, length, keys, hints: &hints, frame_rate }
            .track(&self.progress)?;
        Ok(Sampler::new(&track, is_rotation))
    }
}
