//! The model, used as the editor uses it.

mod blends;
mod capture;
mod contacts;
mod imports;
mod keys;
mod motion;
mod nodes;
mod retarget;
mod session;
mod steps;
