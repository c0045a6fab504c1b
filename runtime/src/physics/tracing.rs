//! Recasts Bézier segments as cubics in their own length, and carries a frame along them.

use alloc::vec::Vec;
use core::f64::consts::PI;

use crate::quat;
use crate::vector::{Quaternion, Vector};

/// How far a stride's speed may be from 1 where it is tried: a fifth of what is promised.
const SPEED_TOLERANCE: f64 = 2e-4;
/// How far, in radians, the heading halfway may be from the mean of those at the ends.
const HEADING_TOLERANCE: f64 = 1e-3;
/// A stride turns by at most 3.6°, so that rolling along it barely swings a follower's heading.
const LEAST_COSINE: f64 = 0.998;
/// A segment is halved at most this often, which only a cusp needs.
const DEPTH: u32 = 14;
/// The sine of 55°. On steeper slopes level swings about too quickly to chase, so a frame is only carried along.
const STEEP: f64 = 0.82;
/// Elsewhere it rolls back to level by at most this many times the angle that the path turns through.
const ROLL_PER_TURN: f64 = 2.0;

/// A part of a path along which the Hermite cubic with unit slopes moves at unit speed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stride {
    pub ends: [Vector; 2],
    pub headings: [Vector; 2],
    pub length: f64,
}

impl Stride {
    /// The coefficients of u, u² and u³, where u runs from 0 to 1.
    pub fn coefficients(&self) -> [Vector; 3] {
        let (way, [leaving, arriving]) =
            (self.ends[1] - self.ends[0], self.headings.map(|v| v * self.length));
        [leaving, way * 3.0 - leaving * 2.0 - arriving, leaving + arriving - way * 2.0]
    }

    fn is_even(&self) -> bool {
        let [first, second, third] = self.coefficients();
        let velocity = |u: f64| (first + (second * 2.0 + third * (3.0 * u)) * u) * self.length.recip();
        let mean = (self.headings[0] + self.headings[1]).unit().unwrap_or_default();
        [0.2, 0.5, 0.8].into_iter().all(|u| (velocity(u).length() - 1.0).abs() <= SPEED_TOLERANCE)
            && (velocity(0.5) - mean).length() <= HEADING_TOLERANCE
    }
}

/// Adds the strides of one segment. One of no length has none.
pub(super) fn trace(segment: [Vector; 4], strides: &mut Vec<Stride>) {
    split(segment, DEPTH, strides);
}

fn split(segment: [Vector; 4], depth: u32, strides: &mut Vec<Stride>) {
    let [a, b, c, d] = segment;
    let legs = [b - a, c - b, d - c];
    let reach: f64 = legs.iter().map(|leg| leg.length()).sum();
    // A handle of no length leaves the heading to the next.
    let mut directions = legs.iter().filter(|leg| leg.length() > 1e-7 * reach).filter_map(|leg| leg.unit());
    let Some(leaving) = directions.next() else { return };
    let headings = [leaving, directions.next_back().unwrap_or(leaving)];
    let stride = Stride { ends: [a, d], headings, length: length(legs) };
    let is_gentle = legs.iter().all(|leg| leg.dot(leaving) >= LEAST_COSINE * leg.length() - 1e-7 * reach);
    if depth == 0 || (is_gentle && stride.is_even()) {
        return strides.push(stride);
    }
    let half = |from: Vector, to: Vector| (from + to) * 0.5;
    let (ab, bc, cd) = (half(a, b), half(b, c), half(c, d));
    let (before, after) = (half(ab, bc), half(bc, cd));
    split([a, ab, before, half(before, after)], depth - 1, strides);
    split([half(before, after), after, cd, d], depth - 1, strides);
}

/// By five-point Gauss-Legendre quadrature.
fn length([first, second, third]: [Vector; 3]) -> f64 {
    const NODES: [(f64, f64); 3] = [
        (0.0, 0.284_444_444_444_444_4),
        (0.538_469_310_105_683_1, 0.478_628_670_499_366_5),
        (0.906_179_845_938_664, 0.236_926_885_056_189_1),
    ];
    let speed = |t: f64, s: f64| 3.0 * (first * (s * s) + second * (2.0 * s * t) + third * (t * t)).length();
    let pair = |(node, weight): (f64, f64)| {
        let (t, s) = (0.5 + 0.5 * node, 0.5 - 0.5 * node);
        0.5 * weight * (speed(t, s) + speed(s, t))
    };
    NODES.into_iter().map(pair).sum()
}

/// At both ends of each stride, the rotation that turns `forward` along it. `forward` and `up` are unit vectors at
/// right angles.
pub(super) fn frames(strides: &[Stride], forward: Vector, up: Vector, closed: bool) -> Vec<[Quaternion; 2]> {
    let start = strides[0].headings[0];
    let mut first = forward.turn_to(start, up);
    first = rolled(first, start, roll_to(up.rotated(first), Vector::Y, start));
    let (mut frame, mut heading) = (first, start);
    let mut advance = |next: Vector| {
        let own_up = up.rotated(frame);
        frame = quat::multiply(heading.turn_to(next, own_up), frame);
        let most = if next.0[1].abs() < STEEP { ROLL_PER_TURN * (next - heading).length() } else { 0.0 };
        // Upside down is as level as upright, which lets it loop the loop.
        let roll = roll_to(up.rotated(frame), Vector::Y, next);
        let to_level = roll - PI * libm::round(roll / PI);
        (frame, heading) = (rolled(frame, next, to_level.clamp(-most, most)), next);
        frame
    };
    let mut frames: Vec<_> = strides.iter().map(|stride| stride.headings.map(&mut advance)).collect();
    if closed {
        // What a lap has twisted is undone evenly along it, so that the next joins on.
        let twist = roll_to(up.rotated(advance(start)), up.rotated(first), start);
        let (whole, mut gone) = (strides.iter().map(|stride| stride.length).sum::<f64>(), 0.0);
        for (ends, stride) in frames.iter_mut().zip(strides) {
            let along = [gone, gone + stride.length];
            *ends = [0, 1].map(|end| rolled(ends[end], stride.headings[end], twist * along[end] / whole));
            gone = along[1];
        }
    }
    frames
}

/// The angle about `axis` from `own`, which lies across it, to `wanted`; none if that lies along it.
fn roll_to(own: Vector, wanted: Vector, axis: Vector) -> f64 {
    wanted.side_of(axis).map_or(0.0, |side| libm::atan2(own.cross(side).dot(axis), own.dot(side)))
}

fn rolled(frame: Quaternion, axis: Vector, angle: f64) -> Quaternion {
    let (sine, cosine) = libm::sincos(angle / 2.0);
    let [x, y, z] = (axis * sine).0;
    quat::normalize(quat::multiply([x, y, z, cosine], frame))
}
