use glam::{Mat4, Vec3};
use lissom::{Time, World};
use lissom_formats::{load, mesh};

use crate::support::*;

const SLIDE: &str = include_str!("../models/slide.fbx");

#[test]
fn a_take_starts_at_zero_with_pivots_and_blend_shapes() {
    let document = load_bytes("a.FBX", SLIDE.as_bytes()).unwrap().document;
    assert_eq!((document.frame_rate.ratio(), clip(&document, 0).duration()), ((24, 1), Time::SECOND * 2));
    // A quarter turn about (1, 0, 0) takes the origin to (1, −1, 0).
    assert_near(&value(&document, "tile/translation", 0.5), &[1.0, -1.0, 25.0], 1e-4);
    assert_near(&value(&document, "tile/weights", 1.0), &[0.5], 1e-6);
    assert_eq!((&document.scene.nodes[0].weights[..], track(&document).keys.len()), (&[0.25][..], 2));
}

#[test]
fn text_whose_lines_end_in_bare_returns_is_refused_and_not_read_as_empty() {
    let error = load_bytes("a.fbx", SLIDE.replace('\n', "\r").as_bytes()).err().unwrap();
    assert!(error.to_string().contains("no line ends with LF or CRLF"), "{error}");
}

#[test]
fn meshes_and_their_morphs_are_read_and_exported() {
    let (path, folder) =
        (concat!(env!("CARGO_MANIFEST_DIR"), "/tests/models/slide.fbx"), tempfile::tempdir().unwrap());
    let copy = folder.path().join("a.glb");
    lissom_formats::save(&load(path).unwrap(), &copy).unwrap();
    for model in [path.as_ref(), copy.as_path()] {
        let tile = &mesh::load(model).unwrap().meshes[0][0].mesh;
        let moved = tile.vertices.iter().zip(&tile.morphs[0]).filter(|(_, change)| change[0] != [0.0; 3]);
        assert_eq!(
            moved.map(|(vertex, change)| (vertex.position, change[0])).collect::<Vec<_>>(),
            [([1.0, 1.0, 0.0], [0.0, 0.0, 3.0])]
        );
        assert_eq!((tile.vertices.len(), tile.indices.len()), (4, 6));
    }
}

fn vector(vector: ufbx::Vec3) -> Vec3 {
    Vec3::new(vector.x as f32, vector.y as f32, vector.z as f32)
}

/// Holds nodes and skinned vertices against `ufbx`'s evaluation of the untouched scene, on and between frames.
#[test]
fn the_corpus_agrees_with_ufbx() {
    for file in corpus("fbx", &["fbx"]) {
        let (document, meshes) = (load(&file).unwrap(), mesh::load(&file).unwrap());
        let scene = ufbx::load_memory(&std::fs::read(&file).unwrap(), Default::default()).unwrap();
        let library = document.compile().unwrap();
        let (mut pose, mut world) = (library.rest_pose(), World::default());
        assert_eq!(library.animations().len(), scene.anim_stacks.len());
        for (animation, stack) in library.animations().iter().zip(&scene.anim_stacks) {
            for time in (0..=97).map(|step| animation.duration().scaled(f64::from(step) / 97.0)) {
                let options = ufbx::EvaluateOpts { evaluate_skinning: true, ..Default::default() };
                let truth =
                    ufbx::evaluate_scene(&scene, &stack.anim, stack.time_begin + time.seconds(), options)
                        .unwrap();
                animation.sample(time, &mut pose);
                world.update(&pose);
                let matrix =
                    |name: &str| Mat4::from_cols_array_2d(&world.matrix(library.rig().node(name).unwrap()).0);
                let name = |origin| {
                    &document
                        .scene
                        .nodes
                        .iter()
                        .find(|node| node.origin.unwrap().node == origin)
                        .unwrap()
                        .name
                };
                let is_near = |a: Vec3, b: Vec3| a.distance(b) < 5e-4 * b.length().max(1.0);
                for node in truth.nodes.iter().filter(|node| !node.is_root) {
                    let point = ufbx::Vec3 { x: 1.0, y: 1.0, z: 1.0 };
                    let expected = vector(ufbx::transform_position(&node.node_to_world, point));
                    // A scale that children do not inherit is on a helper.
                    let (own, helper) = (&*node.element.name, format!("{}_scale", node.element.name));
                    let found = matrix(if document.scene.node(&helper).is_some() { &helper } else { own });
                    assert!(
                        is_near(found.transform_point3(Vec3::ONE), expected),
                        "{file:?}: {own} at {time:?}"
                    );
                }
                for (part, skin) in
                    meshes.parts.iter().filter_map(|part| Some((part, &meshes.skins[part.skin?])))
                {
                    let node =
                        truth.nodes.iter().find(|node| *node.element.name == **name(part.node)).unwrap();
                    let expected = &node.mesh.as_ref().unwrap().skinned_position.values;
                    for vertex in meshes.meshes[part.mesh][0].mesh.vertices.iter().step_by(29) {
                        let by_joint = vertex.joints.iter().zip(vertex.weights).map(|(joint, weight)| {
                            let (node, bind) = &skin.joints[usize::from(*joint)];
                            (matrix(name(*node)) * Mat4::from_cols_array(bind))
                                .transform_point3(vertex.position.into())
                                * weight
                        });
                        let skinned = by_joint.sum();
                        assert!(
                            expected.iter().any(|point| is_near(skinned, vector(*point))),
                            "{file:?} at {time:?}"
                        );
                    }
                }
            }
        }
    }
}
