//! Steps, and the lists in a cascade and a play.

use std::mem::{discriminant, take};

use lissom::{Name, ParameterTween, Step, StepId, StepKind};

use super::list::{by_index, field, map, orphaned, rearrange};
use super::nodes::Nodes;
use crate::comments::{Notes, Part};
use crate::matching::Matching;

/// Steps move between groups, so they are followed as one flat list.
pub fn follow(notes: &mut Notes, old: &[Step], new: &[Step], nodes: &Nodes) {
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
            } else if old != new {
                follow_lists(notes, [&old.kind, &new.kind], nodes);
            }
        },
    );
    attach(notes, new, &mut 0, &mut flat);
    notes.own.splice(..0, flat.own);
}

fn follow_lists(notes: &mut Notes, kinds: [&StepKind; 2], nodes: &Nodes) {
    if let Some(notes) = field(notes, "nodes") {
        let members = kinds.map(|kind| if let StepKind::Cascade(own) = kind { &own.nodes[..] } else { &[] });
        let (matching, subject) =
            (nodes.mentions(members, |name| name), |name: &Name| format!("member `{name}`"));
        rearrange(notes, members, &matching, by_index, subject, |_, _, _| ());
    }
    let [StepKind::Play(old), StepKind::Play(new)] = kinds else { return };
    if let Some(notes) = field(notes, "set") {
        map(notes, "parameter", [&old.set, &new.set]);
    }
    if let Some(notes) = field(notes, "tweens") {
        // Several may move one parameter.
        let (old, new) = (&old.tweens, &new.tweens);
        let matching = Matching::from_ends(old, new, PartialEq::eq)
            .by(old, new, |tween| (&tween.parameter, tween.at, tween.to.to_bits()))
            .by(old, new, |tween| (&tween.parameter, tween.to.to_bits()))
            .by(old, new, |tween| &tween.parameter)
            .in_place();
        let subject = |tween: &ParameterTween| format!("tween of `{}`", tween.parameter);
        rearrange(notes, [old, new], &matching, by_index, subject, |_, _, _| ());
    }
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
