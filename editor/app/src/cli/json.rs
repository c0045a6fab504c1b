//! JSON written as it is made, with one item a line.

use std::fmt::{self, Display};
use std::io::{self, Write};

use lissom_formats::Decimal;

pub fn text(text: &str) -> impl Display {
    serde_json::Value::from(text)
}

/// JSON has no infinity, which a long chain of huge scales can reach.
pub fn number(number: f32) -> impl Display {
    fmt::from_fn(move |f| if number.is_finite() { Decimal(number).fmt(f) } else { f.write_str("null") })
}

pub fn numbers(numbers: &[f32]) -> impl Display {
    fmt::from_fn(move |f| {
        f.write_str("[")?;
        for (index, each) in numbers.iter().enumerate() {
            write!(f, "{}{}", if index == 0 { "" } else { ", " }, number(*each))?;
        }
        f.write_str("]")
    })
}

/// Writes an array whose items each start a line, `depth` levels in.
pub fn list<W: Write, T>(
    out: &mut W,
    depth: usize,
    items: impl IntoIterator<Item = T>,
    mut write_item: impl FnMut(&mut W, T) -> io::Result<()>,
) -> io::Result<()> {
    let (indent, mut before) = ("  ".repeat(depth), "[");
    for item in items {
        write!(out, "{}\n{indent}  ", std::mem::replace(&mut before, ","))?;
        write_item(out, item)?;
    }
    if before == "[" { write!(out, "[]") } else { write!(out, "\n{indent}]") }
}
