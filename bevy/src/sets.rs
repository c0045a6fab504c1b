//! Where a game's own systems fit among the plugin's.

use bevy_ecs::schedule::SystemSet;

/// The plugin's stages. They run in this order in `PostUpdate`, within Bevy's `AnimationSystems`, before transforms
/// propagate.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LissomSystems {
    /// Binds each player, advances and samples it, and sends its events.
    Advance,
    /// Writes transforms and [`LissomProperties`](crate::LissomProperties).
    Write,
    /// Copies properties into morph weights and other components.
    Drive,
}
