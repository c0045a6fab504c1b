//! The tutorials, each followed from start to finish.

mod explainer;
mod popup;
