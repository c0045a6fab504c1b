use glam::{DMat3, DQuat, DVec3};
use lissom_model::blends::{Method, Turn, degrees_between};

use super::{about_z, random_turn};

#[test]
fn the_lens_agrees_with_scipy() {
    let Some(shared) = std::env::var_os("LISSOM_SHARED") else {
        return println!("LISSOM_SHARED is not set, so nlerp.json is not checked");
    };
    let text = std::fs::read_to_string(std::path::Path::new(&shared).join("corpus/curves/nlerp.json"));
    let answers: serde_json::Value = serde_json::from_str(&text.unwrap()).unwrap();
    let cases = answers["cases"].as_array().unwrap();
    assert!(!cases.is_empty());
    for case in cases {
        let number = |name: &str| case[name].as_f64().unwrap();
        let rotation = |name: &str| DQuat::from_array([0, 1, 2, 3].map(|i| case[name][i].as_f64().unwrap()));
        let turn = Turn { from: rotation("q0").as_quat().into(), to: rotation("q1").as_quat().into() };
        let (angle, found) = (number("angle_deg"), turn.largest_difference(Method::Nlerp));
        assert!((turn.degrees() - angle).abs() < 1e-4, "{angle}");
        assert!((found.degrees - number("max_error_deg")).abs() < 5e-5, "{angle}: {found:?}");
        // The runtime's rounding blurs a peak that is only thousandths of a degree high.
        assert!((found.share - number("at_u")).abs() < 0.3 / angle, "{angle}: {found:?}");
        // At a half turn either way is the short one.
        for (method, name) in [(Method::Nlerp, "nlerp_at_u"), (Method::Slerp, "slerp_at_u")] {
            let gap = degrees_between(turn.rotation(method, number("at_u")), rotation(name));
            assert!(gap < 5e-5 || angle == 180.0, "{angle}: {name} is {gap}° off");
        }
    }
}

#[test]
fn nlerp_strays_by_under_a_degree_across_a_quarter_turn() {
    let turn = Turn { from: about_z(0.0), to: about_z(90.0) };
    assert!((turn.largest_difference(Method::Nlerp).degrees - 0.9188).abs() < 1e-3);
    assert_eq!(turn.largest_difference(Method::Slerp).degrees.round(), 0.0);
    assert!(turn.largest_difference(Method::Exponential).degrees < 1e-6);
    assert!((turn.axes(Method::Matrix, 0.5).x_axis.length() - turn.shrinkage()).abs() < 1e-9);
}

#[test]
fn matrix_lerp_is_measured_by_the_rotation_nearest_to_it() {
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..50 {
        let turn = Turn { from: random_turn(&mut random).into(), to: random_turn(&mut random).into() };
        let share = random.f64();
        let polar = |matrix: DMat3, _| (matrix + matrix.inverse().transpose()) * 0.5;
        let nearest = DQuat::from_mat3(&(0..40).fold(turn.axes(Method::Matrix, share), polar));
        assert!(degrees_between(nearest, turn.rotation(Method::Matrix, share)) < 1e-4);
    }
}

#[test]
fn the_exponential_map_goes_the_long_way_past_a_half_turn() {
    let turn = Turn { from: about_z(170.0), to: about_z(-170.0) };
    assert!(turn.axes(Method::Exponential, 0.5).x_axis.abs_diff_eq(DVec3::X, 1e-6));
    assert!(turn.axes(Method::Nlerp, 0.5).x_axis.abs_diff_eq(-DVec3::X, 1e-6));
    assert!((turn.largest_difference(Method::Exponential).degrees - 180.0).abs() < 1e-3);
}

#[test]
fn no_turn_and_a_half_turn_give_finite_answers() {
    for to in [about_z(0.0), about_z(360.0), [0.0, 0.0, 1.0, 0.0]] {
        for method in Method::ALL {
            assert!(Turn { from: about_z(0.0), to }.largest_difference(method).degrees <= 90.0);
        }
    }
}
