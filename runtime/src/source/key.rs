use super::Value;
use crate::Time;

/// How a key's slopes are found. Slopes are per second, with one number for each of the value's.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Tangent {
    /// Never overshoots: PCHIP's slope, flat at peaks and at the ends.
    #[default]
    Auto,
    /// Catmull-Rom: the slope of the line through the keys on either side.
    Smooth,
    /// Zero.
    Flat,
    /// One slope for both sides.
    Slope(Value),
    /// The slope arriving, then the slope leaving.
    Broken(Value, Value),
}

impl Tangent {
    /// The slopes arriving and leaving, where they are written out.
    pub fn written(&self) -> Option<(&Value, &Value)> {
        match self {
            Self::Slope(slope) => Some((slope, slope)),
            Self::Broken(arriving, leaving) => Some((arriving, leaving)),
            Self::Auto | Self::Smooth | Self::Flat => None,
        }
    }
}

/// The shape of the segment that leaves a key.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Interpolation {
    /// A cubic that follows both keys' slopes.
    #[default]
    Hermite,
    /// A straight line; between rotations, a turn at a constant rate.
    Linear,
    /// The value holds until the next key.
    Step,
}

/// A value at a time.
///
/// ```
/// use lissom::{Key, Tangent};
/// let key = Key::new(0.5, 2.0).slope(-4.0);
/// assert_eq!(key.tangent, Tangent::Slope((-4.0).into()));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Key {
    /// Zero or later.
    pub time: Time,
    /// As many numbers as the target has.
    pub value: Value,
    /// Its slopes.
    pub tangent: Tangent,
    /// How far the arriving and the leaving handle reach, each as a share of its segment from 0 to 1.
    pub weights: [f32; 2],
    /// The segment that leaves this key.
    pub interpolation: Interpolation,
}

impl Key {
    /// The handle weights of a plain Hermite key.
    pub const PLAIN_WEIGHTS: [f32; 2] = [1.0 / 3.0; 2];

    /// A Hermite key with an automatic slope.
    pub fn new(time: impl Into<Time>, value: impl Into<Value>) -> Self {
        Self {
            time: time.into(),
            value: value.into(),
            tangent: Tangent::Auto,
            weights: Self::PLAIN_WEIGHTS,
            interpolation: Interpolation::Hermite,
        }
    }

    /// The same key with another tangent.
    #[must_use]
    pub fn tangent(self, tangent: Tangent) -> Self {
        Self { tangent, ..self }
    }

    /// The same key with a written slope.
    #[must_use]
    pub fn slope(self, slope: impl Into<Value>) -> Self {
        self.tangent(Tangent::Slope(slope.into()))
    }

    /// The same key with weighted handles.
    #[must_use]
    pub fn weights(self, arriving: f32, leaving: f32) -> Self {
        Self { weights: [arriving, leaving], ..self }
    }

    /// The same key with another kind of segment after it.
    #[must_use]
    pub fn interpolation(self, interpolation: Interpolation) -> Self {
        Self { interpolation, ..self }
    }
}
