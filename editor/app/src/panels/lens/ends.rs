//! The two rotations that the lens goes between.

use lissom::{Blend, Clip, Name, NodeId, Property, Target, Time};
use lissom_model::{Session, blends, keys};

/// An instant of an animation, or with none the rest pose.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct End {
    pub animation: Option<Name>,
    pub time: Time,
}

impl End {
    /// The node's rotation in its parent, with its angles folded in.
    pub fn rotation(&self, session: &Session, node: NodeId) -> [f32; 4] {
        let mut pose = session.library().rest_pose();
        if let Some(animation) =
            self.animation.as_ref().and_then(|name| session.library().animation(name).ok())
        {
            animation.sample_with(self.time, session.parameters(), &mut pose);
        }
        pose.rotation(node)
    }
}

fn turns(target: &Target) -> bool {
    matches!(target.property, Property::Rotation | Property::Angles)
}

/// The selected node, or else the one whose rotation keys are selected.
pub(super) fn node(session: &Session) -> Option<&Name> {
    let mut keyed =
        session.selection().keys.tracks().map(|(target, _)| target).filter(|target| turns(target));
    session.selection().active_node().or_else(|| Some(&keyed.next()?.node))
}

/// The ends that suit what is open and selected, and what they are.
pub(super) fn likeliest(session: &Session, node: &Name) -> ([End; 2], &'static str) {
    let of_keys = session.clip().and_then(|(name, clip)| {
        let (times, what) = key_times(session, clip, node)?;
        Some((times.map(|time| End { animation: Some(name.clone()), time }), what))
    });
    let now = End { animation: session.selection().animation.clone(), time: session.time() };
    of_keys
        .or_else(|| heaviest_inputs(session))
        .unwrap_or(([End::default(), now], "From rest to the playhead"))
}

fn key_times(session: &Session, clip: &Clip, node: &Name) -> Option<([Time; 2], &'static str)> {
    let is_own = |target: &Target| target.node == *node && turns(target);
    let mut selected = session.selection().keys.clone();
    selected.retain_curves(|curve| is_own(&curve.target));
    selected.events = keys::Indices::default();
    if let Some((from, to)) = selected.span(clip).filter(|(from, to)| from < to) {
        return Some(([from, to], "The first and last selected keys"));
    }
    let now = session.clip_time();
    let next =
        keys::key_after(clip, now, is_own).or_else(|| keys::key_before(clip, now + Time::TICK, is_own))?;
    let times = match keys::key_before(clip, next, is_own) {
        Some(previous) => [previous, next],
        None => [next, keys::key_after(clip, next, is_own)?],
    };
    Some((times, "The keys around the playhead"))
}

fn heaviest_inputs(session: &Session) -> Option<([End; 2], &'static str)> {
    let blend = blends::blend(session.scene(), session.selection().animation.as_ref()?)?;
    let (inputs, shares) = (blends::inputs(blend), blend.weights(session.parameters()).ok()?);
    let mut order: Vec<_> = (0..inputs.len()).collect();
    let share = |index: &usize| shares.get(*index).copied().unwrap_or(0.0);
    order.sort_by(|a, b| share(b).total_cmp(&share(a)));
    let (first, second) = (*order.first()?, *order.get(1)?);
    let end = |index: usize| {
        let time =
            session.library().animation(inputs[index]).ok()?.time_at(session.phase(), session.parameters());
        Some(End { animation: Some(inputs[index].clone()), time })
    };
    let what = if matches!(blend, Blend::Layers { .. }) {
        "The base and the first layer"
    } else {
        "The two heaviest inputs"
    };
    Some(([end(first.min(second))?, end(first.max(second))?], what))
}
