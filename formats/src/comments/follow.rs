//! Moves comments from one version of a scene to another.

use std::hash::{DefaultHasher, Hasher};
use std::mem::{discriminant, take};
use std::sync::Arc;

use lissom::{Blend, Clip, Key, Keys, Motion, Name, Scene, Step, StepId, StepKind, Time};

use super::{Comment, Notes, Part, Side};
use crate::matching::Matching;

pub fn scene(notes: &mut Notes, old: &Scene, new: &Scene) {
    if let Some(notes) = field(notes, "nodes").filter(|_| !Arc::ptr_eq(&old.nodes, &new.nodes)) {
        let names = [old, new].map(|scene| scene.nodes.iter().map(|node| &node.name).collect());
        named(notes, "node", names);
    }
    if let Some(notes) = field(notes, "animations") {
        let (old, new) = (&old.animations, &new.animations);
        let matching = Matching::new(old.len(), new.len()).by(old, new, |source| &source.name).in_place();
        let part = |source: &lissom::AnimationSource, _| Part::key(&source.name);
        let subject = |source: &lissom::AnimationSource| format!("animation `{}`", source.name);
        rearrange(notes, [old, new], &matching, part, subject, |notes, old, new| {
            motion(notes, &old.motion, &new.motion)
        });
    }
}

fn field<'a>(notes: &'a mut Notes, name: &str) -> Option<&'a mut Notes> {
    notes.within.get_mut(&Part::field(name))
}

/// Gives each item's comments to what it became. Those of an item that is gone go above the next that is not.
fn rearrange<T>(
    list: &mut Notes,
    [old, new]: [&[T]; 2],
    matching: &Matching,
    part: impl Fn(&T, usize) -> Part,
    subject: impl Fn(&T) -> String,
    follow_inside: impl Fn(&mut Notes, &T, &T),
) {
    let (mut unplaced, mut orphans) = (take(&mut list.within), Vec::new());
    for (index, (item, fate)) in old.iter().zip(&matching.fates).enumerate() {
        let mut notes = unplaced.remove(&part(item, index)).unwrap_or_default();
        match *fate {
            None if notes.is_empty() => {}
            None => orphans.extend(orphaned(notes, &subject(item))),
            Some(_) if notes.is_empty() && orphans.is_empty() => {}
            Some(to) => {
                follow_inside(&mut notes, item, &new[to]);
                notes.own.splice(..0, orphans.drain(..));
                list.within.insert(part(&new[to], to), notes);
            }
        }
    }
    // These were left by a change of kind, such as from a mix to a space.
    orphans.extend(unplaced.into_values().flat_map(Notes::flatten));
    list.own.splice(..0, orphans.into_iter().map(|comment| Comment { side: Side::Closing, ..comment }));
}

fn orphaned(notes: Notes, subject: &str) -> Vec<Comment> {
    notes.flatten().into_iter().map(|comment| comment.orphaned(subject)).collect()
}

fn by_index<T>(_: &T, index: usize) -> Part {
    Part::Index(index)
}

/// A list of things that are known by name, and are renamed in place.
fn named(notes: &mut Notes, noun: &str, [old, new]: [Vec<&Name>; 2]) {
    let matching = Matching::new(old.len(), new.len()).by(&old, &new, |name| *name).in_place();
    rearrange(notes, [&old, &new], &matching, by_index, |name| format!("{noun} `{name}`"), |_, _, _| ());
}

fn motion(notes: &mut Notes, old: &Motion, new: &Motion) {
    match (old, new) {
        (Motion::Clip(old), Motion::Clip(new)) if !Arc::ptr_eq(old, new) => clip(notes, old, new),
        (Motion::Timeline(old), Motion::Timeline(new)) if old != new => steps(notes, &old.steps, &new.steps),
        (Motion::Blend(old), Motion::Blend(new)) => {
            let ((list, old), (_, new)) = (inputs(old), inputs(new));
            let notes = if let Some(list) = list { field(notes, list) } else { Some(notes) };
            notes.into_iter().for_each(|notes| named(notes, "input", [old.clone(), new.clone()]));
        }
        _ => {}
    }
}

/// The field that lists them, and their animations.
fn inputs(blend: &Blend) -> (Option<&'static str>, Vec<&Name>) {
    match blend {
        Blend::Mix(inputs) => (None, inputs.iter().map(|input| &input.animation).collect()),
        Blend::Space { points, .. } => (Some("points"), points.iter().map(|own| &own.animation).collect()),
        Blend::Layers { layers, .. } => (Some("layers"), layers.iter().map(|own| &own.animation).collect()),
    }
}

fn clip(notes: &mut Notes, old: &Clip, new: &Clip) {
    if let Some(notes) = field(notes, "tracks") {
        let (old, new) = (&old.tracks, &new.tracks);
        let matching = Matching::new(old.len(), new.len())
            .by(old, new, |(target, _)| target)
            .by(old, new, |(target, _)| (&target.node, &target.property))
            .in_place();
        rearrange(
            notes,
            [old, new],
            &matching,
            |(target, _), _| Part::key(target),
            |(target, _)| format!("track `{target}`"),
            |notes, (_, old), (_, new)| {
                let notes =
                    field(notes, "keys").filter(|own| !own.within.is_empty() && !Arc::ptr_eq(old, new));
                notes.into_iter().for_each(|notes| keys(notes, &old.keys, &new.keys));
            },
        );
    }
    if let Some(notes) = field(notes, "events") {
        let (old, new) = (&old.events, &new.events);
        let matching = Matching::new(old.len(), new.len())
            .by(old, new, |event| (event.time, &event.name))
            .by(old, new, |event| &event.name)
            .by(old, new, |event| event.time);
        let subject = |event: &lissom::Event| format!("event `{}`", event.name);
        rearrange(notes, [old, new], &matching, by_index, subject, |_, _, _| ());
    }
}

/// Keys have no names, so they are known by whatever the change left alone.
fn keys(notes: &mut Notes, old: &Keys, new: &Keys) {
    let [old, new] = &[old, new].map(|keys| keys.iter().map(Mark::of).collect::<Vec<_>>());
    let (time, value) = (|key: &Mark| key.time, |key: &Mark| key.value);
    let has_same_values = old.iter().map(value).eq(new.iter().map(value));
    let is_reversed = !has_same_values && old.iter().map(value).eq(new.iter().rev().map(value));
    let shifts =
        old.iter().zip(new).map(|(old, new)| new.time - old.time).filter(|shift| *shift != Time::ZERO);
    let first_shift = shifts.clone().next();
    if (has_same_values && shifts.clone().all(|shift| Some(shift) == first_shift))
        || (old.len() == new.len() && first_shift.is_none() && !is_reversed)
    {
        return;
    }
    let mut matching = Matching::new(old.len(), new.len()).by(old, new, |key| key);
    // One key that passes others of the same values can look like a change to all of them.
    let has_several_changes = matching.fates.iter().filter(|fate| fate.is_none()).count() > 1;
    if has_several_changes && has_same_values {
        return;
    } else if has_several_changes && is_reversed {
        matching.fates = (0..new.len()).rev().map(Some).collect();
    } else {
        matching = matching.by(old, new, value).by(old, new, time).in_order();
    }
    rearrange(notes, [old, new], &matching, by_index, |key| format!("key at {} s", key.time), |_, _, _| ());
}

/// What a key is known by.
#[derive(PartialEq, Eq, Hash)]
struct Mark {
    time: Time,
    /// A hash of its numbers.
    value: u64,
}

impl Mark {
    fn of(key: Key) -> Self {
        let mut hasher = DefaultHasher::new();
        key.value.iter().for_each(|number| hasher.write_u32(number.to_bits()));
        Self { time: key.time, value: hasher.finish() }
    }
}

/// Steps move between groups, so they are followed as one flat list.
fn steps(notes: &mut Notes, old: &[Step], new: &[Step]) {
    let (mut flat, mut flat_old, mut flat_new) = (Notes::default(), Vec::new(), Vec::new());
    detach(notes, old, &mut flat_old, &mut flat);
    detach(&mut Notes::default(), new, &mut flat_new, &mut Notes::default());
    let (old_steps, new_steps) = (&flat_old[..], &flat_new[..]);
    // Only an editor gives steps ids.
    let has_ids = old_steps.iter().all(|step| step.id != StepId::default());
    let matching = match has_ids {
        true => Matching::new(old_steps.len(), new_steps.len()).by(old_steps, new_steps, |step| step.id),
        false => Matching::from_ends(old_steps, new_steps, |old, new| old.kind == new.kind)
            .by(old_steps, new_steps, |step| format!("{:?}", step.kind))
            // Such as a group whose steps have changed.
            .by(old_steps, new_steps, |step| discriminant(&*step.kind)),
    };
    let subject = |_: &&Step| "step".to_owned();
    rearrange(
        &mut flat,
        [old_steps, new_steps],
        &matching.in_place(),
        by_index,
        subject,
        |notes, old, new| {
            // A step that is deleted without a ripple leaves a wait.
            let is_gap = |step: &Step| matches!(*step.kind, StepKind::Wait(_) | StepKind::Until(_));
            if is_gap(new) && !is_gap(old) {
                notes.own = orphaned(take(notes), "step");
            }
        },
    );
    attach(notes, new, &mut 0, &mut flat);
    notes.own.splice(..0, flat.own);
}

/// Runs `change` on the comments of the list that holds a group's steps.
fn with_children<'a>(notes: &mut Notes, step: &'a Step, change: impl FnOnce(&mut Notes, &'a [Step])) {
    match &*step.kind {
        StepKind::Cascade(cascade) => {
            change(notes.within.entry(Part::field("steps")).or_default(), &cascade.steps);
            notes.within.retain(|_, inner| !inner.is_empty());
        }
        kind => change(notes, kind.children().unwrap_or_default()),
    }
}

fn detach<'a>(list: &mut Notes, steps: &'a [Step], all: &mut Vec<&'a Step>, flat: &mut Notes) {
    for (index, step) in steps.iter().enumerate() {
        let (mut notes, place) = (list.within.remove(&Part::Index(index)).unwrap_or_default(), all.len());
        all.push(step);
        with_children(&mut notes, step, |list, steps| detach(list, steps, all, flat));
        flat.within.extend((!notes.is_empty()).then_some((Part::Index(place), notes)));
    }
}

fn attach(list: &mut Notes, steps: &[Step], place: &mut usize, flat: &mut Notes) {
    for (index, step) in steps.iter().enumerate() {
        let mut notes = flat.within.remove(&Part::Index(*place)).unwrap_or_default();
        *place += 1;
        with_children(&mut notes, step, |list, steps| attach(list, steps, place, flat));
        if !notes.is_empty() {
            list.within.entry(Part::Index(index)).or_default().absorb(notes);
        }
    }
}
