//! Choosing and checking names.

use std::collections::HashMap;

use lissom::Name;

use crate::refusal::{Edited, Refusal};

/// `wanted` if it is free, and otherwise the first free name that counts on from it: `dot3` gives `dot4`.
pub fn unique_name(wanted: &str, is_taken: impl Fn(&str) -> bool) -> Name {
    Numbering::default().free_name(wanted, is_taken)
}

/// The highest number given to each stem, so that naming many things does not count past the same ones each time.
#[derive(Default)]
pub(super) struct Numbering(HashMap<String, u64>);

impl Numbering {
    pub fn free_name(&mut self, wanted: &str, is_taken: impl Fn(&str) -> bool) -> Name {
        let stem = wanted.trim_end_matches(|letter: char| letter.is_ascii_digit());
        let (own, highest) = (
            wanted[stem.len()..].parse::<u32>().map_or(1, u64::from),
            self.0.entry(stem.into()).or_default(),
        );
        let mut name = wanted.to_owned();
        while is_taken(&name) {
            *highest = own.max(*highest) + 1;
            name = format!("{stem}{highest}");
        }
        name.into()
    }
}

/// What the user typed as the new name of `old`, which is a `kind` of thing.
pub(super) fn typed_name(
    kind: &str,
    old: &str,
    typed: &str,
    is_taken: impl Fn(&str) -> bool,
) -> Edited<Name> {
    match typed.trim() {
        "" => Err(Refusal::new("A name cannot be empty")),
        name if name != old && is_taken(name) => {
            Err(Refusal::new(format!("There is already {kind} `{name}`")))
        }
        name => Ok(name.into()),
    }
}
