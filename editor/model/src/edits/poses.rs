//! Saving and mirroring poses, and clips that are made from other clips.
//!
//! `parameters` are those of the preview, which decide the pose of an open blend.

use lissom::{Clip, Key, Name, Parameters, Pose, Target, Time, Track, Value};

use super::animations::add_animation;
use super::values::set_property;
use crate::draft::Draft;
use crate::keys::{self, Mirror};
use crate::refusal::{Edited, Refusal};

/// Adds a clip of length zero that holds what the stage shows, unkeyed changes included, and opens it.
pub fn save_pose(draft: &mut Draft, parameters: &Parameters) -> Edited {
    let (pose, rest) = (unconstrained(draft, parameters), draft.library.rest_pose());
    let open = draft.animation().and_then(|name| Ok(draft.library.animation(&name)?)).ok();
    // A layer overrides only what it drives, so what is driven counts even where it is at rest.
    let clip = clip_of(&pose, |_, channel| {
        pose.get(channel) != rest.get(channel) || open.is_some_and(|open| open.drives(channel))
    });
    let (animation, time) = (draft.selection.animation.clone(), draft.time);
    draft.pending.changes.retain(|own| Some(&own.animation) != animation.as_ref() || own.time != time);
    add_animation(draft, "pose", clip)
}

/// Swaps the left and right of the pose at the playhead, as changes made by hand would.
pub fn mirror_pose(draft: &mut Draft, parameters: &Parameters) -> Edited {
    let all = draft.scene().nodes.iter().map(|node| node.name.clone()).collect();
    mirror_nodes(draft, parameters, all)
}

/// Gives the counterparts of the selected nodes the mirror image of their pose.
pub fn mirror_selected(draft: &mut Draft, parameters: &Parameters) -> Edited {
    mirror_nodes(draft, parameters, draft.selection.nodes.clone())
}

fn mirror_nodes(draft: &mut Draft, parameters: &Parameters, mut nodes: Vec<Name>) -> Edited {
    draft.animation()?;
    let (pose, rest) = (unconstrained(draft, parameters), draft.library.rest_pose());
    let (rig, mirror) = (draft.library.rig(), Mirror::new(draft.scene()));
    nodes.sort_unstable();
    let mut moved = clip_of(&pose, |node, channel| {
        nodes.binary_search(node).is_ok() && pose.get(channel) != rest.get(channel)
    });
    mirror.apply(&mut moved);
    let mut mirrored = rest.clone();
    for (target, track) in moved.tracks {
        let channel = rig.channel(target)?;
        track.keys.get(0).inspect(|key| mirrored.set(channel, &key.value));
    }
    let mut changes = Vec::new();
    for other in nodes.iter().filter_map(|node| mirror.counterpart(node)) {
        for (property, channel) in rig.properties(rig.node(other)?) {
            let (target, value) = (Target::new(other.clone(), property), mirrored.get(channel));
            if !is_alike(&target, &value, &pose.get(channel)) {
                changes.push((target, value));
            }
        }
    }
    changes.iter().try_for_each(|(target, value)| set_property(draft, target, value))
}

/// Adds a copy of the clip being edited with left and right swapped, and opens it.
pub fn mirror_clip(draft: &mut Draft) -> Edited {
    let (name, mut clip) = edited_clip(draft)?;
    Mirror::new(draft.scene()).apply(&mut clip);
    let swapped = keys::swap_sides(&name);
    let name = if *swapped == *name { format!("{name}_mirrored") } else { swapped };
    add_animation(draft, &name, clip)
}

/// Adds a copy of the clip being edited that differs from rest as this one does from its own pose at `reference`,
/// and opens it. A layer in `Add` mode then adds that difference to whatever is under it.
pub fn make_additive(draft: &mut Draft, reference: Time) -> Edited {
    let (name, mut clip) = edited_clip(draft)?;
    let (animation, rest) = (draft.library.animation(&name)?, draft.library.rest_pose());
    keys::make_additive(&mut clip, |target| {
        let channel = draft.library.rig().channel(target.clone()).ok()?;
        Some([animation.value(channel, reference), rest.get(channel)])
    });
    add_animation(draft, &format!("{name}_additive"), clip)
}

fn edited_clip(draft: &Draft) -> Edited<(Name, Clip)> {
    let clip = draft.selection.clip(draft.scene()).map(|(name, clip)| (name.clone(), clip.clone()));
    clip.ok_or_else(|| Refusal::new("Open a clip first"))
}

/// What the stage shows, without the work of constraints, which would otherwise be done twice.
fn unconstrained(draft: &Draft, parameters: &Parameters) -> Pose {
    let (rig, open, mut pose) =
        (draft.library.rig(), draft.selection.animation.as_ref(), draft.library.rest_pose());
    if let Some(animation) = open.and_then(|name| draft.library.animation(name).ok()) {
        for (_, channel) in rig.nodes().flat_map(|node| rig.properties(node)) {
            if animation.drives(channel) {
                pose.set(channel, &animation.value_with(channel, draft.time, parameters));
            }
        }
    }
    for change in draft.pending.at(open, draft.time) {
        rig.channel(change.target.clone()).into_iter().for_each(|channel| pose.set(channel, &change.value));
    }
    pose
}

/// One key for each property that is `wanted`.
fn clip_of(pose: &Pose, wanted: impl Fn(&Name, lissom::Channel) -> bool) -> Clip {
    let (rig, mut clip) = (pose.rig(), Clip::new());
    for (name, node) in rig.nodes().map(|node| (rig.name(node), node)) {
        for (property, channel) in rig.properties(node).filter(|(_, channel)| wanted(name, *channel)) {
            let track = Track::new([Key::new(Time::ZERO, pose.get(channel))]);
            clip = clip.track(Target::new(name.clone(), property), track);
        }
    }
    clip
}

/// Whether only rounding, or a quaternion's sign, sets two values apart.
fn is_alike(target: &Target, one: &Value, other: &Value) -> bool {
    let signs: &[f32] = if keys::is_rotation(target) { &[1.0, -1.0] } else { &[1.0] };
    let pairs = || one.iter().zip(other.iter());
    signs.iter().any(|sign| pairs().all(|(a, b)| (a - b * sign).abs() <= 1e-6 * a.abs().max(1.0)))
}
