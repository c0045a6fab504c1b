//! Records: named fields in parentheses, with defaults left out.

use std::fmt;

use lissom::Name;
use serde::de::{self, Deserializer, MapAccess, Visitor};

use super::spelling::{Identifier, Seed, seed, unknown};
use super::trail::{Mark, Trail};

/// What `record!` knows about a type.
pub trait Record: Sized {
    /// The name that may stand before the parentheses.
    const NAME: &str;
    /// Every field, and whether it is required.
    const FIELDS: &[(&str, bool)];
    /// Makes the record that a lone string stands for, if that is allowed.
    const SHORT: Option<fn(Name) -> Self>;

    /// What fields that are left out hold.
    fn blank() -> Self;

    fn read_field<'de, A: MapAccess<'de>>(
        &mut self,
        name: &str,
        fields: &mut A,
        trail: &mut Trail,
    ) -> Result<(), A::Error>;

    /// Tells the trail what this is called, once that is known.
    fn introduce(&self, trail: &mut Trail);
}

/// Spells a struct by listing all its fields in the order that they are written. `!` marks those required.
///
/// `layout` is `Inline` unless given, `short` makes the record from a lone string, and `known_by` is the field
/// that names it in messages.
macro_rules! record {
    (
        $kind:ident as $name:literal { $($field:ident $(: $required:tt)?),* $(,)? }
        blank: $blank:expr $(, layout: $layout:ident)? $(, short: $short:expr)? $(, known_by: $known_by:ident)?
    ) => {
        const _: () = {
            use serde::de::{Deserializer, MapAccess};
            use $crate::ron::record::{Record, read_record, record};
            use $crate::ron::spelling::{Spelling, seed};
            use $crate::ron::trail::Trail;
            use $crate::ron::writer::{Layout, PARENTHESES, Writer};

            impl Record for $kind {
                const NAME: &str = $name;
                const FIELDS: &[(&str, bool)] = &[$((stringify!($field), record!(@required $($required)?))),*];
                const SHORT: Option<fn(lissom::Name) -> Self> = record!(@first $(Some($short),)? None,);

                fn blank() -> Self {
                    $blank
                }

                fn read_field<'de, A: MapAccess<'de>>(
                    &mut self,
                    name: &str,
                    fields: &mut A,
                    trail: &mut Trail,
                ) -> Result<(), A::Error> {
                    $(if name == stringify!($field) {
                        return fields.next_value_seed(seed(trail)).map(|value| self.$field = value);
                    })*
                    Ok(())
                }

                fn introduce(&self, _trail: &mut Trail) {
                    $(_trail.name_item(&self.$known_by);)?
                }
            }

            impl Spelling for $kind {
                fn read<'de, D: Deserializer<'de>>(from: D, trail: &mut Trail) -> Result<Self, D::Error> {
                    read_record(from, trail)
                }

                fn write(&self, out: &mut Writer) {
                    // Naming every field means that one added to the struct cannot go unsaved.
                    let (Self { $($field),* }, blank) = (self, Self::blank());
                    out.group(PARENTHESES, record!(@first $(Layout::$layout,)? Layout::Inline,), |group| {
                        $(if record!(@required $($required)?)
                            || !$field.is_same(&blank.$field)
                            || ($field.is_present() && group.is_commented(stringify!($field)))
                        {
                            $field.write(group.field(stringify!($field)));
                        })*
                    });
                }

                fn write_in_parentheses(&self, out: &mut Writer) {
                    self.write(out);
                }
            }
        };
    };
    (@required !) => { true };
    (@required) => { false };
    (@first $first:expr, $($rest:expr,)*) => { $first };
}
pub(super) use record;

pub fn read_record<'de, T: Record, D: Deserializer<'de>>(from: D, trail: &mut Trail) -> Result<T, D::Error> {
    match T::SHORT {
        Some(_) => from.deserialize_any(Fields(seed(trail))),
        None => from.deserialize_struct(T::NAME, &[], Fields(seed(trail))),
    }
}

pub struct Fields<'a, T>(pub Seed<'a, T>);

impl<'de, T: Record> Visitor<'de> for Fields<'_, T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "`({}: …)`", T::FIELDS[0].0)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        T::SHORT
            .map(|make| make(text.into()))
            .ok_or_else(|| E::invalid_type(de::Unexpected::Str(text), &self))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<T, A::Error> {
        let (trail, mut record, mut seen) = (self.0.0, T::blank(), 0_u64);
        while let Some(name) = fields.next_key_seed(Identifier)? {
            let Some(index) = T::FIELDS.iter().position(|(own, _)| *own == name) else {
                let known: Vec<_> = T::FIELDS.iter().map(|(own, _)| *own).collect();
                return Err(trail.blame_word(unknown("field", name, &known)));
            };
            if seen & (1 << index) != 0 {
                return Err(trail.blame_word(de::Error::custom(format!("duplicate field `{name}`"))));
            }
            seen |= 1 << index;
            let mark = Mark::Field(T::FIELDS[index].0);
            trail.within(mark, |trail| record.read_field(name, &mut fields, trail))?;
            record.introduce(trail);
        }
        match T::FIELDS
            .iter()
            .enumerate()
            .find(|(index, (_, required))| *required && seen & (1 << index) == 0)
        {
            Some((_, (name, _))) => Err(de::Error::custom(format!("missing field `{name}`"))),
            None => Ok(record),
        }
    }
}
