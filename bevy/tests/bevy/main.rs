//! The plugin in a headless app, with Bevy's own asset server, glTF loader and scene spawner.

mod binding;
mod characters;
mod engine;
mod game;
mod playing;
mod reloading;
mod root_motion;
mod tutorial;
