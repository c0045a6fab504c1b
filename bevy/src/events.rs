//! What a player tells the game. Each type is both a message to read and an event to observe on the player's entity.

use std::fmt;

use bevy_ecs::prelude::*;
use lissom::{Name, Sound, Time};

/// The animation being played, or faded to, passed one of its events.
#[derive(Message, EntityEvent, Clone, Debug, PartialEq)]
pub struct LissomEvent {
    /// The player.
    pub entity: Entity,
    /// The event's name.
    pub name: String,
    /// When it is, in the animation.
    pub time: Time,
}

/// A timeline passed the start of a sound. Playing it is up to the game.
#[derive(Message, EntityEvent, Clone, Debug, PartialEq)]
pub struct LissomSound {
    /// The player.
    pub entity: Entity,
    /// The file, as the document names it, with its trim and gain.
    pub sound: Sound,
}

/// An animation that plays once reached its end.
#[derive(Message, EntityEvent, Clone, Debug, PartialEq)]
pub struct LissomFinished {
    /// The player.
    pub entity: Entity,
    /// The animation's name.
    pub animation: Name,
}

/// A name or a value that a player could not use. Each is sent and logged once for each version of the file.
#[derive(Message, EntityEvent, Clone, Debug, PartialEq)]
pub struct LissomWarning {
    /// The player.
    pub entity: Entity,
    /// What is wrong.
    pub problem: Problem,
}

/// What a [`LissomWarning`] is about.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Problem {
    /// The library moves these nodes, and no entity under the player has their names.
    MissingEntities(Vec<Name>),
    /// The library has no such animation. It starts if a reload brings one.
    MissingAnimation(Name),
    /// No blend has such a parameter.
    MissingParameter(Name),
    /// The library has no such node to take root motion from.
    MissingRoot(Name),
    /// A parameter was given a value that is not a usable number, and keeps its last one.
    BadValue(Name),
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::MissingEntities(nodes) => {
                write!(f, "no entity under the player is called `{}`", nodes.join("`, `"))
            }
            Self::MissingAnimation(name) => write!(f, "there is no animation called `{name}`"),
            Self::MissingParameter(name) => write!(f, "no blend has a parameter called `{name}`"),
            Self::MissingRoot(name) => write!(f, "there is no node called `{name}` to take root motion from"),
            Self::BadValue(name) => {
                write!(f, "the parameter `{name}` was set to a number that is out of range")
            }
        }
    }
}
