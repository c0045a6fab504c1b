//! What rows and bars are called.

use std::collections::HashMap;

use lissom::{Goal, Name, Placed, Property, StepKind, Time, Value};
use lissom_model::Session;

use crate::words::{count, short};

/// What a step acts on, which names its row. `known` remembers it for played animations.
pub(super) fn subject(session: &Session, placed: &Placed, known: &mut HashMap<Name, Name>) -> Name {
    match &*placed.step.kind {
        StepKind::Play(play) => match &play.on {
            Some(node) => placed.resolve(node).clone(),
            None => {
                let name = known.entry(play.animation.clone());
                name.or_insert_with_key(|name| moved_node(session, name).unwrap_or_else(|| name.clone()))
                    .clone()
            }
        },
        StepKind::Sound(sound) => sound.file.rsplit('/').next().unwrap_or_default().into(),
        StepKind::Event(_) => "Events".into(),
        kind => kind.node().map_or_else(|| "Waits".into(), |node| placed.resolve(node).clone()),
    }
}

/// The node that an animation drives if there is only one, and otherwise the root that all of them lie under.
fn moved_node(session: &Session, animation: &str) -> Option<Name> {
    let (rig, animation) = (session.library().rig(), session.library().animation(animation).ok()?);
    let is_driven = |node: &_| rig.properties(*node).any(|(_, channel)| animation.drives(channel));
    let driven: Vec<_> = rig.nodes().filter(is_driven).collect();
    let root = |node: &_| rig.lineage(*node).last();
    let node = match &driven[..] {
        [only] => *only,
        all => root(all.first()?).filter(|first| all.iter().all(|node| root(node) == Some(*first)))?,
    };
    Some(rig.name(node).clone())
}

/// The text on a step's bar.
pub(super) fn caption(placed: &Placed) -> String {
    let target = placed.step.kind.target().map(ToString::to_string).unwrap_or_default();
    let property = target.rsplit('/').next().unwrap_or_default();
    match &*placed.step.kind {
        StepKind::Spring(spring) => format!("spring {property} → {}", numbers(&spring.to)),
        StepKind::Wiggle(_) => format!("wiggle {property}"),
        StepKind::Float(float) => format!("float at {}", short(float.level.into())),
        StepKind::Follow(follow) => format!("follow {}", follow.path),
        StepKind::Throw(_) => "throw".into(),
        StepKind::Tween(tween) => match &tween.goal {
            _ if matches!(tween.target.property, Property::Rotation | Property::Color) => property.into(),
            Goal::To(to) => format!("{property} → {}", numbers(to)),
            Goal::By(by) => format!("{property} by {}", numbers(by)),
        },
        StepKind::Play(play) => {
            let laps = if play.repeat > 1 && play.over.is_none() {
                format!(" ×{}", play.repeat)
            } else {
                String::new()
            };
            format!("{}{}{laps}", if play.speed < 0.0 { "← " } else { "" }, play.animation)
        }
        StepKind::Wait(length) if *length < Time::ZERO => "overlap".into(),
        StepKind::Wait(_) => "wait".into(),
        StepKind::Until(time) => format!("until {} s", short(time.seconds())),
        StepKind::Label(name) | StepKind::Event(name) => name.to_string(),
        StepKind::Sound(sound) => sound.file.to_string(),
        kind => lissom_model::edits::step_name(kind).into(),
    }
}

/// The small print beside a group's title.
pub(super) fn group_detail(kind: &StepKind) -> String {
    let steps = count(kind.children().map_or(0, <[_]>::len), "step");
    let StepKind::Cascade(cascade) = kind else { return steps };
    let members = if cascade.nodes.is_empty() { steps } else { count(cascade.nodes.len(), "node") };
    format!("{members}, every {} s", short(cascade.every.seconds()))
}

fn numbers(value: &Value) -> String {
    value.iter().take(4).map(|number| short((*number).into())).collect::<Vec<_>>().join(", ")
}
