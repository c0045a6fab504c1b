//! Changes made with auto-key off. They show at the instant where they were made until keyed or discarded.

use lissom::{Name, Target, Time, Value};

#[derive(Clone, Debug, PartialEq)]
pub struct PendingChange {
    pub animation: Name,
    pub time: Time,
    pub target: Target,
    pub value: Value,
}

/// Oldest first, so that a later change to a component overrides an earlier one to the whole property.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pending {
    pub changes: Vec<PendingChange>,
}

impl Pending {
    pub fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }

    /// The changes that show at one instant of one animation.
    pub fn at(&self, animation: Option<&Name>, time: Time) -> impl Iterator<Item = &PendingChange> {
        self.changes.iter().filter(move |change| Some(&change.animation) == animation && change.time == time)
    }

    pub(crate) fn set(&mut self, change: PendingChange) {
        self.forget(&change.animation, change.time, &change.target);
        self.changes.push(change);
    }

    /// Drops the changes that a new value for `target` covers.
    pub(crate) fn forget(&mut self, animation: &Name, time: Time, target: &Target) {
        let is_covered = |own: &Target| own == target || (target.component.is_none() && own.overlaps(target));
        self.changes
            .retain(|own| !(own.animation == *animation && own.time == time && is_covered(&own.target)));
    }
}
