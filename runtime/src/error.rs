//! What can be wrong with a scene, and where.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use crate::{Name, Property, Target, TargetSyntaxError, Time, limits};

/// A fault in a scene, or a name that a library does not have.
///
/// ```
/// use lissom::{Clip, Key, Node, Scene, Track};
/// let fade = Clip::new().track("ball/opacity", Track::new([Key::new(1.0, 0.0), Key::new(0.5, 1.0)]));
/// let error = Scene::new([Node::new("ball")]).with("fade", fade).compile().unwrap_err();
/// assert_eq!(
///     error.to_string(),
///     "animation `fade`, track `ball/opacity`, key 2: \
///      its time, 0.5 s, is before the previous key's, 1.0 s; keys must be in order"
/// );
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Error {
    /// Where it is, from the outside in. Empty when a look-up failed.
    pub place: Vec<Spot>,
    /// What it is.
    pub cause: Cause,
}

/// One part of the way to an [`Error`]. Indices count from 0, and are displayed counting from 1.
#[derive(Clone, Debug, PartialEq)]
pub enum Spot {
    /// A node of the scene.
    Node(usize, Name),
    /// An animation of the scene.
    Animation(usize, Name),
    /// A track of a clip.
    Track(usize, Target),
    /// A key of a track.
    Key(usize),
    /// An event of a clip.
    Event(usize),
    /// A step of a timeline or of a group.
    Step(usize),
    /// An input, point or layer of a blend.
    Input(usize),
    /// A field, by its name in the authored data.
    Field(&'static str),
}

/// What is wrong. Each variant's message explains it.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// No node has this name.
    #[error("there is no node called `{0}`")]
    UnknownNode(Name),
    /// No animation has this name.
    #[error("there is no animation called `{0}`")]
    UnknownAnimation(Name),
    /// The node lacks the property.
    #[error("node `{0}` has no property `{1}`")]
    UnknownProperty(Name, Property),
    /// No blend in question has this parameter.
    #[error("there is no blend parameter called `{0}`")]
    UnknownParameter(Name),
    /// The timeline has no such label.
    #[error("there is no label called `{0}`")]
    UnknownLabel(Name),
    /// The target was built from malformed text.
    #[error(transparent)]
    Target(TargetSyntaxError),
    /// The target's component lies past the property's width, given second.
    #[error("`{0}` names a component that is not there: the property has {1}")]
    NoSuchComponent(Target, usize),
    /// A quaternion's components cannot be driven apart.
    #[error("`rotation` has no component targets; use `angles.x`, `angles.y` or `angles.z`")]
    RotationComponent,
    /// Two tracks drive the same number. This is the earlier one's target.
    #[error("it overlaps the track `{0}`; a clip may drive a property or its components, and each only once")]
    OverlappingTracks(Target),
    /// A name is used twice where names must be unique.
    #[error("the name `{0}` is used twice")]
    DuplicateName(Name),
    /// Parents, or animations that use each other, lead back to where they began.
    #[error("these form a circle: {}", .0.join(" → "))]
    Circle(Vec<Name>),
    /// A key's time, then the later time of the key before it.
    #[error("its time, {0} s, is before the previous key's, {1} s; keys must be in order")]
    UnsortedKeys(Time, Time),
    /// How many numbers were wanted, then how many were found.
    #[error("{}", wrong_width(*.0, *.1))]
    Width(usize, usize),
    /// A number is NaN, infinite or past [`limits::VALUE`].
    #[error("{0:?} is not a finite number of size at most {limit:e}", limit = limits::VALUE)]
    Number(f32),
    /// A time or length is negative.
    #[error("{0} s is negative")]
    NegativeTime(Time),
    /// A step would start before its timeline does.
    #[error("it would start at {0} s, before the timeline does")]
    StartsBeforeZero(Time),
    /// What there is too much of, and the limit from [`limits`].
    #[error("it is past the limit of {1} {0}")]
    Limit(&'static str, u64),
    /// A baked file's checksum or structure is wrong.
    #[error("the baked file is damaged; bake it again from its source")]
    Damaged,
    /// A baked file's version, then the newest that this runtime reads.
    #[error(
        "the baked file has version {0}, but this Lissom reads up to {1}; update Lissom or bake it again"
    )]
    NewerVersion(u32, u32),
    /// Any other fault, in words.
    #[error("{0}")]
    Invalid(String),
    /// A warning: an `Until` step's time, then the later time at which it is reached.
    #[error("Until({0}) is overrun: the steps before it last until {1} s")]
    UntilOverrun(Time, Time),
    /// A warning: an event's time, then its clip's length.
    #[error("the event at {0} s lies past the clip's end at {1} s, so playing the clip never fires it")]
    EventPastEnd(Time, Time),
}

fn wrong_width(wanted: usize, found: usize) -> String {
    alloc::format!("it has {found} {}, but needs {wanted}", if found == 1 { "number" } else { "numbers" })
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Node(_, name) => write!(f, "node `{name}`"),
            Self::Animation(_, name) => write!(f, "animation `{name}`"),
            Self::Track(_, target) => write!(f, "track `{target}`"),
            Self::Key(index) => write!(f, "key {}", index + 1),
            Self::Event(index) => write!(f, "event {}", index + 1),
            Self::Step(index) => write!(f, "step {}", index + 1),
            Self::Input(index) => write!(f, "input {}", index + 1),
            Self::Field(name) => write!(f, "`{name}`"),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, spot) in self.place.iter().enumerate() {
            write!(f, "{spot}{}", if index + 1 == self.place.len() { ": " } else { ", " })?;
        }
        self.cause.fmt(f)
    }
}

impl core::error::Error for Error {}

impl From<Cause> for Error {
    fn from(cause: Cause) -> Self {
        Self { place: Vec::new(), cause }
    }
}

impl Error {
    pub(crate) fn within(mut self, spot: Spot) -> Self {
        self.place.insert(0, spot);
        self
    }
}

/// Adds the place to an error on its way out.
pub(crate) trait Within<T>: Sized {
    fn within(self, spot: impl FnOnce() -> Spot) -> Result<T, Error>;

    fn field(self, name: &'static str) -> Result<T, Error> {
        self.within(|| Spot::Field(name))
    }
}

impl<T, E: Into<Error>> Within<T> for Result<T, E> {
    #[inline]
    fn within(self, spot: impl FnOnce() -> Spot) -> Result<T, Error> {
        self.map_err(|error| error.into().within(spot()))
    }
}
