//! The model, used as the editor uses it.

mod blends;
mod imports;
mod keys;
mod retarget;
mod session;
mod steps;
