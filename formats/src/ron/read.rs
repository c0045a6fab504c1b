//! Runs the parser, and words what it reports.

use std::fmt;

use lissom::Spot;
use ron::extensions::Extensions;
use serde::de::{DeserializeSeed, Deserializer, IgnoredAny, MapAccess, Visitor};

use super::comments::collect;
use super::document::{DocumentForm, check_version};
use super::spelling::{Identifier, seed};
use super::trail::Trail;
use crate::{Comments, Document, Error, Position, limits};

/// The parser counts up to eight levels for each group of steps.
const RECURSION: usize = 8 * limits::NESTING + 32;

/// Reads a document without compiling it.
pub fn read(text: &str) -> Result<Document, Error> {
    let mut trail = Trail::default();
    let (cause, offset) = match parse(text, seed::<DocumentForm>(&mut trail)) {
        Ok(form) => {
            let document = Document::from(form);
            let comments = Comments::new(collect(text), &document.scene, document.listed_files());
            return Ok(Document { comments, ..document });
        }
        Err(failure) => failure,
    };
    // A newer file is likely to have fields that this reader would call mistakes.
    if let Err((ron::Error::Message(cause), offset)) = parse(text, VersionCheck) {
        return Err(Error { position: Some(Position::of(text, offset)), ..Error::new(cause) });
    }
    let is_in_word = |letter: char| trail.blames_word && (letter.is_alphanumeric() || letter == '_');
    let position = Position::of(text, text[..offset].trim_end_matches(is_in_word).len());
    Err(Error {
        position: Some(position),
        path: trail.to_string(),
        ..Error::new(describe(cause, &text[offset..]))
    })
}

/// Where `place` is in text that reads, or else the nearest thing around it that is written out.
pub fn locate(text: &str, place: &[Spot]) -> Option<Position> {
    (1..=place.len()).rev().find_map(|depth| {
        let (_, offset) = parse(text, seed::<DocumentForm>(&mut Trail::seeking(&place[..depth]))).err()?;
        Some(Position::of(text, offset))
    })
}

/// On failure, also gives how many bytes were read.
fn parse<'de, S: DeserializeSeed<'de>>(text: &'de str, seed: S) -> Result<S::Value, (ron::Error, usize)> {
    let options = ron::Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES)
        .with_recursion_limit(RECURSION);
    let mut parser =
        ron::Deserializer::from_str_with_options(text, &options).map_err(|error| (error.code, 0))?;
    let result = seed.deserialize(&mut parser).and_then(|value| parser.end().map(|()| value));
    result.map_err(|cause| (cause, text.len() - parser.remainder().len()))
}

fn describe(cause: ron::Error, rest: &str) -> String {
    let expected = match cause {
        ron::Error::Message(message) => return message,
        ron::Error::ExceededRecursionLimit => return "brackets are nested too deeply".into(),
        ron::Error::ExpectedFloat => "expected a number".into(),
        ron::Error::ExpectedInteger => "expected a whole number".into(),
        ron::Error::ExpectedIdentifier => "expected a name without quotes".into(),
        ron::Error::ExpectedString => "expected text in double quotes".into(),
        ron::Error::ExpectedComma if rest.starts_with('.') => return "expected a whole number".into(),
        ron::Error::SuggestRawIdentifier(word) if word.starts_with(|own: char| own.is_ascii_digit()) => {
            return format!(
                "expected a field's name, but found `{word}`; write decimals with a point, not a comma"
            );
        }
        ron::Error::ExpectedComma => "expected a comma or a closing bracket".into(),
        ron::Error::ExpectedNamedStructLike(_) => "expected opening `(`".into(),
        ron::Error::InvalidEscape(_) => {
            "a backslash in quotes begins an escape; write `/` between folders, or `\\\\` for a backslash"
                .into()
        }
        other => {
            let mut message = other.to_string();
            message.get_mut(..1).into_iter().for_each(str::make_ascii_lowercase);
            message
        }
    };
    match rest.trim_ascii_start().chars().next() {
        _ if !expected.starts_with("expected") || expected.contains("found") => expected,
        None => format!("{expected}, but the file ends"),
        Some(letter) => format!("{expected}, but found `{letter}`"),
    }
}

/// Skips everything but `version`, and fails with a message only if that cannot be read.
struct VersionCheck;

impl<'de> DeserializeSeed<'de> for VersionCheck {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<(), D::Error> {
        from.deserialize_struct("Document", &[], self)
    }
}

impl<'de> Visitor<'de> for VersionCheck {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a document")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        while let Some(name) = fields.next_key_seed(Identifier)? {
            if name == "version" {
                return check_version(fields.next_value()?).map_err(serde::de::Error::custom);
            }
            fields.next_value::<IgnoredAny>()?;
        }
        Ok(())
    }
}
