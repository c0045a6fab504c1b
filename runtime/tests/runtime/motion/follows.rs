use std::f64::consts::TAU;

use fastrand::Rng;
use glam::{DQuat, DVec3};
use lissom::*;

use super::scenes::{path, vector};
use super::*;

fn along(shape: Shape, follow: Follow) -> Animation {
    let scene = Scene::new([Node::new("a"), Node { shape: Some(shape), ..Node::new("path") }]);
    scene.with("it", Timeline::new().then(follow)).compile().unwrap().animation("it").unwrap().clone()
}

fn whole() -> Follow {
    Follow::new("a", "path", 1.0)
}

fn ring(radius: f32) -> Shape {
    Shape::Ring { radius, thickness: 0.1, cap: Cap::Round, dash: [0.0; 2], draw: 1.0, erase: 0.0 }
}

fn turn(animation: &Animation, time: f64) -> DQuat {
    wide(&animation.value(animation.rig().channel("a/rotation").unwrap(), s(time)))
}

#[test]
fn the_speed_is_the_length_over_the_time_within_a_thousandth_and_the_place_is_on_the_curve() {
    for seed in 0..30 {
        let rng = &mut Rng::with_seed(seed);
        let mut points: Vec<_> = (0..7).map(|_| vector(rng)).collect();
        // Flat, with a handle of no length, or with a true cusp.
        match seed % 4 {
            1 => points.iter_mut().for_each(|point| point[2] = 0.0),
            2 => points[1] = points[0],
            3 => points[..4].copy_from_slice(&[[0.0; 3], [1.0, 1.0, 0.0], [0.0, 1.0, 0.0], [1.0, 0.0, 0.0]]),
            _ => {}
        }
        let bezier = |index: usize| {
            let (own, t) = (&points[index / 4000 * 3..], (index % 4000) as f64 / 4000.0);
            let shares = [(1.0 - t).powi(3), 3.0 * t * (1.0 - t).powi(2), 3.0 * t * t * (1.0 - t), t.powi(3)];
            own.iter().zip(shares).map(|(point, share)| super::reference::wide(point) * share).sum::<DVec3>()
        };
        let line: Vec<_> = (0..=8000).map(bezier).collect();
        let length: f64 = line.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
        let (animation, mut gone) = (along(path(Spline::Bezier, points.clone(), false), whole()), 0.0);
        for (index, pair) in line.windows(2).enumerate() {
            gone += pair[0].distance(pair[1]);
            if index % 37 == 0 {
                assert_near(motion(&animation, 1, s(gone / length)).length() / length, 1.0, 1e-3);
                assert_close(motion(&animation, 0, s(gone / length)), pair[1], 5e-4);
            }
        }
    }
}

#[test]
fn an_ease_paces_the_distance_and_a_closed_path_laps() {
    let orbit = along(ring(2.0), whole().between(0.0, -2.5).ease(Ease::default()));
    for time in [0.1, 0.5, 0.77, 1.0] {
        let angle = TAU / 4.0 + 2.5 * TAU * time * time * (3.0 - 2.0 * time);
        assert_close(motion(&orbit, 0, s(time)), [2.0 * angle.cos(), 2.0 * angle.sin(), 0.0], 1e-4);
    }
}

#[test]
fn an_open_path_carries_straight_on_and_ends_exactly() {
    let corner = || path(Spline::Straight, vec![[0.0; 3], [3.0, 0.0, 0.0], [3.0, 1.0, 0.0]], false);
    let beyond = along(corner(), whole().between(-0.5, 1.5));
    for (time, want) in [(0.0, [-2.0, 0.0, 0.0]), (0.625, [3.0, 0.0, 0.0]), (1.0, [3.0, 3.0, 0.0])] {
        assert_close(motion(&beyond, 0, s(time)), want, 1e-6);
    }
    assert_eq!(motion(&along(corner(), whole()), 0, s(1.0)), DVec3::new(3.0, 1.0, 0.0));
}

#[test]
fn it_faces_the_way_it_goes_and_never_turns_much_faster_than_the_path() {
    for seed in 0..12 {
        let rng = &mut Rng::with_seed(seed);
        let shape = path(Spline::BSpline, (0..6).map(|_| vector(rng)).collect(), true);
        let animation =
            along(shape, whole().between(0.5, [1.6, -0.6][seed as usize % 2]).face([0.0, 0.0, 1.0]));
        let heading = |time| motion(&animation, 1, s(time)).normalize();
        for time in (0..1000).map(|index| f64::from(index) / 1e3) {
            assert_close(turn(&animation, time) * DVec3::Z, heading(time), 3e-3);
            let bend = heading(time).angle_between(heading(time + 1e-3)).to_degrees();
            assert!(
                degrees_between(turn(&animation, time), turn(&animation, time + 1e-3)) < 3.0 * bend + 1.0
            );
        }
    }
}

#[test]
fn it_loops_the_loop_and_stays_level_up_a_spiral() {
    let looping = along(ring(1.0), whole().face([1.0, 0.0, 0.0]));
    for time in [0.0, 0.25, 0.5, 0.8] {
        assert!(degrees_between(turn(&looping, time), DQuat::from_rotation_z(-TAU * time)) < 0.1);
    }
    // Drifting sideways, it misses the vertical, and must still come over the top upside down.
    let coil = (0..=16).map(|index| index as f32 * TAU as f32 / 16.0).map(|a| [a.sin(), -a.cos(), a * 0.1]);
    let drifting = along(path(Spline::CatmullRom, coil.collect(), false), whole().face([0.0, 0.0, 1.0]));
    assert!((turn(&drifting, 0.5) * DVec3::Y).y < -0.95 && (turn(&drifting, 1.0) * DVec3::Y).y > 0.95);
    let helix = (0..40).map(|index| index as f32 * 0.4).map(|angle| [angle.cos(), angle * 0.5, angle.sin()]);
    let climbing = along(path(Spline::CatmullRom, helix.collect(), false), whole().face([0.0, 0.0, 1.0]));
    for time in [0.2, 0.6, 1.0] {
        assert!(
            (turn(&climbing, time) * DVec3::X).y.abs() < 1e-3 && (turn(&climbing, time) * DVec3::Y).y > 0.8
        );
    }
}

#[test]
fn the_path_is_followed_where_it_lies_whatever_the_parents() {
    let holder =
        Node { translation: [5.0, 0.0, 0.0], angles: [0.0, 0.0, 90.0], scale: [2.0; 3], ..Node::new("b") };
    let track =
        Node { translation: [0.0, 0.0, 3.0], scale: [3.0; 3], shape: Some(ring(1.0)), ..Node::new("path") };
    let library =
        Scene::new([Node::child("a", "b"), holder, track]).with("it", Timeline::new().then(whole()));
    let (library, mut world) = (library.compile().unwrap(), World::default());
    world.update(&pose_at(&library, "it", s(0.25), &[]));
    assert_all_near(&world.position(library.rig().node("a").unwrap()), &[3.0, 0.0, 3.0], 1e-5);
}

#[test]
fn what_cannot_be_followed_is_refused() {
    assert_refused(Follow::new("a", "dot", 1.0), "`path`: the path has no length");
    assert_refused(Follow::new("a", "b", 1.0), "`b` is not a Path");
    assert_refused(Follow::new("dot", "dot", 1.0), "a node cannot follow itself");
    assert_refused(Follow::new("a", "dot", 1.0).face([0.0; 3]), "`face`: an axis cannot be all zeros");
}
