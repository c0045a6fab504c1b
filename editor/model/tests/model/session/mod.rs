//! The session: edits, history, the transport and files.

mod comments;
mod files;
mod history;
mod references;
mod transport;
mod values;

use lissom::{Clip, Key, Node, Scene, Track};
use lissom_model::Session;

/// A ball with a spot, whose clip `hop` moves it from 0 to 2 along y, linearly over two seconds.
fn hopping_ball() -> Session {
    let keys = [Key::new(0.0, 0.0).interpolation(lissom::Interpolation::Linear), Key::new(2.0, 2.0)];
    let hop = Clip::new().track("ball/translation.y", Track::new(keys));
    Session::new(Scene::new([Node::new("ball"), Node::child("spot", "ball")]).with("hop", hop).into())
        .unwrap()
}

fn shown(session: &Session, target: &str) -> f32 {
    session.value(&target.into()).unwrap()[0]
}
