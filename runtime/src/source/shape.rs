use alloc::borrow::Cow;
use alloc::vec::Vec;
use alloc::{format, vec};

use super::shape_field::AsField;
use super::{Align, Cap, Field, FieldMut, Name, Projection, Spline};

/// Declares [`Shape`] and its table of fields from one list.
macro_rules! shapes {
    ($(
        $(#[$doc:meta])*
        $shape:ident { $($(#[$field_doc:meta])* $field:ident: $kind:ty = $default:expr,)* }
    )*) => {
        /// What a node looks like on the stage. Each number is a property of the node, such as `ball/radius`.
        ///
        /// Flat shapes lie in the node's xy plane and are not lit.
        #[derive(Clone, Debug, PartialEq)]
        pub enum Shape {
            $($(#[$doc])* $shape { $($(#[$field_doc])* $field: $kind,)* },)*
        }

        impl Shape {
            /// One of each shape, with its default fields.
            pub fn all() -> Vec<Self> {
                vec![$(Self::$shape { $($field: $default,)* },)*]
            }

            /// The variant's name, as files spell it.
            pub fn name(&self) -> &'static str {
                match self {
                    $(Self::$shape { .. } => stringify!($shape),)*
                }
            }

            /// The name and value of each field.
            pub fn fields(&self) -> Vec<(&'static str, Field<'_>)> {
                match self {
                    $(Self::$shape { $($field,)* } => vec![$((stringify!($field), $field.field()),)*],)*
                }
            }

            /// The field called `name`, to change.
            pub fn field_mut(&mut self, name: &str) -> Option<FieldMut<'_>> {
                match self {
                    $($(Self::$shape { $field, .. } if name == stringify!($field) => Some($field.field_mut()),)*)*
                    _ => None,
                }
            }
        }
    };
}

shapes! {
    /// A box about the node's origin.
    Box {
        /// Its extent along x, y and z.
        size: [f32; 3] = [1.0; 3],
    }
    /// A ball about the node's origin.
    Sphere {
        /// Half its width.
        radius: f32 = 0.5,
    }
    /// A cylinder along y with a half sphere on each end.
    Capsule {
        /// Half its width.
        radius: f32 = 0.25,
        /// The distance between the centres of the half spheres.
        height: f32 = 1.0,
    }
    /// A cylinder along y.
    Cylinder {
        /// Half its width.
        radius: f32 = 0.5,
        /// Its extent along y.
        height: f32 = 1.0,
    }
    /// A flat rectangle that faces up.
    Plane {
        /// Its extent along x and z.
        size: [f32; 2] = [1.0; 2],
    }
    /// A filled circle.
    Disc {
        /// Half its width.
        radius: f32 = 0.5,
    }
    /// A circle's outline, drawn clockwise from the top.
    Ring {
        /// From the centre to the middle of the stroke.
        radius: f32 = 0.5,
        /// The width of the stroke.
        thickness: f32 = 0.04,
        /// How the stroke and its dashes end.
        cap: Cap = Cap::Round,
        /// The length of each dash and each gap. With no gap the stroke is whole.
        dash: [f32; 2] = [0.0; 2],
        /// How much of the stroke is drawn, from 0 to 1.
        draw: f32 = 1.0,
        /// How much is then rubbed out from the start, from 0 to 1.
        erase: f32 = 0.0,
    }
    /// Part of a ring.
    Arc {
        /// From the centre to the middle of the stroke.
        radius: f32 = 0.5,
        /// Where it starts, in degrees anticlockwise from x.
        start: f32 = 0.0,
        /// How far it turns, in degrees.
        sweep: f32 = 270.0,
        /// The width of the stroke.
        thickness: f32 = 0.04,
        /// How the stroke and its dashes end.
        cap: Cap = Cap::Round,
        /// The length of each dash and each gap. With no gap the stroke is whole.
        dash: [f32; 2] = [0.0; 2],
        /// How much of the stroke is drawn, from 0 to 1.
        draw: f32 = 1.0,
        /// How much is then rubbed out from the start, from 0 to 1.
        erase: f32 = 0.0,
    }
    /// A straight stroke.
    Line {
        /// Where it starts.
        from: [f32; 3] = [0.0; 3],
        /// Where it ends.
        to: [f32; 3] = [1.0, 0.0, 0.0],
        /// The width of the stroke.
        thickness: f32 = 0.04,
        /// How the stroke and its dashes end.
        cap: Cap = Cap::Round,
        /// The length of each dash and each gap. With no gap the stroke is whole.
        dash: [f32; 2] = [0.0; 2],
        /// How much of the stroke is drawn, from 0 to 1.
        draw: f32 = 1.0,
        /// How much is then rubbed out from the start, from 0 to 1.
        erase: f32 = 0.0,
    }
    /// A line with a head at its end.
    Arrow {
        /// Where it starts.
        from: [f32; 3] = [0.0; 3],
        /// Where it ends.
        to: [f32; 3] = [1.0, 0.0, 0.0],
        /// The length of the head.
        head: f32 = 0.2,
        /// The width of the stroke.
        thickness: f32 = 0.04,
        /// How the stroke and its dashes end.
        cap: Cap = Cap::Round,
        /// The length of each dash and each gap. With no gap the stroke is whole.
        dash: [f32; 2] = [0.0; 2],
        /// How much of the stroke is drawn, from 0 to 1.
        draw: f32 = 1.0,
        /// How much is then rubbed out from the start, from 0 to 1.
        erase: f32 = 0.0,
    }
    /// A rectangle with rounded corners.
    Rectangle {
        /// Its extent along x and y.
        size: [f32; 2] = [1.6, 1.0],
        /// The radius of its corners.
        corner: f32 = 0.1,
        /// The width of the outline. At 0 the shape is filled instead.
        thickness: f32 = 0.0,
        /// How the stroke and its dashes end.
        cap: Cap = Cap::Round,
        /// The length of each dash and each gap. With no gap the stroke is whole.
        dash: [f32; 2] = [0.0; 2],
        /// How much of the stroke is drawn, from 0 to 1.
        draw: f32 = 1.0,
        /// How much is then rubbed out from the start, from 0 to 1.
        erase: f32 = 0.0,
    }
    /// A closed figure with straight sides, which may be concave.
    Polygon {
        /// Its corners in order.
        points: Vec<[f32; 3]> = vec![[-0.5, -0.4, 0.0], [0.5, -0.4, 0.0], [0.0, 0.5, 0.0]],
        /// The width of the outline. At 0 the shape is filled instead.
        thickness: f32 = 0.0,
        /// How the stroke and its dashes end.
        cap: Cap = Cap::Round,
        /// The length of each dash and each gap. With no gap the stroke is whole.
        dash: [f32; 2] = [0.0; 2],
        /// How much of the stroke is drawn, from 0 to 1.
        draw: f32 = 1.0,
        /// How much is then rubbed out from the start, from 0 to 1.
        erase: f32 = 0.0,
    }
    /// A spline, flat or in space.
    Path {
        /// What the points mean.
        spline: Spline = Spline::CatmullRom,
        /// Its control points.
        points: Vec<[f32; 3]> = vec![[-1.0, 0.0, 0.0], [-0.4, 0.5, 0.0], [0.4, -0.5, 0.0], [1.0, 0.0, 0.0]],
        /// Whether it returns to its start.
        closed: bool = false,
        /// The width of the stroke. At 0 a closed path is filled instead.
        thickness: f32 = 0.04,
        /// How the stroke and its dashes end.
        cap: Cap = Cap::Round,
        /// The length of each dash and each gap. With no gap the stroke is whole.
        dash: [f32; 2] = [0.0; 2],
        /// How much of the stroke is drawn, from 0 to 1.
        draw: f32 = 1.0,
        /// How much is then rubbed out from the start, from 0 to 1.
        erase: f32 = 0.0,
    }
    /// Lines of text, centred vertically on the node's origin.
    Text {
        /// What it says.
        text: Name = "Text".into(),
        /// The font size, which is a little more than the height of a capital.
        size: f32 = 0.5,
        /// Whether the letters are heavy.
        bold: bool = false,
        /// Which part of each line is at the origin.
        align: Align = Align::Center,
        /// How much of the text is typed, from 0 to 1.
        draw: f32 = 1.0,
        /// A TrueType or OpenType file, relative to the document. When empty, the built-in font.
        file: Name = "".into(),
    }
    /// A picture, tinted by the node's colour.
    Image {
        /// A PNG or JPEG file, relative to the document.
        file: Name = "".into(),
        /// Its extent along y. The width follows from the picture.
        height: f32 = 1.0,
    }
    /// Looks along its negative z. A render sees through the first camera whose opacity is above 0.
    Camera {
        /// How it maps depth.
        projection: Projection = Projection::Perspective,
        /// The vertical field of view in perspective, in degrees.
        fov: f32 = 35.0,
        /// The height of the view when orthographic.
        height: f32 = 9.0,
        /// The colour behind everything, in sRGB.
        background: [f32; 3] = Shape::BACKGROUND,
        /// The background's opacity in formats that have alpha.
        background_opacity: f32 = 0.0,
        /// The strength of the shadow that solids cast on the ground.
        shadow: f32 = 1.0,
    }
    /// Draws its child spheres, or discs, as metaballs that merge and part like liquid.
    Blob {
        /// How far each is felt beyond its surface, in radii, from 0.05 to 4.
        spread: f32 = 1.0,
        /// Cells along the longest side of the mesh's grid, from 4 to 192.
        resolution: f32 = 64.0,
    }
}

impl Shape {
    /// A camera's background unless it says otherwise.
    pub const BACKGROUND: [f32; 3] = [0.11, 0.12, 0.16];

    /// The name of the property that is point `index` of a polygon or path.
    pub fn point_name(index: usize) -> Cow<'static, str> {
        format!("point{index}").into()
    }

    /// The name and rest value of each field that can be animated.
    pub fn parameters(&self) -> Vec<(Cow<'static, str>, &[f32])> {
        let mut all = Vec::new();
        for (name, field) in self.fields() {
            match field {
                Field::Numbers(numbers) => all.push((name.into(), numbers)),
                Field::Points(points) => {
                    all.extend(
                        points.iter().enumerate().map(|(index, at)| (Self::point_name(index), &at[..])),
                    );
                }
                Field::Text(_) | Field::Flag(_) | Field::Choice(_) => {}
            }
        }
        all
    }

    /// The rest value of the parameter called `name`.
    pub fn parameter_mut(&mut self, name: &str) -> Option<&mut [f32]> {
        let point = name.strip_prefix("point").and_then(|index| index.parse::<usize>().ok());
        match self.field_mut(if point.is_some() { "points" } else { name })? {
            FieldMut::Numbers(numbers) => Some(numbers),
            FieldMut::Points(points) => Some(points.get_mut(point?)?),
            FieldMut::Text(_) | FieldMut::Flag(_) | FieldMut::Choice(_) => None,
        }
    }

    /// The file that the shape refers to, if it names one.
    pub fn file(&self) -> Option<&Name> {
        match self {
            Self::Text { file, .. } | Self::Image { file, .. } if !file.is_empty() => Some(file),
            _ => None,
        }
    }

    /// The same, to change.
    pub fn file_mut(&mut self) -> Option<&mut Name> {
        match self {
            Self::Text { file, .. } | Self::Image { file, .. } if !file.is_empty() => Some(file),
            _ => None,
        }
    }
}
