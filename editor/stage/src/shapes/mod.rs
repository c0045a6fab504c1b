//! From a [`Shape`] to triangles.
//!
//! Shapes that differ only in size share one mesh, so that thousands of them are drawn in one call.

mod ink;
mod line;
mod spline;
mod text;
mod union;

use std::f32::consts::{FRAC_PI_2, TAU};
use std::sync::{Arc, LazyLock};

use glam::{Vec2, Vec3};
use image::RgbaImage;
use lissom::{Shape, Spline};
use lissom_formats::mesh::{Mesh, solids};

use self::ink::Pen;
pub(crate) use self::text::Font;
use crate::geometry::Geometry;
use crate::item::Style;

/// A mesh that is made once.
pub(crate) type Shared = LazyLock<Arc<Geometry>>;

static CUBE: Shared = LazyLock::new(|| Geometry::new(solids::cube()));
static SPHERE: Shared = LazyLock::new(|| Geometry::new(solids::capsule(1.0, 0.0)));
static CYLINDER: Shared = LazyLock::new(|| Geometry::new(solids::cylinder()));
static PLANE: Shared = LazyLock::new(|| Geometry::new(solids::square(Vec3::X, Vec3::NEG_Z)));
static SHEET: Shared = LazyLock::new(|| Geometry::new(solids::square(Vec3::X, Vec3::Y)));
static DISC: Shared = LazyLock::new(|| Geometry::new(ink::fill(&line::arc(Vec2::ZERO, 1.0, 0.0, TAU))));

/// A shape's triangles in its node's space.
#[derive(Clone, Debug)]
pub(crate) struct Form {
    pub geometry: Arc<Geometry>,
    pub scale: Vec3,
    pub image: Option<Arc<RgbaImage>>,
    /// Whether it was made to face the viewer, and so changes with the view.
    pub turns: bool,
    /// For a stroke, whether it was made to be seen through, which takes longer.
    pub see_through: Option<bool>,
}

/// The files that shapes name.
pub(crate) trait Files {
    fn font(&mut self, file: &str, bold: bool) -> &mut Font;
    fn image(&mut self, file: &str) -> Arc<RgbaImage>;
}

/// How a shape is drawn; `None` for a camera, and for a blob, which is drawn as its children are.
pub(crate) fn style(shape: &Shape) -> Option<Style> {
    match shape {
        Shape::Camera { .. } | Shape::Blob { .. } => None,
        Shape::Box { .. }
        | Shape::Sphere { .. }
        | Shape::Capsule { .. }
        | Shape::Cylinder { .. }
        | Shape::Plane { .. } => Some(Style::Solid),
        _ => Some(Style::Flat),
    }
}

/// `facing` points at the viewer, in the node's space.
pub(crate) fn form(shape: &Shape, facing: Vec3, is_see_through: bool, files: &mut impl Files) -> Form {
    let shared = |geometry: &Shared, scale: Vec3| Form {
        geometry: Arc::clone(geometry),
        scale: scale.abs(),
        image: None,
        turns: false,
        see_through: None,
    };
    let own = |mesh: Mesh| Form {
        geometry: Geometry::new(mesh),
        scale: Vec3::ONE,
        image: None,
        turns: false,
        see_through: None,
    };
    let stroked = |line: Vec<Vec3>, pen| {
        let (mesh, turns) = (ink::stroke(&line, pen, facing), ink::is_spatial(&line));
        let mesh = if is_see_through && !turns { union::without_overlaps(mesh) } else { mesh };
        Form { turns, see_through: Some(is_see_through), ..own(mesh) }
    };
    let figure = |line: Vec<Vec3>, pen: Pen| {
        if pen.thickness > 0.0 { stroked(line, pen) } else { own(ink::fill(&line)) }
    };
    let through = |kind, points: &[[f32; 3]], closed| {
        spline::flatten(kind, &points.iter().copied().map(Vec3::from).collect::<Vec<_>>(), closed)
    };
    let pen = |thickness, cap, dash, draw, erase| Pen { thickness, cap, dash, draw, erase, head: 0.0 };
    match *shape {
        Shape::Box { size } => shared(&CUBE, size.into()),
        Shape::Sphere { radius } => shared(&SPHERE, Vec3::splat(radius)),
        Shape::Capsule { radius, height } => own(solids::capsule(radius.abs(), height.abs())),
        Shape::Cylinder { radius, height } => shared(&CYLINDER, Vec3::new(radius, height, radius)),
        Shape::Plane { size: [x, z] } => shared(&PLANE, Vec3::new(x, 1.0, z)),
        Shape::Disc { radius } => shared(&DISC, Vec3::new(radius, radius, 1.0)),
        Shape::Ring { radius, thickness, cap, dash, draw, erase } => {
            stroked(line::arc(Vec2::ZERO, radius, FRAC_PI_2, -TAU), pen(thickness, cap, dash, draw, erase))
        }
        Shape::Arc { radius, start, sweep, thickness, cap, dash, draw, erase } => {
            let arc = line::arc(Vec2::ZERO, radius, start.to_radians(), sweep.to_radians());
            stroked(arc, pen(thickness, cap, dash, draw, erase))
        }
        Shape::Line { from, to, thickness, cap, dash, draw, erase } => {
            stroked(vec![from.into(), to.into()], pen(thickness, cap, dash, draw, erase))
        }
        Shape::Arrow { from, to, head, thickness, cap, dash, draw, erase } => {
            stroked(vec![from.into(), to.into()], Pen { head, ..pen(thickness, cap, dash, draw, erase) })
        }
        Shape::Rectangle { size, corner, thickness, cap, dash, draw, erase } => {
            figure(line::rectangle(size.into(), corner), pen(thickness, cap, dash, draw, erase))
        }
        Shape::Polygon { ref points, thickness, cap, dash, draw, erase } => {
            figure(through(Spline::Straight, points, true), pen(thickness, cap, dash, draw, erase))
        }
        Shape::Path { spline, ref points, closed, thickness, cap, dash, draw, erase } => {
            let (line, pen) = (through(spline, points, closed), pen(thickness, cap, dash, draw, erase));
            if closed { figure(line, pen) } else { stroked(line, pen) }
        }
        Shape::Text { ref text, size, bold, align, draw, ref file } => {
            Form { scale: Vec3::new(size, size, 1.0), ..own(files.font(file, bold).mesh(text, align, draw)) }
        }
        Shape::Image { ref file, height } => {
            let image = files.image(file);
            let width = height * image.width() as f32 / image.height() as f32;
            Form { image: Some(image), ..shared(&SHEET, Vec3::new(width, height, 1.0)) }
        }
        Shape::Camera { .. } | Shape::Blob { .. } => own(Mesh::default()),
    }
}
