//! The timeline panel's gestures, and the step inspector.

use egui::{Event, Modifiers, PointerButton, Pos2, pos2, vec2};
use egui_kittest::kittest::Queryable;
use lissom::{Cascade, Clip, Ease, Key, Node, Play, Scene, Sound, StepKind, Time, Timeline, Track, Tween};
use lissom_editor::{App, Editor};
use lissom_model::Direction;

use crate::window::Window;

const A: &str = "Step: opacity → 0";
const B: &str = "Step: scale.x → 2";
const HOP: &str = "Step: hop";

fn open(timeline: Timeline) -> Window {
    let clip = || Clip::new().track("c/translation.y", Track::new([Key::new(0.0, 0.0), Key::new(1.0, 1.0)]));
    let scene = Scene::new(["a", "b", "c"].map(Node::new)).with("story", timeline);
    let mut window = Window::new(scene.with("hop", clip()).with("skip", clip()));
    window.editor().view.time.frame(Time::ZERO, Time::SECOND * 5);
    window.settle();
    window
}

fn a(over: f64) -> Tween {
    Tween::to("a/opacity", 0.0, over)
}

fn b() -> Tween {
    Tween::to("b/scale.x", 2.0, 1.0)
}

fn script<const N: usize>(steps: [lissom::Step; N]) -> Timeline {
    Timeline { steps: steps.into() }
}

fn wait(seconds: f64) -> lissom::Step {
    StepKind::Wait(seconds.into()).into()
}

/// The point at a time in the row of a step.
fn at(window: &mut Window, step: &str, seconds: f64) -> Pos2 {
    let (y, canvas) = (window.rect(step).center().y, window.rect("Steps"));
    pos2(window.editor().view.time.axis.across(canvas.x_range()).point(seconds), y)
}

fn drag(window: &mut Window, step: &str, from: f64, to: f64) {
    let (from, to) = (at(window, step, from), at(window, step, to));
    window.drag(from, to);
}

#[track_caller]
fn assert_timeline(window: &Window, expected: Timeline) {
    assert_eq!(window.session().scene().motion("story"), Some(&expected.into()));
}

#[test]
fn dragging_an_end_ripples_and_with_alt_trades_time_with_a_wait() {
    let mut window = open(script([a(1.0).into(), wait(1.0), b().into()]));
    drag(&mut window, A, 0.99, 1.49);
    assert_timeline(&window, script([a(1.5).into(), wait(1.0), b().into()]));
    window.hold(Modifiers::ALT);
    drag(&mut window, A, 1.49, 1.74);
    assert_timeline(&window, script([a(1.75).into(), wait(0.75), b().into()]));
    window.hold(Modifiers::NONE);
    window.press("Ctrl+Z");
    window.press("Ctrl+Z");
    assert!(!window.session().is_modified());
}

#[test]
fn escape_cancels_a_drag() {
    let mut window = open(script([a(1.0).into(), b().into()]));
    let (from, to) = (at(&mut window, A, 0.99), at(&mut window, A, 2.0));
    window.start_drag(from, to);
    assert!(window.session().is_modified());
    window.press("Escape");
    window.release();
    assert_eq!((window.session().is_modified(), window.session().history().undo_name()), (false, None));
}

#[test]
fn dragging_a_start_keeps_the_end() {
    let mut window = open(script([a(1.0).into(), b().into()]));
    drag(&mut window, A, 0.01, 0.26);
    assert_timeline(&window, script([wait(0.25), a(0.75).into(), b().into()]));
}

#[test]
fn a_step_slides_until_it_passes_its_neighbour_and_then_changes_places() {
    let mut window = open(script([a(1.0).into(), b().into()]));
    drag(&mut window, A, 0.5, 1.0);
    assert_timeline(&window, script([wait(0.5), a(1.0).into(), b().into()]));
    window.press("Ctrl+Z");
    drag(&mut window, A, 0.5, 1.8);
    assert_timeline(&window, script([b().into(), a(1.0).into()]));
}

#[test]
fn a_step_dragged_onto_a_group_goes_into_it() {
    let mut window = open(script([a(1.0).into()]).parallel(script([b().into(), Play::new("hop").into()])));
    let (from, to) = (at(&mut window, A, 0.5), at(&mut window, B, 1.5) + vec2(0.0, 6.0));
    window.drag(from, to);
    assert_timeline(
        &window,
        Timeline::new().parallel(script([b().into(), a(1.0).into(), Play::new("hop").into()])),
    );
}

#[test]
fn overlapping_two_plays_makes_a_crossfade() {
    let mut window = open(Timeline::new().play("skip").play("hop"));
    drag(&mut window, HOP, 1.5, 1.25);
    assert_timeline(&window, Timeline::new().play("skip").wait(-0.25).then(Play::new("hop").fade(0.25)));
}

#[test]
fn the_end_of_a_play_changes_its_speed_or_with_shift_trims_it() {
    let mut window = open(Timeline::new().play("hop"));
    drag(&mut window, HOP, 0.99, 1.99);
    window.hold(Modifiers::SHIFT);
    drag(&mut window, HOP, 1.99, 1.49);
    assert_timeline(&window, Timeline::new().then(Play::new("hop").speed(0.5).over(1.5)));
}

#[test]
fn a_member_of_a_cascade_drags_its_stagger_folded_or_not() {
    let cascade = |every| {
        Timeline::new().cascade(Cascade::each(every, ["a", "b", "c"], Tween::to("*/opacity", 0.0, 1.0)))
    };
    let mut window = open(cascade(0.25));
    let (from, to) = (at(&mut window, "Step: Cascade", 1.0), at(&mut window, "Step: Cascade", 1.5));
    window.drag(from + vec2(0.0, 9.0), to + vec2(0.0, 9.0));
    assert_timeline(&window, cascade(0.5));
    window.click("Unfold Cascade");
    let second = window.harness.get_all_by_label(A).nth(1).unwrap().rect();
    window.drag(second.center(), second.center() + vec2(second.width() / 4.0, 0.0));
    assert_timeline(&window, cascade(0.75));
}

#[test]
fn a_sound_slides_and_is_trimmed_by_its_edge() {
    let voice = |to| Sound::new("voice.ogg").trim(0.0, to);
    let mut window = open(Timeline::new().then(voice(2.0)).then(a(1.0)));
    drag(&mut window, "Step: voice.ogg", 1.99, 1.49);
    drag(&mut window, "Step: voice.ogg", 0.5, 1.0);
    assert_timeline(&window, Timeline::new().wait(0.5).then(voice(1.5)).then(a(1.0)));
}

#[test]
fn boxed_steps_are_wrapped_muted_duplicated_and_deleted() {
    let mut window = open(script([a(1.0).into(), b().into()]));
    let (from, to) = (at(&mut window, B, 3.0), at(&mut window, A, 0.5));
    window.drag(from, to);
    window.press("P");
    let both = Timeline::new().parallel(script([a(1.0).into(), b().into()]));
    assert_timeline(&window, both.clone());
    window.press("Ctrl+D");
    window.press("H");
    assert_timeline(&window, both.clone().then(lissom::Step { muted: true, ..both.steps[0].clone() }));
    window.press("Delete");
    assert_timeline(&window, both);
}

#[test]
fn a_step_is_copied_pasted_and_split() {
    let linear = |to, over| Tween::to("a/opacity", to, over).ease(Ease::Linear);
    let mut window = open(script([linear(0.0, 1.0).into(), b().into()]));
    window.click(A);
    window.harness.event(Event::Copy);
    window.settle();
    window.editor().session.seek(0.25.into());
    window.press("S");
    window.click(B);
    let text = window.editor().clipboard().to_owned();
    window.harness.event(Event::Paste(text));
    window.settle();
    assert_timeline(
        &window,
        script([linear(0.75, 0.25), linear(0.0, 0.75), b(), linear(0.0, 1.0)].map(Into::into)),
    );
}

#[test]
fn a_step_is_added_between_two_others_or_by_dropping_an_animation() {
    let mut window = open(script([a(1.0).into(), b().into()]));
    window.clicks_at(window.rect(A).center(), PointerButton::Secondary, 1);
    window.clicks_at(
        window.harness.get_by_label_contains("Add after").rect().center(),
        PointerButton::Primary,
        1,
    );
    window.click("Add wait");
    let place = at(&mut window, B, 3.0);
    window.drag(window.rect("hop").center(), place);
    assert_timeline(
        &window,
        script([a(1.0).into(), wait(0.5), b().into(), wait(0.5), Play::new("hop").into()]),
    );
}

#[test]
fn labels_are_tapped_in_while_playing_renamed_jumped_between_and_looped() {
    let mut window = open(script([wait(4.0)]));
    window.press("Space");
    for _ in 0..2 {
        window.harness.run_steps(50);
        window.press("M");
    }
    window.press("Space");
    window.clicks_at(window.rect("Step: label1").center(), PointerButton::Primary, 2);
    window.enter("verse");
    let [verse, second] =
        ["verse", "label2"].map(|name| window.session().animation().unwrap().label(name).unwrap());
    assert!(Time::ZERO < verse && verse < second && window.session().duration() == 4.0.into());
    for (keys, time) in [("Home", Time::ZERO), ("PageDown", verse), ("PageDown", second), ("PageUp", verse)] {
        window.press(keys);
        assert_eq!(window.session().time(), time);
    }
    window.press("Shift+L");
    assert_eq!(window.session().transport().range(), Some((verse, second)));
}

#[test]
fn an_overrun_until_is_marked_and_explains_itself() {
    let mut window = open(script([a(2.0).into()]).until(1.5).then(b()));
    window.click("Step: until 1.5 s");
    assert!(window.shows("The steps before it overrun it by 0.500 s."));
}

#[test]
fn a_played_clip_is_edited_in_context_and_the_timeline_ripples() {
    let mut window = open(Timeline::new().wait(1.0).play("hop").then(b()));
    window.clicks_at(window.rect(HOP).center(), PointerButton::Primary, 2);
    assert_eq!(window.session().placement().shown(Time::ZERO), Time::SECOND);
    window.harness.get_by_label("Clip length").scroll_to_me();
    window.harness.run_steps(30);
    window.click("Clip length");
    window.enter("2");
    assert_eq!(window.session().duration(), 4.0.into());
    window.press("Escape");
    assert!(window.session().clip().is_none());
}

#[test]
fn an_ease_is_picked_from_a_thumbnail_and_its_slope_dragged() {
    let mut window = open(script([a(1.0).into()]));
    window.click(A);
    window.click("Ease out");
    assert_timeline(&window, script([a(1.0).ease(Ease::Hermite(3.0, 0.0)).into()]));
    let (start, end) = (window.rect("Starting slope").center(), window.rect("Ending slope").center());
    window.drag(start, start + vec2(30.0, 0.0));
    window.drag(end, end + vec2(0.0, 15.0));
    let StepKind::Tween(Tween { ease: Ease::Hermite(leaving, arriving), .. }) =
        *window.session().plan().steps[0].step.kind
    else {
        panic!("{:?}", window.session().motion());
    };
    assert!(0.0 < leaving && leaving < 2.0 && arriving > 0.3, "{leaving}, {arriving}");
}

#[test]
fn the_inspector_makes_a_tween_and_edits_a_play() {
    let mut window = open(Timeline::new().play("hop"));
    window.click(HOP);
    window.click("Repeat");
    window.enter("2");
    window.click("Reverse");
    window.press("Alt+A");
    window.editor().session.select(|selection| {
        selection.steps.clear();
        selection.pick_node("a".into(), false);
    });
    window.editor().session.seek(3.0.into());
    window.settle();
    window.click("Opacity");
    window.enter("0");
    assert_timeline(
        &window,
        script([Play::new("hop").repeat(2).speed(-1.0).into(), wait(0.5), a(0.5).into()]),
    );
}

#[test]
fn ten_thousand_steps_draw_no_more_shapes_than_the_panel_has_room_for() {
    let steps = (0..10_000).map(|index| if index % 2 == 0 { a(0.1).into() } else { b().into() });
    let mut window = open(Timeline { steps: steps.collect() });
    window.run("step.frame_all");
    assert!(window.harness.output().shapes.len() < 2_000, "{}", window.harness.output().shapes.len());
}

#[test]
fn a_timeline_of_many_groups_opens_compact_and_can_be_edited_so() {
    let group = |over| script([a(over).into(), b().into()]);
    let groups =
        |first| Timeline::new().parallel(group(first)).parallel(group(0.5)).parallel(group(0.5)).play("hop");
    let mut window = open(groups(0.5));
    let rows = |window: &Window| window.harness.get_all_by_label(A).map(|bar| bar.rect()).collect::<Vec<_>>();
    let bars = rows(&window);
    assert!(bars.len() == 3 && bars.iter().all(|bar| bar.top() == bars[0].top()));
    let end = bars[0].right_center() - vec2(2.0, 0.0);
    window.drag(end, end + vec2(bars[0].width() * 2.0, 0.0));
    assert_timeline(&window, groups(1.5));
    window.click("Compact");
    assert!(rows(&window)[1].top() > bars[0].bottom());
}

#[test]
fn the_curves_under_a_timeline_keep_a_readable_height_in_a_low_window() {
    let mut window = open(script([a(1.0).into()]));
    window.harness.set_size(vec2(1280.0, 720.0));
    window.settle();
    let [steps, curves] = ["Steps", "Curve graph"].map(|name| window.rect(name).height());
    assert!(steps >= 140.0 && curves >= 115.0, "{steps} and {curves}");
}

#[test]
fn what_is_tapped_in_during_playback_lands_on_a_frame_while_snapping() {
    // Frame 61 is at 1.0167 s.
    let between = Time::from_seconds(1.01);
    for (snap, expected) in [(true, Time::from_frames(61, 60)), (false, between)] {
        let mut window = open(script([wait(4.0)]));
        let App { editor, commands, .. } = window.harness.state_mut();
        editor.view.snap = snap;
        let tap = |editor: &mut Editor, id| {
            editor.session.play(Direction::Forward);
            editor.session.seek(between);
            commands.get(id).run(editor);
            assert_eq!(editor.session.time(), between, "{id} must not move the playhead");
        };
        ["step.add.label", "step.add.event", "play.range_start"].into_iter().for_each(|id| tap(editor, id));
        let story = editor.session.animation().unwrap();
        let event = story.events(Time::ZERO, story.duration()).next().unwrap().time;
        let (start, _) = editor.session.transport().range().unwrap();
        assert_eq!([story.label("label1").unwrap(), event, start], [expected; 3]);

        editor.session.select(|selection| selection.open(Some("hop".into())));
        editor.edit("Lengthen", |draft| lissom_model::edits::set_clip_length(draft, Some(2.0.into())));
        ["keys.add_event", "keys.insert"].into_iter().for_each(|id| tap(editor, id));
        let (_, hop) = editor.session.clip().unwrap();
        assert_eq!([hop.events[0].time, hop.tracks[0].1.keys.last_time().unwrap()], [expected; 2]);
    }
}
