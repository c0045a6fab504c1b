//! The panels. Each lives in its own module, and only this file knows them all.

mod blend;
mod inspector;
mod keys;
mod lens;
mod lists;
mod stage;
mod step;
mod timeline;

use crate::panel::Panel;

/// What the inspector shows, from the top down. A section with nothing to say draws nothing.
const SECTIONS: &[inspector::Section] = &[
    // One a line.
    step::section,
    inspector::sound,
    inspector::node,
    inspector::constraints,
    inspector::animation,
    inspector::root_motion,
    inspector::document,
];

pub(crate) fn all(context: &eframe::CreationContext) -> Vec<Box<dyn Panel>> {
    vec![
        Box::new(lists::Animations::default()),
        Box::new(lists::Nodes::default()),
        Box::new(inspector::Inspector(SECTIONS)),
        Box::new(timeline::Timeline::default()),
        Box::new(keys::CurveEditor::default()),
        Box::new(keys::DopeSheet::default()),
        Box::new(blend::BlendPanel::default()),
        Box::new(lens::Lens::default()),
        Box::new(stage::Stage::new(context)),
    ]
}
