//! Root motion: the travel and turn that an animation gives a character, to apply to the game's own transform.

use core::f64::consts::TAU;

use crate::laps::{Laps, Position};
use crate::pose::{Plane, Planes};
use crate::simd::Slots;
use crate::vector::{Vector, yaw};
use crate::{Matrix, NodeId, Pose, Rig, Time, quat};

/// The node that carries a character along, and which of its movements count as travel.
///
/// Each frame, move the character by the [`RootMotion`] of the time that passed, and [`pin`](Pose::pin) the pose so
/// that the movement is not shown twice.
///
/// ```
/// use lissom::{Clip, Interpolation, Key, Node, Parameters, Root, Scene, Time, Track};
/// let ahead = Track::new([Key::new(0.0, 0.0).interpolation(Interpolation::Linear), Key::new(1.0, 1.5)]);
/// let library = Scene::new([Node::new("hips")]).with("walk", Clip::new().track("hips/translation.z", ahead)).compile()?;
/// let root = Root::new(library.rig().node("hips")?);
/// let moved = library.animation("walk")?.root_motion(&root, Time::ZERO, Time::SECOND * 4, Parameters::DEFAULTS);
/// assert_eq!(moved.travel, [0.0, 0.0, 6.0]);
/// # Ok::<(), lissom::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Root {
    /// The hips, or a bone on the ground under them. Its movement is measured in the world.
    pub node: NodeId,
    /// Whether its turning about the world's y counts.
    pub turns: bool,
    /// Whether its height counts, as when climbing.
    pub climbs: bool,
}

/// A movement of a character, in its own axes as they were when the movement began.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RootMotion {
    /// How far it went.
    pub travel: [f32; 3],
    /// How far it then turned about y, in radians.
    pub turn: f32,
}

impl RootMotion {
    /// The turn as a quaternion.
    pub fn rotation(self) -> [f32; 4] {
        yaw(self.turn.into()).map(|number| number as f32)
    }

    /// This movement followed by `next`. Starting from the default, it keeps a character's place and heading.
    #[must_use]
    pub fn then(self, next: Self) -> Self {
        let [first, next] =
            [self, next].map(|motion| Ground { offset: motion.travel.into(), heading: motion.turn.into() });
        first.then(next).into()
    }
}

/// A place and heading, or the movement from one to another.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Ground {
    offset: Vector,
    heading: f64,
}

impl From<Ground> for RootMotion {
    fn from(ground: Ground) -> Self {
        let tame = |number: f32| if number.is_finite() { number + 0.0 } else { 0.0 };
        Self { travel: ground.offset.to_f32().map(tame), turn: tame(ground.heading as f32) }
    }
}

impl Ground {
    pub fn then(self, next: Self) -> Self {
        Self {
            offset: self.offset + next.offset.rotated(yaw(self.heading)),
            heading: self.heading + next.heading,
        }
    }

    pub fn undone(self) -> Self {
        Self { offset: self.offset.rotated(yaw(-self.heading)) * -1.0, heading: -self.heading }
    }

    /// A share of the way to `other`.
    pub fn towards(self, other: Self, share: f64) -> Self {
        Self {
            offset: self.offset + (other.offset - self.offset) * share,
            heading: self.heading + (other.heading - self.heading) * share,
        }
    }

    fn repeated(mut self, mut times: Position) -> Self {
        let mut all = Self::default();
        while times > 0 {
            if times & 1 == 1 {
                all = all.then(self);
            }
            (self, times) = (self.then(self), times >> 1);
        }
        all
    }

    /// The movement between two positions along `laps`, given that `within` a lap from an earlier time to a later.
    pub fn along(laps: &Laps, from: Position, to: Position, within: impl Fn(Time, Time) -> Self) -> Self {
        let (forwards, [(first, start), (last, end)]) =
            (from <= to, [from.min(to), from.max(to)].map(|at| laps.split(at)));
        let between =
            |from: Time, to: Time| if from <= to { within(from, to) } else { within(to, from).undone() };
        let (start, end) = (laps.local(first, start), laps.local(last, end));
        let motion = if first == last || laps.ping_pong {
            between(start, end)
        } else {
            let (opening, closing) = (laps.local(0, Time::ZERO), laps.local(0, laps.length));
            let whole = if last - first > 1 {
                between(opening, closing).repeated(last - first - 1)
            } else {
                Self::default()
            };
            between(start, closing).then(whole).then(between(opening, end))
        };
        if forwards { motion } else { motion.undone() }
    }
}

impl Root {
    /// Travel over the ground and turning count; height stays in the pose.
    pub fn new(node: NodeId) -> Self {
        Self { node, turns: true, climbs: false }
    }

    fn at_rest(&self, rig: &Rig) -> Transform {
        transform(rig, self.node, Planes::default(), |_| [0.0; 4])
    }

    /// Where the character must stand for its pinned pose to put the root at `now`.
    fn ground(&self, rest: Transform, now: Transform) -> Ground {
        let [_, y, _, w] = quat::multiply(now.rotation, quat::conjugate(rest.rotation));
        let heading = if self.turns { 2.0 * libm::atan2(y.into(), w.into()) } else { 0.0 };
        let offset = Vector::from(now.position) - Vector::from(rest.position).rotated(yaw(heading));
        Ground { offset: offset * Vector([1.0, f64::from(self.climbs), 1.0]), heading }
    }
}

/// How an animation's slots show through the timelines around it, which may drive some of them in other ways, or play
/// it on other nodes.
pub(crate) trait Lens {
    /// The animation's slot that shows in `slot`, if any does.
    fn source(&self, slot: u32) -> Option<u32>;

    /// What shows in `slot`, given a reader of the animation's `own` slots.
    fn read(&self, slot: u32, own: &dyn Fn(u32) -> [f32; 4]) -> [f32; 4];
}

/// A root, as an animation that may lie deep inside others is asked to follow it.
#[derive(Clone, Copy)]
pub(crate) struct Tracker<'a> {
    pub root: &'a Root,
    pub lens: Option<&'a dyn Lens>,
}

impl<'a> From<&'a Root> for Tracker<'a> {
    fn from(root: &'a Root) -> Self {
        Self { root, lens: None }
    }
}

impl Tracker<'_> {
    /// The movement between two times of whatever `value` reads, by slot, in the form of `Body::value`. It moves
    /// only the `moved` planes.
    pub fn travel(
        self,
        rig: &Rig,
        moved: Planes,
        from: Time,
        to: Time,
        value: impl Fn(u32, Time) -> [f32; 4],
    ) -> Ground {
        let rest = self.root.at_rest(rig);
        let [from, to] = [from, to].map(|at| {
            let own = |slot| value(slot, at);
            let now = match self.lens {
                None => transform(rig, self.root.node, moved, own),
                Some(lens) => transform_through(lens, rig, self.root.node, &own),
            };
            self.root.ground(rest, now)
        });
        let mut motion = from.undone().then(to);
        // A quaternion's sign tells turns apart up to a whole one either way, and no further.
        motion.heading -= 2.0 * TAU * libm::round(motion.heading / (2.0 * TAU + 1e-3));
        motion
    }
}

#[derive(Clone, Copy)]
struct Transform {
    position: [f32; 3],
    rotation: [f32; 4],
}

/// A node's transform in the world. Only the `moved` planes are asked for; the others are at rest.
#[inline(always)]
fn transform(rig: &Rig, node: NodeId, moved: Planes, value: impl Fn(u32) -> [f32; 4]) -> Transform {
    rig.lineage(node).fold(Transform { position: [0.0; 3], rotation: quat::IDENTITY }, |below, node| {
        let vector = |plane| {
            let slots = [0, 1, 2].map(|axis| rig.layout.channel(node, plane).slot(axis));
            if moved.has(plane) {
                slots.map(|slot| value(slot)[0])
            } else {
                slots.map(|slot| rig.rest.number(slot))
            }
        };
        let slot = rig.layout.channel(node, Plane::Rotation).first;
        let rotation = if moved.has(Plane::Rotation) { value(slot) } else { rig.rest.quaternion(slot) };
        let rotation = quat::with_angles(rotation, vector(Plane::Angles));
        Transform {
            position: Matrix::from_parts(vector(Plane::Translation), rotation, vector(Plane::Scale))
                .transform_point(below.position),
            rotation: quat::multiply(rotation, below.rotation),
        }
    })
}

#[inline(never)]
fn transform_through(lens: &dyn Lens, rig: &Rig, node: NodeId, own: &dyn Fn(u32) -> [f32; 4]) -> Transform {
    transform(rig, node, Planes::ALL, |slot| lens.read(slot, own))
}

impl Pose {
    /// Takes the root's travel and turn out of the pose, leaving it over its rest position and facing as at rest.
    pub fn pin(&mut self, root: &Root) {
        let now = transform(&self.rig, root.node, self.frame.moved(), |slot| {
            self.rig.layout.read(&self.frame.rows, slot)
        });
        let back = root.ground(root.at_rest(&self.rig), now).undone();
        let position = Vector::from(now.position);
        let shift = position.rotated(yaw(back.heading)) + back.offset - position;
        if let Some(shift) = shift.into_space(&self.parent_matrix(root.node)) {
            self.set_translation(root.node, (shift + self.translation(root.node).into()).to_f32());
        }
        let turned = quat::multiply(RootMotion::from(back).rotation(), now.rotation);
        let own_turn = quat::multiply(quat::conjugate(now.rotation), turned);
        self.set_rotation(root.node, quat::multiply(self.rotation(root.node), own_turn));
    }
}
