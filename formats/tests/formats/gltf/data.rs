//! The ways that a file can hold its numbers.

use std::path::Path;

use lissom_formats::gltf::Gltf;
use serde_json::json;

use super::{Model, bytes_of};
use crate::support::*;

fn floats(model: &Model, accessor: usize) -> Vec<f32> {
    Gltf::from_bytes(model.glb(), Path::new("")).unwrap().floats(accessor).unwrap().numbers
}

#[test]
fn buffers_may_be_embedded_inline_or_in_a_file_with_an_escaped_name() {
    let (mut model, folder) = (Model::moving(), tempfile::tempdir().unwrap());
    let inline = load_bytes("MODEL.GLTF", format!("\u{feff}{}", model.text()).as_bytes()).unwrap().document;
    let embedded = model.document();
    model.json["buffers"][0]["uri"] = "my%20d%C3%A4ta.bin".into();
    std::fs::write(folder.path().join("my däta.bin"), &model.binary).unwrap();
    std::fs::write(folder.path().join("a.gltf"), model.json.to_string()).unwrap();
    for document in [inline, embedded, lissom_formats::load(folder.path().join("a.gltf")).unwrap()] {
        assert_eq!(value(&document, "a/translation", 1.0), [1.0, 2.0, 3.0]);
    }
}

#[test]
fn quantized_numbers_follow_the_specification() {
    for (code, bytes, normalized, expected) in [
        (5120, &[0x80, 0x7f][..], true, [-1.0, 1.0]),
        (5121, &[51, 255], true, [0.2, 1.0]),
        (5122, &[0x01, 0x80, 0xff, 0x7f], true, [-1.0, 1.0]),
        (5123, &[0x33, 0x33, 0xff, 0xff], true, [0.2, 1.0]),
        (5122, &[0xfe, 0xff, 0x00, 0x01], false, [-2.0, 256.0]),
    ] {
        let mut model = Model::new();
        let view = model.view(bytes);
        model.accessor(json!({"bufferView": view, "componentType": code, "normalized": normalized, "count": 1.0, "type": "VEC2"}));
        assert_eq!(floats(&model, 0), expected);
    }
}

#[test]
fn strides_offsets_and_padded_columns_are_skipped() {
    let mut model = Model::new();
    model.view(&[0, 0, 0, 0, 1, 2, 0, 0, 3, 4, 0, 0, 9, 9, 9, 9, 5, 6, 0, 0, 7, 8, 0, 0]);
    model.json["bufferViews"][0]["byteStride"] = 12.into();
    model.accessor(
        json!({"bufferView": 0, "byteOffset": 4, "componentType": 5121, "count": 2, "type": "MAT2"}),
    );
    assert_eq!(floats(&model, 0), [1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0]);
}

#[test]
fn sparse_values_replace_data_or_zeros() {
    let mut model = Model::new();
    model.floats(&[1.0; 6], 2);
    let (indices, values) = (model.view(&[2, 0]), model.view(&bytes_of(&[7.0, 8.0])));
    model.json["accessors"][0]["sparse"] = json!({"count": 1, "indices": {"bufferView": indices, "componentType": 5123}, "values": {"bufferView": values}});
    assert_eq!(floats(&model, 0), [1.0, 1.0, 1.0, 1.0, 7.0, 8.0]);
    model.json["accessors"][0]["bufferView"].take();
    assert_eq!(floats(&model, 0), [0.0, 0.0, 0.0, 0.0, 7.0, 8.0]);
}

/// Two rotation keys, compressed with the quaternion filter.
pub fn compressed() -> Model {
    let (mut filtered, mut packed) = ([0_i16; 8], vec![0; 256]);
    optimesh::vertexfilter::encode_filter_quat(&mut filtered, 16, &[0.0, 0.0, 0.0, 1.0, 0.0, 0.6, 0.0, 0.8]);
    let length =
        optimesh::vertexcodec::encode_vertex_buffer(&mut packed, bytemuck::cast_slice(&filtered), 2, 8);
    let mut model = Model::new();
    model.view(&packed[..length]);
    let how = json!({"buffer": 0, "byteLength": length, "byteStride": 8, "count": 2, "mode": "ATTRIBUTES", "filter": "QUATERNION"});
    model.json["bufferViews"][0] =
        json!({"buffer": 1, "byteLength": 16, "extensions": {"EXT_meshopt_compression": how}});
    model.json["extensionsRequired"] = json!(["EXT_meshopt_compression"]);
    model.accessor(
        json!({"bufferView": 0, "componentType": 5122, "normalized": true, "count": 2, "type": "VEC4"}),
    );
    model.channel(json!({"node": 0, "path": "rotation"}), "LINEAR", &[0.0, 1.0], 0);
    model
}

#[test]
fn meshopt_compressed_keys_are_decoded() {
    let loaded = compressed().load().unwrap();
    assert_near(&value(&loaded.document, "a/rotation", 1.0), &[0.0, 0.6, 0.0, 0.8], 1e-4);
    assert_eq!(loaded.warnings, []);
}
