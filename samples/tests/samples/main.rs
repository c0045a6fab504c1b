//! The sample documents, and the games' logic with no window.

mod figure;
mod games;
mod tour;

use lissom_formats::{from_ron, to_ron};
use lissom_samples::SAMPLES;

fn library(file: &str) -> lissom::Library {
    let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(file);
    lissom_formats::load(path).unwrap().compile().unwrap()
}

#[test]
fn every_sample_compiles_cleanly_and_is_written_as_saving_would_write_it() {
    let code = |text: &str| -> Vec<String> {
        text.lines().filter(|line| !line.trim_start().starts_with("//")).map(Into::into).collect()
    };
    for sample in SAMPLES {
        let document = from_ron(sample.text).unwrap();
        assert_eq!(document.compile().unwrap().warnings(), [], "{}", sample.name);
        assert_eq!(code(&to_ron(&document)), code(sample.text), "{}", sample.name);
    }
}
