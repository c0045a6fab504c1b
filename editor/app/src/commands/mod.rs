//! The command tables, one for each feature, joined in the order that menus list them within a group.

mod blends;
mod capture;
mod document;
mod exchange;
mod file;
mod keys;
mod motion;
mod playback;
mod shapes;
mod sound;
mod stage;
mod steps;
mod window;

use crate::command::Commands;

pub fn all() -> Commands {
    Commands::join(&[
        // One table a line.
        file::COMMANDS,
        document::COMMANDS,
        shapes::COMMANDS,
        keys::CLIPBOARD,
        keys::SHAPE,
        capture::COMMANDS,
        keys::TIMING,
        keys::VIEW,
        playback::COMMANDS,
        steps::COMMANDS,
        motion::COMMANDS,
        sound::COMMANDS,
        stage::COMMANDS,
        blends::COMMANDS,
        exchange::COMMANDS,
        window::COMMANDS,
    ])
}
