//! Numbers, vectors, times and frame rates.

use std::fmt;

use lissom::{FrameRate, Time, Value};
use serde::de::{self, Deserialize, Deserializer, SeqAccess, Visitor};

use super::spelling::{Spelling, seed};
use super::trail::Trail;
use super::writer::{Layout, PARENTHESES, Writer};
use crate::Decimal;
use crate::timing::{rate_from_decimal, time_from_seconds};

fn finite<T: Copy + Into<f64>, E: de::Error>(number: T) -> Result<T, E> {
    match number.into() {
        wide if wide.is_nan() => Err(E::custom("NaN is not allowed: numbers must be finite")),
        wide if wide.is_infinite() => {
            Err(E::custom("the number is infinite or too large: it must be finite"))
        }
        _ => Ok(number),
    }
}

fn same_bits(a: &[f32], b: &[f32]) -> bool {
    a.iter().map(|number| number.to_bits()).eq(b.iter().map(|number| number.to_bits()))
}

impl Spelling for f32 {
    fn read<'de, D: Deserializer<'de>>(from: D, _: &mut Trail) -> Result<Self, D::Error> {
        finite(Self::deserialize(from)?)
    }

    fn write(&self, out: &mut Writer) {
        out.display(Decimal(*self));
    }

    fn is_same(&self, default: &Self) -> bool {
        same_bits(&[*self], &[*default])
    }
}

impl Spelling for f64 {
    fn read<'de, D: Deserializer<'de>>(from: D, _: &mut Trail) -> Result<Self, D::Error> {
        finite(Self::deserialize(from)?)
    }

    fn write(&self, out: &mut Writer) {
        out.text(zmij::Buffer::new().format(*self));
    }
}

impl Spelling for Time {
    fn read<'de, D: Deserializer<'de>>(from: D, trail: &mut Trail) -> Result<Self, D::Error> {
        time_from_seconds(f64::read(from, trail)?)
            .ok_or_else(|| de::Error::custom("the time is more than 400 years from zero"))
    }

    fn write(&self, out: &mut Writer) {
        // Months in, a number cannot name every tick. Write the one that will be read, so that the text settles.
        let is_far = self.seconds().abs() > 7e6;
        let read = is_far.then(|| time_from_seconds(self.to_string().parse().ok()?)).flatten();
        out.display(read.unwrap_or(*self));
    }
}

/// Reads one number, or several in parentheses or square brackets.
pub struct Numbers<'a>(pub &'a mut Trail);

impl<'de> Visitor<'de> for Numbers<'_> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a number, or numbers in parentheses")
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Value, E> {
        finite(number as f32).map(Value::from)
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Value, E> {
        Ok((number as f32).into())
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Value, E> {
        Ok((number as f32).into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        let mut failure = None;
        let mut next = || items.next_element_seed(seed::<f32>(self.0)).map_err(|error| failure = Some(error));
        // Fused, since a value asks for more after the end, which would bury the first error under a second.
        let value = std::iter::from_fn(|| next().ok()?).fuse().collect();
        failure.map_or(Ok(value), Err)
    }
}

fn write_all(numbers: &[f32], out: &mut Writer) {
    out.group(PARENTHESES, Layout::Inline, |group| {
        numbers.iter().for_each(|number| number.write(group.item()))
    });
}

/// Writes one number bare and several in parentheses.
pub fn write_value(numbers: &[f32], out: &mut Writer) {
    match numbers {
        [number] => number.write(out),
        _ => write_all(numbers, out),
    }
}

/// Reads exactly as many numbers as `into` holds.
pub fn fill<E: de::Error>(into: &mut [f32], value: &Value) -> Result<(), E> {
    if into.len() != value.len() {
        let plural = if into.len() == 1 { "" } else { "s" };
        return Err(E::custom(format!("expected {} number{plural}, but found {}", into.len(), value.len())));
    }
    into.copy_from_slice(value);
    Ok(())
}

impl Spelling for Value {
    fn read<'de, D: Deserializer<'de>>(from: D, trail: &mut Trail) -> Result<Self, D::Error> {
        from.deserialize_any(Numbers(trail))
    }

    fn write(&self, out: &mut Writer) {
        write_value(self, out);
    }
}

impl<const N: usize> Spelling for [f32; N] {
    fn read<'de, D: Deserializer<'de>>(from: D, trail: &mut Trail) -> Result<Self, D::Error> {
        let mut numbers = [0.0; N];
        fill(&mut numbers, &Value::read(from, trail)?).map(|()| numbers)
    }

    fn write(&self, out: &mut Writer) {
        write_all(self, out);
    }

    fn is_same(&self, default: &Self) -> bool {
        same_bits(self, default)
    }

    fn write_in_parentheses(&self, out: &mut Writer) {
        self.write(out);
    }
}

struct Rate;

impl<'de> Visitor<'de> for Rate {
    type Value = Option<FrameRate>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("frames a second, such as `24` or `(30000, 1001)`")
    }

    fn visit_f64<E: de::Error>(self, per_second: f64) -> Result<Self::Value, E> {
        Ok(rate_from_decimal(per_second))
    }

    fn visit_u64<E: de::Error>(self, per_second: u64) -> Result<Self::Value, E> {
        self.visit_f64(per_second as f64)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        let ratio = items.next_element()?.zip(items.next_element()?);
        Ok(ratio.and_then(|(frames, seconds)| FrameRate::new(frames, seconds)))
    }
}

impl Spelling for FrameRate {
    fn read<'de, D: Deserializer<'de>>(from: D, _: &mut Trail) -> Result<Self, D::Error> {
        from.deserialize_any(Rate)?.ok_or_else(|| {
            de::Error::custom(
                "a frame rate is a number above zero, such as `24`, or a ratio, `(30000, 1001)`",
            )
        })
    }

    fn write(&self, out: &mut Writer) {
        match self.ratio() {
            (frames, 1) => out.display(frames),
            (frames, seconds) => out.display(format_args!("({frames}, {seconds})")),
        };
    }
}
