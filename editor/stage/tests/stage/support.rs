//! Rendering a document in a test.

use std::path::Path;
use std::sync::LazyLock;

use image::RgbaImage;
use lissom::{FrameRate, Time};
use lissom_formats::Document;
use lissom_stage::Gpu;
use lissom_stage::export::{self, Error, Progress, Report, Settings};

/// The pixels along each side of a [`still`].
pub const SIDE: u32 = 100;
/// Sees from -5 to 5 along x and y, so ten pixels are one unit.
pub const CAMERA: &str = r#"(name: "camera", translation: (0.0, 0.0, 10.0), shape: Camera(projection: Orthographic, height: 10.0))"#;

pub fn has_gpu() -> bool {
    static FAILURE: LazyLock<Option<String>> =
        LazyLock::new(|| Gpu::headless().err().map(|error| error.to_string()));
    if let Some(failure) = &*FAILURE {
        assert!(std::env::var_os("LISSOM_REQUIRE_GPU").is_none(), "{failure}");
        eprintln!("skipped: {failure}");
    }
    FAILURE.is_none()
}

/// `nodes` and `rest`, the document's other fields, are RON.
pub fn document(nodes: &str, rest: &str) -> Document {
    lissom_formats::from_ron(&format!("(version: 1, nodes: [{nodes}], {rest})"))
        .unwrap_or_else(|error| panic!("{error}"))
}

/// All of the first animation, at ten frames a second.
pub fn settings(document: &Document, output: &Path) -> Settings {
    Settings {
        output: output.into(),
        animation: document.scene.animations.first().map(|source| source.name.clone()),
        parameters: Default::default(),
        from: Time::ZERO,
        to: None,
        rate: FrameRate::new(10, 1).unwrap(),
        size: [SIDE; 2],
    }
}

pub fn run(document: &Document, settings: &Settings, progress: &Progress) -> Result<Report, Error> {
    export::run(document, &document.scene.compile().unwrap(), &Default::default(), settings, progress)
}

pub fn open(path: &Path) -> RgbaImage {
    image::open(path).unwrap().into_rgba8()
}

pub fn render(document: &Document, seconds: f64, size: [u32; 2]) -> RgbaImage {
    let folder = tempfile::tempdir().unwrap();
    let (path, from) = (folder.path().join("still.png"), Time::from_seconds(seconds));
    run(
        document,
        &Settings { from, to: Some(from), size, ..settings(document, &path) },
        &Progress::default(),
    )
    .unwrap();
    open(&path)
}

pub fn still(document: &Document) -> RgbaImage {
    render(document, 0.0, [SIDE; 2])
}

/// The pixel of a [`still`] through [`CAMERA`] that shows a point.
pub fn pixel(image: &RgbaImage, x: f32, y: f32) -> [u8; 4] {
    image.get_pixel((50.0 + 10.0 * x) as u32, (50.0 - 10.0 * y) as u32).0
}

/// The names in a folder, hidden ones included.
pub fn listing(folder: &Path) -> Vec<String> {
    let entries = std::fs::read_dir(folder).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}
