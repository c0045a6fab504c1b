use crate::laps::{Laps, Position};
use crate::marks::{Lapped, MarkKind, Passage, Search, Stretch};
use crate::root::{Ground, Root, RootMotion};
use crate::timing::Timing;
use crate::{Animation, Cue, Fired, Parameters, Pose, Time, limits};

/// What a [`Playhead`] does at the end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Looping {
    /// Stops there.
    Once,
    /// Starts again.
    #[default]
    Loop,
    /// Turns back.
    PingPong,
}

/// Where a game is in an animation. Advancing it yields the events passed, each exactly once.
///
/// In a blend it keeps the phase, so changing a parameter changes the pace but never makes the pose jump.
///
/// ```
/// use lissom::{Clip, Looping, Playhead, Scene, Time};
/// let library = Scene::default().with("tick", Clip::new().event(0.0, "start").length(1.0)).compile()?;
/// let tick = library.animation("tick")?;
/// let mut playhead = Playhead::new(Looping::Loop);
/// let saved = playhead;
/// assert_eq!(playhead.advance(tick, Time::from_seconds(2.5)).count(), 3);
/// assert_eq!(playhead.time(), Time::from_seconds(0.5));
/// playhead = saved;
/// assert_eq!(playhead.time(), Time::ZERO);
/// # Ok::<(), lissom::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Playhead {
    /// How fast it runs: 0 pauses, and negative is backwards.
    pub rate: f64,
    /// What it does at the end.
    pub looping: Looping,
    time: Time,
    /// In a blend, once it has advanced.
    phase: Option<Time>,
    /// On the way back in a ping-pong.
    is_returning: bool,
    has_started: bool,
}

impl Default for Playhead {
    fn default() -> Self {
        Self::new(Looping::default())
    }
}

impl Playhead {
    /// A playhead at 0 and rate 1. Its first advance includes its starting instant, so an event there fires.
    pub const fn new(looping: Looping) -> Self {
        Self { rate: 1.0, looping, time: Time::ZERO, phase: None, is_returning: false, has_started: false }
    }

    /// Where it is in the animation.
    pub fn time(&self) -> Time {
        self.time
    }

    /// How far through `animation` it is, from 0 to 1.
    pub fn phase(&self, animation: &Animation, parameters: &Parameters) -> f64 {
        self.native(animation, parameters).ticks() as f64
            / animation.facts().native_length.ticks().max(1) as f64
    }

    /// Jumps to `time` without passing anything on the way. Outside the animation, that counts as its nearer end.
    pub fn seek(&mut self, time: Time) {
        (self.time, self.phase) = (time, None);
    }

    /// Whether it plays [`Once`](Looping::Once) and has reached the end that it runs towards.
    pub fn has_finished(&self, animation: &Animation, parameters: &Parameters) -> bool {
        let end = if self.rate < 0.0 { Time::ZERO } else { animation.facts().native_length };
        self.looping == Looping::Once
            && (animation.duration_with(parameters) == Time::ZERO
                || self.native(animation, parameters) == end)
    }

    /// Moves on by `elapsed` times the rate. Iterate over the result for the events passed.
    pub fn advance<'a>(&mut self, animation: &'a Animation, elapsed: Time) -> Passed<'a> {
        self.advance_with(animation, Parameters::DEFAULTS, elapsed)
    }

    /// The same for a blend, whose parameters may differ from one call to the next.
    #[inline]
    pub fn advance_with<'a>(
        &mut self,
        animation: &'a Animation,
        parameters: &'a Parameters,
        elapsed: Time,
    ) -> Passed<'a> {
        let (timing, facts) = (animation.timing(parameters), animation.facts());
        let mut laps = match self.looping {
            Looping::Once => Laps::once(facts.native_length),
            looping => Laps::endless(facts.native_length, looping == Looping::PingPong),
        };
        let lap = Position::from(self.is_returning && laps.ping_pong).min(laps.last);
        let from =
            laps.start_of(lap) + Position::from(laps.along(lap, self.native(animation, parameters)).ticks());
        let ticks = elapsed.scaled(self.rate).clamp(-limits::TIME, limits::TIME).ticks();
        let (new_lap, along) = laps.split(timing.advance(&laps, from, ticks as f64).0);
        let (to, native) =
            (laps.start_of(new_lap) + Position::from(along.ticks()), laps.local(new_lap, along));

        let forwards = ticks >= 0;
        let mut stretch = Stretch::passed(from, to);
        if !self.has_started {
            // It starts on this lap, so the neighbouring lap's marks at a seam are not passed.
            stretch = Stretch::new(from.min(to), from.max(to));
            *(if forwards { &mut laps.first } else { &mut laps.last }) = lap;
        }
        self.time = timing.time_at(native);
        self.phase = facts.is_phased.then_some(native);
        (self.is_returning, self.has_started) = (laps.is_backwards(new_lap), true);
        let events = Passage::new(stretch, Search { kind: MarkKind::Event, forwards });
        Passed { animation, timing, laps, ends: [from, to], stretch, forwards, events }
    }

    /// Writes the pose where it stands.
    pub fn sample(&self, animation: &Animation, parameters: &Parameters, pose: &mut Pose) {
        animation.sample_native(self.native(animation, parameters), parameters, pose);
    }

    #[inline]
    pub(super) fn native(&self, animation: &Animation, parameters: &Parameters) -> Time {
        let phase = self.phase.filter(|_| animation.facts().is_phased);
        phase.unwrap_or_else(|| animation.timing(parameters).native_at(self.time).0)
    }
}

/// What a [`Playhead`] passed in one advance. It iterates over the events, in order, each with its time in the lap.
#[derive(Clone)]
pub struct Passed<'a> {
    animation: &'a Animation,
    timing: Timing<'a, 'a>,
    laps: Laps,
    ends: [Position; 2],
    stretch: Stretch,
    forwards: bool,
    events: Passage,
}

impl<'a> Passed<'a> {
    /// The sounds whose starts were passed. Their speeds leave out the playhead's own rate.
    pub fn sounds(&self) -> impl Iterator<Item = Cue<'a>> + use<'a> {
        let (timing, source) = (self.timing, Lapped { inner: self.timing.native, laps: self.laps });
        let mut passage =
            Passage::new(self.stretch, Search { kind: MarkKind::Sound, forwards: self.forwards });
        core::iter::from_fn(move || passage.next(&source))
            .filter_map(move |(_, hit)| Cue::of(timing.time_at(hit.local), hit.mark, hit.speed))
    }

    /// How far `root` travelled and turned.
    pub fn root_motion(&self, root: &Root) -> RootMotion {
        self.travel(root).into()
    }

    pub(super) fn travel(&self, root: &Root) -> Ground {
        let within = |from, to| self.animation.travel(self.timing.native.dials, root.into(), from, to);
        Ground::along(&self.laps, self.ends[0], self.ends[1], within)
    }
}

impl<'a> Iterator for Passed<'a> {
    type Item = Fired<'a>;

    fn next(&mut self) -> Option<Fired<'a>> {
        let (_, hit) = self.events.next(&Lapped { inner: self.timing.native, laps: self.laps })?;
        Fired::of(self.timing.time_at(hit.local), hit.mark)
    }
}
