//! Timelines, their steps, and eases.

use lissom::{
    Cascade, Ease, Goal, Order, ParameterTween, Play, Sound, Step, StepKind, Target, Time, Timeline, Tween,
    Value,
};
use serde::de::{self, VariantAccess};

use super::collections::items;
use super::record::record;
use super::spelling::spelled_as;
use super::variant::{Body, Variants, spelled_by_variant, variants, write_with};
use super::writer::Writer;
use crate::limits;

const MUTED: &str = "Muted";

items!(Step: "step", ParameterTween: "tween");
spelled_as!(Timeline, Vec<Step>, |timeline| timeline.steps.clone(), |steps| Ok(Timeline { steps }));
variants!(StepKind as "step" {
    ; Tween, Wait, Until, Label, Event, Sound, Play, Sequence, Parallel, Cascade, Throw, Spring, Float, Wiggle, Follow
});
spelled_by_variant!(Step);

impl Variants for Step {
    const WHAT: &str = StepKind::WHAT;

    fn names() -> Vec<String> {
        StepKind::names().into_iter().chain([MUTED.into()]).collect()
    }

    fn read_variant<'de, A: VariantAccess<'de>>(name: &str, body: Body<A>) -> Option<Result<Self, A::Error>> {
        if body.trail.depth_of("step") > limits::NESTING {
            let cause = format!("steps are nested more than {} deep", limits::NESTING);
            return Some(Err(de::Error::custom(cause)));
        }
        if name == MUTED {
            return Some(body.read::<StepKind>().map(|kind| Self { muted: true, ..kind.into() }));
        }
        StepKind::read_variant(name, body).map(|kind| kind.map(Into::into))
    }

    fn write_variant(&self, out: &mut Writer) {
        match &*self.kind {
            kind if self.muted => write_with(MUTED, kind, out),
            StepKind::Play(play) if *play == Play::new(play.animation.clone()) => {
                write_with("Play", &play.animation, out);
            }
            StepKind::Sound(sound) if *sound == Sound::new(sound.file.clone()) => {
                write_with("Sound", &sound.file, out);
            }
            kind => kind.write_variant(out),
        }
    }
}

#[derive(PartialEq)]
struct TweenForm {
    target: Target,
    from: Option<Value>,
    to: Option<Value>,
    by: Option<Value>,
    over: Time,
    ease: Ease,
}

record! {
    TweenForm as "Tween" { target: !, from, to, by, over: !, ease }
    blank: TweenForm { target: "".into(), from: None, to: None, by: None, over: Time::ZERO, ease: Ease::default() }
}

spelled_as!(Tween, TweenForm, TweenForm::new, TweenForm::into_tween);

impl TweenForm {
    fn new(tween: &Tween) -> Self {
        let Tween { target, from, goal, over, ease } = tween.clone();
        let (to, by) = match goal {
            Goal::To(to) => (Some(to), None),
            Goal::By(by) => (None, Some(by)),
        };
        Self { target, from, to, by, over, ease }
    }

    fn into_tween(self) -> Result<Tween, String> {
        let Self { target, from, to, by, over, ease } = self;
        let goal = match (to, by) {
            (Some(to), None) => Goal::To(to),
            (None, Some(by)) => Goal::By(by),
            _ => return Err("a tween has either `to` or `by`".into()),
        };
        Ok(Tween { target, from, goal, over, ease })
    }
}

record! {
    Sound as "Sound" { file: !, from, to, gain, fade_in, fade_out }
    blank: Sound::new(""), short: Sound::new
}

record! {
    Play as "Play" { animation: !, on, speed, repeat, ping_pong, from, to, skip, over, fade, set, tweens }
    blank: Play::new(""), short: Play::new
}

record! {
    ParameterTween as "Tween" { parameter: !, to: !, at, over: !, ease }
    blank: ParameterTween { parameter: "".into(), to: 0.0, at: Time::ZERO, over: Time::ZERO, ease: Ease::default() }
}

record! {
    Cascade as "Cascade" { every: !, order, ease, nodes, steps: ! }
    blank: Cascade::new(Time::ZERO, Vec::<Step>::new())
}

variants!(Order as "order" { Forward, Backward, Center; Shuffle });
spelled_by_variant!(Ease);

impl Variants for Ease {
    const WHAT: &str = "ease";

    fn names() -> Vec<String> {
        ["Hermite".into(), "Bezier".into()]
            .into_iter()
            .chain(Self::all_named().map(|ease| ease.to_string()))
            .collect()
    }

    fn read_variant<'de, A: VariantAccess<'de>>(name: &str, body: Body<A>) -> Option<Result<Self, A::Error>> {
        Some(match name {
            "Hermite" => body.read().map(|[leaving, arriving]: [f32; 2]| Self::Hermite(leaving, arriving)),
            "Bezier" => body.read().map(|[x1, y1, x2, y2]: [f32; 4]| Self::Bezier(x1, y1, x2, y2)),
            _ => body.unit(Self::named(name)?),
        })
    }

    fn write_variant(&self, out: &mut Writer) {
        out.display(self);
    }
}
