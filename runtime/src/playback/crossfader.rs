use super::{Passed, Playhead};
use crate::library::CROSSFADE_SPARE;
use crate::mixing::SampledMean;
use crate::names::NameId;
use crate::root::{Ground, Root, RootMotion};
use crate::{Animation, Cue, Fired, Library, Parameters, Pose, Time};

/// Fades from whatever is playing to whatever is asked for next, at any moment, without a pop.
///
/// It keeps up to `SLOTS` animations alive, at least two. One that is still alive carries on from where it is, and a
/// request that finds every slot taken waits for the fade under way to free one. Animations go by name, so it works
/// on with a reloaded library.
///
/// ```
/// use lissom::{Clip, Crossfader, Parameters, Scene, Time};
/// let library = Scene::default().with("walk", Clip::new().length(1.0)).with("run", Clip::new().length(0.6)).compile()?;
/// let (mut fader, mut pose) = (Crossfader::new(), library.rest_pose());
/// fader.play(library.animation("walk")?, 0.0);
/// fader.play(library.animation("run")?, 0.2);
/// for event in fader.advance(&library, Parameters::DEFAULTS, Time::from_seconds(0.05)) {
///     println!("{}", event.name);
/// }
/// fader.sample(&library, Parameters::DEFAULTS, &mut pose);
/// assert_eq!(fader.weight("run"), 0.25);
/// # Ok::<(), lissom::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Crossfader<const SLOTS: usize = 4> {
    slots: [Option<Slot>; SLOTS],
    /// The slot being faded to.
    current: usize,
    fade: Time,
    faded: Time,
    /// A request that has no slot yet, and its fade.
    waiting: Option<(Slot, Time)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Slot {
    animation: NameId,
    playhead: Playhead,
    /// Its weight when the fade under way began.
    from: f32,
}

impl Crossfader {
    /// Four slots, with nothing playing. For another number, use [`Default`].
    pub fn new() -> Self {
        Self::default()
    }
}

impl<const SLOTS: usize> Default for Crossfader<SLOTS> {
    fn default() -> Self {
        const { assert!(SLOTS >= 2, "a crossfade needs two slots") };
        Self { slots: [None; SLOTS], current: 0, fade: Time::ZERO, faded: Time::ZERO, waiting: None }
    }
}

impl<const SLOTS: usize> Crossfader<SLOTS> {
    /// Fades to `animation`, looping, over `fade`. Asking again for what is already being faded to changes nothing,
    /// and the very first animation starts at full weight.
    pub fn play(&mut self, animation: &Animation, fade: impl Into<Time>) {
        self.play_from(animation, fade, Playhead::default());
    }

    /// The same, starting from `playhead` unless the animation is still alive.
    pub fn play_from(&mut self, animation: &Animation, fade: impl Into<Time>, playhead: Playhead) {
        self.waiting = Some((Slot { animation: animation.id(), playhead, from: 0.0 }, fade.into()));
        self.admit();
    }

    /// Starts the waiting request if there is room for it.
    fn admit(&mut self) {
        let Some((slot, fade)) = self.waiting else { return };
        let alive = self.find(slot.animation);
        if alive != Some(self.current) {
            let weights: [f32; SLOTS] = core::array::from_fn(|index| self.weight_of(index));
            let is_cut = fade <= Time::ZERO || self.slots[self.current].is_none();
            let Some(index) = alive.or_else(|| weights.iter().position(|weight| is_cut || *weight <= 0.0))
            else {
                return;
            };
            for (own, weight) in self.slots.iter_mut().zip(weights) {
                *own = own.map(|own| Slot { from: weight, ..own });
            }
            if alive.is_none() {
                self.slots[index] = Some(slot);
            }
            (self.current, self.fade, self.faded) =
                (index, if is_cut { Time::ZERO } else { fade }, Time::ZERO);
            self.free_silent_slots();
        }
        self.waiting = None;
    }

    fn free_silent_slots(&mut self) {
        for index in 0..SLOTS {
            if index != self.current && self.weight_of(index) <= 0.0 {
                self.slots[index] = None;
            }
        }
    }

    fn find(&self, animation: NameId) -> Option<usize> {
        self.slots.iter().position(|slot| slot.is_some_and(|slot| slot.animation == animation))
    }

    fn weight_of(&self, index: usize) -> f32 {
        let (Some(slot), goal) = (&self.slots[index], f32::from(index == self.current)) else { return 0.0 };
        if self.faded >= self.fade {
            return goal;
        }
        crate::number::lerp(slot.from, goal, self.faded.ticks() as f32 / self.fade.ticks() as f32)
    }

    /// How much of the pose comes from the animation called `name`.
    pub fn weight(&self, name: &str) -> f32 {
        self.find(NameId::of(name)).map_or(0.0, |index| self.weight_of(index))
    }

    /// The animation being faded to.
    pub fn animation<'a>(&self, library: &'a Library) -> Option<&'a Animation> {
        library.by_id(self.slots[self.current]?.animation)
    }

    /// The playhead of the animation being faded to.
    pub fn playhead(&self) -> Option<&Playhead> {
        self.slots[self.current].as_ref().map(|slot| &slot.playhead)
    }

    /// The same, to change its rate or to seek.
    pub fn playhead_mut(&mut self) -> Option<&mut Playhead> {
        self.slots[self.current].as_mut().map(|slot| &mut slot.playhead)
    }

    /// Moves the fade and every live animation on. Iterate over the result for the events of the one being faded to.
    pub fn advance<'a>(
        &mut self,
        library: &'a Library,
        parameters: &'a Parameters,
        elapsed: Time,
    ) -> Faded<'a, SLOTS> {
        let before: [f32; SLOTS] = core::array::from_fn(|index| self.weight_of(index));
        self.faded = (self.faded + elapsed.abs()).min(self.fade);
        let mut faded = Faded { passed: [const { None }; SLOTS], current: self.current };
        for (index, passed) in faded.passed.iter_mut().enumerate() {
            let weight = 0.5 * (before[index] + self.weight_of(index));
            if let Some(slot) = &mut self.slots[index]
                && let Some(animation) = library.by_id(slot.animation)
            {
                *passed = Some((slot.playhead.advance_with(animation, parameters, elapsed), weight));
            }
        }
        self.free_silent_slots();
        self.admit();
        faded
    }

    /// Writes the pose: the weighted mean of the live animations, or rest if there are none.
    pub fn sample(&self, library: &Library, parameters: &Parameters, pose: &mut Pose) {
        let mut live: [_; SLOTS] = core::array::from_fn(|index| {
            let (slot, weight) = (self.slots[index].as_ref()?, self.weight_of(index));
            (weight > 0.0).then_some((library.by_id(slot.animation)?, &slot.playhead, weight))
        });
        // Heaviest first, then by name, so that it never matters which slot an animation is in.
        live.sort_unstable_by_key(|entry| {
            entry.map(|(animation, _, weight)| (core::cmp::Reverse(weight.to_bits()), animation.name()))
        });
        let live = || live.iter().flatten();
        let spare = live().map(|(animation, ..)| animation.facts().spare).max().unwrap_or(0);
        pose.prepare(&library.rig, spare + CROSSFADE_SPARE);
        let count = live().count();
        match live().next() {
            None => return pose.reset(),
            Some((animation, playhead, _)) if count == 1 => {
                return playhead.sample(animation, parameters, pose);
            }
            Some(_) => {}
        }
        let mut mean =
            SampledMean::new(&library.rig, count, &mut pose.frame, &mut pose.spare, CROSSFADE_SPARE);
        for (animation, playhead, weight) in live() {
            let at = playhead.native(animation, parameters);
            mean.add(*weight, |out, spare| {
                animation.body().sample(animation.context(parameters), at, out, spare)
            });
        }
        pose.apply_constraints();
    }
}

/// What a [`Crossfader`] passed in one advance. It iterates over the events of the animation being faded to.
#[derive(Clone)]
pub struct Faded<'a, const SLOTS: usize = 4> {
    passed: [Option<(Passed<'a>, f32)>; SLOTS],
    current: usize,
}

impl<'a, const SLOTS: usize> Faded<'a, SLOTS> {
    /// The sounds that the animation being faded to passed.
    pub fn sounds(&self) -> impl Iterator<Item = Cue<'a>> + use<'a, SLOTS> {
        self.passed[self.current].as_ref().map(|(passed, _)| passed.sounds()).into_iter().flatten()
    }

    /// How far `root` travelled and turned: the weighted mean over the live animations.
    pub fn root_motion(&self, root: &Root) -> RootMotion {
        let (mut mean, mut total) = (Ground::default(), 0.0);
        for (passed, weight) in self.passed.iter().flatten().filter(|(_, weight)| *weight > 0.0) {
            total += f64::from(*weight);
            mean = mean.towards(passed.travel(root), f64::from(*weight) / total);
        }
        mean.into()
    }
}

impl<'a, const SLOTS: usize> Iterator for Faded<'a, SLOTS> {
    type Item = Fired<'a>;

    fn next(&mut self) -> Option<Fired<'a>> {
        self.passed[self.current].as_mut()?.0.next()
    }
}
