//! What the games' windows share: opening a document and drawing solid shapes.

use std::error::Error;
use std::f32::consts::{FRAC_PI_2, TAU};
use std::path::{Path, PathBuf};

use lissom::{Matrix, NodeId, Pose, Shape, World};
use lissom_formats::Document;
use macroquad::prelude::*;

pub type Outcome = Result<(), Box<dyn Error>>;

pub const SKY: Color = Color::new(0.1, 0.11, 0.15, 1.0);

/// Opens a window and plays `game` in it, on the file that the command line names or else on `sample`.
pub fn run<F: Future<Output = Outcome> + 'static>(title: &str, sample: &str, game: fn(Document) -> F) {
    let document = lissom_formats::load(file(sample)).unwrap_or_else(|error| fail(&error));
    open(title, game(document));
}

/// The file that the command line names, or else `sample`.
pub fn file(sample: &str) -> PathBuf {
    let beside_sources = || Path::new(env!("CARGO_MANIFEST_DIR")).join(sample);
    std::env::args_os().nth(1).map_or_else(beside_sources, PathBuf::from)
}

/// Opens a window and plays `game` in it.
pub fn open(title: &str, game: impl Future<Output = Outcome> + 'static) {
    let window =
        Conf { window_title: title.into(), window_width: 1100, window_height: 680, ..Conf::default() };
    macroquad::Window::from_config(Conf { sample_count: 4, ..window }, async move {
        game.await.unwrap_or_else(|error| fail(&*error));
    });
}

fn fail(error: &dyn Error) -> ! {
    eprintln!("error: {error}");
    std::process::exit(1)
}

pub fn caption(headline: &str, help: &str) {
    set_default_camera();
    draw_text(headline, 28.0, 48.0, 32.0, WHITE);
    draw_text(help, 28.0, screen_height() - 28.0, 16.0, LIGHTGRAY);
}

/// Draws a document's solid shapes in `pose`, each under the transform that `place` gives for its node.
pub fn draw_pose(document: &Document, pose: &Pose, place: impl Fn(NodeId) -> Matrix) {
    let world = World::from(pose);
    for (id, node) in pose.rig().nodes().zip(document.scene.nodes.iter()) {
        if let Some(shape) = &node.shape {
            draw_shape(shape, &[place(id), world.matrix(id)], pose.color(id));
        }
    }
}

/// Draws a shape under transforms, outermost first, with one light.
pub fn draw_shape(shape: &Shape, transforms: &[Matrix], color: [f32; 3]) {
    let matrix: Mat4 = transforms.iter().map(|matrix| Mat4::from_cols_array_2d(&matrix.0)).product();
    let (corners, row) = surface(shape);
    let (to_normal, sun) = (matrix.inverse().transpose(), vec3(0.4, 0.8, 0.5).normalize());
    let vertex = |(position, normal): &(Vec3, Vec3)| {
        let light = 0.68 + 0.36 * to_normal.transform_vector3(*normal).normalize_or_zero().dot(sun);
        let color = Color::from_vec((Vec3::from(color) * light).min(Vec3::ONE).extend(1.0));
        Vertex::new2(matrix.transform_point3(*position), Vec2::ZERO, color)
    };
    // A box's faces are separate strips.
    let is_joined = |at: &usize| !(at + 1).is_multiple_of(row) && (row > 2 || at.is_multiple_of(4));
    let quads = (0..corners.len().saturating_sub(row)).filter(is_joined);
    let indices =
        quads.flat_map(|at| [0, 1, row, 1, row + 1, row].map(|offset| (at + offset) as u16)).collect();
    draw_mesh(&Mesh { vertices: corners.iter().map(vertex).collect(), indices, texture: None });
}

/// Positions and normals in rows, and the length of a row.
fn surface(shape: &Shape) -> (Vec<(Vec3, Vec3)>, usize) {
    match *shape {
        Shape::Sphere { radius } => lathe(radius, 0.0, radius),
        Shape::Capsule { radius, height } => lathe(radius, height, radius),
        Shape::Cylinder { radius, height } => lathe(radius, height, 0.0),
        Shape::Box { size } => cuboid(size.into()),
        Shape::Plane { size: [x, z] } => cuboid(vec3(x, 0.0, z)),
        _ => (Vec::new(), 1),
    }
}

/// A cylinder whose ends bulge by `dome`.
fn lathe(radius: f32, height: f32, dome: f32) -> (Vec<(Vec3, Vec3)>, usize) {
    const AROUND: usize = 28;
    const RINGS: i8 = 6;
    let lower = (-RINGS..=0).map(|ring| (ring, -height / 2.0));
    let rings = lower.chain((0..=RINGS).map(|ring| (ring, height / 2.0))).flat_map(|(ring, y)| {
        let (up, out) = (f32::from(ring) / f32::from(RINGS) * FRAC_PI_2).sin_cos();
        (0..=AROUND).map(move |step| {
            let (z, x) = (step as f32 / AROUND as f32 * TAU).sin_cos();
            let normal = vec3(x * out, up, z * out);
            let is_flat = dome == 0.0 && ring != 0;
            (normal * vec3(radius, dome, radius) + Vec3::Y * y, if is_flat { Vec3::Y * up } else { normal })
        })
    });
    (rings.collect(), AROUND + 1)
}

fn cuboid(size: Vec3) -> (Vec<(Vec3, Vec3)>, usize) {
    let faces = Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]).flat_map(|normal| {
        let (across, along) = (normal.yzx(), normal.zxy());
        [-across - along, across - along, along - across, across + along]
            .map(|to| ((normal + to) * size / 2.0, normal))
    });
    (faces.collect(), 2)
}
