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
        // The steps that move the root over the ground decide, or failing those the ones that turn it.
        let layout = context.rig.layout;
        let [place, rotation, angles] = [Plane::Translation, Plane::Rotation, Plane::Angles]
            .map(|plane| layout.channel(root.node, plane));
        let slots = [place.slot(2), place.slot(0), place.slot(1), rotation.first, angles.slot(1)];
        let Some(slot) = slots.into_iter().find(|slot| self.find(*slot, from).is_some()) else {
            return self.shown_travel(context, root, from, to);
        };
        let (mut motion, mut now) = (Ground::default(), from);
        while let Some((spans, _)) = self.find(slot, now).filter(|_| now < to) {
            let showing = self.tables.showing::<f32>(spans, Clock::at(now));
            let mut end = to.min(spans[spans.len() - 1].until);
            let mut parts = showing.iter().map(|span| self.fade_part(span, now));
            end = parts.clone().flatten().fold(end, |end, (part_end, _)| end.min(part_end));
            let mixed = showing.iter().zip(&mut parts).fold(Ground::default(), |below, (span, part)| {
                below.towards(
                    self.span_travel(context, root, span, now, end),
                    part.map_or(1.0, |(_, weight)| weight),
                )
            });
            (motion, now) = (motion.then(mixed), end);
        }
        motion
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
        root.travel(context.rig, from, to, |slot, at| self.query(context, slot, Clock::at(at)))
    }
}
