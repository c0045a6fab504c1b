//! A shape's fields by kind, so that files and editors handle every shape with one piece of code.

use alloc::vec::Vec;
use core::slice;

use super::Name;

/// The value of one field of a [`Shape`](super::Shape).
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Field<'a> {
    /// A number or a vector. It is a property of the same name.
    Numbers(&'a [f32]),
    /// Each is a property: `point0`, `point1` and so on.
    Points(&'a [[f32; 3]]),
    /// Text, or the path of a file.
    Text(&'a Name),
    /// On or off.
    Flag(bool),
    /// The name of the chosen option.
    Choice(&'static str),
}

/// One field of a [`Shape`](super::Shape), to change. The kinds are those of [`Field`].
pub enum FieldMut<'a> {
    /// A number or a vector.
    Numbers(&'a mut [f32]),
    /// A list of points.
    Points(&'a mut Vec<[f32; 3]>),
    /// Text, or the path of a file.
    Text(&'a mut Name),
    /// On or off.
    Flag(&'a mut bool),
    /// One of a few options.
    Choice(&'a mut dyn Choice),
}

/// A field that holds one of a few named options.
pub trait Choice {
    /// The name of each option, as files spell it.
    fn options(&self) -> &'static [&'static str];
    /// The index of the chosen option.
    fn chosen(&self) -> usize;
    /// Chooses the option at `index`, if there is one.
    fn choose(&mut self, index: usize);
}

pub(super) trait AsField {
    fn field(&self) -> Field<'_>;
    fn field_mut(&mut self) -> FieldMut<'_>;
}

impl AsField for f32 {
    fn field(&self) -> Field<'_> {
        Field::Numbers(slice::from_ref(self))
    }
    fn field_mut(&mut self) -> FieldMut<'_> {
        FieldMut::Numbers(slice::from_mut(self))
    }
}

impl<const N: usize> AsField for [f32; N] {
    fn field(&self) -> Field<'_> {
        Field::Numbers(self)
    }
    fn field_mut(&mut self) -> FieldMut<'_> {
        FieldMut::Numbers(self)
    }
}

impl AsField for Vec<[f32; 3]> {
    fn field(&self) -> Field<'_> {
        Field::Points(self)
    }
    fn field_mut(&mut self) -> FieldMut<'_> {
        FieldMut::Points(self)
    }
}

impl AsField for Name {
    fn field(&self) -> Field<'_> {
        Field::Text(self)
    }
    fn field_mut(&mut self) -> FieldMut<'_> {
        FieldMut::Text(self)
    }
}

impl AsField for bool {
    fn field(&self) -> Field<'_> {
        Field::Flag(*self)
    }
    fn field_mut(&mut self) -> FieldMut<'_> {
        FieldMut::Flag(self)
    }
}

impl<T: Choice> AsField for T {
    fn field(&self) -> Field<'_> {
        Field::Choice(self.options()[self.chosen()])
    }
    fn field_mut(&mut self) -> FieldMut<'_> {
        FieldMut::Choice(self)
    }
}

macro_rules! choices {
    ($($(#[$doc:meta])* $choice:ident { $($(#[$option_doc:meta])* $option:ident,)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $choice {
            $($(#[$option_doc])* $option,)*
        }

        impl Choice for $choice {
            fn options(&self) -> &'static [&'static str] {
                &[$(stringify!($option),)*]
            }
            fn chosen(&self) -> usize {
                *self as usize
            }
            fn choose(&mut self, index: usize) {
                *self = *[$(Self::$option,)*].get(index).unwrap_or(self);
            }
        }
    )*};
}

choices! {
    /// How a stroke and each of its dashes end.
    Cap {
        /// With a half disc.
        Round,
        /// Cut off at the end point.
        Butt,
        /// Half the thickness past the end point.
        Square,
    }
    /// How a path's points become a curve.
    Spline {
        /// Through every point.
        CatmullRom,
        /// A point, then two handles and a point for each segment.
        Bezier,
        /// Pairs of a point and the velocity there, per segment.
        Hermite,
        /// Near the points, and through the two ends.
        BSpline,
        /// Straight from each point to the next.
        Straight,
    }
    /// Which part of each line of text is at the node's origin.
    Align {
        /// Its middle.
        Center,
        /// Its left end.
        Left,
        /// Its right end.
        Right,
    }
    /// How a camera maps depth.
    Projection {
        /// Farther things are smaller.
        Perspective,
        /// Size does not depend on distance.
        Orthographic,
    }
}
