use lissom::*;
use lissom_formats::{Document, from_ron, to_ron};

use crate::support::*;

fn through_text(document: &Document) -> Document {
    let text = to_ron(document);
    let again = from_ron(&text).unwrap();
    assert_eq!(to_ron(&again), text);
    again
}

fn of_keys(keys: impl IntoIterator<Item = Key>) -> Document {
    document_of(Clip::new().track("a/translation.x", Track::new(keys)))
}

#[test]
fn floats_keep_their_bits() {
    let mut random = fastrand::Rng::with_seed(1);
    let any = std::iter::repeat_with(|| f32::from_bits(random.u32(..))).filter(|number| number.abs() < 1e12);
    let awkward = [7.038531e-26, -7.038531e-26, -0.0, f32::MIN_POSITIVE, 1e-45, 16_777_216.0, 1e12, 0.1];
    let numbers: Vec<f32> = awkward.into_iter().chain(any.take(2_000)).collect();
    let keys =
        numbers.iter().zip(0..).map(|(number, at)| Key::new(Time::SECOND * at, *number).slope(*number));
    for (key, number) in track(&through_text(&of_keys(keys))).keys.iter().zip(numbers) {
        assert_eq!(
            [key.value[0], key.tangent.written().unwrap().0[0]].map(f32::to_bits),
            [number.to_bits(); 2]
        );
    }
}

#[test]
fn times_keep_their_ticks_for_three_months() {
    let mut random = fastrand::Rng::with_seed(2);
    let last = Time::TICKS_PER_SECOND * 86_400 * 90;
    let mut ticks: Vec<_> = (0..3_000).map(|index| random.i64(0..last) >> (index % 30)).collect();
    ticks.sort_unstable();
    let document = of_keys(ticks.into_iter().map(|ticks| Key::new(Time::from_ticks(ticks), 0.0)));
    assert_eq!(through_text(&document), document);
}

#[test]
fn frame_rates_do_not_drift() {
    for (frames, seconds) in [(60, 1), (30_000, 1_001), (25, 2), (u32::MAX, 1), (1, u32::MAX)] {
        let document =
            Document { frame_rate: FrameRate::new(frames, seconds).unwrap(), ..Document::default() };
        assert_eq!(through_text(&document).frame_rate.ratio(), (frames, seconds));
    }
}

#[test]
fn keys_are_written_as_values_if_most_are_evenly_spaced_and_plain() {
    let rate = FrameRate::new(30_000, 1_001).unwrap();
    let even: Vec<_> = (3..40).map(|frame| Key::new(rate.time(frame), 1.0)).collect();
    let changes: [fn(&mut Key); 5] = [
        |_| {},
        |key| key.time += Time::TICK,
        |key| key.tangent = Tangent::Flat,
        |key| key.weights = [0.5; 2],
        |key| key.interpolation = Interpolation::Step,
    ];
    for (index, (change, count)) in changes.into_iter().flat_map(|own| [(own, 1), (own, 12)]).enumerate() {
        let mut keys = even.clone();
        keys[20..][..count].iter_mut().for_each(change);
        let document = of_keys(keys);
        let is_dense = to_ron(&document).contains("(start: 0.1001, rate: (30000, 1001), values: [");
        assert_eq!(is_dense, index < 2 || count == 1);
        assert_eq!(through_text(&document), document);
    }
}

#[test]
fn the_deepest_timeline_that_compiles_reads_back() {
    let nested = |depth| {
        let innermost =
            Step::from(Tween::to("a/scale", [1.0; 3], 1.0).from([0.0; 3]).ease(Ease::Hermite(1.0, 2.0)));
        let wrap = |step, _| Step { muted: true, ..Cascade::new(0.1, [step]).into() };
        document_of(Timeline::new().then((0..depth).fold(innermost, wrap)))
    };
    let deepest = (0..200).map(nested).take_while(|document| document.compile().is_ok()).last().unwrap();
    assert!(to_ron(&deepest).matches("Cascade").count() >= 60);
    assert_eq!(through_text(&deepest), deepest);
}

#[test]
fn every_shape_and_ease_reads_back() {
    let with_shape = |shape: Shape| Node { shape: Some(shape.clone()), ..Node::new(shape.name()) };
    let tween = |ease| Tween::to("Box/opacity", 0.5, 1.0).ease(ease).into();
    let timeline = Timeline { steps: Ease::all_named().map(tween).collect() };
    let document = Scene::new(Shape::all().into_iter().map(with_shape)).with("eases", timeline).into();
    assert_eq!(through_text(&document), document);
}
