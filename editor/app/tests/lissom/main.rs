//! The editor, driven through its window by pointer and keyboard. No display or GPU is needed.

mod blends;
mod cli;
mod commands;
mod exchange;
mod jobs;
mod keys;
#[cfg(target_os = "linux")]
mod limits;
mod manual;
mod motion;
mod names;
mod reduce;
mod render;
mod shell;
mod sound;
mod stage;
mod timeline;
mod version1;
mod window;
