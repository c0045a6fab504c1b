use glam::DVec3;
use lissom::*;

use super::reference::{air, integrate, wide};
use super::*;

const G: f64 = 9.81;

fn seconds(times: impl Iterator<Item = Time>) -> Vec<f64> {
    times.map(Time::seconds).collect()
}

#[test]
fn a_throw_leaves_from_where_the_node_is_and_holds_where_it_ends() {
    let toss = compiled(
        Timeline::new()
            .tween(PLACE, [1.0, 0.0, 0.0], 1.0)
            .then(Throw::at("a", [2.0, 5.0, 0.0], 3.0))
            .wait(1.0),
    );
    assert_close(motion(&toss, 0, s(1.5)), [2.0, 1.27375, 0.0], 1e-6);
    assert_close(motion(&toss, 0, s(4.5)), [7.0, 15.0 - G * 4.5, 0.0], 1e-6);
    assert_close(motion(&toss, 2, s(2.0)), [0.0, -G, 0.0], 1e-6);
    assert_eq!([motion(&toss, 3, s(2.0)), motion(&toss, 1, s(4.5))], [DVec3::ZERO; 2]);
}

#[test]
fn a_lob_peaks_and_lands_when_the_textbook_says() {
    let flight = Throw::lob("a", [4.0, -1.0, 2.0], 2.0).flight([0.0; 3]).unwrap();
    let (rise, fall) = ((2.0 * 2.0 / G).sqrt(), (2.0 * 3.0 / G).sqrt());
    assert_near(flight.peak().unwrap().seconds(), rise, 1e-6);
    assert_near(flight.at(s(rise))[1].value, 2.0, 1e-6);
    assert_near(flight.length().seconds(), rise + fall, 1e-6);
    assert_eq!(flight.at(flight.length()).map(|axis| axis.value), [4.0, -1.0, 2.0]);
}

#[test]
fn with_any_drag_and_gravity_it_reaches_its_peak_and_its_landing_point() {
    for drag in [1e-6, 0.05, 0.7, 6.0] {
        let (gravity, to) = ([3.0, -4.0, 0.0], [-1.0, 2.0, 3.0]);
        let (up, aimed) = (DVec3::new(-0.6, 0.8, 0.0), [Throw::to("a", to, 1.5), Throw::lob("a", to, 0.5)]);
        for throw in aimed.map(|throw| throw.gravity(gravity).drag(drag)) {
            let (flight, animation) = (throw.flight([0.0; 3]).unwrap(), alone(throw.clone()));
            let after = |time: Time| {
                integrate([DVec3::ZERO, wide(&flight.hops()[0].velocity)], time.seconds(), air(&throw))
            };
            assert_close(after(animation.duration())[0], wide(&to), 1e-5);
            for time in [0.01, 0.3, 0.9].map(s) {
                assert_close(motion(&animation, 0, time), after(time)[0], 1e-5);
            }
            if let Launch::Peaked { .. } = throw.launch {
                let [top, velocity] = after(flight.peak().unwrap());
                assert_near(top.dot(up), wide(&to).dot(up) + 0.5, 1e-5);
                assert_near(velocity.dot(up), 0.0, 1e-4);
            }
        }
    }
}

#[test]
fn bounces_shrink_by_the_restitution_and_slow_by_the_friction() {
    let launch = Launch::Velocity { velocity: [1.0, 0.0, 0.0], over: None, floor: Some(-2.0) };
    let throw = Throw::new("a", launch).bounces(2).restitution(0.5).friction(0.25);
    let (fall, animation) = ((4.0 / G).sqrt(), alone(throw.clone()));
    for (got, falls) in seconds(throw.flight([0.0; 3]).unwrap().impacts()).into_iter().zip([1.0, 2.0, 2.5]) {
        assert_near(got, falls * fall, 1e-6);
    }
    assert_near(animation.duration().seconds(), 2.5 * fall, 1e-6);
    assert_close(motion(&animation, 0, s(1.5 * fall)), [1.375 * fall, -1.5, 0.0], 1e-6);
    assert_close(motion(&animation, 0, s(9.0)), [(1.75 + 0.5 * 0.5625) * fall, -2.0, 0.0], 1e-6);
}

#[test]
fn endless_bouncing_stops_at_a_thousandth_of_the_height_or_at_the_count() {
    let count = |restitution| {
        Throw::lob("a", [1.0, 0.0, 0.0], 1.0).bounces(1000).restitution(restitution).flight([0.0; 3])
    };
    // A quarter as high each time: the fifth rebound would be 1/1024.
    assert_eq!([0.0, 0.5, 1.0].map(|restitution| count(restitution).unwrap().hops().len()), [1, 5, 1001]);
    assert_eq!(alone(Throw::at("a", [0.0, 5.0, 0.0], 1.5).bounces(9)).duration(), s(1.5));
}

#[test]
fn a_throw_that_makes_no_sense_is_refused() {
    let (up, never) =
        ([0.0, 1.0, 0.0], Launch::Velocity { velocity: [1.0; 3], over: None, floor: Some(5.0) });
    assert_refused(Throw::to("a", up, 0.0), "step 1, `over`: a flight time must be above 0");
    assert_refused(Throw::lob("a", up, 0.0), "`peak`: a peak must be above 0");
    assert_refused(
        Throw::lob("a", up, 1.0).gravity([0.0; 3]),
        "`gravity`: with no gravity it never comes down",
    );
    assert_refused(Throw::new("a", never), "it never comes down on its floor");
    assert_refused(Throw::lob("a", up, 1.0).bounces(u32::MAX), "the limit of 1000 bounces");
    assert_refused(Throw::lob("a", up, 1.0).restitution(1.5), "`restitution`: 1.5 is not between");
    assert_refused(Throw::at("a", up, 1.0).drag(f32::NAN), "`drag`");
    assert_refused(Throw::at("a", up, 1e9), "is not a finite number of size at most");
    assert_refused(Throw::at("c", up, 1.0), "`node`: there is no node called `c`");
}
