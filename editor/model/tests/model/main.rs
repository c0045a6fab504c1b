//! The model, used as the editor uses it.

mod blends;
mod keys;
mod session;
mod steps;
