//! Lists, maps that keep their order, and pairs.

use std::collections::HashSet;
use std::fmt::{self, Display};
use std::hash::Hash;

use serde::de::{self, Deserializer, MapAccess, SeqAccess, Visitor};

use super::spelling::{Seed, Spelling, seed};
use super::trail::{ENTRY, Mark, Trail};
use super::writer::{Layout, PARENTHESES, Writer};
use crate::limits;

/// Something that stands in a list, or as the value in a map.
pub trait Item: Spelling {
    /// What messages call one.
    const NOUN: &str;
    const LAYOUT: Layout = Layout::Tall;
    const MOST: usize = limits::ITEMS;
}

/// Declares items that stand one a line.
macro_rules! items {
    ($($kind:ty: $noun:literal),*) => {$(
        impl $crate::ron::collections::Item for $kind {
            const NOUN: &str = $noun;
        }
    )*};
}
pub(super) use items;

impl Item for lissom::Name {
    const NOUN: &str = ENTRY;
    const LAYOUT: Layout = Layout::Inline;
}

impl Item for f32 {
    const NOUN: &str = ENTRY;
    const LAYOUT: Layout = Layout::Inline;
}

fn check_count<T: Item, E: de::Error>(count: usize) -> Result<(), E> {
    if count > T::MOST {
        Err(E::custom(format!("a list may hold at most {} items", T::MOST)))
    } else {
        Ok(())
    }
}

impl<T: Item> Spelling for Vec<T> {
    fn read<'de, D: Deserializer<'de>>(from: D, trail: &mut Trail) -> Result<Self, D::Error> {
        from.deserialize_seq(List(seed(trail)))
    }

    fn write(&self, out: &mut Writer) {
        out.group(['[', ']'], T::LAYOUT, |group| self.iter().for_each(|item| item.write(group.item())));
    }

    fn write_in_parentheses(&self, out: &mut Writer) {
        out.wrap(|out| self.write(out));
    }
}

struct List<'a, T>(Seed<'a, T>);

impl<'de, T: Item> Visitor<'de> for List<'_, T> {
    type Value = Vec<T>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list in square brackets")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Vec<T>, A::Error> {
        let mut all = Vec::new();
        loop {
            let mark = Mark::Item { noun: T::NOUN, index: all.len(), name: None };
            match self.0.0.within(mark, |trail| items.next_element_seed(seed(trail)))? {
                Some(item) => all.push(item),
                None => return Ok(all),
            }
            check_count::<T, _>(all.len())?;
        }
    }
}

impl<K: Spelling + Display + Clone + Eq + Hash, V: Item> Spelling for Vec<(K, V)> {
    fn read<'de, D: Deserializer<'de>>(from: D, trail: &mut Trail) -> Result<Self, D::Error> {
        from.deserialize_map(Entries(seed(trail)))
    }

    fn write(&self, out: &mut Writer) {
        out.group(['{', '}'], V::LAYOUT, |group| {
            for (key, value) in self {
                let out = group.entry(key);
                key.write(out);
                value.write(out.text(": "));
            }
        });
    }
}

struct Entries<'a, K, V>(Seed<'a, (K, V)>);

impl<'de, K: Spelling + Display + Clone + Eq + Hash, V: Item> Visitor<'de> for Entries<'_, K, V> {
    type Value = Vec<(K, V)>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a map in curly brackets")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
        let (trail, mut all, mut seen) = (self.0.0, Vec::new(), HashSet::new());
        while let Some(key) = entries.next_key_seed(seed::<K>(trail))? {
            if !seen.insert(key.clone()) {
                return Err(de::Error::custom(format!("duplicate {} `{key}`: it is listed twice", V::NOUN)));
            }
            let mark = Mark::Item { noun: V::NOUN, index: all.len(), name: Some(key.to_string().into()) };
            all.push((key, trail.within(mark, |trail| entries.next_value_seed(seed(trail)))?));
            check_count::<V, _>(all.len())?;
        }
        Ok(all)
    }
}

/// Two values in parentheses.
#[derive(PartialEq)]
pub struct Pair<T>(pub T, pub T);

impl<T: Spelling> Spelling for Pair<T> {
    fn read<'de, D: Deserializer<'de>>(from: D, trail: &mut Trail) -> Result<Self, D::Error> {
        from.deserialize_tuple(2, Both(seed(trail)))
    }

    fn write(&self, out: &mut Writer) {
        out.group(PARENTHESES, Layout::Inline, |group| {
            self.0.write(group.item());
            self.1.write(group.item());
        });
    }

    fn write_in_parentheses(&self, out: &mut Writer) {
        self.write(out);
    }
}

struct Both<'a, T>(Seed<'a, T>);

impl<'de, T: Spelling> Visitor<'de> for Both<'_, T> {
    type Value = Pair<T>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("two values")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Pair<T>, A::Error> {
        let mut next = || items.next_element_seed(seed(self.0.0));
        match (next()?, next()?, next()?) {
            (Some(first), Some(second), None) => Ok(Pair(first, second)),
            _ => Err(de::Error::custom("expected two values")),
        }
    }
}
