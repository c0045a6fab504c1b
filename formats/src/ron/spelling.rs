//! The trait that ties a type to its text, and its simplest cases.

use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use lissom::{Name, Target};
use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, Visitor};

use super::trail::Trail;
use super::writer::{Layout, PARENTHESES, Writer};
use crate::did_you_mean;

/// How a type is read and written.
pub trait Spelling: Sized + PartialEq {
    fn read<'de, D: Deserializer<'de>>(from: D, trail: &mut Trail) -> Result<Self, D::Error>;

    fn write(&self, out: &mut Writer);

    /// Whether leaving this out and reading `default` instead loses nothing.
    fn is_same(&self, default: &Self) -> bool {
        self == default
    }

    /// Whether there is anything to write but `None`.
    fn is_present(&self) -> bool {
        true
    }

    /// Writes it as what follows a variant's name.
    fn write_in_parentheses(&self, out: &mut Writer) {
        out.group(PARENTHESES, Layout::Inline, |group| self.write(group.item()));
    }
}

/// Reads a `T` wherever serde takes a seed.
pub struct Seed<'a, T>(pub &'a mut Trail, PhantomData<T>);

pub fn seed<T>(trail: &mut Trail) -> Seed<'_, T> {
    Seed(trail, PhantomData)
}

impl<'de, T: Spelling> DeserializeSeed<'de> for Seed<'_, T> {
    type Value = T;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<T, D::Error> {
        self.0.stop_if_sought()?;
        T::read(from, self.0)
    }
}

/// Spells a type as another, its form: `spelled_as!(Type, Form, to_form, from_form)`. `from_form` may refuse.
macro_rules! spelled_as {
    ($kind:ty, $form:ty, $to_form:expr, $from_form:expr) => {
        impl $crate::ron::spelling::Spelling for $kind {
            fn read<'de, D: serde::Deserializer<'de>>(
                from: D,
                trail: &mut $crate::ron::trail::Trail,
            ) -> Result<Self, D::Error> {
                let from_form: fn($form) -> Result<Self, String> = $from_form;
                from_form(<$form>::read(from, trail)?).map_err(serde::de::Error::custom)
            }

            fn write(&self, out: &mut $crate::ron::writer::Writer) {
                let to_form: fn(&Self) -> $form = $to_form;
                to_form(self).write(out);
            }

            fn write_in_parentheses(&self, out: &mut $crate::ron::writer::Writer) {
                let to_form: fn(&Self) -> $form = $to_form;
                to_form(self).write_in_parentheses(out);
            }
        }
    };
}
pub(super) use spelled_as;

macro_rules! spelled_plainly {
    ($($kind:ty),*) => {$(
        impl Spelling for $kind {
            fn read<'de, D: Deserializer<'de>>(from: D, _: &mut Trail) -> Result<Self, D::Error> {
                Self::deserialize(from)
            }

            fn write(&self, out: &mut Writer) {
                out.display(self);
            }
        }
    )*};
}

spelled_plainly!(bool, u32, u64);

impl Spelling for Name {
    fn read<'de, D: Deserializer<'de>>(from: D, _: &mut Trail) -> Result<Self, D::Error> {
        String::deserialize(from).map(Into::into)
    }

    fn write(&self, out: &mut Writer) {
        out.quoted(self);
    }
}

spelled_as!(Target, Name, |target| target.to_string().into(), |text| {
    text.parse().map_err(|error: lissom::TargetSyntaxError| error.to_string())
});

impl<T: Spelling> Spelling for Arc<T> {
    fn read<'de, D: Deserializer<'de>>(from: D, trail: &mut Trail) -> Result<Self, D::Error> {
        T::read(from, trail).map(Arc::new)
    }

    fn write(&self, out: &mut Writer) {
        T::write(self, out);
    }

    fn write_in_parentheses(&self, out: &mut Writer) {
        T::write_in_parentheses(self, out);
    }
}

impl<T: Spelling> Spelling for Option<T> {
    fn read<'de, D: Deserializer<'de>>(from: D, trail: &mut Trail) -> Result<Self, D::Error> {
        from.deserialize_option(Optional(seed(trail)))
    }

    fn write(&self, out: &mut Writer) {
        match self {
            Some(value) => value.write(out),
            None => _ = out.text("None"),
        }
    }

    fn is_present(&self) -> bool {
        self.is_some()
    }
}

struct Optional<'a, T>(Seed<'a, T>);

impl<'de, T: Spelling> Visitor<'de> for Optional<'_, T> {
    type Value = Option<T>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a value or `None`")
    }

    fn visit_none<E: de::Error>(self) -> Result<Option<T>, E> {
        Ok(None)
    }

    fn visit_some<D: Deserializer<'de>>(self, from: D) -> Result<Option<T>, D::Error> {
        self.0.deserialize(from).map(Some)
    }
}

/// The name of a field or a variant.
pub struct Identifier;

impl<'de> DeserializeSeed<'de> for Identifier {
    type Value = &'de str;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<&'de str, D::Error> {
        from.deserialize_identifier(self)
    }
}

impl<'de> Visitor<'de> for Identifier {
    type Value = &'de str;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a name without quotes")
    }

    fn visit_borrowed_str<E: de::Error>(self, name: &'de str) -> Result<&'de str, E> {
        Ok(name)
    }
}

/// The error for a `what` called `name`, which is none of `known`.
pub fn unknown<E: de::Error>(what: &str, name: &str, known: &[impl AsRef<str>]) -> E {
    let known: Vec<&str> = known.iter().map(AsRef::as_ref).collect();
    let hint =
        did_you_mean(name, &known).unwrap_or_else(|| format!("expected one of `{}`", known.join("`, `")));
    E::custom(format!("unknown {what} `{name}`; {hint}"))
}
