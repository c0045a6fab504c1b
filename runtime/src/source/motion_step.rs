//! Steps whose motion comes from a formula rather than from keys.

use super::builder::setters;
use super::{Name, Property, Target, Value};
use crate::{Ease, Time};

/// Moves a node from where it is along p + v·t + g·t²/2, in its parent's space.
///
/// ```
/// use lissom::{Throw, Time};
/// let flight = Throw::lob("ball", [4.0, 0.0, 0.0], 1.25).gravity([0.0, -10.0, 0.0]).flight([0.0; 3])?;
/// assert_eq!(flight.length(), Time::SECOND);
/// # Ok::<(), lissom::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Throw {
    /// What moves.
    pub node: Name,
    /// How it sets off.
    pub launch: Launch,
    /// The acceleration. Heights are measured against it.
    pub gravity: [f32; 3],
    /// Linear drag: the velocity decays at this rate a second.
    pub drag: f32,
    /// The most times that it bounces. It stops sooner once a hop would be under 0.1% of the first fall.
    pub bounces: u32,
    /// The share of its speed into the floor that a bounce returns.
    pub restitution: f32,
    /// The share of its speed along the floor that a bounce takes.
    pub friction: f32,
}

/// How a [`Throw`] sets off.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Launch {
    /// At a velocity.
    Velocity {
        /// In units a second.
        velocity: [f32; 3],
        /// The step's length. Without one it lasts until it has landed for good.
        over: Option<Time>,
        /// The height that it lands at. If it needs one and has none, the height that it starts at.
        floor: Option<f32>,
    },
    /// So as to land on a point after a time. Bounces follow, at that point's height.
    Timed {
        /// Where it first lands.
        to: [f32; 3],
        /// The time until then.
        over: Time,
    },
    /// So as to rise to a height and land on a point. Bounces follow, at that point's height.
    Peaked {
        /// Where it first lands.
        to: [f32; 3],
        /// How far it rises above the higher of its two ends.
        peak: f32,
    },
}

impl Throw {
    /// The gravity unless another is given.
    pub const GRAVITY: [f32; 3] = [0.0, -9.81, 0.0];

    /// A throw with no drag and no bounces.
    pub fn new(node: impl Into<Name>, launch: Launch) -> Self {
        let (node, gravity) = (node.into(), Self::GRAVITY);
        Self { node, launch, gravity, drag: 0.0, bounces: 0, restitution: 0.6, friction: 0.2 }
    }

    /// Free flight at a velocity, for a time.
    pub fn at(node: impl Into<Name>, velocity: [f32; 3], over: impl Into<Time>) -> Self {
        Self::new(node, Launch::Velocity { velocity, over: Some(over.into()), floor: None })
    }

    /// See [`Launch::Timed`].
    pub fn to(node: impl Into<Name>, to: [f32; 3], over: impl Into<Time>) -> Self {
        Self::new(node, Launch::Timed { to, over: over.into() })
    }

    /// See [`Launch::Peaked`].
    pub fn lob(node: impl Into<Name>, to: [f32; 3], peak: f32) -> Self {
        Self::new(node, Launch::Peaked { to, peak })
    }

    /// The step's length, unless that depends on where it starts.
    pub fn stated_length(&self) -> Option<Time> {
        match self.launch {
            Launch::Velocity { over, .. } => over,
            Launch::Timed { over, .. } if self.bounces == 0 => Some(over),
            _ => None,
        }
    }

    setters! {
        gravity(acceleration: [f32; 3]) => acceleration;
        drag(rate: f32) => rate;
        bounces(most: u32) => most;
        restitution(share: f32) => share;
        friction(share: f32) => share;
    }
}

/// Pulls a property to a value like a damped oscillator, from the value and the velocity that it has.
///
/// It lasts until it stays within 0.1% of its largest excursion, and then holds exactly `to`.
#[derive(Clone, Debug, PartialEq)]
pub struct Spring {
    /// What moves.
    pub target: Target,
    /// Where it comes to rest.
    pub to: Value,
    /// Swings a second, were there no damping.
    pub frequency: f32,
    /// Below 1 it overshoots, at 1 it arrives soonest without doing so, and above 1 it creeps.
    pub damping: f32,
}

impl Spring {
    /// A lively spring: 2 Hz, with a damping ratio of 0.5.
    pub fn to(target: impl Into<Target>, to: impl Into<Value>) -> Self {
        Self { target: target.into(), to: to.into(), frequency: 2.0, damping: 0.5 }
    }

    setters! {
        frequency(hertz: f32) => hertz;
        damping(ratio: f32) => ratio;
    }
}

/// A body bobbing to rest on a water line: a slow, lightly damped [`Spring`] on a node's height.
#[derive(Clone, Debug, PartialEq)]
pub struct Float {
    /// What moves.
    pub node: Name,
    /// The height that it comes to rest at.
    pub level: f32,
    /// As for a spring.
    pub frequency: f32,
    /// As for a spring.
    pub damping: f32,
}

impl Float {
    /// Like a cork: 0.9 Hz, with a damping ratio of 0.22.
    pub fn new(node: impl Into<Name>, level: f32) -> Self {
        Self { node: node.into(), level, frequency: 0.9, damping: 0.22 }
    }

    /// The spring that it stands for.
    pub fn spring(&self) -> Spring {
        let height = Target::new(self.node.clone(), Property::Translation).with_component(1);
        Spring::to(height, self.level).frequency(self.frequency).damping(self.damping)
    }

    setters! {
        frequency(hertz: f32) => hertz;
        damping(ratio: f32) => ratio;
    }
}

/// Adds smooth noise to whatever else drives a property. Other steps neither see it nor end it.
#[derive(Clone, Debug, PartialEq)]
pub struct Wiggle {
    /// What shakes. For a turn, use `angles`.
    pub target: Target,
    /// The most that it adds or takes away: one number, or one for each component.
    pub amount: Value,
    /// How long it lasts.
    pub over: Time,
    /// How many random values it passes in a second.
    pub frequency: f32,
    /// Layers of noise, each twice as quick and half as strong as the one before.
    pub octaves: u32,
    /// Picks the noise. In a cascade over nodes, each node gets its own.
    pub seed: u64,
    /// How long it takes to build up.
    pub fade_in: Time,
    /// How long it takes to die away.
    pub fade_out: Time,
}

impl Wiggle {
    /// One octave at 8 Hz, with fades of 0.1 s.
    pub fn new(target: impl Into<Target>, amount: impl Into<Value>, over: impl Into<Time>) -> Self {
        let (target, amount, over, fade) = (target.into(), amount.into(), over.into(), 0.1.into());
        Self { target, amount, over, frequency: 8.0, octaves: 1, seed: 0, fade_in: fade, fade_out: fade }
    }

    setters! {
        frequency(hertz: f32) => hertz;
        octaves(count: u32) => count;
        seed(seed: u64) => seed;
        fade_in(length: impl Into<Time>) => length.into();
        fade_out(length: impl Into<Time>) => length.into();
    }
}

/// Moves a node along another's outline, by distance.
///
/// The outline is taken as it lies at rest. To ride on one that moves, make the node its child.
#[derive(Clone, Debug, PartialEq)]
pub struct Follow {
    /// What moves.
    pub node: Name,
    /// A node whose shape [is a path](super::Shape::is_path).
    pub path: Name,
    /// How long it takes.
    pub over: Time,
    /// How the distance is paced. [`Ease::Linear`] is a constant speed.
    pub ease: Ease,
    /// Where it starts, as a share of the path's length.
    pub from: f32,
    /// Where it ends. Outside 0 to 1 a closed path laps, and an open one carries straight on.
    pub to: f32,
    /// The node's own axis that is turned the way it goes. Without one it does not turn.
    pub face: Option<[f32; 3]>,
    /// The node's own axis that is kept upright, as far as that can be done without flipping.
    pub up: [f32; 3],
}

impl Follow {
    /// The whole path at a constant speed, without turning.
    pub fn new(node: impl Into<Name>, path: impl Into<Name>, over: impl Into<Time>) -> Self {
        let (node, path, over) = (node.into(), path.into(), over.into());
        Self { node, path, over, ease: Ease::Linear, from: 0.0, to: 1.0, face: None, up: [0.0, 1.0, 0.0] }
    }

    /// Runs between these shares of the path's length.
    #[must_use]
    pub fn between(self, from: f32, to: f32) -> Self {
        Self { from, to, ..self }
    }

    setters! {
        ease(ease: Ease) => ease;
        face(axis: [f32; 3]) => Some(axis);
        up(axis: [f32; 3]) => axis;
    }
}
