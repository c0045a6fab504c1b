//! Which of the many angles that give a rotation continue the ones before it.

use std::sync::OnceLock;

use glam::{DQuat, DVec3, Vec4};
use lissom::{Key, Time, Track};

use super::insert::curve_near;
use super::numbers::sampled;
use super::rotation::{angles_near, quaternion};

/// A segment that turns far is followed in this many steps.
const STEPS: u32 = 16;

/// A rotation track's angles at times close enough together to tell which turn any other time is on.
#[derive(Debug)]
pub struct AngleGuide {
    track: Track,
    /// Found when first needed, which takes time that grows with the track's length.
    anchors: OnceLock<Anchors>,
}

#[derive(Debug)]
struct Anchors(Vec<(Time, DVec3)>);

impl AngleGuide {
    /// A guide to `track` as it is now.
    pub fn new(track: &Track) -> Self {
        Self { track: track.clone(), anchors: OnceLock::new() }
    }

    /// The angles of a rotation that the track has at or near `time`.
    pub(super) fn angles(&self, time: Time, turn: DQuat) -> DVec3 {
        let Anchors(anchors) = self.anchors.get_or_init(|| Anchors::new(&self.track));
        let index = anchors.partition_point(|(own, _)| *own <= time).saturating_sub(1);
        angles_near(turn, anchors.get(index).map_or(DVec3::ZERO, |(_, near)| *near))
    }
}

impl Anchors {
    /// Follows the track from its first key.
    fn new(track: &Track) -> Self {
        let turn = |key: &Key| Vec4::from(key.value.to_array()).normalize_or(Vec4::W);
        let (mut guide, mut keys) = (Self(Vec::new()), track.keys.iter());
        let Some(first) = keys.next() else { return guide };
        let mut closeness = guide.anchor(first.time, &first.value);
        let (mut anchored, mut previous) = (turn(&first), (first.time, turn(&first)));
        for key in keys {
            let (start, was) = std::mem::replace(&mut previous, (key.time, turn(&key)));
            let is_far = was.dot(previous.1) < closeness && start < key.time;
            if let Some(curve) = is_far.then(|| curve_near(track, key.time, true)).flatten() {
                for step in 1..STEPS {
                    let time = start + (key.time - start).scaled(f64::from(step) / f64::from(STEPS));
                    guide.anchor(time, &sampled(&curve, time));
                }
            }
            if is_far || anchored.dot(previous.1) < closeness {
                (closeness, anchored) = (guide.anchor(key.time, &key.value), previous.1);
            }
        }
        guide
    }

    /// Adds an anchor, and returns the least dot product with it of the rotations that it is good for.
    fn anchor(&mut self, time: Time, value: &[f32]) -> f32 {
        let angles = angles_near(quaternion(value), self.0.last().map_or(DVec3::ZERO, |(_, near)| *near));
        self.0.push((time, angles));
        // The nearer y is to a right angle, the faster x and z can swing.
        (0.2 * angles.y.to_radians().cos().abs().max(0.02)).cos() as f32
    }
}
