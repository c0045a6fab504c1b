//! Meshes of the solids, about the origin.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Vec2, Vec3};
use lissom::Shape;

use super::{Mesh, Vertex};

const SIDES: u32 = 40;
/// Steps from a sphere's pole to its equator.
const STEPS: u32 = 10;

/// The mesh of a solid shape at its rest size; `None` for any other shape.
pub fn of_shape(shape: &Shape) -> Option<Mesh> {
    let (mut mesh, size) = match *shape {
        Shape::Box { size } => (cube(), size),
        Shape::Sphere { radius } => (capsule(1.0, 0.0), [radius; 3]),
        Shape::Capsule { radius, height } => (capsule(radius.abs(), height.abs()), [1.0; 3]),
        Shape::Cylinder { radius, height } => (cylinder(), [radius, height, radius]),
        Shape::Plane { size: [x, z] } => (square(Vec3::X, Vec3::NEG_Z), [x, 1.0, z]),
        _ => return None,
    };
    for vertex in &mut mesh.vertices {
        vertex.position = (Vec3::from(vertex.position) * Vec3::from(size).abs()).into();
    }
    Some(mesh)
}

/// One unit along each axis.
pub fn cube() -> Mesh {
    let mut mesh = Mesh::default();
    for axis in 0..3 {
        let [normal, across, up] = [0, 1, 2].map(|turn| Vec3::AXES[(axis + turn) % 3]);
        add_square(&mut mesh, normal / 2.0, across, up);
        add_square(&mut mesh, -normal / 2.0, up, across);
    }
    mesh
}

/// A square with the edges `across` and `up`, which shows a whole image.
pub fn square(across: Vec3, up: Vec3) -> Mesh {
    let mut mesh = Mesh::default();
    add_square(&mut mesh, Vec3::ZERO, across, up);
    mesh
}

fn add_square(mesh: &mut Mesh, center: Vec3, across: Vec3, up: Vec3) {
    let first = mesh.vertices.len() as u32;
    mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
    mesh.vertices.extend([[0.0, 1.0], [1.0, 1.0], [1.0, 0.0], [0.0, 0.0]].map(|uv| Vertex {
        uv,
        ..Vertex::new(center + across * (uv[0] - 0.5) + up * (0.5 - uv[1]), across.cross(up))
    }));
}

/// A sphere when `height` is 0.
pub fn capsule(radius: f32, height: f32) -> Mesh {
    let half = |from: f32, center: f32| {
        (0..=STEPS).map(move |step| {
            let normal = Vec2::from_angle(from + FRAC_PI_2 * step as f32 / STEPS as f32);
            (normal * radius + Vec2::Y * center, normal)
        })
    };
    lathe(half(-FRAC_PI_2, -height / 2.0).chain(half(0.0, height / 2.0)), SIDES)
}

/// Of radius 1 and height 1.
pub fn cylinder() -> Mesh {
    let profile = [(0.0, -0.5, -Vec2::Y), (1.0, -0.5, -Vec2::Y), (1.0, -0.5, Vec2::X)];
    let top = profile.map(|(x, y, normal)| (x, -y, normal.abs())).into_iter().rev();
    lathe(profile.into_iter().chain(top).map(|(x, y, normal)| (Vec2::new(x, y), normal)), SIDES)
}

/// A faceted spindle from the origin to y = 1, of radius 1 at its widest.
pub fn bone() -> Mesh {
    lathe([Vec2::ZERO, Vec2::new(1.0, 0.18), Vec2::Y].into_iter().map(|point| (point, Vec2::ZERO)), 4)
}

/// A coarse sphere of radius 1.
pub fn joint() -> Mesh {
    let normals = (-3..=3).map(|step| Vec2::from_angle(FRAC_PI_2 * step as f32 / 3.0));
    lathe(normals.map(|normal| (normal, normal)), 14)
}

/// Turns a rising profile of points and normals about y.
fn lathe(profile: impl Iterator<Item = (Vec2, Vec2)>, sides: u32) -> Mesh {
    let mut mesh = Mesh::default();
    for (ring, (point, normal)) in (0..).zip(profile) {
        for side in 0..sides {
            let (sin, cos) = (TAU * side as f32 / sides as f32).sin_cos();
            let turn = |flat: Vec2| Vec3::new(flat.x * sin, flat.y, flat.x * cos);
            mesh.vertices.push(Vertex::new(turn(point), turn(normal)));
            if ring > 0 {
                let [a, b] = [side, (side + 1) % sides].map(|side| ring * sides + side);
                mesh.indices.extend([a - sides, b - sides, b, a - sides, b, a]);
            }
        }
    }
    mesh
}

#[cfg(test)]
mod tests {
    use std::f32::consts::PI;

    use super::*;

    #[test]
    fn solids_face_outwards_and_hold_their_volumes() {
        let capsule_volume = PI * (4.0 / 3.0 + 2.0);
        for (mesh, expected) in [(cube(), 1.0), (cylinder(), PI), (capsule(1.0, 2.0), capsule_volume)] {
            let corner = |index: u32| Vec3::from(mesh.vertices[index as usize].position);
            let cone = |ids: &[u32]| corner(ids[0]).dot(corner(ids[1]).cross(corner(ids[2]))) / 6.0;
            let volume: f32 = mesh.indices.chunks(3).map(cone).sum();
            assert!((volume / expected - 1.0).abs() < 0.01, "{volume} is not {expected}");
        }
    }
}
