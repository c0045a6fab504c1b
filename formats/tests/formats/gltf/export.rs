use std::path::Path;

use lissom::*;
use lissom_formats::gltf::Gltf;
use lissom_formats::{Document, from_ron, load, mesh};

use crate::support::*;

fn through_glb(document: &Document) -> Document {
    load_bytes("a.glb", &exported(document, "a.glb").0).unwrap().document
}

/// Times on and off the frames, to past the end.
fn times(seconds: i64) -> Vec<Time> {
    (0..=seconds * 60).flat_map(|step| [Time::from_frames(step, 60), Time::from_frames(step, 59)]).collect()
}

#[test]
fn hermite_keys_leave_as_cubic_splines_with_their_own_slopes() {
    let keys =
        [Key::new(0.0, [0.0; 3]).slope([1.0, 2.0, 3.0]), Key::new(0.5, [1.0; 3]), Key::new(1.0, [2.0; 3])];
    let bytes = exported(&document_of(Clip::new().track("a/translation", Track::new(keys))), "a.gltf").0;
    let gltf = Gltf::from_bytes(bytes, Path::new("")).unwrap();
    let sampler = gltf.json::<serde_json::Value>().unwrap()["animations"][0]["samplers"][0].take();
    let numbers = |field: &str| gltf.floats(sampler[field].as_u64().unwrap() as usize).unwrap().numbers;
    assert_eq!(
        (sampler["interpolation"].as_str(), numbers("input")),
        (Some("CUBICSPLINE"), vec![0.0, 0.5, 1.0])
    );
    assert_eq!(numbers("output")[3..18], [[0.0; 3], [1.0, 2.0, 3.0], [2.0; 3], [1.0; 3], [2.0; 3]].concat());
}

#[test]
fn component_curves_merge_with_no_extra_keys() {
    let clip = Clip::new()
        .track("a/translation.x", Track::new([Key::new(0.0, 0.0), Key::new(0.5, 1.0), Key::new(2.0, 2.0)]))
        .track("a/translation.y", Track::new([Key::new(0.0, 2.0), Key::new(1.0, 0.0).slope(3.0)]));
    let document = document_of(clip);
    let copy = through_glb(&document);
    assert_eq!(track(&copy).keys.len(), 4);
    assert_same_motion(&document, &copy, &times(3), 1.0, 5e-6);
}

#[test]
fn jumps_and_steps_land_on_their_frames() {
    use Interpolation::{Hermite, Linear, Step};
    for kinds in [[Step; 4], [Linear; 4], [Hermite; 4], [Step, Linear, Hermite, Step]] {
        for target in ["a/translation", "a/translation.x"] {
            let width = if target.ends_with('x') { 1 } else { 3 };
            let keys = [(0.1, 0.0), (0.3, 1.0), (0.3, 5.0), (0.7, 2.0)].into_iter().zip(kinds);
            let keys = keys.map(|((time, number), kind)| {
                Key::new(time, Value::splat(number, width)).interpolation(kind)
            });
            let document = document_of(Clip::new().track(target, Track::new(keys)).length(1.0));
            let copy = through_glb(&document);
            assert_same_motion(&document, &copy, &times(2), 1.0, 1e-5);
            assert_eq!(clip(&copy, 0).duration(), Time::SECOND);
        }
    }
}

#[test]
fn spins_loops_weights_and_constraints_are_baked() {
    let nodes =
        [Node::new("a"), Node { aim: Some(Aim::new("a")), translation: [0.0, 1.0, 3.0], ..Node::new("eye") }];
    let blink =
        [Key::new(0.0, 1.0).interpolation(Interpolation::Step), Key::new(0.123, 2.0), Key::new(0.31, 1.0)];
    let clip = Clip::new()
        .track("a/angles", Track::new([Key::new(0.0, [0.0; 3]), Key::new(2.0, [90.0, 45.0, 1440.0])]))
        .track("a/scale.x", Track::new(blink).extrapolate(Extrapolation::Hold, Extrapolation::Loop))
        .track(
            "a/translation.x",
            Track::new([Key::new(0.0, 0.0).weights(0.1, 0.9), Key::new(2.0, 3.0).weights(0.8, 0.1)]),
        );
    let document = Scene::new(nodes).with("it", clip).into();
    assert_same_motion(&document, &through_glb(&document), &times(3), 1.0, 5e-4);
}

#[test]
fn timelines_and_blends_are_baked_and_every_animation_keeps_its_place() {
    for text in [TIMELINE, BLEND] {
        let document = from_ron(text).unwrap();
        let copy = through_glb(&document);
        assert_same_motion(&document, &copy, &times(5), 1.0, 5e-4);
        let libraries = [document, copy].map(|document| document.compile().unwrap());
        assert_eq!(libraries[0].animations().len(), libraries[1].animations().len());
        for (original, copy) in libraries[0].animations().iter().zip(libraries[1].animations()) {
            assert!(
                original.name() == copy.name()
                    && (original.duration() - copy.duration()).seconds().abs() < 1e-6
            );
        }
    }
}

#[test]
fn solids_leave_with_their_colours_and_the_rest_is_named() {
    let ball = Node { shape: Some(Shape::Sphere { radius: 2.0 }), color: [0.5, 0.25, 1.0], ..Node::new("a") };
    let disc = Node { shape: Some(Shape::Disc { radius: 1.0 }), ..Node::new("b") };
    let timeline = Timeline::new().tween("a/opacity", 0.0, 1.0).tween("a/radius", 1.0, 1.0).event("done");
    let (bytes, warnings) = exported(&Scene::new([ball, disc]).with("it", timeline).into(), "a.glb");
    assert_eq!(warnings, ["its Disc is left out", "glTF has no place for a/radius, its events"]);
    let copy = load_bytes("a.glb", &bytes).unwrap().document;
    assert_near(&value(&copy, "a/color", 0.5), &[0.5, 0.25, 1.0], 1e-5);
    assert_near(&value(&copy, "a/opacity", 0.5), &[0.5], 1e-4);
}

#[test]
fn the_corpus_keeps_its_meshes_skins_and_motion() {
    for file in corpus("gltf", &["gltf", "glb"]) {
        let (document, folder) = (load(&file).unwrap(), tempfile::tempdir().unwrap());
        let path = folder.path().join("a.glb");
        lissom_formats::save(&document, &path).unwrap();
        assert_same_motion(
            &document,
            &load(&path).unwrap(),
            &[0.0, 0.31, 0.5, 99.0].map(Time::from_seconds),
            0.01,
            1e-3,
        );
        let [original, copy] = [&file, &path].map(|path| mesh::load(path).unwrap());
        let is_complete = exported(&document, "a.glb").1.is_empty();
        assert_eq!(original.parts.len(), copy.parts.len());
        for (a, b) in original.parts.iter().zip(&copy.parts) {
            assert_eq!(
                (a.node, a.skin.map(|skin| &original.skins[skin])),
                (b.node, b.skin.map(|skin| &copy.skins[skin]))
            );
            for (a, b) in original.meshes[a.mesh].iter().zip(&copy.meshes[b.mesh]) {
                assert!(
                    a.mesh.indices == b.mesh.indices
                        && a.mesh.morphs == b.mesh.morphs
                        && a.material.color == b.material.color
                );
                for (a, b) in a.mesh.vertices.iter().zip(&b.mesh.vertices) {
                    // Texture coordinates are read only with a texture, and one file's is missing.
                    assert_eq!(
                        *a,
                        mesh::Vertex { weights: a.weights, uv: if is_complete { b.uv } else { a.uv }, ..*b }
                    );
                    assert_near(&a.weights, &b.weights, 1e-6);
                }
            }
        }
    }
}

#[test]
fn a_propeller_is_baked_and_a_spin_too_fast_to_follow_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let export = |degrees: f32| {
        let keys =
            [(0.0, 0.0), (1.0, degrees)].map(|(time, value)| lissom::Key::new(time, value).slope(degrees));
        let spin = lissom::Clip::new().track("a/angles.z", lissom::Track::new(keys));
        lissom_formats::save(&crate::support::document_of(spin), folder.path().join("spin.glb"))
    };
    export(50.0 * 360.0).unwrap();
    assert!(export(1e8).unwrap_err().cause.contains("too fast to bake"));
}
