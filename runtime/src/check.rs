//! Checks on authored numbers that every kind of animation shares.

use crate::{Cause, Ease, Time, limits};

#[inline]
pub(crate) fn require(condition: bool, otherwise: &str) -> Result<(), Cause> {
    if condition { Ok(()) } else { Err(Cause::Invalid(otherwise.into())) }
}

pub(crate) fn limit(count: usize, most: usize, what: &'static str) -> Result<(), Cause> {
    if count <= most { Ok(()) } else { Err(Cause::Limit(what, most as u64)) }
}

#[inline]
pub(crate) fn numbers(numbers: &[f32]) -> Result<(), Cause> {
    numbers.iter().try_for_each(|&number| {
        if number.abs() <= limits::VALUE { Ok(()) } else { Err(Cause::Number(number)) }
    })
}

#[inline]
pub(crate) fn sized(value: &[f32], width: usize) -> Result<(), Cause> {
    if value.len() == width { numbers(value) } else { Err(Cause::Width(width, value.len())) }
}

/// A value of `width` numbers, which as a rotation must have a direction.
#[inline]
pub(crate) fn value(value: &[f32], width: usize, is_rotation: bool) -> Result<(), Cause> {
    sized(value, width)?;
    require(
        !is_rotation || value.iter().any(|number| number.abs() > 1e-6),
        "a rotation cannot be all zeros; no turn is (0, 0, 0, 1)",
    )
}

#[inline]
pub(crate) fn share(number: f32) -> Result<(), Cause> {
    if (0.0..=1.0).contains(&number) {
        return Ok(());
    }
    Err(Cause::Invalid(alloc::format!("{number:?} is not between 0 and 1")))
}

/// A time from zero up to the limit.
#[inline]
pub(crate) fn time(time: Time) -> Result<(), Cause> {
    if time < Time::ZERO {
        Err(Cause::NegativeTime(time))
    } else if time > limits::TIME {
        Err(Cause::Limit("seconds", limits::TIME.seconds() as u64))
    } else {
        Ok(())
    }
}

pub(crate) fn ease(ease: Ease) -> Result<(), Cause> {
    let moderate =
        |a: f32, b: f32| require(a.abs() <= 1e3 && b.abs() <= 1e3, "an ease's numbers lie within ±1000");
    match ease {
        Ease::Hermite(leaving, arriving) => moderate(leaving, arriving),
        Ease::Bezier(x1, y1, x2, y2) => share(x1).and(share(x2)).and(moderate(y1, y2)),
        _ => Ok(()),
    }
}
