//! The rules for motion steps on one node's translation, by Runge-Kutta steps where the runtime has closed forms.

use std::f64::consts::TAU;

use glam::{DVec3, Vec3};
use lissom::*;

/// A place and a velocity.
pub type State = [DVec3; 2];

pub fn integrate(mut state: State, seconds: f64, acceleration: impl Fn(State) -> DVec3) -> State {
    let count = (seconds * 1000.0).ceil();
    let slope = |state: State| [state[1], acceleration(state)];
    let along = |state: State, slope: State, time: f64| [0, 1].map(|part| state[part] + slope[part] * time);
    for _ in 0..count as usize {
        let step = seconds / count;
        let a = slope(state);
        let b = slope(along(state, a, step / 2.0));
        let c = slope(along(state, b, step / 2.0));
        let d = slope(along(state, c, step));
        state = along(state, [0, 1].map(|part| a[part] + 2.0 * (b[part] + c[part]) + d[part]), step / 6.0);
    }
    state
}

pub fn wide(numbers: &[f32]) -> DVec3 {
    Vec3::from_slice(numbers).into()
}

pub fn air(throw: &Throw) -> impl Fn(State) -> DVec3 {
    move |[_, velocity]| wide(&throw.gravity) - velocity * f64::from(throw.drag)
}

pub fn pull(spring: &Spring) -> impl Fn(State) -> DVec3 {
    let (rate, to) = (TAU * f64::from(spring.frequency), wide(&spring.to));
    move |[place, velocity]| (to - place) * rate * rate - velocity * 2.0 * rate * f64::from(spring.damping)
}

/// The last millisecond at which a spring is further from its goal than this share of its largest excursion.
pub fn settling_time(spring: &Spring, start: State, share: f64) -> f64 {
    let states = std::iter::successors(Some(start), |state| Some(integrate(*state, 1e-3, pull(spring))));
    let (mut most, mut last) = (0.0_f64, 0);
    for (index, [place, velocity]) in states.enumerate() {
        let distance = place.distance(wide(&spring.to));
        most = most.max(distance);
        last = if distance > share * most { index } else { last };
        // Its energy only falls, so it cannot get out again.
        if distance + velocity.length() / (TAU * f64::from(spring.frequency)) <= share * most {
            break;
        }
    }
    last as f64 * 1e-3
}

/// Each step that moves `a`, in the order that they take over, with the state that it inherits.
pub fn inherited(schedule: &Schedule) -> Vec<(&Placed, State)> {
    let mut steps: Vec<_> = schedule.steps.iter().filter(|own| own.step.kind.node().is_some()).collect();
    steps.sort_by_key(|own| own.start);
    let mut all = Vec::new();
    for own in steps {
        let state = [shown(&all, own.start, own.start)[0], shown(&all, own.start, own.start - Time::TICK)[1]];
        all.push((own, state));
    }
    all
}

/// The state at `time`, by the step that is under way at `side`.
pub fn shown(steps: &[(&Placed, State)], time: Time, side: Time) -> State {
    let Some((own, start)) = steps.iter().rfind(|(own, _)| own.start <= side && !own.is_muted) else {
        return [DVec3::ZERO; 2];
    };
    let (seconds, is_over) = ((time.min(own.end) - own.start).seconds(), side >= own.end);
    let [place, velocity] = match &*own.step.kind {
        StepKind::Spring(spring) if is_over => [wide(&spring.to); 2],
        StepKind::Spring(spring) => integrate(*start, seconds, pull(spring)),
        StepKind::Throw(throw @ Throw { launch: Launch::Velocity { velocity, .. }, .. }) => {
            integrate([start[0], wide(velocity)], seconds, air(throw))
        }
        StepKind::Tween(Tween { goal: Goal::To(to), over, ease: Ease::Linear, .. }) => {
            let share = if is_over { 1.0 } else { seconds / over.seconds() };
            [start[0].lerp(wide(to), share), (wide(to) - start[0]) / over.seconds()]
        }
        other => unreachable!("{other:?}"),
    };
    [place, if is_over { DVec3::ZERO } else { velocity }]
}
