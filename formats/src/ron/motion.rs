//! The steps whose motion comes from a formula.

use lissom::{Float, Follow, Launch, Name, Spring, Throw, Time, Wiggle};

use super::record::record;
use super::spelling::spelled_as;

#[derive(PartialEq)]
struct ThrowForm {
    node: Name,
    velocity: Option<[f32; 3]>,
    to: Option<[f32; 3]>,
    over: Option<Time>,
    peak: Option<f32>,
    floor: Option<f32>,
    gravity: [f32; 3],
    drag: f32,
    bounces: u32,
    restitution: f32,
    friction: f32,
}

record! {
    ThrowForm as "Throw" { node: !, velocity, to, over, peak, floor, gravity, drag, bounces, restitution, friction }
    blank: ThrowForm { to: None, peak: None, ..ThrowForm::new(&Throw::lob("", [0.0; 3], 0.0)) }
}

spelled_as!(Throw, ThrowForm, ThrowForm::new, ThrowForm::into_throw);

impl ThrowForm {
    fn new(throw: &Throw) -> Self {
        let Throw { node, launch, gravity, drag, bounces, restitution, friction } = throw.clone();
        let (velocity, to, over, peak, floor) = match launch {
            Launch::Velocity { velocity, over, floor } => (Some(velocity), None, over, None, floor),
            Launch::Timed { to, over } => (None, Some(to), Some(over), None, None),
            Launch::Peaked { to, peak } => (None, Some(to), None, Some(peak), None),
        };
        Self { node, velocity, to, over, peak, floor, gravity, drag, bounces, restitution, friction }
    }

    fn into_throw(self) -> Result<Throw, String> {
        let Self { node, velocity, to, over, peak, floor, gravity, drag, bounces, restitution, friction } =
            self;
        let launch = match (velocity, to, over, peak) {
            (None, Some(_), ..) if floor.is_some() => {
                return Err("a throw with `to` bounces at that point's height, so it has no `floor`".into());
            }
            (Some(velocity), None, over, None) => Launch::Velocity { velocity, over, floor },
            (None, Some(to), Some(over), None) => Launch::Timed { to, over },
            (None, Some(to), None, Some(peak)) => Launch::Peaked { to, peak },
            _ => return Err("a throw has either `velocity`, or `to` with one of `over` and `peak`".into()),
        };
        Ok(Throw { node, launch, gravity, drag, bounces, restitution, friction })
    }
}

record! {
    Spring as "Spring" { target: !, to: !, frequency: !, damping: ! }
    blank: Spring::to("", 0.0)
}

record! {
    Float as "Float" { node: !, level: !, frequency, damping }
    blank: Float::new("", 0.0)
}

record! {
    Wiggle as "Wiggle" { target: !, amount: !, over: !, frequency, octaves, seed, fade_in, fade_out }
    blank: Wiggle::new("", 0.0, Time::ZERO)
}

record! {
    Follow as "Follow" { node: !, path: !, over: !, ease, from, to, face, up }
    blank: Follow::new("", "", Time::ZERO)
}
