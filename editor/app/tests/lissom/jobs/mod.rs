//! The tutorials, each followed from start to finish.

mod capture;
mod character;
mod explainer;
mod popup;
