//! Choosing and checking names.

use lissom::Name;

use crate::refusal::{Edited, Refusal};

/// `wanted` if it is free, and otherwise the first free name that counts on from it: `dot3` gives `dot4`.
pub fn unique_name(wanted: &str, is_taken: impl Fn(&str) -> bool) -> Name {
    let stem = wanted.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let mut number = wanted[stem.len()..].parse::<u32>().map_or(1, u64::from);
    let mut name = wanted.to_owned();
    while is_taken(&name) {
        number += 1;
        name = format!("{stem}{number}");
    }
    name.into()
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
