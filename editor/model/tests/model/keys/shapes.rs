//! Edits that must keep a curve's shape, or give it a known one.

use lissom::{Ease, Extrapolation, FrameRate};
use lissom_model::keys::{HandleMove, KeyState, Lens, OpenTrack, Side, TangentMode};

use super::*;

fn move_handle(clip: &mut Clip, target: &str, to: HandleMove) {
    let mut open = OpenTrack::new(clip, &target.into(), Rotations::Angles).unwrap();
    open.move_handle(to);
    open.save(clip);
}

fn leaving(index: usize, part: usize, slope: f32) -> HandleMove {
    HandleMove { index, part, side: Side::Leaving, slope, weight: None, breaks: false }
}

#[test]
fn inserting_a_key_anywhere_leaves_the_shape_unchanged() {
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..300 {
        let ends = [Extrapolation::Hold, Extrapolation::Linear, Extrapolation::Offset][round % 3];
        let before = Clip::new().track(MOVE, Track::new(random_keys(&mut random, 3)).extrapolate(ends, ends));
        let (first, last) = curve(&before, MOVE).span();
        // A key beyond the ends of a repeating track has to change its period.
        let (from, to) = if round % 3 == 2 { (first, last) } else { (Time::ZERO, last + seconds(0.4)) };
        let (time, mut after) = (from + (to - from).scaled(0.01 + 0.98 * random.f64()), before.clone());
        keys::insert_keys(&mut after, &[CurveId::new(MOVE, 0)], time);
        assert_eq!(keys::key_state(&after, &MOVE.into(), time), KeyState::Keyed);
        for part in 0..3 {
            assert!(
                gap(&before, &after, MOVE, part) < 2e-3,
                "round {round} at {time}: {before:?}\n{after:?}"
            );
        }
    }
}

#[test]
fn keying_a_hold_leaves_its_tangents_automatic() {
    let mut clip = plain(&[(0.0, 0.0), (1.0, 1.0)]);
    keys::set_key(&mut clip, &Y.into(), seconds(2.0), &[1.0]);
    assert_eq!(clip, plain(&[(0.0, 0.0), (1.0, 1.0), (2.0, 1.0)]));
}

#[test]
fn keying_again_keeps_the_handles() {
    let key = |value: f32| Key::new(1.0, value).slope(3.0).weights(0.2, 0.7);
    let mut clip = clip_of(Y, [Key::new(0.0, 0.0), key(1.0)]);
    keys::set_key(&mut clip, &Y.into(), seconds(1.0), &[5.0]);
    assert_eq!(clip, clip_of(Y, [Key::new(0.0, 0.0), key(5.0)]));
}

#[test]
fn keying_finds_whole_and_component_tracks() {
    let mut split = plain(&[(0.0, 1.0)]);
    keys::set_key(&mut split, &MOVE.into(), seconds(1.0), &[4.0, 5.0, 6.0]);
    assert_eq!(points(&split, Y), [(0.0, 1.0), (1.0, 5.0)]);
    assert_eq!(points(&split, "ball/translation.z"), [(1.0, 6.0)]);
    keys::remove_key(&mut split, &MOVE.into(), seconds(1.0));
    assert_eq!(split, plain(&[(0.0, 1.0)]));

    let mut whole = clip_of(MOVE, [Key::new(0.0, [1.0, 2.0, 3.0])]);
    keys::set_key(&mut whole, &Y.into(), seconds(1.0), &[9.0]);
    assert_eq!((whole.tracks.len(), at(&whole, MOVE, 1.0)), (1, [1.0, 9.0, 3.0].into()));
}

#[test]
fn a_handle_of_one_component_leaves_the_others_alone() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..100 {
        let before = clip_of(MOVE, random_keys(&mut random, 3));
        let (index, mut after) = (random.usize(0..8), before.clone());
        move_handle(&mut after, MOVE, HandleMove { breaks: random.bool(), ..leaving(index, 1, 7.0) });
        assert!(gap(&before, &after, MOVE, 0).max(gap(&before, &after, MOVE, 2)) < 1e-4);
        let key = track(&before, MOVE).keys.get(index).unwrap();
        if key.interpolation != Interpolation::Step {
            assert_near(curve(&after, MOVE).derivatives(1, key.time).velocity, 7.0, 1e-3);
        }
    }
}

#[test]
fn a_broken_handle_moves_alone_from_then_on() {
    let mut clip = plain(&[(0.0, 0.0), (1.0, 1.0), (2.0, 0.0)]);
    move_handle(&mut clip, Y, leaving(1, 0, 2.0));
    move_handle(&mut clip, Y, HandleMove { breaks: true, ..leaving(1, 0, -1.0) });
    move_handle(&mut clip, Y, leaving(1, 0, -3.0));
    let slope = |side| keys::handle(track(&clip, Y), &Lens::Plain, 1, 0, side).unwrap().slope;
    assert_eq!(Side::BOTH.map(slope), [2.0, -3.0]);
}

#[test]
fn a_tangent_mode_on_one_component_leaves_the_others_alone() {
    let line = |time: f64| Key::new(time, [time as f32; 3]).interpolation(Interpolation::Linear);
    let before = clip_of(MOVE, [0.0, 1.0, 2.0].map(line));
    let mut after = before.clone();
    keys::set_tangents(&mut after, &select(MOVE, 1, 1..2), TangentMode::Flat, Rotations::Angles);
    assert_eq!(curve(&after, MOVE).derivatives(1, seconds(1.0)).velocity, 0.0);
    assert!(gap(&before, &after, MOVE, 0) < 1e-6);
}

#[test]
fn every_ease_is_followed_and_the_segments_beside_it_stay() {
    for ease in Ease::all_named().chain([Ease::Hermite(5.0, 0.0), Ease::Bezier(0.4, 0.0, 0.2, 1.0)]) {
        let before = plain(&[(0.0, 0.0), (1.0, 1.0), (3.0, 5.0), (4.0, 6.0)]);
        let mut after = before.clone();
        keys::apply_ease(&mut after, &select(Y, 0, 1..3), ease);
        let eased = curve(&after, Y);
        for share in (1..500).map(|step| step as f32 / 500.0) {
            let (value, wanted) =
                (eased.value(seconds(1.0 + 2.0 * f64::from(share))), 1.0 + 4.0 * ease.at(share));
            assert!((value - wanted).abs() < 0.016, "{ease} at {share}: {value}, not {wanted}");
        }
        assert!(track(&after, Y).keys.len() < 24, "{ease} took {} keys", track(&after, Y).keys.len());
        if ease != Ease::Linear {
            [0.5, 3.5]
                .into_iter()
                .for_each(|time| assert_near(at(&after, Y, time)[0], at(&before, Y, time)[0], 1e-5));
        }
    }
}

#[test]
fn pushing_moves_keys_towards_the_unselected_neighbour() {
    let mut clip = plain(&[(0.0, 0.0), (1.0, 4.0), (2.0, 8.0), (3.0, 16.0)]);
    keys::push(&mut clip, &select(Y, 0, 1..3), 0.5, Rotations::Angles);
    assert_eq!(points(&clip, Y), [(0.0, 0.0), (1.0, 10.0), (2.0, 12.0), (3.0, 16.0)]);
    keys::push(&mut clip, &select(Y, 0, 1..3), -1.0, Rotations::Angles);
    assert_eq!(points(&clip, Y), [(0.0, 0.0), (1.0, 0.0), (2.0, 0.0), (3.0, 16.0)]);
}

#[test]
fn smoothing_spreads_a_spike_evenly_and_leaves_an_uneven_line() {
    let mut spike = plain(&[(0.0, 0.0), (1.0, 0.0), (2.0, 4.0), (3.0, 0.0), (4.0, 0.0)]);
    keys::smooth(&mut spike, &select(Y, 0, 0..5), Rotations::Angles);
    assert_eq!(points(&spike, Y), [(0.0, 0.0), (1.0, 1.0), (2.0, 2.0), (3.0, 1.0), (4.0, 0.0)]);
    let line = plain(&[(0.0, 0.0), (1.0, 1.0), (4.0, 4.0)]);
    let mut smoothed = line.clone();
    keys::smooth(&mut smoothed, &select(Y, 0, 0..3), Rotations::Angles);
    assert_eq!(smoothed, line);
}

#[test]
fn resampling_puts_keys_on_frames_and_on_the_curve() {
    let before = plain(&[(0.0, 0.0), (0.5, 2.0), (1.0, 3.0), (2.0, 0.0)]);
    let mut after = before.clone();
    let (selection, replaced) = keys::resample(&mut after, &select(Y, 0, 0..3), FrameRate::default(), 15);
    let times: Vec<_> = points(&after, Y).into_iter().map(|(time, _)| time).collect();
    assert_eq!((times, selection, replaced), (vec![0.0, 0.25, 0.5, 0.75, 1.0, 2.0], select(Y, 0, 0..5), 1));
    assert!(gap(&before, &after, Y, 0) < 1e-5);
}

#[test]
fn a_closed_seam_has_one_value_and_slope_and_linked_ends_keep_it() {
    let mut clip =
        clip_of(Y, [Key::new(0.0, 1.0).slope(4.0), Key::new(1.0, 3.0), Key::new(2.0, 2.0).slope(0.0)]);
    let seam = |clip: &Clip| {
        let ends =
            [curve(clip, Y).derivatives(0, Time::ZERO), curve(clip, Y).derivatives_before(0, seconds(2.0))];
        ends.map(|end| (end.value, end.velocity))
    };
    keys::close_seam(&mut clip, &[CurveId::new(Y, 0)], Rotations::Angles);
    assert_eq!((seam(&clip), points(&clip, Y)[1]), ([(1.0, 1.5); 2], (1.0, 2.5)));

    let before = clip.clone();
    transform(&mut clip, &select(Y, 0, 2..3), TimeMap::SAME, ValueMap::shift(1.0));
    keys::follow_ends(&before, &mut clip);
    let before = clip.clone();
    move_handle(&mut clip, Y, leaving(0, 0, -2.0));
    keys::follow_ends(&before, &mut clip);
    assert_eq!(seam(&clip), [(2.0, -2.0); 2]);
}

#[test]
fn splitting_a_vector_keeps_each_curve_and_the_selection() {
    let before = clip_of(MOVE, random_keys(&mut fastrand::Rng::with_seed(3), 3));
    let (mut after, mut selection) = (before.clone(), select(MOVE, 1, 2..4));
    keys::split_components(&mut after, &MOVE.into(), &mut selection);
    assert_eq!(selection, select(Y, 0, 2..4));
    let (whole, part) = (curve(&before, MOVE), curve(&after, Y));
    instants(&before).for_each(|time| assert_near(part.value(time), whole.component(1, time), 1e-6));
}
