//! Finding and closing a loop, and edits that are made on another thread.

use std::f32::consts::TAU;

use lissom::{Clip, FrameRate, Interpolation, Key, Node, Scene, Time, Track};
use lissom_model::{Session, capture, edits};

/// Hips under a parent whose z is up, as from Blender, with a leg of two bones.
fn figure() -> Scene {
    let bone = |name, parent| Node { translation: [0.0, 0.0, -0.5], ..Node::child(name, parent) };
    let z_up = Node { angles: [-90.0, 0.0, 0.0], ..Node::new("rig") };
    Scene::new([z_up, Node::child("hips", "rig"), bone("knee", "hips"), bone("foot", "knee")])
}

fn dense<const N: usize>(frames: i64, value: impl Fn(f32) -> [f32; N]) -> Track {
    let key = |frame| Key::new(Time::from_frames(frame, 60), value(frame as f32 / 60.0));
    Track::new((0..=frames).map(|frame| key(frame).interpolation(Interpolation::Linear)))
}

#[test]
fn the_cycle_that_is_found_is_a_whole_number_of_strides_in_a_short_take_and_a_long_one() {
    for frames in [200, 4000] {
        // A stride is 47 frames.
        let walk = Clip::new()
            .track("hips/translation", dense(frames, |time| [time, 0.0, 1.0]))
            .track("knee/angles.y", dense(frames, |time| [40.0 * (TAU * time * 60.0 / 47.0).sin()]));
        let (library, rate) =
            (figure().with("walk", walk).compile().unwrap(), FrameRate::new(60, 1).unwrap());
        let (walk, root) = (&library.animations()[0], library.rig().node("hips").ok());
        let (from, to) = capture::find_cycle(walk, &library, root, rate, (Time::ZERO, walk.duration()));
        let length = rate.frame(to - from);
        assert!(length % 47 == 0 && length * 3 >= frames, "{length} of {frames} frames");
    }
}

#[test]
fn a_loop_ends_in_place_or_keeps_only_its_way_over_the_ground() {
    let library = figure().compile().unwrap();
    for (traveller, end) in [(None, [0.0, 0.0, 1.0]), (library.rig().node("hips").ok(), [2.0, 3.0, 1.0])] {
        let mut clip = Clip::new()
            .track("hips/translation", dense(60, |time| [2.0 * time, 3.0 * time, 1.0 + (6.0 * time).sin()]))
            .track("foot/translation", dense(60, |time| [time; 3]));
        capture::close_loop(&mut clip, &figure(), traveller).unwrap();
        let ends = [0, 1].map(|track| clip.tracks[track].1.keys.get(60).unwrap().value.to_array());
        assert_eq!(ends, [end, [0.0; 3]]);
    }
}

#[test]
fn an_edit_made_aside_is_one_undo_step_and_never_overwrites_a_later_one() {
    let mut session = Session::new(figure().into()).unwrap();
    let add = |session: &Session| {
        let aside = session.aside();
        let work = move || aside.edit(|draft| edits::add_animation(draft, "new", Clip::new())).unwrap().0;
        std::thread::spawn(work).join().unwrap()
    };
    let (first, stale) = (add(&session), add(&session));
    session.take_over("Add", first).unwrap();
    assert!(session.library().animation("new").is_ok());
    assert!(session.take_over("Add", stale).is_err());
    session.undo();
    assert!(session.scene().animations.is_empty() && !session.is_modified());
}
