use lissom::*;

use crate::support::*;

#[test]
fn every_named_ease_runs_from_0_to_1_without_a_jump() {
    for ease in Ease::all_named() {
        assert_eq!(Ease::named(&ease.to_string()), Some(ease));
        assert_eq!([-1.0, 0.0, 1.0, 2.0].map(|u| ease.at(u)), [0.0, 0.0, 1.0, 1.0]);
        let steepest = (0..2000)
            .map(|step| (ease.at((step + 1) as f32 / 2000.0) - ease.at(step as f32 / 2000.0)).abs())
            .fold(0.0, f32::max);
        assert!(steepest < 0.04, "{ease} jumps by {steepest}");
        assert!([0.0, 0.5, 1.0].iter().flat_map(|u| ease.derivatives(*u).to_array()).all(f32::is_finite));
    }
}

#[test]
fn named_eases_have_their_usual_values() {
    let at = |name: &str, u: f32| Ease::named(name).unwrap().at(u);
    assert_near(at("OutSine", 1.0 / 3.0), 0.5, 1e-6);
    assert_near(at("InOutCubic", 0.25), 0.0625, 1e-6);
    assert_near(at("OutCirc", 0.4), 0.8, 1e-6);
    assert_near(at("OutExpo", 0.5), 0.968_75, 1e-3);
    assert_near(at("OutBack", 0.58), 1.1, 1e-4);
    assert_near(at("OutElastic", 0.15), 1.353_6, 1e-3);
    assert_near(at("OutBounce", 0.5), 0.765_625, 1e-6);
}

#[test]
fn a_bezier_ease_is_css() {
    // CSS's `ease`, at the point where its Bézier parameter is a half.
    assert_near(Ease::Bezier(0.25, 0.1, 0.25, 1.0).at(0.3125), 0.5375, 1e-6);
    assert_near(Ease::Bezier(0.0, 0.0, 1.0, 1.0).at(0.3), 0.3, 1e-6);
}
