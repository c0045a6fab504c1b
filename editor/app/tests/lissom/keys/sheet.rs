//! The dope sheet.

use super::*;

const SUMMARY: usize = 0;
const EVENTS: usize = 1;
const BALL: usize = 2;
const BALL_Y: usize = 4;
const FADE: &str = "box/opacity";

fn sheet() -> Window {
    let pair = || track(&[(1.0, 0.0), (2.0, 1.0)]);
    let mut window =
        open(Clip::new().track(Y, track(&HOP)).track(X, pair()).track(FADE, pair()).event(1.0, "land"));
    window.click("Dope sheet");
    window
}

fn cell(window: &Window, time: f64, row: usize) -> Pos2 {
    let rect = window.rect("Key rows");
    pos2(
        window.view().time.axis.across(rect.x_range()).point(time),
        rect.top() + (row as f32 + 0.5) * lissom_editor::theme::ROW,
    )
}

/// The times of what began at 1 s on y, x and the box, and of the event.
fn times(window: &Window) -> [f64; 4] {
    let event = window.edited_clip().events[0].time.seconds();
    [window.points(Y)[1].0, window.points(X)[0].0, window.points(FADE)[0].0, event]
}

#[test]
fn each_row_moves_just_what_it_sums_up() {
    let moves = [
        (BALL_Y, [1.5, 1.0, 1.0, 1.0]),
        (BALL, [1.5, 1.5, 1.0, 1.0]),
        (SUMMARY, [1.5; 4]),
        (EVENTS, [1.0, 1.0, 1.0, 1.5]),
    ];
    for (row, expected) in moves {
        let mut window = sheet();
        window.drag(cell(&window, 1.0, row), cell(&window, 1.5, row + 1));
        assert_eq!((times(&window), window.points(Y)[1].1), (expected, 2.0));
    }
}

#[test]
fn a_marquee_selects_rows_and_the_box_scales_them() {
    let mut window = sheet();
    window.drag(cell(&window, 0.7, BALL_Y), cell(&window, 2.3, BALL_Y - 1));
    assert_eq!([Y, X, FADE].map(|target| window.selected(target)), [vec![1, 2], vec![0, 1], vec![]]);
    let margin = vec2(13.0, 0.0);
    window.drag(cell(&window, 1.0, BALL_Y) - margin, cell(&window, 0.5, BALL_Y) - margin);
    assert_eq!(times(&window), [0.5, 0.5, 1.0, 1.0]);
}

#[test]
fn a_double_click_keys_a_whole_node() {
    let mut window = sheet();
    window.clicks_at(cell(&window, 1.5, BALL), PointerButton::Primary, 2);
    assert_eq!([Y, X, FADE].map(|target| window.points(target).len()), [5, 3, 2]);
}

#[test]
fn events_are_added_renamed_and_deleted() {
    let mut window = sheet();
    let names = |window: &Window| {
        window
            .edited_clip()
            .events
            .iter()
            .map(|event| format!("{} {}", event.name, event.time))
            .collect::<Vec<_>>()
    };
    window.clicks_at(cell(&window, 2.5, EVENTS), PointerButton::Primary, 2);
    window.enter("step");
    window.clicks_at(cell(&window, 1.0, EVENTS), PointerButton::Primary, 2);
    window.enter("thud");
    assert_eq!(names(&window), ["thud 1.0", "step 2.5"]);
    window.press("Delete");
    assert_eq!((names(&window), window.said()), (vec!["step 2.5".into()], "Deleted 1 event"));
}

#[test]
fn staggering_delays_the_second_node() {
    let mut window = sheet();
    window.editor().view.keys.frames = 15;
    window.tap(cell(&window, 1.0, SUMMARY));
    window.run("keys.stagger");
    assert_eq!(times(&window), [1.0, 1.0, 1.25, 1.0]);
}

#[test]
fn folding_a_node_hides_its_rows() {
    let mut window = sheet();
    let fold = window.rect("Key rows").left_top()
        + vec2(20.0 - window.view().list_width, 2.5 * lissom_editor::theme::ROW);
    window.tap(fold);
    assert!(!window.shows("translation.y") && window.shows("opacity"));
}

#[test]
fn a_selected_key_is_dragged_alone_out_of_a_crowd() {
    let mut window =
        open(Clip::new().track(Y, Track::new((0..4000).map(|index| Key::new(f64::from(index) * 1e-3, 0.0)))));
    window.click("Dope sheet");
    window.editor().session.select(|selection| selection.keys.insert(&CurveId::new(Y, 0), 2000..2001));
    window.drag(cell(&window, 2.0, BALL + 1), cell(&window, 4.25, BALL + 1));
    assert_eq!(window.points(Y).iter().filter(|(time, _)| *time > 4.0).count(), 1);
}
