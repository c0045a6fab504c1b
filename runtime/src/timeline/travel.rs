//! Root motion through a timeline.
//!
//! A played animation's pose jumps back at each lap and each cut, so its travel is asked of the animation rather than
//! taken from the pose. Where several steps move the root at once, each play takes its turn while everything else
//! stands still, and then the other steps take theirs.

use super::TimelineBody;
use super::retarget::Retarget;
use super::spans::{Kind, Span};
use crate::body::{Context, Query};
use crate::clock::Clock;
use crate::pose::Plane;
use crate::root::{Ground, Lens, Tracker};
use crate::{Rig, Time, quat};

/// During a fade, the two movements are mixed at a steady weight over each of this many parts.
const FADE_PARTS: i64 = 16;

/// A stretch of time in which no step takes the root over, and no fade changes its weight.
struct Leg<'a> {
    body: &'a TimelineBody,
    rig: &'a Rig,
    root: Tracker<'a>,
    start: Time,
    end: Time,
    /// What takes over may start anywhere, so the last tick of a span stands for its end.
    last: Time,
}

/// The turn of one play: the slots that it drives show one of the animations in its fade.
struct Turn<'a> {
    leg: &'a Leg<'a>,
    play: u32,
    retarget: Option<&'a Retarget>,
}

impl TimelineBody {
    pub(super) fn root_travel(
        &self,
        context: Context<'_>,
        root: Tracker<'_>,
        from: Time,
        to: Time,
    ) -> Ground {
        let (mut motion, mut start) = (Ground::default(), from);
        while start < to {
            let leg = Leg { body: self, rig: context.rig, root, start, end: to, last: to }.cut_short();
            (motion, start) = (motion.then(leg.travel()), leg.end);
        }
        motion
    }
}

fn latest(spans: &[Span]) -> &Span {
    &spans[spans.len() - 1]
}

fn play_of(span: &Span) -> Option<u32> {
    if let Kind::Play(play) = span.kind { Some(play) } else { None }
}

impl<'a> Leg<'a> {
    /// The spans up to the latest, of each lane that can move the root.
    fn lanes(&self) -> impl Iterator<Item = &'a [Span]> {
        let planes = [Plane::Translation, Plane::Rotation, Plane::Angles, Plane::Scale];
        let slots = move |plane| {
            let lineage = self.rig.lineage(self.root.root.node);
            lineage.flat_map(move |node| self.rig.layout.channel(node, plane).lanes())
        };
        (planes.into_iter().filter(|plane| self.body.planes.has(*plane)).flat_map(slots))
            .filter_map(|slot| self.root.lens.map_or(Some(slot), |lens| lens.source(slot)))
            .filter_map(|slot| Some(self.body.find(slot, self.start)?.0))
    }

    fn showing(&self, spans: &'a [Span]) -> &'a [Span] {
        self.body.tables.showing::<f32>(spans, Clock::at(self.start))
    }

    fn cut_short(self) -> Self {
        let (mut end, mut until) = (self.end, Time::MAX);
        for spans in self.lanes() {
            let parts = self.showing(spans).iter().filter_map(|span| self.fade_part(span));
            (end, until) = (parts.fold(end, |end, part| end.min(part.0)), until.min(latest(spans).until));
        }
        Self { end: end.min(until), last: end.min(until - Time::TICK), ..self }
    }

    /// While a span fades in: the end of the part of the fade that this leg lies in, and its weight there.
    fn fade_part(&self, span: &Span) -> Option<(Time, f64)> {
        let fade = self.body.tables.plays[play_of(span)? as usize].fade;
        let end = |part: i64| span.start + fade.scaled((part + 1) as f64 / FADE_PARTS as f64);
        let part = (self.start < span.start + fade)
            .then(|| (0..FADE_PARTS).find(|part| end(*part) > self.start))??;
        Some((end(part), (part as f64 + 0.5) / FADE_PARTS as f64))
    }

    fn travel(&self) -> Ground {
        let mut driven = self.lanes().filter(|spans| latest(spans).kind != Kind::Rest);
        if let Some(first) = driven.next()
            && let Some(play) = play_of(latest(first))
            && driven.all(|spans| core::ptr::eq(spans, first))
            && self.body.wiggled.is_empty()
        {
            return self.turn(play, first, true);
        }
        let (mut motion, mut done) = (Ground::default(), None);
        // Of a play's lanes, the one in which it fades in over the most.
        let played = |spans: &'a [Span]| self.showing(spans).iter().filter_map(play_of).count();
        while let Some((play, spans)) = (self.lanes())
            .filter_map(|spans| Some((play_of(latest(spans))?, spans)))
            .filter(|(play, _)| Some(*play) > done)
            .min_by_key(|(play, spans)| (*play, core::cmp::Reverse(played(spans))))
        {
            (motion, done) = (motion.then(self.turn(play, spans, false)), Some(play));
        }
        motion.then(self.pose_travel(self.root, |slot, at| match at == self.start {
            true => self.standing(slot, u32::MAX),
            false => self.body.with_wiggles(self.value(slot, at, |spans| spans), slot, Clock::at(at)),
        }))
    }

    /// The movement that `play` gives the root, with what it fades in over in its lane of `spans`.
    fn turn(&self, play: u32, spans: &'a [Span], is_alone: bool) -> Ground {
        self.showing(spans).iter().fold(Ground::default(), |below, span| {
            let playback = play_of(span).map(|own| &self.body.tables.plays[own as usize]);
            let turn = Turn { leg: self, play, retarget: playback.and_then(|own| own.retarget.as_deref()) };
            let is_plain = is_alone && turn.retarget.is_none();
            let root = if is_plain { self.root } else { Tracker { lens: Some(&turn), ..self.root } };
            let own = match playback {
                Some(own) => {
                    own.pacing.travel(&own.animation, root, self.start - own.start, self.end - own.start)
                }
                None => self.pose_travel(root, |slot, at| {
                    self.value(slot, at, |spans| &spans[..=spans.len() - self.showing(spans).len()])
                }),
            };
            below.towards(own, self.fade_part(span).map_or(1.0, |(_, weight)| weight))
        })
    }

    fn pose_travel(&self, root: Tracker<'_>, value: impl Fn(u32, Time) -> [f32; 4]) -> Ground {
        root.travel(self.rig, self.body.planes, self.start, self.last, value)
    }

    /// A slot's value without wiggles, from those of its spans that `kept` picks.
    fn value(&self, slot: u32, at: Time, kept: impl Fn(&'a [Span]) -> &'a [Span]) -> [f32; 4] {
        let Some((spans, place)) = self.body.find(slot, self.start) else { return f32::rest(self.rig, slot) };
        let spans = kept(spans);
        let value = self.body.tables.query(self.rig, spans, (slot, place), Clock::at(at));
        // A tween ends on its goal as that is written, and a change of sign would read as a whole turn.
        if latest(spans).kind == Kind::Rotation { quat::towards(value, latest(spans).from) } else { value }
    }

    fn driver(&self, slot: u32) -> Option<u32> {
        play_of(latest(self.body.find(slot, self.start)?.0))
    }

    /// Where a slot stands once the plays before `next` have had their turns.
    fn standing(&self, slot: u32, next: u32) -> [f32; 4] {
        let at = if self.driver(slot).is_some_and(|play| play < next) { self.last } else { self.start };
        self.body.with_wiggles(self.value(slot, at, |spans| spans), slot, Clock::at(self.start))
    }
}

impl Lens for Turn<'_> {
    fn source(&self, slot: u32) -> Option<u32> {
        let slot = self.leg.root.lens.map_or(Some(slot), |lens| lens.source(slot))?;
        let source = self.retarget.map_or(Some(slot), |retarget| retarget.source(slot));
        source.filter(|_| self.leg.driver(slot) == Some(self.play))
    }

    fn read(&self, slot: u32, own: &dyn Fn(u32) -> [f32; 4]) -> [f32; 4] {
        let shown = |slot| match self.retarget {
            _ if self.leg.driver(slot) != Some(self.play) => self.leg.standing(slot, self.play),
            Some(retarget) => retarget.query(self.leg.rig, slot, own),
            None => own(slot),
        };
        self.leg.root.lens.map_or_else(|| shown(slot), |lens| lens.read(slot, &shown))
    }
}
