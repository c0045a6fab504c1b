//! Turns keys into polynomial segments.

use alloc::vec::Vec;
use core::ops::Range;

use super::knots::Knots;
use super::spline::Spline;
use super::window::{Form, Seam, Window, exact_dot};
use crate::cubic::{Pace, bend};
use crate::error::Within;
use crate::{Error, Interpolation, Spot, check, limits};

/// Up to a turn of 19°, whose half has this cosine, NLERP keeps within 0.009° of a constant rate.
const NEARLY_STRAIGHT: f64 = 0.9863;

/// The spline through the keys in `range`, which `window` covers.
pub(super) fn spline(window: &Window, form: Form, range: Range<usize>, seam: &Seam) -> Result<Spline, Error> {
    let (count, width) = (range.len(), form.width);
    let times = range.clone().map(|index| window.key(index).time).collect();
    let knots = Knots::new(times, |at| window.key(range.start + at).interpolation == Interpolation::Step);
    let mut values = Vec::with_capacity(count * width);
    let (mut bends, mut paces) = (Vec::new(), Vec::new());
    for (at, index) in range.clone().enumerate() {
        let from = window.key(index);
        // Adding zero turns −0 into 0, whose sign would otherwise depend on whether a bend is computed.
        values.extend(from.value.iter().map(|number| number + 0.0));
        let Some(to) = (index + 1 < range.end).then(|| window.key(index + 1)) else { break };
        let length = to.time - from.time;
        if knots.rates[at] == 0.0 {
            continue;
        }
        let mut set_bend = |component: usize, leaving: f64, arriving: f64| {
            let bend =
                bend(f64::from(to.value[component]) - f64::from(from.value[component]), leaving, arriving);
            if bend != [0.0; 2] {
                if bends.is_empty() {
                    // Zeros that are never written take no memory, and most of a capture's segments are straight.
                    bends = alloc::vec![[0.0; 2]; count * width];
                }
                bends[at * width + component] = bend;
            }
            let is_moderate = bend.iter().all(|number| number.abs() <= limits::RESULT);
            check::require(is_moderate, "the curve after this key is too steep").within(|| Spot::Key(index))
        };
        if from.interpolation == Interpolation::Hermite {
            let pace = Pace { leaving: from.weights[1], arriving: to.weights[0] };
            let reach = |weight: f32| {
                length.seconds() * if pace == Pace::EVEN { 1.0 } else { 3.0 * f64::from(weight) }
            };
            for component in 0..width {
                let leaving = window.slopes(index, component, seam)[1] * reach(pace.leaving);
                set_bend(
                    component,
                    leaving,
                    window.slopes(index + 1, component, seam)[0] * reach(pace.arriving),
                )?;
            }
            if pace != Pace::EVEN {
                paces.resize(count, Pace::EVEN);
                paces[at] = pace;
            }
        } else if form.is_rotation && exact_dot(&from.value, &to.value) < NEARLY_STRAIGHT {
            let [own, other] = even_turn(exact_dot(&from.value, &to.value));
            for component in 0..width {
                let (start, end) = (f64::from(from.value[component]), f64::from(to.value[component]));
                set_bend(component, own * start + other * end, -(own * end + other * start))?;
            }
        }
    }
    Ok(Spline { knots, width, values, bends, paces })
}

/// The slope that leaves unit quaternion `a` for `b`, as the amounts of `a` and `b` in it, given their dot product.
///
/// Normalising discards the cubic's length, so the slope's outward part is free. It is chosen to make the rate of
/// turn exact in the middle as well as at the ends, which keeps even a half turn within 0.002°.
fn even_turn(cosine: f64) -> [f64; 2] {
    let arc = libm::acos(cosine);
    let half = arc / 2.0;
    let (sin, cos) = libm::sincos(half);
    let outward = (3.0 * (sin - half * cos) - half * half * sin) / (sin - half * cos);
    let along = arc / libm::sin(arc);
    [-along * cosine - 2.0 * outward, along]
}
