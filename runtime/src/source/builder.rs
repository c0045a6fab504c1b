//! Words for writing timelines in code. They make the same data that a file does.

use alloc::sync::Arc;
use alloc::vec::Vec;

use super::{
    Cascade, Float, Follow, Goal, Name, Order, ParameterTween, Play, Sound, Spring, Step, StepId, StepKind,
    Target, Throw, Timeline, Tween, Value, Wiggle,
};
use crate::{Ease, Time};

/// Builds a timeline like a script.
///
/// ```
/// use lissom::{Cascade, Ease, Order, Timeline, Tween};
/// let cards = ["card1", "card2", "card3"];
/// let pop = Tween::to("*/scale", [1.0; 3], 0.4).ease(Ease::Hermite(5.0, 0.0));
/// let reward = Timeline::new()
///     .tween("title/opacity", 1.0, 0.6)
///     .wait(0.2)
///     .cascade(Cascade::each(0.1, cards, pop).order(Order::Center))
///     .event("shown");
/// assert_eq!(reward.steps.len(), 4);
/// ```
impl Timeline {
    /// A timeline with no steps.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds any step. Another `Timeline` becomes a sequence.
    #[must_use]
    pub fn then(mut self, step: impl Into<Step>) -> Self {
        self.steps.push(step.into());
        self
    }

    /// Adds a tween with the default ease. For more, pass a [`Tween`] to [`then`](Self::then).
    #[must_use]
    pub fn tween(self, target: impl Into<Target>, to: impl Into<Value>, over: impl Into<Time>) -> Self {
        self.then(Tween::to(target, to, over))
    }

    /// Adds [`StepKind::Wait`].
    #[must_use]
    pub fn wait(self, length: impl Into<Time>) -> Self {
        self.then(StepKind::Wait(length.into()))
    }

    /// Adds [`StepKind::Until`].
    #[must_use]
    pub fn until(self, time: impl Into<Time>) -> Self {
        self.then(StepKind::Until(time.into()))
    }

    /// Adds [`StepKind::Label`].
    #[must_use]
    pub fn label(self, name: impl Into<Name>) -> Self {
        self.then(StepKind::Label(name.into()))
    }

    /// Adds [`StepKind::Event`].
    #[must_use]
    pub fn event(self, name: impl Into<Name>) -> Self {
        self.then(StepKind::Event(name.into()))
    }

    /// Adds a cue for a whole file. For more, pass a [`Sound`] to [`then`](Self::then).
    #[must_use]
    pub fn sound(self, file: impl Into<Name>) -> Self {
        self.then(Sound::new(file))
    }

    /// Plays an animation once. For more, pass a [`Play`] to [`then`](Self::then).
    #[must_use]
    pub fn play(self, animation: impl Into<Name>) -> Self {
        self.then(Play::new(animation))
    }

    /// Starts all of `together`'s steps at once.
    #[must_use]
    pub fn parallel(self, together: Self) -> Self {
        self.then(StepKind::Parallel(together.steps))
    }

    /// Adds a cascade.
    #[must_use]
    pub fn cascade(self, cascade: Cascade) -> Self {
        self.then(cascade)
    }
}

/// Declares methods that each return the value with one field replaced.
macro_rules! setters {
    ($($field:ident($argument:ident: $kind:ty) => $value:expr;)*) => {$(
        #[doc = concat!("Sets [`", stringify!($field), "`](field@Self::", stringify!($field), ").")]
        #[must_use]
        pub fn $field(self, $argument: $kind) -> Self {
            Self { $field: $value, ..self }
        }
    )*};
}

pub(super) use setters;

impl Tween {
    /// A tween to a value, with the default ease.
    pub fn to(target: impl Into<Target>, to: impl Into<Value>, over: impl Into<Time>) -> Self {
        Self::new(target.into(), Goal::To(to.into()), over.into())
    }

    /// A tween by an amount, with the default ease.
    pub fn by(target: impl Into<Target>, by: impl Into<Value>, over: impl Into<Time>) -> Self {
        Self::new(target.into(), Goal::By(by.into()), over.into())
    }

    fn new(target: Target, goal: Goal, over: Time) -> Self {
        Self { target, from: None, goal, over, ease: Ease::default() }
    }

    setters! {
        from(value: impl Into<Value>) => Some(value.into());
        ease(ease: Ease) => ease;
    }
}

impl Sound {
    /// The whole file, as recorded.
    pub fn new(file: impl Into<Name>) -> Self {
        let zero = Time::ZERO;
        Self { file: file.into(), from: zero, to: None, gain: 0.0, fade_in: zero, fade_out: zero }
    }

    /// Plays only this part of the file.
    #[must_use]
    pub fn trim(self, from: impl Into<Time>, to: impl Into<Time>) -> Self {
        Self { from: from.into(), to: Some(to.into()), ..self }
    }

    setters! {
        gain(decibels: f32) => decibels;
        fade_in(length: impl Into<Time>) => length.into();
        fade_out(length: impl Into<Time>) => length.into();
    }
}

impl Play {
    /// The whole animation, once, at its own speed.
    pub fn new(animation: impl Into<Name>) -> Self {
        Self {
            animation: animation.into(),
            on: None,
            speed: 1.0,
            repeat: 1,
            ping_pong: false,
            from: Time::ZERO,
            to: None,
            skip: Time::ZERO,
            over: None,
            fade: Time::ZERO,
            set: Vec::new(),
            tweens: Vec::new(),
        }
    }

    /// Plays only this part of the animation.
    #[must_use]
    pub fn trim(self, from: impl Into<Time>, to: impl Into<Time>) -> Self {
        Self { from: from.into(), to: Some(to.into()), ..self }
    }

    /// Gives a blend's parameter its starting value.
    #[must_use]
    pub fn set(mut self, parameter: impl Into<Name>, value: f32) -> Self {
        self.set.push((parameter.into(), value));
        self
    }

    /// Moves a blend's parameter, with the default ease.
    #[must_use]
    pub fn tween(
        mut self,
        parameter: impl Into<Name>,
        to: f32,
        at: impl Into<Time>,
        over: impl Into<Time>,
    ) -> Self {
        let (parameter, at, over) = (parameter.into(), at.into(), over.into());
        self.tweens.push(ParameterTween { parameter, to, at, over, ease: Ease::default() });
        self
    }

    setters! {
        on(node: impl Into<Name>) => Some(node.into());
        speed(speed: f64) => speed;
        repeat(laps: u32) => laps;
        ping_pong(ping_pong: bool) => ping_pong;
        skip(length: impl Into<Time>) => length.into();
        over(length: impl Into<Time>) => Some(length.into());
        fade(length: impl Into<Time>) => length.into();
    }
}

impl Cascade {
    /// Starts `steps` in order, evenly spaced.
    pub fn new(every: impl Into<Time>, steps: impl IntoIterator<Item = impl Into<Step>>) -> Self {
        let steps = steps.into_iter().map(Into::into).collect();
        Self { every: every.into(), order: Order::Forward, ease: Ease::Linear, nodes: Vec::new(), steps }
    }

    /// Starts `step` once for each of `nodes`, with `*` standing for the node. No nodes make an empty cascade.
    pub fn each(
        every: impl Into<Time>,
        nodes: impl IntoIterator<Item = impl Into<Name>>,
        step: impl Into<Step>,
    ) -> Self {
        let nodes: Vec<Name> = nodes.into_iter().map(Into::into).collect();
        let step = (!nodes.is_empty()).then_some(step);
        Self { nodes, ..Self::new(every, step) }
    }

    setters! {
        order(order: Order) => order;
        ease(ease: Ease) => ease;
    }
}

impl From<StepKind> for Step {
    fn from(kind: StepKind) -> Self {
        Self { id: StepId::default(), muted: false, kind: Arc::new(kind) }
    }
}

impl From<Timeline> for Step {
    fn from(timeline: Timeline) -> Self {
        StepKind::Sequence(timeline.steps).into()
    }
}

macro_rules! steps_from {
    ($($kind:ident),*) => {$(
        impl From<$kind> for Step {
            fn from(step: $kind) -> Self {
                StepKind::$kind(step).into()
            }
        }
    )*};
}

steps_from!(Tween, Sound, Play, Cascade, Throw, Spring, Float, Wiggle, Follow);
