//! Flat shapes, against their areas and colours worked out on paper.

use std::f32::consts::PI;

use glam::{Vec2, Vec3};
use lissom::{Field, Node, Scene, Shape, World};
use lissom_formats::Document;
use lissom_stage::{Orbit, Posed, Scenery};

use crate::support::{CAMERA, document, has_gpu, pixel, render, still};

#[test]
fn each_shape_covers_its_own_area() {
    let butt = "thickness: 0.5, cap: Butt";
    let cases = [
        ("Disc(radius: 3.0)".into(), PI * 9.0),
        ("Ring(radius: 3.0, thickness: 0.5)".into(), PI * 3.0),
        (format!("Ring(radius: 3.0, {butt}, draw: 0.75, erase: 0.25)"), PI * 1.5),
        (format!("Arc(radius: 4.0, sweep: -90.0, {butt})"), PI),
        ("Line(from: (-3.0, 0.0, 0.0), to: (3.0, 0.0, 0.0), thickness: 2.0)".into(), 12.0 + PI),
        ("Line(from: (-3.0, 0.0, 0.0), to: (3.0, 0.0, 0.0), thickness: 2.0, cap: Square)".into(), 16.0),
        (format!("Line(from: (-4.0, 0.0, 0.0), to: (4.0, 0.0, 0.0), {butt}, dash: (1.5, 0.5))"), 3.0),
        (format!("Arrow(from: (-4.0, 0.0, 0.0), to: (4.0, 0.0, 0.0), head: 2.0, {butt})"), 3.0 + 1.8),
        ("Rectangle(size: (8.0, 4.0), corner: 1.0)".into(), 28.0 + PI),
        ("Polygon(points: [(-4.0, -4.0), (4.0, -4.0), (4.0, 4.0), (0.0, 0.0), (-4.0, 4.0)])".into(), 48.0),
        // The parabola y = 3 - x² / 3, whose length has a closed form.
        (
            "Path(spline: Hermite, points: [(-3.0, 0.0), (6.0, 12.0), (3.0, 0.0), (6.0, -12.0)], closed: false, \
             thickness: 0.5, cap: Butt)"
                .into(),
            0.5 * 1.5 * (2.0 * 5_f32.sqrt() + 2_f32.asinh()),
        ),
    ];
    // One node for each case, shown in turn, so that one export draws them all.
    let nodes = cases
        .iter()
        .enumerate()
        .map(|(index, (shape, _))| format!(r#"(name: "{index}", opacity: 0.0, shape: {shape}),"#));
    let steps = (0..cases.len()).map(|index| {
        let set = |to| format!(r#"Tween(target: "{index}/opacity", to: {to}, over: 0.0)"#);
        format!("{}, Wait(0.1), {},", set("1.0"), set("0.0"))
    });
    let animations = format!(r#"animations: {{"all": Timeline([{}])}}"#, steps.collect::<String>());
    let document = document(&(nodes.collect::<String>() + CAMERA), &animations);
    if !has_gpu() {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let settings = crate::support::settings(&document, &folder.path().join("%d.png"));
    crate::support::run(&document, &settings, &Default::default()).unwrap();
    for (index, (shape, expected)) in cases.iter().enumerate() {
        let image = crate::support::open(&folder.path().join(format!("{index}.png")));
        let area = image.pixels().map(|pixel| f32::from(pixel[3]) / 255.0).sum::<f32>() / 100.0;
        assert!((area / expected - 1.0).abs() < 0.01, "{shape} covers {area}, not {expected}");
    }
}

#[test]
fn opacity_carries_down_to_children_listed_in_any_order() {
    let nodes = format!(
        r#"(name: "disc", parent: "group", opacity: 0.5, color: (1.0, 0.5, 0.0), shape: Disc(radius: 2.0)),
        (name: "group", opacity: 0.5), {CAMERA}"#
    );
    if has_gpu() {
        let [red, green, blue, alpha] = pixel(&still(&document(&nodes, "")), 0.0, 0.0);
        assert!(
            red == 255 && green.abs_diff(128) <= 2 && blue == 0 && alpha.abs_diff(64) <= 1,
            "{red} {green} {alpha}"
        );
    }
}

#[test]
fn shapes_in_one_plane_are_painted_in_order_from_any_angle() {
    for turn in [-50.0_f32, 50.0] {
        let nodes = format!(
            r#"(name: "camera", translation: (0.0, 0.0, 10.0), shape: Camera()), (name: "card", angles: (0.0, {turn:?}, 0.0)),
            (name: "near", parent: "card", translation: (0.0, 0.0, 0.1), color: (0.0, 1.0, 0.0), shape: Disc(radius: 0.3)),
            (name: "under", parent: "card", translation: (-1.0, 0.0, 0.0), color: (1.0, 0.0, 0.0), shape: Disc(radius: 3.0)),
            (name: "over", parent: "card", translation: (1.0, 0.0, 0.0), color: (0.0, 0.0, 1.0), shape: Disc(radius: 3.0))"#
        );
        if has_gpu() {
            let image = render(&document(&nodes, ""), 0.0, [64; 2]);
            assert_eq!(
                [image[(32, 32)].0, image[(32, 20)].0],
                [[0, 255, 0, 255], [0, 0, 255, 255]],
                "at {turn}°"
            );
        }
    }
}

#[test]
fn the_first_camera_with_any_opacity_is_looked_through() {
    let nodes = format!(
        r#"(name: "off", opacity: 0.0, translation: (50.0, 0.0, 9.0), shape: Camera()), {CAMERA},
        (name: "disc", translation: (3.0, 2.0, 0.0), shape: Disc())"#
    );
    if has_gpu() {
        assert_eq!(pixel(&still(&document(&nodes, "")), 3.0, 2.0), [255; 4]);
    }
}

#[test]
fn any_numbers_in_any_shape_can_be_meshed_and_picked() {
    const AWKWARD: [f32; 9] = [0.0, 1.0, -1.0, 0.3, 1e-30, 1e-6, -7.5, 1e5, 1e9];
    let mut random = fastrand::Rng::with_seed(6);
    let all = std::iter::repeat_n(Shape::all(), 40).flatten().enumerate().map(|(index, mut shape)| {
        let names: Vec<_> = shape.parameters().into_iter().map(|(name, _)| name).collect();
        for name in names {
            for number in shape.parameter_mut(&name).unwrap() {
                *number = if random.bool() { *number } else { random.choice(AWKWARD).unwrap() };
            }
        }
        let choices = shape.fields().into_iter().filter(|(_, field)| matches!(field, Field::Choice(_)));
        for name in choices.map(|(name, _)| name).collect::<Vec<_>>() {
            if let Some(lissom::FieldMut::Choice(choice)) = shape.field_mut(name) {
                choice.choose(random.usize(..5));
            }
        }
        Node { shape: Some(shape), opacity: [1.0, 0.5][random.usize(..2)], ..Node::new(index.to_string()) }
    });
    let document = Document::from(Scene::new(all));
    let library = document.scene.compile().unwrap();
    let (pose, mut world, mut scenery) =
        (library.rest_pose(), World::default(), Scenery::new(&document, &library));
    let picture = scenery.picture(Posed::update(&pose, &mut world), Vec3::Z, |_| true);
    assert!(picture.positions().all(|point| point.is_finite()));
    let view = Orbit::default().view(Vec2::splat(100.0));
    assert!(scenery.pick(&picture, &view, Vec2::splat(50.0), 2.0).is_some());
}

#[test]
fn a_see_through_stroke_is_the_opaque_one_evenly_faded() {
    let strokes = |opacity: f32| {
        let nodes = format!(
            r#"{CAMERA}, (name: "all", opacity: {opacity:?}),
            (name: "knot", parent: "all", shape: Path(points: [(-4, 1), (-1, 4), (0, 0.5), (4, 3), (-4, 3)], thickness: 0.8)),
            (name: "frame", parent: "all", translation: (-2, -3, 0), shape: Rectangle(size: (4, 2), thickness: 1)),
            (name: "dots", parent: "all", translation: (3, -3, 0), shape: Ring(radius: 1, thickness: 1, dash: (0, 0.6)))"#
        );
        still(&document(&nodes, ""))
    };
    if has_gpu() {
        let (opaque, faded) = (strokes(1.0), strokes(0.5));
        let gaps = opaque.pixels().zip(faded.pixels()).map(|(whole, half)| (whole[3] / 2).abs_diff(half[3]));
        // A sample or two may fall on the other side of an edge. An overlap adds 64.
        assert!(gaps.max().is_some_and(|worst| worst <= 16));
    }
}

#[test]
fn letters_that_the_font_lacks_are_named() {
    let document = document("(name: \"title\", shape: Text(text: \"π²\\n\\t你好\u{200d}你 e\u{301}\"))", "");
    let scenery = Scenery::new(&document, &document.compile().unwrap());
    assert_eq!(
        scenery.warnings(),
        ["text `title`: its font cannot draw `你好`; give it a font file that can"]
    );
}
