//! Every edit of keys, one after another, on tracks with jumps, weighted handles and flipped quaternions.

use lissom::{Ease, Extrapolation, FrameRate, Node, Property, Scene};
use lissom_model::keys::clipboard::{extract, from_text, paste, to_text};
use lissom_model::keys::{HandleMove, OpenTrack, Side, TangentMode};

use super::*;

/// Few, so that keys often meet.
fn any_time(random: &mut fastrand::Rng) -> Time {
    Time::from_frames(random.i64(0..12), 4)
}

fn any_clip(random: &mut fastrand::Rng) -> Clip {
    use Extrapolation::{Hold, Linear, Loop, Offset, PingPong};
    [(MOVE, 3), (TURN, 4), ("ball/opacity", 1)].into_iter().fold(Clip::new(), |clip, (target, width)| {
        let mut keys = random_keys(random, width);
        keys.truncate(random.usize(1..8));
        keys.iter_mut().for_each(|key| key.time = any_time(random));
        keys.sort_by_key(|key| key.time);
        let [before, after] =
            [(); 2].map(|()| random.choice([Hold, Hold, Hold, Linear, Loop, PingPong, Offset]).unwrap());
        clip.track(target, Track::new(keys).extrapolate(before, after))
    })
}

fn any_selection(random: &mut fastrand::Rng, clip: &Clip) -> KeySelection {
    let mut selection = KeySelection::default();
    for (curve, indices) in select_all(clip).curves() {
        indices.iter().filter(|_| random.bool()).for_each(|index| selection.insert(&curve, index..index + 1));
    }
    selection
}

/// Returns the selection that follows the edit, if it gives one.
fn any_edit(random: &mut fastrand::Rng, clip: &mut Clip, scene: &Scene) -> Option<KeySelection> {
    let (mut chosen, [a, b]) = (any_selection(random, clip), [(); 2].map(|()| any_time(random)));
    let rotations = random.choice([Rotations::Angles, Rotations::Quaternions])?;
    let curves: Vec<_> = chosen.curves().map(|(curve, _)| curve).collect();
    if random.u8(..4) == 0 {
        keys::isolate(clip, &mut chosen);
        return Some(chosen);
    }
    match random.u8(..16) {
        0 => {
            let time = TimeMap { shift: a - b, ..TimeMap::scale(a, random.choice([1.0, -1.0, 0.0, 2.0])?) };
            let grab = Grab::new(clip, &chosen, rotations, random.choice([Time::ZERO, b])?);
            return Some(grab.apply(clip, time, |_| ValueMap::scale(0.5, -1.0)));
        }
        1 => {
            let copied = from_text(&to_text(scene, extract(clip, &chosen))).expect("copied keys read back");
            return Some(paste(clip, &copied, a).0);
        }
        2 => {
            return Some(keys::apply_ease(
                clip,
                &chosen,
                random.choice(Ease::all_named().collect::<Vec<_>>())?,
            ));
        }
        3 => return Some(keys::resample(clip, &chosen, FrameRate::default(), 20).0),
        4 => return Some(keys::insert_keys(clip, &curves, a)),
        5 => return Some(keys::add_key(clip, curves.first()?, a, 0.5, rotations)),
        6 => keys::delete(clip, &chosen),
        7 => _ = keys::ripple(clip, a.min(b), a.max(b), random.choice([Time::ZERO, b])?),
        8 => keys::trim(clip, a.min(b), a.max(b)),
        9 => keys::close_seam(clip, &curves, rotations),
        10 => keys::smooth(clip, &chosen, rotations),
        11 => keys::push(clip, &chosen, random.f32() * 2.0 - 1.0, rotations),
        12 => keys::set_tangents(
            clip,
            &chosen,
            random.choice([TangentMode::Aligned, TangentMode::Auto])?,
            rotations,
        ),
        13 => keys::convert_rotation(
            clip,
            &scene.nodes[0],
            &random.choice([Property::Angles, Property::Rotation])?,
            5.0,
        ),
        14 => keys::Mirror::new(scene).apply(clip),
        _ => {
            let ((curve, indices), before) = (chosen.curves().next()?, clip.clone());
            let mut open = OpenTrack::new(clip, &curve.target, rotations)?;
            let (index, side, weight) = (indices.first()?, random.choice(Side::BOTH)?, Some(random.f32()));
            open.move_handle(HandleMove { index, part: curve.part, side, slope: 2.0, weight, breaks: false });
            open.save(clip);
            keys::follow_ends(&before, clip);
        }
    }
    None
}

#[test]
fn any_edits_leave_a_clip_that_compiles_and_a_selection_of_keys_that_it_has() {
    let scene = Scene::new([Node::new("ball")]);
    for seed in 0..150 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let mut clip = any_clip(random);
        for round in 0..4 {
            let selection = any_edit(random, &mut clip, &scene).unwrap_or_default();
            let compiled = scene.clone().with("it", clip.clone()).compile();
            assert_eq!(compiled.err(), None, "seed {seed}, round {round}");
            assert!(select_all(&clip).includes(&selection), "seed {seed}, round {round}");
        }
    }
}
