use std::path::PathBuf;

use lissom::{Clip, Motion, Node, Scene, Time, Track};
use lissom_formats::Document;

/// Files in version 1 of the format, which must always open. Between them they use every field.
pub const VERSION_1: [&str; 9] = [
    NODES,
    SHAPES,
    CLIP,
    TIMELINE,
    MOTION,
    BLEND,
    include_str!("../version1/constraints.ron"),
    include_str!("../version1/imports.ron"),
    include_str!("../version1/shape_fields.ron"),
];
pub const NODES: &str = include_str!("../version1/nodes.ron");
pub const SHAPES: &str = include_str!("../version1/shapes.ron");
pub const CLIP: &str = include_str!("../version1/clip.ron");
pub const TIMELINE: &str = include_str!("../version1/timeline.ron");
pub const MOTION: &str = include_str!("../version1/motion.ron");
pub const BLEND: &str = include_str!("../version1/blend.ron");

/// A node `a`, with an animation `it`.
pub fn document_of(motion: impl Into<Motion>) -> Document {
    Scene::new([Node::new("a")]).with("it", motion).into()
}

pub fn clip(document: &Document, index: usize) -> &Clip {
    match &document.scene.animations[index].motion {
        Motion::Clip(clip) => clip,
        other => panic!("{other:?} is not a clip"),
    }
}

/// The first track of the first animation.
pub fn track(document: &Document) -> &Track {
    &clip(document, 0).tracks[0].1
}

/// The value of `target` in the first animation.
pub fn value(document: &Document, target: &str, time: impl Into<Time>) -> Vec<f32> {
    let library = document.compile().unwrap();
    library.animations()[0].value(library.rig().channel(target).unwrap(), time.into()).to_vec()
}

#[track_caller]
pub fn assert_near(found: &[f32], expected: &[f32], tolerance: f32) {
    let is_near =
        found.len() == expected.len() && found.iter().zip(expected).all(|(a, b)| (a - b).abs() <= tolerance);
    assert!(is_near, "{found:?} is not within {tolerance} of {expected:?}");
}

/// The files with one of `extensions` under `folder` of the test corpus, if `LISSOM_SHARED` says where that is.
pub fn corpus(folder: &str, extensions: &[&str]) -> Vec<PathBuf> {
    let Some(shared) = std::env::var_os("LISSOM_SHARED") else {
        println!("skipped: LISSOM_SHARED is not set");
        return Vec::new();
    };
    let (mut pending, mut files) = (vec![PathBuf::from(shared).join("corpus").join(folder)], Vec::new());
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            pending.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else if extensions.iter().any(|extension| path.extension().is_some_and(|own| own == *extension)) {
            files.push(path);
        }
    }
    assert!(!files.is_empty(), "the corpus has no {folder}");
    files.sort();
    files
}

/// Loads `bytes` as a file called `name`.
pub fn load_bytes(name: &str, bytes: &[u8]) -> Result<lissom_formats::Loaded, lissom_formats::Error> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), bytes).unwrap();
    lissom_formats::load_with_warnings(folder.path().join(name))
}

/// Exports to a file called `name`, and gives its bytes and the causes of any warnings.
pub fn exported(document: &Document, name: &str) -> (Vec<u8>, Vec<String>) {
    let folder = tempfile::tempdir().unwrap();
    let warnings = lissom_formats::export(document, None, folder.path().join(name)).unwrap();
    (
        std::fs::read(folder.path().join(name)).unwrap(),
        warnings.into_iter().map(|warning| warning.cause).collect(),
    )
}

/// Checks that every node of `original` is where its namesake in `copy` is, as is a point on each of its axes.
#[track_caller]
pub fn assert_same_motion(original: &Document, copy: &Document, times: &[Time], reach: f32, tolerance: f32) {
    let libraries = [original, copy].map(|document| document.compile().unwrap());
    for (index, time) in
        (0..libraries[1].animations().len()).flat_map(|index| times.iter().map(move |time| (index, time)))
    {
        let points = libraries.each_ref().map(|library| {
            let (mut pose, mut world) = (library.rest_pose(), lissom::World::default());
            library.animations()[index].sample(*time, &mut pose);
            world.update(&pose);
            let matrices =
                original.scene.nodes.iter().map(|node| world.matrix(library.rig().node(&node.name).unwrap()));
            let around = [[0.0; 3], [reach, 0.0, 0.0], [0.0, reach, 0.0]];
            matrices
                .flat_map(|matrix| around.map(|point| matrix.transform_point(point)))
                .flatten()
                .collect::<Vec<_>>()
        });
        let worst = points[0].iter().zip(&points[1]).map(|(a, b)| (a - b).abs()).fold(0.0, f32::max);
        assert!(worst <= tolerance, "animation {index} is {worst} off at {time:?}");
    }
}
