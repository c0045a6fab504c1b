//! The panels. Each lives in its own module, and only this list knows them all.

use crate::panel::Panel;

pub(crate) fn all(_context: &eframe::CreationContext) -> Vec<Box<dyn Panel>> {
    vec![]
}
