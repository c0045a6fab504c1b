//! The editor, driven through its window by pointer and keyboard. No display or GPU is needed.

mod commands;
mod keys;
mod window;
