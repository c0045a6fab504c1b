use serde_json::{Value, json};

use super::Model;
use crate::support::load_bytes;

fn refusal(pointer: &str, field: &str, value: Value) -> String {
    let mut model = Model::moving();
    model.json["extensionsRequired"] = json!(["ACME_zip"]);
    model.json.pointer_mut(pointer).unwrap()[field] = value;
    model.load().unwrap_err().to_string()
}

#[test]
fn false_counts_and_indices_are_refused_by_name() {
    for (pointer, field, value, cause) in [
        ("/accessors/1", "count", json!(4_000_000_000_u32), "past the limit"),
        ("/accessors/1", "count", json!(3), "accessor 1: its 3 elements reach past the 8 bytes"),
        ("/accessors/1", "bufferView", Value::Null, "accessor 1: it holds no key times"),
        ("/accessors/0", "count", json!(1), "2 keys need 6 numbers, but accessor 0 has 3"),
        ("/accessors/0", "bufferView", json!(9), "there is no buffer view 9"),
        ("/accessors/0", "byteOffset", json!(-4), "-4 is not a whole number"),
        ("/bufferViews/0", "byteLength", json!(999), "past the 32 bytes of buffer 0"),
        ("/bufferViews/0", "byteStride", json!(4), "overlap"),
        ("/bufferViews/0", "extensions", json!({"ACME_zip": {}}), "needs the extension ACME_zip"),
        ("/animations/0/channels/0/target", "node", json!(5), "channel 0: there is no node 5"),
        ("/nodes/0", "children", json!([0]), "circle"),
        ("", "nodes", json!([{}, {"children": [0]}, {"children": [0]}]), "already has another parent"),
        ("/buffers/0", "uri", json!("gone.bin"), "`gone.bin`: cannot read the file"),
        ("/buffers/0", "uri", json!("."), "it is a folder"),
    ] {
        let message = refusal(pointer, field, value);
        assert!(message.contains("model.glb") && message.contains(cause), "{message}");
    }
}

#[test]
fn references_to_other_machines_are_refused() {
    for uri in ["https://models.invalid/a.bin", "//models.invalid/a.bin", "%5C%5Cmodels.invalid%5Ca.bin"] {
        assert!(refusal("/buffers/0", "uri", uri.into()).ends_with("never uses the network"));
    }
}

#[test]
fn bad_keys_are_refused_rather_than_dropped() {
    let message = |times: &[f32], last| {
        Model::keyed("scale", "LINEAR", times, &[1.0, 1.0, 1.0, 1.0, 1.0, last])
            .load()
            .unwrap_err()
            .to_string()
    };
    assert!(message(&[1.0, 0.5], 1.0).contains("keys must be in order"));
    assert!(message(&[0.0, f32::NAN], 1.0).contains("NaN"));
    assert!(message(&[0.0, 1.0], f32::NAN).contains("track `a/scale`, key 2"));
}

#[test]
fn version_one_is_named() {
    let error = load_bytes("old.gltf", br#"{"nodes": {"a": {}}, "asset": {"version": "1.0"}}"#).unwrap_err();
    assert!(error.cause.contains("version 1.0"));
}

#[test]
fn a_file_cut_short_anywhere_is_an_error() {
    let whole = Model::moving().glb();
    assert!((0..whole.len()).all(|length| load_bytes("a.glb", &whole[..length]).is_err()));
}

#[test]
fn a_file_cut_short_while_it_is_open_is_an_error() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, Model::moving().glb()).unwrap();
    let gltf = lissom_formats::gltf::Gltf::open(file.path()).unwrap();
    file.as_file().set_len(0).unwrap();
    assert!(gltf.floats(0).unwrap_err().cause.contains("cannot read the file"));
}

#[test]
fn a_texture_that_cannot_be_drawn_is_named_once_and_its_mesh_is_kept() {
    for (extension, format) in [("EXT_texture_webp", "WebP"), ("KHR_texture_basisu", "KTX2")] {
        let (mut model, folder) = (Model::dressed(), tempfile::tempdir().unwrap());
        let primitive = model.json["meshes"][0]["primitives"][0].clone();
        model.json["meshes"][0]["primitives"] = json!([primitive, primitive]);
        model.json["textures"][0] = json!({"extensions": {extension: {"source": 0}}});
        std::fs::write(folder.path().join("a.glb"), model.glb()).unwrap();
        let drawn = lissom_formats::mesh::load(&folder.path().join("a.glb")).unwrap();
        assert_eq!((drawn.meshes[0].len(), drawn.warnings.len()), (2, 1));
        assert!(
            drawn.warnings[0].to_string().starts_with(&format!("texture 0: its {format} image is not drawn"))
        );
    }
}
