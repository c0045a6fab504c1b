use lissom::{Cascade, Play, Sound, StepKind, Time, Timeline, Tween};
use lissom_model::edits::{self, Later, Stretch};

use super::{assert_timeline, id, open, random_timeline, shifts};

fn fade(node: &str, over: f64) -> Timeline {
    Timeline::new().tween(format!("{node}/opacity"), 0.0, over)
}

#[test]
fn stretching_ripples_or_trades_time_with_a_wait() {
    let mut session = open(fade("a", 1.0).wait(0.5).label("next"));
    let first = id(&session, 0);
    for (length, later, expected) in [
        (1.25, Later::Follow, fade("a", 1.25).wait(0.5)),
        (1.25, Later::Stay, fade("a", 1.25).wait(0.25)),
        (1.5, Later::Stay, fade("a", 1.5)),
        (2.0, Later::Stay, fade("a", 2.0).wait(-0.5)),
    ] {
        session
            .drag("Stretch", |draft| edits::stretch_step(draft, first, length.into(), Stretch::Speed, later))
            .unwrap();
        assert_timeline(&session, expected.label("next"));
    }
}

#[test]
fn a_play_stretches_by_its_speed_or_by_trimming_and_a_group_scales() {
    let mut session = open(Timeline::new().then(Play::new("hop").repeat(2)).then(fade("a", 1.0).wait(1.0)));
    let mut stretch = |position, length: f64, how| {
        let step = id(&session, position);
        session
            .edit("Stretch", |draft| edits::stretch_step(draft, step, length.into(), how, Later::Follow))
            .unwrap();
    };
    stretch(0, 4.0, Stretch::Speed);
    stretch(0, 3.0, Stretch::Trim);
    stretch(1, 1.0, Stretch::Speed);
    let play = Play::new("hop").repeat(2).speed(0.5).over(3.0);
    assert_timeline(&session, Timeline::new().then(play).then(fade("a", 0.5).wait(0.5)));
}

#[test]
fn overlapping_two_plays_crossfades_and_parting_them_undoes_it() {
    let apart = Timeline::new().play("hop").play("hop");
    let mut session = open(apart.clone());
    let second = id(&session, 1);
    session.edit("Slide", |draft| edits::slide_step(draft, second, (-0.25).into(), Later::Follow)).unwrap();
    assert_timeline(&session, Timeline::new().play("hop").wait(-0.25).then(Play::new("hop").fade(0.25)));
    session.edit("Slide", |draft| edits::slide_step(draft, second, 0.25.into(), Later::Follow)).unwrap();
    assert_timeline(&session, apart);
}

#[test]
fn a_step_slides_no_further_back_than_its_group_starts() {
    let mut session = open(Timeline::new().wait(1.0).then(Timeline::new().wait(0.5).play("hop")));
    let play = id(&session, 3);
    session.edit("Slide", |draft| edits::slide_step(draft, play, (-9.0).into(), Later::Follow)).unwrap();
    assert_timeline(&session, Timeline::new().wait(1.0).then(Timeline::new().play("hop")));
}

#[test]
fn moving_a_start_keeps_the_end_and_trims_a_sound_in_place() {
    let mut session = open(fade("a", 1.0).sound("voice.ogg").wait(1.0).label("end"));
    for position in [1, 0] {
        let step = id(&session, position);
        session.edit("Move", |draft| edits::move_start(draft, step, 0.25.into(), Stretch::Speed)).unwrap();
    }
    let voice = Sound { from: 0.25.into(), ..Sound::new("voice.ogg") };
    let expected = Timeline::new().wait(0.25).tween("a/opacity", 0.0, 0.75).wait(0.25).then(voice);
    assert_timeline(&session, expected.wait(0.75).label("end"));
}

#[test]
fn a_stagger_can_change_under_steps_that_stay() {
    let cards = |every| Cascade::each(every, ["a", "b", "c"], Tween::to("*/opacity", 0.0, 1.0));
    let mut session = open(Timeline::new().cascade(cards(0.5)).label("end"));
    let cascade = id(&session, 0);
    session
        .edit("Stagger", |draft| edits::stagger_cascade(draft, cascade, 0.25.into(), Later::Stay))
        .unwrap();
    assert_timeline(&session, Timeline::new().cascade(cards(0.25)).wait(0.5).label("end"));
}

#[test]
fn an_until_takes_the_place_of_a_wait_and_then_absorbs_a_ripple() {
    let mut session = open(fade("a", 1.0).wait(1.0).label("end"));
    session.seek(1.5.into());
    session.edit("Until", edits::add_until).unwrap();
    assert_timeline(&session, fade("a", 1.0).until(2.0).label("end"));
}

#[test]
fn when_later_steps_stay_nothing_but_the_dragged_step_moves() {
    for seed in 0..300 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut session = open(random_timeline(&mut random, 2).label("end"));
        let (before, by) = (session.plan().clone(), Time::from_frames(random.i64(1..20), 20));
        let position = random.usize(..before.steps.len());
        let (step, slides) = (&before.steps[position], random.bool());
        let is_tween_or_play = matches!(*step.step.kind, StepKind::Tween(_) | StepKind::Play(_));
        let outcome = session.edit("Drag", |draft| match slides {
            false if is_tween_or_play => edits::stretch_step(
                draft,
                step.step.id,
                step.end - step.start + by,
                Stretch::Speed,
                Later::Stay,
            ),
            _ if lissom_model::is_gap(&step.step.kind) => Ok(()),
            _ => edits::slide_step(draft, step.step.id, by, Later::Stay),
        });
        outcome.unwrap();
        for (own, shift) in shifts(&before, &session) {
            let is_slid = before.lineage(own).any(|up| up == position) && (slides || !is_tween_or_play);
            assert_eq!(
                shift,
                if is_slid { by } else { Time::ZERO },
                "seed {seed}, step {own} after dragging {position}"
            );
        }
    }
}

#[test]
fn a_label_lands_exactly_on_the_playhead_and_moves_nothing() {
    for seed in 0..300 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut session = open(random_timeline(&mut random, 2));
        let (before, time) = (session.plan().clone(), Time::from_frames(random.i64(0..80), 20));
        session.seek(time);
        session.edit("Label", edits::add_label).unwrap();
        assert_eq!(session.animation().unwrap().label("label1"), Ok(time), "seed {seed}");
        assert!(shifts(&before, &session).iter().all(|(_, shift)| *shift == Time::ZERO), "seed {seed}");
    }
}
