//! Four ways from one rotation to another, and how far each strays from a turn at a constant rate.

use glam::{DMat3, DQuat};

use crate::keys::quaternion;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// What the runtime blends by.
    Nlerp,
    /// The short way at a constant rate, which the others are measured against.
    Slerp,
    /// Each axis goes in a straight line, and so shrinks on the way.
    Matrix,
    /// The rotation vector, which is the axis times the angle, goes in a straight line.
    Exponential,
}

impl Method {
    pub const ALL: [Self; 4] = [Self::Nlerp, Self::Slerp, Self::Matrix, Self::Exponential];

    pub fn name(self) -> &'static str {
        match self {
            Self::Nlerp => "NLERP",
            Self::Slerp => "SLERP",
            Self::Matrix => "Matrix LERP",
            Self::Exponential => "Exponential map",
        }
    }
}

/// How far a method is from SLERP at some share of the way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Difference {
    pub degrees: f64,
    pub share: f64,
}

/// Two rotations to go between.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Turn {
    pub from: [f32; 4],
    pub to: [f32; 4],
}

/// The angle of the short way from one rotation to another.
pub fn degrees_between(from: DQuat, to: DQuat) -> f64 {
    let between = from.conjugate() * to;
    (2.0 * between.xyz().length().atan2(between.w.abs())).to_degrees()
}

impl Turn {
    pub fn degrees(self) -> f64 {
        degrees_between(quaternion(&self.from), quaternion(&self.to))
    }

    /// The axis of the short way, in the space that both rotations are in. With no turn it is zero.
    pub fn axis(self) -> glam::DVec3 {
        logarithm(quaternion(&self.to) * quaternion(&self.from).conjugate()).normalize_or_zero()
    }

    /// The rotation at a `share` from 0 to 1. For matrices it is the one nearest to their mean.
    pub fn rotation(self, method: Method, share: f64) -> DQuat {
        let (from, to) = (quaternion(&self.from), quaternion(&self.to));
        let angle = self.degrees().to_radians();
        let turned = |angle: f64| DQuat::from_scaled_axis(self.axis() * angle) * from;
        match method {
            Method::Nlerp => quaternion(&lissom::nlerp(self.from, self.to, share as f32)),
            Method::Slerp => turned(angle * share),
            Method::Matrix => turned((share * angle.sin()).atan2(1.0 - share + share * angle.cos())),
            Method::Exponential => DQuat::from_scaled_axis(logarithm(from).lerp(logarithm(to), share)),
        }
    }

    /// The frame's three axes at a `share`, as columns.
    pub fn axes(self, method: Method, share: f64) -> DMat3 {
        let [from, to] = [self.from, self.to].map(|end| DMat3::from_quat(quaternion(&end)));
        match method {
            Method::Matrix => from * (1.0 - share) + to * share,
            _ => DMat3::from_quat(self.rotation(method, share)),
        }
    }

    /// The least size that matrix LERP leaves a shape with, across the axis of the turn.
    pub fn shrinkage(self) -> f64 {
        (self.degrees().to_radians() / 2.0).cos()
    }

    pub fn difference(self, method: Method, share: f64) -> Difference {
        let degrees = degrees_between(self.rotation(method, share), self.rotation(Method::Slerp, share));
        Difference { degrees, share }
    }

    /// The largest difference, found to a millionth of the way. Of two peaks that are alike it gives the first.
    pub fn largest_difference(self, method: Method) -> Difference {
        const STEPS: u32 = 32;
        let is_even = method != Method::Exponential;
        let (mut low, mut high) = (0.0, if is_even { 0.5 } else { 1.0 });
        let mut best = self.difference(method, 0.0);
        while high - low > 1e-6 {
            let step = (high - low) / f64::from(STEPS);
            for found in (0..=STEPS).map(|index| self.difference(method, low + step * f64::from(index))) {
                if found.degrees > best.degrees {
                    best = found;
                }
            }
            (low, high) = ((best.share - step).max(low), (best.share + step).min(high));
        }
        best
    }
}

/// The rotation vector of the short way round.
fn logarithm(turn: DQuat) -> glam::DVec3 {
    let turn = if turn.w < 0.0 { -turn } else { turn };
    turn.xyz().normalize_or_zero() * 2.0 * turn.xyz().length().atan2(turn.w)
}
