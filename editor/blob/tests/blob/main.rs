//! Blob meshes, against geometry worked out separately.

use std::collections::HashMap;
use std::f32::consts::PI;

use fastrand::Rng;
use glam::{Affine3A, Quat, Vec3};
use lissom_blob::{Ball, Field, Surface};

fn ball(center: Vec3, radius: f32) -> Ball {
    Ball::new(Affine3A::from_scale_rotation_translation(Vec3::splat(radius), Quat::IDENTITY, center))
}

/// Stretched and turned, and small enough against the grid that every ambiguous case comes up.
fn random_balls(rng: &mut Rng, depth: f32) -> Vec<Ball> {
    let count = rng.usize(1..60);
    let mut any = || Vec3::new(rng.f32(), rng.f32(), rng.f32());
    let mut ball = |_| {
        let (scale, turn) = (any() * 0.12 + 0.02, Quat::from_scaled_axis(any() * 3.0));
        Ball::new(Affine3A::from_scale_rotation_translation(scale, turn, any() * Vec3::new(1.0, 1.0, depth)))
    };
    (0..count).map(&mut ball).collect()
}

fn triangles(surface: &Surface) -> impl Iterator<Item = [Vec3; 3]> {
    let corner = |index: u32| surface.points[index as usize].position;
    surface.indices.chunks(3).map(move |own| [corner(own[0]), corner(own[1]), corner(own[2])])
}

fn volume(surface: &Surface) -> f32 {
    triangles(surface).map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum()
}

/// The edges that no triangle runs along the other way. None may be run along twice the same way.
fn rim(surface: &Surface) -> Vec<(u32, u32)> {
    let mut uses = HashMap::new();
    for own in surface.indices.chunks(3) {
        (0..3).for_each(|side| *uses.entry((own[side], own[(side + 1) % 3])).or_insert(0) += 1);
    }
    assert!(uses.values().all(|count| *count == 1));
    uses.keys().copied().filter(|(from, to)| !uses.contains_key(&(*to, *from))).collect()
}

#[test]
fn a_lone_ball_has_its_own_radius_and_outward_normals_at_any_spread() {
    for spread in [0.3, 1.0, 2.0] {
        let center = Vec3::new(3.0, -1.0, 0.5);
        let surface = Field::new([ball(center, 0.7)], spread).solid(64);
        for point in &surface.points {
            assert!((point.position.distance(center) / 0.7 - 1.0).abs() < 2e-3, "{point:?}");
            assert!(point.normal.distance((point.position - center).normalize()) < 0.03, "{point:?}");
        }
        assert!((volume(&surface) / (4.0 / 3.0 * PI * 0.7_f32.powi(3)) - 1.0).abs() < 0.01);
    }
}

#[test]
fn a_lone_disc_has_its_own_radius_and_area() {
    let surface = Field::new([ball(Vec3::X, 0.5)], 1.0).flat(128);
    let area: f32 = triangles(&surface).map(|[a, b, c]| (b - a).cross(c - a).z / 2.0).sum();
    assert!((area / (PI * 0.25) - 1.0).abs() < 1e-3);
    let on_rim = |(from, _): &(u32, u32)| surface.points[*from as usize].position.distance(Vec3::X);
    assert!(rim(&surface).iter().all(|edge| (on_rim(edge) - 0.5).abs() < 1e-4));
}

#[test]
fn solids_are_closed_and_are_what_every_cell_gives() {
    for seed in 0..40 {
        let rng = &mut Rng::with_seed(seed);
        let (field, cells) = (Field::new(random_balls(rng, 1.0), rng.f32() * 1.5), rng.usize(4..18));
        let (quick, plain) = (field.solid(cells), field.solid_from_every_cell(cells));
        assert_eq!(rim(&quick), [], "seed {seed}");
        assert_eq!(quick.indices, plain.indices, "seed {seed}");
        assert!((volume(&quick) - volume(&plain)).abs() < 1e-4 && volume(&quick) >= 0.0, "seed {seed}");
    }
}

#[test]
fn flat_figures_have_no_seams() {
    for seed in 0..40 {
        let rng = &mut Rng::with_seed(seed);
        let field = Field::new(random_balls(rng, 0.0), 1.0);
        let surface = field.flat(100);
        // A seam would show as a rim with no outside within a cell, which is under 0.02, along x or y.
        let is_on_outline = |index: u32| {
            let at = surface.points[index as usize].position;
            let mut around =
                (-40..=40).flat_map(|step| [Vec3::X, Vec3::Y].map(|axis| axis * step as f32 / 2e3));
            around.any(|offset| field.value(at + offset) <= 1.0)
        };
        assert!(rim(&surface).into_iter().all(|(from, _)| is_on_outline(from)), "seed {seed}");
        assert!(triangles(&surface).all(|[a, b, c]| (b - a).cross(c - a).z >= -1e-8), "seed {seed}");
    }
}

#[test]
fn two_balls_merge_where_each_gives_half_the_level() {
    // (1 − d²/4)³ = (3/4)³ / 2 at a distance d from each.
    let parting = 2.0 * (1.0 - 0.75 * 0.5_f32.cbrt()).sqrt();
    let bodies = |distance: f32| {
        let surface = Field::new([-1.0, 1.0].map(|side| ball(Vec3::X * side * distance, 1.0)), 1.0).solid(64);
        // Euler: a closed body with no holes has two more points than half its triangles.
        (surface.points.len() - surface.indices.len() / 6) / 2
    };
    assert_eq!((bodies(parting * 0.98), bodies(parting * 1.02)), (1, 2));
}

#[test]
fn balls_with_no_size_or_strength_leave_nothing() {
    let gone = Ball { strength: 0.0, ..ball(Vec3::ZERO, 1.0) };
    let field = Field::new([ball(Vec3::ZERO, 0.0), ball(Vec3::NAN, 1.0), gone], f32::NAN);
    assert_eq!((field.solid(64), field.flat(64)), Default::default());
}
