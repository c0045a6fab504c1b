//! How far a tween, a fade or a spring has got.

use crate::clock::Clock;
use crate::number::Scalar;
use crate::{Ease, Time};

/// Whether something that lasts `ticks` is not yet over, or for derivatives is just arriving.
#[inline(always)]
pub(super) fn is_running<N: Scalar>(clock: Clock, start: Time, ticks: f32) -> bool {
    let elapsed: f32 = clock.since(start);
    elapsed < ticks || (N::HAS_DERIVATIVES && clock.from_before && elapsed == ticks)
}

/// How far an ease has gone at `clock`, or `None` once it is over.
#[inline(always)]
pub(super) fn eased<N: Scalar>(ease: &Ease, clock: Clock, start: Time, ticks: f32) -> Option<N> {
    is_running::<N>(clock, start, ticks).then(|| ease.apply(clock.since::<N>(start) / ticks.into()))
}

/// Mixing leaves out an input of no weight, and with it the rate at which that weight is changing. So for derivatives,
/// a `share` that stands on 0 or 1 is moved just inside.
#[inline(always)]
pub(super) fn just_inside<N: Scalar>(share: N) -> N {
    const HAIR: f32 = 4e-6;
    match share.value() {
        0.0 if N::HAS_DERIVATIVES => share + HAIR.into(),
        1.0 if N::HAS_DERIVATIVES => share - HAIR.into(),
        _ => share,
    }
}
