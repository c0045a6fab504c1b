//! Files of version 1 must play in every release as they did in the first.
//!
//! Lissom 0.1.0 wrote each RON file, baked it, and printed what is held beside the baked one. Never make them again.

use std::path::Path;
use std::process::Command;

use serde_json::Value;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../formats/tests/version1");
const FEATURES: [&str; 7] = ["blend", "clip", "constraints", "imports", "motion", "shape_fields", "timeline"];

/// A later release may print more fields.
fn agrees(found: &Value, held: &Value) -> bool {
    match (found, held) {
        (Value::Array(found), Value::Array(held)) => {
            found.len() == held.len() && found.iter().zip(held).all(|(found, held)| agrees(found, held))
        }
        (_, Value::Object(held)) => held.iter().all(|(name, held)| agrees(&found[name], held)),
        _ => found.as_f64().zip(held.as_f64()).map_or(found == held, |(a, b)| (a - b).abs() <= 1e-5),
    }
}

#[test]
fn documents_and_baked_files_give_the_values_that_they_always_have() {
    for feature in FEATURES {
        let held = std::fs::read_to_string(Path::new(FOLDER).join(format!("held/{feature}.jsonl"))).unwrap();
        for held in held.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
            for file in [format!("{feature}.ron"), format!("held/{feature}.lissom")] {
                let mut lissom = Command::new(env!("CARGO_BIN_EXE_lissom"));
                lissom.current_dir(FOLDER).args(held["command"].as_str().unwrap().split(' ')).arg(&file);
                let output = lissom.output().unwrap();
                let found = serde_json::from_slice(&output.stdout).unwrap_or_default();
                assert!(agrees(&found, &held["prints"]), "{lissom:?} gave {output:?}");
            }
        }
    }
}
