use egui::vec2;
use lissom::Time;

use super::{hopping_ball, shown};

#[test]
fn dragging_the_ruler_scrubs_backwards() {
    let mut window = hopping_ball();
    let ruler = window.rect("Ruler");
    let scale = window.editor().view.time.axis.across(ruler.x_range());
    let at = |seconds| egui::pos2(scale.point(seconds), ruler.center().y);
    window.start_drag(at(1.9), at(1.5));
    assert_eq!(shown(&window, "ball/translation.y"), 1.5);
    window.move_to(at(0.25));
    window.release();
    assert_eq!(shown(&window, "ball/translation.y"), 0.25);
    assert!(!window.session().is_modified());
}

#[test]
fn it_plays_either_way_at_a_typed_rate() {
    let mut window = hopping_ball();
    window.click("Playback rate");
    window.enter("1/2");
    for (button, expected) in [("Play backwards", -0.25), ("Play forwards", 0.25)] {
        window.editor().session.seek(Time::SECOND);
        window.click(button);
        // A click sets the clock and leaves it standing.
        window.harness.input_mut().time = None;
        let before = window.session().time();
        window.harness.run_steps(30);
        let played = (window.session().time() - before).seconds();
        assert!((played - expected).abs() < 1e-4, "{played}");
        window.press("Space");
        assert_eq!(window.session().transport().playing(), None);
        assert_eq!(window.session().frame_rate().snap(window.session().time()), window.session().time());
    }
}

#[test]
fn keys_and_fields_move_the_playhead() {
    let mut window = hopping_ball();
    for (keys, frame) in
        [("Right", 1), ("Up", 30), ("Up", 120), ("Shift+Left", 110), ("Down", 30), ("Home", 0)]
    {
        window.press(keys);
        assert_eq!(window.session().time(), Time::from_frames(frame, 60), "{keys}");
    }
    for (field, typed, seconds) in [("Time", "1,25 s", 1.25), ("Frame", "45", 0.75), ("Time", "soon", 0.75)] {
        window.click(field);
        window.enter(typed);
        assert_eq!(window.session().time(), Time::from_seconds(seconds), "{typed}");
    }
}

#[test]
fn an_idle_editor_asks_for_no_frames() {
    let mut window = hopping_ball();
    super::pick(&mut window, "ball");
    window.move_to(window.rect("Translation y").center() + vec2(1.0, 1.0));
    window.harness.run_steps(90);
    assert!(!window.harness.ctx.has_requested_repaint(), "{:?}", window.harness.ctx.repaint_causes());
    window.press("Space");
    assert!(window.harness.ctx.has_requested_repaint());
}
