//! Enums: a name, and perhaps something in parentheses.

use std::fmt;

use serde::de::{Deserializer, EnumAccess, VariantAccess, Visitor};

use super::spelling::{Identifier, Seed, Spelling, seed, unknown};
use super::trail::Trail;
use super::writer::Writer;

/// A type that is spelt as one of several variants. Give it its `Spelling` with `spelled_by_variant!`.
pub trait Variants: Sized {
    /// What messages call it.
    const WHAT: &str;

    /// Every variant's name, to suggest one.
    fn names() -> Vec<String>;

    /// Reads what follows `name`, or gives `None` if no variant has that name.
    fn read_variant<'de, A: VariantAccess<'de>>(name: &str, body: Body<A>) -> Option<Result<Self, A::Error>>;

    fn write_variant(&self, out: &mut Writer);
}

/// What follows a variant's name.
pub struct Body<'a, A> {
    pub access: A,
    pub trail: &'a mut Trail,
}

impl<'de, A: VariantAccess<'de>> Body<'_, A> {
    /// Nothing follows.
    pub fn unit<T>(self, value: T) -> Result<T, A::Error> {
        self.access.unit_variant().map(|()| value)
    }

    /// A `T` follows, in parentheses that it shares if it has its own.
    pub fn read<T: Spelling>(self) -> Result<T, A::Error> {
        self.access.newtype_variant_seed(seed(self.trail))
    }
}

/// Writes `Name(body)`.
pub fn write_with(name: &str, body: &impl Spelling, out: &mut Writer) {
    body.write_in_parentheses(out.text(name));
}

pub fn read_enum<'de, T: Variants, D: Deserializer<'de>>(from: D, trail: &mut Trail) -> Result<T, D::Error> {
    from.deserialize_enum("", &[], Choice(seed(trail)))
}

struct Choice<'a, T>(Seed<'a, T>);

impl<'de, T: Variants> Visitor<'de> for Choice<'_, T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(T::WHAT)
    }

    fn visit_enum<A: EnumAccess<'de>>(self, data: A) -> Result<T, A::Error> {
        let (name, access) = data.variant_seed(Identifier)?;
        let trail = self.0.0;
        T::read_variant(name, Body { access, trail })
            .unwrap_or_else(|| Err(trail.blame_word(unknown(T::WHAT, name, &T::names()))))
    }
}

macro_rules! spelled_by_variant {
    ($kind:ty) => {
        impl $crate::ron::spelling::Spelling for $kind {
            fn read<'de, D: serde::Deserializer<'de>>(
                from: D,
                trail: &mut $crate::ron::trail::Trail,
            ) -> Result<Self, D::Error> {
                $crate::ron::variant::read_enum(from, trail)
            }

            fn write(&self, out: &mut $crate::ron::writer::Writer) {
                $crate::ron::variant::Variants::write_variant(self, out);
            }

            fn write_in_parentheses(&self, out: &mut $crate::ron::writer::Writer) {
                out.wrap(|out| self.write(out));
            }
        }
    };
}
pub(super) use spelled_by_variant;

/// Spells an enum by listing its variants: those that are a bare name, then those that hold one value.
macro_rules! variants {
    ($kind:ident as $what:literal { $($unit:ident),* $(; $($holder:ident),*)? }) => {
        $crate::ron::variant::spelled_by_variant!($kind);

        impl $crate::ron::variant::Variants for $kind {
            const WHAT: &str = $what;

            fn names() -> Vec<String> {
                vec![$(stringify!($unit).into(),)* $($(stringify!($holder).into(),)*)?]
            }

            fn read_variant<'de, A: serde::de::VariantAccess<'de>>(
                name: &str,
                body: $crate::ron::variant::Body<A>,
            ) -> Option<Result<Self, A::Error>> {
                match name {
                    $(stringify!($unit) => Some(body.unit(Self::$unit)),)*
                    $($(stringify!($holder) => Some(body.read().map(Self::$holder)),)*)?
                    _ => None,
                }
            }

            fn write_variant(&self, out: &mut $crate::ron::writer::Writer) {
                match self {
                    $(Self::$unit => _ = out.text(stringify!($unit)),)*
                    $($(Self::$holder(body) => $crate::ron::variant::write_with(stringify!($holder), body, out),)*)?
                }
            }
        }
    };
}
pub(super) use variants;
