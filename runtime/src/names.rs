//! Looking names up without a hash map, whose order would differ from run to run.

use alloc::vec::Vec;

use crate::Name;

/// A name as one number, for state that must be `Copy` and outlive a reload. It is the name's 64-bit FNV-1a hash.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct NameId(pub u64);

impl NameId {
    #[inline]
    pub fn of(name: &str) -> Self {
        Self(
            name.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
                (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
            }),
        )
    }
}

/// Unique names in their given order.
#[derive(Clone, Debug, Default)]
pub(crate) struct Names {
    names: Vec<Name>,
    sorted: Vec<(NameId, u32)>,
}

impl Names {
    /// Fails with the index of the first name that repeats an earlier one.
    pub fn new(names: Vec<Name>) -> Result<Self, usize> {
        let mut sorted: Vec<_> =
            names.iter().zip(0..).map(|(name, index)| (NameId::of(name), index)).collect();
        sorted.sort_unstable();
        let repeats = sorted.windows(2).filter(|pair| pair[0].0 == pair[1].0).map(|pair| pair[1].1 as usize);
        repeats.min().map_or(Ok(Self { names, sorted }), Err)
    }

    #[inline]
    pub fn find_id(&self, id: NameId) -> Option<usize> {
        let at = self.sorted.binary_search_by_key(&id, |(id, _)| *id).ok()?;
        Some(self.sorted[at].1 as usize)
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.find_id(NameId::of(name)).filter(|index| *self.names[*index] == *name)
    }

    pub fn all(&self) -> &[Name] {
        &self.names
    }
}
