//! Turns keys into polynomial segments.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::ops::Range;

use super::window::{Form, Seam, Window, exact_dot};
use super::{Bends, Knots, Spline};
use crate::cubic::{Pace, bend};
use crate::error::Within;
use crate::source::Run;
use crate::{Error, Interpolation, Spot, check, limits};

/// Up to a turn of 19°, whose half has this cosine, NLERP keeps within 0.009° of a constant rate.
const NEARLY_STRAIGHT: f64 = 0.9863;

/// The spline through the keys in `range`, which `window` covers. It shares a `neighbour`'s knots if they are the same.
pub(super) fn spline(
    window: &Window,
    form: Form,
    range: Range<usize>,
    seam: &Seam,
    neighbour: Option<&Arc<Knots>>,
) -> Result<Spline, Error> {
    let (count, width) = (range.len(), form.width);
    let holds = |at| window.manner(range.start + at).interpolation == Interpolation::Step;
    let knots = Knots::new(window.times(range.clone()).to_vec(), holds);
    let knots = neighbour.filter(|other| ***other == knots).cloned().unwrap_or_else(|| Arc::new(knots));
    let values = without_negative_zeros(window.numbers(range.clone()));
    let (mut bends, mut paces) = (Bends::new(width, Vec::new()), Vec::new());
    for (at, index) in range.enumerate().filter(|(at, _)| knots.rates[*at] != 0.0) {
        let (from, to, manner) = (window.value(index), window.value(index + 1), window.manner(index));
        let mut set_bend = |component: usize, bend: [f32; 2]| {
            if bend != [0.0; 2] {
                bends.set(at, component, bend);
            }
            let is_moderate = bend.iter().all(|number| number.abs() <= limits::RESULT);
            check::require(is_moderate, "the curve after this key is too steep").within(|| Spot::Key(index))
        };
        if manner.interpolation == Interpolation::Hermite {
            let pace = Pace { leaving: manner.weights[1], arriving: window.manner(index + 1).weights[0] };
            let length = window.time(index + 1) - window.time(index);
            let reach = |weight: f32| {
                length.seconds() * if pace == Pace::EVEN { 1.0 } else { 3.0 * f64::from(weight) }
            };
            for component in 0..width {
                let leaving = window.slopes(index, component, seam)[1] * reach(pace.leaving);
                let arriving = window.slopes(index + 1, component, seam)[0] * reach(pace.arriving);
                set_bend(
                    component,
                    bend(f64::from(to[component]) - f64::from(from[component]), leaving, arriving),
                )?;
            }
            if pace != Pace::EVEN {
                paces.resize(count, Pace::EVEN);
                paces[at] = pace;
            }
        } else if form.is_rotation
            && let Some((from, to)) = from.as_array().zip(to.as_array())
            && let Some(turn) = even_turn(from, to)
        {
            turn.into_iter().enumerate().try_for_each(|(component, bend)| set_bend(component, bend))?;
        }
    }
    Ok(Spline { knots, width, values, bends: bends.finish(count), paces })
}

/// The sign of a −0 would depend on whether a bend is computed.
pub(super) fn without_negative_zeros(numbers: &[f32]) -> Run<f32> {
    numbers.iter().map(|number| number + 0.0).collect::<Vec<_>>().into()
}

/// The bends that take one unit quaternion to another at a constant rate, unless a straight line nearly does.
///
/// Normalising discards the cubic's length, so the slope's outward part is free. It is chosen to make the rate of
/// turn exact in the middle as well as at the ends, which keeps even a half turn within 0.002°.
pub(super) fn even_turn(from: &[f32; 4], to: &[f32; 4]) -> Option<[[f32; 2]; 4]> {
    let cosine = Some(exact_dot(from, to)).filter(|cosine| *cosine < NEARLY_STRAIGHT)?;
    let arc = libm::acos(cosine);
    let half = arc / 2.0;
    let (sin, cos) = libm::sincos(half);
    let outward = (3.0 * (sin - half * cos) - half * half * sin) / (sin - half * cos);
    // The slope that leaves one end is these amounts of the other end and of its own.
    let other = arc / libm::sin(arc);
    let own = -other * cosine - 2.0 * outward;
    Some(core::array::from_fn(|component| {
        let (start, end) = (f64::from(from[component]), f64::from(to[component]));
        bend(end - start, own * start + other * end, -(own * end + other * start))
    }))
}
