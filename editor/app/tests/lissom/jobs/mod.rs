//! The tutorials, each followed from start to finish.

mod capture;
mod explainer;
mod popup;
