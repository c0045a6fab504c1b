use lissom::{FrameRate, Origin, Time, World};
use lissom_formats::{from_ron, load, to_ron};
use serde_json::json;

use super::Model;
use crate::support::*;

#[test]
fn nodes_keep_their_order_and_get_unique_names() {
    let mut model = Model::moving();
    model.json["nodes"] =
        json!([{"name": "a"}, {"name": "a", "children": [0]}, {}, {"name": "a.001"}, {"name": ""}]);
    let document = model.document();
    let nodes = &document.scene.nodes;
    assert!(nodes.iter().map(|node| &*node.name).eq(["a", "a.002", "node2", "a.001", "node4"]));
    assert_eq!(
        (nodes[0].parent.as_deref(), nodes[3].origin),
        (Some("a.002"), Some(Origin { model: 0, node: 3 }))
    );
    assert_eq!((&*document.models[0].file, &*document.scene.animations[0].name), ("model.glb", "animation0"));
}

#[test]
fn matrices_are_taken_apart_even_when_mirrored_or_flat() {
    let columns: [[[f32; 3]; 3]; 5] = [
        [[0.0, 2.0, 0.0], [-3.0, 0.0, 0.0], [0.0, 0.0, 4.0]],
        [[0.0, 2.0, 0.0], [3.0, 0.0, 0.0], [0.0, 0.0, 4.0]],
        [[0.0; 3], [0.0, 0.0, 3.0], [4.0, 0.0, 0.0]],
        [[0.0; 3], [0.0; 3], [0.6, 0.8, 0.0]],
        [[0.0; 3]; 3],
    ];
    for [x, y, z] in columns {
        let mut model = Model::new();
        let matrix = [&x[..], &[0.0], &y, &[0.0], &z, &[0.0, 5.0, 6.0, 7.0, 1.0]].concat();
        model.json["nodes"] =
            json!([{"matrix": matrix, "children": [1]}, {"name": "b", "translation": [1, 2, 3]}]);
        let (library, mut world) = (model.load().unwrap().library, World::default());
        world.update(&library.rest_pose());
        let expected = [0, 1, 2].map(|row| x[row] + 2.0 * y[row] + 3.0 * z[row] + matrix[12 + row]);
        assert_near(&world.position(library.rig().node("b").unwrap()), &expected, 1e-5);
    }
}

#[test]
fn stepped_keys_land_on_their_frames() {
    for (frames, seconds) in [(24, 1), (30, 1), (60, 1), (30_000, 1_001)] {
        let rate = FrameRate::new(frames, seconds).unwrap();
        let times: Vec<_> = (0..500).map(|frame| rate.time(frame).seconds() as f32).collect();
        let values: Vec<_> = (0..500_u16).flat_map(|frame| [f32::from(frame); 3]).collect();
        let document = Model::keyed("translation", "STEP", &times, &values).document();
        assert_eq!(document.frame_rate, rate);
        assert!(track(&document).keys.iter().map(|key| key.time).eq((0..500).map(|frame| rate.time(frame))));
    }
}

#[test]
fn keys_off_the_grid_and_sharp_edges_stay_where_they_are() {
    let document = Model::keyed("scale", "LINEAR", &[0.123_45, 0.999_999, 1.0], &[1.0; 9]).document();
    assert!(
        track(&document)
            .keys
            .iter()
            .map(|key| key.time)
            .eq([0.123_45, 0.999_999, 1.0].map(Time::from_seconds))
    );
}

#[test]
fn only_cubic_rotation_keys_keep_opposite_signs() {
    let (start, end) = ([0.0, 0.0, 0.0, 1.0], [0.0, -0.6, 0.0, -0.8]);
    let second_w = |interpolation, values: &[[f32; 4]]| {
        let document = Model::keyed("rotation", interpolation, &[0.0, 1.0], values.as_flattened()).document();
        track(&document).keys.get(1).unwrap().value[3]
    };
    assert_eq!([second_w("LINEAR", &[start, end]), second_w("STEP", &[start, end])], [0.8; 2]);
    assert_eq!(second_w("CUBICSPLINE", &[[0.0; 4], start, [0.0; 4], [0.0; 4], end, [0.0; 4]]), -0.8);
}

#[test]
fn cubic_tangents_are_per_second() {
    let values = [[9.0; 3], [0.0; 3], [1.0; 3], [0.0; 3], [0.0; 3], [9.0; 3]];
    let document = Model::keyed("translation", "CUBICSPLINE", &[0.0, 4.0], values.as_flattened()).document();
    assert_eq!(value(&document, "a/translation", 2.0), [0.5; 3]);
}

#[test]
fn pointers_drive_nodes_weights_and_colours() {
    let mut model = Model::new();
    model.json["nodes"][0]["mesh"] = 0.into();
    model.json["meshes"] =
        json!([{"primitives": [{"material": 0, "targets": [{}, {}]}], "weights": [0.25, 0.5]}]);
    model.json["materials"] = json!([{"alphaMode": "BLEND"}]);
    model.pointer("/nodes/0/scale", &[1.0, 1.0, 1.0, 3.0, 3.0, 3.0], 3);
    model.pointer("/nodes/0/weights/1", &[0.0, 2.0], 1);
    model.pointer(
        "/materials/0/pbrMetallicRoughness/baseColorFactor",
        &[0.0, 1.0, 0.0, 0.0, 1.0, 1.0, 0.0, 1.0],
        4,
    );
    let document = model.document();
    assert_eq!(value(&document, "a/scale", 0.5), [2.0; 3]);
    assert_eq!(value(&document, "a/weights", 0.5), [0.25, 1.0]);
    assert_eq!(value(&document, "a/opacity", 0.5), [0.5]);
    // 18% grey is 0.4614 in sRGB.
    assert_near(&value(&document, "a/color", 0.18), &[0.4614, 1.0, 0.0], 1.0 / 255.0);
}

#[test]
fn what_is_left_out_is_named_and_the_animation_keeps_its_place() {
    let mut model = Model::new();
    model.json["extensionsRequired"] = json!(["ACME_sparkle"]);
    model.pointer("/cameras/0/perspective/yfov", &[1.0, 2.0], 1);
    model.channel(json!({"path": "scale"}), "LINEAR", &[0.0], 0);
    let loaded = model.load().unwrap();
    assert!(clip(&loaded.document, 0).tracks.is_empty());
    assert_eq!(loaded.warnings.len(), 3);
    for (warning, word) in
        loaded.warnings.iter().zip(["ACME_sparkle", "/cameras/0/perspective/yfov", "no node"])
    {
        assert!(warning.cause.contains(word), "{warning}");
    }
}

#[test]
fn a_long_take_keeps_every_channel_in_order_from_the_disk_as_from_memory() {
    let (mut model, times) =
        (Model::new(), Vec::from_iter((0..50_000_u16).map(|frame| f32::from(frame) / 50.0)));
    model.json["nodes"] = (0..7).map(|node| json!({"name": node.to_string()})).collect();
    for node in 0..7_u8 {
        let output =
            model.floats(&Vec::from_iter(times.iter().flat_map(|time| [node.into(), *time, 0.0])), 3);
        // One has as many times as the others, but not the same.
        let times = Vec::from_iter(times.iter().map(|time| time + f32::from(node == 3)));
        model.channel(json!({"node": node, "path": "scale"}), "LINEAR", &times, output);
    }
    let document = model.document();
    assert!(
        lissom_formats::load_bytes("a.glb".as_ref(), model.glb()).unwrap().document.scene == document.scene
    );
    assert_eq!(clip(&document, 0).tracks.len(), 7);
    for (node, (target, track)) in (0_u8..).zip(&clip(&document, 0).tracks) {
        let key = track.keys.get(19_000).unwrap();
        assert_eq!((&*target.node, &key.value[..]), (&*node.to_string(), &[node.into(), 380.0, 0.0][..]));
        assert_eq!(key.time, Time::SECOND * (380 + i64::from(node == 3)));
    }
}

#[test]
fn the_corpus_survives_saving() {
    for file in corpus("gltf", &["gltf", "glb"]) {
        let document = load(&file).unwrap();
        assert!(from_ron(&to_ron(&document)).unwrap().scene == document.scene, "{file:?}");
    }
}
