//! Reading and writing tell how far they are, and stop when told to.

use lissom_formats::{Progress, export_watched, load, load_watched, save};

const MODELS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/models");

fn cancelled() -> Progress {
    let progress = Progress::default();
    progress.cancel();
    progress
}

#[test]
fn parts_of_parts_report_into_the_whole_which_never_falls() {
    let whole = Progress::default();
    let part = whole.part(0.5, 1.0).step(1, 4).unwrap();
    assert_eq!(whole.share(), 0.625);
    for share in [0.5, 0.1, f32::NAN, -1.0] {
        part.report(share).unwrap();
        assert_eq!(whole.share(), 0.6875);
    }
    whole.cancel();
    assert!(part.report(1.0).is_err());
}

#[test]
fn every_import_reports_and_a_cancelled_one_stops_before_its_keys() {
    let folder = tempfile::tempdir().unwrap();
    let (bvh, glb) = (format!("{MODELS}/arm.bvh"), folder.path().join("arm.glb"));
    save(&load(&bvh).unwrap(), &glb).unwrap();
    for file in [bvh.into(), format!("{MODELS}/slide.fbx").into(), glb] {
        let (finished, stopped) = (Progress::default(), cancelled());
        load_watched(&file, &finished).unwrap();
        assert_eq!(load_watched(&file, &stopped).unwrap_err().cause, "it was cancelled");
        assert!(stopped.share() < 0.2 && finished.share() > 0.6, "{}", file.display());
    }
}

#[test]
fn a_cancelled_export_stops_early_and_leaves_the_old_file() {
    let (folder, document) = (tempfile::tempdir().unwrap(), load(format!("{MODELS}/arm.bvh")).unwrap());
    for name in ["a.glb", "a.bvh", "a.csv"] {
        let (path, stopped) = (folder.path().join(name), cancelled());
        std::fs::write(&path, "old").unwrap();
        assert!(export_watched(&document, None, &path, &stopped).is_err());
        assert!(stopped.share() < 0.2, "{name}");
        assert_eq!(std::fs::read_to_string(path).unwrap(), "old");
    }
}
