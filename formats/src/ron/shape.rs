//! Shapes, spelt from the runtime's table of their fields.

use std::fmt;

use lissom::{Choice, Field, FieldMut, Shape, Value};
use serde::de::{self, DeserializeSeed, Deserializer, EnumAccess, MapAccess, VariantAccess, Visitor};

use super::collections::Item;
use super::numbers::{fill, write_value};
use super::spelling::{Identifier, Spelling, seed, spelled_as, unknown};
use super::trail::{ENTRY, Mark, Trail};
use super::variant::{Body, Variants, spelled_by_variant};
use super::writer::{Layout, PARENTHESES, Writer};

spelled_by_variant!(Shape);

impl Variants for Shape {
    const WHAT: &str = "shape";

    fn names() -> Vec<String> {
        Self::all().iter().map(|shape| shape.name().into()).collect()
    }

    fn read_variant<'de, A: VariantAccess<'de>>(name: &str, body: Body<A>) -> Option<Result<Self, A::Error>> {
        Some(body.access.struct_variant(&[], ShapeFields(default_shape(name)?, body.trail)))
    }

    fn write_variant(&self, out: &mut Writer) {
        let default = default_shape(self.name());
        let defaults = default.as_ref().map(Self::fields).unwrap_or_default();
        out.text(self.name()).group(PARENTHESES, Layout::Inline, |group| {
            for own in self.fields() {
                if defaults.contains(&own) && !group.is_commented(own.0) {
                    continue;
                }
                let (name, field) = own;
                let out = group.field(name);
                match field {
                    Field::Numbers(numbers) => write_value(numbers, out),
                    Field::Points(points) => points.iter().copied().map(Point).collect::<Vec<_>>().write(out),
                    Field::Text(text) => text.write(out),
                    Field::Flag(flag) => flag.write(out),
                    Field::Choice(option) => _ = out.text(option),
                }
            }
        });
    }
}

fn default_shape(name: &str) -> Option<Shape> {
    Shape::all().into_iter().find(|shape| shape.name() == name)
}

/// A point, whose z is left out when it is zero.
#[derive(PartialEq)]
struct Point([f32; 3]);

spelled_as!(Point, Value, |Point(at)| at[..if at[2].is_same(&0.0) { 2 } else { 3 }].into(), |at| {
    let is_point = matches!(at.len(), 2 | 3);
    is_point.then(|| Point(at.to_array())).ok_or_else(|| "a point is `(x, y)` or `(x, y, z)`".into())
});

impl Item for Point {
    const NOUN: &str = ENTRY;
    const LAYOUT: Layout = Layout::Inline;
}

/// Reads fields over a shape's defaults.
struct ShapeFields<'a>(Shape, &'a mut Trail);

impl<'de> Visitor<'de> for ShapeFields<'_> {
    type Value = Shape;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("the shape's fields")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Shape, A::Error> {
        let Self(mut shape, trail) = self;
        let known: Vec<_> = shape.fields().into_iter().map(|(name, _)| name).collect();
        let mut seen = Vec::new();
        while let Some(name) = fields.next_key_seed(Identifier)? {
            let found = known.iter().copied().find(|own| *own == name).zip(shape.field_mut(name));
            let (name, field) = found.ok_or_else(|| trail.blame_word(unknown("field", name, &known)))?;
            if seen.contains(&name) {
                return Err(trail.blame_word(de::Error::custom(format!("duplicate field `{name}`"))));
            }
            seen.push(name);
            trail.within(Mark::Field(name), |trail| read_field(field, &mut fields, trail))?;
        }
        Ok(shape)
    }
}

fn read_field<'de, A: MapAccess<'de>>(
    into: FieldMut,
    from: &mut A,
    trail: &mut Trail,
) -> Result<(), A::Error> {
    match into {
        FieldMut::Numbers(numbers) => fill(numbers, &from.next_value_seed(seed(trail))?)?,
        FieldMut::Points(points) => {
            *points = from.next_value_seed(seed::<Vec<Point>>(trail))?.into_iter().map(|at| at.0).collect();
        }
        FieldMut::Text(text) => *text = from.next_value_seed(seed(trail))?,
        FieldMut::Flag(flag) => *flag = from.next_value_seed(seed(trail))?,
        FieldMut::Choice(choice) => from.next_value_seed(Chooser(choice))?,
    }
    Ok(())
}

struct Chooser<'a>(&'a mut dyn Choice);

impl<'de> DeserializeSeed<'de> for Chooser<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<(), D::Error> {
        from.deserialize_enum("", &[], self)
    }
}

impl<'de> Visitor<'de> for Chooser<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an option")
    }

    fn visit_enum<A: EnumAccess<'de>>(self, data: A) -> Result<(), A::Error> {
        let (options, (name, rest)) = (self.0.options(), data.variant_seed(Identifier)?);
        let index = options.iter().position(|option| *option == name);
        self.0.choose(index.ok_or_else(|| unknown("option", name, options))?);
        rest.unit_variant()
    }
}
