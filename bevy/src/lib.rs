//! Plays Lissom animations on Bevy entities.
//!
//! Add the [`LissomPlugin`], and put a [`LissomPlayer`] on an entity. It finds the entities under it that are named
//! like the file's nodes, and drives their transforms, morph weights and properties.
//!
//! ```
//! # use {bevy_asset::AssetServer, bevy_ecs::prelude::*, bevy_world_serialization::WorldAssetRoot};
//! use bevy_lissom::LissomPlayer;
//!
//! fn spawn_fox(mut commands: Commands, assets: Res<AssetServer>) {
//!     commands.spawn((
//!         WorldAssetRoot(assets.load("Fox.glb#Scene0")),
//!         LissomPlayer::new(assets.load("Fox.glb")).playing("Walk"),
//!     ));
//! }
//!
//! fn hurry(mut fox: Single<&mut LissomPlayer>) {
//!     fox.play("Run", 0.25);
//! }
//! ```

#![warn(missing_docs)]

mod asset;
mod binding;
mod bones;
mod drive;
mod events;
mod matching;
mod moving;
mod outbox;
mod playback;
mod player;
mod plugin;
mod root;
mod sets;
mod survey;
mod update;

pub use asset::{LissomLibrary, LissomLoader};
pub use bones::LissomProperties;
pub use drive::DriveProperty;
pub use events::{LissomEvent, LissomFinished, LissomSound, LissomWarning, Problem};
pub use lissom;
pub use player::LissomPlayer;
pub use plugin::LissomPlugin;
pub use root::LissomRootMotion;
pub use sets::LissomSystems;

/// Compiles the manual's examples.
#[cfg(doctest)]
#[doc = include_str!("../../docs/bevy.md")]
#[doc = include_str!("../../docs/tutorials/character.md")]
struct Manual;
