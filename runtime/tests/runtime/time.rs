use fastrand::Rng;
use lissom::*;

#[test]
fn a_printed_time_reads_back_as_the_same_tick() {
    let rng = &mut Rng::with_seed(0);
    for _ in 0..20_000 {
        let time = Time::from_ticks(rng.i64(..) >> rng.u32(18..63));
        assert_eq!(Time::from_seconds(time.to_string().parse().unwrap()), time);
    }
    assert_eq!(
        [0.0, -1.5, 1.0 / 30.0].map(|seconds| Time::from_seconds(seconds).to_string()),
        ["0.0", "-1.5", "0.033333333"]
    );
}

#[test]
fn frame_rates_are_exact_ratios() {
    let ntsc = FrameRate::new(60_000, 2_002).unwrap();
    assert_eq!(ntsc.ratio(), (30_000, 1_001));
    assert_eq!(ntsc.time(30_000 * 3_600), Time::SECOND * 1_001 * 3_600);
    assert_eq!([-1, 0].map(|tick| ntsc.frame(ntsc.time(-7) + Time::from_ticks(tick))), [-8, -7]);
    let uneven = FrameRate::new(11, 1).unwrap();
    assert!((0..100).all(|frame| uneven.frame(uneven.time(frame)) == frame));
    assert_eq!(FrameRate::new(0, 1), None);
}

#[test]
fn nonsense_saturates() {
    assert_eq!([f64::NAN, f64::INFINITY, -1e300].map(Time::from_seconds), [Time::ZERO, Time::MAX, Time::MIN]);
    assert_eq!(Time::MAX + Time::SECOND, Time::MAX);
}
