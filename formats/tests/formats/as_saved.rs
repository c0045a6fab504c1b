//! Files as people and their editors save them mean the same as clean ones, or else say what is wrong.

use lissom::Clip;
use lissom_formats::{did_you_mean, from_ron, limits, load, to_ron};

use crate::support::*;

/// Ways to write `text` again that do not change its meaning.
fn resaved(text: &str) -> [String; 7] {
    [
        text.replace('\n', "\r\n"),
        format!("\u{feff}{text}"),
        format!("\u{feff}\r\n\r\n{}\r\n", text.replace('\n', " \t\r\n\r\n")),
        text.replace("    ", "\t"),
        text.replace('\t', "  "),
        text.trim().into(),
        text.replace(".0,", ",").replace(".0)", ")").replace(".0]", "]"),
    ]
}

#[test]
fn marks_line_ends_spacing_and_whole_numbers_change_nothing() {
    let mut files: Vec<(&str, String)> = VERSION_1.map(|text| ("ron", text.into())).into();
    #[cfg(feature = "bvh")]
    files.push(("bvh", include_str!("../models/arm.bvh").into()));
    #[cfg(feature = "fbx")]
    files.push(("fbx", include_str!("../models/slide.fbx").into()));
    #[cfg(feature = "gltf")]
    files.push((
        "gltf",
        format!("{:#}\n", crate::gltf::Model::dressed().text().parse::<serde_json::Value>().unwrap()),
    ));
    for (extension, text) in files {
        let name = format!("my 走り.{}", extension.to_uppercase());
        let read = |text: &str| {
            load_bytes(&name, text.as_bytes()).unwrap().document.scene.bake(lissom::Packing::Exact)
        };
        for (index, variant) in resaved(&text).iter().enumerate() {
            assert!(read(variant) == read(&text), "{extension}, variant {index}");
        }
    }
}

#[test]
fn a_line_end_within_quotes_is_the_same_on_every_system() {
    let text = |end| format!("(version: 1, nodes: [(name: \"a\", shape: Text(text: \"one{end}two\"))])");
    let read = |end| from_ron(&text(end)).unwrap().scene;
    assert_eq!(read("\r\n"), read("\n"));
    assert_ne!(read("\\r\\n"), read("\n"));
}

#[test]
fn names_may_have_spaces_and_any_script() {
    let name = "Плечо левое 腕 🦊";
    let document = from_ron(&CLIP.replace("rig/ball.left", name)).unwrap();
    let plain = value(&from_ron(CLIP).unwrap(), "rig/ball.left/translation.x", 0.7);
    assert_eq!(value(&from_ron(&to_ron(&document)).unwrap(), &format!("{name}/translation.x"), 0.7), plain);
    assert_eq!(did_you_mean("左の腕", ["左の上腕", "頭"]).unwrap(), "did you mean `左の上腕`?");
}

#[test]
fn backslashes_in_paths_are_slashes() {
    let with = |path| TIMELINE.replace(r#""audio/music.ogg""#, path);
    for path in [r#""audio\\music.ogg""#, r#"r"audio\music.ogg""#] {
        assert_eq!(
            from_ron(&with(path)).unwrap().files(),
            ["audio/music.ogg".into(), "pop.wav".into()].into()
        );
    }
    let error = from_ron(&with(r#""audio\music.ogg""#)).unwrap_err();
    assert!(
        error.position.unwrap().line == 17 && error.cause.contains("write `/` between folders"),
        "{error}"
    );
    let loaded = load_bytes("a.ron", with(r#""audio\theme.ogg""#).as_bytes()).unwrap();
    assert!(loaded.warnings[0].cause.starts_with(r"in the path `audio\theme.ogg`, `\t` is an escape"));
}

#[test]
fn another_encoding_is_named() {
    let wide: Vec<_> = format!("\u{feff}{NODES}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [&wide[..], b"(version: 1, nodes: [(name: \"t\xeate\")])"] {
        assert!(load_bytes("a.ron", bytes).unwrap_err().cause.contains("not UTF-8"));
    }
}

#[test]
fn slips_of_typing_and_of_tools_are_named() {
    for (text, message) in [
        ("(version: 1, frame_rate: 29,97)", "write decimals with a point, not a comma"),
        ("(version: 1.0)", "expected a whole number"),
        ("(\u{a0}version: 1)", r"but found `\u{a0}`"),
        (r#"(version: 1, nodes: [(name: "a", parent: "\u{1b}[2J नमस्ते")])"#, r"called `\u{1b}[2J नमस्ते`"),
        ("version https://git-lfs.github.com/spec/v1\n", "run `git lfs pull` to fetch the file"),
    ] {
        let error = load_bytes("a.ron", text.as_bytes()).unwrap_err().to_string();
        assert!(error.ends_with(message), "{error}");
    }
}

#[test]
fn a_misspelt_file_name_gets_a_suggestion() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("hero.ron"), NODES).unwrap();
    assert!(load(folder.path().join("heor.ron")).unwrap_err().cause.ends_with("did you mean `hero.ron`?"));
    assert!(!load(folder.path().join("villain.ron")).unwrap_err().cause.contains("did you mean"));
}

#[test]
fn a_flood_of_warnings_is_cut_short() {
    let clip = (0..2 * limits::WARNINGS).fold(Clip::new(), |clip, _| clip.event(1.0, "late"));
    let warnings = load_bytes("a.ron", to_ron(&document_of(clip)).as_bytes()).unwrap().warnings;
    assert_eq!(warnings.len(), limits::WARNINGS + 1);
    assert_eq!(warnings[limits::WARNINGS].cause, "further warnings are left out");
}
