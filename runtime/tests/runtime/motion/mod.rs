//! Throws, springs, wiggles and paths, against numerical integration and geometry.

mod follows;
mod reference;
pub mod scenes;
mod springs;
mod throws;
mod wiggles;

use glam::{DVec3, Vec3};
use lissom::*;

use crate::support::*;

const PLACE: &str = "a/translation";

fn compiled(timeline: Timeline) -> Animation {
    scene(&["a", "b"]).with("it", timeline).compile().unwrap().animation("it").unwrap().clone()
}

fn alone(step: impl Into<Step>) -> Animation {
    compiled(Timeline::new().then(step))
}

/// The derivative of this order of `a`'s translation.
fn motion(animation: &Animation, order: usize, time: Time) -> DVec3 {
    let channel = animation.rig().channel(PLACE).unwrap();
    Vec3::from([0, 1, 2].map(|axis| animation.derivatives(channel, axis, time).to_array()[order])).into()
}

#[track_caller]
fn assert_close(got: DVec3, want: impl Into<DVec3>, tolerance: f64) {
    let want = want.into();
    assert!(
        got.distance(want) <= tolerance * want.length().max(1.0),
        "{got} is not {want} within {tolerance}"
    );
}

#[track_caller]
fn assert_refused(step: impl Into<Step>, message: &str) {
    let dot =
        Node { shape: Some(scenes::path(Spline::Bezier, vec![[1.0; 3]; 4], false)), ..Node::new("dot") };
    let scene = Scene::new([Node::new("a"), Node::new("b"), dot]).with("it", Timeline::new().then(step));
    let error = scene.compile().unwrap_err().to_string();
    assert!(error.contains(message), "{error}");
}
