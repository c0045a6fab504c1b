use alloc::string::String;
use core::fmt;
use core::str::FromStr;

use super::Name;

/// Something about a node that can be animated.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Property {
    /// Position in the parent: x, y, z.
    Translation,
    /// A quaternion: x, y, z, w.
    Rotation,
    /// Degrees about x, y and z. The node's final rotation is `rotation · Rz · Ry · Rx`.
    Angles,
    /// Size along x, y and z.
    Scale,
    /// Red, green and blue in sRGB, from 0 to 1.
    Color,
    /// 0 is invisible and 1 is solid.
    Opacity,
    /// One weight for each morph target.
    Weights,
    /// A parameter of the node's shape, the weight of a constraint, or a property that the user declared.
    Named(Name),
}

impl Property {
    /// The properties that every node has.
    pub const COMMON: [Self; 6] =
        [Self::Translation, Self::Rotation, Self::Angles, Self::Scale, Self::Color, Self::Opacity];

    /// How the property is spelt in a target.
    pub fn name(&self) -> &str {
        match self {
            Self::Translation => "translation",
            Self::Rotation => "rotation",
            Self::Angles => "angles",
            Self::Scale => "scale",
            Self::Color => "color",
            Self::Opacity => "opacity",
            Self::Weights => "weights",
            Self::Named(name) => name,
        }
    }

    /// How `component` is spelt after the dot: `x y z w`, `r g b` for a colour, and a number for weights.
    pub fn component_name(&self, component: u16) -> impl fmt::Display + use<> {
        let letters = match self {
            Self::Color => "rgb",
            Self::Weights => "",
            _ => "xyzw",
        };
        ComponentName(letters.chars().nth(component.into()).ok_or(component))
    }
}

struct ComponentName(Result<char, u16>);

impl fmt::Display for ComponentName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Ok(letter) => letter.fmt(f),
            Err(index) => index.fmt(f),
        }
    }
}

impl From<&str> for Property {
    fn from(name: &str) -> Self {
        let mut built_in = Self::COMMON.into_iter().chain([Self::Weights]);
        built_in.find(|property| property.name() == name).unwrap_or_else(|| Self::Named(name.into()))
    }
}

impl fmt::Display for Property {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// What a track or tween drives: `node/property`, or one component of it, `node/property.x`.
///
/// ```
/// use lissom::{Property, Target};
/// let target: Target = "rig/arm.left/translation.y".parse()?;
/// assert_eq!(target, Target::new("rig/arm.left", Property::Translation).with_component(1));
/// # Ok::<(), lissom::TargetSyntaxError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Target {
    /// The node's name.
    pub node: Name,
    /// Which of its properties.
    pub property: Property,
    /// One component, or `None` for all of them.
    pub component: Option<u16>,
}

impl Target {
    /// A whole property.
    pub fn new(node: impl Into<Name>, property: Property) -> Self {
        Self { node: node.into(), property, component: None }
    }

    /// One component of the same property.
    #[must_use]
    pub fn with_component(self, component: u16) -> Self {
        Self { component: Some(component), ..self }
    }

    /// Whether the two drive a number in common.
    pub fn overlaps(&self, other: &Self) -> bool {
        self.node == other.node
            && self.property == other.property
            && self.component.zip(other.component).is_none_or(|(a, b)| a == b)
    }
}

/// Text that does not have the form of a [`Target`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TargetSyntaxError {
    /// There is no slash, or nothing after it.
    #[error("`{0}` is not a target: write `node/property` or `node/property.x`")]
    Form(String),
    /// What follows the dot names no component.
    #[error("`{0}` is not a component: write x, y, z or w; r, g or b for a colour; or a number from 0")]
    Component(String),
}

impl FromStr for Target {
    type Err = TargetSyntaxError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (node, rest) = text
            .rsplit_once('/')
            .filter(|(_, rest)| !rest.is_empty())
            .ok_or_else(|| TargetSyntaxError::Form(text.into()))?;
        let Some((property, component)) = rest.split_once('.') else {
            return Ok(Self::new(node, rest.into()));
        };
        let index = match component {
            "x" | "r" => 0,
            "y" | "g" => 1,
            "z" | "b" => 2,
            "w" => 3,
            number => number.parse().map_err(|_| TargetSyntaxError::Component(component.into()))?,
        };
        Ok(Self::new(node, property.into()).with_component(index))
    }
}

/// For builders. Malformed text becomes a target that compiling refuses, with the reason.
impl From<&str> for Target {
    fn from(text: &str) -> Self {
        text.parse().unwrap_or_else(|_| Self::new(text, Property::Named("".into())))
    }
}

impl From<&Target> for Target {
    fn from(target: &Self) -> Self {
        target.clone()
    }
}

impl From<String> for Target {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.node, self.property)?;
        self.component.map_or(Ok(()), |index| write!(f, ".{}", self.property.component_name(index)))
    }
}
