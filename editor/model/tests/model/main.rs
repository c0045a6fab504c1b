//! The model, used as the editor uses it.

mod blends;
mod imports;
mod contacts;
mod keys;
mod motion;
mod retarget;
mod session;
mod steps;
