use alloc::sync::Arc;
use alloc::vec::Vec;

use super::{Float, Follow, Name, Spring, Target, Throw, Value, Wiggle};
use crate::{Ease, Time};

/// Inside a [`Cascade`] over nodes, the name that stands for each of them in turn, as in `*/scale`.
pub const EACH_NODE: &str = "*";

/// Steps that run one after another. No step stores its start, so changing one length moves all that follows.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Timeline {
    /// Each starts when the one before ends.
    pub steps: Vec<Step>,
}

/// Lets an editor follow a step through edits. It is neither saved nor compared, and the runtime ignores it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StepId(pub u64);

/// One step of a [`Timeline`].
#[derive(Clone, Debug)]
pub struct Step {
    /// Zero until an editor assigns one.
    pub id: StepId,
    /// A muted step takes its time but drives nothing, and its events and sounds are silent.
    pub muted: bool,
    /// What it does.
    pub kind: Arc<StepKind>,
}

impl PartialEq for Step {
    fn eq(&self, other: &Self) -> bool {
        self.muted == other.muted && (Arc::ptr_eq(&self.kind, &other.kind) || self.kind == other.kind)
    }
}

impl Step {
    /// What the step does, to change.
    pub fn kind_mut(&mut self) -> &mut StepKind {
        Arc::make_mut(&mut self.kind)
    }
}

/// What a [`Step`] does.
#[derive(Clone, Debug, PartialEq)]
pub enum StepKind {
    /// Moves a property to a value.
    Tween(Tween),
    /// Passes time; when negative, makes the next step overlap those before.
    Wait(Time),
    /// Waits until a time on its timeline, so it absorbs a ripple. If already late it takes no time.
    Until(Time),
    /// Names an instant, which can be looked up. Takes no time.
    Label(Name),
    /// Fires an event. Takes no time.
    Event(Name),
    /// Starts a sound. Takes no time.
    Sound(Sound),
    /// Runs another animation.
    Play(Play),
    /// Starts each step when the one before ends.
    Sequence(Vec<Step>),
    /// Starts all its steps together.
    Parallel(Vec<Step>),
    /// Starts its steps at intervals.
    Cascade(Cascade),
    /// Flies a node through the air.
    Throw(Throw),
    /// Pulls a property to a value.
    Spring(Spring),
    /// Bobs a node to rest at a height.
    Float(Float),
    /// Adds noise to a property.
    Wiggle(Wiggle),
    /// Moves a node along a path.
    Follow(Follow),
}

impl StepKind {
    /// The node that a tween or a motion step moves, or that a play is put on.
    pub fn node(&self) -> Option<&Name> {
        match self {
            Self::Throw(Throw { node, .. })
            | Self::Float(Float { node, .. })
            | Self::Follow(Follow { node, .. }) => Some(node),
            Self::Play(play) => play.on.as_ref(),
            _ => self.target().map(|target| &target.node),
        }
    }

    /// The same, to change.
    pub fn node_mut(&mut self) -> Option<&mut Name> {
        match self {
            Self::Throw(Throw { node, .. })
            | Self::Float(Float { node, .. })
            | Self::Follow(Follow { node, .. }) => Some(node),
            Self::Play(play) => play.on.as_mut(),
            _ => self.target_mut().map(|target| &mut target.node),
        }
    }

    /// The target of a tween, a spring or a wiggle.
    pub fn target(&self) -> Option<&Target> {
        match self {
            Self::Tween(Tween { target, .. })
            | Self::Spring(Spring { target, .. })
            | Self::Wiggle(Wiggle { target, .. }) => Some(target),
            _ => None,
        }
    }

    /// The same, to change.
    pub fn target_mut(&mut self) -> Option<&mut Target> {
        match self {
            Self::Tween(Tween { target, .. })
            | Self::Spring(Spring { target, .. })
            | Self::Wiggle(Wiggle { target, .. }) => Some(target),
            _ => None,
        }
    }

    /// The steps inside a group, or `None` for any other step.
    pub fn children(&self) -> Option<&[Step]> {
        match self {
            Self::Sequence(steps) | Self::Parallel(steps) | Self::Cascade(Cascade { steps, .. }) => {
                Some(steps)
            }
            _ => None,
        }
    }

    /// The steps inside a group, to change.
    pub fn children_mut(&mut self) -> Option<&mut Vec<Step>> {
        match self {
            Self::Sequence(steps) | Self::Parallel(steps) | Self::Cascade(Cascade { steps, .. }) => {
                Some(steps)
            }
            _ => None,
        }
    }
}

/// Moves a property along an ease: rotations by NLERP the short way, whole colours through Oklab.
#[derive(Clone, Debug, PartialEq)]
pub struct Tween {
    /// What moves.
    pub target: Target,
    /// Where it starts; without one, wherever the target is at that instant.
    pub from: Option<Value>,
    /// Where it ends.
    pub goal: Goal,
    /// How long it takes. Zero sets the value at once.
    pub over: Time,
    /// How it gets there.
    pub ease: Ease,
}

/// Where a [`Tween`] ends.
#[derive(Clone, Debug, PartialEq)]
pub enum Goal {
    /// At this value.
    To(Value),
    /// This far from its start. A rotation turns by it about the node's own axes.
    By(Value),
}

/// A cue for a sound file.
#[derive(Clone, Debug, PartialEq)]
pub struct Sound {
    /// The file's path, relative to the document, with forward slashes.
    pub file: Name,
    /// Where in the file the cue starts.
    pub from: Time,
    /// Where in the file it stops, if before the end.
    pub to: Option<Time>,
    /// Loudness in decibels; 0 leaves it as recorded.
    pub gain: f32,
    /// How long it takes to rise from silence.
    pub fade_in: Time,
    /// How long it takes to fall to silence at its end.
    pub fade_out: Time,
}

/// Runs a clip, a blend or another timeline.
#[derive(Clone, Debug, PartialEq)]
pub struct Play {
    /// Which animation.
    pub animation: Name,
    /// Moves this node instead of the topmost node that the animation drives; their descendants pair up in order.
    pub on: Option<Name>,
    /// Negative is backwards. Never zero.
    pub speed: f64,
    /// How many laps, at least one.
    pub repeat: u32,
    /// Whether every other lap runs the other way.
    pub ping_pong: bool,
    /// Where in the animation each lap starts.
    pub from: Time,
    /// Where in the animation each lap ends, if before its end.
    pub to: Option<Time>,
    /// How much of the animation's time to leave out at the very start, as the second half of a split does.
    pub skip: Time,
    /// The step's length. With one, the animation repeats as often as fits, whatever `repeat` says.
    pub over: Option<Time>,
    /// How long it takes to blend in from what its channels would otherwise show.
    pub fade: Time,
    /// The values that a blend's parameters start at.
    pub set: Vec<(Name, f32)>,
    /// Changes to a blend's parameters. They need `over`.
    pub tweens: Vec<ParameterTween>,
}

/// Moves a parameter of a played blend from the value that it has at that instant.
#[derive(Clone, Debug, PartialEq)]
pub struct ParameterTween {
    /// Which parameter.
    pub parameter: Name,
    /// Where it ends.
    pub to: f32,
    /// When it starts, from the start of the [`Play`].
    pub at: Time,
    /// How long it takes.
    pub over: Time,
    /// How it gets there.
    pub ease: Ease,
}

/// Starts steps at intervals, or the same steps once for each of a list of nodes.
#[derive(Clone, Debug, PartialEq)]
pub struct Cascade {
    /// The time between one start and the next.
    pub every: Time,
    /// Which go first.
    pub order: Order,
    /// Spreads the starts between the first and the last. [`Ease::Linear`] spaces them evenly.
    pub ease: Ease,
    /// If there are any, `steps` run as a sequence once for each, with [`EACH_NODE`] standing for the node.
    pub nodes: Vec<Name>,
    /// What is started.
    pub steps: Vec<Step>,
}

/// The order in which a [`Cascade`] starts its members.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Order {
    /// As listed.
    #[default]
    Forward,
    /// Last first.
    Backward,
    /// From the middle outwards, in pairs.
    Center,
    /// In an order that the seed fixes.
    Shuffle(u64),
}
