//! Root motion through a timeline. A played animation's pose jumps back at each lap and each cut, so its travel is
//! taken from the animation rather than from the pose.

use super::TimelineBody;
use super::spans::{Kind, Span};
use crate::Time;
use crate::body::Context;
use crate::clock::Clock;
use crate::pose::Plane;
use crate::root::{Ground, Root};

/// During a fade, the two movements are mixed at a steady weight over each of this many parts.
const FADE_PARTS: i64 = 16;

impl TimelineBody {
    pub(super) fn root_travel(&self, context: Context<'_>, root: &Root, from: Time, to: Time) -> Ground {
        let layout = context.rig.layout;
        let [place, rotation, angles] = [Plane::Translation, Plane::Rotation, Plane::Angles]
            .map(|plane| layout.channel(root.node, plane));
        let slots = [place.slot(2), place.slot(0), rotation.first, angles.slot(1), place.slot(1)];
        let (mut motion, mut now) = (Ground::default(), from);
        while now < to {
            let lanes = slots.map(|slot| self.find(slot, now).map(|(spans, _)| spans));
            let latest = || lanes.iter().flatten().map(|spans| (*spans, &spans[spans.len() - 1]));
            let until = latest().map(|(_, span)| span.until).min().unwrap_or(Time::MAX);
            // The first of the root's channels that is played leads, and other steps add to it.
            let lead = latest().find(|(_, span)| matches!(span.kind, Kind::Play(_)));
            let showing =
                lead.map_or(&[][..], |(spans, _)| self.tables.showing::<f32>(spans, Clock::at(now)));
            let parts = showing.iter().map(|span| self.fade_part(span, now));
            let end = parts.clone().flatten().fold(to.min(until), |end, (part_end, _)| end.min(part_end));
            // What takes over may start anywhere, so the last tick of a span stands for its end.
            let last = end.min(until - Time::TICK);
            let mut step = showing.iter().zip(parts).fold(Ground::default(), |below, (span, part)| {
                below.towards(
                    self.span_travel(context, root, span, now, end),
                    part.map_or(1.0, |(_, weight)| weight),
                )
            });
            match lead {
                None => step = self.shown_travel(context, root, now, last),
                Some((_, own))
                    if latest().all(|(_, span)| span.kind == own.kind || span.kind == Kind::Rest) => {}
                Some((spans, _)) => {
                    let added = |at| self.added(context, root, &slots, spans, at);
                    step = added(now).undone().then(step).then(added(last));
                }
            }
            (motion, now) = (motion.then(step), end);
        }
        motion
    }

    /// From where the plays in `spans` would put the root if they drove all its `slots`, to where it is shown.
    fn added(&self, context: Context<'_>, root: &Root, slots: &[u32], spans: &[Span], at: Time) -> Ground {
        let clock = Clock::at(at);
        let are_plays = self
            .tables
            .showing::<f32>(spans, clock)
            .iter()
            .all(|span| matches!(span.kind, Kind::Play(_) | Kind::Rest));
        let shown = |slot| self.query(context, slot, clock);
        let played = |slot| {
            if are_plays && slots.contains(&slot) {
                self.tables.query(context.rig, spans, (slot, 0), clock)
            } else {
                shown(slot)
            }
        };
        root.between(context.rig, self.planes, played, shown)
    }

    /// While a span fades in: the end of the part of the fade at `now`, and its weight there.
    fn fade_part(&self, span: &Span, now: Time) -> Option<(Time, f64)> {
        let Kind::Play(play) = span.kind else { return None };
        let fade = self.tables.plays[play as usize].fade;
        let end = |part: i64| {
            span.start
                + if part + 1 == FADE_PARTS {
                    fade
                } else {
                    fade.scaled((part + 1) as f64 / FADE_PARTS as f64)
                }
        };
        (0..FADE_PARTS)
            .find(|part| end(*part) > now)
            .map(|part| (end(part), (part as f64 + 0.5) / FADE_PARTS as f64))
    }

    fn span_travel(&self, context: Context<'_>, root: &Root, span: &Span, from: Time, to: Time) -> Ground {
        match span.kind {
            Kind::Play(play) if self.tables.plays[play as usize].retarget.is_none() => {
                let play = &self.tables.plays[play as usize];
                play.pacing.travel(&play.animation, root, from - play.start, to - play.start)
            }
            // What takes over may start anywhere, so the last tick of a span stands for its end.
            _ => self.shown_travel(context, root, from, to.min(span.until - Time::TICK).max(from)),
        }
    }

    fn shown_travel(&self, context: Context<'_>, root: &Root, from: Time, to: Time) -> Ground {
        root.travel(context.rig, self.planes, from, to, |slot, at| self.query(context, slot, Clock::at(at)))
    }
}
