//! Making a motion step take more or less time.

use lissom::{Float, Follow, Launch, Spring, StepKind, Throw, Time, Wiggle};

/// Gives a step that states its length another, and leaves the rest of it alone. Returns whether it is one.
pub(super) fn resize_motion(kind: &mut StepKind, length: Time) -> bool {
    match kind {
        StepKind::Wiggle(Wiggle { over, .. }) | StepKind::Follow(Follow { over, .. }) => *over = length,
        StepKind::Throw(Throw { launch: Launch::Velocity { over: Some(over), .. }, .. })
        | StepKind::Throw(Throw { launch: Launch::Timed { over, .. }, bounces: 0, .. }) => *over = length,
        _ => return false,
    }
    true
}

/// Makes a motion step run through the same places in `factor` times as long.
pub(super) fn scale_motion(kind: &mut StepKind, factor: f64) {
    let slowed = |rate: f32| (f64::from(rate) / factor) as f32;
    match kind {
        StepKind::Spring(Spring { frequency, .. }) | StepKind::Float(Float { frequency, .. }) => {
            *frequency = slowed(*frequency);
        }
        StepKind::Follow(follow) => follow.over = follow.over.scaled(factor),
        StepKind::Wiggle(Wiggle { over, frequency, fade_in, fade_out, .. }) => {
            *frequency = slowed(*frequency);
            [over, fade_in, fade_out].into_iter().for_each(|time| *time = time.scaled(factor));
        }
        StepKind::Throw(Throw { launch, gravity, drag, .. }) => {
            (*gravity, *drag) = (gravity.map(slowed).map(slowed), slowed(*drag));
            match launch {
                Launch::Velocity { velocity, over, .. } => {
                    (*velocity, *over) = (velocity.map(slowed), over.map(|over| over.scaled(factor)));
                }
                Launch::Timed { over, .. } => *over = over.scaled(factor),
                Launch::Peaked { .. } => {}
            }
        }
        _ => {}
    }
}
