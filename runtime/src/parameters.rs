//! The numbers that steer blends.

use alloc::vec::Vec;

use crate::names::NameId;
use crate::number::Jet;
use crate::{Cause, Error, Name, check};

/// One parameter of a blend.
#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    /// An axis of a space, or the animation that a weight belongs to.
    pub name: Name,
    /// Its value until it is set.
    pub default: f32,
    /// The least value that makes a difference.
    pub min: f32,
    /// The greatest, for a slider. A mix's weights may go higher.
    pub max: f32,
}

/// Values for blends' parameters, by name. One that is not set takes each blend's own default.
///
/// Get one from [`Library::parameters`](crate::Library::parameters). It also works with a reloaded library.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Parameters {
    /// Sorted.
    values: Vec<(NameId, Option<f32>)>,
}

impl Parameters {
    /// No parameters at all: every blend takes its defaults.
    pub const DEFAULTS: &Self = &Self { values: Vec::new() };

    pub(crate) fn new<'a>(known: impl IntoIterator<Item = &'a Parameter>) -> Self {
        let mut values: Vec<_> =
            known.into_iter().map(|parameter| (NameId::of(&parameter.name), None)).collect();
        values.sort_unstable_by_key(|(id, _)| *id);
        values.dedup();
        Self { values }
    }

    /// Sets a parameter, without allocating. Blends clamp it to their range, so a negative weight counts as zero.
    ///
    /// # Errors
    /// If no blend has such a parameter, or the value is not finite.
    pub fn set(&mut self, name: &str, value: f32) -> Result<(), Error> {
        let index = self.find(NameId::of(name)).ok_or_else(|| Cause::UnknownParameter(name.into()))?;
        check::numbers(&[value])?;
        self.values[index].1 = Some(value);
        Ok(())
    }

    /// A parameter's value, if it has been set.
    pub fn get(&self, name: &str) -> Option<f32> {
        self.value(NameId::of(name))
    }

    /// Returns every parameter to its default.
    pub fn clear(&mut self) {
        self.values.iter_mut().for_each(|(_, value)| *value = None);
    }

    #[inline]
    fn find(&self, id: NameId) -> Option<usize> {
        self.values.binary_search_by_key(&id, |(id, _)| *id).ok()
    }
}

/// Where a blend reads its parameters: the caller's values, or those that a timeline is moving.
pub(crate) trait Dials {
    fn value(&self, id: NameId) -> Option<f32>;

    fn jet(&self, id: NameId) -> Option<Jet> {
        self.value(id).map(Jet::from)
    }
}

impl Dials for Parameters {
    #[inline]
    fn value(&self, id: NameId) -> Option<f32> {
        self.values[self.find(id)?].1
    }
}
