//! Finding an animation's contacts, and writing them into it.

use std::collections::HashSet;
use std::sync::Arc;

use lissom::{
    Animation, Event, Library, Motion, Name, Parameters, Pose, Scene, Sound, Step, StepKind, Time, Timeline,
};

use super::search::{Cast, Closeness, Search};
use crate::refusal::{Edited, Refusal};

/// Two shapes meeting or parting.
#[derive(Clone, Debug, PartialEq)]
pub struct Contact {
    pub time: Time,
    /// The subject, then what it meets.
    pub nodes: [Name; 2],
    /// Otherwise they part.
    pub is_touch: bool,
}

impl Contact {
    /// Such as `ball touches floor`. It is the same in every animation, so a blend can keep them in step by it.
    pub fn name(&self) -> Name {
        let [own, other] = &self.nodes;
        format!("{own} {} {other}", if self.is_touch { "touches" } else { "leaves" }).into()
    }
}

/// Which contacts to look for.
#[derive(Clone, Debug, Default)]
pub struct Query {
    /// These nodes and the shapes under them, against every other shape. With none, every shape.
    pub subjects: Vec<Name>,
    /// A gap that still counts as touching.
    pub margin: f32,
}

/// What is written at each contact.
#[derive(Clone, Debug, PartialEq)]
pub enum Marking {
    /// An event at each touch.
    Touches,
    /// An event at each touch and each parting.
    Both,
    /// A cue for this file at each touch.
    Sound(Name),
}

/// The contacts of an animation of `scene`, in order. Shapes that touch from the start are first reported on parting.
pub fn find(
    (scene, library): (&Scene, &Library),
    animation: &Animation,
    parameters: &Parameters,
    query: &Query,
) -> Edited<Vec<Contact>> {
    let cast = Cast::new(&scene.nodes, library.rig(), &query.subjects)?;
    let sample = |time, pose: &mut Pose| animation.sample_with(time, parameters, pose);
    let closeness = Closeness { margin: query.margin.into(), share: 1.0 };
    let mut search = Search::new(&cast, &sample, library.rest_pose(), Time::ZERO, closeness);
    let (mut found, mut moved) = (Vec::new(), vec![None; cast.nodes.len()]);
    let rig = library.rig();
    let mut is_moved = |place: usize| {
        let mut channels = rig.lineage(cast.nodes[place].0).flat_map(|node| rig.properties(node));
        *moved[place].get_or_insert_with(|| channels.any(|(_, channel)| animation.drives(channel)))
    };
    while let Some(changes) = search.advance(animation.duration_with(parameters))? {
        for change in changes {
            let mut pair = cast.pairs[change.pair];
            // The ball touches the floor, whichever is listed first.
            if query.subjects.is_empty() && !is_moved(pair[0]) {
                pair.reverse();
            }
            let nodes = pair.map(|place| cast.nodes[place].1.name.clone());
            found.push(Contact { time: change.time, nodes, is_touch: change.is_touch });
        }
    }
    Ok(found)
}

/// Writes `contacts` into `motion`, in place of earlier marks of the same names or file. Returns how many.
pub fn mark(motion: &mut Motion, contacts: &[Contact], marking: &Marking) -> Edited<usize> {
    let wanted = contacts.iter().filter(|contact| contact.is_touch || *marking == Marking::Both);
    let mut marks: Vec<_> = wanted.map(|contact| (contact.time, contact.name())).collect();
    if marks.is_empty() {
        return Err(Refusal::new("No shapes come into contact in this animation"));
    }
    let other_way = |own: &Contact| Contact { is_touch: !own.is_touch, ..own.clone() }.name();
    let names: HashSet<_> = contacts.iter().flat_map(|own| [own.name(), other_way(own)]).collect();
    match (motion, marking) {
        (Motion::Timeline(timeline), Marking::Sound(file)) => {
            // A body of several shapes lands with one sound.
            marks.dedup_by(|late, early| late.0 - early.0 < Time::from_frames(1, 50));
            let is_stale = |kind: &StepKind| matches!(kind, StepKind::Sound(sound) if sound.file == *file);
            let cues = marks.iter().map(|(time, _)| (*time, Sound::new(file.clone()).into()));
            lay(Arc::make_mut(timeline), cues, is_stale);
        }
        (Motion::Timeline(timeline), _) => {
            let is_stale = |kind: &StepKind| matches!(kind, StepKind::Event(name) if names.contains(name));
            let events = marks.iter().map(|(time, name)| (*time, StepKind::Event(name.clone()).into()));
            lay(Arc::make_mut(timeline), events, is_stale);
        }
        (Motion::Clip(clip), Marking::Touches | Marking::Both) => {
            let events = &mut Arc::make_mut(clip).events;
            events.retain(|event| !names.contains(&event.name));
            events.extend(marks.iter().cloned().map(|(time, name)| Event { time, name }));
        }
        (Motion::Clip(_), _) => {
            return Err(Refusal::new("A clip holds no sounds; mark a timeline that plays it"));
        }
        (Motion::Blend(_), _) => {
            return Err(Refusal::new("A blend holds no marks; mark the animations that it mixes"));
        }
    }
    Ok(marks.len())
}

/// Puts marks on a lane of their own that runs beside the whole timeline, so nothing else moves.
fn lay(
    timeline: &mut Timeline,
    marks: impl Iterator<Item = (Time, Step)>,
    is_stale: impl Fn(&StepKind) -> bool,
) {
    let lane = marks.fold(Timeline::new(), |lane, (time, mark)| lane.until(time).then(mark));
    let is_stale_lane = |lane: &Step| {
        let is_mark = |pair: &[Step]| matches!(pair, [gap, mark] if matches!(*gap.kind, StepKind::Until(_)) && is_stale(&mark.kind));
        matches!(&*lane.kind, StepKind::Sequence(steps) if !steps.is_empty() && steps.chunks(2).all(is_mark))
    };
    let is_laned =
        matches!(&timeline.steps[..], [only] if matches!(*only.kind, StepKind::Parallel(_)) && !only.muted);
    if !is_laned {
        *timeline = Timeline::new().parallel(Timeline::new().then(std::mem::take(timeline)));
    }
    if let Some(lanes) = timeline.steps[0].kind_mut().children_mut() {
        lanes.retain(|own| !is_stale_lane(own));
        lanes.push(lane.into());
    }
}
