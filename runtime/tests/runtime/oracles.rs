//! Answers from SciPy and Blender, where the folder of reference data is at hand.

use lissom::*;
use serde_json::Value as Json;

use crate::support::*;

fn curves(file: &str) -> Vec<Json> {
    let Some(shared) = std::env::var_os("LISSOM_SHARED") else {
        eprintln!("LISSOM_SHARED is not set, so {file} is not checked");
        return Vec::new();
    };
    let text =
        std::fs::read_to_string(std::path::Path::new(&shared).join("corpus/curves").join(file)).unwrap();
    let curves = serde_json::from_str::<Json>(&text).unwrap()["curves"].as_array().unwrap().clone();
    assert!(!curves.is_empty());
    curves
}

fn list(json: &Json) -> &[Json] {
    json.as_array().unwrap()
}

fn number(json: &Json) -> f64 {
    json.as_f64().unwrap()
}

/// Some curves start before 0, so all are moved later.
fn time(json: &Json) -> Time {
    s(number(&json["time"])) + s(100.0)
}

fn key(json: &Json) -> Key {
    Key::new(time(json), number(&json["value"]) as f32)
}

#[test]
fn hermite_curves_match_scipy() {
    for case in curves("hermite.json") {
        let curve = Curve::new(&Track::new(
            list(&case["keys"]).iter().map(|json| key(json).slope(number(&json["slope"]) as f32)),
        ))
        .unwrap();
        for (order, field) in ["value", "d1", "d2", "d3"].into_iter().enumerate() {
            let size =
                list(&case["samples"]).iter().map(|sample| number(&sample[field]).abs()).fold(1.0, f64::max);
            for sample in list(&case["samples"]) {
                let got = f64::from(curve.derivatives(0, time(sample)).to_array()[order]);
                assert!(
                    (got - number(&sample[field])).abs() < 5e-6 * size,
                    "{}: {field} is {got} in {sample}",
                    case["name"]
                );
            }
        }
        let (low, high) = curve.bounds(0, Time::MIN, Time::MAX);
        assert_near(low, number(&case["min"]), 1e-5);
        assert_near(high, number(&case["max"]), 1e-5);
        let found = curve.extrema(0, Time::MIN, Time::MAX);
        let wanted: Vec<_> = list(&case["extrema"])
            .iter()
            .filter(|peak| peak["kind"] == "max" || peak["kind"] == "min")
            .collect();
        assert_eq!(found.len(), wanted.len(), "{}: {found:?}", case["name"]);
        for (got, want) in found.iter().zip(wanted) {
            assert_near((got.time - time(want)).seconds(), 0.0, 1e-4);
            assert_near(got.value, number(&want["value"]), 1e-5);
            assert_eq!(got.is_maximum, want["kind"] == "max");
        }
    }
}

#[test]
fn automatic_inner_slopes_match_pchip() {
    for case in curves("pchip.json") {
        let track = Track::new(list(&case["keys"]).iter().map(key));
        let curve = Curve::new(&track).unwrap();
        for index in 1..track.keys.len() - 1 {
            assert_near(track.slopes(index, false)[1][0], number(&case["slopes"][index]), 1e-5);
            assert_near(
                curve.derivatives(0, track.keys.time(index).unwrap()).velocity,
                number(&case["slopes"][index]),
                2e-4,
            );
        }
    }
}

#[test]
fn weighted_handles_match_blender() {
    for case in curves("weighted.json").iter().filter(|case| case["handles_within_segment"] == true) {
        let keys = list(&case["keys"]);
        let handle = |index: usize, side: &str, neighbour: Option<&Json>| {
            let (at, value) = (number(&keys[index]["time"]), number(&keys[index]["value"]));
            let (run, rise) = (number(&keys[index][side][0]) - at, number(&keys[index][side][1]) - value);
            (
                Value::from(if run == 0.0 { 0.0 } else { (rise / run) as f32 }),
                neighbour.map_or(1.0 / 3.0, |other| (run / (number(&other["time"]) - at)) as f32),
            )
        };
        let track = Track::new((0..keys.len()).map(|index| {
            let (left, right) = (
                handle(index, "left", keys.get(index.wrapping_sub(1))),
                handle(index, "right", keys.get(index + 1)),
            );
            key(&keys[index]).tangent(Tangent::Broken(left.0, right.0)).weights(left.1, right.1)
        }));
        let curve = Curve::new(&track).unwrap();
        list(&case["samples"])
            .iter()
            .for_each(|sample| assert_near(curve.value(time(sample)), number(&sample["value"]), 2e-5));
    }
}
