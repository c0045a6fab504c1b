//! Editing blends, poses and constraints, and what is read from them.

mod arcs;
mod constraints;
mod edits;
mod pops;
mod poses;
mod preview;

use glam::{Quat, Vec3};
use lissom::{Blend, Clip, Key, Node, Scene, Track};
use lissom_model::{Session, blends};

fn open(scene: Scene, animation: &str) -> Session {
    let mut session = Session::new(scene.into()).unwrap();
    session.select(|selection| selection.open(Some(animation.into())));
    session
}

fn arm() -> Scene {
    let joint = |name, parent| Node { translation: [1.0, 0.0, 0.0], ..Node::child(name, parent) };
    Scene::new([Node::new("arm"), joint("elbow", "arm"), joint("hand", "elbow")])
}

fn about_z(degrees: f32) -> [f32; 4] {
    Quat::from_rotation_z(degrees.to_radians()).to_array()
}

/// The arm, held at an angle about z.
fn raised(degrees: f32) -> Clip {
    Clip::new().track("arm/rotation", Track::new([Key::new(0.0, about_z(degrees))]))
}

fn blend<'a>(session: &'a Session, name: &str) -> &'a Blend {
    blends::blend(session.scene(), name).unwrap()
}

fn position(session: &Session, node: &str) -> Vec3 {
    session.world().position(session.library().rig().node(node).unwrap()).into()
}

fn random_vector(random: &mut fastrand::Rng) -> Vec3 {
    Vec3::from([(); 3].map(|()| random.f32() * 2.0 - 1.0))
}

fn random_turn(random: &mut fastrand::Rng) -> Quat {
    Quat::from_scaled_axis(random_vector(random) * 1.7)
}
