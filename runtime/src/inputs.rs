//! What a timeline or blend is compiled against.

use alloc::sync::Arc;

use crate::{Animation, Cause, Name, Rig, limits};

/// Looks up an animation that is already compiled.
pub(crate) type Find<'a> = &'a dyn Fn(&str) -> Option<Animation>;

pub(crate) struct Inputs<'a> {
    pub rig: &'a Arc<Rig>,
    pub find: Find<'a>,
    /// What is left of [`limits::COMPILE_WORK`].
    pub budget: &'a mut u64,
}

pub(crate) fn animation(find: Find<'_>, name: &Name) -> Result<Animation, Cause> {
    find(name).ok_or_else(|| Cause::UnknownAnimation(name.clone()))
}

impl Inputs<'_> {
    /// Charges for work before it is done, so that a small file cannot ask for hours or gigabytes.
    pub fn spend(&mut self, work: u64) -> Result<(), Cause> {
        *self.budget = self
            .budget
            .checked_sub(work)
            .ok_or(Cause::Limit("units of work to compile", limits::COMPILE_WORK))?;
        Ok(())
    }
}
