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
    let holds = |at| window.manner(range.start + at).interpolation == Interpolation::Step;
    let knots = Knots::new(window.times(range.clone()).to_vec(), holds);
    // Adding zero turns −0 into 0, whose sign would otherwise depend on whether a bend is computed.
    let values = window.numbers(range.clone()).iter().map(|number| number + 0.0).collect();
    let (mut bends, mut paces) = (Vec::new(), Vec::new());
    for (at, index) in range.enumerate().filter(|(at, _)| knots.rates[*at] != 0.0) {
        let (from, to, manner) = (window.value(index), window.value(index + 1), window.manner(index));
        let mut set_bend = |component: usize, leaving: f64, arriving: f64| {
            let bend = bend(f64::from(to[component]) - f64::from(from[component]), leaving, arriving);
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
        if manner.interpolation == Interpolation::Hermite {
            let pace = Pace { leaving: manner.weights[1], arriving: window.manner(index + 1).weights[0] };
            let length = window.time(index + 1) - window.time(index);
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
        } else if form.is_rotation
            && let Some((from, to)) = from.as_array().zip(to.as_array())
            && exact_dot(from, to) < NEARLY_STRAIGHT
        {
            let [own, other] = even_turn(exact_dot(from, to));
            for component in 0..width {
                let (start, end) = (f64::from(from[component]), f64::from(to[component]));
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
